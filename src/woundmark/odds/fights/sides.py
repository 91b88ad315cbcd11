"""One side of a fight as arrays: every state that its members can be in, and where each attack takes each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.odds.chain import mover
from woundmark.odds.guard import Guard, State, after, count_states, state_of
from woundmark.odds.offense import Offense
from woundmark.rules import Attack, Creature, Ruleset, Track
from woundmark.text import fold

Ints = NDArray[np.int64]
MISS, FEAR = 1, 2
# Where an attack takes a state: the next state, the MISS and FEAR of its roll, and the chance.
Row = list[tuple[State, int, float]]
Placed = tuple[int, State]  # a unit's place in its side, and its state


class Unit:
    """One creature, or a pack of Minions. A pack's state has its standing members in the place of HP."""

    def __init__(self, members: list[Creature], rules: Ruleset) -> None:
        self.members, self.rules, self.leader = members, rules, members[0]
        self.start: State = (len(members), 0, 0, 0, ()) if self.leader.minion else state_of(self.leader)
        self.most_states = len(members) if self.leader.minion else count_states(self.leader)
        self.attacks = cache(self._attacks)

    def _attacks(self, hp: int) -> list[Attack]:
        """The attacks that it takes in turn, with this much left."""
        if self.leader.minion:
            creature, group = self.members[-hp], hp
        else:
            creature, group = replace(self.leader, hp=Track(self.leader.hp.max, self.leader.hp.max - hp)), 1
        places = range(len(creature.attacks))
        return [replace(self.rules.attack_of(creature, place, group=group), name="") for place in places]

    def rows(self, offense: Offense, fears: Sequence[bool | None]) -> Callable[[State], Row]:
        if self.leader.minion:
            return partial(self._pack_row, offense, fears, cache(partial(self._felled, offense)))
        guard = Guard(self.rules, self.leader, offense.hit, offense.low, offense.high)
        total = offense.rolls * offense.damage.total * guard.choices.total
        verdicts = cache(partial(offense.verdicts, self.leader))

        def bands(fear: bool | None, exposed: bool) -> Iterator[tuple[int, int]]:
            return (band for band in enumerate(offense.weights(guard.starts, verdicts(exposed, fear))) if band[1])

        movers = [(fear, mover(guard, partial(bands, fear))) for fear in fears]

        def row(state: State) -> Row:
            found: Row = []
            for fear, moves in movers:
                misses, *hits = verdicts(guard.view(state)[1], fear)
                flags, costs = FEAR * bool(fear), moves(state)
                harmless = sum(hits) * (total // offense.rolls) - sum(weight for _, weight in costs)
                found += [(after(state, cost), flags, weight / total) for cost, weight in costs]
                found += [(state, flags, harmless / total), (state, flags | MISS, misses / offense.rolls)]
            return found

        return row

    def _pack_row(
        self, offense: Offense, fears: Sequence[bool | None], felled: Callable[..., Row], state: State
    ) -> Row:
        front = replace(self.members[-state[0]], name=self.leader.name, id=0)
        rows = [felled(front, fear) for fear in fears]
        return [((max(0, state[0] - count[0]), *state[1:]), flags, p) for row in rows for count, flags, p in row]

    def _felled(self, offense: Offense, front: Creature, fear: bool | None) -> Row:
        """How many Minions one attack on the first of them defeats."""
        guard = Guard(self.rules, front, offense.hit, offense.low, offense.high, once=True)
        defense, (reserves, exposed) = guard.defense, guard.view(state_of(front))
        verdicts = offense.verdicts(front, exposed, fear)
        amounts, flags = list(range(offense.low, offense.high + 1)), FEAR * bool(fear)
        total = offense.rolls * offense.damage.total * guard.choices.total
        weights: dict[int, int] = defaultdict(int)
        for amount, weight in zip(amounts, offense.weights(amounts, verdicts), strict=True):
            for (rolled, _), share in guard.choices.rolls(0).items():
                damage = defense.reduce(amount, 0, rolled)
                falls = bool(defense.settle(defense.severity(damage), reserves).hp) + defense.extra_minions(damage)
                weights[min(falls, len(self.members))] += weight * share
        row: Row = [((count, 0, 0, 0, ()), flags, weight / total) for count, weight in weights.items()]
        return [*row, ((0, 0, 0, 0, ()), flags | MISS, verdicts[0] / offense.rolls)]


def units(creatures: Sequence[Creature], rules: Ruleset) -> list[Unit]:
    """Group the Minions Mite 1, Mite 2... into a pack, which acts when the first of them would."""
    groups: dict[object, list[Creature]] = defaultdict(list)
    for place, creature in enumerate(creatures):
        groups[re.sub(r"\s*\d+$", "", fold(creature.name)) if creature.minion else place].append(creature)
    return [Unit(members, rules) for members in groups.values()]


def attacks_of(side: list[Unit]) -> list[Attack]:
    """Every attack that a side may come to make."""
    return list({attack: 0 for unit in side for hp in range(unit.start[0], 0, -1) for attack in unit.attacks(hp)})


class Side:
    """States are numbered with 0 for nobody, then the standing in the order of their units, then the fallen.

    Each number is a multiple of `stride`, so that it is also the start of the state's row in the sampling tables.
    """

    def __init__(self, side: list[Unit], faced: list[Attack], rules: Ruleset, *, with_fear: bool) -> None:
        _check_size(sum(unit.most_states for unit in side) * len(faced), limits.FORECAST_ROWS)
        self.units, self.faced = side, faced
        rows, fallen = _explore(side, [Offense(rules, attack) for attack in faced], with_fear)
        self.states = [(len(side), (0, 0, 0, 0, ())), *rows, *fallen]
        numbers = {state: number for number, state in enumerate(self.states)}
        table: list[dict[tuple[int, int], float]] = []
        for attack in range(-1, len(faced)):  # the first is no attack, by nobody
            table.append({(0, 0): 1.0})
            for (place, state), state_rows in rows.items():
                merged: dict[tuple[int, int], float] = defaultdict(float)
                for later, flags, chance in state_rows[attack] if attack >= 0 else [(state, 0, 1.0)]:
                    merged[numbers[place, later], flags * with_fear] += chance
                table.append(merged)
        self.cuts, outcomes = _aliased(table)
        self.stride = len(self.cuts) // len(table)
        self.following, self.flags = outcomes[:, 0] * self.stride, outcomes[:, 1].copy()
        self.first_fallen = (1 + len(rows)) * self.stride
        self.starts = np.array([numbers[place, unit.start] * self.stride for place, unit in enumerate(side)])
        self.unit = self.by_state(lambda place, _: place, len(side))

    def by_state(self, value: Callable[[int, State], int], nobody: int = 0) -> Ints:
        """An array to look standing states up in."""
        standing = self.states[1 : self.first_fallen // self.stride]
        return np.repeat(np.array([nobody, *(value(*state) for state in standing)], dtype=np.int64), self.stride)


def _explore(
    side: list[Unit], offenses: list[Offense], with_fear: bool
) -> tuple[dict[Placed, list[Row]], list[Placed]]:
    """Each standing state that can be reached, with a row for each attack, and then the fallen states."""
    rows: dict[Placed, list[Row]] = {}
    fallen: dict[Placed, None] = {}
    for place, unit in enumerate(side):
        movers = [unit.rows(offense, (False, True) if with_fear else (None,)) for offense in offenses]
        pending = [unit.start]
        while pending:
            if not (state := pending.pop())[0]:
                fallen[place, state] = None
            elif (place, state) not in rows:
                rows[place, state] = [[move for move in row(state) if move[2]] for row in movers]
                pending += {later for row in rows[place, state] for later, _, _ in row}
                _check_size(len(rows) * len(offenses), limits.FORECAST_REACHED)
    return rows, list(fallen)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise OverLimit(
            f"This fight is too large: one side's states times the attacks that it faces come to over {limit:,}. "
            "Bench some creatures, or switch off features that are a choice."
        )


def _aliased(table: list[dict[tuple[int, int], float]]) -> tuple[Ints, Ints]:
    """Walker's alias tables. A random number picks a pair of outcomes, and the second if it is past the pair's cut."""
    width = 1 << (max(map(len, table)) - 1).bit_length()
    shares = np.array([[*row.values(), *[0.0] * (width - len(row))] for row in table]) * width
    outcomes = np.array([[*row, *[next(iter(row))] * (width - len(row))] for row in table], dtype=np.int64)
    rows, done = np.arange(len(table)), np.zeros(shares.shape, dtype=bool)
    aliases = np.empty(shares.shape, dtype=np.int64)
    for _ in range(width):
        small, large = np.where(done, np.inf, shares).argmin(axis=1), np.where(done, -np.inf, shares).argmax(axis=1)
        aliases[rows, small], done[rows, small] = large, True
        shares[rows, large] -= (1 - shares[rows, small]) * (large != small)
    cuts = ((np.clip(shares, 0, 1 - 2.0**-52) - 0.5) * 2.0**64).astype(np.int64)
    pairs = np.stack([outcomes, outcomes[rows[:, None], aliases]], axis=2)
    return np.repeat(cuts.ravel(), 2), pairs.reshape(-1, 2)
