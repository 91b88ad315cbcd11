"""Foes as printed stat blocks, for a manuscript."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from woundmark.errors import NotAllowed, WoundmarkError
from woundmark.rules import Ability, Creature, Ruleset
from woundmark.rules.model.ability import UNNAMED_ATTACK
from woundmark.statblocks.reading import Reading
from woundmark.text import fold
from woundmark.words.abilities import attack_line, says

_IN_A_DESCRIPTION = re.compile(r"(?:^|(?<=\S) )(?=(?:Motives|Experience|Impulses|Potential adversaries): )")
_ATTACKS = ("standard", "attack")
_KINDS = {"passive": "Passive", "action": "Action", "stance": "Action"}
_USE_JSON = "Export JSON or CSV instead."


def to_text(creatures: Sequence[Creature], rules: Ruleset) -> tuple[str, list[str]]:
    """The text, which is Markdown too, and the names of whatever would play otherwise if it were imported."""
    for creature in creatures:
        if not creature.adversary:
            raise NotAllowed(f"{creature.name} is a character, and has no stat block. {_USE_JSON}")
    creatures = [_with_modifiers(each) for each in creatures]
    text = "\n\n".join(line for creature in creatures for line in _block(creature, rules) if line) + "\n"
    reading = Reading(rules)
    try:
        reading.add(text.encode(), "the text.md")
        reading.check()
    except WoundmarkError as error:
        raise NotAllowed(f"As text, they could not be imported again. {_USE_JSON}\n{error}") from None
    again = {fold(each.name): _with_modifiers(each) for each in reading.creatures}
    return text, [name for each in creatures for name in _differences(each, again.get(fold(each.name)))]


def _with_modifiers(creature: Creature) -> Creature:
    """An attack with no modifier of its own takes the standard attack's, and in print each has its own."""
    usual = creature.standard.parts[0].roll if creature.standard else None
    abilities = []
    for ability in creature.abilities:
        if ability.origin in _ATTACKS and usual and (roll := ability.parts[0].roll):
            first = replace(ability.parts[0], roll=replace(roll, to_hit=roll.to_hit or usual.to_hit or "0"))
            ability = replace(ability, parts=(first, *ability.parts[1:]))
        abilities.append(ability)
    return replace(creature, abilities=tuple(abilities))


def _block(creature: Creature, rules: Ruleset) -> list[str]:
    against = "Difficulty" if rules.rolls_to_hit else "Evasion"
    stats = [f"{against}: {creature.evasion}"] if creature.evasion is not None else []
    if not creature.environment:
        stats += [f"Thresholds: {creature.thresholds}", f"HP: {creature.hp.max}", f"Stress: {creature.stress.max}"]
    attacks = [each for each in creature.abilities if each.origin in _ATTACKS]
    features = [each for each in creature.abilities if each not in attacks]
    description, *labelled = _IN_A_DESCRIPTION.split(creature.description)
    labelled = [each.removesuffix(".").replace("Motives:", "Motives & Tactics:", 1) for each in labelled]
    experience = [each for each in labelled if each.startswith("Experience")]
    return [
        f"## {creature.name}",
        f"Tier {creature.tier} {creature.role}".strip()
        if creature.tier
        else creature.role and f"Type: {creature.role}",
        description,
        *(each for each in labelled if each not in experience),
        " | ".join(stats),
        *(_attack(each, rules) for each in attacks),
        *experience,
        "FEATURES" if features else "",
        *(_feature(each, creature) for each in features),
    ]


def _attack(attack: Ability, rules: Ruleset) -> str:
    first = attack.parts[0]
    to_hit = first.roll.to_hit if first.roll else ""
    clauses = attack_line(attack).removeprefix(f"{attack.name}: ").split(", ")
    damage = [each for each in clauses if not each.endswith(" to hit") and each != f"in {first.reach.range}"]
    modifier = to_hit if to_hit.startswith(("+", "-")) else f"+{to_hit or 0}"
    cells = [f"ATK: {modifier}"] if rules.rolls_to_hit else []
    if first.reach.range:
        cells.append(f"{attack.name}: {first.reach.range.title()}")
    elif attack.name != UNNAMED_ATTACK:
        cells.append(f"Weapon: {attack.name}")
    cells.append(", ".join(damage) if rules.rolls_to_hit else f"Damage: {', '.join(damage)}")
    return " | ".join(cells)


def _feature(ability: Ability, owner: Creature) -> str:
    """One that was typed, and has no text, is put into English."""
    label = ability.label or _KINDS.get(ability.kind or "passive", "Reaction")
    text = ability.text or (says(ability, owner) if ability.parts else "")
    return f"{ability.name} - {label}{'.' if ':' in label else ':'} {text}".strip()


def _differences(creature: Creature, again: Creature | None) -> list[str]:
    if again is None:
        return [creature.name]
    read = {(fold(each.name), each.parts) for each in again.abilities}
    names = [each.name for each in creature.abilities if (fold(each.name), each.parts) not in read]
    now = _numbers(again)
    names += [label for label, value in _numbers(creature).items() if now[label] != value]
    return [f"{creature.name}'s {name}" for name in names]


def _numbers(creature: Creature) -> dict[str, object]:
    return {
        "tier": creature.tier,
        "role": fold(creature.role),
        "Difficulty": creature.evasion,
        "thresholds": creature.thresholds,
        "HP": creature.hp.max,
        "Stress": creature.stress.max,
        "Armor Slots": creature.armor.max,
        "death moves": creature.death_moves,
    }
