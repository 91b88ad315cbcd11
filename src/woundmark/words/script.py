"""Actions as the commands that `play` accepts."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from woundmark.rules import Action, Answer
from woundmark.text import fold


class Command(NamedTuple):
    words: Sequence[str]  # its name, and then its arguments
    options: Sequence[str] = ()


def line(command: Command, faces: list[int], names: Collection[str]) -> str:
    """`names` are those of the scene's creatures and their abilities."""
    name, *arguments = command.words
    options = list(command.options)
    if faces:
        options += ["--dice", ",".join(map(str, faces))]
    if _could_be_misread(arguments, names):
        return " ".join(map(shell_word, [name, *options, "--", *arguments]))
    return " ".join(map(shell_word, [name, *arguments, *options]))


def of_action(action: Action, names: Mapping[str, str]) -> Command:
    """`names` has each creature's name, by its `#ID`."""
    actor, targets = names[action.actor or ""], [names[target] for target in action.targets]
    if action.kind == "attack":
        words, also = ["attack", actor, targets[0]], targets[1:]
    else:
        words, also = ["use", actor, action.ability or "", *targets], []
    options = [
        *(("--also", other) for other in also),
        *(("--boost", boost) for boost in action.boosts),
        *(("--overflow", names[minion]) for minion in action.overflow),
        *(("--helped-by", names[helper]) for helper in action.helpers),
        *(("--experience", size) for size in action.experiences),
        ("--tag-team-with", action.tag_team_with),
        ("--tag-team", None if action.tag_team is None else names[action.tag_team]),
        ("--group", action.group),
        ("--spend", action.spend),
        ("--option", action.option),
    ]
    given = [word for option, value in options if value is not None for word in (option, str(value))]
    return Command(words, [*given, "--half"] if action.half else given)


def of_answer(name: str, answer: Answer) -> Command:
    slots = [] if answer.slots is None else ["--slots", str(answer.slots)]
    return Command(["choose", name], [*(word for feature in answer.use for word in ("--use", feature)), *slots])


def _could_be_misread(arguments: list[str], names: Collection[str]) -> bool:
    """As an option, or with its neighbour as one longer name."""
    if any(argument.startswith("-") for argument in arguments):
        return True
    pairs = [fold(f"{first} {second}") for first, second in pairwise(arguments)]
    return any(pair in fold(name) for pair in pairs for name in names)


def shell_word(word: str) -> str:
    """For `play` and for a shell alike."""
    if re.fullmatch(r"[\w,-]+", word):
        return word
    if not re.search(r'["“”„$`\\!]', word):  # PowerShell takes curly quotes for straight ones
        return f'"{word}"'
    return "'" + word.replace("'", "'\"'\"'") + "'"
