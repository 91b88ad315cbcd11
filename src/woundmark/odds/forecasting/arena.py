"""A fight that can be played again and again from one start."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Roller
from woundmark.errors import BadInput, NotFound
from woundmark.rules import Ability, Creature, Ruleset, Scene
from woundmark.rules.combat.fight import Decider, Fight
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.model.game import Massive
from woundmark.rules.model.parts import Summon
from woundmark.rules.ruleset import house_rules
from woundmark.text import fold, quoted

_SUMMONED_IDS = 10**15  # above any that a campaign gives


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

    def rules(self) -> Ruleset:
        return house_rules(self.house, game=self.game, massive=self.massive, check=False)


def finder(summons: Mapping[str, Creature], name: str) -> Creature:
    if (found := summons.get(fold(name))) is None:
        raise NotFound(f"There is no {quoted(name)} in the library.")
    return found


def summoned_by(creatures: Iterable[Creature], library: Callable[[str], Creature]) -> dict[str, Creature]:
    """All that these can summon, and that those can. One that the library lacks is named by the forecast."""
    found: dict[str, Creature] = {}
    pending = list(creatures)
    while pending:
        parts = [part for ability in pending.pop().abilities for part in ability.parts]
        for each in [each for part in parts for each in part.every_effect() if isinstance(each, Summon)]:
            if each.name and fold(each.name) not in found:
                with suppress(BadInput):
                    found[fold(each.name)] = library(each.name)
                    pending.append(found[fold(each.name)])
    return found


class Arena(Fight):
    """It keeps no record, and it keeps whoever was summoned for the next fight, so that nothing is worked out twice."""

    def __init__(self, rules: Ruleset, setup: Setup, dice: Roller, decider: Decider) -> None:
        library = partial(finder, setup.summons)
        super().__init__(rules, setup.scene, dice, decider=decider, record=False, library=library)
        self.start = self.fighters.copy()
        self._first = {fighter: fighter.vitals() for fighter in self.start}
        self._table = self.fear, self.countdowns
        self._bench: dict[tuple[str, int], Fighter] = {}
        self._called: dict[str, int] = {}

    def reset(self, cast: list[Fighter] | None = None) -> None:
        """Start again with everyone, or with only a `cast`."""
        self.fighters, self.watchers, self._called = cast or self.start.copy(), {}, {}
        for fighter in self.fighters:
            fighter.restore(self._first[fighter])
            if fighter.kit.eyes or fighter.kit.aids:
                self.listen(fighter)
        self.fear, self.countdowns = self._table
        self.pending.clear()

    def recruit(self, name: str, count: int, like: Fighter) -> list[Fighter]:
        room = limits.SCENE - sum(fighter.present for fighter in self.fighters)
        return [self.call_up(self.from_library(name)) for _ in range(min(count, room))]

    def call_up(self, model: Creature) -> Fighter:
        self._called[model.name] = number = self._called.get(model.name, 0) + 1
        if (key := (model.name, number)) not in self._bench:
            abilities = tuple(replace(each, on=True) if is_free_stance(each) else each for each in model.abilities)
            fighter = Fighter(self.rules, replace(model, id=_SUMMONED_IDS + len(self._bench), abilities=abilities))
            self._bench[key], self._first[fighter] = fighter, fighter.vitals()
        fighter = self._bench[key]
        fighter.restore(self._first[fighter])
        self.fighters.append(fighter)
        self.listen(fighter)
        return fighter


def is_free_stance(ability: Ability) -> bool:
    """Not one that makes its owner immune: that is a hiding place, and nobody fights from it for long."""
    priced = any(part.price for part in ability.parts if part.kind == "stance")
    return ability.is_stance and not (priced or ability.modifier("immune"))
