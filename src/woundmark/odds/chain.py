"""A defender's way down, as a chain of states. The weights may be integers, floats or whole arrays."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from operator import mul
from typing import Any

from woundmark.errors import OverLimit
from woundmark.odds.guard import Guard, State, after
from woundmark.rules.defense import Reserves

# What one attack can take from a state, and the weight of each cost. Taking nothing is left out.
Moves = list[tuple[Reserves, Any]]
# For each state, from the first: the weight of any change, and of going to each later state. DOWN is the end.
Chain = list[tuple[Any, list[tuple[int, Any]]]]
DOWN = -1
_NOTHING = Reserves(0)


def mover(guard: Guard, bands: Callable[[bool], Iterable[tuple[int, Any]]]) -> Callable[[State], Moves]:
    """What one attack can take from a state. `bands` weighs each band, for a defender exposed or not."""
    weighed: dict[bool, list[tuple[int, Any]]] = {}
    known: dict[tuple[Reserves, bool], Moves] = {}

    def moves(state: State) -> Moves:
        view = reserves, exposed = guard.view(state)
        if (found := known.get(view)) is None:
            if exposed not in weighed:
                weighed[exposed] = list(bands(exposed))
            merged: dict[Reserves, Any] = {}
            for band, weight in weighed[exposed]:
                for cost, share in guard.costs(band, reserves):
                    part = weight if share == 1 else weight * share
                    merged[cost] = merged[cost] + part if cost in merged else part
            merged.pop(_NOTHING, None)
            found = known[view] = list(merged.items())
        return found

    return moves


def walk(start: State, moves: Callable[[State], Moves], most_moves: float = inf) -> Chain:
    """Every state that can follow, richest first. A move spends something, so it always leads to a later one."""
    found: dict[State, list[tuple[State, Any]]] = {start: []}
    pending, count = [start], 0
    while pending:
        following = found[state := pending.pop()]
        for cost, weight in moves(state):
            following.append((later := after(state, cost), weight))
            if later[0] and later not in found:
                found[later] = []
                pending.append(later)
        if (count := count + len(following)) > most_moves:
            raise OverLimit(
                f"With these dice, exact odds follow at most {most_moves:,} moves between a defender's states. "
                "Use fewer dice, or switch off a feature that is a choice."
            )
    ranked = sorted([(sum(state[4], sum(state[:4])), state) for state in found], reverse=True)
    places = {state: place for place, (_, state) in enumerate(ranked)}
    chain: Chain = []
    for _, state in ranked:
        moving, numbered = 0, []
        for later, weight in found[state]:
            moving = moving + weight
            numbered.append((places.get(later, DOWN), weight))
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
        later: dict[int, Any] = {place: mass * stay[place] for place, mass in standing.items() if stay[place]}
        for place, mass in standing.items():
            for to, weight in chain[place][1]:
                if to != DOWN:
                    later[to] = later.get(to, 0) + mass * weight
        standing = later
