"""One line of a printed stat block, and what sort of line it is."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from woundmark import limits
from woundmark.rules.model.creature import ROLES
from woundmark.rules.model.parts import RANGES
from woundmark.statblocks.fields import ENVIRONMENT_TYPES, field_of
from woundmark.text import MINUS_SIGNS

_TIER = re.compile(
    # A paste may lose the digit, and then only a known role tells this line from a sentence.
    rf"tier ?(?P<tier>\d+|\?|(?= (?:{'|'.join((*ROLES, *ENVIRONMENT_TYPES))})\b))"
    r"(?: [-–—|·•])? (?!adversaries|environments)"
    r"(?P<role>\w+(?: ?\([^()]*\))?)(?: adversary| environment)?(?:\. (?P<description>.*)|\.?)",
    re.IGNORECASE,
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


def attack_parts(text: str) -> Iterator[tuple[str, str]]:
    """The parts, all with labels. In `Claws: Melee | 1d8+3 phy` the label is the weapon, and the damage has none."""
    for (label, value), (next_label, _) in pairwise([*parts(text), ("end", "")]):
        field = field_of(label)
        if not label:
            yield _label_for(value), value
        elif (value.casefold() in RANGES and field != "range") or not (field or next_label):
            yield from (("Weapon", label), ("Range", value))
        else:
            yield label, value


def _label_for(value: str) -> str:
    if value.casefold() in RANGES:
        return "Range"
    if value.startswith(("+", *MINUS_SIGNS)):
        return "ATK"
    return "Damage" if any(map(str.isdecimal, value)) else "Weapon"
