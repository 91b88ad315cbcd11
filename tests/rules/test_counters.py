"""Tokens that several abilities share, and abilities that switch each other."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import NotAllowed

POISE = "Poise: starts with 2 tokens, at most 3 tokens"


def tokens(table, name, ability):
    return next(each.tokens for each in table[name].abilities if each.name == ability)


def test_one_ability_pays_with_the_tokens_of_another():
    table = Table(hero("Ann", POISE, 'Jolt: costs any "poise" token, target marks spent hp'), foe("Ogre"))
    table.use("Ann", "Jolt", "Ogre", spend=2)
    assert (table.marked("Ogre"), tokens(table, "Ann", "Poise")) == ([2], 0)
    with pytest.raises(NotAllowed, match="Jolt costs 1 Poise, and Ann has 0 left"):
        table.use("Ann", "Jolt", "Ogre", spend=1)


def test_tokens_stop_at_the_most_that_their_holder_allows():
    table = Table(hero("Ann", POISE, 'Breathe: gains 5 "Poise" tokens'))
    table.use("Ann", "Breathe")
    assert (tokens(table, "Ann", "Poise"), tokens(table, "Ann", "Breathe")) == (3, 0)


def test_a_defense_is_not_asked_about_once_the_shared_tokens_are_gone():
    table = Table(hero("Ann", POISE, 'Brace: halve, costs 2 "Poise" tokens'))
    table.hit("Ann", "16 phy")
    table.choose("Ann", 0, "Brace")
    table.hit("Ann", "16 phy")
    assert (table.marked("Ann"), table["Ann"].waiting) == ([5], ())


def test_a_dodge_gives_shared_tokens_back():
    boost = 'Heave: damage +4, costs 1 "Poise" token'
    table = Table(hero("Ann", "Duck: evasion +5, costs 1 stress"), foe("Ogre", POISE, boost))
    table.attack("Ogre", "Ann", boosts=("Heave",), dice=[10, 5])
    assert tokens(table, "Ogre", "Poise") == 1
    table.choose("Ann", 0, "Duck")
    assert tokens(table, "Ogre", "Poise") == 2


def test_its_actions_follow_a_counter():
    necks = "Necks: starts with 3 tokens | when it takes damage, only major or worse, loses 1 token"
    table = Table(foe("Wyrm", necks, "Tireless: relentless necks tokens"))
    table.hit("Wyrm", "10 phy")
    fight = table.rules.referee(table.scene).fight
    assert fight.actions_a_turn(fight.fighters[0]) == 2


def test_a_stance_takes_the_place_of_the_others_of_its_kind():
    stances = [f'{name}: stance, one "Guard" at a time, evasion +1' for name in ("High", "Low")]
    table = Table(hero("Ann", *stances, "Wary: stance, evasion +3"))
    for name in ("Wary", "High", "Low"):
        table.use("Ann", name)
    assert table["Ann"].evasion == 14


def test_a_creature_enters_another_phase():
    shell = 'Shell: step down | when it marks hp, switches on "Fury", ends'
    table = Table(foe("Crab", shell, "Fury: stance, form, evasion +1 | attack, 9 phy"), hero("Ann"))
    table.hit("Crab", "10 phy")
    table.hit("Crab", "10 phy")
    table.attack("Crab", "Ann", dice=[15])
    assert (table.marked("Crab", "Ann"), table["Crab"].evasion) == ([3, 2], 14)


def test_the_summoned_can_be_counted():
    table = Table(foe("Witch", 'Call: summons 1d4 "Imp", gain that many fear'), fear=0, library=[foe("Imp")])
    table.use("Witch", "Call", dice=[3])
    assert table.fear == 3


def test_an_ability_starts_a_race_of_two_countdowns():
    chase = 'Chase: starts consequence countdown 4, starts progress countdown 6 "Catch"'
    table = Table(foe("Thief", f"{chase} | when it ends its countdown, gain 2 fear"), hero("Ann"))
    table.use("Thief", "Chase")
    table.check("Ann", rolled="15 hope")
    table.check("Ann", rolled="5 fear")
    assert (table.countdowns, table.offers("Thief")) == ({"Chase": 1, "Catch": 4}, [])
    table.check("Ann", rolled="15 fear")
    assert (table.countdowns, table.offers("Thief")) == ({"Chase": 0, "Catch": 3}, ["Chase"])


def test_one_ability_moves_and_reads_the_countdown_of_another():
    slip = 'Slip: ticks up 2 "Ascent", target marks 1 stress if ascent countdown >= 7'
    table = Table(foe("Cliff", "Ascent: starts manual countdown 3", slip), hero("Ann"))
    table.use("Cliff", "Ascent")
    table.check("Ann", rolled="15 hope")
    table.use("Cliff", "Slip", "Ann")
    table.use("Cliff", "Slip", "Ann")
    assert (table.countdowns, table["Ann"].stress.marked) == ({"Ascent": 7}, 1)


def test_a_decreasing_loop_knows_when_it_has_ended_for_good():
    rage = "Rage: starts decreasing loop 2 | when it ends its countdown, marks 1 hp, marks 5 hp if countdown = 0"
    table = Table(foe("Lord", rage), hero("Ann"))
    table.use("Lord", "Rage")
    for rolls, marked in ((2, 1), (1, 7)):
        for _ in range(rolls):
            table.check("Ann", rolled="15 hope")
        table.use("Lord", "Rage")
        assert table.marked("Lord") == [marked]
