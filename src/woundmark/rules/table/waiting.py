"""A waiting hit, between the value that a creature stores and the impact that the engine plays."""

from msgspec.structs import replace

from woundmark.rules.engine import (
    FAILED,
    PASSED,
    Fight,
    Fighter,
    Impact,
    IncomingHit,
    Move,
    MoveUse,
    compile_effect,
    plan_of,
)
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.hits import HitCause, Rider, Waiting
from woundmark.rules.model.parts import Part


def load_waiting_hits(fight: Fight) -> None:
    """Hits from one action share it again, so that what happens once for it still does."""
    uses: dict[tuple[int, int, str], MoveUse] = {}
    for fighter in fight.fighters:
        for waiting in fighter.creature.waiting:
            key = (waiting.id, waiting.cause.actor, waiting.cause.ability)
            if key not in uses:
                uses[key] = _earlier_use(fight, waiting)
            use = uses[key]
            use.done += tuple(each for each in waiting.cause.done if each not in use.done)
            fighter.waiting.append(_impact(fight, use, fighter, waiting))


def stored(impact: Impact) -> Waiting:
    hit, use = impact.hit, impact.use
    assert hit
    cause = HitCause(passed=impact.saved == PASSED)
    if use.actor.id:
        cause = HitCause(
            actor=use.actor.id,
            ability=use.move.name,
            part=use.move.place,
            tags=tuple(sorted(impact.tags)),
            check=impact.check,
            margin=impact.margin,
            passed=cause.passed,
            spent=use.spent,
            hits=use.hits,
            riders=tuple(Rider(each.move.owner.id, each.move.name, each.source) for each in impact.effects),
            done=use.done,
            receipts=use.receipts,
        )
    return Waiting(replace(hit.kind, amount=hit.amount), use.id, hit.damage, hit.chosen, cause, hit.eased, use.earlier)


def _earlier_use(fight: Fight, waiting: Waiting) -> MoveUse:
    cause = waiting.cause
    move = _stand_in(fight, cause.actor, cause.ability, cause.part)
    move.remember_tags(frozenset(cause.tags))
    use = MoveUse(fight, move, cause.spent, is_declared=False)
    use.id, use.hits, use.receipts = waiting.id, cause.hits, cause.receipts
    use.has_waited, use.earlier = True, waiting.action
    return use


def _impact(fight: Fight, use: MoveUse, target: Fighter, waiting: Waiting) -> Impact:
    cause, impact = waiting.cause, Impact(use, target)
    impact.by_nobody = not use.actor.id
    impact.check, impact.margin = cause.check, cause.margin
    impact.landed = cause.margin is None or cause.margin >= 0  # a miss can deal damage too
    impact.success = impact.landed and ("attacks" in cause.tags or cause.check is not None)
    impact.saved = PASSED if cause.passed else FAILED
    if dealer := use.actor.moveset.move_at(cause.ability, cause.part):  # if its owner still has it
        impact.range = plan_of(dealer).range
    impact.effects = tuple(
        compile_effect(_stand_in(fight, each.owner, each.ability), each.effect) for each in cause.riders
    )
    impact.hit = hit = IncomingHit(replace(waiting.hit, amount=0), waiting.hit.amount)
    hit.damage, hit.chosen, hit.eased = waiting.damage, waiting.chosen, waiting.eased
    return impact


def _stand_in(fight: Fight, owner_id: int, name: str, place: int = 0) -> Move:
    """A move with that name and owner and nothing else, since either may have changed or gone."""
    owner = fight.by_id(owner_id) or fight.nobody()
    holder = next((move.holder for move in owner.moveset.moves if move.name == name), Ability(name or "Hit"))
    stand_in = Move(owner.moveset, holder, Part("action"), place)
    if original := owner.moveset.move_at(name, place):
        stand_in.striker = original.striker
    return stand_in
