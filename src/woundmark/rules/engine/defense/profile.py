"""What stands between one creature and one hit, as plain values that can be weighed and remembered."""

from msgspec import Struct

from woundmark.dice import Dice
from woundmark.rules.model.values import Severity

DODGED = 10**10  # what a dodge takes off the damage: more than any hit


class Protection(Struct, frozen=True, cache_hash=True):
    """The modifiers of one part of an ability, with its amounts read and its other tests passed."""

    name: str
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    halve: bool = False
    reduction: Dice = Dice()
    margin: int | None = None  # if given, `reduction` adds to Evasion, and the attack misses if it is more than this
    evasion: Dice = Dice()  # what it adds to an Evasion that comes off the damage
    step_down: int = 0
    extra_slots: int = 0
    double_slots: bool = False
    no_slots: bool = False
    extra_hp: int = 0
    types: tuple[str, ...] = ()
    severities: tuple[Severity, ...] = ()

    is_choice: bool = False
    stress: int = 0
    hope: int = 0  # or for an adversary Fear, which is paid in the same way
    limited: bool = False  # it spends a use, a token or the like
    spent_on: int = 0

    @property
    def reduces(self) -> bool:
        return self.halve or self.is_rolled or bool(self.reduction.bonus or self.evasion.bonus)

    @property
    def is_rolled(self) -> bool:
        return bool(self.reduction.pools or self.evasion.pools)

    @property
    def minds_the_type(self) -> bool:
        return bool(self.types or self.resist or self.immune or self.vulnerable)

    def worth(self, rolled: int) -> int:
        """What comes off the damage when its reduction comes to this."""
        if self.margin is None:
            return max(0, rolled)
        return DODGED if rolled > self.margin else 0

    def covers(self, types: tuple[str, ...]) -> bool:
        """Ruling: of a hit with several types, one is enough."""
        return not self.types or any(kind in self.types for kind in types)

    def accepts(self, severity: Severity) -> bool:
        return not self.severities or severity.for_features in self.severities

    def is_spent_by(self, rolled: int) -> bool:
        return self.limited and rolled >= self.spent_on


class Profile(Struct, frozen=True, cache_hash=True):
    """A target as one hit meets it."""

    name: str
    hp: int  # all of its slots
    major: int | None
    severe: int | None
    massive: int | None
    evasion: int  # that comes off the damage
    minion: int
    protections: tuple[Protection, ...]


class Reserves(Struct, frozen=True, gc=False):
    """What a creature has left to lose, or what one hit takes of it."""

    hp: int
    slots: int = 0
    stress: int = 0
    hope: int = 0
    uses: int = 0  # a bit for each protection that has a use left, or that spends one


class Order(Struct, frozen=True, order=True, gc=False):
    """One way through a hit's steps down. The best sorts first."""

    hp: int
    idle_count: int
    idle: int  # chosen protections whose severity never came
    severity: Severity
    taken: tuple[tuple[int, Severity], ...]  # a protection's bit, or 0 for a slot, and the severity after it
