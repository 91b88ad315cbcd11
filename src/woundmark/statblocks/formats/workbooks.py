"""XLSX workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from openpyxl import load_workbook

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.formats import tables
from woundmark.statblocks.records import Record
from woundmark.text import printable, quoted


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


def _sheets(data: bytes) -> dict[str, list[Sequence[Any]]]:
    # zipfile reads no more of a part than the size stated here.
    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.FILE_BYTES:
        raise OverLimit(f"Unzipped, it is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    sheets: dict[str, list[Sequence[Any]]] = {}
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
            sheets[sheet.title].append(tables.trimmed(row))
    return sheets
