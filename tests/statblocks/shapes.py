"""One invented adversary in the shape of each tool's files, and ways to read them."""

import csv
import io
import json

import pytest
import yaml
from openpyxl import Workbook

from woundmark import DAGGERHEART
from woundmark.errors import BadInput
from woundmark.rules.notation import print_parts
from woundmark.statblocks import Reading

HIDE = "The Toad has resistance to magic damage."
ROWS = [
    ["Name", "Tier", "Type", "Difficulty", "Thresholds", "HP", "Stress", "ATK", "Attack", "Damage", "Feat 1 Name",
     "Feat 1 Text"],
    ["KILN TOAD", 2, "Bruiser", 13, "9/17", 6, 2, "-1", "Tongue", "2d6+3 phy", "Glaze - Passive", HIDE],
]  # fmt: skip
FLAT = {
    "name": "Kiln Toad", "tier": "2", "type": "Bruiser", "difficulty": "13", "thresholds": "9 / 17", "hp": "6",
    "stress": "2", "atk": "−1", "attack": "Tongue", "damage": "2d6+3 phy",
    "feats": [{"name": "Glaze - Passive", "text": HIDE}],
}  # fmt: skip
DAGGERFORGE = {
    "id": "X1", "name": "KILN TOAD", "tier": "2", "type": "Bruiser", "difficulty": "13", "thresholdMajor": "9",
    "thresholdSevere": "17", "hp": "6", "stress": "2", "atk": "-1", "weaponName": "Tongue", "weaponDamage": "2d6+3 phy",
    "features": [{"name": "Glaze", "type": "Passive", "cost": "", "desc": HIDE}],
}  # fmt: skip
ENCOUNTERPLUS = {
    "name": "Kiln Toad",
    "data": {
        "tier": 2, "type": "bruiser", "difficulty": 13, "thresholds": {"major": 9, "severe": 17}, "hp": 6, "stress": 2,
        "attackModifier": -1, "attack": {"name": "Tongue", "damage": "2d6+3", "damageType": "phy"},
        "features": [{"name": "Glaze", "type": "passive", "text": HIDE.replace("magic", "**magic**")}],
    },
}  # fmt: skip
BEASTVAULT = f"""\
name: Kiln Toad
tier: 2
type: Bruiser
difficulty: 13
thresholds: [9, 17]
hp: 6
stress: 2
attack: -1
weapon: Tongue
damage: 2d6+3 phy
features:
  - name: Glaze
    type: Passive
    desc: {HIDE}
"""
PRINTED = f"""\
# KILN TOAD

***Tier 2 Bruiser***

> **Difficulty:** 13 | **Thresholds:** 9/17 | **HP:** 6 | **Stress:** 2
> **ATK:** -1 | **Tongue:** Close | 2d6+3 phy

## FEATURES

***Glaze - Passive:*** {HIDE}
"""
PASTED = """\
KILN
TOAD
Tier \ue542 Bruiser
Diffi  culty: 13 | Thresholds: 9/17 | HP: 6 | Stress: 2
ATK: −1 | Tongue: Close |
2d6+3 phy
FEATURES
Glaze - Passive: The Toad has resistance
12
to magic damage.
"""


def foundry(*, old=False, marked=0, custom=None):
    dice = {"dice": "d6", "flatMultiplier": 2, "bonus": 3, "custom": {"enabled": bool(custom), "formula": custom}}
    part = {"value": dice, "type": ["physical"], "applyTo": "hitPoints"}
    text = f"<p>{HIDE.replace('Toad', '@Lookup[@name]')}</p>"
    system = {
        "type": "bruiser", "tier": 2, "difficulty": 13, "damageThresholds": {"major": 9, "severe": 17}, "size": "small",
        "resources": {"hitPoints": {"value": marked, "max": 6}, "stress": {"max": 2}},
        "resistance": {"magical": {"resistance": True, "immunity": False, "reduction": 0}},
        "attack": {"name": "Tongue", "roll": {"bonus": -1}, "damage": {"parts": [part]} if old else {"main": part}},
    }  # fmt: skip
    item = {"name": "Glaze", "type": "feature", "system": {"featureForm": "passive", "description": text}}
    return {"name": "Kiln Toad", "type": "adversary", "system": system, "items": [item]}


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


FILES = {
    "table.csv": table(ROWS),
    "semicolons.csv": table([["My bestiary"], [], ROWS[0], [], ROWS[1]], ";"),
    "table.tsv": table(ROWS, "\t"),
    "flat.json": json.dumps([FLAT]),
    "daggerforge.json": json.dumps([DAGGERFORGE]),
    "encounterplus.json": json.dumps({"difficulty": "hard", "monsters": [ENCOUNTERPLUS]}),
    "foundry-old.json": json.dumps(foundry(old=True)),
    "foundry-new.json": json.dumps(foundry()),
    "list.yaml": "# foes\n---\n" + yaml.safe_dump([FLAT], sort_keys=False),
    "beastvault.yaml": BEASTVAULT,
    "fence.md": f"Tonight's foe.\n\n```daggerheart\n{BEASTVAULT}```\n",
    "front-matter.md": f"---\n{BEASTVAULT}---\n{PRINTED}",
    "features-below.md": f"---\n{BEASTVAULT.partition('features')[0]}---\n## Features\n**Glaze (Passive):** {HIDE}",
    "printed.md": PRINTED,
    "callout.md": PRINTED.replace("# KILN TOAD", "> [!foe]- Kiln Toad"),
    "table.md": table([ROWS[0], ["---"] * len(ROWS[0]), ROWS[1]], "|"),
    "stats-in-a-table.md": PRINTED.replace(
        "> **Difficulty:** 13 | **Thresholds:** 9/17 | **HP:** 6 | **Stress:** 2",
        "## Stats\n|Difficulty|Thresholds|HP|Stress|\n|-|-|-|-|\n|13|9/17|6|2|\n",
    ),
    "pasted.txt": PASTED,
}


def read(content, name="standard input", rules=DAGGERHEART, **options):
    reading = Reading(rules, **options)
    reading.add(content.encode() if isinstance(content, str) else content, name)
    return reading


def one(content, name="standard input", **options):
    reading = read(content, name, **options)
    reading.check()
    (creature,) = reading.creatures
    return creature


def refusal(content, name="standard input"):
    with pytest.raises(BadInput) as caught:
        read(content, name).check()
    return str(caught.value)


def effects(creature):
    return [print_parts(ability.parts) for ability in creature.abilities if ability.parts and not ability.origin]


def printed(creature):
    return [ability for ability in creature.abilities if ability.text or not ability.parts]


def attacks(creature):
    """As one line each, without the range."""
    return [
        str(DAGGERHEART.attack_of(creature, a.name)).replace(", +0 to hit", "") for a in creature.abilities if a.origin
    ]
