"""Words typed with no quotes around them, such as `attack dire wolf 2 brak --rolled 17 fear`."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import click

from woundmark.rules import Creature
from woundmark.text import fold

_ABILITIES = ("ABILITY", "FEATURE", "ATTACK")
_PHRASES = ("NAME", "ROLL", *_ABILITIES)  # the metavars of options whose value can be several words
_OF_A_ROLL = ("with", "hope", "fear", "crit", "critical", "success")
_AMOUNT = re.compile(r"\d|[dD]\d")


class Who(click.Argument):
    """A creature in the scene. A command that starts with one takes names with no quotes."""

    def __init__(self, *args: Any, before_amount: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.before_amount = before_amount


def joined(params: Sequence[click.Parameter], words: list[str], scene: Callable[[], Sequence[Creature]]) -> list[str]:
    """Neighbours become one word where they are whole words of one name, and the command can spare them."""
    arguments = [param for param in params if isinstance(param, click.Argument)]
    who = arguments[0] if arguments else None
    if not isinstance(who, Who) or "--" in words:
        return words
    roles, creatures = _roles(params, words), cache(scene)
    needed = max(sum(each.required for each in arguments), 2 if who.before_amount else 1)
    spare = roles.count("argument") - needed
    unfilled = iter(arguments)
    found: list[str] = []
    meaning = ""  # what the latest word stands for, if more could be joined to it
    has_amount = False
    for word, role, following in zip(words, roles, [*words[1:], ""], strict=False):
        if role != "argument":
            found.append(word)
            meaning = role
            continue
        # The 2 of `hit rat 2 phy` is the damage, even if there is a Rat 2.
        could_be_amount = who.before_amount and word.isdecimal() and not _AMOUNT.match(following)
        is_amount = could_be_amount and not (has_amount and meaning == "NAME")
        if spare > 0 and meaning and not is_amount and _goes_on(found[-1], word, meaning, creatures):
            found[-1] += f" {word}"
            spare -= 1
            continue
        found.append(word)
        meaning = str(next(unfilled, arguments[-1]).name)
        if who.before_amount and _AMOUNT.match(word):
            meaning, has_amount = "", True
    return found


def _roles(params: Sequence[click.Parameter], words: list[str]) -> list[str]:
    """Each word is an `argument`, the value of an option that takes a name or a roll, or else nothing to join."""
    valued = [param for param in params if isinstance(param, click.Option) and not (param.is_flag or param.count)]
    takes = {flag: p.metavar if p.metavar in _PHRASES else "" for p in valued for flag in p.opts}
    roles: list[str] = []
    pending: str | None = None
    for word in words:
        if pending is not None:
            roles.append(pending)
            pending = None
        else:
            roles.append("" if word.startswith("-") else "argument")
            pending = takes.get(word)
    return roles


def _goes_on(start: str, word: str, meaning: str, creatures: Callable[[], Sequence[Creature]]) -> bool:
    if meaning == "ROLL":
        return fold(word) in _OF_A_ROLL
    if meaning.upper() in _ABILITIES:
        names = [fold(ability.name) for creature in creatures() for ability in creature.abilities]
    else:
        names = [fold(creature.name) for creature in creatures()]
        if fold(start) in names and not word.isdecimal():  # an exact name wins
            return False
    phrase = re.compile(rf"(?<!\w){re.escape(fold(f'{start} {word}'))}(?!\w)")
    return any(phrase.search(name) or phrase.search(name.replace("’", "'")) for name in names)
