""" "Wait, I have something for that": a boost, a reroll or a defense that is remembered after the roll."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.engine import (
    Boost,
    Fight,
    Fighter,
    Impact,
    Move,
    deliver,
    ease,
    follow_through,
    plan_of,
    with_options_chosen,
)
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.table.choosing import eases_the_hit, move_meant
from woundmark.rules.table.legality import refuse, why_unpaid
from woundmark.rules.table.names import everyone_named, holder_named, named, ref, refs
from woundmark.rules.table.spending import amount_spent


def entry_to_amend(fight: Fight, use: Action, actions: Mapping[int, Action | None]) -> int:
    """That which its offer was made for, or else the latest that it could change."""
    user = named(fight, use.actor or "")
    name = holder_named(user, use.ability or "").name
    targets = set(refs(everyone_named(fight, use.targets, user)))
    for offer in reversed(user.offers):
        action = actions.get(offer.cause)
        if action and offer.amends and offer.name == name and targets <= {f"#{offer.target}", action.actor}:
            return offer.cause
    for entry, action in actions.items():
        with suppress(NotAllowed):
            move_meant(fight, use, action)
            return entry
    return next(iter(actions))


def amended(fight: Fight, use: Action, latest: Action | None) -> Action | None:
    """The latest action with this use as part of it, or None if the use is to be played on its own."""
    move, whom = move_meant(fight, use, latest)
    if whom is None or latest is None or (whom.waiting and eases_the_hit(move)):
        return None
    aid = _aid(use, move, whom)
    if _is_part_of(aid, latest) and not (move.cost.die or move.cost.tokens):
        raise NotAllowed(f"{move.name} is already part of that roll.")
    rolled = _move_of(whom, latest) if move.compiled.is_boost and ref(whom) == latest.actor else None
    if rolled and move in plan_of(rolled).automatic_boosts:
        raise NotAllowed(f"{move.name} is already part of that roll: it applies by itself.")
    if rolled and not use.anyway and not move.is_for(rolled.tags):
        raise NotAllowed(f"{move.name} is not for a roll of that sort.", needs="anyway")
    if not use.anyway:
        refuse(why_unpaid(move, aid.spend or 1))
    return replace(latest, aids=(*latest.aids, aid))


def ease_waiting_hit(fight: Fight, use: Action, move: Move, whom: Fighter) -> Impact:
    """A defense against a hit that still waits needs nothing played again."""
    aid, user = _aid(use, move, whom), move.owner
    if not user.hp:
        raise NotAllowed(f"{user.name} cannot use {move.name} at 0 HP.")
    if not use.anyway:
        refuse(why_unpaid(move, aid.spend or 1))
    offers = [offer for offer in user.offers if (offer.name, offer.target) == (move.name, whom.id)]
    causes = [offer.cause for offer in offers]
    place = next((place for place, each in enumerate(whom.waiting) if each.use.id in causes), 0)
    impact, later = whom.waiting[place], whom.waiting[place + 1 :]
    whom.waiting = whom.waiting[:place]
    user.offers = tuple(offer for offer in user.offers if offer not in offers or offer.cause != impact.use.id)

    chosen = with_options_chosen(fight, move, aid.option, whom)
    ease(fight, impact, Boost(chosen, aid.spend or 0, aid, whom, aid.anyway))
    if impact.hit:
        deliver(fight, impact)
    else:
        follow_through(fight, impact)
    if impact.hit:
        impact.hit.answer = None
    whom.waiting += later
    return impact


def _aid(use: Action, move: Move, whom: Fighter) -> Aid:
    spend = amount_spent(move, use.spend)
    option = use.option if move.part.takes_option else None
    return Aid(ref(move.owner), move.name, move.place, ref(whom), spend, option, use.slots, use.use, use.anyway)


def _is_part_of(aid: Aid, latest: Action) -> bool:
    if aid.user == aid.target == latest.actor and aid.ability in latest.boosts:
        return True
    return any((each.user, each.ability, each.target) == (aid.user, aid.ability, aid.target) for each in latest.aids)


def _move_of(actor: Fighter, latest: Action) -> Move | None:
    """What the latest action was made with, if its actor still has that."""
    if latest.kind == "attack" and latest.ability is None:
        return actor.moveset.standard
    return actor.moveset.move_at(latest.ability, latest.part)
