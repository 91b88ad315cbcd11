"""The GM's word: marking, healing, and setting what the rules would otherwise work out."""

from typing import cast, get_args

from msgspec.structs import astuple, replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.rules import engine
from woundmark.rules.engine import ARMOR, HP, STRESS, TRACKS, Boxes, Fight, Fighter
from woundmark.rules.model.creature import Penalty
from woundmark.rules.model.values import Status, Track, TrackName, Value, any_given, first
from woundmark.rules.sheets.checking import check_abilities
from woundmark.rules.sheets.readings import hope_slots
from woundmark.rules.table.announcing import say
from woundmark.rules.table.legality import refuse, why_no_hp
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
    TRACKS[track].mark(fight, fighter, boxes, fight.by_hand(fighter))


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
    TRACKS[track].clear(fight, fighter, boxes, fight.by_hand(fighter))


def change_hope(fight: Fight, fighter: Fighter, change: int) -> None:
    """Gain Hope, or with a number below 0 spend it."""
    in_range(abs(change), "Hope", 1)
    check_alive(fighter)
    if not fighter.creature.hope.max:
        raise NotAllowed(f"{fighter.name} has no Hope.")
    if -change > fighter.hope:
        raise NotAllowed(f"{fighter.name} has only {fighter.hope} Hope. Gain what is missing first.")
    engine.change_hope(fight, fighter, change, spent=True)


def overrule(fight: Fight, fighter: Fighter, values: Overrule) -> None:
    """This triggers nothing."""
    if not any_given(*astuple(values)):
        raise BadInput("Say what to set, such as the HP left or the status.")
    say(fight, fighter, "by_hand")
    if values.scars is not None:
        set_scars(fight, fighter, in_range(values.scars, "Scars", 0, hope_slots(fight.rules, fighter.creature)))
    for track, left in ((HP, values.hp_left), (STRESS, values.stress_left), (ARMOR, values.armor_left)):
        if left is not None:
            _set_left(fight, fighter, track, left)
    if values.hope_left is not None:
        fighter.hope = in_range(values.hope_left, "The Hope left", 0, fighter.creature.hope.max)
        say(fight, fighter, "hope", left=fighter.hope, max=fighter.creature.hope.max)
    if any_given(values.status, values.rounds_left):
        refuse(why_no_hp(fighter))
        _check_no_companion(fighter)
        _set_status(fight, fighter, values)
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

    condition = read_condition(fight.rules, text, until)
    name = condition.name
    for fighter in fighters:
        if barrier := fighter.moveset.states.barred.get(fold(name)):
            raise NotAllowed(f"{fighter.name} cannot be {name}, because of {barrier}.")
        refuse(why_no_hp(fighter))
        engine.give_condition(fight, fighter, condition)
        check_abilities(fight.rules, fighter.moveset.creature)


def remove_condition(fight: Fight, fighters: list[Fighter], typed: str) -> None:
    borne = list(dict.fromkeys(each.name for fighter in fighters for each in fighter.conditions))
    name = borne[find(typed, borne, f"condition on {'them' if fighters[1:] else fighters[0].name} called")]
    for fighter in fighters:
        if any(each.name == name for each in fighter.conditions):
            engine.end_condition(fight, fighter, name)


def set_scars(fight: Fight, fighter: Fighter, scars: int) -> None:
    """Each scar takes a Hope slot for good."""
    slots = max(0, hope_slots(fight.rules, fighter.creature) - scars)
    fighter.hope, fighter.hope_max = min(fighter.hope, slots), slots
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
    if fighter.is_gone:
        raise NotAllowed(f"{fighter.name} is {fighter.status}. If that was a mistake, undo it.")


def track_named(name: TrackName) -> Boxes:
    if name not in TRACKS:
        raise unknown("track", name, TRACKS)
    return TRACKS[name]


def _check_track(fighter: Fighter, boxes: int, name: TrackName) -> None:
    in_range(boxes, "The number of boxes", 1)
    track = track_named(name)
    refuse(why_no_hp(fighter))
    if track is HP:
        _check_no_companion(fighter)
    if track is ARMOR and not fighter.slots_max:
        raise NotAllowed(f"{fighter.name} has no Armor Slots.")


def _check_no_companion(fighter: Fighter) -> None:
    if fighter.is_companion:
        raise NotAllowed(f"{fighter.name} is a companion, and has no HP. Mark or clear its Stress instead.")


def _set_left(fight: Fight, fighter: Fighter, track: Boxes, left: int) -> None:
    refuse(why_no_hp(fighter))
    if track is HP:
        _check_no_companion(fighter)
    in_range(left, f"The {track.label} left", 0, track.size(fighter))
    stays_down = track is HP and not left and not fighter.hp
    if not stays_down:
        track.set_left(fight, fighter, left)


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
    engine.set_status(fight, fighter, status, rounds)
