"""Encounters of some grade, and what a GM is told of each."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import NotAllowed
from woundmark.odds.budget import budget
from woundmark.odds.forecasting.grades import NAMES
from woundmark.odds.forecasting.run import chosen_seed
from woundmark.odds.prepare.suggesting import notes
from woundmark.odds.prepare.suggesting.fitting import Fit, Wanted, with_full_figures
from woundmark.odds.prepare.suggesting.lineups import written
from woundmark.odds.prepare.suggesting.picking import Picker, is_a_foe
from woundmark.odds.prepare.suggesting.searching import Search, best_first, most_varied
from woundmark.odds.prepare.trials import Clock, Stage, copies
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.table import Summons
from woundmark.text import clean, exactly, in_range, listed
from woundmark.words.verdicts import can_be_graded, share

USUAL_COUNT = 3
_FIRST_GUESS = (1.7, 3.8, 6.0, 7.5, 9.0, 11.0)  # a fight's weight for each character, by grade
_WORTH_A_WORD = 0.05


class Suggestion(Struct, frozen=True):
    foes: str  # as in "Ogre, Rat x4"
    counts: dict[str, int]
    grade: str | None  # None if too few fights were played to tell
    win: float
    any_drop: float
    cost: float
    margin: float  # at 95%, of `win` and `any_drop`
    fights: int
    spent: int | None  # Battle Points, in a game that has them
    budget: int | None
    chances: str
    danger: str
    left_out: list[str]  # the foes' features that are not played, or only in part


class Suggestions(Struct, frozen=True):
    grade: str  # that was asked for
    suggestions: list[Suggestion]
    notes: list[str]
    seed: int

    def to_json(self) -> dict[str, Any]:
        return dict(to_builtins(self))


def suggest(
    grade: str,
    party: Sequence[Creature] | Scene,
    library: Sequence[Creature],
    rules: Ruleset,
    *,
    fixed: Sequence[tuple[Creature, int]] = (),
    theme: str = "",
    count: int = USUAL_COUNT,
    summons: Summons | None = None,
    seed: int | None = None,
    seconds: float = limits.FORECAST_SECONDS,
    progress: Callable[[Stage], None] | None = None,
) -> Suggestions:
    """Encounters from the library that have that grade for the party as it stands, or failing that the nearest.

    Each has the `fixed` foes, in those numbers. They summon from `summons`, or else from the library.
    `progress` is called often, and may raise, to stop.
    """
    clock, seed = Clock(seconds, progress), chosen_seed(seed)
    scene = party if isinstance(party, Scene) else Scene.of(*party)
    scene = replace(scene, creatures=tuple(each for each in scene if not each.adversary))
    grade = check_request(grade, scene, library, theme, count)
    tier = max(rules.tier(each) or 1 for each in scene.party)
    wanted, fixed = Wanted(grade, scene, rules, seed), list(fixed)
    points = _FIRST_GUESS[NAMES.index(grade)] * len(scene.party)
    picker = Picker(library, [kind for kind, _ in fixed], theme, tier, points, seed)

    found = Search(wanted, picker, fixed, library if summons is None else summons, clock).run(count)
    if not found:
        raise NotAllowed("No fight with these foes ends. Look for immunities, or for damage too low to hurt.")
    found = most_varied(_of_the_grade(found, grade), fixed, count)
    best = best_first(with_full_figures(wanted, clock, each) for each in found)
    chosen = _of_the_grade(best, grade)

    kinds = {kind.name: kind for each in chosen for kind, _ in each.lineup}
    added = {kind.name: kind for each in chosen for kind, _ in each.lineup[len(fixed) :]}
    if clock.is_up:
        said = [f"Time ran out, so these rest on fewer fights than usual, and may not be {grade}."]
    else:
        said = notes.on_the_grade(wanted, chosen, fixed, count, tier)
    said += notes.on_tiers(list(kinds.values()), tier, is_a_miss=chosen[0].forecast.grade != grade)
    said += notes.on_the_theme(list(added.values()), theme)
    return Suggestions(grade, [_suggestion(wanted, each) for each in chosen], said, seed)


def check_request(grade: str, scene: Scene, library: Sequence[Creature], theme: str, count: int) -> str:
    """Returns the grade as it is spelled."""
    grade = exactly(grade.replace("-", " "), NAMES, "grade")
    in_range(count, "The number of suggestions", 1, limits.SUGGESTIONS)
    if theme.strip():
        clean(theme, "A theme", limits.LINE)
    if not any(is_a_foe(each) for each in library):
        raise NotAllowed("The library has no foe with an attack. Import stat blocks first, or add some to the library.")
    if not any(each.is_fighting for each in scene.party):
        raise NotAllowed(
            "A suggestion is for a party. Add the characters, or ask for a stock party.", needs="party_size"
        )
    return grade


def _of_the_grade(found: list[Fit], grade: str) -> list[Fit]:
    """Or else the nearest."""
    return [each for each in found if each.forecast.grade == grade] or found[:1]


def _suggestion(wanted: Wanted, found: Fit) -> Suggestion:
    forecast, rules = found.forecast, wanted.rules
    points = budget([*wanted.scene.creatures, *copies(found.lineup)], rules) if rules.most_fear else None
    chances = f"Wins {share(forecast.win)}, someone drops {share(forecast.any_drop)}, costs {forecast.cost:.0%}."
    is_graded = can_be_graded(forecast.margin)
    omitted = [*forecast.left_out.not_played, *forecast.left_out.in_part]
    characters = tuple(f"{each.name}: " for each in wanted.scene)
    return Suggestion(
        foes=written(found.lineup),
        counts={kind.name: count for kind, count in found.lineup},
        grade=forecast.grade if is_graded else None,
        win=forecast.win,
        any_drop=forecast.any_drop,
        cost=forecast.cost,
        margin=forecast.margin,
        fights=forecast.fights,
        spent=points.spent if points else None,
        budget=points.budget if points else None,
        chances=chances if is_graded else f"Too few fights were played to tell: only {forecast.fights}.",
        danger=_what_is_dangerous(found) if is_graded else "",
        left_out=[name for name in omitted if not name.startswith(characters)],
    )


def _what_is_dangerous(found: Fit) -> str:
    forecast = found.forecast
    total = sum(each.hp for each in forecast.harm)
    if total < _WORTH_A_WORD:
        return "Nothing here does much harm."
    present = {kind.name for kind, _ in found.lineup}
    summoned = tuple(f"{each.name}: " for each in found.summons.values() if each.name not in present)
    worst = [
        f"{'the summoned ' if each.name.startswith(summoned) else ''}{each.name} ({each.hp / total:.0%})"
        for each in forecast.harm[:2]
        if each.hp >= _WORTH_A_WORD * total
    ]
    text = f"The harm comes from {listed(worst or ['many small blows'])}"
    weakest = max(forecast.characters, key=lambda each: each.drop)
    if weakest.drop >= _WORTH_A_WORD:
        text += f", and {weakest.name} drops most often ({share(weakest.drop)})"
    return f"{text}."
