"""Giving and ending conditions, switching abilities, and countdowns."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules.combat.asking import amount_of
from woundmark.rules.combat.fight import Fight, Heard, Moment
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.scene import Countdown


def give(fight: Fight, fighter: Fighter, condition: Condition, tokens: int = 0) -> None:
    """A creature has each at most once: the same again takes its place, and their tokens add up."""
    log, name = fight.log, condition.name.casefold()
    if barrier := fighter.kit.barred.get(name):
        if log:
            log.say(fighter, "barred", condition=condition.name, feature=barrier)
        return
    if name == "hidden" and "attacks" not in condition.until:
        condition = replace(condition, until=(*condition.until, "attacks"))
    others = [each for each in fighter.conditions if each.name.casefold() != name]
    if len(others) >= limits.CONDITIONS:
        raise OverLimit(f"A creature can have at most {limits.CONDITIONS} conditions.")
    if fight.pending and len(others) < len(fighter.conditions):  # what was about to end the old one spares the new
        for heard in [each for each in fight.pending if each.power.owner is fighter and each.power.is_an_end]:
            if heard.power.name.casefold() == name:
                fight.pending.remove(heard)
    fighter.conditions = (*others, condition)
    if tokens:
        fighter.tokens[condition.name] = fighter.tokens.get(condition.name, 0) + tokens
    _changed(fight, fighter)
    if log:
        log.say(fighter, "condition", condition=condition.name, until=" or ".join(condition.until))
        if tokens:
            log.say(fighter, "tokens", feature=condition.name, tokens=fighter.tokens[condition.name])


def end(fight: Fight, fighter: Fighter, name: str) -> bool:
    """End the condition or the stance of that name. False if there was neither."""
    wanted = name.casefold()
    for condition in fighter.conditions:
        if condition.name.casefold() == wanted:
            fighter.conditions = tuple([each for each in fighter.conditions if each is not condition])
            fighter.tokens.pop(condition.name, None)
            if fighter.offers and all(ability.name != condition.name for ability in fighter.creature.abilities):
                _withdraw(fighter, condition.name)
            _changed(fight, fighter)
            if fight.log:
                fight.log.say(fighter, "condition_ended", condition=condition.name)
            return True
    for ability in fighter.creature.abilities:
        if ability.name.casefold() == wanted and ability.name not in fighter.off and ability.is_stance:
            set_on(fight, fighter, ability.name, False)
            return True
    return False


def set_on(fight: Fight, fighter: Fighter, name: str, on: bool) -> None:
    """A stance that ends loses its tokens."""
    fighter.off = fighter.off - {name} if on else fighter.off | {name}
    if not on and any(ability.name == name and ability.is_stance for ability in fighter.creature.abilities):
        fighter.tokens.pop(name, None)
    _withdraw(fighter, name)
    _changed(fight, fighter)
    if fight.log:
        fight.log.say(fighter, "feature_on" if on else "feature_off", feature=name)


def start_countdown(fight: Fight, countdown: Countdown) -> None:
    if len(fight.countdowns) >= limits.COUNTDOWNS:
        raise OverLimit(f"A scene holds at most {limits.COUNTDOWNS} countdowns.")
    others = [each for each in fight.countdowns if (each.name, each.owner) != (countdown.name, countdown.owner)]
    fight.countdowns = (*others, countdown)
    _say(fight, countdown, 0)


def tick(fight: Fight, countdown: Countdown, ticks: int, moment: Moment) -> None:
    """It stops at 0, where its effect is offered and a loop starts again."""
    if not countdown.left or ticks <= 0:
        return
    after = replace(countdown, left=max(0, countdown.left - ticks))
    _say(fight, after, ticks)
    if not after.left:
        owner = fight.by_id(countdown.owner)
        powers = [power for power in owner.kit.powers if power.name == countdown.name] if owner else []
        ending = [p for p in powers if p.part.trigger and p.part.trigger.happening == "ends its countdown"]
        fight.pending += [Heard(power, None, moment) for power in ending]
        if countdown.loop and (powers or countdown.loop.isdigit()):
            again = amount_of(fight, countdown.loop, (powers or [moment.deed.power])[0], None, moment)
            _say(fight, after := replace(after, left=max(1, again)), 0)
    fight.countdowns = tuple([after if each is countdown else each for each in fight.countdowns])


def remove_countdown(fight: Fight, countdown: Countdown) -> None:
    fight.countdowns = tuple([each for each in fight.countdowns if each is not countdown])
    if fight.log:
        fight.log.whisper(countdown.hidden, None, "countdown_ended", countdown=countdown.name)


def _say(fight: Fight, countdown: Countdown, ticks: int) -> None:
    if log := fight.log:
        log.whisper(countdown.hidden, None, "countdown", countdown=countdown.name, left=countdown.left, ticks=ticks)


def _withdraw(fighter: Fighter, name: str) -> None:
    fighter.offers = tuple([offer for offer in fighter.offers if offer.name != name])


def _changed(fight: Fight, fighter: Fighter) -> None:
    fighter.rekit()
    if (kit := fighter.kit).ears or kit.eyes or kit.aids or kit.dodges:
        fight.listen(fighter)
