"""What one clause says of a price never changes what another said."""

import pytest

from woundmark import DAGGERHEART, BadInput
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
        ("costs 1 hope, spell, 2d6 mag, once per rest on a success", "paid at one time"),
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
