"""Text copied out of a PDF or a web page, or typed."""

import re
from collections.abc import Iterator

from woundmark.statblocks.formats import printed
from woundmark.statblocks.formats.lines import Line
from woundmark.statblocks.formats.typed import as_printed
from woundmark.statblocks.records import Record
from woundmark.statblocks.values import respelled

_FURNITURE = re.compile(r"\d{1,3}|(?:\d{1,3} )?\w+ SRD(?: \d{1,3})?")  # page numbers and running heads
_UNKNOWN_GLYPH = re.compile("[\ue500-\ue5ff]")


def from_pasted(text: str, notices: list[str]) -> Iterator[Record]:
    # NFKC spells out ligatures.
    text = _UNKNOWN_GLYPH.sub("?", "\n".join(respelled(line, "NFKC") for line in text.splitlines()))
    if re.search(r"Diffi +culty", text):  # its ligatures have split their words
        text = re.sub(r"(?<=f[il]) +(?=[a-z])", "", text)
    lines: list[Line] = []
    for number, typed in enumerate(text.splitlines(), 1):
        tidy = " ".join(typed.split())
        if tidy:
            lines.append(Line.of(number, tidy))
    lines = _without_page_numbers(as_printed(lines))
    for place, record in enumerate(printed.from_lines(lines)):
        if place == 0 and record.place != f"line {lines[0].number}":
            notices.append(f"The text before {record.place} belongs to no stat block, and was not read.")
        yield record


def _without_page_numbers(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        # After a colon, a bare number is a value that has wrapped.
        if not _FURNITURE.fullmatch(line.text) or (kept and kept[-1].text.endswith(":")):
            kept.append(line)
    return kept
