"""Nested data, and the JSON that holds it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.records import Record, labelled
from woundmark.text import quoted

TOO_DEEP = f"It is nested more than {limits.NESTING} levels deep."
_A_LINE_EACH = re.compile(r"\{[^\n]*\}\r?\n\{")


def load_json(text: str) -> Any:
    try:
        # Foundry's packs have a document a line.
        documents = text.strip().split("\n") if _A_LINE_EACH.match(text) else [text]
        trees = [json.loads(document, object_pairs_hook=labelled) for document in documents if document.strip()]
        tree = trees[0] if len(trees) == 1 else trees
    except RecursionError:
        raise OverLimit(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"It is not well-formed JSON: {error}.") from None
    level = [tree] if isinstance(tree, dict | list) else []
    for _ in range(limits.NESTING):
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for each in children for child in each if isinstance(child, (dict, list))]
    if level:
        raise OverLimit(TOO_DEEP)
    return tree


def from_tree(tree: Any, where: str = "", name: str = "") -> Iterator[Record]:
    """The stat blocks, under whatever wraps them. One with no name takes the `name` that it is filed under."""
    if isinstance(tree, list):
        yield from _from_list(tree, where)
    elif isinstance(tree, dict):
        record = Record.of(where or "record 1", tree, name)
        if record.stats > 1 or record.has_hp or (record.name and _is_known(record, tree)):
            yield record
            return
        # One stat may be a wrapper's own, such as an encounter's difficulty or a party's level.
        wraps = False
        for key, value in tree.items():
            for inner in from_tree(value, _within(where, quoted(key)), key):
                wraps = True
                yield inner
        if not wraps and (record.stats or "tier" in record.fields):
            yield record


def _is_known(record: Record, tree: dict[str, Any]) -> bool:
    """Whether it says what it is, so that nothing within it is a creature. A mere folder may say so too."""
    return (record.is_environment or record.is_gear) and ("system" in tree or bool(record.stats or record.notes))


def _from_list(items: list[Any], where: str) -> Iterator[Record]:
    """Beside one stat block, every item may be meant as one, and must not be dropped in silence."""
    others: list[tuple[str, Any]] = []
    among_blocks = False
    for number, item in enumerate(items, 1):
        place = _within(where, f"record {number}")
        is_other = item is not None
        for record in from_tree(item, place):
            is_other = False
            among_blocks = among_blocks or record.source is item
            yield record
        if is_other and len(others) <= limits.LIBRARY:
            others.append((place, item))
    if among_blocks:
        for place, item in others:
            yield Record.of(place, item) if isinstance(item, dict) else Record(place, problems=["It is no stat block."])


def _within(where: str, part: str) -> str:
    return f"{where}, {part}" if where else part
