"""Boosts and defenses, named with a roll or remembered after it."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import BadInput, NotAllowed

PUSH = "Push: damage +1d6, costs 1 stress"
GUARD = "Guard: an ally, takes the hit, costs 1 stress"


def test_a_boost_is_paid_only_if_it_comes_into_play():
    table = Table(hero("Ann", PUSH), foe("Ogre"))
    table.attack("Ann", "Ogre", boosts=("push",), dice="2,1")
    with pytest.raises(NotAllowed):
        table.use("Ann", "push")
    assert table["Ann"].stress.marked == 0


def test_hope_from_a_roll_pays_for_its_boost():
    table = Table(hero("Ann", "Aim: rolls +2, costs 1 hope", hope=0), foe("Ogre"))
    table.attack("Ann", "Ogre", boosts=("aim",), dice="6,5,1")
    assert (table["Ann"].hope.left, "short" in table.text, table.marked("Ogre")) == (0, False, [1])


def test_an_amendment_keeps_the_dice_and_rolls_only_what_is_new():
    table = Table(hero("Ann", PUSH, "Aim: rolls +1d4, costs 1 stress"), foe("Ogre"), fear=0)
    table.do("add_countdown", "Flood", 3)
    table.attack("Ann", "Ogre", dice="5,6")
    table.use("Ann", "aim", dice="2,8")
    table.use("Ann", "push", dice="2")
    assert (table.marked("Ogre"), table.fear, table["Ann"].stress.marked, table.countdowns) == ([2], 1, 2, {"Flood": 2})
    with pytest.raises(NotAllowed, match="already"):
        table.use("Ann", "push")


def test_what_is_remembered_adds_to_a_total():
    table = Table(hero("Ann", PUSH, "Aim: rolls +2, costs 1 stress"), foe("Ogre"))
    table.attack("Ann", "Ogre", rolled="11 hope", damage="8")
    table.use("Ann", "aim", dice="")
    table.use("Ann", "push", dice="2")
    assert table.marked("Ogre") == [2]


def test_a_reroll_takes_back_the_fear_and_keeps_the_bonus():
    table = Table(hero("Ann", "Luck: reroll, once per rest", to_hit=3), foe("Ogre"), fear=0)
    table.attack("Ann", "Ogre", rolled="5 fear")
    table.use("Ann", "luck", dice="6,4,8")
    assert (table.marked("Ogre"), table.fear, table["Ann"].hope.left) == ([1], 0, 3)


def test_a_hit_does_not_wait_for_a_forced_reroll():
    table = Table(hero("Ann", "Jinx: defense, reroll, costs 1 hope"), foe("Ogre"))
    table.attack("Ogre", "Ann", dice="15,8")
    assert table.marked("Ann") == [2]
    table.use("Ann", "jinx", dice="2")
    assert (table.marked("Ann"), table["Ann"].hope.left) == ([0], 1)


def test_a_boost_reaches_a_reaction_roll_that_a_foe_forces():
    ann = hero("Ann", "Nimble: advantage, only reactions, costs 1 stress")
    table = Table(ann, hero("Bo"), foe("Ogre", "Gust: all, agility reaction, 2d8 phy, half on a success"))
    table.use("Ogre", "gust", "party", dice="7,5, 1,2, 8,8")
    table.use("Ann", "nimble", dice="1")
    assert (table.marked("Ann", "Bo"), table["Ann"].stress.marked) == ([2, 3], 1)


def test_an_ally_takes_a_hit_that_waits():
    table = Table(
        hero("Ann", armor_slots=1),
        hero("Bo", GUARD, armor_slots=1),
        foe("Ogre", "Net: attack, 9 phy, makes restrained"),
    )
    table.use("Ogre", "net", "Ann", dice="15")
    table.check("Bo", reaction=True)
    table.use("Bo", "guard", slots=1)
    assert (table.marked("Ann", "Bo"), table["Ann"].waiting, table.conditions("Bo")) == ([0, 1], (), ["Restrained"])


def test_an_offer_to_amend_lapses():
    table = Table(hero("Ann"), hero("Bo", GUARD), hero("Cy"))
    table.hit("Ann", "9")
    table.use("Bo", "guard")
    assert table.marked("Ann", "Bo") == [0, 2]
    table.hit("Ann", "9")
    table.check("Cy")
    assert table.offers("Bo") == []
    with pytest.raises(NotAllowed):
        table.use("Bo", "guard", "Ann")


def test_a_hit_waits_for_evasion_only_if_that_could_turn_it():
    table = Table(
        hero("Ann", "Duck: evasion +2, costs 1 stress"), foe("Ogre", "Gloat: when it hits, gain 1 fear"), fear=0
    )
    table.attack("Ogre", "Ann", dice="10,8")
    table.choose("Ann", 0, "duck")
    assert (table.marked("Ann"), table.fear) == ([0], 0)
    table.attack("Ogre", "Ann", dice="11,8")
    assert (table.marked("Ann"), table.fear) == ([2], 1)


def test_use_takes_the_part_that_can_be_played():
    charge = "Charge: costs 1 token, 9 mag | once per rest, gains 1 token"
    table = Table(hero("Ann", charge, "Pour: clears 1 per spent hp"), foe("Ogre"))
    table.use("Ann", "charge")
    table.use("Ann", "charge", "Ogre")
    assert table.marked("Ogre") == [1]
    with pytest.raises(BadInput, match="how much"):
        table.use("Ann", "pour")


def test_a_burst_rolls_against_the_first_target():
    table = Table(
        hero("Ann", "Blast: spell, bursts, all in close, 1d8 mag", spellcast="agility"),
        foe("Ogre"),
        foe("Imp", evasion=30),
    )
    table.use("Ann", "blast", "Imp", "Ogre", dice="9,8")
    table.use("Ann", "blast", "Ogre", "Imp", dice="9,8,1")
    assert table.marked("Ogre", "Imp") == [1, 1]


def test_evasion_that_could_not_turn_a_hit_is_not_spent_on_it():
    table = Table(hero("Ann", "Duck: evasion +2, costs 1 stress"), foe("Ogre"))
    table.attack("Ogre", "Ann", dice="11,8")
    with pytest.raises(NotAllowed, match="would do nothing"):
        table.use("Ann", "duck")


def test_a_tag_teams_partner_can_boost_their_damage():
    table = Table(hero("Ann"), hero("Bo", PUSH), foe("Ogre"))
    table.attack("Ann", "Ogre", tag_team="Bo", dice="1,2, 9,8, 4, 4")
    assert "To hit (Bo): 17" in table.text
    table.use("Bo", "push", dice="2")
    assert (table.marked("Ogre"), table["Bo"].stress.marked) == ([2], 1)
