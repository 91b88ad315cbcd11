"""Reading an ability's amounts and tests against the fight."""

from collections.abc import Callable
from functools import lru_cache

from woundmark.dice import Dice, roll
from woundmark.rules.combat.fight import Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.amounts import SCENE, WEAPONS, Term, dice_of, terms
from woundmark.rules.model.parts import FAR, SEVERITIES, Test
from woundmark.rules.sheets.readings import SIGNS
from woundmark.text import fold

_VITALS: dict[str, Callable[[Fighter], int]] = {
    "hp left": lambda who: who.hp,
    "hp marked": lambda who: who.creature.hp.max - who.hp,
    "stress left": lambda who: who.stress,
    "stress marked": lambda who: who.creature.stress.max - who.stress,
    "slots left": lambda who: who.slots,
    "slots marked": lambda who: who.slots_max - who.slots,
    "hope": lambda who: who.hope,
    "bloodied": lambda who: 2 * who.hp <= who.creature.hp.max,
}
_HAPPENING: dict[str, Callable[[Moment], int]] = {
    "hp dealt": lambda moment: moment.hp,
    "slots used": lambda moment: moment.slots,
    "slots destroyed": lambda moment: moment.destroyed,
    "targets hit": lambda moment: moment.deed.hits,
    "place": lambda moment: moment.place + 1,
    "that many": lambda moment: moment.deed.last,
    "roll total": lambda moment: moment.check.total if moment.check else 0,
    "hope die": lambda moment: moment.check.faces[0] if moment.check and moment.check.faces else 0,
    "fear die": lambda moment: moment.check.faces[1] if moment.check and moment.check.faces[1:] else 0,
}


def dice_for(fight: Fight, amount: str, power: Power, other: Fighter | None, moment: Moment) -> Dice:
    """`other` is whoever the amount's `target` means."""
    return dice_of(amount, lambda term: _read(fight, term, power, other, moment))


def amount_of(fight: Fight, amount: str, power: Power, other: Fighter | None, moment: Moment) -> int:
    """With any dice rolled, and told."""
    if amount.isdigit():
        return int(amount)
    if read := _VITALS.get(amount):
        return int(read(power.owner))
    if amount in _HAPPENING:
        return _HAPPENING[amount](moment)
    dice = dice_for(fight, amount, power, other, moment)
    if not dice.pools:
        return dice.bonus
    rolled = roll(dice, fight.roller(f"{power.name} {amount}", moment.deed.own and power.owner is moment.deed.actor))
    if fight.log:
        fight.log.say(power.owner, "rolled", feature=power.name, roll=str(rolled))
    return rolled.total


def holds(fight: Fight, tests: tuple[Test, ...], power: Power, other: Fighter | None, moment: Moment) -> bool:
    for test in tests:  # noqa: SIM110 - a forecast asks this millions of times
        if not passes(fight, test, power, other, moment):
            return False
    return True


def passes(fight: Fight, test: Test, power: Power, other: Fighter | None, moment: Moment) -> bool:
    """A test of someone who is not known passes, and leaves the table to judge."""
    kind, words = test.kind, test.words
    if kind == "compare":
        if other is None and reads_target(test):
            return True
        left = amount_of(fight, words[0], power, other, moment)
        found = SIGNS[words[1]](left, amount_of(fight, words[2], power, other, moment))
    elif kind == "result":
        found = not _results(moment).isdisjoint(words)
    elif kind == "severity":
        found = moment.hit is not None and str(moment.severity.for_features) in words
    elif (
        kind == "type" and not moment.landed and moment.deed.power.plan
    ):  # a miss has the type that it would have dealt
        return bool(moment.deed.power.plan.deals(test))
    elif kind == "type":
        found = moment.hit is not None and any(kind in words for kind in fight.rules.check_hit(moment.hit))
    elif kind == "which":
        return moment.vague or is_sort(test, power, moment.tags)
    elif kind in ("within", "eyes"):
        return (not test.negated) if kind == "within" and words[0] in FAR else fight.decider.sees(test, power, moment)
    elif (who := power.owner if kind == "has" else other) is None:
        return True
    elif kind == "gave":
        found = any(each.source == power.owner.id and fold(each.name) in map(fold, words) for each in who.conditions)
    else:
        found = any(map(who.is_in, map(str.casefold, words)))
    return found != test.negated


def is_sort(test: Test, power: Power, tags: frozenset[str]) -> bool:
    """Whether an action with these tags passes a `which` test."""
    return (
        tags.isdisjoint([power.own_tag if word == "this" else word.casefold() for word in test.words]) == test.negated
    )


def is_for(power: Power, tags: frozenset[str]) -> bool:
    """Whether an action with these tags passes all its `which` tests."""
    return all(is_sort(test, power, tags) for test in power.part.tests if test.kind == "which")


def needs_eyes(test: Test) -> bool:
    return test.kind == "eyes" or (test.kind == "within" and test.words[0] not in FAR)


def reads_target(test: Test) -> bool:
    if test.kind == "compare":
        return any(term.of_target for amount in test.amounts for term in terms(amount))
    return test.kind in ("target has", "gave")


@lru_cache(maxsize=4096)
def rolls_dice(test: Test) -> bool:
    return any(term.dice.pools for amount in test.amounts for term in terms(amount))


def with_proficiency(dice: Dice, owner: Fighter, more: int = 0) -> Dice:
    """A character's `d8+3` rolls Proficiency dice."""
    if not dice.pools or owner.creature.level is None:
        return dice
    pool = dice.pools[0]
    count = (pool.count if pool.counted else owner.kit.reading("proficiency")) + more
    return Dice((pool.resized(max(1, count)), *dice.pools[1:]), dice.bonus)


def _results(moment: Moment) -> set[str]:
    found = {"success" if moment.success else "failure"}
    if check := moment.check:
        found.add("hope" if check.hope else "fear" if check.fear else "")
        found.add("critical" if check.critical else "")
    return found


def _read(fight: Fight, term: Term, power: Power, other: Fighter | None, moment: Moment) -> int | Dice:
    stat, who = term.stat, other if term.of_target else power.owner
    if who is None:
        return 0
    if read := _VITALS.get(stat):
        return read(who)
    if stat in _HAPPENING:
        return _HAPPENING[stat](moment)
    if stat == "spent":
        return next((lent.spent for lent in moment.deed.lent if lent.power.name == power.name), moment.deed.spent)
    if stat.endswith("tokens"):
        name = stat.removesuffix("tokens").strip() or fold(power.name)
        return sum(count for holder, count in who.tokens.items() if fold(holder) == name)
    if stat == "allies":
        return len(fight.side(who.adversary)) - who.is_fighting
    if stat in SCENE:
        return fight.fear if stat == "fear" else fight.characters
    if stat in WEAPONS:
        return _weapon_dice(stat, who)
    return who.kit.reading(stat)


def _weapon_dice(stat: str, who: Fighter) -> Dice:
    seconds = (power for power in who.kit.powers if power.origin == "secondary" and power.part.damage)
    weapon = next(seconds, None) if stat == "secondary die" else who.kit.standard
    if weapon is None or weapon.part.damage is None or weapon.part.damage.amount in SEVERITIES:
        return Dice()
    plain = [term.dice for term in terms(weapon.part.damage.amount) if not term.stat] or [Dice()]
    return (
        with_proficiency(plain[0], who) if stat == "weapon" else Dice(tuple(p.resized(1) for p in plain[0].pools[:1]))
    )
