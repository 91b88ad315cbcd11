"""Rows under a header, and the CSV and tab-separated text that holds them."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.fields import CORE, field_of
from woundmark.statblocks.records import Record, labelled
from woundmark.text import quoted

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS, _HEADER_WITHIN_CHARACTERS = 30, 20_000
_TOTALS = ("total", "totals", "sum", "average")


def from_text(text: str, notices: list[str]) -> Iterator[Record]:
    """The separator is whichever one gives the best header."""
    top = _lines(text[:_HEADER_WITHIN_CHARACTERS])

    def score(separator: str) -> int:
        rows = csv.reader(top, delimiter=separator, skipinitialspace=True)
        return max(map(_header_score, islice(rows, _HEADER_WITHIN_ROWS)), default=0)

    best = max(_SEPARATORS, key=score)
    if score(best):
        yield from from_rows(_rows(_lines(text), best), "row", notices)


def from_rows(rows: Iterable[Sequence[Any]], where: str, notices: list[str], first: int = 1) -> Iterator[Record]:
    """Rows above a header are a title. A later header starts another table."""
    header: list[str] = []
    for number, row in enumerate(rows, first):
        if number - first >= limits.ROWS:
            raise OverLimit(f"It has more than {limits.ROWS:,} rows.")
        cells = [_unescaped(cell) for cell in trimmed(row)]
        if _header_score(cells):
            header = [str(cell or f"column {column}") for column, cell in enumerate(cells, 1)]
        elif header and any(cell not in (None, "") for cell in cells):
            record = Record.of(f"{where} {number}", labelled(zip(header, cells, strict=False)))
            if extra := [cell for cell in cells[len(header) :] if cell not in (None, "")]:
                record.problems.append(f"{quoted(str(extra[0]))} is under no heading. Is there a separator too many?")
            if record.name.casefold().rstrip(":") in _TOTALS:
                notices.append(f"The {quoted(record.name)} in {record.place} was passed over, as a sum of the rest.")
            else:
                yield record


def trimmed(row: Sequence[Any]) -> Sequence[Any]:
    """Without the empty cells at its end."""
    if any(row[limits.COLUMNS :]):
        raise OverLimit(f"It has more than {limits.COLUMNS} columns.")
    end = min(len(row), limits.COLUMNS)
    while end and row[end - 1] in (None, ""):
        end -= 1
    return row[:end]


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for row in reader:
            # A stray quotation mark is harmless within a line. Left open, it swallows the rows below.
            if reader.line_num > start + 1:
                next(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            start = reader.line_num
            yield row
    except csv.Error as error:
        cure = "Look for a quotation mark that is never closed."
        raise BadInput(f"It is not well-formed CSV from line {start + 1}: {error}. {cure}") from None


def _header_score(cells: Sequence[Any]) -> int:
    """How many fields these cells name, if they include a name and a stat."""
    fields = {field_of(cell) for cell in cells[: limits.COLUMNS] if isinstance(cell, str)}
    return len(fields) if fields & {"name", "other_name"} and fields & CORE else 0


def _unescaped(cell: Any) -> Any:
    """Without the apostrophe that keeps text from being a formula."""
    if not isinstance(cell, str):
        return cell
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell
