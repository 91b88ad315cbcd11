"""`critical from 19` at the table, in the notation, in English, in exact odds and in a forecast."""

from fractions import Fraction

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import DAGGERHEART, Action, OverLimit, odds
from woundmark.rules.notation import print_ability, read_ability
from woundmark.words.english import says

KEEN = "Keen: critical from 19"


@pytest.mark.parametrize(
    ("features", "advantage", "dice", "hp"),
    [
        ([KEEN], 0, "18", 0),
        ([KEEN], 0, "19,1", 2),
        ([KEEN], 0, "20,1", 2),
        ([KEEN], 1, "3,19,1", 2),
        ([KEEN], -1, "19,18", 0),
        ([KEEN, "Keener: critical from 17"], 0, "17,1", 2),
        ([], 0, "19", 0),
    ],
)
def test_the_face_that_counts_hits_and_adds_the_maximum(features, advantage, dice, hp):
    table = Table(hero("Ann", evasion=30), foe("Ogre", *features))
    table.attack("Ogre", "Ann", advantage=advantage, dice=dice)
    assert table.marked("Ann") == [hp]


def test_it_is_only_for_an_adversary_s_attacks():
    table = Table(hero("Ann", KEEN), foe("Ogre", KEEN))
    [action_roll] = table.check("Ogre", difficulty=30, dice="19")
    [attack] = table.attack("Ann", "Ogre", dice="10,9,1").results
    assert (action_roll.success, attack.critical) == (False, False)


def test_dice_for_a_plain_hit_are_still_asked_for():
    table = Table(hero("Ann"), foe("Ogre", KEEN, "Grind: damage +1d4 unless critical"))
    needs = DAGGERHEART.referee(table.scene).needs(Action("attack", "Ogre", ("Ann",)))
    assert [roll.sides for roll in needs.rolls] == [(20,), (10,), (4,)]


@pytest.mark.parametrize(
    "line", ["critical from 21", "hope die d1001", "damage die d9999", "extra die 1001", "damage x101"]
)
def test_a_number_past_what_dice_allow_is_refused(line):
    with pytest.raises(OverLimit, match="must be from"):
        foe("Ogre", f"Keen: {line}")


def test_its_line_and_its_english():
    ability = read_ability(DAGGERHEART, KEEN)
    assert print_ability(ability) == KEEN
    assert says(ability.parts) == "Your attacks are critical when the d20 shows 19 or higher."


@pytest.mark.parametrize(
    ("advantage", "chance"), [(0, Fraction(1, 10)), (1, Fraction(19, 100)), (-1, Fraction(1, 100))]
)
def test_exact_odds(advantage, chance):
    attack = DAGGERHEART.attack_of(foe("Ogre", KEEN), advantage=advantage)
    assert 1 - odds.hp_lost(attack, hero("Ann", evasion=30), DAGGERHEART)[0] == chance
    assert not attack.left_out


def test_a_forecast_rolls_it():
    def wins(*features):
        creatures = [hero("Ann", evasion=30, hp=2), foe("Ogre", *features, hp=4)]
        return odds.forecast(creatures, DAGGERHEART, fights=300, seed=1).win

    assert wins("Keen: critical from 11") < wins() - 0.3
