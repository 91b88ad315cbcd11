"""A feature's words as they are compared: without case, punctuation other than + and −, or its creature's name."""

import re
from hashlib import blake2b
from typing import NamedTuple

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|\+|[-−–](?= ?\d)")
_PLAIN = str.maketrans("−–", "--", "'’")
# Elsewhere a word of its name may mean something else: a Minor Treant takes Minor damage.
_BEFORE_A_NAME = frozenset(["the", "this", "all", "another", "other", "each"])
_JOINING = frozenset(["the", "of", "and"])
_ITSELF = "~"


class Word(NamedTuple):
    plain: str
    start: int  # where it stands in the text
    end: int


def words_of(text: str) -> list[Word]:
    return [Word(found[0].casefold().translate(_PLAIN), *found.span()) for found in _WORD.finditer(text)]


def without_name(words: list[Word], creature: str) -> list[Word]:
    """With one placeholder for each mention of the creature, by its whole name or a part of it."""
    name = [word.plain for word in words_of(creature)]
    kept: list[Word] = []
    place = 0
    while place < len(words):
        length = 0
        if kept and kept[-1].plain in _BEFORE_A_NAME:
            length = _mention([word.plain for word in words[place : place + len(name)]], name)
        if length:
            kept.append(Word(_ITSELF, words[place].start, words[place + length - 1].end))
            place += length
        else:
            kept.append(words[place])
            place += 1
    return kept


def fingerprint(words: list[Word]) -> str:
    return blake2b(" ".join(word.plain for word in words).encode(), digest_size=5).hexdigest()


def _mention(words: list[str], name: list[str]) -> int:
    """How many of the first words are a run of the name's."""
    longest = 0
    for first in range(len(name)):
        for length, (word, own) in enumerate(zip(words, name[first:], strict=False), start=1):
            if not _is_form_of(word, own):
                break
            if own not in _JOINING:
                longest = max(longest, length)
    return longest


def _is_form_of(word: str, own: str) -> bool:
    """The same word, its plural or its possessive."""
    return word in (own, f"{own}s", f"{own}es") or own == f"{word}s"
