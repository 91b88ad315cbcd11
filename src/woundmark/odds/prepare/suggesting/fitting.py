"""How many of each kind give a grade. A few fights rule a line-up out, and only one that may be right gets more."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.odds.budget import role_cost
from woundmark.odds.forecasting.grades import NAMES
from woundmark.odds.forecasting.report import Forecast
from woundmark.odds.prepare.suggesting.danger import danger
from woundmark.odds.prepare.suggesting.kinship import FoeProfile
from woundmark.odds.prepare.trials import Appraisals, Clock, Trial, copies
from woundmark.rules import Creature, Ruleset, Scene

Counts = tuple[int, ...]

_LOOKS = (30, 90, 250, 400)  # the fights after which a line-up is judged
_ENOUGH = 250  # for figures that are shown
_TRIES = 6
_STRIDE = 1.2  # the weight that is needed grows faster than the danger, since only a few foes act in a turn
_OUT_OF_REACH = 1.15  # times a cast's heaviest line-up
_MIDDLE = 0.3  # how far from a grade's middle is near enough
_SURE = 2.0  # standard errors that must lie within the grade
_PER_TIER = 1.7  # a first guess at how much more a foe weighs than one of the tier below
# How many of a kind a GM sets against four characters. Minions are counted in groups.
_USUAL = {"bruiser": 1.3, "horde": 1.5, "minion": 1.5, "support": 0.8, "social": 0.5, "leader": 0.3, "solo": 0.3}
_USUAL_OTHERWISE = 2.0
_MOST_TIMES_USUAL = 2
_CROWD, _LARGEST_CROWD = 1.5, 2.0  # foes for each character, with a group of Minions as one
_MOST_IN_A_THRONG = 12  # of each kind


class Cast(Struct, frozen=True):
    """Kinds of foe to be fitted to a grade. The first of them have `fixed` counts."""

    scene: Scene
    rules: Ruleset
    tier: int  # the party's
    kinds: list[Creature]
    fixed: Counts
    summons: dict[str, Creature]
    grade: str
    points: float  # a first guess
    seed: int
    is_a_throng: bool = False  # it may have more foes than a GM likes to run


class Fit(Struct, frozen=True):
    counts: Counts
    forecast: Forecast
    is_sure: bool  # that it has the grade
    too_easy: float  # in grades, from the middle of the one that is wanted. Below 0 is too hard.
    is_at_an_end: bool  # no line-up of these kinds lies further that way
    never_ends: bool


def fit(clock: Clock, cast: Cast) -> Fit:
    """The best line-up that was tried. If that is not of the grade, its figures may be rough."""
    sizes, aim, known = _Sizes(cast), _aim(cast), Appraisals()
    trials: dict[Counts, Trial] = {}
    counts: Counts | None = sizes.near(cast.points)
    while counts is not None:
        trial = trials[counts] = _trial(cast, counts, known)
        if _plays_to(trial, aim, clock) or len(trials) == _TRIES or clock.is_up or trial.never_ends:
            break
        counts = sizes.next({each: _danger(tried) for each, tried in trials.items()}, aim)
    counts = min(trials, key=lambda each: (not _is_sure(trials[each], aim), abs(_danger(trials[each]) - aim)))
    best = trials[counts]
    for fights in _LOOKS:
        if abs(_danger(best) - aim) < 0.5 and not _is_sure(best, aim):
            best.play_to(fights, clock)
    too_easy = aim - _danger(best)
    is_at_an_end = abs(too_easy) > _MIDDLE and all((aim - _danger(each)) * too_easy > 0 for each in trials.values())
    return Fit(counts, best.report(), _is_sure(best, aim), too_easy, is_at_an_end, best.never_ends)


def fit_to_show(clock: Clock, cast: Cast, found: Fit) -> Fit:
    """The same line-up, with fights enough for its figures, if there is time."""
    if found.forecast.fights >= _ENOUGH or clock.is_up:
        return found
    trial, aim = _trial(cast, found.counts, Appraisals()), _aim(cast)
    trial.play_to(_ENOUGH, clock)
    if trial.tally.fights < found.forecast.fights:
        return found
    return replace(found, forecast=trial.report(), is_sure=_is_sure(trial, aim), too_easy=aim - _danger(trial))


def _aim(cast: Cast) -> float:
    return NAMES.index(cast.grade) + 0.5


def _trial(cast: Cast, counts: Counts, known: Appraisals) -> Trial:
    return Trial(cast.scene, copies(zip(cast.kinds, counts, strict=True)), cast.rules, cast.summons, cast.seed, known)


def _plays_to(trial: Trial, aim: float, clock: Clock) -> bool:
    """Whether it is surely of the grade, and near its middle."""
    for fights in _LOOKS:
        trial.play_to(fights, clock)
        is_too_hard = _danger(trial, -1) > aim + _MIDDLE and aim + 1 < len(NAMES)
        if is_too_hard or _danger(trial, 1) < aim - _MIDDLE:
            return False
        if _is_sure(trial, aim):
            return True
    return False


def _is_sure(trial: Trial, aim: float) -> bool:
    is_within = _danger(trial, -_SURE) > aim - 0.5 and _danger(trial, _SURE) <= aim + 0.5
    return is_within and trial.tally.fights >= _ENOUGH and not trial.never_ends


def _danger(trial: Trial, errors: float = 0.0) -> float:
    return danger(trial.tally, trial.day.full, errors)


class _Sizes:
    """A cast's line-ups, by their weight: Battle Points, with more for a higher tier and less for a lower."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._party = len(cast.scene.party)
        self._free = range(len(cast.fixed), len(cast.kinds))
        self._weights = [self._weight_of_one(kind) for kind in cast.kinds]
        self._most = [self._most_of(place) for place in range(len(cast.kinds))]
        most = sum(self._most[place] * self._weights[place] for place in self._free) + self._weight(cast.fixed)
        every = {self._filled(most * step / 150) for step in range(151)}
        self._lineups = sorted((each for each in every if sum(each) + self._party < limits.SCENE), key=self._order)

    def near(self, weight: float) -> Counts:
        return min(self._lineups, key=lambda each: abs(self._weight(each) - weight), default=self._filled(0))

    def next(self, tried: dict[Counts, float], aim: float) -> Counts | None:
        """One between those that were too easy and too hard, if there is one."""
        found = [(self._weight(counts), danger) for counts, danger in tried.items()]
        below = max((each for each in found if each[1] < aim), default=None)
        above = min((each for each in found if each[1] >= aim), default=None)
        if below and above:
            wanted = below[0] + (above[0] - below[0]) * (aim - below[1]) / (above[1] - below[1])
        else:
            weight, danger = below or min(found)
            wanted = weight * ((aim + 1) / (danger + 1)) ** _STRIDE
            if below and wanted > _OUT_OF_REACH * max(map(self._weight, self._lineups), default=0):
                return self.near(wanted) if self._cast.is_a_throng and self.near(wanted) not in tried else None
        least, most = below[0] if below else 0, above[0] if above else float("inf")
        between = [each for each in self._lineups if least <= self._weight(each) <= most and each not in tried]
        return min(between, key=lambda each: abs(self._weight(each) - wanted), default=None)

    def _filled(self, weight: float) -> Counts:
        """It adds whichever kind fits and is furthest below its usual number, or to a crowd the weightiest."""
        counts = [*self._cast.fixed, *(0 for _ in self._free)]
        if not self._cast.fixed:
            counts[0] = self._step(0)
        while True:
            room = weight - self._weight(tuple(counts))
            fitting = [place for place in self._free if self._fits(place, counts[place], room)]
            crowd = sum(count / self._step(each) for each, count in enumerate(counts)) / self._party
            if not fitting or (crowd >= _LARGEST_CROWD and not self._cast.is_a_throng):
                return tuple(counts)
            place = min(fitting, key=lambda each: counts[each] / self._usual(each))
            if _CROWD <= crowd < _LARGEST_CROWD:
                place = max(fitting, key=lambda each: (counts[each] == 0, self._step(each) * self._weights[each]))
            counts[place] += self._step(place)

    def _fits(self, place: int, count: int, room: float) -> bool:
        step = self._step(place)
        return count + step <= self._most[place] and step * self._weights[place] <= room + 1e-9

    def _step(self, place: int) -> int:
        return max(2, self._party) if self._cast.kinds[place].role_name == "minion" else 1

    def _usual(self, place: int) -> float:
        usual = _USUAL.get(self._cast.kinds[place].role_name, _USUAL_OTHERWISE)
        return usual * self._step(place) * (1 if self._step(place) > 1 else self._party / 4)

    def _most_of(self, place: int) -> int:
        is_one_of_a_kind = FoeProfile(self._cast.kinds[place]).is_one_of_a_kind
        if self._cast.is_a_throng and (len(self._cast.kinds) == 1 or not is_one_of_a_kind):
            return _MOST_IN_A_THRONG * self._step(place)
        if is_one_of_a_kind:
            return 1
        if self._step(place) > 1:
            return 2 * self._step(place)
        return ceil(_MOST_TIMES_USUAL * self._usual(place))

    def _weight_of_one(self, kind: Creature) -> float:
        if kind.environment:
            return 0
        tiers_above = 0 if kind.tier is None else kind.tier - self._cast.tier
        points = 1 / self._party if kind.role_name == "minion" else role_cost(kind.role_name)
        return points * _PER_TIER**tiers_above

    def _weight(self, counts: Counts) -> float:
        return sum(count * weight for count, weight in zip(counts, self._weights, strict=False))

    def _order(self, counts: Counts) -> tuple[int, Counts]:
        """Of two that weigh the same, the one with more kinds comes first."""
        return counts.count(0), counts
