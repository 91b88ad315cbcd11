"""Finding a reading by its words. The feature is invented, and its row is made here as the data's rows are."""

import pytest

from woundmark import ASPECT, DAGGERHEART
from woundmark.rules.notation import print_parts
from woundmark.statblocks.checked import checked_reading, lookup
from woundmark.statblocks.checked.wording import fingerprint, without_name, words_of

TEXT = "Mark a Stress to have the Kiln Toad belch 1d6+2 Minor sparks. The Toad’s glaze cracks (for good)."
LINE = "costs 1 stress, 1d6+2 magic"


@pytest.fixture(autouse=True)
def one_row(monkeypatch):
    words = words_of(TEXT)
    rows = {
        fingerprint(without_name(words, "Kiln Toad")): (LINE, "14-19"),
        fingerprint(words): (LINE, "15-20"),
    }
    monkeypatch.setattr(lookup, "readings", lambda: rows)


def read(text=TEXT, creature="Kiln Toad", name="Belch", label="Action", rules=DAGGERHEART, **stated):
    return checked_reading(rules, creature, name, label, text, **stated)


def test_what_is_left_is_quoted_from_the_users_own_text():
    assert print_parts(read().parts) == LINE
    assert read().left == ("The Toad’s glaze cracks (for good).",)


def test_case_spacing_and_punctuation_do_not_matter():
    typed = "MARK A STRESS, to have the toad belch 1d6 + 2 minor sparks; the kiln toad's glaze cracks - for good"
    assert read(typed).left == ("the kiln toad's glaze cracks - for good",)


@pytest.mark.parametrize(
    "creature, text",
    [
        ("Old Warty", TEXT),
        ("Minor Newt", TEXT.replace("Kiln Toad", "Minor Newt").replace("Toad", "Newt")),
        ("Lord of the Flies", TEXT.replace("Kiln Toad", "Lord of the Flies").replace("Toad", "Lord")),
    ],
)
def test_it_is_found_under_a_new_name(creature, text):
    [left] = read(text, creature).left
    assert left == text.partition(". ")[2]


@pytest.mark.parametrize("old, new", [("+", "−"), ("1d6", "1d8"), ("belch", "belch twice"), ("The Toad", "The Newt")])
def test_one_changed_word_is_another_feature(old, new):
    assert read(TEXT.replace(old, new)) is None


def test_a_limit_outside_the_text_makes_another_feature():
    assert read(name="Belch (1/scene)") is None
    assert read(label="Action: Countdown (4)") is None
    assert read(uses="1 per scene") is None
    assert read(cost="1 Fear") is None
    assert read(cost="1 Stress") is not None


def test_the_readings_are_for_their_own_game():
    assert read(rules=ASPECT) is None
