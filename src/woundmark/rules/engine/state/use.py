"""One use of a move, and what it does to each of its targets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from woundmark.dice import Dice
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.compiled.roll_terms import FAILED
from woundmark.rules.engine.compiled.tests import CompiledTest
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.action import Action, Aid
from woundmark.rules.model.hits import Answer, Check, Hit, Receipt
from woundmark.rules.model.steps import Step
from woundmark.rules.model.values import Severity

if TYPE_CHECKING:
    from woundmark.rules.engine.effects import CompiledEffect
    from woundmark.rules.engine.state.fight import Fight


class Declaration:
    """What the table has said about a use, in place of the dice or on top of the rules."""

    def __init__(self) -> None:
        self.option: str | None = None
        self.shares: tuple[int, ...] = ()  # of what its targets share, in their order
        self.succeeded = False  # no roll is made, since the table says that it hit
        self.has_no_difficulty = False  # it is a check, and the GM keeps that or has not yet set it

        self.roll: Check | None = None  # a total that was called, which is final
        self.later_rolls: tuple[Check, ...] = ()  # those of its further attacks
        self.advantage = 0
        self.bonus = 0
        self.helpers: tuple[Fighter, ...] = ()
        self.saves: dict[int, int] = {}  # how reaction rolls went, by the target's id
        self.save_totals: dict[int, Check] = {}  # or what they came to

        self.damage: list[tuple[Dice, str]] = []  # of each type; if given, it is final
        self.added_damage: list[tuple[Dice, str]] = []
        self.critical = False
        self.at_maximum = False  # no damage die is rolled: each shows its highest face
        self.type = ""
        self.direct = False
        self.no_evasion = False
        self.lose_slot = False
        self.half = False
        self.halved: list[Fighter] = []  # the targets who saved for half


NOTHING_DECLARED: Final = Declaration()


class Boost:
    """A boost, a reroll or a defense that someone has named for a use."""

    def __init__(
        self, move: Move, spent: int = 0, aid: Aid | None = None, target: Fighter | None = None, anyway: bool = False
    ) -> None:
        self.move = move
        self.spent = spent
        self.aid = aid  # if it was remembered after the roll
        self.target = target  # whose hit a defense is for
        self.anyway = anyway
        self.paid = False


class MoveUse:
    """One action or reaction, as all its targets share it."""

    def __init__(self, fight: Fight, move: Move, spent: int = 0, is_declared: bool = True) -> None:
        self.fight: Fight = fight
        self.id = fight.id
        self.actor: Fighter = move.owner
        self.move = move
        self.spent = spent  # how much of a variable price, or the face of a kept die
        self.is_declared = is_declared  # someone chose it, so the dice are theirs; if not, something triggered it
        self.declaration = NOTHING_DECLARED
        self.is_further = False  # it is a later attack of an action that makes several
        self.forced_by = ""  # of a reaction roll: the ability that calls for it
        self.group = 1  # so many Minions strike as one
        self.partner: MoveUse | None = None  # in a Tag Team
        self.boosts: tuple[Boost, ...] = ()
        self.save_boosts: tuple[Boost, ...] = ()  # of its targets' reaction rolls

        # What has come of it so far.
        self.hits: int = 0
        self.last_change: int = 0  # the latest amount that it marked or cleared
        self.done: tuple[str, ...] = ()  # what happens only once, and has
        self.given: tuple[tuple[int, str], ...] = ()  # to whom, and which conditions: they do not react to the rest
        self.receipts: tuple[Receipt, ...] = ()
        self.has_waited = False  # it is an earlier command's, and one of its hits has waited since
        self.earlier: Action | None = None  # if so, that command's action

    @property
    def rollers(self) -> tuple[Fighter, ...]:
        return (self.actor,) if self.partner is None else (self.actor, self.partner.actor)


class IncomingHit:
    """Damage on its way through one target's defenses. Its amount is apart, so that one `kind` can serve many."""

    def __init__(self, kind: Hit, amount: int) -> None:
        self.kind = kind
        self.amount = amount
        self.other_type: str | None = None  # in a Tag Team: the type that it has instead, if that costs more
        self.answer: Answer | None = None
        self.wanted: tuple[Move, ...] = ()  # the target's reactions that its answer named
        self.eased: tuple[Condition, ...] = ()  # defenses that are already paid for, and count for this hit alone
        self.chosen: tuple[str, ...] = ()  # the defenses that were chosen before its reduction was rolled
        self.damage: int | None = None  # after reductions, once that is known
        self.reached = Severity.NONE  # before any step down
        self.overflow = 0  # the further Minions that it is enough for


class Impact:
    """What a use does to one target."""

    def __init__(self, use: MoveUse, target: Fighter, place: int = 0) -> None:
        self.use: MoveUse = use
        self.target = target
        self.place: int = place  # among the targets
        self.tags = use.move.tags
        self.range = ""
        self.by_nobody = False  # it is not known who or what did it

        # How the rolls went.
        self.check: Check | None = None
        self.margin: int | None = None  # by how much it passed, if a higher Evasion could still turn it
        self.advantage = 0  # in a game where that changes the damage dice
        self.landed = True  # it did not miss
        self.success = False  # it was rolled for, and landed
        self.saved = FAILED
        self.rolled_by: Impact | None = None  # in a Tag Team: the partner's side of it, if that roll is the better
        self.dice_tests: dict[tuple[Move, CompiledTest], bool] | None = None  # how those of its modifiers went

        # What follows.
        self.boosts: tuple[Boost, ...] = ()  # those in play against this target
        self.effects: tuple[CompiledEffect, ...] = ()
        self.hit: IncomingHit | None = None
        self.told: tuple[Step, ...] = ()  # to be said of the target before its hit

        # What the hit took.
        self.severity = Severity.NONE
        self.damage: int = 0  # after reductions
        self.hp: int = 0
        self.slots: int = 0
        self.destroyed: int = 0

    @property
    def attacker(self) -> Fighter | None:
        return None if self.by_nobody else self.use.move.striker

    def other_party(self, fighter: Fighter) -> Fighter | None:
        """Who did it to that fighter, unless that is unknown or the fighter itself."""
        return None if self.use.actor is fighter else self.attacker

    def passes_once(self, test: CompiledTest, move: Move, other: Fighter | None) -> bool:
        if not test.rolls_dice:
            return test.passes(move, other, self)
        if self.dice_tests is None:
            self.dice_tests = {}
        if (move, test) not in self.dice_tests:
            self.dice_tests[move, test] = test.passes(move, other, self)
        return self.dice_tests[move, test]

    @property
    def is_unjudged(self) -> bool:
        """Whether only the GM can say if its roll succeeded."""
        return self.use.declaration.has_no_difficulty and not (self.check is not None and self.check.critical)

    def seen_by(self, use: MoveUse, target: Fighter) -> Impact:
        """For a reaction or a defense, whose tests and amounts go on speaking of what it answers."""
        seen = Impact(use, target, self.place)
        seen.tags, seen.range, seen.by_nobody = self.tags, self.range, self.by_nobody
        seen.check, seen.success = self.check, self.success
        seen.severity, seen.hp, seen.slots, seen.destroyed = self.severity, self.hp, self.slots, self.destroyed
        seen.damage = self.damage
        return seen


class Triggered:
    """A reaction whose trigger has come. `other` is the other party, if that is known."""

    def __init__(self, move: Move, other: Fighter | None, cause: Impact) -> None:
        self.move = move
        self.other = other
        self.cause = cause
        self.option: str | None = None  # of a choice that is made without asking
        self.again = False  # for a further target of an attack that has triggered it already
        self.doubtful = False  # only the table knows whether its trigger has really come
