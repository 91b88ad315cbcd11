import re

import pytest
from msgspec.structs import replace

from woundmark import DAGGERHEART, Action, BadInput, Forbidden, Scene, Sheet
from woundmark.campaign import Player
from woundmark.campaign import commands as c
from woundmark.words import needs as words


def teach(table, name, *lines):
    for line in lines:
        table.execute(c.Feature(name, "add", line))


def told(table, move, player=None):
    """Each roll, as the table hears of it."""
    found, names = table.needs(move, player=player), {each.id: each.name for each in table.scene()}
    return [
        (words.title(r, found, names), words.to_roll(r, found), *words.standing(r, names, found)) for r in found.rolls
    ]


def keys(table, move):
    return [roll.key for roll in table.needs(move).rolls]


def test_an_attack_names_its_rolls_with_the_difficulty_and_the_cause_of_advantage(table):
    teach(table, "brak", "Smite: costs 1 stress, damage +2d6", "Keen: direct, only attacks")
    table.execute(c.Condition("ogre", "add", "vulnerable"))
    assert told(table, c.Attack("brak", "ogre", boosts=("smite",), helpers=("mira",))) == [
        ("Roll to hit", "Hope d12 + Fear d12 + d6 + 2", "13 or more hits Ogre. Advantage: Ogre is Vulnerable."),
        ("Help", "1d6"),
        ("Damage", "1d8+3 direct physical"),
        ("Extra damage from Smite", "2d6"),
    ]


def test_with_no_target_it_says_who_may_be_named_and_nothing_of_any_one(table):
    table.execute(c.Condition("ogre", "add", "vulnerable"))
    found = table.needs(c.Attack("brak", ""))
    assert (found.is_legal, found.missing) == (True, ("targets",))
    assert [each.name for each in found.targets.candidates] == ["Ogre", "Mira"]
    assert told(table, c.Attack("brak", ""))[0] == ("Roll to hit", "Hope d12 + Fear d12 + 2")


def test_the_price_adds_up_and_shows_a_shortfall(table):
    found = table.needs(c.Attack("brak", "ogre", experience=(2,), tag_team=None, helpers=("mira",)))
    assert [(each.reason, each.amount, each.held) for each in found.price] == [("Help", 1, 2), ("Experience", 1, 2)]
    teach(table, "brak", "Shout: costs 2 hope, attack, 1d6 phy")
    found = table.needs(c.Use("brak", "shout", ("ogre",), experience=(2,)))
    assert found.is_legal
    assert [each.short for each in found.price] == [0, 1]


def test_a_refusal_says_why_and_still_lists_the_rolls_if_it_can_be_overruled(table):
    teach(table, "ogre", "Roar: costs 1 stress, all in close, agility reaction 14, 1d6 phy")
    move = c.Use("ogre", "roar", ("party",))
    assert table.needs(move).why_not == "Roar costs 1 Stress, and Ogre has 0 left."
    assert table.needs(move).can_be_overruled
    assert told(table, move) == [
        ("Brak's Agility reaction roll", "Hope d12 + Fear d12", "Difficulty 14."),
        ("Mira's Agility reaction roll", "Hope d12 + Fear d12", "Difficulty 14."),
        ("Damage", "1d6 physical"),
    ]


def test_faces_are_given_by_roll_and_any_other_is_rolled(table):
    teach(table, "brak", "Smite: costs 1 stress, damage +2d6")
    move = c.Attack("brak", "ogre", boosts=("smite",))
    to_hit, _, smite = keys(table, move)
    entry = table.execute(c.Attack("brak", "ogre", boosts=("smite",), dice={to_hit: "9 8", smite: (6, 5)}))
    assert "rolled 9, 8" in str(entry)
    assert "[6, 5]" in str(entry)


@pytest.mark.parametrize(("faces", "why"), [("9", "rolls 2 dice"), ("9 13", "cannot show 13"), ("9 x", "A face")])
def test_wrong_faces_are_refused_before_anything_is_rolled(table, faces, why):
    to_hit = keys(table, c.Attack("brak", "ogre"))[0]
    with pytest.raises(BadInput, match=why):
        table.execute(c.Attack("brak", "ogre", dice={to_hit: faces}))
    with pytest.raises(BadInput, match="no roll called"):
        table.execute(c.Attack("brak", "ogre", dice={"luck": faces[0]}))


def test_an_amendment_needs_only_its_new_dice_and_keeps_them_through_an_undo(table):
    teach(table, "brak", "Smite: costs 1 stress, damage +2d6")
    assert "There is none that it could change now" in table.needs(c.Use("brak", "smite")).why_not
    earlier = table.execute(c.Mark("ogre", 1))
    table.execute(c.Attack("brak", "ogre", rolled="15 hope", damage=30))
    assert table.needs(c.Use("brak", "smite")).amends
    assert told(table, c.Use("brak", "smite")) == [("Extra damage from Smite", "2d6")]
    table.execute(c.Use("brak", "smite", dice={keys(table, c.Use("brak", "smite"))[0]: "6 5"}))
    table.execute(c.Undo(earlier.id))
    assert table.creature("ogre").hp.marked == 2


def test_a_forced_reroll_takes_the_foes_new_die_from_the_gm_alone(table):
    teach(table, "mira", "Balk: costs 1 stress, defense, reroll")
    table.execute(c.Attack("ogre", "mira", rolled=19, damage=3))
    balk, player = c.Use("mira", "balk"), Player(table.creature("mira").id)
    assert (told(table, balk)[0][:2], told(table, balk, player)) == (("Ogre's new roll, for Balk", "d20 + 1"), [])
    for dice in ({keys(table, balk)[0]: "2"}, (2,)):
        with pytest.raises(BadInput):
            table.execute(c.Use("mira", "balk", dice=dice), player=player)
    table.execute(c.Use("mira", "balk", dice={keys(table, balk)[0]: "2"}))
    assert table.creature("mira").hp.marked == 0


def test_a_players_listed_faces_pass_over_a_foes_roll_and_outlast_an_undo(table):
    teach(table, "mira", "Blast: agility reaction 99, 1d6+40 mag, half on a success")
    earlier, player = table.execute(c.Mark("ogre", 1)), Player(table.creature("mira").id)
    with pytest.raises(BadInput):
        table.execute(c.Use("mira", "blast", ("ogre",), dice=(1, 1)), player=player)
    table.execute(c.Use("mira", "blast", ("ogre",), dice=(1,)), player=player)
    marked = table.creature("ogre").hp.marked
    table.execute(c.Undo(earlier.id))
    assert table.creature("ogre").hp.marked == marked - 1 > 0


def test_a_foes_roll_stands_though_it_leaves_a_players_face_unused(table):
    teach(table, "mira", "Zap: agility reaction 2, target marks 1d4 stress")
    zap = c.Use("mira", "zap", ("ogre",), dice=(3,))
    assert table.execute(zap, player=Player(table.creature("mira").id)).is_live_change


def test_a_move_that_only_some_dice_would_refuse_is_barred(table):
    teach(table, "mira", "Balk: costs 1 stress, defense, reroll")
    table.execute(c.Mark("mira", table.creature("mira").hp.max - 1))
    table.execute(c.Attack("ogre", "mira", rolled=19, damage=3))
    table.execute(c.Death("mira", "risk", dice=(9, 2)))
    assert "Undo that entry first" in table.needs(c.Use("mira", "balk")).why_not
    assert "Balk" not in [each.ability for each in table.moves("mira", player=Player(table.creature("mira").id))]


def test_a_late_boost_whose_die_fails_stands_and_costs_nothing(table):
    teach(table, "brak", "Feint: halves evasion, if 1d6 >= 3, costs 1 stress")
    table.execute(c.Attack("brak", "ogre", rolled="8 hope"))
    assert table.needs(c.Use("brak", "feint")).is_legal
    table.execute(c.Use("brak", "feint", dice=(2,)))
    assert (table.creature("brak").stress.marked, table.creature("ogre").hp.marked) == (0, 0)
    assert not table.needs(c.Use("brak", "feint")).is_legal


def test_a_boost_is_paid_from_what_the_move_and_the_named_boosts_leave(table):
    teach(table, "brak", "Charge: costs 1 stress, attack, 1d6 phy")
    teach(table, "brak", "Smite: costs 1 stress, damage +1d6", "Heave: costs 1 stress, damage +1d4")
    table.execute(c.Mark("brak", table.creature("brak").stress.max - 2, track="stress"))
    found = table.needs(c.Use("brak", "charge", ("ogre",), boosts=("smite",)))
    assert [(each.ability, each.why_not, each.price[0].short) for each in found.boosts] == [
        ("Smite", "", 0),
        ("Heave", "Heave costs 1 Stress on top of 2, and Brak has 2 left.", 1),
    ]


def test_every_amount_from_least_to_most_can_be_spent(table):
    teach(table, "brak", "Charge: costs 1 stress, attack, 1d6 phy", "Strain: costs any stress, damage +spent")
    teach(table, "mira", "Wish: costs any hope, clears spent stress")
    table.execute(c.Hope("mira", "spend", 2))
    for move, most in ((c.Use("mira", "wish"), 1), (c.Use("brak", "charge", ("ogre",), boosts=("strain",)), 5)):
        spend = table.needs(move).spend
        assert (spend.least, spend.most) == (1, most)
        assert table.needs(replace(move, spend=most)).is_legal


def test_several_rollers_give_their_totals(table):
    teach(table, "ogre", "Roar: all in close, agility reaction 14, 3 direct phy")
    table.execute(c.Use("ogre", "roar", ("party",), totals={"brak": 14, "mira": "13"}))
    assert [table.creature(name).hp.marked for name in ("brak", "mira")] == [0, 1]
    entry = table.execute(c.Check(("party",), 12, totals={"brak": "11 fear", "mira": "12 hope"}))
    assert [(each.total, each.success) for each in entry.results] == [(11, False), (12, True)]
    with pytest.raises(BadInput, match="makes no roll here"):
        table.execute(c.Attack("ogre", "brak", totals={"brak": 14}))


def test_the_spotlight_is_demanded_by_a_feature_and_paid_with_the_action(table):
    teach(table, "ogre", "Lumbering: needs 1 fear to act")
    assert [each.is_demanded for each in table.needs(c.Attack("ogre", "mira")).extras] == [True, False]
    assert "takes 1 Fear" in str(table.execute(c.Attack("ogre", "mira", rolled=1)))
    assert "the GM has 1" in str(table.execute(c.Attack("ogre", "mira", rolled=1, spotlight=True)))


def test_a_player_learns_no_difficulty_no_foes_ability_and_no_hidden_foe(table):
    teach(table, "ogre", "Slippery: attackers have disadvantage", "Barbs: when it takes damage, 1d4 phy")
    table.execute(c.Add(Sheet("Lurker", adversary=True, hp=3, evasion=9)))
    table.execute(c.Hide("lurker"))
    player, attack = Player(table.creature("brak").id), c.Attack("brak", "ogre")
    assert "Barbs" in str(table.needs(attack))
    assert told(table, attack, player) == [
        ("Roll to hit", "Hope d12 + Fear d12 − d6 + 2", "Disadvantage: a foe's ability."),
        ("Damage", "1d8+3 physical"),
    ]
    everything = str([table.needs(attack, player=player), table.moves("brak", player=player, barred=True)])
    assert not re.search(r"Slippery|Barbs|Lurker|\b13\b", everything)
    with pytest.raises(Forbidden):
        table.needs(c.Attack("ogre", "brak"), player=player)


def test_a_referee_tells_the_same_and_changes_nothing(table):
    scene = Scene(tuple(table.scene()))
    referee = DAGGERHEART.referee(scene)
    assert referee.needs(Action("attack", "brak", ("ogre",))) == table.needs(c.Attack("brak", "ogre"))
    assert referee.moves("brak") == table.moves("brak")
    assert referee.played().scene == scene


def test_a_consumable_can_be_for_an_ally_and_a_partner_can_cast(table):
    teach(table, "brak", "Health Potion")
    teach(table, "mira", "Bolt: costs 1 stress, attack, d10 mag")
    aim = table.needs(c.Use("brak", "potion")).targets
    assert ([each.name for each in aim.candidates], aim.chosen) == (["Brak", "Mira"], (table.creature("brak").id,))
    found = table.needs(c.Attack("brak", "ogre", tag_team="mira", tag_team_with="bolt"))
    assert [each.abilities for each in found.extras if each.kind == "tag team"] == [("Bolt",)]
    assert [(each.reason, each.what) for each in found.price] == [("Tag Team", "Hope"), ("Bolt", "Stress")]


def test_the_answers_to_a_hit_are_moves_with_their_prices_and_dice(table):
    teach(table, "brak", "Skin: reduce 1d6, costs 1 stress")
    table.execute(c.Hit("brak", 10))
    answers = {each.ability: each for each in table.moves("brak") if each.kind == "answer"}
    assert {name: [(paid.amount, paid.what) for paid in each.price] for name, each in answers.items()} == {
        "Take the hit": [],
        "Armor": [(1, "Armor Slot")],
        "Skin": [(1, "Stress")],
    }
    assert "Take the hit" not in [each.ability for each in table.may_use("brak")]
    assert table.needs(c.Choose("brak", 3)).why_not
    [roll] = answers["Skin"].rolls
    assert "Skin 1 (on 1d6) = 9" in str(table.execute(c.Choose("brak", None, ("Skin",), dice={roll.key: (1,)})))


def test_a_death_move_says_its_targets_its_dice_and_what_is_missing(table):
    table.execute(c.Add(Sheet("Lurker", adversary=True, hp=3, evasion=9), hidden=True))
    table.execute(c.Mark("brak", 7))
    player = Player(table.creature("brak").id)
    found = {each.ability: each for each in table.moves("brak", player=player)}
    assert {name: (each.missing, [roll.sides for roll in each.rolls]) for name, each in found.items()} == {
        "blaze": ((), []),
        "avoid": ((), [(12,)]),
        "risk": ((), [(12, 12)]),
        "spared": (("hp",), []),
    }
    assert [each.name for each in found["blaze"].targets.candidates] == ["Ogre"]
    assert [roll.sides for roll in table.needs(c.Death("brak", "blaze", "ogre"), player=player).rolls] == [(8,)]
    assert table.needs(c.Death("mira", "avoid")).why_not == "Mira has no death move to make, being standing."
    table.execute(c.Death("brak", "risk", dice={found["risk"].rolls[0].key: (5, 2)}), player=player)
    assert table.creature("brak").hp.left == 5
