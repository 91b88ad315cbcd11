"""Nested data, and the JSON that holds it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks import foundry
from woundmark.statblocks.records import Record, labelled
from woundmark.text import quoted

TOO_DEEP = f"It is nested more than {limits.NESTING} levels deep."
_A_LINE_EACH = re.compile(r"\{[^\n]*\}\r?\n\{")


def load_json(text: str) -> Any:
    # Every value follows a comma or an opening bracket. Those within strings are too few to matter.
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES or text.count("}\n{") > limits.LOOSE_VALUES:
        raise OverLimit(f"It holds more than {limits.JSON_VALUES:,} values, or {limits.LOOSE_VALUES:,} documents.")
    try:
        # Foundry's packs have a document a line.
        documents = text.strip().split("\n") if _A_LINE_EACH.match(text) else [text]
        trees = [json.loads(document, object_pairs_hook=labelled) for document in documents if document.strip()]
        tree = trees[0] if len(trees) == 1 else trees
    except RecursionError:
        raise OverLimit(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise BadInput(f"It is not well-formed JSON: {error}.") from None
    except ValueError:  # Python's own message is advice to a programmer
        raise OverLimit("It holds a number with thousands of digits.") from None
    level = [tree] if isinstance(tree, dict | list) else []
    for _ in range(limits.NESTING):
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for each in children for child in each if isinstance(child, (dict, list))]
    if level:
        raise OverLimit(TOO_DEEP)
    return tree


def from_tree(tree: Any, where: str = "", name: str = "") -> Iterator[Record]:
    """The stat blocks, under whatever wraps them. One with no name takes the `name` that it is filed under."""
    return _Search().records(tree, where, name)


class _Search:
    def __init__(self) -> None:
        self._passed = 0  # the values that were no stat block

    def records(self, tree: Any, where: str, name: str = "") -> Iterator[Record]:
        if isinstance(tree, list):
            yield from self._in_list(tree, where)
        elif isinstance(tree, dict):
            yield from self._in_table(tree, where, name)

    def _in_table(self, tree: dict[str, Any], where: str, name: str) -> Iterator[Record]:
        if len(tree) > limits.LOOSE_VALUES:
            self._pass(len(tree))
        record = Record.of(where or "record 1", foundry.shown(tree), name)
        if record.stats > 1 or record.has_hp or (record.name and _is_known(record, tree)):
            yield record
            return
        # One stat may be a wrapper's own, such as an encounter's difficulty or a party's level.
        self._pass(len(tree))
        wraps = False
        for key, value in tree.items():
            if isinstance(value, dict | list):
                for inner in self.records(value, _within(where, quoted(key)), key):
                    wraps = True
                    yield inner
        if not wraps and (record.stats or "tier" in record.fields):
            yield record

    def _in_list(self, items: list[Any], where: str) -> Iterator[Record]:
        """Beside one stat block, every item may be meant as one, and must not be dropped in silence."""
        self._pass(len(items))
        others: list[tuple[str, Any]] = []
        among_blocks = False
        for number, item in enumerate(items, 1):
            place = _within(where, f"record {number}")
            is_other = item is not None
            for record in self.records(item, place):
                is_other = False
                among_blocks = among_blocks or record.place == place
                yield record
            if is_other:
                others.append((place, item))
        if not among_blocks:
            return
        for place, item in others:
            yield Record.of(place, item) if isinstance(item, dict) else Record(place, problems=["It is no stat block."])

    def _pass(self, count: int) -> None:
        self._passed += count
        if self._passed > limits.LOOSE_VALUES:
            raise OverLimit(f"It holds more than {limits.LOOSE_VALUES:,} values outside any stat block.")


def _is_known(record: Record, tree: dict[str, Any]) -> bool:
    """Whether it says what it is, so that nothing within it is a creature. A mere folder may say so too."""
    return (record.is_environment or record.is_gear) and ("system" in tree or bool(record.stats or record.notes))


def _within(where: str, part: str) -> str:
    return f"{where}, {part}" if where else part
