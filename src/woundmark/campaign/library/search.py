"""Searching the library by a creature's words, its tier, its role and where it came from."""

import re
from collections.abc import Iterable

from woundmark.rules import Creature, Ruleset
from woundmark.text import fold, matches
from woundmark.words import themes
from woundmark.words.abilities import line

NO_SOURCE = "none"  # that of a creature that was not imported


def search(
    creatures: Iterable[Creature],
    rules: Ruleset,
    words: str = "",
    *,
    tier: int | None = None,
    role: str | None = None,
    source: str | None = None,
) -> list[Creature]:
    """Those whose names match come first, and then those that have every word in their text or as a theme."""
    found = list(creatures)
    if tier is not None:
        found = [each for each in found if rules.tier(each) == tier]
    if role:
        found = [each for each in found if fold(each.role or each.role_name).startswith(fold(role))]
    if source:
        found = [each for each in found if _is_from(each, fold(source))]
    if not words.strip():
        return found
    named, others = list[Creature](), list[Creature]()
    for creature in found:
        if _is_called(creature, words):
            named.append(creature)
        elif _has_all(creature, words):
            others.append(creature)
    return named + others


def found_in(creature: Creature, words: str) -> list[str]:
    """The parts of its stat block that have any of the words. Nothing, if its name matches."""
    if not words.strip() or _is_called(creature, words):
        return []
    passages = _passages(creature).items()
    found = [title for title, text in passages if any(_says(fold(text), word) for word in fold(words).split())]
    sorts = {themes.sort_called(word) for word in themes.stems(words)}
    return ["its sort", *found] if sorts & themes.sorts_of(creature) else found


def _is_called(creature: Creature, words: str) -> bool:
    return bool(matches(words, [creature.name])) or fold(words) in fold(creature.name)


def _is_from(creature: Creature, source: str) -> bool:
    if source == NO_SOURCE:
        return not creature.sources
    return any(source in fold(each) for each in creature.sources)


def _passages(creature: Creature) -> dict[str, str]:
    """By title. An ability with no text has its line."""
    passages = {"its role": creature.role, "its description": creature.description}
    for ability in creature.abilities:
        passages[ability.name] = f"{ability.name} {ability.text or line(ability)}"
    return passages


def _has_all(creature: Creature, words: str) -> bool:
    text = fold(" ".join([creature.name, *_passages(creature).values()]))
    return all(_says(text, word) or _fits(creature, word) for word in fold(words).split())


def _fits(creature: Creature, word: str) -> bool:
    return word.isalpha() and any(themes.fit(creature, stem) for stem in themes.stems(word))


def _says(text: str, word: str) -> bool:
    """It must start a word, so that "poison" finds "Poisoned", and "rat" does not find "wrath"."""
    return word in text and bool(re.search(rf"(?<!\w){re.escape(word)}", text))
