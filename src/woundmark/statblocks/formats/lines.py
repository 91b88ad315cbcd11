"""One line of a printed stat block, and what sort of line it is."""

import re
from typing import NamedTuple

from woundmark import limits
from woundmark.statblocks.fields import field_of

_TIER = re.compile(
    r"tier ?(?P<tier>\d+|\?) (?!adversaries)(?P<role>\w+(?: ?\([^()]*\))?)(?:\. (?P<description>.*)|\.?)", re.IGNORECASE
)
_BETWEEN_STATS = re.compile(r"[|·•]|[,;]? (?=(?:Difficulty|HP|Stress|ATK):)(?<!Max )|[,;] (?=Thresholds:)")
_TYPED_FEATURE = re.compile(
    r"(?P<name>.{1,80}? (?:[-–—] |\()(?:passive|action|reaction)\)?"
    r"(?:: [\w -]*countdown \([^()]*\))?) ?: ?(?P<text>.*)",
    re.IGNORECASE,
)
_FEATURE_TITLES = ("features", "fear features", "passives", "actions", "reactions", "abilities")


class Line(NamedTuple):
    number: int
    text: str
    level: int  # of a heading, or 0
    fields: frozenset[str]  # those that its labels name
    tier: re.Match[str] | None  # as in "Tier 1 Solo"
    feature: re.Match[str] | None  # as in "Name - Passive: text"

    @classmethod
    def of(cls, number: int, text: str, level: int = 0) -> "Line":
        if ":" not in text[: limits.LINE]:
            return cls(number, text, level, frozenset(), _TIER.fullmatch(text), None)
        if feature := _TYPED_FEATURE.fullmatch(text):
            return cls(number, text, level, frozenset(), None, feature)
        fields = frozenset(field for label, _ in parts(text) if (field := field_of(label)))
        return cls(number, text, level, fields, _TIER.fullmatch(text), None)

    @property
    def opens_features(self) -> bool:
        return self.text.rstrip(":").casefold() in _FEATURE_TITLES


def parts(text: str) -> list[tuple[str, str]]:
    """The labels and values of `ATK: +1 | Claws: Melee | 1d8+3 phy`. The last has no label."""
    found = []
    for part in _BETWEEN_STATS.split(text):
        label, colon, value = part.partition(":")
        if colon:
            found.append((label.strip(), value.strip(": ")))  # Dataview doubles the colon
        elif part.strip():
            found.append(("", part.strip()))
    return found
