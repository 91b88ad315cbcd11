"""Active effects: the changes that Foundry makes to an actor's stored numbers before it shows them."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from woundmark.statblocks.foundry.documents import Document, at, members, number
from woundmark.text import fold

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
# Before version 14, Foundry numbered them.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_PRIORITIES = {"subtract": 20} | {mode: 10 * place for place, mode in enumerate(_MODES)}
# An effect with any of these comes and goes.
_TEMPORARY = (
    "statuses", "duration.value", "duration.seconds", "duration.rounds", "duration.turns", "system.duration.type",
    "system.conditionals", "system.rangeDependence.enabled",
)  # fmt: skip


class Change(NamedTuple):
    key: str  # the path of what it changes, or "armor"
    operation: str
    value: Any  # a number or a formula
    priority: int


def is_on(effect: Document, owner: Document) -> bool:
    """Whether it acts on the actor. An item's other effects wait for the item to be used."""
    is_actors_own = owner.get("type") in ("adversary", "character")
    return not effect.get("disabled") and (is_actors_own or bool(effect.get("transfer", True)))


def is_lasting(effect: Document) -> bool:
    has_range = at(effect, "system.rangeDependence.range") and at(effect, "system.rangeDependence.enabled") is None
    is_plain = effect.get("type", "base") in ("base", "armor")
    return is_plain and not has_range and not any(at(effect, path) for path in _TEMPORARY)


def changes_of(effect: Document) -> list[Change]:
    return [_change(stored) for stored in members(at(effect, "system.changes") or effect.get("changes"))]


def _change(stored: Document) -> Change:
    operation = fold(str(stored.get("type", "add")))
    if stored.get("mode") in range(len(_MODES)):
        operation = _MODES[int(stored["mode"])]
    priority = number(stored.get("priority"))
    if priority is None:
        priority = _PRIORITIES.get(operation, 0)
    if operation == "armor":
        return Change("armor", "add", at(stored, "value.max"), priority)
    return Change(str(stored.get("key")), operation, stored.get("value"), priority)
