"""Rows under a header: CSV, tab-separated text and workbooks."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.fields import FIELD_OF, NUMBERED_NOTE, Record, core_count, squeezed
from woundmark.text import listed, quoted

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_HEADER_WITHIN = 30  # rows


def from_text(text: str, notices: list[str]) -> Iterator[Record]:
    """The separator is whichever one gives the best header."""

    def reader(source: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(source, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)

    def score(separator: str) -> int:
        return max(map(_header_score, islice(reader(text[:20_000], separator), _HEADER_WITHIN)), default=0)

    try:
        if score(best := max(",;\t|", key=score)):
            yield from from_rows(reader(text, best), "row", notices)
    except csv.Error as error:
        raise BadInput(f"It is not well-formed CSV: {error}. Look for a quotation mark that is never closed.") from None


def from_workbook(data: bytes, notices: list[str]) -> Iterator[Record]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.FILE_BYTES:
            raise OverLimit(f"Unzipped, it is larger than the limit of {limits.FILE_BYTES:,} bytes.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            sheets, budget = {}, limits.ROWS + 1
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                rows = sheets[sheet.title] = [_trimmed(row) for row in islice(sheet.values, budget)]
                if (budget := budget - len(rows)) <= 0:
                    raise OverLimit(f"It has more than {limits.ROWS:,} rows. Delete the empty ones at its end.")
    except OverLimit:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged part leads it to
        raise BadInput(f"It is not a readable XLSX workbook ({error}). Save it again, or as CSV.") from None
    for title, rows in sheets.items():
        if records := list(from_rows(rows, f"sheet {quoted(title)}, row", notices)):
            yield from records
        elif any(rows):
            notices.append(f"The sheet {quoted(title)} has no stat blocks, and was passed over.")


def from_rows(rows: Iterable[Sequence[Any]], where: str, notices: list[str], first: int = 1) -> Iterator[Record]:
    header: list[str] = []
    for number, row in enumerate(rows, first):
        cells = [_cell(cell) for cell in _trimmed(row)]
        if number - first >= limits.ROWS:
            raise OverLimit(f"It has more than {limits.ROWS:,} rows.")
        if not any(cell not in (None, "") for cell in cells):
            continue
        if header and cells[: len(header)] != header:
            lost = [cell for label, cell in zip_longest(header, cells) if label is None and cell not in (None, "")]
            problem = f"{quoted(str(lost[0]))} is under no heading. Is there a separator too many?" if lost else ""
            yield Record(f"{where} {number}", dict(zip(header, cells, strict=False)), problem)
        elif not header and _header_score(cells):
            header = _header(cells, notices)


def _header_score(cells: Sequence[Any]) -> int:
    fields = {FIELD_OF.get(squeezed(cell)) for cell in cells[: limits.COLUMNS] if isinstance(cell, str)}
    return len(fields) if "name" in fields and core_count(fields) else 0


def _header(cells: list[Any], notices: list[str]) -> list[str]:
    header = ["" if cell is None else str(cell) for cell in cells]
    while not header[-1]:
        header.pop()
    seen: dict[str, str] = {}
    for label in header:
        if (field := FIELD_OF.get(squeezed(label))) in seen and field != "notes":
            raise BadInput(
                f"The columns {quoted(seen[field])} and {quoted(label)} mean the same. Rename or delete one."
            )
        seen[field or ""] = label
    known = [FIELD_OF.get(squeezed(label)) or NUMBERED_NOTE.fullmatch(squeezed(label)) for label in header]
    if unread := [quoted(label) for label, field in zip(header, known, strict=True) if label and not field]:
        notices.append(f"These columns mean nothing to woundmark, and were not read: {listed(unread)}.")
    return header


def _trimmed(row: Sequence[Any]) -> Sequence[Any]:
    if any(row[limits.COLUMNS :]):
        raise OverLimit(f"It has more than {limits.COLUMNS} columns.")
    return row[: limits.COLUMNS]


def _cell(cell: Any) -> Any:
    """Without the apostrophe that keeps text from being a formula."""
    if not isinstance(cell, str):
        return cell
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(FORMULA_STARTS) else cell
