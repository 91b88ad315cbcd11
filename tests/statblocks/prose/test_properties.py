"""What holds of every reading, tried on features that are put together at random from invented pieces."""

import random
import re
from functools import cache

import pytest

from tests.statblocks.prose.pieces import feature
from tests.statblocks.prose.test_readings import WHOLE, read
from woundmark.statblocks.prose import tree
from woundmark.words.english import says

UNKNOWN = ["at dusk", "thrice", "blorp", "in the rain", "with a silver key", "against wizards", "on holy ground"]


@cache
def readings():
    rng = random.Random(21)
    return [read(text) for text in dict.fromkeys(feature(rng) for _ in range(400))]


def test_the_pieces_are_read():
    assert [ability.text for ability in readings() if ability.plays != "whole"] == []


def places_for_a_rule(text):
    """After any word, but for the places of flavour."""
    flavour = re.compile(r"(?:^The Toad|(?:Stress|Fear|HP) to|, you can|(?:an|standard) attacks?)$")
    return [found.end() for found in re.finditer(r"[\w)]+(?=[ ,.])", text) if not flavour.search(text[: found.end()])]


def test_unknown_words_never_leave_a_reading_whole_and_unchanged():
    rng, unchanged = random.Random(4), []
    for ability in readings():
        places = places_for_a_rule(ability.text)
        for place in rng.sample(places, 4):
            longer = read(f"{ability.text[:place]} {rng.choice(UNKNOWN)}{ability.text[place:]}")
            if longer.plays == "whole" and longer.parts == ability.parts:
                unchanged.append(longer.text)
    assert unchanged == []


def test_a_reading_is_read_back_from_its_english():
    examples = [read(pair.split("\n")[0]) for pair in WHOLE.strip().split("\n\n")]
    for ability in readings() + examples:
        english = says(ability.parts, ability.name, adversary=True)
        again = read(english)
        assert (again.parts, again.left) == (ability.parts, ()), english


@pytest.mark.parametrize(
    "piece", ["gain a Fear and ", "until they hop or ", "when it hops, ", "a hot target in ", "hop "]
)
def test_the_work_for_each_word_is_bounded(piece, monkeypatch):
    """A sentence past `MOST_WORDS` is not parsed, so no word costs more than one of the longest sentence does."""
    steps = []
    keep = tree._keep
    monkeypatch.setattr(tree, "_keep", lambda *step: (steps.append(1), keep(*step)))
    for words in (20, tree.MOST_WORDS - 5, 900):
        steps.clear()
        tree._parse.cache_clear()
        read(piece * (words // len(piece.split())))
        assert len(steps) <= 1_500 * min(words, tree.MOST_WORDS)
