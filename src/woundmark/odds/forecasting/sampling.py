"""Playing batches of fights. Each fight has its own seed, so any process may play it, and variants face one luck."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from woundmark import limits
from woundmark.odds.forecasting.days import DayPlayer
from woundmark.odds.forecasting.deadline import OutOfTime, check_time
from woundmark.odds.forecasting.planning import Day
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.value import Appraiser

_SEEDS_PER_DAY = 2 * (limits.DAY + 1)


class Batch(NamedTuple):
    style: str
    first: int  # the number of its first fight
    fights: int
    with_what_ifs: bool = False
    stop_at: float = inf


def seed_of(day: Day, number: int) -> int:
    return (day.fights[0].setup.seed * 10**9 + number) * _SEEDS_PER_DAY


class Sampler:
    """Plays batches in this process, with no record. The first of `days` is the fight as it is."""

    def __init__(self, days: Sequence[Day]) -> None:
        self.days = days
        self.appraisers = [[Appraiser(day.rules, fight.setup) for fight in day.fights] for day in days]
        self._players: dict[tuple[int, str], DayPlayer] = {}

    def __reduce__(self) -> tuple[type["Sampler"], tuple[Sequence[Day]]]:
        return Sampler, (self.days,)

    def play(self, batch: Batch) -> list[Tally]:
        """A tally for each day that is played. Raises `OutOfTime`, and can play on afterwards."""
        check_time(batch.stop_at)
        self._stop_at(batch.stop_at)
        try:
            return self._play(batch)
        except OutOfTime:
            self._players.clear()  # they are in the middle of a fight
            raise
        finally:
            self._stop_at(inf)

    def play_if_in_time(self, batch: Batch) -> list[Tally]:
        """No tallies, if it is not."""
        try:
            return self.play(batch)
        except OutOfTime:
            return []

    def _stop_at(self, when: float) -> None:
        for of_a_day in self.appraisers:
            for appraiser in of_a_day:
                appraiser.stop_at = when

    def _play(self, batch: Batch) -> list[Tally]:
        played = len(self.days) if batch.with_what_ifs else 1
        players = [self._player(place, batch.style) for place in range(played)]
        tallies = [Tally() for _ in players]
        for number in range(batch.first, batch.first + batch.fights):
            seed = seed_of(self.days[0], number)
            unchanged = players[0].play(seed, tallies[0])
            for place in range(1, played):
                tallies[place].compare(players[place].play(seed, tallies[place]), unchanged)
        return tallies

    def _player(self, place: int, style: str) -> DayPlayer:
        if (place, style) not in self._players:
            self._players[place, style] = DayPlayer(self.days[place], self.appraisers[place], style)
        return self._players[place, style]
