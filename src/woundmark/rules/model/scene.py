"""Everyone and everything in a fight, and what came of playing in it."""

from collections.abc import Iterator

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.action import Action
from woundmark.rules.model.creature import Creature, Offer
from woundmark.rules.model.parts import CountdownKind, Pace
from woundmark.rules.model.steps import Step
from woundmark.rules.model.values import Value
from woundmark.text import find, matches


class Countdown(Value, frozen=True):
    name: str
    left: int
    loop: str = ""  # the amount that it starts again from
    owner: int = 0  # whose ability started it
    by_rolls: bool = True  # it falls on each character's action roll
    hidden: bool = False
    pace: Pace = "standard"
    change: int = 0  # what a loop adds to its start each time: 1 if it is increasing, -1 if it is decreasing
    loops: int = 0  # how often it has changed its start

    @property
    def kind(self) -> CountdownKind:
        """`manual` if only an ability or the GM moves it."""
        return self.pace if self.by_rolls else "manual"


class Downtime(Value, frozen=True):
    """The latest rest, while moves can still be made in it."""

    kind: str
    made: tuple[tuple[int, str], ...] = ()  # each mover's id, and the move


class Scene(Value, frozen=True):
    creatures: tuple[Creature, ...] = ()
    fear: int | None = None  # until it first changes, one for each character
    countdowns: tuple[Countdown, ...] = ()
    downtime: Downtime | None = None

    @classmethod
    def of(cls, *creatures: Creature, fear: int | None = None) -> "Scene":
        """Gives an id to each that has none."""
        free = max((creature.id for creature in creatures), default=0) + 1
        return cls(tuple(c if c.id else replace(c, id=id) for id, c in enumerate(creatures, free)), fear)

    @property
    def party(self) -> list[Creature]:
        return [each for each in self.creatures if each.is_character and not (each.benched or each.is_gone)]

    @property
    def characters(self) -> int:
        return len(self.party)

    def held_fear(self, most: int) -> int:
        return min(most, self.characters) if self.fear is None else self.fear

    def __iter__(self) -> Iterator[Creature]:
        return iter(self.creatures)

    def __contains__(self, name: str) -> bool:
        return bool(matches(name, [creature.name for creature in self.creatures]))

    def __getitem__(self, name: str) -> Creature:
        return self.creatures[find(name, [creature.name for creature in self.creatures], "creature")]


class Beat(Value, frozen=True):
    """Steps about one creature, or with none about Fear and countdowns."""

    who: Creature | None
    steps: tuple[Step, ...]
    secret: bool = False  # for the GM alone, whoever it is about


class Result(Value, frozen=True):
    """One creature's action or reaction roll."""

    name: str
    total: int | None  # None for a critical that was only called
    success: bool | None  # None for a check with no Difficulty, unless it is a critical
    critical: bool
    highest_hit: int | None = None  # the highest Difficulty of a further Minion that it hits, if not as usual

    @property
    def against_further_minions(self) -> int:
        if self.highest_hit is not None:
            return self.highest_hit
        return limits.NUMBER if self.critical else self.total or 0


class Played(Value, frozen=True):
    scene: Scene
    beats: tuple[Beat, ...]
    results: tuple[Result, ...] = ()
    action: Action | None = None  # with ids for names, and its dice: what an amendment starts from
    involved: tuple[int, ...] = ()  # the ids of all whom it depended on
    spare_faces: bool = False  # nobody took its damage, so real dice that were rolled for that mean nothing
    offer: Offer | None = None  # that it took
