"""Commands that keep tracks, conditions, time and levels."""

from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import companions
from woundmark.campaign.arrivals import check_names_free
from woundmark.campaign.commands.base import ChangeCommand, RollingCommand
from woundmark.campaign.playing import playing, put
from woundmark.campaign.records import Latest, Rests
from woundmark.campaign.state import State
from woundmark.errors import BadInput, Stale
from woundmark.rules import Creature, Overrule, Pick, Sheet
from woundmark.rules.model.steps import step
from woundmark.rules.model.values import TrackName
from woundmark.rules.table import check_nothing_waits
from woundmark.text import exactly, fold, in_range, listed
from woundmark.words.creatures import summary

MORE = "more"


class Mark(RollingCommand, frozen=True):
    """Mark boxes, with no thresholds. Dice are rolled once for everyone."""

    name: str
    boxes: int | str
    track: TrackName = "hp"
    also: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        with playing(state) as referee:
            referee.mark(state.refs([self.name, *self.also]), self.boxes, self.track)


class Heal(RollingCommand, frozen=True):
    """Clear boxes. Dice are rolled once for everyone."""

    name: str
    boxes: int | str
    track: TrackName = "hp"
    magic: bool = False
    also: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        with playing(state) as referee:
            referee.heal(state.refs([self.name, *self.also]), self.boxes, self.track, magic=self.magic)


class Hope(ChangeCommand, frozen=True):
    """Gain or spend Hope."""

    name: str
    action: Literal["gain", "spend"]
    amount: int

    def apply(self, state: State) -> None:
        change = in_range(self.amount, "Hope", 1) * (1 if self.action == "gain" else -1)
        with playing(state) as referee:
            referee.change_hope(state.ref(self.name), change)


class Condition(ChangeCommand, frozen=True):
    """Give or end a condition: a name, or `Name: effects`."""

    name: str
    action: Literal["add", "remove"]
    condition: str
    until: str | None = None
    also: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        names = state.refs([self.name, *self.also])
        with playing(state) as referee:
            if self.action == "add":
                referee.add_condition(names, self.condition, self.until)
            elif self.until is not None:
                raise BadInput("Only a condition that is added has an end. Leave that out.")
            else:
                referee.remove_condition(names, self.condition)


class Set(ChangeCommand, frozen=True):
    """Set values by hand."""

    name: str
    values: Overrule

    def apply(self, state: State) -> None:
        with playing(state) as referee:
            referee.overrule(state.ref(self.name), self.values)


class Stabilize(ChangeCommand, frozen=True):
    """Save someone who is dying."""

    name: str

    def apply(self, state: State) -> None:
        with playing(state) as referee:
            referee.stabilize(state.ref(self.name))


class Round(ChangeCommand, frozen=True):
    """End a round."""

    def apply(self, state: State) -> None:
        state.say(step("round"))
        with playing(state, everyone=True) as referee:
            referee.end_round()


class EndScene(ChangeCommand, frozen=True):
    """Clear fallen adversaries away, and end stances, offers and what lasts for a scene."""

    def apply(self, state: State) -> None:
        state.say(step("scene_ended"))
        state.latest = Latest()
        with playing(state, everyone=True) as referee:
            referee.end_scene()


class NewSession(RollingCommand, frozen=True):
    """Renew what is limited by session, and roll the dice that are kept for one."""

    def apply(self, state: State) -> None:
        state.say(step("session"))
        state.latest = Latest()
        with playing(state, everyone=True) as referee:
            referee.new_session()


class Rest(RollingCommand, frozen=True):
    """The whole party's rest, or with the kind "more", further moves in the latest one."""

    kind: str
    moves: tuple[Pick, ...] = ()
    fear_die: int | None = None

    def apply(self, state: State) -> None:
        in_range(len(self.moves), "The number of moves", 0, 10 * limits.SCENE)
        picks = [_with_ids(state, pick) for pick in self.moves]
        if fold(self.kind) == MORE:
            self._more(state, picks)
        else:
            self._begin(state, picks)

    def _begin(self, state: State, picks: list[Pick]) -> None:
        kind = exactly(self.kind, state.rules.rests, f"{state.rules.game} rest")
        idle = not picks and not state.rules.rests[kind].clears_all
        state.say(step("rest", rest=kind, moves="with no moves, so nothing clears" if idle else ""))
        state.latest = Latest()
        with playing(state, everyone=True) as referee:
            state.rests = Rests(referee.rest(kind, picks, state.rests.short_rests, self.fear_die))

    def _more(self, state: State, picks: list[Pick]) -> None:
        if self.fear_die is not None:
            raise BadInput("The GM's Fear came with the rest itself. Leave that die out.")
        if not picks:
            raise BadInput("Name the moves to add to the rest.", needs="moves")
        with playing(state, everyone=True) as referee:
            referee.rest_more(picks)


def _with_ids(state: State, pick: Pick) -> Pick:
    return Pick(state.ref(pick.name), pick.move, state.ref(pick.ally) if pick.ally else pick.ally)


class LevelUp(ChangeCommand, frozen=True):
    """Add levels, these increases, and the new cards, traits and gear on `sheet`."""

    name: str
    hp: int = 0
    stress: int = 0
    evasion: int = 0
    proficiency: int = 0
    to: int | None = None  # the level that the sender expects it to reach
    levels: int = 1
    sheet: Sheet | None = None

    def apply(self, state: State) -> None:
        old = state.creature(self.name)
        sheet = self.sheet or Sheet()
        own, others = companions.share_out(state, old, sheet.features)
        sheet = replace(sheet, features=tuple(own))
        if old.is_companion:
            self._train(state, old, sheet, others)
            return
        gains = {field: getattr(self, field) for field in ("hp", "stress", "evasion", "proficiency", "levels")}
        grown = state.rules.level_up(old, sheet=None if sheet == Sheet() else sheet, trained=len(others), **gains)
        if self.to not in (None, grown.target.level):
            raise Stale(f"{grown.target.name}'s level has changed since you looked. Look again first.")
        check_nothing_waits(state.creatures(), "a level")
        check_names_free(state, [grown.target.name], but=old.id)
        put(state, grown.target, *grown.steps)
        companions.give_to_the_other(state, old, others)
        companions.follow(state, old, grown.target)

    def _train(self, state: State, companion: Creature, sheet: Sheet, rangers_options: list[str]) -> None:
        """A companion has no level of its own, and takes options as its ranger gains one."""
        if self.hp or self.proficiency or not (sheet.features or rangers_options or self.stress or self.evasion):
            names = listed([option.name for option in state.rules.book.companion_options.values()], "or")
            raise BadInput(f"{companion.name} has no level of its own. It can take {names}.", needs="features")
        if self.stress:
            sheet = replace(sheet, stress=companion.stress.max + in_range(self.stress, "An increase", 0, 12))
        if self.evasion:
            sheet = replace(sheet, evasion=(companion.evasion or 0) + in_range(self.evasion, "An increase", 0, 12))
        trained = state.rules.edit(companion, replace(sheet, features=()))  # the typed numbers are final
        trained = state.rules.edit(trained, Sheet(features=sheet.features))
        check_names_free(state, [trained.name], but=companion.id)
        put(state, trained, step("edited", summary=summary(trained, state.rules)))
        companions.give_to_the_other(state, trained, rangers_options)
        companions.say_options_due(state, trained)
