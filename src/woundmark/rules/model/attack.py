"""An attack as plain numbers, for questions of odds."""

from woundmark.dice import Dice, parse
from woundmark.rules.model.parts import Modify, Save
from woundmark.rules.model.values import Value


class Attack(Value, frozen=True):
    """`Attack("1d12+2 phy", to_hit=3)`. With no `to_hit` it always hits and is never a critical."""

    damage: str
    to_hit: int | str | None = None  # a number, or dice such as "+2d4"
    name: str = ""
    targets: int = 1
    direct: bool = False
    lose_slot: bool = False
    aspect: str = ""
    duality: bool = False  # rolled as a character rolls
    advantage: int = 0  # below 0 is disadvantage
    difficulty: int = 0  # rolled against this, not the target's Evasion
    save: Save | None = None  # with its Difficulty as a number
    twists: tuple[Modify, ...] = ()  # what else changes its dice or damage, each with a plain amount
    left_out: tuple[str, ...] = ()  # what the ability also does, and these numbers do not say

    @property
    def modifier(self) -> Dice:
        return parse(self.to_hit) if isinstance(self.to_hit, str) else Dice((), self.to_hit or 0)

    def __str__(self) -> str:
        modifier = str(self.modifier)
        clauses: list[tuple[object, str]] = [
            (True, self.damage),
            (self.to_hit is not None, f"{'' if modifier[0] == '-' else '+'}{modifier} to hit"),
            (self.targets > 1, f"{self.targets} targets"),
            (self.direct, "direct"),
            (self.lose_slot, "destroys a slot"),
            (self.aspect, f"aspect {self.aspect}"),
        ]
        return (f"{self.name}: " if self.name else "") + ", ".join(text for present, text in clauses if present)
