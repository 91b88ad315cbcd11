import pytest

from tests.rules.cast import brak, kara, lefts, marked, ogre
from woundmark import ASPECT, BadInput, NotAllowed, Sheet
from woundmark import DAGGERHEART as D

CLASSES = {
    (5, 10): "bard",
    (5, 11): "warlock wizard",
    (5, 12): "assassin",
    (6, 10): "brawler druid sorcerer witch",
    (6, 11): "warrior",
    (6, 12): "ranger rogue",
    (7, 9): "guardian seraph",
}


def test_classes():
    made = {name: D.character("A", name, weapon="mace") for name in D.classes}
    assert {name: (c.hp.max, c.evasion) for name, c in made.items()} == {
        name: numbers for numbers, names in CLASSES.items() for name in names.split()
    }
    assert {(c.stress.max, c.hope.left, c.hope.max, c.level) for c in made.values()} == {(6, 2, 6, 1)}


@pytest.mark.parametrize(
    ("name", "evasion", "tiers"),
    [
        ("gambeson", 1, [(5, 11, 3), (7, 16, 4), (9, 23, 5), (11, 32, 6)]),
        ("leather", 0, [(6, 13, 3), (9, 20, 4), (11, 27, 5), (13, 36, 6)]),
        ("chainmail", -1, [(7, 15, 4), (11, 24, 5), (13, 31, 6), (15, 40, 7)]),
        ("full plate", -2, [(8, 17, 4), (13, 28, 5), (15, 35, 6), (17, 44, 7)]),
    ],
)
def test_armor(name, evasion, tiers):
    for grade, (major, severe, slots) in zip(["", "Improved ", "advanced ", "legendary "], tiers, strict=True):
        c = brak(armor=f"{grade}{name} armor", level=3)
        assert (str(c.thresholds), c.armor.max, c.evasion) == (f"{major + 3}/{severe + 3}", slots, 9 + evasion)


@pytest.mark.parametrize(
    ("sheet", "thresholds", "slots"),
    [
        ({"armor": "none", "level": 4}, "4/8", 0),
        ({"armor": "7/15", "level": 2, "armor_slots": 5}, "9/17", 5),
        ({"thresholds": "10/20", "level": 5}, "10/20", 4),
        ({"armor": "bare bones", "armor_slots": 5}, "10/20", 5),
        ({"armor": "bare bones", "armor_slots": 5, "level": 4}, "15/28", 5),
        ({"armor": "bare bones", "armor_slots": 5, "level": 5}, "18/36", 5),
        ({"armor": "bare bones", "armor_slots": 5, "level": 8}, "23/46", 5),
        ({"features": ["unwavering", "unrelenting", "undaunted"]}, "14/22", 4),
        ({"features": ["Plates: major +2, severe -1, slots +1"]}, "10/15", 5),
        ({"features": ["Plates: slots +20"]}, "8/16", 12),
    ],
)
def test_derived_numbers(sheet, thresholds, slots):
    c = brak(**sheet)
    assert (str(c.thresholds), c.armor.max) == (thresholds, slots)


def test_final_numbers_hold_present_bonuses_and_later_ones_add():
    c = brak("unwavering", "Nimble: evasion +1", thresholds="10/20", evasion=12)
    assert (str(c.thresholds), c.evasion) == ("10/20", 12)
    assert str(D.add_feature(c, "unrelenting").target.thresholds) == "12/22"
    assert str(D.switch_feature(c, "unwavering", False).target.thresholds) == "9/19"
    assert D.remove_feature(c, "nimble").target.evasion == 11


@pytest.mark.parametrize(
    ("armor", "major", "severe"), [("none", 4, 7), ("light", 5, 9), ("medium", 6, 11), ("heavy", 7, 13)]
)
@pytest.mark.parametrize("shield", [False, True])
def test_aspect_creatures(armor, major, severe, shield):
    for c in (kara(armor=armor, shield=shield), ASPECT.adversary("Troll", armor=armor, shield=shield)):
        assert (c.thresholds.major, c.thresholds.severe) == (major + shield, severe + shield)
        assert (lefts(c), c.evasion, c.level) == ((5, 0, 5, 0), 10, None)


def test_an_edit_keeps_wounds():
    c = D.edit(marked(brak(), hp=2, armor=1, stress=3), Sheet(hp=9, armor="improved chainmail"))
    assert (lefts(c), str(c.thresholds)) == ((7, 4, 3, 2), "12/25")


def test_tier_and_proficiency():
    party = [brak(level=level) for level in range(1, 11)]
    assert [D.tier(c) for c in party] == [D.proficiency(c) for c in party] == [1, 2, 2, 2, 3, 3, 3, 4, 4, 4]


@pytest.mark.parametrize(
    ("sheet", "thresholds"),
    [
        ({}, "9/17"),
        ({"armor": "none"}, "2/4"),
        ({"thresholds": "10/20"}, "11/21"),
        ({"armor": "bare bones", "armor_slots": 3}, "13/26"),
    ],
)
def test_a_level_raises_thresholds(sheet, thresholds):
    assert str(D.level_up(brak(**sheet)).target.thresholds) == thresholds


def test_a_level_adds_its_picks_for_good():
    c = D.level_up(marked(brak(), hp=2), hp=1, stress=1, evasion=1, proficiency=1).target
    c = D.edit(c, Sheet(armor="leather"))
    assert (c.level, c.hp.max, c.hp.marked, c.stress.max, c.evasion, D.proficiency(c)) == (2, 8, 2, 7, 10, 3)


@pytest.mark.parametrize(("rules", "creature"), [(D, brak(level=10)), (D, ogre()), (ASPECT, kara())])
def test_no_further_level(rules, creature):
    with pytest.raises(NotAllowed, match="level"):
        rules.level_up(creature)


@pytest.mark.parametrize(
    ("make", "sheet", "hint"),
    [
        (brak, {"thresholds": "16/8"}, "8/16"),
        (brak, {"armor": "15/7"}, "7/15"),
        (brak, {"thresholds": "8"}, "Major/Severe"),
        (brak, {"armor": "chianmail"}, "chainmail"),
        (brak, {"armor": "bare bones"}, "Armor Slots"),
        (brak, {"level": 0}, "1 to 10"),
        (brak, {"level": 11}, "1 to 10"),
        (brak, {"hp": 13}, "1 to 12"),
        (brak, {"hp": 2.5}, "hp"),
        (brak, {"stress": 13}, "0 to 12"),
        (brak, {"armor_slots": 13}, "0 to 12"),
        (brak, {"hope": 7}, "0 to 6"),
        (brak, {"shield": True}, "no shield"),
        (brak, {"resist": ["magik"]}, "magic"),
        (brak, {"resist": "magic"}, "array"),
        (brak, {"horde": "1d4"}, "adversary"),
        (ogre, {"armor_slots": 2}, "no armor slots"),
        (ogre, {"level": 2}, "no level"),
        (ogre, {"hp": 10_000}, "9,999"),
        (ogre, {"features": ["rune-ward"]}, "Hope"),
        (kara, {"level": 2}, "no level"),
        (kara, {"hope": 2}, "no hope"),
        (kara, {"armor_slots": 2}, "no armor slots"),
        (kara, {"to_hit": 2}, "no attack modifier"),
        (kara, {"resist": ["force"]}, "bludgeoning"),
    ],
)
def test_bad_sheets(make, sheet, hint):
    with pytest.raises(BadInput, match=hint):
        make(**sheet)


def test_minion_0_and_relentless_1_take_those_passives_away():
    rat = D.adversary("Rat", minion=3, relentless=2)
    assert D.edit(rat, Sheet(minion=0, relentless=1)).abilities == ()
