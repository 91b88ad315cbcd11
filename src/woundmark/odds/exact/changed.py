"""The exact odds of a pool whose dice are rerolled, recounted or explode."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from woundmark import limits
from woundmark.dice import Pool
from woundmark.dice.exact import Distribution, tallied
from woundmark.errors import OverLimit


class Changed(Struct, frozen=True):
    """A pool and what happens to its dice, in the order that it happens."""

    pool: Pool
    rerolls: tuple[int, ...]  # each rerolls, once, every face up to this
    ones_count: int
    explodes: bool

    def distribution(self, enough: int, *, critical: bool = False) -> Distribution:
        """Exploding dice have no highest total, so theirs stops at `enough`, which stands for that or more.

        A critical adds the maximum of each further die.
        """
        if not self.explodes:
            return self._summed(0)
        depth = max(0, enough) // self.pool.sides + 1 + self.pool.count - self.pool.keep
        return self._summed(depth, max(1, enough), self.pool.sides * critical)

    @property
    def mean(self) -> Fraction:
        if not self.explodes:
            return self._summed(0).mean
        # Past as many maximums as there are dice to discard, each further one only adds itself.
        sides, first, depth = self.pool.sides, self._first(), max(1, self.pool.count - self.pool.keep)
        that_deep = Fraction(first[-1], sum(first) * sides ** (depth - 1))
        return self._summed(depth).mean + self.pool.count * that_deep * Fraction(sides, sides - 1)

    def parities(self) -> Distribution:
        """Totals that are odd just as often as the real ones, which have no end."""
        return self._summed(self.pool.count - self.pool.keep + 2, alternating=True)

    def _first(self) -> list[int]:
        """The weight of each face after the rerolls."""
        weights = [1] * (sides := self.pool.sides)
        for limit in self.rerolls:
            again = sum(weights[:limit])
            weights = [again + weight * sides * (face > limit) for face, weight in enumerate(weights, 1)]
        return weights

    def _runs(self, depth: int, alternating: bool) -> list[tuple[int, int, int]]:
        """How one die can go: the maximums that it shows first, the face that it ends on, and the weight of that."""
        first, sides = self._first(), self.pool.sides
        if not depth:
            return [(0, face, weight) for face, weight in enumerate(first, 1)]
        runs = [(0, face, first[face - 1] * sides ** (depth - 1) * (sides - 1)) for face in range(1, sides)]
        for maximums in range(1, depth + 1):  # the longest run stands for all that are longer
            weight = first[-1] * (sides ** (depth - 1 - maximums) * (sides - 1) if maximums < depth else 1)
            runs += [(maximums, face, weight) for face in range(1, sides)]
        if alternating:  # the last two stand for every second run from theirs on, which weigh `sides` to 1
            share = {depth - 1: sides * sides, depth: sides}
            runs = [(n, face, first[-1] * share[n] if n in share else weight * (sides + 1)) for n, face, weight in runs]
        return runs

    def _summed(
        self, depth: int, most: int | None = None, further: int = 0, *, alternating: bool = False
    ) -> Distribution:
        """Add the dice one by one, remembering only the faces that would now be discarded, and the sum of the rest."""
        pool, runs, work = self.pool, self._runs(depth, alternating), 0
        sums: dict[tuple[int, ...], Counter[int]] = {(): Counter({0: 1})}
        for _ in range(pool.count):
            if (work := work + len(runs) * sum(map(len, sums.values()))) > limits.ODDS_CHANGED_WORK:
                raise OverLimit(f"{pool} can fall in too many ways for exact odds once its dice change. Use fewer.")
            later: dict[tuple[int, ...], Counter[int]] = {}
            for discarded, totals in sums.items():
                for maximums, face, weight in runs:
                    faces = [*discarded, *[pool.sides] * maximums, self.ones_count if face == 1 else face]
                    faces.sort(reverse=pool.lowest)
                    added = sum(faces[pool.count - pool.keep :]) + further * maximums
                    into = later.setdefault(tuple(faces[: pool.count - pool.keep]), Counter())
                    for total, ways in totals.items():
                        into[most if most and total + added > most else total + added] += ways * weight
            sums = later
        return tallied((pool.sign * total, ways) for totals in sums.values() for total, ways in totals.items())
