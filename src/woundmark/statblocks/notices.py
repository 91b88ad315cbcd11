"""What the user might not expect of an imported creature, each as the end of a sentence about it."""

from collections.abc import Iterator

from woundmark.rules import Creature, Ruleset
from woundmark.statblocks import traits
from woundmark.statblocks.records import Record, Texts
from woundmark.text import listed, quoted


def notices_for(creature: Creature, record: Record, texts: Texts, rules: Ruleset) -> Iterator[str]:
    if texts.get("marked", "0") != "0":
        yield f"had {texts['marked']} HP marked, and comes in unhurt."
    if "partly" in texts:
        yield f"had {texts['partly']} HP, and comes in unhurt."
    if (
        creature.thresholds.major is None
        and creature.hp.max > 1
        and texts.keys().isdisjoint(("thresholds", "major", "severe"))
    ):
        yield "has no thresholds, so every hit on it is minor."
    if creature.level and "level" not in texts:
        yield f"has no level, and comes in at level {creature.level}."
    if not creature.standard and ("weapon" in texts or "to_hit" in texts):
        yield "has a weapon with no damage, and comes in with no attack."
    if texts.get("critical", "20") != "20" and not creature.adversary:
        yield f"has a critical threshold of {texts['critical']}, which only an adversary's d20 can have."
    if "not_applied" in texts:
        yield f"has effects that were not applied: {listed(map(quoted, texts['not_applied'].splitlines()))}."
    if not record.exact:
        yield from _gaps(creature, record, texts, rules)


def _gaps(creature: Creature, record: Record, texts: Texts, rules: Ruleset) -> Iterator[str]:
    """The numbers that its file leaves blank, where that changes play. "None" is not blank."""
    major, severe = creature.thresholds.major, creature.thresholds.severe
    pair = record.fields["thresholds"].value if "thresholds" in record.fields else ""
    sides = [side.strip() for side in pair.split("/")] if isinstance(pair, str) and pair else ["", ""]
    if major and not severe and not (isinstance(pair, list) or "severe" in texts or sides[-1]) and creature.hp.max > 2:
        yield "has a blank Severe threshold, so no hit on it is severe."
    if severe and not major and not (isinstance(pair, list) or "major" in texts or sides[0]):
        yield "has a blank Major threshold, so no hit on it is major."
    expected = "evasion" in record.blank or "evasion" in record.fields or "to_hit" in texts
    if creature.evasion is None and expected:
        yield f"has no {rules.evasion_word(creature)}. Give it one before it is attacked."
    if "stress" in record.blank and "stress" not in texts:
        yield f"has a blank Stress, and comes in with {creature.stress.max} slots."
    wears_numbers = creature.build.thresholds and not creature.build.armor and not creature.adversary
    if rules.has_armor_slots and wears_numbers and "armor_slots" not in texts:
        yield "has no number of Armor Slots, and comes in with none."
    if lost := traits.lost(creature):
        yield f"has {listed(lost)} with no number that can be read, so that is not applied."
