"""Marking and clearing HP, Stress, Armor Slots and Hope, and what follows at 0 HP."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.rules.creature import Creature, Outcome, Penalty
from woundmark.rules.steps import Step, step
from woundmark.rules.values import Status, Track, TrackName
from woundmark.text import in_range, unknown

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset

LABELS = {"hp": "HP", "stress": "Stress", "armor": "Armor Slots"}


def mark(rules: "Ruleset", creature: Creature, boxes: int, track: TrackName = "hp") -> Outcome:
    """Mark boxes with no thresholds. Stress that does not fit costs HP."""
    old = _checked(creature, boxes, track)
    if track == "hp" and not old.left:
        return Outcome(creature, (step("already_down"),))
    check_alive(creature)
    if track == "armor" and not old.left:
        raise NotAllowed(f"{creature.name} has no Armor Slot left to mark.")
    steps = [step("marked", boxes=min(boxes, old.left), track=LABELS[track])]
    after = with_track(creature, track, old.mark(boxes), steps)
    if track == "stress" and boxes > old.left:
        if after.hp.left:
            lost = min(after.hp.left, rules.mechanics.stress_overflow(boxes - old.left))
            steps.append(step("stress_overflow", boxes=boxes - old.left, hp=lost))
            after = with_track(after, "hp", after.hp.mark(lost), steps)
        else:
            steps.append(step("already_down"))
    return Outcome(after, tuple(steps), hp_lost=creature.hp.left - after.hp.left)


def heal(rules: "Ruleset", creature: Creature, boxes: int, track: TrackName = "hp", *, magic: bool = False) -> Outcome:
    """Clear boxes. A cleared HP brings up whoever the game lets it."""
    _checked(creature, boxes, track)
    check_alive(creature)
    if magic and not rules.magic_saves:
        raise BadInput(f"In the {rules.game} game, magic heals as anything else does. Leave that option out.")
    if track == "hp" and creature.status == "death-move" and not magic:
        if rules.magic_saves:
            raise NotAllowed(f"Only healing magic can save {creature.name} from the choice.", needs="magic")
        raise NotAllowed(f"{creature.name} must make a death move first. Healing cannot skip it.")
    steps: list[Step] = []
    return Outcome(clear(creature, boxes, track, steps), tuple(steps))


def change_hope(creature: Creature, change: int) -> Outcome:
    """Gain Hope, or with a number below 0 spend it."""
    in_range(abs(change), "Hope", 1)
    check_alive(creature)
    if not creature.hope.max:
        raise NotAllowed(f"{creature.name} has no Hope.")
    if -change > creature.hope.left:
        raise NotAllowed(f"{creature.name} has only {creature.hope.left} Hope. Gain what is missing first.")
    hope = creature.hope.clear(change) if change > 0 else creature.hope.mark(-change)
    told = step("hope_gained" if change > 0 else "hope_spent", hope=abs(hope.left - creature.hope.left))
    return Outcome(replace(creature, hope=hope), (told, step("hope", left=hope.left, max=hope.max)))


def clear(creature: Creature, boxes: int, track: TrackName, steps: list[Step]) -> Creature:
    old = creature.track(track)
    steps.append(step("cleared", boxes=min(boxes, old.marked), track=LABELS[track]))
    return with_track(creature, track, old.clear(boxes), steps)


def with_track(creature: Creature, name: TrackName, track: Track, steps: list[Step]) -> Creature:
    steps.append(left(name, track))
    if name != "hp":
        return replace(creature, **{name: track})
    after = _with_hp(creature, track)
    if after.status != creature.status:
        steps.append(step("status", status=after.status))
    return after


def with_hp_max(creature: Creature, boxes: int) -> Creature:
    """A longer track keeps its wounds, and is no way around a death move."""
    stays_down = creature.status not in ("standing", "defeated")
    return _with_hp(creature, Track(boxes, boxes) if stays_down else creature.hp.resized(boxes))


def with_status(creature: Creature, status: Status, steps: list[Step], rounds: int | None = None) -> Creature:
    steps.append(step("status", status=status))
    if rounds:
        steps.append(step("rounds_left", rounds=rounds))
    return replace(creature, status=status, rounds_left=rounds)


def with_scars(rules: "Ruleset", creature: Creature, scars: int) -> Creature:
    """Each scar takes a Hope slot for good."""
    slots = max(0, rules.kind(creature).hope_slots - scars)
    return replace(creature, scars=scars, hope=Track(slots, max(0, slots - creature.hope.left)))


def with_penalty(creature: Creature, penalty: Penalty, steps: list[Step]) -> Creature:
    if len(creature.penalties) >= limits.PENALTIES:
        raise OverLimit(f"A creature can have at most {limits.PENALTIES} penalties.")
    steps.append(step("penalty", penalty=penalty.text))
    if penalty.debility and all(attack.aspect != penalty.debility for attack in creature.attacks):
        steps.append(step("no_such_aspect", aspect=penalty.debility))
    return replace(creature, penalties=(*creature.penalties, penalty))


def left(name: TrackName, track: Track) -> Step:
    return step("left", left=track.left, max=track.max, track=LABELS[name])


def check_alive(creature: Creature) -> None:
    if creature.is_gone:
        raise NotAllowed(f"{creature.name} is {creature.status}. If that was a mistake, undo it.")


def _with_hp(creature: Creature, hp: Track) -> Creature:
    if hp.left:
        return replace(creature, hp=hp, status="standing", rounds_left=None)
    if creature.status != "standing":
        return replace(creature, hp=hp)
    return replace(creature, hp=hp, status="death-move" if creature.death_moves else "defeated")


def _checked(creature: Creature, boxes: int, name: TrackName) -> Track:
    in_range(boxes, "The number of boxes", 1)
    if name not in LABELS:
        raise unknown("track", name, LABELS)
    if name == "armor" and not creature.armor.max:
        raise NotAllowed(f"{creature.name} has no Armor Slots.")
    return creature.track(name)
