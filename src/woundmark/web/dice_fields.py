"""The rolls that a move needs, gathered under the fields that take real dice."""

from dataclasses import dataclass
from typing import Literal

from woundmark.rules import NamedRoll, Needs
from woundmark.rules.model.rolls import D20_ROLLS, DAMAGE_ROLLS


@dataclass
class DiceField:
    """Rolls that one total stands for. Any roll also takes a face for each die, and some take only that."""

    total: Literal["roll", "damage", "none"]
    rolls: list[NamedRoll]
    of: str = ""  # where several give totals: whose this is

    @property
    def most(self) -> int:
        """The highest total that these dice explain, or 0 if that is not known. Damage may be a critical's."""
        first = self.rolls[0]
        if any(roll.varies for roll in self.rolls):
            return 0
        if self.total == "damage":
            return 2 * sum(_highest(roll) for roll in self.rolls)
        if not first.against:
            return 0
        dice = sum(first.sides) if first.is_duality else 20
        return dice + max(each.modifier for each in first.against) + sum(_highest(roll) for roll in self.rolls[1:])

    @property
    def tops_at_a_20(self) -> bool:
        """Whether only a natural 20 to hit gives its `most`."""
        return self.rolls[0].purpose == "to hit" and not self.rolls[0].is_duality


def _highest(roll: NamedRoll) -> int:
    return roll.dice.max if roll.dice is not None else sum(roll.sides)


def dice_fields(found: Needs, partner: int, *, takes_totals_by_name: bool) -> list[DiceField]:
    """`partner` is whoever joins it in a Tag Team."""
    fields: list[DiceField] = []
    for roll in found.rolls:
        if found.amends or roll.is_reroll:
            fields.append(DiceField("none", [roll]))
        elif holder := _total_that_holds(roll, fields, found, partner):
            holder.rolls.append(roll)
        else:
            fields.append(_new_field(roll, found, takes_totals_by_name))
    return fields


def _total_that_holds(roll: NamedRoll, fields: list[DiceField], found: Needs, partner: int) -> DiceField | None:
    if roll.purpose == "added damage" and roll.ability == found.ability and found.part.is_shared:
        return None  # each share gains its own, after the total is shared out
    if roll.purpose in DAMAGE_ROLLS:
        latest = next((each for each in reversed(fields) if each.rolls[0].purpose in DAMAGE_ROLLS), None)
        is_more_of_it = roll.purpose != "damage" or roll.roller == partner or _is_the_moves(roll, found)
        return latest if latest and latest.total == "damage" and is_more_of_it else None
    totals = [each for each in reversed(fields) if each.total == "roll"]
    if roll.purpose in ("bonus to the roll", "help"):
        return next((each for each in totals if roll.roller in [other.roller for other in each.rolls]), None)
    if roll.purpose == "to hit" and roll.roller == partner:
        return next((each for each in totals if not each.of), None)
    return None


def _new_field(roll: NamedRoll, found: Needs, takes_totals_by_name: bool) -> DiceField:
    if roll.purpose == "damage" and _is_the_moves(roll, found):
        return DiceField("damage", [roll])
    if roll.purpose not in D20_ROLLS or not roll.roller or roll.forced_by not in ("", found.ability):
        return DiceField("none", [roll])
    if found.kind == "check":
        is_alone = all(each.roller == roll.roller for each in found.rolls if each.purpose in D20_ROLLS)
        return DiceField("roll", [roll], "" if is_alone else f"#{roll.roller}")
    if roll.roller == found.actor:
        is_one_roll = found.part.roll is not None and not found.part.roll.times
        return DiceField("roll" if is_one_roll and _is_the_moves(roll, found) else "none", [roll])
    is_a_targets = roll.purpose == "reaction roll" and found.part.save is not None
    if is_a_targets and takes_totals_by_name:
        return DiceField("roll", [roll], f"#{roll.roller}")
    return DiceField("none", [roll])


def _is_the_moves(roll: NamedRoll, found: Needs) -> bool:
    names = ["", found.ability, *(boost.ability for boost in found.boosts)]
    return roll.roller == found.actor and roll.ability in names
