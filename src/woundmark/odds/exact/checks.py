"""How often a roll to hit, or a reaction roll, goes each way."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from msgspec import Struct

from woundmark.dice import Dice
from woundmark.dice.exact import Distribution, distribution
from woundmark.rules.model.attack import Landing
from woundmark.rules.model.game import Mechanics

_NOTHING = Distribution(0, [1], 1)


class Roll(Struct, frozen=True, gc=False):
    """A roll as it is about to be made."""

    duality: bool
    modifier: Dice
    edge: int = 0
    hope_die: int = 0
    fear_die: int = 0


class Faces:
    """How a game reads one set of dice, with nothing added. Weights are out of `ways`, with advantage or without."""

    def __init__(self, mechanics: Mechanics, duality: bool, edge: int, hope_die: int, fear_die: int) -> None:
        def sides(advantage: int) -> tuple[int, ...]:
            dice = mechanics.hit_dice(duality, advantage)
            return (hope_die or dice[0], fear_die or dice[1], *dice[2:]) if duality else dice

        self.ways = prod(sides(1))
        self.weights: Counter[tuple[Landing, int]] = Counter()  # by what it would be if it hit, and its total
        for faces in product(*[range(1, size + 1) for size in sides(edge)]):
            check = mechanics.read_hit_dice(faces, duality, edge)
            self.weights["critical" if check.critical else "fear" if check.fear else "hit", check.total] += 1
        scale = self.ways // self.weights.total()
        self.weights = Counter({key: weight * scale for key, weight in self.weights.items()})
        self.criticals = sum(weight for (kind, _), weight in self.weights.items() if kind == "critical")
        totals = [total for _, total in self.weights]
        self._least, self._most = min(totals), max(totals)
        self._reaching = [
            (self._at_least("hit", need), self._at_least("fear", need)) for need in range(self._least, self._most + 2)
        ]

    def reaching(self, need: int) -> tuple[int, int]:
        """The weights of that total or more, short of a critical: without Fear, and with it."""
        return self._reaching[0 if need < self._least else -1 if need > self._most else need - self._least]

    def _at_least(self, wanted: Landing, need: int) -> int:
        return sum(weight for (kind, total), weight in self.weights.items() if kind == wanted and total >= need)


faces_of = lru_cache(maxsize=64)(Faces)  # a fact about the game's dice, and not about any question


class Checks:
    """One roll, against any number. Weights are out of `total`."""

    def __init__(self, mechanics: Mechanics, roll: Roll) -> None:
        self._faces = faces_of(mechanics, roll.duality, roll.edge, roll.hope_die, roll.fear_die)
        self._bonus = roll.modifier.bonus
        self._dice = distribution(Dice(roll.modifier.pools)) if roll.modifier.pools else _NOTHING
        self.total = self._faces.ways * self._dice.total

    def against(self, need: int) -> tuple[int, int, int]:
        """The weights of a success without Fear, of one with Fear, and of a critical."""
        plain = fear = 0
        for added, weight in self._dice.items():
            reached = self._faces.reaching(need - self._bonus - added)
            plain += weight * reached[0]
            fear += weight * reached[1]
        return plain, fear, self._faces.criticals * self._dice.total

    def successes(self, need: int) -> Iterator[tuple[Landing, int, int]]:
        """Each way to succeed, with its total and its weight."""
        for (kind, rolled), ways in self._faces.weights.items():
            for added, weight in self._dice.items():
                if (total := rolled + self._bonus + added) >= need or kind == "critical":
                    yield kind, total, ways * weight
