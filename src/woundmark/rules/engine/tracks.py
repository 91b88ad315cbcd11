"""Marking and clearing HP, Stress and Armor Slots, and gaining and losing Hope and Fear."""

from typing import Final

from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.engine.triggers import announce
from woundmark.rules.model.modifiers import CANNOT_CLEAR_HP, CANNOT_CLEAR_STRESS, Modifier
from woundmark.rules.model.steps import StepKind
from woundmark.rules.model.values import Status, TrackName


class Boxes:
    """The rules of one track."""

    def __init__(self, label: str, kept_by: Modifier | None = None) -> None:
        self.label = label
        self._kept_by = kept_by  # the modifier that keeps it from being cleared

    def left(self, fighter: Fighter) -> int:
        raise NotImplementedError

    def size(self, fighter: Fighter) -> int:
        raise NotImplementedError

    def set_left(self, fight: Fight, fighter: Fighter, left: int) -> None:
        """This triggers nothing."""
        raise NotImplementedError

    def mark(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact, *, quietly: bool = False) -> int:
        """With no thresholds. Returns how many boxes were marked."""
        raise NotImplementedError

    def marked(self, fighter: Fighter) -> int:
        return self.size(fighter) - self.left(fighter)

    def clear(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact) -> int:
        """Returns how many boxes were cleared."""
        if self._kept_by is not None and fighter.moveset.has(self._kept_by):
            if fight.log:
                fight.log.say(fighter, "not_cleared", track=self.label)
            return 0
        marked = self.marked(fighter)
        cleared = min(boxes, marked)
        if fight.log:
            fight.log.say(fighter, "cleared" if marked else "unmarked", boxes=cleared, track=self.label)
        self.set_left(fight, fighter, self.left(fighter) + cleared)
        return cleared

    def say_left(self, fight: Fight, fighter: Fighter) -> None:
        if fight.log:
            fight.log.say(fighter, "left", left=self.left(fighter), max=self.size(fighter), track=self.label)

    def _say_marked(self, fight: Fight, fighter: Fighter, boxes: int) -> None:
        if fight.log:
            fight.log.say(fighter, "marked", boxes=boxes, track=self.label)


class HitPoints(Boxes):
    def left(self, fighter: Fighter) -> int:
        return fighter.hp

    def size(self, fighter: Fighter) -> int:
        return fighter.hp_max

    def set_left(self, fight: Fight, fighter: Fighter, left: int) -> None:
        fighter.hp = left
        self.say_left(fight, fighter)
        if left and fighter.status != "standing":
            set_status(fight, fighter, "standing")
        elif not left and fighter.status == "standing":
            _fall(fight, fighter)

    def mark(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact, *, quietly: bool = False) -> int:
        if fighter.is_companion:  # Ruling: an effect that costs HP is damage to it, and so one Stress
            STRESS.mark(fight, fighter, min(1, boxes), cause)
            return 0
        marked = min(boxes, fighter.hp)
        if not quietly:
            if not fighter.hp:
                _say_already_down(fight, fighter)
                return 0
            self._say_marked(fight, fighter, marked)
        without_damage = Impact(cause.use, fighter)
        without_damage.tags, without_damage.by_nobody, without_damage.hp = cause.tags, cause.by_nobody, marked
        lose_hp(fight, fighter, marked, without_damage)
        return marked

    def clear(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact) -> int:
        if fighter.is_companion:
            return 0
        cleared = super().clear(fight, fighter, boxes, cause)
        if cleared:
            announce(fight, events.IS_HEALED, fighter, None, cause)
        return cleared


class Stress(Boxes):
    def left(self, fighter: Fighter) -> int:
        return fighter.stress

    def size(self, fighter: Fighter) -> int:
        return fighter.stress_max

    def set_left(self, fight: Fight, fighter: Fighter, left: int) -> None:
        fighter.stress = left
        self.say_left(fight, fighter)
        if fighter.is_companion:
            _leave_or_return(fight, fighter)

    def mark(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact, *, quietly: bool = False) -> int:
        marked = min(boxes, fighter.stress)
        fighter.stress -= marked
        if not quietly:
            if marked:
                self._say_marked(fight, fighter, marked)
            self.say_left(fight, fighter)
        if marked:
            announce(fight, events.MARKS_STRESS, fighter, None, cause)
        if fighter.is_companion:
            _leave_or_return(fight, fighter)
        elif boxes > marked:
            self._overflow(fight, fighter, boxes - marked, cause)
        return marked

    def _overflow(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact) -> None:
        """Stress that does not fit costs HP."""
        hp = min(fighter.hp, fight.mechanics.stress_overflow(boxes))
        if not hp:
            _say_already_down(fight, fighter)
            return
        if fight.log:
            fight.log.say(fighter, "stress_overflow", boxes=boxes, hp=hp)
        HP.mark(fight, fighter, hp, cause, quietly=True)


class ArmorSlots(Boxes):
    def left(self, fighter: Fighter) -> int:
        return fighter.slots

    def size(self, fighter: Fighter) -> int:
        return fighter.slots_max

    def set_left(self, fight: Fight, fighter: Fighter, left: int) -> None:
        fighter.slots = left
        if left == fighter.slots_max:
            fighter.slots_beyond = 0
        self.say_left(fight, fighter)

    def mark(self, fight: Fight, fighter: Fighter, boxes: int, cause: Impact, *, quietly: bool = False) -> int:
        marked = min(boxes, fighter.slots)
        fighter.slots -= marked
        if not quietly:
            self._say_marked(fight, fighter, marked)
            self.say_left(fight, fighter)
        if marked:
            announce(fight, events.MARKS_A_SLOT, fighter, None, cause)
        return marked


HP: Final = HitPoints("HP", CANNOT_CLEAR_HP)
STRESS: Final = Stress("Stress", CANNOT_CLEAR_STRESS)
ARMOR: Final = ArmorSlots("Armor Slots")
TRACKS: Final[dict[TrackName, Boxes]] = {"hp": HP, "stress": STRESS, "armor": ARMOR}


def lose_hp(fight: Fight, fighter: Fighter, hp: int, cause: Impact) -> None:
    """`hp` is no more than is left."""
    fighter.hp -= hp
    if fight.log and fighter.creature.has_hp:
        HP.say_left(fight, fighter)
    falls = not fighter.hp and fighter.status == "standing"
    if falls:
        fighter.offers = ()
        _fall(fight, fighter)
    if not hp:
        return
    fight.decider.lost(fighter, hp, cause)
    source = cause.other_party(fighter)
    announce(fight, events.MARKS_HP, fighter, source, cause)
    if falls:
        announce(fight, events.FALLS, fighter, source, cause)
    if falls and source is not None:
        announce(fight, events.DEFEATS, source, fighter, cause)


def set_status(fight: Fight, fighter: Fighter, status: Status, rounds: int | None = None) -> None:
    fighter.status, fighter.rounds_left = status, rounds
    fight.shifts += 1
    if fight.log:
        fight.log.say(fighter, "status", status=status)
        if rounds:
            fight.log.say(fighter, "rounds_left", rounds=rounds)


def change_hope(fight: Fight, fighter: Fighter, change: int, *, spent: bool = False) -> int:
    """Returns by how much it changed."""
    before = fighter.hope
    fighter.hope = max(0, min(before + change, fighter.hope_max))
    changed = abs(fighter.hope - before)
    if fight.log and fighter.hope_max:
        loss: StepKind = "hope_spent" if spent else "hope_lost"
        fight.log.say(fighter, "hope_gained" if change > 0 else loss, hope=changed)
        fight.log.say(fighter, "hope", left=fighter.hope, max=fighter.hope_max)
    return changed


def change_fear(fight: Fight, change: int) -> int:
    """Returns by how much it changed. The step holds what was asked, so that an undo can add it up again."""
    before = fight.fear
    fight.fear = max(0, min(before + change, fight.most_fear))
    fight.fear_changed = True
    if fight.log:
        fight.log.say(None, "fear", change=change, fear=fight.fear, was=before)
    return abs(fight.fear - before)


def _leave_or_return(fight: Fight, companion: Fighter) -> None:
    """A companion is out of the scene with its last Stress."""
    if companion.stress and not companion.hp:
        companion.hp = 1
        set_status(fight, companion, "standing")
    elif companion.hp and not companion.stress:
        companion.hp, companion.status, companion.offers = 0, "defeated", ()
        fight.shifts += 1
        if fight.log:
            fight.log.say(companion, "drops_out")


def _fall(fight: Fight, fighter: Fighter) -> None:
    set_status(fight, fighter, "death-move" if fighter.creature.death_moves else "defeated")


def _say_already_down(fight: Fight, fighter: Fighter) -> None:
    if fight.log:
        fight.log.say(fighter, "already_down")
