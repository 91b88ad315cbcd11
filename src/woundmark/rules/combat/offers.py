"""How long an offer lasts, which one a use takes, and which are shown."""

from msgspec.structs import replace

from woundmark.dice import RandomDice
from woundmark.rules.combat.fight import Fight
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.triggers import can_react
from woundmark.rules.model.creature import Offer
from woundmark.rules.model.game import Rules
from woundmark.rules.model.scene import Scene


def hit_waits(fight: Fight, offer: Offer) -> bool:
    """Whether it is an offer on a hit that still waits."""
    target = fight.by_id(offer.target) if offer.amends else None
    return target is not None and any(moment.deed.id == offer.cause for moment in target.waiting)


def lapse_for_acting(fight: Fight, actor: Fighter) -> None:
    actor.offers = tuple(offer for offer in actor.offers if offer.compulsory or hit_waits(fight, offer))


def overtake(fight: Fight) -> None:
    """The latest action can no longer be amended, unless a hit of its waits."""
    for fighter in fight.fighters:
        fighter.offers = tuple(replace(offer, overtaken=offer.amends) for offer in fighter.offers)
    drop_settled(fight)


def drop_settled(fight: Fight) -> None:
    for fighter in fight.fighters:
        fighter.offers = tuple(offer for offer in fighter.offers if not offer.overtaken or hit_waits(fight, offer))


def taken(fight: Fight, power: Power, wanted: list[Fighter]) -> Offer | None:
    """The latest offer of this reaction that is about those `wanted`. With none, it plays on the GM's word."""
    key = power.name, power.place, False
    offers = [offer for offer in reversed(power.owner.offers) if (offer.name, offer.part, offer.amends) == key]
    if not wanted:
        usable = [offer for offer in offers if not has_lost_its_target(fight, power, offer)]
        return next(iter(usable or offers), None)
    exact = [offer for offer in offers if fight.by_id(offer.target) in wanted]
    return next(iter(exact or [offer for offer in offers if not _names_its_target(power, offer)]), None)


def has_lost_its_target(fight: Fight, power: Power, offer: Offer) -> bool:
    if not _names_its_target(power, offer):
        return False
    target = fight.by_id(offer.target)
    return target is None or not target.is_fighting


def is_open(fight: Fight, owner: Fighter, offer: Offer) -> bool:
    """Whether it is to be shown. A compulsory one always is, and any other while it could be used and paid for."""
    if offer.compulsory:
        return True
    powers = [power for power in owner.kit.powers if power.name == offer.name]
    if offer.amends:
        defenses = [power for power in powers if power in owner.kit.aids]
        is_there = fight.by_id(offer.target) is not None
        return owner.is_fighting and is_there and any(_is_affordable(fight, power) for power in defenses)
    power = next((power for power in powers if power.place == offer.part), None)
    if power is None or not can_react(power) or owner.creature.benched:
        return False
    return _is_affordable(fight, power) and not has_lost_its_target(fight, power, offer)


def shown(rules: Rules, scene: Scene) -> Scene:
    """The scene to display: without the offers that could not be used or paid for now. They may come back."""
    if not any(creature.offers for creature in scene):
        return scene
    fight = Fight(rules, scene, RandomDice(0), record=False)
    creatures = [
        replace(owner.creature, offers=tuple(offer for offer in owner.offers if is_open(fight, owner, offer)))
        for owner in fight.fighters
    ]
    return replace(scene, creatures=tuple(creatures))


def _names_its_target(power: Power, offer: Offer) -> bool:
    """The other party to a trigger is the target of what harms. What helps may be for someone else."""
    return bool(offer.target) and power.harms


def _is_affordable(fight: Fight, power: Power) -> bool:
    owner, price = power.owner, power.part.price
    held = fight.fear if owner.adversary else owner.hope
    return (price.hope or price.fear) <= held and not why_not(power, least_spent(power))
