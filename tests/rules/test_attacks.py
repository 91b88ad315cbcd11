import pytest

from tests.rules.cast import brak, kara, marked, ogre
from woundmark import ASPECT, LastWords, NotAllowed, TypedDice
from woundmark import DAGGERHEART as D
from woundmark.words.abilities import attack_line


def swing(faces, attacker, *targets, rules=D, **how):
    """The damage to each target, or None for a miss. Every face must be used."""
    made = rules.attack(attacker, *targets, dice=(dice := TypedDice(faces)), **how)
    dice.finish()
    return [verdict.hit and verdict.hit.amount for verdict in made.verdicts]


@pytest.mark.parametrize(
    ("attacker", "target", "advantage", "faces", "damage"),
    [
        (ogre(), brak(), 0, "6", None),
        (ogre(), brak(), 0, "7,3,4", 8),
        (ogre(), brak(evasion=99), 0, "20,3,4", 24),
        (ogre(attack="5 phy"), brak(), 0, "20", 5),
        (ogre(to_hit="+2d4"), brak(), 0, "3,2,3,1,1", 3),
        (ogre(to_hit="+2d4"), brak(), 0, "3,2,2", None),
        (ogre(), brak(), 1, "2,7,3,4", 8),
        (ogre(), brak(), 3, "2,7,3,4", 8),
        (ogre(), brak(), -1, "20,6", None),
        (ogre(), marked(brak(), stress=6), 0, "2,7,3,4", 8),
        (ogre(), marked(brak(), stress=6), -1, "7,3,4", 8),
        (ogre(), brak(stress=0), 0, "6", None),
        (marked(ogre(horde="1d4+1"), hp=3), brak(), 0, "7,3,4", 8),
        (marked(ogre(horde="1d4+1"), hp=4), brak(), 0, "7,3", 4),
        (marked(ogre(horde="1d4+1", hp=5), hp=2), brak(), 0, "7,3,4", 8),
        (ogre(attack="d8+3"), brak(), 0, "7,3", 6),
    ],
)
def test_an_adversary_attacks(attacker, target, advantage, faces, damage):
    assert swing(faces, attacker, target, advantage=advantage) == [damage]


@pytest.mark.parametrize(
    ("level", "advantage", "faces", "damage", "hope", "stress"),
    [
        (1, 0, "6,5,4", 7, 3, 2),
        (1, 0, "5,6,4", 7, 2, 2),
        (1, 0, "6,4", None, 3, 2),
        (1, 0, "1,1,4", 15, 3, 1),
        (1, 1, "2,3,6,4", 7, 2, 2),
        (1, -1, "5,6,1", None, 2, 2),
        (5, 0, "5,6,1,2,3", 9, 2, 2),
        (2, 0, "2,2,1,2", 22, 3, 1),
    ],
)
def test_a_character_attacks(level, advantage, faces, damage, hope, stress):
    attacker = marked(brak(level=level, attack="d8+3 phy", to_hit=2), stress=2)
    assert swing(faces, attacker, ogre(), advantage=advantage) == [damage]
    after = D.attack(attacker, ogre(), advantage=advantage, dice=TypedDice(faces)).attacker.target
    assert (after.hope.left, after.stress.marked) == (hope, stress)


def test_a_typed_count_ignores_proficiency():
    assert swing("9,8,4", brak(level=8, attack="1d8+3"), ogre()) == [7]


def test_one_roll_is_judged_against_each_target():
    assert swing("9,3,4", ogre(), brak(), brak(evasion=11)) == [8, None]
    assert swing("2,9,3,4", ogre(), brak(), marked(brak(), stress=6)) == [None, 8]


def test_minions_attack_as_one():
    rat = D.adversary("Rat", minion=3, attack="2 phy", to_hit=0)
    assert swing("8", rat, brak(), group=4) == [8]
    with pytest.raises(NotAllowed, match="Minions"):
        swing("8", ogre(), brak(), group=4)


def test_a_weak_horde_keeps_its_other_attacks():
    horde = marked(ogre(horde="1d4", extra_attacks=["Bite: 1d12 mag, direct, destroys a slot"]), hp=4)
    hit = D.attack(horde, brak(), using="bite", dice=TypedDice("7,12")).verdicts[0].hit
    assert (hit.amount, hit.type, hit.direct, hit.lose_slot) == (12, "magic", True, True)


def test_the_fallen_neither_attack_nor_are_attacked():
    out = D.death_move(marked(brak(attack="d8"), hp=7), "avoid", dice=TypedDice("12")).outcome.target
    for pair in [(ogre(), out), (out, ogre())]:
        with pytest.raises(NotAllowed, match="Brak"):
            D.attack(*pair)


@pytest.mark.parametrize(
    ("advantage", "faces", "total"),
    [(0, "2,3,3,5", 13), (2, "4,4,4,4,4,8", 28), (-1, "1,1,8", 10), (-5, "4,8", 12)],
)
def test_aspect_advantage_is_d4s(advantage, faces, total):
    assert swing(faces, kara(), kara(), rules=ASPECT, advantage=advantage) == [total]


@pytest.mark.parametrize(("debility", "faces"), [("Might", "1,1,8"), ("wits", "1,1,1,7")])
def test_a_debility_hinders_only_its_aspect(debility, faces):
    hurt = ASPECT.death_move(marked(kara(), ASPECT, hp=5), "survive", LastWords(debility=debility)).outcome.target
    assert swing(faces, hurt, kara(), rules=ASPECT) == [10]


@pytest.mark.parametrize(
    "line", ["2d6", "Bite: 2d6+1 phy, +2d4 to hit, 2 targets, direct, destroys a slot", "3d4, aspect might"]
)
def test_an_attack_line_round_trips(line):
    rules = ASPECT if "aspect" in line else D
    attack = rules.character("Ann", hp=5, attack=line).standard
    assert rules.character("Ann", hp=5, attack=attack_line(attack)).standard == attack
