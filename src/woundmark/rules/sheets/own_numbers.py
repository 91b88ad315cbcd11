"""An ability with its owner's numbers filled in, and without the cases that are not theirs. It is for showing."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from woundmark.dice import Dice
from woundmark.rules.model.amounts import SHEET, SIGNS, Term, added, terms
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.modifiers import DAMAGE_DIE
from woundmark.rules.model.parts import (
    SEVERITIES,
    STANDARD_CONDITIONS,
    AnyEffect,
    Change,
    Choice,
    Damage,
    Give,
    Keep,
    Modify,
    Part,
    Test,
)
from woundmark.rules.sheets import readings
from woundmark.text import fold


class OwnNumbers:
    """`tokens` are those of the condition that is shown. `striker` is a companion that the owner commands."""

    def __init__(self, rules: Rules, owner: Creature, tokens: int = 0, striker: Creature | None = None) -> None:
        self._rules = rules
        self._owner = owner
        self._tokens = tokens
        self._striker = striker or owner

    def part(self, part: Part) -> Part:
        effects = self._effects(part.effects, part.is_attack)
        tests = tuple([test for test in part.tests if not self._holds(test)])
        return replace(part, effects=effects or part.effects, tests=tests)

    def _effects(self, effects: tuple[AnyEffect, ...], is_attack: bool) -> tuple[AnyEffect, ...]:
        found = []
        for effect in effects:
            verdicts = [self._holds(test) if test.kind != "has" else self._has(test) for test in effect.tests]
            if False not in verdicts:
                tests = tuple([test for test, holds in zip(effect.tests, verdicts, strict=True) if not holds])
                found.append(self._effect(replace(effect, tests=tests), is_attack))
        return tuple(found)

    def _effect(self, effect: AnyEffect, is_attack: bool) -> AnyEffect:
        if isinstance(effect, Damage):
            return replace(effect, amount=self._amount(self._damage_dice(effect.amount, is_attack)))
        if isinstance(effect, Change | Keep | Modify):
            return replace(effect, amount=self._amount(effect.amount))
        if isinstance(effect, Choice):
            return replace(effect, options=tuple([self._effects(each, is_attack) for each in effect.options]))
        if isinstance(effect, Give) and not effect.asks:
            parts = tuple(map(self.part, effect.parts)) if effect.who == "self" and not self._tokens else effect.parts
            return replace(effect, parts=parts, tokens=effect.tokens and self._amount(effect.tokens))
        return effect

    def _damage_dice(self, amount: str, is_attack: bool) -> str:
        """With the owner's Proficiency for a bare die, and any lasting change of its size."""
        if amount in SEVERITIES:
            return amount
        first, *others = terms(amount)
        if first.stat or not first.dice.pools:
            return amount
        pool, *pools = first.dice.pools
        if not pool.counted and self._owner.level is not None:
            pool = pool.resized(readings.reading(self._rules, self._owner, "proficiency"))
        for _, modifier, tests in readings.in_force(self._striker):
            if is_attack and modifier.kind is DAMAGE_DIE and not tests:
                pool = replace(pool, sides=int(modifier.amount))
        return " plus ".join(map(str, [replace(first, dice=Dice((pool, *pools), first.dice.bonus)), *others]))

    def _amount(self, amount: str) -> str:
        if amount in SEVERITIES or not any(term.stat for term in terms(amount)):
            return amount
        filled = [self._term(term) for term in terms(amount)]
        text = " plus ".join(map(str, filled))
        is_plain = not any(term.stat or term.counts_from for term in filled)
        return str(added(text, *[0] * len(filled))) if is_plain else text

    def _term(self, term: Term) -> Term:
        """What comes to nothing keeps its words, which say more than a 0."""
        value = self._tokens if term.stat == "tokens" and not term.of_target else self._on_sheet(term)
        if value is None or value <= 0:
            return term
        return Term(added(str(replace(term, counts_from=0)), value), counts_from=term.counts_from)

    def _on_sheet(self, term: Term) -> int | None:
        if term.of_target or term.stat not in SHEET or term.stat == "difficulty":
            return None
        return readings.reading(self._rules, self._owner, term.stat)

    def _holds(self, test: Test) -> bool | None:
        """None, unless the sheet alone decides it."""
        if test.kind != "compare":
            return None
        left, right = [self._number(amount) for amount in test.amounts]
        return None if left is None or right is None else SIGNS[test.words[1]](left, right) != test.negated

    def _number(self, amount: str) -> int | None:
        values = [self._on_sheet(term) if term.stat else 0 for term in terms(amount)]
        if None in values:
            return None
        dice = added(amount, *[value or 0 for value in values])
        return None if dice.pools else dice.bonus

    def _has(self, test: Test) -> bool | None:
        """A preset knows of a later subclass feature by a state that only that feature gives."""
        owner, names = self._owner, set(map(fold, test.words))
        changing = [*STANDARD_CONDITIONS, *(each.name for each in owner.conditions)]
        changing += [each.name for each in owner.abilities if each.is_stance]
        changing += _states_given(part for each in owner.abilities for part in each.parts)
        changing += [word for each in owner.abilities if each.is_stance for word in _counted_as(each.parts)]
        if not owner.is_character or not names.isdisjoint(map(fold, changing)):
            return None
        return names.isdisjoint(readings.states(owner)) == test.negated


def _states_given(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        for effect in part.every_effect():
            if isinstance(effect, Give):
                yield effect.name
                yield from _counted_as(effect.parts)
                yield from _states_given(effect.parts)


def _counted_as(parts: Iterable[Part]) -> list[str]:
    return [word for part in parts for each in part.modifiers if each.stat == "counts as" for word in each.words]
