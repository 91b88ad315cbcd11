"""What an ability plays, with its damage, Difficulties and rolls to hit at another tier."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from woundmark.dice import Dice
from woundmark.odds.prepare.scaling.numbers import TierChange
from woundmark.rules.model import modifiers
from woundmark.rules.model.amounts import ALL, Term, terms
from woundmark.rules.model.parts import SEVERITIES, Damage, Give, Modify, Part, Roll, Save, Summon, Test

Kind = Literal["damage", "difficulty", "minion"]
_AMOUNTS_OF_DAMAGE = (modifiers.DAMAGE_BONUS, modifiers.DAMAGE_INSTEAD, modifiers.ATTACKERS_DAMAGE, modifiers.REDUCE)
_FOLLOW_THE_TIER = ("tier", "level", "difficulty", "major", "severe", "weapon", "weapon die")


class ScaledParts:
    """With what it met on the way, so that the ability's text can be made to agree."""

    def __init__(self, parts: tuple[Part, ...], change: TierChange) -> None:
        self._change = change
        self.numbers: dict[str, Kind] = {}  # each that was scaled, as it was
        self.parts: tuple[Part, ...] = _throughout(parts, self._scaled)

    def _scaled(self, value: Struct) -> Struct:
        match value:
            case Damage() if value.amount not in SEVERITIES:
                return replace(value, amount=self._amount(value.amount, "damage"))
            case Modify() if value.kind in _AMOUNTS_OF_DAMAGE:
                return replace(value, amount=self._amount(value.amount, "damage"))
            case Modify() if value.kind is modifiers.MINION:
                return replace(value, amount=self._amount(value.amount, "minion"))
            case Save() if value.difficulty:
                return replace(value, difficulty=self._amount(value.difficulty, "difficulty"))
            case Roll():
                difficulty = value.difficulty and int(self._amount(str(value.difficulty), "difficulty"))
                return replace(value, to_hit=value.to_hit and self._change.to_hit(value.to_hit), difficulty=difficulty)
            case Test(kind="compare", words=("roll total", sign, total)):
                return replace(value, words=("roll total", sign, self._amount(total, "difficulty")))
        return value

    def _amount(self, amount: str, kind: Kind) -> str:
        return " plus ".join(str(self._term(term, kind)) for term in terms(amount))

    def _term(self, term: Term, kind: Kind) -> Term:
        is_only_a_stat = term.stat and (kind != "damage" or term.dice == Dice((), 1))
        if is_only_a_stat or term.stat in _FOLLOW_THE_TIER or term.highest or str(term) == ALL:
            return term
        self.numbers[plain(term.dice)] = kind
        return replace(term, dice=scaled_number(term.dice, kind, self._change))


def with_quotations(parts: tuple[Part, ...], reworded: Callable[[str], str]) -> tuple[Part, ...]:
    """With new words for what is left to the table's eyes, as in `until "6 damage to the vines"`."""

    def quoted(value: Struct) -> Struct:
        if isinstance(value, Give):
            return replace(value, until=tuple(map(reworded, value.until)))
        if isinstance(value, Test) and value.kind == "eyes":
            return replace(value, words=tuple(map(reworded, value.words)))
        return value

    return tuple(_throughout(parts, quoted))


def with_summons(parts: tuple[Part, ...], old: str, new: str) -> tuple[Part, ...]:
    def renamed(value: Struct) -> Struct:
        return replace(value, name=new) if isinstance(value, Summon) and value.name == old else value

    return tuple(_throughout(parts, renamed))


def _throughout(value: Any, changed: Callable[[Struct], Struct]) -> Any:
    """Effects nest, in conditions and choices, so this looks inside every value."""
    if isinstance(value, tuple):
        return tuple(_throughout(each, changed) for each in value)
    if isinstance(value, Struct):
        return changed(replace(value, **{field: _throughout(inner, changed) for field, inner in asdict(value).items()}))
    return value


def scaled_number(old: Dice, kind: Kind, change: TierChange) -> Dice:
    if kind == "damage":
        return change.damage(old)
    return Dice(old.pools, change.minion(old.bonus) if kind == "minion" else change.difficulty(old.bonus))


def plain(dice: Dice) -> str:
    """The same for a `d6` and `1d6`, and for a bonus and a penalty."""
    return str(dice.times(1)).removeprefix("-")
