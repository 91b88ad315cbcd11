"""Many attacks against many defenders: one walk down a chain, with an array of cells for each weight."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import inf

import numpy as np
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.odds.exact.arrays import AttackArrays, Floats, mean_attacks
from woundmark.odds.exact.attacker import Attacker
from woundmark.odds.exact.bands import Band, cut_at_thresholds
from woundmark.odds.exact.chain import Costs, reachable
from woundmark.odds.exact.defender import HP, SLOTS, Defender, bare_defender, check_target, defender_of
from woundmark.odds.exact.followed import is_bare
from woundmark.odds.exact.matchup import Matchup, enough_damage
from woundmark.odds.exact.states import StateCosts, StateSpace
from woundmark.rules import Attack, Creature, Hit, Ruleset
from woundmark.rules.model.parts import TestKind
from woundmark.rules.sheets.readings import holders


def grid(attacks: Sequence[Attack], defenders: Sequence[Creature], rules: Ruleset) -> Floats:
    """The mean attacks to drop, with a row for each attack and a column for each defender. Never is infinity."""
    cells = len(attacks) * len(defenders)
    if cells > limits.GRID_CELLS:
        raise OverLimit(f"A grid has at most {limits.GRID_CELLS:,} cells, not {cells:,}. Narrow it, as by tier.")
    for defender in defenders:
        check_target(defender)
    return _Grid(rules, [Attacker(rules, attack) for attack in attacks], defenders).filled()


class _Grid:
    def __init__(self, rules: Ruleset, attackers: list[Attacker], creatures: Sequence[Creature]) -> None:
        self.rules = rules
        self.attackers = attackers
        self.creatures = creatures
        self.means = np.empty((len(attackers), len(creatures)))
        self._workload = _Workload()

    def filled(self) -> Floats:
        kinds: dict[Hashable, list[int]] = defaultdict(list)  # the rows of attacks that deal one kind of hit
        for row, attacker in enumerate(self.attackers):
            kinds[attacker.hit, attacker.attack.is_attack, attacker.attack.save].append(row)
        for rows in kinds.values():
            self.rules.check_hit(self.attackers[rows[0]].hit)
        every_column = range(len(self.creatures))
        found = [bare_defender(self.rules, creature) for creature in self.creatures]
        bare = {column: defender for column, defender in enumerate(found) if defender}
        others = [column for column in every_column if column not in bare]
        # Bare defenders with the same boxes mostly share one chain.
        chains = {defender.levels[HP] * (defender.levels[SLOTS] + 1) for defender in bare.values()}
        self._workload.planned = sum(chains) + len(kinds) * sum(_rough_states(self.creatures[each]) for each in others)
        plain: dict[Hit, list[int]] = defaultdict(list)  # a bare defender does not mind the type
        for rows in kinds.values():
            first = self.attackers[rows[0]]
            if first.attack.save or first.hit.shares or first.hit.severity or not self.rules.rolls_to_hit:
                self._fill_one_by_one(rows, every_column)
            else:
                plain[replace(first.hit, type=None)] += rows
                self._fill_one_by_one(rows, others)
        if bare:
            for hit, rows in plain.items():
                self._fill_together(rows, bare, hit)
        return self.means

    def _fill_together(self, rows: list[int], bare: dict[int, Defender], hit: Hit) -> None:
        """Bare defenders with the same boxes and the same order of thresholds have one chain, with other weights."""
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for column, defender in bare.items():
            profile = defender.targets[0].profile
            major, severe = profile.major, profile.severe
            alike[defender.levels, major == 1, major == severe, not major, not severe, not profile.massive].append(
                column
            )
        attackers, enough = [self.attackers[row] for row in rows], 0
        if any(attacker.explodes for attacker in attackers):
            enough = enough_damage(attackers, [StateSpace(self.rules, defender, hit) for defender in bare.values()])
        arrays, means = AttackArrays(attackers, enough), []
        for columns in alike.values():
            defenders = [bare[column] for column in columns]
            self._workload.begun += _rough_states(self.creatures[columns[0]])
            means.append(self._solved(StateSpace(self.rules, defenders[0], hit), arrays, defenders))
        self.means[np.ix_(rows, [column for columns in alike.values() for column in columns])] = np.concatenate(means).T

    def _fill_one_by_one(self, rows: list[int], columns: Sequence[int]) -> None:
        """Each creature meets at once all the attacks against which it stands in the same way."""
        known: dict[Hashable, AttackArrays] = {}
        for column in columns:
            creature = self.creatures[column]
            self._workload.begun += _rough_states(creature)
            for defender, own_rows in self._defenders(creature, rows).items():
                attackers = [self.attackers[row].against(defender) for row in own_rows]
                hit = attackers[0].hit
                if hit.shares or any(attacker.hit != hit for attacker in attackers):
                    self.means[own_rows, column] = [self._one_cell(row, creature) for row in own_rows]
                    continue
                space = StateSpace(self.rules, defender, hit)
                enough = enough_damage(attackers, [space])
                key = (enough, *attackers)
                if key not in known:
                    known[key] = AttackArrays(attackers, enough)
                self.means[own_rows, column] = self._solved(space, known[key], [defender])[0]

    def _defenders(self, creature: Creature, rows: list[int]) -> dict[Defender, list[int]]:
        """Each way that it stands against these attacks, with their rows."""
        tested = _kinds_of_test(creature)
        known: dict[Hashable, Defender] = {}
        defenders: dict[Defender, list[int]] = defaultdict(list)
        for row in rows:
            attack, hit = self.attackers[row].attack, self.attackers[row].hit
            key = (attack.range if "within" in tested else None, attack.tags if "which" in tested else None)
            if key not in known:
                known[key] = defender_of(self.rules, creature, attack, hit)
            defenders[known[key]].append(row)
        return defenders

    def _one_cell(self, row: int, creature: Creature) -> float:
        return Matchup(self.attackers[row].attack, creature, self.rules).attacks_to_drop().estimate or inf

    def _solved(self, space: StateSpace, arrays: AttackArrays, defenders: list[Defender]) -> Floats:
        """A row for each defender. The states are those of the first, and any others are bare."""

        def weigh(place: int) -> list[tuple[Band, Floats]]:
            bands, targets = space.bands[place], [defender.targets[place] for defender in defenders]
            starts = [bands.cut(arrays.high), *(cut_at_thresholds(target.profile) for target in targets[1:])]
            chances = arrays.chances(starts, targets, defenders[0].reaction_roll)
            ways = bands.total * space.reaction_total
            if ways > 1:
                chances /= float(ways)
            return [(bands.at(start), each) for start, each in zip(starts[0], chances, strict=True) if each.any()]

        states = reachable(space.start, space.one_hp, StateCosts(space, weigh).at)
        shape = len(defenders), arrays.count
        self._workload.add(sum(map(len, states.values())), space.decisions, len(defenders) * arrays.count)
        # A mean is held for each state and cell, so a long chain takes a few attacks at a time.
        step = max(1, limits.GRID_NUMBERS // (len(states) * len(defenders)))
        if step >= arrays.count:
            return np.broadcast_to(mean_attacks(states, space.one_hp), shape)
        means = np.empty(shape)
        for start in range(0, arrays.count, step):
            attacks = slice(start, start + step)
            means[:, attacks] = mean_attacks(_sliced(states, attacks), space.one_hp)
        return means


class _Workload:
    """Refuses a grid that is too large. `planned` and `begun` are rough counts of its defenders' states."""

    def __init__(self) -> None:
        self.planned = self.begun = 0
        self._moves = self._decisions = self._work = 0

    def add(self, moves: int, decisions: int, cells: int) -> None:
        self._moves += moves
        self._decisions += decisions
        self._work += moves * cells
        # Once it has gone far enough to tell, a grid is judged by where its pace would take it.
        has_pace = self._moves + self._decisions > limits.GRID_MOVES // 5 or self._work > limits.GRID_WORK // 5
        ahead = max(1, self.planned / self.begun) if has_pace else 1
        if self._moves * ahead > limits.GRID_MOVES or self._work * ahead > limits.GRID_WORK:
            raise OverLimit("This grid's defenders have too many states for so many attacks. Narrow either side.")


def _rough_states(creature: Creature) -> int:
    """Only a defense spends Stress or Hope."""
    boxes = creature.hp.left * (creature.armor.left + 1)
    return boxes if is_bare(creature) else boxes * (creature.stress.left + 1) * (creature.hope.left + 1)


def _sliced(states: dict[int, Costs[Floats]], attacks: slice) -> dict[int, Costs[Floats]]:
    """States that shared a list of costs still do."""
    lists = {id(costs): costs for costs in states.values()}
    sliced = {key: [(cost, chances[:, attacks]) for cost, chances in costs] for key, costs in lists.items()}
    return {state: sliced[id(costs)] for state, costs in states.items()}


def _kinds_of_test(creature: Creature) -> set[TestKind]:
    kinds: set[TestKind] = set()
    for part in (part for holder in holders(creature) for part in holder.parts):
        kinds.update(test.kind for test in part.tests)
        kinds.update(test.kind for modifier in part.modifiers for test in modifier.tests)
    return kinds
