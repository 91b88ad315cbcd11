"""`seconds` holds however long a fight is. The clock here goes on a millisecond whenever it is looked at."""

from itertools import count

import pytest

from woundmark import DAGGERHEART as D
from woundmark import NotAllowed, Scene, odds
from woundmark.odds.forecasting import deadline
from woundmark.odds.forecasting.planning import Variant
from woundmark.odds.prepare.trials import Trial

from .test_suggesting import LIBRARY, PAIR

ANN = D.character("Ann", hp=12, evasion=30, attack="1 phy", to_hit=30)
WALL = D.adversary("Wall", role="solo", tier=1, hp=150, difficulty=1, attack="1 phy", to_hit=-30)  # 150 rounds


@pytest.fixture(autouse=True)
def ticks(monkeypatch):
    ticks = count()
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 1_000)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)  # another process has its own clock
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    return ticks


def test_a_fight_is_given_up_when_time_runs_out(ticks):
    found = odds.forecast([ANN, WALL], D, seconds=0.3, seed=1)
    assert 1 <= found.fights < 10
    assert 300 < next(ticks) < 310


@pytest.mark.parametrize(
    "ask",
    [
        lambda: odds.forecast([ANN, WALL], D, seconds=0, seed=1),
        lambda: odds.forecast([ANN, WALL], D, seconds=0, seed=1, what_if=[Variant("", Scene.of(ANN, WALL), D)] * 10),
        lambda: odds.rate(WALL, D, seconds=0, seed=1),
        lambda: odds.suggest("easy", [ANN], [WALL], D, seconds=0, seed=1),
    ],
)
def test_with_nothing_to_answer_with_after_overtime_it_asks_for_more_seconds(ask, ticks, monkeypatch):
    monkeypatch.setattr(deadline, "OVERTIME", 0.01)
    with pytest.raises(NotAllowed, match=r"^Time ran out") as refusal:
        ask()
    assert refusal.value.needs == "seconds"
    assert next(ticks) < 20


def test_a_search_begins_no_other_group_when_time_is_up(monkeypatch):
    begun, begin = [], Trial.__init__
    monkeypatch.setattr(Trial, "__init__", lambda *given: begun.append(begin(*given)))
    found = odds.suggest("fair", PAIR, LIBRARY, D, count=10, seconds=0, seed=1)
    assert (len(begun), len(found.suggestions)) == (1, 1)
