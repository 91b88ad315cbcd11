"""What the GM has changed on a sheet, carried over to a newer version of that sheet.

A creature that is changed by hand keeps its `original`. Whatever differs from that is a correction, be it a number, a
typed line, another wording, or an ability that was added, removed or switched off.
"""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import WoundmarkError
from woundmark.rules.model.ability import HORDE, MINION, RELENTLESS, Ability
from woundmark.rules.model.creature import Build, Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Roll
from woundmark.rules.sheets.abilities import with_hp_max
from woundmark.text import fold

T = TypeVar("T")

_PLAIN_FIELDS = ("level", "adversary", "death_moves", "tier", "role", "description", "auto")
_LABELS = {"hp": "HP", "stress": "Stress", "evasion": "Difficulty", "slots": "Armor Slots", "adversary": "side"}
_STANDARD = ""  # the key of the standard attack, whatever it is called


class Carried(Struct):
    """What became of the corrections."""

    kept: list[str] = []  # what those that stay are called
    unconfirmed: list[str] = []  # the features whose confirmation went with their old text
    overruled: list[Ability] = []  # the features that have a new text, where the GM's own wording or line stays


def unhurt(creature: Creature) -> Creature:
    """As it would start a fight."""
    return replace(
        creature,
        abilities=tuple(_unused(ability) for ability in creature.abilities),
        hp=creature.hp.clear(limits.INTEGER),
        stress=creature.stress.clear(limits.INTEGER),
        armor=creature.armor.clear(limits.INTEGER),
        status="standing",
        rounds_left=None,
        conditions=(),
        waiting=(),
        offers=(),
        id=0,
        place=0,
    )


def independent(creature: Creature) -> Creature:
    """An unhurt copy to make a new creature from. It follows no other, and has no corrections yet."""
    printed_name = creature.name_in_text if any(ability.text for ability in creature.abilities) else ""
    fresh = replace(unhurt(creature), hidden=False, benched=False)
    return replace(fresh, source="", sources=(), printed_name=printed_name, original=None)


def same_sheet(one: Creature, other: Creature) -> bool:
    """Names and wounds aside."""
    return _values(one) == _values(other) and _abilities(one) == _abilities(other)


def remembering(before: Creature, after: Creature) -> Creature:
    """`after`, which is `before` changed by hand, with the original that its corrections are told from."""
    if before.original or same_sheet(before, after):
        return after
    return replace(after, original=unhurt(before))


def carry_over(rules: Rules, old: Creature, new: Creature, *, from_file: bool = False) -> tuple[Creature, Carried]:
    """`new` with the corrections of `old`, and what became of them.

    Where a file has itself changed a number or a typed line, that is the later correction, and stands. A confirmation
    is of one text, and does not pass to another.
    """
    from woundmark.rules.sheets.building import verified

    merge = _Merge(from_file)
    original = old.original or old
    merged = merge.values(original, old, new)
    merged = replace(merged, abilities=merge.abilities(original, old, new))
    if not merge.carried.kept:
        return new, merge.carried
    try:
        merged = verified(rules, merged)
    except WoundmarkError:  # the corrections make no sense on the new sheet
        return old, Carried(kept=["whole sheet"])
    return replace(merged, original=new.original or unhurt(new)), merge.carried


class _Merge:
    def __init__(self, from_file: bool) -> None:
        self.from_file = from_file
        self.carried = Carried()

    def values(self, original: Creature, old: Creature, new: Creature) -> Creature:
        was, mine = _values(original), _values(old)
        chosen = {
            field: self._choose(_LABELS.get(field, field.replace("_", " ")), was[field], mine[field], theirs)
            for field, theirs in _values(new).items()
        }
        if chosen["hp"] != new.hp.max:
            new = with_hp_max(new, chosen["hp"])
        return replace(
            new,
            stress=new.stress.resized(chosen["stress"]),
            build=Build(**{field: chosen[field] for field in Build.__struct_fields__}),
            **{field: chosen[field] for field in _PLAIN_FIELDS},
        )

    def abilities(self, original: Creature, old: Creature, new: Creature) -> tuple[Ability, ...]:
        was, mine, theirs = _abilities(original), _abilities(old), _abilities(new)
        chosen = [self._attack(was.get(_STANDARD), mine.get(_STANDARD), theirs.get(_STANDARD))]
        for key in theirs | mine:
            if key != _STANDARD:
                chosen.append(self._feature(was.get(key), mine.get(key), theirs.get(key)))
        return tuple(ability for ability in chosen if ability)

    def _attack(self, was: Ability | None, mine: Ability | None, theirs: Ability | None) -> Ability | None:
        """Its roll to hit is corrected apart from the rest."""
        if not (was and mine and theirs):
            return self._choose("attack", was, mine, theirs)
        roll = self._choose("roll to hit", was.parts[0].roll, mine.parts[0].roll, theirs.parts[0].roll)
        was, mine, theirs = (_with_roll(each, roll) for each in (was, mine, theirs))
        return self._choose("attack", was, mine, theirs)

    def _feature(self, was: Ability | None, mine: Ability | None, theirs: Ability | None) -> Ability | None:
        if mine and mine.reworded and (_prints(was, mine) or _prints(theirs, mine)):
            mine = replace(mine, reworded=False)
        if mine == theirs:
            return theirs
        if self.from_file and theirs and theirs != was:
            has_a_new_number = was is not None and fold(was.name) != fold(theirs.name)
            if theirs.is_the_gms or has_a_new_number:
                return theirs
        if was and mine and _is_only_confirmed(mine) and not (theirs and _same_text(mine, theirs)):
            if theirs:
                self.carried.unconfirmed.append(theirs.name)
            return self._switched(was, mine, theirs)
        if was and mine and mine.on != was.on and replace(mine, on=was.on) == was:
            return self._switched(was, mine, theirs)
        # A correction that came in an export has no original to differ from.
        is_corrected = mine and mine.is_the_gms and mine.text
        came_corrected = self.from_file and is_corrected and theirs and not theirs.is_the_gms
        if mine == was and not came_corrected:
            return theirs
        if mine:
            self.carried.kept.append(f"{mine.name} confirmed" if _is_only_confirmed(mine) else mine.name)
            if theirs and not (was and (was.reworded or _same_text(was, theirs))) and not _same_text(mine, theirs):
                self.carried.overruled.append(theirs)
        elif theirs:
            self.carried.kept.append(f"{theirs.name} removed")
        return mine

    def _switched(self, was: Ability, mine: Ability, theirs: Ability | None) -> Ability | None:
        """Theirs, on or off as the GM has put it."""
        if theirs is None or mine.on == was.on:
            return theirs
        self.carried.kept.append(f"{mine.name} switched {'on' if mine.on else 'off'}")
        return replace(theirs, on=mine.on and not theirs.is_stance)

    def _choose(self, label: str, was: T, mine: T, theirs: T) -> T:
        if mine in (was, theirs) or (self.from_file and theirs != was):
            return theirs
        self.carried.kept.append(label)
        return mine


def _same_text(one: Ability, other: Ability) -> bool:
    return (one.text, fold(one.label)) == (other.text, fold(other.label))


def _prints(printed: Ability | None, reworded: Ability) -> bool:
    """Whether the stat block has these very words, so that they are no longer the GM's alone."""
    return printed is not None and not printed.reworded and _same_text(printed, reworded)


def _is_only_confirmed(ability: Ability) -> bool:
    return ability.confirmed and not (ability.reworded or ability.corrected)


def _values(creature: Creature) -> dict[str, Any]:
    values: dict[str, Any] = {"hp": creature.hp.max, "stress": creature.stress.max}
    values |= {field: getattr(creature.build, field) for field in Build.__struct_fields__}
    return values | {field: getattr(creature, field) for field in _PLAIN_FIELDS}


def _abilities(creature: Creature) -> dict[str, Ability]:
    """Relentless (2) and Relentless (3) have one key, being one feature with another number."""
    abilities: dict[str, Ability] = {}
    for ability in creature.abilities:
        key = _STANDARD if ability.origin == "standard" else fold(ability.name)
        for start in (MINION, RELENTLESS, HORDE):
            if key and ability.name.startswith(start) and start not in abilities:
                key = start
        abilities[key] = _unused(ability)
    return abilities


def _unused(ability: Ability) -> Ability:
    return replace(ability, on=ability.on and not ability.is_stance, used=0, tokens=0, kept=())


def _with_roll(attack: Ability, roll: Roll | None) -> Ability:
    first, *others = attack.parts
    return replace(attack, parts=(replace(first, roll=roll), *others))
