"""The fields of a sheet that stand for passives: resistances, a reduction, Minion, Relentless and Horde."""

import re

from msgspec.structs import replace

from woundmark.dice import parse
from woundmark.errors import BadInput
from woundmark.rules.model.ability import HORDE, MINION, RELENTLESS, Ability
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.sheets.abilities import merge, without
from woundmark.text import fold, in_range, quoted

_REDUCTION = "Reduction"
_TIMES = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}


def with_passives(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    defenses = {"Resists": sheet.resist, "Immune to": sheet.immune, "Vulnerable to": sheet.vulnerable_to}
    for verb, texts in defenses.items():
        types = [type for text in texts for type in _types(rules, text)]
        creature = merge(creature, [_read(rules, f"{verb} {type}: {verb} {type}") for type in types])
    if sheet.reduce is not None:
        old = [ability for ability in creature.abilities if ability.name == _REDUCTION]
        creature = _replacing(rules, creature, old, _reduction_line(str(sheet.reduce)))
    if sheet.minion is not None:
        creature = _replacing(rules, creature, _starting(creature, MINION), _minion_line(sheet.minion))
    if sheet.relentless is not None:
        creature = _replacing(rules, creature, _starting(creature, RELENTLESS), _relentless_line(sheet.relentless))
    if sheet.horde is not None:
        creature = _replacing(rules, creature, _starting(creature, HORDE), _horde_line(rules, sheet.horde))
    return creature


def _reduction_line(typed: str) -> str | None:
    amount = str(parse(typed))
    return None if amount == "0" else f"{_REDUCTION}: reduce {amount}"


def _minion_line(damage: int) -> str | None:
    in_range(damage, "Minion")
    return f"{MINION}{damage}): minion {damage}" if damage else None


def _relentless_line(actions: int) -> str | None:
    in_range(actions, "Relentless", 1, 20)
    return f"{RELENTLESS}{actions}): relentless {actions}" if actions > 1 else None


def _horde_line(rules: Rules, damage: str) -> str | None:
    if fold(damage) in ("", "none"):
        return None
    clauses = f"{damage} instead, only standard, if bloodied"
    ability = _read(rules, f"It: {clauses}")
    if ability.name != "It" or not ability.parts[0].modifiers:
        raise BadInput(f"Give a Horde's damage, such as 1d4+1, not {quoted(damage)}.")
    return f"{HORDE}{ability.parts[0].modifiers[0].amount}): {clauses}"


def _starting(creature: Creature, prefix: str) -> list[Ability]:
    return [ability for ability in creature.abilities if ability.name.startswith(prefix)]


def _replacing(rules: Rules, creature: Creature, old: list[Ability], line: str | None) -> Creature:
    """With no line, the old ones only go. Otherwise the new one has the first one's place, and its text."""
    if line is None:
        return without(creature, old)
    new = replace(_read(rules, line), corrected=True)
    if old and old[0].name != new.name:
        renamed = _renumbered(old[0], new)
        abilities = tuple(renamed if each is old[0] else each for each in without(creature, old[1:]).abilities)
        return replace(without(creature, old), abilities=abilities)
    return merge(without(creature, old[1:]), [new])


def _renumbered(old: Ability, new: Ability) -> Ability:
    """`old` with the number of `new`. A text that does not give the number just once cannot agree, and goes."""
    before, after = (each.name.partition("(")[2].removesuffix(")") for each in (old, new))
    if old.name.startswith(RELENTLESS) and _TIMES.get(before, before) in old.text:
        before, after = _TIMES.get(before, before), _TIMES.get(after, after)
    text, found = re.subn(rf"(?<![\w+]){re.escape(before)}(?![\w+])", after, old.text)
    if found != 1:
        return new
    stat = new.parts[0].modifiers[0].stat
    others = [part for part in old.parts if all(modifier.stat != stat for modifier in part.modifiers)]
    left = tuple(words for words in old.left if words in text)
    return replace(new, parts=(*new.parts, *others), text=text, label=old.label, left=left)


def _types(rules: Rules, text: str) -> tuple[str, ...]:
    from woundmark.rules.notation import read_types

    return read_types(rules, text)


def _read(rules: Rules, line: str) -> Ability:
    from woundmark.rules.notation import read_ability

    return read_ability(rules, line)
