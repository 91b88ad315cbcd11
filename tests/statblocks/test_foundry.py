import json

import pytest

from tests.statblocks.shapes import attacks, foundry, one, read


@pytest.mark.parametrize(
    ("dice", "damage"),
    [
        ({"multiplier": "flat", "flatMultiplier": 4}, "4d6+3"),
        ({"multiplier": "prof", "flatMultiplier": 4}, "1d6+3"),
        ({"multiplier": "tier", "flatMultiplier": 4}, "2d6+3"),
        ({"multiplier": "flat", "flatMultiplier": 0}, "3"),
        ({"multiplier": "flat", "flatMultiplier": None}, "3"),
    ],
)
def test_the_number_of_dice(dice, damage):
    actor = foundry()
    actor["system"]["attack"]["damage"]["main"]["value"] |= dice
    assert attacks(one(json.dumps(actor)))[0].startswith(f"Tongue: {damage} physical")


@pytest.mark.parametrize(("stored", "tier"), [({}, 1), ({"tier": "tier3"}, 3), ({"tier": 4}, 4)])
def test_the_tier(stored, tier):
    actor = foundry()
    del actor["system"]["tier"]
    actor["system"] |= stored
    assert one(json.dumps(actor)).tier == tier


def test_a_critical_threshold():
    actor = foundry()
    actor["system"]["criticalThreshold"] = 20
    assert not read(json.dumps(actor)).notices
    actor["system"]["criticalThreshold"] = 19
    assert "critical threshold of 19" in read(json.dumps(actor)).notices[0]
