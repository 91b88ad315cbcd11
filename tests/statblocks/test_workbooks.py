import io

from openpyxl import load_workbook

from tests.statblocks.shapes import printed, read, refusal, workbook


def merged(rows, *ranges):
    book, data = load_workbook(io.BytesIO(workbook(rows))), io.BytesIO()
    for cells in ranges:
        book.worksheets[1].merge_cells(cells)
    book.save(data)
    return read(data.getvalue())


def test_a_formula_with_no_saved_value_is_refused():
    message = refusal(workbook([["Name", "HP", "Stress"], ["Imp", 2, "=B2+1"]]))
    assert '(Imp): "Stress": Its formula, "=B2+1", has no saved value' in message


def test_a_cell_merged_down_counts_for_every_row():
    reading = merged([["Tier", "Name", "HP"], [2, "Imp", 1], [None, "Elf", 1]], "A2:A3")
    assert [(c.name, c.tier) for c in reading.creatures] == [("Imp", 2), ("Elf", 2)]


def test_a_name_merged_down_makes_its_rows_one():
    rows = [
        ["Name", "HP", "Thresholds", None, "Feature"],
        [None, None, "Major", "Severe"],
        ["Imp", 3, 4, 8, "Hop: Far."],
        [None, None, None, None, "Skip: Near."],
    ]
    (imp,) = merged(rows, "A1:A2", "C1:D1", "A3:A4", "B3:B4").creatures
    assert (str(imp.thresholds), [note.name for note in printed(imp)]) == ("4/8", ["Hop", "Skip"])


def test_a_cell_merged_across_is_pointed_out():
    assert "merged across columns" in merged([["Name", "HP", "Stress"], ["Imp", 1]], "B2:C2").notices[0]
