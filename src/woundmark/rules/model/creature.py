"""A character, a companion, an adversary or an environment."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.book import Armor, CharacterClass
from woundmark.rules.model.hits import Waiting
from woundmark.rules.model.parts import Damage, Stat
from woundmark.rules.model.steps import Step
from woundmark.rules.model.values import Severity, Status, Thresholds, Track, TrackName, Value
from woundmark.text import clean, find, fold

UNCAPPED_HP = 1_000_000
ROLES = ("bruiser", "horde", "leader", "minion", "ranged", "skulk", "social", "solo", "standard", "support")


class Build(Value, frozen=True):
    """What a creature's numbers come from. From `thresholds` on, they are what its sheet adds to the rest."""

    character_class: CharacterClass | None = None
    subclass: str = ""
    ancestry: str = ""
    community: str = ""
    transformation: str = ""
    spellcast: str = ""  # the trait
    weapon: str = ""
    secondary: str = ""
    armor: Armor | None = None
    shield: bool = False
    thresholds: Thresholds | None = None
    evasion: int | None = None
    slots: int = 0
    proficiency: int = 0
    traits: tuple[tuple[str, int], ...] = ()


class Penalty(Value, frozen=True):
    text: str
    debility: str = ""  # the Aspect whose attacks it hinders

    @classmethod
    def of(cls, text: str | None, debility: str | None) -> "Penalty":
        aspect = "" if debility is None else fold(clean(debility, "An Aspect"))
        return cls(f"{aspect} debility" if text is None else clean(text, "A penalty", limits.LINE), aspect)


class Offer(Value, frozen=True):
    """A reaction, or a defense of an ally, that its owner may now use. It remembers what caused it."""

    name: str
    part: int = 0  # which of the ability's parts
    target: int = 0
    hp: int = 0  # that the cause dealt
    compulsory: bool = False
    amends: bool = False
    cause: int = 0  # the entry whose action made it, which is also the id of that action's hits
    overtaken: bool = False  # a later action has come, so one that amends lasts only while its hit waits
    damage: int = 0  # that the cause dealt, if the reaction reads that


class Creature(Value, frozen=True):
    """Make one with `Ruleset.character`, `.adversary` or `.creature`, which keep its numbers in step."""

    name: str
    hp: Track
    stress: Track = Track()
    armor: Track = Track()
    hope: Track = Track()
    thresholds: Thresholds = Thresholds()
    evasion: int | None = None
    level: int | None = None
    build: Build = Build()
    abilities: tuple[Ability, ...] = ()  # the standard attack comes first

    adversary: bool = False
    environment: bool = False  # an adversary with no HP
    companion_of: str = ""  # its ranger's name. A companion has no HP, and is "defeated" while out of the scene.
    death_moves: bool = False
    tier: int | None = None  # an adversary's; a character's follows from the level
    role: str = ""
    description: str = ""

    status: Status = "standing"
    scars: int = 0
    rounds_left: int | None = None
    penalties: tuple[Penalty, ...] = ()
    conditions: tuple[Condition, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    offers: tuple[Offer, ...] = ()
    tag_teamed: bool = False  # this session
    auto: bool = False  # makes the default choice without being asked

    id: int = 0  # given by a scene
    place: int = 0  # in a campaign, orders the scene. One that an earlier format stored has none, and goes by its id.
    hidden: bool = False
    benched: bool = False

    source: str = ""  # the library creature that it is a copy of
    sources: tuple[str, ...] = ()  # the book that its stat block names, and the file that it was imported from
    printed_name: str = ""  # what it was called before a rename
    original: "Creature | None" = None  # as its file or its source had it, once the GM has changed something

    def __post_init__(self) -> None:
        has_a_reason_to_stand = self.hp.marked < self.hp.max or self.environment
        if (self.status == "standing") != has_a_reason_to_stand and not self.is_companion:
            raise BadInput(f"{self.name} cannot be {self.status} with {self.hp.left} HP left.")
        if len(self.waiting) > limits.WAITING_HITS:
            raise OverLimit(f"{limits.WAITING_HITS} hits already wait on {self.name}. Settle those first.")

    @property
    def has_hp(self) -> bool:
        """False for a bare target, whose HP nobody gave."""
        return self.hp.max != UNCAPPED_HP

    @property
    def is_companion(self) -> bool:
        return bool(self.companion_of)

    @property
    def is_character(self) -> bool:
        return not (self.adversary or self.companion_of)

    def is_companion_of(self, ranger: "Creature") -> bool:
        return self.is_companion and ranger.is_character and fold(self.companion_of) == fold(ranger.name)

    @property
    def ref(self) -> str:
        """A name for it that cannot come to mean anyone else."""
        return f"#{self.id}"

    @property
    def is_gone(self) -> bool:
        return self.status in ("dead", "retired")

    @property
    def is_fighting(self) -> bool:
        return self.status == "standing" and not (self.benched or self.environment)

    @property
    def is_secret(self) -> bool:
        """A benched adversary is a later foe, and so a surprise."""
        return self.adversary and (self.hidden or self.benched)

    @property
    def is_bloodied(self) -> bool:
        return 2 * self.hp.marked >= self.hp.max

    @property
    def kind_name(self) -> str:
        """Its name without the number that tells copies apart."""
        return re.sub(r"\s*\d+$", "", self.name) or self.name

    @property
    def role_name(self) -> str:
        """Such as "horde", for a role of "Horde (3/HP)". With no role, its Minion or Horde feature says."""
        if role := self.role.lower().partition("(")[0].strip():
            return role
        return "minion" if self.minion else "horde" if self.horde else ""

    @property
    def name_in_text(self) -> str:
        """What its features' text calls it, whatever it is called now."""
        return self.printed_name or self.source or self.kind_name

    @property
    def standard(self) -> Ability | None:
        return self.abilities[0] if self.abilities and self.abilities[0].origin == "standard" else None

    @property
    def deals_damage(self) -> bool:
        """Whether its standard attack does. Some only cost their target Stress."""
        effects = self.standard.main.every_effect() if self.standard else []
        return any(isinstance(effect, Damage) for effect in effects)

    @property
    def attacks(self) -> list[Ability]:
        """Every ability that is a roll against a target, with the standard attack first."""
        return [a for a in self.abilities if any(part.kind == "action" and part.is_attack for part in a.parts)]

    @property
    def minion(self) -> int:
        return self._number("minion")

    @property
    def relentless(self) -> int:
        return self._number("actions") or 1

    @property
    def horde(self) -> str:
        """The dice that it deals once it is bloodied."""
        weaker = (a.modifier("instead") for a in self.abilities if a.name.startswith("Horde"))
        return next((" ".join([found.amount, *found.words]) for found in weaker if found), "")

    def with_build(self, **changes: Any) -> "Creature":
        """Its numbers are not yet in step with these."""
        return replace(self, build=replace(self.build, **changes))

    def track(self, name: TrackName) -> Track:
        return {"hp": self.hp, "stress": self.stress, "armor": self.armor}[name]

    def find_ability(self, name: str) -> int:
        """Its place. A standard attack gives way to a feature of the same name."""
        names = [ability.name for ability in self.abilities]
        if self.standard and fold(names[0]) in map(fold, names[1:]):
            names[0] = "standard"
        elif self.standard and fold(name) == "standard":
            return 0
        return find(name, names, f"ability of {self.name} called")

    def _number(self, stat: Stat) -> int:
        """0 also if it is no plain number, and so is known only in a fight."""
        found = (ability.modifier(stat) for ability in self.abilities if ability.on)
        return next((int(modifier.amount) for modifier in found if modifier and modifier.amount.isdigit()), 0)


class Outcome(Value, frozen=True):
    """A creature after something happened to it, and the steps that explain it."""

    target: Creature
    steps: tuple[Step, ...] = ()
    # Of a hit: the damage after reductions, and its severity before any step down.
    damage: int = 0
    severity: Severity = Severity.NONE
    hp_lost: int = 0
    extra_minions: int = 0
    waits: bool = False


def copy_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names for more copies of a creature, numbered on from those that are `taken`."""
    copies = [re.fullmatch(rf"{re.escape(fold(name))}(?: ([0-9]+))?", fold(other)) for other in taken]
    last = max((int(copy[1] or 1) for copy in copies if copy), default=0)
    return [clean(f"{name} {last + n}") for n in range(1, count + 1)] if last + count > 1 else [name] * count
