"""Exact distributions, against icepool."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from woundmark import OverLimit, odds, roll
from woundmark.dice import parse
from woundmark.dice.exact import distribution, every_roll


@st.composite
def pools(draw):
    """A signed pool as text, and as icepool's die."""
    count, sides = draw(st.integers(1, 7)), draw(st.sampled_from([1, 2, 3, 4, 6, 8, 12, 20]))
    keep, kind = draw(st.integers(1, count)), draw(st.sampled_from(["", "kh", "kl"]))
    die = icepool.d(sides)
    total = {"": count @ die, "kh": die.highest(count, keep), "kl": die.lowest(count, keep)}[kind]
    text = f"{count}d{sides}{kind}{keep if kind else ''}"
    return (f"-{text}", -total) if draw(st.booleans()) else (f"+{text}", total)


def chances(found):
    return {value: found[value] for value in range(found.min, found.max + 1)}


def icepool_chances(die):
    return {value: die.probability(value) for value in die.outcomes()}


@given(st.lists(pools(), max_size=3), st.integers(0, 30))
def test_any_dice_agree_with_icepool(terms, bonus):
    found = distribution(parse(f"{bonus}" + "".join(text for text, _ in terms)))
    die = sum((die for _, die in terms), icepool.Die([bonus]))
    assert chances(found) == icepool_chances(die)
    assert found.mean == die.mean()
    assert found.at_least(bonus) == die.probability(">=", bonus)


def test_big_pools_agree_with_icepool():
    assert chances(odds.damage("100d12")) == icepool_chances(100 @ icepool.d12)
    assert chances(odds.damage("20d10kh10")) == icepool_chances(icepool.d10.highest(20, 10))


def test_values_that_cannot_be_rolled():
    found = odds.damage("2d6")
    assert (found[1], found[13], found.at_least(-5), found.at_least(13)) == (0, 0, 1, 0)


@pytest.mark.parametrize("text", ["3d4kh2+1", "1d6-2d3kl1", "5"])
def test_the_odds_are_those_of_real_rolls(text):
    rolled = dict.fromkeys(chances(found := distribution(parse(text))), 0)
    for total, chance in every_roll(lambda dice: roll(parse(text), dice).total):
        rolled[total] += chance
    assert rolled == chances(found)


def test_every_roll_follows_dice_that_depend_on_earlier_ones():
    def play(dice):
        return dice.faces(1, 3)[0] if dice.faces(1, 2) == [2] else 0

    assert list(every_roll(play)) == [(0, Fraction(1, 2)), *[(face, Fraction(1, 6)) for face in (1, 2, 3)]]


@pytest.mark.parametrize("text", ["101d2", "3d1000", "60d4+41d4", "1000d1000"])
def test_too_many_dice_are_refused(text):
    with pytest.raises(OverLimit, match="Odds take up to 100 dice"):
        odds.damage(text)
