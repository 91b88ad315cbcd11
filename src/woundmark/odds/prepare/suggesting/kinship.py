"""Which foes belong together, and which fit a theme, going by their words."""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path

from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.rules.model.parts import Summon
from woundmark.text import fold, quoted

KIN = 1.0  # the least kinship of two that belong together
_SHARED_NAME, _SUMMONED, _FAMILY, _SHARED_WORD = 2.0, 2.0, 1.0, 0.1
_MOST_SHARED_WORDS = 6
_OPENING = 12  # words
_PLURALS = (("ves", "f"), ("oes", "o"), ("ies", "ie"), ("y", "ie"), ("ss", "ss"), ("s", ""))


class FoeProfile:
    """What a stat block's words say of it."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.role = creature.role_name

    @cached_property
    def name(self) -> set[str]:
        return stems(self.creature.name)

    @cached_property
    def description(self) -> set[str]:
        return stems(self.creature.description)

    @cached_property
    def family(self) -> str:
        families = _families()
        by_name = [family for family, words in families.items() if words & self.name]
        if by_name and (self.name & families[by_name[0]]) - _listed("common"):
            return by_name[0]
        # A word such as "knight" gives way to the description, which starts with what the creature is.
        opening = [word for word in _words(self.creature.description)[:_OPENING] if word != "giant"]  # a mere size
        by_description = (family for word in opening for family, words in families.items() if word in words)
        return next(by_description, next(iter(by_name), ""))

    @cached_property
    def clan(self) -> str:
        """The first word of its name, if that is not a mere sort of creature."""
        first = next(iter(_words(self.creature.name)), "")
        is_a_sort = any(first in words for words in _families().values())
        return "" if is_a_sort or first in _listed("common") else first

    @cached_property
    def is_one_of_a_kind(self) -> bool:
        return self.role in ("leader", "solo") or bool(self.name & _listed("titles"))

    @cached_property
    def person(self) -> str:
        """The same for each form of one creature, such as "Lich: Risen" and "Lich: Unbound"."""
        return fold(re.split(r"[:·(]", self.creature.name)[0])

    @cached_property
    def summons(self) -> list[Summon]:
        parts = [part for ability in self.creature.abilities for part in ability.parts]
        return [each for part in parts for each in part.every_effect() if isinstance(each, Summon) and each.name]

    def kinship(self, other: "FoeProfile") -> float:
        score = _SHARED_WORD * min(_MOST_SHARED_WORDS, len((self.description & other.description) - _listed("common")))
        is_a_stranger = self.family and other.family and self.family != other.family
        is_of_its_clan = self.clan and self.clan == other.clan
        if is_of_its_clan or ((self.name & other.name) - _listed("common") and not is_a_stranger):
            score += _SHARED_NAME
        if self.family and self.family == other.family:
            score += _FAMILY
        if self._summons(other) or other._summons(self):
            score += _SUMMONED
        return score

    def fit(self, theme: set[str]) -> int:
        """For each of the theme's words: 3 if it is what the creature is, 2 in its description, 1 in a feature."""
        return sum(self._fit(word) for word in theme)

    def _fit(self, word: str) -> int:
        if _starts_any(word, self.name) or word in stems(f"{self.family} {self.role}"):
            return 3
        if _starts_any(word, self.description):
            return 2
        text = " ".join(f"{ability.name} {ability.text}" for ability in self.creature.abilities)
        return int(word[:-2] in text.casefold() and _starts_any(word, stems(text)))

    def _summons(self, other: "FoeProfile") -> bool:
        return any(fold(each.name) == fold(other.creature.name) for each in self.summons)


def stems(text: str) -> set[str]:
    """Its words, each the same in the singular and the plural."""
    return set(_words(text))


def _words(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"[^\W\d_]{2,}", text.casefold())]


def theme_of(text: str) -> set[str]:
    """Words such as "of" count only if there are no others."""
    words = stems(text)
    if text.strip() and not words:
        raise BadInput(f'A theme is words, such as "undead", not {quoted(text)}.')
    return {word for word in words if len(word) > 2 and word not in ("the", "and", "with")} or words


@cache
def _stem(word: str) -> str:
    for plural, singular in _PLURALS:
        if word.endswith(plural) and len(word) > 3:
            return word.removesuffix(plural) + singular
    return word


def _starts_any(start: str, words: set[str]) -> bool:
    """So that "poison" finds "Poisoned". A short word must be whole, or "sea" would find "seasoned"."""
    return start in words or (len(start) > 4 and any(word.startswith(start) for word in words))


@cache
def _file() -> dict[str, object]:
    return tomllib.loads(Path(__file__).with_name("kin.toml").read_text(encoding="utf-8"))


@cache
def _listed(key: str) -> set[str]:
    return stems(str(_file()[key]))


@cache
def _families() -> dict[str, set[str]]:
    families = _file()["families"]
    assert isinstance(families, dict)
    return {family: stems(words) for family, words in families.items()}
