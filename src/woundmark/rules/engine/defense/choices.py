"""What a creature may do about a hit, and what it does by default.

An early choice halves or reduces, and is made before any reduction is rolled. A late choice, like a slot,
is made with the severity known.
"""

from math import prod

from msgspec.structs import replace

from woundmark.dice import Dice
from woundmark.rules.engine.defense.profile import Protection, Reserves
from woundmark.rules.engine.defense.stages import MASSIVE, Settled, Stages
from woundmark.rules.model.hits import Option
from woundmark.rules.model.values import Severity

# For one early choice: each severity that can follow, the uses spent on the way, and the weight of both.
Prospect = tuple[tuple[Severity, int, int], ...]
# The weight of each way that a choice's dice fall: what they add to Evasion, what they take off, and the uses spent.
Rolls = dict[tuple[int, int, int], int]
# Each thing that a hit can take, and its weight.
Costs = list[tuple[Reserves, int]]


class LateChoice:
    """All the protections that are used, the slots that are offered, and what comes of it."""

    def __init__(self, chosen: int, slots: int, settled: Settled) -> None:
        self.chosen = chosen
        self.slots = slots
        self.settled = settled


class Choices:
    """The choices that one profile has against one kind of hit. Each answer is worked out once."""

    def __init__(self, stages: Stages) -> None:
        self.stages = stages
        self.early = _subsets(stages.early)
        self.late = _subsets(stages.late)
        # Every prospect is weighed out of this, whichever dice it rolls.
        pools = [pool for _, each in stages.rolls(stages.early) for pool in each.evasion.pools + each.reduction.pools]
        self.total: int = prod([pool.sides**pool.count for pool in pools])
        self._rolls: dict[int, Rolls] = {}
        self._prices: dict[int, Reserves] = {}
        self._early_defaults: dict[tuple[int, Reserves], int] = {}
        self._late_defaults: dict[tuple[Severity, Reserves, int], LateChoice] = {}
        self._cheapest: dict[tuple[Severity, Reserves, int, int], tuple[int, Reserves]] = {}

    def early_default(self, amount: int, reserves: Reserves) -> int:
        """What the default choice takes before any reduction is rolled."""
        key = (amount, reserves)
        chosen = self._early_defaults.get(key)
        if chosen is None:
            prospects = tuple([self.prospect(amount, early) for early in self.early])
            chosen = self._early_defaults[key] = self.default(prospects, reserves)[0]
        return chosen

    def late_default(self, severity: Severity, reserves: Reserves, chosen: int) -> LateChoice:
        """What the default choice adds, once the early ones among those `chosen` are paid for."""
        key = (severity, reserves, chosen)
        choice = self._late_defaults.get(key)
        if choice is None:
            late, cost = self._cheapest_late(severity, reserves, chosen, chosen & self.stages.early)
            slots = cost.slots - self.stages.destroyed(reserves)
            settled = self.stages.settle(severity, reserves, slots, chosen | late)
            choice = self._late_defaults[key] = LateChoice(chosen | late, slots, settled)
        return choice

    def default(self, prospects: tuple[Prospect, ...], reserves: Reserves) -> tuple[int, Costs]:
        """The early choice that does best on average, given the prospect of each, and the costs that follow."""
        best, least = 0, self._costs(prospects[0], reserves, 0)
        for place in range(1, len(prospects)):
            early = self.early[place]
            if self.is_affordable(early, reserves):
                costs = self._costs(prospects[place], reserves, early)
                if _mean_rank(costs) < _mean_rank(least):
                    best, least = early, costs
        return best, least

    def options(self, prospects: dict[int, Prospect], reserves: Reserves, paid: int = 0) -> list[Option]:
        """Declining, and then every answer that costs less HP than any part of it would alone."""
        stages, already = self.stages, min(prospects)  # every answer holds what was chosen already
        useful: list[tuple[int, int, int]] = []
        options: dict[tuple[int, int], Option] = {}
        for early, prospect in prospects.items():
            for chosen in [early | late for late in self.late if not late & early]:
                if not self.is_affordable(chosen & ~paid, reserves, hope_counts=False):
                    continue
                new = chosen & ~already
                rolls = any(bit & new for bit, _ in stages.rolls(new))
                for slots in range(min(stages.most_slots(reserves, chosen), MASSIVE) + 1):
                    lost = [stages.settle(severity, reserves, slots, chosen).hp for severity, _, _ in prospect]
                    mean = sum([hp * weight for hp, (_, _, weight) in zip(lost, prospect, strict=True)])
                    if _is_matched_by_a_part(useful, chosen, slots, mean):
                        continue
                    useful.append((chosen, slots, mean))
                    option = Option(slots, stages.names(new), min(lost), max(lost), rolls)
                    options.setdefault((chosen, 0 if rolls else slots), option)  # after a roll, slots are asked again
        return list(options.values())

    def prospect(self, amount: int, early: int) -> Prospect:
        weights: dict[tuple[Severity, int], int] = {}
        for (evaded, rolled, spent), weight in self.rolls(early).items():
            key = (self.stages.severity(self.stages.reduce(amount, early, rolled, None, evaded)), spent)
            weights[key] = weights.get(key, 0) + weight
        return tuple([(severity, spent, weight) for (severity, spent), weight in weights.items()])

    def rolls(self, early: int) -> Rolls:
        if early not in self._rolls:
            rolled = self.stages.rolls(early)
            surely_spent = self.price(early).uses & ~sum([bit for bit, _ in rolled])
            ways = {(0, 0, surely_spent): self.total}
            for bit, protection in rolled:
                ways = _with_dice_of(ways, bit, protection)
            self._rolls[early] = ways
        return self._rolls[early]

    def price(self, chosen: int) -> Reserves:
        if chosen not in self._prices:
            stress = hope = uses = 0
            for bit, protection in self.stages.protections:
                if bit & chosen:
                    stress += protection.stress
                    hope += protection.hope
                    uses |= bit if protection.limited else 0
            self._prices[chosen] = Reserves(0, 0, stress, hope, uses)
        return self._prices[chosen]

    def is_affordable(self, chosen: int, reserves: Reserves, hope_counts: bool = True) -> bool:
        price = self.price(chosen)
        if hope_counts and price.hope > reserves.hope:
            return False
        return price.stress <= reserves.stress and not price.uses & ~reserves.uses

    def _cheapest_late(self, severity: Severity, reserves: Reserves, taken: int, paid: int) -> tuple[int, Reserves]:
        """The late protections to add to those `taken`, and all that the hit then takes but what is `paid`."""
        key = (severity, reserves, taken, paid)
        if key not in self._cheapest:
            best, least = 0, self._cost(severity, reserves, taken, paid)
            for late in self.late[1:]:
                if self.is_affordable((taken | late) & ~paid, reserves):
                    cost = self._cost(severity, reserves, taken | late, paid)
                    if _rank(cost) < _rank(least):
                        best, least = late, cost
            self._cheapest[key] = (best, least)
        return self._cheapest[key]

    def _costs(self, prospect: Prospect, reserves: Reserves, early: int) -> Costs:
        costs = []
        for severity, spent, weight in prospect:
            cost = self._cheapest_late(severity, reserves, early, 0)[1]
            costs.append((replace(cost, uses=cost.uses | spent) if spent else cost, weight))
        return costs

    def _cost(self, severity: Severity, reserves: Reserves, chosen: int, paid: int) -> Reserves:
        """All that a hit takes with these protections and the slots that help. Early uses go with their roll."""
        stages = self.stages
        settled = stages.settle(severity, reserves, stages.most_slots(reserves, chosen), chosen)
        price = self.price(chosen & ~paid)
        slots = settled.slots + stages.destroyed(reserves)
        return Reserves(settled.hp, slots, price.stress, price.hope, price.uses & stages.late)


def _with_dice_of(ways: Rolls, bit: int, protection: Protection) -> Rolls:
    from woundmark.dice.exact import distribution  # most hits roll no reduction, and start faster without this

    # An amount with no dice is not among these: the stages take it off by themselves.
    evasion = distribution(protection.evasion if protection.evasion.pools else Dice())
    reduction = distribution(protection.reduction if protection.reduction.pools else Dice())
    grown: Rolls = {}
    for (evaded, taken, spent), weight in ways.items():
        for dodge, dodge_share in evasion.items():
            for rolled, share in reduction.items():
                uses = spent | bit if protection.is_spent_by(dodge + rolled) else spent
                key = (evaded + max(0, dodge), taken + protection.worth(rolled), uses)
                grown[key] = grown.get(key, 0) + weight * dodge_share * share // (evasion.total * reduction.total)
    return grown


def _is_matched_by_a_part(useful: list[tuple[int, int, int]], chosen: int, slots: int, mean: int) -> bool:
    for fewer, fewer_slots, their_mean in useful:
        if not fewer & ~chosen and fewer_slots <= slots and their_mean <= mean:
            return True
    return False


def _rank(cost: Reserves) -> list[int]:
    """The fewest HP first. Then slots go before uses, Hope and Stress."""
    return [cost.hp, cost.stress, cost.hope, cost.uses.bit_count(), cost.slots]


def _mean_rank(costs: Costs) -> list[int]:
    sums = [0, 0, 0, 0, 0]
    for cost, weight in costs:
        for place, number in enumerate(_rank(cost)):
            sums[place] += number * weight
    return sums


def _subsets(mask: int) -> list[int]:
    """Each subset comes after all of its own."""
    subsets = [0]
    for place in range(mask.bit_length()):
        bit = 1 << place
        if mask & bit:
            subsets += [subset | bit for subset in subsets]
    return subsets
