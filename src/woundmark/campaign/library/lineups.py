"""Several creatures in one line, such as "Ogre, Rat x4"."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.library.lookup import in_library
from woundmark.campaign.records import EXACT
from woundmark.campaign.state import State
from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.rules.model.creature import copy_names
from woundmark.text import fold, in_range, whole

_COUNTED = re.compile(r"(?P<name>.*\S)\s(?:[x×*]\s?)(?P<after>\d+)|(?P<before>\d+)\s?[x×*]?\s(?P<kind>.+)", re.I)
_ID = re.compile(r"#\d+(?: [x×*] ?\d+)?")
_COMMAS_IN_A_NAME = 3


def read(state: State, text: str) -> list[tuple[str, int]]:
    """Each name, and how many of it. A whole name in the library may hold a comma, or look like a count."""
    if in_library(state, text.removeprefix(EXACT)):
        return [(text, 1)]
    parts = [" ".join(part.split()) for part in text.replace("×", " ×").split(",") if part.strip()]
    if not in_range(len(parts), "The number of kinds", 0, limits.SCENE):
        raise BadInput('Name the creatures, as in "Ogre, Rat x4".')
    found = []
    while parts:
        size = _parts_in_first_name(state, parts)
        found.append(_counted(state, ", ".join(parts[:size])))
        del parts[:size]
    return found


def exactly(counts: dict[str, int]) -> str:
    """The line for stored names, none of which is to be taken for another that it resembles."""
    return ", ".join(f"{EXACT}{name} x{count}" for name, count in counts.items())


def copies(kinds: list[tuple[Creature, int]], taken: Iterable[str]) -> list[Creature]:
    """Numbered on from the names that are `taken`."""
    in_range(sum(count for _, count in kinds), "The number of creatures", 1, limits.SCENE)
    models, counts = {model.name: model for model, _ in kinds}, Counter[str]()
    for model, count in kinds:
        counts[model.name] += count
    names, made = list(taken), []
    for kind, count in counts.items():
        for name in copy_names(kind, count, names):
            names.append(name)
            made.append(replace(models[kind], name=name))
    return made


def named_apart(creatures: list[Creature], taken: list[str]) -> list[Creature]:
    """Each keeps its name, unless that is `taken`."""
    names = [*taken, *(creature.name for creature in creatures)]
    in_use = {fold(name) for name in taken}
    made = []
    for creature in creatures:
        if fold(creature.name) in in_use:
            [name] = copy_names(kind_of(creature), 1, names)
            names.append(name)
            creature = replace(creature, name=name)
        in_use.add(fold(creature.name))
        made.append(creature)
    return made


def kind_of(creature: Creature) -> str:
    """Its name without a copy's number. One that is part of its name in the library stays."""
    return creature.name if creature.name == creature.source else creature.kind_name


def counts_of(creatures: Iterable[Creature]) -> Counter[str]:
    return Counter(kind_of(creature) for creature in creatures)


def written(creatures: Iterable[Creature]) -> str:
    return ", ".join(kind if count == 1 else f"{kind} x{count}" for kind, count in counts_of(creatures).items())


def _parts_in_first_name(state: State, parts: list[str]) -> int:
    if parts[0].startswith(EXACT) and not _ID.fullmatch(parts[0]):  # an exact name runs up to its count
        return next((size for size, part in enumerate(parts, 1) if re.search(r" x\d+$", part)), 1)
    for size in range(min(len(parts), _COMMAS_IN_A_NAME + 1), 1, -1):
        name, _ = _counted(state, ", ".join(parts[:size]))
        if in_library(state, name):
            return size
    return 1


def _counted(state: State, text: str) -> tuple[str, int]:
    if len(text) > limits.LINE or in_library(state, text):
        return text, 1
    found = _COUNTED.fullmatch(text)
    if found is None:
        return text, 1
    count = whole(found["after"] or found["before"], "The number of copies", 1, limits.SCENE)
    return found["name"] or found["kind"], count
