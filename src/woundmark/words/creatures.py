"""Creatures, their choices and their rules, in words."""

from woundmark.rules import Creature, Feature, Note, Option, Question, Ruleset, Track
from woundmark.rules.attacking import is_exposed
from woundmark.rules.derived import Part, parts
from woundmark.rules.feature_line import write_feature
from woundmark.text import counted, listed


def left(track: Track) -> str:
    return f"{track.left} of {track.max} left"


def title(creature: Creature) -> str:
    """Such as `level 3 guardian in chainmail` or `tier 1 Solo`."""
    build = creature.build
    words: list[object] = [
        creature.level and f"level {creature.level}",
        creature.tier is not None and f"tier {creature.tier}",
        creature.role or (build.character_class and build.character_class.name),
    ]
    if not (creature.role or build.character_class):
        words.append("Minion" if creature.minion else "adversary" if creature.adversary else "character")
    words += [
        build.armor and f"in {build.armor.name}{'' if creature.level else ' armor'}",
        build.shield and "with a shield",
    ]
    return " ".join(str(word) for word in words if word)


def summary(creature: Creature, rules: Ruleset) -> str:
    thresholds = str(creature.thresholds)
    facts = [
        title(creature),
        f"{creature.hp.max} HP",
        f"thresholds {thresholds}" if thresholds != "none" else "no thresholds (every hit is minor)",
        creature.evasion is not None and f"{rules.evasion_word(creature)} {creature.evasion}",
        rules.has_armor_slots and not creature.adversary and counted(creature.armor.max, "Armor Slot"),
        *[trait for trait in traits(creature) if not trait.startswith("makes")],
        *[feature.name for feature in creature.features],
        creature.attacks and f"attack {creature.attacks[0]}",
    ]
    return ", ".join(fact for fact in facts if fact)


def condition(creature: Creature) -> str:
    """All that players learn of an adversary's wounds."""
    if creature.status != "standing":
        return "down" if creature.status == "death-move" else creature.status
    return "bloodied" if creature.is_bloodied else "hurt" if creature.hp.marked else "unhurt"


def tags(creature: Creature, rules: Ruleset) -> list[str]:
    """Whatever is true of it right now that its boxes do not show."""
    standing = creature.status == "standing"
    found = [
        not standing and creature.status.replace("death-move", "must make a death move"),
        creature.rounds_left and f"{counted(creature.rounds_left, 'round')} left",
        creature.waiting and f"{counted(len(creature.waiting), 'hit')} waiting",
        standing and is_exposed(rules, creature, creature.stress.left) and "Vulnerable",
        standing and creature.horde and creature.is_bloodied and "weakened",
        *[feature.name for feature in creature.features if feature.stance and feature.on],
        creature.scars and counted(creature.scars, "scar"),
        *[penalty.text for penalty in creature.penalties],
        creature.benched and "benched",
        creature.hidden and "hidden",
    ]
    return [tag for tag in found if isinstance(tag, str) and tag]


def traits(creature: Creature) -> list[str]:
    found = [
        creature.minion and f"Minion ({creature.minion})",
        creature.horde and f"Horde ({creature.horde})",
        creature.relentless > 1 and f"Relentless ({creature.relentless})",
        creature.adversary and creature.death_moves and "makes death moves",
        creature.auto and "makes the default choice",
    ]
    return [trait for trait in found if trait]


def feature_effect(feature: Feature) -> str:
    state = "off" if not feature.on else "on" if feature.stance else ""
    uses = f"{feature.uses - feature.used} of {feature.uses} uses left" if feature.uses > 1 else ""
    uses = f"spent until the next {feature.per}" if feature.is_spent else uses
    now = ", ".join(filter(None, [state, uses]))
    return write_feature(feature) + (f" ({now})" if now else "")


def note_state(note: Note) -> str:
    return " (applied)" if note.applied else " (not applied)" if note.is_unapplied else ""


def attack_line(creature: Creature, place: int, rules: Ruleset) -> str:
    """An attack as the sheet has it, and the dice that it now rolls if those differ."""
    written, rolled = creature.attacks[place], rules.attack_of(creature, place)
    return f"{written} (rolls {rolled.damage})" if rolled.damage != written.damage else str(written)


def derivations(creature: Creature, rules: Ruleset) -> list[str]:
    """Such as `Thresholds 9/17 = chainmail 7/15 + level 1 + unwavering 1`."""
    sources = parts(rules, creature)

    def pair(part: Part) -> str:
        if part.major == part.severe:
            return "" if part.source.startswith("level ") else f" {part.major}"
        return f" {part.major or 'none'}/{part.severe or 'none'}"

    sums = {
        f"Thresholds {creature.thresholds}": [p.source + pair(p) for p in sources if p.major or p.severe],
        f"{rules.evasion_word(creature)} {creature.evasion}": [f"{p.source} {p.evasion}" for p in sources if p.evasion],
        f"Armor Slots {creature.armor.max}": [f"{p.source} {p.slots}" for p in sources if p.slots],
    }
    return [f"{result} = {' + '.join(terms)}" for result, terms in sums.items() if terms and "None" not in result]


def rules_summary(rules: Ruleset) -> str:
    facts = [
        rules.game,
        {"off": "", "all": "Massive on", "characters": "Massive for characters"}[rules.massive],
        "halves round down" if rules.halves == "down" else "",
        f"vulnerability ×{rules.vulnerability:g}" if rules.vulnerability != 2 else "",
    ]
    return ", ".join(filter(None, facts))


def ask(question: Question) -> str:
    """Such as `Major, 2 HP. Mark an Armor Slot to take 1?`"""
    declined, *others = question.options
    severity = f"{str(question.severity).title()}, " if question.severity else ""
    if len(others) == 1:
        action = answer(others[0])
        return f"{severity}{cost(declined)} HP. {action[0].upper()}{action[1:]} to take {cost(others[0])}?"
    return f"{severity}{cost(declined)} HP. Spend something to take less?"


def answer(option: Option) -> str:
    slots = "an Armor Slot" if option.slots == 1 else f"{option.slots} Armor Slots"
    actions = [f"use {listed(option.use)}"] if option.use else []
    if option.slots:
        actions.append(f"then perhaps mark {slots}" if option.rolls else f"mark {slots}")
    return " and ".join(actions) or "take it"


def cost(option: Option) -> str:
    return str(option.least) if option.least == option.most else f"{option.least} to {option.most}"
