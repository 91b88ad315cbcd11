"""Whom an ability calls up from the library."""

from woundmark.campaign.library import extra_damage
from woundmark.campaign.library.changes import copy_of
from woundmark.campaign.library.lookup import in_library, library_creature
from woundmark.campaign.state import State
from woundmark.errors import NotFound
from woundmark.rules import Creature
from woundmark.rules.model.parts import Summon
from woundmark.text import fold, quoted, same_words


def summoned(state: State, name: str) -> Creature:
    """Whom an ability calls up. It deals the extra damage if the foes in the scene do."""
    scene = state.peek().creatures
    model = named_by_ability(state, name) if fold(name) in _summons_named_in(scene) else library_creature(state, name)
    if any(extra_damage.is_dealt_by(creature) for creature in scene):
        return extra_damage.give(state.rules, copy_of(model))
    return copy_of(model)


def named_by_ability(state: State, name: str) -> Creature:
    """The creature of that very name. Failing that, one that had it before a rename, or a later phase so called."""
    if in_library(state, name):
        return library_creature(state, name)
    return library_creature(state, named_among(state.library(), name).name)


def named_among(library: list[Creature], name: str) -> Creature:
    """The same, in a library that has been read already."""
    found = []
    for creature in library:
        if fold(creature.name) == fold(name):
            return creature
        phase = creature.name_in_text.rpartition(":")[2]
        if same_words(name, creature.name_in_text) or same_words(name, phase):
            found.append(creature)
    if len(found) > 1:  # a scaled copy keeps its printed name, and gives way to the original
        found = [each for each in found if each.name == each.name_in_text]
    if len(found) != 1:
        raise NotFound(f"There is no {quoted(name)} in the library.")
    return found[0]


def _summons_named_in(creatures: tuple[Creature, ...]) -> set[str]:
    parts = [part for creature in creatures for ability in creature.abilities for part in ability.parts]
    return {fold(effect.name) for part in parts for effect in part.every_effect() if isinstance(effect, Summon)}
