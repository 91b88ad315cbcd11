"""The numbers that an adversary is expected to have: by its tier, and by its role."""

from math import floor
from typing import Literal, NamedTuple

from woundmark.dice import Dice, Pool, parse
from woundmark.errors import BadInput
from woundmark.rules.model.values import Value

Number = Literal["hp", "stress", "difficulty", "major", "severe", "to_hit", "damage", "minion"]
_DICE_SIZES = (4, 6, 8, 10, 12, 20)
_HANDFUL = 6  # more dice than this are traded for larger ones, up to d12s


class Benchmark(Value, frozen=True):
    """What the game's rules give for any adversary of a tier."""

    to_hit: int
    damage: tuple[str, str]  # from the weakest dice to the strongest
    difficulty: int
    major: int
    severe: int

    @property
    def damage_range(self) -> tuple[float, float]:
        """The averages of those dice."""
        return average(self.damage[0]), average(self.damage[1])

    @property
    def middle_damage(self) -> float:
        return sum(self.damage_range) / 2


class Spread(NamedTuple):
    """One number, among the published adversaries of a role and tier. Of dice, it is their average."""

    lowest: float
    typical: float
    highest: float


class Benchmarks(Value, frozen=True):
    tiers: dict[int, Benchmark]
    party_damage: dict[int, float]  # by tier: what a stock party's weapons deal, on average
    roles: dict[str, dict[int, dict[Number, Spread]]]  # a Minion has no thresholds, and only it has `minion`

    def of_tier(self, tier: int) -> Benchmark:
        if tier not in self.tiers:
            raise BadInput(f"There are benchmarks for tiers {min(self.tiers)} to {max(self.tiers)}, not {tier}.")
        return self.tiers[tier]

    def of_role(self, role: str, tier: int) -> dict[Number, Spread]:
        """A role that no published adversary has counts as Standard."""
        self.of_tier(tier)
        return self.roles.get(role, self.roles["standard"])[tier]


def average(dice: str) -> float:
    """Of dice that are all kept, exactly. Kept dice count as if they were the only ones."""
    rolled = parse(dice)
    return (rolled.min + rolled.max) / 2


def dice_averaging(wanted: float, count: int, sides: int) -> Dice:
    """As near to `count` dice of that size as the average allows. A bonus makes up the rest."""
    for larger in _DICE_SIZES[:-1]:
        if count > _HANDFUL and larger > sides:
            count, sides = at_least_one(count * (sides + 1) / (larger + 1)), larger
    count = max(1, min(count, floor((2 * wanted + 1) / (sides + 1))))
    for smaller in reversed(_DICE_SIZES):
        if smaller < sides and count * (sides + 1) / 2 > wanted + 0.5:
            sides = smaller
    bonus = max(0, floor(wanted - count * (sides + 1) / 2 + 0.5))
    return Dice((Pool(count, sides, count),), bonus)


def at_least_one(number: float) -> int:
    return max(1, floor(number + 0.5))
