"""Commands on the library and the saved encounters."""

from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import lineups
from woundmark.campaign.commands.base import Change
from woundmark.campaign.commands.roster import find_in, join
from woundmark.campaign.playing import put
from woundmark.campaign.records import Lineup, encounter_key
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature
from woundmark.rules.model.steps import step
from woundmark.text import clean, fold, in_range
from woundmark.words.creatures import summary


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


class Reread(Change, frozen=True):
    """Read a creature's stat block text again. With no name, that of everyone in the library and the scene."""

    name: str | None = None
    library: bool = False

    def apply(self, state: State) -> None:
        from woundmark.statblocks.abilities import reread

        if self.name is None:
            creatures = [*state.library(), *(() if self.library else state.creatures())]
        else:
            creatures = [find_in(state, self.name, self.library)]
        changed = [new for old in creatures if (new := reread(state.rules, old)) != old]
        state.say(step("reread", creatures=len(creatures), changed=len(changed)), secret=True)
        state.shelve([creature for creature in changed if not creature.id])
        for creature in changed:
            if creature.id:
                put(state, creature, step("edited", summary=summary(creature, state.rules)))


class Spawn(Change, frozen=True):
    """Put copies of library creatures in the scene, as in "Ogre, Rat x4". With no name, every character there."""

    name: str | None = None
    count: int = 1
    hidden: bool = False

    def apply(self, state: State) -> None:
        in_range(self.count, "The number of copies", 1, limits.SCENE)
        taken = state.taken_names()
        if self.name is not None:
            kinds = [(model, count * self.count) for model, count in lineups.read(state, self.name, state.shelved)]
            creatures = lineups.copies(kinds, taken)
        else:
            creatures = [c for c in state.library() if not c.adversary and fold(c.name) not in map(fold, taken)]
            if self.count > 1 or not creatures:
                raise NotAllowed("The library has no character who is not already in the scene, once each.")
            state.aimed += [creature.name for creature in creatures]
        join(state, creatures, self.hidden)


class Encounter(Change, frozen=True):
    """Keep the scene's foes unhurt for later, or else `foes` such as "Ogre, Rat x4"; bring them in; or drop them."""

    action: Literal["save", "load", "remove"]
    name: str
    foes: str | None = None
    hidden: bool = False  # as they are loaded

    def apply(self, state: State) -> None:
        if self.action == "save":
            return self._save(state)
        if self.foes is not None:
            raise BadInput("Foes are named only when an encounter is saved.")
        saved = state.encounter(self.name)
        if self.action == "load":
            creatures = [state.rules.verified(creature) for creature in saved.creatures]
            return join(state, lineups.named_apart(creatures, state.taken_names()), self.hidden)
        state.write(encounter_key(saved.name), None)
        return state.say(step("encounter_removed", encounter=saved.name), secret=True)

    def _save(self, state: State) -> None:
        name = clean(self.name, "An encounter's name")
        if self.foes is None:
            creatures = [creature for creature in state.creatures() if creature.adversary]
        else:
            creatures = lineups.copies(lineups.read(state, self.foes, state.shelved), [])
        if not creatures:
            raise NotAllowed("The scene has no foes to save. Spawn some first.")
        if friend := next((creature for creature in creatures if not creature.adversary), None):
            raise NotAllowed(f"{friend.name} is a character, and an encounter holds only foes.")
        replaces = state.has(encounter_key(name))
        state.write(encounter_key(name), Lineup(name, tuple(map(_unhurt, creatures))))
        state.say(step("encounter_saved", encounter=name, foes=lineups.written(creatures)), secret=True)
        if replaces:
            state.say(step("encounter_replaced"), secret=True)


def _unhurt(creature: Creature) -> Creature:
    abilities = [replace(a, on=a.on and not a.is_stance, used=0, tokens=0, kept=()) for a in creature.abilities]
    tracks = {name: creature.track(name).clear(limits.INTEGER) for name in ("hp", "stress", "armor")}
    rested = {"status": "standing", "rounds_left": None, "conditions": (), "waiting": (), "offers": (), "id": 0}
    return replace(creature, abilities=tuple(abilities), **tracks, **rested)
