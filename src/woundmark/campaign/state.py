"""A campaign's records, as one command sees and changes them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import records
from woundmark.campaign.entries import Event
from woundmark.campaign.records import (
    ABSENT,
    ENCOUNTER,
    EXACT,
    LIBRARY,
    SCENE,
    Countdowns,
    Draft,
    FearHeld,
    Latest,
    Lineup,
    Rests,
    Settings,
    StoredRules,
    encounter_key,
    library_key,
    scene_key,
)
from woundmark.campaign.store import Store
from woundmark.campaign.tray import Tray
from woundmark.errors import Ambiguous, NotAllowed, NotFound, OverLimit, WoundmarkError
from woundmark.rules import Ability, Action, Condition, Creature, Ruleset, Scene, Step
from woundmark.rules.combat.cast import SIDES
from woundmark.rules.model.scene import Downtime, Result
from woundmark.rules.ruleset import house_rules, ruleset
from woundmark.text import find, fold, quoted, unknown

T = TypeVar("T", bound=Struct)


class _Label(Struct):
    name: str


class _Record(Generic[T]):
    def __init__(self, key: str, shape: type[T]) -> None:
        self.key, self.shape = key, shape

    def __get__(self, state: "State", _: object) -> T:
        return state.read(self.key, self.shape)

    def __set__(self, state: "State", value: T) -> None:
        state.write(self.key, value)


def _no_past(state: "State", action: Action) -> None:
    raise NotAllowed("It would amend another action.")


class State:
    """Typed access to the records. It notes what was read and what names meant, which undo needs."""

    rests = _Record(records.RESTS, Rests)
    settings = _Record(records.SETTINGS, Settings)
    latest = _Record(records.LATEST, Latest)

    def __init__(self, store: Store, under: Draft | None = None, *, entry: int = 0, dice: Tray | None = None) -> None:
        self.store, self.entry = store, entry
        self.draft = Draft(under or store)
        self.dice = dice or Tray()
        self.amend: Callable[[State, Action], None] = _no_past  # plays the latest action again, as it is given
        # See `Effect` for these.
        self.reads: set[str] = set()
        self.ids: dict[str, int] = {}
        self.aimed: list[str] = []
        self.answers = self.amends = 0
        self.events: list[Event] = []
        self.results: tuple[Result, ...] = ()

    @property
    def rules(self) -> Ruleset:
        return _rules(self.read(records.RULES, StoredRules))

    @rules.setter
    def rules(self, rules: Ruleset) -> None:
        if _rules(stored := StoredRules(rules.game, rules.massive, rules.house)) != rules:
            raise NotAllowed("A campaign keeps its rules as text. Make these with woundmark.house_rules.")
        self.write(records.RULES, stored)

    @property
    def house_rules(self) -> str:
        return self.rules.house

    # The scene.

    def scene(self) -> Scene:
        self.reads.add(SCENE)
        return self.peek()

    def peek(self) -> Scene:
        """The scene, for a caller who will say what in it mattered."""
        decode, get = self.store.decode, self.draft.get
        creatures = sorted(map(self._creature, self.draft.scan(SCENE).values()), key=lambda creature: creature.id)
        downtime = None if (resting := get(records.DOWNTIME)) == ABSENT else decode(resting, Downtime)
        fear, countdowns = decode(get(records.FEAR), FearHeld), decode(get(records.COUNTDOWNS), Countdowns)
        return Scene(tuple(creatures), fear.fear, countdowns.countdowns, downtime)

    def creatures(self) -> list[Creature]:
        """Everyone, in the order added."""
        return list(self.scene().creatures)

    def creature(self, name: str) -> Creature:
        """The one that `name` matches, or with `#ID` the one that has that id."""
        if name not in self.ids:
            self.ids[name] = self._identify(name)
        if not self.has(key := scene_key(self.ids[name])):
            raise NotFound(f"{quoted(name)} is not in the scene." if name[:1] != "#" else "They have left the scene.")
        return self._creature(self.draft.get(key))

    def ref(self, name: str) -> str:
        return f"#{self.creature(name).id}"

    def refs(self, names: Iterable[str]) -> tuple[str, ...]:
        """As `ref`, where `party` and `foes` can be named too."""
        return tuple(name if self.is_side(name) else self.ref(name) for name in names)

    def is_side(self, name: str) -> bool:
        if fold(name) not in SIDES or self.ids.get(name):
            return False
        if fold(name) not in map(fold, self.taken_names()):
            self.ids[name] = 0
        elif name in self.ids:
            raise NotAllowed(f"It would act on the one called {quoted(name)}, in place of a whole side.")
        return name in self.ids

    def join(self, creatures: list[Creature]) -> list[Creature]:
        """Give ids to all of an entry's newcomers, in one call."""
        if len(self.draft.keys(SCENE)) + len(creatures) > limits.SCENE:
            raise OverLimit(f"A scene holds at most {limits.SCENE} creatures.")
        self.check_free([creature.name for creature in creatures])
        ids = self._ids_given_before() if self.entry <= self.store.latest() else []
        if len(ids) != len(creatures):
            ids = self._new_ids(creatures)
        return [replace(creature, id=id) for creature, id in zip(creatures, ids, strict=True)]

    def _ids_given_before(self) -> list[int]:
        """An entry that is run again gives the same ones."""
        keys = [key for key in self.store.effect(self.entry).changes if key.startswith(SCENE)]
        ids = sorted(int(key.removeprefix(SCENE)) for key in keys)
        return [id for id in ids if id // limits.IDS_PER_ENTRY == self.entry]

    def _new_ids(self, newcomers: list[Creature]) -> list[int]:
        """In order. They are scattered if any newcomer is unseen, so that an id does not count those before it."""
        ids = range(self.entry * limits.IDS_PER_ENTRY, (self.entry + 1) * limits.IDS_PER_ENTRY)
        if len(newcomers) == 1 or not any(creature.is_secret for creature in newcomers):
            return list(ids[: len(newcomers)])
        from random import Random

        return sorted(Random(self.store.get("id") + bytes(str(self.entry), "ascii")).sample(ids, len(newcomers)))

    def check_free(self, names: list[str], but: int = 0) -> None:
        self.reads.add(SCENE)
        taken = {fold(name): name for id, name in self.names().items() if id != but}
        for name in names:
            if fold(name) in taken:
                raise NotAllowed(f"{taken[fold(name)]} is already in the scene. Edit them, or choose another name.")
            taken[fold(name)] = name

    def names(self) -> dict[int, str]:
        rows = self.draft.scan(SCENE).items()
        return dict(sorted((int(key.removeprefix(SCENE)), self.store.decode(v, _Label).name) for key, v in rows))

    def taken_names(self) -> list[str]:
        self.reads.add(SCENE)
        return list(self.names().values())

    # The library, and saved encounters.

    def library(self) -> list[Creature]:
        return sorted(self._all(LIBRARY, Creature), key=lambda creature: fold(creature.name))

    def shelved(self, name: str) -> Creature:
        if name.startswith(EXACT):
            name = name.removeprefix(EXACT)
            if not self.is_shelved(name):
                raise NotFound(f"There is no {quoted(name)} in the library.")
        if not self.is_shelved(name) and not self.draft.keys(LIBRARY):
            raise NotFound(f"There is no {quoted(name)}: the library is empty. Import stat blocks first.")
        return self.read(self._key_of(name, LIBRARY, self._shelf_key(name), "library creature"), Creature)

    def is_shelved(self, name: str) -> bool:
        return self.has(self._shelf_key(name))

    def exactly(self, name: str) -> Creature | None:
        """The library creature of that very name, if there is one."""
        return self.read(self._shelf_key(name), Creature) if self.is_shelved(name) else None

    def shelve(self, creatures: list[Creature]) -> None:
        for creature in creatures:
            self.write(self._shelf_key(creature.name), replace(creature, id=0))
        if len(self.draft.keys(LIBRARY)) > limits.LIBRARY:
            raise OverLimit(f"The library holds at most {limits.LIBRARY:,} creatures.")

    def unshelve(self, creature: Creature) -> None:
        self.write(self._shelf_key(creature.name), None)

    def anywhere(self, name: str, *, library_first: bool = False) -> Creature:
        """From the scene, or else the library."""
        if name.startswith(EXACT) and not name[1:].isdecimal():
            return self.shelved(name)
        if library_first:
            with suppress(NotFound):
                return self.shelved(name)
        try:
            return self.creature(name)
        except (NotFound, Ambiguous) as error:
            if not self.is_shelved(name) and (isinstance(error, Ambiguous) or not self.draft.keys(LIBRARY)):
                raise
            try:
                return self.shelved(name)
            except NotFound:
                names = [*self.names().values(), *(creature.name for creature in self.library())]
                raise unknown("creature", name, names) from None

    def encounters(self) -> list[Lineup]:
        return sorted(self._all(ENCOUNTER, Lineup), key=lambda saved: fold(saved.name))

    def is_saved(self, name: str) -> bool:
        return self.has(encounter_key(name)) or self.has(encounter_key(name.removeprefix(EXACT)))

    def encounter(self, name: str) -> Lineup:
        if name.startswith(EXACT) and not self.has(encounter_key(name)):
            name = name.removeprefix(EXACT)
            if not self.has(encounter_key(name)):
                raise NotFound(f"There is no saved encounter called {quoted(name)}.")
        if not self.draft.keys(ENCOUNTER):
            raise NotFound(f"There is no {quoted(name)}: no encounter has been saved.")
        return self.read(self._key_of(name, ENCOUNTER, encounter_key(name), "encounter"), Lineup)

    # Any record.

    def say(self, *steps: Step, about: Creature | None = None, secret: bool = False) -> None:
        if steps:
            event = Event.about(about, *steps) if about else Event(steps)
            self.events.append(replace(event, secret=secret or event.secret))

    def has(self, key: str) -> bool:
        self.reads.add(key)
        return self.draft.get(key) != ABSENT

    def read(self, key: str, shape: type[T]) -> T:
        self.reads.add(key)
        return self.store.decode(self.draft.get(key), shape)

    def write(self, key: str, value: Struct | None) -> None:
        self.reads.add(key)
        self.draft.values[key] = ABSENT if value is None else records.encoded(value)

    def _identify(self, name: str) -> int:
        if name[:1] == "#" and name[1:].isdecimal() and len(name) < 20:
            return int(name[1:])
        if not (names := self.names()):
            raise NotFound(f"There is no {quoted(name)}: the scene is empty. Add someone first.")
        return list(names)[find(name, list(names.values()), "creature")]

    def _shelf_key(self, name: str) -> str:
        """A key keeps the apostrophes that it was first stored with, as format 1 has them."""
        key = library_key(name)
        if "'" not in fold(key):
            return key
        return next(filter(self.has, (key, fold(key), key.replace("'", "’"))), key)

    def _key_of(self, name: str, prefix: str, key: str, what: str) -> str:
        """`key` if it is there, or else the one under `prefix` that `name` matches."""
        if not self.has(key):
            keys = sorted(self.draft.keys(prefix))
            try:
                key = keys[find(name, [each.removeprefix(prefix) for each in keys], what)]
            except (NotFound, Ambiguous):  # say it again, with the names as they are spelled
                find(name, [label.name for label in self._all(prefix, _Label)], what)
                raise
        if (found := key.removeprefix(prefix)) not in self.aimed:
            self.aimed.append(found)
        return key

    def _all(self, prefix: str, shape: type[T]) -> list[T]:
        self.reads.add(prefix)
        return [self.store.decode(value, shape) for value in self.draft.scan(prefix).values()]

    def _creature(self, value: bytes) -> Creature:
        try:
            return _creature(value)
        except (msgspec.DecodeError, UnicodeDecodeError, TypeError, WoundmarkError):  # for the store to explain
            return self.store.decode(value, Creature)


def held_by(creature: Creature) -> list[Ability | Condition]:
    """Whatever gives it something to play."""
    return [*creature.abilities, *creature.conditions]


@lru_cache(maxsize=2 * limits.SCENE)
def _creature(value: bytes) -> Creature:
    """Most of a scene is as it was at the last command."""
    return msgspec.json.decode(value, type=Creature)


@lru_cache(maxsize=8)
def _rules(stored: StoredRules) -> Ruleset:
    rules = house_rules(stored.house, game=stored.game, check=False) if stored.house else ruleset(stored.game)
    return rules if rules.massive == stored.massive else replace(rules, massive=stored.massive)
