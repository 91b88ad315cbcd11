"""Numbers for copies of a foe, such that those in the players' sight do not count the ones who are not."""

import re
from collections import defaultdict
from itertools import chain, count

from msgspec.structs import replace

from woundmark.campaign.state import State
from woundmark.rules import Creature
from woundmark.rules.model.creature import copy_names
from woundmark.rules.model.steps import step
from woundmark.text import fold


def into_sight(state: State, arriving: list[Creature], *, revealed: bool = False) -> list[Creature]:
    """Those who are coming into sight, numbered on from the copies that players see already.

    An unseen copy that has such a number trades it for one that has just been given up.
    """
    ids = {creature.id for creature in arriving}
    others = [creature for creature in state.creatures() if creature.id not in ids]
    kinds: dict[str, list[Creature]] = defaultdict(list)
    for creature in arriving:
        if creature.adversary and not creature.is_secret:
            kinds[_kind(creature)].append(creature)
    names: dict[int, str] = {}
    for kind, copies in kinds.items():
        secret = [each for each in others if each.is_secret and _number(each, kind)]
        secret += [each for each in arriving if each.is_secret and _number(each, kind)]
        seen = [each for each in others if not each.is_secret and _number(each, kind)]
        if (secret or revealed) and _are_counted(kind, copies, secret + seen):
            names |= _new_names(kind, copies, seen, secret)
    for creature in others:
        if creature.id in names:
            renamed = replace(creature, name=names[creature.id])
            state.write_creature(renamed)
            say_renumbered(state, creature, renamed)
    return [replace(creature, name=names.get(creature.id, creature.name)) for creature in arriving]


def after_summons(state: State, summoned: list[Creature]) -> None:
    """They are in the scene already, numbered on from every copy."""
    for creature in into_sight(state, summoned):
        state.write_creature(creature)
        state.events = [replace(each, name=creature.name) if each.id == creature.id else each for each in state.events]


def say_renumbered(state: State, old: Creature, new: Creature) -> None:
    if old.name != new.name:
        state.say(step("renumbered", was=old.name), about=new, secret=True)


def _new_names(kind: str, arriving: list[Creature], seen: list[Creature], secret: list[Creature]) -> dict[int, str]:
    last_seen = max((_number(each, kind) for each in seen), default=0)
    # A number below the last one in sight counts nobody new.
    moving = [each for each in arriving if _number(each, kind) >= last_seen]
    wanted = copy_names(kind, len(moving), [each.name for each in seen])
    names = {creature.id: name for creature, name in zip(moving, wanted, strict=True)}
    numbers = range(last_seen + 1, last_seen + 1 + len(moving))
    given_up = sorted({_number(each, kind) for each in moving}.difference(numbers, [last_seen]))
    highest = max(_number(each, kind) for each in (*arriving, *seen, *secret))
    spare = chain(given_up, count(max(highest, numbers.stop - 1) + 1))
    for creature in secret:
        if _number(creature, kind) in numbers:
            names[creature.id] = f"{kind} {next(spare)}"
    return names


def _are_counted(kind: str, arriving: list[Creature], others: list[Creature]) -> bool:
    """Whether their numbers only tell copies apart. In a name that the GM typed, such as Unit 734, it may not."""
    if all(creature.source == kind for creature in arriving):
        return True
    numbers = sorted(_number(each, kind) for each in (*arriving, *others))
    return bool(others) and numbers == list(range(1, len(numbers) + 1))


def _kind(creature: Creature) -> str:
    return creature.source if creature.source and _number(creature, creature.source) else creature.kind_name


def _number(creature: Creature, kind: str) -> int:
    """Which copy of that kind it is, or 0 if it is none. One with no number is the first."""
    found = re.fullmatch(rf"{re.escape(fold(kind))}(?: ([0-9]+))?", fold(creature.name))
    return int(found[1] or 1) if found else 0
