"""The small values on a character sheet: tracks, thresholds and severities."""

from enum import IntEnum
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from woundmark.errors import BadInput
from woundmark.text import printable, quoted, whole

T = TypeVar("T")
V = TypeVar("V", bound="Value")

TrackName = Literal["hp", "stress", "armor"]
Status = Literal["standing", "death-move", "unconscious", "dying", "stable", "dead", "retired", "defeated"]


class Value(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, forbid_unknown_fields=True):
    """The base of everything that the rules store."""


class Severity(IntEnum):
    """Each severity's number is the HP that it costs."""

    NONE = 0
    MINOR = 1
    MAJOR = 2
    SEVERE = 3
    MASSIVE = 4

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def for_features(self) -> "Severity":
        """Ruling: massive counts as severe."""
        return min(self, Severity.SEVERE)


class Track(Value, frozen=True, gc=False):
    """A row of boxes."""

    max: int = 0
    marked: int = 0
    beyond: int = 0  # marks on boxes that were taken away, and may come back

    def __post_init__(self) -> None:
        if not 0 <= self.marked <= self.max or self.beyond < 0:
            raise BadInput(f"A track of {self.max} cannot have {self.marked} marked.")

    @property
    def left(self) -> int:
        return self.max - self.marked

    def mark(self, boxes: int) -> "Track":
        return Track(self.max, min(self.max, self.marked + boxes), self.beyond)

    def clear(self, boxes: int) -> "Track":
        return Track(self.max, self.marked - boxes, self.beyond) if boxes < self.marked else Track(self.max)

    def resized(self, boxes: int) -> "Track":
        return Track(boxes, min(boxes, self.marked))

    def refitted(self, boxes: int) -> "Track":
        """Resized, so that a box that goes and comes back is still marked, unless all were cleared meanwhile."""
        marked = min(boxes, self.marked + min(self.beyond, max(0, boxes - self.max)))
        return Track(boxes, marked, self.marked + self.beyond - marked)


class Thresholds(Value, frozen=True, gc=False):
    """A missing threshold is never reached."""

    major: int | None = None
    severe: int | None = None

    def __str__(self) -> str:
        if self.major is None and self.severe is None:
            return "none"
        return "/".join("none" if number is None else str(number) for number in (self.major, self.severe))

    @classmethod
    def parse(cls, text: str) -> "Thresholds":
        """Read `8/16`, `4/none` or `none`."""
        parts = text.casefold().split("/")
        if len(parts) != 2:
            if text.strip().casefold() == "none":
                return cls()
            raise BadInput(f"Give thresholds as Major/Severe, such as 8/16, 4/none or none: {quoted(text)}.")
        major, severe = [None if part.strip() == "none" else whole(part, "A threshold", 1) for part in parts]
        if major and severe and major > severe:
            raise BadInput(f"Major {major} is above Severe {severe}. Did you mean {severe}/{major}?")
        return cls(major, severe)

    def plus(self, major: int, severe: int) -> "Thresholds":
        return Thresholds(
            None if self.major is None else self.major + major,
            None if self.severe is None else self.severe + severe,
        )


def typed(value: V) -> V:
    """A copy with every field checked against its annotation, which a constructor does not do."""
    try:
        fields = msgspec.to_builtins(value)
        msgspec.json.encode(fields)  # a lone surrogate is a str, and yet cannot be stored
        return msgspec.convert(fields, type(value))
    except UnicodeEncodeError as error:
        raise BadInput(f"{quoted(error.object)} is not valid text. Type it again, in UTF-8.") from None
    except (msgspec.ValidationError, TypeError) as error:
        raise BadInput(f"This {type(value).__name__} is not well formed: {printable(str(error))}.") from None


def any_given(*values: object) -> bool:
    return values.count(None) < len(values)


def first(value: T | None, otherwise: T) -> T:
    """`value` if it was given. Unlike `or`, this keeps a 0 or a False."""
    return otherwise if value is None else value
