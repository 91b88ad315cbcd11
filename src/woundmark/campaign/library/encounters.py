"""Putting an encounter together, from the library, from a saved one, or from the scene."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.library import extra_damage, lineups
from woundmark.campaign.library.changes import copy_of, up_to_date
from woundmark.campaign.library.lookup import library_creature, saved_encounter
from woundmark.campaign.records import EXACT, Adjustments, Lineup, encounter_key
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed
from woundmark.rules import Creature
from woundmark.text import fold, in_range


def from_library(state: State, text: str, *, times: int = 1, taken: Iterable[str] = ()) -> list[Creature]:
    """The creatures in a line such as "Ogre, Rat x4", numbered on from the names that are `taken`."""
    kinds = [(copy_of(library_creature(state, name)), count * times) for name, count in lineups.read(state, text)]
    return lineups.copies(kinds, taken)


def from_scene(state: State) -> Lineup:
    foes = [creature for creature in state.creatures() if creature.adversary]
    if not foes:
        raise NotAllowed("The scene has no foes to save. Spawn some first.")
    for_all = extra_damage.is_dealt_by_all(foes)
    if for_all:
        foes = [extra_damage.take_away(foe) for foe in foes]
    return Lineup("", tuple(up_to_date(state, foe) for foe in foes), Adjustments(extra_damage=for_all))


def from_line(state: State, text: str, based_on: str | None = None) -> Lineup:
    """Foes that the saved encounter `based_on` has are its own, with all that was changed on them."""
    if based_on is None or not state.has(encounter_key(based_on)):
        return Lineup("", tuple(from_library(state, text)))
    saved = saved_encounter(state, based_on)
    kinds = lineups.read(state, text)
    in_range(sum(count for _, count in kinds), "The number of creatures", 1, limits.SCENE)
    foes: list[Creature] = []
    for name, count in kinds:
        own = [foe for foe in saved.creatures if fold(lineups.kind_of(foe)) == fold(name.removeprefix(EXACT))]
        foes += own[:count]
        if count > len(own):
            taken = [foe.name for foe in foes]
            foes += lineups.copies([(_model_for_more(state, name, own), count - len(own))], taken)
    return Lineup("", tuple(foes))


def _model_for_more(state: State, name: str, own: list[Creature]) -> Creature:
    if own:
        return replace(own[-1], name=lineups.kind_of(own[-1]))
    return copy_of(library_creature(state, name))


def described(encounter: Lineup) -> str:
    foes, adjustments = lineups.written(encounter.creatures), encounter.adjustments.words
    return f"{foes} ({', '.join(adjustments)})" if adjustments else foes


def as_played(state: State, encounter: Lineup) -> list[Creature]:
    if encounter.adjustments.extra_damage:
        return [extra_damage.give(state.rules, foe) for foe in encounter.creatures]
    return list(encounter.creatures)


def already_here(state: State) -> list[Creature]:
    """The foes whom an encounter would join."""
    foes = [creature for creature in state.creatures() if creature.adversary and not creature.benched]
    return [foe for foe in foes if foe.status == "standing"]
