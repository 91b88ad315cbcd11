"""What a game supplies beyond its data file. No other module asks which game it is."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from woundmark.dice import Dice, Roller
from woundmark.rules.creature import Creature, Hit, Outcome
from woundmark.rules.steps import Step
from woundmark.rules.values import Value

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class Check(Value, frozen=True, gc=False):
    """A roll to hit."""

    total: int
    critical: bool = False
    hope: bool = False
    fear: bool = False

    def lands(self, evasion: int) -> bool:
        return self.critical or self.total >= evasion


class LastWords(Value, frozen=True):
    """What the player says along with a death move. Each move declares which of these it takes."""

    target: str | None = None
    to_stress: int | None = None
    penalty: str | None = None
    debility: str | None = None
    hp: int | None = None


class Death(Value, frozen=True):
    """A death move's result, and the last blow that it strikes, if any."""

    outcome: Outcome
    blow: Hit | None = None


class DeathMove(NamedTuple):
    title: str
    summary: str
    make: Callable[["Ruleset", Creature, LastWords, Roller], Death]
    parameters: tuple[str, ...] = ()  # fields of LastWords
    example: LastWords = LastWords()  # the least that the move needs, for its odds and its help
    dice: str = ""  # what to roll, for a player with real dice


class Game:
    """Subclass this, with a TOML file of `Ruleset` data, and pass an instance to `register`."""

    name: ClassVar[str]
    data_file: ClassVar[str]
    death_moves: ClassVar[Mapping[str, DeathMove]]

    def stress_overflow(self, boxes: int) -> int:
        """The HP that it costs when this much Stress does not fit."""
        raise NotImplementedError

    def damage_dice(self, dice: Dice, advantage: int) -> Dice:
        """The damage dice as advantage leaves them, in the order rolled."""
        return dice

    # Only a game whose data says `rolls_to_hit` needs the rest.

    def hit_dice(self, duality: bool, advantage: int) -> tuple[int, ...]:
        """The sides of each die in a roll to hit. Those for advantage come last."""
        raise NotImplementedError

    def read_hit_dice(self, faces: Sequence[int], duality: bool, advantage: int) -> Check:
        """The roll before its modifier. `faces` may end in an advantage die that does not count."""
        raise NotImplementedError

    def after_check(self, attacker: Creature, check: Check, steps: list[Step], after: list[Step]) -> Creature:
        """What the roll gives the attacker. `steps` name the roll, and `after` follow the damage."""
        return attacker
