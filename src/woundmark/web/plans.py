"""What is being prepared: a party, a day of fights, and changes to try. The page holds it, and sends it as JSON."""

from contextlib import suppress
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import Campaign, commands
from woundmark.campaign.library import encounters, lineups
from woundmark.campaign.records import EXACT, Adjustments, Lineup
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed, NotFound, WoundmarkError
from woundmark.odds import budget as battle_points
from woundmark.odds.prepare.stock import USUAL_SIZE, stock_party
from woundmark.queries import forecast
from woundmark.queries.party import Stock, with_party
from woundmark.rules import Creature, Sheet
from woundmark.rules.model.creature import copy_names
from woundmark.text import fold

MOST_FIGHTS = 1 + limits.DAY // 2  # each later one may follow a rest


class PlannedFoes(Struct, frozen=True):
    """One fight of the day."""

    foes: Annotated[tuple[tuple[str, int], ...], Meta(max_length=limits.SCENE)] = ()  # each kind, and how many
    based_on: str = ""  # the saved encounter that it was opened from
    rest: str = ""  # the kind that comes before it
    easier: bool = False
    harder: bool = False
    extra_damage: bool = False

    @property
    def line(self) -> str:
        return lineups.exactly(dict(self.foes))

    @classmethod
    def of(cls, saved: Lineup) -> "PlannedFoes":
        foes, chosen = tuple(lineups.counts_of(saved.creatures).items()), saved.adjustments
        return cls(foes, saved.name, "", chosen.easier, chosen.harder, chosen.extra_damage)

    def lineup(self, state: State) -> Lineup:
        found = encounters.from_line(state, self.line, self.based_on or None)
        return replace(found, adjustments=Adjustments(self.easier, self.harder, self.extra_damage))

    def kinds(self, state: State) -> list[tuple[str, int, Creature | None]]:
        """Each kind of foe, how many, and one of them unless there is no such creature any more."""
        rows = []
        for name, count in self.foes:
            foe = None
            with suppress(NotFound):
                [foe] = PlannedFoes(((name, 1),), self.based_on).lineup(state).creatures
            rows.append((name, count, foe))
        return rows


class PickedWhatIf(Struct, frozen=True):
    """A what-if, as it is picked on the page."""

    kind: Literal["more", "fewer", "away", "joins", "armor", "card", "massive"]
    who: str = ""
    what: str = ""

    @property
    def name(self) -> str:
        return {
            "more": f"One more {self.who}",
            "fewer": f"One fewer {self.who}",
            "away": f"{self.who} is away",
            "joins": "Another player joins",
            "armor": f"{self.who} wears {self.what}",
            "card": f"{self.who} has {self.what}",
            "massive": "Massive damage is " + ("off" if self.what == "off" else "on"),
        }[self.kind]

    def make(self, copy: Campaign) -> None:
        for command in self._commands(copy):
            copy.execute(command)

    def _commands(self, copy: Campaign) -> list[commands.Command]:
        match self.kind:
            case "more":
                foe = self._last_of_its_kind(copy)
                [name] = copy_names(self.who, 1, [each.name for each in copy.scene()])
                return [commands.Add(Sheet(name), copy_of=f"#{foe.id}")]
            case "fewer":
                return [commands.Remove(f"#{self._last_of_its_kind(copy).id}")]
            case "away":
                return [commands.Bench(self.who)]
            case "joins":
                newcomer = _another_player(copy)
                return [commands.Import((newcomer,)), commands.Spawn(EXACT + newcomer.name)]
            case "armor":
                return [commands.Edit(self.who, Sheet(armor=self.what))]
            case "card":
                return [commands.Feature(self.who, "add", self.what)]
            case "massive":
                return [commands.SetRules(massive="off" if self.what == "off" else "all")]

    def _last_of_its_kind(self, copy: Campaign) -> Creature:
        for foe in reversed(copy.scene()):
            if foe.adversary and foe.is_fighting and lineups.kind_of(foe) == self.who:
                return foe
        raise NotFound(f"The first fight has no {self.who}.")


class Plan(Struct, frozen=True):
    stock: bool = False  # a stock party, in place of the scene's
    size: int = USUAL_SIZE
    level: int = 1
    fights: Annotated[tuple[PlannedFoes, ...], Meta(min_length=1, max_length=MOST_FIGHTS)] = (PlannedFoes(),)
    at: int = 0  # the fight that is being changed
    what_if: Annotated[tuple[PickedWhatIf, ...], Meta(max_length=limits.WHAT_IFS)] = ()
    replace: bool = False  # the foes in the scene leave when a fight is sent to the table

    @classmethod
    def read(cls, text: str | None) -> "Plan":
        try:
            plan = msgspec.json.decode(text or "{}", type=cls, strict=False)
        except (msgspec.DecodeError, RecursionError):
            raise BadInput("The plan in this page's address cannot be read. Start again.") from None
        return plan if 0 <= plan.at < len(plan.fights) else replace(plan, at=0)

    def stock_party(self, state: State) -> Stock | None:
        """With no characters in the scene, there is no other."""
        if state.peek().party and not self.stock:
            return None
        return Stock(self.size, self.level if state.rules.levels else None)

    def party(self, state: State) -> list[Creature]:
        return with_party(state.rules, state.peek(), self.stock_party(state)).party

    def budget(self, state: State, fight: Lineup, beside: list[Creature]) -> forecast.Budget:
        everyone = [*self.party(state), *fight.creatures, *beside]
        return battle_points.budget(everyone, state.rules, fight.adjustments.points)


class Question(NamedTuple):
    battle: forecast.Battle
    refusals: list[str]  # of the what-ifs that cannot be tried


def question(campaign: Campaign, plan: Plan, fear: int | None) -> Question:
    """Fights with no foes yet are left out. With none at all, it is about the scene's foes."""
    with campaign.reading() as state:
        steps: list[str | Lineup] = []
        for fight in plan.fights:
            if fight.foes:
                if fight.rest and steps:
                    steps.append(f"{fight.rest} rest")
                steps.append(fight.lineup(state))
        if not (steps or encounters.already_here(state)):
            raise NotAllowed("Ask for a fight, or add foes from the library, and its forecast comes here.")
        first, stock = next(iter(steps), None), plan.stock_party(state)

    def ask(*what_if: forecast.WhatIf) -> forecast.Battle:
        return forecast.question(campaign, first, stock=stock, then=steps[1:], what_if=what_if, fear=fear)

    battle, refusals = ask(), []
    for idea in plan.what_if:  # one at a time, so that one which no longer fits does not stop the rest
        try:
            tried = ask(forecast.WhatIf(idea.name, idea.make))
            battle = replace(battle, what_if=battle.what_if + tried.what_if)
        except WoundmarkError as error:
            refusals.append(str(error))
    return Question(battle, refusals)


def _another_player(copy: Campaign) -> Creature:
    """The next of a stock party, at this party's level."""
    scene = copy.scene()
    party = [each for each in scene if each.is_character and not each.benched]
    level = max((each.level or 1 for each in party), default=1)
    newcomer = stock_party(copy.rules, min(len(party) + 1, limits.STOCK_PARTY), level)[-1]
    is_taken = fold(newcomer.name) in {fold(each.name) for each in [*scene, *copy.library()]}
    return replace(newcomer, id=0, name=f"{newcomer.name} the newcomer" if is_taken else newcomer.name)
