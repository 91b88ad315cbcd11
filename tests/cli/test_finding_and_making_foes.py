import json
from pathlib import Path

import pytest

from woundmark import DAGGERHEART
from woundmark.rules.model.creature import ROLES

FOES = [
    {"name": "Ash Adder", "tier": 1, "role": "Skulk", "hp": 3, "dc": 12, "features": ["Fangs: They are Poisoned."]},
    {"name": "Poison Frog", "tier": 2, "role": "Standard", "hp": 4, "source": "Marsh Almanac"},
    {"name": "Grudge", "tier": 2, "role": "Solo", "hp": 8, "motives": "Vent wrath, hoard poison",
     "notes": "<p><b>Source:</b> Crypt Primer, p. 4</p>"},
]  # fmt: skip


@pytest.fixture
def found(cli):
    Path("Vault/Low").mkdir(parents=True)
    Path("Vault/Low/adder.json").write_text(json.dumps(FOES[0]))
    Path("foes.json").write_text(json.dumps(FOES[1:]))
    cli("import Vault foes.json", "add Homebrew --library --role leader --tier 2")
    return lambda line: [each["name"] for each in cli.json(f"library {line}")["creatures"]]


def test_all_of_its_text_is_searched_and_names_come_first(cli, found):
    assert found("poison") == ["Poison Frog", "Ash Adder", "Grudge"]
    assert found("HOARD poison") == found("poison --tier 2 --role solo") == ["Grudge"]
    assert found("rat") == []
    assert "Found in Fangs." in cli("library poisoned")


def test_a_source_is_a_book_a_file_or_a_folder_and_outlasts_an_export(cli, found):
    for export in ("", "out.csv", "out.json"):
        if export:
            cli(f"export -o {export}", f"import {export}")
        assert found("--source almanac") == ["Poison Frog"]
        assert found("--source primer") == ["Grudge"]
        assert found("--source foes.json") == ["Grudge", "Poison Frog"]
        assert found("--source vault") == ["Ash Adder"]
        assert found("--source none") == ["Homebrew"]
    assert cli.json("show grudge")["abilities"] == []


def test_a_copy_is_unhurt_and_follows_nothing(cli, found):
    cli("spawn adder", "mark adder 1", 'add "Old Adder" --from adder --difficulty 17')
    copy = cli.json('show "Old Adder"')
    assert (copy["hp"]["marked"], copy["evasion"], copy["abilities"][0]["name"]) == (0, 17, "Fangs")
    cli("encounter save nest", 'edit "Ash Adder" --library --hp 9', "remove foes", "encounter load nest")
    assert [each["hp"]["max"] for each in cli.json("status")["creatures"]] == [9, 3]
    assert "nobody" in cli.refused("add Other --from nobody")


def test_a_role_and_a_tier_are_enough(cli):
    assert "ordinary for tier 2" in cli("add Brute --role bruiser --tier 2 --difficulty 16")
    brute = cli.json("show brute")
    assert (brute["evasion"], brute["thresholds"]["severe"], brute["hp"]["max"]) == (16, 20, 7)
    cli("add Wall --adversary --role standard --tier 2 --hp 9")
    assert cli.json("show wall")["abilities"] == []


@pytest.mark.parametrize("tier", [1, 2, 3, 4])
def test_every_role_starts_within_the_benchmarks(tier):
    benchmark = DAGGERHEART.benchmarks.of_tier(tier)
    for role in ROLES:
        foe = DAGGERHEART.adversary("Foe", role=role, tier=tier)
        attack = DAGGERHEART.attack_of(foe)
        assert (foe.evasion, attack.to_hit) == (benchmark.difficulty, benchmark.to_hit)
        assert (bool(foe.minion), bool(foe.horde)) == (role == "minion", role == "horde")
