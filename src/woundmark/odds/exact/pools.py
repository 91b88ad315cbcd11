"""The exact odds of a pool whose dice are rerolled, explode or are recounted."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from woundmark import limits
from woundmark.dice import Pool
from woundmark.dice.exact import Distribution, tallied
from woundmark.errors import BadInput, OverLimit
from woundmark.rules.engine import DiceChanges


class Run(NamedTuple):
    """One way that one die can go."""

    maximums: int  # that it shows first, each of which explodes
    face: int  # that it ends on
    weight: int


class ChangedPool:
    def __init__(self, pool: Pool, changes: DiceChanges) -> None:
        self.pool = pool
        self.explodes = changes.explodes(pool.sides)
        if self.explodes and pool.sign < 0:
            raise BadInput("Odds cannot follow exploding dice that are subtracted.")
        self._ones_count = changes.ones_count
        self._discards = pool.count - pool.keep
        self._first = _after_rerolls(pool.sides, changes.rerolls(pool.sides))

    def distribution(self, enough: int, critical_bonus: int = 0) -> Distribution:
        """Exploding dice have no highest total, so theirs stops at `enough`, which stands for that or more.

        `critical_bonus` is what each further die adds besides its face.
        """
        if not self.explodes:
            return self._summed(self._runs(0))
        depth = max(0, enough) // self.pool.sides + 1 + self._discards
        return self._summed(self._runs(depth), max(1, enough), critical_bonus)

    @property
    def mean(self) -> Fraction:
        if not self.explodes:
            return self._summed(self._runs(0)).mean
        # Past as many maximums as there are dice to discard, each further one only adds itself.
        sides, depth = self.pool.sides, max(1, self._discards)
        that_deep = Fraction(self._first[-1], sum(self._first) * sides ** (depth - 1))
        return self._summed(self._runs(depth)).mean + self.pool.count * that_deep * Fraction(sides, sides - 1)

    def parities(self) -> Distribution:
        """Totals of exploding dice that are odd just as often as the real ones, which have no end."""
        sides, depth = self.pool.sides, self._discards + 2
        # The two longest runs stand for every second run from theirs on, and those weigh `sides` to 1.
        endless = {depth - 1: self._first[-1] * sides * sides, depth: self._first[-1] * sides}
        runs = self._runs(depth)
        return self._summed([run._replace(weight=endless.get(run.maximums, run.weight * (sides + 1))) for run in runs])

    def _runs(self, depth: int) -> list[Run]:
        """With up to `depth` explosions. The longest run stands for all that are longer."""
        first, sides = self._first, self.pool.sides
        if not depth:
            return [Run(0, face, weight) for face, weight in enumerate(first, 1)]
        ends = range(1, sides)
        runs = [Run(0, face, first[face - 1] * sides ** (depth - 1) * (sides - 1)) for face in ends]
        for maximums in range(1, depth):
            runs += [Run(maximums, face, first[-1] * sides ** (depth - 1 - maximums) * (sides - 1)) for face in ends]
        return runs + [Run(depth, face, first[-1]) for face in ends]

    def _summed(self, runs: list[Run], most: int | None = None, critical_bonus: int = 0) -> Distribution:
        """Add the dice one by one, remembering only the faces that would now be discarded, and the sum of the rest."""
        sums: dict[tuple[int, ...], Counter[int]] = {(): Counter({0: 1})}
        work = 0
        for _ in range(self.pool.count):
            work += len(runs) * sum(map(len, sums.values()))
            if work > limits.ODDS_CHANGED_WORK:
                raise OverLimit(
                    f"{self.pool} can fall in too many ways for exact odds once its dice change. Use fewer."
                )
            later: dict[tuple[int, ...], Counter[int]] = {}
            for discarded, totals in sums.items():
                for run in runs:
                    faces = self._worst_first(discarded, run)
                    added = sum(faces[self._discards :]) + critical_bonus * run.maximums
                    into = later.setdefault(tuple(faces[: self._discards]), Counter())
                    for total, ways in totals.items():
                        into[most if most and total + added > most else total + added] += ways * run.weight
            sums = later
        return tallied((self.pool.sign * total, ways) for totals in sums.values() for total, ways in totals.items())

    def _worst_first(self, discarded: tuple[int, ...], run: Run) -> list[int]:
        last = self._ones_count if run.face == 1 else run.face
        return sorted([*discarded, *[self.pool.sides] * run.maximums, last], reverse=self.pool.lowest)


def _after_rerolls(sides: int, rerolls: tuple[int, ...]) -> list[int]:
    """The weight of each face."""
    weights = [1] * sides
    for highest in rerolls:
        again = sum(weights[:highest])
        weights = [again if face <= highest else again + weight * sides for face, weight in enumerate(weights, 1)]
    return weights
