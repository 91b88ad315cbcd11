"""Starting, ticking and removing countdowns."""

from typing import Final

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse, roll
from woundmark.errors import OverLimit
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.amounts import compile_amount
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Impact, Triggered
from woundmark.rules.model.scene import Countdown

# For a critical, a success with Hope, one with Fear, a failure with Hope, and one with Fear.
_TICKS: Final = {"standard": (1, 1, 1, 1, 1), "progress": (3, 2, 1, 0, 0), "consequence": (0, 0, 1, 2, 3)}


def start_countdown(fight: Fight, countdown: Countdown) -> None:
    """It takes the place of any with the same name and owner."""
    countdowns = list(fight.countdowns)
    keys = [(each.name, each.owner) for each in countdowns]
    if (countdown.name, countdown.owner) in keys:
        countdowns[keys.index((countdown.name, countdown.owner))] = countdown
    elif len(countdowns) < limits.COUNTDOWNS:
        countdowns.append(countdown)
    else:
        raise OverLimit(f"A scene holds at most {limits.COUNTDOWNS} countdowns.")
    fight.countdowns = tuple(countdowns)
    _say(fight, countdown, 0)


def roll_start(fight: Fight, name: str, start: str, hidden: bool, *, is_own: bool = False) -> int:
    """Where a countdown of the GM's own starts, from a number or dice."""
    dice = parse(start)
    if not dice.pools:
        return dice.bonus
    rolled = roll(dice, fight.roller(f"{name} {start}", is_own, "amount", None, name, dice))
    if fight.log:
        fight.log.whisper(hidden, None, "rolled", feature=name, roll=str(rolled))
    return max(1, rolled.total)


def tick_for_a_roll(fight: Fight, countdown: Countdown, action_roll: Impact) -> None:
    check = action_roll.check
    if not countdown.by_rolls:
        return
    if check is None:
        if not fight.rolls_to_hit:  # Ruling: there an attack's one roll counts, however it goes
            tick_countdown(fight, countdown, 1, action_roll)
        return
    if action_roll.is_unjudged and countdown.pace != "standard":
        if fight.log:
            fight.log.whisper(countdown.hidden, None, "not_ticked", countdown=countdown.name)
        return
    critical, success_with_hope, success_with_fear, failure_with_hope, failure_with_fear = _TICKS[countdown.pace]
    if check.critical:
        ticks = critical
    elif action_roll.success:
        ticks = success_with_hope if check.hope else success_with_fear
    else:
        ticks = failure_with_hope if check.hope else failure_with_fear
    tick_countdown(fight, countdown, ticks, action_roll)


def tick_countdown(fight: Fight, countdown: Countdown, ticks: int, cause: Impact) -> None:
    """It stops at 0."""
    if not countdown.left or ticks <= 0:
        return
    after = replace(countdown, left=max(0, countdown.left - ticks))
    _say(fight, after, ticks)
    if not after.left:
        after = _run_out(fight, after, cause)
    fight.countdowns = tuple([after if each is countdown else each for each in fight.countdowns])


def tick_up(fight: Fight, countdown: Countdown, ticks: int) -> None:
    """One that has run out stays so."""
    if countdown.left:
        start_countdown(fight, replace(countdown, left=min(limits.NUMBER, countdown.left + ticks)))


def remove_countdown(fight: Fight, countdown: Countdown) -> None:
    fight.countdowns = tuple([each for each in fight.countdowns if each is not countdown])
    if fight.log:
        fight.log.whisper(countdown.hidden, None, "countdown_ended", countdown=countdown.name)


def _run_out(fight: Fight, countdown: Countdown, cause: Impact) -> Countdown:
    """Its effect is triggered, and a loop starts again."""
    owner = fight.by_id(countdown.owner)
    moves = [move for move in owner.moveset.moves if move.name == countdown.name] if owner else []
    for move in moves:
        if move.compiled.event == events.ENDS_ITS_COUNTDOWN:
            fight.triggered.append(Triggered(move, None, cause))
    if not countdown.loop or (countdown.owner and not moves):
        return countdown
    return _start_again(fight, countdown, moves[0] if moves else None, cause)


def _start_again(fight: Fight, countdown: Countdown, starter: Move | None, cause: Impact) -> Countdown:
    """A decreasing loop stays at 0 once its start has come down to that."""
    if starter is None:
        start = roll_start(fight, countdown.name, countdown.loop, countdown.hidden)
    else:
        start = max(1, compile_amount(countdown.loop).value(starter, None, cause))
    loops = countdown.loops + abs(countdown.change)
    restarted = replace(countdown, left=max(0, start + loops * countdown.change), loops=loops)
    if restarted.left:
        _say(fight, restarted, 0)
    return restarted


def _say(fight: Fight, countdown: Countdown, ticks: int) -> None:
    if log := fight.log:
        log.whisper(countdown.hidden, None, "countdown", countdown=countdown.name, left=countdown.left, ticks=ticks)
