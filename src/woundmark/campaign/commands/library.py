"""Commands on the library and the saved encounters."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import arrivals
from woundmark.campaign.commands.base import ChangeCommand
from woundmark.campaign.commands.roster import Remove, check_not_in_library, find_in
from woundmark.campaign.library import changes, encounters, lineups, readings
from woundmark.campaign.library.lookup import any_creature, exact_creature, saved_encounter
from woundmark.campaign.library.summons import named_by_ability
from woundmark.campaign.playing import put
from woundmark.campaign.records import Adjustments, Lineup, encounter_key
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Step
from woundmark.rules.model.steps import step
from woundmark.rules.sheets.corrections import Carried, carry_over
from woundmark.text import clean, fold, in_range


class Import(ChangeCommand, frozen=True):
    """Put creatures in the library, in place of any of the same name. What the GM corrected on those stays."""

    creatures: tuple[Creature, ...]

    def apply(self, state: State) -> None:
        in_range(len(self.creatures), "The number of creatures", 1, limits.LIBRARY)
        rules = state.rules
        creatures, replaced, notices = [], [], []
        for creature in self.creatures:
            if creature.source:  # it was exported from a scene, and is now the library's own
                creature = replace(creature, source="", printed_name=creature.name_in_text, original=None)
            creature = rules.verified(creature)
            if old := exact_creature(state, creature.name):
                creature, carried = carry_over(rules, old, creature, from_file=True)
                replaced.append(creature.name)
                notices += _about_corrections(old, creature, carried)
            creatures.append(creature)
        changes.store(state, creatures)
        state.say(step("imported", creatures=len(creatures)), secret=True)
        if replaced:
            state.say(step("replaced", creatures=len(replaced), names=", ".join(replaced)), secret=True)
        for notice in notices:
            state.say(notice, secret=True)


def _about_corrections(old: Creature, new: Creature, carried: Carried) -> list[Step]:
    steps = []
    if carried.kept:
        steps.append(step("corrections_kept", creature=new.name, corrections=", ".join(carried.kept)))
    if carried.unconfirmed:
        steps.append(step("unconfirmed", creature=new.name, features=", ".join(carried.unconfirmed)))
    for printed in carried.overruled:
        steps.append(step("text_overruled", creature=new.name, feature=printed.name, printed=printed.text))
    names = {fold(ability.name) for ability in new.abilities}
    lost = [ability.name for ability in old.abilities if ability.is_the_gms and fold(ability.name) not in names]
    if lost:
        steps.append(step("lines_lost", creature=new.name, features=", ".join(lost)))
    return steps


class Reread(ChangeCommand, frozen=True):
    """Read a creature's stat block text again. With no name, everyone's: in the library, encounters and the scene."""

    name: str | None = None
    library: bool = False

    def apply(self, state: State) -> None:
        if self.name is not None:
            creatures = [find_in(state, self.name, self.library)]
        elif self.library:
            creatures = state.library()
        else:
            creatures = [*state.library(), *state.creatures()]
        pairs = [(old, readings.reread(state, old)) for old in creatures]
        changed = [new for old, new in pairs if new != old]
        state.say(step("reread", creatures=len(creatures), changed=len(changed)), secret=True)
        changes.store(state, [creature for creature in changed if not creature.id])
        for creature in changed:
            if creature.id:
                put(state, creature)
        if self.name is None:
            for saved in state.encounters():
                foes = tuple(readings.reread(state, foe) for foe in saved.creatures)
                pairs += zip(saved.creatures, foes, strict=True)
                state.write(encounter_key(saved.name), replace(saved, creatures=foes))
        for change in readings.what_changed(pairs):
            state.say(change, secret=True)


class Scale(ChangeCommand, frozen=True):
    """Put a copy of an adversary or an environment in the library, at another tier, with copies of what it summons."""

    name: str
    tier: int
    new_name: str | None = None  # by default, such as "Bear (Tier 3)"

    def apply(self, state: State) -> None:
        from woundmark.odds.prepare.scaling import scale

        old = any_creature(state, self.name, library_first=True)
        first = scale(old, self.tier, state.rules, self.new_name, library=partial(named_by_ability, state))
        for scaled in (first, *first.summoned):
            check_not_in_library(state, scaled.creature.name)
            changes.store(state, [scaled.creature])
            old, new = scaled.original, scaled.creature
            state.say(step("scaled", creature=old.name, was=old.tier or 0, tier=new.tier or 0), about=new, secret=True)
            for what, before, after in scaled.changes:
                state.say(step("scaled_part", what=what, before=before, after=after), secret=True)
            for feature, what in scaled.not_scaled:
                state.say(step("not_scaled", feature=feature, what=what), secret=True)


class Spawn(ChangeCommand, frozen=True):
    """Put copies of library creatures in the scene, as in "Ogre, Rat x4". With no name, every character there."""

    name: str | None = None
    count: int = 1
    hidden: bool = False

    def apply(self, state: State) -> None:
        in_range(self.count, "The number of copies", 1, limits.SCENE)
        taken = state.taken_names()
        if self.name is not None:
            creatures = encounters.from_library(state, self.name, times=self.count, taken=taken)
        else:
            here = {fold(name) for name in taken}
            party = [each for each in state.library() if not each.adversary and fold(each.name) not in here]
            if self.count > 1 or not party:
                raise NotAllowed("The library has no character who is not already in the scene, once each.")
            party.sort(key=lambda creature: creature.is_companion)
            creatures = [replace(character, original=None) for character in party]
            state.aimed += [creature.name for creature in creatures]
        arrivals.add_copies(state, creatures, hidden=self.hidden)


class Encounter(ChangeCommand, frozen=True):
    """Keep the scene's foes unhurt for later, or else `foes` such as "Ogre, Rat x4"; bring them in; or drop them.

    With no name, `foes` are brought in without being saved.
    """

    action: Literal["save", "load", "remove"]
    name: str = ""
    foes: str | None = None
    hidden: bool = False  # as they are loaded
    easier: bool = False
    harder: bool = False
    extra_damage: bool = False
    replace: bool = False  # the foes who are in the scene leave as these are loaded
    based_on: str | None = None  # a saved encounter whose own creatures `foes` can name

    def apply(self, state: State) -> None:
        if self.action == "save":
            self._save(state)
        elif self.action == "load" and self.foes is not None and not self.name:
            self._load(state, self._described(state))
        elif self.foes is not None or self.easier or self.harder or self.extra_damage:
            raise BadInput("A saved encounter's foes and adjustments are given only when it is saved.")
        elif self.action == "load":
            self._load(state, saved_encounter(state, self.name))
        else:
            saved = saved_encounter(state, self.name)
            state.write(encounter_key(saved.name), None)
            state.say(step("encounter_removed", encounter=saved.name), secret=True)

    def _described(self, state: State) -> Lineup:
        if self.foes is None:
            found = encounters.from_scene(state)
        else:
            found = encounters.from_line(state, self.foes, self.based_on)
        for creature in found.creatures:
            if not creature.adversary:
                raise NotAllowed(f"{creature.name} is a character, and an encounter holds only foes.")
        chosen = Adjustments(self.easier, self.harder, self.extra_damage)
        return replace(found, adjustments=found.adjustments.overruled_by(chosen))

    def _save(self, state: State) -> None:
        name = clean(self.name, "An encounter's name")
        saved = replace(self._described(state), name=name)
        replaces = state.has(encounter_key(name))
        state.write(encounter_key(name), saved)
        state.say(step("encounter_saved", encounter=name, foes=encounters.described(saved)), secret=True)
        if replaces:
            state.say(step("encounter_replaced"), secret=True)

    def _load(self, state: State, encounter: Lineup) -> None:
        already_here = encounters.already_here(state)
        if self.replace and already_here:
            first, *others = [foe.ref for foe in already_here]
            Remove(first, also=tuple(others)).apply(state)
        foes = [state.rules.verified(foe) for foe in encounters.as_played(state, encounter)]
        arrivals.add_copies(state, lineups.named_apart(foes, state.taken_names()), hidden=self.hidden)
        if already_here and not self.replace:
            state.say(step("already_here", foes=lineups.written(already_here)), secret=True)
