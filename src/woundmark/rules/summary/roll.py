"""A roll as a plain value: the engine's terms, written down and read back."""

from collections.abc import Collection

from msgspec import Struct

from woundmark.dice import Dice
from woundmark.rules.engine import RollTerms, Totals
from woundmark.rules.model.attack import Attack
from woundmark.rules.model.game import Mechanics
from woundmark.rules.model.modifiers import ADVANTAGE, MODIFIERS, NO_HOPE, OWN_ROLL, ROLL_BONUS, Modifier
from woundmark.rules.model.parts import Modify

_NOT_TWISTS = (ROLL_BONUS, ADVANTAGE, NO_HOPE)  # two have fields of their own, and the last changes no chance


class RollSummary(Struct, frozen=True, gc=False):
    """`twists` are whatever else modifies it, so that a new modifier needs no new field."""

    duality: bool
    is_attack: bool
    modifier: Dice = Dice()
    advantage: int = 0
    twists: tuple[Modify, ...] = ()

    @classmethod
    def of(cls, terms: RollTerms) -> "RollSummary":
        modifier = _sum([Dice((), terms.bonus), *terms.bonus_dice])
        return cls(terms.duality, terms.is_attack, modifier, terms.advantage, twists_of(terms.totals, _NOT_TWISTS))

    @classmethod
    def of_attack(cls, attack: Attack) -> "RollSummary":
        twists = attack.twists
        if twists:
            twists = tuple([twist for twist in twists if twist.kind.what.whose is OWN_ROLL])
        return cls(attack.duality, attack.is_attack, attack.modifier, attack.advantage, twists)

    def plus(self, other: "RollSummary") -> "RollSummary":
        """With the other's modifiers too."""
        modifier, advantage = _sum([self.modifier, other.modifier]), self.advantage + other.advantage
        return RollSummary(self.duality, self.is_attack, modifier, advantage, self.twists + other.twists)

    def terms(self, mechanics: Mechanics) -> RollTerms:
        terms = RollTerms(mechanics, self.duality, self.is_attack)
        terms.add(ROLL_BONUS, self.modifier)
        terms.totals.add(ADVANTAGE, self.advantage)
        for twist in self.twists:
            terms.totals.add(twist.kind, int(twist.amount))
        return terms


def twists_of(totals: Totals, but: Collection[Modifier]) -> tuple[Modify, ...]:
    """Each total as one modifier, in the order of the table."""
    kinds = [kind for kind in totals.numbers if kind not in but]
    if len(kinds) > 1:
        kinds.sort(key=list(MODIFIERS.values()).index)
    return tuple([Modify(kind.name, str(totals.get(kind))) for kind in kinds])


def _sum(amounts: list[Dice]) -> Dice:
    return Dice(tuple([pool for dice in amounts for pool in dice.pools]), sum([dice.bonus for dice in amounts]))
