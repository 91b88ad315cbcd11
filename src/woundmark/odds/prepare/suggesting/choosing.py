"""Trying groups of foes until enough have the grade, and saying what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import NotAllowed
from woundmark.odds.budget import budget
from woundmark.odds.forecasting.grades import NAMES
from woundmark.odds.forecasting.run import chosen_seed
from woundmark.odds.forecasting.setup import summoned_by
from woundmark.odds.forecasting.workers import Workers
from woundmark.odds.prepare.suggesting import notes
from woundmark.odds.prepare.suggesting.fitting import Fit, Group, Wanted, fit, with_full_figures
from woundmark.odds.prepare.suggesting.lineups import Lineup, bodies, lineups
from woundmark.odds.prepare.suggesting.picking import Picker, is_a_foe
from woundmark.odds.prepare.trials import Clock, Stage, copies
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.table import Summons, summons_finder
from woundmark.text import clean, counted, exactly, in_range, listed
from woundmark.words.verdicts import can_be_graded, share

USUAL_COUNT = 3
_SPARE_GROUPS = 15  # that may be tried beyond those that are asked for
_FIRST_GUESS = (1.7, 3.8, 6.0, 7.5, 9.0, 11.0)  # a fight's weight for each character, by grade
_CLEARLY_OFF = 0.75  # in grades, from the aim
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
    groups = _groups(picker, fixed, len(scene.party), library if summons is None else summons)

    found = _search(wanted, groups, picker, fixed, count, clock)
    if not found:
        raise NotAllowed("No fight with these foes ends. Look for immunities, or for damage too low to hurt.")
    found = sorted(_of_the_grade(found, grade), key=lambda each: (not each.is_sure, _is_a_repeat(each, found, fixed)))
    best = _best_first(with_full_figures(wanted, clock, each) for each in found[:count])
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


def _groups(picker: Picker, fixed: Lineup, party: int, summons: Summons) -> Iterator[Group]:
    """The fixed foes alone, and then each group's line-ups, with none twice."""
    finder = summons_finder(summons)
    seen = {_written(fixed)}
    if fixed:
        yield Group([fixed], summoned_by([kind for kind, _ in fixed], finder), picker.points)
    for kinds in picker.groups():
        new = [each for each in lineups(fixed, kinds, party) if _written(each) not in seen]
        seen.update(map(_written, new))
        if new:
            yield Group(new, summoned_by([*(kind for kind, _ in fixed), *kinds], finder), picker.points)


def _search(
    wanted: Wanted, groups: Iterator[Group], picker: Picker, fixed: Lineup, count: int, clock: Clock
) -> list[Fit]:
    """The best first, and no two of the same kinds. It goes in rounds, so that the number of cores changes nothing."""
    found: list[Fit] = []
    sure = 0
    groups = islice(groups, count + _SPARE_GROUPS)
    with Workers(partial(fit, wanted, clock), is_worth_it=count > 1) as workers:
        while batch := list(islice(groups, max(0, count - sure))):
            fits = {}
            clock.step = _step(sure, count)
            for task, result in workers.do(batch):
                fits[id(task)] = result
                clock.step = _step(sure + sum(each.is_sure for each in fits.values()), count)
            for result in (fits[id(task)] for task in batch):
                if bodies(result.lineup) == bodies(fixed) and result.too_easy < -_CLEARLY_OFF:
                    return [result]  # the fixed foes are too much by themselves
                if not result.is_sure and bodies(result.lineup) > bodies(fixed):
                    picker.missed(was_too_easy=result.too_easy > 0)
                if not result.never_ends:
                    found = _best_first([*found, result])
            sure = sum(each.is_sure and not _is_a_repeat(each, found, fixed) for each in found)
            if clock.is_up or sum(each.is_sure for each in found) > count + 1:
                break
    return found


def _best_first(found: Iterable[Fit]) -> list[Fit]:
    best: dict[frozenset[str], Fit] = {}
    for each in sorted(found, key=lambda each: (0 if each.is_sure else abs(each.too_easy), bodies(each.lineup))):
        best.setdefault(_kinds(each), each)
    return list(best.values())


def _is_a_repeat(found: Fit, others: list[Fit], fixed: Lineup) -> bool:
    """It only adds kinds to another that has the grade."""
    return any(each.is_sure and len(each.lineup) > len(fixed) and _kinds(each) < _kinds(found) for each in others)


def _kinds(found: Fit) -> frozenset[str]:
    return frozenset(kind.name for kind, _ in found.lineup)


def _of_the_grade(found: list[Fit], grade: str) -> list[Fit]:
    """Or else the nearest."""
    return [each for each in found if each.forecast.grade == grade] or found[:1]


def _step(found: int, count: int) -> Stage:
    return Stage(found, count, f"Playing fights: {found} of {counted(count, 'encounter')} found")


def _written(lineup: Lineup) -> str:
    return ", ".join(kind.name if count == 1 else f"{kind.name} x{count}" for kind, count in lineup)


def _suggestion(wanted: Wanted, found: Fit) -> Suggestion:
    forecast, rules = found.forecast, wanted.rules
    points = budget([*wanted.scene.creatures, *copies(found.lineup)], rules) if rules.most_fear else None
    chances = f"Wins {share(forecast.win)}, someone drops {share(forecast.any_drop)}, costs {forecast.cost:.0%}."
    is_graded = can_be_graded(forecast.margin)
    omitted = [*forecast.left_out.not_played, *forecast.left_out.in_part]
    characters = tuple(f"{each.name}: " for each in wanted.scene)
    return Suggestion(
        foes=_written(found.lineup),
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
