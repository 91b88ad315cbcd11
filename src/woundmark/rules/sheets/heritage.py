"""What a character's class, subclass, ancestry, armor and traits bring."""

import re

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules.model.amounts import TRAITS, stats
from woundmark.rules.model.creature import Build, Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import Thresholds
from woundmark.rules.sheets.learning import swapped
from woundmark.rules.sheets.presets import find_armor, look_up
from woundmark.text import find, fold, quoted, whole

_MOST_TRAIT = 20


def with_heritage(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    old = build = creature.build
    if sheet.character_class is not None:
        chosen = look_up(rules.book.classes, sheet.character_class, "class")[1]
        build = replace(build, character_class=chosen, evasion=build.character_class and build.evasion)
        if not old.character_class or old.character_class.name != chosen.name:
            build = replace(build, subclass="", spellcast="" if old.subclass else old.spellcast)
            creature = swapped(rules, swapped(rules, creature, "subclass", ()), "class", chosen.features)
    if sheet.subclass is not None:
        build, features = _subclass(rules, build, sheet.subclass)
        creature = swapped(rules, creature, "subclass", features)
    if sheet.ancestry is not None:
        name, features = look_up(rules.book.ancestries | {"none": ()}, sheet.ancestry, "ancestry")
        build = replace(build, ancestry="" if name == "none" else name)
        creature = swapped(rules, creature, "ancestry", features)
    if sheet.spellcast is not None:
        build = replace(build, spellcast="" if fold(sheet.spellcast) == "none" else find_trait(sheet.spellcast))
    if sheet.shield is not None:
        build = replace(build, shield=sheet.shield)
    if sheet.armor is not None:
        build = _armored(rules, build, sheet, sheet.armor)
        creature = swapped(rules, creature, "armor", build.armor.features if build.armor else ())
    return replace(creature, build=build)


def find_trait(typed: str) -> str:
    return TRAITS[find(typed, TRAITS, "trait")]


def read_traits(text: str) -> dict[str, int]:
    """Read `agility +1, strength -1`. The number may come first, and all six need no names."""
    found: dict[str, int] = {}
    if len(numbers := text.replace(",", " ").split()) == len(TRAITS) and not any(map(str.isalpha, text)):
        text = ", ".join(f"{trait} {number}" for trait, number in zip(TRAITS, numbers, strict=True))
    between = r"[,;]|(?<=\d) +(?=[^\W\d])" if text.lstrip()[:1].isalpha() else "[,;]"
    for piece in filter(str.strip, re.split(between, text)):
        name, digits = re.sub(r"[\W\d]", "", piece), re.sub(r"[^\W\d]|[:=]", "", piece)
        if not (name and digits.strip()):
            raise BadInput(f'Give traits as "agility +1, strength +2", not {quoted(piece.strip())}.')
        if (trait := find_trait(name)) in found:
            raise BadInput(f"{trait.title()} is given twice.")
        found[trait] = whole(digits, trait.title(), -_MOST_TRAIT, _MOST_TRAIT)
    return found


def _subclass(rules: Rules, build: Build, typed: str) -> tuple[Build, tuple[str, ...]]:
    if fold(typed) == "none":
        return replace(build, subclass="", spellcast=""), ()
    name, subclass = look_up(rules.book.subclasses, typed, "subclass")
    if build.character_class and build.character_class.name != subclass.of:
        raise BadInput(
            f"{name.title()} is a subclass of the {subclass.of}, not the {build.character_class.name}. "
            "Add the features of a second class by name."
        )
    return replace(build, subclass=name, spellcast=subclass.spellcast), subclass.features


def _armored(rules: Rules, build: Build, sheet: Sheet, typed: str) -> Build:
    if "/" in typed:
        if sheet.thresholds is not None:
            raise BadInput("Give the armor's base thresholds or the final thresholds, not both.")
        slots = build.slots + ((build.armor and build.armor.slots) or 0)  # its numbers say nothing of slots
        return replace(build, armor=None, thresholds=Thresholds.parse(typed), slots=slots)
    armor = find_armor(rules, typed)
    if armor and build.armor and armor.name == build.armor.name:
        return replace(build, armor=replace(armor, score=build.armor.score), thresholds=None)
    if armor and armor.slots is None:
        known = {*dict(build.traits), *(read_traits(sheet.traits) if sheet.traits else ())}
        if not (armor.score and stats(armor.score) & set(TRAITS) <= known):
            if sheet.armor_slots is None:
                raise BadInput(f"The Armor Slots of {armor.name} depend on the wearer.", needs="armor_slots")
            armor = replace(armor, score="")  # the typed slots hold a trait that the sheet may yet be given
    # What the sheet adds to one named armor, such as a shield's slots, it adds to the next.
    alike = armor and build.armor and None not in (armor.slots, build.armor.slots)
    return replace(build, armor=armor, thresholds=None, slots=build.slots if alike else 0)
