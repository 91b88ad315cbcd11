"""Phrases, written as patterns of plain words, and found by their first word.

In a pattern, `(a|b)` is a choice, `[a]` is optional, `[a]*` repeats a few times, `<name a>` is passed to the phrase's
function, `?(a)` and `!(a)` look ahead, `{name}` is one of `SHARED`, and a word in capitals is `START` or one of
`_CLASSES`. No repeat is unbounded, so a match takes a bounded time wherever it starts.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

NUMBER = "#"  # stands for any first word that is a number or dice
_DICE = r"[0-9]{0,2}d[1-9][0-9]{0,2}(?:[+-][0-9]{1,2}d[1-9][0-9]{0,2})?(?:[+-][0-9]{1,3})?"
_CLASSES = {
    "NUM": r"[0-9]{1,3} ",
    "DICE": rf"{_DICE} ",
    "COUNT": rf"(?:{_DICE}|[0-9]{{1,3}}) ",
    "SIGNED": rf"[+-](?:{_DICE}|[0-9]{{1,3}}) ",
    "WORD": r"[^ ,]+ ",
    "NAME": r"@[0-9]+ ",
    "END": "$",
}
SHARED = {
    "range": "melee|very close|close|far|very far",
    "trait": "agility|strength|finesse|instinct|presence|knowledge",
    "severity": "minor|major|severe",
    "own": "~ 's|their|the|this|that|a",
    "they": "they|it",
    "them": "[all|any|each|a|the|every] (targets|target|creatures|creature|pcs|pc|those|anyone|everyone)|each [1]",
    "stop": "END|,|and",
    "track": "hp|stress|hope|fear|slot",
}
_PIECE = re.compile(r"<\w+|[?!]?\(|\]\*?|[\[)>|]|[^\s()\[\]<>|]+")
_OPENERS = {"(": "(?:", "[": "(?:", "?(": "(?=", "!(": "(?!"}


class Unread(Exception):
    """The sentence says something that the grammar cannot account for."""


class Pattern:
    def __init__(self, source: str) -> None:
        self._source, self.firsts, _ = _translated(source)

    @cached_property
    def match(self) -> Callable[[str, int], re.Match[str] | None]:
        return re.compile(self._source).match  # most are never needed, and compiling is most of a small import

    @cached_property
    def within(self) -> Callable[[str], Iterator[re.Match[str]]]:
        return re.compile(f"(?<![^ ])(?:{self._source})").finditer


Phrase = Callable[..., Any]


class Grammar:
    """A phrase's function returns False to decline, and then the next phrase with that first word is tried."""

    def __init__(self) -> None:
        self.starting: dict[str, list[tuple[Pattern, Phrase]]] = {}

    def __call__(self, *sources: str) -> Callable[[Phrase], Phrase]:
        def register(phrase: Phrase) -> Phrase:
            for pattern in map(Pattern, sources):
                for first in pattern.firsts:
                    self.starting.setdefault(first, []).append((pattern, phrase))
            return phrase

        return register


class Cursor:
    """A place in a sentence's plain words."""

    words = ""
    at = 0

    @property
    def word(self) -> str:
        return self.words[self.at : self.words.find(" ", self.at)]

    def skip(self) -> str:
        word = self.word
        self.at += len(word) + 1
        return word

    def sees(self, source: str) -> bool:
        return _pattern(source).match(self.words, self.at) is not None

    def take(self, source: str) -> dict[str, str] | None:
        """Move past the pattern if it is next. The result is never empty, so that it is true."""
        if found := _pattern(source).match(self.words, self.at):
            self.at = found.end()
            return {"": ""} | {name: words[:-1] for name, words in found.groupdict(" ").items()}
        return None

    def follow(self, grammar: Grammar, *more: Any) -> bool:
        """Play the first of the grammar's phrases that is next and does not decline."""
        start, words = self.at, self.words
        word = words[start : words.find(" ", start)]
        for pattern, phrase in grammar.starting.get(NUMBER if is_number(word) else word, ()):
            if found := pattern.match(words, start):
                self.at = found.end()
                groups = found.groupdict()
                said = groups and {name: words[:-1] for name, words in groups.items() if words}
                if phrase(self, *more, **said) is not False:
                    return True
                self.at = start
        return False


def is_number(word: str) -> bool:
    return word[-1:].isdigit() and word[0] != "@"


_pattern = cache(Pattern)


@cache
def _translated(source: str) -> tuple[str, frozenset[str], bool]:
    return _choice(iter(_PIECE.findall(source)))[:3]


def _choice(pieces: Iterator[str]) -> tuple[str, frozenset[str], bool, str]:
    """Up to the closing bracket: the expression, its first words, whether it can be empty, and that bracket."""
    expression, firsts, empty, at_start = "", set[str](), False, True
    for piece in pieces:
        if piece[0] in ")]>":
            return expression, frozenset(firsts), empty or at_start, piece
        if piece == "|":
            expression, empty, at_start = expression + "|", empty or at_start, True
            continue
        more, starts, optional = _item(piece, pieces)
        expression += more
        if at_start:
            firsts |= starts
            at_start = optional
    return expression, frozenset(firsts), empty or at_start, ""


def _item(piece: str, pieces: Iterator[str]) -> tuple[str, frozenset[str], bool]:
    if piece[0] == "{":
        inner, firsts, empty = _translated(SHARED[piece[1:-1]])
        return f"(?:{inner})", firsts, empty
    if piece == "START":
        return "^", frozenset(), True
    if piece in _CLASSES:
        return _CLASSES[piece], frozenset([NUMBER]), False
    if piece[0] != "<" and piece not in _OPENERS:
        return piece.replace("+", r"\+") + " ", frozenset([NUMBER if is_number(piece) else piece]), False
    inner, firsts, empty, closer = _choice(pieces)
    if piece in ("?(", "!("):
        return f"{_OPENERS[piece]}{inner})", frozenset(), True
    repeat = {"]": "?", "]*": "{0,4}"}.get(closer, "")
    return f"{_OPENERS.get(piece) or f'(?P{piece}>'}{inner}){repeat}", firsts, empty or bool(repeat)
