"""The foes that a question is about."""

from contextlib import suppress

from msgspec.structs import replace

from woundmark.campaign import lineups
from woundmark.campaign.records import encounter_key
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotFound
from woundmark.rules import Creature


def foes_of(state: State, text: str) -> list[Creature]:
    """A saved encounter's creatures, or those in "Ogre, Rat x4", from the library or else the scene."""
    if state.has(encounter_key(text)):
        return list(state.encounter(text).creatures)
    try:
        kinds = lineups.read(state, text, lambda name: state.anywhere(name, library_first=True))
    except NotFound:
        with suppress(NotFound):
            return list(state.encounter(text).creatures)
        raise
    if friend := next((creature for creature, _ in kinds if not creature.adversary), None):
        raise BadInput(f"{friend.name} is a character, not a foe.")
    return [replace(creature, id=0) for creature in lineups.copies(kinds, [])]
