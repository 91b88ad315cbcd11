"""What a forecast found."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, to_builtins

from woundmark.odds.forecasting.candidates import can_play
from woundmark.odds.forecasting.grades import grade_of
from woundmark.odds.forecasting.planning import Day, PlannedFight
from woundmark.odds.forecasting.setup import STYLES
from woundmark.odds.forecasting.story import Story
from woundmark.odds.forecasting.tally import Tally
from woundmark.rules import Ability
from woundmark.words import verdicts
from woundmark.words.forecast import assumptions

_LOST_OFTEN = 0.02  # the share of days, for a fight to be the one that breaks the party
_ONLY_IF_ASKED_FOR = ("styles", "story", "day", "breaks_at", "what_if")


class CharacterForecast(Struct, frozen=True):
    """Means, from the present wounds."""

    name: str
    drop: float
    hp_lost: float
    slots_lost: float
    stress_lost: float


class StyleForecast(Struct, frozen=True):
    win: float
    any_drop: float
    margin: float
    fights: int
    cost: float
    grade: str


class Harm(Struct, frozen=True):
    name: str  # such as "Bear: Bite"
    hp: float  # that it costs the party in a fight


class LeftOut(Struct, frozen=True):
    """Abilities, each as "owner: name"."""

    not_played: list[str]
    in_part: list[str]
    never_chosen: list[str]
    foes_not_played: list[str] = []  # those of `not_played` that could make the real fight harder


class Left(Struct, frozen=True):
    """What the party has between them as a fight starts, and the GM's Fear. Means."""

    standing: float
    hp: float
    slots: float
    stress: float  # that is still unmarked
    hope: float
    fear: float


class FightForecast(Struct, frozen=True):
    """One fight of a day. `any_drop`, `cost` and `before` are over the days that get that far."""

    name: str
    win: float  # this fight, and all before it
    any_drop: float
    cost: float
    grade: str
    reached: float
    rests: list[str]  # that come before it
    before: Left


class WhatIfForecast(Struct, frozen=True):
    """Each change is from the fight as it is, and has its margin at 95%."""

    name: str
    win: float
    any_drop: float
    cost: float
    grade: str
    change: float  # in cost
    margin: float
    win_change: float
    win_margin: float
    drop_change: float
    drop_margin: float


class Forecast(Struct, frozen=True, kw_only=True):
    """For a day, the figures are the whole day's."""

    grade: str
    win: float
    any_drop: float
    cost: float  # the share of the party's full HP and Armor Slots that it takes
    unfinished: float
    margin: float  # at 95%, of `win` and `any_drop`
    cost_margin: float
    characters: list[CharacterForecast]
    fights: int
    seed: int
    turns: str
    targeting: str
    gm: str
    verdict: str
    headline: str
    assumptions: list[str]
    styles: dict[str, StyleForecast]  # empty if only one was played
    rounds: float  # the turns that each character takes
    fear_spent: float
    harm: list[Harm]
    left_out: LeftOut
    day: list[FightForecast]  # empty for one fight
    breaks_at: int | None  # the place in `day` of the fight that is lost most often, if any is
    what_if: list[WhatIfForecast]
    story: Story | None = None

    def to_json(self) -> dict[str, Any]:
        found = dict(to_builtins(self))
        for key in _ONLY_IF_ASKED_FOR:
            if found[key] in (None, [], {}):
                del found[key]
        return found


def report(days: Sequence[Day], style: str, tallies: dict[str, list[Tally]], *, cut_short: bool) -> Forecast:
    """The first of `days` is the fight as it is. `tallies` are by style, and then for each day."""
    day, tally = days[0], tallies[style][0]
    setup = day.fights[0].setup
    cost = tally.cost(day.full)
    grade = grade_of(tally.win, tally.any_drop, cost)
    unfinished = tally.mean(tally.unfinished)
    standing = [each for each in day.party if each.is_fighting] or day.party
    model = assumptions(day.scene, day.rules, setup.turns, setup.targeting, style, tally.fights, setup.seed, cut_short)
    if not day.is_one_fight:
        model.append(verdicts.A_DAY)
    if days[1:]:
        model.append(verdicts.WHAT_IFS)
    return Forecast(
        grade=grade,
        win=tally.win,
        any_drop=tally.any_drop,
        cost=cost,
        unfinished=unfinished,
        margin=tally.margin,
        cost_margin=tally.cost_margin(day.full),
        characters=characters_of(day, tally),
        fights=tally.fights,
        seed=setup.seed,
        turns=setup.turns,
        targeting=setup.targeting,
        gm=style,
        verdict=verdicts.verdict(grade, tally.margin, tally.win),
        headline=verdicts.headline(tally.win, tally.any_drop, unfinished, tally.margin, is_a_day=not day.is_one_fight),
        assumptions=model,
        styles=_styles(day, tallies),
        rounds=tally.mean(tally.turns) / len(standing),
        fear_spent=tally.mean(tally.fear),
        harm=harm_of(tally),
        left_out=left_out_of(day, tally.used),
        day=[_fight(day, planned, tally, own) for planned, own in zip(day.fights, tally.day, strict=False)],
        breaks_at=_breaks_at(tally),
        what_if=[_what_if(other, own, day, tally) for other, own in zip(days[1:], tallies[style][1:], strict=True)],
    )


def characters_of(day: Day, tally: Tally) -> list[CharacterForecast]:
    """One who starts at 0 HP takes no part, unless there is a day in which to be healed."""
    found = []
    for character, lost in zip(day.party, tally.losses, strict=True):
        if character.is_fighting or not day.is_one_fight:
            means = [tally.mean(total) for total in (lost.drops, lost.hp, lost.slots, lost.stress)]
            found.append(CharacterForecast(character.name, *means))
    return found


def harm_of(tally: Tally) -> list[Harm]:
    """The worst first."""
    found = [Harm(name, tally.mean(hp)) for name, hp in tally.harm.items()]
    return sorted(found, key=lambda harm: (-harm.hp, harm.name))


def left_out_of(day: Day, used: set[str]) -> LeftOut:
    not_played, in_part, never_chosen, of_foes = [], [], [], []
    for fight in day.fights:
        summons = fight.setup.summons
        here = [each for each in fight.setup.scene if not each.benched and each.status == "standing"]
        foes_first = sorted([*here, *summons.values()], key=lambda each: not each.adversary)
        for creature in foes_first:
            for ability in creature.abilities:
                name = f"{creature.kind_name if creature.adversary else creature.name}: {ability.name}"
                unplayable = [part for part in ability.parts if not can_play(part, creature, day.rules, summons)]
                if ability.plays == "text" or (unplayable and len(unplayable) == len(ability.parts)):
                    not_played.append(name)
                    if creature.adversary:
                        of_foes.append(name)
                    continue
                if ability.plays == "part" or unplayable:
                    in_part.append(name)
                if name not in used and _is_a_choice(ability):
                    never_chosen.append(name)
    return LeftOut(_once_each(not_played), _once_each(in_part), _once_each(never_chosen), _once_each(of_foes))


def _once_each(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _is_a_choice(ability: Ability) -> bool:
    if (ability.card and not ability.on) or ability.plays == "story" or ability.origin == "secondary":
        return False  # nobody expects these to be chosen
    if not ability.on:
        return True
    for part in ability.parts:
        if part.kind == "boost":  # a free one can apply by itself, where the attack's range is all that it asks
            is_chosen = bool(part.price) or any(test.kind == "eyes" for test in part.tests)
        elif part.kind in ("passive", "stance", "reaction"):
            is_chosen = bool(part.trigger and (part.price or part.optional))
        else:
            is_chosen = True
        if is_chosen:
            return True
    return False


def _styles(day: Day, tallies: dict[str, list[Tally]]) -> dict[str, StyleForecast]:
    found = {}
    for style in STYLES:
        if style in tallies and tallies[style][0].fights:
            tally = tallies[style][0]
            cost = tally.cost(day.full)
            grade = grade_of(tally.win, tally.any_drop, cost)
            found[style] = StyleForecast(tally.win, tally.any_drop, tally.margin, tally.fights, cost, grade)
    if not day.rules.most_fear and "standard" in found and "ruthless" in found:
        # They differ only in the Fear that they spend, so two samples would show nothing but chance.
        found["standard"] = found["ruthless"] = max(found["standard"], found["ruthless"], key=lambda each: each.fights)
    return found if len(found) > 1 else {}


def _fight(day: Day, planned: PlannedFight, whole: Tally, own: Tally) -> FightForecast:
    win, cost, had = whole.mean(own.wins), own.cost(day.full), own.before
    before = Left(*(own.mean(total) for total in (had.standing, had.hp, had.slots, had.stress, had.hope, had.fear)))
    grade = grade_of(win, own.any_drop, cost)
    return FightForecast(planned.name, win, own.any_drop, cost, grade, whole.mean(own.fights), [*planned.rests], before)


def _breaks_at(tally: Tally) -> int | None:
    losses = [fight.fights - fight.wins for fight in tally.day]
    return losses.index(max(losses)) if losses and max(losses) >= _LOST_OFTEN * tally.fights else None


def _what_if(day: Day, tally: Tally, unchanged_day: Day, unchanged: Tally) -> WhatIfForecast:
    """A margin is that of the differences fight by fight, which the shared dice make small."""
    full, old_full = day.full, unchanged_day.full
    cost = tally.cost(full)
    change = tally.mean(tally.boxes) / full - unchanged.mean(unchanged.boxes) / old_full
    mean_square = (
        tally.mean(tally.boxes_squared) / full**2
        + unchanged.mean(unchanged.boxes_squared) / old_full**2
        - 2 * tally.mean(tally.shared_boxes) / (full * old_full)
    )
    return WhatIfForecast(
        name=day.name,
        win=tally.win,
        any_drop=tally.any_drop,
        cost=cost,
        grade=grade_of(tally.win, tally.any_drop, cost),
        change=cost - unchanged.cost(old_full),
        margin=round(tally.margin_of(mean_square - change**2), 8),
        win_change=tally.win - unchanged.win,
        win_margin=_margin_between(tally, tally.wins, unchanged.wins, tally.shared_wins),
        drop_change=tally.any_drop - unchanged.any_drop,
        drop_margin=_margin_between(tally, tally.drops, unchanged.drops, tally.shared_drops),
    )


def _margin_between(tally: Tally, count: int, other_count: int, shared: int) -> float:
    """Of the difference between two chances."""
    return tally.margin_of(tally.mean(count + other_count - 2 * shared) - tally.mean(count - other_count) ** 2)
