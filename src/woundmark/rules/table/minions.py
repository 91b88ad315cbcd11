"""Minions that strike as one, and the further ones that a blow defeats."""

from collections.abc import Iterable

from woundmark import limits
from woundmark.errors import NotAllowed
from woundmark.rules.engine import Fight, Fighter, Impact, Move, fell_minion, plan_of, terms_against
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.hits import Check
from woundmark.text import counted, in_range


def pack_size(minion: Creature, standing: Iterable[Creature]) -> int:
    """How many of its kind can strike with it, itself included."""
    return max(1, sum(each.kind_name == minion.kind_name for each in standing))


def group_size(fight: Fight, move: Move, said: int | None, anyway: bool) -> int:
    actor, as_group = move.owner, plan_of(move).as_group
    if said is None and not as_group:
        return 1
    pack = pack_size(actor.creature, [each.creature for each in fight.side(actor.adversary)])
    if said is None:
        return pack
    check_group(move, said)
    # A Minion that was added alone can stand for a pack that the table keeps track of.
    has_copies = pack_size(actor.creature, [each.creature for each in fight.fighters]) > 1
    if said > pack and (has_copies or as_group) and not anyway:
        raise NotAllowed(f"{said} cannot attack as a group: that pack has {pack} standing.", needs="anyway")
    return said


def check_group(move: Move, size: int) -> None:
    """Minions can make any attack together, and others only one that says so."""
    attacker = move.owner.creature
    if in_range(size, "A group", 1, limits.SCENE) > 1 and not (attacker.minion or plan_of(move).as_group):
        raise NotAllowed(f"Only Minions attack as a group, and {attacker.name} is not one.")


def check_overflow(targets: list[Fighter], further: list[Fighter]) -> None:
    if further and not any(target.creature.minion for target in targets):
        raise NotAllowed(f"A blow carries on only from a Minion, and {targets[0].name} is not one.")
    for minion in further:
        if not can_fall(minion.creature, None):
            raise NotAllowed(f"A blow carries on only to a standing Minion, and {minion.name} is not one.")


def can_fall(creature: Creature, check: Check | None) -> bool:
    """Whether a blow with that roll, or with none, can carry on to it: as it lands, or when it is named later."""
    is_reached = check is None or check.lands(creature.evasion or 0)
    return bool(creature.minion) and creature.is_fighting and is_reached


def carried_check(fight: Fight, first: Impact) -> Check | None:
    """The roll without any advantage that is against its first target alone. Ask before the hit lands."""
    check = first.check
    if check is None or not (check.faces and first.target.creature.minion):
        return check
    own, plain = terms_against(first), terms_against(Impact(first.use, fight.nobody()))
    if own.advantage == plain.advantage or len(plain.sides(plain.advantage)) > len(check.faces):
        return check
    return plain.read(check.faces, check.total - own.read(check.faces, 0).total)


def carry_on(fight: Fight, impacts: list[Impact], check: Check | None, further: list[Fighter]) -> None:
    """The further Minions that the GM named fall, as far as the damage and the roll allow."""
    struck = [impact for impact in impacts if impact.hit]
    if not struck:
        return
    log, first = fight.log, struck[0]
    allowed = spare = sum(impact.hit.overflow for impact in struck if impact.hit)
    for minion in further:
        is_reached = can_fall(minion.moveset.sheet, check)
        if is_reached and spare:
            spare -= 1
            if log:
                log.say(minion, "overflow_falls")
            fell_minion(fight, minion, first)
        elif log and log.has_rolled:
            log.say(minion, "overflow_spared")
        elif is_reached:
            raise NotAllowed(f"That damage defeats {counted(allowed, 'more Minion')}, not {len(further)}.")
        else:
            raise NotAllowed(f"That attack would not hit {minion.name}, so it cannot carry on to it.")
