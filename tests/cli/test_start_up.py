"""A hit loads only what it needs. The benchmark has the times."""

import subprocess
import sys

HIT = """
import sys
from woundmark.cli import main
sys.argv[1:] = ["hit", "wall", "9", "phy"]
try:
    main()
finally:
    print(*sys.modules)
"""
UNNEEDED = (
    "numpy", "woundmark.odds", "woundmark.statblocks", "woundmark.rules.notation", "woundmark.rules.summary",
    "woundmark.rules.sheets.building", "woundmark.campaign.history.replay",
)  # fmt: skip


def test_a_hit_loads_no_more_than_it_needs(cli):
    cli("add Wall --adversary --hp 9")
    loaded = subprocess.check_output([sys.executable, "-X", "utf8", "-c", HIT], encoding="utf-8").split()
    assert "woundmark.rules.engine" in loaded
    assert [module for module in UNNEEDED if module in loaded] == []
