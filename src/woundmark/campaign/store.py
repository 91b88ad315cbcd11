"""The SQLite file: keyed records, and the entries that changed them."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from woundmark.campaign.entries import ABSENT, Effect, Entry, EntryKind, Event
from woundmark.errors import NotAllowed, StorageError, WoundmarkError

T = TypeVar("T")

APPLICATION_ID = 0x576E644D  # "WndM"
FORMAT = 1
BUSY_SECONDS = 15
_SCHEMA = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, entry INTEGER NOT NULL, value BLOB NOT NULL)",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, live INTEGER NOT NULL,
        part_of INTEGER, actor INTEGER, request TEXT UNIQUE, events BLOB NOT NULL)""",
    "CREATE INDEX entries_by_kind ON entries (kind, live)",
    # Apart from the entries, so that reading the log never pages through an import.
    "CREATE TABLE effects (entry INTEGER PRIMARY KEY, value BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_ENTRY = "SELECT id, time, kind, live, part_of, actor, events FROM entries"
_TROUBLES = {
    "NOTADB": "is not a woundmark campaign. Check the file's name",
    "READONLY": "is read-only, or its folder is. Make both writable, or work on a copy",
    "CANTOPEN": "cannot be opened. Check that its folder exists and that you may write there",
    "FULL": "cannot grow, because the disk is full. Free some space and try again",
    "IOERR": "could not be read or written. Check the disk's space and try again",
    "BUSY": f"has been locked by another program for {BUSY_SECONDS} seconds. Try again",
}
_DAMAGED = "is damaged. Restore it from a backup"


class Store:
    def __init__(self, path: Path | None, *, create: bool = False) -> None:
        self.path = path
        address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}" if path else ":memory:"
        with self._explained():
            self.db = sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
            # The default rollback journal keeps a campaign to one file. EXTRA also syncs the journal's removal.
            self.db.execute("PRAGMA synchronous = EXTRA")
            self.db.execute("PRAGMA fullfsync = ON")

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. A writer takes the lock before it reads, so that two never act on one state."""
        if self.db.in_transaction:
            yield
            return
        with self._explained():
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.db.commit()
            finally:
                self.db.rollback()

    def is_blank(self) -> bool:
        if self._one("PRAGMA application_id") or self._one("SELECT count(*) FROM sqlite_master"):
            return False
        return not (self.path and self.path.stat().st_size)  # SQLite takes a file of one byte for an empty one

    def lay_out(self) -> None:
        if not self.is_blank():
            raise NotAllowed(f"{self.path} already exists, and is never overwritten. Choose another file.")
        for statement in _SCHEMA:
            self.db.execute(statement)

    def check_format(self) -> None:
        if self._one("PRAGMA application_id") != APPLICATION_ID:
            raise self.trouble(_TROUBLES["NOTADB"])
        if (found := self._one("PRAGMA user_version")) > FORMAT:
            raise self.trouble(f"has format {found}, from a newer woundmark. Upgrade woundmark to open it")

    def backup(self) -> bytes:
        with self.transaction():
            self.latest()  # takes the read lock, so that no writer is half-way
            return self.db.serialize()

    def decode(self, value: bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(value, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError, WoundmarkError):
            raise self.trouble(_DAMAGED) from None

    def trouble(self, what: str) -> StorageError:
        return StorageError(f"{self.path or 'The campaign'} {what}. Nothing was changed.")

    # Records.

    def get(self, key: str) -> bytes:
        return self._one("SELECT value FROM records WHERE key = ?", key) or ABSENT

    def scan(self, prefix: str) -> dict[str, bytes]:
        return dict(self.db.execute("SELECT key, value FROM records WHERE key GLOB ?", (prefix + "*",)))

    def keys(self, prefix: str) -> list[str]:
        return [key for (key,) in self.db.execute("SELECT key FROM records WHERE key GLOB ?", (prefix + "*",))]

    def changed_at(self, key: str) -> int:
        return self._one("SELECT entry FROM records WHERE key = ?", key) or 0

    def put(self, values: dict[str, bytes], entry: int) -> None:
        gone = [(key,) for key, value in values.items() if value == ABSENT]
        kept = [(key, entry, value) for key, value in values.items() if value != ABSENT]
        self.db.executemany("DELETE FROM records WHERE key = ?", gone)
        self.db.executemany("REPLACE INTO records VALUES (?, ?, ?)", kept)

    # Entries.

    def latest(self, kind: EntryKind | None = None, *, live: bool = True) -> int:
        """The newest entry's number, or 0."""
        if kind is None:
            return self._one("SELECT max(id) FROM entries") or 0
        return self._one("SELECT max(id) FROM entries WHERE kind = ? AND live = ?", kind, live) or 0

    def entry(self, id: int) -> Entry | None:
        return next(self._entries("WHERE id = ?", id), None)

    def requested(self, request: str) -> Entry | None:
        return next(self._entries("WHERE request = ?", request), None)

    def page(self, before: int, size: int) -> list[Entry]:
        return list(self._entries("WHERE id < ? ORDER BY id DESC LIMIT ?", before, size))[::-1]

    def live_changes(self, since: int) -> list[Entry]:
        return list(self._entries("WHERE kind = 'change' AND live = 1 AND id >= ? ORDER BY id", since))

    def effect(self, entry: int) -> Effect:
        return self.decode(self._one("SELECT value FROM effects WHERE entry = ?", entry), Effect)

    def append(self, entry: Entry, effect: Effect, request: str | None) -> None:
        row = (entry.id, entry.time, entry.kind, entry.live, entry.part_of, entry.actor, request)
        self.db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*row, msgspec.json.encode(entry.events))
        )
        self.db.execute("INSERT INTO effects VALUES (?, ?)", (entry.id, msgspec.json.encode(effect)))
        self.put({key: bytes(after) for key, (_, after) in effect.changes.items()}, entry.id)

    def revise(self, id: int, live: bool, events: tuple[Event, ...], effect: Effect | None = None) -> None:
        self.db.execute("UPDATE entries SET live = ?, events = ? WHERE id = ?", (live, msgspec.json.encode(events), id))
        if effect:
            self.db.execute("UPDATE effects SET value = ? WHERE entry = ?", (msgspec.json.encode(effect), id))

    def _entries(self, where: str, *values: object) -> Iterator[Entry]:
        for id, when, kind, live, part_of, actor, events in self.db.execute(f"{_ENTRY} {where}", values).fetchall():
            yield Entry(id, when, kind, bool(live), part_of, actor, self.decode(events, tuple[Event, ...]))

    def _one(self, query: str, *values: object) -> Any:
        row = self.db.execute(query, values).fetchone()
        return row and row[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            raise self.trouble(_TROUBLES.get(code, _DAMAGED)) from error


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
