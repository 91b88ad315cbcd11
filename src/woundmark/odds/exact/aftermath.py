"""The reactions that exact odds follow: those that change only what a hit has just taken from their owner."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundmark.dice import Dice
from woundmark.dice.exact import distribution
from woundmark.rules.model.amounts import has_dice, is_steady
from woundmark.rules.model.parts import Change, Part, Price, Test
from woundmark.rules.sheets.readings import SIGNS

# `revives` clears the last HP, `refunds` clears a slot that was marked, and `strains` marks a Stress for each slot.
Sort = Literal["revives", "refunds", "strains"]
_SORTS: dict[tuple[str, Change], Sort] = {
    ("falls", Change("self", "hp", "1", True)): "revives",
    ("marks a slot", Change("self", "armor", "1", True)): "refunds",
    ("marks a slot", Change("self", "stress", "slots used")): "strains",
}
_LAST_SLOT = Test("compare", ("slots left", "=", "0"))
_USED = Test("compare", ("slots used", ">=", "1"))


class Aftermath(Struct, frozen=True):
    sort: Sort
    name: str
    chance: Fraction
    last: bool  # only once no slot is left
    stress: int
    hope: int
    only_used: bool  # a slot that was destroyed does not count


@lru_cache(maxsize=4_096)
def sort_of(part: Part) -> Sort | None:
    """None unless it can be followed. Only what staves off a fall may have a price or a limit, and then it must."""
    trigger, price, effect = part.trigger, part.price, part.effects[0] if len(part.effects) == 1 else None
    if not (trigger and trigger.subject == "it" and isinstance(effect, Change)) or part.roll or part.save:
        return None
    if (sort := _SORTS.get((trigger.happening, effect))) == "revives":
        payable = replace(price, stress=0, hope=0) == Price()
        return sort if payable and (price or part.uses) and not part.tests else None
    known = all(test in (_LAST_SLOT, _USED) or _is_a_die(test) for test in part.tests)
    return sort if known and not (price or part.uses or part.optional) else None


def aftermath_of(name: str, part: Part, read: Callable[[str], Dice]) -> Aftermath:
    sort, chance = sort_of(part), Fraction(1)
    assert sort
    for amount, sign, number in (test.words for test in part.tests if _is_a_die(test)):
        dice = distribution(read(amount))
        chance *= Fraction(sum(weight for face, weight in dice.items() if SIGNS[sign](face, int(number))), dice.total)
    price = part.price
    return Aftermath(sort, name, chance, _LAST_SLOT in part.tests, price.stress, price.hope, _USED in part.tests)


def _is_a_die(test: Test) -> bool:
    if test.kind != "compare" or test.negated:
        return False
    return has_dice(test.words[0]) and is_steady(test.words[0]) and test.words[2].isdigit()
