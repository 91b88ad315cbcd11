"""What the log holds."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from woundmark.campaign.drafts import Changes
from woundmark.rules import Creature, Step
from woundmark.rules.model.scene import Result
from woundmark.rules.model.values import Value
from woundmark.words import tell

EntryKind = Literal["change", "undo", "redo"]


class Event(Value, frozen=True):
    """Steps, and whose numbers they hold. With no `id` they are about the table."""

    steps: tuple[Step, ...]
    id: int = 0
    name: str = ""
    adversary: bool = False
    secret: bool = False  # for the GM alone
    veiled: tuple[str, ...] = ()  # the foes' abilities that its steps name

    @classmethod
    def about(cls, creature: Creature, *steps: Step) -> "Event":
        return cls(steps, creature.id, creature.name, creature.adversary, creature.is_secret)

    def __str__(self) -> str:
        return tell(self.name, self.steps)


class Entry(Value, frozen=True):
    id: int
    time: str
    kind: EntryKind
    live: bool  # False once a change is undone, or an undo is redone
    part_of: int | None  # the hit that this answered at once or carried on; they are undone together
    actor: int | None  # the character whose player made it
    events: tuple[Event, ...]
    results: tuple[Result, ...] = ()  # its action and reaction rolls

    @property
    def is_live_change(self) -> bool:
        return self.live and self.kind == "change"

    @property
    def lines(self) -> list[str]:
        return [line for event in self.events for line in str(event).splitlines()]

    @property
    def spare_minions(self) -> int:
        """How many more Minions its damage defeats than were named."""
        if self.kind != "change":
            return 0
        defeated = sum(int(step.facts["minions"]) for step in steps_of(self.events) if step.kind == "overflow")
        named = sum(step.kind == "overflow_falls" for step in steps_of(self.events))
        return defeated - named

    def __str__(self) -> str:
        return "\n".join(self.lines)


class EntryEffect(Value, frozen=True):
    """All that is needed to take an entry back, or to run it again."""

    command: Raw
    changes: Changes = {}  # noqa: RUF012 - msgspec copies an empty default
    reads: tuple[str, ...] = ()
    ids: dict[str, int] = {}  # noqa: RUF012 - what each name meant; 0 is a whole side
    aimed: tuple[str, ...] = ()  # whatever else it acted on: library creatures, an offer's target
    dice: tuple[tuple[int, int], ...] = ()  # sides and face
    rolled_for: tuple[str, ...] = ()  # the roll that each of those dice was for, where it has a name
    aside: tuple[tuple[int, int], ...] = ()  # the dice that were not among those listed
    typed: bool = False
    answers: int = 0  # the waiting hit that it was for
    amends: int = 0  # the entry that it played again
    format_1: bool = False  # made by other rules than today's, and so never run again
    revised: bytes = b""  # of an undo: the `EntryVersion`s of the entries that it changed, packed


class StoredEntry(Struct, frozen=True):
    """An entry as the file has it."""

    entry: Entry
    effect: EntryEffect


class EntryVersion(Value, frozen=True):
    """A live entry, before an undo took it back or ran it again."""

    id: int
    was: StoredEntry | None = None  # None if it was only taken back


def packed(versions: Iterable[EntryVersion]) -> bytes:
    """Entries that are run again differ in little but their figures."""
    return zlib.compress(msgspec.json.encode(list(versions)))


def steps_of(events: Iterable[Event]) -> Iterator[Step]:
    for event in events:
        yield from event.steps
