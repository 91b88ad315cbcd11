"""How a move rolls and what it deals, with its owner's standing modifiers folded in. It is worked out once."""

from woundmark.dice import Dice, parse
from woundmark.rules.engine.compiled.amounts import Number, compile_amount
from woundmark.rules.engine.compiled.damage_terms import DamageTerms
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.roll_terms import PASSED, RollTerms
from woundmark.rules.engine.compiled.tests import RangeTest, SortTest, TypeTest
from woundmark.rules.engine.effects import CompiledEffect, compile_effect
from woundmark.rules.engine.state.use import Impact
from woundmark.rules.model import modifiers
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.parts import Choice, Damage, Modify, Roll, Summon


class DealDamage(CompiledEffect):
    """One of a move's damages. Of several, the first that follows and applies is dealt."""

    def __init__(self, move: Move, source: Damage) -> None:
        super().__init__(move, source)
        self.amount = compile_amount(source.amount)
        self.type = source.type
        weapon = move.moveset.standard.part.damage if move.moveset.standard else None
        if weapon and not source.type and "weapon" in source.amount:
            self.type = weapon.type
        self.known_terms: dict[tuple[OwnedModifier, ...], DamageTerms] = {}
        self._halves_on_a_save = move.part.save is not None and move.part.save.half

    def is_halved(self, impact: Impact) -> bool:
        return self._halves_on_a_save and impact.saved == PASSED

    def follows(self, impact: Impact) -> bool:
        return self.is_halved(impact) or super().follows(impact)


class Plan:
    def __init__(self, move: Move) -> None:
        part, standard = move.part, move.moveset.standard
        self.move = move
        # A move that makes the standard attack takes from it whatever it does not say itself.
        makes_standard = part.roll is not None and part.roll.kind == "standard attack"
        self._base = standard if makes_standard and standard is not move else None
        effects = (*self._base.part.effects, *part.effects) if self._base else part.effects
        self.range = part.reach.range
        if self._base and not self.range:
            self.range = self._base.part.reach.range

        self.rolls = part.roll is not None
        self.difficulty = part.roll.difficulty if part.roll else 0  # if it is not against its targets
        self.bursts = part.roll is not None and part.roll.bursts
        self.is_attack = "attacks" in move.tags
        self.is_reaction_roll = "reactions" in move.tags
        self.is_action_roll = self.rolls and not self.is_reaction_roll
        self.save = part.save

        damages = [each for each in (part.effects if part.damage else effects) if isinstance(each, Damage)]
        self.damages = [DealDamage(move, damage) for damage in damages]
        self.damages_a_miss = any(damage.follows_a_miss for damage in self.damages)
        self.damage_types = tuple([kind for each in self.damages for kind in move.moveset.rules.seen_types(each.type)])
        self.effects = tuple([compile_effect(move, each) for each in effects if not isinstance(each, Damage | Modify)])
        self.rolls_shared_amounts = any(_has_amount_to_roll(effect) for effect in self.effects)
        self.has_options = any(isinstance(effect, Choice) for effect in part.effects)
        self.summons = [effect.name for effect in part.every_effect() if isinstance(effect, Summon)]

        roller = self._whose_modifier()
        self.aspect = self._aspect(roller)
        self.debilities = [
            each.debility for each in move.moveset.creature.penalties if self.aspect and each.debility == self.aspect
        ]
        self.roll_terms = self._base_terms(roller)
        self.roll_modifiers: list[OwnedModifier] = []  # these must be asked about each time
        self.damage_modifiers: list[OwnedModifier] = []  # and so must these
        self.revisions: list[OwnedModifier] = []  # of its roll, once that is made
        self.save_modifiers: list[OwnedModifier] = []  # of its targets' reaction rolls
        self.fixed_roll_modifiers: list[OwnedModifier] = []  # these are in its terms
        self._fixed_damage_modifiers: list[OwnedModifier] = []
        self.automatic_boosts = [boost for boost in move.moveset.moves if self._needs_no_eyes(boost)]
        own = self._base.modifiers + move.modifiers if self._base else move.modifiers
        for modifier in own + self._standing_modifiers(roller):
            self._add(modifier)
        self.as_group = any(modifier.kind is modifiers.AS_A_GROUP for modifier in self._fixed_damage_modifiers)

    def damage_terms(self, damage: DealDamage, counted: tuple[OwnedModifier, ...] = ()) -> DamageTerms:
        """With the modifiers that always count, and those that are `counted` this time."""
        terms = damage.known_terms.get(counted)
        if terms is None:
            terms = DamageTerms(self.move, damage.amount, damage.type, [*self._fixed_damage_modifiers, *counted])
            damage.known_terms[counted] = terms
        return terms

    def _whose_modifier(self) -> Move:
        """An attack that says nothing of its trait or its modifier takes the standard attack's."""
        move = self.move
        roll, standard = move.part.roll, move.moveset.standard
        if roll is None or standard is None or roll.trait or roll.to_hit:
            return move
        is_like_an_attack = (
            roll.kind in ("attack", "standard attack")
            or (roll.kind == "spell" and move.owner.adversary)
            or (roll.kind == "reaction attack" and not roll.difficulty)
        )
        return standard if is_like_an_attack else move

    def _aspect(self, roller: Move) -> str:
        own, inherited = self.move.part.roll, roller.part.roll
        if own and own.aspect:
            return own.aspect
        return inherited.aspect if inherited and self._base else ""

    def _base_terms(self, roller: Move) -> RollTerms:
        moveset, roll = roller.moveset, roller.part.roll or Roll("roll")
        terms = RollTerms(moveset.rules.mechanics, not roller.owner.adversary, self.is_attack)
        trait = "spellcast" if roll.kind == "spell" and not roll.trait else roll.trait
        if roll.to_hit:
            terms.add(modifiers.ROLL_BONUS, parse(roll.to_hit))
        elif trait:
            terms.add(modifiers.ROLL_BONUS, Dice((), moveset.reading(trait)))
        if self.debilities:
            terms.add(modifiers.ADVANTAGE, Dice((), -len(self.debilities)))
        return terms

    def _add(self, modifier: OwnedModifier) -> None:
        if modifier.kind.revises:
            self.revisions.append(modifier)
        elif modifier.kind.whose is modifiers.TARGETS_ROLL:
            self.save_modifiers.append(modifier)
        elif modifier.kind.whose is not modifiers.OWN_ROLL:
            listed = self.damage_modifiers if modifier.tests else self._fixed_damage_modifiers
            listed.append(modifier)
        elif modifier.tests or not modifier.amount.is_steady or modifier.kind is modifiers.MORE_TARGETS:
            self.roll_modifiers.append(modifier)
        else:
            self.fixed_roll_modifiers.append(modifier)
            self.roll_terms.add(modifier.kind, modifier.steady_dice())

    def _standing_modifiers(self, roller: Move) -> list[OwnedModifier]:
        """Those of its owner that bear on it, less the tests that can be settled now."""
        move = self.move
        if move.compiled.is_for_self and move.is_of_a_condition:
            return []  # what a condition does to its bearer is not the bearer's doing
        standing = list(move.moveset.outgoing)
        if move.striker is not move.owner:
            standing += move.striker.moveset.outgoing
        for boost in self.automatic_boosts:
            tests = tuple([test for test in boost.compiled.tests if not isinstance(test, RangeTest)])
            standing += [modifier.with_tests(tests + modifier.tests) for modifier in boost.modifiers]
        found = []
        for modifier in standing:
            typed = roller if modifier.kind is modifiers.ROLL_BONUS else self._base or move
            if self._bears_on_it(modifier) and not _is_in_the_numbers_of(typed, modifier):
                unsettled = [test for test in modifier.tests if not isinstance(test, SortTest | TypeTest)]
                found.append(modifier.with_tests(tuple(unsettled)))
        return found

    def _bears_on_it(self, modifier: OwnedModifier) -> bool:
        sorts = [test for test in modifier.tests if isinstance(test, SortTest)]
        if self.is_reaction_roll and modifier.kind.whose is modifiers.OWN_ROLL:  # noqa: SIM102
            if not any(test.names_reaction_rolls for test in sorts):
                return False
        is_its_sort = all(test.accepts(modifier.move, self.move.tags) for test in sorts)
        is_its_type = all(test.accepts(self.damage_types) for test in modifier.tests if isinstance(test, TypeTest))
        return is_its_sort and is_its_type

    def _needs_no_eyes(self, boost: Move) -> bool:
        """Whether a free boost asks only for a range that this move must be within."""
        part = boost.part
        if not (self.range and boost.compiled.is_boost and boost.cost.is_free):
            return False
        if part.reach.side or len(part.effects) > len(boost.modifiers):
            return False
        asked = [test for test in boost.compiled.tests if test.needs_eyes]
        in_range = [test for test in asked if isinstance(test, RangeTest) and not test.negated]
        return bool(asked) and len(in_range) == len(asked) and all(test.accepts(self.range) for test in in_range)


def plan_of(move: Move) -> Plan:
    if move.plan is None:
        move.plan = Plan(move)
    return move.plan


def _has_amount_to_roll(effect: CompiledEffect) -> bool:
    return effect.shared_amount is not None and not isinstance(effect.shared_amount, Number)


def _is_in_the_numbers_of(typed: Move, modifier: OwnedModifier) -> bool:
    """A typed attack's numbers are final, and so already hold the bonuses that always count."""
    if not isinstance(typed.holder, Ability) or f"{modifier.kind.name} {modifier.move.name}" not in typed.holder.holds:
        return False
    return modifier.amount.is_steady and all(isinstance(test, SortTest | TypeTest) for test in modifier.tests)
