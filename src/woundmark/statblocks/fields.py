"""The one table of field names. A new tool's files usually need only a few more names here."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

# Each field, and its names in lower case with only the letters and digits. A nested name is its path, run together.
NAMES = {
    "name": "name adversaryname charactername creaturename creature monster adversary character",
    "kind": "kind side",
    "player": "player playername",
    "class": "class characterclass",
    "level": "level lvl",
    "armor": "armor armour armorname armortype",
    "shield": "shield",
    "tier": "tier",
    "role": "type role adversarytype",
    "role_detail": "typedetail",
    "description": "description desc descr",
    "motives": "motivesandtactics motivestactics motives tactics",
    "experience": "experience experiences xp",
    "evasion": "difficulty evasion diff",
    "thresholds": "thresholds threshold damagethresholds",
    "major": "major majorthreshold thresholdmajor thresholdsmajor damagethresholdsmajor majordamagethreshold",
    "severe": "severe severethreshold thresholdsevere thresholdssevere damagethresholdssevere severedamagethreshold",
    "hp": "hp hitpoints maxhp hpmax hitpointsmax resourceshitpointsmax",
    "marked": "resourceshitpointsvalue",
    "stress": "stress maxstress stressmax resourcesstressmax",
    "hope": "hope",
    "armor_slots": "armorslots armourslots armorscore slots",
    "proficiency": "proficiency",
    "to_hit": "atk tohit attackmodifier attackmod attackbonus attackrollbonus",
    "attack": "attack",
    "weapon": "weapon weaponname attackname",
    "range": "range weaponrange attackrange",
    "damage": "damage dmg weapondamage attackdamage",
    "damage_parts": "attackdamageparts attackdamagemain",
    "damage_type": "damagetype attackdamagetype",
    "aspect": "aspect",
    "extra_attacks": "extraattacks",
    "resist": "resist resists resistance resistances resistantto",
    "immune": "immune immunity immunities immuneto",
    "vulnerable_to": "vulnerable vulnerableto vulnerability vulnerabilities",
    "reduce": "reduce reduction",
    "physical_defense": "resistancephysical",
    "magic_defense": "resistancemagical",
    "effects": "effects",
    "notes": "feats features items abilities notes",
    "minion": "minion",
    "horde": "horde hordedamage typedatahordedamage",
    "relentless": "relentless",
    "death_moves": "deathmoves",
}
FIELD_OF = {name: field for field, names in NAMES.items() for name in names.split()}
# What sets a stat block apart from any other note.
CORE = frozenset(("hp", "thresholds", "major", "stress", "evasion", "damage", "class", "level", "armor"))
NUMBERED_NOTE = re.compile(r"(?:feat|feature)(\d*)(name|text|desc|description|type|)(\d*)")

_WRAPPERS = ("data", "system", "stats", "statblock")
_MAY_BE_NESTED = ("experience", "notes", "damage_parts", "physical_defense", "magic_defense")
_PREFIXES = {name[:end] for name in FIELD_OF for end in range(1, len(name))}


class Record(Struct):
    """One creature as a file has it, and where in the file that is."""

    place: str
    values: Mapping[Any, Any]
    problem: str = ""  # what its reader already knows to be wrong


@lru_cache(maxsize=4096)
def squeezed(label: str) -> str:
    return re.sub(r"[\W_]+", "", re.sub(r"\(.*?\)", "", label[:100]).casefold())


def gather(values: Mapping[Any, Any], prefix: str = "") -> dict[str, tuple[str, Any]]:
    """Each known field that has a value, with the label that the file gave it. The deepest value wins."""
    found: dict[str, tuple[str, Any]] = {}
    deeper: dict[str, tuple[str, Any]] = {}
    for label, value in values.items():
        if value is None or value == "" or value == []:
            continue
        name = prefix + squeezed(str(label))
        field = FIELD_OF.get(name)
        if isinstance(value, dict) and field not in _MAY_BE_NESTED:
            if name in _WRAPPERS or name in _PREFIXES:
                deeper |= gather(value, "" if name in _WRAPPERS else name)
        elif field and (field not in found or name == field):
            found[field] = str(label), value
    return found | deeper


def core_count(fields: Iterable[str | None]) -> int:
    return len(CORE.intersection(fields))
