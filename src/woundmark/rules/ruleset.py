"""A game as a value: frozen data that a campaign can store, and the door to every rule."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Literal, TypedDict, Unpack

from woundmark.errors import BadInput
from woundmark.rules import (
    attacking,
    building,
    by_hand,
    death,
    derived,
    featuring,
    games,
    hits,
    recovery,
    tracks,
)
from woundmark.rules.creature import Armor, CharacterClass, Creature, Hit
from woundmark.rules.game import Game
from woundmark.rules.recovery import Rest
from woundmark.rules.sheet import Sheet
from woundmark.rules.values import Thresholds, Value
from woundmark.text import find, fold, quoted, unknown

Massive = Literal["off", "all", "characters"]  # who can take Massive damage


class Kind(Value, frozen=True):
    """What characters, or adversaries, start with, and the sheet fields that they do not have."""

    hp: int | None = None
    stress: int = 0
    evasion: int | None = None
    hope: int = 0
    hope_slots: int = 0
    most: int | None = None  # boxes in a track
    unarmored: Thresholds = Thresholds()
    lacks: tuple[str, ...] = ()


class Numbers(TypedDict, total=False):
    """The everyday fields of a `Sheet`, as keywords. `Ruleset.creature` takes a whole one."""

    level: int
    armor: str
    shield: bool
    thresholds: str
    hp: int
    stress: int
    hope: int
    armor_slots: int
    evasion: int
    resist: Sequence[str]
    immune: Sequence[str]
    vulnerable_to: Sequence[str]
    reduce: int | str
    features: Sequence[str]
    attack: str
    to_hit: int | str
    aspect: str
    extra_attacks: Sequence[str]
    death_moves: bool
    minion: int
    horde: str
    relentless: int
    auto: bool


class Ruleset(Value, frozen=True):
    game: str
    types: tuple[str, ...]
    characters: Kind
    adversaries: Kind
    rests: dict[str, Rest]
    turns: tuple[Literal["spotlight", "rounds"], ...]  # for a forecast; the first is the default
    classes: dict[str, CharacterClass] = {}  # noqa: RUF012 - msgspec copies an empty default
    armor: dict[str, Armor] = {}  # noqa: RUF012
    presets: dict[str, str] = {}  # noqa: RUF012
    abbreviations: dict[str, str] = {}  # noqa: RUF012
    taken_as: dict[str, str] = {}  # noqa: RUF012 - the last word is the type that defenses see
    mixed_types: bool = False
    rolls_to_hit: bool = False  # if not, Evasion comes off the damage
    full_stress_exposes: bool = False
    magic_saves: bool = False  # healing magic skips a death move
    shield: int = 0
    levels: int = 0
    tiers: tuple[int, ...] = ()  # the first level of each
    massive: Massive = "off"
    halves: Literal["up", "down"] = "up"
    vulnerability: float = 2.0

    # Each rule is a function that takes the ruleset first, which makes it a method here.
    creature = building.create
    target = building.target
    edit = building.edit
    verified = building.verified
    tier = derived.tier
    proficiency = derived.proficiency
    resolve = hits.resolve
    deliver = hits.deliver
    question = hits.question
    choose = hits.choose
    settle_waiting = hits.settle_waiting
    attack = attacking.attack
    attack_of = attacking.attack_of
    mark = tracks.mark
    heal = tracks.heal
    add_feature = featuring.add_feature
    remove_feature = featuring.remove_feature
    switch_feature = featuring.switch_feature
    death_move = death.death_move
    rest = recovery.rest
    level_up = recovery.level_up
    overrule = by_hand.overrule
    change_hope = staticmethod(tracks.change_hope)
    stabilize = staticmethod(death.stabilize)
    end_round = staticmethod(death.end_round)

    def character(self, name: str, character_class: str | None = None, **numbers: Unpack[Numbers]) -> Creature:
        return self.creature(Sheet(name, character_class, **numbers))

    def adversary(self, name: str, *, difficulty: int | None = None, **numbers: Unpack[Numbers]) -> Creature:
        if difficulty is not None and numbers.setdefault("evasion", difficulty) != difficulty:
            raise BadInput("Difficulty is an adversary's Evasion. Give one or the other.")
        return self.creature(Sheet(name, adversary=True, **numbers))

    @property
    def mechanics(self) -> Game:
        return games.named(self.game)

    @property
    def has_armor_slots(self) -> bool:
        return "armor_slots" not in self.characters.lacks

    def kind(self, creature: Creature) -> Kind:
        return self.adversaries if creature.adversary else self.characters

    def evasion_word(self, creature: Creature) -> str:
        return "Difficulty" if creature.adversary and self.rolls_to_hit else "Evasion"

    def halve(self, damage: int) -> int:
        return (damage + (self.halves == "up")) // 2

    def amplify(self, damage: int) -> int:
        """Apply vulnerability. A fraction rounds as halves do."""
        return (ceil if self.halves == "up" else floor)(round(damage * self.vulnerability, 6))

    def massive_threshold(self, creature: Creature) -> int | None:
        applies = self.massive == "all" or (self.massive == "characters" and not creature.adversary)
        return 2 * creature.thresholds.severe if applies and creature.thresholds.severe else None

    def find_armor(self, name: str) -> Armor | None:
        """None is no armor."""
        names = [*self.armor, "none"]
        typed = fold(name) if fold(name) in names else fold(name).removesuffix(" armor").removesuffix(" armour")
        return self.armor.get(typed if typed in names else names[find(typed, names, "armor")])

    def spelled(self, text: str) -> tuple[str, ...]:
        """The types in `phy/mag`, each under its full name."""
        kinds: dict[str, None] = {}
        for word in text.split("/"):
            kind = self.abbreviations.get(word := word if word in self.abbreviations else fold(word), word)
            if kind not in self.types and kind not in self.taken_as:
                raise unknown("damage type", word, self.types)
            kinds[kind] = None
        if len(kinds) > 1 and not self.mixed_types:
            raise BadInput(f"A hit in the {self.game} game has one type, not {quoted(text)}.")
        return tuple(kinds)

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
        if hit.type is None:
            return ()
        return tuple([self.taken_as[k].split()[-1] if k in self.taken_as else k for k in self.spelled(hit.type)])
