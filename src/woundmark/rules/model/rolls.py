"""A roll that a move makes, named so that real dice can be given for it."""

from typing import Literal

from woundmark.dice import Dice, Tabletop
from woundmark.rules.model.values import Value

# fmt: off
Purpose = Literal[
    "pick", "to hit", "action roll", "reaction roll", "new die", "bonus to the roll", "help",
    "damage", "added damage", "more damage dice", "amount", "kept dice", "reduction", "death move",
]
# fmt: on
D20_ROLLS: tuple[Purpose, ...] = ("to hit", "action roll", "reaction roll")  # or Hope and Fear
DAMAGE_ROLLS: tuple[Purpose, ...] = ("damage", "added damage", "more damage dice")


class Edge(Value, frozen=True):
    """Why a roll has advantage, or with an `amount` below 0 disadvantage."""

    cause: str  # a condition, an ability or a debility
    amount: int
    of_target: bool = False


class Against(Value, frozen=True):
    """How a roll stands against one target, or with no `target` against a Difficulty alone."""

    target: int
    difficulty: int | None  # None if other dice decide it, or it is secret
    modifier: int
    advantage: int = 0
    edges: tuple[Edge, ...] = ()


class NamedRoll(Value, frozen=True):
    purpose: Purpose
    roller: int = 0
    ability: str = ""  # that it is for, or that adds it
    dice: Dice | None = None  # a roll of a d20, or of Hope and Fear, has only `sides`
    sides: tuple[int, ...] = ()  # of each die to give a face for
    certain: bool = True  # if not, other dice decide whether it is rolled
    varies: bool = False  # other dice decide how many of these are rolled

    is_duality: bool = False  # its first two dice are Hope and Fear
    critical_from: int = 0  # the lowest face of its d20 that is a critical, if an ability sets that
    trait: str = ""
    against: tuple[Against, ...] = ()
    forced_by: str = ""  # the ability that calls for a reaction roll
    is_reroll: bool = False
    type: str = ""  # of damage
    direct: bool = False

    @property
    def key(self) -> str:
        """What its faces are given under."""
        words = [self.purpose, f"#{self.roller}", self.ability, self.forced_by]
        if self.dice is not None:  # one ability can have several
            words += [f"d{pool.sides}" for pool in self.dice.pools]
        if self.is_reroll:
            words.append("again")
        return " ".join([word for word in words if word])


class NamedDice(Tabletop):
    """A roller that is told what each die is for."""

    def expect(self, roll: NamedRoll) -> None:
        """Told of each roll before it is made, even of a flat amount."""

    def faces_for(self, roll: NamedRoll, count: int, sides: int) -> list[int]:
        """The faces that it has for that roll, which may be fewer, or none."""
        raise NotImplementedError
