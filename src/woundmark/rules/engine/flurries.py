"""Several attacks in one action. Each is a use of its own, and those that hit one target make one hit."""

from copy import copy

from woundmark import limits
from woundmark.rules.engine.state.use import Impact, MoveUse
from woundmark.text import in_range


def count_attacks(use: MoveUse) -> int:
    attacks = use.move.compiled.attacks
    if attacks is None:
        return 1
    count = max(1, attacks.value(use.move, None, Impact(use, use.actor)))
    in_range(len(use.declaration.later_rolls) + 1, "The number of totals", 1, count)
    return in_range(count, "The number of attacks", 1, limits.SCENE)


def further_attack(first: MoveUse, place: int) -> MoveUse:
    """It costs nothing more. Boosts, helpers and Experiences were for the first."""
    use = MoveUse(first.fight, first.move, first.spent, first.is_declared)
    use.is_further = True
    said = use.declaration = copy(first.declaration)
    said.roll = said.later_rolls[place - 1] if place <= len(said.later_rolls) else None
    said.helpers, said.bonus = (), 0
    return use


def combine(impacts: list[Impact]) -> None:
    """The first hit on each target takes the damage of the later ones, unless the table has called its total."""
    hits = len([impact for impact in impacts if impact.landed])
    for place, impact in enumerate(impacts):
        impact.place, impact.use.hits = place, hits
        for earlier in impacts[:place]:
            if earlier.target is impact.target:
                _add_to(earlier, impact)


def _add_to(earlier: Impact, later: Impact) -> None:
    if earlier.hit is None or later.hit is None:
        return
    if not later.use.declaration.damage:
        earlier.hit.amount += later.hit.amount
    earlier.told += later.told
    later.hit, later.told = None, ()
    # Ruling: a dodge must turn both.
    earlier.margin = None if earlier.margin is None or later.margin is None else max(earlier.margin, later.margin)
