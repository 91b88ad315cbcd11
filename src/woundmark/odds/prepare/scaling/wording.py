"""A feature's own words, with its numbers at another tier. The words around a number say what kind it is."""

import re
from typing import NamedTuple

from woundmark.dice import parse
from woundmark.errors import WoundmarkError
from woundmark.odds.prepare.scaling.numbers import TierChange
from woundmark.odds.prepare.scaling.parts import Kind, plain, scaled_number

_NUMBER = re.compile(
    r"(?P<article>\ban? (?=d\d))?\b(?P<number>\d{0,3}d\d{1,3}(?: ?[-+−–] ?\d{1,3}(?!d))?|\d{1,3})\b", re.IGNORECASE
)
_CONTEXT = 80  # characters, on each side of a number
_SORT = r"(?:direct|extra|additional|bonus|more|less|fewer|points?|of|or|and|total|physical|magic(?:al)?|phy|mag)"
_THINGS = r"stress|hope|fear|hp|hit points?|armor|tokens?|all(?:y|ies)|targets?|creatures?|adversar(?:y|ies)|pcs?"
_COUNTS = re.compile(rf"(?: or \w+)?(?: additional| more| marked)? (?:{_THINGS})\b", re.IGNORECASE)
_AFTER_DAMAGE = re.compile(
    rf"(?: \(\d*d[^()]*\)|\)|\+)?(?:[ /]{_SORT})*(?: (?!the |their |its |to )[a-z/]+)? (?:damage|dmg)\b(?! thresh)"
    r"|(?: direct)? (?:phy|mag)\b"
    r"|(?: bonus| penalty)? to (?:[\w'’]+ ){0,3}damage\b(?! thresh)",
    re.IGNORECASE,
)
_BEFORE_DAMAGE = re.compile(
    r"(?:\bdamage(?! thresh)[^.]{0,40}\b(?:reduc|increas|decreas)\w+(?: it)? by"
    r"|\b(?:reduc|increas|decreas)\w+ [^.]{0,30}\bdamage(?! thresh)[^.]{0,25} by"
    r"|\bdamage(?: equal to| increases to| becomes|:)) \+?$|^horde \($",
    re.IGNORECASE,
)
_BEFORE_A_DIFFICULTY = re.compile(
    r"(?:\b(?:rolls?|save|check|reaction) ?\(|\b(?:difficulty|dc)(?: of| is| becomes| increases to|:)? \(?)$",
    re.IGNORECASE,
)
_AFTER_A_TOTAL = re.compile(r"(?: or \w+)? on (?:an?|their) (?:\w+ ){0,2}roll", re.IGNORECASE)
_COUNTDOWN_OR_PAGE = re.compile(r"(?:countdown \([^()]*|\b(?:p\.|page) ?)$", re.IGNORECASE)
_NAMES_SOMETHING = re.compile(r" (?:[A-Z]|defeated)")  # as in "2d4 Minions"


class _Edit(NamedTuple):
    start: int
    end: int
    new: str


class ScaledWords:
    """`played` has the numbers that the feature's reading scaled, for wherever the words around one do not tell."""

    def __init__(self, text: str, played: dict[str, Kind], change: TierChange) -> None:
        self._text, self._played = text, played
        self._edits: list[_Edit] = []
        self.scaled: set[str] = set()  # as they were
        self.doubtful: list[str] = []  # those that stay, and are large enough that they may go with the tier
        for found in _NUMBER.finditer(text):
            try:
                dice = parse(found["number"])
            except WoundmarkError:  # such as 0d6
                continue
            before, after = text[: found.start("number")][-_CONTEXT:], text[found.end() :][:_CONTEXT]
            if _COUNTS.match(after) or _COUNTDOWN_OR_PAGE.search(before):
                continue
            if kind := self._kind(plain(dice), before, after):
                self.scaled.add(plain(dice))
                if plain(new := scaled_number(dice, kind, change)) != plain(dice):
                    self._edits.append(_Edit(found.start(), found.end(), str(new)))
            elif (dice.min > 1 if dice.pools else dice.bonus >= 10) and not _NAMES_SOMETHING.match(after):
                self.doubtful.append(found["number"])

    @property
    def text(self) -> str:
        return self.piece(self._text)

    def piece(self, words: str) -> str:
        """Some of the text, as it now reads. Words that are not from it stay as they are."""
        start = self._text.find(words)
        if start < 0:
            return words
        for edit in reversed(self._edits):
            if start <= edit.start and edit.end <= start + len(words):
                words = words[: edit.start - start] + edit.new + words[edit.end - start :]
        return words

    def _kind(self, number: str, before: str, after: str) -> Kind | None:
        played = self._played.get(number)
        if played == "minion":
            return played
        if number.isdecimal() and (_BEFORE_A_DIFFICULTY.search(before) or _is_a_total(int(number), after)):
            return "difficulty"
        if _AFTER_DAMAGE.match(after) or _BEFORE_DAMAGE.search(before):
            return "damage"
        is_distinctive = int(number) >= 8 if number.isdecimal() else not before.casefold().endswith("roll a ")
        return played if is_distinctive and not _NAMES_SOMETHING.match(after) else None


def _is_a_total(number: int, after: str) -> bool:
    """As in "a 14 or lower on a Presence Roll". A smaller number is a die's face, or a bonus."""
    return number >= 10 and bool(_AFTER_A_TOTAL.match(after))
