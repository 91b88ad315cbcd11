"""Whatever the text, the reader does not fail, and its line reads back as the same parts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.statblocks.prose.test_readings import UNPLAYED, WHOLE
from woundmark import ASPECT, DAGGERHEART, limits
from woundmark.rules.notation import print_parts, read_parts
from woundmark.statblocks.prose import read_feature

TEXTS = [pair.split("\n")[0] for pair in WHOLE.strip().split("\n\n")] + UNPLAYED
AWKWARD = ['"', "(", ")", "|", "$1", "@1", "~", "0", "999", "0d6", "d1", "٣", "İx", "\x00", "or", "if", "not", "until"]
WORDS = st.sampled_from(AWKWARD + " ".join(TEXTS).split()) | st.text(max_size=4)


def check(rules, name, text):
    ability = read_feature(rules, "Kiln Toad", name, "", text)[0]
    assert ability.text == text
    assert not ability.parts or read_parts(rules, print_parts(ability.parts)) == ability.parts


@given(
    st.sampled_from([DAGGERHEART, ASPECT]), WORDS, st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3), st.data()
)
def test_spliced_sentences(rules, name, texts, data):
    words = " ".join(texts).split()
    for _ in range(3):
        place = data.draw(st.integers(0, len(words)))
        words[place : place + 1] = data.draw(st.lists(WORDS, max_size=2))
    check(rules, name, " ".join(words))


@pytest.mark.parametrize("piece", ["when ", "until or ", "(", "9", "Gain a Fear. ", "When it hits, gain a Fear. "])
def test_the_longest_text(piece):
    check(DAGGERHEART, "Move", (piece * limits.PROSE)[: limits.PROSE])
