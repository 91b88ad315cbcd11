"""An undo never turns a later entry on something else, and says all that it takes with it."""

from pathlib import Path

import pytest

RATS = [f"add Rat{n} --minion 3 --difficulty {d}" for n, d in ((1, 10), (2, 10), (3, 10), (4, 19))]
BRAK = 'add Brak --class guardian --armor chainmail --attack "d8+3 phy" --to-hit +2'
GOBLINS = ['add "Goblin Chief" --library --adversary --hp 6', "add Goblin --library --adversary --hp 3"]
BARKS = ['feature brak add "Bark Shell: reduce 1, costs 1 stress"', 'feature brak add "Bark: reduce 1, costs 1 stress"']
BITES = ['edit brak --extra-attack "Bite Twice: 3 phy"', 'edit brak --extra-attack "Bite: 3 phy"']
LIMPS = ['set brak --penalty "limp badly"', "set brak --penalty limp"]


@pytest.mark.parametrize(
    ("made", "later"),
    [
        (GOBLINS, "remove Goblin --library"),
        (GOBLINS, "edit Goblin --library --hp 4"),
        (GOBLINS, 'feature Goblin add "Hide: reduce 1" --library'),
        (GOBLINS, "spawn Goblin"),
        (["add Zed --library --hp 3", "add Ann --library --hp 3"], "spawn party"),
        (BARKS, "feature brak remove Bark"),
        (BARKS, "feature brak off Bark"),
        (BARKS, "hit brak 8 --use Bark"),
        (BARKS, "set brak --restore Bark"),
        (BITES, "edit brak --remove-attack Bite"),
        (BITES, "attack brak brak --with Bite --dice 1,2"),
        (LIMPS, "set brak --remove-penalty limp"),
        (["rules house.toml"], "feature brak add thick"),
        (["rules house.toml"], "add Pell --class wiz"),
        (["rules house.toml"], 'edit brak --armor "leather armor"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_name_keeps_its_meaning(cli, made, later):
    Path("house.toml").write_text(
        'presets.thick = "reduce 1"\nclasses.wiz = {hp = 4, evasion = 9}\narmor."leather armor" = {thresholds = "3/9"}'
    )
    cli(BRAK, *made, later)
    assert "in place of" in cli.refused(f"undo {1 + len(made)}")


def test_a_refusal_lists_all_that_a_cascade_takes_back(cli):
    cli(BRAK, "add Mira --hp 5", "mark brak 1", "mark mira 1", "hit brak 3", "choose brak")
    listed = [line.split(":")[0].strip() for line in cli.refused("undo 1").splitlines() if line.startswith("  ")]
    cli("undo 1 --cascade")
    assert listed == [str(entry["entry"]) for entry in cli.json("log")["entries"] if entry["undone"]] == list("1356")


def standing(cli):
    return [each["name"] for each in cli.json("status")["creatures"] if each["minion"] and each["hp"]["left"]]


@pytest.mark.parametrize("undo", ["undo", "undo 5"])
def test_minions_that_fell_too_stand_up_with_the_hit(cli, undo):
    cli(cli(*RATS, "hit rat1 7").splitlines()[-1].partition("woundmark ")[2], "mark rat3 1 --part-of 5")
    assert "cannot carry on to Rat4" in cli.refused("mark rat4 1 --part-of 5")
    assert standing(cli) == ["Rat4"]
    cli(undo)
    assert len(standing(cli)) == 4


@pytest.mark.parametrize(("dice", "falls"), [("9,4,8", False), ("9,8,8", True), ("2,2,8", True)])
def test_only_a_minion_that_the_roll_would_hit_falls_too(cli, dice, falls):
    said = cli(BRAK, RATS[0], RATS[3], f"attack brak rat1 --dice {dice}")
    assert ("mark Rat4 1" in said, cli.run("mark rat4 1 --part-of 4").exit_code == 0) == (falls, falls)


def test_advantage_against_the_first_minion_does_not_reach_the_next(cli):
    cli(BRAK, f"{RATS[0]} --stress 1", RATS[3], "mark rat1 1 stress")
    assert "falls too" not in cli("attack brak rat1 --dice 9,4,6,8")


def test_a_minion_does_not_stay_down_for_a_blow_that_no_longer_reaches_it(cli):
    cli(RATS[1], "add Rat1 --minion 9", "edit rat1 --minion 3", "hit rat1 4", "mark rat2 1 --part-of 4")
    assert "cannot carry on" in cli.refused("undo 3")
    cli("undo 3 --cascade")
    assert standing(cli) == ["Rat2"]
