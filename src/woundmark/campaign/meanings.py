"""What the names in a command stand for, so that an entry that is run again never turns on something else.

Creatures are not here: `State` holds the scene's to their ids, and notes those from the library.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from woundmark.campaign import commands as c
from woundmark.campaign.records import RULES
from woundmark.campaign.state import State, held_by
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Sheet
from woundmark.rules.sheets.presets import abilities_of, find_armor
from woundmark.text import find, fold


def check_same(command: c.Change, then: State, now: State) -> None:
    book = then.draft.get(RULES) != now.draft.get(RULES)
    # A name that matches nothing was never looked up, as the answer to an attack that missed is not.
    for old, new in zip(_meanings(command, then, book), _meanings(command, now, book), strict=False):
        if old and new and fold(old) != fold(new):
            raise NotAllowed(f"It would act on {new} in place of {old}.")


def _meanings(command: c.Change, state: State, book: bool) -> Iterator[str]:
    with suppress(BadInput):
        yield from _in_scene(command, state)
        if book:
            yield from _in_book(command, state)


def _in_scene(command: c.Change, state: State) -> Iterator[str]:
    subject = state.shelved if getattr(command, "library", False) else state.creature
    match command:
        case c.Edit():
            yield from _abilities(subject(command.name), *command.sheet.remove_attacks)
        case c.Feature() if command.action != "add":
            yield from _abilities(subject(command.name), command.feature)
        case c.Hit() | c.Choose() if command.use:
            yield from _among(_every_ability(state, command.name), *command.use)
        case c.Attack() if command.using or command.boosts or command.use:
            yield from _abilities(subject(command.attacker), command.using, *command.boosts)
            yield from _among(_every_ability(state, command.target), *command.use)
        case c.Use():
            yield from _abilities(user := subject(command.name), command.ability, *command.boosts)
            yield from _among(_every_ability(state, *command.targets[:1], f"#{user.id}"), *command.use)
        case c.Check():
            yield from _among(_every_ability(state, *command.names), *command.boosts)
        case c.Dismiss():
            yield from _among([offer.name for offer in subject(command.name).offers], command.ability)
        case c.Condition(action="remove"):
            borne = [each.name for one in _everyone(state, command.name, *command.also) for each in one.conditions]
            yield from _among(borne, command.condition)
        case c.Countdown() if command.action != "add":
            yield from _among([countdown.name for countdown in state.peek().countdowns], command.name)
        case c.Set():
            yield from _abilities(creature := subject(command.name), command.values.restore)
            yield from _among([penalty.text for penalty in creature.penalties], command.values.remove_penalty)


def _in_book(command: c.Change, state: State) -> Iterator[str]:
    sheet = getattr(command, "sheet", None) or Sheet()
    added = [command.feature] if isinstance(command, c.Feature) and command.action == "add" else []
    for line in (*sheet.features, *added):
        yield ", ".join(ability.name for ability in abilities_of(state.rules, line))
    if sheet != Sheet():
        book = state.rules.book
        yield from _among(book.classes, sheet.character_class)
        if sheet.armor and "/" not in sheet.armor:
            yield armor.name if (armor := find_armor(state.rules, sheet.armor)) else "no armor"
        yield from _among(book.weapons, sheet.weapon, sheet.secondary)


def _everyone(state: State, *names: str) -> list[Creature]:
    return [each for name in names for each in (state.creatures() if state.is_side(name) else [state.creature(name)])]


def _every_ability(state: State, *names: str) -> list[str]:
    return [each.name for one in _everyone(state, *names) for each in held_by(one)]


def _abilities(creature: Creature, *typed: str | None) -> Iterator[str]:
    return _among([each.name for each in held_by(creature)], *typed)


def _among(known: Iterable[str], *typed: str | None) -> Iterator[str]:
    names = list(dict.fromkeys(known))
    for each in typed:
        found = ""
        with suppress(BadInput):
            found = names[find(each, names, "name")] if each else ""
        yield found
