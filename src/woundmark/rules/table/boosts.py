"""The boosts and defenses that the table names for a use, before its roll or after."""

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import Boost, Fight, Fighter, Move, MoveUse, least_spent, plan_of, with_options_chosen
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.table.legality import refusal_for, refuse, unmet_test, why_unpaid
from woundmark.rules.table.names import holder_named, moves_of, named, numbered
from woundmark.rules.table.spending import amount_spent


def add_boosts(fight: Fight, use: MoveUse, action: Action, targets: list[Fighter]) -> None:
    stress = stress_of(use.move, use.spent)
    for name in action.boosts:
        move = boost_named(fight, use, action, name, targets)
        if move is None:
            continue
        if any(boost.move.is_same_as(move) for boost in use.boosts):
            raise BadInput(f"{move.name} is named twice.")
        spent = amount_spent(move, action.spend)
        if not action.anyway:
            refuse(why_unpaid(move, spent, stress))
        stress += stress_of(move, spent)
        chosen = with_options_chosen(fight, move, action.option, targets[0])
        use.boosts += (Boost(chosen, spent, anyway=action.anyway),)
    for aid in action.aids:
        _add_aid(fight, use, aid, targets[0])


def all_boosts(use: MoveUse) -> tuple[Boost, ...]:
    partners = use.partner.boosts if use.partner else ()
    return (*use.boosts, *use.save_boosts, *partners)


def boost_named(fight: Fight, use: MoveUse, action: Action, name: str, targets: list[Fighter]) -> Move | None:
    """The part that a name means, or None if that applies by itself."""
    holder = holder_named(use.actor, name)
    boosts = [move for move in moves_of(use.actor, holder) if move.compiled.is_boost]
    if not boosts:
        raise NotAllowed(_not_a_boost(holder))
    if holder.name in use.actor.off:
        raise NotAllowed(f"{use.actor.name}'s {holder.name} is switched off.")
    fitting = [move for move in boosts if action.anyway or _fits_any(fight, move, use.move, targets)]
    if not fitting and (test := unmet_test(fight, boosts[0], targets[0], use.move)):
        raise refusal_for(boosts[0], test, targets[0])
    automatic = plan_of(use.move).automatic_boosts
    fitting = [move for move in fitting if move not in automatic and not move.compiled.is_for_allies]
    option = action.option or ""
    if option.isdecimal() and len(fitting) > 1 and not any(move.part.takes_option for move in fitting):
        return fitting[numbered(option, len(fitting))]
    payable = [move for move in fitting if why_unpaid(move, action.spend or least_spent(move)) is None]
    return next(iter(payable + fitting), None)


def _fits_any(fight: Fight, boost: Move, boosted: Move, targets: list[Fighter]) -> bool:
    return any(unmet_test(fight, boost, target, boosted) is None for target in targets)


def _not_a_boost(holder: Ability | Condition) -> str:
    if any(part.kind == "action" or part.price or part.optional or part.uses for part in holder.parts):
        return f"{holder.name} is not a boost: use it on its own."
    if holder.parts:
        return f"{holder.name} is not a boost: it applies by itself."
    return f"{holder.name} is not a boost."


def stress_of(move: Move, spent: int) -> int:
    return move.cost.stress * move.cost.times(spent)


def _add_aid(fight: Fight, use: MoveUse, aid: Aid, first_target: Fighter) -> None:
    """What was remembered afterwards. A boost is for the actor, a Tag Team's partner, or else a reaction roll."""
    user, whom = named(fight, aid.user), named(fight, aid.target)
    moves = [move for move in moves_of(user, holder_named(user, aid.ability)) if move.place == aid.part]
    if not moves:
        raise NotAllowed(f"{user.name} did not have {aid.ability} when that was rolled.")
    move = with_options_chosen(fight, moves[0], aid.option, first_target)
    boost = Boost(move, aid.spend or 0, aid, whom, aid.anyway)
    if not move.compiled.is_boost or whom is use.actor:
        use.boosts += (boost,)
    elif use.partner and whom is use.partner.actor:
        use.partner.boosts += (boost,)
    else:
        use.save_boosts += (boost,)
