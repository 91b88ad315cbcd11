"""What a use means, and whom it reaches, where the table's words could be taken two ways."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import DAGGERHEART, BadInput, NotAllowed, Scene


def paired(kind):
    return Table(
        DAGGERHEART.character("Oda", kind, armor="leather", weapon="dagger", secondary="small dagger"), foe("Ox")
    )


def test_a_bonus_that_came_by_itself_cannot_be_added_again():
    table = paired("rogue")
    table.attack("Oda", "Ox", rolled="15 hope", dice=[5])
    assert "Ox takes 8 physical" in table.text
    with pytest.raises(NotAllowed, match="already part of that roll"):
        table.use("Oda", "paired")


def test_a_form_has_no_weapon_to_pair():
    table = paired("druid")
    table.use("Oda", "agile scout")
    table.attack("Oda", "Ox", rolled="15 hope", dice=[3])
    assert "Ox takes 3 physical" in table.text


def test_a_boost_amends_only_its_sort_of_roll():
    table = Table(hero("Oda", "Knack: costs 1 stress, unless attacks, rolls +2"), foe("Ox"))
    table.attack("Oda", "Ox", dice=[5, 6])
    with pytest.raises(NotAllowed, match="not for a roll of that sort"):
        table.use("Oda", "knack")


@pytest.mark.parametrize(("damage", "dice"), [("d6", [1, 1]), ("1d6", [1])])
def test_more_proficiency_adds_no_die_to_fixed_dice(damage, dice):
    table = Table(hero("Oda", "Grown: proficiency +1", f"Shard: {damage} mag"), foe("Ox"))
    table.use("Oda", "shard", "Ox", dice=dice)
    assert f"Ox takes {len(dice)} magic" in table.text


def test_an_amount_to_spend_picks_the_part_that_takes_one():
    line = "Knack: costs any stress, damage +1d6 per spent | when it rolls, may, clears 1 hp"
    table = Table(hero("Oda", line), foe("Ox"))
    table.attack("Oda", "Ox", rolled="15 hope", dice=[5])
    assert table.offers("Oda") == ["Knack"]
    table.use("Oda", "knack", spend=2, dice=[3, 3])
    assert "Knack 6 (2d6 [3, 3])" in table.text
    assert "Ox takes 11 physical" in table.text


def test_an_amount_that_nothing_takes_is_refused():
    table = Table(hero("Oda", "Jab: costs 2 stress, 3 phy"), foe("Ox"))
    with pytest.raises(BadInput, match="no price to choose"):
        table.use("Oda", "jab", "Ox", spend=3)
    table.use("Oda", "jab", "Ox", spend=2)
    assert table["Oda"].stress.marked == 2


def test_what_is_for_an_ally_never_reaches_the_foe_who_triggered_it():
    table = Table(hero("Oda", "Mend: when it deals damage, an ally, target clears 1 hp"), foe("Ox"))
    table.attack("Oda", "Ox", rolled="15 hope", dice=[5])
    assert table.offers("Oda") == ["Mend"]
    with pytest.raises(BadInput, match="Name its target"):
        table.use("Oda", "mend")
    assert table.marked("Ox") == [1]


def test_the_party_can_be_named_for_what_reaches_all_allies():
    table = Table(hero("Oda", "Speech: allies clear 2 stress"), hero("Brak"))
    table.do("mark", "Brak", 3, "stress")
    table.use("Oda", "speech", "party")
    assert table["Brak"].stress.marked == 1


def test_a_moment_of_a_condition_does_not_cut_short_one_that_lasts():
    ox = foe("Ox", "Maim: makes vulnerable until healed", "Trip: makes vulnerable until acts")
    table = Table(hero("Oda"), ox)
    table.use("Ox", "maim", "Oda")
    table.use("Ox", "trip", "Oda")
    table.attack("Oda", "Ox", rolled="2 hope")
    assert table.conditions("Oda") == ["Vulnerable"]


def test_no_stance_is_taken_at_0_hp():
    table = Table(hero("Oda", "Brace: stance, reduce 2"))
    table.do("mark", "Oda", 12)
    with pytest.raises(NotAllowed, match="at 0 HP"):
        table.use("Oda", "brace")


def test_a_scene_holds_its_creatures():
    scene = Scene.of(hero("Oda"), foe("Ox"))
    assert [each.name for each in scene] == ["Oda", "Ox"]
    assert "oda" in scene and "brak" not in scene


def test_more_damage_is_not_paid_for_where_none_is_dealt():
    table = Table(
        hero("Oda"), foe("Ox", "Drain: target marks 1 hp"), foe("Imp", "Goad: costs 1 stress, an ally, damage +2")
    )
    table.use("Ox", "drain", "Oda")
    with pytest.raises(NotAllowed, match="would not come into play"):
        table.use("Imp", "goad")


def test_what_heeds_anyone_does_not_guess_at_the_attacker():
    table = Table(hero("Oda"), foe("Ox"), foe("Eel", "Scent: when anyone marks hp, costs 1 stress, 3 phy"))
    table.attack("Oda", "Ox", rolled="15 hope", dice=[5])
    with pytest.raises(BadInput, match="needs a target"):
        table.use("Eel", "scent")
    table.attack("Ox", "Oda", rolled="15", dice=[5])
    table.use("Eel", "scent", "Oda")
    assert table.marked("Oda") == [2]
