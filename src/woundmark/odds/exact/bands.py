"""Damage cut into bands. Within a band, every choice and every reduction roll leads to the same severity."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import product
from math import prod

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice.exact import Distribution
from woundmark.errors import OverLimit
from woundmark.rules import Hit, Ruleset, Severity
from woundmark.rules.combat.choices import Choices, Prospect
from woundmark.rules.combat.defense import Defense
from woundmark.rules.combat.protection import Reserves, Wall

Band = tuple[Prospect, ...]  # one for each early choice
Costs = list[tuple[Reserves, int]]
# Exploding dice are followed up to ODDS_FACES. This is well past that, and still short of what `reduce all` stops.
_FAR = 2 * limits.ODDS_FACES
_CHOICE_COST = 8  # laying out one choice in one band takes about as long as this many decisions
_CERTAIN: list[Band] = [(((severity, 0, 1),),) for severity in Severity]
# What a severity costs anyone who has only Armor Slots. It is a small table of the rules, and of no one question.
_BARE_COSTS: dict[tuple[Severity, Reserves, bool, bool], Costs] = {}


class Cutter:
    """One wall against one kind of hit."""

    def __init__(self, rules: Ruleset, wall: Wall, hit: Hit, reserves: Reserves) -> None:
        self.defense = Defense(rules, wall, hit, reserves)
        self.choices = _Remembered(self.defense) if wall.protections else Choices(self.defense)
        self._hit = hit

    def narrow(self, high: int) -> None:
        """Where one choice stops all damage up to `high`, the default never adds another, so weigh no such pair."""
        defense, choices = self.defense, self.choices
        if defense.early and not self._hit.shares:
            for bit in [bit for bit, _ in defense.protections if bit & defense.early]:
                if not defense.reduce(high, bit):
                    choices.early = [early for early in choices.early if early == bit or not early & bit]

    def starts(self, low: int, high: int) -> list[int]:
        """The least damage in each band."""
        defense = self.defense
        if not (defense.wall.protections or defense.evasion or self._hit.severity):
            return bare_starts(defense.wall, low)
        self._check_size(high - low)
        cuts = {low}
        for early in self.choices.early:
            for rolled in {rolled for rolled, _ in self.choices.rolls(early)}:
                cuts.update(self._cuts(early, rolled, low, high))
        return sorted(cuts)

    def band(self, amount: int) -> Band:
        choices, defense = self.choices, self.defense
        if not defense.protections:
            return _CERTAIN[defense.severity(defense.reduce(amount))]
        return tuple([choices.prospect(amount, early) for early in choices.early])

    def severity(self, amount: int) -> Severity:
        """Before any choice or reduction die."""
        return self.defense.severity(self.defense.reduce(amount))

    def mixed(self, shares: list[Distribution]) -> Counter[Band]:
        """The weight of each band, for damage whose types each meet their own defense."""
        if (ways := prod(len(share.weights) for share in shares)) > limits.ODDS_MIXES:
            raise OverLimit(f"Damage of several types may fall in {limits.ODDS_MIXES:,} ways for odds, not {ways:,}.")
        found: Counter[Band] = Counter()
        for mix in product(*[[pair for pair in share.items() if pair[1]] for share in shares]):
            found[self.band_of([amount for amount, _ in mix])] += prod(weight for _, weight in mix)
        return found

    def enough(self, others: int) -> int:
        """The damage past which more changes nothing. `others` is the most that another type can deal."""
        rest = [0] * (len(self._hit.shares) - 1)
        far, wall = self.band_of([_FAR, *rest]), self.defense.wall
        least = bisect_left(range(_FAR), True, key=lambda amount: self.band_of([amount, *rest]) == far)
        if max(least, wall.massive or wall.severe or wall.major or 0) > limits.ODDS_FACES:
            raise OverLimit(f"Odds follow exploding dice up to {limits.ODDS_FACES:,} damage, and more would matter.")
        return max(least, others + 1, self.defense.evasion) if rest else least

    def costs(self, band: Band, reserves: Reserves) -> Costs:
        """What the default choice pays, with weights out of `choices.total`."""
        if self.defense.protections or self.defense.wall.minion:
            return self.choices.default(band, reserves)[1]
        key = band[0][0][0], reserves, self._hit.direct, self._hit.lose_slot
        if (found := _BARE_COSTS.get(key)) is None:
            found = _BARE_COSTS[key] = self.choices.default(band, reserves)[1]
        return found

    def band_of(self, amounts: list[int]) -> Band:
        """Of one amount for each type."""
        if shares := self._hit.shares:
            typed = tuple((max(0, amount), type) for amount, (_, type) in zip(amounts, shares, strict=True))
            self.defense.hit = replace(self._hit, shares=typed)
        return self.band(max(0, sum(amounts)))

    def _check_size(self, span: int) -> None:
        """Each band weighs each total of each choice's dice, so too many are known before any is rolled out."""
        totals = 0
        for early in self.choices.early:
            totals += _CHOICE_COST + sum(
                each.reduction.max - each.reduction.min for _, each in self.defense.rolls(early)
            )
        most_reduced = sum(abs(each.reduction.max) for _, each in self.defense.protections)
        if totals * min(span, len(Severity) * (1 + most_reduced)) > limits.ODDS_DECISIONS:
            raise too_many_choices(self.defense.wall.name)

    def _cuts(self, early: int, rolled: int, low: int, high: int) -> list[int]:
        """With the choices and the dice fixed, severity never falls as damage rises, so bisection finds its steps."""
        reduce, severity = self.defense.reduce, self.defense.severity

        def judge(amount: int) -> int:
            return severity(reduce(amount, early, rolled))

        cuts, level, top, amounts = [], judge(low), judge(high), range(high + 1)
        while level < top:
            cuts.append(low := bisect_right(amounts, level, low + 1, high, key=judge))
            level = judge(low)
        return cuts


def too_many_choices(name: str) -> OverLimit:
    return OverLimit(
        f"{name}'s defenses combine in too many ways for odds: more than {limits.ODDS_DECISIONS:,} decisions. "
        "Switch off one that is a choice."
    )


def bare_starts(wall: Wall, low: int) -> list[int]:
    """Where nothing comes off the damage, only a threshold starts a band."""
    starts = [low]
    for threshold in (1, wall.major, wall.severe, wall.massive):
        if threshold and threshold > starts[-1]:
            starts.append(threshold)
    return starts


def weigh(damage: Distribution, starts: list[int], times: int, into: list[int]) -> None:
    """Add the weight in each band, so many times. Whatever is below the first band is in it."""
    weights, least, start = damage.weights, damage.min, 0
    for band in range(len(starts) - 1):
        if (end := starts[band + 1] - least) > 0:
            into[band] += times * sum(weights[start:end])
            start = end
    into[-1] += times * sum(weights[start:])


class _Remembered(Choices):
    """Many bands share a severity, and so the choice that is made once that is known."""

    def __init__(self, defense: Defense) -> None:
        super().__init__(defense)
        self._known: dict[tuple[Severity, Reserves, int, int], tuple[int, Reserves]] = {}

    def default_late(
        self, severity: Severity, reserves: Reserves, taken: int = 0, paid: int = 0
    ) -> tuple[int, Reserves]:
        if (found := self._known.get(key := (severity, reserves, taken, paid))) is None:
            found = self._known[key] = super().default_late(*key)
        return found
