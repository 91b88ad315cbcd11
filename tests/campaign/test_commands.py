from contextlib import suppress

import pytest

from woundmark import BadInput, NotAllowed, OverLimit, Sheet, WoundmarkError
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c
from woundmark.errors import Stale


def hp(table, *names):
    return [table.creature(name).hp.left for name in names]


def test_a_choice_the_log_and_redo_survive_a_restart(table):
    for command in (c.Hit("brak", 16), c.Hit("mira", 6), c.Undo()):
        table.execute(command)
    with Campaign.open("campaign.woundmark") as again:
        assert again.log() == table.log()
        again.execute(c.Redo())
        again.execute(c.Choose("brak", 1))
    assert hp(table, "brak", "mira") == [5, 3]


def test_one_roll_is_full_for_some_and_half_for_others(table):
    table.execute(c.Hit("ogre", "2d8+4", also=("brak",), also_half=("mira",), direct=True, dice="4,8"))
    assert hp(table, "ogre", "brak", "mira") == [96, 4, 3]


def test_overflow(table):
    table.execute(c.Add(Sheet("Rat", minion=3, evasion=10), library=True))
    table.execute(c.Spawn("rat", 3))
    with pytest.raises(NotAllowed, match="1 more Minion"):
        table.execute(c.Hit("rat1", 5, overflow=("rat2", "rat3")))
    table.execute(c.Hit("rat1", 5, overflow=("rat3",)))
    table.execute(c.EndScene())
    assert [creature.name for creature in table.scene()] == ["Brak", "Mira", "Ogre", "Rat 2"]


def test_overflow_reaches_only_minions_that_the_attack_would_hit(table):
    for name, difficulty in (("Rat", 10), ("Bat", 20)):
        table.execute(c.Add(Sheet(name, minion=3, evasion=difficulty)))
    with pytest.raises(NotAllowed, match="would not hit Bat"):
        table.execute(c.Attack("brak", "rat", overflow=("bat",), dice="6,5,8"))


def test_a_miss_spends_nothing_and_ignores_damage_faces(table):
    before = table.scene()
    table.execute(c.Attack("ogre", "brak", slots=1, dice="2,10"))
    assert table.scene() == before


def test_a_stance_ends_with_the_scene(table):
    for command in (c.Feature("brak", "add", "unstoppable"), c.Feature("brak", "on", "unstop"), c.EndScene()):
        table.execute(command)
    assert [(a.on, a.used) for a in table.creature("brak").abilities if a.is_stance] == [(False, 1)]


def test_a_preview_stores_nothing_and_rolls_nothing(table):
    assert "2 HP" in str(table.preview(c.Hit("mira", 6)))
    assert table.preview(c.Hit("mira", "2d6")) is None
    assert (table.latest, hp(table, "mira")) == (3, [5])


def test_a_repeated_request_applies_once(table):
    assert table.execute(c.Mark("brak", 1), request="a") == table.execute(c.Mark("brak", 1), request="a")
    assert hp(table, "brak") == [6]


@pytest.mark.parametrize("command", [c.Choose("brak", 1), c.Undo()])
def test_a_stale_answer_is_refused(table, command):
    seen = table.execute(c.Hit("brak", 8)).id
    latest = table.execute(c.Hit("brak", 16)).id
    with pytest.raises(Stale):
        table.execute(command, seen=seen)
    table.execute(command, seen=latest)


def test_a_scene_holds_200(table):
    table.execute(c.Add(Sheet("Rat", minion=3), library=True))
    table.execute(c.Spawn("rat", 197))
    with pytest.raises(OverLimit, match="200"):
        table.execute(c.Spawn("rat"))


def test_a_queued_hit_that_comes_to_need_a_type_does_not_block_the_one_ahead(table):
    table.execute(c.Hit("brak", 8, "phy"))
    table.execute(c.Hit("brak", 8))
    with suppress(WoundmarkError):
        table.execute(c.Edit("brak", Sheet(resist=["magic"])))
    table.execute(c.Choose("brak", 1))
    assert hp(table, "brak") == [6]


@pytest.mark.parametrize(
    "build",
    [
        lambda: c.Hope("brak", "Gain ", 1),
        lambda: c.Feature("brak", "delete", "scales"),
        lambda: c.SetRules(massive="on"),
        lambda: c.Hit("brak", 16, half=1),
        lambda: c.Edit("brak", Sheet(auto="no")),
    ],
    ids=["hope", "feature", "massive", "half", "auto"],
)
def test_a_mistyped_field_is_refused_and_never_stored(table, build):
    table.execute(c.Feature("brak", "add", "scales"))
    before = table.scene(), table.rules
    with pytest.raises(BadInput):
        table.execute(build())
    assert (table.scene(), table.rules) == before
