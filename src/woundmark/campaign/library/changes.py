"""Changing the library, so that the saved encounters keep in step with it."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.library.lookup import exact_creature, key_of
from woundmark.campaign.records import LIBRARY, encounter_key
from woundmark.campaign.state import State
from woundmark.errors import OverLimit
from woundmark.rules import Creature, Ruleset
from woundmark.rules.sheets.corrections import carry_over, same_sheet, unhurt
from woundmark.text import fold


def copy_of(model: Creature) -> Creature:
    """A library creature as it goes into a scene or an encounter, where it has no corrections of its own yet."""
    return replace(model, source=model.name, original=None)


def store(state: State, creatures: list[Creature]) -> None:
    """Each takes the place of any of the same name."""
    _update_encounters(state, {fold(creature.name): creature for creature in creatures})
    write(state, creatures)


def rename(state: State, old: Creature, new: Creature) -> None:
    _update_encounters(state, {fold(old.name): new})
    for creature in state.creatures():
        if fold(creature.source) == fold(old.name):
            relinked = replace(creature, source=new.name, printed_name=creature.name_in_text)
            state.write_creature(relinked)
    remove(state, old)
    write(state, [new])


def write(state: State, creatures: list[Creature]) -> None:
    """The library alone, for a change that is not to reach the encounters."""
    for creature in creatures:
        state.write(key_of(state, creature.name), replace(creature, id=0, place=0))
    if len(state.draft.keys(LIBRARY)) > limits.LIBRARY:
        raise OverLimit(f"The library holds at most {limits.LIBRARY:,} creatures.")


def remove(state: State, creature: Creature) -> None:
    """The encounters keep their copies."""
    state.write(key_of(state, creature.name), None)


def up_to_date(state: State, creature: Creature) -> Creature:
    """A foe from the scene as the library now has it, unhurt, with what was changed in the scene."""
    name = _source_of(state, creature)
    if model := exact_creature(state, name):
        return _following(state.rules, unhurt(creature), name, model)
    return unhurt(creature)


def _update_encounters(state: State, newer: dict[str, Creature]) -> None:
    """`newer` has the creatures that are about to be stored, by the names that the library has for them so far."""
    for saved in state.encounters():
        foes = []
        for foe in saved.creatures:
            name = _source_of(state, foe)
            model = newer.get(fold(name))
            foes.append(_following(state.rules, foe, name, model) if model else foe)
        if tuple(foes) != saved.creatures:
            state.write(encounter_key(saved.name), replace(saved, creatures=tuple(foes)))


def _source_of(state: State, creature: Creature) -> str:
    """The library's name for it, or nothing. One that does not say counts as a copy only if nothing tells it apart."""
    if creature.source:
        return creature.source
    for name in (creature.name, creature.kind_name):
        if (model := exact_creature(state, name)) and same_sheet(model, creature):
            return name
    return ""


def _following(rules: Ruleset, copy: Creature, old_name: str, model: Creature) -> Creature:
    """A copy of the creature that was called `old_name`, now that `model` has taken that one's place."""
    if not model.adversary:
        return copy
    merged, _ = carry_over(rules, copy, unhurt(copy_of(model)))
    name = copy.name
    if fold(old_name) in (fold(copy.name), fold(copy.kind_name)):
        name = model.name + copy.name[len(old_name) :]
    return replace(merged, name=name, hidden=copy.hidden, benched=copy.benched)
