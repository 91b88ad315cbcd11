"""The SQLite file: keyed records, and the entries that changed them."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from woundmark.campaign.drafts import Draft
from woundmark.campaign.entries import Entry, EntryEffect, EntryKind, Event, StoredEntry
from woundmark.campaign.records import ABSENT
from woundmark.campaign.storage.database import (
    DAMAGED,
    FOREIGN,
    GONE,
    READ_ONLY,
    cause,
    connected,
    exists,
    explaining_errors,
    storage_error,
)
from woundmark.campaign.storage.upgrade import FORMAT, upgrade
from woundmark.errors import NotAllowed, StorageError, WoundmarkError
from woundmark.rules.model.scene import Result

T = TypeVar("T")

APPLICATION_ID = 0x576E644D  # "WndM"
_SCHEMA = (
    "CREATE TABLE records (key TEXT PRIMARY KEY, entry INTEGER NOT NULL, value BLOB NOT NULL)",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, live INTEGER NOT NULL,
        part_of INTEGER, actor INTEGER, request TEXT UNIQUE, events BLOB NOT NULL, results BLOB,
        public INTEGER NOT NULL)""",  # its number among those that players were told of, or 0
    "CREATE INDEX entries_by_kind ON entries (kind, live)",
    # So that the players' log never pages through the GM's bookkeeping.
    "CREATE INDEX public_entries ON entries (id) WHERE public",
    # Apart from the entries, so that reading the log never pages through an import.
    "CREATE TABLE effects (entry INTEGER PRIMARY KEY, value BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, TypeError, WoundmarkError)  # what decoding damage raises
_ENTRY = "SELECT id, time, kind, live, part_of, actor, events, results FROM entries"


class Store:
    """Each transaction connects afresh: a connection that is kept takes its cached pages for a swapped file's."""

    def __init__(self, path: Path | None, *, untouched: bool = False) -> None:
        """An `untouched` file is never brought up to today's format: an older one is read through a copy."""
        self._untouched = untouched
        self.path = path.absolute() if path else None
        self._name = path  # as it was given, for messages
        self._memory = None if path else _in_memory()
        self._db: sqlite3.Connection | None = None

    @property
    def db(self) -> sqlite3.Connection:
        assert self._db, "only inside a transaction"
        return self._db

    def close(self) -> None:
        if self._memory:
            self._memory.close()

    def copy_from(self, other: "Store") -> None:
        """Fill a store in memory with all of another, which is in a transaction."""
        assert self._memory
        other.db.backup(self._memory)

    @contextmanager
    def transaction(self, *, write: bool = False, create: bool = False) -> Iterator[None]:
        """All or nothing. A writer takes the lock before it reads, so that two never act on one state."""
        if self._db:
            yield
            return
        with explaining_errors(self._name), self._connected(create) as db, ExitStack() as stack:
            stack.callback(setattr, self, "_db", None)
            self._begin(db, write, stack)
            if not create and self.check_format() < FORMAT:
                self._upgrade(db, write, stack)
            yield
            self.db.commit()

    def _begin(self, db: sqlite3.Connection, write: bool, stack: ExitStack) -> None:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        stack.callback(db.rollback)
        self._db = db

    def _upgrade(self, db: sqlite3.Connection, write: bool, stack: ExitStack) -> None:
        """Bring the file up to today's format, or else a copy in memory if it is only to be read."""
        assert self.path
        db.rollback()
        if not self._untouched:
            try:
                upgrade(db, self._name, keep=self.path)
                self._begin(db, write, stack)
                return
            except (sqlite3.OperationalError, PermissionError) as error:
                is_read_only = isinstance(error, PermissionError) or cause(error) == READ_ONLY
                if write or not is_read_only:
                    raise
        copy = stack.enter_context(closing(_in_memory()))
        db.backup(copy)
        upgrade(copy, self._name)
        self._begin(copy, False, stack)

    def is_blank(self) -> bool:
        if self._one("PRAGMA application_id") or self._one("SELECT count(*) FROM sqlite_master"):
            return False
        return not (self.path and self.path.stat().st_size)  # SQLite takes a file of one byte for an empty one

    def create_tables(self) -> None:
        if not self.is_blank():
            raise NotAllowed(f"{self._name} already exists, and is never overwritten. Choose another file.")
        for statement in _SCHEMA:
            self.db.execute(statement)

    def check_format(self) -> int:
        if self._one("PRAGMA application_id") != APPLICATION_ID:
            raise self.error(FOREIGN)
        found = int(self._one("PRAGMA user_version"))
        if found > FORMAT:
            raise self.error(f"has format {found}, from a newer woundmark. Upgrade woundmark to open it")
        return found

    def stamp(self) -> str:
        """An entry moves the log on, a restore the schema's version, and any other swap the file's own marks."""
        marks = [self.latest(), self._one("PRAGMA schema_version")]
        if self.path:
            file = self.path.stat()
            marks += [file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns]
        return "-".join(f"{mark:x}" for mark in marks)

    def decode(self, value: bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(value, type=shape)
        except UNREADABLE:
            raise self.error(DAMAGED) from None

    def error(self, what: str) -> StorageError:
        return storage_error(self._name, what)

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

    def latest_change_by(self, actor: int) -> int:
        """The newest change of that character's player that stands, or 0."""
        return self._one("SELECT max(id) FROM entries WHERE kind = 'change' AND live = 1 AND actor = ?", actor) or 0

    def entry(self, id: int) -> Entry | None:
        if not 0 < id <= self.latest():  # SQLite cannot be asked for just any number
            return None
        return next(self._entries("WHERE id = ?", id), None)

    def live_change(self, id: int) -> Entry | None:
        """The change with that number, unless it was taken back."""
        entry = self.entry(id)
        return entry if entry and entry.is_live_change else None

    def next_entry(self, part_of: int | None = None, actor: int | None = None) -> Entry:
        """A change that tells nothing yet, and is not stored."""
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        return Entry(self.latest() + 1, now, "change", True, part_of, actor, ())

    def entry_for_request(self, request: str) -> Entry | None:
        return next(self._entries("WHERE request = ?", request), None)

    def page(self, before: int, size: int, *, public: bool = False) -> list[Entry]:
        """With `public`, only those that may tell players anything."""
        where = "WHERE id < ? AND public" if public else "WHERE id < ?"
        return list(self._entries(f"{where} ORDER BY id DESC LIMIT ?", before, size))[::-1]

    def is_public(self, id: int) -> bool:
        return bool(self._one("SELECT public FROM entries WHERE id = ?", id))

    def count_public(self, until: int) -> int:
        return self._one("SELECT public FROM entries WHERE public AND id <= ? ORDER BY id DESC LIMIT 1", until) or 0

    def nth_public(self, number: int) -> int:
        """Its id, or 0 if there are fewer."""
        if number > self.count_public(self.latest()):
            return 0
        return self._one("SELECT id FROM entries WHERE public AND public = ? ORDER BY id DESC LIMIT 1", number) or 0

    def live_changes(self, since: int, before: int) -> list[StoredEntry]:
        where = "WHERE kind = 'change' AND live = 1 AND id >= ? AND id < ?"
        effects = dict(
            self.db.execute(f"SELECT id, value FROM entries JOIN effects ON entry = id {where}", (since, before))
        )
        entries = self._entries(f"{where} ORDER BY id", since, before)
        return [StoredEntry(entry, self.decode(effects.get(entry.id, b""), EntryEffect)) for entry in entries]

    def parts(self, id: int) -> list[Entry]:
        return list(self._entries("WHERE id > ? AND part_of = ? AND live = 1", id, id))

    def removals(self, since: int) -> list[Entry]:
        """The later entries that took someone out of the scene in the players' sight."""
        return list(self._entries("WHERE id > ? AND public AND instr(events, ?)", since, b'"kind":"removed"'))

    def effect(self, entry: int) -> EntryEffect:
        return self.decode(self._one("SELECT value FROM effects WHERE entry = ?", entry), EntryEffect)

    def append(self, stored: StoredEntry, request: str | None, *, public: bool) -> None:
        """Whether players are told of it is settled for good, since they count entries by that."""
        entry, effect = stored.entry, stored.effect
        heading = (entry.id, entry.time, entry.kind, entry.live, entry.part_of, entry.actor, request)
        row = (*heading, *_content_columns(entry), self.count_public(entry.id) + 1 if public else 0)
        self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        self._add_effect(entry.id, msgspec.json.encode(effect))
        draft = Draft(self)
        draft.apply(effect.changes)
        self.put(draft.values, entry.id)

    def set_live(self, id: int, live: bool) -> None:
        self.db.execute("UPDATE entries SET live = ? WHERE id = ?", (live, id))

    def revise(self, stored: StoredEntry) -> None:
        id = stored.entry.id
        columns = _content_columns(stored.entry)
        self.db.execute("UPDATE entries SET events = ?, results = ? WHERE id = ?", (*columns, id))
        self.db.execute("UPDATE effects SET value = ? WHERE entry = ?", (msgspec.json.encode(stored.effect), id))

    def _add_effect(self, id: int, value: bytes) -> None:
        """An import's can be hundreds of megabytes, which SQLite would copy twice if it came as a parameter."""
        self.db.execute("INSERT INTO effects VALUES (?, zeroblob(?))", (id, len(value)))
        with self.db.blobopen("effects", "value", id) as blob:
            blob.write(value)

    def _entries(self, where: str, *values: object) -> Iterator[Entry]:
        rows = self.db.execute(f"{_ENTRY} {where}", values).fetchall()
        for id, when, kind, live, part_of, actor, events, results in rows:
            told = self.decode(events, tuple[Event, ...])
            rolls = self.decode(results or b"[]", tuple[Result, ...])
            yield Entry(id, when, kind, bool(live), part_of, actor, told, rolls)

    def _one(self, query: str, *values: object) -> Any:
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def _connected(self, create: bool) -> AbstractContextManager[sqlite3.Connection]:
        if self._memory:
            return nullcontext(self._memory)
        assert self.path
        if not (create or exists(self.path)):
            raise self.error(GONE)
        return connected(self.path, create=create)


def _content_columns(entry: Entry) -> tuple[bytes, bytes | None]:
    """Its events and its results."""
    results = msgspec.json.encode(entry.results) if entry.results else None
    return msgspec.json.encode(entry.events), results


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None)
