"""Reading the names and numbers of traits as people type them."""

import re

from woundmark.errors import BadInput
from woundmark.rules.model.amounts import TRAITS
from woundmark.text import find, quoted, whole

_MOST = 20
_PUNCTUATION = r"[,;]"
_AFTER_A_NUMBER = r"(?<=\d) +(?=[^\W\d])"


def find_trait(typed: str) -> str:
    return TRAITS[find(typed, TRAITS, "trait")]


def read_traits(text: str) -> dict[str, int]:
    """Read `agility +1, strength -1`. The number may come first, and all six need no names."""
    found: dict[str, int] = {}
    for piece in _pieces(text):
        name = re.sub(r"[\W\d]", "", piece)
        digits = re.sub(r"[^\W\d]|[:=]", "", piece)
        if not name or not digits.strip():
            raise BadInput(f'Give traits as "agility +1, strength +2", not {quoted(piece.strip())}.')
        trait = find_trait(name)
        if trait in found:
            raise BadInput(f"{trait.title()} is given twice.")
        found[trait] = whole(digits, trait.title(), -_MOST, _MOST)
    return found


def _pieces(text: str) -> list[str]:
    """One for each trait that is given."""
    numbers = text.replace(",", " ").split()
    has_names = any(character.isalpha() for character in text)
    if len(numbers) == len(TRAITS) and not has_names:
        return [f"{trait} {number}" for trait, number in zip(TRAITS, numbers, strict=True)]
    names_come_first = text.lstrip()[:1].isalpha()
    separator = f"{_PUNCTUATION}|{_AFTER_A_NUMBER}" if names_come_first else _PUNCTUATION
    return [piece for piece in re.split(separator, text) if piece.strip()]
