"""Reading what people type: names, whole numbers, and near misses."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from woundmark import limits
from woundmark.errors import Ambiguous, BadInput, NotFound, OverLimit

MINUS_SIGNS = "-−–—‐‑"
# Controls, line separators, the marks that reverse the direction of text, and lone surrogates.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = " \u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad"
_WORD = re.compile(r"[^\W\d_]+|\d+")
_WHOLE = re.compile(rf"\s*([+{re.escape(MINUS_SIGNS)}]?)\s*([0-9]{{1,30}})\s*")


def printable(text: str) -> str:
    """`text` with nothing left in it that could steer a terminal. Line breaks stay."""
    return _UNSAFE.sub(lambda found: "\n" if found[0] == "\n" else "?", text)


def quoted(text: str) -> str:
    """Someone's words, fit to repeat in a message."""
    shown = text if len(text) <= limits.NAME else text[: limits.NAME] + "..."
    return f'"{_UNSAFE.sub("?", shown)}"'


def clean(text: str, what: str = "A name", most: int = limits.NAME) -> str:
    """One line of someone's text, with its spacing tidied."""
    if len(text) > most:
        raise OverLimit(f"{what} can have at most {most:,} characters; {quoted(text)} has {len(text):,}.")
    if _UNSAFE.search(text):
        raise BadInput(f"{what} cannot hold control characters: {quoted(text)}.")
    if not (tidy := " ".join(text.split())).strip(_INVISIBLE):
        raise BadInput(f"{what} cannot be empty.")
    return unicodedata.normalize("NFC", tidy)


def in_range(number: int, what: str, least: int = 0, most: int = limits.NUMBER) -> int:
    if type(number) is not int:
        raise BadInput(f"{what} must be a whole number, not {quoted(str(number))}.")
    if not least <= number <= most:
        error = OverLimit if number > most else BadInput
        raise error(f"{what} must be from {least:,} to {most:,}, not {number:,}.")
    return number


def whole(text: str, what: str, least: int = 0, most: int = limits.NUMBER) -> int:
    return in_range(_signed(text, what), what, least, most)


def integer(text: str, what: str) -> int:
    """For a front end, which leaves the range to the rule that knows it."""
    number = _signed(text, what)
    if abs(number) > limits.INTEGER:
        raise OverLimit(f"{what} has too many digits: {quoted(text)}.")
    return number


def _signed(text: str, what: str) -> int:
    if not (found := _WHOLE.fullmatch(text)):
        raise BadInput(f"{what} must be a whole number, not {quoted(text)}.")
    return int(found[2]) * (1 if found[1] in ("", "+") else -1)


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two names are the same name."""
    return caseless(name).replace("’", "'")


def caseless(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def unknown(what: str, typed: str, known: Iterable[str]) -> NotFound:
    """The refusal of a name that is not among `known`, with the nearest one that is."""
    from difflib import get_close_matches

    names = list(known)
    spellings = {word: name for name in names for word in _words(name)} | {fold(name): name for name in names}
    message = f"There is no {what} {quoted(typed)}."
    if near := get_close_matches(fold(typed)[: limits.NAME], spellings, n=1):
        return NotFound(f'{message} Did you mean "{spellings[near[0]]}"?')
    if not names:
        return NotFound(message)
    return NotFound(f"{message} Choose from {', '.join(names[:15])}{', ...' if names[15:] else '.'}")


def nearest(typed: str, known: Iterable[str], likeness: float) -> str:
    """The word that `typed` is most likely a slip for, or "". A slip is seldom in the first letter."""
    from difflib import get_close_matches

    alike = [word for word in known if word[:1] == typed[:1]]
    return "".join(get_close_matches(typed[: limits.NAME], alike, n=1, cutoff=likeness))


def exactly(typed: str, known: Iterable[str], what: str) -> str:
    """The one of `known`, which are in lower case, that is `typed` in any letter case."""
    if (name := fold(typed)) not in known:
        raise unknown(what, typed, known)
    return name


def matches(typed: str, names: Sequence[str]) -> list[int]:
    """The places of the names whose words start with the typed words, in order. A number matches whole."""
    starts = _words(typed)
    return [place for place, name in enumerate(names) if starts and _begins(starts, _words(name))]


def find(typed: str, names: Sequence[str], what: str) -> int:
    """The place of the name that is `typed` exactly, or else of the only one that it matches."""
    wanted = fold(typed)
    found = [place for place, name in enumerate(names) if fold(name) == wanted] or matches(typed, names)
    if not found:
        raise unknown(what, typed, names)
    if len(found) > 1:  # in format 1, two names could differ in their apostrophes alone
        found = [place for place in found if caseless(names[place]) == caseless(typed)] or found
    if len(found) > 1:
        shown = [names[place] for place in found[:12]] + ([f"{len(found) - 12} more"] if len(found) > 12 else [])
        raise Ambiguous(f"{quoted(typed)} could be {listed(shown, 'or')}. Type more of the name.")
    return found[0]


def same_words(name: str, other: str) -> bool:
    """Whether two names differ only in letter case, spaces and punctuation."""
    return "".join(_words(name)) == "".join(_words(other)) != ""


def _words(name: str) -> list[str]:
    if not name.isascii():  # so that "zoe" finds Zoë
        name = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return _WORD.findall(name.casefold())


def _begins(starts: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(any(word == start if start.isdigit() else word.startswith(start) for word in rest) for start in starts)
