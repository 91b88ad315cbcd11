import pytest

from woundmark import DAGGERHEART
from woundmark.statblocks import Reading


@pytest.mark.parametrize("space", [" ", "\xa0"], ids=["spaces", "no-break spaces"])
@pytest.mark.parametrize(("opening", "closing"), [("**_", "_**"), ("***", "***"), ("**", "**"), ("_", "_")])
def test_a_tier_line_is_read_in_any_emphasis(opening, closing, space):
    note = (
        f"# Cloud of Gnats\n\n{opening}Tier 2 Horde (9/HP).{closing} _A whining smudge._\n\n"
        "- **Difficulty:** 11 | **Thresholds:** 5/12 | **HP:** 4\n"
    )
    reading = Reading(DAGGERHEART)
    reading.add(note.replace(" ", space).encode(), "note.md")
    [gnats] = reading.creatures
    assert (gnats.name, gnats.tier, gnats.role) == ("Cloud of Gnats", 2, "Horde (9/HP)")
    assert gnats.description == "A whining smudge."
