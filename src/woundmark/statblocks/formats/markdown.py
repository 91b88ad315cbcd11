"""Markdown notes: front matter, fenced blocks, tables, and printed stat blocks."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks import values
from woundmark.statblocks.fields import Record, core_count, gather
from woundmark.statblocks.formats import printed, tables, trees
from woundmark.text import fold

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\r?\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\r?\n|$)", re.DOTALL)
_HAS_STATS = re.compile(r"^[ \t\"'-]*(?:hp|hit_?points|thresholds|difficulty|evasion|class)\W* ?:", re.I | re.M)


def from_markdown(text: str, name: str, notices: list[str]) -> Iterator[Record]:
    """A creature given as data and then printed again, as vaults do, is read once, from the data."""
    data: list[Record] = []
    if front := _FRONT_MATTER.match(text):
        data += [record for record in _yaml(front[1], "front matter", name) if core_count(gather(record.values)) > 1]
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines: list[printed.Line] = []
    rows: list[list[str]] | None = None
    start, heading = 0, False
    for token in _parser().parse(text):
        start = token.map[0] + 1 if token.map else start
        if token.type == "fence" and (found := _yaml(token.content, f"block at line {start}", name, token.info)):
            data += found
        elif token.type == "table_open":
            rows, first = [], start + 1
        elif rows is not None:
            rows += [[]] * (token.type == "tr_open")
            if token.type == "inline":
                rows[-1] = [*rows[-1], values.prose(token.content)]
            elif token.type == "table_close":
                data += tables.from_rows(rows, "line", notices, first)
                rows = None
        elif token.type in ("inline", "fence", "code_block"):
            numbered = enumerate(token.content.splitlines(), start)
            lines += [
                printed.Line(n, said, heading) for n, line in numbered if (said := values.prose(line[: limits.PROSE]))
            ]
        heading = token.type == "heading_open"
    yield from data
    known = {_name(record) for record in data}
    yield from (record for record in printed.from_lines(lines) if _name(record) not in known)


def _yaml(text: str, where: str, name: str, info: str = "") -> list[Record]:
    """Other plug-ins' blocks need not be YAML, so only one that speaks of stats is read."""
    if not _HAS_STATS.search(text) or ("|" in text and not info and where != "front matter"):
        return []
    try:
        return list(trees.from_tree(trees.load_yaml(text), where, name))
    except OverLimit:
        raise
    except BadInput as error:
        return [Record(where, {}, str(error))]


def _name(record: Record) -> str:
    return fold(str(gather(record.values).get("name", ("", ""))[1]))


@cache
def _parser() -> MarkdownIt:
    # Only the blocks matter. Emphasis is stripped with the rest of the markup.
    return MarkdownIt("commonmark", {"html": False, "maxNesting": limits.NESTING}).enable("table").disable("inline")
