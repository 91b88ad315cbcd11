"""Stat blocks as a book prints them, whether pasted from a PDF or written in Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from woundmark.statblocks.fields import ATTACK_FIELDS, CORE, FEATURE_KINDS, GEAR_LABELS, field_of, squeezed
from woundmark.statblocks.formats.lines import Line, attack_parts
from woundmark.statblocks.formats.typed import is_stats
from woundmark.statblocks.records import Record, labelled

_WRAPS = ("motives", "experience", "description", "impulses", "potential_adversaries")
# With no "- Passive" to go by, only capitals tell a feature's name from the start of a sentence.
_NAME = re.compile(r"[A-Z][^ :.]*(?: (?:[^a-z :.][^ :.]*|of|the|and|in|to|a)){0,5}")
_UNTYPED_FEATURE = re.compile(rf"(?P<name>{_NAME.pattern}): ?(?P<text>.*)")


def from_lines(lines: list[Line], name: str = "") -> Iterator[Record]:
    """`name` is for a block that prints none."""
    for (start, body), (end, _) in pairwise([*_blocks(lines), (len(lines), 0)]):
        printed_name = " ".join(line.text for line in lines[start:body]).strip("=: ")  # as in "== Name =="
        yield Record.of(f"line {lines[start].number}", _values(lines[body:end]), printed_name or name)


def features_in(lines: list[Line]) -> Record:
    """The features of a note whose stats are elsewhere."""
    start = next((place for place, line in enumerate(lines) if line.opens_features or line.feature), len(lines))
    return Record.of("", _values(lines[start:]))


def _blocks(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Where each block's name begins and ends. A block begins at a tier line, or when a stat comes round again."""
    seen: set[str] | None = None  # the stats of the block so far
    floor = 0  # the lines before this one belong to it
    tier = None  # a tier line that may yet prove to be part of a sentence
    for place, line in enumerate(lines):
        stats = line.fields & CORE
        if line.tier and place > floor and _is_title(lines[place - 1]):
            yield _name(lines, floor, place)
            seen, floor, tier = set(), place + 1, None
        elif line.tier:
            tier = place
        elif stats:
            if seen is None or (seen and (tier is not None or stats & seen - {"damage"})):
                yield _name(lines, floor, place if tier is None else tier)
                seen = set()
            seen |= stats
            floor, tier = place + 1, None


def _name(lines: list[Line], floor: int, body: int) -> tuple[int, int]:
    """The lines from `floor` on that name the block whose tier line or first stat is at `body`."""
    while body > floor and lines[body - 1].fields:
        body -= 1
    if body == floor:
        return body, body
    if not _is_title(lines[body - 1]):
        # A description may stand between the name and the stats.
        for place in reversed(range(floor, body)):
            if lines[place].opens_features or lines[place].feature:
                break
            if _is_title(lines[place]):
                return place, place + 1
        if body - 2 >= floor and _is_like_a_name(lines[body - 2]) and not _is_like_a_name(lines[body - 1]):
            return body - 2, body - 1
        if lines[body - 1].text.endswith("."):
            return body, body
    start = body - 1
    while start > floor and _wraps_onto(lines[start - 1], lines[start]):
        start -= 1
    return start, body


def _is_title(line: Line) -> bool:
    if line.opens_features or line.fields or line.tier:
        return False
    return line.level > 0 or (line.text.isupper() and not line.text.endswith((".", ")")))


def _is_like_a_name(line: Line) -> bool:
    return bool(_NAME.fullmatch(line.text)) and not line.opens_features


def _wraps_onto(above: Line, below: Line) -> bool:
    """A long name wraps, in capitals."""
    if above.level or below.level or above.text.startswith("TIER"):
        return False
    return _is_title(above) and below.text.isupper() and above.number + 1 == below.number


def _values(lines: list[Line]) -> dict[str, Any]:
    """Most stats come first, then the features, and any other heading ends both."""
    split = _start_of_features(lines)
    later_stats = [line for line in lines[split:] if is_stats(line)]
    features, headings = _features([line for line in lines[split:] if not is_stats(line)])
    # No field has a heading's name, so each is reported as not read.
    others = [(f"the section {heading}", heading) for heading in headings]
    return labelled([*_stats(lines[:split] + later_stats), ("Features", features), *others])


def _start_of_features(lines: list[Line]) -> int:
    """At their heading or the first with a kind. With neither, at a name and a sentence below the last stat."""
    for place, line in enumerate(lines):
        if line.opens_features or line.feature:
            return place
    last_stat = max((place for place, line in enumerate(lines) if line.fields), default=len(lines))
    for place in range(last_stat + 1, len(lines)):
        named = _UNTYPED_FEATURE.fullmatch(lines[place].text)
        if named and named["text"].count(" ") > 2 and squeezed(named["name"]) not in GEAR_LABELS:
            return place
    return len(lines)


def _stats(lines: list[Line]) -> list[tuple[str, str]]:
    description: list[str] = []
    pairs: list[tuple[str, list[str]]] = [("Description", description)]  # each value in its pieces
    wrapping = description  # what a line with no label carries on
    for line in _rejoined(lines):
        opening, colon, _ = line.text.partition(":")
        if line.tier:
            pairs += [("Tier", [line.tier["tier"]]), ("Type", [line.tier["role"]])]
            description.append(line.tier["description"] or "")
        elif line.fields:
            pairs += [(label, [value]) for label, value in attack_parts(line.text)]
            label, value = pairs[-1]
            wrapping = value if field_of(label) in _WRAPS or value == [""] else description
        elif colon and squeezed(opening) in GEAR_LABELS:
            pairs.append((opening, [line.text]))
        else:
            wrapping.append(line.text)
    return list(_attacks_numbered((label, " ".join(pieces).strip()) for label, pieces in pairs))


def _attacks_numbered(pairs: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """When a part of an attack comes round again, another attack has begun."""
    seen: set[str | None] = set()
    number = 1
    for label, value in pairs:
        if (field := field_of(label)) not in ATTACK_FIELDS:
            yield label, value
            continue
        if field in seen:
            number, seen = number + 1, set()
        seen.add(field)
        yield label if number == 1 else f"{label} {number}", value


def _rejoined(lines: list[Line]) -> Iterator[Line]:
    """A row of stats that wrapped at a bar is one line again."""
    pieces: list[str] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        pieces.append(line.text)
        if not (following and (line.text.endswith("|") or following.text.startswith("|"))):
            yield line if len(pieces) == 1 else Line.of(line.number, " ".join(pieces))
            pieces = []


def _features(lines: list[Line]) -> tuple[list[dict[str, str]], list[str]]:
    """The features, and the headings of the sections after them that hold none."""
    found: list[tuple[str, str, list[str]]] = []  # names, kinds and pieces of text
    kind = ""
    headings: list[str] = []
    level, reading, between = 0, True, True  # of the Features heading; within it; between sentences
    for line in lines:
        start = line.feature or (_UNTYPED_FEATURE.fullmatch(line.text) if reading and between else None)
        if line.opens_features:
            level, reading, kind = line.level, True, FEATURE_KINDS.get(squeezed(line.text), "")
        elif start:
            found.append((start["name"], kind, [start["text"]]))
            reading = True
        elif line.level > level > 0 and reading:
            found.append((line.text, kind, []))
        elif line.level:
            headings.append(line.text)
            reading = False
        elif reading and found:
            found[-1][2].append(line.text)
        elif reading:
            found.append(("", kind, [line.text]))
        between = line.opens_features or line.text.endswith((".", "!", ")", "”", '"'))
    return [{"name": name, "kind": kind, "text": " ".join(pieces)} for name, kind, pieces in found], headings
