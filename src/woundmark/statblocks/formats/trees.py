"""Nested data: JSON and YAML."""

import json
from collections.abc import Iterator
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.fields import Record, core_count, gather

_TOO_DEEP = f"It is nested more than {limits.NESTING} levels deep."


def load_json(text: str) -> Any:
    try:
        tree = json.loads(text)
    except RecursionError:
        raise OverLimit(_TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"It is not well-formed JSON: {error}.") from None
    level = [tree] if isinstance(tree, dict | list) else []
    for _ in range(limits.NESTING):
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for each in children for child in each if isinstance(child, (dict, list))]
    if level:
        raise OverLimit(_TOO_DEEP)
    return tree


def load_yaml(text: str) -> Any:
    """A list if the text holds several documents."""
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        _measure(yaml.parse(text, loader))
        documents = [document for document in yaml.load_all(text, loader) if document is not None]
    except (yaml.YAMLError, ValueError) as error:
        raise BadInput(f"It is not well-formed YAML: {' '.join(str(error).split())}.") from None
    return documents[0] if len(documents) == 1 else documents


def from_tree(tree: Any, where: str = "", name: str = "") -> Iterator[Record]:
    """The stat blocks, under whatever wraps them. One with no name takes the `name` that it is filed under."""
    if isinstance(tree, dict):
        if core_count(fields := gather(tree)):
            yield Record(where or "record 1", tree if "name" in fields or not name else {**tree, "name": name})
        else:
            for key, value in tree.items():
                yield from from_tree(value, f"{where}, {key}".removeprefix(", "), str(key))
    elif isinstance(tree, list):
        # Beside one stat block, every item is meant as one, and must not be dropped for being incomplete.
        among_blocks = any(isinstance(item, dict) and core_count(gather(item)) for item in tree)
        for number, item in enumerate(tree, 1):
            place = f"{where}, record {number}".removeprefix(", ")
            if not among_blocks:
                yield from from_tree(item, place)
            elif item is not None:
                yield Record(place, item) if isinstance(item, dict) else Record(place, {}, "It is not a stat block.")


def _measure(events: Iterator[Any]) -> None:
    """Refuse a document that is too deep or too large once its aliases are written out, before building it."""
    import yaml

    total = 0
    opened: list[list[Any]] = []  # of each open collection: its anchor, where it began, and its height so far
    anchors: dict[str, tuple[int, int]] = {}
    for event in events:
        size, height = 1, 0
        if isinstance(event, yaml.ScalarEvent):
            size += len(event.value) // 100
            if event.anchor:
                anchors[event.anchor] = size, 0
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append([event.anchor, total, 0])
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start, height = opened.pop()
            anchors[anchor] = total - start, (height := height + 1)
        elif isinstance(event, yaml.AliasEvent):  # one that is not yet complete holds itself
            size, height = anchors.get(event.anchor or "", (0, 0))
            height += limits.NESTING * any(event.anchor == anchor for anchor, _, _ in opened)
        if opened:
            opened[-1][2] = max(opened[-1][2], height)
        if len(opened) + height > limits.NESTING:
            raise OverLimit(_TOO_DEEP)
        if (total := total + size) > limits.YAML_VALUES:
            raise OverLimit(f"With its aliases written out, it holds more than {limits.YAML_VALUES:,} values.")
