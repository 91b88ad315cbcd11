"""A campaign's records, as one command sees and changes them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import records
from woundmark.campaign.dice import EntryDice
from woundmark.campaign.drafts import Draft
from woundmark.campaign.entries import Event
from woundmark.campaign.records import (
    ABSENT,
    ENCOUNTER,
    LIBRARY,
    SCENE,
    Countdowns,
    FearHeld,
    Latest,
    Lineup,
    NameOnly,
    Rests,
    Settings,
    StoredRules,
    scene_key,
)
from woundmark.campaign.storage.store import UNREADABLE, Store
from woundmark.errors import NotAllowed, NotFound
from woundmark.rules import Ability, Action, Condition, Creature, Ruleset, Scene, Step
from woundmark.rules.model.scene import Downtime, Result
from woundmark.rules.ruleset import house_rules, ruleset
from woundmark.rules.table import SIDES, id_in, id_named
from woundmark.text import fold, quoted

T = TypeVar("T", bound=Struct)

_WHOLE_SIDE = 0  # in place of an id, for a name such as "foes"


class _RecordAttribute(Generic[T]):
    """One record, read and written as an attribute of a `State`."""

    def __init__(self, key: str, shape: type[T]) -> None:
        self.key, self.shape = key, shape

    def __get__(self, state: "State", _: object) -> T:
        return state.read(self.key, self.shape)

    def __set__(self, state: "State", value: T) -> None:
        state.write(self.key, value)


def _refuse_to_amend(state: "State", action: Action) -> None:
    raise NotAllowed("It would amend another action.")


class State:
    """Typed access to the records. It notes what was read and what names meant, which undo needs."""

    rests = _RecordAttribute(records.RESTS, Rests)
    settings = _RecordAttribute(records.SETTINGS, Settings)
    latest = _RecordAttribute(records.LATEST, Latest)

    def __init__(
        self, store: Store, base: Draft | None = None, *, entry: int = 0, dice: EntryDice | None = None
    ) -> None:
        """`entry` is the number of the one that is being made. Changes go into `draft`, and never into `base`."""
        self.store = store
        self.entry = entry
        self.draft = Draft(base or store)
        self.dice = dice or EntryDice()
        self.amend: Callable[[State, Action], None] = _refuse_to_amend  # plays an action again, as it is given
        self.arrivals: list[Creature] = []
        # What the entry will tell.
        self.events: list[Event] = []
        self.results: tuple[Result, ...] = ()
        # What its `EntryEffect` will keep.
        self.reads: set[str] = set()
        self.ids: dict[str, int] = {}
        self.aimed: list[str] = []
        self.answers = 0
        self.amends = 0

    # Any record.

    def has(self, key: str) -> bool:
        self.reads.add(key)
        return self.draft.get(key) != ABSENT

    def read(self, key: str, shape: type[T]) -> T:
        self.reads.add(key)
        return self.store.decode(self.draft.get(key), shape)

    def read_all(self, prefix: str, shape: type[T]) -> list[T]:
        self.reads.add(prefix)
        return [self.store.decode(value, shape) for value in self.draft.scan(prefix).values()]

    def write(self, key: str, value: Struct | None) -> None:
        """None removes the record."""
        self.reads.add(key)
        self.draft.values[key] = ABSENT if value is None else records.encoded(value)

    def say(self, *steps: Step, about: Creature | None = None, secret: bool = False) -> None:
        """Add to what the entry tells."""
        if steps:
            event = Event.about(about, *steps) if about else Event(steps)
            self.events.append(replace(event, secret=secret or event.secret))

    # The rules, the library and the saved encounters.

    @property
    def rules(self) -> Ruleset:
        return _ruleset_of(self.read(records.RULES, StoredRules))

    @rules.setter
    def rules(self, rules: Ruleset) -> None:
        stored = StoredRules(rules.game, rules.massive, rules.house)
        if _ruleset_of(stored) != rules:
            raise NotAllowed("A campaign keeps its rules as text. Make these with woundmark.house_rules.")
        self.write(records.RULES, stored)

    def library(self) -> list[Creature]:
        return sorted(self.read_all(LIBRARY, Creature), key=lambda creature: fold(creature.name))

    def encounters(self) -> list[Lineup]:
        return sorted(self.read_all(ENCOUNTER, Lineup), key=lambda saved: fold(saved.name))

    # The scene.

    def scene(self) -> Scene:
        self.reads.add(SCENE)
        return self.peek()

    def peek(self) -> Scene:
        """The scene, not noted as read. The caller notes what in it mattered."""
        decode, get = self.store.decode, self.draft.get
        creatures = [self._decode_creature(value) for value in self.draft.scan(SCENE).values()]
        creatures.sort(key=_order)
        fear = decode(get(records.FEAR), FearHeld).fear
        countdowns = decode(get(records.COUNTDOWNS), Countdowns).countdowns
        resting = get(records.DOWNTIME)
        downtime = None if resting == ABSENT else decode(resting, Downtime)
        return Scene(tuple(creatures), fear, countdowns, downtime)

    def creatures(self) -> list[Creature]:
        """Everyone, in the order added."""
        return list(self.scene().creatures)

    def creature(self, name: str) -> Creature:
        """The one that `name` matches, or with `#ID` the one that has that id."""
        if name not in self.ids:
            self.ids[name] = self._id_of(name)
        key = scene_key(self.ids[name])
        if self.has(key):
            return self._decode_creature(self.draft.get(key))
        if name.startswith("#"):
            raise NotFound("They have left the scene.")
        raise NotFound(f"{quoted(name)} is not in the scene.")

    def write_creature(self, creature: Creature) -> None:
        self.write(scene_key(creature.id), creature)

    def ref(self, name: str) -> str:
        """The `#ID` of the one that `name` matches."""
        return self.creature(name).ref

    def refs(self, names: Iterable[str]) -> tuple[str, ...]:
        """As `ref`, where `party` and `foes` can be named too."""
        return tuple(name if self.is_side(name) else self.ref(name) for name in names)

    def is_side(self, name: str) -> bool:
        """Whether it is a word such as `foes`, and nobody's name."""
        if fold(name) not in SIDES or self.ids.get(name):
            return False
        if fold(name) not in map(fold, self.taken_names()):
            self.ids[name] = _WHOLE_SIDE
            return True
        if name in self.ids:
            raise NotAllowed(f"It would act on the one called {quoted(name)}, in place of a whole side.")
        return False

    def names(self) -> dict[int, str]:
        """Everyone's, by id and in the order added. The scene is not noted as read."""
        everyone = [self.store.decode(value, NameOnly) for value in self.draft.scan(SCENE).values()]
        return {each.id: each.name for each in sorted(everyone, key=_order)}

    def taken_names(self) -> list[str]:
        self.reads.add(SCENE)
        return list(self.names().values())

    def _id_of(self, name: str) -> int:
        id = id_in(name)
        return id_named(name, self.names()) if id is None else id

    def _decode_creature(self, value: bytes) -> Creature:
        try:
            return _cached_creature(value)
        except UNREADABLE:  # for the store to explain
            return self.store.decode(value, Creature)


def held_by(creature: Creature) -> list[Ability | Condition]:
    """Whatever gives it something to play."""
    return [*creature.abilities, *creature.conditions]


def _order(creature: Creature | NameOnly) -> int:
    return creature.place or creature.id


@lru_cache(maxsize=2 * limits.SCENE)
def _cached_creature(value: bytes) -> Creature:
    """Most of a scene is as it was at the last command."""
    return msgspec.json.decode(value, type=Creature)


@lru_cache(maxsize=8)
def _ruleset_of(stored: StoredRules) -> Ruleset:
    rules = house_rules(stored.house, game=stored.game, check=False) if stored.house else ruleset(stored.game)
    return rules if rules.massive == stored.massive else replace(rules, massive=stored.massive)
