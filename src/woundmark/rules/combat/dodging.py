"""A hit that turns into a miss after its roll, and the return of what was paid for its success."""

from woundmark.rules.combat import tracks
from woundmark.rules.combat.fight import Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.prices import pay
from woundmark.rules.combat.triggers import announce
from woundmark.rules.model.hits import Receipt
from woundmark.rules.model.values import TrackName

_TRACKS: tuple[TrackName, ...] = ("stress", "armor", "hp")


def pay_for_success(fight: Fight, power: Power, spent: int, moment: Moment, *, quietly: bool = False) -> None:
    """Pay, and note what was really taken, which a shortfall makes less than the price."""
    if not fight.has_dodgers:
        pay(fight, power, spent, moment, quietly=quietly)
        return
    owner, name = power.owner, power.name
    before = _purse(fight, owner, name)
    pay(fight, power, spent, moment, quietly=quietly)
    stress, armor, hp, hope, tokens, uses, dice = map(int.__sub__, before, _purse(fight, owner, name))
    if stress or armor or hp or hope or tokens or uses or dice:
        moment.deed.receipts += (Receipt(owner.id, name, stress, armor, hp, hope, tokens, uses, spent * dice),)


def dodge(fight: Fight, moment: Moment) -> None:
    """With its last hit gone, the deed has missed."""
    deed = moment.deed
    deed.hits = max(0, deed.hits - moment.landed)
    moment.hit, moment.landed, moment.success = None, False, False
    if deed.hits:
        return
    for receipt in deed.receipts:
        if owner := fight.by_id(receipt.owner):
            _refund(fight, owner, receipt)
    deed.receipts = ()
    if deed.waited and deed.actor.id and "attacks" in moment.tags:  # any other is announced with its roll
        announce(fight, "misses", deed.actor, moment.target, moment)


def _purse(fight: Fight, owner: Fighter, name: str) -> tuple[int, ...]:
    hope = fight.fear if owner.adversary else owner.hope
    held = owner.tokens.get(name, 0), -owner.used.get(name, 0), len(owner.kept.get(name, ()))
    return owner.stress, owner.slots, owner.hp, hope, *held


def _refund(fight: Fight, owner: Fighter, receipt: Receipt) -> None:
    name = receipt.ability
    if fight.log:
        fight.log.say(owner, "refunded", feature=name)
    for track in _TRACKS:
        if (boxes := getattr(receipt, track)) and (owner.hp or track != "hp"):  # it raises nobody
            left, most = tracks.left_of(owner, track)
            tracks.set_left(fight, owner, track, min(most, left + boxes))
    if receipt.hope and owner.adversary:
        tracks.change_fear(fight, receipt.hope)
    elif receipt.hope:
        tracks.change_hope(fight, owner, receipt.hope)
    if receipt.tokens:
        owner.tokens[name] = owner.tokens.get(name, 0) + receipt.tokens
    if receipt.uses:
        owner.used[name] = max(0, owner.used.get(name, 0) - receipt.uses)
    if receipt.die:
        owner.kept[name] = (*owner.kept.get(name, ()), receipt.die)
