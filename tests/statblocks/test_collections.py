"""Files as public collections hold them."""

import json
from pathlib import Path
from unittest.mock import ANY

import pytest
from msgspec.structs import replace

from tests.statblocks.shapes import FLAT, PRINTED, attacks, foundry, one, read, refusal
from woundmark import ASPECT, DAGGERHEART
from woundmark.statblocks import Reading
from woundmark.statblocks.features import PrintedFeature, features_of
from woundmark.statblocks.prices import Cost, Uses
from woundmark.statblocks.records import Record

IMP = {"name": "Imp", "difficulty": 10, "thresholds": "4/8"}
SCREE = {"name": "SCREE", "tier": 1, "type": "Traversal", "difficulty": 12, "features": ["Slide - Action: Down."]}
GEAR = {
    "weapons": [{"name": "Awl", "tier": 1, "damage": "d4 phy", "range": "Melee"}],
    "armor": [{"name": "Coat", "tier": 1, "thresholds": "5/11", "armor_score": 3}],
    "cards": [{"name": "Hush", "level": 1, "domain": "Dusk", "type": "Spell"}],
    "classes": [{"name": "Tinker", "hp": 6, "evasion": 10, "domains": ["Dusk"]}],
    "subclasses": [{"name": "Clocksmith", "class": "Tinker", "foundation": "Tick."}],
    "forms": [{"name": "Vole", "tier": 1, "attack": {"name": "Nip", "damage": "d4"}}],
    "items": [{"name": "Tinker", "type": "class", "system": {"hitPoints": 6, "evasion": 10}}],
}


def imp(**fields):
    return one(json.dumps(IMP | fields))


def environments(reading):
    return [each for each in reading.creatures if each.environment]


def test_a_compendium():
    reading = read(json.dumps(GEAR | {"foes": [FLAT], "places": [SCREE]}))
    reading.check()
    assert [c.name for c in reading.creatures] == ["Kiln Toad", "Scree"]
    assert '"Awl", "Coat", "Hush"' in reading.notices[-1]
    assert "needs a Name, and HP" in refusal(json.dumps(GEAR))


def test_a_vault_with_gear_rules_and_templates():
    notes = {
        "Toad.md": PRINTED,
        "Coat.md": "---\ntier: 1\nthresholds: 6/12\narmor_score: 3\n---\n",
        "Rules.md": "# Foes\n**Difficulty:** What a roll must meet.\n**HP:** How many hits it can take.",
        "Advice.md": "# Advice\n**Damage:** Roll 2d6 or so.\n**Stress:** Give it some.",
        "Tinker.md": "# Tinker\n**Domains:** Dusk\n**Evasion:** 10\n**HP:** 6",
        "Vole.md": "# Vole\n**Tier:** 1\n**Evasion:** +2\n**Damage:** d4 phy",
        "Index.md": "|Name|Tier|Difficulty|HP|\n|-|-|-|-|\n|[[Kiln Toad]]|2|13|6|",
        "Template.md": "# {{title}}\n**Difficulty:** {{d}} | **HP:** {{hp}}",
        "Scree.md": "# Scree\n*Tier 1 Traversal*\n\n**Impulses:** Slip\n\n**Difficulty:** Special",
    }
    Path("vault").mkdir()
    for name, text in notes.items():
        Path("vault", name).write_text(text, encoding="utf-8")
    reading = Reading(DAGGERHEART)
    reading.add_path(Path("vault"))
    assert (reading.problems, len(reading.creatures), reading.passed_over) == ([], 2, 6)
    assert reading.creatures == [replace(one(PRINTED), sources=ANY), *environments(reading)]
    assert not any("no thresholds" in notice for notice in reading.notices)
    assert environments(reading)[0].description == "Impulses: Slip. Difficulty: Special."


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(SCREE),
        json.dumps({"name": "Scree", "type": "environment", "system": SCREE | {"name": None}}),
        "SCREE\nTier 1 Traversal\nDifficulty: 12\nFEATURES\nSlide - Action: Down.",
        "Name,Tier,Type,Difficulty,Action 1\nScree,1,Traversal,12,Slide: Down.",
    ],
)
def test_environments(text):
    (scree,) = environments(read(text))
    assert (scree.name, scree.tier, scree.role, scree.evasion) == ("Scree", 1, "Traversal", 12)
    assert [(a.name, a.label, a.text) for a in scree.abilities] == [("Slide", "Action", "Down.")]


@pytest.mark.parametrize(
    "fields",
    [{"hp": "0/5"}, {"hp": "○○○○○"}, {"hp": [False] * 5}, {"hp": {"current": 2, "max": 5}}, {"hp": 0, "maxHP": 5},
     {"health": {"value": 5}}, {"resources": {"hp": {"max": 5}}}],
)  # fmt: skip
def test_tracks(fields):
    assert imp(**fields).hp.left == 5


@pytest.mark.parametrize("typed", ["4 | 8", "4, 8", "Major 4 / Severe 8", "Major: 4, Severe: 8", [4, 8]])
def test_thresholds(typed):
    assert str(imp(hp=3, thresholds=typed).thresholds) == "4/8"


@pytest.mark.parametrize(
    "fields",
    [
        {"attack": {"damage": {"count": 2, "dice": "d6", "bonus": 3, "type": "physical", "direct": False}}},
        {"damage": {"numDice": 2, "sides": 6, "modifier": 3}, "damageType": "phy"},
        {"Damage Dice": "2d6", "Damage Bonus": "+3", "Damage Type": "phy"},
        {"damage": "2d6", "damage_bonus": 3, "damage_type": ["physical"]},
        {"damage": "2d6+3 phy", "damage_dice": "2d6", "damage_type": "physical"},
        {"attack": {"damage": "2d6+3", "type": "phy"}},
        {"damage": "2d6+3 (phy)"},
    ],
)
def test_dice_in_parts(fields):
    assert attacks(imp(hp=3, **fields)) == ["2d6+3 physical"]


@pytest.mark.parametrize(
    "text",
    [
        "Imp\nHP: 3\nATK: +2 | Awl: Melee | 1d4 phy\nATK: +1 | Spit: Far | 1d6 mag",
        "Name,HP,ATK,Weapon,Damage,ATK 2,Weapon 2,Damage 2\nImp,3,2,Awl,1d4 phy,1,Spit,1d6 mag",
        'Name,HP,Attack\nImp,3,"+2 | Awl: Melee | 1d4 phy\n+1 | Spit | Far | 1d6 mag"',
        "name: Imp\nhp: 3\nattacks:\n- {name: Awl, bonus: 2, damage: 1d4 phy}\n- {name: Spit, mod: 1, damage: 1d6 mag}",
    ],
)
def test_several_attacks(text):
    assert attacks(one(text)) == ["Awl: 1d4 physical, +2 to hit", "Spit: 1d6 magic, +1 to hit"]


@pytest.mark.parametrize("attack", ["Awl +2", "Awl (+2)", {"name": "Awl", "roll": "d20+2"}])
def test_a_modifier_with_the_weapon(attack):
    assert attacks(imp(hp=3, attack=attack, damage="1d4")) == ["Awl: 1d4, +2 to hit"]


def test_a_hordes_size_is_not_its_damage():
    assert imp(hp=3, horde=5, damage="d8", features=[{"name": "Horde", "value": "1d4−1"}]).horde == "1d4-1"


def test_foundrys_parts_as_a_table():
    actor = foundry()
    attack = actor["system"]["attack"]
    part = attack["damage"]["main"] | {"valueAlt": {"dice": "d4", "bonus": 1}}
    attack["damage"] = {"parts": {"hitPoints": part, "stress": {"value": {}}}, "direct": True}
    actor["system"]["type"] = "horde"
    pack = f"{json.dumps(actor)}\n{json.dumps(foundry() | {'name': 'Newt'})}\n"
    toad, newt = read(pack, "foes.db").creatures
    assert (attacks(toad), toad.horde, newt.name) == (["Tongue: 2d6+3 physical, -1 to hit, direct"], "1d4+1", "Newt")


@pytest.mark.parametrize(
    "fields",
    [{"features": [{"name": "Minion", "value": 4}]}, {"features": ["Minion (\ue544) - Passive: Weak."]},
     {"type": "Minion (4)"}, {"minion": True, "passives": {"Minion (4)": "Weak."}}],
)  # fmt: skip
def test_a_traits_number(fields):
    assert imp(hp=1, **fields).minion == 4


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Name,HP,Major,Severe\nImp,4,6", "blank Severe"),
        ("Name,HP,Thresholds\nImp,4,6/", "blank Severe"),
        ("Name,HP,Major,Severe\nImp,4,,9", "blank Major"),
        ("Name,HP,Difficulty\nImp,1,", "no Difficulty"),
        ("Name,HP,Stress\nImp,1,", "blank Stress"),
        ("Name,Class,Level,Armor,Armor Slots\nPim,Bard,1,7/15,", "Armor Slots"),
        ("Name,HP,Feature\nImp,1,Minion (X) - Passive: Weak.", "Minion with no number"),
    ],
)
def test_blanks_are_pointed_out(text, notice):
    (said,) = read(text).notices
    assert notice in said


@pytest.mark.parametrize("line", ["Tier Skulk", "Tier \ue5ff Skulk"])
def test_a_tier_that_lost_its_digit(line):
    creature = one(f"Imp\n{line}\nDifficulty: 9 | HP: 1\nATK: +0 | Nip: Melee | 1d4 phy")
    assert (creature.name, creature.role, creature.tier) == ("Imp", "Skulk", None)


def test_the_other_games_file_gets_one_message():
    (problem,) = read(json.dumps([FLAT | {"name": f"Toad {n}"} for n in range(9)]), rules=ASPECT).problems
    assert "9 stat blocks are for daggerheart" in problem


@pytest.mark.parametrize(
    "fields",
    [
        {"features": [{"name": "Hop - Action", "text": "Far.", "cost": {"stress": 1.0}, "uses": "2/long rest"}]},
        {"actions": [{"name": "Hop", "desc": "Far.", "stressCost": 1, "uses": {"count": 2, "per": "long_rest"}}]},
        {"Action 1 Name": "Hop", "Action 1 Text": "Far.", "Action 1 Cost": ["Mark a Stress"],
         "Action 1 Uses": "twice per long rest"},
        {"items": [{"name": "Hop", "type": "feature", "system": {"featureForm": "action", "description": "Far.",
         "actions": {"a": {"cost": [{"key": "stress", "value": 1}], "uses": {"max": "2", "recovery": "longRest"}}}}}]},
    ],
)  # fmt: skip
def test_every_format_gives_one_printed_feature(fields):
    (hop,), _ = features_of(Record.of("", fields), DAGGERHEART)
    assert hop == PrintedFeature("Hop", "action", "Far.", Cost(stress=1), Uses(2, "long rest"))
