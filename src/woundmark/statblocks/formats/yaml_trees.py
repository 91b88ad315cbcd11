"""YAML as nested data.

It is built from PyYAML's events, not by its loader. That way the limits hold before an alias is written out, a
repeated key is not lost, and a value stays as typed: to the loader `010` is 8, `8:15` is 495 and `No` is false.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.statblocks.formats.trees import TOO_DEEP
from woundmark.statblocks.records import labelled
from woundmark.statblocks.values import as_list
from woundmark.text import quoted

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_CHARACTERS_A_VALUE = 100  # so that an alias of long text counts for more


class _Anchor(NamedTuple):
    value: Any
    size: int
    height: int


def load_yaml(text: str) -> Any:
    """A list if the text holds several documents."""
    try:
        documents = _Builder(yaml.parse(text, _LOADER)).documents()
    except (yaml.YAMLError, UnicodeError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise BadInput(f"It is not well-formed YAML: {cause}.") from None
    return documents[0] if len(documents) == 1 else documents


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, _Anchor] = {}
        self._size = 0  # in values, with every alias written out

    def documents(self) -> list[Any]:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = [self._value(next(self._events), 0)[0] for _ in starts]
        return [document for document in documents if document is not None]

    def _value(self, event: Any, depth: int) -> tuple[Any, int]:
        """The value that starts at this event, and how many levels it has."""
        before = self._size
        if isinstance(event, yaml.ScalarEvent):
            self._size += 1 + len(event.value) // _CHARACTERS_A_VALUE
            value, height = event.value if event.style else _WORDS.get(event.value.lower(), event.value), 0
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise BadInput(f"The alias {quoted(str(event.anchor))} does not follow a complete anchor of that name.")
            value, size, height = self._anchors[event.anchor]
            self._size += size
        else:
            value, height = self._collection(event, depth)
        if depth + height > limits.NESTING:
            raise OverLimit(TOO_DEEP)
        if self._size > limits.YAML_VALUES:
            raise OverLimit(f"With its aliases written out, it holds more than {limits.YAML_VALUES:,} values.")
        if event.anchor:
            self._anchors[event.anchor] = _Anchor(value, self._size - before, height)
        return value, height

    def _collection(self, start: Any, depth: int) -> tuple[Any, int]:
        if depth >= limits.NESTING:
            raise OverLimit(TOO_DEEP)
        self._size += 1
        items, tallest = [], 0
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            item, height = self._value(event, depth + 1)
            items.append(item)
            tallest = max(tallest, height)
        return _mapping(items) if isinstance(start, yaml.MappingStartEvent) else items, tallest + 1


def _mapping(items: list[Any]) -> dict[str, Any]:
    """From keys and values in turn. `<<` merges other mappings in, beneath this one's own keys."""
    own = labelled(zip(map(str, items[::2]), items[1::2], strict=True))
    for other in as_list(own.pop("<<", [])):
        if not isinstance(other, dict):
            raise BadInput('Only a mapping can be merged with "<<".')
        own |= {key: value for key, value in other.items() if key not in own}
    return own
