"""The attacker's half of a question: how often each amount of damage is dealt."""

from collections import Counter
from collections.abc import Hashable
from math import lcm
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice.exact import Distribution
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.exact.damage import DamageOdds, check_size
from woundmark.odds.exact.defender import Defender
from woundmark.odds.exact.rolls import RollOdds
from woundmark.rules import Attack, Ruleset
from woundmark.rules.engine import FAILED, SAVE_RESULTS
from woundmark.rules.model.attack import AGAINST_ROLL, Landing
from woundmark.rules.model.parts import Modify, Save
from woundmark.rules.summary.damage import DamageSummary
from woundmark.rules.summary.roll import RollSummary
from woundmark.rules.summary.target import TargetSummary
from woundmark.text import in_range, whole

Results = tuple[Landing, int]  # of the roll to hit, and of the reaction roll


class DamageCase(Struct, frozen=True):
    """One way that an attack deals damage."""

    damage: DamageOdds
    critical: bool = False
    halved: bool = False  # by a reaction roll


class Attacker:
    """`cases` are the ways that it deals damage, and `hit` is the kind of hit that they all are."""

    def __init__(self, rules: Ruleset, attack: Attack) -> None:
        _check(rules, attack)
        self.rules = rules
        self.attack = attack
        self.roll = None if attack.to_hit is None else RollSummary.of_attack(attack)
        summary = DamageSummary(rules, attack.damage, attack.twists, attack.advantage)
        check_size([self.roll.modifier, *summary.dice] if self.roll else summary.dice)
        self.hit = summary.hit(attack.direct, attack.lose_slot)
        self.damage = DamageOdds(rules, summary)
        self.explodes = self.damage.explodes
        self.cases = [DamageCase(self.damage)]
        self._case_of: dict[Results, int] | None = None  # None if a success is the first, and a critical the second
        if attack.save or attack.cases:
            self._case_of = self._add_cases()
            self.explodes = any(case.damage.explodes for case in self.cases)
        elif self.roll:
            self.cases.append(DamageCase(self.damage, attack.has_critical_damage and self.hit.severity is None))

    def against(self, defender: Defender) -> "Attacker":
        """With what the defender does to the attack's own damage dice."""
        attack, bonuses = self.attack, defender.damage_bonuses
        added = defender.targets[0].to_the_roll
        advantage = added.advantage if added and not self.rules.rolls_to_hit else 0
        if not (advantage or bonuses):
            return self
        cases = tuple(replace(case, twists=case.twists + bonuses) for case in attack.cases)
        changed = replace(attack, advantage=attack.advantage + advantage, twists=attack.twists + bonuses, cases=cases)
        return Attacker(self.rules, changed)

    def dealt(self, enough: int) -> list[list[Distribution]]:
        """For each case, the damage of each type. Exploding dice stop once they come to `enough`."""
        dealt = []
        for case in self.cases:
            if case.halved:
                dealt.append(
                    [share.mapped(self.rules.halve) for share in case.damage.shares(2 * enough, case.critical)]
                )
            else:
                dealt.append(case.damage.shares(enough, case.critical))
        return dealt

    def chances(self, target: TargetSummary, reaction_roll: RollSummary | None) -> tuple[list[int], int]:
        """The weight of each case, and what they are out of. That is the same however the target stands."""
        if self._case_of is None and self.roll is None:
            return [1], 1
        if self._case_of is None:
            odds, difficulty = self._roll_against(target)
            return odds.hits(difficulty), odds.total
        weights = [0] * len(self.cases)
        every_result = self._results(target, reaction_roll)
        for results, place in self._case_of.items():
            weights[place] += every_result[results]
        return weights, every_result.total()

    @property
    def chances_key(self) -> Hashable:
        """Attackers with equal keys have the same `chances`."""
        cases = None if self._case_of is None else tuple(self._case_of.items())
        return self.roll, self.attack.difficulty, self.attack.save, cases

    def _roll_against(self, target: TargetSummary) -> tuple[RollOdds, int]:
        """The roll to hit, and its Difficulty."""
        assert self.roll
        roll = self.roll.plus(target.to_the_roll) if target.to_the_roll else self.roll
        odds = RollOdds(self.rules.mechanics, roll)
        if self.attack.difficulty:
            return odds, self.attack.difficulty
        if target.evasion is not None:
            return odds, odds.terms.against(target.evasion)
        if odds.is_sure:
            return odds, 0
        raise NotAllowed(f"{target.profile.name} has no Evasion or Difficulty to roll against.", needs="evasion")

    def _results(self, target: TargetSummary, reaction_roll: RollSummary | None) -> Counter[Results]:
        """The weight of each way that the rolls can go."""
        successes: list[tuple[Landing, int, int]] = [("hit", 0, 1)]
        misses = 0
        if self.roll:
            odds, difficulty = self._roll_against(target)
            successes = list(odds.successes(difficulty))
            misses = odds.total - sum([weight for _, _, weight in successes])
        results = Counter[Results]()
        if reaction_roll is None or self.attack.save is None:
            results["miss", FAILED] = misses
            for landing, _, weight in successes:
                results[landing, FAILED] += weight
            return results
        reaction = RollOdds(self.rules.mechanics, reaction_roll)
        results["miss", FAILED] = misses * reaction.total
        for landing, total, weight in successes:
            for saved, ways in reaction.saves(_difficulty(self.attack.save, total)).items():
                results[landing, saved] += weight * ways
        return results

    def _add_cases(self) -> dict[Results, int]:
        """Add one for each way that the rolls can go and damage still be dealt, and return their places."""
        attack, is_rolled = self.attack, self.hit.severity is None
        known = {(attack.damage, attack.twists): self.damage}
        places = {}
        landings: tuple[Landing, ...] = get_args(Landing) if self.roll else ("hit",)
        for landing in landings:
            for saved in SAVE_RESULTS:
                written = attack.damage_on(landing, saved)
                if written is None:
                    continue
                if written not in known:
                    known[written] = self._other_damage(*written)
                critical = is_rolled and landing == "critical" and attack.has_critical_damage
                case = DamageCase(known[written], critical, is_rolled and attack.halves_for(saved))
                if case not in self.cases:
                    self.cases.append(case)
                places[landing, saved] = self.cases.index(case)
        return places

    def _other_damage(self, text: str, twists: tuple[Modify, ...]) -> DamageOdds:
        summary = DamageSummary(self.rules, text, twists, self.attack.advantage)
        check_size(summary.dice)
        return DamageOdds(self.rules, summary)


def common_total(dealt: list[list[Distribution]]) -> int:
    """What the weights of every case can be put out of."""
    total = 1
    for shares in dealt:
        ways = 1
        for share in shares:
            ways *= share.total
        total = lcm(total, ways)
    return total


def _check(rules: Ruleset, attack: Attack) -> None:
    if attack.advantage:
        in_range(abs(attack.advantage), "Advantage or disadvantage", 0, limits.ADVANTAGE)
    if not rules.rolls_to_hit and (attack.to_hit is not None or attack.duality or attack.save):
        raise BadInput(f"The {rules.game} game has no separate roll to hit, and no reaction rolls.")


def _difficulty(save: Save, roll_total: int) -> int:
    if save.difficulty == AGAINST_ROLL:
        return roll_total
    return whole(save.difficulty, "A reaction roll's Difficulty")
