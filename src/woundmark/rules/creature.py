"""A character or an adversary, and the hits that wait on it."""

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules.attack import Attack
from woundmark.rules.feature import Feature
from woundmark.rules.note import Note
from woundmark.rules.steps import Step
from woundmark.rules.values import Severity, Status, Thresholds, Track, TrackName, Value
from woundmark.text import clean, find, fold, in_range

UNCAPPED_HP = 1_000_000
_MOST_DAMAGE = 10 * limits.DICE * limits.SIDES


class Hit(Value, frozen=True):
    """Damage on its way to one creature. `type` is as people write it: `phy`, `fire`, `phy/mag`."""

    amount: int
    type: str | None = None
    direct: bool = False
    half: bool = False
    no_evasion: bool = False
    lose_slot: bool = False

    def __post_init__(self) -> None:
        in_range(self.amount, "Damage", 0, _MOST_DAMAGE)


class Waiting(Value, frozen=True):
    """A hit whose target still owes a choice."""

    hit: Hit
    id: int = 0
    # Set once a reduction has been rolled, since a roll is never thrown away.
    damage: int | None = None
    chosen: tuple[str, ...] = ()


class CharacterClass(Value, frozen=True):
    hp: int
    evasion: int
    name: str = ""


class Armor(Value, frozen=True):
    thresholds: tuple[Thresholds, ...]  # one, or one for each of the wearer's tiers
    slots: int | None = 0  # None if the wearer must say
    evasion: int = 0
    tier: int | None = None
    name: str = ""

    def __post_init__(self) -> None:
        in_range(len(self.thresholds), "The number of an armor's thresholds", 1)


class Build(Value, frozen=True):
    """What a creature's numbers come from. The last four are what its sheet adds to the rest."""

    character_class: CharacterClass | None = None
    armor: Armor | None = None
    shield: bool = False
    thresholds: Thresholds | None = None
    evasion: int | None = None
    slots: int = 0
    proficiency: int = 0


class Penalty(Value, frozen=True):
    text: str
    debility: str = ""  # the Aspect whose attacks it hinders

    @classmethod
    def of(cls, text: str | None, debility: str | None) -> "Penalty":
        aspect = "" if debility is None else fold(clean(debility, "An Aspect"))
        return cls(f"{aspect} debility" if text is None else clean(text, "A penalty", limits.LINE), aspect)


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
    features: tuple[Feature, ...] = ()
    attacks: tuple[Attack, ...] = ()  # the standard attack comes first

    adversary: bool = False
    death_moves: bool = False
    minion: int = 0
    horde: str = ""
    relentless: int = 1
    tier: int | None = None  # an adversary's; a character's follows from the level
    role: str = ""
    description: str = ""
    notes: tuple[Note, ...] = ()

    status: Status = "standing"
    scars: int = 0
    rounds_left: int | None = None
    penalties: tuple[Penalty, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    auto: bool = False  # makes the default choice without being asked

    id: int = 0  # given by a campaign
    hidden: bool = False
    benched: bool = False

    def __post_init__(self) -> None:
        if (self.status == "standing") != (self.hp.marked < self.hp.max):
            raise BadInput(f"{self.name} cannot be {self.status} with {self.hp.left} HP left.")
        if len(self.waiting) > limits.WAITING_HITS:
            raise OverLimit(f"{limits.WAITING_HITS} hits already wait on {self.name}. Settle those first.")

    @property
    def has_hp(self) -> bool:
        """False for a bare target, whose HP nobody gave."""
        return self.hp.max != UNCAPPED_HP

    @property
    def is_gone(self) -> bool:
        return self.status in ("dead", "retired")

    @property
    def is_fighting(self) -> bool:
        return self.status == "standing" and not self.benched

    @property
    def is_bloodied(self) -> bool:
        return 2 * self.hp.marked >= self.hp.max

    def track(self, name: TrackName) -> Track:
        return {"hp": self.hp, "stress": self.stress, "armor": self.armor}[name]

    def find_feature(self, name: str) -> int:
        return find(name, [feature.name for feature in self.features], "feature here called")

    def find_attack(self, name: str) -> int:
        return find(name, [attack.name or "standard" for attack in self.attacks], f"attack of {self.name} called")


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
