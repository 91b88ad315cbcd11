"""One creature told twice, as when a collection has an index, or the same blocks in two formats."""

from msgspec.structs import replace

from woundmark.rules import Creature
from woundmark.rules.model.parts import Part
from woundmark.text import fold


def fuller(first: Creature, second: Creature) -> Creature | None:
    """The one that has all that the other has, or None if they disagree. Wording may differ."""
    if (first.adversary, first.environment) != (second.adversary, second.environment):
        return None
    if _covers(first, second):
        return first
    return second if _covers(second, first) else None


def _covers(creature: Creature, other: Creature) -> bool:
    ours = _facts(creature)
    return all(ours[name] == fact for name, fact in _facts(other).items() if fact)


def _unranged(part: Part) -> Part:
    return replace(part, reach=replace(part.reach, range=""))


def _facts(creature: Creature) -> dict[str, object]:
    """Each is empty or 0 if its file did not give it."""
    abilities, standard = creature.abilities, creature.standard
    return {
        "hp": creature.hp,
        "stress": creature.stress.max,
        "slots": creature.armor.max,
        "major": creature.thresholds.major,
        "severe": creature.thresholds.severe,
        "evasion": creature.evasion,
        "level": creature.level,
        "tier": creature.tier,
        "class": creature.build.character_class,
        "armor": creature.build.armor,
        "minion": creature.minion,
        "horde": creature.horde,
        "further actions": creature.relentless - 1,
        "is described": bool(creature.description),
        "from its sheet": [(fold(each.name), list(map(_unranged, each.parts))) for each in abilities if each.origin],
        "typed lines": [each.parts for each in abilities if each.corrected and not (each.origin or each.text)],
        "printed features": [fold(each.name) for each in abilities if each.text],
        "range": standard.main.reach.range if standard else "",
    }
