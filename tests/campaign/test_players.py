import json

import pytest

from woundmark import Overrule, Sheet
from woundmark.campaign import Player
from woundmark.campaign import commands as c
from woundmark.errors import Forbidden, NotFound
from woundmark.queries.scene import scene_json


@pytest.fixture
def player(table):
    return Player(table.creature("brak").id)


def seen(table, player):
    return "\n".join(map(str, table.log(player=player)))


def test_a_player_runs_their_own_character(table, player):
    for command in (c.Hit("brak", 16), c.Choose("brak", 1), c.Hope("brak", "gain", 1), c.Mark("brak", 5)):
        assert table.execute(command, player=player).actor == player.character
    table.execute(c.Death("brak", "spared", hp=2), player=player)
    brak = table.creature("brak")
    assert (brak.hp.left, brak.armor.left, brak.hope.left) == (2, 3, 3)


@pytest.mark.parametrize(
    "command",
    [
        c.Mark("mira", 1),
        c.Mark("nobody", 1),
        c.Hit("ogre", 5),
        c.Hit("brak", 5, also=("mira",)),
        c.Hit("brak", "1d6", seed=1),
        c.Attack("mira", "ogre"),
        c.Attack("brak", "ogre", anyway=True),
        c.Attack("brak", "ogre", slots=0),
        c.Hit("brak", 5, by="ogre"),
        c.Heal("brak", 1, also=("mira",)),
        c.Check(("party",), 10),
        c.Fear("set", 0),
        c.Edit("brak", Sheet(hp=12)),
        c.Set("brak", Overrule(hp_left=7)),
        c.Add(Sheet("Pal", hp=3)),
        c.Remove("brak"),
        c.Rest("long"),
        c.SetRules(massive="all"),
        c.Undo(cascade=True),
        c.Undo(1),
        c.Redo(),
    ],
    ids=repr,
)
def test_the_rest_is_the_gms(table, player, command):
    with pytest.raises(Forbidden) as caught:
        table.execute(command, player=player)
    assert "Ogre" not in str(caught.value)
    assert table.latest == 3


def test_a_player_needs_a_character(table):
    for player in (Player(), Player(table.creature("ogre").id)):
        with pytest.raises(Forbidden):
            table.execute(c.Mark("ogre", 1), player=player)


def test_another_characters_exact_name_is_not_taken_for_ones_own(table):
    table.execute(c.Add(Sheet("Mira's Wolf", hp=4)))
    with pytest.raises(Forbidden):
        table.execute(c.Mark("Mira", 1), player=Player(table.creature("wolf").id))


def test_a_player_undoes_their_own_entry_until_something_comes_of_it(table, player):
    first = table.execute(c.Mark("brak", 1), player=player).id
    table.execute(c.Mark("mira", 1))
    table.execute(c.Undo(first), player=player)
    assert [x.hp.left for x in table.scene()] == [7, 4, 97]
    second = table.execute(c.Mark("brak", 1), player=player).id
    table.execute(c.Mark("brak", 2))
    with pytest.raises(Forbidden, match="Ask the GM"):
        table.execute(c.Undo(second), player=player)


def test_players_see_none_of_an_adversarys_numbers(table, player):
    for command in (c.Hit("ogre", 50), c.Attack("brak", "ogre", dice="9,8,4"), c.Undo(4), c.Redo(), c.Hit("mira", 6)):
        table.execute(command)
    log = seen(table, player)
    assert "Ogre is hurt" in log
    assert "Mira takes 6" in log
    scene = scene_json(table.scene(), table.rules, for_player=True)[2]
    assert [n for n in ("97", "41", "83", "13") if n in log + json.dumps(scene)] == []


@pytest.mark.parametrize("conceal", [c.Hide("ogre"), c.Bench("ogre")])
def test_players_never_hear_of_a_secret_adversary(table, player, conceal):
    for command in (conceal, c.Mark("ogre", 1), c.Undo(), c.Add(Sheet("Ogre Chief", minion=3), library=True)):
        table.execute(command)
    assert "Ogre" not in seen(table, player) + json.dumps(scene_json(table.scene(), table.rules, for_player=True))


@pytest.mark.parametrize(
    "commands",
    [
        [c.Hide("ogre"), c.Remove("ogre")],
        [c.Bench("ogre"), c.Remove("ogre")],
        [c.Hide("ogre"), c.Mark("ogre", 97), c.EndScene()],
        [c.Hide("ogre"), c.Edit("ogre", Sheet("Stranger")), c.Hide("stranger", reveal=True)],
        [c.Undo(3)],
        [c.Mark("ogre", 97), c.Undo(), c.Hide("ogre"), c.Undo(3, cascade=True)],
    ],
    ids=["removed", "benched", "cleared", "renamed", "undone", "undone later"],
)
def test_what_was_secret_stays_secret(table, player, commands):
    for command in commands:
        table.execute(command)
    assert "Ogre" not in seen(table, player)
    assert "Ogre" not in str(table.log(1, before=4, player=player))


def test_the_players_log_does_not_read_through_the_gms_bookkeeping(table, player, monkeypatch):
    before, read = seen(table, player), []
    for _ in range(40):
        table.execute(c.Mark("ogre", 1))
    monkeypatch.setattr("woundmark.campaign.players.log.public_events", lambda events: read.append(1) or tuple(events))
    table.log(player=player)
    assert len(read) == len(before.splitlines()) < 40


def test_a_foe_that_left_in_sight_stays_in_the_log_but_not_what_was_taken_back(table, player):
    for command in (c.Hit("ogre", 50), c.Undo(), c.Remove("ogre")):
        table.execute(command)
    assert [line for line in seen(table, player).splitlines() if "Ogre" in line] == [
        "Ogre appears.",
        "Ogre leaves the scene.",
    ]
    assert str(*table.log(1, before=4, player=player)) == "Ogre appears."


@pytest.mark.parametrize("mend", [c.Edit("troll", Sheet(adversary=True)), c.Undo()], ids=["edit", "undo"])
def test_a_foe_added_as_a_character_takes_its_numbers_with_it(table, player, mend):
    table.execute(c.Add(Sheet("Troll", hp=9, thresholds="37/59")))
    table.execute(mend)
    assert "37" not in seen(table, player)


def test_a_players_last_blow_lands_on_a_foe_in_sight(table, player):
    table.execute(c.Add(Sheet("Ogre Chief", adversary=True, hp=5), hidden=True))
    table.execute(c.Mark("brak", 7))
    for target in ("chief", f"#{table.creature('chief').id}", "mira", "#1"):
        with pytest.raises(NotFound, match="no foe in sight") as caught:
            table.execute(c.Death("brak", "blaze", target=target), player=player)
        assert "Chief" not in str(caught.value)
    entry = table.execute(c.Death("brak", "blaze", target="og"), player=player)
    assert ("Ogre is hurt" in str(entry), table.creature("ogre").hp.marked) == (True, 1)
