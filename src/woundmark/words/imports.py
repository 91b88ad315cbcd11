"""The report of an import."""

from collections.abc import Mapping, Sequence

from woundmark.rules import Creature
from woundmark.rules.model.ability import Plays
from woundmark.text import counted, listed

SHOWN = 5  # of the notices, and of the features that leave something to the table
Left = Mapping[str, Mapping[str, Sequence[str]]]  # by creature and feature, the sentences that are not played
_HOW_FAR: dict[Plays, tuple[str, str]] = {
    "whole": ("plays whole", "play whole"),
    "part": ("plays in part", "play in part"),
    "text": ("is left to the table", "are left to the table"),
    "story": ("only tells a story", "only tell a story"),
}


def report(creatures: Sequence[Creature], skipped: list[str], notices: list[str], passed_over: int) -> list[str]:
    """What follows the entry's own lines, apart from how far the features play."""
    lines = []
    if party := sum(creature.is_character for creature in creatures):
        companions = sum(creature.is_companion for creature in creatures)
        with_companions = f", with {counted(companions, 'companion')}" if companions else ""
        lines.append(f"{counted(party, 'character')} came in{with_companions}. Spawn the party to seat them.")
    if environments := sum(creature.environment for creature in creatures):
        lines.append(f"{counted(environments, 'environment')} came in.")
    if passed_over:
        lines.append(f"Passed over {counted(passed_over, 'file')} with no stat block.")
    return [*lines, *notices, *(f"Skipped {problem}" for problem in skipped)]


def how_far(counts: Mapping[Plays, int]) -> list[str]:
    """Such as `Of 9 features, 7 play whole and 2 only tell a story.`"""
    shares = [counted(counts[plays], *verbs) for plays, verbs in _HOW_FAR.items() if counts.get(plays)]
    return [f"Of {counted(sum(counts.values()), 'feature')}, {listed(shares)}."] if shares else []


def who_read(checked: int, unchecked: int, with_words_left: int) -> list[str]:
    """Such as `7 are checked, 2 were read from their text, and 1 has words left.`"""
    if not (checked or unchecked):
        return []
    shares = [
        counted(checked, "is checked", "are checked"),
        counted(unchecked, "was read by the grammar", "were read by the grammar"),
        counted(with_words_left, "has words left", "have words left"),
    ]
    return [f"{listed(shares)}."]


def to_look_over(unchecked: Sequence[tuple[str, str, Plays]], *, in_full: bool) -> list[str]:
    """`unchecked` has each one's creature, name and `plays`, with the likeliest mistakes first."""
    played = [(creature, feature, plays) for creature, feature, plays in unchecked if plays != "text"]
    if not played:
        return []
    if in_full:
        lines = [f"  {creature}: {feature} {_HOW_FAR[plays][0]}" for creature, feature, plays in played]
        return ["To look over, with the likeliest mistakes first:", *lines]
    return [f"Look first at {_first_few([f'{creature}: {feature}' for creature, feature, _ in played])}."]


def left_in_short(left: Left) -> list[str]:
    names = [f"{creature}: {feature}" for creature, features in left.items() for feature in features]
    return [f"Not played in full: {_first_few(names)}."] if names else []


def _first_few(names: list[str]) -> str:
    more = [f"and {len(names) - SHOWN:,} more"] if names[SHOWN:] else []
    return "; ".join(names[:SHOWN] + more)


def left_in_full(left: Left) -> list[str]:
    """A heading, then a line for each feature."""
    lines = [f"  {who}: {name}: {' '.join(said)}" for who, features in left.items() for name, said in features.items()]
    return ["Left to the table:", *lines] if lines else []
