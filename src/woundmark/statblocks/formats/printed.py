"""Stat blocks as a book prints them, whether pasted from a PDF or written in Markdown."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from woundmark import limits
from woundmark.statblocks.fields import CORE, FIELD_OF, Record, squeezed

_TIER = re.compile(r"tier ?(\d+|\?) (\w+(?: ?\([^()]*\))?)(?:\. (.*)|\.?)", re.IGNORECASE)
_FEATURE = re.compile(r"(.{1,80}? [-–—] (?:passive|action|reaction)(?:: [\w -]*countdown \([^()]*\))?) ?: ?(.*)", re.I)
_FURNITURE = re.compile(r"\d{1,3}|(?:\d{1,3} )?\w+ SRD(?: \d{1,3})?")  # page numbers and running heads
# The PDF's tier lines use private glyphs for their digits.
_GLYPHS = {code: str(code - 0xE540) if 0xE541 <= code <= 0xE549 else "?" for code in range(0xE500, 0xE600)}
_WRAPS = ("motives", "experience", "description")


class Line(NamedTuple):
    number: int
    text: str
    heading: bool = False


def from_pdf_text(text: str) -> Iterator[Record]:
    text = unicodedata.normalize("NFKC", text).translate(_GLYPHS)
    if re.search(r"Diffi +culty", text):  # its ligatures have split their words
        text = re.sub(r"(?<=f[il]) +(?=[a-z])", "", text)
    lines = (Line(number, " ".join(line.split())) for number, line in enumerate(text.splitlines(), 1))
    return from_lines([line for line in lines if line.text and not _FURNITURE.fullmatch(line.text)])


def from_lines(lines: list[Line]) -> Iterator[Record]:
    for (start, body), (end, _) in pairwise([*_starts(lines), (len(lines), 0)]):
        name = " ".join(line.text for line in lines[start:body])
        yield Record(f"line {lines[start].number}", {"Name": name} | _block(lines[body:end]))


def _starts(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Where each block's name begins and ends. A block begins at a tier line, or when a stat comes round again."""
    seen: set[str] | None = None
    anchor, floor, heading = None, 0, None  # the tier line or heading since the last stats, which ended at `floor`
    for place, line in enumerate(lines):
        stats = {field for label, _ in _pairs(line.text) if (field := FIELD_OF.get(squeezed(label))) in CORE and field}
        if _TIER.fullmatch(line.text):
            anchor = place
        elif line.heading and not stats and not _is_features(line):
            heading = place
        elif stats:
            if anchor is not None or seen is None or stats & seen:
                end = anchor if anchor is not None else heading + 1 if heading is not None else place
                start = max(floor, end - 1)
                while start > floor and _continues_name(lines[start - 1], lines[start]):
                    start -= 1
                yield start, end
                seen = set()
            seen |= stats
            anchor, floor, heading = None, place + 1, None


def _continues_name(above: Line, below: Line) -> bool:
    """A long name wraps, in capitals."""
    wrapped = above.text.isupper() and below.text.isupper() and above.number + 1 == below.number
    return wrapped and not (below.heading or _is_features(above) or re.search(r"[.)]$|^TIER", above.text))


def _block(lines: list[Line]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    features: list[list[str]] = []
    in_features, wrapping = False, "Description"
    for line in lines:
        text = line.text
        feature = _FEATURE.fullmatch(text)
        if not feature and in_features and not features:
            feature = re.fullmatch(r"([^:]{1,80}): ?(.*)", text) or re.fullmatch(r"()(.*)", text)
        if feature:
            features.append([feature[1], feature[2]])
        elif _is_features(line):
            in_features = True
        elif line.heading and values:
            break
        elif features:
            features[-1].append(text)
        elif tier := _TIER.fullmatch(text):
            values |= {"Tier": tier[1], "Type": tier[2], "Description": tier[3] or ""}
        elif any(squeezed(label) in FIELD_OF for label, _ in _pairs(text)):
            wrapping = _stats(text, values)
        elif len(values.get(wrapping, "")) <= limits.PROSE:
            values[wrapping] = f"{values.get(wrapping, '')} {text}"
    return values | {"Features": [{"name": name, "text": " ".join(parts)} for name, *parts in features]}


def _stats(text: str, values: dict[str, Any]) -> str:
    """Read `ATK: +1 | Claws: Melee | 1d8+3 phy` and the like. Returns the label that a wrapped line would add to."""
    label = ""
    for part in text.split("|"):
        label, colon, value = (piece.strip() for piece in part.partition(":"))
        if colon and squeezed(label) in FIELD_OF and squeezed(label) != "weapon":
            values[label] = value
        elif colon and not any(squeezed(key) == "weapon" for key in values):
            values |= {"Weapon": label, "Range": value}
        elif label and not colon:
            values["Damage"] = label
    return label if FIELD_OF.get(squeezed(label)) in _WRAPS else "Description"


def _pairs(text: str) -> list[tuple[str, str]]:
    parts = (part.partition(":") for part in text.split("|")) if ":" in text else ()
    return [(label, value) for label, colon, value in parts if colon and len(label) < 30]


def _is_features(line: Line) -> bool:
    return line.text.rstrip(":").casefold() in ("features", "fear features")
