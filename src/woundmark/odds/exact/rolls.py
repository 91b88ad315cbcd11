"""How often a roll to hit, or a reaction roll, goes each way. The engine reads every face."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from msgspec import Struct

from woundmark import limits
from woundmark.dice import Dice
from woundmark.dice.exact import distribution
from woundmark.rules.engine import RollTerms
from woundmark.rules.model.attack import Landing, landing_of
from woundmark.rules.model.game import Mechanics
from woundmark.rules.model.hits import Check
from woundmark.rules.model.parts import Modify
from woundmark.rules.summary.roll import RollSummary
from woundmark.text import in_range


class Successes(Struct, frozen=True):
    """The weight of each result against one Difficulty."""

    successes: int  # short of a critical
    criticals: int
    saves: Counter[int]  # as a reaction roll: FAILED, PASSED or ESCAPED


class Faces:
    """One set of dice with nothing added. Weights are out of `ways`, which is the same with advantage and without."""

    def __init__(self, terms: RollTerms) -> None:
        self.terms = terms
        self.ways = prod(terms.sides(1))
        sides = [in_range(each, "A die's sides", 1, limits.ODDS_DICE) for each in terms.sides(terms.advantage)]
        weight = self.ways // prod(sides)
        self.checks: Counter[Check] = Counter()  # one stands for all that are read alike
        alike: dict[tuple[int, Landing, bool], Check] = {}
        for faces in product(*[range(1, each + 1) for each in sides]):
            check = terms.read(faces, 0)
            self.checks[alike.setdefault((check.total, landing_of(check), terms.is_sure(check)), check)] += weight
        self._easiest = min(check.total for check in self.checks)
        self._hardest = max(check.total for check in self.checks) + 1
        self._tallies: dict[int, Successes] = {}

    def against(self, difficulty: int) -> Successes:
        if not self._easiest <= difficulty <= self._hardest:
            difficulty = max(self._easiest, min(difficulty, self._hardest))
        if difficulty not in self._tallies:
            self._tallies[difficulty] = self._tally(difficulty)
        return self._tallies[difficulty]

    def _tally(self, difficulty: int) -> Successes:
        successes, criticals, saves = 0, 0, Counter[int]()
        for check, weight in self.checks.items():
            success = self.terms.succeeds(check, difficulty)
            saves[self.terms.as_a_save(check, success)] += weight
            if success and check.critical:
                criticals += weight
            elif success:
                successes += weight
        return Successes(successes, criticals, saves)


@lru_cache(maxsize=64)
def _faces(mechanics: Mechanics, duality: bool, is_attack: bool, advantage: int, twists: tuple[Modify, ...]) -> Faces:
    """A fact about the game's dice, and not about any one question."""
    return Faces(RollSummary(duality, is_attack, Dice(), advantage, twists).terms(mechanics))


class RollOdds:
    """One roll with its modifier, against any Difficulty. Weights are out of `total`."""

    def __init__(self, mechanics: Mechanics, roll: RollSummary) -> None:
        self._faces = _faces(mechanics, roll.duality, roll.is_attack, roll.advantage, roll.twists)
        self.terms = self._faces.terms
        self._modifiers = [(roll.modifier.bonus, 1)]  # each with its weight
        self.total = self._faces.ways
        if roll.modifier.pools:
            modifier = distribution(roll.modifier)
            self._modifiers = list(modifier.items())
            self.total *= modifier.total

    @property
    def is_sure(self) -> bool:
        """Whether it succeeds against any Difficulty."""
        return all(map(self.terms.is_sure, self._faces.checks))

    def hits(self, difficulty: int) -> list[int]:
        """The weight of a success that is no critical, and of one that is."""
        successes = criticals = 0
        for added, weight in self._modifiers:
            tally = self._faces.against(difficulty - added)
            successes += weight * tally.successes
            criticals += weight * tally.criticals
        return [successes, criticals]

    def saves(self, difficulty: int) -> Counter[int]:
        """The weight of each way that it can go as a reaction roll."""
        saves = Counter[int]()
        for added, weight in self._modifiers:
            for saved, ways in self._faces.against(difficulty - added).saves.items():
                saves[saved] += weight * ways
        return saves

    def successes(self, difficulty: int) -> Iterator[tuple[Landing, int, int]]:
        """Each way to succeed, with its total and its weight."""
        for check, ways in self._faces.checks.items():
            for added, weight in self._modifiers:
                if self.terms.succeeds(check, difficulty - added):
                    yield landing_of(check), check.total + added, ways * weight
