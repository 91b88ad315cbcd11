"""One creature told twice, as when a collection has an index, or the same blocks in two formats."""

from woundmark.rules import Creature
from woundmark.text import fold


def fuller(first: Creature, second: Creature) -> Creature | None:
    """The telling that has all that the other has, or None if they disagree. Wording may differ."""
    for creature, other in ((first, second), (second, first)):
        covers = all(not theirs or ours == theirs for ours, theirs in zip(_facts(creature), _facts(other), strict=True))
        if covers and creature.adversary == other.adversary:
            return creature
    return None


def _facts(c: Creature) -> tuple[object, ...]:
    return (
        c.hp, c.stress.max, c.armor.max, c.thresholds.major, c.thresholds.severe, c.evasion, c.level, c.tier,
        c.build.character_class, c.build.armor, c.attacks, c.features, c.minion, c.horde, c.relentless - 1,
        [fold(note.name) for note in c.notes], bool(c.description),
    )  # fmt: skip
