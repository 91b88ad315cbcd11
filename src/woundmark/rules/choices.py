"""What a creature may do about a hit, and what it does by default.

An early choice halves or reduces, and is made before any reduction is rolled. A late choice, like a slot,
is made with the severity known.
"""

from collections import Counter
from math import prod

from woundmark.rules.defense import Defense, Reserves
from woundmark.rules.values import Severity, Value

# For one early choice: each severity that can follow, the uses spent on the way, and the weight of both.
Prospect = tuple[tuple[Severity, int, int], ...]


class Option(Value, frozen=True):
    """One answer to a hit, and the HP that it costs. `least` and `most` differ if dice are still to roll."""

    slots: int
    use: tuple[str, ...]
    least: int
    most: int
    rolls: bool = False


class Choices:
    """The choices that one defense leaves."""

    def __init__(self, defense: Defense) -> None:
        self.defense = defense
        self.early = _subsets(defense.early)
        self.late = _subsets(defense.late)
        # Every prospect is weighed out of this, whichever dice it rolls.
        self.total = prod(p.sides**p.count for _, f in defense.rolls(defense.early) for p in f.reduction.pools)
        self._rolls: dict[int, dict[tuple[int, int], int]] = {}
        self._prices = {0: Reserves(0)}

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
                        grown[total + value, spent | bit * feature.is_spent_by(value)] += weight * share // dice.total
                ways = grown
            self._rolls[early] = ways
        return self._rolls[early]

    def prospect(self, amount: int, early: int) -> Prospect:
        defense, ways = self.defense, dict[tuple[Severity, int], int]()
        for (rolled, spent), weight in self.rolls(early).items():
            key = defense.severity(defense.reduce(amount, early, rolled)), spent
            ways[key] = ways.get(key, 0) + weight
        return tuple([(severity, spent, weight) for (severity, spent), weight in ways.items()])

    def price(self, chosen: int) -> Reserves:
        if chosen not in self._prices:
            features = [(bit, feature) for bit, feature in self.defense.features if bit & chosen]
            stress, hope = sum(f.stress for _, f in features), sum(f.hope for _, f in features)
            self._prices[chosen] = Reserves(0, 0, stress, hope, sum(bit for bit, f in features if f.uses))
        return self._prices[chosen]

    def affordable(self, chosen: int, reserves: Reserves, hope_counts: bool = True) -> bool:
        price = self.price(chosen)
        enough_hope = price.hope <= reserves.hope or not hope_counts
        return enough_hope and price.stress <= reserves.stress and not price.uses & ~reserves.uses

    def default_late(
        self, severity: Severity, reserves: Reserves, taken: int = 0, paid: int = 0
    ) -> tuple[int, Reserves]:
        """The late features to add to those `taken`, and all that the hit then takes but what is `paid`."""
        defense, best, least = self.defense, (0, reserves), None
        for late in self.late:
            chosen = taken | late
            if late and not self.affordable(chosen & ~paid, reserves):
                continue
            settled = defense.settle(severity, reserves, defense.most_slots(reserves, chosen), chosen)
            price = self.price(chosen & ~paid)
            slots = settled.slots + defense.destroyed(reserves)
            cost = Reserves(settled.hp, slots, price.stress, price.hope, price.uses & defense.late)
            if least is None or _rank(cost) < _rank(least):
                best, least = (late, cost), cost
        return best

    def default(self, prospects: tuple[Prospect, ...], reserves: Reserves) -> tuple[int, list[tuple[Reserves, int]]]:
        """The early choice that does best on average, given the prospect of each, and the costs that follow."""
        plans = []
        for early, prospect in zip(self.early, prospects, strict=True):
            if not early or self.affordable(early, reserves):
                costs = []
                for severity, spent, weight in prospect:
                    cost = self.default_late(severity, reserves, early)[1]
                    if spent:
                        cost = Reserves(cost.hp, cost.slots, cost.stress, cost.hope, cost.uses | spent)
                    costs.append((cost, weight))
                plans.append((early, costs))
        return min(plans, key=lambda plan: _mean_rank(plan[1])) if plans[1:] else plans[0]

    def options(self, prospects: dict[int, Prospect], reserves: Reserves, paid: int = 0) -> list[Option]:
        """Declining, and then every answer that costs less HP than any part of it would alone."""
        defense = self.defense
        useful: list[tuple[int, int, int]] = []
        options: dict[tuple[int, int], Option] = {}
        for taken, prospect in prospects.items():
            for chosen in [taken | late for late in self.late if not late & taken]:
                if not self.affordable(chosen & ~paid, reserves, hope_counts=False):
                    continue
                new = [f for bit, f in defense.features if bit & chosen & ~min(prospects)]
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
