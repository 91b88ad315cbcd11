"""Threshold damage for tabletop games.

Start from `DAGGERHEART`, `ASPECT` or `house_rules(toml)`. `woundmark.odds`, `woundmark.campaign` and
`woundmark.statblocks` build on those.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from woundmark.dice import RandomDice, Roller, TypedDice, roll
    from woundmark.errors import (
        Ambiguous,
        BadInput,
        Forbidden,
        NotAllowed,
        NotFound,
        OverLimit,
        Stale,
        StorageError,
        WoundmarkError,
    )
    from woundmark.rules import (
        Ability,
        Action,
        Answer,
        Attack,
        Creature,
        Hit,
        LastWords,
        NamedRoll,
        Needs,
        Offer,
        Outcome,
        Overrule,
        Pick,
        Played,
        Question,
        Referee,
        Ruleset,
        Scene,
        Severity,
        Sheet,
    )
    from woundmark.rules.ruleset import house_rules, ruleset
    from woundmark.words import explain

    DAGGERHEART: Ruleset
    ASPECT: Ruleset
else:

    def __getattr__(name: str) -> object:
        """Nothing is loaded until it is asked for, so that the command can first make loading cheaper."""
        if name in ("dice", "errors", "rules", "words"):
            return import_module(f"woundmark.{name}")
        if name.isupper() and name.lower() in import_module("woundmark.rules.games").names():
            return import_module("woundmark.rules.ruleset").ruleset(name.lower())
        if name in __all__:
            homes = [import_module(f"woundmark.{home}") for home in _HOMES]
            return next(getattr(home, name) for home in homes if hasattr(home, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_HOMES = ("errors", "dice", "rules.ruleset", "rules", "words")

__all__ = [
    "ASPECT",
    "DAGGERHEART",
    "Ability",
    "Action",
    "Ambiguous",
    "Answer",
    "Attack",
    "BadInput",
    "Creature",
    "Forbidden",
    "Hit",
    "LastWords",
    "NamedRoll",
    "Needs",
    "NotAllowed",
    "NotFound",
    "Offer",
    "Outcome",
    "OverLimit",
    "Overrule",
    "Pick",
    "Played",
    "Question",
    "RandomDice",
    "Referee",
    "Roller",
    "Ruleset",
    "Scene",
    "Severity",
    "Sheet",
    "Stale",
    "StorageError",
    "TypedDice",
    "WoundmarkError",
    "explain",
    "house_rules",
    "roll",
    "ruleset",
]
