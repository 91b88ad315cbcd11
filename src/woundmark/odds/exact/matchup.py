"""Exact odds of one attack, or of the same attack again and again, on a creature as it is now."""

from collections import defaultdict
from functools import reduce
from math import lcm

from woundmark.dice.exact import Distribution
from woundmark.odds.exact.attacker import Attacker, common_total
from woundmark.odds.exact.bands import Band, add_weights
from woundmark.odds.exact.chain import chained, reachable
from woundmark.odds.exact.defender import check_target, defender_of
from woundmark.odds.exact.drop import Drop
from woundmark.odds.exact.states import StateCosts, StateSpace
from woundmark.rules import Attack, Creature, Ruleset, Severity

_LEAST_COLUMNS = len(Severity)


def hp_lost(attack: Attack, target: Creature, rules: Ruleset) -> Distribution:
    """The HP that the next attack costs, with the default choice: `hp_lost(...)[2]` is the chance of 2.

    It always runs from 0 to 4 or more, so that rows line up. Some of those may have no chance.
    """
    return Matchup(attack, target, rules, once=True).hp_lost()


def attacks_to_drop(attack: Attack, target: Creature, rules: Ruleset) -> Drop:
    """The attacks until the target drops, as its slots, Stress, Hope and uses run out."""
    return Matchup(attack, target, rules).attacks_to_drop()


class Matchup:
    """One attack against one defender. Every weight is out of `total`."""

    def __init__(self, attack: Attack, target: Creature, rules: Ruleset, *, once: bool = False) -> None:
        """With `once`, only the next attack may be asked about, and so the defender may be of any size."""
        check_target(target, once=once)
        attacker = Attacker(rules, attack)
        self.defender = defender = defender_of(rules, target, attack, attacker.hit, once=once)
        self.attacker = attacker = attacker.against(defender)
        self.space = space = StateSpace(rules, defender, attacker.hit)
        self.dealt = attacker.dealt(enough_damage([attacker], [space]) if attacker.explodes else 0)
        self._chances, self._roll_total = attacker.chances(defender.targets[0], defender.reaction_roll)
        self._damage_total = common_total(self.dealt)
        self._reduction_total = 1
        for bands in space.bands:
            self._reduction_total = lcm(self._reduction_total, bands.total)
        self.total = self._roll_total * self._damage_total * self._reduction_total * space.reaction_total

    def hp_lost(self) -> Distribution:
        weights = [0] * _LEAST_COLUMNS
        for cost, weight in self.space.first_costs(self._weighed_bands(0)):
            hp = cost // self.space.one_hp
            if hp >= len(weights):
                weights += [0] * (hp + 1 - len(weights))
            weights[hp] += weight
        weights[0] += self.total - sum(weights)
        return Distribution(0, weights, self.total)

    def attacks_to_drop(self) -> Drop:
        return Drop(chained(reachable(self.space.start, self.space.one_hp, self.costs().at)), self.total)

    def costs(self) -> StateCosts[int]:
        return StateCosts(self.space, self._weighed_bands)

    def severities(self) -> list[tuple[int, float, Severity | None]]:
        """Each amount of damage, its chance on one attack, and its severity before any choice or reduction die."""
        chances: dict[int, float] = defaultdict(float)
        for shares, chance in zip(self.dealt, self._chances, strict=True):
            if chance:
                damage = reduce(Distribution.plus, shares)
                for amount, weight in damage.items():
                    chances[max(0, amount)] += chance * weight / (self._roll_total * damage.total)
        amounts = range(min(chances, default=0), max(chances, default=0) + 1)
        if self.attacker.hit.shares:  # their sum does not tell the severity
            return [(amount, chances[amount], None) for amount in amounts]
        return [(amount, chances[amount], self.space.bands[0].severity(amount)) for amount in amounts]

    def _weighed_bands(self, place: int) -> list[tuple[Band, int]]:
        bands, defender, chances = self.space.bands[place], self.defender, self._chances
        if place:
            chances, _ = self.attacker.chances(defender.targets[place], defender.reaction_roll)
        scale = self._reduction_total // bands.total
        if self.attacker.hit.shares:  # only a game with no roll to hit has these, so there is one case
            return [(band, weight * scale) for band, weight in bands.of_several_types(self.dealt[0]).items()]
        high = 0
        for [damage] in self.dealt:
            high = max(high, damage.min + len(damage.weights))
        starts = bands.cut(high)
        weights = [0] * len(starts)
        for [damage], chance in zip(self.dealt, chances, strict=True):
            add_weights(damage, starts, chance * scale * self._damage_total // damage.total, weights)
        return [(bands.at(start), weight) for start, weight in zip(starts, weights, strict=True) if weight]


def enough_damage(attackers: list[Attacker], spaces: list[StateSpace]) -> int:
    """How far exploding dice must be followed before more damage changes nothing for any of these defenders."""
    exploding = [case.damage for attacker in attackers if attacker.explodes for case in attacker.cases]
    others = [damage.most_of_other_types() for damage in exploding if damage.explodes]
    if not others:
        return 0
    return max(bands.enough(max(others)) for space in spaces for bands in space.bands)
