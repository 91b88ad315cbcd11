"""The values that only Foundry writes."""

import re
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.statblocks import values

_LOOKUP = re.compile(r"@Lookup\[@([\w.]+)\]")


def damage(value: Any) -> str:
    """A list of parts in old files, and one main part in new ones."""
    parts = value if isinstance(value, list) else [value]
    parts = [part for part in parts if isinstance(part, dict) and part.get("applyTo", "hitPoints") == "hitPoints"]
    if len(parts) != 1 or not isinstance(parts[0].get("value"), dict):
        raise BadInput("It must have exactly one part that costs Hit Points.")
    (part,) = parts
    direct = "direct" if part.get("direct") else ""
    types = "/".join(values.text(part.get("type")).split())
    return f"{_formula(part['value'])} {direct} {types}"


def defenses(kind: str, value: Any) -> str:
    """The settings against one type of damage, as a feature a line."""
    if not isinstance(value, dict):
        raise BadInput("It must be a table of resistance, immunity and reduction.")
    lines = []
    if value.get("resistance"):
        lines.append(f"Resists {kind}: resist {kind}")
    if value.get("immunity"):
        lines.append(f"Immune to {kind}: immune {kind}")
    if (amount := values.modifier(value.get("reduction"))) not in ("", "0"):
        lines.append(f"Reduces {kind}: reduce {amount}, only {kind}")
    return "\n".join(lines)


def looked_up(text: str, actor: dict[str, Any]) -> str:
    """Fill in references to the actor's own data. One that leads nowhere stays as it is."""

    def fill(reference: re.Match[str]) -> str:
        found: Any = actor
        for key in reference[1].split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return str(found)[: limits.LINE] if isinstance(found, str | int) else reference[0]

    return _LOOKUP.sub(fill, text)


def _formula(dice: dict[str, Any]) -> str:
    custom = dice.get("custom")
    if isinstance(custom, dict) and custom.get("enabled"):
        return values.text(custom.get("formula"))
    count, die = values.count(dice.get("flatMultiplier", 1)), values.text(dice.get("dice"))
    bonus = values.modifier(dice.get("bonus")) or "0"
    return f"{count}{die}+{bonus}".replace("+-", "-")
