"""An attack as plain numbers, for questions of odds."""

from typing import Literal

from woundmark.dice import Dice, parse
from woundmark.rules.model.hits import Check
from woundmark.rules.model.parts import Modify, Save
from woundmark.rules.model.values import Value

# How the roll to hit went. A `hit` is with Hope, on a d20, or with no roll; `fear` is a hit with Fear.
Landing = Literal["miss", "hit", "fear", "critical"]
AGAINST_ROLL = "roll total"  # as the Difficulty of a reaction roll


def landing_of(success: Check) -> Landing:
    if success.critical:
        return "critical"
    return "fear" if success.fear else "hit"


class Case(Value, frozen=True):
    """What an attack deals instead when its rolls go one way. With no `damage`, nothing."""

    landing: Landing
    saved: int  # 0 if the target failed its reaction roll or had none, 1 if it passed, 2 with a critical
    damage: str = ""
    twists: tuple[Modify, ...] = ()


class Attack(Value, frozen=True):
    """`Attack("1d12+2 phy", to_hit=3)`. With no `to_hit` it always hits and is never a critical."""

    damage: str  # such as "2d6+1 phy", "8 fire + 1d4 cold" or "severe mag"
    to_hit: int | str | None = None  # a number, or dice such as "+2d4"
    name: str = ""
    targets: int = 1
    direct: bool = False
    lose_slot: bool = False
    aspect: str = ""
    duality: bool = False  # rolled as a character rolls
    advantage: int = 0  # below 0 is disadvantage
    difficulty: int = 0  # rolled against this, not the target's Evasion
    save: Save | None = None  # its Difficulty is a number, or AGAINST_ROLL
    twists: tuple[Modify, ...] = ()  # what else changes its roll or its damage, each with a plain amount
    cases: tuple[Case, ...] = ()
    tags: tuple[str, ...] = ("attacks", "standard", "weapons")  # what sort of action it is, as defenses ask
    range: str = ""
    left_out: tuple[str, ...] = ()  # what the attacker also does, and these numbers do not say

    @property
    def modifier(self) -> Dice:
        return parse(self.to_hit) if isinstance(self.to_hit, str) else Dice((), self.to_hit or 0)

    @property
    def is_attack(self) -> bool:
        """Only an attack has advantage from its target's conditions."""
        return "attacks" in self.tags and not self.difficulty

    @property
    def has_critical_damage(self) -> bool:
        """A reaction roll that deals damage is no attack roll."""
        return self.is_attack and "reactions" not in self.tags

    def damage_on(self, landing: Landing, saved: int) -> tuple[str, tuple[Modify, ...]] | None:
        """Its damage and twists when its rolls go that way, or None if it then deals nothing."""
        for case in self.cases:
            if (case.landing, case.saved) == (landing, saved):
                return (case.damage, case.twists) if case.damage else None
        return (self.damage, self.twists) if self.lands_on(landing, saved) else None

    def lands_on(self, landing: Landing, saved: int) -> bool:
        """Whether it deals its usual damage, or half of that, where no case says otherwise."""
        return landing != "miss" and (not saved or self.halves_for(saved))

    def halves_for(self, saved: int) -> bool:
        return saved == 1 and self.save is not None and self.save.half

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
