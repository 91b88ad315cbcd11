"""Options that spend another's tokens, change a roll that was made, or take a rest move. Answers are from the rules."""

import pytest

from tests.rules.presets.test_second_edition import held
from tests.rules.table import Table, foe, hero
from woundmark import NotAllowed, WoundmarkError
from woundmark.rules import Overrule, Pick

TRAITS = "agility +1, strength +2, instinct +3, presence -1"
HIT, FEARFUL_HIT, MISS = "19 hope", "19 fear", "5 hope"


def party(*features, **sheet):
    """Ann has 5 Hope, and deals 1d8."""
    ann = hero("Ann", *features, **{"traits": TRAITS, "spellcast": "instinct"} | sheet)
    table = Table(ann, hero("Bo"), foe("Ogre", attack="1d10+2 phy, melee"), foe("Imp"), fear=3)
    table.do("overrule", "Ann", Overrule(hope_left=5))
    return table


def focused(*features):
    table = party("Focus", *features)
    table.use("Ann", "Focus", dice=[1, 4, 2])
    return table


def in_stance(name):
    table = focused(name)
    table.use("Ann", name)
    return table


def tokens(table, name):
    return held(table["Ann"], name).tokens


def dealt(table):
    return [step.facts["damage"] for beat in table.played.beats for step in beat.steps if step.kind == "damage"]


def totals(table):
    steps = [step for beat in table.played.beats for step in beat.steps]
    return [int(step.facts["total"]) for step in steps if "total" in step.facts]


# Favor.


def test_favor_takes_the_place_of_a_hope_even_when_hope_is_full():
    table = party("Favor")
    for favor, hope in ((4, 5), (5, 6)):
        table.do("overrule", "Ann", Overrule(hope_left=hope))
        table.check("Ann", rolled=HIT)
        assert table.offers("Ann") == ["Favor"]
        table.use("Ann", "Favor")
        assert (tokens(table, "Favor"), table["Ann"].hope.left) == (favor, hope)
    table.check("Ann", rolled=FEARFUL_HIT, boosts=("Favor",))
    assert tokens(table, "Favor") == 5


def test_tribute_takes_a_rest_move_and_favor_stops_at_six():
    table = party("Favor", traits="instinct +2")
    with pytest.raises(NotAllowed):
        table.use("Ann", "Favor")
    table.do("rest", "short", fear_die=1)
    for favor in (5, 6):
        table.use("Ann", "Favor")
        assert tokens(table, "Favor") == favor
    with pytest.raises(NotAllowed):
        table.use("Ann", "Favor")


@pytest.mark.parametrize(("level", "top"), [(4, 6), (5, 8)])
def test_the_patron_die_grows_at_level_five(level, top):
    table = party("Favor", "Deathless Embrace", level=level)
    table.do("mark", ["Ann"], 5, "hp")
    with pytest.raises(WoundmarkError):
        table.use("Ann", "Deathless", spend=3, dice=[3, 4, top + 1])
    table.use("Ann", "Deathless", spend=3, dice=[3, 4, top])
    assert (table.marked("Ann"), tokens(table, "Favor")) == ([3], 0)


def test_vengeance_rolls_a_die_for_each_hp_and_ire_counts_its_targets():
    table = party("Favor", "Deadly Vengeance", "Otherworldly Ire")
    table.attack("Ogre", "Ann", rolled="15", damage="16")
    table.use("Ann", "Deadly Vengeance", dice=[4, 1, 6])
    assert table.marked("Ogre", "Imp") == [2, 0]
    table.use("Ann", "Otherworldly Ire", "Imp", "Ogre", spend=2, dice=[1, 1])
    assert (table.marked("Ogre", "Imp"), tokens(table, "Favor")) == ([2, 1], 0)


def test_a_harrowed_attacker_has_disadvantage_and_pays_for_a_miss():
    table = party("Favor", "Harrowing Invocation")
    table.use("Ann", "Harrowing", "Ogre")
    table.attack("Ogre", "Bo", dice=[19, 2])
    assert (table["Ogre"].stress.marked, table.conditions("Ogre"), table.marked("Bo")) == (1, [], [0])


def test_each_favor_rerolls_the_damage_again():
    table = party("Favor", "Fearsome Attack")
    table.attack("Ann", "Ogre", rolled=FEARFUL_HIT, dice=[1])
    table.use("Ann", "Fearsome", dice=[2])
    table.use("Ann", "Fearsome", dice=[7])
    assert (dealt(table), tokens(table, "Favor")) == ([7], 1)


def test_a_dark_aegis_stops_any_hit():
    table = party("Favor", "Dark Aegis")
    table.hit("Ann", "99 direct phy", use=("Dark Aegis",))
    assert (table.marked("Ann"), tokens(table, "Favor")) == ([0], 2)


# Focus and poisons.


def test_one_martial_stance_at_a_time_until_severe_damage():
    table = focused("Anchored Stance", "Favored Stance")
    table.use("Ann", "Anchored")
    assert table["Ann"].thresholds.major == 10
    table.use("Ann", "Favored")
    table.attack("Ann", "Ogre", rolled=HIT, dice=[4])
    assert (table["Ann"].thresholds.major, dealt(table), tokens(table, "Focus")) == (8, [4 + 3], 2)
    table.hit("Ann", "30 phy")
    assert not held(table["Ann"], "Favored Stance").on


def test_a_defensive_stance_hinders_melee_unless_the_attacker_pays():
    table = in_stance("Defensive Stance")
    table.attack("Ogre", "Ann", dice=[19, 2])
    table.use("Ann", "Defensive", "Ogre")
    table.attack("Ogre", "Ann", dice=[19, 2])
    assert (table.marked("Ann"), table["Ogre"].stress.marked, table.conditions("Ogre")) == ([1], 1, [])


def test_a_stable_stance_is_one_slot_s_worth():
    table = in_stance("Stable Stance")
    table.hit("Ann", "10 phy", use=("Stable",))
    assert (table.marked("Ann"), tokens(table, "Focus")) == ([1], 2)


def test_a_quick_stance_takes_stress_or_focus():
    table = in_stance("Quick Stance")
    table.attack("Ann", "Ogre", "Imp", rolled=HIT, damage="3", boosts=("Quick",), option="2")
    assert (table.marked("Ogre", "Imp"), table["Ann"].stress.marked, tokens(table, "Focus")) == ([1, 1], 1, 3)


def test_a_second_poison_is_only_for_a_marked_foe():
    table = party("Toxic Concoctions", "Marked for Death", "Twin Fang", "Venomancer", weapon="Mace", attack=None)
    table.use("Ann", "Toxic", dice=[2])
    table.attack("Ann", "Ogre", rolled=HIT, damage="1", boosts=("Marked for Death",))
    table.attack("Ann", "Ogre", rolled=HIT, damage="1", boosts=("Venomancer",), option="1")
    table.use("Ann", "Twin Fang", option="4")
    assert (table["Ogre"].thresholds.major, tokens(table, "Toxic Concoctions")) == (7, 1)
    assert "Restrained" in table.conditions("Ogre")
    with pytest.raises(NotAllowed):
        table.attack("Ann", "Imp", rolled=HIT, damage="1", boosts=("Twin Fang",), option="4")


# Rolls that were made.


@pytest.mark.parametrize(
    ("name", "who"), [("Witch's Charm", "Ann"), ("Witch's Charm", "Bo"), ("Fortune-Favored", "Ann")]
)
def test_a_failure_becomes_a_success_with_fear(name, who):
    table = party(name)
    table.attack(who, "Ogre", rolled=MISS)
    table.use("Ann", name, dice=[4])
    assert (table.marked("Ogre"), table.fear, table["Bo"].hope.left) == ([1], 4, 2)


@pytest.mark.parametrize(
    ("name", "who"),
    [("Fearless", "Ann"), ("Unbound", "Ann"), ("Hallowed Aura", "Bo"), ("Stealth Expertise", "Bo")],
)
def test_a_roll_with_fear_becomes_one_with_hope(name, who):
    table = party(name)
    hope = table[who].hope.left
    table.check(who, rolled=FEARFUL_HIT)
    table.use("Ann", name)
    assert (table.fear, table[who].hope.left) == (3, hope + 1)


@pytest.mark.parametrize(
    ("name", "who", "trait", "option", "total"),
    [
        ("Nimble Fingers", "Ann", "finesse", None, 11 + 3),
        ("Feline Instincts", "Ann", "agility", None, 11 + 3 + 1),
        ("Endless Charisma", "Ann", "presence", "2", 2 + 11 - 1),
        ("Support Tank", "Bo", "agility", "2", 2 + 11),
    ],
)
def test_one_die_is_rolled_again(name, who, trait, option, total):
    table = party(name)
    table.check(who, trait=trait, dice=[2, 3])
    table.use("Ann", name, option=option, dice=[11])
    assert totals(table)[-1] == total


@pytest.mark.parametrize(("faces", "total"), [([1, 5, 9], 14), ([2, 5], 7), ([1, 1], 2)])
def test_a_compass_rerolls_a_one_but_keeps_a_critical(faces, total):
    table = party("Internal Compass")
    table.check("Ann", dice=faces)
    assert totals(table)[-1] == total


def test_enchanted_aid_helps_a_spell_with_a_d8():
    table = Table(hero("Ann", "Enchanted Aid"), hero("Bo", "Zap: spell against 10", spellcast="instinct"), fear=0)
    table.use("Bo", "Zap", helpers=("Ann",), dice=[2, 3, 8])
    table.use("Ann", "Enchanted Aid")
    assert (totals(table)[-1], table.fear, table["Bo"].hope.left) == (13, 0, 3)


def test_a_slayer_banks_a_die_though_it_holds_some():
    table = party("Slayer", level=2)
    for dice in (1, 2):
        table.attack("Ann", "Ogre", rolled=MISS)
        table.use("Ann", "Slayer")
        assert (tokens(table, "Slayer"), table["Ann"].hope.left) == (dice, 5)


def test_a_secret_potion_waits_for_a_hit():
    table = party("Homet's Secret Potion")
    table.use("Ann", "Homet")
    table.attack("Ann", "Ogre", rolled=MISS)
    table.attack("Ann", "Ogre", rolled=FEARFUL_HIT, dice=[3])
    assert (dealt(table), table.fear, table.conditions("Ann")) == ([3 + 8], 3, [])


def test_a_champion_buys_each_option_once():
    table = party("Champion's Edge")
    table.do("mark", ["Ann"], 3, "hp")
    table.attack("Ann", "Ogre", rolled="critical", dice=[1])
    table.use("Ann", "Champion", option="clears 1 hp")
    table.use("Ann", "Champion", option="3")
    assert (table.marked("Ann", "Ogre"), table["Ann"].hope.left, len(table.offers("Ann"))) == ([2, 2], 4, 1)


@pytest.mark.parametrize(("faces", "marked"), [([2, 6], [0, 2]), ([2, 5], [2, 0])])
def test_a_six_reflects_magic(faces, marked):
    table = party("Arcane Reflection")
    table.attack("Ogre", "Ann", rolled="15", damage="12 mag")
    table.use("Ann", "Reflection", spend=2, dice=faces)
    assert (table.marked("Ann", "Ogre"), table["Ann"].hope.left) == (marked, 3)


# Rest moves.


@pytest.mark.parametrize("name", ["Efficient", "Recovery"])
def test_one_long_move_in_a_short_rest(name):
    table = party(name)
    table.do("mark", ["Ann"], 9, "hp")
    table.do("rest", "short", fear_die=1)
    table.use("Ann", name, option="1")
    assert table.marked("Ann") == [0]
    with pytest.raises(NotAllowed):
        table.use("Ann", name, option="2")
    with pytest.raises(NotAllowed, match="moves"):
        table.do("rest_more", [Pick("Ann", "hp")] * 2)


def test_a_change_of_shape_takes_a_move():
    table = party("Change Shape")
    table.do("rest", "short", [Pick("Ann", "prepare")], fear_die=1)
    table.use("Ann", "Change Shape")
    with pytest.raises(NotAllowed):
        table.use("Ann", "Change Shape")


def test_a_recipe_keeps_what_it_makes():
    table = party("Minor Health Potion Recipe")
    table.do("rest", "short", fear_die=1)
    table.use("Ann", "Recipe")
    table.hit("Bo", "16 phy")
    table.use("Ann", "Recipe", "Bo", dice=[2])
    assert (table.marked("Bo"), tokens(table, "Minor Health Potion Recipe")) == ([1], 0)


def test_martial_preparation_is_a_move_for_each_who_trains():
    table = party("Martial Preparation")
    table.do("rest", "short", fear_die=1)
    for _ in range(2):
        table.use("Ann", "Martial", "Bo")
    with pytest.raises(NotAllowed):
        table.use("Ann", "Martial", "Bo")
    for left in (["Slayer Die"], []):
        table.attack("Bo", "Ogre", rolled=HIT, boosts=("Slayer Die",), dice=[1, 6])
        assert (dealt(table), table.conditions("Bo")) == ([7], left)


# Traits.


@pytest.mark.parametrize(
    ("features", "trait", "modifier"),
    [
        (["Berserker's Brew"], "strength", 2 + 3),
        (["Berserker's Brew"], "finesse", -3),
        (["Overwhelming Aura"], "presence", 3),
        (["Pack Predator", "Legendary Beast"], "strength", 2 + 2 + 1),
        (["Agile Scout", "Mythic Beast"], "agility", 1 + 1 + 2),
    ],
)
def test_a_trait_follows_the_sheet(features, trait, modifier):
    table = party(*features, level=8)
    for name in features:
        table.use("Ann", name, rolled=HIT if "Aura" in name else None)
    table.check("Ann", trait=trait, dice=[5, 4])
    assert totals(table) == [9 + modifier]


def test_a_trait_of_choice_is_the_highest_unless_one_is_said():
    table = party("Fangs")
    table.use("Ann", "Fangs", "Ogre", dice=[2, 1])
    assert totals(table) == [3 + 3]
    table.use("Ann", "Fangs", "Ogre", trait="presence", dice=[2, 1])
    assert totals(table) == [3 - 1]


def test_transcendence_can_raise_a_trait():
    table = party("Transcendence")
    table.use("Ann", "Transcendence", option="6")
    table.use("Ann", "Transcendence", option="2")
    table.check("Ann", trait="strength", dice=[5, 4])
    assert (totals(table), table["Ann"].evasion, table.conditions("Ann")) == ([12], 12, ["Transcendent", "Heightened"])


# Others.


def test_night_terror_rolls_only_the_fear_that_it_took():
    table = party("Night Terror")
    table.do("set_fear", 1)
    table.use("Ann", "Night Terror", "Ogre", "Imp", failed=("Ogre", "Imp"))
    table.use("Ann", "Night Terror", "Ogre", "Imp", dice=[5])
    assert (dealt(table), table.fear, tokens(table, "Night Terror")) == ([5, 5], 0, 0)


def test_a_second_wind_with_hope_is_shared():
    table = party("Second Wind")
    table.do("mark", ["Ann", "Bo"], 4, "stress")
    table.attack("Ann", "Ogre", rolled=HIT, damage="1")
    table.use("Ann", "Second Wind", option="2")
    table.use("Ann", "Wind to Share", "Bo", option="2")
    assert (table["Ann"].stress.marked, table["Bo"].stress.marked, table.conditions("Ann")) == (1, 1, [])


def test_a_rousing_strike_can_let_each_choose():
    table = party("Rousing Strike")
    table.do("mark", ["Ann", "Bo"], 3, "hp")
    table.do("mark", ["Bo"], 3, "stress")
    table.attack("Ann", "Ogre", rolled="critical", dice=[1])
    table.use("Ann", "Rousing", option="chooses")
    table.use("Ann", "Choice", option="hp")
    table.use("Bo", "Choice", option="stress", dice=[2])
    assert (table.marked("Ann", "Bo"), table["Bo"].stress.marked) == ([2, 3], 1)


@pytest.mark.parametrize("name", ["Dark Cloud", "Veil of Night"])
def test_darkness_hides_from_one_attack_when_the_table_says_so(name):
    table = party(name)
    table.use("Ann", name, rolled=HIT)
    [cover] = table.conditions("Ann")
    table.use("Ann", cover, option="obscured")
    table.attack("Ogre", "Ann", dice=[19, 2])
    assert (table.marked("Ann"), table.conditions("Ann")) == ([0], [cover])


@pytest.mark.parametrize(("faces", "marked"), [([9, 8], 0), ([9, 9, 1], 1)])
def test_a_critical_attack_of_opportunity_does_both(faces, marked):
    table = party("Attack of Opportunity")
    table.use("Ann", "Opportunity", "Ogre", option="stopped", dice=faces)
    assert (table.marked("Ogre"), table.conditions("Ogre")) == ([marked], ["Stopped"])


def test_a_cannonball_is_the_thrower_s_attack():
    table = party("Armored Sentry", level=2)
    table.use("Ann", "Armored Sentry")
    table.use("Ann", "Cannonball", "Bo", option="2")
    table.use("Bo", "Holding a Cannonball", "Ogre", "Imp", rolled=HIT, dice=[10])
    assert (dealt(table), table.conditions("Bo"), table["Ann"].hope.left) == ([12, 6], [], 4)


def test_a_brooch_stops_one_hit_of_its_type():
    table = party("Two-Faced Aegis Brooch")
    table.use("Ann", "Brooch", dice=[2])
    table.hit("Ann", "9 phy")
    table.hit("Ann", "1 mag")
    assert (table.marked("Ann"), table.conditions("Ann")) == ([2], [])
    table.hit("Ann", "9 mag")
    assert table.marked("Ann") == [4]


def test_surrounded_takes_one_more_target_for_each_hope():
    table = party("Surrounded", weapon="Mace", attack=None)
    said = {"rolled": FEARFUL_HIT, "damage": "1", "boosts": ("Surrounded",)}
    with pytest.raises(NotAllowed, match="at most 2 targets"):
        table.attack("Ann", "Ogre", "Imp", "Bo", spend=1, **said)
    table.attack("Ann", "Ogre", "Imp", "Bo", spend=2, **said)
    assert (table.marked("Ogre", "Imp", "Bo"), table["Ann"].hope.left) == ([1, 1, 1], 3)


@pytest.mark.parametrize(("total", "is_turned"), [(11, True), (12, False)])
def test_a_buckler_counts_the_slots_that_are_left_once_it_is_paid(total, is_turned):
    answered, remembered = (party("Deflecting", armor="leather") for _ in range(2))
    for table in (answered, remembered):
        table.attack("Ogre", "Ann", rolled=str(total), damage="3")
    if not is_turned:
        with pytest.raises(NotAllowed):
            answered.choose("Ann", 0, "Deflecting")
        return
    answered.choose("Ann", 0, "Deflecting")
    remembered.use("Ann", "Deflecting")
    assert [(table.marked("Ann"), table["Ann"].armor.left) for table in (answered, remembered)] == [([0], 2)] * 2


@pytest.mark.parametrize(("name", "plays"), [("Acidpaste", "story"), ("Channelstone", "text")])
def test_every_consumable_has_a_count(name, plays):
    table = party(name, name)
    assert held(table["Ann"], name).plays == plays
    for is_left in (True, False):
        table.use("Ann", name)
        assert (name in [ability.name for ability in table["Ann"].abilities]) == is_left


def test_a_salvation_beam_heals_only_the_allies_who_are_named():
    table = party("Salvation Beam")
    table.do("mark", ["Ann", "Bo"], 3, "hp")
    with pytest.raises(WoundmarkError, match="Name its target"):
        table.use("Ann", "Salvation", spend=2, rolled=HIT)
    table.use("Ann", "Salvation", "Bo", spend=2, rolled=HIT)
    assert table.marked("Ann", "Bo") == [3, 1]
