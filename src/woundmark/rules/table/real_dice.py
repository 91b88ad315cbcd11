"""Reading a roll or damage as people say it."""

import re

from woundmark.dice import Dice, parse_damage
from woundmark.errors import BadInput
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Check
from woundmark.text import fold, quoted, whole

_TOTAL = r"([^\s\d]?\d+)?[ ,]*(?:with |w/ ?)?(hope|h|fear|f|crit(?:ical)?(?: success)?)?"
_PLUS_AFTER_A_TYPE = r"(?<=[^\W\d]{3}) *\+ *"


def read_total(text: str, duality: bool, *, reaction: bool = False) -> Check:
    """Such as `17 fear`, `17 with Hope` or `critical`."""
    found = re.fullmatch(_TOTAL, fold(text))
    if not found or not any(found.groups()):
        raise BadInput(f'Give the roll as a total, such as "17 fear", "17" or "critical", not {quoted(text)}.')
    total, word = found[1], found[2] or ""
    if word.startswith("crit"):
        return Check(whole(total or "0", "The total", -99), critical=True, hope=duality)
    if total is None:
        raise BadInput('Say whether the roll was with Hope or with Fear, and its total, as in "17 fear".')
    if duality and not word and not reaction:
        raise BadInput(f'Say whether the roll was with Hope or with Fear, as in "{total} fear".')
    if word and not duality:
        raise BadInput("An adversary rolls a d20, with neither Hope nor Fear. Give the total alone.")
    return Check(whole(total, "The total", -99), hope=word.startswith("h"), fear=word.startswith("f"))


def read_damage(rules: Rules, text: str) -> tuple[list[tuple[Dice, str]], bool]:
    """Such as `2d8+3 phy` or `8 phy + 4 mag`: the dice of each type, and whether it is direct."""
    shares = [parse_damage(share) for share in re.split(_PLUS_AFTER_A_TYPE, text)]
    if len(shares) == 1 and shares[0].dice.max < 0:
        raise BadInput(f"Damage cannot be below 0, as {shares[0].dice} is. To give HP back, heal or undo.")
    if len(shares) > 1 and not all(share.type for share in shares):
        raise BadInput('Give each amount its type, as in "8 phy + 4 mag".')
    typed = [(share.dice, read_type(rules, share.type)) for share in shares]
    return typed, any(share.direct for share in shares)


def read_shares(text: str, targets: int) -> tuple[int, ...]:
    """Such as `3,1`."""
    shares = tuple(whole(share, "A share", 0) for share in text.split(","))
    if len(shares) != targets:
        raise BadInput(f"Give one share for each target: {targets}, and not {len(shares)}.", needs="option")
    return shares


def read_type(rules: Rules, text: str | None) -> str:
    return "/".join(rules.spelled(text)) if text else ""
