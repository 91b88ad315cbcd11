"""What a game supplies beyond its data file."""

from collections.abc import Mapping
from typing import ClassVar

from woundmark.rules.model.game import Mechanics
from woundmark.rules.upkeep.death import DeathMove


class Game(Mechanics):
    """Subclass this, with a TOML file of `Rules` data, and pass an instance to `register`."""

    data_file: ClassVar[str]
    death_moves: ClassVar[Mapping[str, DeathMove]]
