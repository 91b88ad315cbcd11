"""Commands that change who is in the scene, and their sheets."""

from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import library, numbering
from woundmark.campaign.commands.base import Change, Rolling
from woundmark.campaign.playing import playing, put, settle
from woundmark.campaign.records import scene_key
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules import Creature, Outcome, Ruleset, Sheet, Step
from woundmark.rules.combat.cast import SIDES
from woundmark.rules.model.steps import step
from woundmark.rules.sheets.corrections import remembering
from woundmark.rules.upkeep.downtime import check_nothing_waits
from woundmark.text import fold, in_range
from woundmark.words.creatures import summary


class Add(Change, frozen=True):
    """Put a new creature in the scene, or in the library."""

    sheet: Sheet
    library: bool = False
    hidden: bool = False

    def apply(self, state: State) -> None:
        creature = state.rules.creature(self.sheet)
        if not self.library:
            _announce(state, state.join([_hidden(creature, self.hidden)]))
        elif self.hidden:
            raise BadInput("Players never see the library. Hide the creature when you spawn it.")
        else:
            _check_not_in_library(state, creature.name)
            library.store(state, [creature])
            _say_stored(state, creature)


class Edit(Change, frozen=True):
    """Change what the sheet gives, and keep the wounds."""

    name: str
    sheet: Sheet
    library: bool = False

    def apply(self, state: State) -> None:
        if self.sheet == Sheet():
            raise BadInput("Say what to change, such as the armor or the HP.")
        old = find_in(state, self.name, self.library)
        new = _by_hand(old, state.rules.edit(old, self.sheet))
        # Thresholds say nothing of slots.
        unsaid = "/" in (self.sheet.armor or "") and self.sheet.armor_slots is None and new.armor.max
        slots = [step("slots_stay", slots=new.armor.max)] if unsaid else []
        if self.library:
            if fold(new.name) != fold(old.name):
                _check_not_in_library(state, new.name)
            if new.name == old.name:
                library.store(state, [new])
            else:
                library.rename(state, old, new)
            return _say_stored(state, new, *slots)
        if new.name != old.name:
            state.check_free([new.name], but=old.id)
        status = [step("status", status=new.status)] if new.status != old.status else []
        return put(state, new, step("edited", summary=summary(new, state.rules)), *slots, *status)


class Remove(Change, frozen=True):
    """Take creatures out of the scene, or out of the library. In the scene, `foes` and `party` are a whole side."""

    name: str
    library: bool = False
    also: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        in_range(len(self.also), "The number of creatures", 0, limits.LIBRARY)
        named = {each.name: each for name in (self.name, *self.also) for each in self._meant(state, name)}
        for creature in named.values():
            if self.library:
                state.unshelve(creature)
                state.say(step("unshelved"), about=creature, secret=True)
            else:
                state.say(step("removed"), about=creature)
                state.write(scene_key(creature.id), None)
        if not self.library:
            settle(state)

    def _meant(self, state: State, name: str) -> list[Creature]:
        if self.library or not state.is_side(name):
            return [find_in(state, name, self.library)]
        if not (side := [each for each in state.creatures() if each.adversary == SIDES[fold(name)]]):
            raise NotFound(f"The scene has no {fold(name)}.")
        return side


class Feature(Rolling, frozen=True):
    """Add, remove or switch a feature: a preset, or `Name: effects`. `option` and `spend` are for a stance."""

    name: str
    action: Literal["add", "remove", "on", "off"]
    feature: str
    library: bool = False
    option: str | None = None
    spend: int | None = None

    def apply(self, state: State) -> None:
        creature = find_in(state, self.name, self.library)
        if self.library:
            outcome = self._outcome(state.rules, creature)
            library.store(state, [_by_hand(creature, outcome.target)])
            state.say(*outcome.steps, about=outcome.target, secret=True)
        elif self.action in ("on", "off"):
            with playing(state) as referee:
                on = self.action == "on"
                referee.switch(state.ref(self.name), self.feature, on, option=self.option, spend=self.spend)
            if creature.source and state.has(scene_key(creature.id)):
                state.write(scene_key(creature.id), _by_hand(creature, state.creature(self.name)))
        else:
            outcome = self._outcome(state.rules, creature)
            put(state, _by_hand(creature, outcome.target), *outcome.steps)

    def _outcome(self, rules: Ruleset, creature: Creature) -> Outcome:
        if self.action == "add":
            return rules.add_feature(creature, self.feature)
        if self.action == "remove":
            return rules.remove_feature(creature, self.feature)
        return rules.switch_feature(creature, self.feature, self.action == "on")


class Bench(Change, frozen=True):
    """Keep a creature out of fights, or bring it `back`."""

    name: str
    back: bool = False

    def apply(self, state: State) -> None:
        creature = state.creature(self.name)
        if creature.benched != self.back:
            raise NotAllowed(f"{creature.name} is {'not' if self.back else 'already'} benched.")
        if not self.back:
            check_nothing_waits([creature], "being benched")
            put(state, replace(creature, benched=True), step("benched"))
        else:
            _show(state, replace(creature, benched=False), step("returned"))


class Hide(Change, frozen=True):
    """Keep an adversary off the players' pages, or `reveal` it."""

    name: str
    reveal: bool = False

    def apply(self, state: State) -> None:
        creature = state.creature(self.name)
        if creature.hidden != self.reveal:
            raise NotAllowed(f"{creature.name} is {'not' if self.reveal else 'already'} hidden.")
        if self.reveal:
            _show(state, replace(creature, hidden=False), step("revealed"))
        else:
            put(state, _hidden(creature, True), step("hidden"))


def find_in(state: State, name: str, library: bool) -> Creature:
    if library:
        return state.shelved(name)
    try:
        return state.creature(name)
    except NotFound as error:
        try:
            shelved = state.shelved(name)
        except BadInput:
            raise error from None
        raise NotFound(f"{shelved.name} is in the library, not the scene.", needs="library") from None


def join(state: State, copies: list[Creature], hidden: bool) -> None:
    newcomers = state.join([_hidden(creature, hidden or creature.hidden) for creature in copies])
    _announce(state, numbering.into_sight(state, newcomers))


def _announce(state: State, newcomers: list[Creature]) -> None:
    last = ""
    for creature in newcomers:
        described = summary(creature, state.rules)
        put(state, creature, step("joined", summary="" if described == last else described))
        last = described


def _show(state: State, creature: Creature, how: Step) -> None:
    shown = creature
    if creature.adversary:
        [shown] = numbering.into_sight(state, [creature], revealed=True)
        numbering.say_renumbered(state, creature, shown)
    put(state, shown, how)


def _by_hand(before: Creature, after: Creature) -> Creature:
    """Corrections are told apart only where a newer version can come: in the library, and on a foe from it."""
    if before.id and not (before.source and before.adversary):
        return after
    return remembering(before, after)


def _check_not_in_library(state: State, name: str) -> None:
    if state.is_shelved(name):
        raise NotAllowed(f"{name} is already in the library. Edit it, or choose another name.")


def _say_stored(state: State, creature: Creature, *steps: Step) -> None:
    state.say(step("shelved", summary=summary(creature, state.rules)), *steps, about=creature, secret=True)


def _hidden(creature: Creature, hidden: bool) -> Creature:
    if hidden and not creature.adversary:
        raise NotAllowed(f"Only an adversary can be hidden. Bench {creature.name} instead.")
    return replace(creature, hidden=hidden)
