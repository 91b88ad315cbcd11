"""How long an offer lasts, which one a use takes, and which are shown."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import RandomDice
from woundmark.errors import NotAllowed
from woundmark.rules.engine import Decider, Fight, Fighter, Move, least_spent
from woundmark.rules.model.creature import Offer
from woundmark.rules.model.game import Rules
from woundmark.rules.model.scene import Scene
from woundmark.rules.table.legality import why_not


def add(owner: Fighter, offer: Offer) -> None:
    others = [old for old in owner.offers if not _gives_way(old, offer, owner)]
    owner.offers = (*others[-limits.WAITING_HITS :], offer)


def lapse_for_acting(fight: Fight, actor: Fighter) -> None:
    actor.offers = tuple(offer for offer in actor.offers if offer.compulsory or _its_hit_waits(fight, offer))


def overtake(fight: Fight) -> None:
    """The latest action can no longer be amended, unless a hit of its waits."""
    for fighter in fight.fighters:
        fighter.offers = tuple(replace(offer, overtaken=offer.amends) for offer in fighter.offers)
    drop_settled(fight)


def drop_settled(fight: Fight) -> None:
    for fighter in fight.fighters:
        fighter.offers = tuple(offer for offer in fighter.offers if not offer.overtaken or _its_hit_waits(fight, offer))


def is_offered(move: Move) -> bool:
    return any((offer.name, offer.part) == (move.name, move.place) for offer in move.owner.offers)


def taken(fight: Fight, move: Move, targets: list[Fighter]) -> Offer | None:
    """The latest offer of this reaction that is about those targets. With none, it plays on the GM's word."""
    key = (move.name, move.place, False)
    offers = [offer for offer in reversed(move.owner.offers) if (offer.name, offer.part, offer.amends) == key]
    if targets:
        fitting = [offer for offer in offers if fight.by_id(offer.target) in targets]
        fitting += [offer for offer in offers if not _names_its_target(move, offer)]
    else:
        fitting = [offer for offer in offers if not _has_lost_its_target(fight, move, offer)]
        if offers and not fitting:
            raise NotAllowed(f"{move.name} was offered against someone who is now out of the fight. Dismiss it.")
    return fitting[0] if fitting else None


def alternatives(move: Move) -> list[Move]:
    """The parts of its ability that are on offer for the very same trigger and tests, each to be taken once."""
    cause = (move.name, move.part.trigger, move.part.tests)
    parts = [each for each in move.moveset.moves if (each.name, each.part.trigger, each.part.tests) == cause]
    return [each for each in parts if each.compiled.is_reaction and is_offered(each)]


def check_not_taken(move: Move) -> None:
    if not is_offered(move) and move.cost.has_price and alternatives(move):
        raise NotAllowed(f"That option of {move.name} has been taken. Choose another.", needs="anyway")


def is_open(fight: Fight, owner: Fighter, offer: Offer) -> bool:
    """Whether it is to be shown. A compulsory one always is, and any other while it could be used and paid for."""
    if offer.compulsory:
        return True
    if offer.amends:
        revisers = [move for move in owner.moveset.moves if move.compiled.awaits_a_result]
        aids = [move for move in owner.moveset.aids + revisers if move.name == offer.name]
        return fight.by_id(offer.target) is not None and any(_can_be_taken(fight, move) for move in aids)
    move = owner.moveset.move_at(offer.name, offer.part)
    return move is not None and _can_be_taken(fight, move) and not _has_lost_its_target(fight, move, offer)


def shown(rules: Rules, scene: Scene) -> Scene:
    """The scene to display: without the offers that could not be used or paid for now. They may come back."""
    if not any(creature.offers for creature in scene):
        return scene
    fight = Fight(rules, scene, RandomDice(0), Decider())
    creatures = []
    for owner in fight.fighters:
        offers = tuple(offer for offer in owner.offers if is_open(fight, owner, offer))
        creatures.append(replace(owner.creature, offers=offers))
    return replace(scene, creatures=tuple(creatures))


def _gives_way(old: Offer, new: Offer, owner: Fighter) -> bool:
    """To the same offer again, or if it is an optional reaction, to that ability's offer from a later action."""
    if (old.name, old.amends) != (new.name, new.amends):
        return False
    if (old.part, old.target, old.cause) == (new.part, new.target, new.cause):
        return True
    # Outside a campaign no entry numbers the actions, and whatever the scene came with is earlier.
    is_earlier = old.cause < new.cause if new.cause else old in owner.creature.offers
    return is_earlier and not (old.compulsory or old.amends)


def _its_hit_waits(fight: Fight, offer: Offer) -> bool:
    target = fight.by_id(offer.target) if offer.amends else None
    return target is not None and any(impact.use.id == offer.cause for impact in target.waiting)


def _names_its_target(move: Move, offer: Offer) -> bool:
    """The other party to a trigger is the target of what harms. What helps may be for someone else."""
    return bool(offer.target) and move.compiled.harms


def _has_lost_its_target(fight: Fight, move: Move, offer: Offer) -> bool:
    if not _names_its_target(move, offer):
        return False
    target = fight.by_id(offer.target)
    return target is None or not target.is_fighting


def _can_be_taken(fight: Fight, move: Move) -> bool:
    """Too little Hope or Fear bars nothing, but nothing is offered on credit."""
    held = fight.fear if move.owner.adversary else move.owner.hope
    return max(move.cost.hope, move.cost.fear) <= held and why_not(move, least_spent(move)) is None
