"""What the games share at 0 HP: making a death move, dying by the round, and being stabilized."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

from msgspec.structs import asdict

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import Fight, Fighter, set_status
from woundmark.rules.model.creature import Outcome
from woundmark.rules.model.game import Mechanics
from woundmark.rules.model.hits import Hit
from woundmark.rules.model.values import Value
from woundmark.rules.table.announcing import say
from woundmark.text import exactly


class LastWords(Value, frozen=True):
    """What the player says along with a death move. Each move declares which of these it takes."""

    target: str | None = None
    to_stress: int | None = None
    penalty: str | None = None
    debility: str | None = None
    hp: int | None = None
    using: str | None = None  # the attack of a last blow, if not the standard one


class Death(Value, frozen=True):
    """A death move's result, and the last blow that it strikes, if any."""

    outcome: Outcome
    blow: Hit | None = None


class DeathMove(NamedTuple):
    title: str
    summary: str
    make: Callable[[Fight, Fighter, LastWords], Hit | None]
    parameters: tuple[str, ...] = ()  # fields of LastWords
    example: LastWords = LastWords()  # the least that the move needs, for its odds and its help
    dice: str = ""  # what to roll, for a player with real dice
    is_safe: bool = False  # it cannot kill, so a forecast makes it between the fights of a day


class Game(Mechanics):
    """Subclass this, with a TOML file of `Rules` data, and pass an instance to `games.register`."""

    data_file: ClassVar[str]
    death_moves: ClassVar[Mapping[str, DeathMove]]


def death_move(fight: Fight, fighter: Fighter, move: str, words: LastWords) -> Hit | None:
    assert isinstance(fight.mechanics, Game)
    moves = fight.mechanics.death_moves
    chosen = moves[exactly(move, moves, f"{fight.rules.game} death move")]
    for name, value in asdict(words).items():
        if value is not None and name not in chosen.parameters:
            raise BadInput(f"{chosen.title} takes no {name.replace('_', '-')}. Leave that out.")
    if fighter.status != "death-move":
        raise NotAllowed(f"{fighter.name} has no death move to make, being {fighter.status}.")
    say(fight, fighter, "death_move", move=chosen.title)
    fighter.offers = ()
    return chosen.make(fight, fighter, words)


def stabilize(fight: Fight, fighter: Fighter) -> None:
    if fighter.status != "dying":
        raise NotAllowed(f"Only the dying can be stabilized, and {fighter.name} is {fighter.status}.")
    set_status(fight, fighter, "stable")


def end_round(fight: Fight, fighter: Fighter) -> None:
    """Ruling: the dying lose a round now, and die if it was their last."""
    if fighter.rounds_left is not None:
        rounds = fighter.rounds_left - 1
        set_status(fight, fighter, "dying" if rounds else "dead", rounds or None)
