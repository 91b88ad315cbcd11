"""One creature told twice, as when a collection has an index, or the same blocks in two formats."""

from msgspec.structs import replace

from woundmark.rules import Creature
from woundmark.rules.model.parts import Part
from woundmark.text import fold


def fuller(first: Creature, second: Creature) -> Creature | None:
    """The one that has all that the other has, or None if they disagree. Wording may differ."""
    for creature, other in ((first, second), (second, first)):
        covers = all(not theirs or ours == theirs for ours, theirs in zip(_facts(creature), _facts(other), strict=True))
        if covers and (creature.adversary, creature.environment) == (other.adversary, other.environment):
            return creature
    return None


def _unranged(part: Part) -> Part:
    return replace(part, reach=replace(part.reach, range=""))


def _facts(c: Creature) -> tuple[object, ...]:
    return (
        c.hp, c.stress.max, c.armor.max, c.thresholds.major, c.thresholds.severe, c.evasion, c.level, c.tier,
        c.build.character_class, c.build.armor, c.minion, c.horde, c.relentless - 1, bool(c.description),
        [(fold(a.name), [_unranged(part) for part in a.parts]) for a in c.abilities if a.origin],
        [a.parts for a in c.abilities if a.corrected and not (a.origin or a.text)],
        [fold(a.name) for a in c.abilities if a.text], c.standard and c.standard.main.reach.range,
    )  # fmt: skip
