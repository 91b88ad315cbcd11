from collections import Counter
from itertools import product

import pytest

from tests.rules.cast import brak, kara, marked
from woundmark import ASPECT, BadInput, LastWords, NotAllowed, Overrule, Pick, RandomDice, TypedDice
from woundmark import DAGGERHEART as D

BRAK = marked(brak(level=2, attack="d8+3 phy"), stress=4, hp=7)
KARA = marked(kara(), ASPECT, hp=5)


def move(creature, name, faces="", **words):
    rules = ASPECT if creature.name == "Kara" else D
    return rules.death_move(creature, name, LastWords(**words), dice=TypedDice(faces)).outcome.target


@pytest.mark.parametrize(
    ("faces", "to_stress", "status", "hp", "stress"),
    [
        ("5,2", None, "standing", 5, 4),
        ("9,2", None, "standing", 7, 2),
        ("5,2", 2, "standing", 3, 2),
        ("5,2", 4, "standing", 1, 0),
        ("1,1", None, "standing", 7, 0),
        ("2,5", None, "dead", 0, 4),
    ],
)
def test_risk_it_all(faces, to_stress, status, hp, stress):
    after = move(BRAK, "risk", faces, to_stress=to_stress)
    assert (after.status, after.hp.left, after.stress.marked) == (status, hp, stress)


def test_risk_it_all_kills_11_times_in_24():
    ends = Counter(move(BRAK, "risk", faces).status for faces in product(range(1, 13), repeat=2))
    assert ends == {"dead": 66, "standing": 78}


def test_too_large_a_share_is_refused_when_typed_and_cut_down_when_rolled():
    with pytest.raises(NotAllowed, match="At most 3"):
        move(BRAK, "risk", "4,2", to_stress=4)
    assert RandomDice(7).faces(2, 12) == [4, 2]
    after = D.death_move(BRAK, "risk", LastWords(to_stress=4), dice=RandomDice(7)).outcome.target
    assert (after.hp.left, after.stress.marked) == (1, 1)


@pytest.mark.parametrize(
    ("before", "face", "status", "scars"), [(0, 3, "unconscious", 0), (0, 2, "unconscious", 1), (5, 1, "retired", 6)]
)
def test_avoid_death(before, face, status, scars):
    after = move(D.overrule(BRAK, Overrule(scars=before)).target, "avoid", [face])
    assert (after.status, after.scars, after.hope.max, after.hope.left) == (status, scars, 6 - scars, min(2, 6 - scars))


def test_waking():
    out, mira = move(BRAK, "avoid", "12"), D.character("Mira", "wizard")
    assert D.heal(out, 1).target.status == "standing"
    assert D.heal(out, 1, "stress").target.status == D.rest("short", [out]).outcomes[0].target.status == "unconscious"
    assert D.rest("long", [out]).outcomes[0].target.hp.left == 1
    assert D.rest("long", [out], [Pick("Brak", "hp")]).outcomes[0].target.hp.left == 7
    picks = [Pick("Mira", "hp", "Brak"), Pick("Brak", "hp")]
    assert D.rest("short", [out, mira], picks, dice=TypedDice("1,1")).outcomes[0].target.hp.left == 5
    with pytest.raises(NotAllowed, match="unconscious"):
        D.rest("short", [out, mira], picks[::-1])


@pytest.mark.parametrize(("rules", "creature", "faces", "blow"), [(D, BRAK, "2,5", 26), (ASPECT, KARA, "", 20)])
def test_blaze_of_glory(rules, creature, faces, blow):
    death = rules.death_move(creature, "blaze", LastWords(target="Ogre"), dice=TypedDice(faces))
    assert (death.outcome.target.status, death.blow.amount, death.blow.no_evasion) == ("dead", blow, False)
    with pytest.raises(NotAllowed, match="undo"):
        rules.heal(death.outcome.target, 1)


def test_spared():
    after = move(BRAK, "spared", hp=3)
    assert (after.status, after.hp.left) == ("standing", 3)


@pytest.mark.parametrize(
    ("face", "statuses"),
    [(1, "dead dead"), (2, "dying dying dead"), (3, "dying dying dying dead"), (4, "stable stable")],
)
def test_aspect_risk_round_by_round(face, statuses):
    creature = move(KARA, "risk", [face])
    for status in statuses.split():
        assert (creature.status, creature.hp.left) == (status, 0)
        creature = ASPECT.end_round(creature).target


def test_saving_the_dying():
    dying = move(KARA, "risk", "2")
    stable = ASPECT.stabilize(dying).target
    assert (stable.status, stable.rounds_left) == ("stable", None)
    for creature in (dying, stable):
        up = ASPECT.heal(creature, 2).target
        assert (up.status, up.hp.left, up.rounds_left) == ("standing", 2, None)


def test_surviving_leaves_a_lasting_penalty():
    after = move(KARA, "survive", penalty="lost an eye")
    assert (after.status, after.hp.left) == ("standing", 1)
    assert [p.text for p in ASPECT.rest("milestone", [after]).outcomes[0].target.penalties] == ["lost an eye"]


def test_only_aspect_magic_skips_the_choice():
    assert ASPECT.heal(KARA, 2, magic=True).target.status == "standing"
    for rules, creature in [(ASPECT, KARA), (D, BRAK)]:
        with pytest.raises(NotAllowed):
            rules.heal(creature, 2)


@pytest.mark.parametrize(
    ("creature", "name", "words", "hint"),
    [
        (brak(), "avoid", {}, "no death move"),
        (BRAK, "aviod", {}, "avoid"),
        (BRAK, "survive", {}, "blaze"),
        (BRAK, "avoid", {"hp": 2}, "takes no hp"),
        (BRAK, "spared", {}, "how many HP"),
        (BRAK, "spared", {"hp": 0}, "from 1"),
        (KARA, "survive", {}, "penalty"),
    ],
)
def test_bad_moves(creature, name, words, hint):
    with pytest.raises((BadInput, NotAllowed), match=hint):
        move(creature, name, **words)
