"""What has been read of a feature so far. Each sentence works on a copy, so one that fails leaves no trace."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundmark.rules.model.parts import AnyEffect, Give, Part, Reach, Roll, Start, Test
from woundmark.statblocks.prose.resolving import SELF, TARGET, Cause, Referent, require
from woundmark.statblocks.prose.tree import Phrase

On = Literal["", "on a hit", "on a miss", "on a success", "always"]


def only_modifies(part: Part) -> bool:
    return len(part.modifiers) == len(part.effects)


class Draft(Struct):
    """`part` is still being read, and takes its kind only when it is finished."""

    text: str
    name: str  # the feature's, which a lasting effect on its owner goes by
    label: str  # "action", "reaction" or "passive", if it is printed
    done: tuple[Part, ...] = ()
    countdown: Start | None = None  # as its heading gives it
    condition: str = ""  # the condition whose own parts these are
    is_own_condition: bool = False  # the feature's owner is who bears that condition
    phrase: Phrase | None = None  # the one that is being read

    part: Part = Part()
    needs_the_table: bool = False  # a reaction that only the table can trigger
    is_aimed: bool = False  # its targets have been named
    is_picked: bool = False  # as someone new, and not as "the target" or "the attacker"
    is_forced: bool = False  # "must spend"
    is_early: bool = False  # it comes before its trigger, so it can only change that roll
    has_moved: bool = False
    is_described: bool = False  # flavour came before its first effect
    has_left: bool = False  # some words of it were not read
    has_left_a_roll: bool = False  # so a later "on a failure" may be about that one
    needs_damage: bool = False  # "a Bite attack" may be the standard one, unless it says what it deals
    rolls_only: bool = False  # "roll to hit", which is not the standard attack
    needs_a_roll: bool = False  # what its price buys was left, and only a roll is sure to follow at once
    needs_an_outcome: bool = False  # a reaction roll "to approach it" does something that was not read
    is_a_state: bool = False  # it counts for as long as something holds, as after "while"
    is_reached: bool = False  # that state comes after "when" or "once", and not "while"
    area: Reach = Reach()  # the area that its flavour speaks of
    path: str = ""  # how far it moves, or how far off a point is
    other_cause: Cause | None = None  # of "when this or that"
    die: str = ""  # rolled, and not yet asked about
    on: On | None = None  # the outcome that was last spoken of
    is_narrowed: bool = False  # the last sentence was about some targets only
    subject: Referent | None = None  # of the last clause

    def __bool__(self) -> bool:
        """Whether a part has been started."""
        return self.part != Part() or self.needs_the_table

    @property
    def has_effect(self) -> bool:
        return bool(self.part.effects or self.part.roll or self.part.save)

    @property
    def is_under_way(self) -> bool:
        return self.has_effect or bool(self.part.price)

    @property
    def is_an_empty_attack(self) -> bool:
        """It is not the standard attack, and has no damage of its own."""
        return self.part.roll is not None and self.part.roll.kind == "attack" and not self.part.damage

    @property
    def is_triggered(self) -> bool:
        return self.part.trigger is not None or self.needs_the_table

    @property
    def follows_its_attack(self) -> bool:
        return self.part.trigger is not None and self.part.trigger.happening in ("hits", "attacks", "deals damage")

    @property
    def bearer(self) -> Referent:
        return SELF if self.is_own_condition else TARGET

    def change(self, **fields: object) -> None:
        self.part = replace(self.part, **fields)

    def make_standard(self) -> None:
        self.change(roll=replace(self.part.roll or Roll(), kind="standard attack"))

    def test(self, *tests: Test) -> None:
        self.change(tests=self.part.tests + tests)

    def add(self, effect: AnyEffect, place: int | None = None) -> None:
        effects = list(self.part.effects)
        effects.insert(len(effects) if place is None else place, effect)
        self.change(effects=tuple(effects))

    def gives(self) -> list[Give]:
        parts = (*self.done, self.part)
        return [effect for part in parts for effect in part.effects if isinstance(effect, Give)]

    def amend(self, old: Give, new: Give) -> None:
        """A later sentence says more of a condition."""

        def amended(part: Part) -> Part:
            return replace(part, effects=tuple(new if effect is old else effect for effect in part.effects))

        require(old in self.gives())
        self.done, self.part = tuple(map(amended, self.done)), amended(self.part)


class Frame(Struct):
    """What holds for the rest of one sentence."""

    on: On | None = None
    tests: tuple[Test, ...] = ()
    each: bool = False
    until: tuple[tuple[str, ...], tuple[Part, ...]] | None = None
    place: int | None = None  # where its effects go, if they must come before one that is already there
    has_opener: bool = False  # it says which outcome or which targets it is about
    has_new_part: bool = False
    goes_on: bool = False  # it says "then"
    unread_trigger: Phrase | None = None  # a trigger that is left to the table, though it speaks of the rules
    uncounted: Phrase | None = None  # "once per day"
    mentioned: tuple[Referent, ...] = ()  # by its openers, with their subject first
    subject: Referent | None = None  # of its last clause
    is_subject_unsure: bool = False  # its last flavour's "they" may be either side
    is_describing: bool = False  # its last clause began with "as"
    commands_another: bool = False  # its last flavour may have someone else act: "allow them to ..."
    is_of_a_thing: bool = False  # the subject of its last flavour was nobody: "the dolls come to life"
    attacks: Phrase | None = None  # that subject, if it was "its attacks" or the like
    buys: bool = False  # this clause is followed by "to", as a price is
    link: str = ""  # the word before this clause
    # The grammar's name for its last clause, or else "Price", "Forced" (by "make them ..."), "Ending" (it ended in
    # words for the table) or "Each" (its subject is whoever triggers it).
    last: str = ""
