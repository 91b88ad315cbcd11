"""A defender's way down, as a chain of states. The weights may be integers, floats or whole arrays."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from woundmark import limits
from woundmark.errors import OverLimit

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

Weight = TypeVar("Weight", int, float, "NDArray[float64]")
Scalar = TypeVar("Scalar", int, float)
# What one attack can take from a state, each with its weight. Taking nothing is left out.
Costs = list[tuple[int, Weight]]
# For each state, from the first: the weight of any change, and of going to each later state. DOWN is the end.
Chain = list[tuple[Scalar, list[tuple[int, Scalar]]]]
DOWN = -1


def reachable(start: int, one_hp: int, costs_at: Callable[[int], Costs[Weight]]) -> dict[int, Costs[Weight]]:
    """Every standing state that can follow, with its costs. Each cost leads to a lower state."""
    states = {start: costs_at(start)}
    pending, moves = [start], 0
    while pending:
        state = pending.pop()
        costs = states[state]
        for cost, _ in costs:
            later = state - cost
            if later >= one_hp and later not in states:
                states[later] = costs_at(later)
                pending.append(later)
        moves += len(costs)
        if moves > limits.ODDS_MOVES:
            raise OverLimit(
                f"Odds follow at most {limits.ODDS_MOVES:,} moves between a defender's states. "
                "Switch off a feature that is a choice."
            )
    return states


def chained(states: dict[int, Costs[int]]) -> Chain[int]:
    """The states numbered, highest first."""
    ranked = sorted(states, reverse=True)
    places = dict(zip(ranked, range(len(ranked)), strict=True))
    chain: Chain[int] = []
    for state in ranked:
        moving, following = 0, []
        for cost, weight in states[state]:
            moving += weight
            following.append((places.get(state - cost, DOWN), weight))
        chain.append((moving, following))
    return chain


def expected(chain: Chain[Scalar], unit: Scalar, divide: Callable[[Scalar, Scalar], Scalar]) -> Scalar:
    """The mean number of attacks from the first state. `unit` is the weight of all that one attack can do."""
    means = [unit] * len(chain)
    for place in reversed(range(len(chain))):
        moving, following = chain[place]
        total = unit
        for later, weight in following:
            if later != DOWN:
                total += weight * means[later]
        means[place] = divide(total, moving)
    return means[0]


def spread(chain: Chain[Scalar], stay: list[Scalar]) -> Iterator[dict[int, Scalar]]:
    """The weight on each standing state, after 0, 1, 2... attacks. `stay` is each one's weight of no change."""
    standing: dict[int, Scalar] = {0: 1}
    while True:
        yield standing
        later: dict[int, Scalar] = {}
        for place, mass in standing.items():
            if stay[place]:
                later[place] = later.get(place, 0) + mass * stay[place]
            for to, weight in chain[place][1]:
                if to != DOWN:
                    later[to] = later.get(to, 0) + mass * weight
        standing = later
