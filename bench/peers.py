"""woundmark beside the best other tool for each job. Every timed call starts from the attack's text."""

import gc
import random
import statistics
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import isclose

import d20
import icepool
from dyce import H

from bench.timing import Row, medians, shown
from woundmark import DAGGERHEART, Attack, RandomDice, odds, roll


def ratio(key, workload, ours, theirs, peer, target, **how):
    mine, other = medians(ours, theirs, **how)
    return Row(key, workload, other / mine, "x faster", target, f"{shown(mine)}; {peer} {shown(other)}")


def rolls():
    dice, peer = RandomDice(1), d20.Roller()
    peer._parse_cache = type("NoCache", (dict,), {"__setitem__": lambda *_: None})()
    for text in ("3d8+5", "4d6kh3+2"):
        ours, theirs = (lambda t=text: roll(t, dice).total), (lambda t=text: peer.roll(t).total)
        means = [statistics.mean(run() for _ in range(5000)) for run in (ours, theirs)]
        assert isclose(*means, abs_tol=0.4)
        yield ratio("roll", text, ours, theirs, "d20", 5, each=500)


def dyce_severities(damage, bonus, to_hit, evasion, major, severe):
    """The weights of a miss, and of minor, major and severe, from dyce's own histograms."""
    hits = sum(face + to_hit >= evasion for face in range(1, 20))
    weights = [(19 - hits) * damage.total, 0, 0, 0]
    for extra, faces in ((0, hits), (bonus, 1)):
        for amount, count in damage.items():
            weights[1 + (amount + extra >= major) + (amount + extra >= severe)] += faces * count
    return weights


def chain_mean(weights, hp, slots, number=float):
    """What dyce lacks: armor that runs out. A slot is marked whenever it saves HP."""
    total, means = sum(weights), {}
    moving = total - weights[0]
    for state, moves in chain_states(hp, slots):
        later = total
        for cost, to in moves:
            later += weights[cost] * means[to]
        means[state] = number(later) / moving
    return means[hp, slots]


@cache
def chain_states(hp, slots):
    """Each state that can follow, after those that it leads to."""
    moves = [(cost, to) for cost in (1, 2, 3) if (to := after_hit(hp, slots, cost))[0] > 0]
    earlier = dict(state for _, to in moves for state in chain_states(*to))
    return [*earlier.items(), ((hp, slots), moves)]


def after_hit(hp, slots, cost):
    return (hp - cost + 1, slots - 1) if slots and cost <= hp else (hp - cost, slots)


def chain_curve(weights, hp, slots, attacks):
    total, standing, curve = sum(weights), {(hp, slots): 1}, [0.0]
    for attack in range(1, attacks + 1):
        later = {}
        for state, mass in standing.items():
            for cost, weight in enumerate(weights):
                if weight and (to := after_hit(*state, cost) if cost else state)[0] > 0:
                    later[to] = later.get(to, 0) + mass * weight
        standing = later
        curve.append(1 - sum(standing.values()) / total**attack)
    return curve


def one_attack():
    target = DAGGERHEART.adversary("Target", hp=7, evasion=10, thresholds="13/28")

    def ours():
        return list(odds.hp_lost(Attack("4d10+12", to_hit=3), target, DAGGERHEART))[:4]

    def theirs():
        weights = dyce_severities(4 @ H(10) + 12, 40, 3, 10, 13, 28)
        return [Fraction(weight, sum(weights)) for weight in weights]

    assert ours() == theirs()
    yield ratio("one-attack", "d20+3, 4d10+12 against 13/28", ours, theirs, "dyce", 6, each=100)


def attacks_to_drop():
    target = DAGGERHEART.character("Target", hp=7, armor_slots=4, evasion=10, thresholds="13/28")

    def ours():
        drop = odds.attacks_to_drop(Attack("4d10+12", to_hit=3), target, DAGGERHEART)
        return drop.mean, drop.curve(60)

    def theirs():
        weights = dyce_severities(4 @ H(10) + 12, 40, 3, 10, 13, 28)
        return chain_mean(weights, 7, 4, Fraction), chain_curve(weights, 7, 4, 60)

    (mean, curve), (their_mean, their_curve) = ours(), theirs()
    assert mean == their_mean and all(isclose(a, b, abs_tol=1e-12) for a, b in zip(curve, their_curve, strict=True))
    yield ratio("attacks-to-drop", "that, on 7 HP and 4 slots", ours, theirs, "dyce and a chain", 4, each=20)


def grid():
    pick = random.Random(3)
    numbers = [
        (tier, pick.choice((4, 6, 8, 10, 12)), pick.randint(1, 4 * tier), pick.randint(-2, 2 + 2 * tier))
        for tier in (pick.randint(1, 4) for _ in range(130))
    ]
    grades, kinds = ("", "improved ", "advanced ", "legendary "), ("gambeson", "leather", "chainmail", "full plate")
    armors = [grade + kind for grade in grades for kind in kinds]  # the peer's chain knows no armor's features
    wearers = [(kind, armor, level) for kind in DAGGERHEART.classes for armor in armors for level in range(1, 11)]
    defenders = [
        DAGGERHEART.character("D", kind, armor=armor, level=level) for kind, armor, level in pick.sample(wearers, 340)
    ]
    sheets = [(d.evasion, d.thresholds.major, d.thresholds.severe, d.hp.max, d.armor.max) for d in defenders]

    def ours():
        attacks = [Attack(f"{count}d{sides}+{bonus} phy", to_hit) for count, sides, bonus, to_hit in numbers]
        return odds.grid(attacks, defenders, DAGGERHEART)

    def theirs():
        rows, highest = [], max(severe for _, _, severe, _, _ in sheets)
        for count, sides, bonus, to_hit in numbers:
            damage = count @ H(sides) + bonus
            below = [0, *accumulate(damage.get(amount, 0) for amount in range(highest))]
            mean, total, row = cache(chain_mean), damage.total, []  # many defenders come to the same weights
            for evasion, major, severe, hp, slots in sheets:
                hits = min(19, max(0, 20 + to_hit - evasion))
                minor, lesser = (hits * below[at] + below[max(0, at - count * sides)] for at in (major, severe))
                row.append(mean(((19 - hits) * total, minor, lesser - minor, (hits + 1) * total - lesser), hp, slots))
            rows.append(row)
        return rows

    assert abs(ours() / theirs() - 1).max() < 1e-9
    yield ratio("grid", "130 attacks × 340 defenders", ours, theirs, "dyce and a chain", 50, rounds=5)


def big_pools():
    evaluators = [value for value in gc.get_objects() if isinstance(value, icepool.MultisetEvaluator)]

    def die(sides):
        """A new die, with all that icepool remembered of the last one forgotten."""
        icepool.math.comb_row_cache.clear()
        for evaluator in evaluators:
            getattr(evaluator, "_cache", {}).clear()
        return icepool.Die(range(1, sides + 1))

    for text, theirs in (("100d12", lambda: 100 @ die(12)), ("20d10kh10", lambda: die(10).highest(20, 10))):
        assert list(odds.damage(text)) == list(theirs().probabilities())
        yield ratio("big-pools", text, lambda t=text: odds.damage(t), theirs, "icepool", 10, rounds=9)


def rows():
    for workload in (rolls, one_attack, attacks_to_drop, grid, big_pools):
        yield from workload()
