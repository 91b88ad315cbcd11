"""A defender's way down, as a chain of states. The weights may be integers, floats or whole arrays."""

from collections.abc import Callable, Iterator
from operator import mul
from typing import Any

from woundmark import limits
from woundmark.errors import OverLimit

# What one attack can take from a state, and the weight of each cost. Taking nothing is left out.
Moves = list[tuple[int, Any]]
# For each state, from the first: the weight of any change, and of going to each later state. DOWN is the end.
Chain = list[tuple[Any, list[tuple[int, Any]]]]
DOWN = -1


def reach(start: int, alive: int, moves: Callable[[int], Moves]) -> dict[int, Moves]:
    """Every standing state that can follow, with its moves. A move spends something, so it leads to a lower one."""
    found = {start: moves(start)}
    pending, count = [start], 0
    while pending:
        following = found[state := pending.pop()]
        for cost, _ in following:
            if (later := state - cost) >= alive and later not in found:
                found[later] = moves(later)
                pending.append(later)
        if (count := count + len(following)) > limits.ODDS_MOVES:
            raise OverLimit(
                f"Odds follow at most {limits.ODDS_MOVES:,} moves between a defender's states. "
                "Switch off a feature that is a choice."
            )
    return found


def chained(found: dict[int, Moves]) -> Chain:
    """The states numbered, richest first."""
    ranked = sorted(found, reverse=True)
    place_of = dict(zip(ranked, range(len(ranked)), strict=True)).get
    chain: Chain = []
    for state in ranked:
        moving, numbered = 0, []
        for cost, weight in found[state]:
            moving = moving + weight
            numbered.append((place_of(state - cost, DOWN), weight))
        chain.append((moving, numbered))
    return chain


def expected(chain: Chain, unit: Any, divide: Callable[[Any, Any], Any], times: Callable[[Any, Any], Any] = mul) -> Any:
    """The mean number of attacks from the first state. `unit` is the weight of all that one attack can do."""
    means = [unit] * len(chain)
    for place in reversed(range(len(chain))):
        moving, following = chain[place]
        total = unit
        for later, weight in following:
            if later != DOWN:
                total = total + times(weight, means[later])
        means[place] = divide(total, moving)
    return means[0]


def spread(chain: Chain, stay: list[Any]) -> Iterator[dict[int, Any]]:
    """The weight on each standing state, after 0, 1, 2... attacks. `stay` is each one's weight of no change."""
    standing: dict[int, Any] = {0: 1}
    while True:
        yield standing
        later: dict[int, Any] = {}
        for place, mass in standing.items():
            if stay[place]:
                later[place] = later.get(place, 0) + mass * stay[place]
            for to, weight in chain[place][1]:
                if to != DOWN:
                    later[to] = later.get(to, 0) + mass * weight
        standing = later
