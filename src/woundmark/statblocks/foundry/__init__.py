"""What only Foundry writes. It stores a base, and works out the numbers that it shows."""

from typing import Any

from woundmark.statblocks.foundry.adversaries import shown_adversary
from woundmark.statblocks.foundry.characters import is_built_from_items, shown_character
from woundmark.statblocks.foundry.companions import shown_companion
from woundmark.statblocks.foundry.parts import damage, defenses, horde_damage, looked_up, other_losses, price

__all__ = ["damage", "defenses", "horde_damage", "looked_up", "other_losses", "price", "shown"]


def shown(tree: dict[str, Any]) -> dict[str, Any]:
    """An actor with the numbers that its sheet shows. Anything else stays as it is."""
    if not isinstance(tree.get("system"), dict):
        return tree
    if tree.get("type") == "companion":
        return shown_companion(tree)
    if tree.get("type") == "adversary":
        return shown_adversary(tree)
    if tree.get("type") == "character" and is_built_from_items(tree):
        return shown_character(tree)
    return tree
