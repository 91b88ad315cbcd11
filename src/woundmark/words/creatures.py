"""A creature and its rules, in words."""

import re

from woundmark.rules import Condition, Creature, Ruleset, Track
from woundmark.rules.sheets.derived import Share, shares
from woundmark.rules.sheets.readings import barred
from woundmark.text import counted
from woundmark.words.abilities import attack_line, ends_of
from woundmark.words.steps import ending


def left(track: Track) -> str:
    return f"{track.left} of {track.max} left"


def experiences(creature: Creature) -> str:
    """As its description lists them, which is where an import keeps them."""
    found = re.search(r"\bExperiences?: (.+?)\.?(?: (?:Weapon|Range): .*)?$", creature.description)
    return found[1] if found else ""


def title(creature: Creature) -> str:
    """Such as `level 3 guardian in chainmail` or `tier 1 Solo`."""
    if creature.is_companion:
        return f"{creature.companion_of}'s companion"
    build = creature.build
    words = []
    if creature.level:
        words.append(f"level {creature.level}")
    if creature.tier is not None:
        words.append(f"tier {creature.tier}")
    role = creature.role
    if not role and build.character_class:
        role = build.character_class.name
    words += filter(None, [build.community, build.ancestry, build.transformation, role])
    if build.subclass:
        words.append(f"({build.subclass})")
    if creature.environment or not role:
        words.append(sort_of(creature))
    if build.armor:
        words.append(f"in {build.armor.name}" if creature.level else f"in {build.armor.name} armor")
    if build.shield:
        words.append("with a shield")
    return " ".join(words)


def sort_of(creature: Creature) -> str:
    if creature.environment:
        return "environment"
    if creature.minion:
        return "Minion"
    return "adversary" if creature.adversary else "character"


def summary(creature: Creature, rules: Ruleset) -> str:
    facts = [title(creature)]
    if creature.is_companion:
        facts.append(f"{creature.stress.max} Stress")
    if creature.hp.max:
        thresholds = str(creature.thresholds)
        facts.append(f"{creature.hp.max} HP")
        facts.append("no thresholds (every hit is minor)" if thresholds == "none" else f"thresholds {thresholds}")
    if creature.evasion is not None:
        facts.append(f"{rules.evasion_word(creature)} {creature.evasion}")
    if rules.has_armor_slots and creature.is_character:
        facts.append(counted(creature.armor.max, "Armor Slot"))
    facts += [ability.name for ability in creature.abilities if ability.parts and ability.origin != "standard"]
    if creature.standard:
        facts.append(f"attack {attack_line(creature.standard)}")
    return ", ".join(facts)


def condition(creature: Creature) -> str:
    """All that players learn of an adversary's wounds."""
    if creature.status != "standing":
        return "down" if creature.status == "death-move" else creature.status
    if creature.is_bloodied and not creature.environment:
        return "bloodied"
    return "hurt" if creature.hp.marked else "unhurt"


def tags(creature: Creature, rules: Ruleset) -> list[str]:
    """Whatever is true of it right now that its boxes do not show."""
    standing = creature.status == "standing"
    found = [] if standing else [_how_it_is_down(creature)]
    if creature.rounds_left:
        found.append(f"{counted(creature.rounds_left, 'round')} left")
    if creature.waiting:
        found.append(f"{counted(len(creature.waiting), 'hit')} waiting")
    if standing and is_exposed(creature, rules) and all(each.name != "Vulnerable" for each in creature.conditions):
        found.append("Vulnerable")
    found += map(condition_tag, creature.conditions)
    if standing and creature.horde and creature.is_bloodied:
        found.append("weakened")
    found += [ability.name for ability in creature.abilities if ability.is_stance and ability.on]
    if creature.scars:
        found.append(counted(creature.scars, "scar"))
    found += [penalty.text for penalty in creature.penalties if penalty.text]
    if creature.benched:
        found.append("benched")
    if creature.hidden:
        found.append("hidden")
    return found


def condition_tag(condition: Condition) -> str:
    return f"{condition.name} ×{condition.tokens}" if condition.tokens else condition.name


def _how_it_is_down(creature: Creature) -> str:
    if creature.is_companion:
        return "out of the scene"
    return "must make a death move" if creature.status == "death-move" else creature.status


def traits(creature: Creature) -> list[str]:
    holds = {
        f"Minion ({creature.minion})": creature.minion,
        f"Horde ({creature.horde})": creature.horde,
        f"Relentless ({creature.relentless})": creature.relentless > 1,
        "makes death moves": creature.adversary and creature.death_moves,
        "makes the default choice": creature.auto,
    }
    return [trait for trait in holds if holds[trait]]


def is_exposed(creature: Creature, rules: Ruleset) -> bool:
    """Whether it is Vulnerable because all its Stress is marked."""
    full = creature.stress.max > 0 and not creature.stress.left
    return rules.full_stress_exposes and full and "vulnerable" not in barred(creature)


def condition_line(condition: Condition) -> str:
    if not (ends := ends_of(condition)):
        return condition_tag(condition)
    return f"{condition_tag(condition)} until {ending(' or '.join(ends))}"


def derivations(creature: Creature, rules: Ruleset, *, only_sums: bool = False) -> list[str]:
    """Such as `Thresholds 9/17 = chainmail 7/15 + level 1`. `only_sums` leaves out what was just typed on the sheet."""
    sources = shares(rules, creature)
    sums = {
        f"Thresholds {creature.thresholds}": [_threshold_term(each) for each in sources if each.major or each.severe]
    }
    if creature.evasion is not None:
        evasion = f"{rules.evasion_word(creature)} {creature.evasion}"
        sums[evasion] = [f"{each.source} {each.evasion}" for each in sources if each.evasion]
    sums[f"Armor Slots {creature.armor.max}"] = [f"{each.source} {each.slots}" for each in sources if each.slots]
    lines = []
    for result, terms in sums.items():
        was_typed = len(terms) == 1 and terms[0].rpartition(" ")[0] == "sheet"
        if terms and not (only_sums and was_typed):
            lines.append(f"{result} = {' + '.join(terms)}")
    return lines


def _threshold_term(share: Share) -> str:
    if share.major != share.severe:
        return f"{share.source} {share.major or 'none'}/{share.severe or 'none'}"
    return share.source if share.source.startswith("level ") else f"{share.source} {share.major}"


def rules_summary(rules: Ruleset) -> str:
    facts = [rules.game.capitalize()]
    if rules.massive != "off":
        facts.append("Massive on" if rules.massive == "all" else "Massive for characters")
    if rules.halves == "down":
        facts.append("halves round down")
    if rules.vulnerability != 2:
        facts.append(f"vulnerability ×{rules.vulnerability:g}")
    return ", ".join(facts)
