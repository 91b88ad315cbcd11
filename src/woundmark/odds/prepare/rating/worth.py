"""An adversary's worth beside its role's cost, and what carries it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.budget import role_cost
from woundmark.odds.forecasting.planning import can_fight
from woundmark.odds.forecasting.report import Forecast
from woundmark.odds.forecasting.run import chosen_seed
from woundmark.odds.forecasting.setup import summoned_by
from woundmark.odds.forecasting.workers import Workers
from woundmark.odds.prepare.rating.measuring import Company, mean_of, measure
from woundmark.odds.prepare.rating.unusual import Unusual, unusual
from woundmark.odds.prepare.rating.yardstick import Yardstick
from woundmark.odds.prepare.stock import USUAL_SIZE, stock_party
from woundmark.odds.prepare.trials import Clock, Stage, copies
from woundmark.rules import Ability, Creature, Ruleset, Scene, Sheet
from woundmark.rules.model.modifiers import DIRECT
from woundmark.rules.sheets.corrections import unhurt
from woundmark.rules.table import Summons, summons_finder
from woundmark.text import in_range, listed

FIGHTS = 400  # for each figure
_RUNGS = (0, 4, 8, 12, 20, 32)  # the Battle Points of ordinary foes that are played, for a party of four
_SWAPPED = 4  # Battle Points. Cheaper foes are tried several at a time, so that their effect stands out.
_MOST_FEATURES = 6


class FeatureWorth(Struct, frozen=True):
    """What the foe's worth falls by without it. A weakness is below 0."""

    name: str
    worth: float
    margin: float


class Rating(Struct, frozen=True, kw_only=True):
    """A Minion's figures are those of a group as large as the party."""

    name: str
    role: str
    tier: int
    cost: int  # its role's Battle Points
    worth: float
    margin: float  # at 95%
    at_least: bool  # it routs the party, so it may be worth far more
    verdict: str
    unusual: list[Unusual]
    features: list[FeatureWorth]  # the most telling first
    harm: dict[str, float]  # the share of the HP that it takes, by attack or feature
    not_played: list[str]
    in_part: list[str]
    never_chosen: list[str]
    notes: list[str]
    party_size: int
    party_level: int
    fights: int  # that it was in
    seed: int

    def to_json(self) -> dict[str, Any]:
        return dict(to_builtins(self))


def rate(
    foe: Creature,
    rules: Ruleset,
    *,
    party_size: int = USUAL_SIZE,
    party_level: int | None = None,
    library: Summons | None = None,
    features: bool = True,
    fights: int = FIGHTS,
    seed: int | None = None,
    seconds: float = limits.FORECAST_SECONDS,
    progress: Callable[[Stage], None] | None = None,
) -> Rating:
    """Against a stock party, by default from the middle of its tier. `library` holds whatever it may summon.

    Without `features` it is quicker, and does not say what each is worth. `progress` may raise, to stop.
    """
    clock, seed = Clock(seconds, progress), chosen_seed(seed)
    level = level_to_rate_at(foe, rules, party_level)
    in_range(fights, "The number of fights", 30, limits.RATING_FIGHTS)
    party = stock_party(rules, party_size, level)
    foe = rules.edit(replace(unhurt(foe), hidden=False, benched=False), Sheet())
    tier, cost = rules.tier_at(level), role_cost(foe.role_name)
    yardstick = Yardstick(rules, tier, party_size)
    together = max(1, min(2, _SWAPPED * party_size // USUAL_SIZE // cost))
    count = together * party_size if foe.role_name == "minion" else together
    summons = summoned_by([foe], summons_finder(library))

    tested = [each for each in foe.abilities if _can_go(each, foe)] if features else []
    points = sorted({2 * round(each * party_size / USUAL_SIZE / 2) for each in _RUNGS})
    ordinary = yardstick.companies()
    first = Company(
        party=Scene(party),
        rules=rules,
        ordinary=[],
        tried=copies([(foe, count)]),
        without_each_feature=[copies([(_without(each, foe, rules), count)]) for each in tested[:_MOST_FEATURES]],
        rungs={each / together: yardstick.others(each) for each in points},
        summons=summons,
        seed=seed,
        fights=fights // len(ordinary),
    )
    companies = [replace(first, ordinary=foes, seed=seed + place) for place, foes in enumerate(ordinary)]
    with Workers(partial(measure, clock), is_worth_it=True) as workers:
        by_seed = {company.seed: result for company, result in workers.do(companies)}
    measured = [by_seed[each.seed] for each in companies]

    worth, margin = mean_of([each.worth for each in measured])
    worth, at_least = max(0.0, worth), any(each.at_least for each in measured)
    by_feature = zip(tested, *(each.features for each in measured), strict=False)
    worths = [FeatureWorth(ability.name, *mean_of(figures)) for ability, *figures in by_feature]
    forecasts = [each.forecast for each in measured]
    owner = f"{first.tried[0].kind_name}: "
    left_out = forecasts[0].left_out
    never_chosen = [name for name in left_out.never_chosen if name in forecasts[-1].left_out.never_chosen]
    return Rating(
        name=foe.name,
        role=foe.role_name,
        tier=foe.tier or tier,
        cost=cost,
        worth=worth,
        margin=margin,
        at_least=at_least,
        verdict=_verdict(foe, cost, worth, margin, at_least, party_size),
        unusual=unusual(foe, foe.tier or tier, rules.benchmarks),
        features=sorted(worths, key=lambda each: -abs(each.worth)),
        harm=_harm(forecasts, owner),
        not_played=_its_own(left_out.not_played, owner),
        in_part=_its_own(left_out.in_part, owner),
        never_chosen=_its_own(never_chosen, owner),
        notes=_notes(foe, rules, tier, tested[len(worths) :], clock) + _why_below_zero(foe, worths),
        party_size=party_size,
        party_level=level,
        fights=sum(each.fights for each in forecasts),
        seed=seed,
    )


def level_to_rate_at(foe: Creature, rules: Ruleset, level: int | None) -> int:
    """Refuses what cannot be rated."""
    if not rules.most_fear:
        raise NotAllowed(f"The {rules.game} game has no Battle Points to rate by. Try a forecast with a what-if.")
    if not foe.adversary or foe.environment:
        raise NotAllowed(f"{foe.name} is no adversary, and has no Battle Points. Try a forecast with a what-if.")
    if not can_fight(foe):
        raise NotAllowed(f"{foe.name} has no attack that deals damage, so its worth cannot be measured. Give it one.")
    if foe.tier is not None:
        rules.benchmarks.of_tier(foe.tier)
    if level is not None:
        return level
    if foe.tier is None:
        raise BadInput(f"{foe.name} has no tier. Give it one, or say the party's level.", needs="party_level")
    levels = [each for each in range(1, rules.levels + 1) if rules.tier_at(each) == foe.tier]
    return levels[len(levels) // 2]


def _can_go(ability: Ability, foe: Creature) -> bool:
    """Whether it plays, and the foe would still be of its role and able to fight without it."""
    if ability.origin == "standard" or ability.plays in ("text", "story") or ability.modifier("minion"):
        return False
    return can_fight(replace(foe, abilities=tuple(each for each in foe.abilities if each is not ability)))


def _without(ability: Ability, foe: Creature, rules: Ruleset) -> Creature:
    """It stays on the sheet with nothing to play, since another feature may name it."""
    abilities = tuple(replace(each, parts=()) if each is ability else each for each in foe.abilities)
    return rules.edit(replace(foe, abilities=abilities), Sheet())


def _its_own(names: list[str], owner: str) -> list[str]:
    return [name.removeprefix(owner) for name in names if name.startswith(owner)]


def _harm(forecasts: list[Forecast], owner: str) -> dict[str, float]:
    harm: dict[str, float] = {}
    for each in (each for forecast in forecasts for each in forecast.harm if each.name.startswith(owner)):
        harm[each.name.removeprefix(owner)] = harm.get(each.name.removeprefix(owner), 0) + each.hp
    total = sum(harm.values())
    return {name: round(harm[name] / total, 3) for name in sorted(harm, key=lambda name: -harm[name]) if harm[name]}


def _verdict(foe: Creature, cost: int, worth: float, margin: float, at_least: bool, party: int) -> str:
    who = f"A group of {party} {foe.name}" if foe.role_name == "minion" else foe.name
    figure = f"at least {worth:.0f} Battle Points" if at_least else f"{worth:.1f} Battle Points (±{margin:.1f})"
    if at_least or worth - margin > 2 * cost:
        comparison = "far more than"
    elif worth - margin > 1.25 * cost:
        comparison = "more than"
    elif worth + margin < 0.75 * cost:
        comparison = "less than"
    else:
        comparison = "near"
    return f"{who} is worth {figure}, which is {comparison} the {cost} that its role costs."


def _why_below_zero(foe: Creature, worths: list[FeatureWorth]) -> list[str]:
    below_zero = [each.name for each in worths if each.worth + each.margin < 0]
    direct = [each.name for each in foe.abilities if each.name in below_zero and each.modifier(DIRECT.name)]
    notes = []
    if direct:
        notes.append(
            f"Direct damage ({listed(direct)}) comes out below 0 because the party keeps its Armor Slots. "
            "It is no weakness: they lose more HP, and drop sooner."
        )
    if others := [name for name in below_zero if name not in direct]:
        notes.append(
            f"The party loses more without {listed(others, 'or')}. That is so of a weakness, of what draws their "
            "attacks sooner, and of what takes Fear or actions that would do more elsewhere."
        )
    return notes


def _notes(foe: Creature, rules: Ruleset, tier: int, untested: Sequence[Ability], clock: Clock) -> list[str]:
    notes = []
    if clock.is_up:
        notes.append("Time ran out, so this rests on fewer fights than usual.")
    if foe.role_name not in rules.benchmarks.roles:
        notes.append("It has no known role, so it is counted as a Standard.")
    if foe.tier not in (None, tier):
        notes.append(f"It is of tier {foe.tier}, and its worth is in points of the party's tier, {tier}.")
    if untested:
        notes.append(f"Played, but not weighed: {listed(each.name for each in untested)}.")
    return notes
