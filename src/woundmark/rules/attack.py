"""An attack, and the line of text that describes one."""

import re

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, parse
from woundmark.errors import BadInput
from woundmark.rules.values import Value
from woundmark.text import clean, unknown, whole

_EXAMPLES = ["+3 to hit", "2 targets", "direct", "destroys a slot", "aspect NAME"]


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

    @property
    def modifier(self) -> Dice:
        return parse(self.to_hit) if isinstance(self.to_hit, str) else Dice((), self.to_hit or 0)

    def __str__(self) -> str:
        """The line that `Attack.parse` reads."""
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

    @classmethod
    def parse(cls, line: str) -> "Attack":
        """Read `Bite: 2d6+1 phy, +3 to hit, 2 targets, direct, destroys a slot`. Only the dice are needed."""
        name, _, rest = clean(line, "An attack", limits.LINE).rpartition(":")
        damage, *clauses = [clause.strip() for clause in re.split("[,;]", rest)]
        if not damage:
            raise BadInput('An attack starts with its damage, as in "Bite: 2d6+1".')
        attack = cls(damage, name=name.strip())
        for clause in filter(None, map(str.casefold, clauses)):
            if found := re.fullmatch(r"(.+) to hit|to hit (.+)", clause):
                attack = replace(attack, to_hit=found[1] or found[2])
            elif found := re.fullmatch(r"(\d+) targets?", clause):
                attack = replace(attack, targets=whole(found[1], "The targets", 1, limits.SCENE))
            elif found := re.fullmatch(r"aspect (.+)", clause):
                attack = replace(attack, aspect=found[1])
            elif re.fullmatch(r"(destroys?|loses?)[ -](an? )?(armor )?slot", clause):
                attack = replace(attack, lose_slot=True)
            elif clause == "direct":
                attack = replace(attack, direct=True)
            else:
                raise unknown("part of an attack called", clause, _EXAMPLES)
        return attack
