"""Playing batches of fights. Each batch has its own seed, so any process may play it."""

from random import Random
from typing import NamedTuple

from woundmark.dice import RandomDice
from woundmark.odds.forecasting.arena import Arena
from woundmark.odds.forecasting.decider import TacticalDecider
from woundmark.odds.forecasting.performer import Performer
from woundmark.odds.forecasting.setup import STYLES, Setup
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.turns import Turns
from woundmark.odds.forecasting.value import Appraiser
from woundmark.rules import Ruleset
from woundmark.rules.engine import Decider


class Batch(NamedTuple):
    style: str
    first: int  # the number of its first fight
    fights: int


def seed_of(setup: Setup, batch: Batch) -> int:
    """That of its dice. The next number seeds the tactics' own chance."""
    return ((setup.seed * len(STYLES) + STYLES.index(batch.style)) * 10**9 + batch.first) * 2


class Sampler:
    """Plays batches in this process, with no record."""

    def __init__(self, rules: Ruleset, setup: Setup) -> None:
        self.rules = rules
        self.setup = setup
        self.appraiser = Appraiser(rules, setup)
        self._by_style: dict[str, tuple[Arena, Turns]] = {}

    def play(self, batch: Batch) -> Tally:
        if batch.style not in self._by_style:
            self._by_style[batch.style] = self._prepare(batch.style)
        arena, turns = self._by_style[batch.style]
        situation, seed = turns.situation, seed_of(self.setup, batch)
        arena.dice, situation.random = RandomDice(seed), Random(seed + 1).random
        situation.tally, situation.is_lucky = Tally(), False
        for _ in range(batch.fights):
            arena.reset()
            turns.play()
        return situation.tally

    def _prepare(self, style: str) -> tuple[Arena, Turns]:
        arena = Arena(self.rules, self.setup, RandomDice(0), Decider())
        situation = Situation(arena, self.appraiser, style)
        arena.decider = TacticalDecider(situation)
        return arena, Turns(situation, Performer(situation))
