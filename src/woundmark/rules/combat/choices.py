"""What a creature may do about a hit, and what it does by default.

An early choice halves or reduces, and is made before any reduction is rolled. A late choice, like a slot,
is made with the severity known.
"""

from collections import Counter
from math import prod

from msgspec.structs import replace

from woundmark.rules.combat.defense import Defense, Settled
from woundmark.rules.combat.protection import Reserves
from woundmark.rules.model.hits import Option
from woundmark.rules.model.values import Severity

# For one early choice: each severity that can follow, the uses spent on the way, and the weight of both.
Prospect = tuple[tuple[Severity, int, int], ...]


class Choices:
    """The choices that one defense leaves."""

    def __init__(self, defense: Defense) -> None:
        self.defense = defense
        self.early, self.late = _subsets(defense.early), _subsets(defense.late)
        self.total = 1  # every prospect is weighed out of this, whichever dice it rolls
        self._rolls = {} if defense.protections else {0: {(0, 0): 1}}
        self._prices: dict[int, Reserves] = {}
        self._early: dict[tuple[int, Reserves], int] = {}
        self._late: dict[tuple[Severity, Reserves, int], tuple[int, int, Settled]] = {}
        for _, feature in defense.rolls(defense.early) if defense.protections else ():
            self.total *= prod(pool.sides**pool.count for pool in feature.reduction.pools)

    def rolls(self, early: int) -> dict[tuple[int, int], int]:
        """The weight of each total that the reduction dice can show, together with the uses that it spends."""
        if early not in self._rolls:
            rolled = self.defense.rolls(early)
            certain = self.price(early).uses & ~sum(bit for bit, _ in rolled)
            ways = {(0, certain): self.total}
            for bit, feature in rolled:
                from woundmark.dice.exact import distribution

                dice = distribution(feature.reduction)
                grown: Counter[tuple[int, int]] = Counter()
                for (total, spent), weight in ways.items():
                    for value, share in dice.items():
                        after = total + feature.worth(value), spent | bit * feature.is_spent_by(value)
                        grown[after] += weight * share // dice.total
                ways = grown
            self._rolls[early] = ways
        return self._rolls[early]

    def prospect(self, amount: int, early: int) -> Prospect:
        defense = self.defense
        ways: dict[tuple[Severity, int], tuple[Severity, int, int]] = {}
        for (rolled, spent), weight in self.rolls(early).items():
            key = severity, _ = defense.severity(defense.reduce(amount, early, rolled)), spent
            ways[key] = severity, spent, weight + ways[key][2] if key in ways else weight
        return tuple(ways.values())

    def price(self, chosen: int) -> Reserves:
        if chosen not in self._prices:
            features = [(bit, feature) for bit, feature in self.defense.protections if bit & chosen]
            stress, hope = sum(f.stress for _, f in features), sum(f.hope for _, f in features)
            self._prices[chosen] = Reserves(0, 0, stress, hope, sum(bit for bit, f in features if f.limited))
        return self._prices[chosen]

    def affordable(self, chosen: int, reserves: Reserves, hope_counts: bool = True) -> bool:
        price = self.price(chosen)
        enough_hope = price.hope <= reserves.hope or not hope_counts
        return enough_hope and price.stress <= reserves.stress and not price.uses & ~reserves.uses

    def early_default(self, amount: int, reserves: Reserves) -> int:
        """What the default choice takes before any reduction is rolled."""
        if (found := self._early.get((amount, reserves))) is None:
            prospects = tuple([self.prospect(amount, early) for early in self.early])
            found = self._early[amount, reserves] = self.default(prospects, reserves)[0]
        return found

    def late_default(self, severity: Severity, reserves: Reserves, chosen: int) -> tuple[int, int, Settled]:
        """With the early choices paid: all that the default choice uses, the slots that it marks, and the result."""
        if (found := self._late.get((severity, reserves, chosen))) is None:
            late, cost = self.default_late(severity, reserves, chosen, chosen & self.defense.early)
            slots = cost.slots - self.defense.destroyed(reserves)
            settled = self.defense.settle(severity, reserves, slots, chosen | late)
            found = self._late[severity, reserves, chosen] = chosen | late, slots, settled
        return found

    def default_late(
        self, severity: Severity, reserves: Reserves, taken: int = 0, paid: int = 0
    ) -> tuple[int, Reserves]:
        """The late features to add to those `taken`, and all that the hit then takes but what is `paid`."""
        best, least = 0, self._cost(severity, reserves, taken, paid)
        for late in self.late[1:]:
            if self.affordable((taken | late) & ~paid, reserves):
                cost = self._cost(severity, reserves, taken | late, paid)
                if _rank(cost) < _rank(least):
                    best, least = late, cost
        return best, least

    def default(self, prospects: tuple[Prospect, ...], reserves: Reserves) -> tuple[int, list[tuple[Reserves, int]]]:
        """The early choice that does best on average, given the prospect of each, and the costs that follow."""
        plain = 0, self._costs(prospects[0], reserves, 0)
        if len(prospects) == 1:
            return plain
        plans = [
            (early, self._costs(prospect, reserves, early))
            for early, prospect in zip(self.early[1:], prospects[1:], strict=True)
            if self.affordable(early, reserves)
        ]
        return min([plain, *plans], key=lambda plan: _mean_rank(plan[1]))

    def options(self, prospects: dict[int, Prospect], reserves: Reserves, paid: int = 0) -> list[Option]:
        """Declining, and then every answer that costs less HP than any part of it would alone."""
        defense, settled = self.defense, min(prospects)  # every answer holds what was chosen already
        useful: list[tuple[int, int, int]] = []
        options: dict[tuple[int, int], Option] = {}
        for taken, prospect in prospects.items():
            for chosen in [taken | late for late in self.late if not late & taken]:
                if not self.affordable(chosen & ~paid, reserves, hope_counts=False):
                    continue
                new = [f for bit, f in defense.protections if bit & chosen & ~settled]
                rolls = any(feature.is_rolled for feature in new)
                for slots in range(min(defense.most_slots(reserves, chosen), Severity.MASSIVE) + 1):
                    costs = [(defense.settle(s, reserves, slots, chosen).hp, weight) for s, _, weight in prospect]
                    mean = sum(hp * weight for hp, weight in costs)
                    if any(not c & ~chosen and s <= slots and m <= mean for c, s, m in useful):
                        continue
                    useful.append((chosen, slots, mean))
                    option = Option(slots, tuple(f.name for f in new), min(costs)[0], max(costs)[0], rolls)
                    options.setdefault((chosen, 0 if rolls else slots), option)
        return list(options.values())

    def _costs(self, prospect: Prospect, reserves: Reserves, early: int) -> list[tuple[Reserves, int]]:
        costs = []
        for severity, spent, weight in prospect:
            cost = self.default_late(severity, reserves, early)[1]
            costs.append((replace(cost, uses=cost.uses | spent) if spent else cost, weight))
        return costs

    def _cost(self, severity: Severity, reserves: Reserves, chosen: int, paid: int) -> Reserves:
        """All that a hit takes with these features and the slots that help. Early uses go with their roll."""
        defense = self.defense
        settled = defense.settle(severity, reserves, defense.most_slots(reserves, chosen), chosen)
        slots = settled.slots + defense.destroyed(reserves)
        if not chosen:
            return Reserves(settled.hp, slots)
        price = self.price(chosen & ~paid)
        return Reserves(settled.hp, slots, price.stress, price.hope, price.uses & defense.late)


def _rank(cost: Reserves) -> tuple[int, ...]:
    """The fewest HP first. Then slots go before uses, Hope and Stress."""
    return cost.hp, cost.stress, cost.hope, cost.uses.bit_count(), cost.slots


def _mean_rank(costs: list[tuple[Reserves, int]]) -> list[int]:
    return [sum(column) for column in zip(*([n * weight for n in _rank(c)] for c, weight in costs), strict=True)]


def _subsets(mask: int) -> list[int]:
    """Each subset comes after all of its own."""
    subsets = [0]
    for place in range(mask.bit_length()):
        if mask >> place & 1:
            subsets += [subset | 1 << place for subset in subsets]
    return subsets
