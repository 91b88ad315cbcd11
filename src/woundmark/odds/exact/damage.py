"""The damage that an attack deals before its target has any say, as exact distributions."""

from fractions import Fraction
from functools import partial

from woundmark import limits
from woundmark.dice import Dice, parse_damage
from woundmark.dice.exact import Distribution, distribution
from woundmark.errors import OverLimit
from woundmark.odds.exact.pools import ChangedPool
from woundmark.rules import Ruleset
from woundmark.rules.engine import critical_bonus
from woundmark.rules.summary.damage import DamageSummary


def damage(dice: str) -> Distribution:
    """The exact distribution of dice alone."""
    parsed = parse_damage(dice).dice
    check_size([parsed])
    return distribution(parsed)


def check_size(dice: list[Dice]) -> None:
    count = faces = 0
    for each in dice:
        for pool in each.pools:
            count += pool.count
            faces += pool.count * pool.sides
    if count > limits.ODDS_DICE or faces > limits.ODDS_FACES:
        raise OverLimit(
            f"Odds take up to {limits.ODDS_DICE} dice, with count × sides at most {limits.ODDS_FACES:,} in all. "
            f"These are {count:,} dice and {faces:,}."
        )


class DamageOdds:
    """A share is the damage of one type that meets a defense of its own. The main dice are in the first."""

    def __init__(self, rules: Ruleset, summary: DamageSummary) -> None:
        self.rules = rules
        self.summary = summary
        self._changed = None if summary.changes is None else ChangedPool(summary.dice[0].pools[0], summary.changes)
        self.explodes = self._changed is not None and self._changed.explodes
        self._unchanged: list[Distribution] = []

    def shares(self, enough: int, critical: bool = False) -> list[Distribution]:
        """Exploding dice stop once the first share is `enough`."""
        dice, scaling = self.summary.dice, self.summary.scaling
        if self._changed:
            shares = [self._main_share(self._changed, enough, critical), *map(distribution, dice[1:])]
        elif self._unchanged:
            shares = self._unchanged
        else:
            shares = self._unchanged = list(map(distribution, dice))
        if critical:  # only a game with a roll to hit has criticals, and there all the dice are one share
            shares = [shares[0].shifted(critical_bonus(dice[0]))]
        if scaling is None:
            return shares
        return [share.mapped(partial(scaling.applied, self.rules)) for share in shares]

    def least_mean_most(self) -> tuple[int, Fraction, int | None]:
        """With no critical. Exploding dice have no most."""
        shares = self.shares(self.summary.dice[0].max)
        least, means = sum(share.min for share in shares), [share.mean for share in shares]
        if self._changed and self.explodes:
            return least, sum(means[1:], self._exploding_mean(self._changed)), None
        return least, sum(means, Fraction()), sum(share.max for share in shares)

    def most_of_other_types(self) -> int:
        times = self.summary.scaling.times if self.summary.scaling else 1
        return max([0, *(dice.max * times for dice in self.summary.dice[1:])])

    def _rest_of_main_share(self) -> Distribution:
        main = self.summary.dice[0]
        return distribution(Dice(main.pools[1:], main.bonus))

    def _main_share(self, changed: ChangedPool, enough: int, critical: bool) -> Distribution:
        rest = self._rest_of_main_share()
        if self.summary.scaling and self.summary.scaling.halved:
            enough *= 2
        for_each_further_die = critical_bonus(Dice((changed.pool.resized(1),))) if critical and self.explodes else 0
        return changed.distribution(enough - rest.min, for_each_further_die).plus(rest)

    def _exploding_mean(self, changed: ChangedPool) -> Fraction:
        """Of the first share. Scaling is a multiple, but for how it rounds an odd total."""
        rest, scaling = self._rest_of_main_share(), self.summary.scaling
        mean = changed.mean + rest.mean
        if scaling is None:
            return mean
        multiple = Fraction(scaling.applied(self.rules, 2), 2)
        rounding = scaling.applied(self.rules, 1) - multiple
        if not rounding:
            return mean * multiple
        totals = changed.parities().plus(rest)
        odd = Fraction(sum(weight for total, weight in totals.items() if total % 2), totals.total)
        return mean * multiple + odd * rounding
