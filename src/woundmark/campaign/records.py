"""The keyed records of a campaign, and changes to them, field by field."""

from functools import cache
from typing import Protocol

import msgspec
from msgspec import Raw

from woundmark.errors import BadInput
from woundmark.rules import Action, Countdown, Creature
from woundmark.rules.model.game import Massive
from woundmark.rules.model.values import Value
from woundmark.text import caseless, fold, printable

# A key that ends in "/" stands, among what an entry read, for every record under it.
SCENE, LIBRARY, ENCOUNTER = "scene/", "library/", "encounter/"
RULES, RESTS, SETTINGS, FEAR, COUNTDOWNS = "rules", "table", "settings", "fear", "countdowns"
DOWNTIME, LATEST, FORMER_NAMES = "downtime", "latest", "former names"
EXACT = "#"  # before a stored name, which is then never taken for another that it resembles
ABSENT = b"{}"  # every record is a JSON object, and one with no fields is not stored
Patch = dict[str, tuple[Raw, Raw]]  # each field that changed, before and after
Changes = dict[str, Patch]
_NULL = Raw(b"null")
_fields = msgspec.json.Decoder(dict[str, Raw]).decode
# Sorted, so that equal records are equal bytes however they came about.
encoded = msgspec.json.Encoder(order="sorted").encode


class StoredRules(Value, frozen=True):
    """All that a campaign keeps of its rules, so that it gains whatever a later woundmark adds to the game."""

    game: str
    massive: Massive = "off"
    house: str = ""


class Rests(Value, frozen=True):
    short_rests: int = 0


class Settings(Value, frozen=True):
    players_attack: bool = True
    fear_hidden: bool = False


class Latest(Value, frozen=True):
    """The action that can still be amended, and the entry that first played it."""

    entry: int = 0
    action: Action | None = None


class Adjustments(Value, frozen=True):
    """The GM's own changes to an encounter's Battle Points."""

    easier: bool = False
    harder: bool = False
    extra_damage: bool = False

    def __post_init__(self) -> None:
        if self.easier and self.harder:
            raise BadInput("A fight is made easier or harder, not both.")

    @property
    def points(self) -> int:
        changes = ((self.easier, -1), (self.harder, 2), (self.extra_damage, -2))
        return sum(points for chosen, points in changes if chosen)

    @property
    def words(self) -> list[str]:
        changes = ((self.easier, "easier"), (self.harder, "harder"), (self.extra_damage, "every foe deals 1d4 more"))
        return [words for chosen, words in changes if chosen]

    def overruled_by(self, other: "Adjustments") -> "Adjustments":
        pace = other if other.easier or other.harder else self
        return Adjustments(pace.easier, pace.harder, self.extra_damage or other.extra_damage)


class Lineup(Value, frozen=True):
    """A saved encounter."""

    name: str
    creatures: tuple[Creature, ...]
    adjustments: Adjustments = Adjustments()


class FormerNames(Value, frozen=True):
    """The first name of each creature that was renamed before format 3, by its later one."""

    names: dict[str, str] = {}  # noqa: RUF012 - msgspec copies an empty default


class FearHeld(Value, frozen=True):
    fear: int | None = None


class Countdowns(Value, frozen=True):
    countdowns: tuple[Countdown, ...] = ()


class Records(Protocol):
    def get(self, key: str) -> bytes: ...

    def scan(self, prefix: str) -> dict[str, bytes]: ...

    def keys(self, prefix: str) -> list[str]: ...


class Remembered:
    """Records that stand still while a replay asks for them over and over."""

    def __init__(self, under: Records) -> None:
        self._get, self._scan, self._keys = cache(under.get), cache(under.scan), cache(under.keys)

    def get(self, key: str) -> bytes:
        return self._get(key)

    def scan(self, prefix: str) -> dict[str, bytes]:
        return self._scan(prefix)

    def keys(self, prefix: str) -> list[str]:
        return self._keys(prefix)


class Draft:
    """Changes to the records that are not stored yet."""

    def __init__(self, under: Records, values: dict[str, bytes] | None = None) -> None:
        self.under = under
        self.values = dict(values or {})

    def get(self, key: str) -> bytes:
        return self.values[key] if key in self.values else self.under.get(key)

    def scan(self, prefix: str) -> dict[str, bytes]:
        merged = self.under.scan(prefix) | {key: v for key, v in self.values.items() if key.startswith(prefix)}
        return {key: value for key, value in merged.items() if value != ABSENT}

    def keys(self, prefix: str) -> list[str]:
        own = [key for key, value in self.values.items() if key.startswith(prefix) and value != ABSENT]
        return [key for key in self.under.keys(prefix) if key not in self.values] + own

    def changes(self) -> Changes:
        patches = {key: patch(self.under.get(key), after) for key, after in self.values.items()}
        return {key: each for key, each in patches.items() if each}

    def apply(self, changes: Changes, *, back: bool = False) -> None:
        for key, each in changes.items():
            fields = _fields(self.get(key)) | {field: pair[not back] for field, pair in each.items()}
            self.values[key] = encoded({field: value for field, value in fields.items() if value != _NULL})


def patch(before: bytes, after: bytes) -> Patch:
    if before == after:
        return {}
    old, new = _fields(before), _fields(after)
    pairs = {field: (old.get(field, _NULL), new.get(field, _NULL)) for field in sorted(old.keys() | new.keys())}
    return {field: pair for field, pair in pairs.items() if pair[0] != pair[1]}


def scene_key(id: int) -> str:
    return f"{SCENE}{id}"


def library_key(name: str) -> str:
    return LIBRARY + printable(caseless(name))


def encounter_key(name: str) -> str:
    return ENCOUNTER + printable(fold(name))
