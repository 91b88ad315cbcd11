"""A roll against a target or a Difficulty: who is hit, and the Hope and Fear that come of it."""

import re
from functools import partial

from msgspec.structs import replace

from woundmark.dice import Dice, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat import boosts, tracks
from woundmark.rules.combat.asking import amount_of, dice_for, holds
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.plans import Aim, Plan, plan_of
from woundmark.rules.combat.telling import say_edge, say_roll, tell_verdicts
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.hits import Check
from woundmark.rules.model.parts import AIMING, Part, Roll
from woundmark.text import fold, quoted, whole

HELP_DIE = 6


def roll_against(fight: Fight, deed: Deed, plan: Plan, moments: list[Moment]) -> Aim | None:
    """One roll, judged against each target. Returns what went into it, if dice decided it."""
    kind = plan.part.roll
    assert kind
    if deed.action.kind == "hit":  # the table says that it hit
        for moment in moments:
            moment.success = True
        return None
    judged = moments[:1] if kind.bursts and fight.rules.rolls_to_hit else moments
    aims, against = [], []
    for moment in judged:
        aims.append(aim := aim_of(fight, deed, plan, moment))
        if fight.rules.rolls_to_hit:
            against.append(kind.difficulty or evasion_of(fight, moment, aim))
    if fight.log:
        say_edge(fight.log, deed, plan)
    if not fight.rules.rolls_to_hit:
        for moment, aim in zip(judged, aims, strict=True):
            moment.edge, moment.success = aim.edge, True
        return None
    judge_roll(fight, deed, judged, aims, against, "to hit")
    for moment in moments[1:] if kind.bursts else ():
        moment.check, moment.landed, moment.success = judged[0].check, judged[0].landed, judged[0].success
    if fight.log and kind.difficulty:
        fight.log.say(deed.actor, "succeeds" if judged[0].landed else "fails", difficulty=kind.difficulty)
    elif fight.log:
        tell_verdicts(fight.rules, judged, against)
    return aims[0]


def judge_roll(
    fight: Fight, deed: Deed, moments: list[Moment], aims: list[Aim], against: list[int], purpose: str
) -> None:
    """Roll, with a partner's roll and any rerolls, and give each moment its result."""
    checks = _checks(fight, deed, aims, purpose)
    if deed.partner:
        checks = _better(fight, deed, deed.partner, checks, against, moments)
    _judge(moments, checks, against, aims)
    for lent in deed.lent:
        if boosts.rerolls(lent) and _is_wanted(lent, moments) and boosts.applies(fight, lent, moments[0]):
            moments[0].boosts += (lent,) * (lent not in moments[0].boosts)
            boosts.settle(fight, lent, moments[0])
            if fight.log:
                fight.log.say(deed.actor, "rerolls")
            again = deed
            if deed.action.rolled is not None:  # the total that was called held the bonuses, and new dice need them
                again = replace(deed, action=replace(deed.action, rolled=None))
                aims = list(map(partial(aim_of, fight, again, plan_of(deed.power)), moments))
            _judge(moments, _checks(fight, again, aims, f"{purpose} {lent.power.name}"), against, aims)


def reward(fight: Fight, deed: Deed, aim: Aim, moment: Moment) -> None:
    """The Hope or the Fear of an action roll."""
    check = moment.check
    assert check
    if check.hope:
        for roller in deed.rollers:
            if not aim.no_hope and roller.hope < roller.creature.hope.max:
                tracks.change_hope(fight, roller, 1)
            if check.critical and roller.stress < roller.creature.stress.max:
                tracks.clear(fight, roller, "stress", 1, moment)
    elif check.fear and fight.rules.most_fear:
        tracks.change_fear(fight, 2 if deed.partner else 1)


def roller_of(fighter: Fighter, trait: str, *, reaction: bool, difficulty: int = 0) -> Power:
    """A bare roll, as a power, so that the fighter's modifiers reach it like any other."""
    memo = fighter.kit.memo
    power: Power | None = memo.get(key := (trait, reaction, difficulty))
    if power is None:
        kind = Roll("reaction attack" if reaction else "roll", trait, difficulty=max(1, difficulty))
        power = memo[key] = Power(
            fighter.kit, Ability("Reaction roll" if reaction else "Roll"), Part("action", roll=kind)
        )
    return power


def read_total(text: str, duality: bool, *, reaction: bool = False) -> Check:
    """A roll as people say it: `17 fear`, `17 with Hope`, `critical`."""
    found = re.fullmatch(r"([^\s\d]?\d+)?[ ,]*(?:with |w/ ?)?(hope|h|fear|f|crit(?:ical)?(?: success)?)?", fold(text))
    if not found or not any(found.groups()):
        raise BadInput(f'Give the roll as a total, such as "17 fear", "17" or "critical", not {quoted(text)}.')
    word = (found[2] or " ")[0]
    if word == "c":
        return Check(whole(found[1] or "0", "The total", -99), True, duality)
    if found[1] is None or (duality and word == " " and not reaction):
        example = f"{found[1] or 17} fear"
        raise BadInput(f'Say whether the roll was with Hope or with Fear, and its total, as in "{example}".')
    if word != " " and not duality:
        raise BadInput("An adversary rolls a d20, with neither Hope nor Fear. Give the total alone.")
    return Check(whole(found[1], "The total", -99), False, word == "h", word == "f")


def aim_of(fight: Fight, deed: Deed, plan: Plan, moment: Moment) -> Aim:
    """All that goes into the roll against one target."""
    aim, action, target = plan.aim, deed.action, moment.target
    if final := action.rolled is not None:  # a total is final, so only what was remembered later adds to it
        aim = replace(aim, bonus=0, dice=())
    if plan.aiming or moment.boosts:
        late = [lent.power for lent in moment.boosts if lent.aid]
        for mod in [*plan.aiming, *(mod for lent in moment.boosts for mod in lent.power.mods)]:
            in_total = final and (mod.stat == "modifier" or (mod.stat == "rolls" and mod.power not in late))
            if mod.stat in AIMING and not in_total and holds(fight, mod.tests, mod.power, target, moment):
                aim = aim.plus(mod.stat, dice_for(fight, mod.amount, mod.power, target, moment))
    edge, bonus = action.advantage, 0 if final else action.bonus + action.experience
    if plan.is_attack:
        kit = target.kit
        if kit.guises:
            edge += target.is_in("vulnerable") - target.is_in("hidden")
        else:  # the same, and quicker
            edge += kit.edge + (not target.stress and kit.tires)
        for mod in kit.exposure:
            if mod.stat != "bonus damage" and holds(fight, mod.tests, mod.power, deed.actor, moment):
                aim = aim.plus(mod.stat, dice_for(fight, mod.amount, mod.power, None, moment))
    return replace(aim, edge=aim.edge + edge, bonus=aim.bonus + bonus) if edge or bonus else aim


def evasion_of(fight: Fight, moment: Moment, aim: Aim) -> int:
    target = moment.target
    if (evasion := target.kit.sheet.evasion) is None:
        word = fight.rules.evasion_word(target.creature)
        raise NotAllowed(f"{target.name} has no {word} to roll against. Put one on its sheet.")
    for mod in target.kit.passing:
        if mod.stat == "evasion" and holds(fight, mod.tests, mod.power, moment.deed.actor, moment):
            evasion += amount_of(fight, mod.amount, mod.power, moment.deed.actor, moment)
    return (evasion + 1) // 2 if aim.halves_evasion else evasion


def _checks(fight: Fight, deed: Deed, aims: list[Aim], purpose: str) -> list[Check]:
    """The extra die is rolled once, and counts only against the targets that it applies to."""
    actor, first, log = deed.actor, aims[0], fight.log
    duality, dice = not actor.adversary, fight.roller(purpose, deed.own) if log else fight.dice
    faces: list[int] = []
    if deed.action.rolled is None:
        sides = fight.mechanics.hit_dice(
            duality, first.edge if len(aims) == 1 else max([a.edge for a in aims], key=abs)
        )
        if duality and (first.hope_die or first.fear_die):
            sides = (first.hope_die or sides[0], first.fear_die or sides[1], *sides[2:])
        for size in sides:
            faces += dice.faces(1, size)
    checks: list[Check] = []
    rolled: dict[Dice, list[int]] = {}
    helped = 0
    for aim in aims:
        modifier = aim.bonus
        for place, more in enumerate(aim.dice) if aim.dice else ():
            if len(totals := rolled.setdefault(more, [])) <= (repeat := aim.dice[:place].count(more)):
                totals.append(roll(more, fight.roller(f"{purpose} {more}", deed.own)).total)
            modifier += totals[repeat]
        if deed.helpers and faces and not checks:
            helped = max(fight.roller(f"{purpose} help", deed.own).faces(len(deed.helpers), HELP_DIE))
        if deed.action.rolled is None:
            checks.append(fight.mechanics.read_hit_dice(faces, duality, aim.edge, modifier + helped))
        else:
            said = read_total(deed.action.rolled, duality, reaction="reactions" in deed.power.tags)
            checks.append(replace(said, total=said.total + modifier))
        if log and len(checks) == 1:
            say_roll(log, deed, checks[0], modifier + helped)
    return checks


def _is_wanted(reroll: Lent, moments: list[Moment]) -> bool:
    """Named beforehand, a reroll is for a miss. Remembered afterwards, it is whatever its owner wants."""
    friendly = reroll.power.owner.adversary == moments[0].deed.actor.adversary
    return bool(reroll.aid) or any(moment.landed for moment in moments) != friendly


def _judge(moments: list[Moment], checks: list[Check], against: list[int], aims: list[Aim]) -> None:
    for place, moment in enumerate(moments):
        check, evasion = checks[place], against[place]
        sure = check.critical or aims[place].sure
        moment.check, moment.margin = check, None if sure else check.total - evasion
        moment.landed = moment.success = sure or check.total >= evasion


def _better(
    fight: Fight, deed: Deed, partner: Deed, checks: list[Check], against: list[int], moments: list[Moment]
) -> list[Check]:
    """A success before a failure, then a critical, then Hope. A total that was called is the better roll already."""
    if deed.action.rolled is not None:
        return checks
    plan = plan_of(partner.power)
    aims = [aim_of(fight, partner, plan, Moment(partner, moment.target, partner.power.tags)) for moment in moments]
    theirs = _checks(fight, partner, aims, "partner")
    return max(checks, theirs, key=lambda c: (c[0].lands(against[0]), c[0].critical, c[0].hope, c[0].total))
