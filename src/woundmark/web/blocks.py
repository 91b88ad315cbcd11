"""A stat block, in the pieces that the book sets out."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from woundmark.rules import Ability, Attack, Creature, Ruleset
from woundmark.rules.model.parts import Damage, Part, Reach
from woundmark.web.labels import attack_numbers
from woundmark.words.abilities import PLAYS, says
from woundmark.words.creatures import sort_of

PLAYED = PLAYS | {"text": "yours to play"}
_WORDINGS = {
    "Action": "Mark a Stress to make an attack against a target. On a success, deal 2d6 damage.",
    "Passive": "It is resistant to magic damage.",
    "Reaction": "When it takes damage from an attack, you can mark a Stress to deal 1d6 damage to the attacker.",
}
_HEADINGS = re.compile(r"\s*\b(Motives(?: (?:&|and) Tactics)?|Experiences?|Impulses|Potential [Aa]dversaries): ")
_PAGE = re.compile(r",? (?:pp?\.|page) ?\d.*")


class PrintedAttack(NamedTuple):
    to_hit: str
    name: str
    range: str
    damage: str
    more: str  # the whole of it in English, if those four leave something out


def wording_like(ability: Ability) -> str:
    """A sentence that is read in full, for a feature of the same kind."""
    return _WORDINGS.get(ability.label.partition(":")[0], _WORDINGS["Action"])


def kind(creature: Creature, rules: Ruleset) -> str:
    """Such as `Tier 1 Solo`."""
    role = creature.role or sort_of(creature).title()
    tier = rules.tier(creature)
    return f"Tier {tier} {role}" if tier else role


def description(creature: Creature) -> tuple[str, list[tuple[str, str]]]:
    """Its first words, and then each heading, such as Motives, with what follows it."""
    first, *rest = _HEADINGS.split(creature.description)
    return first, list(zip(rest[::2], rest[1::2], strict=True))


def numbers(creature: Creature, rules: Ruleset) -> list[tuple[str, object]]:
    found: list[tuple[str, object]] = []
    if creature.evasion is not None:
        found.append((rules.evasion_word(creature), creature.evasion))
    if not creature.environment:
        found += [("Thresholds", creature.thresholds), ("HP", creature.hp.max), ("Stress", creature.stress.max)]
    return found


def standard_attack(creature: Creature, rules: Ruleset) -> PrintedAttack | None:
    ability = creature.standard
    if ability is None:
        return None
    part = ability.main
    to_hit = part.roll.to_hit if part.roll and rules.rolls_to_hit else ""
    if to_hit and to_hit[0] not in "+-":
        to_hit = f"+{to_hit}"
    damage = ""
    if part.damage:
        plain = Attack(f"{part.damage.amount} {part.damage.type}".strip())
        damage = attack_numbers(plain, rules)
    return PrintedAttack(to_hit, ability.name, part.reach.range.title(), damage, _more(ability, creature))


def _more(attack: Ability, owner: Creature) -> str:
    part = attack.main
    if part.damage:
        effects = (Damage(amount=part.damage.amount, type=part.damage.type),)
        plain = Part(kind="action", effects=effects, roll=part.roll, reach=Reach(range=part.reach.range))
        if attack.parts == (plain,):
            return ""
    return says(attack, owner)


def sources(creatures: Iterable[Creature]) -> list[str]:
    """Each book and file once, without its pages."""
    return sorted({_PAGE.sub("", source) for creature in creatures for source in creature.sources})
