"""What many fights came to. Every figure is a whole number, so that their order cannot change a sum."""

from math import sqrt

from msgspec import Struct, field

Z = 1.96  # 95% confidence


class Losses(Struct):
    """One character's."""

    drops: int = 0
    hp: int = 0
    stress: int = 0
    slots: int = 0

    def add(self, other: "Losses") -> None:
        self.drops += other.drops
        self.hp += other.hp
        self.stress += other.stress
        self.slots += other.slots


class PartyLeft(Struct):
    """What the party has left between them, and the GM's Fear."""

    standing: int = 0
    hp: int = 0
    slots: int = 0
    stress: int = 0
    hope: int = 0
    fear: int = 0

    def add(self, other: "PartyLeft") -> None:
        self.standing += other.standing
        self.hp += other.hp
        self.slots += other.slots
        self.stress += other.stress
        self.hope += other.hope
        self.fear += other.fear


class Ending(Struct):
    """How one fight ended, or one day."""

    won: bool
    unfinished: bool
    turns: int  # the characters'
    fear: int
    losses: list[Losses]

    @property
    def has_drop(self) -> bool:
        return any(each.drops for each in self.losses)

    @property
    def boxes(self) -> int:
        """The HP and Armor Slots that it took."""
        return sum([each.hp + each.slots for each in self.losses])

    def followed_by(self, later: "Ending") -> "Ending":
        losses = [
            Losses(max(old.drops, new.drops), old.hp + new.hp, old.stress + new.stress, old.slots + new.slots)
            for old, new in zip(self.losses, later.losses, strict=True)
        ]
        return Ending(later.won, later.unfinished, self.turns + later.turns, self.fear + later.fear, losses)


class Tally(Struct):
    """In a day, each of `fights` is one playing of the whole day, and `day` has a tally for each fight in it."""

    fights: int = 0
    wins: int = 0
    drops: int = 0
    unfinished: int = 0
    turns: int = 0
    fear: int = 0
    boxes: int = 0
    boxes_squared: int = 0
    losses: list[Losses] = field(default_factory=list)
    harm: dict[str, int] = field(default_factory=dict)  # the HP that the party lost, by "owner: ability"
    used: set[str] = field(default_factory=set)
    day: list["Tally"] = field(default_factory=list)
    before: PartyLeft = field(default_factory=PartyLeft)  # a fight of a day
    # A what-if's figures, each times that of the same dice with nothing changed.
    shared_wins: int = 0
    shared_drops: int = 0
    shared_boxes: int = 0

    def count(self, ending: Ending) -> None:
        boxes = ending.boxes
        self.fights += 1
        self.wins += ending.won
        self.drops += ending.has_drop
        self.unfinished += ending.unfinished
        self.turns += ending.turns
        self.fear += ending.fear
        self.boxes += boxes
        self.boxes_squared += boxes * boxes
        self._add_losses(ending.losses)

    def compare(self, ending: Ending, unchanged: Ending) -> None:
        self.shared_wins += ending.won and unchanged.won
        self.shared_drops += ending.has_drop and unchanged.has_drop
        self.shared_boxes += ending.boxes * unchanged.boxes

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.drops += other.drops
        self.unfinished += other.unfinished
        self.turns += other.turns
        self.fear += other.fear
        self.boxes += other.boxes
        self.boxes_squared += other.boxes_squared
        self.shared_wins += other.shared_wins
        self.shared_drops += other.shared_drops
        self.shared_boxes += other.shared_boxes
        self.before.add(other.before)
        self._add_losses(other.losses)
        for name, hp in other.harm.items():
            self.harm[name] = self.harm.get(name, 0) + hp
        self.used |= other.used
        if not self.day:
            self.day = [Tally() for _ in other.day]
        for own, others in zip(self.day, other.day, strict=False):
            own.add(others)

    def _add_losses(self, losses: list[Losses]) -> None:
        if not self.losses:
            self.losses = [Losses() for _ in losses]
        for own, more in zip(self.losses, losses, strict=False):
            own.add(more)

    def mean(self, total: int) -> float:
        return total / self.fights if self.fights else 0.0

    @property
    def win(self) -> float:
        return self.mean(self.wins)

    @property
    def any_drop(self) -> float:
        return self.mean(self.drops)

    def cost(self, full: int) -> float:
        """As a share of the party's `full` HP and Armor Slots. A fight in which they heal more costs nothing."""
        return max(0.0, self.mean(self.boxes) / full)

    def cost_margin(self, full: int) -> float:
        return self.margin_of(self.mean(self.boxes_squared) - self.mean(self.boxes) ** 2) / full

    def chance_margin(self, count: int) -> float:
        """Agresti and Coull's, so that it is never 0."""
        chance = (count + 2) / (self.fights + 4)
        return Z * sqrt(chance * (1 - chance) / (self.fights + 4))

    @property
    def margin(self) -> float:
        """The larger, of a win's and a drop's."""
        return max(self.chance_margin(self.wins), self.chance_margin(self.drops))

    def margin_of(self, variance: float) -> float:
        """That of a mean over these fights."""
        return Z * sqrt(max(0.0, variance) / max(1, self.fights - 1))
