"""A subclass, card, armor or monster ability, as its effect on incoming damage."""

from typing import Literal

from woundmark import limits
from woundmark.dice import Dice, parse
from woundmark.errors import BadInput
from woundmark.rules.values import Severity, Value
from woundmark.text import clean, in_range, quoted

Period = Literal["scene", "rest", "long rest"]
EVERY_TYPE = "all"


class Feature(Value, frozen=True):
    name: str
    # Standing bonuses.
    major: int = 0
    severe: int = 0
    evasion: int = 0
    slots: int = 0
    # Damage types, or EVERY_TYPE.
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    # Effects on one hit, and the hits that they are limited to.
    halve: bool = False
    reduce: str = ""
    step_down: int = 0
    extra_slots: int = 0
    double_slots: bool = False
    no_slots: bool = False
    extra_hp: int = 0
    types: tuple[str, ...] = ()
    severities: tuple[Severity, ...] = ()
    # The price.
    stress: int = 0
    hope: int = 0
    uses: int = 0  # 0 is any number
    per: Period = "rest"
    spent_on: int = 0  # a use goes only when the reduction rolls this or more
    stance: bool = False
    # Its state on one creature.
    on: bool = True
    used: int = 0

    def __post_init__(self) -> None:
        clean(self.name, "A feature's name")
        for bonus in (self.major, self.severe, self.evasion, self.slots):
            in_range(bonus, "A bonus", -limits.NUMBER)
        for number in (self.step_down, self.extra_slots, self.extra_hp, self.stress, self.hope, self.uses):
            in_range(number, "A feature's number", 0, 12)
        in_range(self.used, "The uses spent", 0, self.uses)
        if problem := self._problem():
            raise BadInput(f"The feature {quoted(self.name)} {problem}.")

    def _problem(self) -> str | None:
        standing = self.major or self.severe or self.evasion or self.slots
        defends = self.resist or self.immune or self.vulnerable
        optional = self.reduces or self.step_down or self.changes_slots
        if not (standing or defends or optional or self.extra_hp):
            return 'has no effect. Give it one, such as "reduce 2" or "step down"'
        if self.is_choice and (standing or defends or self.extra_hp):
            return 'cannot be a choice on a hit with that effect. Drop the cost, or add "stance"'
        if self.severities and (self.reduces or self.changes_slots or not (self.step_down or self.extra_hp)):
            return 'can be limited by severity only for "step down" and "extra hp"'
        if self.types and not (optional or self.extra_hp):
            return "has no effect that a damage type can limit"
        if self.reduce and self.reduction.min < 0:
            return "cannot reduce damage by less than 0"
        if self.spent_on and (self.stance or not (self.uses and self.is_rolled)):
            return 'can be "spent on" a roll only if it is chosen on a hit and reduces by dice'
        return None

    @property
    def is_choice(self) -> bool:
        """Whether the player decides on each hit. A stance is paid for once, when it is switched on."""
        return not self.stance and bool(self.stress or self.hope or self.uses)

    @property
    def reduces(self) -> bool:
        return self.halve or bool(self.reduce)

    @property
    def changes_slots(self) -> bool:
        return bool(self.extra_slots) or self.double_slots or self.no_slots

    @property
    def reduction(self) -> Dice:
        return parse(self.reduce) if self.reduce else Dice()

    @property
    def is_rolled(self) -> bool:
        return bool(self.reduction.pools)

    @property
    def is_spent(self) -> bool:
        return 0 < self.uses <= self.used

    def covers(self, types: tuple[str, ...]) -> bool:
        """Ruling: of a hit with several types, one is enough."""
        return not self.types or any(kind in self.types for kind in types)

    def accepts(self, severity: Severity) -> bool:
        return not self.severities or severity.for_features in self.severities

    def is_spent_by(self, rolled: int) -> bool:
        return self.uses > 0 and self.is_choice and rolled >= self.spent_on
