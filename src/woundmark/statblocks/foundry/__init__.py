"""What only Foundry writes."""

from woundmark.statblocks.foundry.actors import is_actor, prepared
from woundmark.statblocks.foundry.parts import damage, defenses, horde_damage, looked_up, price

__all__ = ["damage", "defenses", "horde_damage", "is_actor", "looked_up", "prepared", "price"]
