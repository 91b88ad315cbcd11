"""Several attacks in one action, what targets share, and what they choose."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import BadInput

TWICE = "Flurry: costs 1 stress, standard attack, makes 2 attacks"
ROAR = "Roar: all, presence reaction 12, target chooses (loses 2 hope) or (marks 2 stress)"


@pytest.mark.parametrize(
    ("dice", "hp", "fear"), [([15, 7, 12, 6], 3, 2), ([2, 12, 6], 2, 1), ([12, 1, 2], 1, 1), ([2, 3], 0, 0)]
)
def test_two_attacks_make_one_hit_for_one_price(dice, hp, fear):
    table = Table(foe("Bear", TWICE, "Thrill: when it hits, gain 1 fear"), hero("Ann"), fear=0)
    table.use("Bear", "Flurry", "Ann", dice=dice)
    assert (table.marked("Ann"), table.fear, table["Bear"].stress.marked) == ([hp], fear, 1)


def test_two_attacks_can_go_to_two_targets():
    table = Table(foe("Bear", TWICE), hero("Ann"), hero("Bo"))
    table.use("Bear", "Flurry", "Ann", "Bo", dice=[15, 7, 12, 1])
    assert table.marked("Ann", "Bo") == [2, 1]


def test_two_attacks_take_real_totals():
    both = f"{TWICE}, target loses 1 hope if targets hit = 2 if place = 1"
    table = Table(foe("Bear", both), hero("Ann"))
    table.use("Bear", "Flurry", "Ann", rolled="14 and 11", damage="15", dice=[])
    assert (table.marked("Ann"), table["Ann"].hope.left) == ([2], 1)


def test_a_dodge_must_turn_both_attacks():
    table = Table(foe("Bear", TWICE), hero("Ann", "Duck: evasion +2, costs 1 stress"))
    table.use("Bear", "Flurry", "Ann", dice=[9, 1, 15, 1])
    assert (table.marked("Ann"), table["Ann"].waiting) == ([1], ())


@pytest.mark.parametrize(("option", "marked"), [(None, [2, 3]), ("1,4", [4, 1]), ("9,9", [0, 5])])
def test_healing_is_shared(option, marked):
    table = Table(hero("Cy", "Beam: all allies, target clears 5 hp shared"), hero("Ann"), hero("Bo"))
    table.do("mark", ["Ann", "Bo"], 5)
    table.use("Cy", "Beam", "Ann", "Bo", option=option)
    assert table.marked("Ann", "Bo") == marked


def test_each_target_needs_a_share():
    table = Table(hero("Cy", "Beam: all allies, target clears 5 hp shared"), hero("Ann"))
    with pytest.raises(BadInput, match="one share for each target"):
        table.use("Cy", "Beam", "Ann", option="1,4")


def test_damage_is_shared_among_those_who_are_hit():
    split = "Split: attack, all, 20 phy, shared damage +1d6 each"
    table = Table(hero("Ann", split), foe("Imp"), foe("Wall", evasion=30), foe("Orc"))
    table.use("Ann", "Split", "Imp", "Wall", "Orc", option="4,0,16", dice=[9, 8, 5, 4])
    assert table.marked("Imp", "Wall", "Orc") == [1, 0, 3]


def test_each_target_that_fails_makes_its_own_choice():
    table = Table(foe("Rex", ROAR), hero("Ann"), hero("Bo"), hero("Cy"))
    table.use("Rex", "Roar", "Ann", "Bo", "Cy", failed=("Ann", "Bo"), passed=("Cy",))
    assert [table.offers(name) for name in ("Ann", "Bo", "Cy")] == [["Choice"], ["Choice"], []]
    table.use("Ann", "Choice", option="1")
    table.use("Bo", "Choice", option="2")
    assert [(table[name].hope.left, table[name].stress.marked) for name in ("Ann", "Bo")] == [(0, 0), (2, 2)]
    assert (table.conditions("Ann"), table.offers("Ann")) == ([], [])


def test_whoever_is_not_asked_takes_the_first_option_that_it_can_bear():
    table = Table(foe("Rex", ROAR), hero("Ann", auto=True))
    for _ in range(2):
        table.use("Rex", "Roar", "Ann", failed=("Ann",))
    assert (table["Ann"].hope.left, table["Ann"].stress.marked, table.conditions("Ann")) == (0, 2, [])


def test_a_choice_can_be_damage():
    table = Table(foe("Rex", "Slide: target chooses (marks 2 slots) or (severe phy damage)"), hero("Ann"))
    table.use("Rex", "Slide", "Ann")
    table.use("Rex", "Slide", "Ann")
    table.use("Ann", "Choice 2", option="2")
    assert (table.marked("Ann"), table.offers("Ann")) == ([3], ["Choice"])
