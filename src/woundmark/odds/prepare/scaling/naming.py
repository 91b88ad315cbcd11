"""A copy's name, and its texts with that wherever they speak of it or of its kind."""

import re
from collections.abc import Sequence

from woundmark import limits
from woundmark.rules import Creature

_PLAIN_NAME = re.compile(r"[^\W\d](?:[^\W\d]|[ '’-])*")


class NewName:
    """`summoned` keep their names, even if they are of its old kind."""

    def __init__(self, old: str, new: str, summoned: Sequence[str]) -> None:
        self._old, self._new, self._summoned = old.removeprefix("The "), new.removeprefix("The "), summoned
        self._words = "|".join(map(re.escape, re.findall(r"\b[A-Z]\w+", self._old) or [self._old]))
        whole, many = re.escape(self._old), re.escape(plural(self._old))
        # "the Cellar Rat" or "the Rat", but not "the Rat King"
        itself = rf"(?P<the>[Tt]he) (?:{whole}|(?:{self._words})(?: (?:{self._words}))*)\b(?!-| [A-Z])"
        # "all Cellar Rats" or "a Cellar Rat", but not "a Dire Cellar Rat"
        its_kind = rf"(?P<before>[a-z]+|An?|All|Other|Each) (?:(?P<many>{many})|{whole})\b(?!-| [A-Z])"
        self._mentions = re.compile(rf"\b(?:{itself}|{its_kind})")

    def within(self, text: str) -> str:
        return self._mentions.sub(self._mention, text)

    def fits(self, text: str) -> bool:
        """Whether it can stand in the text, with nothing of the old name left that might mean the same creature."""
        rest = self._mentions.sub(" ", text)
        if rest != text and not _PLAIN_NAME.fullmatch(self._new):
            return False
        for name in self._summoned:
            rest = rest.replace(name, " ")
        return not re.search(rf"\b(?:{self._words})|\bthe (?i:{self._words})\b", rest)

    def _mention(self, found: re.Match[str]) -> str:
        if found["the"]:
            return f"{found['the']} {self._new}"
        if self._old in self._summoned:
            return found[0]
        before = found["before"]
        if before.lower() in ("a", "an"):
            before = f"{before[0]}n" if self._new[0].upper() in "AEIOU" else before[0]
        return f"{before} {plural(self._new) if found['many'] else self._new}"


def name_at(creature: Creature, tier: int) -> str:
    ending = f" (Tier {tier})"
    name = creature.name.removesuffix(f" (Tier {creature.tier})")
    return name[: limits.NAME - len(ending)] + ending


def plural(name: str) -> str:
    for ending, many in (("lf$", "lves"), ("(?<![aeou])y$", "ies"), ("(s|x|[cs]h)$", r"\1es")):
        if re.search(ending, name):
            return re.sub(ending, many, name)
    return f"{name}s"
