"""A forecast as plain text. The first section is enough to decide on, and the rest is for looking closer."""

from itertools import groupby
from typing import TYPE_CHECKING

from woundmark.odds.budget import Budget
from woundmark.odds.forecasting.report import FightForecast, Forecast, LeftOut, WhatIfForecast
from woundmark.rules import Ruleset
from woundmark.text import listed
from woundmark.words.verdicts import can_be_graded, share

if TYPE_CHECKING:
    from woundmark.odds.prepare.rating import Rating

_MOST_HARM = 3
_MOST_IN_DANGER = 3
_MOST_UNPLAYED = 3
_LEAST_DANGER = 0.05  # the chance to drop that is worth a word
_LEAST_HARM = 0.05


def sections(found: Forecast, budget: Budget | None, rules: Ruleset) -> list[tuple[str, list[str]]]:
    story = found.story
    every = [
        ("The story", story.lines if story else []),
        ("As commands, for play", story.script if story else []),
        (found.verdict, summary(found, rules) + _length(found, budget, rules)),
        ("The day, and what the party has left before each fight", _day(found, rules)),
        ("What if", [line for each in found.what_if for line in _what_if(each, _graded(each.grade, found))]),
        ("From a gentle to a ruthless GM", _styles(found)),
        ("The party", _party(found, rules)),
        ("Left out", left_out(found.left_out)),
        ("The model", found.assumptions),
    ]
    return [(title, lines) for title, lines in every if lines]


def summary(found: Forecast, rules: Ruleset) -> list[str]:
    """The chances, the cost, who is in danger, and what does the harm."""
    lines = [found.headline, f"It costs {found.cost:.0%} of their {boxes(rules)}."]
    if found.breaks_at is not None and len(found.day) > 1:
        worst = found.day[found.breaks_at]
        lost = share(worst.reached - worst.win)
        lines.append(f"What breaks them is fight {found.breaks_at + 1}, {worst.name}, on {lost} of days.")
    elif len(found.day) > 1:
        number, worst = max(enumerate(found.day, 1), key=lambda each: (each[1].any_drop, each[1].cost))
        lines.append(f"No fight is likely to break them. The hardest is fight {number}, {worst.name}.")
    by_danger = sorted(found.characters, key=lambda each: -each.drop)[:_MOST_IN_DANGER]
    in_danger = [f"{each.name} (drops {share(each.drop)})" for each in by_danger if each.drop >= _LEAST_DANGER]
    lines.append(f"Most in danger: {listed(in_danger)}." if in_danger else "Nobody is in much danger.")
    harm = [f"{each.name} ({each.hp:.1f} HP)" for each in found.harm[:_MOST_HARM] if each.hp >= _LEAST_HARM]
    if harm:
        lines.append(f"What does the harm: {'; '.join(harm)}.")
    if unplayed := found.left_out.foes_not_played:
        others = f", and {len(unplayed) - _MOST_UNPLAYED} more below" if unplayed[_MOST_UNPLAYED:] else ""
        lines.append(f"It may be harder, since these are not played: {'; '.join(unplayed[:_MOST_UNPLAYED])}{others}.")
    return lines


def boxes(rules: Ruleset) -> str:
    """What a cost is a share of."""
    return "HP and Armor Slots" if rules.has_armor_slots else "HP"


def left_out(names: "LeftOut | Rating") -> list[str]:
    groups = {"Not played": names.not_played, "Played in part": names.in_part, "Never chosen": names.never_chosen}
    return [f"{title}: {_by_owner(each)}." for title, each in groups.items() if each]


def _by_owner(names: list[str]) -> str:
    """Such as `Hazel: Hex, Commune; Bruna: Focus`."""
    split = [name.rpartition(": ") for name in names]
    runs = groupby(split, lambda each: each[0] + each[1])
    return "; ".join(owner + ", ".join(ability for _, _, ability in run) for owner, run in runs)


def _length(found: Forecast, budget: Budget | None, rules: Ruleset) -> list[str]:
    line = f"Each character takes about {found.rounds:.1f} turns."
    if rules.most_fear:
        line += f" The GM spends {found.fear_spent:.1f} Fear."
    if budget and not found.day:
        line += f" {budget.lines[0]}"
    return [line]


def _day(found: Forecast, rules: Ruleset) -> list[str]:
    lines = []
    for number, fight in enumerate(found.day, 1):
        lines += [f"A {kind} rest." for kind in fight.rests]
        if not fight.reached:
            lines.append(f"{number}. {fight.name}: they never get this far.")
            continue
        chances = f"{share(fight.win)} get through, someone drops {share(fight.any_drop)}, costs {fight.cost:.0%}"
        lines.append(f"{number}. {fight.name}: {_graded(fight.grade, found)}; {chances}.")
        lines.append(f"   {_before(fight, rules)}")
    return lines


def _graded(grade: str, found: Forecast) -> str:
    return grade if can_be_graded(found.margin) else "no verdict"


def _before(fight: FightForecast, rules: Ruleset) -> str:
    left = fight.before
    figures = [f"{left.standing:.1f} standing", f"{left.hp:.1f} HP"]
    if rules.has_armor_slots:
        figures.append(f"{left.slots:.1f} slots")
    figures.append(f"{left.stress:.1f} Stress")
    if not rules.most_fear:
        return f"Before it: {', '.join(figures)}."
    return f"Before it: {', '.join(figures)}, {left.hope:.1f} Hope. The GM has {left.fear:.1f} Fear."


def _what_if(found: WhatIfForecast, grade: str) -> list[str]:
    figures = [
        f"wins {share(found.win)} {_change(found.win_change, found.win_margin)}",
        f"someone drops {share(found.any_drop)} {_change(found.drop_change, found.drop_margin)}",
        f"costs {found.cost:.0%} {_change(found.change, found.margin)}",
    ]
    changes = [
        (found.win_change, found.win_margin),
        (found.drop_change, found.drop_margin),
        (found.change, found.margin),
    ]
    is_clear = any(abs(change) > margin for change, margin in changes)
    title = f"{found.name}: {grade}" + ("" if is_clear else ", with no clear difference")
    return [title, f"   {', '.join(figures)}"]


def _change(change: float, margin: float) -> str:
    return f"({change * 100:+z.1f} ±{margin * 100:.1f})"


def _styles(found: Forecast) -> list[str]:
    lines: list[str] = []
    if len({(each.grade, round(each.win, 2), round(each.cost, 2)) for each in found.styles.values()}) == 1:
        return ["It makes no difference."]
    for name, style in found.styles.items():
        chances = f"wins {share(style.win):>4}, someone drops {share(style.any_drop):>4}"
        lines.append(f"{name:8}  {chances}, costs {style.cost:4.0%}: {_graded(style.grade, found)}")
    return lines


def _party(found: Forecast, rules: Ruleset) -> list[str]:
    wide = max(len(each.name) for each in found.characters)
    lines = []
    for each in found.characters:
        losses = [f"{each.hp_lost:z.1f} HP", f"{each.stress_lost:z.1f} Stress"]
        if rules.has_armor_slots:
            losses.append(f"{each.slots_lost:z.1f} slots")
        lines.append(f"{each.name:{wide}}  drops {share(each.drop):>4}; loses {', '.join(losses)}")
    return lines
