"""What a game offers by name: classes, ancestries, gear and presets."""

from woundmark.rules.model.values import Thresholds, Value
from woundmark.text import in_range


class CharacterClass(Value, frozen=True):
    hp: int
    evasion: int
    name: str = ""
    features: tuple[str, ...] = ()
    weapon: str = ""  # in hand while no other is


class Subclass(Value, frozen=True):
    of: str  # its class
    spellcast: str = ""
    features: tuple[str, ...] = ()  # its foundation
    specialization: tuple[str, ...] = ()
    mastery: tuple[str, ...] = ()
    each_level: str = ""  # what it has one more of at each level, which is also the group of those presets
    one_more: tuple[str, ...] = ()  # the features that give one more of that, each as often as it does


class Armor(Value, frozen=True):
    thresholds: tuple[Thresholds, ...]  # one, or one for each of the wearer's tiers
    slots: int | None = 0  # None if they depend on the wearer
    evasion: int = 0
    tier: int | None = None
    name: str = ""
    features: tuple[str, ...] = ()
    score: str = ""  # the amount that gives the slots that depend on the wearer

    def __post_init__(self) -> None:
        in_range(len(self.thresholds), "The number of an armor's thresholds", 1)


class Weapon(Value, frozen=True):
    name: str
    line: str  # its attack
    tier: int | None = None
    features: tuple[str, ...] = ()  # each the name of a preset, or a whole line
    secondary: bool = False  # it is made for the other hand


class Preset(Value, frozen=True):
    """An ability that can be given by name. A card with several `spells` has no line of its own."""

    name: str
    line: str = ""
    group: str = ""  # such as class, subclass, ancestry, card, consumable, beastform or gear
    of: str = ""  # the class, subclass, ancestry or domain
    level: int | None = None
    spells: tuple[str, ...] = ()
    is_spell: bool = False  # a domain card that is a spell or a grimoire

    @property
    def domain(self) -> str:
        return self.of if self.group == "card" else ""


class CompanionOption(Value, frozen=True):
    """What a ranger's companion can gain with a level."""

    name: str
    lines: tuple[str, ...]  # one for each time that it can be taken
    is_the_rangers: bool = False  # it goes on the ranger's sheet


class Book(Value, frozen=True):
    """Each table is keyed by the name in lower case."""

    classes: dict[str, CharacterClass]
    subclasses: dict[str, Subclass]
    ancestries: dict[str, tuple[str, ...]]
    armor: dict[str, Armor]
    weapons: dict[str, Weapon]
    presets: dict[str, Preset]
    communities: dict[str, tuple[str, ...]]
    transformations: dict[str, tuple[str, ...]]
    companion_options: dict[str, CompanionOption]
