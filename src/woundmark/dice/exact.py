"""Exact distributions, as integer weights that become fractions only when read."""

import sys
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, count
from math import comb
from operator import add, mul, sub
from typing import TypeVar

from msgspec import Struct

from woundmark.dice.notation import Dice, Pool
from woundmark.dice.rolling import Roller

T = TypeVar("T")
_NO_CHANCE = Fraction(0)
_DIGIT = 2**32  # what a C unsigned int holds


class Distribution(Struct, frozen=True):
    """`weights[i]` of the `total` equally likely rolls come to `min + i`."""

    min: int
    weights: list[int]
    total: int

    @property
    def max(self) -> int:
        return self.min + len(self.weights) - 1

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.weights, count(self.min))), self.total)

    def __getitem__(self, value: int) -> Fraction:
        """The chance of exactly `value`."""
        return Fraction(self.weights[value - self.min] if self.min <= value <= self.max else 0, self.total)

    def __iter__(self) -> Iterator[Fraction]:
        """The chances from `min` to `max`."""
        return (Fraction(weight, self.total) if weight else _NO_CHANCE for weight in self.weights)

    def at_least(self, value: int) -> Fraction:
        return Fraction(sum(self.weights[max(0, value - self.min) :]), self.total)

    def items(self) -> Iterator[tuple[int, int]]:
        """Each value with its weight."""
        return enumerate(self.weights, self.min)

    def shifted(self, by: int) -> "Distribution":
        return Distribution(self.min + by, self.weights, self.total)

    def plus(self, other: "Distribution") -> "Distribution":
        """The sum of both, rolled apart."""
        return Distribution(self.min + other.min, _convolve(self.weights, other.weights), self.total * other.total)

    def mapped(self, change: Callable[[int], int]) -> "Distribution":
        return tallied((change(value), weight) for value, weight in self.items())


def tallied(weighed: Iterable[tuple[int, int]]) -> Distribution:
    """From values and their weights. A value may come more than once."""
    pairs = list(weighed)
    least = min(pairs)[0]
    weights = [0] * (max(pairs)[0] - least + 1)
    for value, weight in pairs:
        weights[value - least] += weight
    return Distribution(least, weights, sum(weights))


def distribution(dice: Dice) -> Distribution:
    weights, least, total = [1], dice.bonus, 1
    for pool in dice.pools:
        weights = _pool(pool) if total == 1 else _convolve(weights, _pool(pool))
        least += pool.keep if pool.sign > 0 else -pool.keep * pool.sides
        total *= pool.sides**pool.count
    return Distribution(least, weights, total)


def every_roll(play: Callable[[Roller], T]) -> Iterator[tuple[T, Fraction]]:
    """Run `play` once for each way that its dice can fall, and give each result with its chance."""
    script = _Script()
    while True:
        yield play(script), Fraction(1, script.ways)
        if not script.advance():
            return


def _pool(pool: Pool) -> list[int]:
    if pool.keep == pool.count:
        return _sum(pool.count, pool.sides)
    weights = _highest(pool.count, pool.sides, pool.keep)
    return weights[::-1] if pool.lowest != (pool.sign < 0) else weights


def _sum(dice: int, sides: int) -> list[int]:
    """The coefficients of (1 + x + ... + x^(sides-1))^dice."""
    span = dice * (sides - 1)
    if span < 100 and sides**dice < _DIGIT:  # with x as _DIGIT, they are the digits of one number
        one_die = int.from_bytes(b"\0\0\0\1" * sides, "big")
        return memoryview((one_die**dice).to_bytes(4 * (span + 1), sys.byteorder)).cast("I").tolist()
    # The recurrence that its derivative gives.
    padded = [0] * sides + [1]
    for k in range(span // 2):
        near, far = (k + 1 - sides - dice * sides) * padded[k + 1], (span - k + sides) * padded[k]
        padded.append(((k + dice) * padded[-1] + near + far) // (k + 1))
    half = padded[sides:]
    return half + half[: span + 1 - len(half)][::-1]


def _highest(dice: int, sides: int, keep: int) -> list[int]:
    """Condition on the lowest kept face. The dice above it are then a plain sum, built by Horner's rule."""
    dropped = dice - keep
    weights = [0] * (keep * (sides - 1) + 1)
    terms = [(comb(dice, above), comb(dice - above - 1, dropped)) for above in reversed(range(keep))]
    for face in range(1, sides + 1):
        # `rest` counts the ways that the other dice are at most `face`, with at most `dropped` below it.
        rest, too_low = face**dropped, (face - 1) ** (dropped + 1)
        pad = [0] * (sides - face)
        sums: list[int] = []
        for places, edge in terms:
            rest = face * rest - edge * too_low
            if sums and pad:  # one more die above `face`: a sliding sum
                sums = [places * rest, *accumulate(map(sub, sums + pad[1:], pad + sums))]
            else:
                sums = [places * rest]
        start = keep * (face - 1)
        weights[start:] = map(add, weights[start:], sums + [0] * len(pad))
    return weights


def _convolve(left: list[int], right: list[int]) -> list[int]:
    short, long = (left, right) if len(left) < len(right) else (right, left)
    if short == [1]:
        return long
    weights = [0] * (len(short) + len(long) - 1)
    for start, weight in enumerate(short):
        end = start + len(long)
        weights[start:end] = [old + weight * new for old, new in zip(weights[start:end], long, strict=True)]
    return weights


class _Script:
    """A roller that counts through all faces like an odometer."""

    typed = False

    def __init__(self) -> None:
        self._dice: list[tuple[int, int]] = []
        self._next = 0
        self.ways = 1

    def faces(self, count: int, sides: int) -> list[int]:
        start, self._next = self._next, self._next + count
        self._dice += [(1, sides)] * (self._next - len(self._dice))
        self.ways *= sides**count
        return [face for face, _ in self._dice[start : self._next]]

    def advance(self) -> bool:
        self._next, self.ways = 0, 1
        while self._dice:
            face, sides = self._dice.pop()
            if face < sides:
                self._dice.append((face + 1, sides))
                return True
        return False
