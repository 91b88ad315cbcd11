"""Stress, Hope, healing and rests."""

import pytest

from tests.rules.cast import brak, kara, lefts, marked, ogre
from woundmark import ASPECT, NotAllowed, Pick, TypedDice
from woundmark import DAGGERHEART as D

PARTY = [marked(brak(), hp=6, armor=4, stress=6), marked(D.character("Mira", "wizard", level=5), hp=4)]
KARA = marked(kara(hp=12), ASPECT, hp=11, stress=4)


def picks(text):
    return [Pick(*pick.split(":")) for pick in text.split()]


@pytest.mark.parametrize(
    ("rules", "creature", "stress", "hp"),
    [
        (D, brak(), 6, 0),
        (D, brak(), 7, 1),
        (D, brak(), 10, 1),
        (D, ogre(), 2, 1),
        (ASPECT, kara(), 5, 0),
        (ASPECT, kara(), 8, 3),
        (ASPECT, kara(), 99, 5),
    ],
)
def test_stress_that_does_not_fit(rules, creature, stress, hp):
    after = rules.mark(creature, stress, "stress").target
    assert (after.stress.left, after.hp.marked) == (0, hp)


def test_healing_and_hope_stop_at_the_end_of_the_track():
    assert D.heal(PARTY[0], 99).target.hp.left == 7
    assert [D.change_hope(brak(), change).target.hope.left for change in (99, -2)] == [6, 0]


@pytest.mark.parametrize(
    ("kind", "moves", "faces", "first", "second"),
    [
        ("short", "", "", (1, 0, 0, 2), (1, 0, 6, 2)),
        ("long", "", "", (1, 0, 0, 2), (1, 0, 6, 2)),
        ("short", "brak:hp brak:hp", "1,2", (6, 0, 0, 2), (1, 0, 6, 2)),
        ("short", "brak:stress brak:armor", "4,1", (1, 2, 5, 2), (1, 0, 6, 2)),
        ("short", "mira:hp:brak mira:armor:brak", "1,4", (5, 4, 0, 2), (1, 0, 6, 2)),
        ("long", "brak:stress brak:armor mira:hp:brak mira:hp", "", (7, 4, 6, 2), (5, 0, 6, 2)),
        ("short", "brak:prepare", "", (1, 0, 0, 3), (1, 0, 6, 2)),
        ("short", "brak:prepare brak:prepare", "", (1, 0, 0, 4), (1, 0, 6, 2)),
        ("long", "brak:prepare mira:prepare", "", (1, 0, 0, 4), (1, 0, 6, 4)),
    ],
)
def test_downtime(kind, moves, faces, first, second):
    rested = D.rest(kind, PARTY, picks(moves), dice=TypedDice(faces))
    assert [lefts(outcome.target) for outcome in rested.outcomes] == [first, second]


@pytest.mark.parametrize(
    ("kind", "moves", "hp", "stress"),
    [("quick", "kara:hp kara:hp kara:stress", 3, 2), ("full", "kara:hp " * 9, 10, 1), ("milestone", "", 12, 5)],
)
def test_aspect_rests(kind, moves, hp, stress):
    assert lefts(ASPECT.rest(kind, [KARA], picks(moves)).outcomes[0].target) == (hp, 0, stress, 0)


@pytest.mark.parametrize(
    ("rules", "kind", "moves", "hint"),
    [
        (D, "long", "brak:hp " * 3, "at most 2"),
        (D, "short", "mira:stress:brak", "ally"),
        (D, "long", "mira:prepare:brak", "ally"),
        (ASPECT, "quick", "kara:hp " * 4, "at most 3"),
        (ASPECT, "full", "kara:hp " * 10, "at most 9"),
        (ASPECT, "milestone", "kara:hp", "no moves"),
    ],
)
def test_illegal_rests(rules, kind, moves, hint):
    with pytest.raises(NotAllowed, match=hint):
        rules.rest(kind, PARTY if rules is D else [KARA], picks(moves))


def test_the_fourth_rest_is_long():
    assert (D.rest("short", PARTY, in_a_row=2).in_a_row, D.rest("long", PARTY, in_a_row=3).in_a_row) == (3, 0)
    with pytest.raises(NotAllowed, match="must be long"):
        D.rest("short", PARTY, in_a_row=3)
