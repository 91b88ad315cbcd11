"""What is typed is the GM's, and nothing in the players' sight counts what is not."""

import re

import pytest

from woundmark import Sheet
from woundmark.campaign import Player
from woundmark.campaign import commands as c
from woundmark.errors import Forbidden, NotAllowed, Stale


@pytest.fixture
def player(table):
    table.execute(c.Add(Sheet("Wolf", adversary=True, hp=4, evasion=10), library=True))
    return Player(table.creature("brak").id)


def wolves(table, *, secret):
    return [each.name for each in table.scene() if "Wolf" in each.name and each.is_secret == secret]


@pytest.mark.parametrize(
    "command",
    [
        c.Feature("brak", "add", "Peek: when told, gains target hp left tokens"),
        c.Feature("brak", "add", "Drain: lose 9 fear"),
        c.Feature("brak", "add", "Unstoppable: reduce 99"),
        c.Feature("brak", "remove", "get back up"),
        c.Feature("brak", "add", "get back up"),
        c.Condition("brak", "add", "Blessed: reduce 99"),
        c.Edit("brak", Sheet(features=("Drain: lose 9 fear",))),
        c.Edit("brak", Sheet(attack="99 phy")),
        c.Edit("brak", Sheet(extra_attacks=("Smite: 99 phy",))),
        c.LevelUp("brak", sheet=Sheet(features=("Drain: lose 9 fear",))),
    ],
    ids=repr,
)
def test_what_is_typed_is_the_gms(table, player, command):
    table.execute(c.Feature("brak", "add", "Get Back Up: evasion -1"))
    for send in (table.execute, table.preview):
        with pytest.raises(Forbidden):
            send(command, player=player)


def test_a_player_adds_and_removes_by_name(table, player):
    before = table.creature("brak")
    for action in ("add", "remove"):
        table.execute(c.Feature("brak", action, "get back up"), player=player)
        table.execute(c.Condition("brak", action, "restrained"), player=player)
        assert (table.creature("brak") == before) == (action == "remove")


@pytest.mark.parametrize(
    ("steps", "seen"),
    [
        ([c.Spawn("wolf")], ["Wolf"]),
        ([c.Spawn("wolf", 2), c.Spawn("wolf")], ["Wolf 1", "Wolf 2", "Wolf 3"]),
        ([c.Hide("wolf 3", reveal=True)], ["Wolf"]),
        ([c.Spawn("wolf"), c.Hide("wolf 3", reveal=True)], ["Wolf", "Wolf 2"]),
        ([c.Remove("wolf 1", also=("wolf 2",)), c.Hide("wolf 3", reveal=True)], ["Wolf"]),
        ([c.Bench("wolf 3"), c.Hide("wolf 3", reveal=True), c.Bench("wolf 3", back=True)], ["Wolf"]),
        ([c.Encounter("save", "Den", "wolf x2"), c.Encounter("load", "den")], ["Wolf 1", "Wolf 2"]),
        ([c.Feature("ogre", "add", 'Whistle: summons 2 "Wolf"'), c.Use("ogre", "whistle")], ["Wolf 1", "Wolf 2"]),
    ],
)
def test_copies_in_sight_are_numbered_as_if_there_were_no_others(table, player, steps, seen):
    for command in (c.Spawn("wolf", 3, hidden=True), *steps):
        table.execute(command)
    assert sorted(wolves(table, secret=False)) == seen
    names = [each.name for each in table.scene()]
    assert len(set(names)) == len(names)
    told = "\n".join(map(str, table.log(player=player)))
    assert set(re.findall(r"Wolf(?: \d)?", told)) == set(seen)


def test_the_gm_is_told_of_a_traded_number_and_can_take_it_back(table, player):
    table.execute(c.Spawn("wolf", 3, hidden=True))
    before = table.scene()
    assert "Wolf 1 is now Wolf 3" in str(table.execute(c.Hide("wolf 3", reveal=True)))
    table.execute(c.Undo())
    assert table.scene() == before


def test_a_number_that_was_seen_or_typed_stays(table, player):
    table.execute(c.Spawn("wolf", 3))
    for name in ("Unit 734", "Unit 735"):
        table.execute(c.Add(Sheet(name, adversary=True, hp=1), hidden=True))
    names = [each.name for each in table.scene()]
    for name in ("wolf 1", "wolf 3"):
        table.execute(c.Hide(name))
        table.execute(c.Hide(name, reveal=True))
    table.execute(c.Hide("unit 735", reveal=True))
    assert [each.name for each in table.scene()] == names


def test_an_id_does_not_tell_how_many_of_the_unseen_came_before(table, player):
    table.execute(c.Spawn("wolf", 20, hidden=True))
    ids = [each.id for each in table.scene()[3:]]
    assert ids != sorted(ids)
    assert wolves(table, secret=True) == [f"Wolf {number}" for number in range(1, 21)]


def test_players_are_told_no_entry_number(table, player):
    first = table.execute(c.Mark("brak", 1)).id
    for command in (c.Mark("brak", 1), c.Undo(first), c.Redo(), c.Hit("brak", 16)):
        table.execute(command)
    told = "\n".join(map(str, table.log(player=player)))
    assert "Took back an earlier entry." in told
    assert not re.search(r"[Ee]ntry \d", told)
    with pytest.raises(Stale, match="Brak changed after you last looked"):
        table.execute(c.Choose("brak", 1), player=player, seen=first)


def test_a_rangers_player_runs_their_companion_and_nobody_else_does(table, player):
    table.execute(c.Add(Sheet("Wren", "ranger", subclass="beastbound")))
    table.execute(c.Add(Sheet("Nip", companion_of="Wren")))
    table.execute(c.Spawn("Wolf"))
    wren = Player(table.creature("Wren").id)
    table.execute(c.Attack("Nip", "Wolf", rolled="15 hope", damage=1), player=wren)
    marked = table.execute(c.Mark("Nip", 1, "stress"), player=wren)
    table.execute(c.Undo(marked.id), player=wren)
    assert (table.creature("Wolf").hp.marked, table.creature("Nip").stress.marked) == (1, 0)
    for other in (player, Player(table.creature("Nip").id)):
        with pytest.raises(Forbidden):
            table.execute(c.Mark("Nip", 1, "stress"), player=other)


def test_a_plain_undo_takes_back_the_players_own_latest_change(table, player):
    with pytest.raises(NotAllowed, match="nothing to undo"):
        table.execute(c.Undo(), player=player)
    for boxes in (1, 2):
        table.execute(c.Mark("brak", boxes), player=player)
    table.execute(c.Mark("ogre", 1))
    for _ in range(2):  # a retry takes back no more
        table.execute(c.Undo(), player=player, request="once")
    assert [table.creature(name).hp.marked for name in ("brak", "ogre")] == [1, 1]
    table.execute(c.Attack("brak", "ogre", rolled="2 hope"), player=player)
    with pytest.raises(Forbidden, match="take back a roll"):
        table.execute(c.Undo(), player=player)


def test_a_refusal_names_the_field_that_is_the_gms(table, player):
    given = {"seed": 0, "anyway": True, "spotlight": True, "failed": ("ogre",), "slots": 0, "group": 2}
    for field, value in (given | dict.fromkeys(("direct", "lose_slot", "no_evasion"), True)).items():
        with pytest.raises(Forbidden, match=f'Only the GM can give "{field}"'):
            table.execute(c.Attack("brak", "ogre", **{field: value}), player=player)
    with pytest.raises(Forbidden, match='"also"'):
        table.execute(c.Mark("brak", 1, also=("mira",)), player=player)
    assert table.execute(c.Hit("brak", 1, direct=True), player=player).actor == player.character
