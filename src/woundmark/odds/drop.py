"""How many attacks it takes until a defender drops."""

from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import gcd, nextafter, prod
from operator import floordiv, mul

from woundmark import limits
from woundmark.odds.chain import DOWN, Chain, expected, spread
from woundmark.text import in_range


def as_float(chance: Fraction) -> float:
    """The nearest float, but never 0 or 1 unless the chance is."""
    return float(chance) if chance in (0, 1) else _strictly_between(float(chance))


class Drop:
    """The number of attacks until a defender is at 0 HP. Each figure is worked out when it is first read."""

    def __init__(self, chain: Chain, heights: list[int], total: int) -> None:
        common = gcd(total, *[weight for _, following in chain for _, weight in following])
        self._total = total // common
        self._chain: Chain = [(moving // common, [(to, w // common) for to, w in moves]) for moving, moves in chain]
        # No path passes through two states of one height, so these bound how often each weight can recur on one.
        self._factors = [
            moving for _, moving in {(h, moving) for h, (moving, _) in zip(heights, self._chain, strict=True)}
        ]

    @cached_property
    def mean(self) -> Fraction | None:
        """None if it may never drop."""
        if not all(self._factors):
            return None
        scale = prod(self._factors)  # makes every division on the way exact
        return Fraction(expected(self._chain, self._total * scale, floordiv), scale)

    def by(self, attacks: int) -> Fraction:
        """The chance that it is down within this many attacks."""
        return 1 - Fraction(self._standing(attacks)[-1], self._total**attacks)

    def curve(self, attacks: int) -> list[float]:
        """`by(0)` to `by(attacks)` as floats, which is much quicker for a defender with many states."""
        total, chain = self._total, self._chain
        in_range(attacks, "The number of attacks", 0, limits.ODDS_ATTACKS)
        if len(self._factors) * total.bit_length() < _SMALL and attacks * total.bit_length() < _SMALL * 4:
            curve, whole = [], 1
            for standing in self._standing(attacks):
                chance = (whole - standing) / whole
                curve.append(chance if 0 < chance < 1 or standing in (0, whole) else _strictly_between(chance))
                whole *= total
            return curve
        floats: Chain = [(0, [(to, w / total) for to, w in moves]) for _, moves in chain]
        falls = [[w for to, w in moves if to == DOWN] for _, moves in floats]
        curve, down, reached = [], 0.0, False
        for masses in islice(spread(floats, [(total - moving) / total for moving, _ in chain]), attacks + 1):
            curve.append(1.0 if not masses else _strictly_between(down) if reached else 0.0)
            drops = [mass * weight for place, mass in masses.items() for weight in falls[place]]
            down, reached = down + sum(drops), reached or bool(drops)
        return curve

    def _standing(self, attacks: int) -> list[int]:
        """The weight of still standing after 0 to `attacks` attacks."""
        in_range(attacks, "The number of attacks", 0, limits.ODDS_ATTACKS)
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


_SMALL = 500  # bits; below this, integers beat floats


def _strictly_between(chance: float) -> float:
    return min(max(chance, nextafter(0, 1)), nextafter(1, 0))
