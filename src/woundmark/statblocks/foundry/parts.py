"""The parts of an actor that have shapes of their own: damage, prices, defenses and references."""

import re
from typing import Any

from woundmark import limits
from woundmark.errors import BadInput, WoundmarkError
from woundmark.statblocks import values
from woundmark.statblocks.foundry.documents import Document, at, members, table

_LOOKUP = re.compile(r"@Lookup\[@([\w.]+)\]")


def damage(value: Any) -> str:
    """From a list of parts, a table of them by what they cost, or one main part."""
    if isinstance(value, str):
        return values.damage(value)
    parts, losses = _hp_parts(value), other_losses(value)
    if not parts and losses:
        return losses
    if len(parts) != 1 or not isinstance(parts[0].get("value"), dict):
        raise BadInput("It must have exactly one part that costs Hit Points.")
    (part,) = parts
    direct = "direct" if part.get("direct") else ""
    types = "/".join(values.text(part.get("type")).split())
    dealt = f"{_formula(part['value'])} {direct} {types}"
    return f"{dealt}, {losses}" if losses else dealt


def other_losses(value: Any) -> str:
    """The parts that cost the target Stress, Hope or Armor Slots."""
    parts = [part for part in _parts(value) if str(part["applyTo"]) in values.LOSSES and table(part.get("value"))]
    return ", ".join(values.LOSSES[part["applyTo"]].format(_formula(part["value"])) for part in parts)


def weapon_damage(stored: Any) -> str:
    """With no count of dice where it is the wielder's Proficiency, and nothing if it cannot be read."""
    parts = _hp_parts(at(stored, "main") or at(stored, "parts"))
    dice = table(parts[0].get("value")) if parts else {}
    if not dice:
        return ""
    try:
        formula = _formula(dice | {"flatMultiplier": dice.get("flatMultiplier") or 1})
        kinds = "/".join(values.text(parts[0].get("type")).split())
    except WoundmarkError:
        return ""
    if dice.get("multiplier", "prof") == "prof" and not at(dice, "custom.enabled"):
        formula = formula.lstrip("0123456789")
    return f"{formula.replace('@prof', '')} {kinds}"


def horde_damage(value: Any) -> str:
    """What the attack deals once half the HP are marked."""
    dice = next((part.get("valueAlt") for part in _hp_parts(value)), None)
    return _formula(dice) if isinstance(dice, dict) else ""


def price(feature: dict[str, Any]) -> dict[str, Any]:
    """The cost and uses of a feature's actions. Where they differ, only the text can say which applies when."""
    listed = members(feature.get("actions"))
    stated = {
        "cost": [action["cost"] for action in listed if action.get("cost")],
        "uses": [uses for action in listed if isinstance(uses := action.get("uses"), dict) and uses.get("max")],
    }
    return {name: found[0] for name, found in stated.items() if found and found.count(found[0]) == len(found)}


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
        found = at(actor, reference[1])
        return str(found)[: limits.LINE] if isinstance(found, str | int) else reference[0]

    return _LOOKUP.sub(fill, text)


def _hp_parts(value: Any) -> list[Document]:
    return [part for part in _parts(value) if part["applyTo"] == "hitPoints"]


def _parts(value: Any) -> list[Document]:
    if isinstance(value, dict) and "value" not in value:
        return [{"applyTo": cost} | part for cost, part in value.items() if isinstance(part, dict)]
    return [{"applyTo": "hitPoints"} | part for part in members(value if isinstance(value, list) else [value])]


def _formula(dice: dict[str, Any]) -> str:
    custom = dice.get("custom")
    if isinstance(custom, dict) and custom.get("enabled"):
        return values.text(custom.get("formula"))
    count, die = values.count(dice.get("flatMultiplier", 1)), values.text(dice.get("dice", "d6"))
    bonus = values.modifier(dice.get("bonus")) or "0"
    if count in ("", "0"):
        return bonus
    return f"{count}{die}+{bonus}".replace("+-", "-").removesuffix("+0")
