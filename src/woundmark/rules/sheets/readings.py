"""The numbers that abilities read from a creature, and the modifiers that stand on it."""

from collections.abc import Callable, Iterator

from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.amounts import (
    BEST_TRAIT,
    CARDS,
    SHEET,
    SIGNS,
    TRAITS,
    VITALS,
    Term,
    dice_of,
    has_dice,
    is_steady,
    terms,
)
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rest, Rules
from woundmark.rules.model.parts import Modify, Test
from woundmark.rules.model.scene import Downtime
from woundmark.text import fold

Holder = Ability | Condition


def tier(rules: Rules, creature: Creature) -> int | None:
    if creature.level is None:
        return creature.tier
    return rules.tier_at(creature.level)


def proficiency(rules: Rules, creature: Creature) -> int | None:
    """It rises with each tier, and when a player buys it."""
    return None if creature.level is None else (tier(rules, creature) or 1) + creature.build.proficiency


def traits(creature: Creature) -> dict[str, int]:
    """A change that reads the sheet meets the traits with only their plain changes, so their order is no matter."""
    plain = dict.fromkeys(TRAITS, 0) | dict(creature.build.traits)
    later = []
    for _, modifier, tests in in_force(creature):
        if modifier.stat not in plain:
            continue
        if not tests and modifier.amount.lstrip("-").isdigit():
            plain[modifier.stat] += int(modifier.amount)
        else:
            later.append((modifier, tests))
    if not later:
        return plain

    def read(term: Term) -> int:
        if term.stat in CARDS:
            return len(loadout(creature, term.stat.removesuffix(" cards")))
        known = {**plain, "spellcast": plain.get(creature.build.spellcast, 0), "level": creature.level or 0}
        return known.get(term.stat, 0)

    found = dict(plain)
    for modifier, tests in later:
        if _all_hold(creature, tests, lambda amount: dice_of(amount, read).bonus):
            found[modifier.stat] += dice_of(modifier.amount, read).bonus
    return found


def best_trait(creature: Creature) -> str:
    found = traits(creature)
    return max(found, key=found.__getitem__)


def reading(rules: Rules, creature: Creature, stat: str) -> int:
    build = creature.build
    if stat in TRAITS:
        return traits(creature)[stat]
    if stat == BEST_TRAIT:
        return max(traits(creature).values())
    if stat == "spellcast":
        return traits(creature).get(build.spellcast, 0)
    if stat in CARDS:
        return len(loadout(creature, stat.removesuffix(" cards")))
    worn = build.armor.slots is not None if build.armor else build.thresholds is not None
    values = {
        "level": creature.level,
        "tier": tier(rules, creature) or 1,
        "proficiency": proficiency(rules, creature) or 1,
        "armor score": creature.armor.max,
        "armor worn": worn,
        "major": creature.thresholds.major,
        "severe": creature.thresholds.severe,
        "hp slots": creature.hp.max,
        "hp left": creature.hp.left,
        "hp marked": creature.hp.marked,
        "stress left": creature.stress.left,
        "stress marked": creature.stress.marked,
        "slots left": creature.armor.left,
        "slots marked": creature.armor.marked,
        "hope": creature.hope.left,
        "bloodied": creature.is_bloodied,
    }
    return int(values[stat] or 0)


def loadout(creature: Creature, domain: str) -> set[str]:
    """Its cards of that domain that are not in the vault. A stance is off until it is used, and counts."""
    cards = [ability for ability in creature.abilities if ability.domain == domain]
    return {ability.card or ability.name for ability in cards if ability.on or ability.is_stance}


def number(rules: Rules, creature: Creature, amount: str, tokens: int = 0) -> int:
    """An amount with no dice, that reads only the creature itself."""
    return dice_of(amount, lambda term: tokens if term.stat == "tokens" else reading(rules, creature, term.stat)).bonus


def holders(creature: Creature) -> list[Holder]:
    """Whatever has parts that count for it now."""
    return [*(ability for ability in creature.abilities if ability.on), *creature.conditions]


def in_force(creature: Creature) -> Iterator[tuple[Holder, Modify, tuple[Test, ...]]]:
    """Each modifier that needs no choice, with all its tests."""
    for holder in holders(creature):
        for part in holder.parts:
            if part.kind in ("passive", "stance"):
                yield from ((holder, modifier, part.tests + modifier.tests) for modifier in part.modifiers)


def stands_firm(modifier: Modify, tests: tuple[Test, ...]) -> bool:
    """Whether a modifier of the sheet stays as it is until an ability is switched, or a condition comes or goes."""
    for test in tests:
        if test.kind not in ("has", "type", "severity", "compare"):
            return False
        if any(has_dice(amount) or not is_steady(amount) for amount in test.amounts):
            return False
    return is_steady(modifier.amount)


def sheet_bonus(rules: Rules, creature: Creature, holder: Holder, modifier: Modify, tests: tuple[Test, ...]) -> int:
    """What a modifier adds to a number on the sheet. One that depends on the attack adds nothing there."""
    amounts = [modifier.amount, *(word for test in tests for word in test.amounts)]
    if not all(map(_reads_only_its_owner, amounts)):
        return 0
    if not _all_hold(creature, tests, lambda amount: number(rules, creature, amount, holder.tokens)):
        return 0
    return number(rules, creature, modifier.amount, holder.tokens)


def _all_hold(creature: Creature, tests: tuple[Test, ...], value_of: Callable[[str], int]) -> bool:
    """A test that the sheet alone cannot settle does not."""
    for test in tests:
        if test.kind == "compare":
            left, right = map(value_of, test.amounts)
            holds = SIGNS[test.words[1]](left, right)
        elif test.kind == "has":
            holds = not states(creature).isdisjoint(map(fold, test.words))
        elif test.kind in ("type", "severity"):
            continue  # these limit what the same part does to a hit
        else:
            return False
        if holds == test.negated:
            return False
    return True


def states(creature: Creature) -> frozenset[str]:
    """Its conditions, what they count as, and the stances that are on, less any that it cannot have."""
    found = {condition.name for condition in creature.conditions}
    found |= {ability.name for ability in creature.abilities if ability.on and ability.is_stance}
    for _, modifier, tests in in_force(creature):
        if modifier.stat == "counts as" and not tests:
            found.update(modifier.words)
    return frozenset(map(fold, found)).difference(barred(creature))


def barred(creature: Creature) -> dict[str, str]:
    """Each condition that it cannot have, and the ability that says so."""
    found = {}
    for holder, modifier, _ in in_force(creature):
        if modifier.stat == "bars":
            found.update({fold(word): holder.name for word in modifier.words})
    return found


def total_of(rules: Rules, creature: Creature, stat: str) -> int:
    return sum(
        sheet_bonus(rules, creature, holder, modifier, tests)
        for holder, modifier, tests in in_force(creature)
        if modifier.stat == stat
    )


def hope_slots(rules: Rules, creature: Creature) -> int:
    """Before any scars."""
    slots = rules.kind(creature).hope_slots
    return max(0, slots + total_of(rules, creature, "hope slots")) if slots else 0


def rest_moves(creature: Creature, rules: Rules, plan: Rest, downtime: Downtime | None = None) -> int:
    """How many it has left."""
    made = sum(id == creature.id for id, _ in downtime.made) if downtime else 0
    return (
        plan.picks + total_of(rules, creature, "rest moves") - made if plan.picks and not creature.is_companion else 0
    )


def _reads_only_its_owner(amount: str) -> bool:
    """With no dice, no target and nothing that is happening."""
    for term in terms(amount):
        if term.of_target or term.dice.pools or term.stat not in ("", *SHEET, *VITALS):
            return False
    return True
