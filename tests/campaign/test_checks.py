"""A check with no Difficulty, which the GM keeps secret or sets afterwards."""

from woundmark.campaign import Player
from woundmark.campaign import commands as c
from woundmark.web.log import shown


def countdowns(table):
    with table.reading() as state:
        return [each.left for each in state.scene().countdowns]


def test_it_gives_fear_and_ticks_what_any_roll_would(table):
    table.execute(c.Countdown("add", "Tide", 5))
    table.execute(c.Countdown("add", "Ritual", 5, kind="progress"))
    entry = table.execute(
        c.Check(("brak",), trait="agility", rolled="14 fear"), player=Player(table.creature("brak").id)
    )
    assert entry.lines[0] == "Brak rolls Agility: 14 with Fear → the GM says whether it succeeds."
    assert shown(entry).in_short == "Brak rolls with Fear.\nRolled 14 · Fear +1 · Countdown “Ritual” is left to the GM"
    assert (entry.results[0].success, countdowns(table)) == (None, [4, 5])
    entry = table.execute(c.Check(("brak",), rolled="critical"))
    assert (entry.results[0].success, countdowns(table)) == (True, [3, 2])


def test_what_hangs_on_its_success_is_offered_and_never_guessed(table):
    for line in (
        "Glee: when it rolls, only success, gains 1 token",
        "Gloom: when it rolls, only failure, gains 1 token",
        "Nerve: when it rolls, unless failure, gains 1 token",
        "Dread: when it rolls, only failure/fear, gains 1 token",
        "Again: costs 1 stress, only failure, reroll",
    ):
        table.execute(c.Feature("brak", "add", line))
    table.execute(c.Check(("brak",), dice=(3, 9)))
    brak = table.creature("brak")
    assert [each.name for each in brak.abilities if each.tokens] == ["Dread"]
    assert [each.name for each in brak.offers] == ["Again"]
    [result] = table.execute(c.Use("brak", "again", dice=(11, 9))).results
    assert (result.total, result.success) == (20, None)
