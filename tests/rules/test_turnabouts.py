"""Damage that is used again or sent back, and what a creature is kept from doing."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import NotAllowed
from woundmark.rules import Pick


def test_a_reaction_deals_back_half_the_damage():
    mirror = "Mirror: when it takes damage, within close, half damage dealt mag | reduce 2"
    table = Table(hero("Ann"), foe("Wisp", mirror))
    table.hit("Wisp", "17 phy", by="Ann")
    table.use("Wisp", "Mirror")
    assert "Ann takes 8 magic" in table.text


@pytest.mark.parametrize(("faces", "marked"), [([2, 6], [0, 2]), ([2, 5], [2, 0])])
def test_a_defense_that_tests_dice_turns_a_hit_back(faces, marked):
    ward = "Ward: costs any hope, turns it back, only magic, if highest 1d6 per spent = 6"
    table = Table(hero("Ann", ward), foe("Mage"))
    table.hit("Ann", "12 mag", by="Mage")
    assert (table.marked("Ann"), table.offers("Ann")) == ([2], ["Ward"])
    table.use("Ann", "Ward", spend=2, dice=faces)
    assert (table.marked("Ann", "Mage"), table["Ann"].hope.left) == (marked, 0)


def test_stress_buys_off_hp_one_for_one():
    table = Table(foe("Shark", "Hide: costs any stress, step down spent"))
    table.hit("Shark", "25 phy")
    table.use("Shark", "Hide", spend=2)
    assert (table.marked("Shark"), table["Shark"].stress.marked) == ([1], 2)


def test_dice_are_counted():
    table = Table(hero("Ann", "Mend: costs any stress, clears count 4+ on 1d6 per spent hp"))
    table.do("mark", "Ann", 5)
    table.use("Ann", "Mend", spend=3, dice=[3, 4, 6])
    assert table.marked("Ann") == [3]


def test_a_curse_keeps_wounds_open_until_every_condition_ends():
    table = Table(hero("Ann", "Purge: ends all conditions"))
    table.do("mark", "Ann", 3)
    table.do("add_condition", "Ann", "Blighted: cannot clear hp")
    table.do("heal", "Ann", 1)
    assert "Ann cannot clear HP now" in table.text
    table.use("Ann", "Purge")
    table.do("heal", "Ann", 1)
    assert table.marked("Ann") == [2]


def test_a_creature_ignores_only_the_stress_that_others_force():
    armor = foe("Suit", "Tireless: ignores stress", "Lunge: marks 1 stress")
    table = Table(hero("Ann", "Taunt: target marks 2 stress"), armor)
    table.use("Ann", "Taunt", "Suit")
    table.use("Suit", "Lunge")
    assert table["Suit"].stress.marked == 1


def test_who_cannot_help_is_refused():
    table = Table(hero("Ann"), hero("Bo", "Wary: cannot help"))
    with pytest.raises(NotAllowed, match="Bo cannot help anyone while Wary"):
        table.check("Ann", helpers=("Bo",))


def test_an_ability_takes_a_rest_move():
    table = Table(hero("Ann", "Brew: if rest moves left >= 1, uses 1 rest move, gains 1 token"))
    with pytest.raises(NotAllowed, match="rest moves left"):
        table.use("Ann", "Brew")
    table.do("rest", "short")
    table.use("Ann", "Brew")
    table.do("rest_more", [Pick("Ann", "hp")])
    with pytest.raises(NotAllowed, match="at most 2 moves"):
        table.do("rest_more", [Pick("Ann", "hp")])


def test_a_creature_flees_with_its_countdown():
    table = Table(foe("Elk", "Bolt: starts countdown 3 | when it marks hp, leaves the scene"), hero("Ann"))
    table.use("Elk", "Bolt")
    table.hit("Elk", "3 phy")
    assert ("Elk" in table.scene, table.countdowns) == (False, {})
