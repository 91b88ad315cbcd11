"""Switching abilities on and off."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed, NotFound
from woundmark.rules.combat import conditions
from woundmark.rules.combat.cast import powers_of
from woundmark.rules.combat.deeds import perform
from woundmark.rules.combat.fight import PLAIN, Deed, Fight
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.intent import spent_on
from woundmark.rules.combat.prices import why_not
from woundmark.rules.model.action import Action
from woundmark.rules.model.parts import Change
from woundmark.rules.sheets.abilities import places_of
from woundmark.text import matches


def switch(fight: Fight, fighter: Fighter, name: str, on: bool, action: Action = PLAIN) -> None:
    """Switching a stance on spends a use, and whatever else it costs."""
    take_up(fight, fighter, name)
    abilities = [fighter.creature.abilities[place] for place in places_of(fighter.creature, name)]
    if len(abilities) > 1 and on:  # a card comes out of the vault with its stances off
        abilities = [ability for ability in abilities if not ability.is_stance] or abilities
    if not (changing := [ability for ability in abilities if (ability.name in fighter.off) == on]):
        title = abilities[0].card or abilities[0].name
        raise NotAllowed(f"{fighter.name}'s {title} is already {'on' if on else 'off'}.")
    for ability in changing:
        if not on:
            conditions.set_on(fight, fighter, ability.name, False)
            continue
        stance = next((power for power in powers_of(fighter, ability) if power.part.kind == "stance"), None)
        waiver = _waiver(fighter) if stance and ability.modifier("form") else None
        if stance and waiver:
            stance = _without_stress(stance)
            conditions.end(fight, fighter, waiver.name)
        spent = spent_on(stance, action.spend) if stance else 0
        if stance and not action.anyway and (refusal := why_not(stance, spent)):
            raise NotAllowed(refusal, needs="anyway")
        for other in fighter.creature.abilities if ability.modifier("form") else ():
            if other.modifier("form") and other.name not in fighter.off:
                conditions.set_on(fight, fighter, other.name, False)
        conditions.set_on(fight, fighter, ability.name, True)
        if stance:
            power = powers_of(fighter, ability)[stance.place]
            power = _without_stress(power) if waiver else power
            perform(fight, Deed(fighter, power, action, spent=spent, id=fight.id), [fighter])


def _waiver(fighter: Fighter) -> Power | None:
    """A condition that would clear a form's Stress as soon as it is marked, so that none is needed."""
    for power in fighter.kit.ears.get("marks stress", ()):
        if power.origin is None and Change("self", "stress", "1", gain=True) in power.part.effects:
            return power
    return None


def _without_stress(power: Power) -> Power:
    return power.variant(replace(power.part, price=replace(power.part.price, stress=0)))


def take_up(fight: Fight, fighter: Fighter, name: str) -> None:
    """A preset that it is granted, such as a form, joins its sheet the first time that it is named."""
    if "grants" not in fighter.kit.nature:
        return
    try:
        places_of(fighter.creature, name)
    except NotFound:
        from woundmark.rules.sheets.presets import abilities_of, granted

        presets = granted(fight.rules, fighter.creature)
        if len(found := matches(name, [preset.name for preset in presets])) == 1:
            new = abilities_of(fight.rules, presets[found[0]].name)
            fighter.off |= {ability.name for ability in new if not ability.on}
            fighter.rewrite(replace(fighter.creature, abilities=(*fighter.creature.abilities, *new)))
