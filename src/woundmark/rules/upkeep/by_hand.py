"""The GM's word: setting what the rules would otherwise work out."""

from typing import TYPE_CHECKING, cast, get_args

from msgspec.structs import astuple, replace

from woundmark.errors import BadInput
from woundmark.rules.creature import Creature, Outcome, Penalty
from woundmark.rules.featuring import changed
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import LABELS, with_penalty, with_scars, with_status, with_track
from woundmark.rules.values import Status, Track, TrackName, Value, any_given, first
from woundmark.text import exactly, find, in_range

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class Overrule(Value, frozen=True):
    """Values to set. The four tracks are given as how many are left."""

    hp_left: int | None = None
    stress_left: int | None = None
    armor_left: int | None = None
    hope_left: int | None = None
    scars: int | None = None
    status: str | None = None
    rounds_left: int | None = None
    penalty: str | None = None
    debility: str | None = None
    remove_penalty: str | None = None
    restore: str | None = None  # a feature whose uses come back


def overrule(rules: "Ruleset", creature: Creature, values: Overrule) -> Outcome:
    if not any_given(*astuple(values)):
        raise BadInput("Say what to set, such as the HP left or the status.")
    steps = [step("by_hand")]
    if values.scars is not None:
        creature = with_scars(rules, creature, in_range(values.scars, "Scars", 0, rules.kind(creature).hope_slots))
        steps.append(step("scar", scars=values.scars))
    lefts: dict[TrackName, int | None] = {
        "hp": values.hp_left,
        "stress": values.stress_left,
        "armor": values.armor_left,
    }
    for name, left in lefts.items():
        if left is not None:
            creature = with_track(creature, name, _with_left(creature.track(name), left, LABELS[name]), steps)
    if values.hope_left is not None:
        creature = replace(creature, hope=_with_left(creature.hope, values.hope_left, "Hope"))
        steps.append(step("hope", left=creature.hope.left, max=creature.hope.max))
    if any_given(values.status, values.rounds_left):
        creature = _with_status(creature, values, steps)
    if values.remove_penalty is not None:
        gone = find(values.remove_penalty, [penalty.text for penalty in creature.penalties], "penalty")
        steps.append(step("feature_removed", feature=creature.penalties[gone].text))
        creature = replace(creature, penalties=creature.penalties[:gone] + creature.penalties[gone + 1 :])
    if any_given(values.penalty, values.debility):
        creature = with_penalty(creature, Penalty.of(values.penalty, values.debility), steps)
    if values.restore is not None:
        place = creature.find_feature(values.restore)
        creature = changed(creature, place, replace(creature.features[place], used=0))
        steps.append(step("restored", feature=creature.features[place].name))
    return Outcome(creature, tuple(steps))


def _with_left(track: Track, left: int, label: str) -> Track:
    return Track(track.max, track.max - in_range(left, f"The {label} left", 0, track.max))


def _with_status(creature: Creature, values: Overrule, steps: list[Step]) -> Creature:
    status = cast(Status, exactly(first(values.status, "dying"), get_args(Status), "status"))
    if (status == "dying") != (values.rounds_left is not None):
        raise BadInput(
            "The dying, and only they, have rounds left.", needs="rounds_left" if status == "dying" else None
        )
    if status == "standing" and not creature.hp.left:
        raise BadInput(f"{creature.name} needs at least 1 HP to stand.", needs="hp_left")
    if status != "standing" and creature.hp.left:
        if values.hp_left:
            raise BadInput(f"Whoever is {status} has 0 HP left.")
        creature = with_track(creature, "hp", creature.hp.mark(creature.hp.left), [])
    rounds = None if values.rounds_left is None else in_range(values.rounds_left, "The rounds left", 1)
    return with_status(creature, status, steps, rounds)
