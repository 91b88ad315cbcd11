"""Changing a roll that has been made, short of rolling all of it again."""

from collections.abc import Callable
from typing import Final

from woundmark.errors import NotAllowed
from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.judging import RollAgainst
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.model import modifiers
from woundmark.rules.model.modifiers import Modifier

_PLACE_OF_DIE: Final = {modifiers.REROLL_HOPE_DIE: 0, modifiers.REROLL_FEAR_DIE: 1}
_OF_HOPE_AND_FEAR: Final = (modifiers.WITH_HOPE, modifiers.WITH_FEAR, modifiers.SWAP_DICE)
_CHANGES: Final[dict[Modifier, Callable[[RollAgainst], None]]] = {
    modifiers.WITH_HOPE: lambda roll: roll.turn_to(hope=True),
    modifiers.WITH_FEAR: lambda roll: roll.turn_to(hope=False),
    modifiers.SWAP_DICE: lambda roll: roll.swap_dice(),
    modifiers.SUCCEEDS: lambda roll: roll.decide(True),
    modifiers.FAILS: lambda roll: roll.decide(False),
    modifiers.IN_PLACE_OF_HOPE: lambda roll: roll.terms.totals.add(modifiers.NO_HOPE, 1),
    modifiers.CRITICAL: lambda roll: roll.make_critical(),
}


def can_revise(kind: Modifier, judged: list[RollAgainst]) -> bool:
    """Whether there is anything in the roll for it to change."""
    first = judged[0]
    if kind in _OF_HOPE_AND_FEAR:
        is_so_already = first.check.hope if kind is modifiers.WITH_HOPE else first.check.fear
        can_turn = first.terms.duality and not first.check.critical
        return can_turn and (kind is modifiers.SWAP_DICE or not is_so_already)
    if kind is modifiers.SUCCEEDS or kind is modifiers.FAILS:
        return _has_landed(judged) == (kind is modifiers.FAILS)
    if kind is modifiers.IN_PLACE_OF_HOPE:
        is_action_roll = plan_of(first.impact.use.move).is_action_roll
        return is_action_roll and first.check.hope and not first.terms.totals.has(modifiers.NO_HOPE)
    if kind is modifiers.CRITICAL:
        return not first.check.critical
    return first.terms.duality or kind not in _PLACE_OF_DIE


def goes_against(modifier: OwnedModifier, judged: list[RollAgainst]) -> bool:
    """Whether the modifier's owner is unhappy with what it could change: a friend's miss, say, or an enemy's Hope."""
    first, kind = judged[0], modifier.kind
    is_friendly = modifier.move.owner.adversary == first.impact.use.actor.adversary
    if kind is modifiers.SWAP_DICE:
        return first.check.hope != is_friendly
    return kind in _CHANGES or _has_landed(judged) != is_friendly


def lacks_faces(kind: Modifier, judged: list[RollAgainst]) -> bool:
    """Whether it rolls one die of a total that was only called."""
    return kind in _PLACE_OF_DIE and not judged[0].check.faces


def revise(fight: Fight, modifier: OwnedModifier, judged: list[RollAgainst], purpose: str) -> None:
    kind, first, name = modifier.kind, judged[0], modifier.move.name
    if kind in _CHANGES:
        for each in judged:
            _CHANGES[kind](each)
        return
    if lacks_faces(kind, judged):
        raise NotAllowed(
            f"{name} rolls one die again, and only the total of that roll was given. "
            "Undo it, and give the faces of its dice, or the new total with the boost named."
        )
    place = _PLACE_OF_DIE[kind]
    sides = first.terms.sides(0)[place]
    use = first.impact.use
    face = fight.roller(f"{purpose} {name}", use.is_declared, "new die", use.actor, name).faces(1, sides)[0]
    for each in judged:
        each.set_die(place, face)
    if fight.log:
        fight.log.say(first.impact.use.actor, "die", die="new Fear Die" if place else "new Hope Die", face=face)


def _has_landed(judged: list[RollAgainst]) -> bool:
    return any(each.impact.landed for each in judged)
