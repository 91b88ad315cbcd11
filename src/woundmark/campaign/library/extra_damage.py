"""The GM's choice that every foe deals 1d4 more, as an ability that each of them carries."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark.rules import Creature, Ruleset

_NAME = "Encounter Bonus"
LINE = f"{_NAME}: damage +1d4"


def is_dealt_by(creature: Creature) -> bool:
    return creature.adversary and any(ability.name == _NAME for ability in creature.abilities)


def is_dealt_by_all(creatures: Iterable[Creature]) -> bool:
    foes = [creature for creature in creatures if creature.adversary and not creature.environment]
    return bool(foes) and all(is_dealt_by(foe) for foe in foes)


def is_due_to(creature: Creature) -> bool:
    """Only a foe that fights gets it."""
    return creature.adversary and not creature.environment and not is_dealt_by(creature)


def give(rules: Ruleset, creature: Creature) -> Creature:
    if not is_due_to(creature):
        return creature
    return rules.add_feature(creature, LINE).target


def take_away(creature: Creature) -> Creature:
    original = take_away(creature.original) if creature.original else None
    abilities = tuple(ability for ability in creature.abilities if ability.name != _NAME)
    return replace(creature, abilities=abilities, original=original)
