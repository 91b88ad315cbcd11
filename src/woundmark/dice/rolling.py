"""Rolling dice, with faces that come from a generator or from the table."""

from collections.abc import Iterable
from math import floor
from typing import Protocol

from msgspec import Struct

from woundmark import limits
from woundmark.dice.notation import Dice, parse
from woundmark.errors import BadInput
from woundmark.text import counted, in_range, whole


class Roller(Protocol):
    """Where faces come from."""

    @property
    def typed(self) -> bool:
        """Whether the faces lie on the table, so that a refusal loses no roll."""

    def faces(self, count: int, sides: int) -> list[int]: ...


class RandomDice:
    """Dice that woundmark rolls. The same seed gives the same faces, on every Python version."""

    typed = False

    def __init__(self, seed: int | None = None) -> None:
        from random import Random

        self._random = Random(seed).random

    def faces(self, count: int, sides: int) -> list[int]:
        if count == 1:
            return [floor(self._random() * sides) + 1]
        faces = []
        while count > 0:  # the quickest loop, and a forecast rolls millions
            faces.append(floor(self._random() * sides) + 1)
            count -= 1
        return faces


class Tabletop:
    """A roller whose faces can run out."""

    @property
    def is_empty(self) -> bool:
        raise NotImplementedError

    def roll_instead(self, count: int, sides: int) -> list[int]:
        """For dice that need not have been listed."""
        return RandomDice().faces(count, sides)


class TypedDice(Tabletop):
    """The faces of real dice, in the order rolled: `TypedDice([7, 3])` or `TypedDice("7,3")`."""

    typed = True

    def __init__(self, faces: str | Iterable[int]) -> None:
        if isinstance(faces, str):
            faces = [whole(face, "A face", 1, limits.SIDES) for face in faces.replace(",", " ").split()]
        self.unused = [in_range(face, "A face", 1, limits.SIDES) for face in faces]
        self._given = len(self.unused)

    @property
    def is_empty(self) -> bool:
        return not self.unused

    def faces(self, count: int, sides: int, purpose: str = "") -> list[int]:
        used = self._given - len(self.unused)
        taken, self.unused = self.unused[:count], self.unused[count:]
        for place, face in enumerate(taken, used + 1):
            if not 1 <= face <= sides:
                which = f" Face {place} of those given is for: {purpose}." if purpose else ""
                raise BadInput(f"A d{sides} cannot show {face}.{which} Give the faces in the order rolled.")
        if len(taken) < count:
            missing = f"{count - len(taken)}d{sides}"
            raise BadInput(f"Too few faces: after the {self._given} given, {missing} is still to be rolled.")
        return taken

    def finish(self) -> None:
        """Refuse faces that nothing used."""
        if self.unused:
            used = counted(self._given - len(self.unused), "die was", "dice were")
            raise BadInput(f"Too many faces: {used} rolled here. Leave out {str(self.unused)[1:-1]}.")


class Roll(Struct, frozen=True):
    dice: Dice
    faces: list[list[int]]  # for each pool, in the order rolled
    total: int

    def __str__(self) -> str:
        """Such as `2d8 [3, 7] + 1 = 11`."""
        if not self.faces:
            return str(self.total)
        pools = zip(self.dice.pools, self.faces, strict=True)
        terms = [f"{'+' if pool.sign > 0 else '−'} {pool} {faces}" for pool, faces in pools]
        if bonus := self.dice.bonus:
            terms.append(f"{'+' if bonus > 0 else '−'} {abs(bonus)}")
        return f"{' '.join(terms).removeprefix('+ ')} = {self.total}"


def roll(dice: Dice | str, roller: Roller | None = None) -> Roll:
    if isinstance(dice, str):
        dice = parse(dice)
    draw = (roller or RandomDice()).faces
    total, shown = dice.bonus, []
    for pool in dice.pools:
        faces = draw(pool.count, pool.sides)
        shown.append(faces)
        if pool.keep < pool.count:
            faces = sorted(faces)[: pool.keep] if pool.lowest else sorted(faces)[-pool.keep :]
        total += pool.sign * sum(faces)
    return Roll(dice, shown, total)
