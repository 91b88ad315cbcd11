"""Many attacks against many defenders: one recursion, with an array of cells for each weight."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import reduce
from math import inf
from operator import add
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.odds.exact.attacks import Matchup, check_target, enough_for
from woundmark.odds.exact.bands import Band, bare_starts
from woundmark.odds.exact.bearing import Bearing, Footing, bare_bearing, bearing_of, is_bare
from woundmark.odds.exact.chain import Moves, reach
from woundmark.odds.exact.checks import Roll
from woundmark.odds.exact.guard import Guard
from woundmark.odds.exact.offense import Offense
from woundmark.rules import Attack, Creature, Hit, Ruleset
from woundmark.rules.model.parts import Part
from woundmark.rules.sheets.readings import holders

Floats = NDArray[np.float64]


def grid(attacks: Sequence[Attack], defenders: Sequence[Creature], rules: Ruleset) -> Floats:
    """The mean attacks to drop, with a row for each attack and a column for each defender. Never is infinity."""
    if (cells := len(attacks) * len(defenders)) > limits.GRID_CELLS:
        raise OverLimit(f"A grid has at most {limits.GRID_CELLS:,} cells, not {cells:,}. Narrow it, as by tier.")
    for defender in defenders:
        check_target(defender)
    return _Grid(rules, [Offense(rules, attack) for attack in attacks], defenders).filled()


def mean_attacks(found: dict[int, Moves], alive: int) -> Any:
    """The mean from the highest state, for weights that are chances: floats, or arrays of them."""
    with np.errstate(divide="ignore", invalid="ignore"):
        means = _mean(found, alive, careful=False)
        return _mean(found, alive, careful=True) if np.isnan(means).any() else means


def _mean(found: dict[int, Moves], alive: int, *, careful: bool) -> Any:
    """With `careful`, a move that has no chance counts for nothing, even to a state that never drops."""
    # For each list of moves: the mean attacks until anything changes, and each move's share of such changes.
    steps: dict[int, tuple[Any, Moves]] = {}
    means: dict[int, Any] = {}
    for state in sorted(found):
        if id(moves := found[state]) not in steps:
            wait = np.divide(1.0, reduce(add, [chance for _, chance in moves] or [0.0]))
            steps[id(moves)] = wait, [(cost, chance * wait) for cost, chance in moves]
        total, shares = steps[id(moves)]
        for cost, share in shares:
            if state - cost >= alive:
                later = share * means[state - cost]
                later += total
                total = np.where(share > 0, later, total) if careful else later
        means[state] = total
    return means[max(found)]


class _Grid:
    def __init__(self, rules: Ruleset, offenses: list[Offense], defenders: Sequence[Creature]) -> None:
        self.rules, self.offenses, self.defenders = rules, offenses, defenders
        self.means = np.empty((len(offenses), len(defenders)))
        self._moves = self._work = self._decisions = 0
        self._size = self._solved_size = 0  # of all the chains to solve, and of those that have been

    def filled(self) -> Floats:
        kinds: dict[Hashable, list[int]] = defaultdict(list)  # attacks that a defender cannot tell apart
        for row, offense in enumerate(self.offenses):
            kinds[offense.hit, offense.attack.is_attack, offense.attack.save].append(row)
        for rows in kinds.values():
            self.rules.check_hit(self.offenses[rows[0]].hit)
        bare = [column for column, defender in enumerate(self.defenders) if is_bare(defender)]
        others = sorted(set(range(len(self.defenders))).difference(bare))
        one_of_each = {_size(self.defenders[column]) for column in bare}  # the bare mostly share their chains
        self._size = len(kinds) * sum(_size(self.defenders[column]) for column in others) + sum(one_of_each)
        untyped: dict[tuple[Hit, bool], list[int]] = defaultdict(list)
        for rows in kinds.values():
            first = self.offenses[rows[0]]
            if first.attack.save or first.hit.shares or first.hit.severity or not self.rules.rolls_to_hit:
                self._one_by_one(rows, range(len(self.defenders)))
            else:
                untyped[replace(first.hit, type=None), first.attack.is_attack] += rows
                self._one_by_one(rows, others)
        for (hit, is_attack), rows in untyped.items() if bare else ():
            self._together(rows, bare, hit, is_attack)
        return self.means

    def _together(self, rows: list[int], columns: list[int], hit: Hit, is_attack: bool) -> None:
        """Bare defenders with the same boxes and the same order of thresholds have one chain, with other weights."""
        alike: dict[Hashable, dict[int, Bearing]] = defaultdict(dict)
        for column in columns:
            bearing = bare_bearing(self.rules, self.defenders[column], is_attack)
            wall = bearing.footings[0].wall
            order = wall.major == 1, wall.major == wall.severe, not wall.major, not wall.severe, not wall.massive
            alike[bearing.vitals, order][column] = bearing
        offenses = [self.offenses[row] for row in rows]
        explodes = any(offense.explodes for offense in offenses)
        everyone = [Guard(self.rules, b, hit) for group in alike.values() for b in group.values()] if explodes else []
        volley, found = _Volley(offenses, enough_for(offenses, everyone)), []
        for group in alike.values():
            bearings = list(group.values())
            self._solved_size += _size(self.defenders[next(iter(group))])
            found.append(self._solved(Guard(self.rules, bearings[0], hit), volley, bearings))
        self.means[np.ix_(rows, [column for group in alike.values() for column in group])] = np.concatenate(found).T

    def _one_by_one(self, rows: list[int], columns: Sequence[int]) -> None:
        """Each defender meets at once all the attacks against which it stands in the same way."""
        volleys: dict[Hashable, _Volley] = {}
        for column in columns:
            defender, known = self.defenders[column], dict[Hashable, Bearing]()
            self._solved_size += _size(defender)
            asks = any(_asks_which(holder.parts) for holder in holders(defender))
            alike: dict[Bearing, list[int]] = defaultdict(list)
            for row in rows:
                attack, hit = self.offenses[row].attack, self.offenses[row].hit
                if (sort := (attack.range, asks and attack.tags)) not in known:
                    known[sort] = bearing_of(self.rules, defender, attack, hit)
                alike[known[sort]].append(row)
            for bearing, some in alike.items():
                offenses = [self.offenses[row].meeting(bearing) for row in some]
                if len({offense.hit for offense in offenses}) > 1 or offenses[0].hit.shares:
                    self.means[some, column] = [self._single(row, defender) for row in some]
                    continue
                guard = Guard(self.rules, bearing, offenses[0].hit)
                enough = enough_for(offenses, [guard])
                if (key := (enough, *offenses)) not in volleys:
                    volleys[key] = _Volley(offenses, enough)
                self.means[some, column] = self._solved(guard, volleys[key], [bearing])[0]

    def _single(self, row: int, defender: Creature) -> float:
        return Matchup(self.offenses[row].attack, defender, self.rules).attacks_to_drop().estimate or inf

    def _solved(self, guard: Guard, volley: "_Volley", bearings: list[Bearing]) -> Floats:
        """A row for each bearing. The guard is that of the first, and the others are bare."""

        def weigher(place: int) -> list[tuple[Band, Floats]]:
            cutter, footings = guard.cutters[place], [bearing.footings[place] for bearing in bearings]
            cutter.narrow(volley.high)
            starts = [cutter.starts(0, volley.high), *(bare_starts(footing.wall, 0) for footing in footings[1:])]
            chances = volley.chances(starts, footings, bearings[0].save)
            if (ways := cutter.choices.total * guard.ways) > 1:
                chances /= float(ways)
            return [(cutter.band(start), each) for start, each in zip(starts[0], chances, strict=True) if each.any()]

        found, shape = reach(guard.start, guard.alive, guard.mover(weigher)), (len(bearings), volley.count)
        self._decisions += guard.decisions
        self._count(sum(map(len, found.values())), shape[0] * shape[1])
        # A mean is held for each state and cell, so a long chain takes a few attacks at a time.
        step = max(1, limits.GRID_NUMBERS // (len(found) * len(bearings)))
        if step >= volley.count:
            return np.broadcast_to(mean_attacks(found, guard.alive), shape)
        means = np.empty(shape)
        for start in range(0, volley.count, step):
            lists = {id(moves): moves for moves in found.values()}
            cut = {key: [(cost, w[:, start : start + step]) for cost, w in moves] for key, moves in lists.items()}
            means[:, start : start + step] = mean_attacks({s: cut[id(m)] for s, m in found.items()}, guard.alive)
        return means

    def _count(self, moves: int, cells: int) -> None:
        self._moves += moves
        self._work += moves * cells
        # Once it has gone far enough to tell, a grid is judged by where its pace would take it.
        has_pace = self._moves + self._decisions > limits.GRID_MOVES // 5 or self._work > limits.GRID_WORK // 5
        ahead = max(1, self._size / self._solved_size) if has_pace else 1
        if self._moves * ahead > limits.GRID_MOVES or self._work * ahead > limits.GRID_WORK:
            raise OverLimit("This grid's defenders have too many states for so many attacks. Narrow either side.")


def _size(defender: Creature) -> int:
    """A rough count of its states. Only a defense spends Stress or Hope."""
    boxes = defender.hp.left * (defender.armor.left + 1)
    return boxes if is_bare(defender) else boxes * (defender.stress.left + 1) * (defender.hope.left + 1)


def _asks_which(parts: Sequence[Part]) -> bool:
    tests = [
        test for part in parts for test in (*part.tests, *(test for each in part.modifiers for test in each.tests))
    ]
    return any(test.kind == "which" for test in tests)


class _Volley:
    """Attacks of one kind, as arrays whose last axis has a place for each."""

    def __init__(self, offenses: list[Offense], enough: int) -> None:
        self.count = len(offenses)
        dealt = [offense.dealt(enough) for offense in offenses]
        lanes = max(map(len, dealt))
        damages = [[each[min(lane, len(each) - 1)][0] for each in dealt] for lane in range(lanes)]
        self.high = max(0, *[damage.min + len(damage.weights) for lane in damages for damage in lane])
        # Lanes often share their weights, and differ only in where those start. Each list is a row here.
        lists = {id(damage.weights): damage for lane in damages for damage in lane}
        row_of = {key: row for row, key in enumerate(lists)}
        chances = np.zeros((len(lists), max(len(damage.weights) for damage in lists.values()) + 1))
        for row, damage in enumerate(lists.values()):
            total = damage.total
            chances[row, : len(damage.weights)] = [weight / total for weight in damage.weights]
        # The chance of at least so much, summed from the top down so that tiny ones survive.
        self._tails = np.cumsum(chances[:, ::-1], axis=1)[:, ::-1]
        self._rows = np.array([[row_of[id(damage.weights)] for damage in lane] for lane in damages])
        self._least = np.array([[damage.min for damage in lane] for lane in damages])
        aims: dict[object, tuple[int, Offense]] = {}
        self._aim_of = np.array([aims.setdefault(offense.aim, (len(aims), offense))[0] for offense in offenses])
        self._aimed = [offense for _, offense in aims.values()]
        self._landings: dict[Hashable, Floats] = {}
        self._reaching: dict[int, Floats] = {0: self._tails[self._rows, 0]}  # whatever is below 0 counts as 0

    def chances(self, starts: list[list[int]], footings: list[Footing], save: Roll | None) -> Floats:
        """By band, defender and attack."""
        if new := list({start for own in starts for start in own}.difference(self._reaching)):
            places = np.clip(np.array(new)[:, None, None] - self._least, 0, self._tails.shape[1] - 1)
            self._reaching.update(zip(new, self._tails[self._rows, places], strict=True))
        # By band, defender, lane and attack.
        tails = np.array([self._reaching[start] for band in zip(*starts, strict=True) for start in band])
        tails = tails.reshape(-1, len(starts), *self._rows.shape)
        for band in range(len(tails) - 1):
            tails[band] -= tails[band + 1]
        found: Floats = np.einsum("bdla,dla->bda", tails, np.array([self._landing(each, save) for each in footings]))
        return found

    def _landing(self, footing: Footing, save: Roll | None) -> Floats:
        """The chance of each lane of each attack."""
        if (found := self._landings.get(key := (footing.evasion, footing.edge, footing.halved, save))) is None:
            lanes, rows = len(self._rows), []
            for offense in self._aimed:
                weights, total = offense.chances(footing, save)
                rows.append([weight / total for weight in weights] + [0.0] * (lanes - len(weights)))
            found = self._landings[key] = np.array(rows).T[:, self._aim_of]
        return found
