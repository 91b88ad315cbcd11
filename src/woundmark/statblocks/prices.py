"""What a feature costs and how often it can be used, where a file has fields for them."""

import re
from typing import Any

from msgspec import Struct

from woundmark.statblocks import values
from woundmark.statblocks.fields import squeezed

_RESOURCES = ("fear", "stress", "hope")
_AMOUNTS = {"": 1, "a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3}
_COST = re.compile(r"(?:(?:mark|spend) )?(?:(an?|one|two|three|\d{1,2}) )?(fear|stress|hope)\.?")
_USES = re.compile(r"(once|twice|\d{1,2})(?: times?| uses?|x)?(?: ?(?:/|per) ?(scene|session|(?:short |long )?rest))?")


class Cost(Struct, frozen=True):
    fear: int = 0
    stress: int = 0
    hope: int = 0

    def __str__(self) -> str:
        return " and ".join(f"{number} {name.title()}" for name in _RESOURCES if (number := getattr(self, name)))


class Uses(Struct, frozen=True):
    count: int
    per: str = ""  # "scene", "session", "rest", "short rest" or "long rest", if the file says

    def __str__(self) -> str:
        return f"{self.count} per {self.per or 'scene'}"


def cost_of(feature: dict[str, Any]) -> Cost | None:
    """From `{stress: 1}`, `[{key: stress, value: 1}]`, `Mark a Stress`, or a field such as `fearCost`."""
    stated = feature.get("cost") or feature.get("costs")
    amounts = {name: feature.get(f"{name}cost") or feature.get(f"cost{name}") for name in _RESOURCES}
    if isinstance(stated, str):
        stated = re.split(r", | and ", values.prose(stated))
    for item in values.as_list(stated):
        if isinstance(item, dict):
            parts = {squeezed(label): value for label, value in item.items()}
            resource = _first(parts, "key", "type", "resource", "kind")
            amount = _first(parts, "value", "amount", "count")
            if isinstance(resource, str):
                amounts[squeezed(resource)] = 1 if amount is None else amount
            else:
                amounts |= parts
        elif isinstance(item, str) and (found := _COST.fullmatch(item.casefold())):
            amounts[found[2]] = _AMOUNTS.get(found[1] or "", found[1])
    cost = [_number(amounts.get(name)) for name in _RESOURCES]
    return Cost(*cost) if any(cost) else None


def uses_of(feature: dict[str, Any]) -> Uses | None:
    """From `2`, `1/scene`, `once per rest`, or `{max: 1, recovery: shortRest}`."""
    stated = feature.get("uses") or feature.get("maxuses")
    if isinstance(stated, dict):
        count = _number(_first(stated, "max", "count"))
        per = _first(stated, "per", "recovery", "refresh", "period", "reset")
        period = re.sub(r"(?<=[a-z])[_-]?(?=rest)", " ", per.casefold()) if isinstance(per, str) else ""
        return Uses(count, period) if count else None
    found = _USES.fullmatch(values.prose(stated).casefold()) if isinstance(stated, str | int | float) else None
    return Uses(_AMOUNTS.get(found[1]) or int(found[1]), found[2] or "") if found else None


def _first(parts: dict[str, Any], *labels: str) -> Any:
    return next((parts[label] for label in labels if parts.get(label) is not None), None)


def _number(value: Any) -> int:
    """0 for what is no fixed amount, such as "any" or a formula, which only the text can explain."""
    found = re.fullmatch(r"([0-9]{1,2})(?:\.0)?", str(value))
    return int(found[1]) if found else int(value is True)
