"""Actions as the commands that `play` accepts."""

import re
from collections.abc import Mapping

from woundmark.rules import Action, Answer


def line(words: list[str], faces: list[int]) -> str:
    dice = ["--dice", ",".join(map(str, faces))] if faces else []
    return " ".join(map(_quoted, [*words, *dice]))


def of_action(action: Action, names: Mapping[str, str]) -> list[str]:
    """`names` has each creature's name, by its `#ID`."""
    actor, targets = names[action.actor or ""], [names[target] for target in action.targets]
    if action.kind == "attack":
        words = ["attack", actor, targets[0], *(word for other in targets[1:] for word in ("--also", other))]
    else:
        words = ["use", actor, action.ability or "", *targets]
    options = [
        *(("--boost", boost) for boost in action.boosts),
        *(("--overflow", names[minion]) for minion in action.overflow),
        ("--group", action.group),
        ("--spend", action.spend),
        ("--option", action.option),
    ]
    words += [word for option, value in options if value is not None for word in (option, str(value))]
    return words + ["--half"] * action.half


def of_answer(name: str, answer: Answer) -> list[str]:
    slots = [] if answer.slots is None else ["--slots", str(answer.slots)]
    return ["choose", name, *(word for feature in answer.use for word in ("--use", feature)), *slots]


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w,-]+", word):
        return word
    return f"'{word}'" if '"' in word else f'"{word}"'
