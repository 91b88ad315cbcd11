"""Threshold damage for tabletop games.

Start from `DAGGERHEART`, `ASPECT` or `house_rules(toml)`. `woundmark.odds`, `woundmark.campaign` and
`woundmark.statblocks` build on those.
"""

from typing import TYPE_CHECKING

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
    games,
)
from woundmark.rules.ruleset import house_rules, ruleset
from woundmark.words import explain

if TYPE_CHECKING:
    DAGGERHEART: Ruleset
    ASPECT: Ruleset
else:

    def __getattr__(name: str) -> object:
        """Read a game's data file only when that game is asked for."""
        if name.isupper() and name.lower() in games.names():
            return ruleset(name.lower())
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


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
