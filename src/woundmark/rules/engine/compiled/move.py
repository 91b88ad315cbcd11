"""A move: one part of an ability or a condition, in the hands of one fighter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from woundmark.rules.engine.compiled.amounts import Amount
from woundmark.rules.engine.compiled.part import CompiledPart, compile_part
from woundmark.rules.engine.compiled.tests import CompiledTest, SortTest, all_pass
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.amounts import BEST_TRAIT
from woundmark.rules.model.modifiers import Modifier
from woundmark.rules.model.parts import Part
from woundmark.rules.sheets.readings import best_trait
from woundmark.text import fold

if TYPE_CHECKING:
    from woundmark.dice import Dice
    from woundmark.rules.engine.compiled.moveset import Moveset
    from woundmark.rules.engine.plan import Plan
    from woundmark.rules.engine.state.fighter import Fighter
    from woundmark.rules.engine.state.use import Impact


class Move:
    """`holder` is its ability or condition, and `place` says which of the holder's parts it is."""

    def __init__(self, moveset: Moveset, holder: Ability | Condition, part: Part, place: int = 0) -> None:
        self.moveset = moveset
        self.owner: Fighter = moveset.owner
        self.striker: Fighter = moveset.owner  # or the companion that its owner commands with it
        self.holder = holder
        self.name = holder.name
        self.origin: str = holder.origin if isinstance(holder, Ability) else ""
        self.is_of_a_condition = isinstance(holder, Condition)
        self.part = part
        self.place = place
        self.ends_its_condition = place >= len(holder.parts) and part.trigger is not None
        self.compiled: CompiledPart = compile_part(part)
        self.cost = self.compiled.cost
        # The ability whose tokens pay for it.
        self.tokens_of = moveset.holder_called(part.price.tokens_of) if part.price.tokens_of else holder.name
        self.modifiers = [
            OwnedModifier(self, kind, amount, words, tests) for kind, amount, words, tests in self.compiled.modifiers
        ]
        self.plan: Plan | None = None  # made by `plan_of`, when it is first played
        self.variants: dict[tuple[int, ...], Move] = {}  # by the options that were chosen
        self._tags: frozenset[str] | None = None

    def variant(self, part: Part) -> Move:
        variant = Move(self.moveset, self.holder, part, self.place)
        variant.striker = self.striker
        return variant

    def modifies(self, kind: Modifier) -> bool:
        return kind in self.compiled.modifier_kinds

    def is_for(self, tags: frozenset[str]) -> bool:
        """Whether an action with these tags is of every sort that it asks for."""
        return all(test.accepts(self, tags) for test in self.compiled.tests if isinstance(test, SortTest))

    def is_same_as(self, other: Move) -> bool:
        """A move is compiled afresh whenever its owner's stances or conditions change."""
        return self.owner is other.owner and self.place == other.place and self.name == other.name

    @property
    def strikers_name_for_it(self) -> str:
        """A companion's attack has another name on the companion's sheet than among its ranger's moves."""
        commands = self.moveset.commands.items()
        return next((own for own, command in commands if command.holder is self.holder), self.name)

    @property
    def trait(self) -> str:
        """The one that its roll names, if any."""
        named = self.part.roll.trait if self.part.roll else ""
        return best_trait(self.moveset.creature) if named == BEST_TRAIT else named

    @property
    def own_tag(self) -> str:
        """The tag of the rolls that its `only this` means."""
        if self.origin in ("weapon", "secondary"):
            return f"of {self.origin}"
        return f"using {fold(self.name)}"

    @property
    def tags(self) -> frozenset[str]:
        """What sort of action it is."""
        if self._tags is None:
            self._tags = frozenset(self._find_tags())
        return self._tags

    def remember_tags(self, tags: frozenset[str]) -> None:
        """For the stand-in of a move that an earlier command played."""
        self._tags = tags

    def _find_tags(self) -> set[str]:
        roll, standard = self.part.roll, self.moveset.standard
        tags = {f"using {fold(self.name)}", self.own_tag}
        if self is standard:
            tags.add("standard")
        if self.origin == "standard":
            tags.add("of weapon")
        if roll is None:
            return tags
        is_cast = roll.kind == "spell" or roll.trait == "spellcast"
        if trait := self.moveset.creature.build.spellcast if is_cast else self.trait:
            tags.add(trait)
        if roll.kind == "spell":
            tags.add("spells")
        if roll.kind == "reaction attack":
            tags.add("reactions")
        if self.part.is_attack:
            tags.add("attacks")
        if self.origin in ("standard", "attack", "weapon", "secondary"):
            tags.add("weapons")
        if roll.kind == "standard attack" and standard is not None and standard is not self:
            tags.update(standard.tags)
        return tags


class OwnedModifier:
    """A modifier, and the move that it comes from. `kind` is its row in the table of modifiers."""

    def __init__(
        self, move: Move, kind: Modifier, amount: Amount, words: tuple[str, ...], tests: tuple[CompiledTest, ...]
    ) -> None:
        self.move = move
        self.kind = kind
        self.amount = amount
        self.words = words
        self.tests = tests
        self.rolls_dice = any(test.rolls_dice for test in tests)

    def with_tests(self, tests: tuple[CompiledTest, ...]) -> OwnedModifier:
        return OwnedModifier(self.move, self.kind, self.amount, self.words, tests)

    def applies(self, other: Fighter | None, impact: Impact) -> bool:
        """A die in a test is rolled once for a target, however often this is asked."""
        if not self.rolls_dice:
            return all_pass(self.tests, self.move, other, impact)
        return all(impact.passes_once(test, self.move, other) for test in self.tests)

    def dice(self, other: Fighter | None, impact: Impact) -> Dice:
        return self.amount.dice(self.move, other, impact)

    def value(self, other: Fighter | None, impact: Impact) -> int:
        return self.amount.value(self.move, other, impact)

    def steady_dice(self) -> Dice:
        return self.amount.steady_dice(self.move)
