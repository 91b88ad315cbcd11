"""The further Minions that a blow defeats, when they are named after it has landed."""

from woundmark.campaign.entries import Entry
from woundmark.campaign.state import State
from woundmark.campaign.storage.store import Store
from woundmark.errors import NotAllowed
from woundmark.rules import Creature
from woundmark.rules.table import can_fall


def may_fall(state: State, blow: Entry, fallen: int) -> list[Creature]:
    """Those standing that the blow's roll would hit, unless it has already felled all that it can."""
    if blow.spare_minions <= fallen:
        return []
    highest_hit = blow.results[0].against_further_minions if blow.results else None
    return [creature for creature in state.creatures() if can_fall(creature, highest_hit)]


def check_falls(state: State, name: str, blow: Entry, fallen: int) -> None:
    if (minion := state.creature(name)) not in may_fall(state, blow, fallen):
        raise NotAllowed(f"That blow cannot carry on to {minion.name}.")


def felled_by(store: Store, blow: Entry) -> int:
    """How many it has been carried on to since it landed."""
    return sum(part.events[0].steps[0].kind == "marked" for part in store.parts(blow.id))
