"""What a GM should know of the suggestions as a whole: where they fall short, and what would help."""

from woundmark.odds.prepare.suggesting.fitting import Fit, Wanted
from woundmark.odds.prepare.suggesting.lineups import Lineup, worth
from woundmark.odds.prepare.suggesting.searching import picked
from woundmark.odds.prepare.suggesting.variety import is_a_repeat
from woundmark.rules import Creature
from woundmark.text import counted, listed, quoted
from woundmark.words import themes
from woundmark.words.script import shell_word

_HIGHEST_TIER = 4


def on_the_grade(wanted: Wanted, chosen: list[Fit], fixed: Lineup, count: int, tier: int) -> list[str]:
    best, grade = chosen[0], wanted.grade
    if best.forecast.grade != grade:
        foes = "with these foes" if fixed else "from this library"
        missed = f"No {grade} fight that a table could run was found {foes}, so here is the nearest."
        return [f"{missed} {_cure(best, fixed, tier, can_scale=bool(wanted.rules.most_fear))}".strip()]
    notes = []
    if len(chosen) < count:
        notes.append(f"Only {counted(len(chosen), f'{grade} fight')} of {count} could be made from these foes.")
    for number, found in enumerate(chosen, 1):
        if not found.is_sure:
            notes.append(f"Number {number} is near the edge of {grade}, so a forecast may grade it otherwise.")
        if is_a_repeat(picked(found, fixed), [picked(each, fixed) for each in chosen[: number - 1]]):
            notes.append(f"Number {number} has much the same foes as one before it, since no other was found.")
    return notes


def on_tiers(kinds: list[Creature], tier: int, *, is_a_miss: bool) -> list[str]:
    """A foe from above that makes the grade needs no scaling."""
    others = [each for each in kinds if each.tier not in (None, tier)]
    if not others:
        return []
    names = listed([f"{each.name} ({each.tier})" for each in others])
    commands = [_scale(each, tier) for each in others if is_a_miss or (each.tier or tier) < tier]
    note = f"Of another tier than the party's {tier}: {names}."
    if not commands:
        return [note]
    return [f"{note} To get copies that fit, run {listed(commands)}, and ask again."]


def on_the_theme(added: list[Creature], theme: str) -> list[str]:
    words = themes.theme_of(theme)
    if not words:
        return []
    fits = {each.name: max(themes.fit(each, word) for word in words) for each in added}
    notes = []
    if weak := [name for name, fit in fits.items() if fit == themes.MENTIONS]:
        notes.append(f"{quoted(theme)} is only mentioned in the text of {listed(weak)}.")
    if others := [name for name, fit in fits.items() if not fit]:
        notes.append(f"No other foe matches {quoted(theme)}, so these are off the theme: {listed(others)}.")
    return notes


def _cure(nearest: Fit, fixed: Lineup, tier: int, *, can_scale: bool) -> str:
    foes = [kind for kind, _ in nearest.lineup if not kind.environment]
    is_too_easy = nearest.too_easy > 0
    advice = "Add stronger foes to the library" if is_too_easy else "Add weaker foes to the library"
    if fixed and not is_too_easy:
        advice = "Ask for fewer or weaker foes"
    if any(each.tier and (each.tier < tier if is_too_easy else each.tier > tier) for each in foes):
        return ""  # the note on tiers has the commands
    boss = max(foes, key=lambda each: worth(each.role_name), default=None)
    if boss and boss.tier and can_scale:
        new_tier = boss.tier + 1 if is_too_easy else boss.tier - 1
        if 1 <= new_tier <= _HIGHEST_TIER:
            return f"{advice}, or run {_scale(boss, new_tier)} and ask for a fight with that copy."
    return f"{advice}."


def _scale(kind: Creature, tier: int) -> str:
    return f"`scale {shell_word(kind.name)} --tier {tier}`"
