"""What follows for one target, once its hit has settled, or if it has none."""

from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.costs import refund
from woundmark.rules.engine.effects import play_effects
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.engine.triggers import announce, suggest


def follow_through(fight: Fight, impact: Impact) -> None:
    """Announce what happened to the target, and play the move's other effects."""
    use, target = impact.use, impact.target
    actor = impact.other_party(target)
    if actor is not None and "attacks" in use.move.tags:
        announce(fight, events.IS_ATTACKED, target, actor, impact)
        announce(fight, events.IS_HIT if impact.success else events.IS_MISSED, target, actor, impact)
        if impact.success:
            for roller in use.rollers:
                announce(fight, events.HITS, roller, target, impact)
    elif impact.by_nobody and impact.hit is not None:  # it may have been an attack: that is for the table to say
        suggest(fight, events.IS_HIT, target, impact)
    if impact.hit is not None and impact.hit.damage:
        announce(fight, events.TAKES_DAMAGE, target, actor, impact)
        if actor is not None:
            for roller in use.rollers:
                announce(fight, events.DEALS_DAMAGE, roller, target, impact)
    play_effects(fight, impact)


def turn_into_a_miss(fight: Fight, impact: Impact) -> None:
    """For a dodge after the roll. With its last hit gone the move has missed, and what it paid for success is back."""
    use = impact.use
    if impact.landed and use.hits:
        use.hits -= 1
    impact.hit, impact.landed, impact.success = None, False, False
    if use.hits:
        return
    for receipt in use.receipts:
        if owner := fight.by_id(receipt.owner):
            refund(fight, owner, receipt)
    use.receipts = ()
    if use.has_waited and use.actor.id and "attacks" in impact.tags:  # any other is announced with its roll
        announce(fight, events.MISSES, use.actor, impact.target, impact)
