"""The games. A module here holds one, as `GAME`, and is imported when a ruleset names it."""

from functools import cache
from importlib import import_module

from woundmark.rules.table import Game
from woundmark.text import exactly

DEFAULT = "daggerheart"
_GAMES: dict[str, Game | None] = dict.fromkeys([DEFAULT, "aspect"])


def register(game: Game) -> None:
    """Add a game of your own."""
    _GAMES[game.name] = game


def names() -> list[str]:
    return list(_GAMES)


@cache
def named(name: str) -> Game:
    name = exactly(name, _GAMES, "game")
    return _GAMES[name] or import_module(f"{__name__}.{name}").GAME
