"""A creature in play: the few numbers that change, and the moveset that follows from the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark.rules.engine.compiled.move import OwnedModifier
from woundmark.rules.engine.compiled.moveset import Moveset
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.creature import Creature, Offer
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Modify
from woundmark.rules.model.values import Status, Track
from woundmark.rules.sheets import readings
from woundmark.rules.sheets.derived import refit

if TYPE_CHECKING:
    from woundmark.rules.engine.state.use import Impact


class Fighter:
    """`hp`, `stress`, `slots` and `hope` are what is left. `used`, `tokens` and `kept` go by an ability's name."""

    def __init__(self, rules: Rules, creature: Creature) -> None:
        self.rules = rules
        self.creature = creature
        self.id = creature.id
        self.name = creature.name
        self.kind_name = creature.kind_name
        self.minion = creature.minion
        self.adversary = creature.adversary
        self.is_environment = creature.environment
        self.benched = creature.benched
        # A companion has no HP. Here it has 1 while it is in the scene, so that whatever asks who stands is answered.
        self.is_companion = creature.is_companion
        self.companion: Fighter | None = None
        self.ranger: Fighter | None = None
        self.hp_max: int = 1 if self.is_companion else creature.hp.max
        self.stress_max: int = creature.stress.max
        self.hope_max: int = creature.hope.max

        self.hp: int = int(creature.status == "standing") if self.is_companion else creature.hp.left
        self.stress: int = creature.stress.left
        self.hope: int = creature.hope.left
        self.slots: int = creature.armor.left
        self.slots_max: int = creature.armor.max
        self.slots_beyond: int = creature.armor.beyond
        self.status: Status = creature.status
        self.rounds_left = creature.rounds_left
        self.present = True  # until it leaves the scene

        abilities = creature.abilities
        holders: list[Ability | Condition] = [*abilities, *creature.conditions]
        self.used = {ability.name: ability.used for ability in abilities if ability.used}
        self.tokens = {holder.name: holder.tokens for holder in holders if holder.tokens}
        self.kept = {ability.name: ability.kept for ability in abilities if ability.kept}
        self.off = frozenset([ability.name for ability in abilities if not ability.on])
        self.conditions: tuple[Condition, ...] = tuple([_without_tokens(each) for each in creature.conditions])
        self.offers: tuple[Offer, ...] = creature.offers
        self.waiting: list[Impact] = []

        self.moveset: Moveset = Moveset(rules, self, creature)
        self._movesets = {(self.off, self.conditions): self.moveset}
        self._counts_as: dict[tuple[OwnedModifier, int], bool] = {}
        self._start = SavedFighter(self)

    @property
    def is_gone(self) -> bool:
        return self.status in ("dead", "retired")

    @property
    def is_fighting(self) -> bool:
        return self.hp > 0 and self.present and not self.benched

    def is_in(self, state: str) -> bool:
        """Whether it has a condition, or has a stance on. `state` is in lower case."""
        states = self.moveset.states
        if state in states.held:
            return True
        if not self.stress and states.full_stress_exposes and state == "vulnerable":
            return True
        modifiers = self.moveset.sometimes_counts_as.get(state)
        if modifiers is None or state in states.barred:
            return False
        return any(self._counts_by(modifier) for modifier in modifiers)

    def update_moveset(self) -> None:
        """Call this after changing `off` or `conditions`."""
        key = (self.off, self.conditions)
        moveset = self._movesets.get(key)
        if moveset is None:
            abilities = tuple([replace(each, on=each.name not in self.off) for each in self.creature.abilities])
            creature = replace(self.creature, abilities=abilities, conditions=self.conditions)
            moveset = self._movesets[key] = Moveset(self.rules, self, creature)
        self.moveset = moveset
        boxes = moveset.sheet.armor.max
        if boxes != self.slots_max:
            armor = self._armor().refitted(boxes)
            self.slots, self.slots_max, self.slots_beyond = armor.left, boxes, armor.beyond

    def rewrite(self, creature: Creature) -> None:
        """Its sheet has changed, so no moveset that came from the old one holds."""
        self.creature = creature
        self._movesets.clear()
        self.update_moveset()

    def take_command_of(self, companion: Fighter) -> None:
        """Before the fight starts."""
        self.companion, companion.ranger = companion, self
        self.moveset = Moveset(self.rules, self, self.creature)
        self._movesets = {(self.off, self.conditions): self.moveset}
        self._start = SavedFighter(self)

    def reset(self) -> None:
        """Be as it was when it was made."""
        self._start.restore(self)

    def frozen(self) -> Creature:
        """The creature as it now is, apart from the hits that wait on it."""
        old = self.creature
        if self._start.describes(self):
            return old
        abilities = [self._frozen_ability(ability) for ability in old.abilities]
        new = replace(
            old,
            hp=old.hp if self.is_companion else Track(self.hp_max, self.hp_max - self.hp),
            stress=Track(self.stress_max, self.stress_max - self.stress),
            hope=Track(self.hope_max, self.hope_max - self.hope),
            armor=self._armor(),
            status=self.status,
            rounds_left=self.rounds_left,
            abilities=tuple([ability for ability in abilities if not _is_used_up(ability)]),
            conditions=tuple([replace(each, tokens=self.tokens.get(each.name, 0)) for each in self.conditions]),
            offers=self.offers,
        )
        if self.moveset.changing or self.moveset.creature is not old:
            return refit(self.rules, new)
        return new

    def _frozen_ability(self, ability: Ability) -> Ability:
        name = ability.name
        return replace(
            ability,
            on=name not in self.off,
            used=self.used.get(name, 0),
            tokens=self.tokens.get(name, 0),
            kept=self.kept.get(name, ()),
        )

    def _armor(self) -> Track:
        return Track(self.slots_max, self.slots_max - self.slots, self.slots_beyond)

    def _counts_by(self, modifier: OwnedModifier) -> bool:
        """Such a modifier tests only the sheet and its own tokens."""
        tokens = self.tokens.get(modifier.move.name, 0)
        key = (modifier, tokens)
        if key not in self._counts_as:
            holder = replace(modifier.move.holder, tokens=tokens)
            tests = tuple([test.source for test in modifier.tests])
            bonus = readings.sheet_bonus(self.rules, self.moveset.sheet, holder, Modify(modifier.kind.name), tests)
            self._counts_as[key] = bonus > 0
        return self._counts_as[key]


def pair_up(fighters: list[Fighter]) -> None:
    """Give each companion to its ranger."""
    for companion in fighters:
        if companion.is_companion:
            for ranger in fighters:
                if companion.creature.is_companion_of(ranger.creature):
                    ranger.take_command_of(companion)


class SavedFighter:
    """All that play can change in a fighter, at one time."""

    def __init__(self, fighter: Fighter) -> None:
        self._tracks = _tracks(fighter)
        self._status: tuple[Status, int | None, bool] = (fighter.status, fighter.rounds_left, fighter.present)
        self._sheet = (fighter.creature, fighter.moveset, fighter.off, fighter.conditions, fighter.offers)
        self._held = (fighter.used.copy(), fighter.tokens.copy(), fighter.kept.copy())

    def restore(self, fighter: Fighter) -> None:
        fighter.hp, fighter.stress, fighter.hope, fighter.slots, fighter.slots_max, fighter.slots_beyond = self._tracks
        fighter.status, fighter.rounds_left, fighter.present = self._status
        fighter.creature, fighter.moveset, fighter.off, fighter.conditions, fighter.offers = self._sheet
        fighter.hope_max = fighter.creature.hope.max  # which a scar lowers
        used, tokens, kept = self._held
        fighter.used, fighter.tokens, fighter.kept = used.copy(), tokens.copy(), kept.copy()

    def describes(self, fighter: Fighter) -> bool:
        return (
            self._tracks == _tracks(fighter)
            and self._status == (fighter.status, fighter.rounds_left, fighter.present)
            and self._sheet == (fighter.creature, fighter.moveset, fighter.off, fighter.conditions, fighter.offers)
            and self._held == (fighter.used, fighter.tokens, fighter.kept)
        )


def _tracks(fighter: Fighter) -> tuple[int, int, int, int, int, int]:
    return fighter.hp, fighter.stress, fighter.hope, fighter.slots, fighter.slots_max, fighter.slots_beyond


def _without_tokens(condition: Condition) -> Condition:
    """A fighter counts tokens apart, so that a new count needs no new moveset."""
    return replace(condition, tokens=0) if condition.tokens else condition


def _is_used_up(ability: Ability) -> bool:
    uses, period = ability.limit
    return period == "consumable" and ability.used >= uses
