import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from woundmark import BadInput, OverLimit, RandomDice, roll
from woundmark.dice import parse, parse_damage
from woundmark.errors import BadDice


@pytest.mark.parametrize(
    ("text", "tidy", "least", "most"),
    [
        ("2d6", "2d6", 2, 12),
        ("2D6", "2d6", 2, 12),
        ("d8+3", "d8+3", 4, 11),
        (" 2 d 6 + 1 ", "2d6+1", 3, 13),
        ("1d4−2", "1d4-2", -1, 2),
        ("1d4 – 2", "1d4-2", -1, 2),
        ("+2d4", "2d4", 2, 8),
        ("10-1d4", "-1d4+10", 6, 9),
        ("4+3", "7", 7, 7),
        ("0", "0", 0, 0),
        ("4d6KH3", "4d6kh3", 3, 18),
        ("2d20kl", "2d20kl1", 1, 20),
        ("100d100+9999", "100d100+9999", 10_099, 19_999),
    ],
)
def test_dice(text, tidy, least, most):
    dice = parse(text)
    assert (str(dice), dice.min, dice.max) == (tidy, least, most)


@pytest.mark.parametrize(
    ("text", "dice", "kind", "direct"),
    [
        ("1d12+2 phy", "1d12+2", "phy", False),
        ("40 direct phy", "40", "phy", True),
        ("2d6 PHY/Mag", "2d6", "phy/mag", False),
        ("5 Direct", "5", None, True),
        ("3d4 fire damage", "3d4", "fire", False),
    ],
)
def test_a_type_after_the_dice(text, dice, kind, direct):
    damage = parse_damage(text)
    assert (str(damage.dice), damage.type, damage.direct) == (dice, kind, direct)


@pytest.mark.parametrize(
    ("text", "column", "hint"),
    [
        ("", 1, "2d6"),
        ("banana", 1, "2d6"),
        ("2d", 3, "sides"),
        ("2d6+", 5, "follow the sign"),
        ("2d6 3", 5, "+ or -"),
        ("2d6*2", 4, "+ or -"),
        ("1.5", 2, "+ or -"),
        ("0d6", 1, "from 1"),
        ("2d0", 3, "sides"),
        ("4d6k3", 4, "kh or kl"),
        ("4d6kh5", 6, "from 1 to 4"),
        ("1001d6", 1, "1,000 dice"),
        ("600d6+600d6", 7, "1,000 dice"),
        ("1d1001", 3, "1,000 sides"),
        ("1d6+10000", 5, "9,999"),
    ],
)
@pytest.mark.parametrize("read", [parse, parse_damage])
def test_an_error_points_at_the_column(read, text, column, hint):
    with pytest.raises(BadDice) as caught:
        read(text)
    message, _, caret = str(caught.value).split("\n")
    assert (caught.value.column, caret) == (column, " " * (column + 1) + "^")
    assert hint in message


def test_a_type_may_start_like_a_keep():
    assert str(parse_damage("2d6 khaos")) == "2d6 khaos"


def test_endless_text_is_refused_at_once():
    with pytest.raises(OverLimit):
        parse("1+" * 1_000_000 + "1")


PIECES = ["d", "D", "kh", "kl", "k", "+", "-", "−", " ", "0", "1", "6", "20", "9999", "phy", "/", "direct", "²", "\x1b"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("9" * 300)
@example("٣d٦")
@example("1d6\x1b[2J")
def test_any_text_is_dice_or_a_clear_error(text):
    try:
        damage = parse_damage(text)
    except BadInput as error:
        assert str(error).replace("\n", "").isprintable()
        assert 1 <= getattr(error, "column", 1) <= len(text) + 1
    else:
        assert str(parse_damage(str(damage))) == str(damage)
        assert damage.dice.min <= roll(damage.dice, RandomDice(1)).total <= damage.dice.max
