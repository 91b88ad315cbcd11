"""Each kind of countdown that the GM can start."""

import pytest

from tests.rules.table import Table, hero
from woundmark import BadInput


@pytest.mark.parametrize(
    ("rolled", "progress", "consequence"),
    [("critical", 3, 0), ("12 hope", 2, 0), ("12 fear", 1, 1), ("5 hope", 0, 2), ("5 fear", 0, 3)],
)
def test_a_roll_moves_each_kind_by_how_it_went(rolled, progress, consequence):
    table = Table(hero("Ann"))
    for kind in ("standard", "progress", "consequence", "manual"):
        table.do("add_countdown", kind, 8, kind=kind)
    table.check("Ann", rolled=rolled)
    assert table.countdowns == {"standard": 7, "progress": 8 - progress, "consequence": 8 - consequence, "manual": 8}


@pytest.mark.parametrize(("change", "starts"), [(0, [2, 2]), (1, [3, 4]), (-1, [1, 0])])
def test_a_loop_can_start_higher_or_lower_each_time(change, starts):
    table = Table(hero("Ann"))
    table.do("add_countdown", "Tide", 2, loop=True, change=change)
    assert [table.do("tick", "Tide", 9).scene.countdowns[0].left for _ in starts] == starts


def test_a_loop_of_dice_is_rolled_each_time_and_in_secret_if_it_is_hidden():
    table = Table(hero("Ann"))
    table.do("add_countdown", "Fuse", "1d6", loop=True, hidden=True, dice="4")
    assert table.countdowns == {"Fuse": 4}
    played = table.do("tick", "Fuse", 4, dice="6")
    assert table.countdowns == {"Fuse": 6}
    assert "Rolled for Fuse" in table.text
    assert all(beat.secret for beat in played.beats)


def test_setting_one_keeps_its_place_and_starts_no_loop():
    table = Table(hero("Ann"))
    table.do("add_countdown", "Tide", 2, loop=True)
    table.do("add_countdown", "Heads", 3, kind="manual")
    table.do("set_countdown", "heads", 5)
    table.do("set_countdown", "tide", 0)
    assert list(table.countdowns.items()) == [("Tide", 0), ("Heads", 5)]


@pytest.mark.parametrize("start", [0, "0", "1d4-9", "soon"])
def test_it_must_start_above_0(start):
    with pytest.raises(BadInput):
        Table(hero("Ann")).do("add_countdown", "Fuse", start)
