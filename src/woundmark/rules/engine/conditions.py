"""Giving and ending conditions, and switching abilities on and off."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Triggered
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.parts import Modify, Part

_AS_HIDDEN = (Part(effects=(Modify("counts as", words=("Hidden",)),)),)


def give_condition(fight: Fight, fighter: Fighter, condition: Condition, tokens: int = 0) -> None:
    """A creature has each at most once: the same again takes its place, and their tokens add up."""
    name = condition.name.casefold()
    if barrier := fighter.moveset.states.barred.get(name):
        if fight.log:
            fight.log.say(fighter, "barred", condition=condition.name, feature=barrier)
        return
    is_cloaked = name == "cloaked" and not condition.parts  # how that is better than Hidden needs eyes
    if is_cloaked:
        condition = replace(condition, parts=_AS_HIDDEN)
    if (is_cloaked or name == "hidden") and "attacks" not in condition.until:
        condition = replace(condition, until=(*condition.until, "attacks"))
    others = [each for each in fighter.conditions if each.name.casefold() != name]
    if len(others) >= limits.CONDITIONS:
        raise OverLimit(f"A creature can have at most {limits.CONDITIONS} conditions.")
    if len(others) < len(fighter.conditions):  # what was about to end the old one spares the new
        fight.triggered = [each for each in fight.triggered if not _would_end(each, fighter, name)]
    fighter.conditions = (*others, condition)
    if tokens:
        fighter.tokens[condition.name] = fighter.tokens.get(condition.name, 0) + tokens
    _update_moveset(fight, fighter)
    if fight.log:
        fight.log.say(fighter, "condition", condition=condition.name, until=" or ".join(condition.until))
        if tokens:
            fight.log.say(fighter, "tokens", feature=condition.name, tokens=fighter.tokens[condition.name])
    _end_barred(fight, fighter)


def end_condition(fight: Fight, fighter: Fighter, name: str) -> bool:
    """End the condition or the stance of that name. False if there was neither."""
    wanted = name.casefold()
    for condition in fighter.conditions:
        if condition.name.casefold() == wanted:
            _remove(fight, fighter, condition)
            return True
    for ability in fighter.creature.abilities:
        if ability.name.casefold() == wanted and ability.name not in fighter.off and ability.is_stance:
            switch_ability(fight, fighter, ability.name, False)
            return True
    return False


def switch_ability(fight: Fight, fighter: Fighter, name: str, on: bool) -> None:
    """This costs nothing. A stance that ends loses its tokens."""
    fighter.off = fighter.off - {name} if on else fighter.off | {name}
    if not on and any(ability.name == name and ability.is_stance for ability in fighter.creature.abilities):
        fighter.tokens.pop(name, None)
    _withdraw_offers(fighter, name)
    _update_moveset(fight, fighter)
    if fight.log:
        fight.log.say(fighter, "feature_on" if on else "feature_off", feature=name)
    _end_barred(fight, fighter)


def _end_barred(fight: Fight, fighter: Fighter) -> None:
    """Ruling: what it can no longer be ends, and does not come back."""
    barred = fighter.moveset.states.barred
    if barred:
        for condition in fighter.conditions:
            if condition.name.casefold() in barred:
                _remove(fight, fighter, condition)


def _remove(fight: Fight, fighter: Fighter, condition: Condition) -> None:
    fighter.conditions = tuple([each for each in fighter.conditions if each is not condition])
    fighter.tokens.pop(condition.name, None)
    if fighter.offers and all(ability.name != condition.name for ability in fighter.creature.abilities):
        _withdraw_offers(fighter, condition.name)
    _update_moveset(fight, fighter)
    if fight.log:
        fight.log.say(fighter, "condition_ended", condition=condition.name)


def _would_end(triggered: Triggered, fighter: Fighter, condition: str) -> bool:
    move = triggered.move
    return move.owner is fighter and move.ends_its_condition and move.name.casefold() == condition


def _withdraw_offers(fighter: Fighter, name: str) -> None:
    fighter.offers = tuple([offer for offer in fighter.offers if offer.name != name])


def _update_moveset(fight: Fight, fighter: Fighter) -> None:
    fighter.update_moveset()
    fight.note_moveset(fighter)
