"""The report of an import."""

from collections.abc import Sequence

from woundmark.rules import Creature
from woundmark.text import counted


def report(creatures: Sequence[Creature], skipped: list[str], notices: list[str], passed_over: int) -> list[str]:
    """What follows the entry's own lines, apart from the features that are not applied."""
    lines = []
    if party := sum(not creature.adversary for creature in creatures):
        lines.append(
            f"{party} of them came in as {'characters' if party > 1 else 'a character'}. Spawn the party to seat them."
        )
    if passed_over:
        lines.append(f"Passed over {counted(passed_over, 'file')} with no stat block.")
    return [*lines, *notices, *(f"Skipped {problem}" for problem in skipped)]


def unapplied(features: dict[str, list[str]]) -> list[str]:
    if not features:
        return []
    count = counted(sum(map(len, features.values())), "feature bears", "features bear")
    heading = (
        f"{count} on damage and {'is' if count.startswith('1 ') else 'are'} not applied, only kept as text for the GM:"
    )
    return [
        heading,
        *(f"  {name}: {'; '.join(note.partition(' - ')[0] for note in notes)}" for name, notes in features.items()),
    ]
