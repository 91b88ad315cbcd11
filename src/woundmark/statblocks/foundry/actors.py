"""An actor as Foundry shows it, from the data that Foundry stores."""

from typing import Any

from woundmark.statblocks import values

_DEFAULT_TIER = 1


def is_actor(tree: dict[str, Any]) -> bool:
    return tree.get("type") == "adversary" and isinstance(tree.get("system"), dict)


def prepared(actor: dict[str, Any]) -> dict[str, Any]:
    system = {"tier": _DEFAULT_TIER} | actor["system"]
    if "attack" in system:
        system["attack"] = _with_dice_counted(system["attack"], system["tier"])
    return actor | {"system": system}


def _with_dice_counted(value: Any, tier: Any) -> Any:
    """`flatMultiplier` counts only if `multiplier` is flat. An adversary's Proficiency and Spellcast are 1."""
    if isinstance(value, list):
        return [_with_dice_counted(item, tier) for item in value]
    if not isinstance(value, dict):
        return value
    multiplier = value.get("multiplier", "flat")
    if multiplier == "flat":
        return {key: _with_dice_counted(item, tier) for key, item in value.items()}
    return value | {"flatMultiplier": values.tier(tier) if multiplier == "tier" else 1}
