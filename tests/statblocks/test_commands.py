import json
from pathlib import Path

import pytest

from tests.statblocks.shapes import FILES, FLAT, PASTED, PRINTED, read
from woundmark import DAGGERHEART
from woundmark.cli.library import _with_progress
from woundmark.statblocks import Reading, to_csv, to_json


def names(cli):
    return [creature["name"] for creature in cli.json("library")["creatures"]]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def test_importing_again_replaces_and_leaves_the_scene_alone(cli):
    cli("import -", "spawn toad -n 2", input=PASTED)
    assert "Kiln Toad" in cli("import -", input=json.dumps(FLAT | {"hp": 9}))
    assert [c["hp"]["max"] for c in cli.json("library")["creatures"] + cli.json("status")["creatures"]] == [9, 6, 6]
    cli("undo")
    assert cli.json("library")["creatures"][0]["hp"]["max"] == 6


def test_a_bad_record_stops_all_unless_it_is_skipped(cli):
    write({"foes.csv": "Name,HP\nImp,two\nElf,3"})
    assert "--skip-bad" in cli.refused("import foes.csv")
    assert "Skipped foes.csv, row 2 (Imp)" in cli("import foes.csv --skip-bad")
    assert names(cli) == ["Elf"]


def test_a_vault(cli):
    write(
        {
            "vault/Foes/Toad.md": PRINTED,
            "vault/Foes/Soot Moth.md": "---\nhp: 1\ndifficulty: 9\n---\n",
            "vault/Session 3.md": "---\nlevel: 2\n---\nEveryone lost HP.",
            "vault/Awl.md": "# Awl\n**Damage:** d4 phy",
            "vault/settings.json": "{ not JSON",
            "vault/map.png": "",
            "vault/.trash/Old.md": PRINTED.replace("KILN", "OLD"),
        }
    )
    result = cli.json("import vault")
    assert (result["imported"], result["passed_over"], names(cli)) == (2, 4, ["Kiln Toad", "Soot Moth"])
    Path("vault/broken.yaml").write_text("hp: [2", encoding="utf-16")
    assert "broken.yaml" in cli.refused("import vault")


def test_progress_leaves_out_no_file():
    write({"vault/Toad.md": PRINTED, "vault/map.png": ""})
    reading = Reading(DAGGERHEART)
    reading.add_path(Path("vault"), _with_progress)
    assert (len(reading.creatures), reading.passed_over) == (1, 1)


def test_the_report_names_what_is_not_applied_and_a_hit_shows_it(cli):
    toad = json.dumps(FLAT | {"feats": ["Crack - Reaction: Shards fly once the Toad takes Severe damage."]})
    assert "Kiln Toad: Crack" in cli("import -", input=toad)
    assert "Shards" not in cli("spawn toad", "hit toad 9 phy")
    assert "Shards" in cli("hit toad 17 phy")


def test_library_search(cli):
    cli("import -", input="Name,Tier,Type,HP\nImp,1,Skulk,2\nImp Lord,2,Solo,8\nElf,2,Skulk,3")
    found = [cli.json(f"library {query}")["creatures"] for query in ("imp", "--tier 2 --role skulk")]
    assert [[c["name"] for c in creatures] for creatures in found] == [["Imp", "Imp Lord"], ["Elf"]]


@pytest.mark.parametrize("name", FILES)
def test_exports_import_again(name):
    creatures = read(FILES[name], name).creatures
    assert read(to_json(creatures, DAGGERHEART)).creatures == creatures
    assert read(to_csv(creatures, DAGGERHEART)).creatures == creatures


@pytest.mark.parametrize(
    ("rules", "sheet"),
    [
        ("daggerheart", "--class guardian --level 5 --armor chainmail --feature unwavering --attack 'd8+3 phy'"),
        ("daggerheart", "--class bard --armor 7/15 --armor-slots 2 --resist magic --reduce 2"),
        ("daggerheart", "--minion 4 --difficulty 9 --attack '2 phy' --to-hit -2"),
        ("aspect", "--armor heavy --shield --vulnerable-to fire --attack '3d4+1d8 cold' --aspect might"),
    ],
)
@pytest.mark.parametrize("file", ["out.json", "out.csv"])
def test_a_sheet_survives_export(cli, rules, sheet, file):
    cli(f"new --rules {rules}", f"add =1+1 {sheet}", f"export --scene -o {file}", f"import {file}")
    (before,), (after,) = cli.json("status")["creatures"], cli.json("library")["creatures"]
    for key in ("name", "hp", "stress", "armor", "hope", "thresholds", "evasion", "level", "attacks", "features"):
        assert after[key] == before[key]


def test_csv_keeps_a_formula_as_text_and_no_file_is_overwritten(cli):
    cli("add =1+1 --minion 3", "export -o out.csv")
    assert "\n'=1+1," in Path("out.csv").read_text(encoding="utf-8-sig")
    assert "--force" in cli.refused("export -o out.csv")
    assert "already exists" in cli.refused("export -o campaign.woundmark --force")
