"""What an ability tests, such as `only physical` or `if target is vulnerable`: one class for each kind of test."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final

from woundmark.rules.engine.compiled.amounts import compile_amount
from woundmark.rules.engine.compiled.roll_terms import FAILED
from woundmark.rules.model.amounts import HAPPENING, SIGNS
from woundmark.rules.model.parts import FAR, RANGES, Test
from woundmark.rules.model.values import Severity
from woundmark.text import fold

if TYPE_CHECKING:
    from woundmark.rules.engine.compiled.move import Move
    from woundmark.rules.engine.state.fighter import Fighter
    from woundmark.rules.engine.state.use import Impact


class CompiledTest:
    """`move` is whose test it is, and `other` is whoever its `target` means.

    A test of someone who is not known passes, and leaves the table to judge.
    """

    def __init__(self, source: Test) -> None:
        self.source = source
        self.negated = source.negated
        self.rolls_dice = False
        self.reads_target = False
        self.needs_eyes = False
        self.is_of_the_hit = False  # it limits a protection to some types or severities
        self.is_known_before_the_roll = False
        self.is_known_before_the_hit = True

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        raise NotImplementedError


class Comparison(CompiledTest):
    def __init__(self, source: Test) -> None:
        super().__init__(source)
        left, sign, right = source.words
        self.left = compile_amount(left)
        self.right = compile_amount(right)
        self._compare = SIGNS[sign]
        self.rolls_dice = any(term.dice.pools for term in self.left.terms + self.right.terms)
        self.reads_target = self.left.reads_target or self.right.reads_target
        self.is_known_before_the_roll = not self.rolls_dice and (self.left.stats | self.right.stats).isdisjoint(
            HAPPENING
        )
        self.is_known_before_the_hit = not self.rolls_dice and self.left.can_come_early and self.right.can_come_early

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        if other is None and self.reads_target:
            return True
        holds = self._compare(self.left.value(move, other, impact), self.right.value(move, other, impact))
        return holds != self.negated


class ResultTest(CompiledTest):
    """How the roll went."""

    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self._success = "success" in source.words
        self._failure = "failure" in source.words
        self._critical = "critical" in source.words
        self._hope = "hope" in source.words
        self._fear = "fear" in source.words
        self._saved = "saved" in source.words  # the target, on its reaction roll

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        holds = self._success if impact.success else self._failure
        if (self._success or self._failure) and impact.is_unjudged:
            # Ruling: what its owner chooses to use is the table's word on how it went. Nothing else is guessed.
            part = move.compiled
            if part.is_boost or part.is_defense or (part.is_reaction and part.is_always_offered):
                return True
            if self.negated:
                return False
            holds = False
        if self._saved and impact.saved != FAILED:
            holds = True
        check = impact.check
        if check is not None and not holds:
            holds = (self._critical and check.critical) or (self._hope and check.hope) or (self._fear and check.fear)
        return holds != self.negated


class SeverityTest(CompiledTest):
    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.is_of_the_hit = True
        self.is_known_before_the_hit = False
        self._named = frozenset([severity for severity in Severity if str(severity.for_features) in source.words])

    def accepts(self, severity: Severity) -> bool:
        return (severity in self._named) != self.negated

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        return self.negated if impact.hit is None else self.accepts(impact.severity)


class TypeTest(CompiledTest):
    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.is_of_the_hit = True
        self._named = frozenset(source.words)

    def accepts(self, types: tuple[str, ...]) -> bool:
        """Ruling: of a hit with several types, one is enough."""
        return self._named.isdisjoint(types) == self.negated

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        plan = impact.use.move.plan
        if plan is not None and not impact.landed:  # a miss has the type that it would have dealt
            return self.accepts(plan.damage_types)
        if impact.hit is None:
            return self.negated
        return self.accepts(impact.use.fight.rules.check_hit(impact.hit.kind))


class SortTest(CompiledTest):
    """Which sort of action it is: an attack, a spell, this very ability."""

    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.names_reaction_rolls = "reactions" in source.words
        self._means_its_own = "this" in source.words
        self._tags = frozenset([word.casefold() for word in source.words])

    def accepts(self, move: Move, tags: frozenset[str]) -> bool:
        holds = not self._tags.isdisjoint(tags) or (self._means_its_own and move.own_tag in tags)
        return holds != self.negated

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        return impact.by_nobody or self.accepts(move, impact.tags)


class StateTest(CompiledTest):
    """Whether its owner, or its target, has a condition or a stance on."""

    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.reads_target = source.kind == "target has"
        self.is_known_before_the_roll = True
        self._states = [word.casefold() for word in source.words]

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        who = other if self.reads_target else move.owner
        if who is None:
            return True
        return any(who.is_in(state) for state in self._states) != self.negated


class GiverTest(CompiledTest):
    """Whether its target has a condition that its owner gave, or is its "Companion" or its "Ranger"."""

    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.reads_target = True
        self.is_known_before_the_roll = True
        self._names = [fold(word) for word in source.words]

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        if other is None:
            return True
        ties = [fold(condition.name) for condition in other.conditions if condition.source == move.owner.id]
        if other is move.owner.companion:
            ties.append("companion")
        elif other is move.owner.ranger:
            ties.append("ranger")
        return any(tie in self._names for tie in ties) != self.negated


class EyesTest(CompiledTest):
    """What only the table can see."""

    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.needs_eyes = True
        self.is_of_an_ally = not source.words  # "an ally is near"

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        return impact.use.fight.decider.sees(self, move, impact)


class RangeTest(CompiledTest):
    """Far reaches everyone, and anything nearer needs eyes."""

    def __init__(self, source: Test) -> None:
        super().__init__(source)
        self.needs_eyes = source.words[0] not in FAR
        self._ranges = frozenset(["", *RANGES[: RANGES.index(source.words[0]) + 1]])

    def accepts(self, attack_range: str) -> bool:
        """As far as an attack's own range tells. An attack with no range is Melee."""
        return (attack_range in self._ranges) != self.negated

    def passes(self, move: Move, other: Fighter | None, impact: Impact) -> bool:
        if self.needs_eyes:
            return impact.use.fight.decider.sees(self, move, impact)
        return not self.negated


_CLASSES: Final[dict[str, type[CompiledTest]]] = {
    "compare": Comparison,
    "result": ResultTest,
    "severity": SeverityTest,
    "type": TypeTest,
    "which": SortTest,
    "has": StateTest,
    "target has": StateTest,
    "gave": GiverTest,
    "eyes": EyesTest,
    "within": RangeTest,
}


def compile_tests(tests: tuple[Test, ...]) -> tuple[CompiledTest, ...]:
    return tuple([_compile_test(test) for test in tests])


def all_pass(tests: tuple[CompiledTest, ...], move: Move, other: Fighter | None, impact: Impact) -> bool:
    for test in tests:  # noqa: SIM110 - a generator would cost more than most tests do
        if not test.passes(move, other, impact):
            return False
    return True


@lru_cache(maxsize=4_096)
def _compile_test(test: Test) -> CompiledTest:
    return _CLASSES[test.kind](test)
