"""The links' tokens, the cookies' signing key and the seats. They live in an owner-only file, never in the campaign."""

import hashlib
import os
import secrets
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from woundmark.errors import NotAllowed, StorageError

Role = Literal["gm", "player"]


def new_secret() -> str:
    return secrets.token_urlsafe(24)  # 192 bits


def _stamp(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class _Stored(Struct):
    gm: str = field(default_factory=new_secret)
    player: str = field(default_factory=new_secret)
    signing: str = field(default_factory=new_secret)
    seats: dict[str, int] = field(default_factory=dict)  # each browser's character


class Keys:
    """Any number of servers may share the file, so nothing is remembered: every question reads it."""

    def __init__(self, folder: Path, campaign: Path, campaign_id: str) -> None:
        # A copy of a campaign, or a new one in its place, gets links of its own.
        self.name = hashlib.sha256(os.fsencode(campaign.resolve()) + campaign_id.encode()).hexdigest()[:16]
        self.path = folder / f"table-{self.name}.json"

    @property
    def stored(self) -> _Stored:
        if stored := self._read():
            return stored
        with self._changing() as stored:
            return stored

    @property
    def signing(self) -> str:
        return self.stored.signing

    @property
    def seats(self) -> dict[str, int]:
        return self.stored.seats

    def token(self, role: Role) -> str:
        return self.stored.gm if role == "gm" else self.stored.player

    def role_of(self, token: str) -> Role | None:
        roles: tuple[Role, ...] = ("gm", "player")
        typed = token.encode(errors="replace")
        return next((role for role in roles if secrets.compare_digest(typed, self.token(role).encode())), None)

    def stamp(self, role: Role) -> str:
        """What a cookie holds in the token's place. It stops counting when the token is replaced."""
        return _stamp(self.token(role))

    def role_stamped(self, session: Mapping[str, object]) -> Role | None:
        stored = self.stored
        if session.get("gm") == _stamp(stored.gm):
            return "gm"
        return "player" if session.get("player") == _stamp(stored.player) else None

    def rotate(self, role: Role) -> None:
        with self._changing() as stored:
            if role == "gm":
                stored.gm = new_secret()
            else:
                stored.player, stored.seats = new_secret(), {}

    def sit(self, browser: str, character: int) -> None:
        with self._changing() as stored:
            if character in stored.seats.values() and stored.seats.get(browser) != character:
                raise NotAllowed("Someone already plays that character. The GM can free the seat.")
            stored.seats[browser] = character

    def free(self, characters: Collection[int]) -> None:
        with self._changing() as stored:
            stored.seats = {browser: seat for browser, seat in stored.seats.items() if seat not in characters}

    def _read(self) -> _Stored | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=_Stored)
        except FileNotFoundError:
            return None
        except (OSError, msgspec.DecodeError):
            raise StorageError(f"Cannot read the links in {self.path}. Delete it to get new ones.") from None

    @contextmanager
    def _changing(self) -> Iterator[_Stored]:
        """Read, change and save under a lock, so that no server writes back what another has replaced."""
        partial = self.path.with_suffix(".partial")
        try:
            # An empty database is a lock that works on every system, and that a killed process lets go.
            with closing(sqlite3.connect(self.path.with_name("tables.lock"))) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                yield (stored := self._read() or _Stored())
                with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    file.write(msgspec.json.encode(stored))
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(self.path)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"Cannot save the links in {self.path}: {getattr(error, 'strerror', error)}.") from None
