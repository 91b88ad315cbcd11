"""The dice, prices, reaction rolls and conditions in words that are left to the table."""

import re
from typing import Literal, NamedTuple

from woundmark.rules.model.amounts import TRAITS

Kind = Literal["words", "dice", "damage", "price", "marks", "clears", "reaction roll", "condition"]

_DICE = r"\d{0,2}d\d{1,3}(?: ?[+−-] ?\d{1,3}\b)?"
_COUNT = rf"(?:an additional|an?|one|two|three|{_DICE}|\d{{1,2}})"
_NUMBERS = {"an additional": "1", "a": "1", "an": "1", "one": "1", "two": "2", "three": "3"}
_TRACKS = {"stress": "stress", "hp": "hp", "hit point": "hp", "armor slot": "armor"}
_TAPPABLE = re.compile(
    rf"""\b(?:
    (?P<damage>{_DICE.replace(" ", "[ ]")})[ ](?P<direct>direct[ ])?(?:(?P<type>physical|magic)[ ])?damage
    | spend[ ](?P<spent>an?|one|two|three|\d{{1,2}})[ ](?P<purse>Hope|Fear)
    | (?P<verb>mark|clear)(?P<s>s?)[ ](?P<boxes>{_COUNT.replace(" ", "[ ]")})
      [ ](?P<track>Stress|HP|Hit[ ]Point|Armor[ ]Slot)s?
    | (?:(?P<trait>{"|".join(TRAITS)})[ ])?Reaction[ ]Roll(?:[ ]\((?P<difficulty>\d{{1,2}})\))?
    | (?P<condition>(?-i:Vulnerable|Restrained|Hidden))
    | (?P<dice>{_DICE.replace(" ", "[ ]")})s?
    )(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
# Only an order is a price. In "the target must mark a Stress", someone else pays.
_BEFORE_AN_ORDER = re.compile(r"(?:^|[.:;] |\byou (?:can|may|must) (?:also )?)$", re.IGNORECASE)


class Tap(NamedTuple):
    """A stretch of the text. `what` is a track, Hope or Fear, a type of damage, a trait or a condition."""

    kind: Kind
    text: str
    amount: str = ""  # a number or dice, or a Difficulty
    what: str = ""
    direct: bool = False


def taps(text: str) -> list[Tap]:
    """The whole text, in order."""
    found, place = [], 0
    for match in _TAPPABLE.finditer(text):
        found += [Tap("words", text[place : match.start()]), _tap(match)]
        place = match.end()
    found.append(Tap("words", text[place:]))
    return [tap for tap in found if tap.text]


def _tap(match: re.Match[str]) -> Tap:
    text = match[0]
    if match["damage"]:
        return Tap("damage", text, _amount(match["damage"]), (match["type"] or "").lower(), bool(match["direct"]))
    if match["purse"]:
        return Tap("price", text, _amount(match["spent"]), match["purse"].lower())
    if match["verb"]:
        return Tap(_whose_boxes(match), text, _amount(match["boxes"]), _TRACKS[match["track"].lower()])
    if match["condition"]:
        return Tap("condition", text, what=text)
    if match["dice"]:
        return Tap("dice", text, _amount(match["dice"]))
    return Tap("reaction roll", text, match["difficulty"] or "", (match["trait"] or "").lower())


def _whose_boxes(match: re.Match[str]) -> Kind:
    if match["verb"].lower() == "clear":
        return "clears"
    is_an_order = not match["s"] and _BEFORE_AN_ORDER.search(match.string[: match.start()])
    return "price" if is_an_order and _amount(match["boxes"]).isdecimal() else "marks"


def _amount(words: str) -> str:
    return _NUMBERS.get(words.lower()) or words.lower().replace(" ", "").replace("−", "-")
