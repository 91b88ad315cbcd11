"""Fear, action and reaction rolls, help, Tag Teams, criticals, and the order of real dice."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import kara
from tests.rules.table import Table, foe, hero
from woundmark import ASPECT, BadInput, NotAllowed


def test_fear_is_one_for_each_character_until_it_changes():
    table = Table(hero("Ann"), hero("Bo"), replace(hero("Away"), benched=True), foe("Ogre"))
    table.attack("Ann", "Ogre", dice="7,2")
    assert (table.fear, table.scene.fear) == (2, None)
    table.attack("Ann", "Ogre", dice="2,7")
    assert table.fear == 3
    table.do("rest", "short", fear_die=2)
    table.do("rest", "long", fear_die=4)
    assert table.fear == 11
    table.do("change_fear", 5)
    assert table.fear == 12


def test_a_price_in_fear_that_does_not_fit_goes_through():
    table = Table(hero("Ann"), foe("Ogre", "Roar: costs 3 fear, target marks 1 stress"), fear=1)
    table.use("Ogre", "roar", "Ann")
    assert (table.fear, table["Ann"].stress.marked) == (0, 1)
    assert "2 Fear short" in table.text
    with pytest.raises(NotAllowed):
        table.do("change_fear", -1)


def test_a_reaction_roll_gives_nothing_and_ticks_nothing():
    table = Table(hero("Ann", traits="agility +2"), foe("Ogre"), fear=1)
    table.do("mark", ["Ann"], 1, "stress")
    table.do("add_countdown", "Flood", 3)
    [doubles] = table.check("Ann", reaction=True, difficulty=30, trait="agility", dice="3,3")
    table.check("Ann", reaction=True, dice="3,9")
    [twenty] = table.check("Ogre", reaction=True, difficulty=30, dice="20")
    assert (doubles.total, doubles.success, twenty.success, twenty.critical) == (8, True, True, False)
    assert (table.fear, table["Ann"].hope.left, table["Ann"].stress.marked) == (1, 2, 1)
    assert table.countdowns == {"Flood": 3}


def test_reaction_rolls_come_in_the_order_named_and_before_the_damage():
    rain = "Rain: all in far, agility/strength reaction, 2d10 mag, half on a success, target marks 1 stress on a hit"
    table = Table(hero("Ann", traits="strength +2"), hero("Bo"), hero("Cy"), foe("Ogre", rain))
    table.use("Ogre", "rain", "Cy", "Ann", "Bo", dice="2,2, 6,5, 7,5, 8,8")
    assert table.marked("Ann", "Bo", "Cy") == [2, 3, 0]
    assert [table[name].stress.marked for name in ("Ann", "Bo", "Cy")] == [1, 1, 0]
    table.use("Ogre", "rain", "Ann", "Bo", passed=("Ann",), failed=("Bo",), dice="4,4")
    assert table.marked("Ann", "Bo") == [3, 5]


def test_an_adversarys_twenty_still_takes_half():
    table = Table(hero("Ann", "Bomb: reaction 25, 20 phy, half on a success"), foe("Ogre"))
    table.use("Ann", "bomb", "Ogre", dice="20")
    assert table.marked("Ogre") == [2]


def test_of_all_advantage_dice_only_the_highest_counts():
    table = Table(hero("Ann", to_hit="+1d4"), hero("Bo"), hero("Cy"), foe("Ogre", evasion=17))
    [result] = table.attack("Ann", "Ogre", advantage=1, helpers=("Bo", "Cy"), dice="5,2, 6, 4, 1,3, 8").results
    assert (result.total, table.marked("Ogre")) == (17, [1])
    assert [table[name].hope.left for name in ("Ann", "Bo", "Cy")] == [3, 1, 1]


@pytest.mark.parametrize(("advantage", "dice", "total"), [(1, "5,2,1,4", 11), (0, "5,2,4", 11), (-1, "5,2,1,4", 10)])
def test_a_helpers_die_replaces_only_a_lower_advantage_die(advantage, dice, total):
    [result] = Table(hero("Ann"), hero("Bo")).check("Ann", advantage=advantage, helpers=("Bo",), dice=dice)
    assert result.total == total


def test_each_experience_adds_its_number_for_a_hope():
    table = Table(hero("Ann"))
    [result] = table.check("Ann", experience=(2, 3), dice="4,6")
    assert (result.total, table["Ann"].hope.left) == (15, 0)


def test_an_adversarys_experience_costs_a_fear():
    table = Table(hero("Ann"), foe("Ogre"), fear=3)
    table.attack("Ogre", "Ann", experience=2, dice="7,1")
    assert (table.fear, table.marked("Ann")) == (2, [1])


@pytest.mark.parametrize(
    ("dice", "hp", "hopes", "fear"),
    [
        ("2,12, 7,5, 5,5", 2, [3, 2], 2),  # a success with Fear before a failure with Hope
        ("3,12, 8,5, 5,4", 1, [4, 3], 0),  # then Hope
        ("12,11, 1,1, 2,2", 3, [4, 3], 0),  # but a critical before that, and for both
        ("1,2, 3,1", 0, [4, 3], 0),
    ],
)
def test_a_tag_team_takes_the_better_roll(dice, hp, hopes, fear):
    table = Table(hero("Ann", hope=6), hero("Bo"), foe("Ogre"), fear=0)
    table.do("add_countdown", "Flood", 3)
    table.attack("Ann", "Ogre", tag_team="Bo", dice=dice)
    assert (table.marked("Ogre"), [table["Ann"].hope.left, table["Bo"].hope.left], table.fear) == ([hp], hopes, fear)
    assert table.countdowns == {"Flood": 2}
    with pytest.raises(NotAllowed, match="session"):
        table.attack("Ann", "Ogre", tag_team="Bo")
    table.attack("Bo", "Ogre", tag_team="Ann", dice="1,2,1,3")


@pytest.mark.parametrize("defense", ["Hide: resist physical", "Hide: step down, only physical", "Hide: resist magic"])
def test_a_tag_teams_hit_has_the_type_that_costs_more(defense):
    table = Table(hero("Ann"), hero("Bo", attack="d8 mag"), foe("Ogre", defense))
    table.attack("Ann", "Ogre", tag_team="Bo", dice="9,8,1,2,5,5")
    assert table.marked("Ogre") == [2]


def test_a_critical_adds_every_die_that_counts():
    ann = hero("Ann", "Edge: damage +1d4, if hope >= 0", "Heavy: extra die", "Push: damage +1d6, costs 1 stress")
    table = Table(ann, foe("Ogre", thresholds="38/39"))
    table.attack("Ann", "Ogre", boosts=("push",), add="1d10", dice="4,4, 1,3, 2, 4, 1")
    assert table.marked("Ogre") == [2]  # 3 + 2 + 4 + 1, and 8 + 4 + 6 + 10


def test_the_order_of_real_dice():
    wild = "Wild: attack, 1d8 phy, randomly (target marks 1d4 stress) or (gain 1 fear)"
    ogre = foe("Ogre", wild, "Keen: reroll up to 1", "Big: damage +1d6", "Push: damage +1d12, costs 1 stress")
    ann = hero("Ann", "Hide: reduce 1d10", "Spite: when it takes damage, target marks 1d2 stress")
    table = Table(ann, ogre)
    table.use("Ogre", "wild", "Ann", boosts=("push",), add="1d20", dice="1, 15, 1,8, 6, 12, 20, 4, 10, 2")
    assert "46 physical − Hide 10" in table.text
    assert (table["Ann"].stress.marked, table["Ogre"].stress.marked) == (4, 3)


def test_a_bonus_from_the_target_comes_before_a_boost():
    table = Table(hero("Ann", "Push: damage +1d12, costs 1 stress"), foe("Ogre", "Soft: attackers' damage +1d4"))
    table.attack("Ann", "Ogre", boosts=("push",), dice="9,8, 4, 4, 12")
    assert table.marked("Ogre") == [3]


def test_only_the_rollers_own_faces_must_be_listed():
    table = Table(hero("Ann", "Hide: reduce 1d2"), foe("Ogre", "Gust: agility reaction 40, 9 phy"))
    with pytest.raises(BadInput, match="Too few"):
        table.attack("Ogre", "Ann", dice="15")
    table.attack("Ogre", "Ann", dice="15,10")
    assert table.marked("Ann") == [2]


def test_a_total_is_final():
    ann = hero("Ann", "Aim: rolls +5, if hope >= 0", "Big: damage +1d6", "Push: damage +9, costs 1 stress")
    table = Table(ann, foe("Ogre"), fear=0)
    table.attack("Ann", "Ogre", rolled="12 with Fear", dice="")
    table.attack("Ann", "Ogre", rolled="critical", damage="9", boosts=("push",), dice="")
    assert (table.marked("Ogre"), table.fear, table["Ann"].hope.left, table["Ann"].stress.marked) == ([1], 1, 3, 1)
    table.attack("Ann", "Ogre", rolled="13 hope", dice="4,6")
    assert table.marked("Ogre") == [3]


def test_damage_and_healing_on_several_are_rolled_once():
    table = Table(hero("Ann", "Song: all allies, target clears 1d4 hp"), hero("Bo"), foe("Ogre"))
    table.attack("Ogre", "party", dice="15,6")
    table.do("mark", ["party"], 3)
    table.use("Ann", "song", dice="4")
    assert table.marked("Ann", "Bo") == [1, 1]


def test_aspect_has_abilities_and_conditions_and_no_rolls_to_hit():
    spit = "Spit: attack, 2d4 acid + 6 fire, makes vulnerable until healed"
    troll = ASPECT.adversary("Troll", thresholds="5/9", attack="2d4+8 slashing", features=[spit])
    table = Table(kara(vulnerable_to=["fire"], hp=12), troll, rules=ASPECT)
    table.use("Troll", "spit", "Kara", dice="1,1")
    assert (table.marked("Kara"), table.conditions("Kara"), table.fear) == ([0], [], None)
    table.use("Troll", "spit", "Kara", dice="4,4")  # 8 - 10, and then (6 - 2) doubled
    assert (table.marked("Kara"), table.conditions("Kara")) == ([3], ["Vulnerable"])
    table.attack("Troll", "Kara", dice="2,2,2")
    assert table.marked("Kara") == [5]
    with pytest.raises(BadInput, match="no reaction rolls"):
        table.do("add_condition", ["Kara"], "Chilled: when it acts, self, reaction 9, 20 cold")


def test_both_of_a_tag_team_act_and_hit():
    table = Table(hero("Ann"), hero("Bo", "Grim: when it hits, target marks 1 stress"), foe("Ogre"))
    table.do("add_condition", ["Bo"], "Dazed", "acts")
    table.attack("Ann", "Ogre", tag_team="Bo", dice="9,8,1,2,5,5")
    assert (table["Ogre"].stress.marked, table.conditions("Bo")) == (1, [])


def test_an_amount_that_does_not_happen_takes_no_die():
    bite = "Bite: attack, 9 phy, target marks 1d4 stress if target is hidden, clears 1d4 hp if hp dealt >= 3"
    table = Table(hero("Ann"), foe("Ogre", bite))
    table.use("Ogre", "bite", "Ann", dice="15")
    assert (table.marked("Ann"), table["Ann"].stress.marked) == ([2], 0)


def test_nobody_can_help_a_reaction_roll():
    with pytest.raises(NotAllowed, match="action roll"):
        Table(hero("Ann"), hero("Bo")).check("Ann", reaction=True, helpers=("Bo",))


def test_one_who_cannot_act_joins_no_tag_team():
    table = Table(hero("Ann"), hero("Bo"), foe("Ogre", 'Stun: makes "Stunned" (cannot act)'))
    table.use("Ogre", "stun", "Bo")
    with pytest.raises(NotAllowed, match="Bo cannot act while Stunned"):
        table.attack("Ann", "Ogre", tag_team="Bo")
    table.attack("Ann", "Ogre", tag_team="Bo", anyway=True, dice="2,1,12,11,1,1")
    assert table.marked("Ogre") == [1]
