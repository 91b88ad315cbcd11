"""What the log holds."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Raw

from woundmark.rules import Creature, Step
from woundmark.rules.values import Value
from woundmark.words import tell

EntryKind = Literal["change", "undo", "redo"]
ABSENT = b"null"


class Event(Value, frozen=True):
    """Steps, and whose numbers they hold. With no `id` they are about the table."""

    steps: tuple[Step, ...]
    id: int = 0
    name: str = ""
    adversary: bool = False
    secret: bool = False  # for the GM alone

    @classmethod
    def about(cls, creature: Creature, *steps: Step) -> "Event":
        return cls(steps, creature.id, creature.name, creature.adversary, is_secret(creature))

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

    @property
    def lines(self) -> list[str]:
        return [line for event in self.events for line in str(event).splitlines()]

    @property
    def spare_minions(self) -> int:
        """How many more Minions its damage defeats than were named."""
        return spare_minions(self.events) if self.kind == "change" else 0

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Effect(Value, frozen=True):
    """All that is needed to take an entry back, or to run it again."""

    command: Raw
    changes: dict[str, tuple[Raw, Raw]] = {}  # noqa: RUF012 - each record, before and after
    reads: tuple[str, ...] = ()
    ids: dict[str, int] = {}  # noqa: RUF012 - what each name meant
    dice: tuple[tuple[int, int], ...] = ()  # sides and face
    typed: bool = False
    answers: int = 0  # of a choice: the waiting hit that it was for
    revised: "tuple[Version, ...]" = ()  # of an undo: the entries as they were before it


class Version(Value, frozen=True):
    """A live entry, before an undo took it back or ran it again."""

    id: int
    events: tuple[Event, ...]
    effect: Effect | None = None  # None if it was only taken back


def spare_minions(events: Iterable[Event]) -> int:
    steps = [step for event in events for step in event.steps]
    defeats = sum(int(step.facts["minions"]) for step in steps if step.kind == "overflow")
    return defeats - sum(step.kind == "overflow_falls" for step in steps)


def is_secret(creature: Creature) -> bool:
    """A benched adversary is a later foe, and so a surprise."""
    return creature.adversary and (creature.hidden or creature.benched)
