import random
from collections import Counter

import pytest

from woundmark import BadInput, RandomDice, TypedDice, roll


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [("2d8+1", "3,7", 11), ("4d6kh3", "1 6 2 5", 13), ("2d20kl1", "17, 4", 4), ("d6-1d4-1", "2,4", -3), ("5", "", 5)],
)
def test_typed_faces(dice, faces, total):
    assert roll(dice, TypedDice(faces)).total == total


def test_a_roll_shows_its_faces():
    assert str(roll("2d8-1d4+1", TypedDice([3, 7, 2]))) == "2d8 [3, 7] − 1d4 [2] + 1 = 9"


@pytest.mark.parametrize(
    ("faces", "hint"),
    [("3", "Too few"), ("3,7", "d6 cannot show 7"), ("0,1", "from 1"), ("3,x", "whole number"), ("1,2,3", "Too many")],
)
def test_wrong_faces(faces, hint):
    with pytest.raises(BadInput, match=hint):
        roll("2d6", dice := TypedDice(faces))
        dice.finish()


def test_a_seed_repeats_and_leaves_the_global_generator_alone():
    before = random.getstate()
    assert RandomDice(7).faces(4, 20) == [7, 4, 14, 2]
    assert roll("20d20", RandomDice(7)) == roll("20d20", RandomDice(7)) != roll("20d20", RandomDice(8))
    assert random.getstate() == before


def test_every_face_is_about_as_likely():
    counts = Counter(RandomDice(1).faces(6000, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())
