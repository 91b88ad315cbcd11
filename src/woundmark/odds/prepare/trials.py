"""Trying a fight on the forecast's own model, a few fights at a time."""

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from woundmark.odds.forecasting.deadline import OutOfTime, deadline_in, with_overtime
from woundmark.odds.forecasting.planning import RunOptions, Variant, plan
from woundmark.odds.forecasting.report import Forecast, report
from woundmark.odds.forecasting.sampling import Batch, Sampler
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.value import Worth
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.model.creature import copy_names
from woundmark.rules.table import Summons

_STYLE = "standard"
_TRIES_TO_END = 5
_MOST_IN_AN_AREA = 5

# What moves are worth, by the number of foes. To weigh them costs as much as 80 fights, so like trials share it.
Appraisals = dict[int, dict[Hashable, Worth]]


class Stage(NamedTuple):
    """How far long work has got."""

    done: int
    total: int
    text: str


class Clock:
    """Tells of progress, and knows when time is up. In another process it tells nobody."""

    def __init__(self, seconds: float, progress: Callable[[Stage], None] | None = None) -> None:
        self.deadline = deadline_in(seconds)
        self._progress = progress
        self.step = Stage(0, 1, "")

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_progress": None}

    def tell(self) -> None:
        if self._progress:
            self._progress(self.step)

    @property
    def is_up(self) -> bool:
        return time.monotonic() > self.deadline


class Trial:
    """The scene's party against these foes, as a default forecast with that seed would play it."""

    def __init__(
        self, scene: Scene, foes: Sequence[Creature], rules: Ruleset, summons: Summons, seed: int, known: Appraisals
    ) -> None:
        scene = replace(scene, creatures=(*scene.creatures, *foes))
        self.day, _ = plan(Variant("", scene, rules, library=summons), RunOptions(seed))
        self._sampler = Sampler([self.day])
        self._sampler.appraisers[0][0].known = known.setdefault(min(len(foes), _MOST_IN_AN_AREA), {})
        self.tally = Tally()
        self.costs: list[float] = []  # of each fight

    def play_to(self, fights: int, clock: Clock) -> None:
        """It stops early if time is up or the fight does not end."""
        with suppress(OutOfTime):
            self._play_to(fights, clock, clock.deadline)

    def play_at_least(self, fights: int, clock: Clock) -> None:
        """Those without which there is no answer. They may go into overtime, and after that are refused."""
        self._play_to(fights, clock, with_overtime(clock.deadline))

    def _play_to(self, fights: int, clock: Clock, stop_at: float) -> None:
        while self.tally.fights < fights:
            if self.tally.fights >= _TRIES_TO_END and self.never_ends:
                return
            clock.tell()
            [one] = self._sampler.play(Batch(_STYLE, self.tally.fights, 1, stop_at=stop_at))
            self.tally.add(one)
            self.costs.append(one.boxes / self.day.full)

    @property
    def never_ends(self) -> bool:
        return 2 * self.tally.unfinished > self.tally.fights

    def report(self) -> Forecast:
        return report([self.day], _STYLE, {_STYLE: [self.tally]}, cut_short=False)


def copies(kinds: Iterable[tuple[Creature, int]]) -> list[Creature]:
    made = []
    for kind, count in kinds:
        made += [replace(kind, name=name, id=0, benched=False) for name in copy_names(kind.name, count, [])]
    return made
