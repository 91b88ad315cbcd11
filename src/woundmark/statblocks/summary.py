"""An account of some creatures' features: how far they play, who has checked them, and where to look."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

from msgspec import Struct

from woundmark.rules import Ability, Creature
from woundmark.rules.model.ability import Plays

# A reading in part had words that the grammar could not place. One that plays nothing cannot play wrongly.
_RISK: dict[Plays, int] = {"part": 0, "whole": 1, "story": 2, "text": 3}


class Unchecked(NamedTuple):
    creature: str
    feature: str
    plays: Plays


class Summary(Struct, frozen=True):
    """Of the features that came from a stat block."""

    counts: dict[Plays, int]
    left: dict[str, dict[str, tuple[str, ...]]]  # by creature and feature, the words that are not played
    checked: int
    unchecked: tuple[Unchecked, ...]  # what the grammar read, with the likeliest mistakes first

    @classmethod
    def of(cls, creatures: Iterable[Creature]) -> "Summary":
        printed = [
            (creature.name, ability)
            for creature in creatures
            for ability in creature.abilities
            if ability.text or not ability.checked
        ]
        counts = Counter(ability.plays for _, ability in printed)
        left: dict[str, dict[str, tuple[str, ...]]] = {}
        for name, ability in printed:
            if ability.left:
                left.setdefault(name, {})[ability.name] = ability.left
        doubtful = sorted((each for each in printed if not each[1].checked), key=lambda each: _risk(each[1]))
        return cls(
            counts={plays: counts[plays] for plays in get_args(Plays)},
            left=left,
            checked=len(printed) - len(doubtful),
            unchecked=tuple(Unchecked(name, ability.name, ability.plays) for name, ability in doubtful),
        )

    @property
    def with_words_left(self) -> int:
        return sum(map(len, self.left.values()))

    @property
    def unapplied(self) -> dict[str, list[str]]:
        """For each creature, the names of the features that leave something to the GM."""
        return {name: list(features) for name, features in self.left.items()}

    def facts(self) -> dict[str, object]:
        """For an import's JSON."""
        return {
            "unapplied": self.unapplied,
            "plays": self.counts,
            "checked": self.checked,
            "unchecked": [each._asdict() for each in self.unchecked],
            "with_words_left": self.with_words_left,
        }


def _risk(ability: Ability) -> tuple[int, int]:
    """Among features that play alike, a longer text has more to get wrong."""
    return _RISK[ability.plays], -len(ability.text)
