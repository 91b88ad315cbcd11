"""What a move needs, as values. Creatures are given by their ids."""

from typing import Literal

from woundmark.rules.model.hits import Option
from woundmark.rules.model.parts import Part
from woundmark.rules.model.rolls import NamedRoll
from woundmark.rules.model.values import Value

Currency = Literal["Stress", "Hope", "Fear", "Armor Slot", "HP", "token", "die", "use"]
MoveKind = Literal[
    "attack", "check", "action", "stance", "boost", "defense", "reaction", "passive", "answer", "death move"
]


class Payment(Value, frozen=True):
    """`held` is what its payer has left for it, after the payments before it."""

    what: Currency
    amount: int
    held: int
    payer: int
    reason: str  # an ability, "Experience", "Help", "Tag Team" or "the spotlight"
    on_success: bool = False

    @property
    def short(self) -> int:
        return max(0, self.amount - self.held)


class PossibleTarget(Value, frozen=True):
    """One who may be named. With a `why_not`, only the GM's `anyway` does that."""

    id: int
    name: str
    is_enemy: bool
    why_not: str = ""


class Aim(Value, frozen=True):
    """A move's targets."""

    side: Literal["enemies", "allies"]  # that it is meant for, who come first among the candidates
    most: int  # 0 is any number
    candidates: tuple[PossibleTarget, ...]
    chosen: tuple[int, ...] = ()  # those named, or else those whom it falls on with none named


class Alternative(Value, frozen=True):
    option: str  # what picks it
    part: Part
    chosen: bool = False


class Spending(Value, frozen=True):
    """How much of a variable price is spent, or which of the kept `faces`."""

    ability: str
    what: Currency | None  # None for a number that costs nothing
    least: int = 0
    most: int | None = None  # never below `least`, since too little Hope or Fear bars nothing
    held: int | None = None  # how many its payer can pay for
    faces: tuple[int, ...] = ()


class OfferedBoost(Value, frozen=True):
    ability: str
    part: Part
    price: tuple[Payment, ...] = ()
    why_not: str = ""


class Extra(Value, frozen=True):
    """What anyone can add to such a move. `who` is the helper or the partner."""

    kind: Literal["experience", "help", "tag team", "spotlight"]
    price: Payment
    who: int = 0
    is_demanded: bool = False  # a feature says that it must be paid
    abilities: tuple[str, ...] = ()  # what a partner can join with, besides their standard attack


class Needs(Value, frozen=True):
    """A move as far as it has been declared, and all that there is still to say."""

    actor: int
    ability: str
    kind: MoveKind
    part: Part  # the one that would be played

    why_not: str = ""  # empty if it can be made
    can_be_overruled: bool = False
    missing: tuple[str, ...] = ()  # which of "targets", "spend" and "option", or of `takes`, must still be given
    amends: bool = False  # it changes a roll or a hit that has been made
    is_offered: bool = False

    price: tuple[Payment, ...] = ()  # with that of the boosts and extras that were named
    targets: Aim | None = None
    options: tuple[Alternative, ...] = ()
    summons: bool = False  # its `option` is the name of a library creature
    spend: Spending | None = None
    group: int = 0  # so many Minions could strike as one
    boosts: tuple[OfferedBoost, ...] = ()
    extras: tuple[Extra, ...] = ()
    rolls: tuple[NamedRoll, ...] = ()  # in the order that faces are listed

    answer: Option | None = None  # of an answer to a hit: the question's option that it is, if any
    takes: tuple[str, ...] = ()  # of a death move: the fields that it can be given
    summary: str = ""  # of a death move, which has no part to say what it does

    @property
    def is_legal(self) -> bool:
        return not self.why_not
