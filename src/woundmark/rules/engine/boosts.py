"""The boosts that were named for a use: which come into play, and paying for those."""

from woundmark.rules.engine.compiled.tests import ResultTest, TypeTest
from woundmark.rules.engine.costs import pay, pay_for_success
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Boost, Impact, MoveUse


def changes_the_attack(boost: Boost) -> bool:
    """Or else it eases the hit. A defense that revises the roll is played as a boost of the attacker's roll."""
    return boost.move.compiled.is_boost or boost.move.compiled.revises


def other_party(boost: Boost, impact: Impact) -> Fighter:
    """Whom its `target` means: a friend's target, or the enemy who rolled."""
    actor = impact.use.actor
    return impact.target if boost.move.owner.adversary == actor.adversary else actor


def fits(boost: Boost, impact: Impact, *, rolled: bool = True) -> bool:
    """Before the roll, a test of its result counts as passed."""
    move, use = boost.move, impact.use
    plan = plan_of(use.move)
    if move.compiled.changes_only_damage and not plan.damages:
        return False
    if boost.anyway:
        return True
    other = other_party(boost, impact)
    for test in move.compiled.tests:
        if isinstance(test, TypeTest):
            if not test.accepts(plan.damage_types):
                return False
        elif (rolled or not isinstance(test, ResultTest)) and not test.passes(move, other, impact):
            return False
    return True


def before_roll(fight: Fight, use: MoveUse, impacts: list[Impact]) -> None:
    """Those that change the roll count for the targets that they fit. Hope from the roll itself can pay for them."""
    for boost in use.boosts:
        if not (boost.move.compiled.changes_the_roll and changes_the_attack(boost)):
            continue
        fitting = [impact for impact in impacts if fits(boost, impact, rolled=False)]
        for impact in fitting:
            impact.boosts += (boost,)
        cost = boost.move.cost
        if fitting and not cost.on_success and cost.hope <= boost.move.owner.hope:
            pay_once(fight, boost, fitting[0])


def after_roll(fight: Fight, use: MoveUse, impacts: list[Impact]) -> None:
    """The others come into play only against those who were hit."""
    for boost in use.boosts:
        if not changes_the_attack(boost):
            continue
        in_play = [impact for impact in impacts if boost in impact.boosts]
        if not in_play and not boost.move.compiled.revises_the_roll:
            in_play = [impact for impact in impacts if impact.landed and fits(boost, impact)]
            for impact in in_play:
                impact.boosts += (boost,)
        for impact in in_play:
            impact.effects += plan_of(boost.move).effects
            if impact.landed or not boost.move.cost.on_success:
                pay_once(fight, boost, impact)


def pay_once(fight: Fight, boost: Boost, impact: Impact) -> None:
    if boost.paid:
        return
    boost.paid = True
    move = boost.move
    if fight.log and not move.cost.has_price:
        fight.log.say(move.owner, "boosted", feature=move.name)
    is_for_the_roll = move.compiled.changes_the_roll or move.compiled.revises_the_roll
    if move.compiled.is_boost and (move.cost.on_success or not is_for_the_roll):
        pay_for_success(fight, move, boost.spent, impact)
    else:
        pay(fight, move, boost.spent, impact)
