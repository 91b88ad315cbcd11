"""The one rule for names: an option is found by its name, its id, its slug or a link to its note."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct

from woundmark import limits
from woundmark.statblocks import values
from woundmark.statblocks.fields import squeezed
from woundmark.statblocks.markup import plain
from woundmark.text import in_range

_NAMING = ("name", "featurename", "title", "label", "ref", "slug", "id", "key")
_LINK = re.compile(r"\[\[(?P<note>[^\[\]|]*)(?:\|(?P<shown>[^\[\]]*))?\]\]")
_COUNT = re.compile(r"^(?P<before>\d{1,2}) ?[x×] | \(?[x×] ?(?P<after>\d{1,2})\)?$")
_REMARK = re.compile(r" \(.*| [-–—] .*|: .*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# An id may have its source and its kind before the name, as in srd_2_0_domain_card_get_back_up.
_KINDS = frozenset((
    "class", "subclass", "ancestry", "community", "transformation", "domain", "card", "feature", "weapon", "armor",
    "armour", "consumable", "loot", "item",
))  # fmt: skip
_SOURCES = frozenset(("srd", "core", "dh", "daggerheart"))
_NOTHING = ("unarmed", "unarmored", "unarmoured", "no armor", "empty")


class Reference(Struct, frozen=True):
    names: tuple[str, ...]  # each way that the file names it, the most readable first
    details: dict[str, Any] = {}  # whatever else the file says of it, by squeezed label
    count: int = 1

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def title(self) -> str:
        """As an ability can be called."""
        return self.name.replace(":", "")[: limits.NAME - len(" (feature)")].strip()

    @property
    def is_a_guess(self) -> bool:
        """It was picked out of prose, so it need not be an option at all."""
        return self.details.get("isaguess") is True

    def detail(self, *labels: str) -> str:
        """The first of these that it has as text or a number."""
        for label in labels:
            if isinstance(self.details.get(label), str | int):
                return values.given(self.details[label])
        return ""


def references(value: Any) -> list[Reference]:
    """From one, a list of them, or text with commas between them."""
    if isinstance(value, list):
        in_range(len(value), "The number of options", 0, limits.OPTIONS)
        return [reference for item in value for reference in _of_one(item)]
    if isinstance(value, dict):
        return _of_one(value) if is_named(value) else references(list(value.values()))
    return references(values.split_list(value))


def is_named(table: dict[str, Any]) -> bool:
    return any(squeezed(label) in _NAMING for label in table)


def find(reference: Reference, known: Iterable[str], owners: Iterable[str] = ()) -> str:
    """The one of `known` that it names, or "". A slug may start with one of `owners`, such as its domain."""
    by_letters = _by_letters(tuple(known))
    prefixes = _KINDS.union(owners)
    for name in reference.names:
        for words in _readings(name, prefixes):
            if found := by_letters.get("".join(words)):
                return found
    return ""


def mentioned(reference: Reference, known: Iterable[str]) -> list[str]:
    """Those of `known` that are among its words, in order, as a class is in `Ranger (Beastbound)`."""
    text = f" {' '.join(_words(reference.name))} "
    places = {name: text.find(f" {' '.join(_words(name))} ") for name in known}
    return sorted((name for name, place in places.items() if place >= 0), key=places.__getitem__)


def _of_one(value: Any) -> list[Reference]:
    if isinstance(value, list):  # YAML reads a link without quotation marks as a list in a list
        return references(value)
    details: dict[str, Any] = {}
    if isinstance(value, dict):
        details = {squeezed(label): each for label, each in value.items()}
        texts = [details[label][: limits.LINE] for label in _NAMING if isinstance(details.get(label), str)]
        if not texts and len(value) == 1:  # YAML reads "- Name: text" as a table
            return references(list(value))
    else:
        texts = [values.text(value)[: limits.LINE]]
    names = tuple(name for text in texts for name in _names(_COUNT.sub("", text)))
    if not names:
        return []
    count = Reference(names, details).detail("quantity", "count", "qty")
    if counted := _COUNT.search(texts[0]):
        count = counted["before"] or counted["after"]
    return [Reference(names, details, int(values.count(count)) if count.isdecimal() else 1)]


def _names(text: str) -> list[str]:
    """A link names its note, a heading in that, and what it shows."""
    text = values.given(text)
    names = [plain(text) if " " in text else text.strip("*")]
    if link := _LINK.search(text):
        note, _, heading = link["note"].partition("#")
        names = [link["shown"] or "", heading, note]
    names = [name.removesuffix(".md").rpartition("/")[2] if link or name.endswith(".md") else name for name in names]
    return [name.strip() for name in names if name.strip() and name.casefold() not in _NOTHING]


def _readings(name: str, prefixes: frozenset[str]) -> Iterable[list[str]]:
    """Its words, then those without a remark, a source or a kind. No other word goes: a Laser Dagger is no Dagger."""
    yield _words(name)
    name = _REMARK.sub("", name)
    is_id = " " not in name
    words = _words(re.split("[.:/]", name)[-1] if is_id else name)
    starts = [0]
    if is_id:
        starts += [place for place in range(1, len(words)) if _is_prefix(words[:place], prefixes)]
    for start in starts:
        yield words[start:]
        if words[start + 1 :] and words[-1] in _KINDS:  # Chainmail Armor
            yield words[start:-1]


def _is_prefix(words: list[str], prefixes: frozenset[str]) -> bool:
    return words[-1] in prefixes or all(word in _SOURCES or word.isdecimal() for word in words)


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", name)).encode("ascii", "ignore").decode()
    return [word.lower() for word in _WORD.findall(letters)]


@lru_cache(maxsize=32)
def _by_letters(known: tuple[str, ...]) -> dict[str, str]:
    return {letters: name for name in known if (letters := "".join(_words(name)))}
