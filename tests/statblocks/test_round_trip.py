"""Whatever is exported imports again."""

from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.statblocks.shapes import one, read, refusal
from woundmark import DAGGERHEART, limits
from woundmark.errors import OverLimit, WoundmarkError
from woundmark.rules import Note, Sheet
from woundmark.statblocks import Reading, to_csv, to_json

AWKWARD = ["<Boss>", "Total", "IMP", "**Imp**", "[[Imp]]", "<b>x</b>", "None", "-", "=1+1", "'=1", 'a "b", c', "Name",
           "HP", "Armor", "Event", "hero", "a &amp; b", "_x_", "8.0", "\ue541", "Hop (Action)", "a|b;c"]  # fmt: skip
TEXT = st.sampled_from(AWKWARD) | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12)
NUMBER = st.integers(1, 12)
EITHER = {
    "name": TEXT,
    "hp": NUMBER,
    "stress": st.integers(0, 9),
    "evasion": NUMBER,
    "thresholds": st.sampled_from(["none", "4/none", "12/14", "8/8"]),
    "description": st.none() | TEXT,
    "features": st.lists(st.sampled_from(["Ward: major +4", "Hide: severe +3", "Ash: resist magic"]), unique=True),
    "attack": st.sampled_from([None, "1d8+2 phy", "BITE: 3 mag, -1 to hit, direct"]),
    "notes": st.lists(st.builds(Note, TEXT, TEXT), max_size=2),
}
SHEETS = st.builds(
    Sheet, adversary=st.just(True), role=st.none() | TEXT, tier=st.none() | NUMBER, **EITHER
) | st.builds(Sheet, level=st.integers(1, 10), character_class=st.sampled_from([None, "bard"]), **EITHER)


@pytest.mark.parametrize(("write", "name"), [(to_json, "a.json"), (to_csv, "a.csv")])
@given(sheet=SHEETS, bonus=st.integers(1, 9))
def test_any_creature_comes_back_the_same(write, name, sheet, bonus):
    try:
        creature = DAGGERHEART.creature(sheet)
    except WoundmarkError:
        assume(False)
    creature = DAGGERHEART.edit(creature, Sheet(features=[f"Blessing: major +{bonus}"]))
    assert one(write([creature], DAGGERHEART), name) == creature


def test_only_a_bonus_puts_major_above_severe():
    assert str(one("Name,HP,Major,Severe,Effects\nImp,3,16,14,Ward: major +4").thresholds) == "16/14"
    assert "above Severe" in refusal("Name,HP,Major,Severe\nImp,3,16,14")


def test_awkward_names_in_anyones_table():
    assert [c.name for c in read("Name,Type,HP\n<Boss>,Solo,3\nTotal,Solo,2\nTotal,,5").creatures] == [
        "<Boss>",
        "Total",
    ]


@pytest.mark.parametrize(("write", "name"), [(to_json, "a.json"), (to_csv, "a.csv")])
def test_an_export_may_be_larger_than_other_files(monkeypatch, write, name):
    imps = [DAGGERHEART.adversary(f"Imp {number}", hp=1, thresholds="none") for number in range(9)]
    Path(name).write_text(write(imps, DAGGERHEART), encoding="utf-8-sig")
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    reading = Reading(DAGGERHEART)
    reading.add_path(Path(name))
    assert reading.creatures == imps
    monkeypatch.setattr(limits, "IMPORT_BYTES", 200)
    with pytest.raises(OverLimit, match="too large to import again"):
        write(imps, DAGGERHEART)


BOTH = pytest.mark.parametrize(("write", "name"), [(to_json, "a.json"), (to_csv, "a.csv")])


@BOTH
def test_a_correction_outlasts_export_and_import(write, name):
    imp = one(
        'Name,HP,Thresholds,Damage,Features\nImp,3,4/8,1d6 phy,"Hide - Passive: When it takes damage, reduce it by 2.\n'
        'Spit - Action: Mark a Stress to deal 1d4 magic damage to a target."'
    )
    for line in ('Hide: reduce 5, left "it sheds"', "Fury: damage +2", "Guard: evasion +1, stance"):
        imp = DAGGERHEART.add_feature(imp, line).target
    assert one(write([imp], DAGGERHEART), name) == imp


@BOTH
def test_an_environment_comes_back_the_same(write, name):
    bog = one('Name,Kind,Difficulty,Features\nBog,environment,12,"Gas - Action: All PCs in Far mark a Stress."')
    assert (bog.environment, bog.evasion, bog.abilities[0].plays) == (True, 12, "whole")
    assert one(write([bog], DAGGERHEART), name) == bog


@BOTH
@pytest.mark.parametrize("arms", [{"weapon": "broadsword", "secondary": "round shield"}, {"attack": "Axe: d10+3 phy"}])
def test_a_whole_sheet_comes_back_the_same(write, name, arms):
    ann = DAGGERHEART.character(
        "Ann", "guardian", subclass="stalwart", ancestry="giant", traits="agility +1", spellcast="instinct",
        level=3, armor="chainmail", features=["whirlwind", "Tough: hp slots +1"], **arms,
    )  # fmt: skip
    back = one(write([ann], DAGGERHEART), name)
    assert sorted(back.abilities, key=str) == sorted(ann.abilities, key=str)
    assert replace(back, abilities=(), build=ann.build) == replace(ann, abilities=())
    assert to_csv([back], DAGGERHEART) == to_csv([ann], DAGGERHEART)


def test_what_the_book_lacks_is_named_and_the_rest_comes_in():
    reading = read("Name,Class,Subclass,Ancestry\nAnn,guardian,Lamplighter,giant")
    assert reading.creatures[0].build.ancestry.casefold() == "giant"
    assert any('lacks: subclass "Lamplighter"' in notice for notice in reading.notices)
