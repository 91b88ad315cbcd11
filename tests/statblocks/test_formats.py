import json
import unicodedata

import pytest

from tests.statblocks.shapes import (
    FILES,
    FLAT,
    PASTED,
    PRINTED,
    ROWS,
    attacks,
    effects,
    foundry,
    one,
    printed,
    read,
    table,
    workbook,
)
from woundmark import ASPECT
from woundmark.files import decode


def assert_is_the_toad(c):
    assert (c.name, c.adversary, c.tier, c.role, c.evasion) == ("Kiln Toad", True, 2, "Bruiser", 13)
    assert (str(c.thresholds), c.hp.max, c.stress.max) == ("9/17", 6, 2)
    assert attacks(c) == ["Tongue: 2d6+3 physical, -1 to hit"]
    assert effects(c) == ["resist magic"]
    assert [(a.name, a.label, a.plays) for a in printed(c)] == [("Glaze", "Passive", "whole")]


@pytest.mark.parametrize("name", FILES)
def test_every_shape_gives_the_same_creature_by_name_or_by_content(name):
    assert_is_the_toad(one(FILES[name], name))
    assert_is_the_toad(one(FILES[name].replace("\r", "").replace("\n", "\r\n")))
    assert read(FILES[name], name).notices == []


def test_a_workbook_is_read_sheet_by_sheet():
    reading = read(workbook([["Shopping"], ["rope"]], [["Foes"], *ROWS]), "foes.xlsx")
    assert_is_the_toad(*reading.creatures)
    assert "has no stat blocks" in reading.notices[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert one("name;hp;major;severe\nZoë’s Café;3;4,0;8\n".encode(encoding), "a.csv").name == "Zoë’s Café"


@pytest.mark.parametrize("text", ["Tier \ue541 −1", "\ue541", "é", "ëa", "charset=cp1252 é", "肛踩 👩‍🎨", ""])
def test_sound_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "It") == text


def test_a_decomposed_accent_still_names_the_creature():
    text = "Name,HP,Features\nZoë,3,Ward: Zoë is immune to magic damage."
    assert effects(one(unicodedata.normalize("NFD", text))) == ["immune magic"]


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [("None", "none"), ("4/None", "4/none"), ("0/0", "none"), ("—", "none"), ("5/9007199254740991", "5/none")],
)
def test_missing_thresholds(typed, read_as):
    assert str(one(json.dumps(FLAT | {"thresholds": typed})).thresholds) == read_as


@pytest.mark.parametrize(
    ("columns", "cells", "attack"),
    [
        ("ATK,Damage", "+2d4,1 phy", "1 physical, +2d4 to hit"),
        ("Attack,Damage", "3,30 direct phy", "30 physical, +3 to hit, direct"),
        ("Weapon,Attack", "Awl,1d8 phy/mag", "Awl: 1d8 physical/magic"),
    ],
)
def test_attacks(columns, cells, attack):
    assert attacks(one(f"Name,HP,{columns}\nImp,2,{cells}"))[0] == attack


@pytest.mark.parametrize(
    ("typed", "name"), [("[[Imp]]", "Imp"), ("<b>IMP’S HEIR III</b>", "Imp’s Heir III"), ("Q*bit", "Q*bit")]
)
def test_names(typed, name):
    assert one(f"Name,HP\n{typed},1").name == name


def test_foundry_formula_and_wounds():
    reading = read(json.dumps(foundry(marked=2, custom="7")))
    assert (reading.creatures[0].hp.left, reading.creatures[0].standard.main.damage.amount) == (6, "7")
    assert "had 2 HP marked" in reading.notices[0]


def test_yaml_keeps_values_as_typed_and_merges():
    reading = read("- &base {name: No, hp: 010, stress: None}\n- {<<: *base, name: 2020-01-01}", "a.yaml")
    assert [(c.name, c.hp.max, c.stress.max) for c in reading.creatures] == [("No", 10, 0), ("2020-01-01", 10, 0)]


def test_a_creature_takes_the_name_that_it_is_filed_under():
    assert one("Imp: {hp: 2}", "foes.yaml").name == "Imp"
    assert_is_the_toad(one(PRINTED.replace("# KILN TOAD", ""), "Kiln Toad.md"))
    assert one("# Imp\nSmall and rude.\n\n**Tier:** 1\n**HP:** 2, **Stress:** 1", "foes.md").name == "Imp"


def test_a_party_and_its_foes_share_a_sheet():
    party = [
        ["Character", "Class", "Level", "Armor", "Weapon", "Features"],
        ["Ysolde", "guardian", 3, "Chainmail Armor", "Maul", "Unwavering; iron will"],
        ["Pim", "Bard"],
    ]
    reading = read(table(ROWS + party), "a.csv")
    toad, ysolde, pim = reading.creatures
    assert (toad.adversary, ysolde.adversary, str(ysolde.thresholds), pim.level) == (True, False, "11/19", 1)
    assert "Maul" in ysolde.description
    assert "Pim has no level" in reading.notices[1]


def test_aspect_creatures():
    text = "Name,Evasion,Armor,Shield,Resist,Damage,Aspect\nOtt,9,light,yes,fire; cold,3d4+1d8 slashing,Might"
    ott = one(text, rules=ASPECT)
    assert (ott.adversary, str(ott.thresholds), effects(ott)) == (True, "6/10", ["resist fire", "resist cold"])
    assert not one(text, rules=ASPECT, party=True).adversary


@pytest.mark.parametrize("between", ["", "---"])
def test_labelled_lines(between):
    assert [c.name for c in read(f"Name: Imp\nHP: 1\n{between}\nName: Elf\nHP: 1").creatures] == ["Imp", "Elf"]


def test_a_page_of_pasted_blocks():
    second = "Soot Moth\nTier 1 Minion\nDifficulty: 9 | HP: 1\nMinion (\ue544) - Passive: It calls a\nTier 1 ally."
    reading = read(f"the end of the page before.\n{PASTED}{second}")
    toad, moth = reading.creatures
    assert_is_the_toad(toad)
    assert (moth.name, moth.minion, printed(moth)[0].text) == ("Soot Moth", 4, "It calls a Tier 1 ally.")
    assert "The text before line 2" in reading.notices[0]


@pytest.mark.parametrize(
    "features",
    [
        "**Hop:** Far.\n\n**Wide Mouth:** Big.",
        "- **Hop.** Far.\n- **Wide Mouth.** Big.",
        "### Hop\nFar.\n### Wide Mouth\nBig.",
    ],
)
def test_homebrew_features_with_no_kind_stay_apart(features):
    reading = read(f"# Toad\n**HP:** 3 | **Thresholds:** 2/4\n## Features\n{features}\n## Lore\nOld.", "a.md")
    assert [(note.name, note.text) for note in printed(reading.creatures[0])] == [
        ("Hop", "Far."),
        ("Wide Mouth", "Big."),
    ]
    assert "section Lore" in reading.notices[0]


def test_features_come_from_every_column_that_has_them():
    imp = one("Name,HP,Features,Notes,Feature,Feature\nImp,2,A: one,B: two,C: three,D: four")
    assert [note.name for note in printed(imp)] == ["A", "B", "C", "D"]
