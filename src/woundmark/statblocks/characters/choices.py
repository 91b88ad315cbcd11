"""What a record says that its character has chosen, looked up in the book."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from woundmark.errors import BadInput
from woundmark.rules import Ruleset
from woundmark.rules.model.book import Book
from woundmark.rules.sheets.presets import look_up
from woundmark.statblocks import values
from woundmark.statblocks.characters.references import Reference, find, mentioned, references
from woundmark.statblocks.features import PrintedFeature
from woundmark.statblocks.fields import squeezed
from woundmark.statblocks.records import Record
from woundmark.text import fold, matches, nearest, quoted, unknown

_STAGES = {"foundation": 1, "specialization": 2, "specialisation": 2, "mastery": 3, "1": 1, "2": 2, "3": 3}
_LIKE_A_SLIP = 0.85


class ChosenOptions(Struct):
    """A name is the book's key for it. A `Reference` is an option that the book lacks, and the file describes."""

    character_class: str | Reference = ""
    options: dict[str, str] = {}  # by the field of a sheet: subclass, ancestry, community and transformation
    gear: dict[str, str | Reference] = {}  # likewise: weapon, secondary and armor
    presets: dict[str, int] = {}  # and how many of each
    vault: list[str] = []
    own_features: dict[str, Reference] = {}  # by title
    advancements: dict[str, int] = {}  # by kind, as the file spells it
    unknown: dict[str, list[str]] = {}  # by what they are, such as "card"
    left_out: list[str] = []  # what it carries, and woundmark does not keep
    notices: list[str] = []


def choices_of(
    record: Record, rules: Ruleset, printed: list[PrintedFeature], presets: list[str]
) -> tuple[ChosenOptions, list[PrintedFeature]]:
    """With the features that are not the book's, and so stay as text."""
    reader = _Reader(record, rules.book)
    printed = [feature for feature in [*map(PrintedFeature, presets), *printed] if not reader.takes(feature)]
    reader.read_class()
    reader.read_gear()
    reader.read_features()
    reader.read_subclasses()
    reader.read_heritage()
    described = [feature for feature in reader.choices.own_features.values() if feature.detail("text", "description")]
    printed += [PrintedFeature(each.title, text=values.prose(each.detail("text", "description"))) for each in described]
    return reader.choices, printed


class _Reader:
    def __init__(self, record: Record, book: Book) -> None:
        self._record, self._book = record, book
        self._owners = {preset.of for preset in book.presets.values()} | set(book.classes)
        self.choices = ChosenOptions(advancements=Counter(_kinds_in(self._value("level_ups"))))

    def takes(self, feature: PrintedFeature) -> bool:
        """The book's line takes the place of a feature's text, unless its line was typed."""
        named = references([feature.text if feature.name == "Note" else feature.name])
        return not feature.line and any(map(self._add_preset, named))

    def read_class(self) -> None:
        for reference in self._listed("class")[:1]:
            classes = self._book.classes
            name = self._find(reference, classes) or self._class_within(reference)
            if not name and not reference.detail("hp", "hitpoints", "startinghitpoints"):
                name = self._abbreviated(reference, classes)
                if not (name or self._record.has_hp):
                    raise BadInput(f"{unknown('class', reference.name, classes)} A class of your own needs its HP.")
            self.choices.character_class = name or reference
            if not name:
                self._lacks("class", reference)

    def read_subclasses(self) -> None:
        """The first is its class's. Another is its second class's, which gives features and no more."""
        subclasses = self._book.subclasses
        stated = [*self._listed("subclass"), *self._listed("second_subclass")]
        names = [self._subclass(reference) for reference in stated]
        names += [name for reference in self._listed("class") for name in mentioned(reference, subclasses)]
        second_classes = [self._option("class", each, self._book.classes) for each in self._listed("second_class")]
        for name in filter(None, second_classes):
            self._add_presets(self._book.classes[name].features[1:])  # all but its Hope feature
        for place, name in enumerate(dict.fromkeys(filter(None, names))):
            subclass = subclasses[name]
            is_first = place == 0 and subclass.of not in second_classes
            if is_first:
                self.choices.options["subclass"] = name
            stages = [subclass.features, subclass.specialization, subclass.mastery]
            stated_stage = self._stage("subclass_stage" if is_first else "second_stage")
            reached = stated_stage or 1 + self._upgrades(name, is_first)
            self._add_presets(feature for stage in stages[:reached] for feature in stage)
            if stated_stage:  # Foundry lists them all from the start
                for feature in [feature for stage in stages[reached:] for feature in stage]:
                    self.choices.presets.pop(self._key(feature), None)

    def read_heritage(self) -> None:
        book, options = self._book, self.choices.options
        ancestries = [name for reference in self._listed("ancestry") for name in self._ancestries(reference)]
        for field, table in (("community", book.communities), ("transformation", book.transformations)):
            for reference in self._listed(field)[:1]:
                options[field] = self._option(field, reference, table)
        for reference in self._listed("heritage"):  # as in "Wildborne Elf"
            ancestries += mentioned(reference, book.ancestries)
            for name in mentioned(reference, book.communities):
                options.setdefault("community", name)
            if not mentioned(reference, [*book.ancestries, *book.communities]):
                self._lacks("heritage", reference)
        ancestries = list(dict.fromkeys(ancestries))
        if len(ancestries) == 1:
            options["ancestry"] = ancestries[0]
        elif ancestries:
            self._mix(ancestries[0], ancestries[1])

    def read_gear(self) -> None:
        for reference in self._listed("primary")[:1]:
            self._equip("weapon", reference)
        for reference in self._listed("secondary")[:1]:
            self._equip("secondary", reference)
        for reference in self._listed("armor")[:1]:
            self._equip("armor", reference)
        for reference in self._listed("equipped"):
            if not self._takes_as_gear(reference):
                self._carry(reference)
        for reference in self._listed("inventory"):
            is_equipped = reference.detail("equipped", "isequipped", "active") == "yes"
            if not (is_equipped and self._takes_as_gear(reference)):
                self._carry(reference)

    def read_features(self) -> None:
        for field, what in (("chosen_features", "feature"), ("cards", "card"), ("vault", "card")):
            for reference in self._listed(field):
                name = self._add_preset(reference)
                if not name and not reference.is_a_guess:
                    self._lacks(what, reference)
                    self.choices.own_features[reference.title] = reference
                    name = reference.title
                if name and (field == "vault" or reference.detail("invault", "vault", "vaulted") == "yes"):
                    self.choices.vault.append(name)

    def _value(self, field: str) -> Any:
        return self._record.fields[field].value if field in self._record.fields else None

    def _listed(self, field: str) -> list[Reference]:
        return references(self._value(field))

    def _find(self, reference: Reference, known: Iterable[str]) -> str:
        return find(reference, known, self._owners)

    def _key(self, feature: str) -> str:
        """Of a feature that the book itself lists."""
        return look_up(self._book.presets, feature, "preset")[0]

    def _option(self, what: str, reference: Reference, known: Iterable[str]) -> str:
        name = self._find(reference, known) or self._abbreviated(reference, known)
        if not name:
            self._lacks(what, reference)
        return name

    def _abbreviated(self, reference: Reference, known: Iterable[str]) -> str:
        """People shorten a name, as in "renewal". A tool that describes the option has not."""
        names = list(known)
        found = [] if reference.details else matches(reference.name, names)
        if len(found) != 1:
            return ""
        self.choices.notices.append(f"has {quoted(reference.name)}, which was taken for {names[found[0]].title()}.")
        return names[found[0]]

    def _lacks(self, what: str, reference: Reference) -> None:
        self.choices.unknown.setdefault(what, []).append(quoted(reference.name))

    def _subclass(self, reference: Reference) -> str:
        """Its class may follow it, as in "Hedge Witch"."""
        with_classes = {f"{name} {subclass.of}": name for name, subclass in self._book.subclasses.items()}
        if found := self._find(reference, with_classes):
            return with_classes[found]
        return self._option("subclass", reference, self._book.subclasses)

    def _class_within(self, reference: Reference) -> str:
        """As in "Rogue Nightwalker". Without a subclass beside it, the word may be part of another class's name."""
        owners = [self._book.subclasses[name].of for name in mentioned(reference, self._book.subclasses)]
        return owners[0] if owners else ""

    def _stage(self, field: str) -> int:
        return _STAGES.get(squeezed(str(self._value(field))), 0)

    def _upgrades(self, name: str, is_first: bool) -> int:
        """From its level-ups, or from a word beside the subclass, as in "Stalwart (Mastery)"."""
        beside = [each for each in self._listed("subclass") if mentioned(each, [name])]
        stages = [_STAGES[word] for each in beside for word in mentioned(each, filter(str.isalpha, _STAGES))]
        if stages:
            return max(stages) - 1
        return self.choices.advancements.get("subclass", 0) if is_first else 0

    def _ancestries(self, reference: Reference) -> list[str]:
        pair = mentioned(reference, self._book.ancestries)
        if len(pair) == 2:
            return pair
        return list(filter(None, [self._option("ancestry", reference, self._book.ancestries)]))

    def _mix(self, first: str, second: str) -> None:
        """A mixed ancestry has the first feature of one, and the second of the other."""
        of_first, of_second = self._book.ancestries[first], self._book.ancestries[second]
        if any(self._key(feature) in self.choices.presets for feature in (*of_first, *of_second)):
            return
        self._add_presets([of_first[0], of_second[-1]])
        self.choices.notices.append(f"has a mixed ancestry, and comes in with {of_first[0]} and {of_second[-1]}.")

    def _equip(self, hand: str, reference: Reference) -> None:
        what, known = ("armor", self._book.armor) if hand == "armor" else ("weapon", self._book.weapons)
        if hand == "armor" and "/" in reference.name and reference.name[0].isdecimal():
            self.choices.gear[hand] = reference.name  # its base thresholds
            return
        name = self._option(what, reference, known)
        is_needed = hand == "armor" and self._record.fields.keys().isdisjoint(("thresholds", "major"))
        if not name and is_needed and not reference.details and nearest(fold(reference.name), known, _LIKE_A_SLIP):
            raise unknown(what, reference.name, known)
        self.choices.gear[hand] = name or reference

    def _takes_as_gear(self, reference: Reference) -> bool:
        """Whether it is the book's armor or weapon, and is now worn or in hand."""
        gear = self.choices.gear
        armor, weapon = self._find(reference, self._book.armor), self._find(reference, self._book.weapons)
        if armor and not self._find(reference, self._book.presets):  # Bare Bones is a card too
            return gear.setdefault("armor", armor) == armor
        if not weapon or weapon in gear.values():
            return bool(weapon)
        hands = ["secondary"] if mentioned(reference, ["secondary"]) else ["weapon", "secondary"]
        for hand in hands:
            if hand not in gear:
                gear[hand] = weapon
                return True
        return False

    def _carry(self, reference: Reference) -> None:
        gear = self._find(reference, self._book.armor) or self._find(reference, self._book.weapons)
        if self._add_preset(reference) or gear in self.choices.gear.values():
            return
        if reference.detail("line"):
            self._lacks("item", reference)
            self.choices.own_features[reference.title] = reference
        elif not reference.is_a_guess:
            self.choices.left_out.append(quoted(reference.name))

    def _add_preset(self, reference: Reference) -> str:
        """Its name, if the book has it. A sheet may mention it twice, and it still has one."""
        name = self._find(reference, self._book.presets)
        if name:
            self.choices.presets[name] = max(reference.count, self.choices.presets.get(name, 0))
        return name

    def _add_presets(self, names: Iterable[str]) -> None:
        for name in names:
            self.choices.presets.setdefault(self._key(name), 1)


def _kinds_in(level_ups: Any) -> Iterator[str]:
    """The kind of each advancement, wherever it is in a history of level-ups."""
    if isinstance(level_ups, dict):
        kinds = [level_ups[label] for label in ("kind", "key", "type") if isinstance(level_ups.get(label), str)]
        yield from map(squeezed, kinds[:1])
        level_ups = list(level_ups.values())
    if isinstance(level_ups, list):
        for inner in level_ups:
            yield from _kinds_in(inner)
