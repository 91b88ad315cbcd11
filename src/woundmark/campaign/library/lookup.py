"""Finding a library creature or a saved encounter by its name."""

from contextlib import suppress

from woundmark.campaign.records import ENCOUNTER, EXACT, LIBRARY, Lineup, NameOnly, encounter_key, library_key
from woundmark.campaign.state import State
from woundmark.errors import Ambiguous, NotFound
from woundmark.rules import Creature
from woundmark.text import find, fold, quoted, unknown


def in_library(state: State, name: str) -> bool:
    """Whether a creature has that very name."""
    return state.has(key_of(state, name))


def exact_creature(state: State, name: str) -> Creature | None:
    return state.read(key_of(state, name), Creature) if in_library(state, name) else None


def library_creature(state: State, name: str) -> Creature:
    """The one that `name` matches, or with `#NAME` the one of that very name."""
    if name.startswith(EXACT):
        name = name.removeprefix(EXACT)
        if not in_library(state, name):
            raise NotFound(f"There is no {quoted(name)} in the library.")
    if not in_library(state, name) and not state.draft.keys(LIBRARY):
        raise NotFound(f"There is no {quoted(name)}: the library is empty. Import stat blocks first.")
    return state.read(_matching_key(state, name, LIBRARY, key_of(state, name), "library creature"), Creature)


def any_creature(state: State, name: str, *, library_first: bool = False) -> Creature:
    """From the scene, or else the library."""
    if name.startswith(EXACT) and not name.removeprefix(EXACT).isdecimal():
        return library_creature(state, name)
    if library_first:
        with suppress(NotFound):
            return library_creature(state, name)
    try:
        return state.creature(name)
    except Ambiguous:
        if not in_library(state, name):
            raise
    except NotFound:
        if not state.draft.keys(LIBRARY):
            raise
    try:
        return library_creature(state, name)
    except NotFound:
        names = [*state.names().values(), *(creature.name for creature in state.library())]
        raise unknown("creature", name, names) from None


def key_of(state: State, name: str) -> str:
    """A library creature's key keeps the apostrophes that it was first stored with, as format 1 has them."""
    key = library_key(name)
    if "'" in fold(key):
        for spelling in (key, fold(key), key.replace("'", "’")):
            if state.has(spelling):
                return spelling
    return key


def is_saved(state: State, name: str) -> bool:
    """Whether an encounter has that very name."""
    return state.has(encounter_key(name)) or state.has(encounter_key(name.removeprefix(EXACT)))


def saved_encounter(state: State, name: str) -> Lineup:
    """The one that `name` matches, or with `#NAME` the one of that very name."""
    if name.startswith(EXACT) and not state.has(encounter_key(name)):
        name = name.removeprefix(EXACT)
        if not state.has(encounter_key(name)):
            raise NotFound(f"There is no saved encounter called {quoted(name)}.")
    if not state.draft.keys(ENCOUNTER):
        raise NotFound(f"There is no {quoted(name)}: no encounter has been saved.")
    return state.read(_matching_key(state, name, ENCOUNTER, encounter_key(name), "encounter"), Lineup)


def _matching_key(state: State, name: str, prefix: str, key: str, what: str) -> str:
    """`key` if it is there, or else the one under `prefix` that `name` matches. The entry notes which it was."""
    if not state.has(key):
        keys = sorted(state.draft.keys(prefix))
        try:
            key = keys[find(name, [each.removeprefix(prefix) for each in keys], what)]
        except (NotFound, Ambiguous):  # say it again, with the names as they are spelled
            find(name, [record.name for record in state.read_all(prefix, NameOnly)], what)
            raise
    found = key.removeprefix(prefix)
    if found not in state.aimed:
        state.aimed.append(found)
    return key
