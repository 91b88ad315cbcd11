"""Commands that change who is in the scene, and their sheets."""

from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import arrivals, companions
from woundmark.campaign.commands.base import ChangeCommand, RollingCommand
from woundmark.campaign.library import changes, readings
from woundmark.campaign.library.lookup import any_creature, in_library, library_creature
from woundmark.campaign.playing import end_ownerless_countdowns, playing, put
from woundmark.campaign.records import scene_key
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed, NotFound
from woundmark.rules import Ability, Creature, Outcome, Ruleset, Sheet, Step
from woundmark.rules.model.steps import step
from woundmark.rules.sheets.corrections import independent, remembering
from woundmark.rules.table import SIDES, check_nothing_waits
from woundmark.text import fold, in_range, nearest
from woundmark.words.creatures import summary


class Add(RollingCommand, frozen=True):
    """Put a new creature in the scene, or in the library. `dice` are for those that a character keeps.

    With `copy_of`, it is that creature, changed by the sheet. An adversary with a role and a tier, and no HP, has
    ordinary numbers wherever the sheet gives none. `worded` are features in English, each as `Name: its text`.
    """

    sheet: Sheet
    library: bool = False
    hidden: bool = False
    copy_of: str | None = None
    worded: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        in_range(len(self.worded), "The number of features", 0, limits.ABILITIES)
        given = _with_ranger_found(state, self.sheet, self.library)
        if given.companion_of is not None and not self.library and self.copy_of is None:
            _add_companion(state, given, self.worded, hidden=self.hidden)
            return
        if self.copy_of is None:
            sheet = state.rules.from_benchmarks(given)
            creature = state.rules.creature(sheet)
        else:
            sheet = given
            creature = _changed_copy(state, self.copy_of, sheet)
        creature = _with_worded(state, creature, self.worded)
        if not self.library:
            arrivals.add(state, creature, hidden=self.hidden)
        elif self.hidden:
            raise BadInput("Players never see the library. Hide the creature when you spawn it.")
        else:
            check_not_in_library(state, creature.name)
            changes.store(state, [creature])
            _say_stored(state, creature)
        if sheet != given:
            state.say(step("from_benchmarks", tier=creature.tier or 0), secret=True)


class Edit(ChangeCommand, frozen=True):
    """Change what the sheet gives, and keep the wounds."""

    name: str
    sheet: Sheet
    library: bool = False

    def apply(self, state: State) -> None:
        if self.sheet == Sheet():
            raise BadInput("Say what to change, such as the armor or the HP.")
        old = find_in(state, self.name, self.library)
        own, others = companions.share_out(state, old, self.sheet.features)
        sheet = _with_ranger_found(state, replace(self.sheet, features=own), self.library)
        new = _as_corrected(old, state.rules.edit(old, sheet))
        companions.give_to_the_other(state, old, others)
        notes = []
        armor_is_thresholds = "/" in (self.sheet.armor or "")  # which say nothing of slots
        if armor_is_thresholds and self.sheet.armor_slots is None and new.armor.max:
            notes.append(step("slots_stay", slots=new.armor.max))
        if self.library:
            _replace_in_library(state, old, new)
            _say_stored(state, new, *notes)
            return
        if new.name != old.name:
            arrivals.check_names_free(state, [new.name], but=old.id)
        if new.status != old.status:
            notes.append(step("status", status=new.status))
        put(state, new, step("edited", summary=summary(new, state.rules)), *notes)
        companions.follow(state, old, new)


class Remove(ChangeCommand, frozen=True):
    """Take creatures out of the scene, or out of the library. In the scene, `foes` and `party` are a whole side."""

    name: str
    library: bool = False
    also: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        in_range(len(self.also), "The number of creatures", 0, limits.LIBRARY)
        named = {each.name: each for name in (self.name, *self.also) for each in self._meant(state, name)}
        if self.library:
            for creature in named.values():
                changes.remove(state, creature)
                state.say(step("unshelved"), about=creature, secret=True)
            return
        for ranger in [each for each in named.values() if each.is_character]:
            if companion := companions.other_of_the_pair(state, ranger):
                named[companion.name] = companion
        for creature in named.values():
            state.say(step("removed"), about=creature)
            state.write(scene_key(creature.id), None)
        end_ownerless_countdowns(state)

    def _meant(self, state: State, name: str) -> list[Creature]:
        if self.library or not state.is_side(name):
            return [find_in(state, name, self.library)]
        side = [each for each in state.creatures() if each.adversary == SIDES[fold(name)]]
        if not side:
            raise NotFound(f"The scene has no {fold(name)}.")
        return side


class Feature(RollingCommand, frozen=True):
    """Add, remove or switch a feature: a preset, or `Name: effects`. `option` and `spend` are for a stance.

    `reword` takes `Name: its text` and reads it. `confirm` vouches for the reading that a feature has, or those of
    several with commas between them, or of `all`.
    """

    name: str
    action: Literal["add", "remove", "on", "off", "reword", "confirm"]
    feature: str
    library: bool = False
    option: str | None = None
    spend: int | None = None

    def apply(self, state: State) -> None:
        creature = find_in(state, self.name, self.library)
        _, for_the_other = companions.share_out(state, creature, [self.feature] if self.action == "add" else [])
        if for_the_other:
            companions.give_to_the_other(state, creature, for_the_other)
        elif self.action == "reword":
            self._keep(state, creature, _reworded(state.rules, creature, self.feature))
        elif self.action == "confirm":
            self._keep(state, creature, _confirmed(creature, self.feature))
        elif self.library:
            outcome = self._outcome(state.rules, creature)
            changes.store(state, [_as_corrected(creature, outcome.target)])
            state.say(*outcome.steps, about=outcome.target, secret=True)
        elif self.action in ("on", "off"):
            with playing(state) as referee:
                on = self.action == "on"
                referee.switch(state.ref(self.name), self.feature, on, option=self.option, spend=self.spend)
            if creature.source and state.has(scene_key(creature.id)):
                state.write_creature(_as_corrected(creature, state.creature(self.name)))
        else:
            outcome = self._outcome(state.rules, creature)
            put(state, _as_corrected(creature, outcome.target), *outcome.steps)

    def _keep(self, state: State, before: Creature, outcome: Outcome) -> None:
        after = _as_corrected(before, outcome.target)
        if self.library:
            changes.store(state, [after])
        else:
            put(state, after)
        state.say(*outcome.steps, about=after, secret=True)

    def _outcome(self, rules: Ruleset, creature: Creature) -> Outcome:
        if self.action == "add":
            return rules.add_feature(creature, self.feature)
        if self.action == "remove":
            return rules.remove_feature(creature, self.feature)
        return rules.switch_feature(creature, self.feature, self.action == "on")


class Bench(ChangeCommand, frozen=True):
    """Keep a creature out of fights, or bring it `back`."""

    name: str
    back: bool = False

    def apply(self, state: State) -> None:
        creature = state.creature(self.name)
        if creature.benched != self.back:
            raise NotAllowed(f"{creature.name} is {'not' if self.back else 'already'} benched.")
        if self.back:
            arrivals.show(state, replace(creature, benched=False), step("returned"))
        else:
            check_nothing_waits([creature], "being benched")
            put(state, replace(creature, benched=True), step("benched"))
        companion = companions.other_of_the_pair(state, creature) if creature.is_character else None
        if companion and companion.benched == self.back:
            Bench(companion.ref, self.back).apply(state)


class Hide(ChangeCommand, frozen=True):
    """Keep an adversary off the players' pages, or `reveal` it."""

    name: str
    reveal: bool = False

    def apply(self, state: State) -> None:
        creature = state.creature(self.name)
        if creature.hidden != self.reveal:
            raise NotAllowed(f"{creature.name} is {'not' if self.reveal else 'already'} hidden.")
        if self.reveal:
            arrivals.show(state, replace(creature, hidden=False), step("revealed"))
        else:
            put(state, arrivals.as_hidden(creature), step("hidden"))


def find_in(state: State, name: str, library: bool) -> Creature:
    """In the library, or in the scene. One that is sought in the wrong place is refused with the right one."""
    if library:
        return library_creature(state, name)
    try:
        return state.creature(name)
    except NotFound as error:
        try:
            stored = library_creature(state, name)
        except BadInput:
            raise error from None
        raise NotFound(f"{stored.name} is in the library, not the scene.", needs="library") from None


def _with_ranger_found(state: State, sheet: Sheet, library: bool) -> Sheet:
    if sheet.companion_of is None or state.rules.companions is None:
        return sheet
    ranger = find_in(state, sheet.companion_of, library)
    if not ranger.is_character:
        raise NotAllowed(f"Only a character can have a companion, and {ranger.name} is none.")
    return replace(sheet, companion_of=ranger.name)


def _changed_copy(state: State, name: str, sheet: Sheet) -> Creature:
    if sheet.name is None:
        raise BadInput("The copy needs a name.", needs="name")
    return state.rules.edit(independent(any_creature(state, name)), sheet)


def _add_companion(state: State, sheet: Sheet, worded: tuple[str, ...], *, hidden: bool) -> None:
    untrained = state.rules.creature(replace(sheet, features=()))
    own, rangers = companions.share_out(state, untrained, sheet.features)
    trained = state.rules.creature(replace(sheet, features=own))
    companion = arrivals.add(state, _with_worded(state, trained, worded), hidden=hidden)
    companions.give_to_the_other(state, companion, rangers)
    companions.say_options_due(state, companion)


def _with_worded(state: State, creature: Creature, lines: tuple[str, ...]) -> Creature:
    for line in lines:
        creature = _reworded(state.rules, creature, line).target
    return creature


def _reworded(rules: Ruleset, creature: Creature, line: str) -> Outcome:
    from woundmark.statblocks import reword

    notices: list[str] = []
    after, ability = reword(rules, creature, line, notices)
    names = {fold(each.name): each.name for each in creature.abilities}
    if fold(ability.name) in names:
        done = step("reworded", feature=ability.name)
    else:
        done = step("new_feature", feature=ability.name, like=names.get(nearest(fold(ability.name), names, 0.8), ""))
    told = [done, readings.how_it_reads(after, ability)]
    return Outcome(after, (*told, *(step("reading_notice", notice=notice) for notice in notices)))


def _confirmed(creature: Creature, names: str) -> Outcome:
    """Only a reading of a text needs keeping. A typed line or a preset is never read again."""
    abilities, told = list(creature.abilities), []
    for place in _to_confirm(creature, names):
        ability = abilities[place]
        if _has_no_reading(ability):
            raise NotAllowed(f"{ability.name} has no reading to confirm. Reword it, or type its line.")
        if ability.published or not ability.checked:
            abilities[place] = replace(ability, confirmed=True)
        told += [step("confirmed", feature=ability.name), readings.how_it_reads(creature, ability)]
    return Outcome(replace(creature, abilities=tuple(abilities)), tuple(told))


def _to_confirm(creature: Creature, names: str) -> list[int]:
    """A feature that is called All, or has a comma in its name, is meant before any others."""
    abilities = creature.abilities
    if any(fold(each.name) == fold(names) for each in abilities):
        return [creature.find_ability(names)]
    if fold(names) != "all":
        return list(dict.fromkeys(creature.find_ability(name.strip()) for name in names.split(",")))
    places = [place for place, each in enumerate(abilities) if not (each.checked or _has_no_reading(each))]
    if not places:
        raise NotAllowed(f"{creature.name} has no unchecked reading to confirm.")
    return places


def _has_no_reading(ability: Ability) -> bool:
    return ability.plays == "text" and not ability.checked


def _as_corrected(before: Creature, after: Creature) -> Creature:
    """Corrections are told apart only where a newer version can come: in the library, and on a foe from it."""
    if before.id and not (before.source and before.adversary):
        return after
    return remembering(before, after)


def _replace_in_library(state: State, old: Creature, new: Creature) -> None:
    if fold(new.name) != fold(old.name):
        check_not_in_library(state, new.name)
    if new.name == old.name:
        changes.store(state, [new])
    else:
        changes.rename(state, old, new)
        if companion := companions.companion_of(old, state.library()):
            changes.write(state, [replace(companion, companion_of=new.name)])


def check_not_in_library(state: State, name: str) -> None:
    if in_library(state, name):
        raise NotAllowed(f"{name} is already in the library. Edit it, or choose another name.")


def _say_stored(state: State, creature: Creature, *steps: Step) -> None:
    state.say(step("shelved", summary=summary(creature, state.rules)), *steps, about=creature, secret=True)
