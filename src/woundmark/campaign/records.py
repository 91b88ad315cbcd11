"""What a campaign keeps: each record's key and shape."""

import msgspec
from msgspec import Struct

from woundmark.errors import BadInput
from woundmark.rules import Action, Countdown, Creature
from woundmark.rules.model.game import Massive
from woundmark.rules.model.values import Value
from woundmark.text import caseless, fold, printable

# A key that ends in "/" stands, among what an entry read, for every record under it.
SCENE = "scene/"
LIBRARY = "library/"
ENCOUNTER = "encounter/"
CAMPAIGN_ID = "id"
RULES = "rules"
RESTS = "table"
SETTINGS = "settings"
FEAR = "fear"
COUNTDOWNS = "countdowns"
DOWNTIME = "downtime"
LATEST = "latest"
AMENDED = "amended"  # the action that was last amended when it was no longer the latest
FORMER_NAMES = "former names"
READINGS = "readings"

EXACT = "#"  # before a stored name, which is then never taken for another that it resembles
ABSENT = b"{}"  # every record is a JSON object, and one with no fields is not stored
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


class Readings(Value, frozen=True):
    edition: int = 0  # the newest that the GM has been told of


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
    """The foes of an encounter. One that is saved has a name."""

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


class NameOnly(Struct):
    """Any record that has a name, read for that alone, and for a creature its place in the scene."""

    name: str
    id: int = 0
    place: int = 0


def scene_key(id: int) -> str:
    return f"{SCENE}{id}"


def id_in_key(key: str) -> int:
    return int(key.removeprefix(SCENE))


def library_key(name: str) -> str:
    return LIBRARY + printable(caseless(name))


def encounter_key(name: str) -> str:
    return ENCOUNTER + printable(fold(name))
