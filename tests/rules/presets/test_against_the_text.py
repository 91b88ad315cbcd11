"""Where a line that reads much like its card would still play otherwise."""

import pytest

from tests.rules.presets.stage import RULES, Stage
from tests.rules.presets.test_known_answers import dealt, table
from woundmark import NotAllowed


def offers(creature):
    return [offer.name for offer in creature.offers]


def totals(played):
    return [int(step.facts["total"]) for beat in played.beats for step in beat.steps if "total" in step.facts]


def ability(creature, name):
    return next(each for each in creature.abilities if each.name == name)


@pytest.mark.parametrize("name", ["Luckbender", "Signature Move", "Dedicated", "Elementalist", "Lorekeeper"])
def test_what_is_for_action_rolls_cannot_change_a_reaction_roll(name):
    stage = table("bard", name, hope=6)
    stage.play("check", None, "Hero", difficulty=30, reaction=True)
    with pytest.raises(NotAllowed):
        stage.use("Hero", name)
    stage.play("check", None, "Hero", difficulty=30)
    assert stage.use("Hero", name).action.aids


def test_a_wrangle_is_rolled_against_its_targets():
    stage = table("ranger", "Wrangle")
    stage.use("Hero", "wrangle", "Post", "Gate", rolled="13 fear")  # above the ranger's own Evasion
    assert stage["Hero"].hope.left == 2
    stage.use("Hero", "wrangle", "Post", "Gate", rolled="14 fear")
    assert stage["Hero"].hope.left == 1


def test_a_force_of_nature_adds_nothing_to_damage_that_needs_no_roll():
    stage = table("druid", "Force of Nature", "Arcane Barrage", hope=6)
    stage.do("switch", "Hero", "force of nature", True)
    assert dealt(stage.use("Hero", "barrage", "Post", spend=1, dice="3")) == [3]
    assert dealt(stage.play("attack", "Hero", "Post", dice="9,8,3")) == [3 + 1 + 10]


def test_the_unstoppable_die_grows_with_damage_that_is_no_hit():
    stage = table("guardian", "Glancing Blow")
    stage.do("switch", "Hero", "unstoppable", True)
    stage.play("attack", "Hero", "Post", dice="1,2")
    stage.use("Hero", "glancing", dice="3")
    assert ability(stage["Hero"], "Unstoppable").tokens == 2


@pytest.mark.parametrize(("damage", "offered"), [("1d4 phy", ["Vanishing Dodge"]), ("1d4 mag", [])])
def test_a_vanishing_dodge_needs_a_physical_attack(damage, offered):
    imp = RULES.adversary("Imp", hp=3, thresholds="5/9", difficulty=10, attack=damage, to_hit=0)
    stage = Stage(RULES.character("Hero", "rogue", features=["Vanishing Dodge"]), imp)
    stage.play("attack", "Imp", "Hero", dice="1")
    assert offers(stage["Hero"]) == offered


def test_the_valor_touched_clear_a_slot_for_hp_that_are_marked_with_no_damage():
    stage = table("guardian", "Valor-Touched", "Bold Presence", "Lean on Me", "Inevitable", armor="leather")
    stage.do("mark", ["Hero"], 2, "armor")
    stage.do("mark", ["Hero"], 1)
    assert stage["Hero"].armor.marked == 1


@pytest.mark.parametrize(("option", "bonus"), [(None, 0), ("2", 3), ("3", 1), ("4", -2)])
def test_a_teleport_is_as_easy_as_the_place_is_known(option, bonus):
    played = table("wizard", "Teleport").use("Hero", "teleport", option=option, dice="9,8")
    assert totals(played) == [9 + 8 + 2 + bonus]


def test_an_ice_spike_needs_no_target():
    stage = table("wizard", "Ice Spike")
    assert dealt(stage.use("Hero", "ice spike", dice="9,8")) == []
    assert dealt(stage.use("Hero", "ice spike", "Post", dice="9,8,4")) == [4]


@pytest.mark.parametrize("reaction", [False, True])
def test_a_form_gives_advantage_on_what_it_is_good_at(reaction):
    stage = table("druid")
    stage.do("switch", "Hero", "agile scout", True)
    played = stage.play("check", None, "Hero", difficulty=9, reaction=reaction, boosts=("agile scout",), dice="3,2,6")
    assert totals(played) == [3 + 2 + 6]
    with pytest.raises(NotAllowed):
        stage.play("attack", "Hero", "Post", boosts=("agile scout",))


@pytest.mark.parametrize("before", [[], ["great winged beast"]])
def test_a_form_whose_name_is_part_of_another_s_can_be_taken(before):
    stage = table("druid", level=5)
    for form in [*before, "winged beast"]:
        stage.do("switch", "Hero", form, True)
    assert [each.name for each in stage["Hero"].abilities if each.is_stance and each.on] == ["Winged Beast"]
