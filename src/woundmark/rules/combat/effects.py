"""One function for each effect that happens. Damage and modifiers are played by the roll and the hit."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from woundmark.dice import roll
from woundmark.rules.combat import conditions, tracks
from woundmark.rules.combat.asking import amount_of, dice_for, holds, rolls_dice
from woundmark.rules.combat.fight import ESCAPED, FAILED, PASSED, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.amounts import can_come_early
from woundmark.rules.model.parts import (
    AnyEffect,
    Change,
    End,
    Give,
    Keep,
    Renew,
    Spotlight,
    Start,
    Summon,
    Test,
    Who,
)
from woundmark.rules.model.scene import Countdown
from woundmark.text import fold

_AIMED = (Change, Give, End)
_FLEETING = frozenset(["acts", "rolls", "attacks", "attacked"])


def follows(effect: AnyEffect, moment: Moment) -> bool:
    """Whether it follows from how the rolls went for this target."""
    if not (on := effect.on):
        return moment.landed and moment.saved == FAILED
    if on == "on a success":
        return moment.landed and moment.saved == PASSED
    if on == "on a hit":
        return moment.landed and moment.saved != ESCAPED
    return on == "always" or not moment.landed


def once_key(power: Power, place: int) -> str:
    """What a deed's `done` holds when the rider at that place has happened."""
    return f"{power.name} {place}"


def play_riders(fight: Fight, moment: Moment) -> None:
    deed = moment.deed
    for place, (power, effect) in enumerate(moment.riders):
        if not follows(effect, moment):
            continue
        once = not (effect.each or (isinstance(effect, _AIMED) and effect.who == "target"))
        if once and (key := once_key(power, place)) in deed.done:
            continue
        if not effect.tests or holds(fight, effect.tests, power, moment.target, moment):
            if once:
                deed.done += (key,)
            _PLAY[type(effect)](fight, effect, power, moment)


def _change(fight: Fight, effect: Change, power: Power, moment: Moment) -> None:
    reserve, deed = effect.reserve, moment.deed
    if (amount := amount_of(fight, effect.amount, power, moment.target, moment)) <= 0:
        return
    signed = amount if effect.gain else -amount
    if reserve == "fear":
        deed.last = tracks.change_fear(fight, signed)
    elif reserve == "countdown":
        for countdown in [each for each in fight.countdowns if (each.name, each.owner) == (power.name, power.owner.id)]:
            conditions.tick(fight, countdown, amount, moment)
    else:
        for who in _recipients(fight, effect.who, power, moment):
            if reserve == "hope":
                deed.last = tracks.change_hope(fight, who, signed)
            elif reserve == "tokens":
                before = who.tokens.get(power.name, 0)
                who.tokens[power.name] = after = max(0, min(99, before + signed))
                deed.last = abs(after - before)
                if fight.log and deed.last:
                    fight.log.say(who, "tokens", feature=power.name, tokens=after)
            elif not effect.gain:
                deed.last = tracks.mark(fight, who, reserve, amount, moment) if who.hp else 0
            elif not tracks.marked_on(who, reserve):
                deed.last = 0
            elif reserve != "hp" or can_be_healed(fight, who, power):
                deed.last = tracks.clear(fight, who, reserve, amount, moment)
            elif fight.log:
                fight.log.say(who, "not_healed")


def can_be_healed(fight: Fight, who: Fighter, power: Power) -> bool:
    """Healing cannot skip a death move, unless it is healing magic or what a fall itself triggers."""
    replaces_move = fight.rules.magic_saves or (power.part.trigger and power.part.trigger.happening == "falls")
    return who.status not in ("dead", "retired") and (who.status != "death-move" or bool(replaces_move))


def _give(fight: Fight, effect: Give, power: Power, moment: Moment) -> None:
    memo = power.kit.memo
    if (condition := memo.get(key := (effect.name, effect.until, effect.parts))) is None:
        condition = memo[key] = Condition(effect.name, effect.until, effect.parts, power.owner.id)
    tokens = amount_of(fight, effect.tokens, power, moment.target, moment) if effect.tokens else 0
    for who in _recipients(fight, effect.who, power, moment):
        if who.status not in ("defeated", "dead", "retired"):
            conditions.give(fight, who, _longer(condition, who) if who.conditions else condition, max(0, tokens))
            moment.deed.given += ((who.id, effect.name),)


def _longer(new: Condition, bearer: Fighter) -> Condition:
    """A moment of a condition does not cut short the same one that lasts."""
    if new.parts or _FLEETING.isdisjoint(new.until):
        return new
    return next((old for old in bearer.conditions if old.name == new.name and _FLEETING.isdisjoint(old.until)), new)


def _end(fight: Fight, effect: End, power: Power, moment: Moment) -> None:
    for who in _recipients(fight, effect.who, power, moment):
        ended = conditions.end(fight, who, effect.name or power.name)
        if not (ended or effect.name) and who is power.owner and power.origin is not None and power.name not in who.off:
            conditions.set_on(fight, who, power.name, False)  # into the vault


def _keep(fight: Fight, effect: Keep, power: Power, moment: Moment) -> None:
    rolled = roll(dice_for(fight, effect.amount, power, None, moment), fight.roller(power.name))
    power.owner.kept[power.name] = faces = tuple([face for pool in rolled.faces for face in pool])
    if fight.log:
        fight.log.say(power.owner, "kept", feature=power.name, faces=", ".join(map(str, faces)) or "no dice")


def _renew(fight: Fight, effect: Renew, power: Power, moment: Moment) -> None:
    for name in [name for name in power.owner.used if fold(name) == fold(effect.name)]:
        del power.owner.used[name]
        if fight.log:
            fight.log.say(power.owner, "restored", feature=name)


def _start(fight: Fight, effect: Start, power: Power, moment: Moment) -> None:
    owner, effects = power.owner, [each for part in power.holder.parts for each in part.every_effect()]
    by_rolls = not any(isinstance(each, Change) and each.reserve == "countdown" for each in effects)
    left = max(1, amount_of(fight, effect.amount, power, None, moment))
    loop = effect.amount if effect.loop else ""
    conditions.start_countdown(fight, Countdown(power.name, left, loop, owner.id, by_rolls, owner.adversary))


def _summon(fight: Fight, effect: Summon, power: Power, moment: Moment) -> None:
    owner, count = power.owner, amount_of(fight, effect.amount, power, moment.target, moment)
    if count <= 0:
        return
    fight.shifts += 1
    if effect.replaces:
        owner.present = False
    newcomers = fight.recruit(effect.name or moment.deed.action.option or "", count, owner)
    if fight.log:
        if effect.replaces:
            fight.log.say(owner, "removed")
        for newcomer in newcomers:
            fight.log.say(newcomer, "joined", summary="")


def _spotlight(fight: Fight, effect: Spotlight, power: Power, moment: Moment) -> None:
    allies = 0 if effect.who == "self" else amount_of(fight, effect.amount, power, None, moment)
    if fight.log:
        whom = "It" if effect.who == "self" else "All its allies" if allies > 99 else f"{allies} of its allies"
        fight.log.say(power.owner, "spotlight", whom=whom, half=", for half damage" * effect.half)
    if allies or effect.who == "self":
        fight.decider.spotlight(fight, power.owner, allies, effect.half)


def _recipients(fight: Fight, who: Who, power: Power, moment: Moment) -> list[Fighter]:
    owner = power.owner
    if who == "target":
        return [moment.target]
    if who == "self":
        return [owner]
    return [each for each in fight.side(owner.adversary == (who == "allies"), owner) if each is not owner]


_PLAY: dict[type, Callable[[Fight, Any, Power, Moment], None]] = {
    Change: _change,
    Give: _give,
    End: _end,
    Keep: _keep,
    Renew: _renew,
    Start: _start,
    Summon: _summon,
    Spotlight: _spotlight,
}


def settled_amounts(fight: Fight, moments: list[Moment]) -> None:
    """Roll the riders' dice now, once for all targets, so that they come before any target's own."""
    rolled: dict[tuple[Power, AnyEffect], AnyEffect] = {}
    for moment in moments:
        for rider in moment.riders:
            power, effect = rider
            if rider in rolled or not isinstance(effect, Change | Summon | Spotlight):
                continue
            if not (follows(effect, moment) and can_come_early(effect.amount)):
                continue
            # With a test that must wait for the hit, it is rolled only if it happens, unless others would share it.
            known = all(map(_is_known_early, effect.tests))
            if holds(fight, effect.tests, power, moment.target, moment) if known else len(moments) > 1:
                amount = amount_of(fight, effect.amount, power, None, moment)
                rolled[rider] = replace(effect, amount=str(max(0, amount)))
        moment.riders = tuple([(power, rolled.get((power, effect), effect)) for power, effect in moment.riders])


def _is_known_early(test: Test) -> bool:
    return test.kind != "severity" and not rolls_dice(test) and all(map(can_come_early, test.amounts))
