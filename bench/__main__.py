"""Run the benchmark: scripts/bench [--json] [SECTION...]"""

import argparse
import json
import os
import tempfile
from contextlib import chdir
from importlib import import_module

SECTIONS = ("peers", "commands", "forecasts", "preparing", "book", "features", "page", "rewording")


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("--json", action="store_true", help="end with each key's worst figure, as one JSON object")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; default: all")
    asked = parser.parse_args()
    if unknown := set(asked.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    modules = [import_module(f"bench.{section}") for section in asked.sections or SECTIONS]
    worst = {}
    for module in modules:
        print(f"\n{module.__doc__}")
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ["XDG_STATE_HOME"] = folder
            os.environ.pop("WOUNDMARK_CAMPAIGN", None)
            for row in module.rows():
                verdict = "" if row.target is None else f"{'meets' if row.is_met else 'MISSES'} {row.target:g}"
                print(
                    f"  {row.key:16} {row.workload:34} {row.value:8.2f} {row.unit:9} {verdict:11} {row.detail}",
                    flush=True,
                )
                if row.target is not None:
                    pick = min if row.unit == "x faster" else max
                    worst[row.key] = round(pick(row.value, worst.get(row.key, row.value)), 2)
    if asked.json:
        print(json.dumps(worst))


main()
