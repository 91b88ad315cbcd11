"""Connecting to a campaign's SQLite file, and saying what went wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from woundmark.errors import StorageError

BUSY_SECONDS = 15
DAMAGED = "is damaged. Restore it from a backup"
FOREIGN = "is not a woundmark campaign. Check the file's name"
GONE = "is no longer there. Put it back, or restore it from a backup"
READ_ONLY = "is read-only, or its folder is. Make both writable, or work on a copy"
_CAUSES = {
    "CORRUPT": DAMAGED,
    "NOTADB": FOREIGN,
    "READONLY_DBMOVED": "was moved or replaced just now. Try again",
    "READONLY": READ_ONLY,
    "CANTOPEN": "cannot be opened. Check that its folder exists and that you may write there",
    "FULL": "cannot grow, because the disk is full. Free some space and try again",
    "IOERR": "could not be read or written. Check the disk's space and try again",
    "BUSY": f"has been locked by another program for {BUSY_SECONDS} seconds. Try again",
}


@contextmanager
def connected(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    uri = f"{local_uri(path.absolute().as_uri())}?mode={'rwc' if create else 'rw'}"
    with closing(sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)) as db:
        # The default rollback journal keeps a campaign to one file. EXTRA also syncs the journal's removal.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")
        yield db


def local_uri(uri: str) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows UNC path goes in the path."""
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def explaining_errors(path: Path | None) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        raise storage_error(path, cause(error)) from error
    except OSError as error:
        raise storage_error(path, f"cannot be used: {error.strerror}") from error


def cause(error: sqlite3.DatabaseError) -> str:
    # An error with no code is Python's own, about stored text that is not UTF-8.
    code = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").removeprefix("SQLITE_")
    if str(error).startswith(("no such table", "no such column", "unsupported file format")):
        return DAMAGED
    family, _, _ = code.partition("_")
    for known in (code, family):
        if known in _CAUSES:
            return _CAUSES[known]
    return f'cannot be used: SQLite says "{error}"'


def storage_error(path: Path | None, what: str) -> StorageError:
    return StorageError(f"{path or 'The campaign'} {what}. Nothing was changed.")


def exists(path: str | Path) -> bool:
    """An empty file is what a kill during creation leaves, and counts as none."""
    try:
        return Path(path).stat().st_size > 0
    except FileNotFoundError:
        return False
    except OSError as error:
        raise StorageError(f"Cannot open {path}: {error.strerror}.") from None
