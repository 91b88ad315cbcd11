"""What one clause says of a price never changes what another said."""

import pytest

from tests.rules.table import Table, hero
from woundmark import DAGGERHEART, BadInput, NotAllowed
from woundmark.rules.model.parts import Price
from woundmark.rules.notation import read_parts

GAZE = "costs 2 fear, all in close, presence reaction"


@pytest.mark.parametrize(
    ("clauses", "advice"),
    [
        (f"{GAZE}, marks 2 stress, 1 stress on a success", '"target marks 1 stress on a success", or "costs 1 stress'),
        (f"{GAZE}, 2d6 mag, 1 hope on a success", '"target loses 1 hope on a success"'),
        (f"{GAZE}, target marks 2 stress, 1 hp", '"target marks 1 hp", or "costs 1 hp"'),
        ("costs 2 fear, attack, 2d6 phy, costs 1 stress on a success", "paid at one time"),
        ("costs 1 stress on a success, attack, 2d6 phy, costs 2 fear", "paid at one time"),
        ("costs 1 hope, damage +2d6, once per rest on a success", "at one time"),
        ("costs any hope, costs 1 stress, 1d6 per spent mag", "fixed price"),
        ("attack, 2d6 phy, makes vulnerable on a success", "no reaction roll"),
    ],
)
def test_a_line_that_would_play_otherwise_than_it_reads_is_refused(clauses, advice):
    with pytest.raises(BadInput, match=advice):
        read_parts(DAGGERHEART, clauses)


@pytest.mark.parametrize(
    ("clauses", "price"),
    [
        (f"{GAZE}, target marks 2 stress, target marks 1 stress on a success", Price(fear=2)),
        ("reduce 2, 1 stress", Price(stress=1)),
        ("attack, 4 phy, costs 1 hope on a success, costs 1 hp on a success", Price(hope=1, hp=1, on_success=True)),
    ],
)
def test_a_price_is_what_its_clauses_say(clauses, price):
    (part,) = read_parts(DAGGERHEART, clauses)
    assert part.price == price


@pytest.mark.parametrize(
    ("limit", "price", "used", "marked"),
    [
        ("once per rest", "costs 1 stress", 1, 1),
        ("once per rest", "costs 1 stress on a success", 1, 0),
        ("once per rest on a success", "costs 1 stress", 0, 1),
        ("once per rest on a success", "costs 1 stress on a success", 0, 0),
    ],
)
def test_a_use_and_a_price_each_go_when_their_own_clause_says(limit, price, used, marked):
    for total, expected in (("5 hope", (used, marked)), ("15 hope", (1, 1))):
        table = Table(hero("Ann", f"Leap: {limit}, {price}, roll with agility against 10"))
        table.use("Ann", "Leap", rolled=total)
        assert (table["Ann"].abilities[-1].used, table["Ann"].stress.marked) == expected


def test_a_comparison_that_fails_is_refused_in_words():
    table = Table(hero("Ann", "Rally: if hp marked >= 3, gains 1 hope"))
    with pytest.raises(NotAllowed, match="Rally needs HP marked to be at least 3"):
        table.use("Ann", "Rally")
