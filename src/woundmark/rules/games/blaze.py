"""Blaze of Glory, which both games have."""

from contextlib import suppress

from msgspec.structs import replace

from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules.engine import (
    Declaration,
    Fight,
    Fighter,
    Impact,
    MoveUse,
    deal_damage,
    least_spent,
    plan_of,
    set_status,
    terms_against,
)
from woundmark.rules.model.hits import Check, Hit
from woundmark.rules.table import LastWords, attack_named, named, say


def blaze(fight: Fight, fighter: Fighter, words: LastWords) -> Hit | None:
    """One last action, whose damage is returned if it has a target. Then death."""
    blow = None
    if words.target is not None:
        blow = _last_blow(fight, fighter, words.target, words.using)
    elif words.using is not None:
        raise BadInput("Name the target of the last blow.", needs="target")
    set_status(fight, fighter, "dead")
    return blow


def _last_blow(fight: Fight, fighter: Fighter, name: str, using: str | None) -> Hit:
    """A critical, or in a game that has none, every die at its maximum."""
    target = fight.nobody()
    with suppress(NotFound):  # the caller may hold the target apart from this scene
        target = named(fight, name)
    move = attack_named(fighter, using)
    use = MoveUse(fight, move, least_spent(move))
    use.declaration, use.hits = Declaration(), 1
    impact = Impact(use, target)
    impact.success, impact.range = True, plan_of(move).range
    if fight.rolls_to_hit:
        impact.check = Check(0, critical=True, hope=not fighter.adversary)
    else:
        use.declaration.at_maximum = True
        impact.advantage = terms_against(impact).advantage
    deal_damage(fight, use, [impact])
    if impact.hit is None:
        raise NotAllowed(f"{move.name} deals no damage there. Strike with another attack, or name no target.")
    if plan_of(move).effects or move.part.save:
        say(fight, fighter, "left_to_table", text=f"all that {move.name} does besides its damage")
    return replace(impact.hit.kind, amount=impact.hit.amount)
