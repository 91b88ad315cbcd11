"""Text such as `4d6kh3+2` or `40 direct phy`, and the values that it stands for."""

import re

from msgspec import Struct

from woundmark import limits
from woundmark.errors import BadDice, OverLimit
from woundmark.text import MINUS_SIGNS

_SIGNS = "+" + MINUS_SIGNS
_TERM = re.compile(
    rf"\s*([{re.escape(_SIGNS)}]?)\s*"
    r"(?:([0-9]*)\s*[dD]\s*([0-9]+)(?:\s*[kK]\s*([hHlL])(?![^\W\d])\s*([0-9]*))?|([0-9]+))"
)
_LABEL = re.compile(r"(?![dDkK][hHlL]?(?![^\W\d]))(?:[^\W\d_]|(?<=\w)[-'](?=[^\W\d])|[\s/])*")


class Pool(Struct, frozen=True, gc=False):
    """`count` dice of one size, of which the highest or lowest `keep` are added or subtracted."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1
    counted: bool = True  # False for `d8`, whose count a game may supply

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count if self.counted else ''}d{self.sides}{kept}"

    def resized(self, count: int) -> "Pool":
        keep = count if self.keep == self.count else min(self.keep, count)
        return Pool(count, self.sides, keep, self.lowest, self.sign)


class Dice(Struct, frozen=True, gc=False, cache_hash=True):
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools)
        return (terms + (f"{self.bonus:+}" if self.bonus or not terms else "")).removeprefix("+")

    @property
    def min(self) -> int:
        return self.bonus + sum([p.keep if p.sign > 0 else -p.keep * p.sides for p in self.pools])

    @property
    def max(self) -> int:
        most = self.bonus
        for pool in self.pools:
            most += pool.keep * pool.sides if pool.sign > 0 else -pool.keep
        return most

    @property
    def faces(self) -> int:
        """Count × sides over all the dice: the size of the work that their odds take."""
        return sum([pool.count * pool.sides for pool in self.pools])

    def times(self, copies: int) -> "Dice":
        """The sum of several separate rolls."""
        pools: list[Pool] = []
        for pool in self.pools:
            pools += [pool.resized(pool.count * copies)] if pool.keep == pool.count else [pool] * copies
        return Dice(tuple(pools), self.bonus * copies)


class Damage(Struct, frozen=True, gc=False):
    """Dice and the words after them. Only a game can say whether `type` is a real one."""

    dice: Dice
    type: str | None = None
    direct: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, [str(self.dice), "direct" if self.direct else "", self.type]))


def parse(text: str) -> Dice:
    """Read dice with nothing after them."""
    dice, end = _read_terms(text)
    if end < len(text) and not text[end:].isspace():
        raise _unexpected(text, end)
    return dice


def parse_damage(text: str) -> Damage:
    """Read dice that may be followed by a damage type and the word "direct"."""
    dice, end = _read_terms(text)
    if not (label := text[end:].strip()):
        return Damage(dice)
    if not _LABEL.fullmatch(label):
        read = _LABEL.match(label)
        raise _unexpected(text, text.index(label, end) + (read.end() if read else 0))
    words = label.casefold().split()
    kind = " ".join([word for word in words if word not in ("direct", "damage")])
    return Damage(dice, kind or None, "direct" in words)


def _read_terms(text: str) -> tuple[Dice, int]:
    length = len(text)
    if length > limits.LINE:
        raise OverLimit(f"Dice can be at most {limits.LINE} characters long.")
    pools: tuple[Pool, ...] = ()
    bonus = rolled = end = 0
    while end < length and (term := _TERM.match(text, end)):
        sign_text, count_text, sides_text, which, keep_text, number = term.groups()
        if end and not sign_text:
            break
        sign = -1 if sign_text and sign_text != "+" else 1
        if number:
            bonus += sign * int(number)
            if not -limits.NUMBER <= bonus <= limits.NUMBER:
                raise BadDice(f"numbers go up to {limits.NUMBER:,}", text, term.start(6) + 1)
        else:
            keep = count = int(count_text) if count_text else 1
            sides = int(sides_text)
            rolled += count
            if not count or rolled > limits.DICE:
                raise BadDice(f"roll from 1 to {limits.DICE:,} dice", text, term.start(2) + 1)
            if not 0 < sides <= limits.SIDES:
                raise BadDice(f"a die has from 1 to {limits.SIDES:,} sides", text, term.start(3) + 1)
            if which and not count_text:  # a game may supply the count of `d10`, and one die has nothing to drop
                raise BadDice(f"say how many dice to keep from, as in 2d{sides}k{which}", text, term.start(2) + 1)
            if which and not 0 < (keep := int(keep_text or 1)) <= count:
                raise BadDice(f"keep from 1 to {count} of these dice", text, term.start(5) + 1)
            pools += (Pool(count, sides, keep, which in ("l", "L"), sign, count_text != ""),)
        end = term.end()
    if not end:
        raise _unexpected(text, 0)
    return Dice(pools, bonus), end


def _unexpected(text: str, start: int) -> BadDice:
    place = len(text) - len(text[start:].lstrip())
    letter, following = text[place : place + 1].lower(), text[place + 1 : place + 2]
    if letter and letter in _SIGNS:
        return BadDice("a number or dice must follow the sign", text, place + 2)
    if letter == "d" and not following.isalnum():
        return BadDice('the number of sides must follow the "d", as in 2d6', text, place + 2)
    if letter == "k" and start:
        return BadDice("keep dice with kh or kl, as in 4d6kh3", text, place + 1)
    return BadDice("expected + or -" if start else "expected a number, or dice such as 2d6+1", text, place + 1)
