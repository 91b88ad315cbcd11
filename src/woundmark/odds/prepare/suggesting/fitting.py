"""Which of some line-ups has a grade. A few fights rule one out, and only one that may be right gets more."""

from msgspec import Struct

from woundmark.odds.forecasting.grades import NAMES
from woundmark.odds.forecasting.report import Forecast
from woundmark.odds.prepare.suggesting.danger import danger
from woundmark.odds.prepare.suggesting.lineups import Lineup, bodies, weight
from woundmark.odds.prepare.trials import Appraisals, Clock, Trial, copies
from woundmark.rules import Creature, Ruleset, Scene

_LOOKS = (30, 90, 250, 400)  # the fights after which a line-up is judged
_ENOUGH = 250  # for figures that are shown
# How far into each grade to aim. Mostly below its middle, since a smaller fight is a better one.
_AIMS = (0.65, 0.45, 0.4, 0.4, 0.4, 0.4)
_NEAR = 0.2  # to the aim, in grades
_SURE = 2.0  # standard errors that must lie within the grade


class Wanted(Struct, frozen=True):
    grade: str
    scene: Scene
    rules: Ruleset
    seed: int


class Group(Struct, frozen=True):
    lineups: list[Lineup]  # from the lightest up
    summons: dict[str, Creature]
    points: float  # a guess at the right one's weight
    is_needed: bool  # so one fight is played even if time is up


class Fit(Struct, frozen=True):
    lineup: Lineup
    summons: dict[str, Creature]
    forecast: Forecast
    is_sure: bool  # that it has the grade
    too_easy: float  # in grades, from the aim. Below 0 is too hard.
    never_ends: bool


def fit(wanted: Wanted, clock: Clock, group: Group) -> list[Fit]:
    """The smallest that was tried and surely has the grade. Failing that the nearest, whose figures may be rough.

    The list is empty if there was no time for one fight.
    """
    party, known = len(wanted.scene.party), Appraisals()
    left, points, tried = group.lineups, group.points, list[_Attempt]()
    while left and (not clock.is_up or (group.is_needed and not tried)):
        place = min(range(len(left)), key=lambda each: abs(weight(left[each], party) - points))
        attempt = _Attempt(wanted, left[place], group.summons, known)
        if group.is_needed and not tried:
            attempt.trial.play_at_least(1, clock)
        attempt.play_while_near(clock)
        if not attempt.trial.costs:
            break
        tried.append(attempt)
        if attempt.is_sure or attempt.trial.never_ends:
            break
        left = left[place + 1 :] if attempt.too_easy > 0 else left[:place]
        points = weight(attempt.lineup, party) * 1.6**attempt.too_easy
    for attempt in sorted(tried, key=lambda each: (each.too_easy > 2 * _NEAR, bodies(each.lineup))):
        for fights in _LOOKS:
            if attempt.has_the_grade and not attempt.is_sure:
                attempt.trial.play_to(fights, clock)
        if attempt.is_sure:
            return [attempt.result()]
    tried.sort(key=lambda each: (round(abs(each.too_easy), 1), bodies(each.lineup)))
    return [each.result() for each in tried[:1]]


def with_full_figures(wanted: Wanted, clock: Clock, found: Fit) -> Fit:
    """The same line-up, with fights enough to show, if there is time."""
    if found.forecast.fights >= _ENOUGH or clock.is_up:
        return found
    attempt = _Attempt(wanted, found.lineup, found.summons, Appraisals())
    attempt.trial.play_to(_ENOUGH, clock)
    return attempt.result() if attempt.trial.tally.fights >= found.forecast.fights else found


class _Attempt:
    def __init__(self, wanted: Wanted, lineup: Lineup, summons: dict[str, Creature], known: Appraisals) -> None:
        self.lineup = lineup
        self.trial = Trial(wanted.scene, copies(lineup), wanted.rules, summons, wanted.seed, known)
        self._summons = summons
        self._grade = NAMES.index(wanted.grade)
        self._aim = _AIMS[self._grade]

    def play_while_near(self, clock: Clock) -> None:
        for fights in _LOOKS:
            self.trial.play_to(fights, clock)
            if clock.is_up:
                return
            is_near = self._into_grade(1) >= self._aim - _NEAR and self._into_grade(-1) <= self._aim + _NEAR
            if self.is_sure or not is_near:
                return

    @property
    def too_easy(self) -> float:
        return self._aim - self._into_grade()

    @property
    def has_the_grade(self) -> bool:
        return 0 <= self._into_grade() <= 1

    @property
    def is_sure(self) -> bool:
        is_within = self._into_grade(-_SURE) >= 0 and self._into_grade(_SURE) <= 1
        return is_within and self.trial.tally.fights >= _ENOUGH and not self.trial.never_ends

    def result(self) -> Fit:
        return Fit(self.lineup, self._summons, self.trial.report(), self.is_sure, self.too_easy, self.trial.never_ends)

    def _into_grade(self, errors: float = 0.0) -> float:
        return danger(self.trial.tally, self.trial.day.full, errors) - self._grade
