"""Threshold damage for tabletop games.

Start from `DAGGERHEART`, `ASPECT` or `house_rules(toml)`. `woundmark.odds`, `woundmark.campaign` and
`woundmark.statblocks` build on those.
"""

from typing import TYPE_CHECKING

from woundmark.dice import RandomDice, Roller, TypedDice, roll
from woundmark.errors import Ambiguous, BadInput, NotAllowed, NotFound, OverLimit, WoundmarkError
from woundmark.rules import (
    Answer,
    Attack,
    Creature,
    Hit,
    LastWords,
    Outcome,
    Overrule,
    Pick,
    Ruleset,
    Severity,
    Sheet,
    games,
)
from woundmark.words import explain

if TYPE_CHECKING:
    from woundmark.rules.loading import house_rules, ruleset

    DAGGERHEART: Ruleset
    ASPECT: Ruleset
else:

    def __getattr__(name: str) -> object:
        """Read the games' data files only when asked: a campaign has its own copy, and must start fast."""
        if name in ("house_rules", "ruleset") or (name.isupper() and name.lower() in games.names()):
            from woundmark.rules import loading

            return loading.ruleset(name.lower()) if name.isupper() else getattr(loading, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "ASPECT",
    "DAGGERHEART",
    "Ambiguous",
    "Answer",
    "Attack",
    "BadInput",
    "Creature",
    "Hit",
    "LastWords",
    "NotAllowed",
    "NotFound",
    "Outcome",
    "OverLimit",
    "Overrule",
    "Pick",
    "RandomDice",
    "Roller",
    "Ruleset",
    "Severity",
    "Sheet",
    "TypedDice",
    "WoundmarkError",
    "explain",
    "house_rules",
    "roll",
    "ruleset",
]
