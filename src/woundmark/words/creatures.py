"""Creatures, their choices and their rules, in words."""

from msgspec.structs import replace

from woundmark.rules import Ability, Condition, Creature, Option, Question, Ruleset, Track
from woundmark.rules.model.ability import UNNAMED_ATTACK
from woundmark.rules.model.parts import Damage, Modify, Part, Price
from woundmark.rules.sheets.derived import Share, shares
from woundmark.rules.sheets.readings import barred
from woundmark.text import counted, listed
from woundmark.words.steps import ending


def left(track: Track) -> str:
    return f"{track.left} of {track.max} left"


def title(creature: Creature) -> str:
    """Such as `level 3 guardian in chainmail` or `tier 1 Solo`."""
    if creature.is_companion:
        return f"{creature.companion_of}'s companion"
    build = creature.build
    words: list[object] = [
        creature.level and f"level {creature.level}",
        creature.tier is not None and f"tier {creature.tier}",
        build.community,
        build.ancestry,
        build.transformation,
        creature.role or (build.character_class and build.character_class.name),
    ]
    if build.subclass:
        words.append(f"({build.subclass})")
    if creature.environment:
        words.append("environment")
    elif not (creature.role or build.character_class):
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
        creature.is_companion and f"{creature.stress.max} Stress",
        creature.hp.max and f"{creature.hp.max} HP",
        creature.hp.max
        and (f"thresholds {thresholds}" if thresholds != "none" else "no thresholds (every hit is minor)"),
        creature.evasion is not None and f"{rules.evasion_word(creature)} {creature.evasion}",
        rules.has_armor_slots and creature.is_character and counted(creature.armor.max, "Armor Slot"),
        *[ability.name for ability in creature.abilities if ability.parts and ability.origin != "standard"],
        creature.standard and f"attack {attack_line(creature.standard)}",
    ]
    return ", ".join(str(fact) for fact in facts if fact)


def condition(creature: Creature) -> str:
    """All that players learn of an adversary's wounds."""
    if creature.status != "standing":
        return "down" if creature.status == "death-move" else creature.status
    return (
        "bloodied" if creature.is_bloodied and not creature.environment else "hurt" if creature.hp.marked else "unhurt"
    )


def tags(creature: Creature, rules: Ruleset) -> list[str]:
    """Whatever is true of it right now that its boxes do not show."""
    standing = creature.status == "standing"
    found = [
        not standing and _how_it_is_down(creature),
        creature.rounds_left and f"{counted(creature.rounds_left, 'round')} left",
        creature.waiting and f"{counted(len(creature.waiting), 'hit')} waiting",
        standing
        and is_exposed(creature, rules)
        and all(c.name != "Vulnerable" for c in creature.conditions)
        and "Vulnerable",
        *[each.name + (f" ×{each.tokens}" if each.tokens else "") for each in creature.conditions],
        standing and creature.horde and creature.is_bloodied and "weakened",
        *[ability.name for ability in creature.abilities if ability.is_stance and ability.on],
        creature.scars and counted(creature.scars, "scar"),
        *[penalty.text for penalty in creature.penalties],
        creature.benched and "benched",
        creature.hidden and "hidden",
    ]
    return [tag for tag in found if isinstance(tag, str) and tag]


def _how_it_is_down(creature: Creature) -> str:
    if creature.is_companion:
        return "out of the scene"
    return "must make a death move" if creature.status == "death-move" else creature.status


def traits(creature: Creature) -> list[str]:
    found = [
        creature.minion and f"Minion ({creature.minion})",
        creature.horde and f"Horde ({creature.horde})",
        creature.relentless > 1 and f"Relentless ({creature.relentless})",
        creature.adversary and creature.death_moves and "makes death moves",
        creature.auto and "makes the default choice",
    ]
    return [trait for trait in found if trait]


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
    partly = "partly " * any(part.kind == "action" and not part.uses for part in ability.parts)
    found = [
        "off" if not ability.on else "on" if ability.is_stance else "",
        f"{partly}spent until the next {per}" if 0 < uses <= ability.used else "",
        f"{uses - ability.used} of {uses} left" if ability.used < uses > 1 else "",
        counted(ability.tokens, "token") if ability.tokens else "",
        f"holds {listed(map(str, ability.kept))}" if ability.kept else "",
    ]
    return ", ".join(filter(None, found))


def held(creature: Creature) -> list[str]:
    """The tokens and dice on its abilities, and the uses that are gone: what would otherwise be kept on paper."""
    changed = [each for each in creature.abilities if each.kept or each.tokens or each.used]
    return [f"{ability.name}: {state}" for ability in changed if (state := ability_state(ability))]


def price(cost: Price) -> str:
    """Such as `1 Stress`."""
    names = {"Stress": cost.stress, "Hope": cost.hope, "Fear": cost.fear, "slot": cost.armor, "HP": cost.hp}
    names[cost.tokens_of or "token"] = cost.tokens
    found = [f"{n}{' or more' if cost.variable else ''} {what}" for what, n in names.items() if n]
    return " + ".join(found + ["a die"] * cost.die)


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
    ordered = [*([first.removesuffix(" damage")] if first else []), *(c for c in clauses if c is not first)]
    return (f"{attack.name}: " if attack.name != UNNAMED_ATTACK else "") + ", ".join(ordered)


def condition_line(condition: Condition) -> str:
    tokens = f" ×{condition.tokens}" if condition.tokens else ""
    return condition.name + tokens + (f" until {ending(' or '.join(condition.until))}" if condition.until else "")


def derivations(creature: Creature, rules: Ruleset) -> list[str]:
    """Such as `Thresholds 9/17 = chainmail 7/15 + level 1 + unwavering 1`."""
    sources = shares(rules, creature)

    def pair(part: Share) -> str:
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
