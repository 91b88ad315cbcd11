"""The nine steps of a hit."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.cast import brak, kara, lefts, marked, ogre
from woundmark import ASPECT, BadInput, Hit, NotAllowed, Severity, TypedDice, explain, house_rules
from woundmark import DAGGERHEART as D

MASSIVE = house_rules("massive = true")


@pytest.mark.parametrize(
    ("rules", "thresholds", "costs"),
    [
        (D, "8/16", {0: 0, 1: 1, 7: 1, 8: 2, 15: 2, 16: 3, 32: 3, 9999: 3}),
        (MASSIVE, "8/16", {31: 3, 32: 4, 9999: 4}),
        (MASSIVE, "4/None", {3: 1, 4: 2, 9999: 2}),
        (MASSIVE, "None", {0: 0, 1: 1, 9999: 1}),
        (D, "5/5", {4: 1, 5: 3}),
    ],
)
def test_severity(rules, thresholds, costs):
    target = ogre(thresholds=thresholds)
    assert {amount: rules.resolve(Hit(amount), target).hp_lost for amount in costs} == costs


@pytest.mark.parametrize(
    ("hit", "sheet", "damage"),
    [
        (Hit(15, half=True), {}, 8),
        (Hit(15, "phy"), {"resist": ["physical"]}, 8),
        (Hit(15, "mag"), {"resist": ["physical"]}, 15),
        (Hit(15, "phy", direct=True), {"resist": ["phy"], "reduce": 2}, 6),
        (Hit(15, "phy"), {"resist": ["phy"], "features": ["Hide: resist physical"]}, 8),
        (Hit(15, "phy"), {"immune": ["phy"]}, 0),
        (Hit(5, "phy"), {"vulnerable_to": ["phy"], "features": ["Frail: vulnerable physical"]}, 10),
        (Hit(5, "phy", half=True), {"vulnerable_to": ["phy"]}, 6),
        (Hit(21, "phy", half=True), {"resist": ["phy"], "features": ["A: reduce 1", "B: halve"]}, 2),
        (Hit(3), {"reduce": 5}, 0),
        (Hit(15, "phy/mag"), {"resist": ["phy"]}, 15),
        (Hit(15, "phy/mag"), {"immune": ["mag"]}, 15),
        (Hit(15, "phy/mag"), {"resist": ["phy", "mag"]}, 8),
        (Hit(15, "phy/mag"), {"immune": ["phy", "mag"]}, 0),
        (Hit(15, "phy/mag"), {"immune": ["phy"], "resist": ["mag"]}, 8),
        (Hit(15, "phy/mag"), {"features": ["Bark: reduce 2, only physical"]}, 13),
        (Hit(15), {"resist": ["phy", "mag"]}, 8),
    ],
)
def test_daggerheart_damage(hit, sheet, damage):
    assert D.resolve(hit, brak(**sheet)).damage == damage


@pytest.mark.parametrize(
    ("hit", "sheet", "damage", "hp"),
    [
        (Hit(13), {"evasion": 9, "armor": "light"}, 4, 1),
        (Hit(10), {}, 0, 0),
        (Hit(3), {}, 0, 0),
        (Hit(7, "poison", no_evasion=True), {}, 7, 3),
        (Hit(17, half=True), {}, 4, 2),
        (Hit(17, "fire"), {"resist": ["fire"]}, 4, 2),
        (Hit(14, "fire"), {"vulnerable_to": ["fire"]}, 8, 3),
        (Hit(15, "fire"), {"vulnerable_to": ["fire"], "resist": ["fire"]}, 5, 2),
        (Hit(30, "fire"), {"vulnerable_to": ["fire"], "resist": ["fire"], "immune": ["fire"]}, 0, 0),
        (Hit(16, "force"), {"resist": ["bludgeoning"]}, 3, 1),
        (Hit(99), {"thresholds": "none"}, 89, 1),
    ],
)
def test_aspect_damage(hit, sheet, damage, hp):
    outcome = ASPECT.resolve(hit, kara(**sheet))
    assert (outcome.damage, outcome.hp_lost, outcome.target.hp.left) == (damage, hp, 5 - hp)


@pytest.mark.parametrize(
    ("features", "hit", "slots", "use", "after"),
    [
        ([], Hit(16), 1, [], (5, 3, 6, 2)),
        ([], Hit(7), 1, [], (7, 3, 6, 2)),
        ([], Hit(32), 1, [], (4, 3, 6, 2)),
        ([], Hit(0), 1, [], (7, 4, 6, 2)),
        ([], Hit(8, lose_slot=True), 1, [], (6, 2, 6, 2)),
        (["iron-will"], Hit(16, "phy"), 2, [], (6, 2, 6, 2)),
        (["iron-will"], Hit(7, "phy"), 2, [], (7, 3, 6, 2)),
        (["fortified"], Hit(16), 1, [], (6, 3, 6, 2)),
        (["get-back-up"], Hit(16), 0, [], (4, 4, 6, 2)),
        (["get-back-up"], Hit(16), 1, ["get-back-up"], (6, 3, 5, 2)),
        (["scales"], Hit(32, direct=True), 0, ["scales"], (4, 4, 5, 2)),
        (["scales", "get-back-up"], Hit(32), 0, ["scales", "get-back-up"], (5, 4, 4, 2)),
        (["thick-skin"], Hit(8), 1, ["thick-skin"], (7, 3, 4, 2)),
        (["increased-fortitude"], Hit(15, "phy"), 0, ["increased-fortitude"], (5, 4, 6, 0)),
        (["unstoppable"], Hit(16, "phy"), 0, [], (4, 4, 6, 2)),
        (["Tough: step down"], Hit(16, direct=True), 0, [], (5, 4, 6, 2)),
        (["Frail: extra hp"], Hit(7), 0, [], (5, 4, 6, 2)),
        (["Frail: extra hp"], Hit(7), 1, [], (7, 3, 6, 2)),
        (["Frail: extra hp, only severe"], Hit(16), 1, [], (5, 3, 6, 2)),
        (["Frail: extra hp, only severe"], Hit(32), 0, [], (2, 4, 6, 2)),
        (["Frail: extra hp, only magic"], Hit(8, "phy"), 0, [], (5, 4, 6, 2)),
    ],
)
def test_slots_and_features(features, hit, slots, use, after):
    assert lefts(MASSIVE.resolve(hit, brak(*features), slots=slots, use=use).target) == after


@pytest.mark.parametrize(
    ("target", "hit", "slots", "use", "hint"),
    [
        (brak(), Hit(16), 2, [], "at most 1"),
        (brak(), Hit(16, direct=True), 1, [], "Direct"),
        (brak("iron-will"), Hit(16, "mag"), 2, [], "at most 1"),
        (brak("Cursed: no slots"), Hit(16), 1, [], "at most 0"),
        (marked(brak(), armor=4), Hit(16), 1, [], "0 Armor Slots left"),
        (marked(brak(), armor=3), Hit(16, lose_slot=True), 1, [], "0 Armor Slots left"),
        (ogre(), Hit(16), 1, [], "no Armor Slots"),
        (brak("scales"), Hit(8), 0, ["scales"], "severe"),
        (marked(brak("thick-skin"), stress=5), Hit(3), 0, ["thick-skin"], "2 Stress"),
        (brak("increased-fortitude"), Hit(9, "mag"), 0, ["increased-fortitude"], "physical"),
        (brak("fortified"), Hit(9), 0, ["fortified"], "not a choice"),
        (D.switch_feature(brak("scales"), "scales", False).target, Hit(16), 0, ["scales"], "off"),
    ],
)
def test_illegal_choices(target, hit, slots, use, hint):
    with pytest.raises(NotAllowed, match=hint):
        D.resolve(hit, target, slots=slots, use=use)


@pytest.mark.parametrize(
    ("rules", "target", "hit", "hint"),
    [
        (D, brak(resist=["phy"]), Hit(9), "type matters"),
        (D, brak("iron-will"), Hit(9), "type matters"),
        (D, brak(), Hit(9, "fysical"), "physical"),
        (D, brak(), Hit(9, no_evasion=True), "Evasion"),
        (ASPECT, kara(immune=["fire"]), Hit(19), "type matters"),
        (ASPECT, kara(), Hit(9, "lightening"), "lightning"),
        (ASPECT, kara(), Hit(9, "fire/cold"), "one type"),
        (ASPECT, kara(), Hit(9, direct=True), "direct"),
        (ASPECT, kara(), Hit(9, lose_slot=True), "Armor Slots"),
    ],
)
def test_bad_hits(rules, target, hit, hint):
    with pytest.raises(BadInput, match=hint):
        rules.resolve(hit, target)


@pytest.mark.parametrize(("amount", "hp"), [(0, 1), (8, 3)])
def test_no_slot_left_to_destroy_costs_one_more(amount, hp):
    assert D.resolve(Hit(amount, lose_slot=True), marked(brak(), armor=4)).hp_lost == hp


@pytest.mark.parametrize(
    ("rules", "target", "status"),
    [
        (D, brak(hp=2), "death-move"),
        (D, ogre(hp=2), "defeated"),
        (D, ogre(hp=2, death_moves=True), "death-move"),
        (ASPECT, kara(hp=2), "death-move"),
        (ASPECT, ASPECT.adversary("Troll", hp=2), "defeated"),
    ],
)
def test_the_last_hp(rules, target, status):
    outcome = rules.resolve(Hit(50), target)
    assert (outcome.hp_lost, outcome.target.hp.left, outcome.target.status) == (2, 0, status)
    again = rules.resolve(Hit(50), outcome.target)
    assert again.target == outcome.target
    assert "GM's call" in explain(again)


@pytest.mark.parametrize(
    ("amount", "reduce", "hp", "more"), [(1, 0, 1, 0), (3, 0, 1, 1), (8, 0, 1, 2), (7, 2, 1, 1), (2, 2, 0, 0)]
)
def test_minions(amount, reduce, hp, more):
    outcome = D.resolve(Hit(amount), D.adversary("Rat", minion=3, reduce=reduce))
    assert (outcome.hp_lost, outcome.extra_minions) == (hp, more)


@given(
    st.sampled_from([(MASSIVE, brak, "physical"), (ASPECT, kara, "fire")]),
    st.sets(st.sampled_from(["resist {}", "vulnerable {}", "halve", "reduce 3", "reduce 1d6", "thresholds -2"])),
    st.booleans(),
    st.integers(1, 6),
)
def test_more_damage_never_gives_a_lower_severity(game, effects, half, face):
    rules, make, kind = game
    target = make(features=[f"F{n}: {effect.format(kind)}" for n, effect in enumerate(sorted(effects))])
    found = [rules.resolve(Hit(n, kind, half=half), target, dice=TypedDice([face])).severity for n in range(0, 60, 3)]
    assert found == sorted(found)


LIMITS = st.sets(st.sampled_from([1, 2, 3]), min_size=1)


@given(st.lists(LIMITS, max_size=3), st.integers(0, 2), st.booleans(), st.integers(1, 4))
def test_steps_down_take_the_cheapest_order(limits, slots, fortified, severity):
    """A feature is the severities that it works on, and a slot is None."""

    def cost(order):
        now = severity
        for move in order:
            now = max(0, now - (1 + fortified if move is None else min(now, 3) in move))
        return now

    lines = [f"F{n}: step down, only {'/'.join(str(Severity(s)) for s in on)}" for n, on in enumerate(limits)]
    target = brak("iron-will", *lines, *["fortified"] * fortified)
    outcome = MASSIVE.resolve(Hit([0, 1, 8, 16, 32][severity], "phy"), target, slots=slots)
    least = [min(map(cost, permutations([*limits, *[None] * n]))) for n in range(slots + 1)]
    assert outcome.hp_lost == least[-1]
    assert outcome.target.armor.marked == least.index(least[-1])
