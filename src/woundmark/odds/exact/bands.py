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
from woundmark.rules.engine import Choices, Profile, Prospect, Reserves, Stages

Band = tuple[Prospect, ...]  # one for each early choice
Payments = list[tuple[Reserves, int]]  # each with its weight
# Exploding dice are followed up to ODDS_FACES. This is well past that, and still short of what `reduce all` stops.
_FAR = 2 * limits.ODDS_FACES
_CHOICE_COST = 8  # laying out one choice in one band takes about as long as this many decisions
_CERTAIN: list[Band] = [(((severity, 0, 1),),) for severity in Severity]
# What a severity costs anyone who has only Armor Slots. It is a small table of the rules, and of no one question.
_ARMOR_ALONE: dict[tuple[Severity, Reserves, bool, bool], Payments] = {}


class Bands:
    """One profile against one kind of hit. The weights of its reduction dice are out of `total`."""

    def __init__(self, rules: Ruleset, profile: Profile, hit: Hit, reserves: Reserves) -> None:
        self.stages = Stages(rules, profile, hit, reserves)
        self.choices = Choices(self.stages) if self.stages.protections or profile.minion else None
        self.total = self.choices.total if self.choices else 1
        self._hit = hit

    def cut(self, high: int) -> list[int]:
        """The least damage in each band, for damage up to `high`."""
        stages = self.stages
        if not (stages.profile.protections or stages.evasion or self._hit.severity):
            return cut_at_thresholds(stages.profile)
        if self.choices is None:
            return [0, *self._steps(high)]
        self._drop_needless_choices(self.choices, high)
        self._check_size(self.choices, high)
        starts = {0}
        for early in self.choices.early:
            for evaded, rolled in {(evaded, rolled) for evaded, rolled, _ in self.choices.rolls(early)}:
                starts.update(self._steps(high, early, rolled, evaded))
        return sorted(starts)

    def at(self, amount: int) -> Band:
        if self.choices is None:
            return _CERTAIN[self.stages.severity(self.stages.reduce(amount))]
        return tuple([self.choices.prospect(amount, early) for early in self.choices.early])

    def at_shares(self, amounts: list[int]) -> Band:
        """Of one amount for each type."""
        if self._hit.shares:
            types = [damage_type for _, damage_type in self._hit.shares]
            shares = tuple((max(0, amount), damage_type) for amount, damage_type in zip(amounts, types, strict=True))
            self.stages.hit = replace(self._hit, shares=shares)
        return self.at(max(0, sum(amounts)))

    def severity(self, amount: int) -> Severity:
        """Before any choice or reduction die."""
        return self.stages.severity(self.stages.reduce(amount))

    def of_several_types(self, shares: list[Distribution]) -> Counter[Band]:
        """The weight of each band, for damage whose types each meet their own defense."""
        ways = prod(len(share.weights) for share in shares)
        if ways > limits.ODDS_MIXES:
            raise OverLimit(f"Damage of several types may fall in {limits.ODDS_MIXES:,} ways for odds, not {ways:,}.")
        weights: Counter[Band] = Counter()
        possible = [[(amount, weight) for amount, weight in share.items() if weight] for share in shares]
        for mix in product(*possible):
            weights[self.at_shares([amount for amount, _ in mix])] += prod(weight for _, weight in mix)
        return weights

    def enough(self, other_types: int) -> int:
        """The damage past which more changes nothing. `other_types` is the most that another type can deal."""
        rest, profile = [0] * (len(self._hit.shares) - 1), self.stages.profile
        last = self.at_shares([_FAR, *rest])
        least = bisect_left(range(_FAR), True, key=lambda amount: self.at_shares([amount, *rest]) == last)
        if max(least, cut_at_thresholds(profile)[-1]) > limits.ODDS_FACES:
            raise OverLimit(f"Odds follow exploding dice up to {limits.ODDS_FACES:,} damage, and more would matter.")
        most_evaded = self.stages.evasion + sum(each.evasion.max for _, each in self.stages.protections)
        return max(least, other_types + 1, most_evaded) if rest else least

    def payments(self, band: Band, reserves: Reserves) -> Payments:
        """What the default choice pays."""
        if self.choices:
            return self.choices.default(band, reserves)[1]
        [[(severity, _, _)]] = band
        key = severity, reserves, self._hit.direct, self._hit.lose_slot
        payments = _ARMOR_ALONE.get(key)
        if payments is None:
            payments = _ARMOR_ALONE[key] = Choices(self.stages).default(band, reserves)[1]
        return payments

    def _drop_needless_choices(self, choices: Choices, high: int) -> None:
        """Where one choice stops all damage up to `high`, the default never adds another, so weigh no such pair."""
        for bit, _ in self.stages.protections:
            if bit & self.stages.early and not self.stages.reduce(high, bit):
                choices.early = [early for early in choices.early if early == bit or not early & bit]

    def _check_size(self, choices: Choices, high: int) -> None:
        """Each band weighs each total of each choice's dice, so too many are known before any is rolled out."""
        totals = 0
        for early in choices.early:
            rolled = [protection for _, protection in self.stages.rolls(early)]
            evasions = sum(each.evasion.max - each.evasion.min for each in rolled)
            reductions = sum(each.reduction.max - each.reduction.min for each in rolled)
            totals += _CHOICE_COST + evasions + reductions + evasions * reductions
        most_reduced = sum(abs(each.reduction.max) + abs(each.evasion.max) for _, each in self.stages.protections)
        if totals * min(high, len(Severity) * (1 + most_reduced)) > limits.ODDS_DECISIONS:
            raise too_many_choices(self.stages.profile.name)

    def _steps(self, high: int, early: int = 0, rolled: int = 0, evaded: int = 0) -> list[int]:
        """With the choices and the dice fixed, severity never falls as damage rises, so bisection finds its steps."""
        stages = self.stages

        def severity(amount: int) -> int:
            return stages.severity(stages.reduce(amount, early, rolled, None, evaded))

        steps, amount, level, highest = [], 0, severity(0), severity(high)
        while level < highest:
            amount = bisect_right(range(high + 1), level, amount + 1, high, key=severity)
            steps.append(amount)
            level = severity(amount)
        return steps


def too_many_choices(name: str) -> OverLimit:
    return OverLimit(
        f"{name}'s defenses combine in too many ways for odds: more than {limits.ODDS_DECISIONS:,} decisions. "
        "Switch off one that is a choice."
    )


def cut_at_thresholds(profile: Profile) -> list[int]:
    """Where nothing comes off the damage, only a threshold starts a band."""
    starts = [0]
    for threshold in (1, profile.major, profile.severe, profile.massive):
        if threshold and threshold > starts[-1]:
            starts.append(threshold)
    return starts


def add_weights(damage: Distribution, starts: list[int], times: int, into: list[int]) -> None:
    """Add the weight in each band, so many times. Whatever is below the first band is in it."""
    weights, least, rest, start = damage.weights, damage.min, damage.total, 0
    for band in range(len(starts) - 1):
        end = starts[band + 1] - least
        if end > 0:
            weight = sum(weights[start:end])
            into[band] += times * weight
            rest -= weight
            start = end
    into[-1] += times * rest
