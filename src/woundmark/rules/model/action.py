"""What someone at the table says that a creature does."""

from typing import Literal

from woundmark.rules.model.values import Value


class Aid(Value, frozen=True):
    """A boost, reroll or defense that was remembered after the roll. `slots` and `use` answer the hit that it eases."""

    user: str
    ability: str
    part: int
    target: str = ""
    spend: int | None = None
    option: str | None = None
    slots: int | None = None
    use: tuple[str, ...] = ()
    anyway: bool = False


class Action(Value, frozen=True):
    """An attack, the use of an ability, a plain hit or a check.

    A creature is given by name or as `#ID`, and targets also as `party` or `foes`. A check's targets roll it.
    """

    kind: Literal["attack", "use", "hit", "check"]
    actor: str | None = None
    targets: tuple[str, ...] = ()
    ability: str | None = None  # in an attack, the standard one unless this says otherwise
    halved: tuple[str, ...] = ()  # further targets, who saved for half
    overflow: tuple[str, ...] = ()  # further Minions that fall

    spend: int | None = None  # how much of a variable price, or the face of a kept die
    option: str | None = None  # which of several effects, by number or by its words
    anyway: bool = False  # the GM overrules a price, a limit or a test
    boosts: tuple[str, ...] = ()
    group: int | None = None  # this many Minions strike as one
    spotlight: bool = False  # the GM spends a Fear to spotlight the actor

    rolled: str | None = None  # the total to hit, such as "17 fear" or "critical"
    totals: tuple[tuple[str, str], ...] = ()  # each of several rollers, and the total of their check or reaction roll
    advantage: int = 0  # below 0 is disadvantage
    bonus: int = 0
    experience: int | tuple[int, ...] = 0  # the size of each that is used
    helpers: tuple[str, ...] = ()
    tag_team: str | None = None
    tag_team_with: str | None = None  # the partner's spell or attack, in place of their standard one
    trait: str | None = None  # of a check, or of the reaction roll against a plain hit
    difficulty: int | None = None
    reaction: bool = False  # a check that is a reaction roll
    passed: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()

    damage: str | None = None  # given in full: a total, or in a plain hit also dice and types
    critical: bool = False
    add: str | None = None
    type: str | None = None
    direct: bool = False
    half: bool = False
    no_evasion: bool = False
    lose_slot: bool = False
    slots: int | None = None  # with `use`, the first target's answer
    use: tuple[str, ...] = ()

    part: int | None = None  # which of the ability's parts it played
    aids: tuple[Aid, ...] = ()
    saves: tuple[str, ...] = ()  # who rolled a reaction against it, and so can still boost that roll
    faces: tuple[tuple[str, int, int], ...] = ()  # what it rolled before it was amended: for what, sides and face

    @property
    def experiences(self) -> tuple[int, ...]:
        sizes = (self.experience,) if isinstance(self.experience, int) else self.experience
        return tuple(size for size in sizes if size)
