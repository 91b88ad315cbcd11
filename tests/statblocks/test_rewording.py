"""A GM's own words for a feature, confirmed readings, where an import says to look, and reading again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from woundmark import DAGGERHEART, Forbidden
from woundmark.campaign import Campaign, Player, commands
from woundmark.rules.notation import read_parts
from woundmark.statblocks.checked import lookup
from woundmark.statblocks.checked.wording import fingerprint, without_name, words_of

SPIT = "Make an attack against a target within Close range. On a success, deal 1d6 magic damage."
NEW_SPIT = "Mark a Stress to make an attack against a target within Far range. On a success, deal 2d4+1 magic damage."
ODD = "Targets who mark HP from this attack howl at the moon."
CROAK = "The Toad croaks twice. Every pot within earshot cracks."
FEATURES = {"Spit": SPIT, "Moon Spit": f"{SPIT} {ODD}", "Croak": CROAK}


@pytest.fixture(autouse=True)
def toad(cli, monkeypatch):
    published = {fingerprint(without_name(words_of(CROAK), "Toad")): ("gain 1 fear", "5-9")}
    monkeypatch.setattr(lookup, "readings", lambda: published)
    features = [{"name": name, "type": "Action", "text": text} for name, text in FEATURES.items()]
    record = {"name": "Toad", "tier": 1, "hp": 5, "stress": 3, "difficulty": 12, "thresholds": "7/12"}
    Path("toad.json").write_text(json.dumps(record | {"damage": "1d6 phy", "features": features}))
    cli("import toad.json")


def feature(cli, name, owner="toad"):
    return next(each for each in cli.json(f"show {owner}")["abilities"] if each["name"] == name)


def misread(name, line):
    """Store the Toad as an earlier reader might have left it."""
    with Campaign.open("campaign.woundmark") as campaign:
        toad = campaign.creature("toad")
        parts = read_parts(DAGGERHEART, line)
        abilities = tuple(replace(a, parts=parts) if a.name == name else a for a in toad.abilities)
        campaign.execute(commands.Import((replace(toad, abilities=abilities),)))


OUTLASTED = {
    "a reread": ["library --reread"],
    "a new import": ["import toad.json"],
    "JSON": ["export -o out.json", "remove toad --library", "import out.json", "import toad.json"],
    "CSV": ["export -o out.csv", "remove toad --library", "import out.csv", "import toad.json"],
}


@pytest.mark.parametrize("then", OUTLASTED.values(), ids=OUTLASTED)
def test_new_words_outlast(cli, then):
    cli(f'feature toad reword "spit: {NEW_SPIT}" --library', *then, "library --reread")
    spit = feature(cli, "Spit")
    assert (spit["text"], spit["damage"], spit["cost"]["stress"], spit["checked"]) == (NEW_SPIT, ["2d4+1"], 1, False)


@pytest.mark.parametrize("then", OUTLASTED.values(), ids=OUTLASTED)
def test_a_confirmed_reading_outlasts(cli, then):
    misread("Spit", "attack, 3d6 mag")
    cli("feature toad confirm Spit --library", *then, "library --reread")
    spit = feature(cli, "Spit")
    assert (spit["text"], spit["damage"], spit["checked"]) == (SPIT, ["3d6"], True)


def test_a_new_import_tells_of_the_features_as_they_were_corrected(cli):
    assert "Moon Spit" in cli.json("import toad.json")["unapplied"]["Toad"]
    cli(f'feature toad reword "Moon Spit: {NEW_SPIT}" --library')
    assert "Moon Spit" not in cli.json("import toad.json")["unapplied"].get("Toad", [])


def test_rewording_replaces_a_typed_line_and_a_confirmation(cli):
    cli('feature toad add "Spit: reduce 2" --library', "feature toad confirm Croak --library")
    cli(f'feature toad reword "Spit: {ODD}" --library', f'feature toad reword "Croak: {SPIT}" --library')
    assert [feature(cli, name)["checked"] for name in ("Spit", "Croak")] == [False, False]
    assert (feature(cli, "Spit")["plays"], feature(cli, "Spit")["line"]) == ("text", "")


def test_a_new_name_is_a_new_feature_and_published_words_are_checked(cli):
    cli("spawn toad", 'edit toad --name "Old Newt"')
    cli(f'feature newt reword "Cro: {CROAK.replace("Toad", "Newt")}"', "library --reread")
    assert feature(cli, "Cro", "newt")["checked"] and feature(cli, "Croak", "newt")["checked"]


def test_a_slip_in_a_name_is_pointed_out_and_no_reading_is_not_confirmed(cli):
    assert "a new feature, Spitt. If you meant Spit, undo this." in cli(f'feature toad reword "Spitt: {ODD}"')
    assert "no reading to confirm" in cli.refused("feature toad confirm spitt")
    cli("feature toad confirm all")
    assert [feature(cli, name)["checked"] for name in ("Spit", "Moon Spit", "Spitt")] == [True, True, False]


@pytest.mark.parametrize("words", ["Spit", "Spit:", ": It spits.", "Attack: It bites."])
def test_what_cannot_be_a_rewording_is_refused(cli, words):
    assert cli.refused(f'feature toad reword "{words}" --library')


@pytest.mark.parametrize("action, words", [("reword", f"Spit: {SPIT}"), ("confirm", "Attack")])
def test_only_the_gm_rewords_or_confirms(cli, action, words):
    cli('add Ann --hp 6 --evasion 10 --thresholds 5/9 --attack "1d6 phy"')
    with Campaign.open("campaign.woundmark") as campaign, pytest.raises(Forbidden):
        campaign.execute(commands.Feature("Ann", action, words), player=Player(campaign.creature("Ann").id))


def test_show_marks_the_words_that_are_left(cli):
    assert "The Toad croaks twice. [[Every pot within earshot cracks.]]" in cli("show toad")
    assert feature(cli, "Croak")["words"] == [
        {"text": "The Toad croaks twice. ", "left": False},
        {"text": "Every pot within earshot cracks.", "left": True},
    ]


def test_an_import_says_where_to_look(cli):
    facts = cli.json("import toad.json")
    assert (facts["checked"], facts["with_words_left"]) == (1, 2)
    assert [each["feature"] for each in facts["unchecked"]] == ["Moon Spit", "Spit"]
    assert "Look first at Toad: Moon Spit; Toad: Spit." in cli("import toad.json")


def test_a_price_alone_is_no_effect():
    [price] = read_parts(DAGGERHEART, "costs 1 fear")
    with Campaign.open("campaign.woundmark") as campaign:
        croak = campaign.creature("toad").abilities[-1]
    assert (croak.plays, replace(croak, parts=(price,)).plays) == ("part", "text")


def test_reading_again_shows_what_changed_and_can_be_undone(cli):
    misread("Spit", "attack, 3d6 mag")
    cli("spawn toad -n 2")
    told = cli("library --reread")
    assert told.count("Spit has changed. It is played in full.") == 1 and "1d6" in told
    assert feature(cli, "Spit", '"toad 2"')["damage"] == ["1d6"]
    cli("undo")
    assert feature(cli, "Spit", '"toad 2"')["damage"] == ["3d6"]


@pytest.mark.parametrize("stored, is_said", [("attack, 3d6 mag", True), (None, False)])
def test_an_older_campaign_says_once_that_it_would_read_differently(cli, stored, is_said):
    if stored:
        misread("Spit", stored)
    before = feature(cli, "Spit")
    with closing(sqlite3.connect("campaign.woundmark")) as db, db:
        db.execute("DELETE FROM records WHERE key = 'readings'")
    assert ["--reread" in cli.run("status").stderr for _ in range(2)] == [is_said, False]
    assert feature(cli, "Spit") == before
