"""What eases a hit as it arrives, or while it waits: an ally's defense, one remembered late, or a lucky die."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.combat.asking import amount_of, holds, passes, rolls_dice
from woundmark.rules.combat.boosts import is_boost
from woundmark.rules.combat.dodging import dodge
from woundmark.rules.combat.effects import play_riders
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Power
from woundmark.rules.combat.plans import plan_of, steady
from woundmark.rules.combat.prices import least_spent, pay, why_not
from woundmark.rules.combat.walls import by_chance, stand_of
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.amounts import is_steady
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.parts import PROTECTING, Modify, Part, Test


def arrive(fight: Fight, moment: Moment) -> None:
    """Before a hit is worked out."""
    for lent in moment.deed.lent:
        if lent.target is moment.target and not lent.paid and not is_boost(lent) and moment.hit:
            ease(fight, moment, lent)
    helpers = fight.watchers.get("aid")
    for helper in helpers if helpers and moment.target.hp <= fight.decider.aids_up_to else ():
        for power in helper.kit.aids if helper.adversary == moment.target.adversary else ():
            if fight.decider.minds(power, moment) and _gives_aid(fight, power, moment):
                break
    for power in by_chance(moment.target.kit) if moment.hit and moment.target.kit.guards else ():
        _try_luck(fight, power, moment)


def fits(fight: Fight, power: Power, moment: Moment) -> bool:
    """Whether a defense could be paid for, and would bear on this hit. Its `target` is whoever is hit."""
    if why_not(power, least_spent(power)) or not moment.amount or not moment.target.hp:
        return False
    stats = power.stats
    if stats <= {"evasion", "reroll"} and fight.rules.rolls_to_hit and moment.check is None:
        return False
    if stats == {"reroll damage"} and fight.log and not fight.log.rolled_damage:
        return False
    if stats == {"evasion"} and fight.rules.rolls_to_hit and not _could_dodge(power, moment):
        return False
    defense = stand_of(fight, moment).defense
    severity = defense.severity(defense.reduce(moment.amount))
    foreseen = replace(moment, severity=severity, hp=min(severity, moment.target.hp))
    tests = [test for test in power.part.tests if not rolls_dice(test)]
    return severity > 0 and all(passes(fight, test, power, moment.target, foreseen) for test in tests)


def ease(fight: Fight, moment: Moment, lent: Lent) -> None:
    """Pay for a defense now, and make it part of the hit. This may turn the hit into a miss, or move it."""
    power, log, aid = lent.power, fight.log, lent.aid
    owner, target = power.owner, moment.target
    if aid and not lent.anyway and not fits(fight, power, moment):
        useless = f"{power.name} would do nothing against that hit on {target.name}."
        raise NotAllowed(why_not(power, lent.spent) or useless)
    lent.paid = True
    if log:
        log.start()
        log.say(owner, "uses", feature=power.name, targets=target.name * (target is not owner))
    own = replace(moment, deed=Deed(owner, power, spent=lent.spent), riders=plan_of(power).riders, hit=None)
    pay(fight, power, lent.spent, own, spends_use=not power.part.spent_on)
    lucky = holds(fight, tuple(filter(rolls_dice, power.part.tests)), power, target, own)
    modifiers = []
    for mod in [mod for mod in power.mods if lucky and holds(fight, mod.tests, power, target, own)]:
        amount = amount_of(fight, mod.amount, power, target, own)
        if 0 < power.part.spent_on <= amount:
            owner.used[power.name] = owner.used.get(power.name, 0) + 1
        if mod.stat == "takes the hit":
            moment.target, moment.damage, moment.chosen, moment.told = owner, None, (), ()
        elif mod.stat == "evasion" and fight.rules.rolls_to_hit:
            if moment.margin is not None and amount > moment.margin:
                moment.told = ()
                if log:
                    log.say(target, "dodged", feature=power.name)
                dodge(fight, moment)
            elif moment.margin is not None:
                moment.margin -= amount
        elif moment.damage is not None and mod.stat in ("reduce", "evasion", "halve"):
            moment.damage = fight.rules.halve(moment.damage) if mod.stat == "halve" else max(0, moment.damage - amount)
        elif mod.stat in PROTECTING or mod.stat == "evasion":
            modifiers.append(Modify("reduce" if mod.stat == "evasion" else mod.stat, str(max(0, amount)), mod.words))
    _add(moment, power, modifiers)
    if moment.target is not target:
        moment.answer = None
    if aid and (aid.slots is not None or aid.use):
        moment.answer = Answer(aid.slots, aid.use, blind=True)
    play_riders(fight, replace(own, landed=True, saved=0))


def _could_dodge(power: Power, moment: Moment) -> bool:
    """An amount that depends on what is spent might be enough."""
    if moment.margin is None or not all(is_steady(mod.amount) for mod in power.mods):
        return moment.margin is not None
    return sum(steady(mod.amount, power).max for mod in power.mods) > moment.margin


def _gives_aid(fight: Fight, power: Power, moment: Moment) -> bool:
    helper, target = power.owner, moment.target
    is_meant = (helper is not target) == (power.part.reach.side == "allies")
    if not (is_meant and moment.hit and helper.is_fighting) or helper.creature.is_secret:
        return False
    if any(
        lent.power.owner is helper and lent.power.name == power.name and is_boost(lent) for lent in moment.deed.lent
    ):
        return False
    if any(each.name == power.name for each in moment.eased) or not fits(fight, power, moment):
        return False
    if lent := fight.decider.aid(fight, power, moment):
        ease(fight, moment, lent)
    return lent is not None


def _try_luck(fight: Fight, power: Power, moment: Moment) -> None:
    other, mods = None if moment.vague else moment.deed.actor, []
    if holds(fight, _asked(power), power, other, moment):
        mods = [mod for mod in power.mods if holds(fight, mod.tests, mod.power, other, moment)]
    _add(moment, power, [Modify(mod.stat, mod.amount, mod.words) for mod in mods])


def _asked(power: Power) -> tuple[Test, ...]:
    return tuple(test for test in power.part.tests if test.kind != "severity")


def _add(moment: Moment, power: Power, modifiers: list[Modify]) -> None:
    graded = tuple(test for test in power.part.tests if test.kind == "severity")
    steps = [modifier for modifier in modifiers if modifier.stat in ("step down", "extra hp")]
    parts = (Part(effects=tuple(steps), tests=graded), Part(effects=tuple(m for m in modifiers if m not in steps)))
    moment.eased += (Condition(power.name, parts=tuple(part for part in parts if part.effects)),)
