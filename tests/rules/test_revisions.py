"""Changing a roll that has been made, and changing the rolls of others."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import BadInput, NotAllowed

BOLD = "Bold: only fear, with hope, costs 2 stress"


def test_a_roll_turned_to_hope_was_never_one_with_fear():
    ogre = foe("Ogre", "Gloat: when an enemy rolls, only fear, marks 1 stress")
    table = Table(hero("Ann", BOLD), ogre, fear=0)
    table.attack("Ann", "Ogre", dice=[5, 9, 4])
    assert (table.fear, table["Ogre"].stress.marked, table.offers("Ann")) == (1, 1, ["Bold"])
    table.use("Ann", "Bold")
    assert (table.fear, table["Ogre"].stress.marked, table.offers("Ann")) == (0, 0, [])
    assert (table["Ann"].hope.left, table["Ann"].stress.marked, table.marked("Ogre")) == (3, 2, [1])
    assert "The roll is now 14 with Hope" in table.text


def test_what_would_change_nothing_is_neither_offered_nor_spent():
    table = Table(hero("Ann", BOLD))
    table.check("Ann", rolled="12 hope", boosts=("Bold",))
    assert (table["Ann"].stress.marked, table.offers("Ann")) == (0, [])
    table.check("Ann", rolled="12 hope")
    with pytest.raises(NotAllowed, match="would not come into play"):
        table.use("Ann", "Bold")


def test_an_enemy_turns_a_roll_to_fear():
    hex = 'Jinx: makes "Jinxed" | defense, only hope, if target is my "Jinxed", with fear, costs 1 stress'
    table = Table(hero("Ann"), hero("Bo"), foe("Hag", hex), fear=0)
    table.use("Hag", "Jinx", "Ann")
    table.check("Bo", rolled="12 hope")
    assert table.offers("Hag") == []
    table.check("Ann", rolled="12 hope")
    assert table.offers("Hag") == ["Jinx"]
    table.use("Hag", "Jinx")
    assert (table.fear, table["Ann"].hope.left, table["Hag"].stress.marked) == (1, 2, 1)


def test_an_allys_failure_becomes_a_success_with_fear():
    charm = "Charm: an ally, only failure, succeeds, with fear, costs 2 hope"
    table = Table(hero("Ann"), hero("Bo", charm), foe("Ogre"), fear=0)
    table.attack("Ann", "Ogre", dice=[3, 2])
    table.use("Bo", "Charm", dice=[8])
    assert (table.marked("Ogre"), table.fear, table["Ann"].hope.left, table["Bo"].hope.left) == ([1], 1, 2, 0)


def test_a_success_is_made_to_fail():
    table = Table(hero("Ann"), foe("Mage", "Deny: defense, only success, fails, costs 1 stress"))
    table.attack("Ann", "Mage", dice=[9, 8, 4])
    table.use("Mage", "Deny")
    assert (table.marked("Mage"), table["Ann"].hope.left) == ([0], 3)


@pytest.mark.parametrize(
    ("line", "face", "total", "critical"), [("reroll hope die", 10, 17, False), ("reroll fear die", 2, 5, True)]
)
def test_one_die_is_rolled_again(line, face, total, critical):
    table = Table(hero("Ann", f"Deft: {line}, costs 1 stress"))
    table.check("Ann", dice=[2, 6], bonus=1)
    (result,) = table.use("Ann", "Deft", dice=[face]).results
    assert (result.total, result.critical, result.success) == (total, critical, True)


def test_one_die_of_a_called_total_cannot_be_rolled_again():
    table = Table(hero("Ann", "Deft: reroll hope die, costs 1 stress"))
    table.check("Ann", rolled="8 fear")
    with pytest.raises(NotAllowed, match="only the total"):
        table.use("Ann", "Deft")
    (result,) = table.check("Ann", rolled="15 hope", boosts=("Deft",))
    assert (result.total, table["Ann"].stress.marked) == (15, 1)


def test_a_free_revision_plays_by_itself():
    table = Table(hero("Ann", "Compass: reroll hope die, if hope die = 1, unless critical"))
    assert [table.check("Ann", dice=dice)[0].total for dice in ([1, 5, 9], [2, 5], [1, 1])] == [14, 7, 2]


def test_the_dice_are_swapped():
    table = Table(hero("Ann", "Flip: swap dice, once per rest | damage +fear die"), foe("Ogre"), fear=0)
    table.attack("Ann", "Ogre", dice=[3, 11, 4], boosts=("Flip",))
    assert (table.fear, table["Ann"].hope.left) == (0, 3)
    assert "takes 7 physical" in table.text


def test_only_the_new_roll_has_the_advantage():
    table = Table(hero("Ann", "Boon: only failure, reroll with advantage, costs 1 stress"))
    assert table.check("Ann", dice=[2, 3, 4, 3, 6], boosts=("Boon",))[0].total == 13


def test_a_hit_is_made_a_critical():
    table = Table(hero("Ann", "Keen: only success, only attacks, is a critical"), foe("Ogre"), fear=0)
    table.attack("Ann", "Ogre", dice=[2, 3])
    table.attack("Ann", "Ogre", dice=[5, 9, 2])
    assert (table.marked("Ogre"), table.fear) == ([2], 1)


def test_a_move_changes_its_targets_reaction_rolls():
    sting = "Sting: all, agility reaction 10, target marks 1 hp, target fails if target is restrained"
    table = Table(foe("Hive", f"{sting}, target has disadvantage, target rolls -1"), hero("Ann"), hero("Bo"))
    table.do("add_condition", "Ann", "restrained")
    table.use("Hive", "Sting", "Ann", "Bo", dice=[6, 5, 1])
    table.use("Hive", "Sting", "Bo", dice=[7, 5, 1])
    assert table.marked("Ann", "Bo") == [1, 1]


def test_a_helper_rolls_its_own_die():
    table = Table(hero("Ann"), hero("Bo", "Guide: help die d10, only agility"))
    assert table.check("Ann", trait="agility", helpers=("Bo",), dice=[2, 3, 10])[0].total == 15
    with pytest.raises(BadInput, match="d6"):
        table.check("Ann", trait="strength", helpers=("Bo",), dice=[2, 3, 10])


def test_a_free_boost_for_an_ally_is_offered_when_it_fits():
    holder = foe(
        "Thug", "Pin: makes restrained", "Held: an ally, double damage, only success, if target is my restrained"
    )
    table = Table(hero("Ann"), hero("Bo"), holder, foe("Rat"))
    table.use("Thug", "Pin", "Ann")
    for attacker, target, total in (("Rat", "Bo", "15"), ("Rat", "Ann", "2"), ("Thug", "Ann", "15")):
        table.attack(attacker, target, rolled=total, damage="5")
        assert table.offers("Thug") == []
    table.attack("Rat", "Ann", rolled="15", damage="5")
    assert table.offers("Thug") == ["Held"]
    table.use("Thug", "Held")
    assert table.marked("Ann") == [1 + 2]


@pytest.mark.parametrize("said", [{"damage": "5"}, {"dice": [4]}])
def test_double_on_a_failure_doubles_a_total_too(said):
    wail = "Wail: all in close, presence reaction, half on a success, 1d12+1 mag, double damage"
    table = Table(hero("Ann"), hero("Bo"), foe("Ghost", wail))
    table.use("Ghost", "Wail", "Ann", "Bo", failed=("Ann",), passed=("Bo",), **said)
    assert table.marked("Ann", "Bo") == [2, 1]


@pytest.mark.parametrize(("effect", "stress"), [("makes vulnerable", 0), ("1d4 phy", 1)])
def test_a_roll_with_a_trait_is_an_attack_only_if_it_deals_damage(effect, stress):
    ogre = foe("Ogre", "Spines: when it is attacked, target marks 1 stress")
    table = Table(hero("Ann", f"Taunt: roll with presence, {effect}"), ogre)
    table.use("Ann", "Taunt", "Ogre", rolled="19 hope")
    assert table["Ann"].stress.marked == stress


@pytest.mark.parametrize("line", ["agility +tier", "if hope >= 2, agility +1", "only attacks, agility +1"])
def test_a_trait_cannot_follow_what_it_could_not_read(line):
    with pytest.raises(BadInput, match="can change a trait only by"):
        hero("Ann", f"Knack: {line}")


def test_damage_that_is_doubled_and_halved_names_both_causes():
    table = Table(hero("Ann", "Fury: double damage", "Weak: half damage"), foe("Ogre"))
    table.attack("Ann", "Ogre", dice=[9, 8, 5])
    assert "×2 and halved by Fury and Weak for Ogre = 5" in table.text


@pytest.mark.parametrize(("armor", "offers"), [({}, []), ({"armor": "leather"}, ["I Am Your Shield"])])
def test_aid_against_a_burn_is_offered_only_while_it_can_be_taken(armor, offers):
    ann = hero("Ann", "Burning: when it acts, self, 3 mag", **armor)
    table = Table(ann, hero("Bo", "I Am Your Shield"), foe("Ogre"))
    table.attack("Ann", "Ogre", rolled="5 hope")
    assert (table.offers("Bo"), "Shield" in table.text) == (offers, bool(offers))
    if offers:
        table.use("Bo", "Shield")
        assert table.marked("Ann", "Bo") == [0, 1]


def test_an_effect_can_test_the_target_s_reaction_roll():
    blast = "Blast: all in close, agility reaction, 4 phy on a hit, damage x3 unless saved"
    table = Table(hero("Ann"), hero("Bo"), foe("Ogre", blast))
    table.use("Ogre", "Blast", "Ann", "Bo", failed=("Ann",), passed=("Bo",))
    assert table.marked("Ann", "Bo") == [2, 1]


@pytest.mark.parametrize(("boosts", "is_told"), [((), True), (("Steady",), False)])
def test_disadvantage_that_is_cancelled_is_not_told(boosts, is_told):
    table = Table(hero("Ann", "Steady: costs 1 hope, advantage"), foe("Ogre"))
    table.attack("Ann", "Ogre", advantage=-1, boosts=boosts)
    assert ("has disadvantage" in table.text) == is_told


def test_a_reaction_roll_can_be_all_that_is_played():
    table = Table(hero("Ann"), foe("Ogre", "Shove: strength reaction"))
    table.use("Ogre", "Shove", "Ann", dice=[2, 1])
    assert "fails against 13" in table.text
