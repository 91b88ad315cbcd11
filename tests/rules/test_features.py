"""Features in one line, and stances."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.cast import brak, marked
from woundmark import DAGGERHEART as D
from woundmark import BadInput, Hit, NotAllowed
from woundmark.rules.notation import print_ability
from woundmark.rules.sheets.presets import abilities_of

STANDING = ["thresholds +2", "evasion -1", "slots +1", "resist phy/mag", "immune all", "vulnerable magic", "extra hp 2"]
OPTIONAL = ["halve", "reduce 1d4+1", "step down 2", "extra slots 2", "double slots", "no slots"]
PRICES = ["costs 1 stress", "costs 2 hope", "twice per long rest", "only mag"]


def read_feature(rules, text):
    [ability] = abilities_of(rules, text)
    return ability


def some(clauses, least=0):
    return st.lists(st.sampled_from(clauses), unique=True, min_size=least)


@given(
    st.tuples(some(OPTIONAL, 1), some(PRICES))
    | st.tuples(some(STANDING + OPTIONAL, 1), some(["stance"]))
    | st.tuples(st.just(["step down"]), some([*PRICES, "only major or worse"]))
)
def test_a_line_round_trips(clauses):
    feature = read_feature(D, "Own: " + ", ".join(clauses[0] + clauses[1]))
    assert read_feature(D, print_ability(feature)) == feature


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("iron-wil1", "(?i)iron.will"),
        ("A: stpe down", "step down"),
        ("A: defense, costs 1 stress", "no effect"),
        ("A: resist phy, costs 1 stress", "cannot be a choice"),
        ("A: halve, only severe", "severity"),
        ("A: reduce 1, reduce 2", "repeats"),
        ("A: reduce -2", "less than 0"),
        ("A: reduce 2, spent on 2", "by dice"),
        ("A: halve, only fier", "damage type"),
        (": halve", "empty"),
        ("A\x1b: halve", "control"),
    ],
)
def test_bad_lines(line, hint):
    with pytest.raises(BadInput, match=hint):
        read_feature(D, line)


def test_no_uses_does_not_mean_endless_uses():
    with pytest.raises(BadInput):
        read_feature(D, "A: step down, 0 per rest")


def test_a_stance():
    on = D.switch_feature(marked(brak("unstoppable"), armor=4), "unstoppable", True).target
    assert [D.deliver(Hit(16, kind, direct=True), on).hp_lost for kind in ("phy", "mag", "phy/mag")] == [2, 3, 2]
    rested = D.rest("short", [on]).outcomes[0].target
    assert D.deliver(Hit(16), rested).hp_lost == 3
    with pytest.raises(NotAllowed, match="long rest"):
        D.switch_feature(rested, "unstoppable", True)
    assert D.switch_feature(D.rest("long", [rested]).outcomes[0].target, "unstoppable", True).target == on


def test_a_feature_that_is_off_does_nothing():
    off = D.switch_feature(brak("Hide: resist physical"), "hide", False).target
    assert D.resolve(Hit(16), off).damage == 16
    assert D.resolve(Hit(16, "phy"), D.switch_feature(off, "hide", True).target).damage == 8


def test_a_use_is_spent_on_the_hit():
    after = D.resolve(Hit(8), brak("Parry: step down, once per scene"), use=["parry"]).target
    assert after.hp.left == 6
    with pytest.raises(NotAllowed, match="spent"):
        D.resolve(Hit(8), after, use=["parry"])
