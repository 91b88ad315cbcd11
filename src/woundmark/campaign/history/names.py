"""Checking that the names in a command mean what they did, so that an entry never turns on something else.

Creatures need no case here: `State` holds the scene's to their ids, and notes those from the library as `aimed`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from woundmark.campaign import commands
from woundmark.campaign.library.lookup import library_creature
from woundmark.campaign.records import RULES
from woundmark.campaign.state import State, held_by
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Sheet
from woundmark.rules.sheets.presets import abilities_of, find_armor
from woundmark.text import find, fold


def check_same_meaning(command: commands.ChangeCommand, then: State, now: State) -> None:
    rules_differ = then.draft.get(RULES) != now.draft.get(RULES)
    old_names = _full_names(command, then, rules_differ)
    new_names = _full_names(command, now, rules_differ)
    for old, new in zip(old_names, new_names, strict=False):
        # A name that matches nothing was never looked up, as the answer to an attack that missed is not.
        if old and new and fold(old) != fold(new):
            raise NotAllowed(f"It would act on {new} in place of {old}.")


def check_same_aim(old: tuple[str, ...], new: tuple[str, ...], then: State, now: State) -> None:
    if new != old:
        raise NotAllowed(f"It would act on {_in_words(new, now)} in place of {_in_words(old, then)}.")


def _in_words(aimed: tuple[str, ...], state: State) -> str:
    names = {f"#{id}": name for id, name in state.names().items()}
    return ", ".join(names.get(each, each) for each in aimed) or "nothing"


def _full_names(command: commands.ChangeCommand, state: State, in_book_too: bool) -> Iterator[str]:
    """What each name in the command stands for, in a fixed order. One that matches nothing is empty."""
    with suppress(BadInput):
        yield from _names_in_scene(command, state)
        if in_book_too:
            yield from _names_in_book(command, state)


def _names_in_scene(command: commands.ChangeCommand, state: State) -> Iterator[str]:
    match command:
        case commands.Edit():
            yield from _abilities(_subject(command, state), *command.sheet.remove_attacks)
        case commands.Feature() if command.action not in ("add", "reword"):
            yield from _abilities(_subject(command, state), command.feature)
        case commands.Hit() | commands.Choose() if command.use:
            yield from _matched(_every_ability(state, command.name), *command.use)
        case commands.Attack() if command.using or command.boosts or command.use:
            yield from _abilities(state.creature(command.attacker), command.using, *command.boosts)
            yield from _matched(_every_ability(state, command.target), *command.use)
        case commands.Use():
            user = state.creature(command.name)
            yield from _abilities(user, command.ability, *command.boosts)
            yield from _matched(_every_ability(state, *command.targets[:1], user.ref), *command.use)
        case commands.Check():
            yield from _matched(_every_ability(state, *command.names), *command.boosts)
        case commands.Dismiss():
            yield from _matched([offer.name for offer in state.creature(command.name).offers], command.ability)
        case commands.Condition(action="remove"):
            bearers = _everyone(state, command.name, *command.also)
            yield from _matched([each.name for bearer in bearers for each in bearer.conditions], command.condition)
        case commands.Countdown() if command.action != "add":
            yield from _matched([countdown.name for countdown in state.peek().countdowns], command.name)
        case commands.Set():
            creature = state.creature(command.name)
            yield from _abilities(creature, command.values.restore)
            yield from _matched([penalty.text for penalty in creature.penalties], command.values.remove_penalty)


def _names_in_book(command: commands.ChangeCommand, state: State) -> Iterator[str]:
    match command:
        case commands.Feature(action="add"):
            yield _abilities_given(state, command.feature)
        case commands.Add() | commands.Edit() | commands.LevelUp() if command.sheet:
            yield from _names_on_sheet(command.sheet, state)


def _names_on_sheet(sheet: Sheet, state: State) -> Iterator[str]:
    for feature in sheet.features:
        yield _abilities_given(state, feature)
    book = state.rules.book
    yield from _matched(book.classes, sheet.character_class)
    if sheet.armor and "/" not in sheet.armor:
        armor = find_armor(state.rules, sheet.armor)
        yield armor.name if armor else "no armor"
    yield from _matched(book.weapons, sheet.weapon, sheet.secondary)


def _abilities_given(state: State, feature: str) -> str:
    return ", ".join(ability.name for ability in abilities_of(state.rules, feature))


def _subject(command: commands.Edit | commands.Feature, state: State) -> Creature:
    return library_creature(state, command.name) if command.library else state.creature(command.name)


def _everyone(state: State, *names: str) -> list[Creature]:
    creatures = []
    for name in names:
        creatures += state.creatures() if state.is_side(name) else [state.creature(name)]
    return creatures


def _every_ability(state: State, *names: str) -> list[str]:
    return [each.name for creature in _everyone(state, *names) for each in held_by(creature)]


def _abilities(creature: Creature, *typed: str | None) -> Iterator[str]:
    return _matched([each.name for each in held_by(creature)], *typed)


def _matched(known: Iterable[str], *typed: str | None) -> Iterator[str]:
    names = list(dict.fromkeys(known))
    for each in typed:
        try:
            yield names[find(each, names, "name")] if each else ""
        except BadInput:
            yield ""
