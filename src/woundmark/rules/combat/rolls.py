"""Action rolls and reaction rolls: who is hit, who saves, and the Hope and Fear that come of it."""

import re

from msgspec.structs import replace

from woundmark.dice import Dice, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat import boosts, tracks
from woundmark.rules.combat.asking import amount_of, dice_for, holds
from woundmark.rules.combat.fight import ESCAPED, FAILED, PASSED, Deed, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.plans import Aim, Plan, plan_of
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.hits import Check
from woundmark.rules.model.parts import AIMING, Part, Roll, Save
from woundmark.rules.model.steps import step
from woundmark.text import fold, quoted, whole

HELP_DIE = 6


def roll_against(fight: Fight, deed: Deed, plan: Plan, moments: list[Moment]) -> None:
    """One roll, judged against each target."""
    kind = plan.part.roll
    assert kind
    if deed.action.kind == "hit":  # the table says that it hit
        for moment in moments:
            moment.success = True
        return None
    judged = moments[:1] if kind.bursts else moments
    aims = [_aim(fight, deed, plan, moment) for moment in judged]
    if not fight.rules.rolls_to_hit:
        for moment, aim in zip(judged, aims, strict=True):
            moment.edge, moment.success = aim.edge, True
        return _say_edge(fight, deed, plan)
    against = [kind.difficulty or _evasion(fight, moment, aim) for moment, aim in zip(judged, aims, strict=True)]
    if fight.log:
        _say_edge(fight, deed, plan)
    checks = _checks(fight, deed, aims, "to hit")
    if deed.partner:
        checks = _better(fight, deed, deed.partner, checks, against, judged)
    _judge(judged, checks, against, aims)
    for lent in deed.lent:
        # Named beforehand, a reroll is for a miss. Remembered afterwards, it is whatever its owner wants.
        wanted = lent.aid or any(m.landed for m in judged) != (lent.power.owner.adversary == deed.actor.adversary)
        if boosts.rerolls(lent) and wanted and boosts.applies(fight, lent, judged[0]):
            judged[0].boosts += (lent,)
            boosts.settle(fight, lent, judged[0])
            _judge(judged, _checks(fight, replace(deed, action=replace(deed.action, rolled=None)), aims, lent.power.name), against, aims)  # fmt: skip
    for moment in moments[len(judged) :]:
        moment.check, moment.landed, moment.success = judged[0].check, judged[0].landed, judged[0].success
    if fight.log:
        _say_verdicts(fight, deed, judged, against, bool(kind.difficulty))
    if plan.is_action_roll and (check := judged[0].check):
        _reward(fight, deed, check, aims[0], judged[0])
    return None


def roll_saves(fight: Fight, deed: Deed, save: Save, moments: list[Moment]) -> None:
    """Each target that was hit rolls, unless the GM has said how it went."""
    for moment in moments:
        if not moment.landed:
            continue
        target, called = moment.target, deed.verdicts and deed.verdicts.get(moment.target.id)
        if deed.verdicts and called is not None:
            moment.saved = called  # type: ignore[assignment]
            if fight.log:
                moment.told += (step("saved" if called else "not_saved"),)
            continue
        difficulty = difficulty_of(fight, deed, save, moment)
        trait = max(save.traits, key=target.kit.reading, default="")
        reaction = Deed(target, roller_of(target, trait, reaction=True), own=False)
        own = Moment(reaction, deed.actor, reaction.power.tags)
        [check] = _checks(fight, reaction, [_aim(fight, reaction, plan_of(reaction.power), own)], f"save {target.id}")
        escapes = check.critical and not target.adversary
        moment.saved = ESCAPED if escapes else PASSED if check.lands(difficulty) else FAILED
        if fight.log:
            fight.log.say(target, "escaped" if escapes else "saved" if moment.saved else "not_saved", difficulty=difficulty)


def difficulty_of(fight: Fight, deed: Deed, save: Save, moment: Moment) -> int:
    """With none in its text, that of whoever caused it: an adversary's own, or a character's roll."""
    if save.difficulty:
        return amount_of(fight, save.difficulty, deed.power, moment.target, moment)
    if not deed.actor.adversary and moment.check:
        return moment.check.total
    if (own := deed.actor.kit.sheet.evasion) is None:
        raise NotAllowed(f"{deed.actor.name} has no Difficulty for the reaction roll. Put one on its sheet.")
    return own


def roller_of(fighter: Fighter, trait: str, *, reaction: bool, difficulty: int = 0) -> Power:
    """A bare roll, as a power, so that the fighter's modifiers reach it like any other."""
    memo = fighter.kit.memo
    if (power := memo.get(key := (trait, reaction, difficulty))) is None:
        kind = Roll("reaction attack" if reaction else "roll", trait, difficulty=max(1, difficulty))
        power = memo[key] = Power(fighter.kit, Ability("Reaction roll" if reaction else "Roll"), Part("action", roll=kind))
    return power  # type: ignore[no-any-return]


def read_total(text: str, duality: bool, *, reaction: bool = False) -> Check:
    """A roll as people say it: `17 fear`, `17 with Hope`, `critical`."""
    found = re.fullmatch(r"(\S*?\d+)?[ ,]*(?:with |w/ ?)?(hope|h|fear|f|crit(?:ical)?(?: success)?)?", fold(text))
    if not found or not any(found.groups()):
        raise BadInput(f'Give the roll as a total, such as "17 fear", "17" or "critical", not {quoted(text)}.')
    word = (found[2] or " ")[0]
    if word == "c":
        return Check(whole(found[1] or "0", "The total", -99), True, duality)
    if found[1] is None or (duality and word == " " and not reaction):
        raise BadInput(f'Say whether the roll was with Hope or with Fear, and its total, as in "{found[1] or 17} fear".')
    if word != " " and not duality:
        raise BadInput("An adversary rolls a d20, with neither Hope nor Fear. Give the total alone.")
    return Check(whole(found[1], "The total", -99), False, word == "h", word == "f")


def _aim(fight: Fight, deed: Deed, plan: Plan, moment: Moment) -> Aim:
    aim, action, target = plan.aim, deed.action, moment.target
    if action.rolled is not None:  # a total is final, so only what was remembered later adds to it
        aim = replace(aim, bonus=0, dice=())
    for mod in [*plan.aiming, *(mod for lent in moment.boosts for mod in lent.power.mods)] if plan.aiming or moment.boosts else ():  # fmt: skip
        counted = action.rolled is None or mod.stat != "rolls" or any(n.aid and n.power is mod.power for n in deed.lent)
        if counted and mod.stat in AIMING and holds(fight, mod.tests, mod.power, target, moment):
            aim = aim.plus(mod.stat, dice_for(fight, mod.amount, mod.power, target, moment))
    edge, bonus = action.advantage, action.bonus + action.experience if action.rolled is None else 0
    if plan.is_attack:
        kit = target.kit
        edge += kit.edge + (not target.stress and kit.tires)
        for mod in kit.exposure:
            if mod.stat != "bonus damage" and holds(fight, mod.tests, mod.power, deed.actor, moment):
                aim = aim.plus("advantage" if mod.stat == "exposed" else mod.stat, dice_for(fight, mod.amount, mod.power, None, moment))  # fmt: skip
    return replace(aim, edge=aim.edge + edge, bonus=aim.bonus + bonus) if edge or bonus else aim


def _evasion(fight: Fight, moment: Moment, aim: Aim) -> int:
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
    duality, dice = not actor.adversary, fight.roller(purpose, deed.own)
    faces: list[int] = []
    if deed.action.rolled is None:
        sides = fight.mechanics.hit_dice(duality, first.edge if len(aims) == 1 else max([a.edge for a in aims], key=abs))
        if duality and (first.hope_die or first.fear_die):
            sides = (first.hope_die or sides[0], first.fear_die or sides[1], *sides[2:])
        for size in sides:
            faces += dice.faces(1, size)
    checks: list[Check] = []
    rolled: dict[Dice, list[int]] = {}
    helped = 0
    for aim in aims:
        modifier = aim.bonus
        for place, more in enumerate(aim.dice):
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
            _say_roll(fight, deed, checks[0], modifier + helped)
    return checks


def _judge(moments: list[Moment], checks: list[Check], against: list[int], aims: list[Aim]) -> None:
    for moment, check, evasion, aim in zip(moments, checks, against, aims, strict=True):
        sure = check.critical or aim.sure
        moment.check, moment.margin = check, None if sure else check.total - evasion
        moment.landed = moment.success = sure or check.total >= evasion


def _better(
    fight: Fight, deed: Deed, partner: Deed, checks: list[Check], against: list[int], moments: list[Moment]
) -> list[Check]:
    """A success before a failure, then a critical, then Hope. A total that was called is the better roll already."""
    if deed.action.rolled is not None:
        return checks
    plan = plan_of(partner.power)
    aims = [_aim(fight, partner, plan, Moment(partner, moment.target, partner.power.tags)) for moment in moments]
    theirs = _checks(fight, partner, aims, "partner")
    return max(checks, theirs, key=lambda c: (c[0].lands(against[0]), c[0].critical, c[0].hope, c[0].total))


def _reward(fight: Fight, deed: Deed, check: Check, aim: Aim, moment: Moment) -> None:
    for roller in (deed.actor, deed.partner.actor) if deed.partner else (deed.actor,):
        if check.hope and not aim.no_hope and roller.hope < roller.creature.hope.max:
            tracks.change_hope(fight, roller, 1)
        if check.hope and check.critical and roller.stress < roller.creature.stress.max:
            tracks.clear(fight, roller, "stress", 1, moment)
    if check.fear and fight.rules.most_fear:
        tracks.change_fear(fight, 2 if deed.partner else 1)


def _say_edge(fight: Fight, deed: Deed, plan: Plan) -> None:
    if log := fight.log:
        for penalty in plan.hindered:
            log.say(deed.actor, "debility", aspect=penalty.debility)
        if edge := plan.aim.edge + deed.action.advantage:
            log.say(deed.actor, "advantage" if edge > 0 else "disadvantage")


def _say_roll(fight: Fight, deed: Deed, check: Check, modifier: int) -> None:
    assert fight.log
    actor, roll, faces = deed.actor, deed.power.part.roll, ", ".join(map(str, check.faces))
    if check.faces and "attacks" in deed.power.tags:
        fight.log.say(actor, "to_hit", faces=faces, modifier=modifier, total=check.total)
    else:
        what = f"{roll.trait.title() if roll else ''} {'reaction' * ('reactions' in deed.power.tags)}".strip()
        how = faces and f"{faces}, {modifier:+}"
        fight.log.say(actor, "check", what=what, total=check.total if check.total or not check.critical else "", how=how)
    if check.critical:
        fight.log.say(actor, "critical")
    elif (check.hope or check.fear) and "reactions" not in deed.power.tags:
        fight.log.say(actor, "with_hope" if check.hope else "with_fear")


def _say_verdicts(fight: Fight, deed: Deed, moments: list[Moment], against: list[int], fixed: bool) -> None:
    assert fight.log
    if fixed:
        fight.log.say(deed.actor, "succeeds" if moments[0].landed else "fails", difficulty=against[0])
        return
    for moment, evasion in zip(moments, against, strict=True):
        target, check = moment.target, moment.check
        if "attacks" in moment.tags and target.is_in("vulnerable") != target.is_in("hidden"):
            moment.told += (step("exposed" if target.is_in("vulnerable") else "concealed"),)
        own = check.total if check and moments[0].check and check.total != moments[0].check.total else 0
        facts = {"against": f"{fight.rules.evasion_word(target.creature)} {evasion}"} | ({"total": own} if own else {})
        moment.told += (step("hits" if moment.landed else "misses", **facts),)
