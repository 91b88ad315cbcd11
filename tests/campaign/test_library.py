"""Corrections outlast what is read again, and saved encounters keep in step with the library."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from woundmark import DAGGERHEART, Sheet
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c
from woundmark.errors import NotFound

HEADER = "Name,Tier,Type,HP,Stress,Difficulty,Thresholds,ATK,Damage,Feat 1 Name,Feat 1 Text,Feat 2 Name,Feat 2 Text\n"
GLOAT = 'Gloat - Reaction,"When the Troll makes a successful attack against a PC, you gain a Fear."'
HIDE = "Warty - Passive,The Troll is resistant to physical damage."


def write(hp=7, damage="1d8+3", features=f"{GLOAT},{HIDE}"):
    Path("foes.csv").write_text(f"{HEADER}Bog Troll,1,Bruiser,{hp},3,14,9/17,+1,{damage} phy,{features}\n")


@pytest.fixture
def cli(cli):
    write()
    cli("add Ann --hp 12 --evasion 10 --thresholds 8/16 --attack '3 mag'", "import foes.csv")
    return cli


def lines(cli, name):
    return {ability["name"]: ability["line"] for ability in cli.json(f"show '{name}'")["abilities"]}


def foes(cli):
    return {each["name"]: each for each in cli.json("status")["creatures"] if each["adversary"]}


@pytest.mark.parametrize(
    "steps",
    [
        ["spawn troll", "edit troll --name Grimble"],
        ["spawn troll", "edit troll --name Other", "edit other --name Grimble"],
        ["edit troll --library --name Grimble"],
        ["edit troll --library --name Other", "spawn other", "edit other --name Grimble"],
        ["edit troll --library --name Grimble", "export -o all.json", "remove grimble --library", "import all.json"],
    ],
)
def test_reading_again_does_not_depend_on_a_new_name(cli, steps):
    before = lines(cli, "Bog Troll")
    assert "gain 1 fear" in before["Gloat"]
    assert "0 changed" in cli(*steps, "library --reread")
    assert lines(cli, "Grimble") == before


@pytest.mark.parametrize("where", ["", "--library"])
def test_a_foe_renamed_in_format_2_is_read_again_by_its_first_name(cli, where):
    before = lines(cli, "Bog Troll")
    cli(*[] if where else ["spawn troll"], f"edit troll --name Grimble {where}")
    with closing(sqlite3.connect("campaign.woundmark")) as db, db:
        for key, value in db.execute("SELECT key, value FROM records WHERE instr(value, 'Grimble')").fetchall():
            old = {k: v for k, v in json.loads(value).items() if k not in ("source", "printed_name", "original")}
            db.execute("UPDATE records SET value = ? WHERE key = ?", (json.dumps(old).encode(), key))
        db.execute("PRAGMA user_version = 2")
    cli("library --reread")
    assert lines(cli, "Grimble") == before


def test_reading_again_leaves_every_preset_alone():
    with Campaign.create(None, DAGGERHEART) as campaign:
        bare = [name for name, preset in DAGGERHEART.book.presets.items() if not (preset.line or preset.spells)]
        for number, name in enumerate([*bare[:30], "arcane reflection", "get back up"]):
            campaign.execute(c.Add(Sheet(f"Hero {number}", "wizard", level=10, features=(name,))))
        before = campaign.scene()
        campaign.execute(c.Reread())
        assert campaign.scene() == before


@pytest.mark.parametrize(
    ("correction", "named"),
    [
        ('feature troll add "Gloat: when it hits, gain 2 fear"', "Gloat"),
        ('feature troll add "Bark: thresholds +2"', "Bark"),
        ('feature troll confirm "warty, gloat"', "Gloat confirmed, Warty confirmed"),
        ("feature troll remove warty", "Warty removed"),
        ("feature troll off warty", "Warty switched off"),
        ("edit troll --hp 11 --difficulty 16", "HP, Difficulty"),
        ("edit troll --to-hit +4", "roll to hit"),
        ("edit troll --relentless 2", "Relentless (2)"),
    ],
)
def test_a_correction_outlasts_a_reread_and_a_new_import(cli, correction, named):
    cli(f"{correction} --library")
    corrected = cli.json("show troll")
    for _ in range(2):
        assert f"Bog Troll keeps what you changed: {named}." in cli("library --reread", "import foes.csv")
        assert cli.json("show troll") == corrected


def test_what_the_file_changes_comes_in_beside_a_correction(cli):
    cli('feature troll add "Gloat: when it hits, gain 2 fear" --library', "edit troll --library --hp 11 --to-hit +4")
    write(hp=9, damage="2d6", features=GLOAT)
    cli("import foes.csv")
    troll = cli.json("show troll")
    assert troll["hp"]["max"] == 9
    assert "2d6" in troll["attacks"][0] and "+4" in troll["attacks"][0]
    assert [(each["name"], "2 fear" in each["effect"]) for each in troll["features"]] == [("Gloat", True)]


@pytest.mark.parametrize("file", ["all.json", "all.csv"])
def test_a_correction_that_came_in_an_export_outlasts_the_first_file(cli, file):
    cli('feature troll add "Gloat: when it hits, gain 2 fear" --library', f"export -o {file}", "remove troll --library")
    cli(f"import {file}", "import foes.csv")
    assert "gain 2 fear" in lines(cli, "troll")["Gloat"]


def gloat(cli, name="troll"):
    found = next(each for each in cli.json(f"show {name}")["abilities"] if each["name"] == "Gloat")
    return found["line"].partition("gain ")[2][:6], found["checked"]


def test_a_confirmation_gives_way_to_a_changed_text(cli):
    cli("feature troll confirm gloat,warty", "feature troll off gloat", "encounter save Den --against troll")
    write(features=f"{GLOAT.replace('a Fear', '2 Fear')},{HIDE}")
    told = cli("import foes.csv")
    assert "Gloat switched off, Warty confirmed." in told and "which you have not confirmed, in Gloat." in told
    cli("encounter load den")
    assert gloat(cli) == ("2 fear", False)
    write(features=GLOAT)
    assert "no longer has Warty" in cli("import foes.csv")


@pytest.mark.parametrize(
    "mine", ['reword "Gloat: When the Troll hits a PC, you gain 3 Fear."', 'add "Gloat: when it hits, gain 3 fear"']
)
def test_the_gms_own_outlasts_a_changed_text_which_is_told_and_can_be_taken(cli, mine):
    text = "When the Troll makes a successful attack against a PC, you gain 2 Fear."
    assert "has changed" not in cli(f"feature troll {mine}", "import foes.csv")
    write(features=f'Gloat - Reaction,"{text}"')
    assert f"reword it so: Gloat: {text}" in cli("import foes.csv")
    assert gloat(cli)[0] == "3 fear"
    cli(f'feature troll reword "Gloat: {text}"')
    write(features=GLOAT)
    assert "keeps" not in cli("import foes.csv")
    assert gloat(cli)[0] == "1 fear"


def test_a_numbered_passive_is_edited_in_its_place_and_gives_way_to_the_files_new_number(cli):
    relentless = "Relentless ({}) - Passive,The Troll can be spotlighted up to {} times per GM turn.," + HIDE
    write(features=relentless.format(3, "three"))
    cli("import foes.csv", "edit troll --relentless 2", "import foes.csv")
    _, first, _ = cli.json("show troll")["abilities"]
    assert first["line"] == "Relentless (2): relentless 2" and "to two times" in first["text"]
    write(features=relentless.format(4, "four"))
    cli("import foes.csv")
    assert list(lines(cli, "troll"))[1:] == ["Relentless (4)", "Warty"]


@pytest.mark.parametrize("option", ['--attack "2d6 phy"', '--extra-attack "Club: 2d6 phy"'])
def test_new_dice_keep_an_attacks_modifier_and_range(cli, option):
    cli('edit troll --attack "Club: 1d6 phy, in very close"', f"edit troll {option}")
    assert lines(cli, "troll")["Club"] == "Club: attack, +1 to hit, in very close, 2d6 physical"


def test_with_foes_in_the_scene_the_library_is_changed_only_when_asked(cli):
    cli("add Imp --adversary --hp 2")
    assert "--library" in cli.refused("feature troll confirm gloat") + cli.refused("edit troll --hp 3")


def test_a_gms_feature_called_encounter_bonus_is_not_the_encounters(cli):
    cli("spawn troll", 'feature troll add "Encounter Bonus: damage +2"')
    own = lines(cli, "troll")
    cli("encounter save Den --extra-damage", "encounter load den --replace")
    assert lines(cli, "troll") == own | {"Encounter Bonus 2": "Encounter Bonus 2: damage +1d4"}
    cli("encounter save Again", "encounter load again --replace")
    assert lines(cli, "troll") == own | {"Encounter Bonus 2": "Encounter Bonus 2: damage +1d4"}


def test_an_import_names_a_typed_line_that_it_replaces(cli):
    cli("remove troll --library", 'add "Bog Troll" --library --adversary --hp 3 --feature "Bark: reduce 2"')
    assert "no longer has Bark" in cli("import foes.csv")


def test_an_encounter_plays_the_library_as_it_now_is_with_what_the_scene_changed(cli):
    cli("spawn troll -n 3", "edit troll --library --stress 5")  # so the copies are out of date before they are saved
    cli("edit troll1 --name Grimble --hp 20", "feature troll2 off warty", "hit troll3 30 mag")
    cli("add Imp --adversary --hp 2", "encounter save Den", "remove foes")
    cli('edit troll --library --hp 11 --attack "3d6 phy" --name Hag', "encounter load den")
    here = foes(cli)
    assert {name: (each["hp"]["left"], each["stress"]["max"]) for name, each in here.items() if name != "Imp"} == {
        "Grimble": (20, 5),
        "Hag 2": (11, 5),
        "Hag 3": (11, 5),
    }
    assert all("3d6" in here[name]["attacks"][0] for name in ("Grimble", "Hag 2"))
    assert [here[name]["features"][1]["on"] for name in ("Hag 2", "Hag 3")] == [False, True]
    assert here["Imp"]["hp"]["max"] == 2


def test_an_encounter_follows_an_import_and_its_undo_and_outlives_a_removal(cli):
    write(hp=9)
    for steps, hp in ((["encounter save Den --against troll", "import foes.csv"], 9), (["undo", "undo", "undo"], 7)):
        cli(*steps, "encounter load den")
        assert foes(cli)["Bog Troll"]["hp"]["max"] == hp
        cli("remove foes")
    cli("remove troll --library", "add 'Bog Troll King' --library --adversary --hp 30", "encounter load den")
    assert foes(cli)["Bog Troll"]["hp"]["max"] == 7


def test_a_foe_of_ones_own_is_not_taken_for_its_namesake_in_the_library(cli):
    cli("add 'Bog Troll' --adversary --hp 2", "encounter save Den", "remove foes", "edit troll --library --stress 6")
    cli("encounter load den")
    assert foes(cli)["Bog Troll"]["features"] == []


def test_a_stored_name_is_never_matched_loosely(cli):
    cli("encounter save 'Den of Trolls' --against troll", "add 'Troll, the Elder' --library --adversary --hp 9")
    with Campaign.open("campaign.woundmark") as campaign:
        stale = [c.Spawn("#bog x2"), c.Remove("#bog", library=True), c.Encounter("load", "#den")]
        for command in (*stale, c.Spawn("#Bog Troll, the Elder x1")):
            with pytest.raises(NotFound):
                campaign.execute(command)
        campaign.execute(c.Spawn("#Troll, the Elder x1, #bog troll x2"))
    assert list(foes(cli)) == ["Troll, the Elder", "Bog Troll 1", "Bog Troll 2"]


def test_a_summons_is_of_that_very_creature_even_after_a_rename(cli):
    cli("""add Hag --adversary --hp 3 --feature 'Call: summons "Bog"' --feature 'Shout: summons "Bog Troll"'""")
    assert '"Bog"' in cli.refused("use hag call")
    cli("edit troll --library --name Grimble", "use hag shout")
    assert list(foes(cli)) == ["Hag", "Grimble"]


def test_extra_damage_is_dealt_at_the_table_by_every_foe_and_whom_it_summons(cli):
    cli("""feature troll add 'Shout: summons "Bog Troll"' --library""")
    cli("encounter save Den --against troll --extra-damage --harder", "encounter load den", "use troll shout")
    for name in ("'Bog Troll'", "'Bog Troll 2'"):
        assert "Ann takes 12" in cli(f"attack {name} ann --rolled 15 --dice 5,4")
    assert cli.json("budget")["budget"] == 5 - 2
    cli("encounter save Again")
    assert [(each["harder"], each["extra_damage"]) for each in cli.json("encounter list")["encounters"]] == [
        (False, True),
        (True, True),
    ]


@pytest.mark.parametrize(
    ("saved", "asked", "points"),
    [("", "", 5), ("--easier", "", 4), ("--harder --extra-damage", "", 5), ("--harder", "--easier --extra-damage", 2)],
)
def test_adjustments_are_saved_with_an_encounter(cli, saved, asked, points):
    cli(f"encounter save Den --against troll {saved}")
    assert cli.json(f"budget --against den {asked}")["budget"] == points
    assert cli.json(f"forecast --against den --fights 10 {asked}")["budget"]["budget"] == points
    assert "not both" in cli.refused("encounter save Den --against troll --easier --harder")


def test_extra_damage_is_dealt_in_the_forecast(cli):
    """Only with the 1d4 does the one blow that Gnat gets reach Bo's Major threshold, which drops him."""
    cli("remove ann", 'add Bo --hp 2 --evasion 0 --thresholds 8/30 --attack "9 phy" --to-hit +30')
    cli('add Gnat --library --adversary --hp 2 --thresholds 50/60 --difficulty 1 --attack "5 phy" --to-hit +30')
    cli("encounter save Swarm --against gnat --extra-damage", "spawn gnat")
    asked = "forecast --turns rounds --fights 400 --seed 1"
    assert cli.json(asked)["any_drop"] < 0.05
    for how in ("--extra-damage", "--against swarm"):
        assert cli.json(f"{asked} {how}")["any_drop"] == pytest.approx(0.5, abs=0.1)


def test_loading_names_the_foes_that_it_joins_or_replaces_them(cli):
    cli(
        "encounter save Den --against troll",
        "add Imp --adversary --hp 2",
        "add Later --adversary --hp 2",
        "bench later",
    )
    assert "in the scene already: Imp." in cli("encounter load den")
    assert "already" not in cli("encounter load den --replace")
    assert list(foes(cli)) == ["Later", "Bog Troll"]
