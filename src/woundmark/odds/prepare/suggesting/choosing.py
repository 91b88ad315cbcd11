"""Fitting casts to a grade until there are enough, and saying what came of it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import NotAllowed, NotFound
from woundmark.odds.budget import budget
from woundmark.odds.forecasting.grades import NAMES
from woundmark.odds.forecasting.report import Forecast
from woundmark.odds.forecasting.run import chosen_seed
from woundmark.odds.forecasting.setup import summoned_by
from woundmark.odds.forecasting.workers import Workers
from woundmark.odds.prepare.suggesting.casts import Caster, is_a_foe
from woundmark.odds.prepare.suggesting.fitting import Cast, Fit, fit, fit_to_show
from woundmark.odds.prepare.suggesting.kinship import theme_of
from woundmark.odds.prepare.trials import Clock, Stage, copies
from woundmark.rules import Creature, Ruleset, Scene
from woundmark.rules.table import Summons, summons_finder
from woundmark.text import clean, counted, exactly, in_range, listed, quoted
from woundmark.words.verdicts import can_be_graded, share

USUAL_COUNT = 3
_SPARE_CASTS = 9  # that may be tried beyond those that are asked for, before any is tried as a throng
_FIRST_GUESS = (1.3, 3.2, 4.7, 5.8, 7.0, 8.5)  # Battle Points for each character, by grade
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
    kinds = [kind for kind, _ in fixed]
    caster = Caster(library, kinds, theme_of(theme), tier, len(scene.party), seed)
    if not caster.has_the_theme:
        raise NotFound(f"No foe in the library matches {quoted(theme)}. Try other words, or leave the theme out.")
    points = _FIRST_GUESS[NAMES.index(grade)] * len(scene.party)
    finder = summons_finder(library if summons is None else summons)
    model = Cast(scene, rules, tier, kinds, tuple(number for _, number in fixed), {}, grade, points, seed)

    def next_cast() -> Cast | None:
        added = caster.cast(points)
        if added is None:
            return None
        return replace(model, kinds=[*kinds, *added], summons=summoned_by([*kinds, *added], finder))

    found = _search(next_cast, caster.lean, count, clock)
    if not found:
        raise NotAllowed("No fight with these foes ends. Look for immunities, or for damage too low to hurt.")
    best = [each for each in found if each[1].forecast.grade == grade] or found
    best = _best_first((cast, fit_to_show(clock, cast, result)) for cast, result in best[:count])
    chosen = [each for each in best if each[1].forecast.grade == grade] or best
    notes = _notes(chosen, count, is_cut_short=clock.is_up)
    return Suggestions(grade, [_suggestion(*each) for each in chosen], notes, seed)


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


def _search(
    next_cast: Callable[[], Cast | None], lean: Callable[[int], None], count: int, clock: Clock
) -> list[tuple[Cast, Fit]]:
    """The best first, and no line-up twice. Casts go in rounds, so that the number of cores changes nothing."""
    found: dict[str, tuple[Cast, Fit]] = {}
    too_few: list[tuple[float, Cast]] = []  # with how much too easy each was
    tried = sure = 0
    most = count + _SPARE_CASTS
    with Workers(partial(fit, clock), is_worth_it=count > 1) as workers:
        while sure < count and tried < most + count and not (tried and clock.is_up):
            casts = [cast for _ in range(count - sure) if tried < most and (cast := next_cast())]
            if not casts:
                too_few.sort(key=lambda each: each[0])
                casts, too_few = [cast for _, cast in too_few[: count - sure]], too_few[count - sure :]
            if not casts:
                break
            fits = {}
            clock.step = _step(sure, count)
            for cast, result in workers.do(casts):
                fits[id(cast)] = result
                clock.step = _step(sure + sum(each.is_sure for each in fits.values()), count)
            for cast in casts:
                result = fits[id(cast)]
                if result.is_at_an_end:
                    lean(1 if result.too_easy > 0 else -1)
                if result.is_at_an_end and result.too_easy > 0 and not cast.is_a_throng:
                    too_few.append((result.too_easy, replace(cast, is_a_throng=True)))
                if not result.never_ends:
                    found.setdefault(_written(sorted(_counts(cast, result).items())), (cast, result))
            tried += len(casts)
            sure = sum(result.is_sure for _, result in found.values())
    return _best_first(found.values())


def _best_first(found: Iterable[tuple[Cast, Fit]]) -> list[tuple[Cast, Fit]]:
    return sorted(found, key=lambda each: 0 if each[1].is_sure else abs(each[1].too_easy))


def _step(found: int, count: int) -> Stage:
    return Stage(found, count, f"Playing fights: {found} of {counted(count, 'encounter')} found")


def _counts(cast: Cast, found: Fit) -> dict[str, int]:
    return {kind.name: count for kind, count in zip(cast.kinds, found.counts, strict=True) if count}


def _written(counts: Sequence[tuple[str, int]]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts)


def _suggestion(cast: Cast, found: Fit) -> Suggestion:
    counts, forecast = _counts(cast, found), found.forecast
    foes = copies(zip(cast.kinds, found.counts, strict=True))
    points = budget([*cast.scene.creatures, *foes], cast.rules) if cast.rules.most_fear else None
    chances = f"Wins {share(forecast.win)}, someone drops {share(forecast.any_drop)}, costs {forecast.cost:.0%}."
    is_graded = can_be_graded(forecast.margin)
    omitted = [*forecast.left_out.not_played, *forecast.left_out.in_part]
    characters = tuple(f"{each.name}: " for each in cast.scene)
    return Suggestion(
        foes=_written(list(counts.items())),
        counts=counts,
        grade=forecast.grade if is_graded else None,
        win=forecast.win,
        any_drop=forecast.any_drop,
        cost=forecast.cost,
        margin=forecast.margin,
        fights=forecast.fights,
        spent=points.spent if points else None,
        budget=points.budget if points else None,
        chances=chances if is_graded else f"Too few fights were played to tell: only {forecast.fights}.",
        danger=_what_is_dangerous(forecast) if is_graded else "",
        left_out=[name for name in omitted if not name.startswith(characters)],
    )


def _what_is_dangerous(forecast: Forecast) -> str:
    total = sum(each.hp for each in forecast.harm)
    if total < _WORTH_A_WORD:
        return "Nothing here does much harm."
    worst = [f"{each.name} ({each.hp / total:.0%})" for each in forecast.harm[:2] if each.hp >= _WORTH_A_WORD * total]
    text = f"The harm comes from {listed(worst or ['many small blows'])}"
    weakest = max(forecast.characters, key=lambda each: each.drop)
    if weakest.drop >= _WORTH_A_WORD:
        text += f", and {weakest.name} drops most often ({share(weakest.drop)})"
    return f"{text}."


def _notes(chosen: list[tuple[Cast, Fit]], count: int, *, is_cut_short: bool) -> list[str]:
    cast, best = chosen[0]
    notes = []
    if is_cut_short:
        notes.append(f"Time ran out, so these rest on fewer fights than usual, and may not be {cast.grade}.")
    elif best.forecast.grade != cast.grade:
        foes = "with these foes" if cast.fixed else "from this library"
        cure = "Ask for fewer or weaker foes" if cast.fixed else "Add weaker foes, or scale some down"
        if NAMES.index(best.forecast.grade) < NAMES.index(cast.grade):
            cure = "Add stronger foes to the library, or scale some up"
        notes.append(f"No {cast.grade} fight was found {foes}, so here is the nearest. {cure}.")
    elif len(chosen) < count:
        notes.append(f"Only {counted(len(chosen), f'{cast.grade} fight')} of {count} could be made from these foes.")
    for number, (_, found) in enumerate(chosen, 1):
        if found.forecast.grade == cast.grade and not found.is_sure and not is_cut_short:
            notes.append(f"Number {number} is near the edge of {cast.grade}, so a forecast may grade it otherwise.")
    used = [kind for each, found in chosen for kind, n in zip(each.kinds, found.counts, strict=True) if n]
    others = {f"{kind.name} ({kind.tier})": None for kind in used if kind.tier not in (None, cast.tier)}
    if others:
        notes.append(f"Of another tier than the party's {cast.tier}: {listed(others)}. Scaling makes a copy that fits.")
    return notes
