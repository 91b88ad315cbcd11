"""The further Minions that a blow defeats, when they are named after it has landed."""

from woundmark.campaign.entries import Entry
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed
from woundmark.rules import Creature, Ruleset


def may_fall(state: State, blow: Entry, fallen: int) -> list[Creature]:
    """Those standing that the blow's roll would hit, unless it has already felled all that it can."""
    if blow.spare_minions <= fallen:
        return []
    return [c for c in state.creatures() if c.minion and c.is_fighting and _reaches(state.rules, blow, c)]


def check_falls(state: State, name: str, blow: Entry, fallen: int) -> None:
    if (minion := state.creature(name)) not in may_fall(state, blow, fallen):
        raise NotAllowed(f"That blow cannot carry on to {minion.name}.")


def _reaches(rules: Ruleset, blow: Entry, minion: Creature) -> bool:
    roller = next((event for event in blow.events if event.id), blow.events[0])
    told = {step.kind: step.facts for step in roller.steps}
    if "to_hit" in told:
        # Read afresh, since the total that was told holds any advantage against the first target alone.
        faces, duality = [int(face) for face in str(told["to_hit"]["faces"]).split(",")], not roller.adversary
        edge = ("advantage" in told) - ("disadvantage" in told)
        check = rules.mechanics.read_hit_dice(
            faces, duality, edge if len(faces) == len(rules.mechanics.hit_dice(duality, edge)) else 0
        )
        return minion.evasion is not None and check.lands(minion.evasion - int(told["to_hit"]["modifier"]))
    return all(roll.critical or (roll.total or 0) >= (minion.evasion or 0) for roll in blow.results[:1])
