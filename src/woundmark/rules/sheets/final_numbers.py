"""Numbers as a sheet shows them. Each already holds today's bonuses, so only the rest of it is stored."""

from msgspec.structs import replace

from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import Thresholds, Track, any_given
from woundmark.rules.sheets import derived, readings
from woundmark.rules.sheets.abilities import with_hp_max
from woundmark.rules.sheets.traits import read_traits
from woundmark.text import in_range


def with_final_numbers(rules: Rules, creature: Creature, sheet: Sheet, most: int) -> Creature:
    """`most` is the longest that a track can be."""
    if sheet.hp is not None:
        creature = with_hp_max(creature, in_range(sheet.hp, "HP", 1, most))
    if sheet.stress is not None:
        creature = replace(creature, stress=creature.stress.resized(in_range(sheet.stress, "Stress", 0, most)))
    if sheet.hope is not None:
        slots = creature.hope.max
        creature = replace(creature, hope=Track(slots, slots - in_range(sheet.hope, "Hope", 0, slots)))
    if any_given(sheet.thresholds, sheet.evasion, sheet.armor_slots):
        creature = _with_defenses(rules, creature, sheet, most)
    if sheet.proficiency is not None:
        from_tier = readings.tier(rules, creature) or 1
        creature = creature.with_build(proficiency=in_range(sheet.proficiency, "Proficiency", 1, 20) - from_tier)
    return creature


def with_final_traits(creature: Creature, text: str) -> Creature:
    own = dict(creature.build.traits)
    shown = readings.traits(creature)
    for trait, value in read_traits(text).items():
        own[trait] = own.get(trait, 0) + value - shown[trait]
    return creature.with_build(traits=tuple(sorted(own.items())))


def _with_defenses(rules: Rules, creature: Creature, sheet: Sheet, most: int) -> Creature:
    if sheet.thresholds is not None:
        creature = creature.with_build(thresholds=Thresholds(0, 0))
    if sheet.evasion is not None:
        creature = creature.with_build(evasion=0)
    bonuses = derived.total(rules, creature)
    if sheet.thresholds is not None:
        thresholds = Thresholds.parse(sheet.thresholds)
        creature = creature.with_build(thresholds=thresholds.plus(-bonuses.major, -bonuses.severe))
    if sheet.evasion is not None:
        evasion = in_range(sheet.evasion, rules.evasion_word(creature))
        creature = creature.with_build(evasion=evasion - bonuses.evasion)
    if sheet.armor_slots is not None:
        slots = in_range(sheet.armor_slots, "Armor Slots", 0, most)
        creature = creature.with_build(slots=creature.build.slots + slots - bonuses.slots)
    return creature
