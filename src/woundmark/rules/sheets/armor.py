"""Putting on armor: by name, or as its base thresholds."""

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules.model.amounts import TRAITS, stats
from woundmark.rules.model.book import Armor
from woundmark.rules.model.creature import Build, Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import Thresholds
from woundmark.rules.sheets.abilities import with_features_from
from woundmark.rules.sheets.presets import find_armor
from woundmark.rules.sheets.traits import read_traits


def with_armor(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    if sheet.shield is not None:
        creature = creature.with_build(shield=sheet.shield)
    if sheet.armor is None:
        return creature
    if "/" in sheet.armor:
        if sheet.thresholds is not None:
            raise BadInput("Give the armor's base thresholds or the final thresholds, not both.")
        build = _with_base_thresholds(creature.build, Thresholds.parse(sheet.armor))
    else:
        build = _with_named_armor(creature.build, find_armor(rules, sheet.armor), sheet)
    features = build.armor.features if build.armor else ()
    return with_features_from(rules, replace(creature, build=build), "armor", features)


def _with_base_thresholds(build: Build, thresholds: Thresholds) -> Build:
    """They say nothing of slots, so the old armor's stay."""
    slots = build.slots
    if build.armor and build.armor.slots:
        slots += build.armor.slots
    return replace(build, armor=None, thresholds=thresholds, slots=slots)


def _with_named_armor(build: Build, armor: Armor | None, sheet: Sheet) -> Build:
    worn = build.armor
    if armor and worn and armor.name == worn.name:
        return replace(build, armor=replace(armor, score=worn.score), thresholds=None)
    if armor and armor.slots is None and not _can_work_out_slots(armor, build, sheet):
        if sheet.armor_slots is None:
            raise BadInput(f"The Armor Slots of {armor.name} depend on the wearer.", needs="armor_slots")
        armor = replace(armor, score="")  # the typed slots hold a trait that the sheet may yet be given
    # What the sheet adds to one named armor, such as a shield's slots, it adds to the next.
    keeps_extra_slots = _has_fixed_slots(armor) and _has_fixed_slots(worn)
    return replace(build, armor=armor, thresholds=None, slots=build.slots if keeps_extra_slots else 0)


def _has_fixed_slots(armor: Armor | None) -> bool:
    return armor is not None and armor.slots is not None


def _can_work_out_slots(armor: Armor, build: Build, sheet: Sheet) -> bool:
    """Whether the sheet has each trait that they depend on."""
    known = {trait for trait, _ in build.traits}
    if sheet.traits:
        known.update(read_traits(sheet.traits))
    if not armor.score:
        return False
    return stats(armor.score).intersection(TRAITS) <= known
