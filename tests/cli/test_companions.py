"""A ranger's companion."""

import pytest

from tests.rules.table import Table, foe
from woundmark import DAGGERHEART, BadInput, NotAllowed, Pick, Scene, odds

WREN = 'add Wren --class ranger --subclass beastbound --level 2 --traits "agility +2" --armor leather --weapon dagger'


def pair(*options, rangers=()):
    sheet = {"subclass": "beastbound", "level": 2, "traits": "agility +2", "armor": "leather", "weapon": "dagger"}
    wren = DAGGERHEART.character("Wren", "ranger", features=rangers, **sheet)
    return wren, DAGGERHEART.companion("Nip", wren, features=options)


def test_its_attack_is_its_rangers_roll_with_their_proficiency_and_benefits():
    table = Table(*pair("Vicious"), foe("Ogre", "Spikes: when it is hit, 2 phy"))
    table.use("Wren", "focus", "Ogre", rolled="15 hope", damage="1")
    hope = table["Wren"].hope.left
    [result] = table.attack("Nip", "Ogre", dice="7,4, 8,2").results
    assert (result.name, result.total, table["Wren"].hope.left) == ("Wren", 13, hope + 1)
    assert (table.marked("Ogre"), table["Ogre"].stress.marked) == ([3], 1)
    assert (table["Nip"].stress.marked, len(table["Wren"].waiting)) == (1, 1)  # each was struck back at once


def test_it_is_no_character_and_neither_helps_nor_rests():
    table = Table(*pair(), foe("Ogre"))
    assert table.fear == 1
    with pytest.raises(NotAllowed):
        table.check("Wren", helpers=("Nip",))
    with pytest.raises(NotAllowed):
        table.do("rest", "short", [Pick("Nip", "stress")])
    with pytest.raises(NotAllowed):
        table.do("mark", "Nip", 1)


def test_any_damage_is_a_stress_and_with_its_last_it_is_out_until_a_long_rest():
    table = Table(*pair(), foe("Ogre"))
    for damage in ("1", "0", "99", "8"):
        table.hit("Nip", damage)
    assert (table["Nip"].status, table["Nip"].stress.left, table["Nip"].hp.max) == ("defeated", 0, 0)
    with pytest.raises(NotAllowed, match="out of the scene"):
        table.attack("Nip", "Ogre")
    table.do("rest", "short", [Pick("Wren", "stress")])
    assert table["Nip"].status == "defeated"
    table.do("rest", "long")
    assert (table["Nip"].status, table["Nip"].stress.left) == ("standing", 1)


def test_it_clears_stress_with_its_rangers_move():
    table = Table(*pair("Resilient", "Resilient"))
    table.do("mark", "Nip", 4, "stress")
    table.do("rest", "short", [Pick("Wren", "stress")], fear_die=1, dice="1")
    assert (table["Nip"].stress.max, table["Nip"].stress.marked) == (5, 1)


def test_armored_saves_even_its_last_stress():
    table = Table(*pair(rangers=["Armored"]))
    table.do("mark", "Nip", 2, "stress")
    table.hit("Nip", "5")
    table.use("Wren", "armored")
    assert (table["Nip"].status, table["Nip"].stress.left, table["Wren"].armor.marked) == ("standing", 1, 1)


@pytest.mark.parametrize(("dice", "status"), [("1,6,2", "standing"), ("1,5,2", "death-move")])
def test_bonded_raises_its_ranger_on_a_six(dice, status):
    table = Table(*pair("Bonded"))
    table.do("mark", "Wren", 6)
    table.use("Nip", "bonded", dice=dice)
    assert (table["Wren"].status, table["Nip"].status) == (status, "defeated")


def test_a_loyal_friend_takes_the_attack_that_would_cost_its_last_stress():
    table = Table(*pair(rangers=["Loyal Friend"]), foe("Ogre"))
    table.do("mark", "Nip", 2, "stress")
    table.attack("Ogre", "Nip", rolled="15", damage="3")
    table.use("Wren", "loyal friend")
    assert (table["Nip"].status, len(table["Wren"].waiting)) == ("standing", 1)


def test_an_option_is_taken_only_as_often_as_the_sheet_allows():
    assert pair("Aware", "Aware", "Aware")[1].evasion == 16
    with pytest.raises(NotAllowed):
        pair(*["Aware"] * 4)
    with pytest.raises(BadInput, match="no HP"):
        DAGGERHEART.companion("Nip", pair()[0], hp=3)


def test_the_forecast_plays_it_and_counts_only_characters():
    wren, nip = pair("Vicious", "Vicious", "Vicious")
    ogre = foe("Ogre", hp=9, attack="2d10 phy", to_hit=3)
    found = odds.forecast(Scene.of(wren, nip, ogre), DAGGERHEART, fights=60, seed=1)
    assert [each.name for each in found.characters] == ["Wren"]
    assert "Nip: Attack" not in found.left_out.never_chosen
    assert found.any_drop == pytest.approx(1 - found.win)
    assert found.win > odds.forecast(Scene.of(wren, ogre), DAGGERHEART, fights=60, seed=1).win


def test_options_go_to_whichever_sheet_they_are_for(cli):
    assert "1 companion option" in cli(WREN, "add Nip --companion-of wren")
    assert "companion option" not in cli("level-up Wren --feature aware")
    text = cli('feature Nip add "light in the dark"', "status")
    assert "2 of 7 left" in text
    assert "Nip · Wren's companion · Evasion 12" in text


def test_it_follows_its_ranger(cli):
    assert "Rook's companion" in cli(WREN, "add Nip --companion-of wren", "edit Wren --name Rook", "show Nip")
    assert "Wren's companion" in cli("undo", "show Nip")
    assert "Nip is benched" in cli("bench Wren")
    assert "Nip leaves" in cli("remove Wren")


@pytest.mark.parametrize("suffix", ["json", "csv"])
def test_it_comes_back_from_an_export(cli, suffix):
    options = '--feature vicious --feature resilient --feature resilient --feature "light in the dark"'
    before = cli(WREN, f"add Nip --companion-of wren {options}", "hope Wren gain 5", "show Nip") + cli("status")
    cli(f"export --scene -o party.{suffix}", "remove party", f"import party.{suffix}", "spawn --party")
    assert cli("show Nip") + cli("status") == before


def test_odds_take_its_attack_and_name_it_as_no_target(cli):
    cli(WREN, "add Nip --companion-of wren", 'add Ogre --difficulty 12 --hp 5 --thresholds 7/14 --attack "1d8 phy"')
    assert "(2d6 physical, +2 to hit)" in cli("odds Nip Ogre")
    assert "Nip (no HP)" in cli("matchups --json")
    assert "Nip" in cli("matchups --reverse")
