"""A stored character keeps a preset's old line until the GM reads it again."""

from woundmark import Sheet
from woundmark.campaign import commands as c

HOUSE = '[presets]\nWard = "{}"\nTonic = "consumable, clears {} hp"'


def test_rereading_updates_presets_and_keeps_what_was_typed_or_used(table):
    table.execute(c.SetRules(toml=HOUSE.format("evasion +1", 1)))
    features = ("Ward", "Tonic", "Tonic", "Tonic", "Get Back Up: reduce 1")
    table.execute(c.Add(Sheet("Ann", "rogue", weapon="dagger", to_hit=7, features=features)))
    table.execute(c.Use("Ann", "tonic"))
    table.execute(c.SetRules(toml=HOUSE.format("evasion +3", 2)))
    before = table.creature("Ann")
    told = str(table.execute(c.Reread()))
    after = table.creature("Ann")
    changed = [new for old, new in zip(before.abilities, after.abilities, strict=True) if old != new]
    assert (before.evasion, after.evasion, [each.name for each in changed]) == (13, 15, ["Ward", "Tonic"])
    assert (changed[1].limit, changed[1].used) == ((3, "consumable"), 1)
    assert "Ann: Ward has changed" in told
    table.execute(c.Undo())
    assert table.creature("Ann") == before
