"""An adversary at another tier."""

from woundmark.odds.prepare.scaling.creatures import Scaled, scale

__all__ = ["Scaled", "scale"]
