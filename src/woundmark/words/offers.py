"""Why an ability is on offer, and whom for."""

import re
from collections.abc import Sequence

from woundmark.rules import Ability, Creature
from woundmark.rules.model.creature import Offer
from woundmark.rules.model.modifiers import TAKES_THE_HIT
from woundmark.rules.model.parts import Part
from woundmark.text import listed
from woundmark.words.english.phrases import when

_OF_IT = {"are": "is", "miss": "misses"}


def parts_of(offer: Offer, ability: Ability) -> list[Part]:
    """Those that it may be for. Which of them amends a roll is settled when it is used."""
    if offer.amends:
        return [part for part in ability.parts if part.kind in ("boost", "defense")]
    return list(ability.parts[offer.part : offer.part + 1])


def needs_its_target_named(offer: Offer, owner: Creature) -> bool:
    """Otherwise the ability's name is enough to take this very offer."""
    is_one_of_several = len({each.target for each in owner.offers if each.name == offer.name}) > 1
    return offer.target != owner.id and (offer.amends or is_one_of_several)


def why(offer: Offer, parts: Sequence[Part], owner: Creature, about: Creature | None) -> str:
    """Such as `Take Oda's 9 damage`. `about` is whom it concerns, if they may be named."""
    if offer.amends:
        what = _amendment(offer, parts, owner, about) if about else "Change what was just rolled"
        return what + _needs_eyes(parts)
    cause = f"when {when(trigger, parts[0].tests)[0]}" if (trigger := parts[0].trigger) else "now"
    if owner.adversary:  # "you" would be the GM
        cause = re.sub(r"^when you (\w+)", lambda found: f"when it {_OF_IT.get(found[1], found[1] + 's')}", cause)
        cause = re.sub(r"\byour\b", "its", re.sub(r"\byou\b", "it", cause))
    text = f"on {about.name}, {cause}" if about and about.id != owner.id else cause
    return f"Due {text}" if offer.compulsory else text[0].upper() + text[1:]


def _needs_eyes(parts: Sequence[Part]) -> str:
    """What only the table can see, such as `, if within Very Close range`."""
    if len(parts) != 1:
        return ""
    [part] = parts
    facts = [test.words[0] for test in part.tests if test.kind == "eyes" and not test.negated]
    if part.reach.range:
        facts.append(f"within {part.reach.range.title()} range")
    return f", if {listed(facts)}" if facts else ""


def _amendment(offer: Offer, parts: Sequence[Part], owner: Creature, about: Creature) -> str:
    if about.adversary != owner.adversary or all(part.kind == "boost" for part in parts):
        return f"Change {about.name}'s roll"
    kinds = [modifier.kind for part in parts for modifier in part.modifiers]
    damage = next((each.hit.amount for each in about.waiting if each.id == offer.cause), None)
    if TAKES_THE_HIT in kinds and any(each.id == offer.cause and each.hit.half for each in about.waiting):
        return f"Take {about.name}'s {damage} damage unhalved"
    if TAKES_THE_HIT in kinds:
        return f"Take the hit for {about.name}" if damage is None else f"Take {about.name}'s {damage} damage"
    if any(kind.revises for kind in kinds):
        return f"Change the roll against {about.name}"
    return f"Guard {about.name} against {'the hit' if damage is None else f'{damage} damage'}"
