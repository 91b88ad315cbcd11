"""Stat blocks as people type them and as pages lay them out, and tables that only look like one."""

import json

import pytest

from tests.statblocks.shapes import HIDE, PRINTED, attacks, one, read, refusal
from woundmark import DAGGERHEART
from woundmark.rules.notation import print_parts
from woundmark.statblocks import Reading

PAGE = f"""\
Kiln Toad
A squat thing of clay
Tier
2
Type
Bruiser
Difficulty: 13
Attack: -1
Tongue: Close | 2d6+3 phy
FEATURES
Glaze - Passive
{HIDE}
HP & STRESS
minor
1 HP
9
major
2 HP
17
severe
3 HP
HP:
6
STRESS:
2
"""
TYPED = [
    "Kiln Toad\nTier 2 Bruiser\nDifficulty 13\nHP 6\nStress 2\nMajor: 9 Severe: 17\n"
    f"Attack: -1, Tongue (close), 2d6+3 physical\nGlaze: {HIDE}",
    "Kiln Toad (Tier 2 Bruiser)\nDiff 13, HP 6, Stress 2, Thresholds 9/17\nATK -1 Tongue close 2d6+3 phy\n"
    f"- Glaze - Passive - {HIDE}",
    "Kiln Toad - T2 bruiser\n6 HP / 2 Stress\nDC = 13\nThresholds: Major 9, Severe 17\nAttack bonus -1\n"
    f"Tongue (Close) 2d6+3 physical damage\nPassive: Glaze - {HIDE}",
    "# Kiln Toad\nBruiser, Tier 2\n- **Difficulty** 13\n- **HP** 6\n- **Stress** 2\n- **Major** 9 **Severe** 17\n"
    f"- **Attack** Tongue -1 to hit, close, 2d6+3 phy\n## Features\n### Glaze - Passive\n{HIDE}",
    "Kiln Toad\nTier 2 Bruiser\nDifficulty 13\nHP 6\nStress 2\nMinor 1+ Major 9+ Severe 17+\n"
    f"Attack: -1, Tongue (close), 2d6+3 physical\nFeatures:\n* Glaze: {HIDE}",
    "Name: Kiln Toad\nTier 2 Bruiser\nDifficulty 13\nHP 6\nStress 2\nMajor: 9 Severe: 17\n"
    f"Attack: -1, Tongue (close), 2d6+3 physical\nGlaze: {HIDE}",
    "Kiln Toad\nTier 2\nRole: Bruiser\n13 Difficulty\nHP ○○○○○○\nStress (2)\n9 Major, 17 Severe\n"
    f"Tongue (Close): -1 to hit, deals 2d6+3 physical damage\nGlaze: {HIDE}",
    "Kiln Toad [Tier II, Bruiser]\nDifficulty 13\nHP 6\nStress 2\nMajor Damage: 9\nSevere Damage: 17\n"
    f"Attack: Tongue, close, d20-1, 2d6+3 physical\nGlaze: {HIDE}",
    "Kiln Toad\nTier Two Bruiser\nDifficulty 13\nHP 6\nStress 2\nThresholds: 9 (Major) / 17 (Severe)\n"
    f"Attack: -1 to hit with Tongue at close range for 2d6+3 physical damage\nGlaze: {HIDE}",
]


def facts(creature):
    numbers = (creature.tier, creature.role, creature.evasion, creature.thresholds, creature.hp, creature.stress)
    return (
        creature.name,
        numbers,
        attacks(creature),
        [(each.name, each.text, each.parts) for each in creature.abilities],
    )


@pytest.mark.parametrize("text", [PAGE, PAGE.replace("\n", "\r\n\r\n"), *TYPED])
def test_it_is_what_the_book_would_print(text):
    assert facts(one(text)) == facts(one(PRINTED))


@pytest.mark.parametrize("text", [PAGE, *TYPED])
def test_several_in_a_row(text):
    toad, newt = read(f"{text}\n\n{text.replace('Kiln Toad', 'Kiln Newt')}").creatures
    assert (facts(toad), newt.name, newt.hp.max) == (facts(one(PRINTED)), "Kiln Newt", 6)


def test_a_sentence_that_wraps_is_no_stat():
    toad = one(PAGE.replace(HIDE, "The target must mark\n3 Stress\nor flee."))
    assert (toad.stress.max, toad.abilities[-1].text) == (2, "The target must mark 3 Stress or flee.")


@pytest.mark.parametrize(
    ("damage", "kind", "effects"),
    [
        ("1 Stress", "mag", "target marks 1 stress"),
        ("2", "Stress", "target marks 2 stress"),
        ("1d4 and 1 stress", "mag", "1d4 magic, target marks 1 stress"),
        ("1d6+1 phy + 1 Stress", "", "1d6+1 physical, target marks 1 stress"),
    ],
)
def test_an_attack_that_deals_stress(damage, kind, effects):
    shawl = one(f"Name,HP,ATK,Damage,Damage Type\nShawl,3,1,{damage},{kind}")
    assert print_parts(shawl.standard.parts) == f"attack, +1 to hit, {effects}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps({"groups": [{"adversary": "Eel", "overrides": {"hp_max": 6, "damage_modifier": 3}}]})),
        ("a.json", json.dumps({"name": "Ford", "defaultSettings": {"hp": 6, "difficulty": 12}})),
        ("a.json", json.dumps({"party": [{"id": 1, "marked": {"hp": 2, "stress": 4}}]})),
        ("a.json", json.dumps([{"name": "Eel", "adversaryRef": "eel", "hp": 6, "difficulty": 12}])),
        ("a.md", "# House Rules\n|Setting|Value|\n|-|-|\n|HP|6|\n|Stress|6|"),
    ],
)
def test_settings_and_tracks_are_no_creature(name, content):
    assert "There is no stat block" in refusal(content, name)


def test_features_with_0_hp_and_no_damage_are_left_out_by_name():
    def part(name, hp, damage):
        features = [{"name": "Looming", "text": "It blots out the sun."}]
        return {"name": name, "hp": hp, "difficulty": 12, "damage": damage, "features": features}

    reading = Reading(DAGGERHEART)
    reading.add(json.dumps([part("Walking Hill", 0, 0), part("Hill's Fist", 3, "2d6")]).encode(), "a.json")
    reading.check()
    assert [each.name for each in reading.creatures] == ["Hill's Fist"]
    assert reading.notices[0] == 'a.json: These were left out, since they have no HP: "Walking Hill".'
    assert "HP must be from 1" in refusal(json.dumps([part("Hill's Fist", 0, "2d6")]), "a.json")


def test_a_page_gives_flat_damage_no_type():
    assert attacks(one(PAGE.replace("2d6+3 phy", "3")))[0].startswith("Tongue: 3,")


def test_a_trait_needs_no_heading_and_no_kind():
    assert one("Imp\nTier 1 Minion\nHP 1\nDifficulty 9\nMinion (3): Any damage defeats the Imp.").minion == 3


@pytest.mark.parametrize("damage", ["1 Stress", "Mark a Stress", "the target marks a Stress"])
def test_stress_for_damage_in_words(damage):
    nag = one(json.dumps({"name": "Nag", "hp": 3, "damage": damage}))
    assert print_parts(nag.standard.parts).endswith("target marks 1 stress")


@pytest.mark.parametrize(
    "tree",
    [{"settings": {"name": "Ours", "hp": 6, "hope": 2}}, {"tracks": [{"name": "Doom", "hp": 4, "stress": 2}]}],
)
def test_a_name_does_not_make_a_creature_of_settings_or_tracks(tree):
    assert "no stat block" in refusal(json.dumps(tree))
