"""Thousands of fights in step: each array has a column for each fight that is still going."""

from collections.abc import Callable
from functools import partial

import numpy as np

from woundmark import limits
from woundmark.odds.fights.sides import FEAR, Ints, Side
from woundmark.odds.guard import State

MOST_FEAR = 12
_RETIRE_SHARE = 8  # copying the columns pays only once one fight in so many is over


class Tactics:
    """How one side attacks the other: for each attacker's state, the table rows of its attacks."""

    def __init__(self, side: Side, enemy: Side, at_random: bool) -> None:
        self.side, self.enemy, self.at_random = side, enemy, at_random
        numbers = {attack: number for number, attack in enumerate(enemy.faced, 1)}
        self.kinds = side.by_state(lambda place, state: len(side.units[place].attacks(state[0])), 1)
        self.actions = side.by_state(lambda place, _: side.units[place].leader.relentless)
        self.most_actions = int(self.actions.max())

        def number(turn: int, place: int, state: State) -> int:
            attacks = side.units[place].attacks(state[0])
            return numbers[attacks[turn % len(attacks)]]

        attacks = np.stack([side.by_state(partial(number, turn)) for turn in range(self.kinds.max())])
        self.rows = attacks * enemy.first_fallen
        self.targets = np.array([0, *(attack.targets for attack in enemy.faced)])[attacks]
        self.one_target = bool(self.targets.max() == 1)


class Line:
    """A side's standing units, in order and with no gaps, as their states."""

    def __init__(self, tactics: Tactics, fights: int) -> None:
        self.tactics, self.side = tactics, tactics.side
        units = len(self.side.units)
        self.states = np.repeat(self.side.starts[:, None], fights, axis=1)
        self.count = np.full(fights, units)
        self.next = np.zeros(fights, dtype=np.int64)  # the place after whoever acted last in the rotation
        self.turns = np.zeros((units + 1, fights), dtype=np.int64) if len(tactics.rows) > 1 else None
        self.ends = np.zeros(len(self.side.states), dtype=np.int64)  # how often a unit ended in each state

    def tally(self, states: Ints) -> None:
        self.ends += np.bincount(states.ravel() // self.side.stride, minlength=len(self.ends))

    def close_ranks(self, fights: Ints, places: Ints | int) -> None:
        last = int(self.count.take(fights).max()) - 1
        for place in range(int(np.min(places)), last):
            moving = fights if isinstance(places, int) else fights[places <= place]
            self.states[place][moving] = self.states[place + 1].take(moving)
        self.states[last][fights] = 0
        self.count[fights] -= 1
        self.next[fights] -= places < self.next.take(fights)

    def keep(self, fights: Ints) -> None:
        self.states = self.states.take(fights, axis=1)
        self.count, self.next = self.count.take(fights), self.next.take(fights)
        if self.turns is not None:
            self.turns = self.turns.take(fights, axis=1)

    def at(self, places: Ints, fights: Ints) -> Ints:
        return self.states.take(places * len(self.count) + fights)


class Batch:
    """A fight that ends is counted and its column dropped. An attack by or on nobody changes nothing."""

    def __init__(self, party: Tactics, foes: Tactics, fights: int, random: np.random.BitGenerator) -> None:
        self.party, self.foes = Line(party, fights), Line(foes, fights)
        self.random = random
        self.all = np.arange(fights)
        self.wins = self.drops = self.unfinished = 0

    def play_rounds(self, pause: Callable[[], None]) -> None:
        for _ in range(limits.FORECAST_ROUNDS):
            for line, enemy in ((self.party, self.foes), (self.foes, self.party)):
                for place in range(line.count.max()):
                    self._attack(line, line.states[place], enemy, None)
                if line is self.party and not len(self._retire()):
                    return
            pause()
        self._retire(everything=True)

    def play_spotlight(self, start_fear: int, pause: Callable[[], None]) -> None:
        party, fear = self.party, np.full(len(self.all), start_fear)
        for _ in range(limits.FORECAST_ROUNDS * len(party.side.units)):
            places = party.next * (party.next < party.count)
            party.next = places + 1
            flags = self.foes.side.flags.take(self._attack(party, party.at(places, self.all), self.foes, None))
            fear = np.minimum(fear + (flags >= FEAR), MOST_FEAR)
            self._gm_turn(np.flatnonzero((flags > 0) & (self.foes.count > 0)), fear)
            if not len(kept := self._retire()):
                return
            fear = fear.take(kept) if len(kept) < len(fear) else fear
            pause()
        self._retire(everything=True)

    def _gm_turn(self, fights: Ints, fear: Ints) -> None:
        """One action is free. A lap of the rotation gives one to each adversary that has more than the laps so far."""
        foes, tactics = self.foes, self.foes.tactics
        places, count = foes.next.take(fights), foes.count.take(fights)
        fear[fights] += 1
        for step in range(tactics.most_actions * int(count.max(initial=0))):
            places *= places < count
            acting, actors, after = fights, foes.at(places, fights), places + 1
            if step >= count.min():  # past the first lap, only the Relentless act
                acts = np.flatnonzero(tactics.actions.take(actors) * count > step)
                acting, actors = fights.take(acts), actors.take(acts)
                foes.next[acting] = after.take(acts)
            else:
                foes.next[acting] = after
            self._attack(foes, actors, self.party, acting)
            fear[acting] -= 1
            if not len(going := np.flatnonzero((fear.take(fights) > 0) & (tactics.most_actions * count > step + 1))):
                return
            fights, places, count = fights.take(going), after.take(going), count.take(going)

    def _attack(self, line: Line, actors: Ints, enemy: Line, fights: Ints | None) -> Ints:
        """`actors` attack, in `fights` or in all. Returns the table cells of the rolls against the first targets."""
        tactics, picked = line.tactics, self.all if fights is None else fights
        if line.turns is not None:
            units = line.side.unit.take(actors)
            turn = line.turns[units, picked]
            line.turns[units, picked] = (turn + 1) % tactics.kinds.take(actors)
            actors = actors + turn * tactics.rows.shape[1]
        rows = tactics.rows.take(actors)
        if tactics.one_target and not tactics.at_random:
            return self._strike(rows, enemy, fights, 0)
        count = enemy.count if fights is None else enemy.count.take(fights)
        if tactics.one_target:
            return self._strike(rows, enemy, picked, self._below(count))
        # From the back, so that closing ranks moves nobody who is still to be attacked.
        wanted, count, cells = tactics.targets.take(actors), count.copy(), np.zeros_like(rows)
        for place in reversed(range(count.max(initial=0))):
            draw = self._below(np.full(len(rows), place + 1)) if tactics.at_random else place
            chosen = np.flatnonzero((place < count) & (draw < wanted))
            cells[chosen] = self._strike(rows.take(chosen), enemy, picked.take(chosen), place)
            wanted[chosen] -= tactics.at_random
        return cells

    def _strike(self, rows: Ints, enemy: Line, fights: Ints | None, places: Ints | int) -> Ints:
        """One random number settles an attack: its low bits pick a pair in the row, and its size one of the pair."""
        side, states = enemy.side, enemy.states.ravel()
        where = slice(len(rows)) if fights is None else places * len(self.all) + fights
        random = self.random.random_raw(len(rows)).view(np.int64)
        cells = random & (side.stride - 2)
        cells += rows
        cells += states[where]
        cells += random > side.cuts.take(cells)
        states[where] = following = side.following.take(cells)
        if len(fell := (following >= side.first_fallen).nonzero()[0]):
            if enemy is self.party:
                enemy.tally(following.take(fell))
            enemy.close_ranks(
                fell if fights is None else fights.take(fell), places if isinstance(places, int) else places.take(fell)
            )
        return cells

    def _below(self, counts: Ints) -> Ints:
        """A random number from 0 up to each count."""
        halves = self.random.random_raw((len(counts) + 1) // 2).view(np.uint32)[: len(counts)]
        scaled: Ints = halves * counts
        scaled >>= 32
        return scaled

    def _retire(self, everything: bool = False) -> Ints:
        """Count the fights that are over, and carry on with the rest, whose old columns are returned."""
        over = (self.party.count == 0) | (self.foes.count == 0)
        if everything:
            self.unfinished += int(np.count_nonzero(~over))
            over[:] = True
        ended = over.nonzero()[0]
        if len(ended) * _RETIRE_SHARE < len(over):
            return self.all
        self.wins += int(np.count_nonzero(self.foes.count == 0))
        self.drops += int(np.count_nonzero(self.party.count.take(ended) < len(self.party.side.units)))
        self.party.tally(self.party.states.take(ended, axis=1))
        kept: Ints = (~over).nonzero()[0]
        self.party.keep(kept)
        self.foes.keep(kept)
        self.all = self.all[: len(kept)]
        return kept
