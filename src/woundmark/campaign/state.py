"""A campaign's records, as one command sees and changes them."""

from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.entries import ABSENT, Event
from woundmark.campaign.store import Store
from woundmark.campaign.tray import Tray
from woundmark.errors import Ambiguous, NotAllowed, NotFound, OverLimit
from woundmark.rules import Creature, Outcome, Ruleset, Step
from woundmark.rules.values import Value
from woundmark.text import find, fold, printable, quoted, unknown

T = TypeVar("T")
SCENE, LIBRARY, RULES, HOUSE_RULES, TABLE = "scene/", "library/", "rules", "house_rules", "table"
_IDS_PER_ENTRY = 1_000


class Table(Value, frozen=True):
    short_rests: int = 0


class _Label(Struct):
    name: str


class Draft:
    """Changes to the records that are not stored yet."""

    def __init__(self, under: "Store | Draft") -> None:
        self.under = under
        self.values: dict[str, bytes] = {}

    def get(self, key: str) -> bytes:
        return self.values[key] if key in self.values else self.under.get(key)

    def scan(self, prefix: str) -> dict[str, bytes]:
        merged = self.under.scan(prefix) | {key: v for key, v in self.values.items() if key.startswith(prefix)}
        return {key: value for key, value in merged.items() if value != ABSENT}

    def keys(self, prefix: str) -> list[str]:
        own = [key for key, value in self.values.items() if key.startswith(prefix) and value != ABSENT]
        return [key for key in self.under.keys(prefix) if key not in self.values] + own

    def changes(self) -> dict[str, tuple[Raw, Raw]]:
        pairs = {key: (self.under.get(key), after) for key, after in self.values.items()}
        return {key: (Raw(before), Raw(after)) for key, (before, after) in pairs.items() if before != after}


class State:
    """Typed access to the records. It notes what was read and what names meant, which undo needs."""

    def __init__(self, store: Store, under: Draft | None = None, *, entry: int = 0, dice: Tray | None = None) -> None:
        self.store, self.entry = store, entry
        self.draft = Draft(under or store)
        self.dice = dice or Tray()
        self.reads: set[str] = set()
        self.ids: dict[str, int] = {}
        self.answers = 0  # the waiting hit that a choice is for
        self.events: list[Event] = []
        self._rules: Ruleset | None = None

    @property
    def rules(self) -> Ruleset:
        if self._rules is None:
            self._rules = self._read(RULES, Ruleset)
        return self._rules

    @rules.setter
    def rules(self, rules: Ruleset) -> None:
        self._write(RULES, rules)
        self._rules = rules

    @property
    def house_rules(self) -> str:
        self.reads.add(HOUSE_RULES)
        return "" if self.draft.get(HOUSE_RULES) == ABSENT else self._read(HOUSE_RULES, str)

    @house_rules.setter
    def house_rules(self, text: str) -> None:
        self._write(HOUSE_RULES, text or None)

    @property
    def table(self) -> Table:
        return self._read(TABLE, Table)

    @table.setter
    def table(self, table: Table) -> None:
        self._write(TABLE, table)

    # The scene.

    def scene(self) -> list[Creature]:
        """Everyone, in the order added."""
        return sorted(self._all(SCENE), key=lambda creature: creature.id)

    def creature(self, name: str) -> Creature:
        """The one that `name` matches, or with `#ID` the one that has that id."""
        if name not in self.ids:
            self.ids[name] = self._identify(name)
        if self.draft.get(key := scene_key(self.ids[name])) == ABSENT:
            raise NotFound(f"{quoted(name)} is not in the scene." if name[:1] != "#" else "They have left the scene.")
        return self._read(key, Creature)

    def join(self, creatures: list[Creature]) -> list[Creature]:
        """Give ids to all of an entry's newcomers, in one call."""
        if len(self.draft.keys(SCENE)) + len(creatures) > limits.SCENE:
            raise OverLimit(f"A scene holds at most {limits.SCENE} creatures.")
        self.check_free([creature.name for creature in creatures])
        # An id comes from the entry, so that running the entry again gives the same one.
        return [replace(creature, id=id) for id, creature in enumerate(creatures, self.entry * _IDS_PER_ENTRY)]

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

    def put(self, creature: Creature, *steps: Step) -> None:
        """Store a creature and say what happened. Hits that now leave it no choice settle by themselves."""
        self.say(*steps, about=creature)
        for outcome in self.rules.settle_waiting(creature, dice=self.dice):
            self.say(*outcome.steps, about=(creature := outcome.target))
        self._write(scene_key(creature.id), creature)

    def apply(self, outcome: Outcome) -> None:
        self.put(outcome.target, *outcome.steps)

    def remove(self, creature: Creature, *steps: Step) -> None:
        self.say(*steps, about=creature)
        self._write(scene_key(creature.id), None)

    # The library.

    def library(self) -> list[Creature]:
        return sorted(self._all(LIBRARY), key=lambda creature: fold(creature.name))

    def shelved(self, name: str) -> Creature:
        key = library_key(name)
        if self.draft.get(key) == ABSENT:
            if not (keys := sorted(self.draft.keys(LIBRARY))):
                raise NotFound(f"There is no {quoted(name)}: the library is empty. Import stat blocks first.")
            try:
                key = keys[find(name, [key.removeprefix(LIBRARY) for key in keys], "library creature")]
            except (NotFound, Ambiguous):  # say it again, with the names as they are spelled
                find(name, [creature.name for creature in self.library()], "library creature")
                raise
        return self._read(key, Creature)

    def is_shelved(self, name: str) -> bool:
        self.reads.add(library_key(name))
        return self.draft.get(library_key(name)) != ABSENT

    def shelve(self, creatures: list[Creature]) -> None:
        for creature in creatures:
            self._write(library_key(creature.name), replace(creature, id=0))
        if len(self.draft.keys(LIBRARY)) > limits.LIBRARY:
            raise OverLimit(f"The library holds at most {limits.LIBRARY:,} creatures.")

    def unshelve(self, creature: Creature) -> None:
        self._write(library_key(creature.name), None)

    def anywhere(self, name: str, *, library_first: bool = False) -> Creature:
        """From the scene, or else the library."""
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

    def say(self, *steps: Step, about: Creature | None = None, secret: bool = False) -> None:
        if steps:
            event = Event.about(about, *steps) if about else Event(steps)
            self.events.append(replace(event, secret=secret or event.secret))

    def _identify(self, name: str) -> int:
        if name[:1] == "#" and name[1:].isdecimal() and len(name) < 20:
            return int(name[1:])
        if not (names := self.names()):
            raise NotFound(f"There is no {quoted(name)}: the scene is empty. Add someone first.")
        return list(names)[find(name, list(names.values()), "creature")]

    def _all(self, prefix: str) -> list[Creature]:
        self.reads.add(prefix)
        return [self.store.decode(value, Creature) for value in self.draft.scan(prefix).values()]

    def _read(self, key: str, shape: type[T]) -> T:
        self.reads.add(key)
        return self.store.decode(self.draft.get(key), shape)

    def _write(self, key: str, value: object) -> None:
        self.reads.add(key)
        self.draft.values[key] = msgspec.json.encode(value)


def scene_key(id: int) -> str:
    return f"{SCENE}{id}"


def library_key(name: str) -> str:
    return LIBRARY + printable(fold(name))
