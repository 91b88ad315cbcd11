"""One invented ranger's companion, as each sort of tool writes it."""

import json

import pytest

from tests.statblocks.shapes import read, refusal
from woundmark import DAGGERHEART


def ranger(name="Wren", id="Ranger0000000001", companion="Actor.Beast00000000001"):
    items = [
        {"type": "class", "name": "Ranger", "system": {}},
        {"type": "subclass", "name": "Beastbound", "system": {}},
    ]
    system = {"levelData": {"level": {"current": 5}}, "companion": companion}
    return {"_id": id, "name": name, "type": "character", "system": system, "items": items}


def beast(name="Nip", id="Beast00000000001", partner=None):
    picks = [{"type": "vicious", "data": ["damage"]}, {"type": "evasion"}, {"type": "stress"}, {"type": "hope"}]
    damage = {"main": {"type": ["physical"], "applyTo": "hitPoints", "value": {"dice": "d6", "multiplier": "prof"}}}
    system = {
        "partner": partner, "evasion": 10, "resources": {"stress": {"value": 1, "max": None}},
        "attack": {"name": "Bite", "range": "melee", "damage": damage},
        "levelData": {"levelups": {str(level): {"selections": [pick]} for level, pick in enumerate(picks, 2)}},
    }  # fmt: skip
    return {"_id": id, "name": name, "type": "companion", "system": system}


WITHIN = {
    "name": "Wren", "classRef": "ranger", "subclassRefs": ["beastbound"], "level": 5,
    "companion": {
        "name": "Nip", "evasion": 12, "stress": {"marked": 1, "max": 4}, "damage": "d8", "range": "Melee",
        "upgrades": ["vicious", "aware", "resilient", "light-in-the-dark"],
    },
}  # fmt: skip
NOTE = """\
# Wren
**Class**: Ranger (Beastbound)
**Level**: 5
### Animal Companion - Nip 🦡
**Evasion**: 12
#### Attack & Damage
- **Bite**: +2 Agility, 1d8 Physical damage
**Stress**: 1/4 marked
**Training**: Vicious, Aware, Resilient, Light in the Dark
### Resources
**Stress**: 0/6
"""
FILES = {"foundry.json": json.dumps([beast(), ranger()]), "wren.dhchar": json.dumps(WITHIN), "Wren.md": NOTE}


@pytest.mark.parametrize("name", FILES)
def test_every_tool_gives_the_same_pair(name):
    reading = read(FILES[name], name)
    wren, nip = reading.creatures
    assert (nip.name, nip.companion_of, nip.evasion, nip.stress.max, nip.stress.marked) == ("Nip", "Wren", 12, 4, 0)
    assert (wren.hope.max, wren.evasion, wren.stress.max) == (7, 12, 6)
    assert str(DAGGERHEART.attack_of(nip, scene=[wren]).damage) == "3d8 physical"
    assert [notice for notice in reading.notices if "companion" in notice] == []


def test_either_of_a_pair_may_name_the_other():
    actors = [ranger(), ranger("Lark", "Ranger0000000002", None), beast("Tuft", "X", "Actor.Ranger0000000002"), beast()]
    found = {each.name: each.companion_of for each in read(json.dumps(actors)).creatures if each.is_companion}
    assert found == {"Nip": "Wren", "Tuft": "Lark"}


def test_one_without_the_other_is_named():
    assert "Nip is a companion, and its ranger is not here" in refusal(json.dumps(beast()))
    assert "Wren has a companion that is not described" in read(json.dumps(ranger())).notices[-1]


def test_a_companion_that_cannot_be_read_does_not_keep_its_ranger_out():
    reading = read(json.dumps(WITHIN | {"companion": {"name": "Nip", "evasion": "high"}}))
    assert [each.name for each in reading.creatures] == ["Wren"]
    assert "without their companion" in reading.notices[-1]


def test_a_subclass_in_a_compendium_is_no_character():
    subclass = {"name": "Pathfinder", "classRef": "ranger", "foundationFeatures": [{"name": "Trail", "text": "Go."}]}
    assert "no stat block" in refusal(json.dumps([subclass]))
