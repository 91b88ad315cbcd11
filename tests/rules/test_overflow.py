"""Which further Minions a blow carries on to. A Rat has Difficulty 10, and a Bat 20."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import DAGGERHEART, NotAllowed


def vermin(line, *of_the_rat):
    rat = DAGGERHEART.adversary("Rat", minion=3, evasion=10, features=of_the_rat)
    bat = DAGGERHEART.adversary("Bat", minion=3, evasion=20)
    return Table(hero("Ann", f"Knack: {line}"), hero("Bo", "Sure: never misses"), rat, bat, foe("Ogre"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("never misses", {"dice": "1,2, 8"}),
        ("never misses", {"rolled": "3 hope", "damage": "8"}),
        ("halves evasion", {"dice": "6,4, 8"}),
        ("costs 1 hope, never misses", {"dice": "1,2, 8", "boosts": ("Knack",)}),
        ("costs 1 hope, advantage", {"dice": "9,5,6, 8", "boosts": ("Knack",)}),
        ("only failure, succeeds", {"dice": "1,2, 8"}),
        ("rolls +0", {"dice": "5,4, 1,2, 4, 4", "tag_team": "Bo"}),
        ("if 1d6 >= 4, never misses", {"dice": "4, 1,2, 8"}),
    ],
)
def test_what_the_attacker_has_counts_against_them(line, said):
    table = vermin(line)
    [result] = table.attack("Ann", "Rat", overflow=("Bat",), **said).results
    assert table.marked("Rat", "Bat") == [1, 1]
    assert result.against_further_minions >= 20


@pytest.mark.parametrize(
    ("line", "of_the_rat", "dice"),
    [
        ("halves evasion", "counts as tiny", "5,4, 8"),
        ("rolls +0", "evasion is halved", "6,4, 8"),
        ("rolls +0", "counts as vulnerable", "9,5,6, 8"),
        ("never misses if target is tiny", "counts as tiny", "1,2, 8"),
    ],
)
def test_what_was_for_the_first_target_does_not(line, of_the_rat, dice):
    with pytest.raises(NotAllowed, match="would not hit Bat"):
        vermin(line, f"Nature: {of_the_rat}").attack("Ann", "Rat", overflow=("Bat",), dice=dice)


@pytest.mark.parametrize("target", ["Rat", "Ogre"])
def test_a_die_in_a_test_is_rolled_once(target):
    table = vermin("if 1d6 >= 4, advantage, rolls +1, damage +2")
    [result] = table.attack("Ann", target, dice="4, 6,5,3, 8").results
    assert (result.total, table.text.count("1d6")) == (15, 1)


def test_a_whole_side_falls_with_the_first_and_is_not_struck():
    rats = [DAGGERHEART.adversary(f"Rat {number}", minion=3, evasion=10) for number in (1, 2, 3)]
    table = Table(hero("Ann"), *rats)
    table.hit("Rat 1", "6", overflow=("foes",))
    assert table.marked("Rat 1", "Rat 2", "Rat 3") == [1, 1, 1]
    assert "Rat 2 takes" not in table.text


def test_a_move_with_no_target_carries_on_to_nobody():
    with pytest.raises(NotAllowed, match="only from a Minion"):
        vermin("costs 1 stress, gain 1 hope").use("Ann", "Knack", overflow=("Rat",))
