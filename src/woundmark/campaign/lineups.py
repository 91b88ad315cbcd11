"""Several creatures in one line, such as "Ogre, Rat x4"."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from woundmark import limits
from woundmark.campaign.state import State
from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.rules.model.creature import copy_names
from woundmark.text import fold, in_range, whole

_COUNTED = re.compile(r"(?P<name>.*\S)\s(?:[x×*]\s?)(?P<after>\d+)|(?P<before>\d+)\s?[x×*]?\s(?P<kind>.+)", re.I)
_COMMAS_IN_A_NAME = 3


def read(state: State, text: str, look_up: Callable[[str], Creature]) -> list[tuple[Creature, int]]:
    """Each kind, and how many of it. A whole name in the library may hold a comma, or look like a count."""
    parts, found = [" ".join(part.split()) for part in text.replace("×", " ×").split(",") if part.strip()], []
    if state.is_shelved(text):
        return [(look_up(text), 1)]
    if not in_range(len(parts), "The number of kinds", 0, limits.SCENE):
        raise BadInput('Name the creatures, as in "Ogre, Rat x4".')
    while parts:
        longer = range(min(len(parts), _COMMAS_IN_A_NAME + 1), 1, -1)
        size = next((n for n in longer if state.is_shelved(_counted(state, ", ".join(parts[:n]))[0])), 1)
        name, count = _counted(state, ", ".join(parts[:size]))
        found.append((look_up(name), count))
        del parts[:size]
    return found


def copies(kinds: list[tuple[Creature, int]], taken: Iterable[str]) -> list[Creature]:
    """Numbered on from the names that are `taken`."""
    in_range(sum(count for _, count in kinds), "The number of creatures", 1, limits.SCENE)
    models, counts = {model.name: model for model, _ in kinds}, Counter[str]()
    for model, count in kinds:
        counts[model.name] += count
    names, made = list(taken), []
    for kind, count in counts.items():
        names += (new := copy_names(kind, count, names))
        made += [replace(models[kind], name=name) for name in new]
    return made


def named_apart(creatures: list[Creature], taken: list[str]) -> list[Creature]:
    """Each keeps its name, unless that is `taken`."""
    names, here, made = [*taken, *(creature.name for creature in creatures)], set(map(fold, taken)), []
    for creature in creatures:
        if fold(creature.name) in here:
            names += copy_names(creature.kind_name, 1, names)
            creature = replace(creature, name=names[-1])
        made.append(creature)
    return made


def written(creatures: Iterable[Creature]) -> str:
    counts = Counter(creature.kind_name for creature in creatures)
    return ", ".join(kind if count == 1 else f"{kind} x{count}" for kind, count in counts.items())


def _counted(state: State, text: str) -> tuple[str, int]:
    if len(text) > limits.LINE or state.is_shelved(text) or not (found := _COUNTED.fullmatch(text)):
        return text, 1
    count = whole(found["after"] or found["before"], "The number of copies", 1, limits.SCENE)
    return found["name"] or found["kind"], count
