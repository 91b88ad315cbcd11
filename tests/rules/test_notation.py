"""Every ability prints as a line that reads back as it, and a line that cannot be read says where."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.rules.lines import readable
from woundmark import DAGGERHEART, BadInput, ruleset
from woundmark.rules.notation import print_ability, read_ability


@pytest.mark.parametrize("game", ["daggerheart", "aspect"])
def test_any_printed_ability_reads_back_equal(game):
    rules = ruleset(game)
    for line in readable(game, 600):
        ability = read_ability(rules, line)
        assert read_ability(rules, print_ability(ability)) == ability, line


def test_the_largest_number_is_not_taken_for_all():
    for line in ("Doom: 9999 magic", "Mend: clear all hp"):
        ability = read_ability(DAGGERHEART, line)
        assert read_ability(DAGGERHEART, print_ability(ability)) == ability


def test_an_amount_that_is_the_default_is_not_stored():
    assert b"amount" not in msgspec.json.encode(read_ability(DAGGERHEART, "Shell: step down 1, only physical"))


def test_a_mangled_line_is_read_or_refused():
    random, lines = Random(1), readable("daggerheart", 600)
    for line in lines:
        at, junk = random.randrange(len(line)), random.choice([*'()"|:,$&+-/ 9²ß٣', "", " or ", " if ", " per ", "$0"])
        mangled = line[:at] + junk + line[at + random.randrange(4) :]
        with suppress(BadInput):
            ability = read_ability(DAGGERHEART, mangled)
            assert read_ability(DAGGERHEART, print_ability(ability)) == ability, mangled


@pytest.mark.parametrize(
    ("clauses", "word", "nearest"),
    [
        ("costs 1 stres, attack, 1d6 phy", "stres", "stress"),
        ("atack, 1d6 phy", "atack", "attack"),
        ("attack, 1d6 phisical", "phisical", "physical"),
        ("when it hitts, gain 1 fear", "hitts", "hits"),
        ("agilty reaction, 1d6 mag", "agilty", "agility"),
        ("damage +1d6 per teir", "teir", "tier"),
        ('makes "Odd" (when it rolls, self, target Marsk 1 hp)', "Marsk", "mark"),
        ("halve, once per sesion", "sesion", "session"),
    ],
)
def test_a_mistake_is_pointed_at(clauses, word, nearest):
    with pytest.raises(BadInput) as refusal:
        read_ability(DAGGERHEART, f"Gift: {clauses}")
    message, shown, mark = str(refusal.value).splitlines()
    assert nearest in message.partition("Did you mean")[2]
    assert shown[mark.index("^") : len(mark)] == word
