"""All that a fighter has against one hit. It is worked out once for each situation that could change it."""

from collections.abc import Hashable
from typing import Final

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.moveset import Moveset
from woundmark.rules.engine.compiled.tests import CompiledTest, TypeTest
from woundmark.rules.engine.costs import least_spent, shortage
from woundmark.rules.engine.defense.choices import Choices
from woundmark.rules.engine.defense.profile import Profile, Reserves
from woundmark.rules.engine.defense.profiling import amount_against, profile_of
from woundmark.rules.engine.defense.stages import Stages, type_needed
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact, IncomingHit
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.modifiers import EVASION

_MOST_CHOICES: Final = limits.CHOICES + 3  # a sheet's, and those of conditions that abilities have given


class Defense:
    """One fighter against one kind of hit. `moves` are whose each of the profile's protections is."""

    def __init__(self, target: Fighter, profile: Profile, moves: list[Move], hit: Hit) -> None:
        if len([protection for protection in profile.protections if protection.is_choice]) > _MOST_CHOICES:
            raise OverLimit(f"{target.name} has more than {_MOST_CHOICES} choices on a hit. End a condition.")
        self.target = target
        self.moves = moves
        self._limited = [(1 << place, moves[place]) for place, each in enumerate(profile.protections) if each.limited]
        held = Reserves(target.hp, target.slots, target.stress, 0, self._usable())
        self.stages = Stages(target.rules, profile, hit, held)
        self.choices = Choices(self.stages)
        self.always_rolls = bool(self.stages.rolls(0))
        # With no type, whether one is needed depends on the reserves.
        is_typed = bool(hit.type or hit.shares)
        self.is_lasting = is_typed or not any(protection.minds_the_type for protection in profile.protections)

    def move_of(self, bit: int) -> Move:
        return self.moves[bit.bit_length() - 1]

    def reserves(self, fight: Fight) -> Reserves:
        """No more of each than one hit can tell apart, so that the answers can be remembered."""
        target, most = self.target, self.stages.horizon
        stress = min(fight.decider.spare_stress(target), most.stress) if most.stress else 0
        hope = min(fight.decider.spare_hope(fight, target), most.hope) if most.hope else 0
        return Reserves(min(target.hp, most.hp), min(target.slots, most.slots), stress, hope, self._usable())

    def _usable(self) -> int:
        """Which limited protections could be paid for, leaving Stress to be weighed with the others'."""
        usable = 0
        for bit, move in self._limited:
            if shortage(move, least_spent(move), -limits.NUMBER) is None:
                usable |= bit
        return usable


class KnownDefenses:
    """Those of one moveset, and all that can make them one thing against this hit and another against the next."""

    def __init__(self, moveset: Moveset) -> None:
        protecting = [modifier for move in moveset.protections for modifier in move.modifiers]
        self._tests: list[tuple[CompiledTest, Move]] = []
        for move in moveset.protections:
            tests = [*move.compiled.tests, *[test for modifier in move.modifiers for test in modifier.tests]]
            self._tests += [(test, move) for test in tests if not test.is_of_the_hit]
        self._tests += [(test, modifier.move) for modifier in moveset.changing for test in modifier.tests]
        self._amounts = [modifier for modifier in protecting + moveset.changing if not modifier.amount.is_steady]
        dodges = [each for each in protecting if each.kind is EVASION and each.move.compiled.is_defense]
        self._best_dodge = max([_most_of(dodge) for dodge in dodges], default=0)
        self._depends_on_dice = any(test.rolls_dice for test, _ in self._tests)
        self._never_changes = not (self._tests or self._amounts or dodges)
        self._by_situation: dict[Hashable, Defense] = {}
        self._by_profile: dict[tuple[Profile, Hit], Defense] = {}

    def against(self, impact: Impact, hit: IncomingHit) -> Defense:
        if self._depends_on_dice:
            return self._work_out(impact, hit)
        situation = self._situation(impact, hit)
        defense = self._by_situation.get(situation)
        if defense is None:
            defense = self._work_out(impact, hit)
            if defense.is_lasting:
                self._by_situation[situation] = defense
        return defense

    def _situation(self, impact: Impact, hit: IncomingHit) -> Hashable:
        if self._never_changes and not hit.eased:
            return hit.kind
        margin = impact.margin
        if margin is not None and margin >= self._best_dodge:
            margin = None
        facts: list[object] = [hit.kind, hit.eased, margin, impact.by_nobody]
        for test, move in self._tests:
            facts.append(test.passes(move, impact.attacker, impact))
        for modifier in self._amounts:
            facts.append(amount_against(modifier, impact))
        return tuple(facts)

    def _work_out(self, impact: Impact, hit: IncomingHit) -> Defense:
        target = impact.target
        profile, moves = profile_of(impact, hit)
        if not (hit.kind.type or hit.kind.shares) and _reacts_by_type(target):
            raise type_needed(target.rules, target.name)
        defense = self._by_profile.get((profile, hit.kind))
        if defense is None:
            defense = Defense(target, profile, moves, hit.kind)
            if defense.is_lasting:
                self._by_profile[profile, hit.kind] = defense
        return defense


def defense_against(impact: Impact) -> Defense:
    """A missing type is refused here, if it would matter."""
    assert impact.hit is not None
    moveset = impact.target.moveset
    if moveset.known_defenses is None:
        moveset.known_defenses = KnownDefenses(moveset)
    return moveset.known_defenses.against(impact, impact.hit)


def _most_of(modifier: OwnedModifier) -> int:
    return modifier.steady_dice().max if modifier.amount.is_steady else limits.NUMBER


def _reacts_by_type(target: Fighter) -> bool:
    reactions = target.moveset.own_reactions[events.TAKES_DAMAGE] + target.moveset.own_reactions[events.MARKS_HP]
    return any(isinstance(test, TypeTest) for reaction in reactions for test in reaction.compiled.tests)
