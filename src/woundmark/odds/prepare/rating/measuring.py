"""An adversary's worth in one company: the Battle Points of ordinary foes that cost a party as much as it does."""

from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from msgspec import Struct

from woundmark.errors import NotAllowed
from woundmark.odds.forecasting.report import Forecast
from woundmark.odds.forecasting.tally import Z
from woundmark.odds.prepare.trials import Appraisals, Clock, Stage, Trial
from woundmark.rules import Creature, Ruleset, Scene

_ROUT = 0.1  # with fewer wins than this, a stronger foe could hardly cost more
_FEWEST_FIGHTS = 15  # for a margin that means something. They are played even if time is up.
_WEIGHED_IN_FULL = 3  # features. More of them share that many's fights.
_LEAST_SLOPE = 0.005  # the cost of a point. Near a rout that is small, and chance could make it 0.


class Figure(NamedTuple):
    value: float
    margin: float  # at 95%


class Company(Struct, frozen=True):
    """Ordinary foes, and whoever is tried beside them in turn."""

    party: Scene
    rules: Ruleset
    ordinary: list[Creature]
    tried: list[Creature]
    without_each_feature: list[list[Creature]]
    rungs: dict[float, list[Creature]]  # more ordinary foes, by their Battle Points, from 0 upward
    summons: dict[str, Creature]
    seed: int
    fights: int


class Measured(Struct, frozen=True):
    worth: Figure
    at_least: bool
    features: list[Figure]  # as many as there was time for
    forecast: Forecast


def measure(clock: Clock, company: Company) -> Measured:
    """Every line-up faces the same dice, so that fights can be compared one by one."""
    player = _Player(clock, company)
    itself = player.start(company.tried)
    if itself.never_ends:
        raise NotAllowed(f"A fight with {company.tried[0].kind_name} does not end. Look for immunities.")
    ladder = _Ladder(player, company.rungs, clock)
    fights = _FEWEST_FIGHTS
    ladder.find(itself, fights)
    while fights < company.fights and not clock.is_up:  # in steps, so that a time limit cuts all short alike
        fights = min(2 * fights, company.fights)
        itself.play_to(fights, clock)
        ladder.find(itself, fights)

    scale = ladder.scale()
    worth = scale.worth(itself.costs)
    at_least = itself.tally.win < _ROUT or worth.value > ladder.high + worth.margin
    features = []
    fights = company.fights * _WEIGHED_IN_FULL // max(_WEIGHED_IN_FULL, len(company.without_each_feature))
    for foes in company.without_each_feature:
        if clock.is_up:
            break
        without = player.trial(foes)
        without.play_to(max(fights, _FEWEST_FIGHTS), clock)
        if without.tally.fights >= _FEWEST_FIGHTS or not clock.is_up:
            features.append(scale.difference(itself.costs, without.costs))
    return Measured(worth, at_least, features, itself.report())


class _Player:
    def __init__(self, clock: Clock, company: Company) -> None:
        self._clock = clock
        self._company = company
        self._known = Appraisals()

    def trial(self, foes: list[Creature]) -> Trial:
        company, clock = self._company, self._clock
        done = clock.step.done + 1
        total = max(done + 1, 3 + len(company.without_each_feature))
        clock.step = Stage(done, total, f"Playing it in ordinary encounters: number {done}")
        foes = [*company.ordinary, *foes]
        return Trial(company.party, foes, company.rules, company.summons, company.seed, self._known)

    def start(self, foes: list[Creature]) -> Trial:
        """With the fewest fights played."""
        trial = self.trial(foes)
        trial.play_at_least(_FEWEST_FIGHTS, self._clock)
        return trial


class _Ladder:
    """The two rungs whose costs lie on either side of a trial's. Only those two get more fights."""

    def __init__(self, player: _Player, rungs: dict[float, list[Creature]], clock: Clock) -> None:
        self._player, self._rungs, self._clock = player, rungs, clock
        self._points = list(rungs)
        self._place = 0  # of the lower
        self._trials: dict[float, Trial] = {}

    @property
    def low(self) -> float:
        return self._points[self._place]

    @property
    def high(self) -> float:
        return self._points[self._place + 1]

    def find(self, trial: Trial, fights: int) -> None:
        while self._is_past(trial, self.high, fights) and self.high < self._points[-1]:
            self._place += 1
        while not self._is_past(trial, self.low, fights) and self._place:
            self._place -= 1

    def scale(self) -> "_Scale":
        return _Scale(self.low, self.high, self._trials[self.low].costs, self._trials[self.high].costs)

    def _is_past(self, trial: Trial, points: float, fights: int) -> bool:
        if points not in self._trials:
            self._trials[points] = self._player.start(self._rungs[points])
        rung = self._trials[points]
        rung.play_to(fights, self._clock)
        return fmean(trial.costs) > fmean(rung.costs) and rung.tally.win >= _ROUT


class _Scale:
    """From what a fight costs to Battle Points, along the straight line between two rungs."""

    def __init__(self, low: float, high: float, below: list[float], above: list[float]) -> None:
        self._low, self._span = low, high - low
        self._below, self._above = below, above
        self._slope = max(_LEAST_SLOPE, (fmean(above) - fmean(below)) / self._span)

    def worth(self, costs: list[float]) -> Figure:
        points = (fmean(costs) - fmean(self._below)) / self._slope
        share = points / self._span
        fights = zip(costs, self._below, self._above, strict=False)
        errors = [own - (1 - share) * below - share * above for own, below, above in fights]
        return Figure(self._low + points, _margin(errors) / self._slope)

    def difference(self, costs: list[float], others: list[float]) -> Figure:
        changes = [own - other for own, other in zip(costs, others, strict=False)]
        return Figure(fmean(changes) / self._slope, _margin(changes) / self._slope)


def mean_of(figures: list[Figure]) -> Figure:
    margin = sqrt(sum(each.margin**2 for each in figures)) / len(figures)
    return Figure(round(fmean(each.value for each in figures), 2), round(margin, 2))


def _margin(values: list[float]) -> float:
    return Z * sqrt(pvariance(values) / max(1, len(values) - 1))
