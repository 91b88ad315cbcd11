"""A target as plain values. The engine is asked, in a fight that holds the target alone."""

from msgspec import Struct

from woundmark.dice import Dice, RandomDice
from woundmark.rules.engine import (
    CompiledTest,
    Decider,
    Fight,
    Impact,
    IncomingHit,
    Move,
    MoveUse,
    Profile,
    RangeTest,
    compile_amount,
    defense_against,
    evasion_against,
    make_profile,
    modifiers_that_count,
    reaction_roll,
    terms_against,
    uses_of,
)
from woundmark.rules.model.ability import UNNAMED_ATTACK, Ability
from woundmark.rules.model.attack import Attack
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.modifiers import DAMAGE_BONUS
from woundmark.rules.model.parts import Modify, Part, Roll
from woundmark.rules.model.scene import Scene
from woundmark.rules.summary.roll import RollSummary


class TargetSummary(Struct, frozen=True, gc=False):
    """What an attack meets while its target's tracks are at certain levels."""

    profile: Profile
    evasion: int | None
    to_the_roll: RollSummary | None = None  # what it adds to an attacker's, if anything

    @classmethod
    def of_sheet(cls, rules: Rules, creature: Creature) -> "TargetSummary":
        """For a creature with no ability or condition that bears on an attack, and with Stress to spare."""
        evasion = creature.evasion
        return cls(make_profile(rules, creature, creature.thresholds, evasion or 0), evasion)


class _GoesByRange(Decider):
    """With no table to ask, a range is judged by the attack's own, and nothing else is seen."""

    def sees(self, test: CompiledTest, move: Move, impact: Impact) -> bool:
        return isinstance(test, RangeTest) and test.accepts(impact.range)


class TargetProbe:
    """A creature with an attack on its way, from an attacker that has no modifiers of its own."""

    def __init__(self, rules: Rules, creature: Creature, attack: Attack, hit: Hit) -> None:
        fight = Fight(rules, Scene((creature,)), RandomDice(0), _GoesByRange())
        self.fighter = fight.fighters[0]
        self._save = attack.save
        roll = Roll() if attack.is_attack else Roll(difficulty=1)
        move = Move(fight.nobody().moveset, Ability(UNNAMED_ATTACK), Part("action", roll=roll))
        self._impact = impact = Impact(MoveUse(fight, move), self.fighter)
        impact.tags, impact.range, impact.hit = frozenset(attack.tags), attack.range, IncomingHit(hit, 0)

    def summary_at(self, hp: int, slots: int, stress: int, hope: int) -> TargetSummary:
        """Its tracks stay at these levels afterwards."""
        fighter, impact = self.fighter, self._impact
        fighter.hp, fighter.slots, fighter.stress, fighter.hope = hp, slots, stress, hope
        added = RollSummary.of(terms_against(impact))
        adds_nothing = added == RollSummary(added.duality, added.is_attack)
        evasion = None if fighter.moveset.sheet.evasion is None else evasion_against(impact)
        return TargetSummary(defense_against(impact).stages.profile, evasion, None if adds_nothing else added)

    def damage_bonuses(self) -> tuple[Modify, ...]:
        """What it adds to its attackers' damage."""
        impact = self._impact
        bonuses = modifiers_that_count(impact)
        return tuple(Modify(DAMAGE_BONUS.name, str(each.dice(self.fighter, impact)), each.words) for each in bonuses)

    def reaction_roll(self) -> RollSummary | None:
        if self._save is None:
            return None
        return RollSummary.of(terms_against(reaction_roll(self._save, self._impact)))

    def uses_left(self, move: Move) -> int:
        return max(0, uses_of(move) - self.fighter.used.get(move.name, 0))

    def dice(self, amount: str, move: Move) -> Dice:
        return compile_amount(amount).dice(move, None, self._impact)
