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
    named = {found["trait"].casefold(): found["number"] for f in features if (found := _TRAIT.fullmatch(f.name))}
    if "horde" in named and texts.get("horde", "").isdecimal() and not record.exact:
        del texts["horde"]  # how many creatures there are to an HP, since the feature gives the damage
    role = _TRAIT.fullmatch(texts.get("role", ""))
    if role and not record.exact and (trait := role["trait"].casefold()) not in {*texts, *rules.adversaries.lacks}:
        if trait == "minion" and (role["number"] or "").isdecimal() and not named.get(trait):
            texts[trait] = role["number"]
        elif trait == "horde" and "damage_parts" in record.fields and trait not in named:
            texts[trait] = foundry.horde_damage(record.fields["damage_parts"].value)
    return [
        replace(feature, name=f"{feature.name} ({texts[trait]})")
        if (trait := feature.name.casefold()) in _STATS and texts.get(trait) and not record.exact
        else feature
        for feature in features
    ]


def once_each(abilities: list[Ability], texts: Texts) -> list[Ability]:
    """A field and a feature that agree are the feature. If they differ, someone has edited the field."""
    kept = []
    for ability in abilities:
        for trait, stat in _STATS.items():
            if (trait != "horde" or ability.name.casefold().startswith(trait)) and (found := ability.modifier(stat)):
                if texts.get(trait, "").replace(" ", "").startswith(found.amount) and (
                    trait == "horde" or texts[trait] == found.amount
                ):
                    del texts[trait]
                elif texts.get(trait) and _TRAIT.fullmatch(ability.name):
                    break
                if trait == "minion":
                    texts.setdefault("hp", "1")
        else:
            kept.append(ability)
    return kept


def lost(creature: Creature) -> list[str]:
    """Those that it names, and that do not play."""
    numbers = {"minion": creature.minion, "horde": creature.horde, "relentless": creature.relentless > 1}
    traits = (_TRAIT.fullmatch(ability.name) for ability in creature.abilities if not ability.parts)
    return [trait["trait"] for trait in traits if trait and not numbers[trait["trait"].casefold()]]
