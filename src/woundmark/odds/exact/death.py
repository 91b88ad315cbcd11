"""The odds of each death option, from running it over every face."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from msgspec import Struct

from woundmark.dice import Roller
from woundmark.dice.exact import every_roll
from woundmark.odds.exact.drop import as_float
from woundmark.rules import Creature, Ruleset
from woundmark.rules.table import DeathMove
from woundmark.words.odds import fate, percent


class DeathOption(Struct, frozen=True):
    name: str
    move: DeathMove
    chances: dict[str, Fraction]  # by fate, such as "dead" or "unconscious, with a scar"

    def __str__(self) -> str:
        return ", ".join(f"{percent(as_float(chance))} {fate}" for fate, chance in self.chances.items())


def death_options(creature: Creature, rules: Ruleset) -> list[DeathOption]:
    """For a creature that must make a death move."""

    def play(name: str, move: DeathMove, dice: Roller) -> str:
        return fate(creature, rules.death_move(creature, name, move.example, dice=dice).outcome.target)

    options = []
    for name, move in rules.mechanics.death_moves.items():
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for result, chance in every_roll(partial(play, name, move)):
            chances[result] += chance
        options.append(DeathOption(name, move, dict(sorted(chances.items(), key=lambda item: -item[1]))))
    return options
