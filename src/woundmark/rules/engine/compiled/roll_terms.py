"""All that goes into a roll, and how its dice are read. The engine rolls these, and exact odds try every face."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice
from woundmark.rules.engine.compiled.totals import Totals
from woundmark.rules.model.game import Mechanics
from woundmark.rules.model.hits import Check
from woundmark.rules.model.modifiers import (
    ADVANTAGE,
    CRITICAL_FROM,
    FEAR_DIE,
    HALVES_EVASION,
    HOPE_DIE,
    NEVER_MISSES,
    ROLL_BONUS,
    ROLL_MODIFIER,
    Modifier,
)

FAILED, PASSED, ESCAPED = SAVE_RESULTS = range(3)  # how a reaction roll went


class RollTerms:
    """`duality` is for a character, who rolls Hope and Fear. Once made, terms are changed only on a `copy`."""

    def __init__(self, mechanics: Mechanics, duality: bool, is_attack: bool) -> None:
        self.mechanics = mechanics
        self.duality = duality
        self.is_attack = is_attack
        self.totals = Totals()
        self.bonus_dice: tuple[Dice, ...] = ()

    def copy(self) -> RollTerms:
        terms = RollTerms(self.mechanics, self.duality, self.is_attack)
        terms.totals = self.totals.copy()
        terms.bonus_dice = self.bonus_dice
        return terms

    def add(self, kind: Modifier, amount: Dice) -> None:
        if kind is ROLL_MODIFIER:  # it takes the place of the dice too
            self.bonus_dice = ()
        if amount.pools:
            self.bonus_dice += (amount,)
            self.totals.add(kind, 0)
        else:
            self.totals.add(kind, amount.bonus)

    @property
    def bonus(self) -> int:
        return self.totals.get(ROLL_BONUS)

    @property
    def advantage(self) -> int:
        """Below 0 is disadvantage."""
        return self.totals.get(ADVANTAGE)

    @property
    def critical_from(self) -> int:
        """The face of an adversary's d20 from which its attack is a critical, or 0 if no ability sets that."""
        return self.totals.get(CRITICAL_FROM) if self.is_attack and not self.duality else 0

    def sides(self, advantage: int) -> tuple[int, ...]:
        """Of each die that is rolled."""
        sides = self.mechanics.hit_dice(self.duality, advantage)
        if self.duality and (self.totals.has(HOPE_DIE) or self.totals.has(FEAR_DIE)):
            return (self.totals.get(HOPE_DIE, sides[0]), self.totals.get(FEAR_DIE, sides[1]), *sides[2:])
        return sides

    def read(self, faces: Sequence[int], bonus: int) -> Check:
        """What the dice show. `bonus` is all that is added to them."""
        check = self.mechanics.read_hit_dice(faces, self.duality, self.advantage, bonus)
        if 0 < self.critical_from <= check.total - bonus:
            return replace(check, critical=True)
        return check

    def against(self, evasion: int) -> int:
        """The total that it needs. Ruling: a halved Evasion rounds up."""
        return (evasion + 1) // 2 if self.totals.has(HALVES_EVASION) else evasion

    def is_sure(self, check: Check) -> bool:
        """Whether it succeeds whatever its total."""
        return check.critical or self.totals.has(NEVER_MISSES)

    def succeeds(self, check: Check, difficulty: int) -> bool:
        return self.is_sure(check) or check.total >= difficulty

    def highest_hit(self, check: Check) -> int:
        """The highest Evasion that it succeeds against."""
        if self.is_sure(check):
            return limits.NUMBER
        return 2 * check.total if self.totals.has(HALVES_EVASION) else check.total

    def as_a_save(self, check: Check, success: bool) -> int:
        """A character's critical escapes even what a success would suffer. An adversary's only succeeds."""
        if check.critical and self.duality:
            return ESCAPED
        return PASSED if success else FAILED
