"""A hit, the hit that waits, and what it asks."""

from woundmark import limits
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.action import Action
from woundmark.rules.model.parts import AnyEffect
from woundmark.rules.model.values import Severity, Value
from woundmark.text import in_range

_MOST_DAMAGE = 100 * limits.DICE * limits.SIDES


class Check(Value, frozen=True, gc=False):
    """An action or reaction roll."""

    total: int
    critical: bool = False
    hope: bool = False
    fear: bool = False
    faces: tuple[int, ...] = ()

    @property
    def is_only_called(self) -> bool:
        """A critical whose total nobody gave."""
        return self.critical and not (self.total or self.faces)


class Hit(Value, frozen=True, cache_hash=True):
    """Damage on its way to one creature. `type` is as people write it: `phy`, `fire`, `phy/mag`."""

    amount: int
    type: str | None = None
    direct: bool = False
    half: bool = False
    no_evasion: bool = False
    lose_slot: bool = False
    severity: Severity | None = None  # fixed, whatever the amount
    least: Severity | None = None
    shares: tuple[tuple[int, str], ...] = ()  # in a game where each type meets its own defense: how much is of each

    def __post_init__(self) -> None:
        in_range(self.amount, "Damage", 0, _MOST_DAMAGE)

    @property
    def can_be_evaded(self) -> bool:
        """In a game where Evasion comes off the damage."""
        return not self.no_evasion and self.severity is None


class Rider(Value, frozen=True):
    """An effect that follows a hit once it settles."""

    owner: int
    ability: str
    effect: AnyEffect


class Receipt(Value, frozen=True):
    """What was paid for a success, and comes back if the hit is dodged after all."""

    owner: int
    ability: str
    stress: int = 0
    armor: int = 0
    hp: int = 0
    hope: int = 0  # or an adversary's Fear
    tokens: int = 0
    uses: int = 0
    die: int = 0  # the face of a kept one
    tokens_of: str = ""  # if they were another ability's


class HitCause(Value, frozen=True):
    """What a waiting hit remembers of the action that dealt it."""

    actor: int = 0
    ability: str = ""
    tags: tuple[str, ...] = ()  # what sort of action it was, as tests ask
    check: Check | None = None
    margin: int | None = None  # by how much the roll passed the target's Evasion
    passed: bool = False  # the target's reaction roll
    spent: int = 0
    hits: int = 0
    riders: tuple[Rider, ...] = ()
    done: tuple[str, ...] = ()  # what happens once an action, and has
    part: int = 0  # which of the ability's parts
    receipts: tuple[Receipt, ...] = ()


class Waiting(Value, frozen=True):
    """A hit whose target still owes a choice."""

    hit: Hit
    id: int = 0
    # Set once a reduction has been rolled, since a roll is never thrown away.
    damage: int | None = None
    chosen: tuple[str, ...] = ()
    cause: HitCause = HitCause()
    eased: tuple[Condition, ...] = ()  # defenses already paid for, which count for this hit alone
    action: Action | None = None  # in a campaign, what dealt it, which can be amended for as long as it waits


class Answer(Value, frozen=True):
    """A player's choice. With no `slots`, they are still to be decided if a reduction is rolled."""

    slots: int | None = None
    use: tuple[str, ...] = ()
    blind: bool = False  # given before woundmark rolled, so a feature that proves useless is not an error


class Option(Value, frozen=True):
    """One answer to a hit, and the HP that it costs. `least` and `most` differ if dice are still to roll."""

    slots: int
    use: tuple[str, ...]
    least: int
    most: int
    rolls: bool = False


class Question(Value, frozen=True):
    """What a waiting hit asks. The first option is to decline."""

    hit: Hit
    id: int
    damage: int | None  # None while a reduction is still to be rolled
    severity: Severity | None
    options: tuple[Option, ...]
    most_slots: int
    features: tuple[str, ...]  # each that is worth offering
