"""Which reader a file goes to. Each heavy library is imported only by a file that needs it."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.files import decode
from woundmark.rules import Creature, Ruleset
from woundmark.statblocks.formats import exported, tables, trees
from woundmark.statblocks.records import Record

_TABLES = (".csv", ".tsv", ".tab")
_YAML = (".yaml", ".yml")
_MARKDOWN = (".md", ".markdown")
_JSON = (".json", ".jsonl", ".ndjson", ".dhchar", ".dhbackup")
SUFFIXES = (*_TABLES, *_YAML, *_MARKDOWN, *_JSON, ".txt", ".xlsx", ".xlsm")
_UNREADABLE = (".xls", ".ods", ".numbers", ".pdf", ".doc", ".docx")
_EXPORTED = {".json": "json", ".csv": "csv", ".txt": "text", **dict.fromkeys(_MARKDOWN, "text")}

_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_LOOKS_LIKE_MARKDOWN = re.compile(r"^(?:#+ |```|---[ \r]*$|> |\|)|\*\*|-\|-", re.MULTILINE)
_LOOKS_LIKE_YAML = re.compile(r"^[ -]*name:", re.MULTILINE | re.IGNORECASE)
_YAML_LIST = re.compile(r"(?:(?:#[^\n]*|---\r?|\r?)\n)*+(?:\w+:\r?\n *)?- name:", re.IGNORECASE)
# No YAML has a line such as `HP 7`.
_TYPED_BLOCK = re.compile(r"^(?:tier|diff(?:iculty)?|hp)\b[^:\n]*\d[^:\n]*$", re.MULTILINE | re.IGNORECASE)
_PRINTED_STATS = re.compile(r"\| ?(?:hp|stress|thresholds):", re.IGNORECASE)


def export_format(name: str, asked: str | None) -> str:
    """`asked`, or else what the file's ending says. A file is imported by its ending, so the two must agree."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in (*SUFFIXES, *_UNREADABLE):
        return asked or "json"
    if suffix not in _EXPORTED:
        raise BadInput(f"woundmark cannot write {suffix} files. End the name in .json, .csv, .md or .txt.")
    if asked not in (None, _EXPORTED[suffix]) and suffix != ".txt":
        raise BadInput(f"A {suffix} file that holds {asked} could not be imported again. Give it another ending.")
    return asked or _EXPORTED[suffix]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def records_in(data: bytes, name: str, rules: Ruleset, notices: list[str]) -> Iterable[Record | Creature]:
    """woundmark's own JSON holds whole creatures. Everything else holds records."""
    suffix = PurePath(name).suffix.lower()
    title = PurePath(name).stem if suffix else ""  # the name of a creature that gives none
    if suffix in _UNREADABLE:
        raise BadInput("woundmark cannot read this format. Save it as XLSX or CSV, or paste its text.")
    if is_workbook(data):
        from woundmark.statblocks.formats.workbooks import from_workbook

        return from_workbook(data, notices)
    text = decode(data, "It")
    if suffix in _TABLES:
        return tables.from_text(text, notices)
    if suffix in _YAML:
        return _yaml(text, title)
    if suffix in _MARKDOWN:
        return _markdown(text, title, notices)
    if suffix == ".json" or _LOOKS_LIKE_JSON.match(text):
        tree = trees.load_json(text)
        return exported.from_export(tree, rules) if exported.is_export(tree) else trees.from_tree(tree)
    return _by_content(text, title, notices)


def _by_content(text: str, title: str, notices: list[str]) -> Iterable[Record]:
    from woundmark.statblocks.formats.pasted import from_pasted

    _check_length(text, limits.TEXT_LINES)
    # A YAML list may have comments and dashes that pass for Markdown's headings and rules.
    is_markdown = _LOOKS_LIKE_MARKDOWN.search(text) and not _YAML_LIST.match(text)
    if is_markdown and (records := _markdown(text, title, notices)):
        return records
    if records := list(tables.from_text(text, notices)):
        return records
    if _is_yaml(text):
        return _yaml(text, "")
    return from_pasted(text, notices)


def _is_yaml(text: str) -> bool:
    """`Name: Imp` may begin a printed block too. YAML has no bars between stats, and one name to a document."""
    if not _LOOKS_LIKE_YAML.search(text) or _PRINTED_STATS.search(text) or _TYPED_BLOCK.search(text):
        return False
    return f"\n{text.lower()}".count("\nname:") <= 1 + text.count("\n---")


def _yaml(text: str, title: str) -> Iterable[Record]:
    from woundmark.statblocks.formats.yaml_trees import load_yaml

    _check_length(text, limits.YAML_VALUES)
    return trees.from_tree(load_yaml(text), name=title)


def _markdown(text: str, title: str, notices: list[str]) -> list[Record]:
    from woundmark.statblocks.formats.markdown import from_markdown

    _check_length(text, limits.TEXT_LINES)
    return from_markdown(text, title, notices)


def _check_length(text: str, most_lines: int) -> None:
    """Text is read line by line, which is far slower than a table or JSON is."""
    if len(text) > limits.TEXT_CHARACTERS:
        raise OverLimit(f"It has more than {limits.TEXT_CHARACTERS:,} characters. Split it into several files.")
    if sum(map(text.count, ":|·•")) > limits.TEXT_LABELS:
        raise OverLimit(f"It has more than {limits.TEXT_LABELS:,} labels and stats. Split it into several files.")
    if len(text.splitlines()) > most_lines:
        raise OverLimit(f"It has more than {most_lines:,} lines. Split it into several files.")
