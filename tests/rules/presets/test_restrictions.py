"""No preset does more than its card: each restriction, price and end holds."""

import pytest

from tests.rules.presets.stage import RULES, Loaded, Stage
from tests.rules.presets.test_known_answers import dealt, table
from woundmark import NotAllowed


def conditions(creature):
    return [condition.name for condition in creature.conditions]


def foe(name, difficulty):
    return RULES.adversary(name, hp=10, thresholds="30/60", difficulty=difficulty)


def wave_caster(stress):
    return RULES.character("Hero", "wizard", spellcast="knowledge", stress=stress, features=["Disintegration Wave"])


def test_a_disintegration_wave_spares_a_difficulty_above_18():
    stage = Stage(wave_caster(6), foe("Imp", 18), foe("Titan", 19))
    with pytest.raises(NotAllowed, match=r"(?i)difficulty"):
        stage.use("Hero", "disintegration", "Titan", rolled="25 hope")
    stage.use("Hero", "disintegration", "Imp", rolled="25 hope")
    assert (stage["Imp"].hp.left, stage["Hero"].stress.marked) == (0, 1)


def test_a_disintegration_wave_kills_one_foe_for_each_stress_that_fits():
    stage = Stage(wave_caster(1), foe("Imp", 12), foe("Rat", 12))
    stage.use("Hero", "disintegration", "Imp", "Rat", rolled="25 hope")
    assert (stage["Imp"].hp.left, stage["Rat"].hp.left, stage["Hero"].hp.marked) == (0, 10, 0)


def defender_and_ally():
    druid = RULES.character("Hero", "druid", features=["Defender"])
    return Stage(druid, RULES.character("Pal", hp=12, evasion=10, thresholds="8/16", armor_slots=3))


def test_a_defender_must_be_in_a_beastform():
    stage = defender_and_ally()
    stage.play("hit", None, "Pal", damage="9 phy", slots=0)
    with pytest.raises(NotAllowed):
        stage.use("Hero", "defender", "Pal")


@pytest.mark.parametrize(("damage", "slots", "marked"), [(9, 0, 1), (16, 0, 2)])
def test_a_defender_saves_one_of_two_or_more_hp(damage, slots, marked):
    stage = defender_and_ally()
    stage.do("switch", "Hero", "pack predator", True)
    stage.play("hit", None, "Pal", damage=f"{damage} phy", slots=slots)
    stage.use("Hero", "defender", "Pal")
    assert stage["Pal"].hp.marked == marked


@pytest.mark.parametrize(("damage", "slots"), [(7, 0), (9, 1)])
def test_a_defender_never_saves_a_single_hp(damage, slots):
    stage = defender_and_ally()
    stage.do("switch", "Hero", "pack predator", True)
    stage.play("hit", None, "Pal", damage=f"{damage} phy", slots=slots)
    with pytest.raises(NotAllowed):
        stage.use("Hero", "defender", "Pal")


def test_a_loyal_friend_is_no_free_shield():
    stage = table("ranger", "Loyal Friend")
    stage.play("hit", None, "Hero", damage="30 phy")
    assert (stage["Hero"].waiting, stage["Hero"].hp.marked) == ((), 3)


@pytest.mark.parametrize("said", [{"dice": "9,8,8,6,1"}, {"rolled": "19 hope", "damage": "9", "dice": "6,1"}])
def test_a_splintering_strike_shares_the_weapon_s_damage_and_adds_a_die_for_each(said):
    stage = table("ranger", "Splintering Strike")
    stage.use("Hero", "splintering", "Post", "Gate", **said)
    assert (stage["Post"].hp.marked, stage["Gate"].hp.marked) == (2, 1)


def test_a_veil_counts_only_for_attacks_through_it_and_ends_with_the_next_spell():
    stage = table("rogue", "Veil of Night", "Shadowbind")
    stage.use("Hero", "veil of night", dice="9,8")
    assert stage.play("attack", "Hero", "Post", dice="2,1").results[0].total == 5
    assert stage.play("attack", "Hero", "Post", boosts=("veiled",), dice="2,1,6").results[0].total == 11
    assert stage.play("attack", "Post", "Hero", dice="2").results[0].total == 3
    stage.use("Hero", "shadowbind", "Post", dice="2,1")
    assert conditions(stage["Hero"]) == []


def test_a_line_frees_those_it_holds_on_a_failure_with_fear():
    stage = table("guardian", "Hold the Line")
    stage.use("Hero", "hold the line")
    stage.use("Hero", "hold the line", "Post")
    stage.play("attack", "Hero", "Gate", dice="2,1")
    assert conditions(stage["Post"]) == ["Restrained"]
    stage.play("attack", "Hero", "Gate", dice="1,2")
    assert conditions(stage["Post"]) == conditions(stage["Hero"]) == []


def test_a_price_before_the_roll_is_paid_on_a_miss():
    stage = table("warrior", "Rage Up")
    stage.play("attack", "Hero", "Post", boosts=("rage up",), dice="1,2")
    assert stage["Hero"].stress.marked == 1


def test_a_warden_protects_as_many_as_the_die_says():
    others = [RULES.character(name, hp=6) for name in ("Ann", "Bo", "Cy")]
    stage = Stage(RULES.character("Hero", "druid", features=["Warden's Protection"]), *others)
    stage.do("mark", ["Ann", "Bo", "Cy"], 3)
    stage.use("Hero", "protection", "Ann", "Bo", "Cy", dice="2")
    assert [stage[name].hp.marked for name in ("Ann", "Bo", "Cy")] == [1, 1, 3]


def test_telekinesis_lifts_before_it_throws():
    stage = table("sorcerer", "Telekinesis")
    assert dealt(stage.use("Hero", "telekinesis", "Post", dice="9,8")) == []
    assert dealt(stage.use("Hero", "telekinesis", "Gate", dice="9,8,7")) == [11]
    assert conditions(stage["Hero"]) == []


def test_one_foe_is_banished_in_a_rest():
    stage = table("wizard", "Banish")
    for name in ("Post", "Gate"):
        stage.use("Hero", "banish", name, dice="9,8,20,20,1")
    assert (conditions(stage["Post"]), conditions(stage["Gate"])) == (["Banished"], [])


def test_discord_is_harder_the_second_time():
    stage = table("bard", "Words of Discord")
    totals = [stage.use("Hero", "discord", name, dice="9,8").results[0].total for name in ("Post", "Post", "Gate")]
    assert totals == [19, 14, 19]


def test_sunlight_burns_one_target_for_each_hope():
    stage = table("seraph", "Stunning Sunlight")
    stage.use("Hero", "sunlight", "Post", "Gate", spend=1, dice=Loaded(d20=8))
    assert (conditions(stage["Post"]), conditions(stage["Gate"]), stage["Gate"].hp.marked) == (["Stunned"], [], 0)


def test_a_deathrun_ends_with_its_dice():
    foes = [foe(name, 10) for name in ("Ant", "Bat", "Cat")]
    stage = Stage(RULES.character("Hero", "ranger", weapon="Mace", features=["Deathrun"]), *foes)
    stage.use("Hero", "deathrun", "Ant", "Bat", "Cat")
    assert [stage[each.name].hp.marked for each in foes] == [1, 1, 0]


def test_a_second_glyph_does_not_add_to_the_first():
    stage = table("rogue", "Glyph of Nightfall")
    for _ in range(2):
        stage.use("Hero", "glyph", "Post", dice="9,8")
    assert stage["Post"].evasion == 12


def test_rising_up_needs_an_attack():
    stage = table("guardian", "Rise Up")
    stage.do("mark", ["Hero"], 2, "stress")
    stage.play("hit", None, "Hero", damage="1 phy")
    assert stage["Hero"].stress.marked == 2
    stage.play("hit", "Post", "Hero", damage="1 phy")
    assert stage["Hero"].stress.marked == 1


def test_a_slot_that_is_a_price_is_never_given_back():
    stage = table("guardian", "Unyielding Armor", armor="runetan floating")
    stage.use("Hero", "shifting")
    assert stage["Hero"].armor.marked == 1
    stage.play("hit", None, "Hero", damage="3 phy", slots=1)
    assert (stage["Hero"].armor.marked, stage["Hero"].hp.marked) == (1, 0)


def test_an_ego_blade_is_refused_to_the_charming():
    with pytest.raises(NotAllowed, match=r"(?i)presence"):
        table("warrior", weapon="Ego Blade").play("attack", "Hero", "Post")


def test_transcendence_gives_two_benefits_once():
    stage = table("sorcerer", "Transcendence")
    stage.use("Hero", "transcendence", option="2")
    assert (stage["Hero"].evasion, stage["Hero"].thresholds.severe) == (12, 6)
    with pytest.raises(NotAllowed, match="spent"):
        stage.use("Hero", "transcendence", option="1")


def test_a_force_of_nature_drops_with_its_last_hope():
    stage = table("druid", "Force of Nature", hope=1)
    stage.do("switch", "Hero", "force of nature", True)
    assert [dealt(stage.play("attack", "Hero", "Post", dice="8,9,4")) for _ in range(2)] == [[15], [5]]


@pytest.mark.parametrize(("named", "marked"), [(("Pal",), (4, 2)), (("Hero",), (2, 4)), ((), (2, 4))])
def test_a_touch_for_any_creature_can_be_for_its_user(named, marked):
    stage = table("seraph", "Sparing Touch")
    stage.do("mark", ["Hero", "Pal"], 4)
    stage.use("Hero", "sparing touch", *named, option="hp")
    assert (stage["Hero"].hp.marked, stage["Pal"].hp.marked) == marked


def test_an_evolved_trait_does_not_last_outside_the_form():
    stage = table("druid", hope=3)
    stage.use("Hero", "evolution", option="strength")
    stage.do("switch", "Hero", "agile scout", True)
    stage.play("attack", "Hero", "Post")
    assert conditions(stage["Hero"]) == ["Evolved"]
    stage.do("switch", "Hero", "agile scout", False)
    stage.play("attack", "Hero", "Post")
    assert conditions(stage["Hero"]) == []
