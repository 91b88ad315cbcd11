"""The report of an import."""

from collections.abc import Sequence

from woundmark.rules import Creature
from woundmark.text import counted


def report(creatures: Sequence[Creature], skipped: list[str], notices: list[str], passed_over: int) -> list[str]:
    """What follows the entry's own lines, apart from the features that are not applied."""
    lines = []
    if party := sum(not creature.adversary for creature in creatures):
        lines.append(f"{counted(party, 'character')} came in. Spawn the party to seat them.")
    if passed_over:
        lines.append(f"Passed over {counted(passed_over, 'file')} with no stat block.")
    return [*lines, *notices, *(f"Skipped {problem}" for problem in skipped)]


def unapplied(features: dict[str, list[str]]) -> list[str]:
    """A heading, then a line for each creature."""
    if not features:
        return []
    count = counted(
        sum(map(len, features.values())), "feature bears on damage and is", "features bear on damage and are"
    )
    lines = [f"{count} not applied, only kept as text for the GM:"]
    for creature, notes in features.items():
        names = (note.partition(" - ")[0] for note in notes)  # without "- Passive"
        lines.append(f"  {creature}: {'; '.join(names)}")
    return lines
