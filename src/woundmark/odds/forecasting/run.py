"""The chances of a whole fight or a day, by the model in the manual."""

import os
import time
from collections.abc import Callable, Sequence
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed, WoundmarkError
from woundmark.odds.forecasting.days import ending_of, tracks_of
from woundmark.odds.forecasting.deadline import OutOfTime, deadline_in, with_overtime
from woundmark.odds.forecasting.grades import grade_of
from woundmark.odds.forecasting.planning import Day, Encounter, RunOptions, Variant, check_size, in_what_if, plan
from woundmark.odds.forecasting.report import Forecast, report
from woundmark.odds.forecasting.sampling import Batch, Sampler, seed_of
from woundmark.odds.forecasting.setup import STYLES
from woundmark.odds.forecasting.story import Story, Storyteller
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.workers import Workers
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.table import Summons
from woundmark.text import counted, exactly, in_range
from woundmark.words.forecast import LAST_REST, NO_LOSS

__all__ = ["Encounter", "Forecast", "Progress", "Variant", "forecast"]


class _Margins(NamedTuple):
    """Where a forecast stops by default."""

    clear: float  # if the grade is the same throughout it
    doubtful: float


_OF_ONE_FIGHT = _Margins(0.02, 0.015)
_OF_SEVERAL = _Margins(0.025, 0.02)  # a day, or what-ifs
_OF_OTHER_STYLES = 0.04
_FIRST_LOOK = 300  # fights, from which the number that a margin needs is worked out
_FIRST_LOOK_AT_OTHER_STYLES = 100
_GROWTH_IN_DOUBT = 1.25
_USUAL = 2_500  # fights, that the default margins come to
_TRIAL = 10  # fights, to learn cheaply whether they end at all
_BATCH_CREATURES = 160  # a batch has as many fights as make this many creatures
_MOST_BATCHES = 2_000  # of a style, that wait at once
_WORTH_A_PROCESS = 10_000  # fights times creatures: about a second's work
_LOSING_TRIES = 200


class Progress(NamedTuple):
    """The figures so far."""

    done: int
    total: int
    win: float
    any_drop: float
    margin: float


def forecast(
    creatures: Sequence[Creature] | Scene,
    rules: Ruleset,
    *,
    then: Sequence[Encounter | str] = (),
    what_if: Sequence[Variant] = (),
    name: str = "The first fight",
    short_rests: int = 0,
    turns: str | None = None,
    targeting: str = "spread",
    gm: str | None = None,
    fear: int | None = None,
    fights: int | None = None,
    seed: int | None = None,
    story: bool | Literal["loss"] = False,
    library: Summons | None = None,
    seconds: float = limits.FORECAST_SECONDS,
    first_entry: int = 1,
    progress: Callable[[int], None] = lambda done: None,
    watch: Callable[[Progress], None] = lambda so_far: None,
) -> Forecast:
    """Fight the standing characters against the standing adversaries, from how things stand.

    `then` makes it a day, with later fights, and rests such as "short". Each of `what_if` faces the same dice.
    With neither `gm` nor `fights`, all three styles are played. `library` holds whatever may be summoned.
    `progress` and `watch` are called often, with the fights done and the figures so far. Either may raise, to stop.
    """
    deadline = deadline_in(seconds)
    check_size(len(then), len(what_if))
    if fights is not None:
        in_range(fights, "The number of fights", 1, limits.FIGHTS)
    style = exactly(gm or "standard", STYLES, "GM's style")
    choices = RunOptions(chosen_seed(seed), turns, targeting, style, first_entry, with_overtime(deadline))
    scene = creatures if isinstance(creatures, Scene) else Scene(tuple(creatures))
    day, opener = plan(Variant(name, scene, rules, then, library, short_rests), choices, fear)
    if story and day.fights[0].rests:
        raise BadInput("A story tells the first fight from how things stand, so the day cannot start with a rest.")
    sampler = Sampler([day, *(_what_if(variant, choices) for variant in what_if)])

    def tell_progress(so_far: Progress) -> None:
        progress(so_far.done)
        watch(so_far)

    run = _Run(sampler, style, fights, deadline, plays_every_style=gm is None and fights is None)
    told = None
    if story is True:
        told, tally = _tell(opener, sampler, style, 0, deadline)
        if day.is_one_fight and not what_if:
            run.main.add(tally)
    run.play(tell_progress)
    if story == "loss":
        told = _a_loss(opener, sampler, style, run.main, deadline + seconds)
    run.main.used |= opener.situation.tally.used
    found = report(sampler.days, style, run.tallies, cut_short=run.is_cut_short)
    if then and isinstance(then[-1], str):
        found = replace(found, assumptions=[*found.assumptions, LAST_REST])
    if story and told is None:
        return replace(found, assumptions=[*found.assumptions, NO_LOSS])
    return replace(found, story=told)


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(4)) % 10**6
    return in_range(seed, "The seed", 0, limits.INTEGER)


def _what_if(variant: Variant, choices: RunOptions) -> Day:
    try:
        day, _ = plan(variant, choices)
    except OutOfTime:
        raise
    except WoundmarkError as error:
        raise in_what_if(variant.name, error) from None
    return day


class _Run:
    """Plays fights until there are enough. It looks only at fixed counts, so a seed gives one answer on any machine."""

    def __init__(
        self, sampler: Sampler, style: str, fights: int | None, deadline: float, *, plays_every_style: bool
    ) -> None:
        self._sampler = sampler
        self._style = style
        self._fights = fights
        self._deadline = deadline
        self.tallies = {style: [Tally() for _ in sampler.days]}  # by style, and then for each day
        if plays_every_style:
            self.tallies |= {other: [Tally()] for other in STYLES if other != style}
        self.main = self.tallies[style][0]
        self.is_cut_short = False
        self._creatures = sum(len(fight.setup.scene.creatures) for day in sampler.days for fight in day.fights)

    def play(self, watch: Callable[[Progress], None]) -> None:
        is_long = (self._fights or _USUAL) * self._creatures >= _WORTH_A_PROCESS
        warm_up = [self._batch(self._style, 0, 1)]  # so that no batch waits while abilities are weighed
        with Workers(self._sampler.play_if_in_time, is_worth_it=is_long, warm_up=warm_up, in_hand=2) as workers:
            self._try_a_few()
            while not self.is_cut_short:
                wanted = {style: self._wanted(style) for style in self.tallies}
                batches = self._batches(wanted)
                if not batches:
                    return
                for batch, tallies in workers.do(batches):
                    if tallies:
                        self._add(batch, tallies)
                    main = self.main
                    watch(Progress(main.fights, wanted[self._style], main.win, main.any_drop, main.margin))
                    if time.monotonic() > self._deadline:
                        self.is_cut_short = True
                        break

    def _try_a_few(self) -> None:
        """One at a time, since a large fight is slow."""
        if not self.main.fights:
            first = self._batch(self._style, 0, 1)._replace(stop_at=with_overtime(self._deadline))
            self._add(first, self._sampler.play(first))
        while self.main.fights < min(_TRIAL, self._fights or _TRIAL):
            batch = self._batch(self._style, self.main.fights, 1)
            tallies = self._sampler.play_if_in_time(batch)
            if not tallies:
                self.is_cut_short = True
                break
            self._add(batch, tallies)
        if self.main.unfinished == self.main.fights:
            raise NotAllowed(
                f"This fight does not end: in {counted(self.main.fights, 'try', 'tries')}, neither side went down. "
                "Look for immunities, or for damage too low to hurt."
            )

    def _add(self, batch: Batch, tallies: list[Tally]) -> None:
        for total, more in zip(self.tallies[batch.style], tallies, strict=True):
            total.add(more)

    def _batch(self, style: str, first: int, fights: int) -> Batch:
        return Batch(style, first, fights, with_what_ifs=style == self._style, stop_at=self._deadline)

    def _batches(self, wanted: dict[str, int]) -> list[Batch]:
        """The next fights of each style, mingled so that a time limit cuts them all short alike."""
        size = max(1, _BATCH_CREATURES // self._creatures)
        batches = []
        for style, fights in wanted.items():
            done = self.tallies[style][0].fights
            for first in range(done, min(fights, done + _MOST_BATCHES * size), size):
                batches.append(self._batch(style, first, min(size, fights - first)))
        return sorted(batches, key=lambda batch: batch.first / wanted[batch.style])

    def _wanted(self, style: str) -> int:
        """How many fights of that style there should be by the next look."""
        if self._fights is not None:
            return self._fights
        tallies, days = self.tallies[style], self._sampler.days
        if style != self._style:
            return _needed_for(_OF_OTHER_STYLES, tallies[0], _FIRST_LOOK_AT_OTHER_STYLES)
        margins = _OF_ONE_FIGHT if len(days) == 1 and days[0].is_one_fight else _OF_SEVERAL
        wanted = max(_needed_for(margins.clear, tally, _FIRST_LOOK) for tally in tallies)
        if wanted > self.main.fights or _has_clear_grade(self.main, days[0].full):
            return wanted
        return min(ceil(self.main.fights * _GROWTH_IN_DOUBT), _needed_for(margins.doubtful, self.main, _FIRST_LOOK))


def _needed_for(margin: float, tally: Tally, first_look: int) -> int:
    if tally.fights < first_look:
        return first_look
    return max(tally.fights, ceil(tally.fights * (tally.margin / margin) ** 2))


def _has_clear_grade(tally: Tally, full: int) -> bool:
    win, any_drop, cost = tally.win, tally.any_drop, tally.cost(full)
    of_win, of_drop, of_cost = (
        tally.chance_margin(tally.wins),
        tally.chance_margin(tally.drops),
        tally.cost_margin(full),
    )
    at_best = grade_of(win + of_win, any_drop - of_drop, cost - of_cost)
    at_worst = grade_of(win - of_win, min(1.0, any_drop + of_drop), cost + of_cost)
    return at_best == at_worst


def _tell(opener: Storyteller, sampler: Sampler, style: str, number: int, deadline: float) -> tuple[Story, Tally]:
    """The day's first fight, and a tally of that alone."""
    day = sampler.days[0]
    teller = Storyteller(day.rules, sampler.appraisers[0][0], style, seed_of(day, number), opener.entry)
    teller.lines, teller.script = list(opener.lines), list(opener.script)
    story = teller.tell(max(deadline, time.monotonic() + limits.STORY_SECONDS))
    tally = teller.situation.tally
    tally.count(ending_of(teller.situation, tracks_of(day.party), teller.turns))
    return story, tally


def _a_loss(opener: Storyteller, sampler: Sampler, style: str, tally: Tally, deadline: float) -> Story | None:
    """A fight is found quickly with no record, and then told from the same dice."""
    first_fight = tally.day[0] if tally.day else tally
    if first_fight.wins == first_fight.fights:
        return None
    tries = 0
    for number in range(4 * tally.fights):
        played = sampler.play_if_in_time(Batch(style, number, 1, stop_at=with_overtime(deadline)))
        if played and not (played[0].day[0] if played[0].day else played[0]).wins:
            story, _ = _tell(opener, sampler, style, number, deadline)
            if not story.won:
                return story
            tries += 1
        if tries > _LOSING_TRIES or time.monotonic() > deadline:
            break
    return None
