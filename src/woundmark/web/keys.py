"""The links' tokens, the cookies' signing key and the seats. They live in an owner-only file, never in the campaign."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from woundmark.errors import NotAllowed, StorageError

Role = Literal["gm", "player"]


def new_secret() -> str:
    return secrets.token_urlsafe(24)  # 192 bits


class _Stored(Struct):
    gm: str = field(default_factory=new_secret)
    player: str = field(default_factory=new_secret)
    signing: str = field(default_factory=new_secret)
    seats: dict[str, int] = field(default_factory=dict)  # each browser's character


class Keys:
    def __init__(self, folder: Path, campaign: Path, campaign_id: str) -> None:
        # A copy of a campaign, or a new one in its place, gets links of its own.
        self.name = hashlib.sha256(os.fsencode(campaign.resolve()) + campaign_id.encode()).hexdigest()[:16]
        self.path = folder / f"table-{self.name}.json"
        try:
            self._stored = msgspec.json.decode(self.path.read_bytes(), type=_Stored)
        except FileNotFoundError:
            self._save(_Stored())
        except (OSError, msgspec.DecodeError):
            raise StorageError(f"Cannot read the links in {self.path}. Delete it to get new ones.") from None

    @property
    def signing(self) -> str:
        return self._stored.signing

    @property
    def seats(self) -> dict[str, int]:
        return self._stored.seats

    def token(self, role: Role) -> str:
        return self._stored.gm if role == "gm" else self._stored.player

    def role_of(self, token: str) -> Role | None:
        roles: tuple[Role, ...] = ("gm", "player")
        typed = token.encode(errors="replace")
        return next((role for role in roles if secrets.compare_digest(typed, self.token(role).encode())), None)

    def stamp(self, role: Role) -> str:
        """What a cookie holds in the token's place. It stops counting when the token is replaced."""
        return hashlib.sha256(self.token(role).encode()).hexdigest()[:32]

    def rotate(self, role: Role) -> None:
        fresh = {"gm": new_secret()} if role == "gm" else {"player": new_secret(), "seats": {}}
        self._save(msgspec.structs.replace(self._stored, **fresh))

    def sit(self, browser: str, character: int) -> None:
        if character in self.seats.values() and self.seats.get(browser) != character:
            raise NotAllowed("Someone already plays that character. The GM can free the seat.")
        self._save(msgspec.structs.replace(self._stored, seats=self.seats | {browser: character}))

    def free(self, character: int) -> None:
        seats = {browser: seat for browser, seat in self.seats.items() if seat != character}
        self._save(msgspec.structs.replace(self._stored, seats=seats))

    def _save(self, stored: _Stored) -> None:
        partial = self.path.with_suffix(".partial")
        try:
            with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(msgspec.json.encode(stored))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.path)
        except OSError as error:
            raise StorageError(f"Cannot save the links in {self.path}: {error.strerror}.") from None
        self._stored = stored
