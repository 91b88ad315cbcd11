"""A campaign's forecast and its Battle Points, for the command and the page alike."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign import Campaign
from woundmark.campaign.library import extra_damage
from woundmark.campaign.library.summons import named_by_ability
from woundmark.campaign.records import Adjustments, Lineup
from woundmark.odds import budget as battle_points
from woundmark.odds.budget import Budget
from woundmark.odds.forecasting import run
from woundmark.odds.forecasting.run import Forecast, Progress
from woundmark.odds.forecasting.setup import summoned_by
from woundmark.queries.foes import encounter_of
from woundmark.queries.party import Stock, with_party
from woundmark.queries.scene import creature_json
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.words.forecast import share

if TYPE_CHECKING:
    from woundmark.odds.forecasting.report import LeftOut

__all__ = ["Battle", "Budget", "Progress", "Report", "budget", "forecast", "question"]
_MOST_HARM = 6


class Battle(Struct, frozen=True):
    """A fight as the campaign had it at one moment, so that it can be worked on elsewhere."""

    rules: Ruleset
    scene: Scene
    summons: dict[str, Creature]
    next_entry: int
    adjustments: Adjustments = Adjustments()


class Report(Struct, frozen=True):
    forecast: Forecast
    budget: Budget | None
    rules: Ruleset

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = self.forecast.to_json() | {"budget": self.budget and self.budget.to_json()}
        if story := self.forecast.story:
            found["story"]["creatures"] = [creature_json(creature, self.rules) for creature in story.creatures]
        return found

    def sections(self) -> list[tuple[str, list[str]]]:
        """Each title with its lines, as plain text."""
        found, story = self.forecast, self.forecast.story
        fear = f" The GM spends {found.fear_spent:.1f} Fear." if self.rules.most_fear else ""
        length = f"Each character takes about {found.rounds:.1f} turns.{fear}"
        styles = [
            f"{name:8}  wins {share(s.win):>4}, someone drops {share(s.any_drop):>4}"
            for name, s in found.styles.items()
        ]
        wide = max(len(each.name) for each in found.characters)
        losses = [
            f"{each.name:{wide}}  drops {share(each.drop):>4}; "
            + f"loses {each.hp_lost:.1f} HP, {each.stress_lost:.1f} Stress"
            + f", {each.slots_lost:.1f} slots" * self.rules.has_armor_slots
            for each in found.characters
        ]
        sections = [
            ("The story", story.lines if story else []),
            ("As commands, for play", story.script if story else []),
            (found.verdict, [found.headline, length, *(self.budget.lines[:1] if self.budget else [])]),
            ("From a gentle to a ruthless GM", styles),
            ("The party", losses),
            ("What does the harm", [f"{each.hp:4.1f} HP  {each.name}" for each in found.harm[:_MOST_HARM]]),
            ("Left out", _left_out(found.left_out)),
            ("The model", found.assumptions),
        ]
        return [(title, lines) for title, lines in sections if lines]


def question(
    campaign: Campaign,
    against: str | Lineup | None = None,
    chosen: Adjustments | None = None,
    stock: Stock | None = None,
) -> Battle:
    """`against` are foes in place of the scene's: from the library, or a saved encounter.

    The `chosen` adjustments come on top of that encounter's own.
    """
    with campaign.reading() as state:
        scene, adjustments = with_party(state.rules, state.peek(), stock), chosen or Adjustments()
        if against is not None:
            encounter = encounter_of(state, against) if isinstance(against, str) else against
            adjustments = encounter.adjustments.overruled_by(adjustments)
            scene = _with_foes(scene, encounter.creatures)
        if extra_damage.is_dealt_by_all(each for each in scene.creatures if each.is_fighting):
            adjustments = replace(adjustments, extra_damage=True)
        summons = summoned_by(scene.creatures, partial(named_by_ability, state))
        if adjustments.extra_damage:
            scene = replace(scene, creatures=tuple(extra_damage.give(state.rules, each) for each in scene.creatures))
            summons = {name: extra_damage.give(state.rules, each) for name, each in summons.items()}
        return Battle(state.rules, scene, summons, campaign.latest + 1, adjustments)


def _with_foes(scene: Scene, foes: Iterable[Creature]) -> Scene:
    party = [creature for creature in scene.creatures if not creature.adversary]
    newcomers = [replace(foe, id=0, benched=False) for foe in foes]
    owners = {0, *(creature.id for creature in party)}
    countdowns = tuple(each for each in scene.countdowns if each.owner in owners)
    return replace(scene, creatures=Scene.of(*party, *newcomers).creatures, countdowns=countdowns)


def forecast(
    fight: Battle,
    *,
    story: bool | Literal["loss"] = False,
    seconds: float = limits.FORECAST_SECONDS,
    progress: Callable[[Progress], None] = lambda so_far: None,
    **options: Any,
) -> Report:
    """`options` are those of `odds.forecast`. `progress` may raise, to stop."""
    found = run.forecast(
        fight.scene, fight.rules, story=story, library=fight.summons, seconds=seconds, first_entry=fight.next_entry,
        watch=progress, **options,
    )  # fmt: skip
    return Report(found, budget(fight) if fight.rules.most_fear else None, fight.rules)


def budget(fight: Battle, adjust: int = 0) -> Budget:
    return battle_points.budget(fight.scene.creatures, fight.rules, fight.adjustments.points + adjust)


def _left_out(names: "LeftOut") -> list[str]:
    groups = {"Not played": names.not_played, "Played in part": names.in_part, "Never chosen": names.never_chosen}
    return [f"{title}: {'; '.join(each)}." for title, each in groups.items() if each]
