"""Editing, re-ruling and re-importing keep what the user did not ask to change."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("sheet", "armor", "slots", "evasion"),
    [
        ("--armor leather", "7/15", 3, 9),
        ("--armor chainmail --armor-slots 6", "'improved chainmail'", 7, 8),
        ("--thresholds 8/16 --armor-slots 4 --evasion 8", "chainmail", 4, 8),
    ],
)
def test_new_armor(cli, sheet, armor, slots, evasion):
    cli(f"add Brak --class guardian {sheet}", f"edit brak --armor {armor}")
    brak = cli.json("show brak")
    assert (brak["armor"]["max"], brak["evasion"]) == (slots, evasion)


def test_house_rules_keep_massive_and_say_who_changed(cli):
    Path("ours.toml").write_text("[classes]\nwizard = { hp = 6 }")
    told = cli("new --massive", "add Mira --class wizard", "add Oda --class rogue", "rules ours.toml")
    assert "Massive on" in told and "Mira is now: level 1 wizard, 6 HP" in told and "Oda" not in told


def test_house_rules_name_whoever_does_not_fit(cli):
    Path("ours.toml").write_text("[classes]\nwizard = { hp = 6 }")
    cli("add Mira --class wizard --hp 12")
    assert "Mira" in cli.refused("rules ours.toml")


def test_an_unarmored_character_levels_the_same_after_csv(cli):
    cli("add Oda --class rogue --feature unwavering", "feature oda off unwavering", "export --scene -o party.csv")
    cli("remove oda", "import party.csv", "spawn oda", "level-up oda")
    assert cli.json("show oda")["thresholds"] == {"major": 3, "severe": 5}


def test_a_miss_keeps_its_damage_dice_for_an_undo(cli):
    cli("add Mira --class wizard --level 5", "add Ogre --adversary --hp 8 --attack 1d12", "edit mira --evasion 20")
    cli("attack ogre mira --dice 15,7", "undo 3")
    assert cli.json("show mira")["hp"]["marked"] == 2


def test_an_attack_can_be_given_its_type(cli):
    cli("add Mira --class wizard --level 5 --resist magic", "add Ogre --adversary --hp 8 --attack 1d12")
    assert "type" in cli.refused("attack ogre mira --dice 15,7")
    cli("attack ogre mira mag --dice 15,7")
    assert cli.json("show mira")["hp"]["marked"] == 1


def test_a_promised_feature_is_dropped_if_its_stress_no_longer_fits(cli):
    cli("add Mira --class wizard --armor leather --feature rune-ward --feature scales")
    cli("hit mira 20 --use rune-ward --use scales --dice 1", "mark mira 6 stress", "choose mira --slots 1")
    assert cli.json("show mira")["hp"]["marked"] == 2


def test_edit_points_to_the_library(cli):
    cli("add Tick --library --minion 3", "add Imp --adversary --hp 2")
    assert "--library" in cli.refused("edit tick --difficulty 9")


def test_damage_can_use_a_stance(cli):
    assert cli.json("damage 16 phy --thresholds 8/16 --feature unstoppable --use unstoppable")["hp_lost"] == 2
