"""One creature as a file has it, with its values sorted into fields and none of them parsed."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from woundmark import limits
from woundmark.statblocks.fields import CORE, FIELD_OF, HOUSEKEEPING, NUMBERED_NOTE, WRAPPERS, kind_of, squeezed
from woundmark.text import quoted

_PATHS = {name[:end] for name in FIELD_OF for end in range(1, len(name))}  # what a nested name can start with
_TAKEN_WHOLE = ("experience", "notes", "damage_parts", "physical_defense", "magic_defense")
_JOINED = ("description", "motives")
_EMPTY: tuple[object, ...] = (None, "", [], {})


class Labelled(NamedTuple):
    label: str  # as the file spells it, for messages
    value: Any


class Record(Struct):
    place: str  # where it is in its file
    source: dict[str, Any] = {}
    fields: dict[str, Labelled] = {}
    notes: list[Any] = []  # each a list, a mapping or a cell of features
    numbered_notes: dict[str, dict[str, Any]] = {}  # the parts of each, by its number
    unread: list[str] = []  # the labels that name no field
    problems: list[str] = []
    exact: bool = False  # woundmark wrote it, so its text needs no tidying

    @classmethod
    def of(cls, place: str, source: dict[str, Any], name: str = "") -> "Record":
        """`name` is what it is filed under, for a record that gives none."""
        record = cls(place, source)
        record.exact = source.get("Exported By") == "woundmark"
        record._gather(source)
        if other := record.fields.pop("other_name", None):
            if "name" not in record.fields and isinstance(other.value, str):
                record.fields["name"] = other
            else:
                record.unread.append(other.label)
        if name:
            record.fields.setdefault("name", Labelled("Name", name))
        return record

    @property
    def stats(self) -> int:
        """How many of a stat block's core fields it has."""
        return len(CORE.intersection(self.fields))

    @property
    def name(self) -> str:
        name = self.fields.get("name")
        return name.value[: limits.LINE] if name and isinstance(name.value, str) else ""

    @property
    def is_environment(self) -> bool:
        kind = self.fields.get("kind")
        said_so = kind is not None and kind_of(kind.value) == "environment"
        return "hp" not in self.fields and (said_so or "impulses" in self.fields)

    def fill_from(self, other: "Record") -> None:
        """Take what only another telling of the same creature has."""
        told = set(self.fields)
        if told & {"thresholds", "major", "severe"}:
            told |= {"thresholds", "major", "severe"}
        if "damage" in told:
            told |= {"attack", "weapon"}
        self.fields |= {field: value for field, value in other.fields.items() if field not in told}
        self.notes = self.notes or other.notes
        self.unread += other.unread

    def _gather(self, values: dict[str, Any], path: str = "", quiet: bool = False) -> None:
        for label, value in values.items():
            if value in _EMPTY:
                continue
            name = path + squeezed(label)
            field = FIELD_OF.get(name)
            nested = isinstance(value, dict) and field not in _TAKEN_WHOLE
            if nested and name in WRAPPERS:
                # Foundry's `system` is mostly settings of its own, too many to list.
                self._gather(value, quiet=quiet or name == "system")
            elif nested and name in _PATHS:
                self._gather(value, name, quiet)
            elif field == "effects" and isinstance(value, list) and isinstance(value[0], dict):
                self.unread.append(label)  # Foundry's, which are programs
            elif field:
                self._set(field, label, value)
            elif column := NUMBERED_NOTE.fullmatch(name):
                self._set_note(column["before"] or column["after"], column["part"], value)
            elif not quiet and name not in HOUSEKEEPING:
                self.unread.append(f"{path}.{label}" if path else label)

    def _set(self, field: str, label: str, value: Any) -> None:
        if field == "role" and kind_of(value) and not self.exact:
            field = "kind"
        old = self.fields.get(field)
        if field == "notes":
            self.notes.append(value)
        elif old is None:
            self.fields[field] = Labelled(label, value)
        elif field in _JOINED and isinstance(value, str) and isinstance(old.value, str):
            self.fields[field] = Labelled(label, f"{old.value[: limits.PROSE]} {value}")
        elif old.value != value:
            self.problems.append(f"{quoted(old.label)} and {quoted(label)} mean the same, and differ. Keep one.")

    def _set_note(self, number: str, part: str, value: Any) -> None:
        parts = self.numbered_notes.setdefault(number, {})
        if part in parts:  # columns that repeat their heading, as in Feature, Feature, Feature
            self.notes.append(parts.pop("") if list(parts) == [""] else [dict(parts)])
            parts.clear()
        parts[part] = value


def labelled(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A dict in which a label that comes again is numbered, so that its value is not lost."""
    pairs = list(pairs)
    values = dict(pairs)
    if len(values) == len(pairs):
        return values
    values.clear()
    seen: Counter[str] = Counter()
    for label, value in pairs:
        seen[label] += 1
        values[label if seen[label] == 1 else f"{label} ({seen[label]})"] = value
    return values
