"""Trying groups of foes until enough have the grade and are unlike one another."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from woundmark.odds.forecasting.setup import summoned_by
from woundmark.odds.forecasting.workers import Workers
from woundmark.odds.prepare.suggesting.fitting import Fit, Group, Wanted, fit
from woundmark.odds.prepare.suggesting.lineups import Lineup, bodies, lineups, written
from woundmark.odds.prepare.suggesting.picking import Picker
from woundmark.odds.prepare.suggesting.variety import is_a_repeat, likeness
from woundmark.odds.prepare.trials import Clock, Stage
from woundmark.rules import Creature
from woundmark.rules.table import Summons, summons_finder
from woundmark.text import counted

_SPARE_GROUPS = 15  # that may be tried beyond those that are asked for
_CLEARLY_OFF = 0.75  # in grades, from the aim


class Search:
    """It goes in rounds, so that the number of cores changes nothing."""

    def __init__(self, wanted: Wanted, picker: Picker, fixed: Lineup, summons: Summons, clock: Clock) -> None:
        self._wanted, self._picker, self._fixed, self._clock = wanted, picker, fixed, clock
        self._finder = summons_finder(summons)
        self._seen: set[str] = set()  # line-ups
        self._found: list[Fit] = []
        self._is_hopeless = False  # the fixed foes are too much by themselves

    def run(self, count: int) -> list[Fit]:
        """The best first, and no two of the same kinds."""
        with Workers(partial(fit, self._wanted, self._clock), is_worth_it=count > 1) as workers:
            groups = self._groups(self._picker.groups())
            self._try(workers, islice(groups, count + _SPARE_GROUPS), count, self._unlike)
            if self._sure():
                self._try(workers, islice(self._groups(self._picker.repeats()), count), count, self._sure)
        return self._found

    def _try(
        self, workers: Workers[Group, list[Fit]], groups: Iterator[Group], count: int, good: Callable[[], list[Fit]]
    ) -> None:
        while not (self._is_hopeless or (self._seen and self._clock.is_up)):
            so_far = len(good())
            batch = list(islice(groups, max(0, count - so_far)))
            if not batch:
                return
            fits = {}
            self._clock.step = _step(so_far, count)
            for group, result in workers.do(batch):
                fits[id(group)] = result
                so_far += sum(each.is_sure for each in result)
                self._clock.step = _step(so_far, count)
            for each in (each for group in batch for each in fits[id(group)]):
                if not self._is_hopeless:
                    self._note(each)
            self._picker.found([picked(each, self._fixed) for each in self._unlike()])

    def _note(self, result: Fit) -> None:
        has_only_the_fixed = bodies(result.lineup) == bodies(self._fixed)
        if has_only_the_fixed and result.too_easy < -_CLEARLY_OFF:
            self._found, self._is_hopeless = [result], True
            return
        if not (result.is_sure or has_only_the_fixed):
            self._picker.missed(was_too_easy=result.too_easy > 0)
        if not result.never_ends:
            self._found = best_first([*self._found, result])

    def _groups(self, picks: Iterator[list[Creature]]) -> Iterator[Group]:
        """At first the fixed foes alone, and then each pick's line-ups, with none twice."""
        if self._fixed and not self._seen:
            yield self._group([self._fixed], [])
        for kinds in picks:
            every = lineups(self._fixed, kinds, len(self._wanted.scene.party))
            if new := [each for each in every if written(each) not in self._seen]:
                yield self._group(new, kinds)

    def _group(self, new: list[Lineup], kinds: list[Creature]) -> Group:
        summons = summoned_by([*(kind for kind, _ in self._fixed), *kinds], self._finder)
        group = Group(new, summons, self._picker.points, is_needed=not self._seen)
        self._seen.update(map(written, new))
        return group

    def _sure(self) -> list[Fit]:
        return [each for each in self._found if each.is_sure]

    def _unlike(self) -> list[Fit]:
        return unlike_ones(self._sure(), self._fixed)


def best_first(found: Iterable[Fit]) -> list[Fit]:
    best: dict[frozenset[str], Fit] = {}
    for each in sorted(found, key=lambda each: (0 if each.is_sure else abs(each.too_easy), bodies(each.lineup))):
        best.setdefault(picked(each, []), each)
    return list(best.values())


def most_varied(found: list[Fit], fixed: Lineup, count: int) -> list[Fit]:
    """Those that surely have the grade come first, and each is the least like those before it."""
    chosen = unlike_ones([each for each in found if each.is_sure], fixed)[:count]
    left = [each for each in found if each not in chosen]
    while left and len(chosen) < count:
        kinds = [picked(each, fixed) for each in chosen]
        chosen.append(min(left, key=lambda each: (not each.is_sure, likeness(picked(each, fixed), kinds))))
        left.remove(chosen[-1])
    return chosen


def unlike_ones(found: list[Fit], fixed: Lineup) -> list[Fit]:
    """One that is like several others gives way to them."""
    kinds = [picked(each, fixed) for each in found]
    kept: list[int] = []
    for place in sorted(range(len(found)), key=lambda at: sum(is_a_repeat(kinds[at], [each]) for each in kinds)):
        if not is_a_repeat(kinds[place], [kinds[each] for each in kept]):
            kept.append(place)
    return [found[place] for place in sorted(kept)]


def picked(found: Fit, fixed: Lineup) -> frozenset[str]:
    return frozenset(kind.name for kind, _ in found.lineup[len(fixed) :])


def _step(found: int, count: int) -> Stage:
    return Stage(found, count, f"Playing fights: {found} of {counted(count, 'encounter')} found")
