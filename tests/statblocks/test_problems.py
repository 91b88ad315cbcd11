import datetime
import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.statblocks.shapes import FILES, FLAT, read, refusal, workbook
from woundmark import limits
from woundmark.errors import WoundmarkError


@pytest.mark.parametrize("date", ["15-Aug", "8/15/2025", "2025-08-15", "45884"])
def test_thresholds_turned_into_a_date(date):
    message = refusal(f"Name,HP,Thresholds\n\nImp,2,{date}", "foes.csv")
    assert 'foes.csv, row 3 (Imp): "Thresholds": A spreadsheet has turned it into a date' in message


def test_a_date_cell():
    assert "into a date" in refusal(workbook([["Name", "HP", "Thresholds"], ["Imp", 2, datetime.date(2025, 8, 15)]]))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'Name,HP\nImp,"1,000"', "whole number"),
        ("a.csv", 'Name,HP,Description\nImp,2,"Rude\nElf,3,Tall\n', "never closed"),
        ("a.csv", "Name,HP\nImp,2,3", "under no heading"),
        ("a.csv", "Name,HP,Hit Points\nImp,2,3", "mean the same"),
        ("a.csv", "Name,HP,Thresholds\nImp,2,9/4", "above Severe"),
        ("a.csv", "Name,HP,Attack\nImp,2,+3", "no damage"),
        ("a.csv", "Name,HP\nImp,2\nimp,3", "the two differ"),
        ("a.csv", "Name,Tier,Base Score\nCoat,1,3", "no stat block"),
        ("a.yaml", "name: Imp\nhp: 2\nname: Elf\nhp: 3", "mean the same"),
        ("a.yaml", "name: [Imp", "well-formed YAML"),
        ("a.yaml", "&a [*a]", "complete anchor"),
        ("a.json", '[{"name": "Imp", "hp": 2}, {"name": "Elf", "atk": 1, "damage": "d6"}]', "Elf needs HP"),
        ("a.json", '{"name": "Imp", "hp": 2, "hp": 3}', "mean the same"),
        ("a.json", '{"woundmark": 1, "game": "aspect"}', "this campaign is daggerheart"),
        ("a.json", '{"woundmark": 1, "game": "daggerheart", "creatures": [{}]}', "record 1"),
        ("a.md", "```daggerheart\nname: Imp\nhp: [2\n```", "block at line 1"),
        ("a.xlsx", b"PK\x03\x04 and no more", "not a readable XLSX"),
        ("a.pdf", b"%PDF", "paste its text"),
    ],
)
def test_nothing_is_guessed(name, content, cause):
    assert cause in refusal(content, name)


def test_every_problem_is_listed():
    reading = read("Name,HP,Stress\nImp,two,lots\nElf,3,1\nOrc,-1,1")
    assert (len(reading.problems), [c.name for c in reading.creatures]) == (3, ["Elf"])


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("Name,HP,,Loot\nImp,1,x,gold", '"column 3" and "Loot"'),
        ('{"name": "Imp", "hp": 1, "id": 7, "loot": "gold"}', 'not read: "loot".'),
        ("Name,HP\nImp,1\nTotal,1", "as a sum"),
        ('[{"name": "Imp", "hp": 1}, {"name": "Elf"}]', 'no HP: "Elf"'),
        ("IMP\nTier 1 Minion\nHP: 1\nSOOT MOTH\nTier 1 Minion\nThe copy stops here", 'no HP: "SOOT MOTH"'),
        ("Name,HP\nImp,1\nImp,1", "there twice"),
        ("Name,HP\nImp,3", "no thresholds"),
    ],
)
def test_nothing_is_dropped_in_silence(content, notice):
    reading = read(content)
    reading.check()
    assert [c.name for c in reading.creatures] == ["Imp"]
    assert notice in reading.notices[0]


def zip_bomb():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.FILE_BYTES + 1))
    return data.getvalue()


def alias_bomb():
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("a.csv", lambda: bytes(limits.FILE_BYTES + 1), "bytes a file"),
        ("a.csv", lambda: "Name,HP" + "\n" * (limits.ROWS + 1), "rows"),
        ("a.csv", lambda: "Name,HP" + ",x" * limits.COLUMNS, "columns"),
        ("a.json", lambda: "[" * 33 + "]" * 33, "nested"),
        ("a.json", lambda: "[" * 200_000, "nested"),
        ("a.json", lambda: json.dumps(FLAT | {"description": "x" * (limits.PROSE + 1)}), "longer"),
        ("a.json", lambda: json.dumps(FLAT | {"feats": ["A: b"] * (limits.ABILITIES + 1)}), "number of features"),
        ("a.yaml", lambda: "- " * 200_000, "nested"),
        ("a.yaml", lambda: "- &a0 []\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(40)), "nested"),
        ("a.yaml", alias_bomb, "aliases"),
        ("a.md", lambda: f"---\nhp: 1\n{alias_bomb()}---\n", "aliases"),
        ("a.xlsx", zip_bomb, "Unzipped"),
    ],
)
def test_limits(name, make, limit):
    assert limit in refusal(make(), name)


JUNK = st.text(max_size=4) | st.sampled_from([*'\n|:"[{*_#-\0', "```", "---\n", "HP: ", "Tier 1 Solo\n", "!!bool "])


@given(st.sampled_from(list(FILES)), st.lists(st.tuples(st.integers(0, 500), st.integers(0, 9), JUNK), max_size=6))
def test_a_damaged_file_is_read_or_refused(name, edits):
    text = FILES[name]
    for start, length, junk in edits:
        text = text[:start] + junk + text[start + length :]
    with suppress(WoundmarkError):
        read(text, name).check()
