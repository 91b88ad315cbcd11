"""The presets whose lines are hardest to get right, with answers worked out from the rules."""

import pytest

from tests.rules.presets.stage import RULES, Stage
from woundmark import NotAllowed
from woundmark.rules.sheets.presets import search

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


def test_the_unstoppable_die_shows_what_it_adds():
    stage = table("guardian", weapon=None, attack="1 phy", to_hit=2)
    stage.do("switch", "Hero", "unstoppable", True)
    for value in (1, 2, 3, 4):
        assert [each.tokens for each in stage["Hero"].abilities if each.name == "Unstoppable"] == [value]
        assert dealt(stage.play("attack", "Hero", "Post", dice="9,8")) == [1 + value]


def test_a_condition_ends_for_good_when_something_comes_to_bar_it():
    stage = table("guardian")
    for condition in ("vulnerable", "restrained", "hidden", "poisoned"):
        stage.do("add_condition", ["Hero"], condition)
    stage.do("switch", "Hero", "unstoppable", True)
    stage.do("switch", "Hero", "unstoppable", False)
    assert [each.name for each in stage["Hero"].conditions] == ["Hidden", "Poisoned"]
    stage.do("add_condition", ["Hero"], "Glowing: bars hidden")
    assert [each.name for each in stage["Hero"].conditions] == ["Poisoned", "Glowing"]
    assert [each.name for each in RULES.add_feature(stage["Hero"], "Hale: bars poisoned").target.conditions] == [
        "Glowing"
    ]


@pytest.mark.parametrize("condition", ["hidden", "cloaked"])
@pytest.mark.parametrize("boosts", [(), ("sneak",)])
def test_a_hidden_rogue_is_hard_to_hit_and_adds_sneak_attack_once(boosts, condition):
    stage = table("rogue")
    stage.do("add_condition", ["Hero"], condition)
    assert dealt(stage.play("attack", "Post", "Hero", dice="19,2")) == []
    assert dealt(stage.play("attack", "Hero", "Post", boosts=boosts, dice="9,8,4,6")) == [4 + 1 + 6]
    assert stage["Hero"].conditions == ()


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


def test_a_form_s_features_go_by_their_own_names_and_end_with_it():
    stage = table("druid")
    stage.do("switch", "Hero", "pack predator", True)
    played = stage.play("attack", "Hero", "Post", boosts=("hobbling strike", "pack hunting"), dice="9,8,1,4,5")
    assert (dealt(played), stage["Hero"].stress.marked, len(stage["Post"].conditions)) == ([4 + 2 + 5], 2, 1)
    stage.do("switch", "Hero", "pack predator", False)
    with pytest.raises(NotAllowed, match="Pack Predator"):
        stage.play("attack", "Hero", "Post", boosts=("pack hunting",))


def test_a_form_does_not_bring_a_feature_that_is_already_on_the_sheet():
    stage = table("druid", "Pack Hunting")
    stage.do("switch", "Hero", "pack predator", True)
    assert [each.name for each in stage["Hero"].abilities].count("Pack Hunting") == 1


def test_a_search_for_a_form_finds_its_features():
    assert [preset.name for preset in search(RULES, "pouncing")] == ["Pouncing Predator", "Fleet", "Takedown"]


def test_evolution_pays_for_one_form():
    stage = table("druid", hope=3)
    stage.use("Hero", "evolution", option="strength")
    stage.do("switch", "Hero", "agile scout", True)
    assert stage["Hero"].stress.marked == 0
    stage.do("switch", "Hero", "pack predator", True)
    assert stage["Hero"].stress.marked == 1


def test_a_mastery_raises_the_die_of_the_feature_that_it_improves():
    stage = table("seraph", "Wings of Light", "Power of the Gods")
    assert dealt(stage.play("attack", "Hero", "Post", boosts=("wings of light",), dice="9,8,8,12")) == [9 + 12]
    stage = table("bard", "Epic Poetry")
    stage.use("Hero", "rally")
    assert dealt(stage.play("attack", "Hero", "Post", boosts=("rally die",), option="2")) == [9 + 10]


@pytest.mark.parametrize("card", ["Forceful Push", "Enrapture", "Know Thy Enemy", "Corrosive Projectile"])
def test_a_card_with_a_follow_up_can_be_used_twice_in_a_row(card):
    stage = table("ranger", card)
    stage.use("Hero", card, "Post")
    assert stage.use("Hero", card, "Gate").results[0].total == 9 + 7 + 2
    assert stage["Hero"].stress.marked == 0


def test_a_follow_up_is_the_card_used_with_no_target():
    stage = table("guardian", "Forceful Push")
    stage.use("Hero", "forceful push", "Post")
    stage.use("Hero", "forceful push")
    assert ([each.name for each in stage["Post"].conditions], stage["Post"].hp.marked) == (["Vulnerable"], 2)


def test_corrosion_stacks_by_whole_pairs_of_stress():
    stage = table("druid", "Corrosive Projectile", stress=9)
    for spend, difficulty in ((5, 12), (2, 11)):
        stage.use("Hero", "corrosive", "Post")
        stage.use("Hero", "corrosive", spend=spend)
        assert stage["Post"].evasion == difficulty


@pytest.mark.parametrize(
    ("coating", "weapon", "sides"),
    [
        ("Grindletooth Venom", "Mace", 6),
        ("Improved Grindletooth Venom", "Mace", 8),
        ("Redthorn Saliva", "Mace", 12),
        ("Mythic Dust", "Hallowed Axe", 12),
    ],
)
def test_a_coating_waits_on_the_weapon_for_one_damage_roll(coating, weapon, sides):
    stage = table("rogue", coating, weapon=weapon)
    stage.use("Hero", coating)
    blows = [dealt(stage.play("attack", "Hero", "Post", dice=d)) for d in ("1,2", f"9,8,4,{sides}", "9,8,4")]
    assert blows == [[], [5 + sides], [5]]


def test_the_boost_card_is_named_with_an_attack_or_is_one():
    named = table("ranger", "Boost").play("attack", "Hero", "Post", boosts=("boost",), dice="5,4,3,4,10")
    used = table("ranger", "Boost").use("Hero", "boost", "Post", dice="5,4,3,4,10")
    assert dealt(named) == dealt(used) == [15]


def test_a_healing_strike_never_heals_the_foe():
    stage = table("seraph", "Healing Strike", hope=6)
    stage.do("mark", ["Pal"], 2)
    stage.play("attack", "Hero", "Post")
    stage.use("Hero", "healing strike", "Pal")
    assert (stage["Post"].hp.marked, stage["Pal"].hp.marked) == (1, 1)


def test_a_rousing_strike_rolls_once_for_all():
    stage = table("guardian", "Rousing Strike")
    stage.do("mark", ["Hero", "Pal"], 5, "stress")
    stage.play("attack", "Hero", "Post", dice="3,3,1")
    stage.use("Hero", "rousing strike", option="stress", dice="3")
    assert (stage["Hero"].stress.marked, stage["Pal"].stress.marked) == (1, 2)
