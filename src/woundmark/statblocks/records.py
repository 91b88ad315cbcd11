"""One creature as a file has it, with its values sorted into fields and none of them parsed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from woundmark import limits
from woundmark.errors import BadInput, WoundmarkError
from woundmark.rules.model.creature import ROLES
from woundmark.statblocks.fields import (
    ATTACK_FIELDS,
    CORE,
    ENVIRONMENT_TYPES,
    FEATURE_KINDS,
    FIELD_OF,
    GEAR_LABELS,
    HOUSEKEEPING,
    NUMBERED_ATTACK,
    NUMBERED_NOTE,
    OPTIONS,
    WRAPPERS,
    kind_of,
    squeezed,
)  # fmt: skip
from woundmark.statblocks.values import as_list
from woundmark.text import quoted

Texts = dict[str, str]  # each field that has a value, once parsed
Parsers = dict[str, Callable[[Any], str]]

_PATHS = {name[:end] for name in FIELD_OF for end in range(1, len(name))}  # what a nested name can start with
_TAKEN_WHOLE = (
    "experience", "notes", "attacks", "damage_parts", "physical_defense", "magic_defense", "potential_adversaries",
    "traits", "other_losses", "level_ups", "companion", "scars",
)  # fmt: skip
_JOINED = ("description", "motives")
_LISTS = ("ancestry", "equipped", "inventory", "cards", "vault")
_CREDIT = re.compile(r"(?:<\w+>)*Source:(?:</\w+>)* ?(?P<book>[^<>\n]{1,200})(?:</\w+>)*")  # a note that says no more
_EMPTY: tuple[object, ...] = (None, "", [], {})


class Unreadable(BadInput):
    """A record, with everything that is wrong in it."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


class Labelled(NamedTuple):
    label: str  # as the file spells it, for messages
    value: Any


class Record(Struct):
    place: str  # where it is in its file
    source: dict[str, Any] = {}
    fields: dict[str, Labelled] = {}
    blank: set[str] = set()  # the fields that are there and hold nothing
    notes: list[tuple[str, Any]] = []  # each a kind or "", and a list, a mapping or a cell of features
    numbered_notes: dict[tuple[str, str], dict[str, Any]] = {}  # the parts of each, by its word and number
    attacks: dict[str, "Record"] = {}  # those that are numbered or listed
    unread: list[str] = []  # the labels that name no field
    problems: list[str] = []
    named_by_place: bool = False  # its name is only the key or the file that holds it
    is_a_note: bool = False  # it was picked out of prose, which may only speak of a character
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
        if name and "name" not in record.fields:
            record.fields["name"] = Labelled("Name", name)
            record.named_by_place = True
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
    def kind(self) -> str | None:
        return kind_of(self.fields["kind"].value) if "kind" in self.fields else None

    @property
    def has_hp(self) -> bool:
        return "hp" in self.fields or "hp_max" in self.fields

    @property
    def is_environment(self) -> bool:
        if self.has_hp:
            return False
        if self.kind or not self.fields.keys().isdisjoint(("impulses", "potential_adversaries")):
            return self.kind in ("environment", None)
        role = squeezed(str(self.fields["role"].value)) if "role" in self.fields else ""
        return role in (*ENVIRONMENT_TYPES, "social") and self.fields.keys() & CORE == {"evasion"}

    @property
    def is_gear(self) -> bool:
        """Or a card, or a class, which may have HP and Evasion but no Stress or thresholds."""
        fields = self.fields.keys()
        if self.kind in ("character", "adversary") or "player" in fields or {"level", "class"} <= fields:
            return False
        if self.has_hp and fields & {"stress", "stress_max", "thresholds", "major", "to_hit", "class"}:
            return False
        return self.kind == "gear" or not GEAR_LABELS.isdisjoint(map(squeezed, self.unread))

    @property
    def option_count(self) -> int:
        given = [self.fields[field].value for field in OPTIONS if field in self.fields]
        return sum(len(value) if isinstance(value, list) else str(value).count(",") + 1 for value in given)

    @property
    def feature_groups(self) -> list[tuple[str, Any]]:
        return self.notes + [_group(word, parts) for (word, _), parts in self.numbered_notes.items()]

    def parsed(self, parsers: Parsers) -> Texts:
        """The fields that have a parser, or a refusal that names every one that cannot be read."""
        texts, problems = {}, list(self.problems)
        for field, (label, value) in self.fields.items():
            try:
                if field in parsers and (found := parsers[field](value)):
                    texts[field] = found
            except WoundmarkError as error:
                problems.append(f"{quoted(label)}: {error}")
        if problems:
            raise Unreadable(problems)
        return texts

    def fill_from(self, other: "Record") -> None:
        """Take what only another telling of the same creature has."""
        told = set(self.fields)
        if told & {"thresholds", "major", "severe"}:
            told |= {"thresholds", "major", "severe"}
        if "damage" in told:
            told |= {"attack", "weapon"}
        self.fields |= {field: value for field, value in other.fields.items() if field not in told}
        self.notes = self.notes or other.notes
        self.attacks = self.attacks or other.attacks
        self.unread += other.unread

    def _gather(self, values: dict[str, Any], path: str = "", quiet: bool = False) -> None:
        for label, value in values.items():
            name = path + squeezed(label)
            field = FIELD_OF.get(name)
            if value in _EMPTY:
                self.blank.add(field or "")
                continue
            nested = isinstance(value, dict) and field not in _TAKEN_WHOLE and not _is_an_option(field, value)
            if nested and field == "other_name" and "name" in value:  # a whole record, as under "character"
                self.unread.append(label)
            elif nested and (name in WRAPPERS or field in ("cards", "equipped")):
                # These two are mostly Foundry's own settings, too many to list.
                self._gather(value, quiet=quiet or label in ("system", "_stats"))
            elif nested and name in _PATHS:
                self._gather(value, name, quiet)
            elif field == "effects" and isinstance(value, list) and isinstance(value[0], dict):
                self.unread.append(label)  # Foundry's, which are programs
            elif field == "attacks" or (field in ("attack", "weapon") and isinstance(value, list)):
                self._list_attacks(value)
            elif field:
                self._set(field, label, value)
            elif column := NUMBERED_NOTE.fullmatch(name):
                self._set_note(column["word"], column["before"] or column["after"], column["part"], value)
            elif (column := NUMBERED_ATTACK.fullmatch(name)) and _is_of_attack(column["start"] + column["end"]):
                attack = self.attacks.setdefault(column["number"], Record(self.place))
                attack._gather({column["start"] + column["end"]: value})
            elif not quiet and name not in HOUSEKEEPING:
                self.unread.append(f"{path}.{label}" if path else label)

    def _set(self, field: str, label: str, value: Any) -> None:
        if field == "role" and kind_of(value) and not self.exact:
            field = "kind"
        elif field == "kind" and squeezed(str(value)) in (*ROLES, *ENVIRONMENT_TYPES):
            field = "role"
        old = self.fields.get(field)
        if field == "notes" and isinstance(value, str) and (credit := _CREDIT.fullmatch(value)):
            self._set("book", label, credit["book"])
        elif field == "book":
            if isinstance(value, str):
                self.fields.setdefault(field, Labelled(label, value))
        elif field == "notes":
            self.notes.append((FEATURE_KINDS.get(squeezed(label), ""), value))
        elif old is None:
            self.fields[field] = Labelled(label, value)
        elif field in _LISTS:
            self.fields[field] = Labelled(label, [old.value, value])
        elif field in _JOINED and isinstance(value, str) and isinstance(old.value, str):
            self.fields[field] = Labelled(label, f"{old.value[: limits.PROSE]} {value}")
        elif str(old.value) != str(value) and not (field == "kind" and kind_of(value) == self.kind):
            self.problems.append(f"{quoted(old.label)} and {quoted(label)} mean the same, and differ. Keep one.")

    def _set_note(self, word: str, number: str, part: str, value: Any) -> None:
        parts = self.numbered_notes.setdefault((word, number), {})
        if part in parts:  # columns that repeat their heading, as in Feature, Feature, Feature
            self.notes.append(_group(word, dict(parts)))
            parts.clear()
        parts[part] = value

    def _list_attacks(self, listed: Any) -> None:
        if isinstance(listed, dict):
            named = all(isinstance(item, dict) for item in listed.values())
            listed = [{"name": name} | item for name, item in listed.items()] if named else [listed]
        for item in as_list(listed)[: limits.ABILITIES + 1]:
            attack = self.attacks[f"item {len(self.attacks)}"] = Record(self.place)
            attack._gather({"Attack": item})
            self.unread += attack.unread


def _is_an_option(field: str | None, table: dict[str, Any]) -> bool:
    """Whether a table describes one option, as `armor: {name: Coat, score: 3}` does, or lists some."""
    if field in ("inventory", "cards", "vault") and "loadout" not in table:
        return True
    return field in OPTIONS and not table.keys().isdisjoint(("name", "id", "ref", "slug"))


def _is_of_attack(name: str) -> bool:
    return FIELD_OF.get(name) in ATTACK_FIELDS


def _group(word: str, parts: dict[str, Any]) -> tuple[str, Any]:
    return FEATURE_KINDS.get(word, ""), parts[""] if list(parts) == [""] else [parts]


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
