"""The GM's word: marking, healing, and setting what the rules would otherwise work out."""

from typing import cast, get_args

from msgspec.structs import astuple, replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.rules.combat import conditions, tracks
from woundmark.rules.combat.actions import by_hand
from woundmark.rules.combat.cast import with_hp
from woundmark.rules.combat.fight import Fight
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.model.creature import Penalty
from woundmark.rules.model.steps import StepKind
from woundmark.rules.model.values import Status, Track, TrackName, Value, any_given, first
from woundmark.rules.sheets.checking import check_abilities
from woundmark.text import exactly, find, fold, in_range, unknown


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


def mark(fight: Fight, fighter: Fighter, boxes: int, track: TrackName) -> None:
    """Mark boxes with no thresholds. Stress that does not fit costs HP."""
    _check_track(fighter, boxes, track)
    if track != "hp" or fighter.hp:
        check_alive(fighter)
    if track == "armor" and not fighter.slots:
        raise NotAllowed(f"{fighter.name} has no Armor Slot left to mark.")
    tracks.mark(fight, fighter, track, boxes, by_hand(fight, fighter))


def heal(fight: Fight, fighter: Fighter, boxes: int, track: TrackName, magic: bool) -> None:
    """Clear boxes. A cleared HP brings up whoever the game lets it."""
    rules = fight.rules
    _check_track(fighter, boxes, track)
    check_alive(fighter)
    if magic and not rules.magic_saves:
        raise BadInput(f"In the {rules.game} game, magic heals as anything else does. Leave that option out.")
    if track == "hp" and fighter.status == "death-move" and not magic:
        if rules.magic_saves:
            raise NotAllowed(f"Only healing magic can save {fighter.name} from the choice.", needs="magic")
        raise NotAllowed(f"{fighter.name} must make a death move first. Healing cannot skip it.")
    tracks.clear(fight, fighter, track, boxes, by_hand(fight, fighter))


def change_hope(fight: Fight, fighter: Fighter, change: int) -> None:
    """Gain Hope, or with a number below 0 spend it."""
    in_range(abs(change), "Hope", 1)
    check_alive(fighter)
    if not fighter.creature.hope.max:
        raise NotAllowed(f"{fighter.name} has no Hope.")
    if -change > fighter.hope:
        raise NotAllowed(f"{fighter.name} has only {fighter.hope} Hope. Gain what is missing first.")
    tracks.change_hope(fight, fighter, change, spent=True)


def overrule(fight: Fight, fighter: Fighter, values: Overrule) -> None:
    """This triggers nothing."""
    if not any_given(*astuple(values)):
        raise BadInput("Say what to set, such as the HP left or the status.")
    say(fight, fighter, "by_hand")
    if values.scars is not None:
        set_scars(fight, fighter, in_range(values.scars, "Scars", 0, fight.rules.kind(fighter.creature).hope_slots))
    lefts: dict[TrackName, int | None] = {
        "hp": values.hp_left,
        "stress": values.stress_left,
        "armor": values.armor_left,
    }
    for track, left in lefts.items():
        if left is not None:
            most = tracks.left_of(with_hp(fighter), track)[1]
            if in_range(left, f"The {tracks.LABELS[track]} left", 0, most) or track != "hp" or fighter.hp:
                tracks.set_left(fight, fighter, track, left)
    if values.hope_left is not None:
        fighter.hope = in_range(values.hope_left, "The Hope left", 0, fighter.creature.hope.max)
        say(fight, fighter, "hope", left=fighter.hope, max=fighter.creature.hope.max)
    if any_given(values.status, values.rounds_left):
        _set_status(fight, with_hp(fighter), values)
    if values.remove_penalty is not None:
        penalties = fighter.creature.penalties
        gone = find(values.remove_penalty, [penalty.text for penalty in penalties], "penalty")
        say(fight, fighter, "feature_removed", feature=penalties[gone].text)
        fighter.creature = replace(fighter.creature, penalties=penalties[:gone] + penalties[gone + 1 :])
    if any_given(values.penalty, values.debility):
        add_penalty(fight, fighter, Penalty.of(values.penalty, values.debility))
    if values.restore is not None:
        name = fighter.creature.abilities[fighter.creature.find_ability(values.restore)].name
        fighter.used.pop(name, None)
        say(fight, fighter, "restored", feature=name)


def add_condition(fight: Fight, fighters: list[Fighter], text: str, until: str | None) -> None:
    from woundmark.rules.notation import read_condition

    name = (condition := read_condition(fight.rules, text, until)).name
    for fighter in fighters:
        if barrier := fighter.kit.barred.get(fold(name)):
            raise NotAllowed(f"{fighter.name} cannot be {name}, because of {barrier}.")
        conditions.give(fight, with_hp(fighter), condition)
        check_abilities(fight.rules, fighter.kit.creature)


def remove_condition(fight: Fight, fighters: list[Fighter], typed: str) -> None:
    borne = list(dict.fromkeys(each.name for fighter in fighters for each in fighter.conditions))
    name = borne[find(typed, borne, f"condition on {'them' if fighters[1:] else fighters[0].name} called")]
    for fighter in fighters:
        if any(each.name == name for each in fighter.conditions):
            conditions.end(fight, fighter, name)


def set_scars(fight: Fight, fighter: Fighter, scars: int) -> None:
    """Each scar takes a Hope slot for good."""
    slots = max(0, fight.rules.kind(fighter.creature).hope_slots - scars)
    fighter.hope = min(fighter.hope, slots)
    fighter.creature = replace(fighter.creature, scars=scars, hope=Track(slots))
    say(fight, fighter, "scar", scars=scars)


def add_penalty(fight: Fight, fighter: Fighter, penalty: Penalty) -> None:
    creature = fighter.creature
    if len(creature.penalties) >= limits.PENALTIES:
        raise OverLimit(f"A creature can have at most {limits.PENALTIES} penalties.")
    fighter.creature = replace(creature, penalties=(*creature.penalties, penalty))
    say(fight, fighter, "penalty", penalty=penalty.text)
    aspects = [part.roll.aspect for ability in creature.abilities for part in ability.parts if part.roll]
    if penalty.debility and penalty.debility not in aspects:
        say(fight, fighter, "no_such_aspect", aspect=penalty.debility)


def check_alive(fighter: Fighter) -> None:
    if fighter.status in ("dead", "retired"):
        raise NotAllowed(f"{fighter.name} is {fighter.status}. If that was a mistake, undo it.")


def say(fight: Fight, who: Fighter | None, kind: StepKind, **facts: int | str) -> None:
    if fight.log:
        fight.log.say(who, kind, **facts)


def _check_track(fighter: Fighter, boxes: int, track: TrackName) -> None:
    in_range(boxes, "The number of boxes", 1)
    if track not in tracks.LABELS:
        raise unknown("track", track, tracks.LABELS)
    if track == "armor" and not with_hp(fighter).slots_max:
        raise NotAllowed(f"{fighter.name} has no Armor Slots.")
    with_hp(fighter)


def _set_status(fight: Fight, fighter: Fighter, values: Overrule) -> None:
    status = cast(Status, exactly(first(values.status, "dying"), get_args(Status), "status"))
    if (status == "dying") != (values.rounds_left is not None):
        needs = "rounds_left" if status == "dying" else None
        raise BadInput("The dying, and only they, have rounds left.", needs=needs)
    if status == "standing" and not fighter.hp:
        raise BadInput(f"{fighter.name} needs at least 1 HP to stand.", needs="hp_left")
    if status != "standing":
        if values.hp_left:
            raise BadInput(f"Whoever is {status} has 0 HP left.")
        fighter.hp = 0
    rounds = None if values.rounds_left is None else in_range(values.rounds_left, "The rounds left", 1)
    tracks.set_status(fight, fighter, status, rounds)
