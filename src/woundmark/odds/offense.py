"""The attacker's half of a question: how often it hits, and with what damage."""

from itertools import accumulate, product
from math import prod
from operator import sub

from woundmark import limits
from woundmark.dice import Dice
from woundmark.dice.exact import Distribution, distribution
from woundmark.errors import OverLimit
from woundmark.rules import Attack, Creature, Ruleset
from woundmark.rules.attacking import critical_bonus, evasion_of, prepared
from woundmark.rules.game import Check

# The weights of a miss, a plain hit and a critical.
Verdicts = tuple[int, int, int]


def exact(*dice: Dice) -> list[Distribution]:
    """The distribution of each, if together they are within the limits."""
    count = faces = 0
    for pool in [pool for each in dice for pool in each.pools]:
        count += pool.count
        faces += pool.count * pool.sides
    if count > limits.ODDS_DICE or faces > limits.ODDS_FACES:
        raise OverLimit(
            f"Odds take up to {limits.ODDS_DICE} dice, with count × sides at most {limits.ODDS_FACES:,} in all. "
            f"These are {count:,} dice and {faces:,}."
        )
    return [distribution(each) for each in dice]


class Offense:
    def __init__(
        self, rules: Ruleset, attack: Attack, checks: dict[tuple[bool, int], list[Check]] | None = None
    ) -> None:
        """Many attacks can share one `checks`, to go through the dice that they have in common once."""
        self.rules, self.attack = rules, attack
        self.dice, self.hit = prepared(rules, attack)
        self.damage, self.modifier = exact(self.dice, attack.modifier)
        self.rolls_to_hit = attack.to_hit is not None
        self.bonus = critical_bonus(self.dice) if self.rolls_to_hit else 0
        self.low, self.high = max(0, self.damage.min), max(0, self.damage.max + self.bonus)
        # Verdicts are weighed out of this, with or without an advantage die.
        self._ways = prod(rules.mechanics.hit_dice(attack.duality, 1)) if self.rolls_to_hit else 1
        self.rolls = self._ways * self.modifier.total
        self.below = [0, *accumulate(self.damage.weights)]
        self._checks = {} if checks is None else checks

    def verdicts(self, target: Creature, exposed: bool, fear: bool | None = None) -> Verdicts:
        """Of all rolls, or only of those with Fear or without it."""
        if not self.rolls_to_hit:
            return 0, int(not fear), 0
        evasion, checks = evasion_of(self.rules, target), self._every_check(self.attack.advantage + exposed)
        scale = self._ways // len(checks)
        if fear is not None:
            checks = [check for check in checks if check.fear == fear]
        criticals = [check.critical for check in checks].count(True) * self.modifier.total
        hits = 0
        for modifier, weight in self.modifier.items():
            hits += weight * [check.lands(evasion - modifier) for check in checks].count(True)
        return (len(checks) * self.modifier.total - hits) * scale, (hits - criticals) * scale, criticals * scale

    def weights(self, starts: list[int], verdicts: Verdicts) -> list[int]:
        """The weight of landing in each band of damage, out of `rolls * damage.total`."""
        _, hits, criticals = verdicts
        below, least, last = self.below, self.damage.min, len(self.below) - 1
        edges = [0]
        for start in starts[1:]:
            plain, critical = start - least, start - least - self.bonus
            edges.append(hits * below[min(last, max(0, plain))] + criticals * below[min(last, max(0, critical))])
        edges.append((hits + criticals) * below[last])
        return list(map(sub, edges[1:], edges))

    def _every_check(self, advantage: int) -> list[Check]:
        key = duality, _ = self.attack.duality, advantage
        if key not in self._checks:
            read = self.rules.mechanics.read_hit_dice
            dice = [range(1, sides + 1) for sides in self.rules.mechanics.hit_dice(duality, advantage)]
            self._checks[key] = [read(faces, duality, advantage) for faces in product(*dice)]
        return self._checks[key]
