"""Creatures, their choices and their rules, in words."""

from msgspec.structs import replace

from woundmark.rules import Ability, Condition, Creature, Option, Question, Ruleset, Track
from woundmark.rules.model.ability import UNNAMED_ATTACK, Plays
from woundmark.rules.model.parts import Damage, Modify, Part, Price
from woundmark.rules.sheets.derived import Share, shares
from woundmark.rules.sheets.readings import barred
from woundmark.text import counted, listed
from woundmark.words.steps import ending

PLAYS: dict[Plays, str] = {
    "whole": "played in full",
    "part": "played in part",
    "text": "not played",
    "story": "story only",
}


def left(track: Track) -> str:
    return f"{track.left} of {track.max} left"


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


def line(ability: Ability | Condition) -> str:
    """What will be played, as it would be typed."""
    from woundmark.rules.notation import print_parts

    return print_parts(ability.parts)


def says(holder: Ability | Condition, owner: Creature) -> str:
    """What will be played, in plain English."""
    from woundmark.words import english

    return english.says(holder.parts, holder.name, adversary=owner.adversary)


def ability_state(ability: Ability) -> str:
    """Such as `on, 2 of 3 uses left`."""
    uses, per = ability.limit
    found = []
    if not ability.on:
        found.append("off")
    elif ability.is_stance:
        found.append("on")
    if 0 < uses <= ability.used:
        has_an_unlimited_action = any(part.kind == "action" and not part.uses for part in ability.parts)
        spent = "partly spent" if has_an_unlimited_action else "spent"
        found.append(f"{spent} until the next {per}")
    elif uses > 1:
        found.append(f"{uses - ability.used} of {uses} left")
    if ability.tokens:
        found.append(counted(ability.tokens, "token"))
    if ability.kept:
        found.append(f"holds {listed(map(str, ability.kept))}")
    return ", ".join(found)


def held(creature: Creature) -> list[str]:
    """The tokens and dice on its abilities, and the uses that are gone: what would otherwise be kept on paper."""
    changed = [each for each in creature.abilities if each.kept or each.tokens or each.used]
    return [f"{ability.name}: {state}" for ability in changed if (state := ability_state(ability))]


def price(cost: Price) -> str:
    """Such as `1 Stress`."""
    names = {"Stress": cost.stress, "Hope": cost.hope, "Fear": cost.fear, "slot": cost.armor, "HP": cost.hp}
    names[cost.tokens_of or "token"] = cost.tokens
    or_more = " or more" if cost.variable else ""
    found = [f"{amount}{or_more} {what}" for what, amount in names.items() if amount]
    if cost.die:
        found.append("a die")
    return " + ".join(found)


def damage_of(ability: Ability) -> list[str]:
    """Each amount that it can deal or add."""
    effects = [effect for part in ability.parts for effect in part.every_effect()]
    effects += [e for given in effects for part in getattr(given, "parts", ()) for e in part.every_effect()]
    adds = [e for e in effects if isinstance(e, Damage) or (isinstance(e, Modify) and e.stat in ("damage", "instead"))]
    return list(dict.fromkeys(effect.amount for effect in adds))


def attack_line(attack: Ability) -> str:
    """As a sheet has it, such as `Bite: 2d6+1 physical, +3 to hit`."""
    clauses = [clause for clause in line(attack).split(", ") if clause != "attack"]
    damage = attack.main.damage
    first = next((clause for clause in clauses if damage and clause.startswith(damage.amount)), None)
    if first:
        clauses.remove(first)
        clauses.insert(0, first.removesuffix(" damage"))
    text = ", ".join(clauses)
    return text if attack.name == UNNAMED_ATTACK else f"{attack.name}: {text}"


def condition_line(condition: Condition) -> str:
    if not condition.until:
        return condition_tag(condition)
    return f"{condition_tag(condition)} until {ending(' or '.join(condition.until))}"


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
    facts = [rules.game]
    if rules.massive != "off":
        facts.append("Massive on" if rules.massive == "all" else "Massive for characters")
    if rules.halves == "down":
        facts.append("halves round down")
    if rules.vulnerability != 2:
        facts.append(f"vulnerability ×{rules.vulnerability:g}")
    return ", ".join(facts)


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


def own_defense(holder: Ability | Condition) -> Part | None:
    return next((part for part in holder.parts if part.kind == "defense" and part.reach.side != "allies"), None)


def outlay(creature: Creature, option: Option) -> str:
    """What an answer costs besides its slots, such as `1 HP + 2 Stress`."""
    held: list[Ability | Condition] = [*creature.abilities, *creature.conditions]
    defenses = {each.name: own_defense(each) for each in held}
    prices = [part.price for name in option.use if (part := defenses.get(name))]
    stress, hope = sum(each.stress for each in prices), sum(each.hope for each in prices)
    summed = [Price(stress, hope), *(replace(each, stress=0, hope=0) for each in prices)]
    return " + ".join(filter(None, [f"{cost(option)} HP", *map(price, summed)]))


def cost(option: Option) -> str:
    return str(option.least) if option.least == option.most else f"{option.least} to {option.most}"


def marked(ability: Ability) -> list[tuple[str, bool]]:
    """Its text in pieces, each with whether it is left to the table."""
    pieces: list[tuple[str, bool]] = []
    rest = ability.text
    for words in filter(None, ability.left):
        before, found, after = rest.partition(words)
        if not found:  # it stands in the heading, or is in a typed line's own words
            continue
        if pieces and not before.strip():
            pieces[-1] = (pieces[-1][0] + before + found, True)
        else:
            pieces += [(before, False), (found, True)]
        rest = after
    return [(words, is_left) for words, is_left in (*pieces, (rest, False)) if words]
