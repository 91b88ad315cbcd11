"""Minion, Horde and Relentless, whose number may be in a feature, a field, the role, or Foundry's damage."""

import re

from msgspec.structs import replace

from woundmark.rules import Ability, Creature, Ruleset
from woundmark.rules.model.parts import Stat
from woundmark.statblocks import foundry
from woundmark.statblocks.features import PrintedFeature
from woundmark.statblocks.records import Record, Texts

_TRAIT = re.compile(r"(?P<trait>minion|horde|relentless)(?: ?\((?P<number>[^()]*)\))?", re.IGNORECASE)
_STATS: dict[str, Stat] = {"minion": "minion", "horde": "instead", "relentless": "actions"}


def numbered(features: list[PrintedFeature], record: Record, texts: Texts, rules: Ruleset) -> list[PrintedFeature]:
    """Settles the traits' fields in `texts`, and gives a feature that is only called "Minion" its number."""
    if record.exact:
        return features
    matched = filter(None, (_TRAIT.fullmatch(feature.name) for feature in features))
    named = {found["trait"].casefold(): found["number"] for found in matched}
    if "horde" in named and texts.get("horde", "").isdecimal():
        del texts["horde"]  # how many creatures there are to an HP, since the feature gives the damage
    if role := _TRAIT.fullmatch(texts.get("role", "")):
        trait, number = role["trait"].casefold(), role["number"] or ""
        is_open = trait not in texts and trait not in rules.adversaries.lacks
        if is_open and trait == "minion" and number.isdecimal() and not named.get(trait):
            texts[trait] = number
        elif is_open and trait == "horde" and "damage_parts" in record.fields and trait not in named:
            texts[trait] = foundry.horde_damage(record.fields["damage_parts"].value)
    return [_with_number(feature, texts) for feature in features]


def _with_number(feature: PrintedFeature, texts: Texts) -> PrintedFeature:
    trait = feature.name.casefold()
    if trait in _STATS and texts.get(trait):
        return replace(feature, name=f"{feature.name} ({texts[trait]})")
    return feature


def once_each(abilities: list[Ability], texts: Texts) -> list[Ability]:
    """A field and a feature that agree are the feature. If they differ, someone has edited the field."""
    kept = []
    for ability in abilities:
        given = _traits_given_by(ability)
        for trait, amount in given.items():
            if _agrees(trait, texts.get(trait, ""), amount):
                del texts[trait]
        if _TRAIT.fullmatch(ability.name) and any(texts.get(trait) for trait in given):
            continue
        if "minion" in given:
            texts.setdefault("hp", "1")
        kept.append(ability)
    return kept


def _traits_given_by(ability: Ability) -> dict[str, str]:
    """Each with its amount. Other features than Horde change the damage too, so that one goes by its name."""
    found = {trait: ability.modifier(stat) for trait, stat in _STATS.items()}
    if not ability.name.casefold().startswith("horde"):
        del found["horde"]
    return {trait: modifier.amount for trait, modifier in found.items() if modifier}


def _agrees(trait: str, field: str, amount: str) -> bool:
    """A Horde's field may go on to the type of damage."""
    return field.replace(" ", "").startswith(amount) if trait == "horde" else field == amount


def lost(creature: Creature) -> list[str]:
    """Those that it names, and that do not play."""
    numbers = {"minion": creature.minion, "horde": creature.horde, "relentless": creature.relentless > 1}
    traits = (_TRAIT.fullmatch(ability.name) for ability in creature.abilities if not ability.parts)
    return [trait["trait"] for trait in traits if trait and not numbers[trait["trait"].casefold()]]
