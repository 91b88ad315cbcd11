"""What can be tapped in the words that a feature leaves to the table."""

import pytest

from woundmark.words.taps import taps


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Spend 2 Fear to roll a d6.", [("price", "2", "fear"), ("dice", "d6", "")]),
        ("You can mark a Stress, and then the ox marks 1d4 HP.", [("price", "1", "stress"), ("marks", "1d4", "hp")]),
        ("Its rider must mark two Armor Slots.", [("marks", "2", "armor")]),
        ("If it limps, clear a Hit Point.", [("clears", "1", "hp")]),
        ("Onlookers take 2d8 + 3 direct magic damage.", [("damage", "2d8+3", "magic")]),
        ("On a failed Agility Reaction Roll (14), they slip.", [("reaction roll", "14", "agility")]),
        ("The hidden ox is Restrained by an odd20 rope.", [("condition", "", "Restrained")]),
    ],
)
def test_the_text_is_kept_whole_and_its_rules_are_found(text, found):
    assert "".join(tap.text for tap in taps(text)) == text
    assert [(tap.kind, tap.amount, tap.what) for tap in taps(text) if tap.kind != "words"] == found
