"""How many attacks it takes until a defender drops."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice, repeat
from math import gcd, nextafter, prod
from operator import floordiv, mul, truediv

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.odds.exact.chain import DOWN, Chain, expected, spread
from woundmark.text import in_range

_SMALL = 500  # bits; below this, integers beat floats
_ROUGH = 1e-4  # a smaller chance loses digits when it is found by subtracting from 1
_NEARLY = nextafter(1, 0)


def as_float(chance: Fraction) -> float:
    """The nearest float, but never 0 or 1 unless the chance is."""
    return float(chance) if chance in (0, 1) else _strictly_between(float(chance))


class Drop:
    """The number of attacks until a defender is at 0 HP. Each figure is worked out when it is first read."""

    def __init__(self, chain: Chain[int], total: int) -> None:
        common = gcd(total, *[weight for _, following in chain for _, weight in following])
        chain = [(moving // common, [(to, w // common) for to, w in moves]) for moving, moves in chain]
        self._total, self._chain = total // common, chain
        depths = [0] * len(chain)  # the longest way to each state
        levels = set()
        for depth, (moving, following) in zip(depths, chain, strict=True):
            levels.add((depth, moving))
            for to, _ in following:
                if to != DOWN and depths[to] <= depth:
                    depths[to] = depth + 1
        # No path passes through two states of one depth, so these bound how often each weight can recur on one.
        self._factors = [moving for _, moving in levels]

    @cached_property
    def mean(self) -> Fraction | None:
        """None if it may never drop."""
        if not all(self._factors):
            return None
        self._check_width()
        scale = prod(self._factors)  # makes every division on the way exact
        return Fraction(expected(self._chain, self._total * scale, floordiv), scale)

    @property
    def estimate(self) -> float | None:
        """The mean as a float, which is much quicker for a defender with many states."""
        if len(self._factors) * self._total.bit_length() < 4 * _SMALL or not all(self._factors):
            return None if self.mean is None else float(self.mean)
        return float(expected(self._floats(), 1.0, truediv))

    def by(self, attacks: int) -> Fraction:
        """The chance that it is down within this many attacks."""
        if in_range(attacks, "The number of attacks", 0, limits.ODDS_ATTACKS) > limits.ODDS_SURE_ATTACKS:
            self._check_length(attacks)
        self._check_width()
        return 1 - Fraction(self._standing(attacks)[-1], self._total**attacks)

    def curve(self, attacks: int) -> list[float]:
        """`by(0)` to `by(attacks)` as floats, which is much quicker for a defender with many states."""
        in_range(attacks, "The number of attacks", 0, limits.ODDS_ATTACKS)
        bits = self._total.bit_length()
        if len(self._factors) * bits >= _SMALL or attacks * bits >= _SMALL * 4:
            return self._float_curve(attacks)
        steady = self._steady_curve(attacks)
        if steady:
            return steady
        curve, whole = [], 1
        for standing in self._standing(attacks):
            chance = (whole - standing) / whole
            curve.append(chance if 0 < chance < 1 or standing in (0, whole) else _strictly_between(chance))
            whole *= self._total
        return curve

    def _steady_curve(self, attacks: int) -> list[float] | None:
        """Mostly, only a miss changes nothing, and so that has the same chance in every state.

        The chance of standing after n attacks is then stay^n × the sum over k of C(n, k) × standing(k) / stay^k, where
        standing(k) is that after k attacks in a row that all change something. Running sums supply the C(n, k).
        """
        total, moving, order = self._total, self._factors[0], len(self._factors)
        stay = total - moving
        if not (stay and moving and self._factors.count(moving) == order <= attacks <= 2 * limits.ODDS_SURE_ATTACKS):
            return None
        standing = [sum(masses.values()) for masses in islice(spread(self._chain, [0] * len(self._chain)), order + 1)]
        sums: Iterable[float] = repeat(0.0, attacks + 1 - order)
        for changes in reversed(range(order)):
            sums = accumulate(sums, initial=standing[changes] / stay**changes)
        curve = [1 - chance for chance in map(mul, sums, accumulate(repeat(stay / total), mul, initial=1.0))]
        soonest = next(changes for changes, weight in enumerate(standing) if weight < moving**changes)
        if curve[soonest] < _ROUGH:
            return None
        curve[:soonest] = [0.0] * soonest
        return curve if curve[-1] < 1 else [chance if chance < 1 else _NEARLY for chance in curve]

    def _float_curve(self, attacks: int) -> list[float]:
        """A state that can be reached stays in `masses` however small its chance, so 0 and 1 are still exact."""
        total, chain = self._total, self._chain
        most = 2 * limits.ODDS_SURE_ATTACKS * limits.ODDS_MOVES // max(1, self._moves)
        if attacks > most:
            raise OverLimit(f"This defender's curve goes up to {most:,} attacks, not {attacks:,}.")
        floats = self._floats()
        falls = [[w for to, w in moves if to == DOWN] for _, moves in floats]
        curve, down, may_be_down = [], 0.0, False
        for masses in islice(spread(floats, [(total - moving) / total for moving, _ in chain]), attacks + 1):
            if not masses:
                curve.append(1.0)
            else:
                curve.append(_strictly_between(down) if may_be_down else 0.0)
            drops = [mass * weight for place, mass in masses.items() for weight in falls[place]]
            if drops:
                down, may_be_down = down + sum(drops), True
        return curve

    def _floats(self) -> Chain[float]:
        total = self._total
        return [(moving / total, [(to, w / total) for to, w in moves]) for moving, moves in self._chain]

    @property
    def _moves(self) -> int:
        return sum([len(following) for _, following in self._chain])

    def _check_width(self) -> None:
        """Multiplying two exact weights costs the square of their length."""
        bits = self._total.bit_length()
        if len(self._factors) * bits >= 4 * _SMALL and self._moves * bits**2 > limits.ODDS_MOVES * limits.ODDS_BITS**2:
            raise OverLimit("With these dice the fraction is too long. Use fewer dice, or the estimate and the curve.")

    def _check_length(self, attacks: int) -> None:
        """Past the attacks that are always answered, refuse a fraction that would take too long."""
        order, bits = len(self._factors), max(self._total.bit_length(), limits.ODDS_BITS // 2)
        work = (self._moves * min(attacks, order) ** 2 + (attacks * order) ** 2) * bits**2
        if work > limits.ODDS_LONG_MOVES * (limits.ODDS_SURE_ATTACKS * limits.ODDS_BITS) ** 2:
            raise OverLimit(f"The exact chance within {attacks:,} attacks is too long a fraction. Use the curve.")

    def _standing(self, attacks: int) -> list[int]:
        """The weight of still standing after 0 to `attacks` attacks."""
        total, order = self._total, len(self._factors)
        steps = spread(self._chain, [total - moving for moving, _ in self._chain])
        weights = [sum(masses.values()) for masses in islice(steps, min(order, attacks + 1))]
        if attacks >= order:
            # The chain is triangular, so the rest follow a recurrence whose roots are its weights of no change.
            terms = [1]
            for moving in self._factors:
                terms = [low - (total - moving) * high for low, high in zip([0, *terms], [*terms, 0], strict=True)]
            for start in range(attacks + 1 - order):
                weights.append(-sum(map(mul, terms, weights[start:])))
        return weights


def _strictly_between(chance: float) -> float:
    return min(max(chance, nextafter(0, 1)), _NEARLY)
