"""Probability questions, asked of the rules. Single questions are exact; grids and forecasts use floats."""

from importlib import import_module
from typing import TYPE_CHECKING

from woundmark.dice.exact import Distribution
from woundmark.odds.exact.boosts import boost_report
from woundmark.odds.exact.damage import damage
from woundmark.odds.exact.death import DeathOption, death_options
from woundmark.odds.exact.drop import Drop
from woundmark.odds.exact.matchup import attacks_to_drop, hp_lost
from woundmark.odds.exact.omissions import left_out
from woundmark.odds.exact.report import Report, report

if TYPE_CHECKING:
    from woundmark.odds.exact.grids import grid
    from woundmark.odds.exact.tables import Table, matchups, rank_armor, rank_weapons
    from woundmark.odds.exact.tuning import Tuning, tune
    from woundmark.odds.forecasting.run import Encounter, Forecast, Variant, forecast
    from woundmark.odds.prepare.rating import Rating, rate
    from woundmark.odds.prepare.scaling import Scaled, scale
    from woundmark.odds.prepare.stock import stock_party
    from woundmark.odds.prepare.suggesting import Suggestions, suggest
else:
    _LATE = {
        "exact.grids": ("grid",),
        "exact.tables": ("Table", "matchups", "rank_armor", "rank_weapons"),
        "exact.tuning": ("Tuning", "tune"),
        "forecasting.run": ("Encounter", "Forecast", "Variant", "forecast"),
        "prepare.rating": ("Rating", "rate"),
        "prepare.scaling": ("Scaled", "scale"),
        "prepare.stock": ("stock_party",),
        "prepare.suggesting": ("Suggestions", "suggest"),
    }

    def __getattr__(name: str) -> object:
        """These take longer to import than a single question takes to answer."""
        for module, names in _LATE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "DeathOption", "Distribution", "Drop", "Encounter", "Forecast", "Rating", "Report", "Scaled", "Suggestions",
    "Table", "Tuning", "Variant", "attacks_to_drop", "boost_report", "damage", "death_options", "forecast", "grid",
    "hp_lost", "left_out", "matchups", "rank_armor", "rank_weapons", "rate", "report", "scale", "stock_party",
    "suggest", "tune",
]  # fmt: skip
