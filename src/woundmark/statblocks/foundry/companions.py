"""A companion's actor as a plain record. Its stored numbers are as they were before its level-ups."""

import re

from woundmark.statblocks.foundry.documents import Document, at, id_of, members, number
from woundmark.statblocks.foundry.parts import weapon_damage

_EVASION, _STRESS, _LARGEST_DIE = 10, 3, 12
# The level-ups that Foundry calls by what they raise. It calls the others as the book does.
_OPTIONS = {"experience": "Intelligent", "hope": "Light in the Dark", "stress": "Resilient", "evasion": "Aware"}


def shown_companion(actor: Document) -> Document:
    level_ups = members(at(actor, "system.levelData.levelups"))
    options = [_option(pick) for level in level_ups for pick in members(level.get("selections"))]
    evasion = number(at(actor, "system.evasion")) or number(at(actor, "system.evasion.value")) or _EVASION
    name = at(actor, "system.attack.name")
    return {
        "Name": actor.get("name"),
        "Kind": "companion",
        "Id": id_of(actor),
        "Companion Of": at(actor, "system.partner"),
        "Evasion": evasion + 2 * options.count("Aware"),
        "Stress": (number(at(actor, "system.resources.stress.max")) or _STRESS) + options.count("Resilient"),
        "Weapon": None if name == "Attack" else name,
        "Range": at(actor, "system.attack.range"),
        "Damage": _grown(weapon_damage(at(actor, "system.attack.damage")), options.count("vicious")),
        "Upgrades": options,
    }


def _option(pick: Document) -> str:
    kind = str(pick.get("type"))
    if kind == "vicious" and pick.get("data") == ["range"]:
        return "Vicious Range"
    return _OPTIONS.get(kind, kind)


def _grown(damage: str, steps: int) -> str:
    return re.sub(r"d(\d{1,2})", lambda die: f"d{min(int(die[1]) + 2 * steps, _LARGEST_DIE)}", damage, count=1)
