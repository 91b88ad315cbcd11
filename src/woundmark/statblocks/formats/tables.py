"""Rows under a header, and the CSV and tab-separated text that holds them."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.cells import Merged
from woundmark.statblocks.fields import CORE, field_of
from woundmark.statblocks.formats.exported import MARK
from woundmark.statblocks.records import Record, labelled
from woundmark.text import quoted

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS, _HEADER_WITHIN_CHARACTERS = 30, 20_000
_TOTALS = ("total", "totals", "sum", "average")
_NEVER_SUMMED = ("kind", "role", "class", "weapon", "thresholds", "exported_by")
_NAMES = ("name", "other_name")


def from_text(text: str, notices: list[str]) -> Iterator[Record]:
    """The separator is whichever one gives the best header."""
    top = _lines(text[:_HEADER_WITHIN_CHARACTERS])

    def score(separator: str) -> int:
        rows = csv.reader(top, delimiter=separator, skipinitialspace=True)
        return max(map(_header_score, islice(rows, _HEADER_WITHIN_ROWS)), default=0)

    best = max(_SEPARATORS, key=score)
    if not score(best):
        return
    if max(text.count("\n"), text.count("\r")) > 10 * limits.ROWS:  # a cell may hold several lines
        raise OverLimit(f"It has more than {limits.ROWS:,} rows.")
    yield from from_rows(_rows(_lines(text), best), "row", notices)


def from_rows(rows: Iterable[Sequence[Any]], where: str, notices: list[str], first: int = 1) -> Iterator[Record]:
    """Rows above a header are a title. A later header starts another table."""
    header: list[str] = []
    for number, cells, carried_on in _gathered(rows, first):
        shown = [cell.value if isinstance(cell, Merged) else cell for cell in cells]
        if _header_score(shown):
            header = [str(cell or f"column {column}") for column, cell in enumerate(shown, 1)]
            above = [*header, *[""] * limits.COLUMNS]
            for column, cell in carried_on:  # as in Major and Severe, under Thresholds
                header[column : column + 1] = [str(cell) if field_of(str(cell)) else f"{above[column]} {cell}"]
        elif header:
            place = f"{where} {number}"
            own = ["" if isinstance(c, Merged) and not c.above else v for c, v in zip(cells, shown, strict=True)]
            placed = [*zip_longest(range(max(len(header), len(own))), own), *carried_on]
            record = Record.of(place, labelled((header[at], cell) for at, cell in placed if at < len(header)))
            if extra := [cell for at, cell in placed if at >= len(header) and cell not in (None, "")]:
                record.problems.append(f"{quoted(str(extra[0]))} is under no heading. Is there a separator too many?")
            if record.name.casefold().rstrip(":") in _TOTALS and record.fields.keys().isdisjoint(_NEVER_SUMMED):
                notices.append(f"The {quoted(record.name)} in {place} was passed over, as a sum of the rest.")
                continue
            if record.stats and own != shown:
                notices.append(f"A cell merged across columns in {place} counts only for the first of them.")
            yield record


def _gathered(rows: Iterable[Sequence[Any]], first: int) -> list[tuple[int, list[Any], list[tuple[int, Any]]]]:
    """Each row's number and cells. Where a name is merged over several rows, the cells of the rest, by column."""
    found: list[tuple[int, list[Any], list[tuple[int, Any]]]] = []
    name = 0  # its column
    size = 0
    for number, row in enumerate(rows, first):
        if number - first >= limits.ROWS:
            raise OverLimit(f"It has more than {limits.ROWS:,} rows.")
        cells = [_unescaped(cell) for cell in trimmed(row)]
        size += len(cells)
        if size > limits.CELLS:
            raise OverLimit(f"It has more than {limits.CELLS:,} cells. Split it into several files.")
        own = [(at, cell) for at, cell in enumerate(cells) if cell not in (None, "") and not isinstance(cell, Merged)]
        if found and name < len(cells) and isinstance(cells[name], Merged) and cells[name].above:
            found[-1][2].extend(own)
        elif own:
            found.append((number, cells, []))
            if _header_score(cells):
                name = next(at for at, cell in own if field_of(str(cell)) in _NAMES)
    return found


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
    cells = cells[: limits.COLUMNS]
    if not any(isinstance(cell, str) and field_of(cell) in _NAMES for cell in cells):
        return 0
    # A creature's row may say "adversary" and have a feature called Armor, but then it has numbers too.
    numbers = sum(isinstance(cell, int | float) or (isinstance(cell, str) and cell.isdecimal()) for cell in cells)
    if MARK in cells:
        return 0
    fields = {field_of(cell) for cell in cells if isinstance(cell, str)} - {None}
    return len(fields) if fields & CORE and len(fields) > 2 * numbers else 0


def _unescaped(cell: Any) -> Any:
    """Without the apostrophe that keeps text from being a formula."""
    if not isinstance(cell, str):
        return cell
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell
