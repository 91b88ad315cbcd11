"""Changing the library, so that the saved encounters keep in step with it, and taking copies from it."""

from msgspec.structs import replace

from woundmark.campaign import extra_damage
from woundmark.campaign.records import encounter_key, scene_key
from woundmark.campaign.state import State
from woundmark.errors import NotFound
from woundmark.rules import Creature, Ruleset
from woundmark.rules.model.parts import Summon
from woundmark.rules.sheets.corrections import carry_over, same_sheet, unhurt
from woundmark.text import fold, quoted, same_words


def copy_of(model: Creature) -> Creature:
    """A library creature as it goes into a scene or an encounter, where it has no corrections of its own yet."""
    return replace(model, source=model.name, original=None)


def store(state: State, creatures: list[Creature]) -> None:
    """Each takes the place of any of the same name."""
    _update_encounters(state, {fold(creature.name): creature for creature in creatures})
    state.shelve(creatures)


def rename(state: State, old: Creature, new: Creature) -> None:
    _update_encounters(state, {fold(old.name): new})
    for creature in state.creatures():
        if fold(creature.source) == fold(old.name):
            relinked = replace(creature, source=new.name, printed_name=creature.name_in_text)
            state.write(scene_key(creature.id), relinked)
    state.unshelve(old)
    state.shelve([new])


def up_to_date(state: State, creature: Creature) -> Creature:
    """A foe from the scene as the library now has it, unhurt, with what was changed in the scene."""
    name = _source_of(state, creature)
    if model := state.exactly(name):
        return _following(state.rules, unhurt(creature), name, model)
    return unhurt(creature)


def summoned(state: State, name: str) -> Creature:
    """Whom an ability calls up. It deals the extra damage if the foes in the scene do."""
    scene = state.peek().creatures
    model = named_by_ability(state, name) if fold(name) in _summons_named_in(scene) else state.shelved(name)
    if any(extra_damage.is_dealt_by(creature) for creature in scene):
        return extra_damage.give(state.rules, copy_of(model))
    return copy_of(model)


def named_by_ability(state: State, name: str) -> Creature:
    """The creature of that very name. Failing that, one that had it before a rename, or a later phase so called."""
    if state.is_shelved(name):
        return state.shelved(name)
    found = []
    for creature in state.library():
        phase = creature.name_in_text.rpartition(":")[2]
        if same_words(name, creature.name_in_text) or same_words(name, phase):
            found.append(creature)
    if len(found) != 1:
        raise NotFound(f"There is no {quoted(name)} in the library.")
    return state.shelved(found[0].name)


def _summons_named_in(creatures: tuple[Creature, ...]) -> set[str]:
    parts = [part for creature in creatures for ability in creature.abilities for part in ability.parts]
    return {fold(effect.name) for part in parts for effect in part.every_effect() if isinstance(effect, Summon)}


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
        if (model := state.exactly(name)) and same_sheet(model, creature):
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
