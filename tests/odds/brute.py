"""Odds the slow way: every face of every die, through the rules that play at the table."""

from collections import Counter
from functools import cache
from math import inf

import pytest
from msgspec.structs import replace

from woundmark import Action, Scene, odds
from woundmark.dice.exact import every_roll


class BruteForce:
    """Plays one ability on a target that makes the default choice. The attacker is fresh each time."""

    def __init__(self, rules, attacker, using=None, advantage=0):
        self.rules, self.attacker, self.using, self.advantage = rules, replace(attacker, id=1), using, advantage
        self.outcomes, self.mean, self.by = cache(self._outcomes), cache(self._mean), cache(self._by)

    def play(self, target, dice):
        action = Action("use" if self.using else "attack", "#1", ("#2",), self.using, advantage=self.advantage)
        after = self.rules.play(Scene((self.attacker, target)), action, dice=dice).scene.creatures[1]
        return replace(after, offers=())

    def _outcomes(self, target):
        found = Counter()
        for later, chance in every_roll(lambda dice: self.play(target, dice)):
            found[later] += chance
        return found

    def _mean(self, target):
        if not target.hp.left:
            return 0
        moves = {later: chance for later, chance in self.outcomes(target).items() if later != target}
        return (1 + sum(p * self.mean(later) for later, p in moves.items())) / sum(moves.values()) if moves else inf

    def _by(self, target, attacks):
        if not (target.hp.left and attacks):
            return int(not target.hp.left)
        return sum(chance * self.by(later, attacks - 1) for later, chance in self.outcomes(target).items())

    def check_once(self, target):
        """The next attack alone. Returns it, and the target as it was played."""
        target, lost = replace(target, id=2, auto=True), Counter()
        attack = self.rules.attack_of(self.attacker, self.using, advantage=self.advantage, target=target)
        for later, chance in self.outcomes(target).items():
            lost[target.hp.left - later.hp.left] += chance
        assert {hp: p for hp, p in enumerate(odds.hp_lost(attack, target, self.rules)) if p} == lost
        mean = odds.attacks_to_drop(attack, target, self.rules).mean
        assert odds.grid([attack], [target], self.rules)[0, 0] == pytest.approx(float(mean or inf))
        return attack, target

    def check(self, target):
        attack, target = self.check_once(target)
        drop, mean = odds.attacks_to_drop(attack, target, self.rules), self.mean(target)
        assert drop.mean == (None if mean == inf else mean)
        assert [drop.by(n) for n in (0, 1, 3, 12)] == [self.by(target, n) for n in (0, 1, 3, 12)]
        assert drop.curve(12) == pytest.approx([float(self.by(target, n)) for n in range(13)])
