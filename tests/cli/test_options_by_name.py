"""A character's options from the command line."""

import pytest

from woundmark.rules import Ruleset


def test_a_community_and_a_transformation_are_on_the_sheet(cli):
    cli("add Ash --class warlock --community wanderborne --transformation ghost")
    shown = cli.json("show ash")
    assert (shown["community"], shown["transformation"]) == ("wanderborne", "ghost")
    assert {"Nomadic Pack", "Ephemeral"} < {ability["name"] for ability in shown["abilities"]}


def test_a_new_character_keeps_real_dice_through_an_undo_of_what_came_before(cli):
    cli("add Oda --class rogue")
    entry = cli.json("hope oda gain 1")["entry"]
    cli('add Sol --class seraph --subclass "divine wielder" --traits "strength +2" --dice 4,1')
    cli(f"undo {entry}")
    assert [ability["kept"] for ability in cli.json("show sol")["abilities"] if ability["kept"]] == [[4, 1]]


def test_a_level_up_says_what_is_still_to_be_chosen(cli):
    cli("add Brak --class guardian --level 2")
    assert "Still to choose: 1 advancement and 1 domain card." in cli("level-up brak --hp 1")


def test_a_hit_reads_none_of_the_book(cli, monkeypatch):
    cli("add Fen --class druid --armor leather --community seaborne --level 7 --card sage-touched")
    monkeypatch.setattr(Ruleset, "book", property(lambda _: pytest.fail("The book was read.")))
    assert "1 HP" in cli("hit fen 3 phy --slots 0")
