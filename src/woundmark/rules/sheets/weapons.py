"""Taking up weapons by name."""

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.book import Weapon
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.sheets.abilities import merge, with_features_from
from woundmark.rules.sheets.attacks import read_attack, with_standard
from woundmark.rules.sheets.presets import look_up
from woundmark.text import fold


def with_weapons(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    if sheet.weapon is not None and sheet.attack is not None:
        raise BadInput("Give a weapon by its name or type the attack, not both.")
    if sheet.weapon is not None:
        creature = _with_primary(rules, creature, _find_weapon(rules, sheet.weapon))
    elif sheet.attack is not None and creature.build.weapon:
        creature = _with_primary(rules, creature, None)
    if sheet.secondary is not None:
        creature = _with_secondary(rules, creature, _find_weapon(rules, sheet.secondary))
    return creature


def with_class_weapon(rules: Rules, before: Creature, after: Creature) -> Creature:
    """A class's own weapon, such as a brawler's fists, is in hand only while no other is."""
    own = _class_weapon(after)
    holds_one = bool(after.build.weapon) and after.build.weapon == _class_weapon(before)
    if holds_one and (after.build.secondary or after.build.weapon != own):
        after = _with_primary(rules, after, None)
    if own and after.standard is None and not after.build.secondary:
        after = _with_primary(rules, after, _find_weapon(rules, own))
    return after


def _class_weapon(creature: Creature) -> str:
    character_class = creature.build.character_class
    return character_class.weapon if character_class else ""


def _with_primary(rules: Rules, creature: Creature, weapon: Weapon | None) -> Creature:
    if weapon is None:
        creature = with_standard(creature, None).with_build(weapon="")
        return with_features_from(rules, creature, "weapon", ())
    creature = with_standard(creature, attack_of_weapon(rules, weapon)).with_build(weapon=weapon.name)
    return with_features_from(rules, creature, "weapon", weapon.features)


def _with_secondary(rules: Rules, creature: Creature, weapon: Weapon | None) -> Creature:
    if weapon is None:
        return with_features_from(rules, creature.with_build(secondary=""), "secondary", ())
    creature = with_features_from(rules, creature.with_build(secondary=weapon.name), "secondary", weapon.features)
    return merge(creature, [replace(attack_of_weapon(rules, weapon), origin="secondary")])


def _find_weapon(rules: Rules, typed: str) -> Weapon | None:
    if fold(typed) == "none":
        return None
    _, weapon = look_up(rules.book.weapons, typed, "weapon")
    return weapon


def attack_of_weapon(rules: Rules, weapon: Weapon) -> Ability:
    return read_attack(rules, f"{weapon.name}: {weapon.line}")
