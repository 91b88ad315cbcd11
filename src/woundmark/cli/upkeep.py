"""Commands for tracks, time and levels."""

from typing import Any

import click

from woundmark.campaign import commands
from woundmark.cli import options
from woundmark.cli.session import Session, command
from woundmark.errors import BadInput
from woundmark.rules import Overrule, Pick
from woundmark.text import fold, quoted

_boxes = options.together(
    click.argument("name"),
    click.argument("boxes", metavar="N", type=options.NUMBER),
    click.argument("track", metavar="[hp|stress|armor]", type=options.one_of("hp", "stress", "armor"), default="hp"),
)


@command("mark", "brak 2 stress")
@_boxes
@options.number("--part-of", "The entry whose blow fells this Minion too. One undo takes back both.")
def mark(session: Session, part_of: int | None, **values: Any) -> None:
    """Mark HP, Stress or Armor Slots, with no thresholds."""
    session.change(commands.Mark(**values), part_of)


@command("heal", "brak 2", "kara 1 --magic")
@_boxes
@options.flag("--magic", "Healing magic, which skips the choice at 0 HP (aspect).")
def heal(session: Session, **values: Any) -> None:
    """Clear HP, Stress or Armor Slots."""
    session.change(commands.Heal(**values))


@command("hope", "brak gain 2")
@click.argument("name")
@click.argument("action", metavar="gain|spend", type=options.one_of("gain", "spend"))
@click.argument("amount", metavar="N", type=options.NUMBER, default=1)
def hope(session: Session, **values: Any) -> None:
    """Record Hope won or spent elsewhere."""
    session.change(commands.Hope(**values))


@command("set", "mira --hp-left 2 --scars 1")
@click.argument("name")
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
    session.change(commands.Set(name, Overrule(**values)))


@command("stabilize", "kara")
@click.argument("name")
def stabilize(session: Session, name: str) -> None:
    """Save someone who is dying."""
    session.change(commands.Stabilize(name))


@command("round")
def end_round(session: Session) -> None:
    """End a round. The dying have one fewer left."""
    session.change(commands.Round())


@command("end-scene")
def end_scene(session: Session) -> None:
    """Clear fallen adversaries away, and end stances."""
    session.change(commands.EndScene())


@command("rest", "short --move brak:hp --move brak:armor --move mira:hp:brak")
@click.argument("kind")
@options.many("--move moves", "NAME:MOVE[:ALLY]", "One character's move.")
@options.dice
def rest(session: Session, moves: tuple[str, ...], **values: Any) -> None:
    """The whole party's rest, as one entry. Nothing clears without a move.

    \b
    daggerheart: short or long, with two moves each of hp, stress, armor and prepare.
    aspect: quick (three moves of hp or stress), full (nine) or milestone (clears all).
    """
    known = {move for plan in session.campaign.rules.rests.values() for move in plan.moves}
    session.change(commands.Rest(moves=tuple(_pick(text, known) for text in moves), **values))


@command("level-up", "brak --hp 1 --stress 1")
@click.argument("name")
@options.number("--hp", "More HP slots.", 0)
@options.number("--stress", "More Stress slots.", 0)
@options.number("--evasion", "More Evasion.", 0)
@options.number("--proficiency", "Proficiency bought. A new tier adds its own.", 0)
def level_up(session: Session, **values: Any) -> None:
    """Add a level, and these increases."""
    session.change(commands.LevelUp(**values))


def _pick(text: str, moves: set[str]) -> Pick:
    parts = text.split(":")
    if len(parts) < 2:
        raise BadInput(f"Write a move as NAME:MOVE or NAME:MOVE:ALLY, such as brak:hp, not {quoted(text)}.")
    # A name may hold a colon of its own.
    place = next((place for place, part in enumerate(parts) if place and fold(part) in moves), 1)
    return Pick(":".join(parts[:place]), parts[place], ":".join(parts[place + 1 :]) or None)
