"""What holds of every reading, tried on features that are put together at random from invented pieces."""

import random
import re
from functools import cache

import pytest

from tests.statblocks.prose.test_readings import WHOLE, read
from woundmark.statblocks.prose import tree
from woundmark.words.english import says

PIECES = {
    "feature": [
        "<limit><price> to <move>",
        "<move>",
        "When <trigger>, you can <price> to <move>",
        "When <trigger>, <own>.",
        "When the Toad <meets>, the target <harm>.",
        "When the Toad <meets>, you can <price> to make the target Dizzy <until>. While Dizzy, they <burden>.",
        "The Toad <passive>.",
        "While the Toad <state>, it <passive>.",
        "When the Toad takes <type> damage, you can <price> to <defense>.",
        "When the Toad makes a successful standard attack, you can <price> to deal an extra <dice> damage.",
        "Countdown (Loop 3). When the Toad takes damage for the first time, activate the countdown. "
        "When it triggers, <move>",
    ],
    "move": [
        "make an attack against <whom>. On a success, the target <harm>.",
        "make a standard attack against <whom>. On a success, the target <harm> and <own>. On a failure, <own>.",
        "attack <whom>. On a hit, deal <dice> <type> damage. If the target marks HP, they become Vulnerable <until>.",
        "force <whom> to make <save>. On a failure, the target <harm>. On a success, they mark a Stress.",
        "force <whom> to make <save>. Targets who fail take <dice> <type> damage. Targets who succeed take half.",
        "make two standard attacks against a target.",
        "deal <dice> <type> damage to all PCs within <range>.",
        "summon <count> Cinder Newts.",
        "become Hidden until you attack.",
    ],
    "limit": ["", "Once per scene, ", "Twice per rest, "],
    "price": ["mark a Stress", "spend a Fear", "spend 2 Fear", "mark an HP"],
    "whom": ["a target within <range>", "all PCs within <range>", "up to three targets within <range>", "a PC"],
    "range": ["Melee range", "Very Close range", "Close range", "Far range"],
    "save": ["an Agility Reaction Roll", "a Presence Reaction Roll (14)", "a Strength or Finesse Reaction Roll"],
    "harm": [
        "marks <count> Stress",
        "loses a Hope",
        "becomes Restrained <until>",
        "has disadvantage on their next attack",
        "must lose a Hope or mark 2 Stress",
        "marks an Armor Slot",
    ],
    "own": ["you gain a Fear", "the Toad clears <count> HP", "the Toad becomes Hidden", "the Toad clears a Stress"],
    "trigger": [
        "the Toad <meets>",
        "a PC within <range> rolls with Fear",
        "an ally is defeated",
        "the Toad takes Severe damage",
        "the Toad is spotlighted",
        "a PC kicks the kiln",
    ],
    "meets": ["makes a successful attack", "deals Major or greater damage", "causes a target to mark HP"],
    "until": ["until they clear an HP", "until the end of the scene", "until they roll with Hope", "until they rest"],
    "burden": ["have disadvantage on attacks", "mark a Stress when they act", "can't clear HP", "are Vulnerable"],
    "passive": [
        "is resistant to <type> damage",
        "deals direct damage",
        "has advantage on attacks",
        "gains a +2 bonus to its Difficulty",
        "deals double damage to Restrained targets",
    ],
    "state": ["is Hidden", "is in its kiln", "has 2 or more marked HP"],
    "defense": ["halve the damage", "reduce the damage by <dice>", "take no damage", "mark 1 fewer HP"],
    "count": ["2", "3", "1d4"],
    "dice": ["1d6", "2d8+3", "3d12"],
    "type": ["physical", "magic"],
}
UNKNOWN = ["at dusk", "thrice", "blorp", "in the rain", "with a silver key", "against wizards", "on holy ground"]


def feature(rng, text="<feature>"):
    while "<" in text:
        text = re.sub(r"<(\w+)>", lambda found: rng.choice(PIECES[found[1]]), text)
    return text[0].upper() + text[1:]


@cache
def readings():
    rng = random.Random(21)
    return [read(text) for text in dict.fromkeys(feature(rng) for _ in range(400))]


def test_the_pieces_are_read():
    assert [ability.text for ability in readings() if ability.plays != "whole"] == []


def places_for_a_rule(text):
    """After any word, but for the places of flavour, and the words for when a stance is on, which the table judges."""
    flavour = re.compile(r"(?:^The Toad|(?:Stress|Fear|HP) to|, you can|(?:an|standard) attacks?|^While[^,]*)$")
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
