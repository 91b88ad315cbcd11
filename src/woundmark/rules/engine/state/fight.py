"""A scene in play."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, Roller
from woundmark.errors import NotFound, OverLimit
from woundmark.rules.engine.compiled.events import EVENTS
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.state.decider import Decider
from woundmark.rules.engine.state.fighter import Fighter, pair_up
from woundmark.rules.engine.state.recorder import Recorder
from woundmark.rules.engine.state.use import Impact, MoveUse, Triggered
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.creature import Creature, copy_names
from woundmark.rules.model.game import Rules
from woundmark.rules.model.modifiers import RELENTLESS
from woundmark.rules.model.parts import Part
from woundmark.rules.model.rolls import NamedRoll, Purpose
from woundmark.rules.model.scene import Countdown, Scene
from woundmark.rules.model.values import Track
from woundmark.text import fold, quoted

Library = Callable[[str], Creature]  # finds what is summoned, or raises NotFound
Admit = Callable[[Creature], Creature]  # gives a summoned creature another id than the next


class Fight:
    """With `record`, every step is told to `log`. `id` names the hits that come to wait, and numbers the summoned."""

    def __init__(
        self,
        rules: Rules,
        scene: Scene,
        dice: Roller,
        decider: Decider,
        *,
        record: bool = False,
        library: Library | None = None,
        id: int = 0,
        admit: Admit | None = None,
    ) -> None:
        self.rules = rules
        self.mechanics = rules.mechanics
        self.rolls_to_hit = rules.rolls_to_hit
        self.most_fear = rules.most_fear
        self.dice = dice
        self.decider = decider
        self.library = library
        self.id = id
        self.admit = admit
        self.log = Recorder(dice) if record else None

        self.characters: int = scene.characters
        self.fear: int = scene.held_fear(rules.most_fear)
        self.fear_changed = scene.fear is not None
        self.countdowns = scene.countdowns
        self.downtime = scene.downtime

        self.fighters: list[Fighter] = []
        self.watchers: list[tuple[Fighter, ...]] = [()] * EVENTS  # by event: who may react when it happens to another
        self.aiders: tuple[Fighter, ...] = ()  # who may step in when another is hit
        self.can_be_dodged = record  # whether a hit may still turn into a miss; at the table one always may
        self.triggered: list[Triggered] = []  # reactions that are still to be played
        self.shifts = 0  # counts whatever may have changed who stands
        for creature in scene.creatures:
            self.join(Fighter(rules, creature))
        pair_up(self.fighters)

    def join(self, fighter: Fighter) -> None:
        self.fighters.append(fighter)
        self.note_moveset(fighter)

    def empty(self) -> None:
        """Take everyone out, with whatever was about to happen to them."""
        self.fighters, self.triggered = [], []
        self.watchers, self.aiders = [()] * EVENTS, ()

    def note_moveset(self, fighter: Fighter) -> None:
        """Call this when a fighter's moveset has changed."""
        moveset = fighter.moveset
        if moveset.can_dodge:
            self.can_be_dodged = True
        if moveset.aids:
            self.aiders = self._including(self.aiders, fighter)
        for event in moveset.reactions_to_others:
            self.watchers[event] = self._including(self.watchers[event], fighter)

    def recruit(self, name: str, count: int, summoner: Fighter) -> list[Fighter]:
        """Copies of a library creature, as hidden as whoever brings them."""
        model = self.from_library(name)
        here = [fighter.name for fighter in self.fighters if fighter.present]
        if len(here) + count > limits.SCENE:
            raise OverLimit(f"A scene holds at most {limits.SCENE} creatures.")
        first_id = max(self.id * limits.IDS_PER_ENTRY, 1 + max(fighter.id for fighter in self.fighters))
        hidden = summoner.creature.hidden and model.adversary
        newcomers = []
        for number, copy in enumerate(copy_names(model.name, count, here)):
            creature = replace(model, name=copy, id=first_id + number, hidden=hidden)
            newcomers.append(Fighter(self.rules, self.admit(creature) if self.admit else creature))
            self.join(newcomers[-1])
        return newcomers

    def from_library(self, name: str) -> Creature:
        if self.library is None:
            raise NotFound(f"There is no {quoted(name)} to summon: there is no library.")
        return self.library(name)

    def roller(
        self,
        key: str,
        is_own: bool = False,
        purpose: Purpose = "amount",
        who: Fighter | None = None,
        ability: str = "",
        dice: Dice | None = None,
    ) -> Roller:
        """`is_own` dice are those of whoever declared the move. The rest names the roll to the table."""
        if self.log is None:
            return self.dice
        return self.log.roller(key, is_own, NamedRoll(purpose, 0 if who is None else who.id, ability, dice))

    def side(self, adversaries: bool, seen_by: Fighter | None = None) -> list[Fighter]:
        """Those who stand on one side. A character does not see the hidden."""
        if self.log:
            self.log.seen.update([fighter.id for fighter in self.fighters if fighter.adversary == adversaries])
        standing = [fighter for fighter in self.fighters if fighter.adversary == adversaries and fighter.is_fighting]
        if seen_by is None or seen_by.adversary:
            return standing
        return [fighter for fighter in standing if not fighter.creature.hidden]

    def allies_of(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.side(fighter.adversary) if other is not fighter]

    def actions_a_turn(self, fighter: Fighter) -> int:
        """How often it can be spotlighted in one GM turn, as things now stand."""
        relentless = fighter.moveset.other_modifiers.get(RELENTLESS)
        if relentless is None:
            return 1
        return max(1, *[each.value(None, Impact(MoveUse(self, each.move), fighter)) for each in relentless])

    def countdown_of(self, owner: Fighter, name: str) -> Countdown | None:
        """`name` is in lower case."""
        for countdown in self.countdowns:
            if countdown.owner == owner.id and fold(countdown.name) == name:
                return countdown
        return None

    def by_id(self, id: int) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == id and fighter.present:
                return fighter
        return None

    def nobody(self) -> Fighter:
        """Whoever deals a plain hit, or marks a track by hand. It has no id, and is not in the scene."""
        return Fighter(self.rules, Creature("The GM", Track(1), adversary=True))

    def by_hand(self, target: Fighter) -> Impact:
        """For what the GM does with no ability."""
        impact = Impact(MoveUse(self, Move(self.nobody().moveset, Ability("By hand"), Part())), target)
        impact.tags, impact.by_nobody = frozenset(), True
        return impact

    def _including(self, listed: tuple[Fighter, ...], fighter: Fighter) -> tuple[Fighter, ...]:
        """In the scene's order."""
        if fighter in listed:
            return listed
        if fighter is self.fighters[-1]:
            return (*listed, fighter)
        return tuple([each for each in self.fighters if each is fighter or each in listed])
