"""A ranger's companion, which a file gives within its ranger's sheet or as a record of its own."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from woundmark.rules import Creature, Ruleset, Sheet
from woundmark.statblocks import attacks, values
from woundmark.statblocks.characters.references import find, references
from woundmark.statblocks.records import Parsers, Record
from woundmark.text import listed, quoted

_PARSERS: Parsers = {
    **attacks.PARSERS,
    **dict.fromkeys(("stress", "stress_max"), values.track),
    "name": values.title,
    "description": values.prose,
    "evasion": values.count,
}
_DIE = re.compile(r"\b1?d(?P<sides>\d+)")
_FIRST_DIE = 6


class Pair(NamedTuple):
    ranger: Creature
    companion: Creature


def within(ranger: Record) -> Record | None:
    """The one that a ranger's own record describes."""
    given = ranger.fields.get("companion")
    if given is None or not isinstance(given.value, dict):
        return None
    return Record.of(ranger.place, given.value)


def belongs_to(companion: Record, ranger: Record) -> bool:
    """Whether either names the other, by name or by a tool's id."""
    return _names(companion, "companion_of", ranger) or _names(ranger, "companion", companion)


def _names(record: Record, field: str, other: Record) -> bool:
    keys = [key for key in (other.name, other.source.get("Id")) if key and isinstance(key, str)]
    return field in record.fields and any(find(each, keys) for each in references(record.fields[field].value))


def paired(rules: Ruleset, record: Record, ranger: Creature, notices: list[str]) -> Pair:
    """Some of its options go on its ranger's sheet. The numbers that it states already hold the others."""
    texts = record.parsed(_PARSERS)
    attacks.gather(record, texts)
    companion = rules.companion(texts.get("name") or f"{ranger.name}'s companion", ranger)
    die = _DIE.search(texts.get("damage", ""))
    if die:
        texts["damage"] = _DIE.sub(r"d\g<sides>", texts["damage"], count=1)  # its ranger's Proficiency is the count
        if " " not in texts["damage"]:
            texts.setdefault("damage_type", rules.types[0])
        companion = rules.edit(companion, Sheet(attack=attacks.line_of(texts)))
    for name in _options(rules, record, int(die["sides"]) if die else _FIRST_DIE, notices):
        if rules.book.companion_options[name].is_the_rangers:
            ranger = rules.add_feature(ranger, name).target
        else:
            companion = rules.add_feature(companion, name).target
    stated = {"evasion": texts.get("evasion", ""), "stress": texts.get("stress_max", texts.get("stress", ""))}
    sheet = replace(Sheet.read(stated), description=texts.get("description"))
    return Pair(ranger, rules.edit(companion, sheet))


def _options(rules: Ruleset, record: Record, sides: int, notices: list[str]) -> list[str]:
    """By the book's keys, each as often as it was taken."""
    known = rules.book.companion_options
    given = record.fields["upgrades"].value if "upgrades" in record.fields else []
    found, unknown = [], []
    for reference in references(given):
        if name := find(reference, known):
            found += [name] * reference.count
        elif not reference.is_a_guess:
            unknown.append(quoted(reference.name))
    if unknown:
        notices.append(f"has companion options that the book lacks: {listed(unknown)}.")
    if "vicious" in found and sides > _FIRST_DIE:  # a sheet ticks it once, however far the die has grown
        found = [name for name in found if name != "vicious"] + ["vicious"] * ((sides - _FIRST_DIE) // 2)
    return [name for name in dict.fromkeys(found) for _ in known[name].lines[: found.count(name)]]
