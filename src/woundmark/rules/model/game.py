"""A game's data, and what a game supplies beyond it. No other module asks which game it is."""

from collections.abc import Sequence
from math import ceil, floor
from typing import TYPE_CHECKING, ClassVar, Literal

from woundmark.dice import Dice
from woundmark.errors import BadInput
from woundmark.rules.model.book import Book
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.hits import Check, Hit
from woundmark.rules.model.values import Thresholds, TrackName, Value
from woundmark.text import fold, quoted, unknown

if TYPE_CHECKING:
    from woundmark.rules.model.benchmarks import Benchmarks

Massive = Literal["off", "all", "characters"]  # who can take Massive damage


class Mechanics:
    """How a game reads its dice."""

    name: ClassVar[str]

    def stress_overflow(self, boxes: int) -> int:
        """The HP that it costs when this much Stress does not fit."""
        raise NotImplementedError

    def damage_dice(self, dice: Dice, advantage: int) -> Dice:
        """The damage dice as advantage leaves them, in the order rolled. Only the first pool may change in size."""
        return dice

    # Only a game whose data says `rolls_to_hit` needs the rest.

    def hit_dice(self, duality: bool, advantage: int) -> tuple[int, ...]:
        """The sides of each die in a roll to hit. Those for advantage come last."""
        raise NotImplementedError

    def read_hit_dice(self, faces: Sequence[int], duality: bool, advantage: int, modifier: int = 0) -> Check:
        """`faces` may end in an advantage die that does not count."""
        raise NotImplementedError


class Kind(Value, frozen=True):
    """What characters, adversaries or companions start with, and the sheet fields that they do not have."""

    hp: int | None = None
    stress: int = 0
    evasion: int | None = None
    hope: int = 0
    hope_slots: int = 0
    most: int | None = None  # boxes in a track
    unarmored: Thresholds = Thresholds()
    lacks: tuple[str, ...] = ()
    attack: str = ""  # the standard attack that it starts with


class Unarmed(Value, frozen=True):
    """How a character with no weapon attacks."""

    damage: str
    type: str
    traits: tuple[str, ...]  # the best of them counts


class RestMove(Value, frozen=True):
    track: TrackName | Literal["hope"]
    dice: str = ""  # none clears the whole track
    adds_tier: bool = False
    on_ally: bool = False
    together: int = 0  # what it gives instead when several characters take it


class Rest(Value, frozen=True):
    picks: int = 0
    moves: dict[str, RestMove] = {}  # noqa: RUF012 - msgspec copies an empty default
    long: bool = False
    clears_all: bool = False
    most_in_a_row: int = 0  # 0 is any number
    fear: str = ""  # the amount that the GM gains


class Rules(Value, frozen=True, dict=True):
    """The data that every rule reads. `Ruleset` adds the doors to them."""

    game: str
    types: tuple[str, ...]
    characters: Kind
    adversaries: Kind
    rests: dict[str, Rest]
    turns: tuple[Literal["spotlight", "rounds"], ...]  # for a forecast; the first is the default
    companions: Kind | None = None
    unarmed: Unarmed | None = None
    abbreviations: dict[str, str] = {}  # noqa: RUF012 - msgspec copies an empty default
    taken_as: dict[str, str] = {}  # noqa: RUF012 - the last word is the type that defenses see
    mixed_types: bool = False  # if not, each type in a hit meets its own defense
    rolls_to_hit: bool = False  # if not, Evasion comes off the damage
    full_stress_exposes: bool = False
    magic_saves: bool = False  # healing magic skips a death move
    most_fear: int = 0  # 0 in a game with none
    shield: int = 0
    levels: int = 0
    tiers: tuple[int, ...] = ()  # the first level of each
    advancements: int = 0  # to choose at each level
    massive: Massive = "off"
    halves: Literal["up", "down"] = "up"
    vulnerability: float = 2.0
    house: str = ""  # the TOML text of the house rules

    @property
    def mechanics(self) -> Mechanics:
        raise NotImplementedError

    @property
    def book(self) -> Book:
        raise NotImplementedError

    @property
    def benchmarks(self) -> "Benchmarks":
        raise NotImplementedError

    @property
    def has_armor_slots(self) -> bool:
        return "armor_slots" not in self.characters.lacks

    def tier_at(self, level: int) -> int:
        return sum(level >= start for start in self.tiers)

    def kind(self, creature: Creature) -> Kind:
        if creature.is_companion and self.companions:
            return self.companions
        return self.adversaries if creature.adversary else self.characters

    def has_attack(self, creature: Creature) -> bool:
        """Whether it has a standard attack, if only an unarmed one."""
        return creature.standard is not None or (self.unarmed is not None and creature.is_character)

    def evasion_word(self, creature: Creature) -> str:
        return "Difficulty" if creature.adversary and self.rolls_to_hit else "Evasion"

    def halve(self, damage: int) -> int:
        return (damage + (self.halves == "up")) // 2

    def amplify(self, damage: int) -> int:
        """Apply vulnerability. A fraction rounds as halves do."""
        return (ceil if self.halves == "up" else floor)(round(damage * self.vulnerability, 6))

    def takes_massive(self, creature: Creature) -> bool:
        return self.massive == "all" or (self.massive == "characters" and not creature.adversary)

    def massive_threshold(self, creature: Creature, thresholds: Thresholds | None = None) -> int | None:
        """From its own thresholds, unless others are given."""
        severe = (thresholds or creature.thresholds).severe
        return 2 * severe if severe and self.takes_massive(creature) else None

    def is_type(self, word: str) -> bool:
        return word in self.types or word in self.abbreviations or word in self.taken_as

    def spelled(self, text: str) -> tuple[str, ...]:
        """The types in `phy/mag`, each under its full name."""
        kinds: dict[str, None] = {}
        for word in text.split("/"):
            kind = self.abbreviations.get(word := word if word in self.abbreviations else fold(word), word)
            if kind not in self.types and kind not in self.taken_as:
                raise unknown("damage type", word, self.types)
            kinds[kind] = None
        if len(kinds) > 1 and not self.mixed_types:
            raise BadInput(
                f"A hit in the {self.game} game has one type for each amount, not {quoted(text)}. "
                f'Write it as "8 {self.types[0]} + 4 {self.types[-1]}".'
            )
        return tuple(kinds)

    def seen_types(self, text: str | None) -> tuple[str, ...]:
        """The types that defenses see."""
        if not text:
            return ()
        return tuple([self.taken_as[k].split()[-1] if k in self.taken_as else k for k in self.spelled(text)])

    def defense_type(self, word: str) -> str:
        kind = self.spelled(word)[0]
        if kind in self.taken_as:
            raise BadInput(f"{kind.title()} is taken as {self.taken_as[kind]}, so defend against that type.")
        return kind

    def check_hit(self, hit: Hit) -> tuple[str, ...]:
        """The types that defenses see, or a refusal of what this game does not have."""
        if (hit.direct or hit.lose_slot) and not self.has_armor_slots:
            what = "direct damage" if hit.direct else "attack that destroys one"
            raise BadInput(f"The {self.game} game has no Armor Slots, and so no {what}.")
        if hit.no_evasion and self.rolls_to_hit:
            raise BadInput(f"Evasion never comes off the damage in the {self.game} game. Leave that option out.")
        if hit.shares:
            return tuple([kind for _, type in hit.shares for kind in self.seen_types(type)])
        return self.seen_types(hit.type)
