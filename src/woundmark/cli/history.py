"""Commands for the log, and for backups."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from woundmark.campaign import backups, commands
from woundmark.campaign.campaign import PAGE
from woundmark.cli import options, output
from woundmark.cli.asking import change, say_entry
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.files import typed_path
from woundmark.queries.scene import entry_json


@command("log", "", "-n 50 --before 120")
@options.number("-n --count count", "How many entries.", PAGE)
@options.number("--before", "Only entries before this one.")
def log(session: Session, count: int, before: int | None) -> None:
    """What happened and why, with each entry's number."""
    entries = session.campaign.log(count, before=before)

    def text() -> None:
        if not entries:
            output.say("The log is empty." if before is None else f"There is no entry before {before}.")
        elif entries[0].id > 1:
            output.say(output.Pasteable(f"For earlier entries: log --before {entries[0].id}"), dim=True)
        for entry in entries:
            say_entry(entry)

    session.show(lambda: {"entries": [entry_json(entry) for entry in entries]}, text)


@command("undo", "", "12")
@click.argument("entry", type=options.NUMBER, required=False)
@options.flag("--cascade", "Also take back later entries that could not have happened without it.")
def undo(session: Session, entry: int | None, cascade: bool) -> None:
    """Take back the latest change, or an older ENTRY.

    Later entries that depend on it are run again, with their own dice and choices.
    """
    change(session, commands.Undo(entry, cascade))


@command("redo")
def redo(session: Session) -> None:
    """Reverse the latest undo."""
    change(session, commands.Redo())


@command("backup", "before-the-dragon.woundmark")
@click.argument("file", type=typed_path)
def backup(session: Session, file: Path) -> None:
    """Copy the campaign to a new file, safely even while it is in use."""
    with _tidying_when_terminated():
        session.campaign.backup_to(file)
    session.show(lambda: {"file": str(file)}, lambda: output.say(f"Backed up to {file}."))


@command("restore", "before-the-dragon.woundmark")
@click.argument("file", type=typed_path)
def restore(session: Session, file: Path) -> None:
    """Go back to a backup. The campaign that it replaces is kept in a new file."""
    with _tidying_when_terminated():
        kept = backups.restore(file, session.path)
    text = f"Restored {session.path} from {file}." + (f" What it replaced is kept in {kept}." if kept else "")
    session.show(lambda: {"kept": str(kept.absolute()) if kept else None}, lambda: output.say(text))


@contextmanager
def _tidying_when_terminated() -> Iterator[None]:
    """Left to itself, SIGTERM would end the program before it removes an unfinished copy."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
