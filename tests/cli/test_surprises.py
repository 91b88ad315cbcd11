"""What is typed gets the result that was meant, or says why not."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from woundmark.cli import app, main


def test_house_rules_keep_the_game_and_show_their_text(cli):
    Path("a.toml").write_text(first := "# ours\nvulnerability = 1.5\n")
    Path("b.toml").write_text('halves = "down"\n')
    cli("new --rules aspect", "rules a.toml")
    assert (cli.json("rules")["game"], cli.json("rules")["house_rules"]) == ("aspect", first)
    assert "Evasion 9" in cli("damage 13 fire --rules b.toml --evasion 9")
    assert "earlier house rules for vulnerability no longer apply" in cli("rules b.toml")
    assert "  # ours\n" in cli("undo", "rules --massive all", "rules")
    assert "House rules" not in cli("rules aspect", "rules")
    cli("-c other new --rules a.toml")
    assert cli.json("-c other rules")["house_rules"] == first


@pytest.mark.parametrize(
    ("options", "adversary"),
    [
        ("--difficulty 12", True),
        ("--evasion 12", False),
        ("--difficulty 12 --level 2", False),
        ("--difficulty 12 --hope 0", False),
        ("--difficulty 12 --character", False),
    ],
)
def test_a_difficulty_makes_an_adversary(cli, options, adversary):
    cli(f"add Troll --hp 9 --thresholds 11/21 {options}")
    assert (cli.json("show troll")["adversary"], cli.json("show troll")["evasion"]) == (adversary, 12)


@pytest.mark.parametrize(
    ("meanwhile", "marked"), [("round", 4), ("heal brak 1 armor", 3), ("rest long --move brak:armor", 0)]
)
@pytest.mark.parametrize("lost", [2, 3])
def test_marks_outlast_slots_that_come_and_go(scene, lost, meanwhile, marked):
    scene("mark brak 4 armor", f'feature brak add "Rust: slots -{lost}"', meanwhile, "feature brak remove rust")
    cleared_all = lost == 3 and meanwhile.startswith("heal")
    assert scene.json("show brak")["armor"]["marked"] == (0 if cleared_all else marked)


def test_changing_sides_is_held_to_what_add_allows(scene):
    assert "costs Hope" in scene.refused("edit zoe --adversary")
    scene("add Wall --adversary --hp 40")
    assert "HP must be" in scene.refused("edit wall --character")


def test_keeping_from_an_unknown_number_of_dice_is_refused(scene):
    assert "as in 2d10kh" in scene.refused('edit brak --attack "d10kh+3 phy"')


def test_typed_armor_says_that_the_slots_stay(scene):
    assert "still has 4 Armor Slots" in scene("edit brak --armor 11/27")
    assert "still has" not in scene("edit brak --armor 11/27 --armor-slots 5")


@pytest.mark.parametrize("name", ["Brakenridge of the Northern Marches", "-Brak"])
def test_a_suggested_command_pastes_whole(cli, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "60")
    cli(f'add --class guardian --armor chainmail -- "{name}"')
    cli(cli("hit brak 16").splitlines()[-1].partition("woundmark ")[2])
    assert cli.json("show brak")["armor"]["marked"] == 1
    [risk] = [line for line in cli("mark brak 5").splitlines() if " risk" in line and "woundmark" in line]
    assert risk.endswith("risk [--to-stress N]")


def test_export_leaves_its_neighbours_and_links_alone(scene):
    Path("out.json.partial").write_text("mine")
    Path("out.json").symlink_to("real.json")
    assert "already exists" in scene.refused("export -o out.json")
    scene("export -o out.json --force")
    assert (Path("out.json").is_symlink(), Path("out.json.partial").read_text()) == (True, "mine")
    assert "Brak" in Path("real.json").read_text(encoding="utf-8")
    assert not list(Path().glob(".woundmark*"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_export_and_backup_never_replace_a_pipe(scene):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert "already exists" in scene.refused("backup pipe")
        scene("export ogre -o pipe --force")
        assert b"Ogre" in pipe.read()
    assert Path("pipe").is_fifo()


def test_import_expands_a_pattern_unless_it_is_a_files_name(cli):
    for file, name in (("a.csv", "Asp"), ("b.csv", "Bat"), ("[ab].csv", "Cod")):
        Path(file).write_text(f"Name,HP,Difficulty\n{name},3,10\n")
    assert [cli.json(f"import {pattern}")["imported"] for pattern in ("?.csv", "[ab].csv")] == [2, 1]


def test_a_piped_script_is_utf_8_in_any_locale(cli):
    def play(script):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run([sys.executable, "-m", "woundmark", "play"], input=script, capture_output=True, env=env)

    play("add Zoë --hp 3\n".encode("utf-8-sig"))
    assert b"not UTF-8" in play("add Noël --hp 3\n".encode("cp1252")).stderr
    assert [each["name"] for each in cli.json("status")["creatures"]] == ["Zoë"]


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize("line", ["play <&-", "import - <&-", "status >&-", "hit brak 16 <&- >&-", "export >&-"])
def test_a_closed_stream_gives_no_traceback(scene, line):
    done = subprocess.run(f"{shlex.quote(sys.executable)} -m woundmark {line}", shell=True, capture_output=True)
    assert (b"Traceback" in done.stderr, done.returncode) == (False, 2 if "import" in line else 0)


def test_ctrl_c_outside_a_command_gives_no_traceback(monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr("woundmark.cli.gc", Mock())  # the collector is the whole test run's
    monkeypatch.setattr(app, "run", interrupted)
    with pytest.raises(SystemExit, match="130"):
        main()
