"""Hits that wait, and the default choice."""

import pytest

from tests.rules.cast import brak, lefts, marked
from woundmark import DAGGERHEART as D
from woundmark import Answer, Hit, NotAllowed, TypedDice, explain


def ward(creature):
    return creature.abilities[creature.find_ability("rune ward")]


def waiting(target, *amounts):
    for amount in amounts:
        target = D.deliver(Hit(amount, "phy"), target).target
    return target


@pytest.mark.parametrize(
    ("target", "hit", "waits"),
    [
        (brak(), Hit(8), True),
        (brak(), Hit(0), False),
        (brak(), Hit(8, direct=True), False),
        (marked(brak(), armor=4), Hit(8), False),
        (marked(brak(), hp=6), Hit(16), False),
        (brak("scales"), Hit(16, direct=True), True),
        (brak("scales"), Hit(15, direct=True), False),
        (marked(brak("scales"), stress=6), Hit(16, direct=True), False),
        (brak("increased-fortitude", hope=0), Hit(16, "phy", direct=True), True),
    ],
)
def test_only_a_real_choice_waits(target, hit, waits):
    outcome = D.deliver(hit, target)
    assert (outcome.waits, len(outcome.target.waiting)) == (waits, waits)
    assert not waits or lefts(outcome.target) == lefts(target)


def test_the_question_prices_each_answer():
    options = D.question(waiting(brak("scales"), 16)).options
    assert [(o.slots, o.use, o.most) for o in options] == [
        (0, (), 3),
        (1, (), 2),
        (0, ("Scales",), 2),
        (1, ("Scales",), 1),
    ]


def test_queued_hits_settle_in_order_once_no_choice_is_left():
    target = waiting(marked(brak(), armor=3), 16, 8, 1)
    assert (len(target.waiting), target.hp.left) == (3, 7)
    outcomes = D.settle_waiting(D.choose(target, Answer(1)).target)
    assert [(o.hp_lost, o.target.hp.left, len(o.target.waiting)) for o in outcomes] == [(2, 3, 1), (1, 2, 0)]


@pytest.mark.parametrize("act", [lambda c: D.rest("long", [c]), D.level_up], ids=["rest", "level"])
@pytest.mark.parametrize("target", [waiting(brak(), 8), marked(brak(), hp=7)], ids=["hit", "death move"])
def test_no_rest_or_level_while_something_waits(act, target):
    with pytest.raises(NotAllowed, match="before a"):
        act(target)


def test_an_answer_cannot_jump_the_queue():
    with pytest.raises(NotAllowed, match="earlier hit"):
        D.resolve(Hit(3), waiting(brak(), 8), slots=1)


@pytest.mark.parametrize(("face", "hp", "spent"), [(1, 6, False), (8, 6, True)])
def test_slots_are_decided_after_a_rolled_reduction(face, hp, spent):
    rolled = D.choose(waiting(brak("rune-ward"), 16), Answer(use=("rune-ward",)), dice=TypedDice([face]))
    assert (rolled.waits, D.question(rolled.target).damage) == (True, 16 - face)
    after = D.choose(rolled.target, Answer(1), dice=TypedDice([])).target
    assert (lefts(after), ward(after).used) == ((hp, 3, 6, 1), spent)
    assert not ward(D.rest("short", [after]).outcomes[0].target).used


def test_too_little_hope_is_noted_and_bars_nothing():
    outcome = D.resolve(Hit(14, "phy"), brak("increased-fortitude", hope=1), use=["increased-fortitude"])
    assert lefts(outcome.target) == (6, 4, 6, 0)
    assert "2 Hope short" in explain(outcome)


STRESS, HOPE, USE = "S: step down, costs 1 stress", "H: step down, costs 1 hope", "U: step down, once per rest"


@pytest.mark.parametrize(
    ("features", "hit", "after", "uses"),
    [
        ([STRESS, HOPE, USE], Hit(1), (7, 3, 6, 2), 0),
        ([STRESS, HOPE, USE], Hit(8), (7, 3, 6, 2), 1),
        ([STRESS, HOPE, USE], Hit(16), (7, 3, 6, 1), 1),
        ([STRESS, HOPE, USE], Hit(16, direct=True), (7, 4, 5, 1), 1),
        (["increased-fortitude"], Hit(16, "phy"), (5, 3, 6, 2), 0),
        (["rune-ward"], Hit(40), (5, 3, 6, 2), 0),
        (["rune-ward"], Hit(16), (6, 3, 6, 1), 0),
    ],
)
def test_the_default_choice(features, hit, after, uses):
    target = D.deliver(hit, brak(*features, auto=True), dice=TypedDice([3])).target
    assert (lefts(target), sum(f.used for f in target.abilities), target.waiting) == (after, uses, ())
