"""Odds of abilities that do more than roll and hit, against brute force, and what they say that they leave out."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.odds.brute import BruteForce
from woundmark import ASPECT, DAGGERHEART, Action, Attack, NotAllowed, OverLimit, Scene, Sheet, odds
from woundmark.dice.exact import every_roll

rules = DAGGERHEART


def foe(*features, game=rules, **numbers):
    numbers = {"hp": 6, "evasion": 12, "thresholds": "4/7"} | numbers
    return game.adversary("Foe", features=features, **numbers)


def hero(*features, **numbers):
    numbers = {"hp": 5, "evasion": 11, "thresholds": "4/7", "traits": "agility +2, strength -1"} | numbers
    return rules.character("Hero", features=features, spellcast="agility", **numbers)


def under(condition, creature):
    referee = rules.referee(Scene.of(creature))
    referee.add_condition([creature.name], condition)
    return referee.played().scene.creatures[0]


@pytest.mark.parametrize(
    "line",
    [
        "agility reaction, 1d2+6 mag, half on a success",
        "strength/agility reaction 15, 5 mag",
        "strength reaction, 8 mag, 4 mag on a success",
        "agility reaction, severe mag, half on a success",
        "attack, severe mag",
        "attack, 1d3 phy, at least major",
        "attack, 1d3 phy, double damage",
        "attack, 1d3+6 phy, half damage",
        "attack, 1d2+2 phy, halves evasion",
        "attack, 1d2+2 phy, never misses",
        "attack, 5 phy, 1 phy on a miss",
        "attack, 1d2 phy + 1d2 mag",
        "attack, 1 phy, damage +4 if critical",
        "attack, 1d2 plus target major phy",
        "attack, 1d3 phy, damage x0",
        "2d4 phy, extra die",
        "2d4 phy, reroll up to 2",
        "2d4 phy, ones count 6",
        "1d2 phy, damage die d8",
        "2d3 phy, extra die, reroll up to 1, ones count 2, damage +1d2",
    ],
)
def test_an_adversary_s_ability(line):
    BruteForce(rules, foe(f"Move: {line}"), "Move").check_once(hero("Hide: reduce 1, only magic", armor_slots=1))


@pytest.mark.parametrize(
    "line",
    [
        "spell, 1d2+2 mag",
        "spell against 15, 1d2+2 mag",
        "spell, 4 mag, hope die d20",
        "spell, 4 mag, fear die d4",
        "spell, 2 mag, damage +2 if hope, damage +3 if critical",
        "spell, 8 mag, hope die d4, fear die d4, rolls +6, reaction roll, half on a success",
        "spell against 6, 8 mag, hope die d3, fear die d3, reaction roll 13, half on a success",
    ],
)
def test_a_character_s_spell(line):
    BruteForce(rules, hero(f"Move: {line}"), "Move").check_once(foe())


@pytest.mark.parametrize(
    "condition",
    [
        "vulnerable",
        "hidden",
        "Marked: attackers' damage +1d2",
        "Slowed: evasion is halved",
        "Blurred: evasion +3, only attacks",
        "Warded: reduce 2, only spells",
    ],
)
def test_conditions_on_the_target(condition):
    BruteForce(rules, foe(attack="3 phy, +0 to hit")).check_once(under(condition, hero()))


def test_conditions_on_the_attacker_and_tests_of_the_target():
    hunter = foe("Cruel: damage +4, if target is restrained", attack="1d2 phy, +0 to hit")
    BruteForce(rules, under("Dazed: rolls -3", hunter)).check_once(held := under("restrained", hero()))
    assert rules.attack_of(hunter).left_out == ("Foe's Cruel",)
    table = odds.matchups([hunter], [hero(), held], rules)
    assert table.means[0][1] == pytest.approx(odds.attacks_to_drop(Attack("1d2+4", 0), held, rules).estimate)
    assert table.means[0][0] > table.means[0][1]
    assert table.left_out == []


def test_a_reaction_roll_takes_the_target_s_own_bonuses():
    brute = BruteForce(rules, foe("Move: agility reaction, 5 mag"), "Move")
    brute.check(hero("Nimble: rolls +3, only reactions", hp=3))


@settings(max_examples=20)
@given(
    st.sampled_from(["1d4 fire + 1d3 cold", "1d4+3 fire + 4 cold", "6 cold + 1d4 fire + 1d2 slashing"]),
    st.sampled_from(["", ", double damage", ", half damage", ", cannot be evaded"]),
    st.sampled_from([{}, {"resist": ["fire"]}, {"immune": ["cold"]}, {"vulnerable_to": ["cold"], "reduce": "1d2"}]),
    st.integers(-1, 1),
)
def test_several_types_in_the_aspect_game(damage, twist, defense, advantage):
    attacker = ASPECT.adversary("Foe", evasion=1, thresholds="4/7", attack=damage + twist)
    BruteForce(ASPECT, attacker, None, advantage).check_once(ASPECT.character("Kara", evasion=3, **defense))


class Tiring:
    """Dice that stop exploding, by showing 1, once so many have been rolled."""

    typed = False

    def __init__(self, dice, most):
        self.dice, self.left = dice, most

    def faces(self, count, sides):
        self.left -= count
        return self.dice.faces(count, sides) if self.left + count > 0 else [1] * count


@pytest.mark.parametrize(
    "line", ["1d3 phy", "2d2 phy, extra die", "1d3 phy, reroll up to 1, ones count 2", "attack, 1d2 phy"]
)
def test_exploding_dice_are_exact_as_far_as_they_matter(line):
    """By the time that the dice tire, the hit is Severe whatever they show."""
    brute = BruteForce(rules, foe(f"Move: {line}, dice explode"), "Move")
    target, lost = replace(hero(), id=2, auto=True), Counter()
    for later, chance in every_roll(lambda dice: brute.play(target, Tiring(dice, 7))):
        lost[later.hp.marked] += chance
    found = odds.hp_lost(rules.attack_of(brute.attacker, "Move"), target, rules)
    assert {hp: chance for hp, chance in enumerate(found) if chance} == lost


@pytest.mark.parametrize("defense", [{}, {"resist": ["fire"]}, {"immune": ["fire"]}])
def test_exploding_dice_beside_another_type(defense):
    brute = BruteForce(
        ASPECT, ASPECT.adversary("Foe", evasion=1, thresholds="4/7", attack="1d3 fire + 2 cold, dice explode")
    )
    target, lost = replace(ASPECT.character("Kara", evasion=2, thresholds="3/5", **defense), id=2), Counter()
    for later, chance in every_roll(lambda dice: brute.play(target, Tiring(dice, 8))):
        lost[later.hp.marked] += chance
    found = odds.hp_lost(ASPECT.attack_of(brute.attacker), target, ASPECT)
    assert {hp: chance for hp, chance in enumerate(found) if chance} == lost


@pytest.mark.parametrize(
    ("line", "mean"),
    [
        ("3d6+2 phy", 3 * Fraction(21, 5) + 2),
        ("1d6 phy, double damage", Fraction(42, 5)),
        ("1d2 phy, half damage", 2),  # always odd, with a mean of 3
        ("1d3 phy, half damage", Fraction(3, 2) + Fraction(1, 4)),
        ("1d2 phy, extra die", 5),  # both end on a 1, and one of those goes
    ],
)
def test_exploding_dice_have_an_exact_mean_and_no_most(line, mean):
    found = odds.report(rules.attack_of(foe(f"Move: {line}, dice explode"), "Move"), None, rules)
    assert (found.mean, found.most) == (float(mean), None)


def test_what_is_left_out_is_named():
    attacker = foe(
        "Gore: costs 1 stress, attack, 2d6 phy, makes vulnerable",
        "Frenzy: costs 1 fear, damage +5",
        "Glee: when it hits, gain 1 fear",
        'Howl: left "everyone flees"',
        "Keen: damage +1",
        stress=2,
    )
    target = hero(
        "Dodge: costs 1 stress, evasion +1d4",
        "Luck: step down, if 1d6 >= 5",
        "Thorns: costs 1 token, reduce 3",
        "Spite: when it is hit, target marks 1 stress",
        "Mend: costs 1 hope, self, clears 1 hp",
        "Bark: reduce 1",
    )
    found = odds.report(attack := rules.attack_of(attacker, "Gore"), target, rules)
    assert set(found.to_json()["left_out"]) == {
        *(f"Foe's {name}" for name in ("Gore (other effects, its price or limit)", "Frenzy", "Glee", "Howl")),
        *(f"Hero's {name}" for name in ("Dodge", "Luck", "Thorns", "Spite", "Mend")),
    }
    assert all(name in found.notes[0] for name in found.left_out)
    assert odds.hp_lost(attack, target, rules) == odds.hp_lost(attack, hero("Bark: reduce 1"), rules)


def test_a_boost_of_reaction_rolls_is_named_only_against_one():
    quick = hero("Quick: costs 1 stress, only reactions, advantage")
    blast = rules.attack_of(foe("Blast: agility reaction, 5 mag"), "Blast")
    assert odds.left_out(blast, quick, rules) == ["Hero's Quick"]
    assert odds.left_out(Attack("5 mag", 0), quick, rules) == []


def test_the_part_that_deals_damage_is_the_one_asked_about():
    attack = rules.attack_of(foe("Grip: attack, makes restrained | attack, 3d6 phy"), "Grip")
    assert (attack.damage, attack.left_out) == ("3d6 physical", ("Foe's Grip (other options)",))


def test_an_ability_with_no_damage_has_no_odds():
    with pytest.raises(NotAllowed, match="no damage"):
        rules.attack_of(foe("Glare: attack, makes vulnerable"), "Glare")


def test_tune_knows_further_attacks():
    def warnings(*features):
        return odds.tune(foe(thresholds="4/12"), [hero(*features, attack="1d8 phy")], rules).warnings

    assert warnings() == ["The party reaches Severe 12 only with a critical."]
    assert warnings("Smite: spell, 2d8 mag") == []


def test_special_armors_are_ranked_with_their_features():
    wearer, bolt = rules.character("Brak", "guardian", level=2, armor="harrowbone"), Attack("2d10+3 mag", 2)
    table = odds.rank_armor(wearer, [bolt], rules)
    means = {row.split(" (")[0]: mean for row, [mean] in zip(table.rows, table.means, strict=True)}
    warded = rules.edit(wearer, Sheet(armor="elundrian chain"))
    assert means["elundrian chain"] == pytest.approx(odds.attacks_to_drop(bolt, warded, rules).estimate)
    assert means["elundrian chain"] > means["harrowbone"]
    assert means["irontree breastplate"] > means["improved leather"]
    assert "Shifting of runetan floating" in table.left_out and "Resilient of harrowbone" not in table.left_out


class Reviving(BruteForce):
    """Takes every offer that a hit leaves, if its Hope is there."""

    def play(self, target, dice):
        scene = self.rules.play(Scene((self.attacker, target)), Action("attack", "#1", ("#2",)), dice=dice).scene
        for offer in scene.creatures[1].offers:
            now = scene.creatures[1]
            if not now.hp.left and now.abilities[now.find_ability(offer.name)].main.price.hope <= now.hope.left:
                scene = self.rules.play(scene, Action("use", "#2", (), offer.name), dice=dice).scene
        return replace(scene.creatures[1], offers=())


@pytest.mark.parametrize("attack", ["7 phy, +0 to hit", "3 phy, +0 to hit, destroys a slot"])
@pytest.mark.parametrize(
    ("features", "stress"),
    [
        (["Resilient"], 1),
        (["Unyielding Armor", "Iron Will"], 1),
        (["Impenetrable", "Get Back Up"], 2),
        (["Battle-Hardened"], 1),
        (["Impenetrable", "Battle-Hardened"], 2),
        (["Sore: when it marks a slot, marks slots used stress", "Resilient", "Impenetrable"], 2),
        (["Painful: when it marks a slot, marks slots used stress", "Iron Will", "Battle-Hardened"], 1),
    ],
)
def test_reactions_that_change_what_a_hit_took(attack, features, stress):
    target = hero(*features, hp=3, armor_slots=2, stress=stress)
    Reviving(rules, foe(attack=attack)).check(target)
    assert odds.left_out(Attack("1d8 phy", 0), target, rules) == []


def test_a_reaction_tests_the_slots_as_the_hit_left_them():
    """Both give one back, though the first leaves a slot free before the second plays."""
    features = "Patch: when it marks a slot, if 1d2 = 2, clears 1 slot", "Resilient", "Iron Will"
    target = replace(hero(*features, hp=3, armor_slots=2), id=2, auto=True)
    assert odds.attacks_to_drop(Attack("7 phy"), target, rules).by(2) == 1 - Fraction(1, 2) * Fraction(1, 6)
    brute = BruteForce(rules, foe(attack="7 phy, +0 to hit"))
    assert odds.attacks_to_drop(rules.attack_of(brute.attacker), target, rules).by(2) == brute.by(target, 2)


def test_too_many_reactions_with_dice_are_refused():
    patches = [f"Patch {number}: when it marks a slot, if 1d6 = 6, clears 1 slot" for number in range(7)]
    with pytest.raises(OverLimit, match="at most 6 reactions that a die decides, not 7"):
        odds.hp_lost(Attack("7 phy"), hero(*patches, armor_slots=2), rules)


@pytest.mark.parametrize(
    ("armor", "attacks"), [("harrowbone", 11 + Fraction(1, 5)), ("dragonscale", 13), ("runes of fortification", 13)]
)
def test_special_armors_against_minor_hits(armor, attacks):
    wearer = rules.character("Brak", "guardian", level=5, armor=armor)
    assert odds.attacks_to_drop(Attack("3 phy"), wearer, rules).mean == attacks


def test_a_missing_spellcast_trait_is_named():
    brak = DAGGERHEART.character("Brak", "guardian", features=["Zap: spell, 1d6 mag"])
    assert "Spellcast trait" in "".join(DAGGERHEART.attack_of(brak, "zap").left_out)
    assert "Spellcast trait" not in "".join(DAGGERHEART.attack_of(brak).left_out)
