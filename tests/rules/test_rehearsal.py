"""A rehearsal finds the dice that a move rolls, with faces that real dice could show."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import DAGGERHEART, Action


def rolls_of(action, *creatures):
    needs = DAGGERHEART.referee(Table(*creatures).scene).needs(action)
    assert not needs.why_not
    return needs.rolls


@pytest.mark.parametrize("difficulty", [13, 40])
def test_a_bonus_that_a_face_sets_is_not_given_as_a_flat_one(difficulty):
    ann = hero("Ann", "Dread: damage +fear die")
    rolls = rolls_of(Action("attack", "Ann", ("Ogre",)), ann, foe("Ogre", evasion=difficulty))
    assert [(roll.purpose, roll.certain) for roll in rolls] == [("to hit", True), ("damage", False)]


def test_dice_that_a_face_counts_are_no_more_than_it_can_show():
    ann = hero("Ann", "Volley: attack, 1d4 per hope die phy")
    _, damage = rolls_of(Action("use", "Ann", ("Ogre",), "Volley"), ann, foe("Ogre"))
    assert damage.varies and len(damage.sides) <= 12


def test_an_attack_that_cannot_miss_is_certain_to_roll_damage():
    rolls = rolls_of(Action("attack", "Ogre", ("Ann",)), hero("Ann"), foe("Ogre", to_hit=9))
    assert [roll.certain for roll in rolls] == [True, True]


@pytest.mark.parametrize("line", ["rolls -1d4", "rolls +1d4", "advantage", "disadvantage", "hope die d20"])
def test_a_plain_success_and_a_miss_are_both_tried(line):
    ann = hero("Ann", f"Knack: {line}", "Grind: damage +1d6 unless critical")
    rolls = rolls_of(Action("attack", "Ann", ("Ogre",)), ann, foe("Ogre", evasion=19))
    assert [(roll.sides, roll.certain) for roll in rolls[-2:]] == [((8,), False), ((6,), False)]


@pytest.mark.parametrize("difficulty", [13, 40])
def test_a_difficulty_that_the_roll_sets_is_not_known(difficulty):
    ann = hero("Ann", "Bolt: attack, agility reaction, 1d6 mag")
    _, save, _ = rolls_of(Action("use", "Ann", ("Ogre",), "Bolt"), ann, foe("Ogre", evasion=difficulty))
    assert save.against[0].difficulty is None


def test_two_reaction_rolls_by_one_creature_are_two_rolls():
    ann = hero("Ann", "Bolt: agility reaction 12, 1d6 mag", "Daze: when it deals damage, presence reaction 12, 1 mag")
    rolls = rolls_of(Action("use", "Ann", ("Ogre",), "Bolt"), ann, foe("Ogre"))
    saves = [(roll.forced_by, roll.sides) for roll in rolls if roll.purpose == "reaction roll"]
    assert saves == [("Bolt", (20,)), ("Daze", (20,))]
