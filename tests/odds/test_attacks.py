"""One attack, and the attacks until a defender drops, against brute force through the real rules."""

from fractions import Fraction
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.odds.brute import BruteForce
from woundmark import ASPECT, DAGGERHEART, Attack, BadInput, NotAllowed, OverLimit, Sheet, limits, odds
from woundmark.odds import report
from woundmark.rules.model.parts import Modify
from woundmark.words.odds import percent

MASSIVE = replace(DAGGERHEART, massive="all", halves="down")
OWN_FEATURES = [
    "Hide: resist physical",
    "Ghost: immune physical",
    "Glass: vulnerable physical",
    "Blur: halve",
    "Bark: reduce 2, only physical",
    "Dust: reduce 1d3",
    "Parry: reduce 1d4, costs 1 stress",
    "Charm: reduce 3, twice per rest",
    "Luck: step down 2, once per scene",
    "Grit: step down, only major",
    "Brace: extra slot, costs 1 hope",
    "Angle: double slots, costs 1 stress",
    "Rage: no slots",
    "Brittle: extra hp, only minor",
    "Weak: extra hp 2, only major or worse",
]
PRESETS = ["Rune Ward", "Get Back Up", "Thick Skin", "Increased Fortitude", "Iron Will", "Brace", "Scramble"]
# These are one thing or another as HP, slots or Stress run out.
SHIFTING = [
    "Brink: step down, if hp left <= 2",
    "Braced: thresholds +2, if slots left = 0",
    "Tough: reduce stress marked | step down, costs 1 stress",
]
FEATURES = [*PRESETS, *OWN_FEATURES, *SHIFTING]


def foe(attack, rules=DAGGERHEART):
    return rules.adversary("Foe", hp=1, attack=attack)


def hero(*features, rules=DAGGERHEART, **numbers):
    numbers = {"hp": 4, "armor_slots": 2, "stress": 2, "hope": 3, "evasion": 9, "thresholds": "4/7"} | numbers
    return rules.character("Hero", features=features, **numbers)


def blast(damage, rules=DAGGERHEART):
    """With no roll to hit, there are few enough faces to go through a defender's whole way down."""
    return BruteForce(rules, rules.adversary("Foe", hp=1, features=[f"Blast: {damage}"]), "Blast")


CLUB = blast("1d8 phy")


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature(feature):
    CLUB.check(hero(feature))


@pytest.mark.parametrize("advantage", [-1, 0, 1, 2])
def test_advantage_cancels_and_full_stress_gives_it(advantage):
    BruteForce(DAGGERHEART, foe("7 phy, +0 to hit"), None, advantage).check(
        hero("Get Back Up", stress=1, armor_slots=0)
    )


@pytest.mark.parametrize(("advantage", "stressed"), [(0, 0), (1, 0), (-1, 0), (0, 1), (-1, 1)])
def test_a_character_rolls_hope_and_fear(advantage, stressed):
    target = DAGGERHEART.adversary("Ogre", hp=5, stress=1, evasion=14, thresholds="3/5")
    attacker = DAGGERHEART.character("Kit", "rogue", attack="3 phy, +1 to hit")
    BruteForce(DAGGERHEART, attacker, None, advantage).check_once(replace(target, stress=target.stress.mark(stressed)))


@pytest.mark.parametrize(
    "attack",
    [
        "5 phy",
        "1d3-2 phy, +1d2 to hit",
        "2d2kh1+3 mag, direct",
        "1d4+2 phy/mag, destroys a slot",
        "1d6 phy, -30 to hit",
    ],
)
def test_kinds_of_attack(attack):
    brute = BruteForce(MASSIVE, foe(attack))
    brute.check(hero("Grit: step down, only major", hp=4, armor_slots=1))
    brute.check(MASSIVE.adversary("Rat", minion=3, evasion=10))
    brute.check(MASSIVE.adversary("Imp", hp=3, evasion=10, thresholds="4/none"))


BLOWS = [blast(f"1d6+{line}", MASSIVE) for line in ("2 phy", "1 mag", "3 phy, direct", "0 phy, destroys a slot")]


@settings(max_examples=25)
@given(
    st.sampled_from(BLOWS),
    st.lists(st.sampled_from(FEATURES), min_size=2, max_size=3, unique=True),
    st.sampled_from(["2/4", "4/7", "3/none"]),
    st.tuples(*[st.integers(0, 2)] * 3),
)
def test_features_together_from_present_wounds(brute, features, thresholds, wounds):
    target = hero(*features, thresholds=thresholds)
    marked = {name: target.track(name).mark(n) for name, n in zip(("hp", "armor", "stress"), wounds, strict=True)}
    brute.check(replace(target, **marked))


@pytest.mark.parametrize("advantage", [-3, 0, 1])
@pytest.mark.parametrize(
    "defense",
    [{}, {"resist": ["fire"]}, {"vulnerable_to": ["fire"]}, {"features": ["Roll: reduce 1d2, costs 2 stress"]}],
)
def test_the_aspect_game(advantage, defense):
    target = ASPECT.character("Kara", armor="light", evasion=3, hp=3, **defense)
    BruteForce(ASPECT, foe("1d4+1d2+4 fire", ASPECT), None, advantage).check(target)


def test_a_defender_that_cannot_be_hurt_never_drops():
    drop = odds.attacks_to_drop(Attack("1 phy"), hero("Wall: step down"), DAGGERHEART)
    assert (drop.mean, drop.by(60), drop.curve(2)) == (None, 0, [0, 0, 0])


def test_the_grid_agrees_with_single_questions():
    attacks = [Attack("2d6+1 phy", 2), Attack("1d12 mag", "1d4"), Attack("3 phy"), Attack("1d8 phy", 0, direct=True)]
    attacks += [Attack("2d8 mag", 1, duality=True, advantage=-1), Attack("1d4-2 phy", 5, lose_slot=True)]
    attacks += [Attack("severe mag", 1), Attack("1d6 phy", 2, twists=(Modify("explode"),))]
    defenders = [
        hero(*features, thresholds=thresholds, evasion=evasion)
        for features in [(), ("Rune Ward", "Get Back Up"), SHIFTING[:2], ("Ghost: immune physical",)]
        for thresholds, evasion in [("4/7", 9), ("5/9", 13), ("none", 9), ("30/60", 9), ("1/5", 9), ("5/5", 9)]
    ]
    single = [[float(odds.attacks_to_drop(a, d, MASSIVE).mean or inf) for d in defenders] for a in attacks]
    assert odds.grid(attacks, defenders, MASSIVE).tolist() == [pytest.approx(row) for row in single]


def test_a_target_with_no_hp_has_no_cap_and_no_drop():
    target = MASSIVE.target(Sheet(thresholds="2/4"))
    assert odds.hp_lost(Attack("8"), target, MASSIVE)[4] == 1
    with pytest.raises(BadInput, match="no HP given"):
        odds.attacks_to_drop(Attack("8"), target, MASSIVE)


def test_questions_that_have_no_answer():
    with pytest.raises(NotAllowed, match="already at 0 HP"):
        odds.hp_lost(Attack("1"), DAGGERHEART.mark(hero(), 4).target, DAGGERHEART)
    with pytest.raises(BadInput, match="type matters"):
        odds.hp_lost(Attack("1d6"), hero("Hide: resist physical"), DAGGERHEART)
    with pytest.raises(BadInput, match="number of attacks"):
        odds.attacks_to_drop(Attack("1"), hero(), DAGGERHEART).by(-1)


EVERY_DEFENSE = ("Get Back Up", "Iron Will", "Thick Skin", "Increased Fortitude", "Brace", "Rune Ward", "Scramble")


def veteran(*features, level=10):
    numbers = {"hp": 12, "armor_slots": 12, "stress": 12, "hope": 6, "armor": "legendary chainmail"}
    return DAGGERHEART.character("Vera", "guardian", level=level, features=(*EVERY_DEFENSE, *features), **numbers)


@pytest.mark.parametrize("level", [5, 10])
def test_a_guardian_with_every_defense_is_inside_the_limits(level):
    guardian, attack = veteran("Ring of Resistance", level=level), Attack("4d12+15 phy", 2)
    found = report(attack, guardian, DAGGERHEART)
    assert 12 < found.attacks < 60
    assert odds.grid([attack], [guardian], DAGGERHEART)[0, 0] == pytest.approx(found.attacks)


def test_floats_agree_with_fractions_on_a_long_chain():
    drop = odds.attacks_to_drop(Attack("2d8 phy", 2), hero(*PRESETS[:4], hp=12, armor_slots=9, stress=9), DAGGERHEART)
    assert drop.estimate == pytest.approx(float(drop.mean), rel=1e-12)
    assert drop.curve(60)[20::40] == pytest.approx([float(drop.by(20)), float(drop.by(60))], rel=1e-9)


def test_past_the_limits_is_refused():
    with pytest.raises(OverLimit, match="boxes"):
        odds.attacks_to_drop(Attack("1"), DAGGERHEART.adversary("Hill", hp=limits.ODDS_BOXES + 1), DAGGERHEART)
    with pytest.raises(OverLimit, match="fewer dice"):
        odds.attacks_to_drop(Attack("100d20-1000 phy", 2), veteran(), DAGGERHEART).by(5)
    with pytest.raises(OverLimit, match="moves between"):
        lucky = [f"Luck {n}: reduce 1d8, 9 per rest, spent on {n + 3}" for n in range(2)]
        odds.attacks_to_drop(Attack("4d12+15 phy", 2), veteran(*lucky), DAGGERHEART)
    with pytest.raises(OverLimit, match="too long a fraction"):
        odds.attacks_to_drop(Attack("100d20-1040", 2), hero(hp=12), DAGGERHEART).by(1000)
    with pytest.raises(OverLimit, match="cells"):
        odds.grid([Attack("1")] * 1000, [hero()] * 1000, DAGGERHEART)


def test_no_chance_is_a_false_0_or_100():
    target = DAGGERHEART.target(Sheet(thresholds="101/2000", hp=2))
    found = report(Attack("100d20"), target, DAGGERHEART)
    assert 0 < found.hp_lost[1] < 1e-100
    assert found.hp_lost[2] < 1
    assert (found.by[0], found.by[1] < 1, found.by[2]) == (0, True, 1)
    assert "1 HP <0.1%, 2 HP >99.9%" in found.sentence
    assert max(report(Attack("1d6", 30), hero(), DAGGERHEART).by) == 1
    assert max(report(Attack("99", 7), hero(), DAGGERHEART).by) < 1
    assert [percent(p) for p in (0, 1e-9, 0.5, 0.99951, 1)] == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
    assert [percent(p, sampled=True) for p in (0, 1)] == ["<0.1%", ">99.9%"]


def death_odds(rules, creature):
    fallen = rules.mark(creature, creature.hp.left).target
    return {option.name: option.chances for option in odds.death_options(fallen, rules)}


def test_death_odds():
    assert death_odds(DAGGERHEART, hero(hp=12, level=3)) == {
        "blaze": {"dead": 1},
        "avoid": {"unconscious": Fraction(3, 4), "unconscious with a scar": Fraction(1, 4)},
        "risk": {"dead": Fraction(11, 24), "back up": Fraction(55, 144), "fully healed": Fraction(23, 144)},
        "spared": {"back up": 1},
    }
    assert death_odds(DAGGERHEART, replace(hero(), scars=5))["avoid"]["retired"] == Fraction(1, 12)
    fates = ["dead", "dying in 2 rounds", "dying in 3 rounds", "stable"]
    assert death_odds(ASPECT, ASPECT.character("Kara"))["risk"] == dict.fromkeys(fates, Fraction(1, 4))
