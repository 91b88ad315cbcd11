"""Marking and clearing a fighter's tracks, and the GM's Fear."""

from woundmark.rules.combat.fight import Fight, Moment
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.triggers import announce
from woundmark.rules.model.steps import StepKind
from woundmark.rules.model.values import Status, TrackName

LABELS: dict[TrackName, str] = {"hp": "HP", "stress": "Stress", "armor": "Armor Slots"}


def left_of(fighter: Fighter, track: TrackName) -> tuple[int, int]:
    """The boxes that are left, and how many there are."""
    if track == "hp":
        return fighter.hp, fighter.creature.hp.max
    return (fighter.stress, fighter.creature.stress.max) if track == "stress" else (fighter.slots, fighter.slots_max)


def marked_on(fighter: Fighter, track: TrackName) -> int:
    left, most = left_of(fighter, track)
    return most - left


def lose_hp(fight: Fight, fighter: Fighter, hp: int, moment: Moment) -> None:
    """`hp` is no more than is left."""
    fighter.hp -= hp
    if hp:
        fight.decider.lost(fighter, hp, moment)
    if fight.log and fighter.creature.has_hp:
        say_left(fight, fighter, "hp")
    falls = not fighter.hp and fighter.status == "standing"
    if falls:
        fighter.offers = ()
        set_status(fight, fighter, "death-move" if fighter.creature.death_moves else "defeated")
    if hp and fight.heard:
        source = None if moment.vague or moment.deed.actor is fighter else moment.deed.actor
        if "marks hp" in fight.heard:
            announce(fight, "marks hp", fighter, source, moment)
        if falls and "falls" in fight.heard:
            announce(fight, "falls", fighter, source, moment)
        if falls and source and "defeats" in fight.heard:
            announce(fight, "defeats", source, fighter, moment)


def mark(fight: Fight, fighter: Fighter, track: TrackName, boxes: int, moment: Moment, *, quietly: bool = False) -> int:
    """With no thresholds. Stress that does not fit costs HP. Returns how many boxes were marked."""
    left, _ = left_of(fighter, track)
    log, marked = fight.log, boxes if boxes < left else left
    if log and not quietly:
        if track == "hp" and not fighter.hp:
            log.say(fighter, "already_down")
            return 0
        log.say(fighter, "marked", boxes=marked, track=LABELS[track])
    if track == "hp":
        lose_hp(fight, fighter, marked, _bare(moment, fighter, marked))
        return marked
    if track == "stress":
        fighter.stress -= marked
    else:
        fighter.slots -= marked
    if log and not quietly:
        say_left(fight, fighter, track)
    if marked and (happening := "marks stress" if track == "stress" else "marks a slot") in fight.heard:
        announce(fight, happening, fighter, None, moment)
    if track == "stress" and boxes > marked:
        if lost := min(fighter.hp, fight.mechanics.stress_overflow(boxes - marked)):
            if log:
                log.say(fighter, "stress_overflow", boxes=boxes - marked, hp=lost)
            lose_hp(fight, fighter, lost, _bare(moment, fighter, lost))
        elif log:
            log.say(fighter, "already_down")
    return marked


def clear(fight: Fight, fighter: Fighter, track: TrackName, boxes: int, moment: Moment) -> int:
    """A cleared HP brings up whoever is down. Returns how many boxes were cleared."""
    left, most = left_of(fighter, track)
    cleared = min(boxes, most - left)
    if fight.log:
        fight.log.say(fighter, "cleared" if left < most else "unmarked", boxes=cleared, track=LABELS[track])
    set_left(fight, fighter, track, left + cleared)
    if cleared and track == "hp" and "is healed" in fight.heard:
        announce(fight, "is healed", fighter, None, moment)
    return cleared


def set_left(fight: Fight, fighter: Fighter, track: TrackName, left: int) -> None:
    """This triggers nothing."""
    if track == "hp":
        fighter.hp = left
    elif track == "stress":
        fighter.stress = left
    else:
        fighter.slots, fighter.beyond = left, fighter.beyond * (left < fighter.slots_max)
    if fight.log:
        say_left(fight, fighter, track)
    if track == "hp" and bool(left) != (fighter.status == "standing"):
        set_status(fight, fighter, "standing" if left else "death-move" if fighter.creature.death_moves else "defeated")


def set_status(fight: Fight, fighter: Fighter, status: Status, rounds: int | None = None) -> None:
    fighter.status, fighter.rounds_left = status, rounds
    fight.shifts += 1
    if fight.log:
        fight.log.say(fighter, "status", status=status)
        if rounds:
            fight.log.say(fighter, "rounds_left", rounds=rounds)


def change_hope(fight: Fight, fighter: Fighter, change: int, *, spent: bool = False) -> int:
    """Returns by how much it changed."""
    before, most = fighter.hope, fighter.creature.hope.max
    fighter.hope = hope = _within(before + change, most)
    if fight.log and most:
        kind: StepKind = "hope_gained" if change > 0 else "hope_spent" if spent else "hope_lost"
        fight.log.say(fighter, kind, hope=abs(hope - before))
        fight.log.say(fighter, "hope", left=hope, max=most)
    return abs(hope - before)


def change_fear(fight: Fight, change: int) -> int:
    """Returns by how much it changed. The step holds what was asked, so that an undo can add it up again."""
    before = fight.fear
    fight.fear, fight.fear_changed = _within(before + change, fight.rules.most_fear), True
    if fight.log:
        fight.log.say(None, "fear", change=change, fear=fight.fear, was=before)
    return abs(fight.fear - before)


def say_left(fight: Fight, fighter: Fighter, track: TrackName) -> None:
    assert fight.log
    left, most = left_of(fighter, track)
    fight.log.say(fighter, "left", left=left, max=most, track=LABELS[track])


def _within(count: int, most: int) -> int:
    return 0 if count < 0 else count if count < most else most  # quicker than `min` and `max`


def _bare(moment: Moment, fighter: Fighter, hp: int) -> Moment:
    """HP that are marked with no damage."""
    return Moment(moment.deed, fighter, moment.tags, vague=moment.vague, hp=hp)
