"""Exact odds of one attack, or of the same attack again and again, on a creature as it is now."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from math import lcm

from woundmark.dice import parse_damage
from woundmark.dice.exact import Distribution, distribution
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.exact.amounts import check_size
from woundmark.odds.exact.bands import Band, weigh
from woundmark.odds.exact.bearing import bearing_of, check_boxes
from woundmark.odds.exact.chain import Moves, chained, reach
from woundmark.odds.exact.drop import Drop
from woundmark.odds.exact.guard import Guard
from woundmark.odds.exact.offense import Offense, common_total
from woundmark.rules import Attack, Creature, Ruleset, Severity


class Matchup:
    """One attack against one defender. Every weight is out of `total`."""

    def __init__(self, attack: Attack, target: Creature, rules: Ruleset, *, once: bool = False) -> None:
        """With `once`, only the next attack may be asked about, and so the defender may be of any size."""
        check_target(target, once)
        offense = Offense(rules, attack)
        self.bearing = bearing = bearing_of(rules, target, attack, offense.hit, once=once)
        self.offense = offense = offense.meeting(bearing)
        self.guard = guard = Guard(rules, bearing, offense.hit)
        self.dealt = offense.dealt(enough_for([offense], [guard]) if offense.explodes else 0)
        self._chances, rolls = offense.chances(bearing.footings[0], bearing.save)
        self._dice, self._reductions = common_total(self.dealt), 1
        for cutter in guard.cutters:
            self._reductions = lcm(self._reductions, cutter.choices.total)
        self.total = rolls * self._dice * self._reductions * guard.ways

    @property
    def hp_lost(self) -> Distribution:
        weights = [0] * (Severity.MASSIVE + 1)
        for cost, weight in self.guard.first_moves(self._bands(0)):
            if (hp := cost // self.guard.alive) >= len(weights):
                weights += [0] * (hp + 1 - len(weights))
            weights[hp] += weight
        weights[0] += self.total - sum(weights)
        return Distribution(0, weights, self.total)

    def attacks_to_drop(self) -> Drop:
        return Drop(chained(reach(self.guard.start, self.guard.alive, self.mover())), self.total)

    def mover(self) -> Callable[[int], Moves]:
        return self.guard.mover(self._bands)

    def severities(self) -> list[tuple[int, float, Severity | None]]:
        """Each amount of damage, its chance on one attack, and its severity before any choice or reduction die."""
        chances: dict[int, float] = defaultdict(float)
        rolls = self.total // (self._dice * self._reductions * self.guard.ways)
        for shares, chance in zip(self.dealt, self._chances, strict=True):
            damage = reduce(Distribution.plus, shares)
            for amount, weight in damage.items() if chance else ():
                chances[max(0, amount)] += chance * weight / (rolls * damage.total)
        amounts, cutter = range(min(chances, default=0), max(chances, default=0) + 1), self.guard.cutters[0]
        return [(n, chances[n], None if self.offense.hit.shares else cutter.severity(n)) for n in amounts]

    def _bands(self, place: int) -> list[tuple[Band, int]]:
        cutter, bearing = self.guard.cutters[place], self.bearing
        chances = self.offense.chances(bearing.footings[place], bearing.save)[0] if place else self._chances
        scale = self._reductions // cutter.choices.total
        if self.offense.hit.shares:  # only a game with no roll to hit has these, so there is one lane
            return [(band, weight * scale) for band, weight in cutter.mixed(self.dealt[0]).items()]
        high = 0
        for [damage] in self.dealt:
            high = max(high, damage.min + len(damage.weights))
        cutter.narrow(high)
        starts = cutter.starts(0, high)
        weights = [0] * len(starts)
        for [damage], chance in zip(self.dealt, chances, strict=True):
            weigh(damage, starts, chance * scale * self._dice // damage.total, weights)
        return [(cutter.band(start), weight) for start, weight in zip(starts, weights, strict=True) if weight]


def damage(dice: str) -> Distribution:
    """The exact distribution of dice alone."""
    check_size([parsed := parse_damage(dice).dice])
    return distribution(parsed)


def hp_lost(attack: Attack, target: Creature, rules: Ruleset) -> Distribution:
    """The HP that the next attack costs, with the default choice: `hp_lost(...)[2]` is the chance of 2.

    It always runs from 0 to 4 or more, so that rows line up. Some of those may have no chance.
    """
    return Matchup(attack, target, rules, once=True).hp_lost


def attacks_to_drop(attack: Attack, target: Creature, rules: Ruleset) -> Drop:
    """The attacks until the target drops, as its slots, Stress, Hope and uses run out."""
    return Matchup(attack, target, rules).attacks_to_drop()


def check_target(target: Creature, once: bool = False) -> None:
    hp = target.hp.max - target.hp.marked
    if not hp:
        raise NotAllowed(f"{target.name} {'has no HP to lose' if target.environment else 'is already at 0 HP'}.")
    if not once and not target.has_hp:
        raise BadInput(f"{target.name} has no HP given, and so never drops.", needs="hp")
    if not once:
        check_boxes(target.name, hp + target.armor.left)


def enough_for(offenses: list[Offense], guards: list[Guard]) -> int:
    """How far exploding dice must be followed before more damage changes nothing for any of these defenders."""
    others = -1
    for offense in offenses:
        for amounts, _, _ in offense.lanes:
            if amounts.explodes:
                others = max([0, others, *(dice.max * amounts.times for dice in amounts.dice[1:])])
    return 0 if others < 0 else max(cutter.enough(others) for guard in guards for cutter in guard.cutters)
