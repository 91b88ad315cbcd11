"""Many attacks at once, as arrays of chances whose last axis has a place for each attack."""

from collections.abc import Hashable
from functools import reduce
from operator import add
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from woundmark.dice.exact import Distribution
from woundmark.odds.exact.attacker import Attacker
from woundmark.odds.exact.chain import Costs
from woundmark.rules.summary.roll import RollSummary
from woundmark.rules.summary.target import TargetSummary

Floats = NDArray[np.float64]
Chance = TypeVar("Chance", float, Floats)


class AttackArrays:
    """Attacks that deal one kind of hit. Exploding dice stop once they come to `enough`."""

    def __init__(self, attackers: list[Attacker], enough: int) -> None:
        self.count = len(attackers)
        dealt = [attacker.dealt(enough) for attacker in attackers]
        self._cases = max(map(len, dealt))
        # By case and attack. An attack with fewer cases repeats its last, which then has no chance.
        damages = [[own[min(case, len(own) - 1)][0] for own in dealt] for case in range(self._cases)]
        self.high = max(0, *[damage.min + len(damage.weights) for case in damages for damage in case])
        # Cases often share their weights, and differ only in where those start. Each list of them is one row.
        distinct = {id(damage.weights): damage for case in damages for damage in case}
        row_of = {key: row for row, key in enumerate(distinct)}
        self._tails = _chances_of_at_least(list(distinct.values()))
        self._rows = np.array([[row_of[id(damage.weights)] for damage in case] for case in damages])
        self._least = np.array([[damage.min for damage in case] for case in damages])
        self._reaching: dict[int, Floats] = {0: self._tails[self._rows, 0]}  # whatever is below 0 counts as 0

        places: dict[Hashable, int] = {}
        self._rollers: list[Attacker] = []  # one for all that roll alike
        roller_of = []
        for attacker in attackers:
            place = places.setdefault(attacker.chances_key, len(places))
            if place == len(self._rollers):
                self._rollers.append(attacker)
            roller_of.append(place)
        self._roller_of = np.array(roller_of)
        self._known_chances: dict[Hashable, Floats] = {}

    def chances(self, starts: list[list[int]], targets: list[TargetSummary], save: RollSummary | None) -> Floats:
        """By band, defender and attack. Each defender has its own `starts` of as many bands."""
        new = list({start for own in starts for start in own}.difference(self._reaching))
        if new:
            places = np.clip(np.array(new)[:, None, None] - self._least, 0, self._tails.shape[1] - 1)
            self._reaching.update(zip(new, self._tails[self._rows, places], strict=True))
        # By band, defender, case and attack.
        in_band = np.array([self._reaching[start] for band in zip(*starts, strict=True) for start in band])
        in_band = in_band.reshape(-1, len(starts), self._cases, self.count)
        for band in range(len(in_band) - 1):
            in_band[band] -= in_band[band + 1]
        of_cases = np.array([self._chances_of_cases(target, save) for target in targets])
        chances: Floats = np.einsum("bdca,dca->bda", in_band, of_cases)
        return chances

    def _chances_of_cases(self, target: TargetSummary, save: RollSummary | None) -> Floats:
        """By case and attack."""
        key = target.evasion, target.to_the_roll, save
        if key not in self._known_chances:
            rows = []
            for attacker in self._rollers:
                weights, total = attacker.chances(target, save)
                rows.append([weight / total for weight in weights] + [0.0] * (self._cases - len(weights)))
            self._known_chances[key] = np.array(rows).T[:, self._roller_of]
        return self._known_chances[key]


def mean_attacks(states: dict[int, Costs[Chance]], one_hp: int) -> Floats:
    """The mean number of attacks from the highest state. Never is infinity."""
    with np.errstate(divide="ignore", invalid="ignore"):
        means = _mean(states, one_hp, careful=False)
        return _mean(states, one_hp, careful=True) if np.isnan(means).any() else means


def _mean(states: dict[int, Costs[Chance]], one_hp: int, *, careful: bool) -> Floats:
    """With `careful`, a cost that has no chance counts for nothing, even if it leads to a state that never drops."""
    # For each list of costs: the mean attacks until anything changes, and each cost's share of such changes.
    known: dict[int, tuple[Floats, Costs[Floats]]] = {}
    means: dict[int, Floats] = {}
    for state in sorted(states, reverse=True):
        costs = states[state]
        if id(costs) not in known:
            wait = np.divide(1.0, reduce(add, [chance for _, chance in costs]) if costs else 0.0)
            # A cost that drops the highest state with this list drops the others too.
            known[id(costs)] = wait, [(cost, chance * wait) for cost, chance in costs if state - cost >= one_hp]
    for state in sorted(states):
        total, shares = known[id(states[state])]
        for cost, share in shares:
            if state - cost >= one_hp:
                with_it = share * means[state - cost]
                with_it += total
                total = np.where(share > 0, with_it, total) if careful else with_it
        means[state] = total
    return means[max(states)]


def _chances_of_at_least(damages: list[Distribution]) -> Floats:
    """A row for each, from its least amount on. They are summed from the top down, so that tiny ones survive."""
    chances = np.zeros((len(damages), max(len(damage.weights) for damage in damages) + 1))
    for row, damage in enumerate(damages):
        total = damage.total
        chances[row, : len(damage.weights)] = [weight / total for weight in damage.weights]
    return np.cumsum(chances[:, ::-1], axis=1)[:, ::-1]
