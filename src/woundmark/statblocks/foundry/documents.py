"""Looking into Foundry's documents, any part of which may be missing."""

import re
from typing import Any

Document = dict[str, Any]

_REFERENCE = re.compile(r"(ITEM\.)?@([\w.]+)")
_SUM = re.compile(r"[-+]?\d{1,9}(?:[-+]\d{1,9}){0,9}")
# An adversary has neither, and its formulas take each as 1.
_UNSET = {"prof": 1, "cast": 1}


def at(document: Any, path: str) -> Any:
    """What is at a path such as `system.attack.roll`, or None."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def put(document: Document, path: str, value: Any) -> Document:
    """A copy with that value at the path."""
    key, _, rest = path.partition(".")
    return document | {key: put(table(document.get(key)), rest, value) if rest else value}


def id_of(actor: Document) -> Any:
    """A file that was exported from a world keeps it only as where it came from."""
    return actor.get("_id") or str(at(actor, "_stats.exportSource.uuid") or "").rpartition(".")[2]


def table(value: Any) -> Document:
    return value if isinstance(value, dict) else {}


def members(value: Any) -> list[Document]:
    """The documents in a list, or in a table of them by id."""
    if isinstance(value, dict):
        value = list(value.values())
    return [member for member in value if isinstance(member, dict)] if isinstance(value, list) else []


def number(formula: Any, actor: Document | None = None, item: Document | None = None) -> int | None:
    """The value of `3` or of `ITEM.@system.tier + 1`. None for anything that is more than a sum."""

    def look_up(reference: re.Match[str]) -> str:
        owner, path = item if reference[1] else actor, reference[2]
        found = at(owner, f"system.{path.removeprefix('system.')}")
        if found is None and at(actor, "type") == "adversary":
            found = _UNSET.get(path)
        return str(found) if isinstance(found, int) else "?"

    terms = _REFERENCE.sub(look_up, str(formula)).replace(" ", "").replace("+-", "-").removesuffix(".0")
    return sum(map(int, re.findall(r"[-+]?\d+", terms))) if _SUM.fullmatch(terms) else None
