"""Probability questions, asked of the rules. Single questions are exact; grids and forecasts use floats."""

from importlib import import_module
from typing import TYPE_CHECKING

from woundmark.dice.exact import Distribution
from woundmark.odds.attacks import attacks_to_drop, damage, hp_lost
from woundmark.odds.death import DeathOption, death_options
from woundmark.odds.drop import Drop

if TYPE_CHECKING:
    from woundmark.odds.arrays import grid
    from woundmark.odds.fights.forecast import Forecast, forecast
    from woundmark.odds.tables import Table, matchups, rank_armor
    from woundmark.odds.tuning import Tuning, tune
else:
    _NEED_NUMPY = {
        "arrays": ("grid",),
        "fights.forecast": ("Forecast", "forecast"),
        "tables": ("Table", "matchups", "rank_armor"),
        "tuning": ("Tuning", "tune"),
    }

    def __getattr__(name: str) -> object:
        """NumPy takes longer to import than a single question takes to answer."""
        for module, names in _NEED_NUMPY.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "DeathOption", "Distribution", "Drop", "Forecast", "Table", "Tuning", "attacks_to_drop", "damage", "death_options",
    "forecast", "grid", "hp_lost", "matchups", "rank_armor", "tune",
]  # fmt: skip
