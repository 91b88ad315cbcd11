"""The further Minions that a blow defeats, when they are named after it has landed."""

from woundmark.campaign.entries import Entry
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed
from woundmark.rules import Creature
from woundmark.rules.model.hits import Check
from woundmark.rules.table import would_reach


def may_fall(state: State, blow: Entry, fallen: int) -> list[Creature]:
    """Those standing that the blow's roll would hit, unless it has already felled all that it can."""
    if blow.spare_minions <= fallen:
        return []
    checks = [result.carried or Check(result.total or 0, result.critical) for result in blow.results]
    check = checks[0] if checks else None
    return [c for c in state.creatures() if c.minion and c.is_fighting and would_reach(check, c)]


def check_falls(state: State, name: str, blow: Entry, fallen: int) -> None:
    if (minion := state.creature(name)) not in may_fall(state, blow, fallen):
        raise NotAllowed(f"That blow cannot carry on to {minion.name}.")
