"""Bringing a stored character's presets up to date. A sheet keeps each line as it was when it was added."""

from msgspec.structs import replace

from woundmark.rules.model.ability import Ability, Origin
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.sheets.abilities import recalculate
from woundmark.rules.sheets.presets import abilities_of
from woundmark.rules.sheets.weapons import attack_of_weapon
from woundmark.text import fold


def with_current_presets(rules: Rules, creature: Creature) -> Creature:
    """Each ability that came by name has the book's line again. What was typed stays, and so do uses and tokens."""
    if not creature.is_character:
        return creature
    abilities = tuple(_updated(old, _in_the_book(rules, creature, old)) for old in creature.abilities)
    if abilities == creature.abilities:
        return creature
    changed = {new.name for old, new in zip(creature.abilities, abilities, strict=True) if old.parts != new.parts}
    offers = tuple(offer for offer in creature.offers if offer.name not in changed)
    return recalculate(rules, creature, replace(creature, abilities=abilities, offers=offers))


def _in_the_book(rules: Rules, creature: Creature, ability: Ability) -> Ability | None:
    if ability.text or ability.corrected or ability.origin in ("attack", "companion"):
        return None
    if ability.origin in ("standard", "weapon", "secondary", "armor"):
        name = ability.name.removesuffix(f" ({ability.origin})")
        return next((each for each in _of_gear(rules, creature, ability.origin) if each.name == name), None)
    preset = rules.book.presets.get(fold(ability.name))
    if preset is None or preset.spells:
        return None
    return abilities_of(rules, preset.name)[0]


def _of_gear(rules: Rules, creature: Creature, origin: Origin) -> list[Ability]:
    build = creature.build
    if origin == "armor":
        armor = rules.book.armor.get(fold(build.armor.name)) if build.armor else None
        return _abilities(rules, armor.features) if armor else []
    weapon = rules.book.weapons.get(fold(build.secondary if origin == "secondary" else build.weapon))
    if weapon is None:
        return []
    if origin == "standard":
        roll = creature.abilities[0].main.roll
        has_a_typed_modifier = roll is not None and not roll.trait
        return [] if has_a_typed_modifier else [attack_of_weapon(rules, weapon)]
    return [attack_of_weapon(rules, weapon), *_abilities(rules, weapon.features)]


def _abilities(rules: Rules, features: tuple[str, ...]) -> list[Ability]:
    return [ability for feature in features for ability in abilities_of(rules, feature)]


def _updated(old: Ability, new: Ability | None) -> Ability:
    if new is None:
        return old
    parts = new.parts
    count, period = old.limit
    if period == "consumable":
        parts = tuple(replace(part, uses=count) if part.per == "consumable" else part for part in parts)
    updated = replace(old, parts=parts, left=new.left, domain=new.domain, is_spell=new.is_spell)
    if new.is_stance != old.is_stance:  # off would mean something else
        updated = replace(updated, on=new.on)
    return updated
