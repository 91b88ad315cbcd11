"""A campaign's forecast and its Battle Points, for the command and the page alike."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import Campaign
from woundmark.campaign.commands import Command
from woundmark.campaign.copies import copy_with
from woundmark.campaign.library import changes, extra_damage, lineups
from woundmark.campaign.library.lookup import exact_creature, is_saved
from woundmark.campaign.library.summons import named_by_ability
from woundmark.campaign.records import Adjustments, Lineup
from woundmark.campaign.state import State
from woundmark.errors import BadInput, WoundmarkError
from woundmark.odds import budget as battle_points
from woundmark.odds.budget import Budget
from woundmark.odds.forecasting import planning, run
from woundmark.odds.forecasting.run import Encounter, Forecast, Progress, Variant
from woundmark.odds.forecasting.setup import summoned_by
from woundmark.queries import forecast_text
from woundmark.queries.foes import encounter_of
from woundmark.queries.party import Stock, with_party
from woundmark.queries.scene import creature_json
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.text import in_range, quoted
from woundmark.words import script

__all__ = ["Battle", "Budget", "Findings", "Progress", "Stock", "WhatIf", "budget", "forecast", "question"]


class WhatIf(Struct, frozen=True):
    """A change to try on a copy of the campaign."""

    name: str
    make: Callable[[Campaign], object]

    @classmethod
    def of(cls, name: str, *commands: Command) -> "WhatIf":
        in_range(len(commands), "The number of commands in a what-if", 1, limits.WHAT_IF_COMMANDS)
        return cls(name, lambda copy: [copy.execute(command) for command in commands])


class Battle(Struct, frozen=True):
    """A fight or a day as the campaign had it at one moment, so that it can be worked on elsewhere."""

    rules: Ruleset
    scene: Scene
    summons: dict[str, Creature]
    next_entry: int
    adjustments: Adjustments = Adjustments()
    name: str = ""
    then: tuple[Encounter | str, ...] = ()
    what_if: tuple[Variant, ...] = ()
    short_rests: int = 0
    fear: int | None = None  # in place of the scene's
    first_commands: tuple[str, ...] = ()  # that bring the campaign to this scene, for a story


class Findings(Struct, frozen=True):
    forecast: Forecast
    budget: Budget | None
    rules: Ruleset

    def to_json(self) -> dict[str, Any]:
        found = self.forecast.to_json()
        found["budget"] = self.budget.to_json() if self.budget else None
        if story := self.forecast.story:
            found["story"]["creatures"] = [creature_json(creature, self.rules) for creature in story.creatures]
        return found

    def sections(self) -> list[tuple[str, list[str]]]:
        """Each title with its lines, as plain text."""
        return forecast_text.sections(self.forecast, self.budget, self.rules)


def question(
    campaign: Campaign,
    against: str | Lineup | None = None,
    chosen: Adjustments | None = None,
    stock: Stock | None = None,
    *,
    then: Sequence[str | Lineup] = (),
    what_if: Sequence[WhatIf] = (),
    fear: int | None = None,
) -> Battle:
    """`against` are foes in place of the scene's: from the library, or a saved encounter.

    Each of `then` is more foes, or a rest. The `chosen` adjustments come on top of each encounter's own.
    """
    planning.check_size(len(then), len(what_if))
    chosen = chosen or Adjustments()
    with campaign.reading() as state:
        scene, adjustments, name = with_party(state.rules, state.peek(), stock), chosen, ""
        if against is not None:
            encounter = encounter_of(state, against) if isinstance(against, str) else against
            adjustments, name = encounter.adjustments.overruled_by(chosen), encounter.name
            scene = with_foes(scene, encounter.creatures)
        battle = replace(_battle(state, scene, adjustments, then, chosen), fear=fear)
        if name:
            battle = replace(battle, name=name)
        if chosen.extra_damage:
            battle = replace(battle, first_commands=_giving_extra_damage(scene))
        # A change to the library reaches the foes who are yet to be taken from it.
        models = {} if against is None else _library_models(state, scene)
    variants = []
    for each in what_if:
        with copy_with(campaign, planning.with_fear(battle.rules, scene, fear)) as copy:
            try:
                _make(each, copy)
                with copy.reading() as state:
                    tried = _battle(state, _following_the_library(state, models), adjustments, then, chosen)
            except WoundmarkError as error:
                raise planning.in_what_if(each.name, error) from None
        variants.append(Variant(each.name, tried.scene, tried.rules, tried.then, tried.summons, tried.short_rests))
    return replace(battle, what_if=tuple(variants))


def forecast(
    fight: Battle,
    *,
    story: bool | Literal["loss"] = False,
    seconds: float = limits.FORECAST_SECONDS,
    progress: Callable[[Progress], None] = lambda so_far: None,
    **options: Any,
) -> Findings:
    """`options` are those of `odds.forecast`. `progress` may raise, to stop."""
    options.setdefault("fear", fight.fear)
    found = run.forecast(
        fight.scene,
        fight.rules,
        then=fight.then,
        what_if=fight.what_if,
        name=fight.name,
        short_rests=fight.short_rests,
        story=story,
        library=fight.summons,
        seconds=seconds,
        first_entry=fight.next_entry + len(fight.first_commands),
        watch=progress,
        **options,
    )
    if found.story:
        found = replace(found, story=replace(found.story, script=[*fight.first_commands, *found.story.script]))
    has_points = bool(fight.rules.most_fear) and any(each.adversary and each.is_fighting for each in fight.scene)
    return Findings(found, budget(fight) if has_points else None, fight.rules)


def budget(fight: Battle, adjust: int = 0) -> Budget:
    return battle_points.budget(fight.scene.creatures, fight.rules, fight.adjustments.points + adjust)


def with_foes(scene: Scene, foes: Iterable[Creature]) -> Scene:
    party = [creature for creature in scene.creatures if not creature.adversary]
    newcomers = [replace(foe, id=0, benched=False) for foe in foes]
    owners = {0, *(creature.id for creature in party)}
    countdowns = tuple(each for each in scene.countdowns if each.owner in owners)
    return replace(scene, creatures=Scene.of(*party, *newcomers).creatures, countdowns=countdowns)


def _battle(
    state: State, scene: Scene, adjustments: Adjustments, then: Sequence[str | Lineup], chosen: Adjustments
) -> Battle:
    if extra_damage.is_dealt_by_all(each for each in scene.creatures if each.is_fighting):
        adjustments = replace(adjustments, extra_damage=True)
    creatures, summons = _as_played(state, scene.creatures, adjustments)
    return Battle(
        state.rules,
        replace(scene, creatures=creatures),
        summons,
        state.store.latest() + 1,
        adjustments,
        name=lineups.written(each for each in scene if each.adversary and each.is_fighting),
        then=tuple(_step(state, text, chosen) for text in then),
        short_rests=state.rests.short_rests,
    )


def _as_played(
    state: State, creatures: tuple[Creature, ...], adjustments: Adjustments
) -> tuple[tuple[Creature, ...], dict[str, Creature]]:
    """With whatever they can summon."""
    summons = summoned_by(creatures, partial(named_by_ability, state))
    if adjustments.extra_damage:
        creatures = tuple(extra_damage.give(state.rules, each) for each in creatures)
        summons = {name: extra_damage.give(state.rules, each) for name, each in summons.items()}
    return creatures, summons


def _step(state: State, text: str | Lineup, chosen: Adjustments) -> Encounter | str:
    """A rest, unless an encounter or a creature has that very name."""
    if isinstance(text, Lineup):
        return _fight(state, text, chosen)
    kind = planning.rest_named(state.rules, text)
    if kind and not (is_saved(state, text) or exact_creature(state, text)):
        return kind
    try:
        encounter = encounter_of(state, text)
    except BadInput:
        if text.casefold().split()[-1:] != ["rest"]:
            raise
        rests = ", ".join(f"{kind} rest" for kind in state.rules.rests)
        raise BadInput(f"The {state.rules.game} game has no {quoted(text)}. Its rests are: {rests}.") from None
    return _fight(state, encounter, chosen)


def _fight(state: State, encounter: Lineup, chosen: Adjustments) -> Encounter:
    foes, summons = _as_played(state, encounter.creatures, encounter.adjustments.overruled_by(chosen))
    return Encounter(encounter.name or lineups.written(foes), foes, summons)


def _giving_extra_damage(scene: Scene) -> tuple[str, ...]:
    names = [creature.name for creature in scene]
    lacking = {each.name: extra_damage.line_for(each) for each in scene if extra_damage.is_due_to(each)}
    return tuple(
        script.line(script.Command(["feature", name, "add", bonus]), [], names) for name, bonus in lacking.items()
    )


def _make(what_if: WhatIf, copy: Campaign) -> None:
    before = copy.latest
    what_if.make(copy)
    if copy.latest == before:
        raise BadInput("It changes nothing. Give a command that changes the campaign.")


def _library_models(state: State, scene: Scene) -> dict[int, Creature]:
    """What the library has for each foe, by the foe's id."""
    found = {foe.id: exact_creature(state, foe.source or lineups.kind_of(foe)) for foe in scene if foe.adversary}
    return {id: model for id, model in found.items() if model}


def _following_the_library(state: State, old_models: dict[int, Creature]) -> Scene:
    scene = state.peek()
    creatures = []
    for creature in scene:
        old = old_models.get(creature.id)
        if old and exact_creature(state, old.name) not in (old, None):
            linked = creature if creature.source else replace(creature, source=old.name, original=None)
            creature = replace(changes.up_to_date(state, linked), id=creature.id)
        creatures.append(creature)
    return replace(scene, creatures=tuple(creatures))
