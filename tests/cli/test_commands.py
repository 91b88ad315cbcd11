import json
from pathlib import Path

import pytest

from woundmark.cli.app import MODULES


def left(cli, name):
    creature = cli.json(f"show {name}")
    return [creature[track]["left"] for track in ("hp", "armor", "stress", "hope")]


@pytest.mark.parametrize("name", ["", *MODULES])
def test_every_help_has_an_example(cli, name):
    text = cli(f"{name} --help")
    assert f"woundmark {name}" in text.partition("Example:")[2]
    assert not name or "--json" in text


def test_roll(cli):
    assert cli.json("roll 4d6kh3 + 2 --dice 1,6,2,5")["total"] == 15
    assert cli("roll 9d20 --seed 3") == cli("roll 9d20 --seed 3")


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("16 --class guardian --armor chainmail", [16, "severe", 3, 0]),
        ("32 --armor 7/15 --massive --armor-slots 1 --slots 1", [32, "massive", 3, 0]),
        ("2d8+3 direct phy --thresholds 8/16 --resist phy --dice 8,8", [10, "major", 2, 0]),
        ("16 --thresholds 8/16 --hp 2", [16, "severe", 2, 0]),
        ("7 --minion 3", [7, "minor", 1, 2]),
        ("13 fire --rules aspect --evasion 9 --armor light", [4, "minor", 1, 0]),
    ],
)
def test_damage_needs_no_campaign(cli, line, facts):
    result = cli.json(f"damage {line}")
    assert [result[key] for key in ("damage", "severity", "hp_lost", "extra_minions")] == facts
    assert f"{facts[2]} HP" in cli(f"damage {line}")
    assert not Path("campaign.woundmark").exists()


@pytest.mark.parametrize(
    ("lines", "name", "after"),
    [
        ("hit brak 16 phy", "brak", [7, 4, 6, 2]),
        ("hit brak 16; choose brak --slots 1", "brak", [5, 3, 6, 2]),
        ("hit BRAK 9+7 --lose-slot --slots 0", "brak", [4, 3, 6, 2]),
        ("hit zoe 12 --use rune --dice 7 --slots 1", "zoe", [5, 2, 6, 1]),
        ("hit rat2 3 --overflow rat21", "rat21", [0, 0, 0, 0]),
        ("attack ogre brak --advantage --advantage --disadvantage --dice 1,20,4 --direct", "brak", [4, 4, 6, 2]),
        ("attack brak ogre --dice 7,7,4", "ogre", [5, 0, 0, 0]),
        ("mark brak 8 stress; heal brak 2 stress; hope brak gain 3; hope brak spend", "brak", [6, 4, 2, 4]),
        ("mark brak 3 stress; mark brak 7; death brak risk --dice 5,1 --to-stress 2", "brak", [3, 4, 5, 2]),
        ("mark brak 7; death brak blaze --target ogre --dice 1", "ogre", [6, 0, 0, 0]),
        ("mark brak 7; death brak blaze; set brak --hp-left 2 --hope-left 0", "brak", [2, 4, 6, 0]),
        ("mark brak 6; rest short --move zoe:hp:brak --move brak:hp --dice 1,2", "brak", [6, 4, 6, 2]),
        ("mark brak 2; level-up brak --hp 1 --stress 1", "brak", [6, 4, 7, 2]),
        ("mark brak 1; mark brak 2; undo 6; undo; redo", "brak", [5, 4, 6, 2]),
        ("rules --massive all; hit ogre 30", "ogre", [4, 0, 0, 0]),
        ('feature ogre add "Hide: reduce 2"; hit ogre 9', "ogre", [7, 0, 0, 0]),
        ("bench ogre; bench ogre --return; edit ogre --name Grub; hit grub 8", "grub", [6, 0, 0, 0]),
    ],
)
def test_commands(scene, lines, name, after):
    for entry, line in enumerate(lines.split(";"), 6):
        [printed] = scene(f"{line} --json").splitlines()
        assert json.loads(printed)["entry"] == entry
    assert left(scene, name) == after
    assert len(scene.json("log")["entries"]) == entry
    assert f"[{entry}]" in scene("log")


def test_odds_give_the_modifier_to_the_attack_and_the_sheet_to_the_target(cli):
    assert cli.json("odds 4d10+12 --to-hit +3 --evasion 10 --thresholds 13/28")["hp_lost"][0] == pytest.approx(0.3)


def test_a_creatures_keys(scene):
    expected = {
        "name": "Giant Rat 2",
        "status": "standing",
        "hp": {"max": 1, "marked": 0, "left": 1},
        "hope": {"max": 0, "left": 0},
        "thresholds": {"major": None, "severe": None},
        "scars": 0,
        "penalties": [],
        "waiting": 0,
    } | dict.fromkeys(["evasion", "level", "rounds_left"])
    assert {key: scene.json("status")["creatures"][3][key] for key in expected} == expected


def test_an_aspect_evening(cli):
    cli("new --rules aspect", 'add Kara --attack "3d4+1d8 slashing"', "add Troll --adversary --evasion 9 --armor light")
    assert "13 slashing − Evasion 9 = 4" in cli("attack kara troll --dice 2,3,3,5")
    cli("mark kara 5", "death kara risk --dice 2", "round")
    assert cli.json("show kara")["rounds_left"] == 1
    cli("stabilize kara", "round", "rest quick --move kara:hp --move kara:hp")
    assert left(cli, "kara") == [2, 0, 5, 0]
    assert "Evasion" not in cli("hit kara 1 poison --no-evasion")


def test_status_draws_boxes_and_says_what_is_left(scene):
    assert "HP ■■■■■□□ 5 of 7 left" in scene("mark brak 2", "status")


@pytest.mark.parametrize("line", ["hit zoe 12", "mark brak 7"])
def test_each_offered_command_works(scene, line):
    offers = [text.partition("woundmark ")[2] for text in scene(line).splitlines() if "woundmark " in text]
    assert len(offers) >= 3
    for offer in offers:
        scene(offer.partition("[")[0].replace("--hp N", "--hp 1"), "undo")


def test_which_campaign(cli, monkeypatch):
    result = cli.run("add A --hp 3 --json")
    assert (json.loads(result.stdout)["entry"], "campaign.woundmark" in result.stderr) == (1, True)
    monkeypatch.setenv("WOUNDMARK_CAMPAIGN", "env.woundmark")
    cli("add B --hp 3", "-c 'a b?#%.db' add C --hp 3")
    for option, name in [("", "B"), ("-c 'a b?#%.db'", "C"), ("-c campaign.woundmark", "A")]:
        assert [creature["name"] for creature in cli.json(f"{option} status")["creatures"]] == [name]


def test_a_campaign_keeps_its_own_copy_of_house_rules(cli):
    Path("ours.toml").write_text("massive = true")
    cli("new --rules ours.toml", "add Ogre --adversary --hp 8 --thresholds 8/15")
    Path("ours.toml").unlink()
    assert "4 HP" in cli("hit ogre 30")
