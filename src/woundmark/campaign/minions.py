"""The further Minions that a blow defeats, when they are named after it has landed."""

from collections.abc import Sequence

from woundmark.campaign.entries import Event, spare_minions
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed
from woundmark.rules import Creature, Ruleset


def may_fall(state: State, blow: Sequence[Event], fallen: int) -> list[Creature]:
    """Those standing that the blow's roll would hit, unless it has already felled all that it can."""
    if spare_minions(blow) <= fallen:
        return []
    return [each for each in state.scene() if each.minion and each.is_fighting and _reaches(state.rules, blow, each)]


def check_falls(state: State, name: str, blow: Sequence[Event], fallen: int) -> None:
    if (minion := state.creature(name)) not in may_fall(state, blow, fallen):
        raise NotAllowed(f"That blow cannot carry on to {minion.name}.")


def _reaches(rules: Ruleset, blow: Sequence[Event], minion: Creature) -> bool:
    told = {step.kind: step.facts for step in blow[0].steps}
    if "to_hit" not in told:
        return True
    # Read afresh, since the total that was told holds any advantage against the first target alone.
    faces, duality = [int(face) for face in str(told["to_hit"]["faces"]).split(",")], not blow[0].adversary
    edge = ("advantage" in told) - ("disadvantage" in told)
    check = rules.mechanics.read_hit_dice(
        faces, duality, edge if len(faces) == len(rules.mechanics.hit_dice(duality, edge)) else 0
    )
    return minion.evasion is not None and check.lands(minion.evasion - int(told["to_hit"]["modifier"]))
