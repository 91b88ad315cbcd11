"""What sort of creature a stat block is, and how well it fits a word such as "undead", going by its English."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.text import quoted

MENTIONS, IS = 1, 2  # how well a creature fits a word
_OPENING = 12  # the words of a description that say what the creature is
_PLURALS = (("ves", "f"), ("oes", "o"), ("ies", "ie"), ("y", "ie"), ("ss", "ss"), ("s", ""))


def theme_of(text: str) -> set[str]:
    """Words such as "of" count only if there are no others."""
    words = set(stems(text))
    if text.strip() and not words:
        raise BadInput(f'A theme is words, such as "undead", not {quoted(text)}.')
    return {word for word in words if len(word) > 2 and word not in ("the", "and", "with")} or words


def fit(creature: Creature, word: str) -> int:
    """`IS`, `MENTIONS` or 0, for a word of a theme. A ghost that "was once fey" only mentions that sort."""
    if sort := sort_called(word):
        if sort in sorts_of(creature) or (word in stems(creature.name) and word not in listed_as("common")):
            return IS
    elif _has(f"{creature.name} {creature.role_name}", word):
        return IS
    if _has(creature.description, word):
        return IS if not sort and _has(" ".join(_opening(creature)), word) else MENTIONS
    features = " ".join(f"{ability.name} {ability.text}" for ability in creature.abilities)
    return MENTIONS if _has(f"{creature.name} {features}", word) else 0


def sorts_of(creature: Creature) -> set[str]:
    """By its name, or else its description. A common word counts last, since a "Giant Rat" is no giant."""
    marks, common = _marks(), listed_as("common")
    in_name = sorted((word for word in stems(creature.name) if word in marks), key=list(marks).index)
    telling = [word for word in in_name if word not in common]
    telling = telling or [word for word in _opening(creature) if word in marks and word not in common] or in_name
    return marks[telling[0]] if telling else set()


@cache
def sort_called(word: str) -> str | None:
    return next((names.split()[0] for names in _file()["sorts"] if word in stems(names)), None)


def marks_a_sort(word: str) -> bool:
    return word in _marks()


@cache
def listed_as(key: str) -> set[str]:
    return set(stems(_file()[key]))


def stems(text: str) -> list[str]:
    """Its words, each the same in the singular and the plural."""
    return [_stem(word) for word in re.findall(r"[^\W\d_]{2,}", text.casefold())]


def _opening(creature: Creature) -> list[str]:
    return stems(re.sub(r"\w+-sized", "", creature.description.partition(".")[0]))[:_OPENING]


def _has(text: str, word: str) -> bool:
    """So that "poison" finds "Poisoned". A short word must be whole, or "sea" would find "seasoned"."""
    if word[:-2] not in text.casefold():  # far quicker than splitting it
        return False
    return any(each == word or (len(word) > 4 and each.startswith(word)) for each in stems(text))


@cache
def _stem(word: str) -> str:
    for plural, singular in _PLURALS:
        if word.endswith(plural) and len(word) > 3:
            return word.removesuffix(plural) + singular
    return word


@cache
def _marks() -> dict[str, set[str]]:
    """The sorts that each word marks, in the file's order."""
    marks: dict[str, set[str]] = {}
    for names, words in _file()["sorts"].items():
        for word in stems(words):
            marks.setdefault(word, set()).add(names.split()[0])
    return marks


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("sorts.toml").read_text(encoding="utf-8"))
