"""Markdown notes: front matter, fenced blocks, tables, and printed stat blocks."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.fields import field_of
from woundmark.statblocks.formats import printed, tables, trees
from woundmark.statblocks.formats.character_notes import from_character_note, is_character_note
from woundmark.statblocks.formats.lines import Line
from woundmark.statblocks.formats.typed import as_printed
from woundmark.statblocks.formats.yaml_trees import load_yaml
from woundmark.statblocks.markup import plain
from woundmark.statblocks.records import Record
from woundmark.statblocks.values import respelled
from woundmark.text import fold

# Only the blocks matter. Emphasis is stripped with the rest of the markup.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": limits.NESTING})
_PARSER.enable("table").disable(["inline", "reference"])
_BLOCK = re.compile(r"\n\n|[|>]|[-+*#] ")  # about one for each block that the parser would make
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_HAS_STATS = re.compile(
    r"(?:^|[{,])[ \t\"'-]*(?:hp|hit[ _]?points|thresholds|difficulty|evasion|class)[ \"']*:", re.I | re.M
)
_PRINTED_STATS = re.compile(r"\| ?\w+:")
_CALLOUT = re.compile(r"\[![\w-]+\][-+]? ?")  # Obsidian's, whose title follows
_BOLD_NAME = re.compile(r"^(\*\*[*_]?+(?!tier)\w[^*.:]{0,80})\.(?=_?\*\*+ \w)", re.I)  # **Hop.** for **Hop:**
_STATS_HEADINGS = ("stats", "stat block", "statblock", "statistics")
_TITLE_LEVEL = 6  # a callout's title counts as the least of headings


def from_markdown(text: str, title: str, notices: list[str]) -> list[Record]:
    """`title` is the note's, and names a creature that has no other name."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")  # as copied from a web page
    if sum(1 for _ in islice(_BLOCK.finditer(text), limits.MARKDOWN_BLOCKS + 1)) > limits.MARKDOWN_BLOCKS:
        raise OverLimit(f"It has more than {limits.MARKDOWN_BLOCKS:,} paragraphs, list items and cells. Split it.")
    data: list[Record] = []
    properties: list[Record] = []
    if front := _FRONT_MATTER.match(text):
        properties = _from_yaml(front[1], "front matter", title)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines: list[Line] = []
    tokens, level = iter(_PARSER.parse(text)), 0
    for token in tokens:
        number = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            rows = _rows(tokens)
            records = list(tables.from_rows(rows, "line", notices, number + 1))
            data += records
            lines += [] if records else [Line.of(number, stat) for stat in _stats_in_table(rows)]
        elif token.type == "fence" and (records := _from_yaml(token.content, f"block at line {number}", title)):
            data += records
        elif token.type in ("inline", "fence", "code_block"):
            lines += _lines(token.content, number, level)
        level = int(token.tag[1]) if token.type == "heading_open" else 0
    if is_character_note(lines, properties + data):
        return [from_character_note(lines, properties + data, title)]
    # Any note may have a level or a class among its properties.
    return _merged([*filter(_is_more_than_a_note, properties), *data], as_printed(lines), title)


def _is_more_than_a_note(record: Record) -> bool:
    return record.stats > 1 or not record.fields or record.is_environment


def _merged(data: list[Record], lines: list[Line], title: str) -> list[Record]:
    """Vaults give a creature as data and then print it again. The print only fills what the data lacks."""
    blocks = list(printed.from_lines(lines, title))
    if len(data) == 1 and not blocks:
        data[0].fill_from(printed.features_in(lines))
    named = {fold(record.name): record for record in data}
    records = list(data)
    for block in blocks:
        if twin := named.get(fold(block.name)):
            twin.fill_from(block)
        else:
            records.append(block)
    return records


def _from_yaml(text: str, where: str, title: str) -> list[Record]:
    """Other plug-ins' blocks need not be YAML, so only one that speaks of stats is read."""
    if not _HAS_STATS.search(text) or _PRINTED_STATS.search(text):
        return []
    try:
        return list(trees.from_tree(load_yaml(text), where, title))
    except BadInput as error:
        return [Record(where, problems=[str(error)])]


def _lines(content: str, first: int, level: int) -> Iterator[Line]:
    for number, typed in enumerate(content.split("\n"), first):
        callout = _CALLOUT.match(typed)
        marked = typed[callout.end() :] if callout else _BOLD_NAME.sub(r"\1:", typed)
        text = plain(respelled(marked))
        if text and text.casefold() not in _STATS_HEADINGS:
            yield Line.of(number, text, _TITLE_LEVEL if callout else level)


def _rows(tokens: Iterator[Token]) -> list[list[str]]:
    """Uses up one table's tokens."""
    rows: list[list[str]] = []
    for token in takewhile(lambda token: token.type != "table_close", tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(plain(token.content))
    return rows


def _stats_in_table(rows: list[list[str]]) -> list[str]:
    """One creature's stats as `Label: value`, whether the labels run across the top or down the side."""
    if len(rows) == 2 and all(map(field_of, rows[0][:2])):
        pairs = list(zip(*rows, strict=False))
    else:
        pairs = [(row[0].rstrip(":"), row[1]) for row in rows if len(row) == 2]
    return [f"{label}: {value}" for label, value in pairs] if any(field_of(label) for label, _ in pairs) else []
