"""Minions that strike as one, and the further ones that a blow defeats."""

from collections.abc import Iterable

from woundmark import limits
from woundmark.errors import NotAllowed
from woundmark.rules.engine import Fight, Fighter, Impact, Move, fell_minion, plan_of, terms_against
from woundmark.rules.model.creature import Creature
from woundmark.text import counted, in_range


def pack_size(minion: Creature, standing: Iterable[Creature]) -> int:
    """How many of its kind can strike with it, itself included."""
    return max(1, sum((each.kind_name, each.minion) == (minion.kind_name, minion.minion) for each in standing))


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


def can_fall(creature: Creature, highest_hit: int | None) -> bool:
    """Whether a blow with that roll, or with none, can carry on to it: as it lands, or when it is named later."""
    is_reached = highest_hit is None or (creature.evasion or 0) <= highest_hit
    return bool(creature.minion) and creature.is_fighting and is_reached


def highest_minion_hit(fight: Fight, impacts: list[Impact]) -> int | None:
    """The highest Difficulty that the roll hits, without what was for its target alone. Ask before the hit lands."""
    first = next((impact for impact in impacts if impact.hit and impact.target.creature.minion), None)
    if first is not None and plan_of(first.use.move).bursts:  # only its first target was rolled against
        first = impacts[0]
    if first is None or first.check is None:
        return None
    check, rolled = first.check, first.rolled_by or first
    own, plain = terms_against(rolled), terms_against(_against_anyone(fight, rolled))
    if first.margin is None and not own.is_sure(check):  # an ability made it succeed
        return limits.NUMBER
    if own.advantage != plain.advantage and len(plain.sides(plain.advantage)) <= len(check.faces):
        bonus = check.total - own.read(check.faces, 0).total
        check = plain.read(check.faces, bonus)
    return plain.highest_hit(check)


def _against_anyone(fight: Fight, rolled: Impact) -> Impact:
    impact = Impact(rolled.use, fight.nobody())
    impact.range, impact.dice_tests = rolled.range, rolled.dice_tests
    for boost in rolled.boosts:
        if not any(test.reads_target for test in boost.move.compiled.tests):
            impact.boosts += (boost,)
    return impact


def carry_on(fight: Fight, impacts: list[Impact], highest_hit: int | None, further: list[Fighter]) -> None:
    """The further Minions that the GM named fall, as far as the damage and the roll allow."""
    struck = [impact for impact in impacts if impact.hit]
    if not struck:
        return
    log, first = fight.log, struck[0]
    allowed = spare = sum(impact.hit.overflow for impact in struck if impact.hit)
    for minion in further:
        is_reached = can_fall(minion.moveset.sheet, highest_hit)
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
