"""A total from real dice is final, so the table is reminded of what it should have counted."""

from woundmark.rules.engine.compiled.damage_terms import DamageTerms
from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.model.modifiers import DAMAGE_INSTEAD, DAMAGE_TIMES, HALF_DAMAGE, ROLL_BONUS
from woundmark.text import listed


def remind_of_roll(fight: Fight, impact: Impact) -> None:
    use, target = impact.use, impact.target
    plan, said = plan_of(use.move), use.declaration
    sometimes = plan.roll_modifiers + [each for boost in impact.boosts for each in boost.move.modifiers]
    bonuses = [each for each in plan.fixed_roll_modifiers if each.kind is ROLL_BONUS]
    bonuses += [each for each in sometimes if each.kind is ROLL_BONUS and not each.rolls_dice]
    counted = [
        _bonus(each, impact) for each in bonuses if _needs_a_reminder(each, impact) and each.applies(target, impact)
    ]
    if said.bonus:
        counted.append(f"the {said.bonus:+} named with it")
    if said.helpers:
        counted.append("the help")
    _say(fight, impact, "roll", counted)


def remind_of_damage(fight: Fight, terms: DamageTerms, impact: Impact) -> None:
    late = [boost.move.name for boost in impact.boosts if boost.aid is not None]
    counted = [_bonus(each, impact) for each in terms.bonuses if _needs_a_reminder(each, impact)]
    changes = {DAMAGE_INSTEAD: "dice", DAMAGE_TIMES: f"×{terms.scaling.times}", HALF_DAMAGE: "half"}
    for kind, how in changes.items():
        name = terms.behind.get(kind)
        if name and name not in late and name != impact.use.move.name:
            counted.append(f"{name} ({how})")
    _say(fight, impact, "damage", counted)


def _needs_a_reminder(modifier: OwnedModifier, impact: Impact) -> bool:
    """A boost that is remembered afterwards is added to it, and nobody forgets the move's own."""
    if modifier.move.name == impact.use.move.name:
        return False
    return not any(boost.aid is not None and boost.move is modifier.move for boost in impact.boosts)


def _bonus(modifier: OwnedModifier, impact: Impact) -> str:
    """A foe's ability is not named in a character's line, which the players see."""
    is_the_targets = modifier.move.owner.adversary != impact.use.actor.adversary
    name = "the target's weakness" if is_the_targets else modifier.move.name
    dice = str(modifier.dice(impact.target, impact))
    return "" if dice == "0" else f"{name} ({dice if dice.startswith('-') else '+' + dice})"


def _say(fight: Fight, impact: Impact, what: str, counted: list[str]) -> None:
    if fight.log and any(counted):
        fight.log.say(impact.use.actor, "final", what=what, counted=listed([each for each in counted if each]))
