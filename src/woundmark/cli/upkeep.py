"""Commands that move tracks, Fear, conditions and countdowns by hand."""

import re
from typing import Any

import click

from woundmark.campaign import commands
from woundmark.cli import options, output
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Overrule
from woundmark.text import exactly, whole

_AMOUNT = r"\s*[-+−]?\s*(?:\d|[dD]\d)"
_boxes = options.together(
    options.who("names", metavar="NAME... N [hp|stress|armor]", nargs=-1, required=True, before_amount=True),
    options.many("--also", "NAME", "A further target."),
    options.dice,
)


@command("mark", "brak 2 stress", "brak oda 1d4")
@_boxes
@options.number("--part-of", "The entry whose blow fells this Minion too. One undo takes back both.")
def mark(session: Session, names: tuple[str, ...], part_of: int | None, **values: Any) -> None:
    """Mark HP, Stress or Armor Slots, with no thresholds. N can be dice."""
    change(session, commands.Mark(**values | _read_boxes(names, values["also"])), part_of)


@command("heal", "brak 2", "party 1d4+1", "kara 1 --magic")
@_boxes
@options.flag("--magic", "Healing magic, which skips the choice at 0 HP (aspect).")
def heal(session: Session, names: tuple[str, ...], **values: Any) -> None:
    """Clear HP, Stress or Armor Slots. N can be dice."""
    change(session, commands.Heal(**values | _read_boxes(names, values["also"])))


@command("hope", "brak gain 2", "brak spend")
@options.who()
@options.action("gain", "spend")
@click.argument("amount", metavar="N", type=options.NUMBER, default=1)
def hope(session: Session, **values: Any) -> None:
    """Record Hope won or spent elsewhere."""
    change(session, commands.Hope(**values))


@command("fear", "", "spend", "gain 2", "hide")
@options.action("gain", "spend", "set", "hide", "reveal", required=False)
@click.argument("amount", metavar="[N]", type=options.NUMBER, required=False)
def fear(session: Session, action: Any, amount: int | None) -> None:
    """Show or change the GM's Fear, or hide it from the players."""

    def held() -> dict[str, Any]:
        with session.campaign.reading() as state:
            if (fear := state.rules.fear(state.scene())) is None:
                raise NotAllowed(f"The {state.rules.game} game has no Fear.")
        return {"fear": fear}

    if action is None:
        session.show(held, lambda: output.say(f"The GM has {held()['fear']} Fear."))
        return
    if action in ("hide", "reveal"):
        _no_number(action, amount)
    elif action == "set" and amount is None:
        raise BadInput("Say how much Fear the GM has, as in: fear set 4.")
    change(session, commands.Fear(action, 1 if amount is None else amount), more=held)


@command("condition", "brak add vulnerable --until healed", "party remove soaked")
@options.names("names", "NAME...")
@options.action("add", "remove")
@click.argument("condition")
@options.text("--until", "END", "Such as scene, rest, healed, acts or hit.")
def condition(session: Session, names: tuple[str, ...], **values: Any) -> None:
    """Give or end a condition.

    Vulnerable and Hidden change rolls. Any other name is a reminder, unless it is a line that says what it does:
    "Burning: when it rolls, self, 1d4 mag".
    """
    change(session, commands.Condition(names[0], also=names[1:], **values))


@command("countdown", "add Flood 4", "add Escape 2d4 --progress", "tick flood 2", "set flood 6", "reveal signal")
@options.action("add", "tick", "set", "remove", "hide", "reveal")
@click.argument("name")
@click.argument("amount", metavar="[N|DICE]", required=False)
@options.flag("--loop", "add: start again at 0.")
@options.flag("--increasing", "add: a loop that starts one higher each time.")
@options.flag("--decreasing", "add: a loop that starts one lower each time.")
@options.flag("--progress", "add: it falls by 1 to 3 on a success.")
@options.flag("--consequence", "add: it falls by 1 to 3 on a failure, or a success with Fear.")
@options.flag("--manual", "add: it moves only by hand.")
@options.flag("--hidden", "add: keep it off the players' pages.")
@options.dice
def countdown(session: Session, action: Any, name: str, amount: str | None, **values: Any) -> None:
    """Keep a countdown. Unless you say otherwise, it falls by one on each character's action roll."""
    values["kind"] = options.take_one_flag(values, "progress", "consequence", "manual") or "standard"
    if direction := options.take_one_flag(values, "increasing", "decreasing"):
        values["change"] = 1 if direction == "increasing" else -1
    if action not in ("add", "tick", "set"):
        _no_number(action, amount)
    change(session, commands.Countdown(action, name, amount, **values))


@command("set", "mira --hp-left 2 --scars 1")
@options.who()
@options.number("--hp-left", "This also brings back the dead.")
@options.number("--stress-left", "Unmarked Stress.")
@options.number("--armor-left", "Unmarked Armor Slots.")
@options.number("--hope-left", "Hope held.")
@options.number("--scars", "Each takes a Hope slot.")
@options.text("--status", "STATUS", "Such as unconscious, stable or dead.")
@options.number("--rounds-left", "Dying, with this many rounds left.")
@options.text("--penalty", "TEXT", "Add a lasting penalty.")
@options.text("--debility", "ASPECT", "Add a debility.")
@options.text("--remove-penalty", "TEXT", "Take one off the sheet.")
@options.text("--restore", "FEATURE", "Give its uses back.")
def set_by_hand(session: Session, name: str, **values: Any) -> None:
    """Set wounds or status by hand, whatever the rules say. `edit` changes the sheet."""
    change(session, commands.Set(name, Overrule(**values)))


@command("stabilize", "kara")
@options.who()
def stabilize(session: Session, name: str) -> None:
    """Save someone who is dying."""
    change(session, commands.Stabilize(name))


def _read_boxes(typed: tuple[str, ...], also: tuple[str, ...]) -> dict[str, Any]:
    """Read from the right, since any number of names comes first."""
    words, track = list(typed), "hp"
    if words[2:] and not re.match(_AMOUNT, words[-1]) and re.match(_AMOUNT, words[-2]):
        track = exactly(words.pop(), ("hp", "stress", "armor"), "track")
    if len(words) < 2 or not re.match(_AMOUNT, words[-1]):
        raise BadInput("Give the names, then a whole number or dice, as in: brak 2 stress.")
    amount = words.pop()
    name, *others = options.numbered(words)
    boxes = amount if "d" in amount.lower() else whole(amount, "The number of boxes")
    return {"name": name, "boxes": boxes, "track": track, "also": (*others, *also)}


def _no_number(action: str, amount: int | str | None) -> None:
    if amount is not None:
        raise BadInput(f"{action} takes no number. Put quotes around a name that has spaces.")
