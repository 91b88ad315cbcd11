"""What is said after a roll: reactions, amendments and dodges, in any order."""

import pytest

from woundmark import NotAllowed, Sheet
from woundmark.campaign import commands as c
from woundmark.queries.scene import creature_json

PUSH, AIM = "Push: costs 1 stress, damage +40", "Aim: rolls +5, costs 1 stress"
SLIP = "Slip: costs 1 stress, evasion +1d4"


def run(table, *commands):
    return [table.execute(command) for command in commands][-1]


def learn(table, name, *features):
    run(table, c.Edit(name, Sheet(features=features, stress=6)))


def test_a_reaction_leaves_the_attack_open_to_amendment(table):
    learn(table, "brak", PUSH)
    learn(table, "ogre", "Glare: when it is hit, costs 1 stress, makes vulnerable")
    run(table, c.Attack("brak", "ogre", dice="9,3,2"), c.Use("ogre", "glare"), c.Use("brak", "push"))
    brak, ogre = table.creature("brak"), table.creature("ogre")
    assert (ogre.hp.marked, ogre.stress.marked, ogre.offers) == (2, 1, ())
    assert [each.name for each in brak.conditions] == ["Vulnerable"]


def test_an_amendment_cannot_take_away_the_cause_of_a_reaction(table):
    learn(table, "brak", AIM)
    learn(table, "ogre", "Jeer: when it is missed, costs 1 stress, makes vulnerable")
    run(table, c.Attack("brak", "ogre", dice="5,3,2"), c.Use("ogre", "jeer", ("brak",)))
    with pytest.raises(NotAllowed, match="Undo that entry first"):
        run(table, c.Use("brak", "aim"))


def test_an_amendment_uses_the_damage_faces_that_were_listed_with_the_miss(table):
    learn(table, "brak", "Nudge: rolls +1, costs 1 stress", AIM)
    run(table, c.Mark("ogre", 1), c.Attack("brak", "ogre", dice="5,3,7"), c.Use("brak", "nudge", dice=""))
    assert "takes 10" in str(run(table, c.Use("brak", "aim", dice="")))
    run(table, c.Undo(5))
    assert table.creature("ogre").hp.marked == 1


@pytest.mark.parametrize("dodge", [c.Choose("brak", 0, ("slip",), dice="4"), c.Use("brak", "slip", dice="4")])
def test_a_late_dodge_is_a_miss_and_its_price_comes_back(table, dodge):
    learn(table, "brak", SLIP)
    learn(table, "ogre", PUSH, "Sulk: when it misses, becomes vulnerable")
    run(table, c.Attack("ogre", "brak", boosts=("push",), rolled=table.creature("brak").evasion, dice="5"))
    assert table.creature("ogre").stress.marked == 1
    run(table, dodge)
    ogre = table.creature("ogre")
    assert (table.creature("brak").hp.marked, ogre.stress.marked) == (0, 0)
    assert [each.name for each in ogre.conditions] == ["Vulnerable"]


def test_an_ability_is_offered_once(table):
    run(table, c.Hope("mira", "gain", 2), c.Hit("brak", 16, "phy", slots=0))
    assert table.creature("mira").offers == ()
    run(table, c.Attack("ogre", "brak", dice="19,9"))
    mira = table.creature("mira")
    assert [each.name for each in mira.offers] == ["Not This Time"]
    assert len(creature_json(mira, table.rules)["offers"]) == 1


def test_a_reroll_is_offered_against_a_hit_on_its_owner_too(table):
    run(table, c.Hope("mira", "gain", 2), c.Attack("ogre", "mira", dice="19,9"))
    assert [each.name for each in table.creature("mira").offers] == ["Not This Time"]
    entry = table.execute(c.Use("mira", "not this time", dice="1"))
    assert "Ogre rolls again." in str(entry)
    assert table.creature("mira").hp.marked == 0


def test_healing_the_unhurt_says_so(table):
    assert "Mira has no HP marked." in str(table.execute(c.Heal("mira", 2)))


def test_a_curly_apostrophe_is_a_straight_one(table):
    run(table, c.Add(Sheet("Hag’s Cat", adversary=True, hp=2), library=True))
    with pytest.raises(NotAllowed, match="already"):
        run(table, c.Add(Sheet("hag's cat", adversary=True, hp=2), library=True))
    run(table, c.Spawn("Hag's Cat"), c.Remove("Hag's Cat", library=True))
    with pytest.raises(NotAllowed, match="already"):
        run(table, c.Add(Sheet("Hag's Cat", hp=2)))
    assert table.library() == []
