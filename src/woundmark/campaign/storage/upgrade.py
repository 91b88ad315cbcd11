"""Bringing an older campaign file up to today's format, in one transaction."""

import sqlite3
from itertools import count
from pathlib import Path

import msgspec

from woundmark.campaign.entries import EntryEffect
from woundmark.campaign.records import FORMER_NAMES, FormerNames, encoded
from woundmark.campaign.storage.database import DAMAGED, connected, storage_error
from woundmark.errors import WoundmarkError

FORMAT = 3


def upgrade(db: sqlite3.Connection, name: Path | None, *, keep: Path | None = None) -> None:
    """`keep` is the file that `db` has open, if a copy of it as it was is to be left beside it."""
    db.execute("BEGIN IMMEDIATE")
    try:
        found = db.execute("PRAGMA user_version").fetchone()[0]
        if found >= FORMAT:  # another process came first
            return
        db.execute(f"PRAGMA user_version = {FORMAT}")  # first, so that a read-only file is refused before it is copied
        if keep:
            _keep_copy(keep, found)
        if found <= 1:
            _convert_format_1(db, name)
        # Format 3 only adds fields that have defaults, so the records of format 2 stand as they are.
        _note_former_names(db, name)
        _number_public_entries(db)
        db.commit()
    finally:
        db.rollback()


def _convert_format_1(db: sqlite3.Connection, name: Path | None) -> None:
    from woundmark.campaign.storage.format_1 import Converter

    try:
        Converter(db).convert()
    except (msgspec.MsgspecError, LookupError, TypeError, ValueError, AttributeError, WoundmarkError):
        raise storage_error(name, DAMAGED) from None


def _note_former_names(db: sqlite3.Connection, name: Path | None) -> None:
    """A creature now keeps the name that its text uses. For those renamed before, only the log has it."""
    edits = db.execute(
        """SELECT value FROM entries JOIN effects ON entry = id
        WHERE kind = 'change' AND live AND (instr(events, '"edited"') OR instr(events, '"shelved"')) ORDER BY id"""
    )
    former: dict[str, str] = {}
    for (value,) in edits.fetchall():
        try:
            changes = msgspec.json.decode(value, type=EntryEffect).changes
            pairs = [patch["name"] for patch in changes.values() if "name" in patch]
            before = [msgspec.json.decode(old) for old, _ in pairs if bytes(old) != b"null"]
            after = [msgspec.json.decode(new) for _, new in pairs if bytes(new) != b"null"]
        except (msgspec.MsgspecError, UnicodeDecodeError, TypeError):
            raise storage_error(name, DAMAGED) from None
        if before and after:
            former[after[0]] = former.get(before[0], before[0])
    if former:
        db.execute("INSERT INTO records VALUES (?, 0, ?)", (FORMER_NAMES, encoded(FormerNames(former))))


def _number_public_entries(db: sqlite3.Connection) -> None:
    """Earlier formats said only whether players were told of an entry."""
    ids = [id for (id,) in db.execute("SELECT id FROM entries WHERE public ORDER BY id")]
    db.executemany("UPDATE entries SET public = ? WHERE id = ?", enumerate(ids, 1))


def _keep_copy(path: Path, old_format: int) -> None:
    """The copy takes its name only once it is whole, and one that a killed upgrade left is not made twice."""
    import filecmp

    stem = f"{path.stem}.format-{old_format}"
    partial = path.with_name(f"{stem}{path.suffix}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch()
        partial.chmod(path.stat().st_mode | 0o200)
        # A second connection sees the file as it was before this transaction.
        with connected(path) as original, connected(partial) as copy:
            original.backup(copy)
        for number in count(1):
            kept = path.with_stem(stem if number == 1 else f"{stem}-{number}")
            if not kept.exists() or filecmp.cmp(kept, partial, shallow=False):
                partial.replace(kept)
                return
    finally:
        partial.unlink(missing_ok=True)
