"""A roll against targets or a Difficulty: who is hit, and the Hope and Fear that come of it."""

from typing import Final

from msgspec.structs import replace

from woundmark.dice import Dice, roll
from woundmark.errors import NotAllowed
from woundmark.rules.engine import boosts, narration, typed_totals
from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.compiled.roll_terms import RollTerms
from woundmark.rules.engine.judging import RollAgainst
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.revisions import can_revise, goes_against, lacks_faces, revise
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Boost, Impact, MoveUse
from woundmark.rules.engine.tracks import STRESS, change_fear, change_hope
from woundmark.rules.model.hits import Check
from woundmark.rules.model.modifiers import (
    ADVANTAGE,
    DAMAGE_BONUS,
    EVASION,
    HELP_DIE,
    NO_HOPE,
    OWN_ROLL,
    REROLL,
    REROLL_WITH,
    ROLL_BONUS,
    ROLL_MODIFIER,
)
from woundmark.rules.model.rolls import Against, Edge, NamedRoll, Purpose

PLAIN_HELP_DIE: Final = 6


def roll_to_hit(fight: Fight, use: MoveUse, impacts: list[Impact]) -> RollTerms | None:
    """One roll, judged against each target. Returns its terms, if dice decided it."""
    plan = plan_of(use.move)
    if use.declaration.succeeded:
        for impact in impacts:
            impact.success = True
        return None
    if not fight.rolls_to_hit:  # here advantage changes the damage dice
        for impact in impacts:
            impact.advantage, impact.success = terms_against(impact).advantage, True
        if fight.log:
            narration.say_advantage(fight, use, [impact.advantage for impact in impacts])
            for impact in impacts:
                narration.tell_condition(impact)
        return None

    judged = []
    for impact in impacts[:1] if plan.bursts else impacts:
        terms = terms_against(impact)
        judged.append(RollAgainst(impact, terms, plan.difficulty or evasion_against(impact), not plan.difficulty))
    if fight.log:
        narration.say_advantage(fight, use, [each.terms.advantage for each in judged])
    make_roll(fight, use, judged, "to hit")
    first = impacts[0]
    fight.decider.rolled(fight, impacts[: len(judged)])
    for impact in impacts[len(judged) :]:
        impact.check, impact.landed, impact.success = first.check, first.landed, first.success

    if fight.log and first.is_unjudged:
        fight.log.say(use.actor, "unjudged")
    elif fight.log and plan.difficulty:
        fight.log.say(use.actor, "succeeds" if first.landed else "fails", difficulty=plan.difficulty)
    elif fight.log:
        for each in judged:
            narration.tell_verdict(fight, each.impact, each.difficulty, first)
    if fight.log and use.declaration.roll is not None:
        typed_totals.remind_of_roll(fight, first)
    return judged[0].terms


def make_roll(fight: Fight, use: MoveUse, judged: list[RollAgainst], purpose: str) -> None:
    """Roll, with a partner's roll and any rerolls, and give each target its result."""
    called = use.declaration.roll
    if called is None:
        checks = _roll(fight, use, judged, purpose)
    else:
        checks = _add_to_called(fight, use, called, [each.terms for each in judged], purpose)
    if use.partner is not None:
        checks = _better_of_two(fight, use.partner, judged, checks, is_called=called is not None)
    for place, each in enumerate(judged):
        each.judge(checks[place])
    for modifier in plan_of(use.move).revisions:
        _revise_by_itself(fight, use, modifier, judged, purpose)
    for boost in use.boosts:
        if boost.move.compiled.revises_the_roll:
            _revise_with(fight, use, boost, judged, purpose)


def terms_against(impact: Impact, *, afresh: bool = False) -> RollTerms:
    """All that goes into the roll against one target.

    A total that was called already holds every bonus but those remembered later, unless it is rolled `afresh`.
    """
    use, target = impact.use, impact.target
    plan, declaration = plan_of(use.move), use.declaration
    is_called = declaration.roll is not None and not afresh
    terms = plan.roll_terms.copy()
    if is_called:
        terms.add(ROLL_MODIFIER, Dice())

    for modifier in plan.roll_modifiers:
        if not (is_called and modifier.kind.what is ROLL_BONUS) and modifier.applies(target, impact):
            terms.add(modifier.kind, modifier.dice(target, impact))
    for boost in impact.boosts:
        for modifier in boost.move.modifiers:
            adds_later = modifier.kind is ROLL_BONUS and boost.aid is not None
            is_in_the_total = is_called and modifier.kind.what is ROLL_BONUS and not adds_later
            if modifier.kind.whose is OWN_ROLL and not is_in_the_total and modifier.applies(target, impact):
                terms.add(modifier.kind, modifier.dice(target, impact))

    advantage = declaration.advantage
    if plan.is_attack:
        advantage += advantage_against(target)
        for modifier in target.moveset.on_attackers:
            if modifier.kind.what is not DAMAGE_BONUS and modifier.applies(use.actor, impact):
                terms.add(modifier.kind, modifier.dice(None, impact))
    if advantage:
        terms.totals.add(ADVANTAGE, advantage)
    if declaration.bonus and not is_called:
        terms.totals.add(ROLL_BONUS, declaration.bonus)
    return terms


def advantage_against(target: Fighter) -> int:
    """What its conditions give its attackers."""
    return int(target.is_in("vulnerable")) - int(target.is_in("hidden"))


def evasion_against(impact: Impact) -> int:
    """The target's Evasion or Difficulty, with what adds to it against this attack."""
    target, attacker = impact.target, impact.use.actor
    evasion = target.moveset.sheet.evasion
    if evasion is None:
        word = target.rules.evasion_word(target.creature)
        raise NotAllowed(f"{target.name} has no {word} to roll against. Put one on its sheet.")
    for modifier in target.moveset.changing:
        if modifier.kind is EVASION and modifier.applies(attacker, impact):
            evasion += modifier.value(attacker, impact)
    return evasion


def give_hope_or_fear(fight: Fight, terms: RollTerms, impact: Impact) -> None:
    """What an action roll gives."""
    check, use = impact.check, impact.use
    assert check is not None
    if check.hope:
        for roller in use.rollers:
            if roller.hope < roller.hope_max and not terms.totals.has(NO_HOPE):
                change_hope(fight, roller, 1)
            if check.critical and STRESS.marked(roller):
                STRESS.clear(fight, roller, 1, impact)
    elif check.fear and fight.most_fear:
        change_fear(fight, len(use.rollers))


def _roll(fight: Fight, use: MoveUse, judged: list[RollAgainst], purpose: str, reroll: str = "") -> list[Check]:
    """A check for each target. The die for advantage is rolled once, and counts only where it applies."""
    terms = [each.terms for each in judged]
    advantage = 0
    for each in terms:
        if abs(each.advantage) > abs(advantage):
            advantage = each.advantage
    dice = fight.log.roller(purpose, use.is_declared, _named(use, judged, reroll)) if fight.log else fight.dice
    faces = [dice.faces(1, sides)[0] for sides in terms[0].sides(advantage)]
    rolled: dict[Dice, list[int]] = {}
    bonus = _bonus(fight, use, terms[0], purpose, rolled)
    helped = _help(fight, use, purpose)
    checks = [_read_with_help(terms[0], faces, bonus, helped)]
    narration.say_roll(fight, use, checks[0], bonus if terms[0].advantage > 0 else bonus + helped)
    for each in terms[1:]:
        checks.append(_read_with_help(each, faces, _bonus(fight, use, each, purpose, rolled), helped))
    return checks


def _read_with_help(terms: RollTerms, faces: list[int], bonus: int, helped: int) -> Check:
    """A helper's die is an advantage die. Of those, the roller's own among them, only the highest counts."""
    if helped and terms.advantage > 0:
        return terms.read([*faces[:-1], max(faces[-1], helped)], bonus)
    return terms.read(faces, bonus + helped)


def _named(use: MoveUse, judged: list[RollAgainst], reroll: str) -> NamedRoll:
    """As the table is told of it. `reroll` is the ability that has it rolled again."""
    plan = plan_of(use.move)
    purpose: Purpose = "action roll"
    if plan.is_attack:
        purpose = "to hit"
    elif plan.is_reaction_roll:
        purpose = "reaction roll"
    against = []
    for each in judged:
        target = 0 if plan.difficulty else each.impact.target.id
        against.append(Against(target, each.difficulty, each.terms.bonus, each.terms.advantage, _edges(each.impact)))
    is_bare = use.move not in use.actor.moveset.moves and not use.move.part.effects
    return NamedRoll(
        purpose,
        use.actor.id,
        reroll or ("" if is_bare else use.move.name),
        is_duality=judged[0].terms.duality,
        critical_from=judged[0].terms.critical_from,
        trait=use.move.trait,
        against=tuple(against),
        forced_by=use.forced_by,
        is_reroll=bool(reroll),
    )


def _edges(impact: Impact) -> tuple[Edge, ...]:
    """The causes of advantage and disadvantage, apart from the table's own word."""
    plan, target = plan_of(impact.use.move), impact.target
    found = [Edge(f"{aspect} debility", -1) for aspect in plan.debilities]
    boosted = [modifier for boost in impact.boosts for modifier in boost.move.modifiers]
    for modifier in plan.fixed_roll_modifiers + plan.roll_modifiers + boosted:
        if modifier.kind is ADVANTAGE and _surely_applies(modifier, target, impact):
            found.append(Edge(modifier.move.name, modifier.steady_dice().bonus))
    if not plan.is_attack:
        return tuple(found)
    if target.is_in("vulnerable"):
        found.append(Edge("Vulnerable", 1, of_target=True))
    if target.is_in("hidden"):
        found.append(Edge("Hidden", -1, of_target=True))
    for modifier in target.moveset.on_attackers:
        if modifier.kind.what is ADVANTAGE and _surely_applies(modifier, impact.use.actor, impact):
            found.append(Edge(modifier.move.name, modifier.steady_dice().bonus, of_target=True))
    return tuple(found)


def _surely_applies(modifier: OwnedModifier, other: Fighter, impact: Impact) -> bool:
    return not modifier.rolls_dice and modifier.applies(other, impact)


def _add_to_called(fight: Fight, use: MoveUse, called: Check, terms: list[RollTerms], purpose: str) -> list[Check]:
    rolled: dict[Dice, list[int]] = {}
    bonuses = [_bonus(fight, use, each, purpose, rolled) for each in terms]
    checks = [replace(called, total=called.total + bonus) for bonus in bonuses]
    narration.say_roll(fight, use, checks[0], bonuses[0])
    return checks


def _bonus(fight: Fight, use: MoveUse, terms: RollTerms, purpose: str, rolled: dict[Dice, list[int]]) -> int:
    """With its dice, which are `rolled` once for all targets."""
    bonus = terms.bonus
    for place, dice in enumerate(terms.bonus_dice):
        totals, repeat = rolled.setdefault(dice, []), terms.bonus_dice[:place].count(dice)
        if repeat >= len(totals):
            roller = fight.roller(f"{purpose} {dice}", use.is_declared, "bonus to the roll", use.actor, "", dice)
            totals.append(roll(dice, roller).total)
        bonus += totals[repeat]
    return bonus


def _help(fight: Fight, use: MoveUse, purpose: str) -> int:
    helpers = use.declaration.helpers
    if not helpers:
        return 0
    dice = fight.roller(f"{purpose} help", use.is_declared, "help", use.actor)
    return max([dice.faces(1, _help_die(helper, use))[0] for helper in helpers])


def _help_die(helper: Fighter, use: MoveUse) -> int:
    sides = PLAIN_HELP_DIE
    for modifier in helper.moveset.other_modifiers.get(HELP_DIE, []):
        if modifier.applies(use.actor, Impact(use, use.actor)):
            sides = max(sides, modifier.steady_dice().bonus)
    return sides


def _revise_by_itself(
    fight: Fight, use: MoveUse, modifier: OwnedModifier, judged: list[RollAgainst], purpose: str
) -> None:
    """With no test to say when, it is for a roll that went badly. A total that was called is final."""
    first, kind = judged[0].impact, modifier.kind
    if not can_revise(kind, judged) or lacks_faces(kind, judged):
        return
    if modifier.applies(first.target, first) if modifier.tests else goes_against(modifier, judged):
        if fight.log:
            fight.log.say(modifier.move.owner, "boosted", feature=modifier.move.name)
        _revise(fight, use, [modifier], judged, purpose)


def _revise_with(fight: Fight, use: MoveUse, boost: Boost, judged: list[RollAgainst], purpose: str) -> None:
    """Named beforehand, it is for a roll that goes against its owner. Remembered later, it is always wanted."""
    first = judged[0].impact
    revisions = [each for each in boost.move.modifiers if each.kind.revises and can_revise(each.kind, judged)]
    if not revisions:
        return
    is_in_the_total = boost.aid is None and lacks_faces(revisions[0].kind, judged)
    is_wanted = boost.aid is not None or goes_against(revisions[0], judged)
    if not is_in_the_total and not (is_wanted and boosts.fits(boost, first)):
        return
    if boost not in first.boosts:
        first.boosts += (boost,)
    boosts.pay_once(fight, boost, first)
    if not is_in_the_total:
        other = boosts.other_party(boost, first)
        _revise(fight, use, [each for each in revisions if each.applies(other, first)], judged, purpose)


def _revise(
    fight: Fight, use: MoveUse, revisions: list[OwnedModifier], judged: list[RollAgainst], purpose: str
) -> None:
    before = judged[0].check
    for modifier in revisions:
        if modifier.kind is REROLL or modifier.kind is REROLL_WITH:
            _reroll(fight, use, modifier, judged, purpose)
            before = judged[0].check
        else:
            revise(fight, modifier, judged, purpose)
    if judged[0].check != before:
        narration.say_revised(fight, use, judged[0].check)


def _reroll(fight: Fight, use: MoveUse, reroll: OwnedModifier, judged: list[RollAgainst], purpose: str) -> None:
    if fight.log:
        fight.log.say(use.actor, "rerolls")
    for each in judged:
        # The roller's own bonuses: a total that was called held them, and a partner's roll had others.
        if use.declaration.roll is not None or each.impact.rolled_by is not None:
            each.terms, each.impact.rolled_by = terms_against(each.impact, afresh=True), None
        if reroll.kind is REROLL_WITH:
            each.terms.add(ADVANTAGE, reroll.steady_dice())
    checks = _roll(fight, use, judged, f"{purpose} {reroll.move.name}", reroll.move.name)
    for place, each in enumerate(judged):
        each.judge(checks[place])


def _better_of_two(
    fight: Fight, partner: MoveUse, judged: list[RollAgainst], checks: list[Check], *, is_called: bool
) -> list[Check]:
    """The better roll of a Tag Team is judged on the terms of whoever made it."""
    rolls = []
    for each in judged:
        impact = Impact(partner, each.impact.target)
        rolls.append(RollAgainst(impact, terms_against(impact), each.number, each.is_evasion))
    if is_called and not rolls[0].terms.is_sure(checks[0]):  # that total is the better roll already
        return checks
    theirs = checks if is_called else _roll(fight, partner, rolls, "partner")
    if rolls[0].rank(theirs[0]) <= judged[0].rank(checks[0]):
        return checks
    for own, other in zip(judged, rolls, strict=True):
        own.terms, own.impact.rolled_by = other.terms, other.impact
    return theirs
