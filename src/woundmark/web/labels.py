"""The short wording of a sheet and its forms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from woundmark.rules import Ability, Attack, Creature, Question, Ruleset, Severity, Step
from woundmark.rules.engine import TRACKS
from woundmark.rules.model import amounts
from woundmark.rules.model import creature as creature_model
from woundmark.rules.model.game import RestMove
from woundmark.rules.model.modifiers import EXTRA_SLOTS
from woundmark.rules.model.parts import STANDARD_CONDITIONS, Part, Price
from woundmark.rules.sheets import readings
from woundmark.rules.table import suggested_moves as suggested_moves  # for the templates
from woundmark.text import listed
from woundmark.words import creatures, steps
from woundmark.words.abilities import attack_line
from woundmark.words.english import says

STATUSES = list(steps.STATUSES)
TRAITS = [(trait, trait.title()) for trait in amounts.TRAITS]
CONDITIONS = STANDARD_CONDITIONS
ROLES = [role.title() for role in creature_model.ROLES]
TRACK_NAMES = {name: track.label for name, track in TRACKS.items()}
HALVES = [("", "full"), ("half", "half")]
ENDS = [
    ("scene", "the scene ends"),
    ("rest", "a rest"),
    ("healed", "it clears an HP"),
    ("acts", "it next acts"),
    ("hope", "it rolls with Hope"),
    ("hit", "it is hit"),
]
EXAMPLES = [
    "Hamstring: costs 1 stress, attack, 3d4+10 direct phy, makes vulnerable until healed",
    "Cinder Rain: costs 1 fear, all in far, agility reaction, 1d20+3 mag, half on a success",
    "Bloodlust: when it hits, gain 1 fear",
    "Stone Skin: reduce 1d4, only physical, costs 1 stress",
]
DEATH_PARAMETERS = {
    "target": "Who takes the last blow, if anyone",
    "using": "The attack or spell, if not the standard one",
    "to_stress": "How much of the Hope die clears Stress, if any",
    "penalty": "The lasting penalty",
    "debility": "Or the Aspect with a debility",
    "hp": "The HP that it clears",
}


class Ending(NamedTuple):
    name: str
    stance: bool


class TypedAttack(NamedTuple):
    """A standard attack as a form's fields."""

    line: str = ""
    to_hit: str = ""
    aspect: str = ""


def subtitle(creature: Creature) -> str:
    """Its title and traits, without saying "Horde" twice."""
    title, traits = creatures.title(creature), creatures.traits(creature)
    for trait in traits:
        role = creature.role or "Minion"
        same = role.partition(" (")[0] == trait.partition(" (")[0] and role in title
        title = title.replace(role, trait) if same else f"{title} · {trait}"
    return title


def bands(creature: Creature, rules: Ruleset) -> list[tuple[str, int | None, int]]:
    """Each band that it has, the threshold where the band starts, and its HP."""
    starts = {
        Severity.MAJOR: creature.thresholds.major,
        Severity.SEVERE: creature.thresholds.severe,
        Severity.MASSIVE: rules.massive_threshold(creature),
    }
    shown = {Severity.MINOR: None} | {band: start for band, start in starts.items() if start}
    return [(str(band), start, int(band)) for band, start in shown.items()]


def preview(told: Sequence[Step] | None, before_choice: bool) -> str:
    """What a hit would cost, in a few words. With no steps, dice are still to be rolled."""
    if told is None:
        return "The dice will decide."
    facts = {step.kind: step.facts for step in told}
    if "lost" not in facts:
        return "Already at 0 HP." if "already_down" in facts else "It will wait for a choice."
    severity = [step.facts["severity"] for step in told if "severity" in step.facts]
    path = " → ".join(map(str, dict.fromkeys([severity[0], severity[-1]]))).capitalize()
    more = f", and {facts['overflow']['minions']} more can fall" if "overflow" in facts else ""
    paid = [f"{step.facts['price']} {step.facts['what']}" for step in told if step.kind == "paid"]
    price = f" It costs {listed(paid)}." if paid else ""
    if "short_of_hope" in facts:
        price += f" That is {facts['short_of_hope']['short']} Hope short."
    if "status" in facts:
        price += " That is the last HP."
    return f"{path}: {facts['lost']['hp']} HP{', before the choice' if before_choice else ''}{more}.{price}"


def reserves(creature: Creature) -> str:
    """Such as `Left: 2 HP, 3 Armor, 5 Stress, 1 Hope.` On a phone, a question covers the boxes."""
    tracks = {"HP": creature.hp, "Armor": creature.armor, "Stress": creature.stress, "Hope": creature.hope}
    return f"Left: {', '.join(f'{track.left} {name}' for name, track in tracks.items() if track.max)}."


def further_slots(creature: Creature) -> str:
    """What lets it mark more than one Armor Slot against a hit."""
    always = [each for each in creature.abilities if each.on and each.kind in ("passive", "stance")]
    names = [each.name for each in always if each.modifier(EXTRA_SLOTS.name)]
    return f"By {listed(names, 'or')}" if names else ""


def type_choices(rules: Ruleset) -> list[str]:
    mixed = ["/".join(rules.types[:2])] if rules.mixed_types else []
    return [*rules.types, *rules.taken_as, *mixed]


def form_line(form: Ability) -> str:
    """Its bonuses and its attack."""
    bonuses = Part(effects=tuple(each for each in form.main.modifiers if each.stat != "form"))
    attacks = [part for part in form.parts if part.is_attack]
    return " ".join(filter(None, [says([replace(part, price=Price())]) for part in [bonuses, *attacks[:1]]]))


def attack_numbers(attack: Attack, rules: Ruleset) -> str:
    """Such as `+2 · 1d8+3 phy`."""
    sign = "" if str(attack.modifier)[0] == "-" else "+"
    found = attack.damage if attack.to_hit is None else f"{sign}{attack.modifier} · {attack.damage}"
    found = re.sub(r"(\d+d\d+)k([hl])(\d+)", _kept, found)
    for short, whole in reversed(rules.abbreviations.items()):
        if len(short) == 3:
            found = found.replace(whole, short)
    return found


def _kept(dice: re.Match[str]) -> str:
    return f"{'best' if dice[2] == 'h' else 'worst'} {dice[3]} of {dice[1]}"


def role(creature: Creature) -> str:
    """Such as `guardian 2 · werewolf`."""
    if creature.is_companion:
        return f"{creature.companion_of}'s companion"
    kind = creature.build.character_class
    calling = f"{kind.name if kind else ''} {creature.level or ''}".strip()
    return " · ".join(filter(None, [calling, creature.build.transformation]))


def facts(creature: Creature, rules: Ruleset) -> list[str]:
    """The top of a stat block."""
    found = [creatures.title(creature)]
    if creature.evasion is not None:
        found.append(f"{rules.evasion_word(creature)} {creature.evasion}")
    if creature.hp.max:
        found += [f"thresholds {creature.thresholds}", f"{creature.hp.max} HP"]
    if creature.stress.max:
        found.append(f"{creature.stress.max} Stress")
    if bonuses := [f"{trait.title()} {value}" for trait, value in traits(creature).items() if value]:
        found.append(", ".join(bonuses))
    return found


def traits(creature: Creature | None) -> dict[str, str]:
    known = readings.traits(creature) if creature else {}
    return {trait: f"{known[trait]:+}" if known.get(trait) else "" for trait in amounts.TRAITS}


def features(creature: Creature) -> list[Ability]:
    """Its abilities, less the standard attack and those that its subtitle names."""
    named = re.compile(r"(Minion|Horde|Relentless) \(")
    return [each for each in creature.abilities if each.origin != "standard" and not named.match(each.name)]


def copy_number(creature: Creature) -> str:
    return creature.name.removeprefix(creature.kind_name).strip() or "1"


def owes(creature: Creature) -> bool:
    return bool(creature.waiting) or creature.status == "death-move"


def endable(creature: Creature) -> dict[str, Ending]:
    """Its conditions and stances, by their tags."""
    found = {a.name: Ending(a.name, True) for a in creature.abilities if a.is_stance and a.on}
    return found | {creatures.condition_tag(each): Ending(each.name, False) for each in creature.conditions}


def verdicts(rules: Ruleset, reaction: bool, damage: bool) -> list[tuple[str, str]]:
    """What the GM can say beside each target."""
    if not reaction:
        return HALVES if damage and not rules.rolls_to_hit else []
    said = [("passed", "passed"), ("failed", "failed")]
    return [("", "roll"), *said] if rules.rolls_to_hit else said[::-1]


def is_rolled(defense: str, question: Question) -> bool:
    return all(option.rolls for option in question.options if defense in option.use) and not question.options[0].rolls


def example(rules: Ruleset) -> str:
    return f"costs 1 stress, attack, 2d6+1 {rules.types[0]}"


def preset_choices(rules: Ruleset) -> list[tuple[str, str]]:
    """Each name, and where it is from."""
    presets = rules.book.presets.values()
    return [(p.name, f"{p.of} {p.group} {p.level or ''}".strip()) for p in presets]


def weapon_choices(rules: Ruleset) -> list[tuple[str, str]]:
    return [(weapon.name, weapon.line) for weapon in rules.book.weapons.values()]


def subclass_choices(rules: Ruleset) -> list[tuple[str, str]]:
    return [(name, subclass.of) for name, subclass in rules.book.subclasses.items()]


def typed_attack(creature: Creature | None) -> TypedAttack:
    """Nothing if a named weapon gives it."""
    attack = creature.standard if creature and not creature.build.weapon else None
    roll = attack.main.roll if attack else None
    if attack is None or roll is None:
        return TypedAttack()
    parts = tuple(replace(p, roll=replace(roll, to_hit="", aspect="")) if p is attack.main else p for p in attack.parts)
    return TypedAttack(attack_line(replace(attack, parts=parts)), roll.to_hit, roll.aspect)


def rest_move(name: str, move: RestMove) -> str:
    return name.title() if move.track == "hope" else f"Clear {TRACKS[move.track].label}"
