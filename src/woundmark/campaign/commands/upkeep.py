"""Commands that keep tracks, time and levels."""

from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.commands.base import Change, Rolling
from woundmark.campaign.state import State
from woundmark.errors import Stale
from woundmark.rules import Overrule, Pick
from woundmark.rules.featuring import renew
from woundmark.rules.recovery import check_nothing_waits
from woundmark.rules.steps import step
from woundmark.rules.values import TrackName
from woundmark.text import fold, in_range


class Mark(Change, frozen=True):
    """Mark boxes, with no thresholds."""

    name: str
    boxes: int
    track: TrackName = "hp"

    def apply(self, state: State) -> None:
        state.apply(state.rules.mark(state.creature(self.name), self.boxes, self.track))


class Heal(Change, frozen=True):
    """Clear boxes."""

    name: str
    boxes: int
    track: TrackName = "hp"
    magic: bool = False

    def apply(self, state: State) -> None:
        state.apply(state.rules.heal(state.creature(self.name), self.boxes, self.track, magic=self.magic))


class Hope(Change, frozen=True):
    """Gain or spend Hope."""

    name: str
    action: Literal["gain", "spend"]
    amount: int

    def apply(self, state: State) -> None:
        change = in_range(self.amount, "Hope", 1) * (1 if self.action == "gain" else -1)
        state.apply(state.rules.change_hope(state.creature(self.name), change))


class Set(Change, frozen=True):
    """Set values by hand."""

    name: str
    values: Overrule

    def apply(self, state: State) -> None:
        state.apply(state.rules.overrule(state.creature(self.name), self.values))


class Stabilize(Change, frozen=True):
    """Save someone who is dying."""

    name: str

    def apply(self, state: State) -> None:
        state.apply(state.rules.stabilize(state.creature(self.name)))


class Round(Change, frozen=True):
    """End a round."""

    def apply(self, state: State) -> None:
        state.say(step("round"))
        for creature in state.scene():
            if not creature.benched:
                state.apply(state.rules.end_round(creature))


class EndScene(Change, frozen=True):
    """Clear fallen adversaries away, and end stances."""

    def apply(self, state: State) -> None:
        state.say(step("scene_ended"))
        for creature in state.scene():
            if creature.adversary and creature.status in ("defeated", "dead"):
                state.remove(creature, step("removed"))
            else:
                state.apply(renew(state.rules, creature, ["scene"]))


class Rest(Rolling, frozen=True):
    """The whole party's rest."""

    kind: str
    moves: tuple[Pick, ...] = ()

    def apply(self, state: State) -> None:
        in_range(len(self.moves), "The number of moves", 0, 10 * limits.SCENE)
        picks = [
            Pick(state.creature(move.name).name, move.move, move.ally and state.creature(move.ally).name)
            for move in self.moves
        ]
        table = state.table
        rested = state.rules.rest(self.kind, state.scene(), picks, in_a_row=table.short_rests, dice=state.dice)
        state.table = replace(table, short_rests=rested.in_a_row)
        idle = not picks and not state.rules.rests[fold(self.kind)].clears_all
        state.say(step("rest", rest=fold(self.kind), moves="with no moves, so nothing clears" if idle else ""))
        for outcome in rested.outcomes:
            state.apply(outcome)


class LevelUp(Change, frozen=True):
    """Add a level, and these increases."""

    name: str
    hp: int = 0
    stress: int = 0
    evasion: int = 0
    proficiency: int = 0
    to: int | None = None  # the level that the sender expects it to reach

    def apply(self, state: State) -> None:
        grown = state.rules.level_up(
            state.creature(self.name),
            hp=self.hp,
            stress=self.stress,
            evasion=self.evasion,
            proficiency=self.proficiency,
        )
        if self.to not in (None, grown.target.level):
            raise Stale(f"{grown.target.name}'s level has changed since you looked. Look again first.")
        check_nothing_waits(state.scene(), "a level")
        state.apply(grown)
