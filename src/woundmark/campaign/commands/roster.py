"""Commands that change who is in the scene and the library, and by what rules."""

import re
from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.commands.base import Change
from woundmark.campaign.state import LIBRARY, SCENE, State
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules import Creature, Outcome, Ruleset, Sheet, Step, games
from woundmark.rules.recovery import check_nothing_waits
from woundmark.rules.ruleset import Massive
from woundmark.rules.steps import step
from woundmark.text import clean, fold, in_range
from woundmark.words.creatures import rules_summary, summary


class Add(Change, frozen=True):
    """Put a new creature in the scene, or in the library."""

    sheet: Sheet
    library: bool = False
    hidden: bool = False

    def apply(self, state: State) -> None:
        creature = state.rules.creature(self.sheet)
        if not self.library:
            _join(state, [creature], self.hidden)
        elif self.hidden:
            raise BadInput("Players never see the library. Hide the creature when you spawn it.")
        else:
            _shelve(state, creature)


class Edit(Change, frozen=True):
    """Change what the sheet gives, and keep the wounds."""

    name: str
    sheet: Sheet
    library: bool = False

    def apply(self, state: State) -> None:
        if self.sheet == Sheet():
            raise BadInput("Say what to change, such as the armor or the HP.")
        old = _find(state, self.name, self.library)
        new = state.rules.edit(old, self.sheet)
        # Thresholds say nothing of slots.
        unsaid = "/" in (self.sheet.armor or "") and self.sheet.armor_slots is None and new.armor.max
        slots = [step("slots_stay", slots=new.armor.max)] if unsaid else []
        if self.library:
            state.unshelve(old)
            return _shelve(state, new, *slots)
        if new.name != old.name:
            state.check_free([new.name], but=old.id)
        status = [step("status", status=new.status)] if new.status != old.status else []
        return state.put(new, step("edited", summary=summary(new, state.rules)), *slots, *status)


class Remove(Change, frozen=True):
    """Take a creature out of the scene, or out of the library."""

    name: str
    library: bool = False

    def apply(self, state: State) -> None:
        creature = _find(state, self.name, self.library)
        if self.library:
            state.unshelve(creature)
            state.say(step("unshelved"), about=creature, secret=True)
        else:
            state.remove(creature, step("removed"))


class Feature(Change, frozen=True):
    """Add, remove or switch a feature: a preset, or `Name: effects`."""

    name: str
    action: Literal["add", "remove", "on", "off"]
    feature: str
    library: bool = False

    def apply(self, state: State) -> None:
        outcome = self._outcome(state.rules, _find(state, self.name, self.library))
        if self.library:
            state.shelve([outcome.target])
            state.say(*outcome.steps, about=outcome.target, secret=True)
        else:
            state.apply(outcome)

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
        state.put(replace(creature, benched=not self.back), step("returned" if self.back else "benched"))


class Hide(Change, frozen=True):
    """Keep an adversary off the players' pages, or `reveal` it."""

    name: str
    reveal: bool = False

    def apply(self, state: State) -> None:
        creature = state.creature(self.name)
        if creature.hidden != self.reveal:
            raise NotAllowed(f"{creature.name} is {'not' if self.reveal else 'already'} hidden.")
        state.put(_hidden(creature, not self.reveal), step("revealed" if self.reveal else "hidden"))


class Spawn(Change, frozen=True):
    """Put copies of a library creature in the scene. With no name, every character in the library."""

    name: str | None = None
    count: int = 1
    hidden: bool = False

    def apply(self, state: State) -> None:
        in_range(self.count, "The number of copies", 1, limits.SCENE)
        models = self.models(state)
        if self.name is None:
            if self.count > 1 or not models:
                raise NotAllowed("The library has no character who is not already in the scene, once each.")
            return _join(state, models, self.hidden)
        [model], taken = models, _taken(state)
        copies = [re.fullmatch(rf"{re.escape(fold(model.name))}(?: ([0-9]+))?", name) for name in taken]
        last = max((int(copy[1] or 1) for copy in copies if copy), default=0)
        numbers = range(last + 1, last + 1 + self.count)
        names = [clean(f"{model.name} {number}") for number in numbers] if numbers[-1] > 1 else [model.name]
        return _join(state, [replace(model, name=name) for name in names], self.hidden)

    def models(self, state: State) -> list[Creature]:
        """The library creatures that it copies."""
        if self.name is not None:
            return [state.shelved(self.name)]
        taken = _taken(state)
        return [each for each in state.library() if not each.adversary and fold(each.name) not in taken]


class Import(Change, frozen=True):
    """Put creatures in the library, in place of any of the same name."""

    creatures: tuple[Creature, ...]

    def apply(self, state: State) -> None:
        in_range(len(self.creatures), "The number of creatures", 1, limits.LIBRARY)
        replaced = [creature.name for creature in self.creatures if state.is_shelved(creature.name)]
        state.shelve([state.rules.verified(creature) for creature in self.creatures])
        state.say(step("imported", creatures=len(self.creatures)), secret=True)
        if replaced:
            state.say(step("replaced", creatures=len(replaced), names=", ".join(replaced)), secret=True)


class SetRules(Change, frozen=True):
    """Change the rules to a game's, or to house rules given as TOML text. The game and Massive stay unless given."""

    game: str | None = None
    toml: str | None = None
    massive: Massive | None = None

    def apply(self, state: State) -> None:
        from woundmark.rules.loading import house_rules, ruleset

        rules = state.rules
        if self.toml is not None:
            rules = house_rules(self.toml, game=rules.game, massive=rules.massive)
        elif self.game is not None:
            rules = replace(ruleset(games.named(self.game).name), massive=rules.massive)
        rules = replace(rules, massive=self.massive or rules.massive)
        state.reads |= {SCENE, LIBRARY}
        if rules.game != state.rules.game and (state.names() or state.draft.keys(LIBRARY)):
            raise NotAllowed(f"This campaign has {state.rules.game} creatures. Start a new one for {rules.game}.")
        state.rules = rules
        state.say(step("rules", summary=rules_summary(rules)))
        if self.toml is not None or self.game is not None:
            if state.house_rules not in ("", self.toml):
                state.say(step("house_rules_replaced"), secret=True)
            state.house_rules = self.toml or ""
        for old in state.scene():
            if (new := _under(rules, old)) != old:
                state.put(new, step("edited", summary=summary(new, rules)))
            else:
                state.put(old)  # a waiting hit may now leave no choice
        state.shelve([_under(rules, creature) for creature in state.library()])


def _under(rules: Ruleset, creature: Creature) -> Creature:
    """The creature with its class and armor as these rules have them."""
    build = creature.build
    if build.armor:
        creature = replace(creature, build=replace(build, armor=rules.armor.get(build.armor.name, build.armor)))
    try:
        if build.character_class and build.character_class.name in rules.classes:
            creature = rules.edit(creature, Sheet(character_class=build.character_class.name))
        return rules.verified(creature)
    except BadInput as error:
        raise NotAllowed(f"{creature.name} does not fit these rules, and must be edited first. {error}") from None


def _find(state: State, name: str, library: bool) -> Creature:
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


def _taken(state: State) -> list[str]:
    state.reads.add(SCENE)
    return [fold(name) for name in state.names().values()]


def _join(state: State, creatures: list[Creature], hidden: bool) -> None:
    last = ""
    for creature in state.join([_hidden(creature, hidden or creature.hidden) for creature in creatures]):
        described = summary(creature, state.rules)
        state.put(creature, step("joined", summary="" if described == last else described))
        last = described


def _shelve(state: State, creature: Creature, *steps: Step) -> None:
    if state.is_shelved(creature.name):
        raise NotAllowed(f"{creature.name} is already in the library. Edit it, or choose another name.")
    state.shelve([creature])
    state.say(step("shelved", summary=summary(creature, state.rules)), *steps, about=creature, secret=True)


def _hidden(creature: Creature, hidden: bool) -> Creature:
    if hidden and not creature.adversary:
        raise NotAllowed(f"Only an adversary can be hidden. Bench {creature.name} instead.")
    return replace(creature, hidden=hidden)
