"""House rules as people add to them and mistype them, and what the log says of a change."""

from pathlib import Path

import pytest

from woundmark import BadInput, house_rules

POLE = '[weapons]\npole = "attack, d8+2 phy"\n'
MONK = "[classes.monk]\nhp = 6\nevasion = 11\n"


@pytest.mark.parametrize("before", [POLE, MONK, '[presets]\nbark = "reduce 2"\n', "[armor]\n"])
def test_a_rule_added_at_the_end_is_a_rule(before):
    added = 'Massive = "characters"\nhalves = "down"\nvulnerability = 3\ntypes = ["void"]\ngame = "daggerheart"'
    rules = house_rules(before + added)
    assert (rules.massive, rules.halves, rules.vulnerability, rules.types[-1]) == ("characters", "down", 3, "void")
    assert rules.book == house_rules(before).book


def test_a_preset_may_still_be_called_massive():
    rules = house_rules('[presets]\nmassive = "evasion -2"')
    assert (rules.massive, rules.presets["massive"]) == ("off", "evasion -2")


def test_a_row_may_repeat_its_name():
    named = house_rules('weapons.pole = "Pole: attack, d8+2 phy"\npresets.bark = "Bark: reduce 2"')
    assert (named.book.weapons["pole"].line, named.presets["bark"]) == ("attack, d8+2 phy", "reduce 2")


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("halves = down", "line 1 .* need quotation marks.\n  halves = down"),
        ("\nhalves = “down”", "line 2 .* straight quotation marks"),
        (POLE + POLE, r"line 3 .* given twice.*\n  \[weapons\]"),
        ("massive = true\nmassive = false", "line 2 .* given twice"),
        ('types = ["void"', "line 1 .* closing bracket"),
        ('massive = "all"', '"massive" must be true, false or "characters"'),
        ('types = "void"', '"types" must be a list'),
        ('weapons = "pole"', r'"weapons" must be a line \[weapons\]'),
        (POLE + "masive = true", r'"masive" under \[weapons\].* Any other rule goes at the top'),
        ('classes.monk = { hp = "6", evasion = 9 }', '"monk" in the house rules: "hp" must be a whole number'),
        ("armor.bark.slots = 2", '"bark" in the house rules: "thresholds" is missing'),
        ("vulnerability = " + "9" * 5000, "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_explained(toml, said):
    with pytest.raises(BadInput, match=said):
        house_rules(toml)


def changed(cli, toml):
    Path("ours.toml").write_text(toml)
    return cli("rules ours.toml")


def test_the_log_names_only_the_rules_that_have_gone(cli):
    cli("new")
    changed(cli, POLE)
    assert "no longer" not in changed(cli, f'# ours\n{POLE}massive = true\ntypes = ["void"]\n{MONK}')
    said = changed(cli, f'types = ["void", "rot"]\n{MONK}')
    assert "The earlier house rules for massive and pole no longer apply." in said
    assert "The rules are now Daggerheart." in said  # with Massive off again


def test_the_log_says_how_far_fear_really_moved(cli):
    cli("add Oda --class rogue", "fear set 7", "fear gain 4")
    assert "Fear +1: the GM has 12." in cli("fear gain 5")
    assert "Fear stays at 12." in cli("fear gain 1")
    assert "Fear +5: the GM has 12." in cli("undo 3", "log")
