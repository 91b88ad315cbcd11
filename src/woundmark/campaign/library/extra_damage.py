"""The GM's choice that every foe deals 1d4 more, as an ability that each of them carries."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from woundmark.rules import Ability, Creature, Ruleset
from woundmark.text import fold
from woundmark.words.abilities import line

_NAME = "Encounter Bonus"
_EFFECT = "damage +1d4"


def is_dealt_by(creature: Creature) -> bool:
    return creature.adversary and any(map(_is_the_bonus, creature.abilities))


def is_dealt_by_all(creatures: Iterable[Creature]) -> bool:
    foes = [creature for creature in creatures if creature.adversary and not creature.environment]
    return bool(foes) and all(is_dealt_by(foe) for foe in foes)


def is_due_to(creature: Creature) -> bool:
    """Only a foe that fights gets it."""
    return creature.adversary and not creature.environment and not is_dealt_by(creature)


def give(rules: Ruleset, creature: Creature) -> Creature:
    if not is_due_to(creature):
        return creature
    return rules.add_feature(creature, line_for(creature)).target


def line_for(creature: Creature) -> str:
    """Its name is one that the creature does not have, since a line replaces a feature of the same name."""
    taken = {fold(ability.name) for ability in creature.abilities}
    names = (f"{_NAME} {number}" if number > 1 else _NAME for number in count(1))
    return f"{next(name for name in names if fold(name) not in taken)}: {_EFFECT}"


def _is_the_bonus(ability: Ability) -> bool:
    """A GM's own feature may have the name, and a text or another effect."""
    return ability.name.rstrip(" 0123456789") == _NAME and not ability.text and line(ability) == _EFFECT


def take_away(creature: Creature) -> Creature:
    original = take_away(creature.original) if creature.original else None
    abilities = tuple(ability for ability in creature.abilities if not _is_the_bonus(ability))
    return replace(creature, abilities=abilities, original=original)
