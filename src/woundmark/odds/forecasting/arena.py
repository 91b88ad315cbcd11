"""A fight that can be played again and again from one start."""

from typing import Final

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Roller
from woundmark.odds.forecasting.setup import Setup
from woundmark.rules import Ability, Creature, Ruleset
from woundmark.rules.engine import Decider, Fight, Fighter

_SUMMONED_IDS: Final = 10**15  # above any that a campaign gives


class Arena(Fight):
    """It keeps no record, and it keeps whoever was summoned for the next fight, so that nothing is compiled twice."""

    def __init__(self, rules: Ruleset, setup: Setup, dice: Roller, decider: Decider) -> None:
        super().__init__(rules, setup.scene, dice, decider, library=setup.summoned)
        self._first_fighters = list(self.fighters)
        self._first_fear = self.fear
        self._first_countdowns = self.countdowns
        self._summoned: dict[tuple[str, int], Fighter] = {}  # by name and number
        self._copies: dict[str, int] = {}  # of each, in this fight

    def reset(self, only: list[Fighter] | None = None) -> None:
        """Start again, with everyone or `only` some."""
        self.empty()
        for fighter in only or self._first_fighters:
            fighter.reset()
            self.join(fighter)
        self.fear, self.countdowns = self._first_fear, self._first_countdowns
        self._copies = {}

    def recruit(self, name: str, count: int, summoner: Fighter) -> list[Fighter]:
        room = limits.SCENE - len([fighter for fighter in self.fighters if fighter.present])
        return [self.summon(self.from_library(name)) for _ in range(min(count, room))]

    def summon(self, model: Creature) -> Fighter:
        self._copies[model.name] = self._copies.get(model.name, 0) + 1
        key = (model.name, self._copies[model.name])
        if key not in self._summoned:
            abilities = tuple([replace(each, on=True) if is_free_stance(each) else each for each in model.abilities])
            id = _SUMMONED_IDS + len(self._summoned)
            self._summoned[key] = Fighter(self.rules, replace(model, id=id, abilities=abilities))
        fighter = self._summoned[key]
        fighter.reset()
        self.join(fighter)
        return fighter


def is_free_stance(ability: Ability) -> bool:
    """Not one that makes its owner immune: that is a hiding place, and nobody fights from it for long."""
    has_price = any(part.price for part in ability.parts if part.kind == "stance")
    return ability.is_stance and not has_price and ability.modifier("immune") is None
