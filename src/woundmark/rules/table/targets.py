"""Whom an action is aimed at."""

from woundmark.errors import BadInput
from woundmark.rules.engine import Fight, Fighter, Move
from woundmark.rules.model.action import Action
from woundmark.rules.model.parts import FAR, Change, End, Give, Part
from woundmark.rules.table.legality import refuse, why_absent, why_no_hp, why_no_target
from woundmark.rules.table.minions import check_overflow
from woundmark.rules.table.names import everyone_named, refs
from woundmark.rules.table.offers import is_offered


class Targets:
    """Those that an action names, once it is known that they can be named."""

    def __init__(self, fight: Fight, action: Action, move: Move) -> None:
        self.whole = everyone_named(fight, action.targets, move.owner)
        struck = everyone_named(fight, [*refs(self.whole), *action.halved], move.owner)
        everyone = everyone_named(fight, [*refs(struck), *action.overflow], move.owner)
        for target in everyone:
            if action.kind == "hit":  # the table says that it happened
                refuse(why_absent(target) or why_no_hp(target))
            else:
                refuse(why_no_target(move, target))
        self.halved = struck[len(self.whole) :]  # they saved for half
        self.overflow = everyone[len(struck) :]  # further Minions that fall
        self.struck = struck or [move.owner]
        check_overflow(self.struck, self.overflow)


def targets_of_use(fight: Fight, move: Move, named: list[Fighter], offered: Fighter | None) -> list[Fighter]:
    """With none named: the one that its offer knows, the user if it does no harm, or all whom it surely reaches."""
    user, reach = move.owner, move.part.reach
    if not move.compiled.aims:
        return _other_party(move, named, offered)
    if named:
        return named
    if offered is not None:
        is_an_ally = offered.adversary == user.adversary and offered is not user
        if is_an_ally or not move.compiled.is_for_allies:
            return [offered]
    if move.compiled.is_for_allies and reach.most:
        raise BadInput(f"{move.name} is for an ally. Name its target.", needs="targets")
    if move.compiled.is_for_allies:
        return fight.side(user.adversary)
    if not move.compiled.harms:
        return [user]
    if move.compiled.is_reaction and not reach.most and not reach.shaped and reach.range in FAR:
        return everyone_named(fight, ["party" if user.adversary else "foes"], user)
    if move.part.trigger and not is_offered(move):
        raise BadInput(f"Nothing has set off {move.name}. To use it all the same, name its target.", needs="targets")
    raise BadInput(f"{move.name} needs a target. Name one.", needs="targets")


def _other_party(move: Move, named: list[Fighter], offered: Fighter | None) -> list[Fighter]:
    """A move that takes no target can still read whoever set it off."""
    if named not in ([], [move.owner], [offered]) and _is_for_its_user(move.part):
        raise BadInput(f"{move.name} takes no target.")
    other = named[0] if named and move.compiled.is_reaction else offered
    if other is None or other.creature.environment or other.benched:
        return []
    return [other]


def _is_for_its_user(part: Part) -> bool:
    """Whether a named target would seem to get what only the user gets. Otherwise naming one is harmless."""
    if part.reach.side == "self":
        return True
    effects = [effect for effect in part.every_effect() if isinstance(effect, Give | End | Change)]
    own = [effect for effect in effects if effect.who not in ("allies", "enemies")]
    return part.kind == "action" and any(not isinstance(effect, Change) or effect.reserve != "fear" for effect in own)
