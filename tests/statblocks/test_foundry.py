import json

import pytest

from tests.statblocks.shapes import attacks, foundry, one, read
from woundmark import DAGGERHEART
from woundmark.rules.notation import print_parts
from woundmark.rules.sheets.readings import traits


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
    assert "critical from 19" in [print_parts(ability.parts) for ability in one(json.dumps(actor)).abilities]


def effect(*changes, **settings):
    listed = [{"key": f"system.{key}", "type": how, "value": value} for key, how, value in changes]
    return {"name": "Plating", "transfer": True, "system": {"changes": listed}} | settings


def with_effects(*effects, text=""):
    actor = foundry()
    actor["items"] = [{"name": "Plating", "type": "feature", "system": {"description": text}, "effects": list(effects)}]
    return json.dumps(actor)


@pytest.mark.parametrize(
    ("effects", "difficulty"),
    [
        ([effect(("difficulty", "add", 2))], 15),
        ([effect(("difficulty", "subtract", "2"))], 11),
        ([effect(("difficulty", "add", "@tier + 1"))], 16),
        ([effect(("difficulty", "override", 9)), effect(("difficulty", "add", 2))], 9),
        ([effect(("difficulty", "upgrade", 11))], 13),
        ([{"changes": [{"key": "system.difficulty", "mode": 2, "value": "3"}]}], 16),
        ([effect(("difficulty", "add", 2), disabled=True)], 13),
        ([effect(("difficulty", "add", 2), transfer=False)], 13),
        ([effect(("difficulty", "add", 2), duration={"rounds": 1})], 13),
    ],
)
def test_lasting_effects_are_part_of_the_numbers(effects, difficulty):
    assert one(with_effects(*effects)).evasion == difficulty


def test_a_bonus_in_an_effect_and_in_its_text_counts_once():
    bonuses = effect(("difficulty", "add", 2), ("bonuses.roll.attack.bonus", "add", 3))
    text = "The Toad gains a +2 bonus to their Difficulty. The Toad gains a +3 bonus to attack rolls."
    toad = one(with_effects(bonuses, text=text))
    assert toad.abilities[-1].modifier("rolls")
    assert (toad.evasion, attacks(toad)) == (15, ["Tongue: 2d6+3 physical, +2 to hit"])


def test_an_effect_that_cannot_be_worked_out_is_named():
    (notice,) = read(with_effects(effect(("difficulty", "add", "ceil(@tier / 2)")))).notices
    assert 'not applied: "Plating"' in notice


def test_an_attack_that_costs_stress():
    actor = foundry()
    stress = {"applyTo": "stress", "value": {"custom": {"enabled": True, "formula": "2"}}}
    actor["system"]["attack"]["damage"] = {"main": None, "resources": {"stress": stress}}
    assert print_parts(one(json.dumps(actor)).standard.parts) == "attack, -1 to hit, target marks 2 stress"


def item(kind, name, *effects, **system):
    return {"type": kind, "name": name, "system": system, "effects": list(effects)}


def character(*items, level=1, picks=()):
    system = {
        "traits": {"strength": {"value": 2}, "finesse": {"value": 1}},
        "resources": {"hitPoints": {"value": 0, "max": None}, "stress": {"max": 6}},
        "proficiency": 1, "evasion": 0, "damageThresholds": {"major": 0, "severe": 0},
        "levelData": {"level": {"current": level}, "levelups": {"2": {"selections": list(picks)}}},
    }  # fmt: skip
    return json.dumps({"name": "Hesper", "type": "character", "system": system, "items": list(items)})


def test_a_character_is_built_from_items_and_level_ups():
    thresholds = effect(("damageThresholds.major", "add", 1), ("damageThresholds.severe", "add", 1))
    picks = [{"type": kind, "value": 1} for kind in ("hitPoint", "stress", "evasion", "proficiency")]
    actor = character(
        item("class", "Guardian", hitPoints=7, evasion=9),
        item("subclass", "Stalwart", featureState=2.0),
        item("feature", "Unwavering", thresholds),
        item("feature", "Undaunted"),
        item("armor", "Full Plate Armor", effect(("evasion", "add", -2)), equipped=True),
        item("armor", "Leather Armor", equipped=False),
        item("weapon", "Round Shield", equipped=True, secondary=True),
        item("weapon", "Mace", equipped=True),
        item("domainCard", "Fortified Armor", inVault=True),
        level=5,
        picks=[*picks, {"type": "trait", "data": ["strength", "agility"]}],
    )
    hesper = one(actor)
    assert (hesper.hp.max, hesper.stress.max, hesper.evasion, hesper.armor.max) == (8, 7, 8, 5)
    assert (str(hesper.thresholds), DAGGERHEART.proficiency(hesper)) == ("16/25", 4)  # 8/17, level 5, +1 and +2
    assert (traits(hesper)["strength"], traits(hesper)["agility"]) == (3, 0)
    assert (hesper.build.weapon, hesper.build.secondary) == ("Mace", "Round Shield")


def test_homebrew_comes_in_by_its_own_numbers_and_is_named():
    dice = {"value": {"multiplier": "prof", "dice": "d10", "bonus": 2}, "type": ["magical"]}
    attack = {"range": "veryClose", "roll": {"trait": "finesse"}, "damage": {"main": dice}}
    actor = character(
        item("class", "Tinker", hitPoints=5, evasion=11),
        item("feature", "Cogs", effect(("evasion", "add", 1)), description="They whirr."),
        item("feature", "Masterwork", effect(("evasion", "add", 5)), identifier="mastery"),
        item("armor", "Apron", equipped=True, baseThresholds={"major": 5, "severe": 10}, armor={"max": 2}),
        item("weapon", "Spark Dagger", equipped=True, attack=attack),
        level=2,
    )
    hesper = one(actor)
    assert (hesper.hp.max, hesper.evasion, str(hesper.thresholds), hesper.armor.max) == (5, 12, "7/12", 2)
    assert str(DAGGERHEART.attack_of(hesper, "spark")) == "Spark Dagger: 2d10+2 magic, +1 to hit"
    assert 'class "Tinker"; weapon "Spark Dagger"; armor "Apron"; feature "Cogs"' in read(actor).notices[0]
