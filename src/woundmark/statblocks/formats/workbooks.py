"""XLSX workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.cells import Merged, Unsaved
from woundmark.statblocks.formats import tables
from woundmark.statblocks.records import Record
from woundmark.text import printable, quoted

_TAGS_A_CELL = 4  # <c><v></v></c>
_FORMULA_OR_MERGE = re.compile(rb"<(?:\w+:)?(?:f|mergeCell)\b")


def from_workbook(data: bytes, notices: list[str]) -> Iterator[Record]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            sheets = _sheets(data)
    except OverLimit:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged part leads it to
        cause = printable(str(error).partition("\n")[0])
        raise BadInput(f"It is not a readable XLSX workbook ({cause}). Save it again, or as CSV.") from None
    for title, rows in sheets.items():
        if records := list(tables.from_rows(rows, f"sheet {quoted(title)}, row", notices)):
            yield from records
        elif any(rows):
            notices.append(f"The sheet {quoted(title)} has no stat blocks, and was passed over.")


def _check_size(archive: zipfile.ZipFile) -> None:
    # zipfile reads no more of a part than the size stated here.
    if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
        raise OverLimit(f"Unzipped, it is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    if sum(archive.read(part).count(b"<") for part in archive.infolist()) > _TAGS_A_CELL * limits.WORKBOOK_CELLS:
        raise OverLimit(f"It has more than about {limits.WORKBOOK_CELLS:,} cells. Split it, or save it as CSV.")


def _sheets(data: bytes) -> dict[str, list[list[Any]]]:
    _check_size(zipfile.ZipFile(io.BytesIO(data)))
    sheets: dict[str, list[list[Any]]] = {}
    rows = cells = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        sheets[sheet.title] = []
        for row in sheet.values:
            # A formatted cell far from the table brings every empty cell before it.
            rows, cells = rows + 1, cells + len(row)
            if rows > limits.ROWS or cells > limits.ROWS * limits.COLUMNS:
                size = f"{limits.ROWS:,} rows of {limits.COLUMNS} columns"
                raise OverLimit(f"It has more than {size}. Delete the empty ones around the table.")
            sheets[sheet.title].append(list(tables.trimmed(row)))
        # Read-only mode has no public way to these, and the other mode has no limits.
        with sheet._get_source() as source:  # type: ignore[attr-defined]
            _mark_formulas_and_merges(source.read(), sheets[sheet.title])
    return sheets


def _mark_formulas_and_merges(xml: bytes, rows: list[list[Any]]) -> None:
    """Both come from openpyxl as empty cells."""
    if not _FORMULA_OR_MERGE.search(xml):
        return
    row = covered = 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "row":
            row = int(element.get("r", row + 1))
            column = 0
            for cell in element:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                formula, saved = cell.findtext("{*}f"), cell.findtext("{*}v")
                if formula is not None and not saved and (saved is None or cell.get("t") != "str"):
                    _put(rows, row, column, Unsaved(formula))
            element.clear()
        elif tag == "mergeCell":
            left, top, right, bottom = range_boundaries(element.attrib["ref"])
            if not (left and top and right and bottom and top <= len(rows) and left <= len(rows[top - 1])):
                continue
            right, bottom = min(right, limits.COLUMNS), min(bottom, len(rows))
            if (covered := covered + right * (bottom - top + 1)) > limits.FILE_BYTES:
                raise OverLimit(f"Its merged cells cover more than {limits.FILE_BYTES:,} cells.")
            if (value := rows[top - 1][left - 1]) is not None:
                for below in range(top + 1, bottom + 1):
                    _put(rows, below, left, Merged(value, above=True))
                for beside in range(left + 1, right + 1):
                    _put(rows, top, beside, Merged(value, above=False))


def _put(rows: list[list[Any]], row: int, column: int, value: Any) -> None:
    if row <= len(rows) and column <= limits.COLUMNS:
        cells = rows[row - 1]
        cells += [None] * (column - len(cells))
        cells[column - 1] = value
