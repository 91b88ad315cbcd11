"""What `export` writes imports again under the name that it was given."""

from pathlib import Path

import pytest

BLOCKS = """KILN TOAD
Tier 2 Bruiser
A toad that sleeps in ovens.
Motives & Tactics: Bask, swallow
Difficulty: 13 | Thresholds: 9/17 | HP: 6 | Stress: 2
ATK: -1 | Tongue: Very Close | 2d6+3 phy
Experience: Patience +2
FEATURES
Glaze - Passive: The Toad has resistance to magic damage.
Swell - Reaction: Countdown (Loop 4). When it triggers, you gain a Fear.

THE OLD KILN
Tier 1 Exploration
Impulses: Scorch
Difficulty: 11
FEATURES
Flare - Action: Spend a Fear to deal 1d6 magic damage to all PCs within Close range.
"""


@pytest.fixture(autouse=True)
def foes(cli):
    Path("foes.txt").write_text(BLOCKS)
    cli("import foes.txt")


@pytest.mark.parametrize("target", ["a.md", "a.txt", "a.txt --format json", "a.txt --format csv", "a.bak"])
def test_an_export_imports_again(cli, target):
    before = [cli(f"show {name}") for name in ("toad", "old")]
    cli(f"export -o {target}", "remove toad old --library", f"import {target.split()[0]}")
    assert [cli(f"show {name}") for name in ("toad", "old")] == before


@pytest.mark.parametrize("target", ["a.yaml", "a.xlsx", "a.pdf", "a.md --format json", "a.json --format csv"])
def test_an_ending_that_would_not_import_is_refused(cli, target):
    assert cli.refused(f"export -o {target}") and not list(Path().glob("a.*"))


def test_text_names_what_its_words_do_not_play(cli):
    cli('edit toad --extra-attack "Stomp: 2d6 phy, direct" --reduce 2', 'feature toad add "Glaze: immune magic"')
    result = cli.run("export toad --format text")
    assert "ATK: -1 | Weapon: Stomp | 2d6 physical, direct" in result.stdout
    assert "would play otherwise: Kiln Toad's Glaze." in result.stderr


def test_a_character_has_no_printed_stat_block(cli):
    cli("add Ann --class rogue --library")
    assert "Ann is a character" in cli.refused("export -o a.md")
