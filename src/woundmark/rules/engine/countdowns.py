"""Starting, ticking and removing countdowns."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.amounts import compile_amount
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Impact, Triggered
from woundmark.rules.model.scene import Countdown


def start_countdown(fight: Fight, countdown: Countdown) -> None:
    """It takes the place of any with the same name and owner."""
    if len(fight.countdowns) >= limits.COUNTDOWNS:
        raise OverLimit(f"A scene holds at most {limits.COUNTDOWNS} countdowns.")
    others = [each for each in fight.countdowns if (each.name, each.owner) != (countdown.name, countdown.owner)]
    fight.countdowns = (*others, countdown)
    _say(fight, countdown, 0)


def tick_countdown(fight: Fight, countdown: Countdown, ticks: int, cause: Impact) -> None:
    """It stops at 0."""
    if not countdown.left or ticks <= 0:
        return
    after = replace(countdown, left=max(0, countdown.left - ticks))
    _say(fight, after, ticks)
    if not after.left:
        after = _run_out(fight, after, cause)
    fight.countdowns = tuple([after if each is countdown else each for each in fight.countdowns])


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
    if not countdown.loop or not (moves or countdown.loop.isdigit()):
        return countdown
    start = compile_amount(countdown.loop).value(moves[0] if moves else cause.use.move, None, cause)
    restarted = replace(countdown, left=max(1, start))
    _say(fight, restarted, 0)
    return restarted


def _say(fight: Fight, countdown: Countdown, ticks: int) -> None:
    if log := fight.log:
        log.whisper(countdown.hidden, None, "countdown", countdown=countdown.name, left=countdown.left, ticks=ticks)
