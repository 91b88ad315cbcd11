"""woundmark's own JSON, which holds whole creatures."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from woundmark.errors import BadInput, WoundmarkError
from woundmark.rules import Creature, Ruleset
from woundmark.rules.sheets.format_1 import upgraded
from woundmark.statblocks.records import Record
from woundmark.text import printable, quoted

MARK, VERSION = "woundmark", 2
_START = re.compile(rb'(?:\xef\xbb\xbf)?(?:\s*\{\s*"woundmark"|Name,Kind,)')


def looks_exported(data: bytes) -> bool:
    """Whether a file starts as woundmark's JSON or CSV does."""
    return bool(_START.match(data))


def is_export(tree: Any) -> bool:
    return isinstance(tree, dict) and MARK in tree


def from_export(tree: dict[str, Any], rules: Ruleset) -> Iterator[Creature | Record]:
    """A creature that does not fit the format comes as a record of its problem."""
    if tree[MARK] not in (1, VERSION):
        raise BadInput("It was exported by a newer woundmark. Upgrade to read it.")
    if (game := tree.get("game")) != rules.game:
        raise BadInput(f"Its creatures are for {quoted(str(game))}, and this campaign is {rules.game}.")
    if not isinstance(creatures := tree.get("creatures"), list):
        raise BadInput('It has no list of "creatures".')
    for number, item in enumerate(creatures, 1):
        try:
            yield msgspec.convert(item, Creature) if tree[MARK] == VERSION else upgraded(rules, item)
        except (KeyError, TypeError, AttributeError):
            yield Record(f"record {number}", problems=["It is not a creature as woundmark exports one."])
        except (ValueError, msgspec.ValidationError, WoundmarkError) as error:
            yield Record(f"record {number}", problems=[printable(f"{str(error).rstrip('.')}.")])
