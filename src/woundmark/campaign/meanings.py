"""What the names in a command stand for, so that an entry that is run again never turns on something else.

The scene's creatures are not here: `State` holds those to their ids.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from woundmark.campaign import commands as c
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Sheet
from woundmark.rules.feature_line import read_feature
from woundmark.text import find, fold


def check_same(command: c.Change, then: State, now: State) -> None:
    old, new = _meanings(command, then), _meanings(command, now)
    if list(map(fold, old)) != list(map(fold, new)):
        gone, come = (", ".join(x for x in a if x not in b) or "nothing" for a, b in ((old, new), (new, old)))
        raise NotAllowed(f"It would act on {come} in place of {gone}.")


def _meanings(command: c.Change, state: State) -> list[str]:
    found = []
    with suppress(BadInput):  # an attack that misses never looks up its answer
        for name in _named(command, state):
            found.append(name)
    return found


def _named(command: c.Change, state: State) -> Iterator[str]:
    subject: Callable[[str], Creature] = state.creature
    if isinstance(command, c.Edit | c.Remove | c.Feature) and command.library:
        subject = state.shelved
        yield subject(command.name).name
    match command:
        case c.Add():
            yield from _on_sheet(command.sheet, state)
        case c.Edit():
            yield from _attacks(subject(command.name), *command.sheet.remove_attacks)
            yield from _on_sheet(command.sheet, state)
        case c.Spawn():
            yield from (model.name for model in command.models(state))
        case c.Feature(action="add"):
            yield read_feature(state.rules, command.feature).name
        case c.Feature():
            yield from _features(subject(command.name), command.feature)
        case c.Hit() | c.Choose():
            yield from _features(subject(command.name), *command.use)
        case c.Attack():
            yield from _attacks(subject(command.attacker), command.using)
            yield from _features(subject(command.target), *command.use)
        case c.Set():
            yield from _features(creature := subject(command.name), command.values.restore)
            yield from _among([penalty.text for penalty in creature.penalties], command.values.remove_penalty)


def _on_sheet(sheet: Sheet, state: State) -> Iterator[str]:
    yield from (read_feature(state.rules, line).name for line in sheet.features)
    yield from _among(list(state.rules.classes), sheet.character_class)
    if sheet.armor and "/" not in sheet.armor and (armor := state.rules.find_armor(sheet.armor)):
        yield armor.name


def _features(creature: Creature, *typed: str | None) -> Iterator[str]:
    return _among([feature.name for feature in creature.features], *typed)


def _attacks(creature: Creature, *typed: str | None) -> Iterator[str]:
    return _among([attack.name or "standard" for attack in creature.attacks], *typed)


def _among(names: list[str], *typed: str | None) -> Iterator[str]:
    return (names[find(each, names, "name")] for each in typed if each is not None)
