"""The command's start-up, importing, and a campaign with a long history."""

import csv
import io
import itertools
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from bench.inputs import long_campaign, stat_blocks
from bench.timing import Row, command, medians, peak_megabytes, shown
from tests.statblocks.prose.pieces import feature
from woundmark import DAGGERHEART, Hit, limits


def start_up():
    command("add", "Wall", "--adversary", "--hp", 9999, "--thresholds", "8/16", "--difficulty", 10)
    sheet = ["--class", "guardian", "--subclass", "stalwart", "--armor", "chainmail", "--weapon", "mace"]
    command("add", "Brak", *sheet, "--feature", "get-back-up", "--feature", "Bash: attack, 2d6 phy, makes vulnerable")

    def bare():
        subprocess.run([sys.executable, "-c", "import click, msgspec, sqlite3"], check=True, capture_output=True)

    for words in (("hit", "wall", 9, "phy"), ("attack", "brak", "wall"), ("use", "brak", "bash", "wall")):
        ours, floor = medians(lambda words=words: command(*words), bare, rounds=41)
        detail = f"{shown(ours)}; bare {shown(floor)}"
        yield Row(words[0], f"{words[0]}, over bare imports", ours / floor, "x as long", 2, detail)
    yield Row("hit-memory", "a hit", peak_megabytes("hit", "wall", 9), "MB", 50)


def adding():
    sheet = [
        *("--class", "seraph", "--subclass", "divine wielder", "--level", 10, "--traits", "2,4,0,1,1,0"),
        *("--ancestry", "dwarf", "--community", "seaborne", "--transformation", "werewolf"),
        *("--armor", "full fortified", "--weapon", "legendary mace", "--secondary", "legendary round shield"),
        *("--card", "Devout, Sacred Resonance, Restoration, Zone of Protection, Unyielding Armor, Rise Up"),
        *("--card", "Shrug It Off, Major Health Potion x2"),
    ]
    command("add", "Post", "--adversary", "--hp", 9999)
    names = (f"Sol {number}" for number in itertools.count(1))
    ours, hit = medians(lambda: command("add", next(names), *sheet), lambda: command("hit", "post", 9, "phy"))
    yield Row(
        "add", "add a full level 10 sheet, over a hit", ours / hit, "x as long", 3, f"{shown(ours)}; a hit {shown(hit)}"
    )


def veteran():
    cards = ["Get Back Up", "Shrug It Off", "Unyielding Armor", "Rise Up", "Rune Ward", "Unrelenting", "Undaunted"]
    sheet = {"subclass": "stalwart", "ancestry": "dwarf", "armor": "full fortified", "secondary": "legendary tower"}
    dorn = DAGGERHEART.character("Dorn", "guardian", level=10, features=cards, hope=6, auto=True, **sheet)
    [taken] = medians(lambda: DAGGERHEART.deliver(Hit(70, "physical"), dorn), rounds=41)
    yield Row("veteran", "a hit on a full level 10 sheet", taken * 1e3, "ms", 20)


def write_blocks(count, form):
    blocks, path = stat_blocks(count, random.Random(count)), Path(f"{count}.{form}")
    pick = random.Random(count)
    for block in blocks:  # few are worded alike, so that little is parsed only once
        for feat in block["feats"][1:]:
            feat["text"] = feature(pick).replace("Toad", "Beast")
    if form == "json":
        path.write_text(json.dumps(blocks))
        return path
    rows = [
        {key: value for key, value in block.items() if key != "feats"}
        | {f"Feat {n} {part}": text for n, feat in enumerate(block["feats"], 1) for part, text in feat.items()}
        for block in blocks
    ]
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    path.write_text(text.getvalue())
    return path


def importing():
    def fresh(path):
        Path("import.woundmark").unlink(missing_ok=True)
        return "-c", "import.woundmark", "import", path

    def over_a_hit(key, workload, path, target, rounds):
        ours, hit = medians(lambda: command(*fresh(path)), lambda: command("hit", "wall", 1), rounds=rounds)
        return Row(key, f"{workload}, over a hit", ours / hit, "x as long", target, shown(ours))

    # No published text is kept here, so this row needs your own copy of the SRD's adversaries.
    if published := os.environ.get("BENCH_SRD"):
        yield over_a_hit("import-published", "129 published", published, 6, rounds=15)
    for form in ("csv", "json"):
        few, many = write_blocks(129, form), write_blocks(3000, form)
        yield over_a_hit("import", f"129 unpublished from {form}", few, 12, rounds=15)
        yield over_a_hit("import-3000", f"3,000 from {form}", many, 100, rounds=3)
        yield Row("import-memory", f"3,000 from {form}", peak_megabytes(*fresh(many)), "MB", 300)


def refusing():
    line = "the bog has hp and stress and damage of a tier\n"
    blocks = [{"name": f"Foe {number}", "hp": 3, "difficulty": 11} for number in range(limits.IMPORT_CREATURES)]
    files = {
        "large.txt": line * (19_000_000 // len(line)),
        "junk.txt": line * (limits.TEXT_LINES - 1),
        "junk.md": f"- {line}" * (limits.MARKDOWN_BLOCKS - 2),
        "many.json": json.dumps(blocks * 20),
        "last-bad.json": json.dumps([*blocks[1:], blocks[0] | {"hp": "many"}]),
    }
    for name, text in files.items():
        Path(name).write_text(text)
        start = time.perf_counter()
        peak = peak_megabytes("-c", "refused.woundmark", "import", name, refused=True)
        yield Row("refusal", f"refusing {name}", time.perf_counter() - start, "s", 3)
        yield Row("refusal-memory", f"refusing {name}", peak, "MB", 500)


def history():
    files = [long_campaign(name, entries) for name, entries in (("new.woundmark", 40), ("old.woundmark", 20_000))]
    for words in (("hit", "foe 1", 1), ("undo",), ("log",)):
        new, old = medians(*[lambda file=file, words=words: command("-c", file, *words) for file in files], rounds=25)
        yield Row("long-history", f"{words[0]} after 20,000 entries", old / new, "x as long", 1.2, shown(old))


def rows():
    for workload in (start_up, adding, veteran, importing, refusing, history):
        yield from workload()
