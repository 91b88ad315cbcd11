"""Every preset and every checked reading, a few at a time, in the hands of someone at a table."""

from pathlib import Path

from woundmark import DAGGERHEART, Sheet
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c
from woundmark.statblocks import checked

AT_A_TIME = 8
PRESETS = [preset.name for preset in DAGGERHEART.book.presets.values() if preset.line]
_ROWS = [
    row.split("\t")
    for path in sorted(Path(checked.__file__).parent.glob("*.txt"))
    for row in path.read_text(encoding="utf-8").splitlines()
    if row and not row.startswith("#")
]
LINES = list({line: f"{name}: {line}" for name, line, _ in _ROWS if line != "-"}.values())
NUMBERS = {"hp": "12", "stress": "6", "evasion": "11", "thresholds": "8/16", "attack": "2d6+3 phy", "to_hit": "1"}
CHARACTER = NUMBERS | {"level": "10", "spellcast": "knowledge", "traits": "knowledge +2, agility +1", "auto": "yes"}


def tables():
    """Campaigns in which Ace holds some of them. Pal is on Ace's side, and Foe and Other are not."""
    for features, adversary in ((PRESETS, False), (LINES, True)):
        own, theirs = (NUMBERS | {"adversary": "yes"}, CHARACTER)[:: 1 if adversary else -1]
        for start in range(0, len(features), AT_A_TIME):
            with Campaign.create(None, DAGGERHEART) as campaign:
                held = {"features": features[start : start + AT_A_TIME]}
                for name, fields in (("Ace", own | held), ("Pal", own), ("Foe", theirs), ("Other", theirs)):
                    campaign.execute(c.Add(Sheet.read({"name": name, **fields})))
                campaign.execute(c.Mark("ace", 2, also=("pal",)))
                yield campaign
