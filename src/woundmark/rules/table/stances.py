"""Switching abilities on and off."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed, NotFound
from woundmark.rules.engine import (
    Declaration,
    Fight,
    Fighter,
    Move,
    MoveUse,
    end_condition,
    events,
    perform,
    switch_ability,
)
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.action import Action
from woundmark.rules.model.modifiers import FORM, GRANTS, ONE_AT_A_TIME
from woundmark.rules.model.parts import Change
from woundmark.rules.sheets.abilities import places_of
from woundmark.rules.table.legality import refuse, why_barred, why_unpaid
from woundmark.rules.table.names import moves_of
from woundmark.rules.table.spending import amount_spent
from woundmark.text import matches, same_words

_CLEARS_ITS_STRESS = Change("self", "stress", "1", gain=True)


def switch(fight: Fight, fighter: Fighter, name: str, on: bool, action: Action) -> None:
    """Switching a stance on spends a use, and whatever else it costs."""
    take_up(fight, fighter, name)
    abilities = [fighter.creature.abilities[place] for place in places_of(fighter.creature, name)]
    if on and len(abilities) > 1:  # a card comes out of the vault with its stances off
        abilities = [ability for ability in abilities if not ability.is_stance] or abilities
    changing = [ability for ability in abilities if (ability.name in fighter.off) == on]
    if not changing:
        title = abilities[0].card or abilities[0].name
        raise NotAllowed(f"{fighter.name}'s {title} is already {'on' if on else 'off'}.")
    for ability in changing:
        if on:
            _switch_on(fight, fighter, ability, action)
        else:
            switch_ability(fight, fighter, ability.name, False)


def take_up(fight: Fight, fighter: Fighter, name: str) -> None:
    """A preset that it is granted, such as a form, joins its sheet the first time that it is named."""
    if not fighter.moveset.has(GRANTS):
        return
    try:
        own = fighter.creature.abilities[places_of(fighter.creature, name)[0]]
    except NotFound:
        own = None
    if own and (same_words(own.name, name) or not own.modifier(FORM.name)):
        return
    from woundmark.rules.sheets.presets import abilities_of, granted

    names = [preset.name for preset in granted(fight.rules, fighter.creature)]
    found = [each for each in names if same_words(each, name)]  # one form's whole name can be part of another's
    if not found and not own:
        found = [names[place] for place in matches(name, names)]
    if len(found) == 1:
        held = {ability.name for ability in fighter.creature.abilities}
        new = [ability for ability in abilities_of(fight.rules, found[0]) if ability.name not in held]
        fighter.off |= {ability.name for ability in new if not ability.on}
        fighter.rewrite(replace(fighter.creature, abilities=(*fighter.creature.abilities, *new)))


def _switch_on(fight: Fight, fighter: Fighter, ability: Ability, action: Action) -> None:
    is_a_form = ability.modifier(FORM.name) is not None
    waiver = _stress_waiver(fighter) if is_a_form and ability.is_stance else None
    stance, spent = _stance(fighter, ability, waiver is not None), 0
    if waiver:
        end_condition(fight, fighter, waiver.name)
    if stance:
        spent = amount_spent(stance, action.spend)
        if not action.anyway:
            refuse(why_barred(stance) or why_unpaid(stance, spent))
    for other in fighter.creature.abilities:
        if other.name not in fighter.off and _takes_the_place_of(ability, other):
            switch_ability(fight, fighter, other.name, False)
    switch_ability(fight, fighter, ability.name, True)
    if stance := _stance(fighter, ability, waiver is not None):  # as it is now that it is on
        use = MoveUse(fight, stance, spent)
        use.declaration = Declaration()
        use.declaration.option = action.option
        perform(fight, use, [fighter])


def _takes_the_place_of(ability: Ability, other: Ability) -> bool:
    for kind in (FORM, ONE_AT_A_TIME):
        own, theirs = ability.modifier(kind.name), other.modifier(kind.name)
        if own and theirs and own.words == theirs.words:
            return True
    return False


def stance_to_pay(move: Move) -> Move:
    """A stance, less any Stress that is waived. Any other move is as it was."""
    ability, fighter = move.holder, move.owner
    if move.part.kind != "stance" or not isinstance(ability, Ability) or ability.modifier(FORM.name) is None:
        return move
    return _stance(fighter, ability, _stress_waiver(fighter) is not None) or move


def _stance(fighter: Fighter, ability: Ability, without_stress: bool) -> Move | None:
    for move in moves_of(fighter, ability):
        if move.part.kind == "stance" and without_stress:
            return move.variant(replace(move.part, price=replace(move.part.price, stress=0)))
        if move.part.kind == "stance":
            return move
    return None


def _stress_waiver(fighter: Fighter) -> Move | None:
    """A condition that would clear a form's Stress as soon as it is marked, so that none is needed."""
    for move in fighter.moveset.own_reactions[events.MARKS_STRESS]:
        if move.is_of_a_condition and _CLEARS_ITS_STRESS in move.part.effects:
            return move
    return None
