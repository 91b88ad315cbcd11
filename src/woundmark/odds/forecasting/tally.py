"""What many fights came to. Every figure is a whole number, so that their order cannot change a sum."""

from math import sqrt
from operator import add

from msgspec import Struct, field

Z = 1.96  # 95% confidence


class Tally(Struct):
    fights: int = 0
    wins: int = 0
    drops: int = 0
    unfinished: int = 0
    turns: int = 0  # the characters'
    fear: int = 0
    # For each character in turn: drops, and the HP, Stress and Armor Slots lost.
    losses: list[int] = field(default_factory=list)
    harm: dict[str, int] = field(default_factory=dict)  # the HP that the party lost, by "owner: ability"
    used: set[str] = field(default_factory=set)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.drops += other.drops
        self.unfinished += other.unfinished
        self.turns += other.turns
        self.fear += other.fear
        self.add_losses(other.losses)
        for name, hp in other.harm.items():
            self.harm[name] = self.harm.get(name, 0) + hp
        self.used |= other.used

    def add_losses(self, losses: list[int]) -> None:
        self.losses = list(map(add, self.losses, losses)) if self.losses else losses

    @property
    def spread(self) -> float:
        """The larger variance, of a win and of a drop. Agresti and Coull's, so that it is never 0."""
        chances = [(count + 2) / (self.fights + 4) for count in (self.wins, self.drops)]
        return max(chance * (1 - chance) for chance in chances)

    @property
    def margin(self) -> float:
        return Z * sqrt(self.spread / (self.fights + 4))
