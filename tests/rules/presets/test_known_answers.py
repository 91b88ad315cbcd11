"""The presets whose lines are hardest to get right, with answers worked out from the rules."""

import pytest

from tests.rules.presets.stage import RULES, Stage

TRAITS = "agility +2, strength +2, finesse +2, instinct +2, presence +2, knowledge +2"
PAL = RULES.character("Pal", hp=12, evasion=10, thresholds="8/16", attack="1d8 phy", to_hit=1)
POST, GATE = (
    RULES.adversary(name, hp=12, stress=4, thresholds="10/20", difficulty=14, attack="1d10+2 phy", to_hit=1)
    for name in ("Post", "Gate")
)


def table(character_class, *features, **sheet):
    sheet = {"traits": TRAITS, "spellcast": "instinct", "weapon": "Mace", "features": features} | sheet
    return Stage(RULES.character("Hero", character_class, **sheet), PAL, POST, GATE)


def dealt(played):
    return [step.facts["damage"] for beat in played.beats for step in beat.steps if step.kind == "damage"]


@pytest.mark.parametrize(("level", "sides"), [(1, 4), (5, 6)])
def test_the_unstoppable_die_grows_and_runs_out(level, sides):
    stage = table("guardian", level=level, weapon=None, attack="1 phy", to_hit=2)
    stage.do("switch", "Hero", "unstoppable", True)
    blows = [dealt(stage.play("attack", "Hero", "Post", dice="9,8"))[0] for _ in range(sides + 1)]
    assert blows == [*range(2, sides + 2), 1]


@pytest.mark.parametrize("boosts", [(), ("sneak",)])
def test_a_hidden_rogue_adds_sneak_attack_once(boosts):
    stage = table("rogue")
    stage.do("add_condition", ["Hero"], "hidden")
    assert dealt(stage.play("attack", "Hero", "Post", boosts=boosts, dice="9,8,4,6")) == [4 + 1 + 6]


def test_a_focus_marks_stress_from_the_next_hit_on():
    stage = table("ranger")
    stage.use("Hero", "focus", "Post", dice="9,8,4")
    assert stage["Post"].stress.marked == 0
    stage.play("attack", "Hero", "Post", "Gate", dice="9,8,4")
    assert (stage["Post"].stress.marked, stage["Gate"].stress.marked) == (1, 0)


@pytest.mark.parametrize(("dice", "marked"), [("9,8", 3), ("1,2", 4)])
def test_healing_hands_heal_less_on_a_failure(dice, marked):
    stage = table("seraph", "Healing Hands")
    stage.do("mark", ["Pal"], 5)
    stage.use("Hero", "healing hands", "Pal", option="hp", dice=dice)
    assert stage["Pal"].hp.marked == marked


def test_inevitable_lasts_through_a_second_failure():
    stage = table("guardian", "Inevitable")
    totals = [stage.play("attack", "Hero", "Post", dice=d).results[0].total for d in ("1,2", "1,2,3", "9,8,3,1", "1,2")]
    assert totals == [5, 8, 22, 5]


def test_a_use_that_needs_a_success_outlasts_a_failure():
    stage = table("bard", "Troublemaker")
    stage.use("Hero", "troublemaker", "Post", dice="1,2")
    stage.use("Hero", "troublemaker", "Post", dice="9,8,3")
    assert stage["Post"].stress.marked == 3


def test_deathrun_drops_a_die_for_each_target():
    played = table("rogue", "Deathrun").use("Hero", "deathrun", "Post", "Gate")
    assert dealt(played) == [17, 9]


@pytest.mark.parametrize("level", [1, 2, 5, 10])
def test_bare_bones_is_the_same_as_a_card_or_as_armor_or_as_both(level):
    ways = [((), "bare bones"), (("Bare Bones",), "none"), (("Bare Bones",), "bare bones")]
    heroes = [table("guardian", *cards, armor=armor, level=level)["Hero"] for cards, armor in ways]
    assert [(hero.thresholds, hero.armor.max) for hero in heroes] == [(heroes[0].thresholds, 5)] * 3


def test_a_form_replaces_the_attack_until_a_major_wound():
    stage = table("druid", armor="leather")
    stage.do("switch", "Hero", "agile scout", True)
    played = stage.play("attack", "Hero", "Post", dice="6,5,4")
    assert (dealt(played), stage["Hero"].evasion, stage["Hero"].stress.marked) == ([4], 12, 1)
    stage.play("hit", None, "Hero", damage="7 phy", slots=0)
    assert stage["Hero"].evasion == 10


@pytest.mark.parametrize(("dice", "conditions"), [("9,8,4", 1), ("8,9,4", 0)])
def test_a_vanishing_act_ends_on_a_roll_with_fear(dice, conditions):
    stage = table("wizard", "Vanishing Act")
    stage.use("Hero", "vanishing act")
    stage.play("attack", "Hero", "Post", dice=dice)
    assert len(stage["Hero"].conditions) == conditions


def test_a_safe_haven_gives_its_rest_move_to_the_caster_alone():
    stage = table("wizard", "Safe Haven")
    stage.use("Hero", "safe haven")
    assert (len(stage["Hero"].conditions), len(stage["Pal"].conditions)) == (1, 0)


def test_flight_lasts_one_roll_with_no_agility():
    stage = table("sorcerer", "Flight", traits="instinct +2")
    stage.use("Hero", "flight", dice="9,8")
    assert len(stage["Hero"].conditions) == 1
    stage.play("attack", "Hero", "Post", dice="9,8,4")
    assert not stage["Hero"].conditions
