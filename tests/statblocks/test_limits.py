"""An import that will be refused reads no feature first."""

import json

import pytest

from tests.statblocks.shapes import FILES, FLAT, ROWS, read, refusal, workbook
from woundmark import DAGGERHEART, limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks import Reading, collecting


def toads(count, start=0):
    return [FLAT | {"name": f"Toad {number}"} for number in range(start, start + count)]


@pytest.fixture
def made(monkeypatch):
    """The names of the records that were made into creatures."""
    names, creature_of = set(), collecting.creature_of

    def watched(record, *others, **options):
        names.add(record.name)
        return creature_of(record, *others, **options)

    monkeypatch.setattr(collecting, "creature_of", watched)
    return names


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("IMPORT_CREATURES", 5, "5 creatures"),
        ("IMPORT_FEATURES", 5, "5 features"),
        ("IMPORT_PROSE", 200, "200 characters"),
        ("IMPORT_BYTES", 1000, "1,000 bytes"),
    ],
)
def test_a_second_file_that_passes_a_limit(monkeypatch, made, limit, most, cause):
    monkeypatch.setattr(limits, limit, most)
    reading = Reading(DAGGERHEART)
    reading.add(json.dumps(toads(3)).encode(), "a.json")
    with pytest.raises(OverLimit, match=cause):
        reading.add(json.dumps(toads(3, 3)).encode(), "b.json")
    assert not made


@pytest.mark.parametrize(("last", "cause"), [({"hp": "many"}, "whole number"), ({"name": "Toad 2", "hp": 9}, "differ")])
def test_a_large_import_looks_at_the_likely_problems_first(monkeypatch, made, last, cause):
    monkeypatch.setattr(limits, "IMPORT_CHECKED_WHOLE", 5)
    reading = read(json.dumps([*toads(9), FLAT | last]))
    with pytest.raises(BadInput, match=cause) as refused:
        reading.check()
    assert (len(made), refused.value.needs) == (1, "skip_bad")
    reading.check(skip_bad=True)
    assert len(reading.creatures) == 9


@pytest.mark.parametrize(
    ("limit", "name", "content", "cause"),
    [
        ("JSON_VALUES", "a.json", FILES["flat.json"], "3 values"),
        ("LOOSE_VALUES", "a.json", "[[], [], [], []]", "outside any stat block"),
        ("CELLS", "a.csv", FILES["table.csv"], "3 cells"),
        ("WORKBOOK_CELLS", "a.xlsx", workbook(ROWS), "3 cells"),
        ("TEXT_CHARACTERS", "a.yaml", "name: Imp", "3 characters"),
        ("TEXT_LINES", "a.txt", "a\n" * 4, "3 lines"),
        ("TEXT_LABELS", "a.txt", "HP: 1 | " * 4, "3 labels"),
        ("MARKDOWN_BLOCKS", "a.md", "> > > > HP: 1", "3 paragraphs"),
    ],
    ids=lambda value: value if str(value).isupper() else "",
)
def test_each_format_is_measured_before_it_is_parsed(monkeypatch, limit, name, content, cause):
    monkeypatch.setattr(limits, limit, 3)
    assert cause in refusal(content, name)


def test_a_number_too_long_for_python_is_refused_in_plain_words():
    assert "thousands of digits" in refusal('{"name": "Toad", "hp": %s}' % ("9" * 5000), "toad.json")
