"""A feature of a stat block, card, weapon or armor, and a condition that a creature bears."""

from typing import Literal

from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.modifiers import FIRST_TOKENS
from woundmark.rules.model.parts import Modify, Part, PartKind, Period, Stat
from woundmark.rules.model.values import Value
from woundmark.text import clean

Origin = Literal[
    "", "standard", "attack", "class", "subclass", "ancestry", "community", "transformation", "weapon", "secondary",
    "armor", "companion",
]  # fmt: skip
Plays = Literal["whole", "part", "text", "story"]
UNNAMED_ATTACK = "Attack"
UNARMED = "Unarmed"
# How the names of an adversary's numbered passives start, as in "Minion (3)".
MINION, RELENTLESS, HORDE = "Minion (", "Relentless (", "Horde ("
_TELLING: tuple[PartKind, ...] = ("stance", "action", "boost", "defense", "reaction", "passive")


class Ability(Value, frozen=True):
    name: str
    parts: tuple[Part, ...] = ()
    text: str = ""  # as its stat block prints it
    label: str = ""  # such as "Action", as its stat block prints it
    left: tuple[str, ...] = ()  # what it should change, and woundmark leaves to the table
    origin: Origin = ""  # "standard" is the standard attack, "attack" a further one, "weapon" a weapon's feature
    card: str = ""  # the card that holds it among other spells
    corrected: bool = False  # its parts were typed, and its text is not to be read again
    published: bool = False  # its text is a published feature's, and this is the reading that was checked for it
    confirmed: bool = False  # the GM vouches for this reading, and its text is not to be read again
    reworded: bool = False  # its text is the GM's, in place of its stat block's
    holds: tuple[str, ...] = ()  # of a typed attack: the abilities whose standing bonuses its numbers include

    on: bool = True
    used: int = 0
    tokens: int = 0
    kept: tuple[int, ...] = ()  # the faces of dice

    domain: str = ""  # of a domain card, or of a spell on one
    is_spell: bool = False  # its domain card is a spell or a grimoire

    def __post_init__(self) -> None:
        clean(self.name, "An ability's name", limits.LINE)

    @property
    def kind(self) -> PartKind | None:
        """That of its most telling part."""
        kinds = [part.kind for part in self.parts]
        return next((kind for kind in _TELLING if kind in kinds), None)

    @property
    def main(self) -> Part:
        return next((part for part in self.parts if part.kind == self.kind), Part())

    @property
    def plays(self) -> Plays:
        if not self.left:
            return "story" if all(part.is_only_counted for part in self.parts) else "whole"
        has_effect = any(part.effects or part.roll or part.save for part in self.parts)  # paying a price is none
        return "part" if has_effect else "text"

    @property
    def checked(self) -> bool:
        """False only of what the grammar read from a stat block, until the GM confirms it."""
        if self.published or self.confirmed or self.corrected or self.origin or self.card:
            return True
        is_a_bare_name = self.left == (self.name,)
        return not (self.text or self.label or is_a_bare_name)

    @property
    def is_the_gms(self) -> bool:
        """Whether the GM has typed, reworded or confirmed it."""
        return self.corrected or self.reworded or self.confirmed

    @property
    def is_numbered_passive(self) -> bool:
        return self.name.startswith((MINION, RELENTLESS, HORDE))

    @property
    def is_stance(self) -> bool:
        return self.kind == "stance"

    @property
    def limit(self) -> tuple[int, Period]:
        """Its uses and when they come back. 0 is any number."""
        return next(((part.uses, part.per) for part in self.parts if part.uses), (0, "rest"))

    def as_new(self) -> "Ability":
        """As it joins a sheet: a stance is off, and it has the tokens that it starts with."""
        first = self.modifier(FIRST_TOKENS.name)
        return replace(self, on=not self.is_stance, tokens=int(first.amount) if first else 0)

    def modifier(self, stat: Stat) -> Modify | None:
        for part in self.parts:
            for effect in part.effects:
                if isinstance(effect, Modify) and effect.stat == stat:
                    return effect
        return None


class Condition(Value, frozen=True, cache_hash=True):
    """Vulnerable, a lasting bonus, a curse. `until` holds ends that woundmark sees, and any that need eyes."""

    name: str
    until: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    source: int = 0  # the id of whoever gave it
    tokens: int = 0
