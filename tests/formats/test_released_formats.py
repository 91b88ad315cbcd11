"""Campaigns as each released format stored them. Every later version must open them whole.

Never make these files again: a new format gets files of its own, beside these.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from woundmark import Hit
from woundmark.campaign import Campaign, commands
from woundmark.campaign.players.numbers import PlayersNumbers
from woundmark.campaign.storage.upgrade import FORMAT
from woundmark.queries.scene import scene_json

FILES = sorted(Path(__file__).parent.glob("*.woundmark"))
RELEASED = 3  # the latest format that a release wrote


def dump(path):
    with closing(sqlite3.connect(f"{Path(path).absolute().as_uri()}?immutable=1", uri=True)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def stored(request):
    shutil.copy(request.param, "campaign.woundmark")
    return json.loads(request.param.with_suffix(".json").read_text())


def as_known(now, then):
    """`now`, without the keys that were added after `then` was written."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known(now[key], value) for key, value in then.items()}
    if isinstance(now, list) and isinstance(then, list):
        return [as_known(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_the_released_format_has_a_file_for_each_game_whose_commands_all_still_exist():
    files, kinds = [path for path in FILES if path.name.startswith(f"{RELEASED}-")], set()
    for path in files:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            kinds |= {json.loads(value)["command"]["command"] for (value,) in db.execute("SELECT value FROM effects")}
    assert [path.stem for path in files] == [f"{RELEASED}-aspect", f"{RELEASED}-daggerheart"]
    assert kinds <= {command.__struct_config__.tag for command in get_args(commands.AnyCommand)}


def test_it_opens_whole(stored, cli):
    with Campaign.open("campaign.woundmark") as campaign, campaign.reading() as state:
        scene = scene_json(state.creatures(), state.rules)  # with the offers that cannot be paid for just now
    now = {
        "scene": json.loads(json.dumps(scene)),
        "library": cli.json("library")["creatures"],
        "log": cli.json("log -n 999")["entries"],
    }
    assert as_known(now, stored) == stored
    assert all(entry["text"] for entry in now["log"])


def test_players_number_its_entries_from_one_with_no_gap(stored):
    with Campaign.open("campaign.woundmark") as campaign, campaign.reading() as state:
        told = state.store.page(campaign.latest + 1, 999, public=True)
        assert [each.id for each in PlayersNumbers(state.store).renumbered(told)] == list(range(1, len(told) + 1))


def test_its_waiting_choice_can_be_answered(stored, cli):
    [waiting] = [creature for creature in stored["scene"] if creature["waiting"]]
    cli(f"choose {waiting['name']}")
    after = cli.json(f"show {waiting['name']}")
    assert after["waiting"] < waiting["waiting"]
    assert waiting["hp"]["left"] - after["hp"]["left"] == waiting["question"]["options"][0]["most"]


def test_it_undoes_to_the_start_and_redoes_to_the_end(stored):
    with Campaign.open("campaign.woundmark") as campaign:
        end = campaign.scene(), campaign.library(), campaign.rules
        live = sum(entry.kind == "change" and entry.live for entry in campaign.log(999))
        for _ in range(live):
            campaign.execute(commands.Undo())
        assert campaign.scene() == campaign.library() == []
        for _ in range(live):
            campaign.execute(commands.Redo())
        assert (campaign.scene(), campaign.library(), campaign.rules) == end


def test_its_commands_run_again_unless_an_earlier_format_made_them(stored, cli, request):
    """Every later entry read the rules, so taking them back runs each stored command with its stored dice."""
    [ruling] = [entry["entry"] for entry in stored["log"] if entry["events"][0]["steps"][0]["step"] == "rules"]
    if "[1-" in request.node.name:
        assert "cannot be run again" in cli.refused(f"undo {ruling}")
        cli(f"undo {ruling} --cascade", "redo")
    else:
        cli(f"undo {ruling}")
    now = cli.json("status")["creatures"]
    assert [(each["id"], each["status"]) for each in now] == [(each["id"], each["status"]) for each in stored["scene"]]
    assert {each["name"] for each in now} == {each["name"] for each in stored["scene"]}


def test_an_upgrade_keeps_the_old_file_and_survives_a_kill():
    shutil.copy(FILES[0], "old.woundmark")
    die = "import os; from woundmark.campaign import Campaign\n"
    die += "from woundmark.campaign.storage import format_1 as f; c = f.Converter.convert\n"
    die += "f.Converter.convert = lambda self: (c(self), os._exit(9)); Campaign.open('old.woundmark')"
    assert subprocess.run([sys.executable, "-c", die]).returncode == 9
    with Campaign.open("old.woundmark") as campaign:
        scene = campaign.scene()
        [kept] = Path().glob("old.format-1*")
        campaign.execute(commands.Remove("foes"))
        campaign.restore(kept)
        assert campaign.scene() == scene
    assert dump(kept) == dump(FILES[0])


@pytest.mark.parametrize("path", [each for each in FILES if int(each.name[0]) < FORMAT], ids=lambda path: path.stem)
def test_opening_upgrades_once_and_keeps_the_old_file(path):
    shutil.copy(path, "old.woundmark")
    for _ in range(2):
        Campaign.open("old.woundmark").close()
    kept = f"old.format-{path.name[0]}.woundmark"
    assert sorted(each.name for each in Path().glob("old.*")) == [kept, "old.woundmark"]
    assert dump(kept) == dump(path)
    assert dump("old.woundmark")[0] == FORMAT


def test_house_rules_are_rebuilt_from_how_format_1_rules_differ():
    shutil.copy(Path(__file__).with_name("1-daggerheart.woundmark"), "old.woundmark")
    with closing(sqlite3.connect("old.woundmark")) as db, db:
        old = json.loads(db.execute("SELECT value FROM records WHERE key = 'rules'").fetchone()[0])
        old["classes"]["bard"]["hp"] = 9
        old["armor"]["chainmail"] = {"thresholds": [{"major": 3, "severe": 30}], "slots": None, "name": "chainmail"}
        old["presets"]["bark's hide"] = "reduce 2"
        old |= {"halves": "down", "massive": "characters"}
        db.execute("UPDATE records SET value = ? WHERE key = 'rules'", (json.dumps(old).encode(),))
    with Campaign.open("old.woundmark") as campaign:
        rules = campaign.rules
    mail = rules.armor["chainmail"]
    assert (rules.halves, rules.massive, rules.classes["bard"].hp) == ("down", "characters", 9)
    assert (str(*mail.thresholds), mail.slots, mail.evasion) == ("3/30", None, 0)
    assert rules.presets["bark's hide"] == "reduce 2"
    assert "psychic" in rules.types
    assert "unwavering" not in rules.house


@pytest.mark.parametrize("word", ["fear", "hope", "critical", "standard", "always"])
def test_a_format_1_damage_type_may_be_a_word_of_the_notation(word):
    shutil.copy(Path(__file__).with_name("1-daggerheart.woundmark"), "campaign.woundmark")
    with closing(sqlite3.connect("campaign.woundmark")) as db, db:
        old = {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM records")}
        old["rules"]["types"].append(word)
        key, foe = next((k, v) for k, v in old.items() if k.startswith("scene/") and v and v.get("adversary"))
        ward = {"name": "Ward", "reduce": "2", "types": [word, "magic"]}
        features = [ward, {"name": "Hide", "resist": [word]}]
        old[key] = {"id": foe["id"], "name": "Imp", "adversary": True, "hp": {"max": 9}, "features": features}
        for each in ("rules", key):
            db.execute("UPDATE records SET value = ? WHERE key = ?", (json.dumps(old[each]).encode(), each))
    with Campaign.open("campaign.woundmark") as campaign:
        imp, rules = campaign.creature("imp"), campaign.rules
    assert [rules.resolve(Hit(12, kind), imp).damage for kind in (word, "magic", "physical")] == [4, 10, 12]
