"""The one table of field names. A new tool's files usually need only a few more names here."""

import re
from functools import lru_cache

# Each field, and its names in lower case with only the letters and digits. A nested name is its path, run together.
NAMES = {
    "name": "name adversaryname charactername creaturename",
    "other_name": "creature monster adversary character pc",  # the name, where nothing is labelled as one
    "kind": "kind side",
    "player": "player playername",
    "impulses": "impulses",  # only an environment has them
    "class": "class characterclass",
    "level": "level lvl",
    "armor": "armor armour armorname armortype armourname armourtype",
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
    "to_hit": "atk tohit atkmod atkbonus attackmodifier attackmod attackbonus attackrollbonus",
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
    "notes": "feats features items abilities passives actions reactions notes",
    "minion": "minion",
    "horde": "horde hordedamage typedatahordedamage",
    "relentless": "relentless",
    "death_moves": "deathmoves",
    "exported_by": "exportedby",
}
FIELD_OF = {name: field for field, names in NAMES.items() for name in names.split()}

# The fields that set a stat block apart from any other note.
CORE = frozenset(("hp", "thresholds", "major", "stress", "evasion", "damage", "class", "level", "armor"))
# "Feat 1 Name", "Feature text 2", or just "Feature".
NUMBERED_NOTE = re.compile(r"(?:feat|feature)(?P<before>\d*)(?P<part>name|text|desc|description|type|)(?P<after>\d*)")
# Names whose contents count as the record's own.
WRAPPERS = ("data", "system", "stats", "statblock")
# Other tools' bookkeeping, which nobody will miss.
HOUSEKEEPING = frozenset((
    "id", "key", "slug", "img", "image", "token", "prototypetoken", "folder", "sort", "flags", "ownership",
    "source", "tags", "aliases", "layout", "cssclasses", *WRAPPERS,
))  # fmt: skip

# What a Kind or a Type may say in place of a role.
_KINDS = {
    **dict.fromkeys(("character", "pc", "player", "playercharacter", "hero", "party"), "character"),
    **dict.fromkeys(("adversary", "monster", "npc", "enemy", "foe"), "adversary"),
    **dict.fromkeys(("environment", "exploration", "traversal", "event"), "environment"),
}

_LONGEST_LABEL = 60


def field_of(label: str) -> str | None:
    return FIELD_OF.get(squeezed(label)) if len(label) <= _LONGEST_LABEL else None


def kind_of(value: object) -> str | None:
    return _KINDS.get(squeezed(value)) if isinstance(value, str) else None


@lru_cache(maxsize=4096)
def squeezed(label: str) -> str:
    """A label as the table spells it: `Hit Points (max)` is `hitpoints`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", label[:_LONGEST_LABEL]).casefold()
