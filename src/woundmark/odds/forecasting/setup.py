"""What a forecast starts from."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from woundmark.errors import BadInput, NotFound
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.engine import Library
from woundmark.rules.model.game import Massive
from woundmark.rules.model.parts import Summon
from woundmark.rules.ruleset import house_rules
from woundmark.text import fold, quoted

STYLES = ("gentle", "standard", "ruthless")
TARGETING = ("spread", "focus", "weakest")


class Setup(Struct, frozen=True):
    """All that decides a forecast, as data that can go to another process."""

    game: str
    house: str
    massive: Massive
    scene: Scene
    summons: dict[str, Creature]  # by the name that an ability gives, in lower case
    turns: str
    targeting: str
    seed: int
    fights_to_come: int = 0  # before the next long rest

    def rules(self) -> Ruleset:
        return house_rules(self.house, game=self.game, massive=self.massive, check=False)

    def summoned(self, name: str) -> Creature:
        if fold(name) not in self.summons:
            raise NotFound(f"There is no {quoted(name)} in the library.")
        return self.summons[fold(name)]


def summoned_by(creatures: Iterable[Creature], library: Library | None) -> dict[str, Creature]:
    """All that these can summon, and that those can. One that the library lacks is named by the forecast."""
    found: dict[str, Creature] = {}
    summoners = list(creatures)
    while library and summoners:
        for name in _summons_of(summoners.pop()):
            if fold(name) not in found:
                with suppress(BadInput):
                    found[fold(name)] = library(name)
                    summoners.append(found[fold(name)])
    return found


def _summons_of(creature: Creature) -> list[str]:
    effects = [effect for ability in creature.abilities for part in ability.parts for effect in part.every_effect()]
    return [effect.name for effect in effects if isinstance(effect, Summon) and effect.name]
