"""Amounts such as `3d4+10`, `level`, `1d6 per tier` and `3d4 plus target major`."""

import operator
import re
import sys
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, Pool, parse
from woundmark.errors import OverLimit
from woundmark.text import unknown

TRAITS = ("agility", "strength", "finesse", "instinct", "presence", "knowledge")
BEST_TRAIT = "best trait"  # for what lets its owner choose a trait
DOMAINS = ("arcana", "blade", "bone", "codex", "dread", "grace", "midnight", "sage", "splendor", "valor")
CARDS = tuple(f"{domain} cards" for domain in DOMAINS)  # how many are in the loadout
# What an amount or a test can read: from a sheet, from its tracks, and from what is happening.
SHEET = (
    "level", "tier", "proficiency", "spellcast", *TRAITS, "armor score", "armor worn", "major", "severe", "hp slots",
    "difficulty", *CARDS, BEST_TRAIT,
)  # fmt: skip
BEFORE_TRAITS = ("level", "spellcast", *TRAITS, *CARDS)  # all that a change to a trait can read
VITALS = (
    "hp left", "hp marked", "stress left", "stress marked", "slots left", "slots marked", "hope", "bloodied", "tokens",
)  # fmt: skip
HAPPENING = (
    "spent", "hp dealt", "slots used", "slots destroyed", "targets hit", "place", "roll total", "hope die", "fear die",
    "that many", "damage dealt",
)  # fmt: skip
SCENE = ("characters", "allies", "fear", "countdown", "rest moves left")
WEAPONS = ("weapon", "weapon die", "secondary die")  # these are dice
STATS = (*SHEET, *VITALS, *HAPPENING, *SCENE, *WEAPONS)
_EARLY = {"", *SHEET, *SCENE, *WEAPONS, "spent", "targets hit", "roll total", "hope die", "fear die"}
ALL = "all"
SIGNS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_ONE = Dice((), 1)


class Term(Struct, frozen=True, gc=False):
    """Dice, rolled once or as many times as a stat says."""

    dice: Dice
    stat: str = ""
    of_target: bool = False
    half: bool = False
    highest: bool = False  # only the highest die counts
    counts_from: int = 0  # it is how many of the dice show this or more
    is_all: bool = False

    def __str__(self) -> str:
        if self.counts_from:
            return f"count {self.counts_from}+ on {replace(self, counts_from=0)}"
        if not self.stat:
            return ALL if self.is_all else str(self.dice)
        stat = "half " * self.half + "target " * self.of_target + self.stat
        return "highest " * self.highest + (stat if self.dice == _ONE else f"{self.dice} per {stat}")


@lru_cache(maxsize=4_096)
def terms(amount: str) -> tuple[Term, ...]:
    return tuple(_term(text.strip()) for text in amount.split(" plus "))


def tidy(amount: str) -> str:
    """The amount as it is stored, or a refusal."""
    # msgspec leaves out a default only if it is that very object, and equal amounts must be written alike.
    return sys.intern(" plus ".join(map(str, terms(amount.casefold()))))


def stats(amount: str) -> set[str]:
    return {term.stat for term in terms(amount) if term.stat}


def is_steady(amount: str) -> bool:
    """Whether it reads nothing but its owner's sheet, and so cannot change from one blow to the next."""
    return all(not term.stat or (term.stat in SHEET and not term.of_target) for term in terms(amount))


def can_come_early(amount: str) -> bool:
    """Whether it is the same for every target, and before a hit settles as after."""
    return not any(term.of_target or term.stat not in _EARLY for term in terms(amount))


def has_dice(amount: str) -> bool:
    return any(term.dice.pools or term.stat in WEAPONS for term in terms(amount))


def dice_of(amount: str, read: Callable[[Term], int | Dice]) -> Dice:
    """The dice that it comes to, given a way to read each term's stat."""
    found = terms(amount)
    if len(found) == 1 and not found[0].stat:
        return found[0].dice
    return added(amount, *[read(term) if term.stat else 0 for term in found])


@lru_cache(maxsize=4_096)
def added(amount: str, *values: int | Dice) -> Dice:
    """The dice that it comes to, given the value of each term's stat."""
    pools: list[Pool] = []
    bonus = 0
    for term, value in zip(terms(amount), values, strict=True):
        dice = _scaled(term, value) if term.stat else term.dice
        pools += dice.pools
        bonus += dice.bonus
    if sum(pool.count for pool in pools) > limits.DICE:
        raise OverLimit(f"{amount} comes to more than {limits.DICE:,} dice.")
    return Dice(tuple(pools), bonus)


def _scaled(term: Term, value: int | Dice) -> Dice:
    if isinstance(value, Dice):
        return value.times(max(1, term.dice.bonus))
    copies = (value + 1) // 2 if term.half else value
    if not term.dice.pools:
        return Dice((), term.dice.bonus * copies)
    if copies <= 0:
        return Dice()
    dice = term.dice.times(min(copies, limits.DICE + 1))
    return Dice(tuple(Pool(p.count, p.sides, 1) for p in dice.pools), dice.bonus) if term.highest else dice


def _term(text: str) -> Term:
    if text == ALL:
        return Term(Dice((), limits.NUMBER), is_all=True)
    if found := re.fullmatch(r"count ([1-9]\d?)\+ on (.+)", text):
        return replace(_term(found[2]), counts_from=int(found[1]))
    highest = text.startswith("highest ")
    dice, per, stat = text.removeprefix("highest ").rpartition(" per ")
    if not per and not re.match(r"[a-z]{2}|\w+ (tokens|countdown)", text):
        return Term(parse(text))
    half, stat = stat.startswith("half "), stat.removeprefix("half ")
    of_target, stat = stat.startswith("target "), stat.removeprefix("target ")
    if stat not in STATS and not re.fullmatch(r"[\w' -]+ (tokens|countdown)", stat):  # another's, by its name
        raise unknown("number called", stat, STATS)
    return Term(parse(dice) if per else _ONE, stat, of_target, half, highest)
