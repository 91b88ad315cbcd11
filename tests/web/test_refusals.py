"""Each rewording for the page is tried on a real refusal, so that none outlives its message."""

import re

import pytest

from woundmark import DAGGERHEART, Sheet, WoundmarkError
from woundmark.campaign import Campaign
from woundmark.campaign import commands as c
from woundmark.odds.prepare.suggesting.notes import _scale
from woundmark.web.refusals import _FOR_A_PAGE, plain, without_commands


def refusals():
    with Campaign.create(None, DAGGERHEART) as table:

        def refusal(command, **options):
            with pytest.raises(WoundmarkError) as caught:
                table.execute(command, **options)
            return str(caught.value)

        features = ("Finish: attack, 1d4 phy, if target is vulnerable",)
        table.execute(c.Add(Sheet("Brak", "guardian", attack="d8 phy", features=features)))
        table.execute(c.Add(Sheet("Ogre", adversary=True, hp=9, evasion=13, attack="1d4 phy")))
        table.execute(c.Attack("brak", "ogre", rolled="9 hope"))
        yield refusal(c.Attack("brak", "ogre", rolled=9))
        yield refusal(c.Attack("brak", ""))
        yield refusal(c.Use("brak", "finish", ("ogre",)))
        yield refusal(c.Undo(), seen=1)
        yield refusal(c.Undo(2))
        table.execute(c.Undo())
        yield refusal(c.Undo(3))
        table.execute(c.Mark("brak", 1))
        yield refusal(c.Redo())


def test_every_rewording_changes_a_real_refusal_and_no_entry_number_is_left():
    unused = {pattern for pattern, _ in _FOR_A_PAGE}
    for message in refusals():
        assert plain(message) != message and not re.search(r"[Ee]ntry \d", plain(message))
        for pattern, instead in _FOR_A_PAGE:
            message, times = re.subn(pattern, instead, message)
            if times:
                unused.discard(pattern)
    assert unused == set()


def test_a_suggestions_note_names_no_command():
    troll, imp = (_scale(DAGGERHEART.adversary(name, hp=1), 2) for name in ("Bell Troll", "Imp"))
    assert without_commands(f"Or run {troll}, and ask.") == "Or scale Bell Troll to tier 2 on its own page, and ask."
    assert without_commands(f"Or run {troll} and {imp}.") == "Or scale Bell Troll and Imp to tier 2 on their own pages."
