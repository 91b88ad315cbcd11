"""Whole copies of a campaign, made and put back under SQLite's locks, so that others may go on using it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from woundmark.campaign.state import State
from woundmark.campaign.storage.database import DAMAGED, FOREIGN, cause, connected, exists, explaining_errors
from woundmark.campaign.storage.store import Store
from woundmark.errors import BadInput, NotAllowed, NotFound

_JOURNAL = "-journal"
_ABANDONED_AFTER = 600  # seconds


def back_up(store: Store, path: Path) -> None:
    if path.name.endswith(_JOURNAL):
        raise BadInput(f'SQLite deletes files whose names end in "{_JOURNAL}". Choose another name.')
    taken = NotAllowed(f"{path} already exists, and is never overwritten. Choose another file.")
    if os.path.lexists(path):
        raise taken
    with _checked_whole(store) as db, explaining_errors(path), _copied(db, beside=path) as copy:
        try:
            path.touch(exist_ok=False)  # another program may have taken the name meanwhile
        except FileExistsError:
            raise taken from None
        copy.replace(path)


def as_bytes(store: Store) -> bytes:
    """By way of a file, since some builds of SQLite cannot serialize."""
    import tempfile

    with explaining_errors(None), tempfile.TemporaryDirectory(prefix="woundmark-") as folder:
        path = Path(folder, "backup.woundmark")
        back_up(store, path)
        return path.read_bytes()


def restore(backup: str | os.PathLike[str], campaign: str | os.PathLike[str]) -> Path | None:
    """Put a backup in a campaign's place, even if that is damaged or missing.

    Returns the file that keeps what was replaced, or None if nothing was there.
    """
    backup, path = Path(backup), Path(campaign)
    if not exists(backup):
        raise NotFound(f"There is no campaign at {backup}.")
    if exists(path) and path.samefile(backup):
        raise NotAllowed(f"{backup} is the campaign itself. Name a backup of it.")
    with _checked_whole(Store(backup, untouched=True)) as source, explaining_errors(path), ExitStack() as stack:
        kept = None
        if exists(path) and path.stat().st_size == 1:  # SQLite would take it for empty
            kept = _set_aside(path)
        try:
            db = stack.enter_context(_locked(path))
        except sqlite3.DatabaseError as error:
            if cause(error) not in (DAMAGED, FOREIGN):
                raise
            kept = _set_aside(path)
            db = stack.enter_context(_locked(path))
        if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            with _copied(db, beside=path) as copy:
                kept = copy.replace(_claim_beside(path))
        source.backup(db)
    return kept


@contextmanager
def _checked_whole(store: Store) -> Iterator[sqlite3.Connection]:
    """Hold a campaign still, once it has proved whole."""
    with store.transaction():
        if store.db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise store.error("is damaged. Use an earlier backup")
        state = State(store)
        _ = state.rules, state.rests, state.settings, state.scene(), state.library(), state.encounters()
        yield store.db


@contextmanager
def _locked(path: Path) -> Iterator[sqlite3.Connection]:
    """One lock from the keeping to the replacing, so that no change can land between them and be lost."""
    with connected(path, create=True) as db:
        db.execute("BEGIN EXCLUSIVE")  # this also rolls back what a crash left
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.commit()
        yield db


@contextmanager
def _copied(source: sqlite3.Connection, beside: Path) -> Iterator[Path]:
    """A whole copy under a hidden name, to be renamed. So an unfinished one is never taken for a backup."""
    prefix = f".{beside.name[:50]}."
    for abandoned in beside.parent.glob(f".*.{'[0-9a-f]' * 8}.partial"):
        if abandoned.name.startswith(prefix) or _is_old(abandoned):
            abandoned.unlink(missing_ok=True)  # by a process that was killed outright
    partial = beside.with_name(f"{prefix}{os.urandom(4).hex()}.partial")
    try:
        partial.touch(exist_ok=False)
        with connected(partial) as db:
            db.execute("PRAGMA journal_mode = OFF")  # there is nothing to roll back to
            source.backup(db)
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def _is_old(partial: Path) -> bool:
    """Too old for another backup to be writing it still."""
    with suppress(OSError):
        return time.time() - partial.stat().st_mtime > _ABANDONED_AFTER
    return False


def _set_aside(path: Path) -> Path:
    """What SQLite cannot read, it cannot copy either."""
    real = path.resolve()
    kept = real.replace(_claim_beside(real))
    with suppress(FileNotFoundError):
        Path(f"{real}{_JOURNAL}").replace(f"{kept}{_JOURNAL}")
    return kept


def _claim_beside(path: Path) -> Path:
    """A new, empty file."""
    numbers = count(1)
    while True:
        kept = path.with_name(f"{path.stem}.before-restore-{next(numbers)}{path.suffix}")
        with suppress(FileExistsError):
            kept.touch(exist_ok=False)
            return kept
