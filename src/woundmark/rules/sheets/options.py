"""What a character's class, subclass, ancestry, community and transformation bring."""

from collections.abc import Mapping
from typing import Any, Literal

from woundmark.errors import BadInput
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.sheets import readings
from woundmark.rules.sheets.abilities import with_features_from
from woundmark.rules.sheets.presets import find_subclass, look_up
from woundmark.rules.sheets.traits import find_trait
from woundmark.text import fold


def with_options(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    if sheet.character_class is not None:
        creature = _with_class(rules, creature, sheet.character_class)
    if sheet.subclass is not None:
        creature = _with_subclass(rules, creature, sheet.subclass)
    if sheet.ancestry is not None:
        creature = _with_option(rules, creature, "ancestry", rules.book.ancestries, sheet.ancestry)
    if sheet.community is not None:
        creature = _with_option(rules, creature, "community", rules.book.communities, sheet.community)
    if sheet.transformation is not None:
        creature = _with_option(rules, creature, "transformation", rules.book.transformations, sheet.transformation)
    if sheet.spellcast is not None:
        trait = "" if fold(sheet.spellcast) == "none" else find_trait(sheet.spellcast)
        creature = creature.with_build(spellcast=trait)
    return creature


def with_second_spellcast(rules: Rules, before: Creature, after: Creature) -> Creature:
    """A foundation feature that is added by name brings its Spellcast trait. Of two, the higher counts."""
    gained = _added_by_name(after) - _added_by_name(before)
    if not gained or after.adversary:
        return after
    traits = readings.traits(after)
    best = after.build.spellcast
    for subclass in rules.book.subclasses.values():
        if not subclass.spellcast or gained.isdisjoint(subclass.features):
            continue
        if not best or traits[subclass.spellcast] > traits[best]:
            best = subclass.spellcast
    return after.with_build(spellcast=best)


def _added_by_name(creature: Creature) -> set[str]:
    presets = [ability for ability in creature.abilities if not (ability.origin or ability.corrected or ability.text)]
    return {ability.card or ability.name for ability in presets}


def _with_class(rules: Rules, creature: Creature, typed: str) -> Creature:
    _, chosen = look_up(rules.book.classes, typed, "class")
    old = creature.build
    creature = creature.with_build(character_class=chosen)
    if old.character_class is None:
        creature = creature.with_build(evasion=None)  # the class's takes the place of a typed one
    elif old.character_class.name == chosen.name:
        return creature
    if old.subclass:
        creature = creature.with_build(subclass="", spellcast="")
    creature = with_features_from(rules, creature, "subclass", ())
    return with_features_from(rules, creature, "class", chosen.features)


def _with_subclass(rules: Rules, creature: Creature, typed: str) -> Creature:
    if fold(typed) == "none":
        return with_features_from(rules, creature.with_build(subclass="", spellcast=""), "subclass", ())
    name, subclass = find_subclass(rules, typed)
    character_class = creature.build.character_class
    if character_class and character_class.name != subclass.of:
        raise BadInput(
            f"{name.title()} is a subclass of the {subclass.of}, not the {character_class.name}. "
            "Add the features of a second class by name."
        )
    creature = creature.with_build(subclass=name, spellcast=subclass.spellcast)
    return with_features_from(rules, creature, "subclass", subclass.features)


def _with_option(
    rules: Rules,
    creature: Creature,
    option: Literal["ancestry", "community", "transformation"],
    table: Mapping[str, tuple[str, ...]],
    typed: str,
) -> Creature:
    """An option that is only a name and its features."""
    name, features = look_up({**table, "none": ()}, typed, option)
    change: dict[str, Any] = {option: "" if name == "none" else name}
    return with_features_from(rules, creature.with_build(**change), option, features)
