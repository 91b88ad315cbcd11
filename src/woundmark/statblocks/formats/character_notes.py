"""A character's sheet written as a note: labelled lines and lists, under whatever headings."""

import re
from typing import Any

from msgspec.structs import replace

from woundmark.rules.model.amounts import TRAITS
from woundmark.statblocks.fields import field_of, squeezed
from woundmark.statblocks.formats.lines import Line, parts
from woundmark.statblocks.formats.typed import attack_in_words
from woundmark.statblocks.records import Record
from woundmark.statblocks.values import split_list
from woundmark.text import MINUS_SIGNS

_NAMED = ("name", "player", "class", "subclass", "ancestry", "community", "heritage", "transformation", "spellcast")
_COPIED = (*_NAMED, "traits", "experience", "resist", "immune", "vulnerable_to")
_GEAR = ("primary", "secondary", "armor")
_LISTS = ("cards", "vault", "equipped", "inventory")
_NUMBERS = (
    "level", "hp", "hp_max", "stress", "stress_max", "hope", "evasion", "armor_slots", "proficiency", "thresholds",
    "major", "severe", "scars", *TRAITS,
)  # fmt: skip
_OTHER_LABELS = {"minor": "minor", "minordamage": "minor", "spellcasttrait": "spellcast", "weapon": "primary"}
# What is listed under a heading, by the first of these that it has.
_SECTIONS = {
    "companion": r"companion",
    "vault": r"vault",
    "cards": r"\bcards?\b|loadout|domain",
    "inventory": r"inventory|consumable|loot|general|\bitems\b",
    "equipped": r"equip|weapon|armou?r(?!.*defen[sc]e)|gear",
    "chosen_features": r"features?\b|abilities",
}
# A number, with nothing after it but words or a remark: "0/7 marked", "+2 (Lift, Smash)".
_NUMBER = re.compile(
    rf"(?P<number>[+{re.escape(MINUS_SIGNS)}]?\d+(?: ?/ ?\d+)?)\+?(?: [^\d()]+)?(?: \((?P<remark>[^()]*)\))?"
)
_PLACEHOLDER = re.compile(r"\[[^\[\]]*\]|\{\{.*|<%.*|tbd|\?+", re.IGNORECASE)
_HAND = re.compile(r"(?P<name>[^():]+) \((?P<hand>primary|secondary)\b.*", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r"(?: [-–—]|['’]s)? character sheet$| [-–—] .*| \(.*", re.IGNORECASE)
_GEAR_DETAILS = ("name", "damage", "range", "trait", "traitrange", "attack", "basethresholds", "basescore")
_KIND = re.compile(r" (?:[-–—] |\()(?:passive|action|reaction).*", re.IGNORECASE)
# The labels of a card's own lines, such as "Recall Cost".
_ABOUT_A_CARD = re.compile(
    r"\b(?:effect|special|type|recall|cost|requirement|domain|description|notes?|text)$", re.IGNORECASE
)
_WORDS_IN_A_NAME = 6
_COMPANIONS_NAME = re.compile(r"companion(?::| [-–—]) (?P<name>\w[\w '’.-]*(?<=\w))", re.IGNORECASE)
_COMPANIONS_DAMAGE = re.compile(r"\b1?d\d{1,2}\b(?: (?:phy|mag)[a-z]*)?", re.IGNORECASE)


def is_character_note(lines: list[Line], data: list[Record]) -> bool:
    """Whether it is about one character: it gives a class, and gives it once."""
    if any(_is_another(record) for record in data[1:]) or any(line.tier for line in lines):
        return False
    printed = sum("class" in line.fields for line in lines)
    return printed == 1 or (printed == 0 and any("class" in record.fields for record in data))


def _is_another(block: Record) -> bool:
    """A plug-in draws a sheet from several blocks, which name nobody."""
    is_unnamed = block.named_by_place or not block.name
    return not is_unnamed or not block.fields.keys().isdisjoint(("class", "role", "to_hit"))


def from_character_note(lines: list[Line], data: list[Record], title: str) -> Record:
    """Its `data` stands, and its lines give the rest."""
    note = _Note()
    for line in lines:
        note.read(line)
    headings = [line.text for line in lines if line.level == 1]
    name = _AFTER_A_NAME.sub("", headings[0]) if headings else ""
    # Below its properties, a note's first heading need not be the character's name.
    if not name or (data and title and squeezed(name.partition(" ")[0]) not in squeezed(title)):
        name = title
    printed = Record.of(f"line {lines[0].number}" if lines else "line 1", note.values(), name)
    printed.unread += note.unread
    printed.is_a_note = not any(record.stats > 1 for record in data)
    if not data:
        return printed
    record, *blocks = data
    for block in blocks:
        record.fill_from(_without_placeholders(block))
    if record.named_by_place and printed.name:
        del record.fields["name"]
    record.fill_from(printed)
    return record


def _without_placeholders(block: Record) -> Record:
    """Such as `{{ frontmatter.hp }}`, which may leave it no YAML at all."""
    fields = {field: given for field, given in block.fields.items() if not _PLACEHOLDER.fullmatch(str(given.value))}
    unread = [f"the {block.place}"] if block.problems else block.unread
    return replace(block, fields=fields, unread=unread)


class _Note:
    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}
        self._sections: list[tuple[int, str]] = []  # the headings that the line is under: each level and list
        self._gear: dict[str, str] | None = None  # the weapon or armor that the lines are about
        self._unreadable: dict[str, str] = {}

    @property
    def unread(self) -> list[str]:
        return [line for field, line in self._unreadable.items() if field not in self._fields]

    def values(self) -> dict[str, Any]:
        fields = dict(self._fields)
        # A sheet prints its thresholds between Minor, Major and Severe, and people label each by the word before it.
        if int(fields.pop("minor", "0").partition("/")[0]) > 1 and "major" in fields:
            minor, major, severe = self._fields["minor"], fields.pop("major"), fields.pop("severe", None)
            if severe is None:
                fields |= {"major": minor, "severe": major}
            else:
                self._unreadable["three thresholds"] = f"Minor {minor}, Major {major}, Severe {severe}"
        for hand in _GEAR:
            if hand in fields and "name" not in fields[hand]:
                del fields[hand]
        return fields

    @property
    def _section(self) -> str:
        sections = [section for _, section in self._sections if section]
        if "companion" in sections:
            return "companion"
        return sections[-1] if sections else ""

    def read(self, line: Line) -> None:
        if line.level:
            self._read_heading(line)
        elif self._section == "companion":
            self._read_of_companion(line)
        elif line.feature:
            self._add("chosen_features", {"name": _KIND.sub("", line.feature["name"]), "text": line.feature["text"]})
        elif "to_hit" in line.fields and "|" in line.text:  # as a stat block prints it
            self._fields.setdefault("attack", line.text)
        else:
            labelled = [self._read_label(label, value) for label, value in parts(line.text) if label]
            if not any(labelled):
                self._read_item(line.text, is_heading=False)

    def _read_heading(self, line: Line) -> None:
        self._sections = [(level, section) for level, section in self._sections if level < line.level]
        self._gear = None
        title = line.text.partition(" (")[0]
        found = [section for section, words in _SECTIONS.items() if re.search(words, title, re.IGNORECASE)]
        label, _, value = line.text.partition(":")
        if "companion" in found:
            named = _COMPANIONS_NAME.search(line.text)
            self._fields.setdefault("companion", {}).update({"name": named["name"]} if named else {})
        elif self._section == "companion":
            found = []
        elif squeezed(line.text) in ("armor", "activearmor"):
            self._start_gear("armor", "")
        elif value and self._read_label(label, value.strip()):
            found = []
        elif not found:
            self._read_item(line.text, is_heading=True)
        self._sections.append((line.level, found[0] if found and line.level > 1 else ""))

    def _read_of_companion(self, line: Line) -> None:
        """The first of each number counts. Its attack is the first line with a die."""
        companion = self._fields["companion"]
        for label, value in parts(line.text):
            field, number = field_of(label), _NUMBER.fullmatch(value)
            if field in ("evasion", "stress") and number:
                companion.setdefault(field, number["number"])
            elif field in ("name", "range") and value and not _PLACEHOLDER.fullmatch(value):
                companion.setdefault(field, value)
            elif field == "upgrades":
                companion[field] = [{"name": name, "is a guess": value.endswith(".")} for name in split_list(value)]
            elif (damage := _COMPANIONS_DAMAGE.search(value)) and "damage" not in companion:
                companion |= {"damage": damage[0], "weapon": "" if field else label}

    def _read_label(self, label: str, value: str) -> bool:
        """Whether the label is one of a sheet's. The first value that can be read counts."""
        name = re.sub(r"boxes$", "", squeezed(label))
        field = _OTHER_LABELS.get(name) or field_of(name)
        if _PLACEHOLDER.fullmatch(value):
            return True
        if self._gear is not None and name.removesuffix("roll") in _GEAR_DETAILS:
            self._describe_gear(name, value)
        elif field == "armor" and value[:1].isdecimal() and "/" not in value:
            self._read_number("armor_slots", label, value)
        elif field in _GEAR:
            self._start_gear(field, value)
        elif field in _NUMBERS or field == "minor":
            self._read_number(field, label, value)
        elif field in _LISTS:
            self._add(field, *split_list(value))
        elif field == "name" and self._section:  # of a weapon or a card
            return False
        elif (field in _COPIED and value) or (field == "attack" and attack_in_words(value)):
            self._fields.setdefault(field, value)
        else:
            return False
        return True

    def _read_number(self, field: str, label: str, value: str) -> None:
        found = _NUMBER.fullmatch(value)
        if found is None:
            if any(map(str.isdecimal, value.partition("(")[0])):
                self._unreadable.setdefault(field, f"{label}: {value}")
            return
        self._fields.setdefault(field, found["number"])
        if field == "armor_slots" and found["remark"]:  # as in "3 (Gambeson Armor)"
            self._add("equipped", {"name": found["remark"], "is a guess": True})

    def _start_gear(self, hand: str, name: str) -> None:
        self._gear = self._fields.setdefault(hand, {})
        if name:
            self._describe_gear("name", name)

    def _describe_gear(self, label: str, value: str) -> None:
        assert self._gear is not None
        if label in ("name", "damage", "range", "basethresholds", "basescore"):
            self._gear.setdefault(label, value)
            return
        words = value.casefold().split()  # as in "Strength Melee" or "+2 Finesse"
        for trait in set(TRAITS).intersection(words):
            self._gear.setdefault("trait", trait)
            if label == "traitrange":
                self._gear.setdefault("range", " ".join(word for word in words if word != trait))

    def _read_item(self, text: str, *, is_heading: bool) -> None:
        """A line in a list of cards or gear. Prose may name an option too, and is no loss if it does not."""
        section = self._section
        if not section or _PLACEHOLDER.match(text):
            return
        if section == "equipped" and (held := _HAND.fullmatch(text)):
            self._start_gear(held["hand"].casefold(), held["name"])
            return
        label, colon, value = text.partition(": ")
        name, *remarks = re.split(r" \(| [-–—] ", label)
        is_a_name = name[:1].isalnum() and len(name.split()) <= _WORDS_IN_A_NAME and not name.endswith((".", ":"))
        if section in ("equipped", "inventory"):
            is_sure = is_a_name and not colon
        elif colon:
            is_sure = is_a_name and name.istitle() and value.endswith(".") and not _ABOUT_A_CARD.search(name)
        else:
            is_sure = is_a_name and (is_heading or name.istitle())
        # The option may come second, as in "Guardian - Unstoppable" or "Hope Feature: Life Support".
        second = value or "".join(remarks[:1])
        self._add(section, {"name": label, "title": second, "text": value, "is a guess": not is_sure})

    def _add(self, field: str, *items: Any) -> None:
        self._fields.setdefault(field, []).extend(items)
