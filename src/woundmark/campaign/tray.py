"""The dice of one entry: typed or rolled, and kept so that the entry can be run again."""

from woundmark.campaign.entries import Effect
from woundmark.dice import RandomDice, Tabletop, TypedDice
from woundmark.errors import BadInput, NotAllowed

ANY_SIDES = 0


class Tray(Tabletop):
    """A roller that remembers."""

    def __init__(self, faces: str | tuple[int, ...] | None = None, seed: int | None = None) -> None:
        if faces is not None and seed is not None:
            raise BadInput("Give the faces of real dice or a seed, not both.")
        self.typed = faces is not None
        self.rolled: list[tuple[int, int]] = []
        self.aside: list[tuple[int, int]] = []
        self._given = None if faces is None else TypedDice(faces)
        self._random: RandomDice | None = None
        self._seed = seed

    @property
    def is_empty(self) -> bool:
        return self.typed and self._given is not None and self._given.is_empty

    def faces(self, count: int, sides: int) -> list[int]:
        faces = self._given.faces(count, sides) if self._given else self._roll(count, sides)
        self.rolled += [(sides, face) for face in faces]
        return faces

    def roll_instead(self, count: int, sides: int) -> list[int]:
        faces = self._roll(count, sides)
        self.aside += [(sides, face) for face in faces]
        return faces

    def _roll(self, count: int, sides: int) -> list[int]:
        self._random = self._random or RandomDice(self._seed)
        return self._random.faces(count, sides)

    def set_rest_aside(self) -> list[int]:
        """The damage dice that were listed with a miss. An undo or an amendment may yet turn it into a hit."""
        if self._given is None:
            return []
        rest = list(self._given.unused)
        self.rolled += [(ANY_SIDES, face) for face in rest]
        self._given.unused.clear()
        return rest

    def finish(self) -> None:
        if self._given and self._given.unused and not self.rolled:
            raise BadInput(
                "No dice are rolled here, so leave the faces out. A hit that waits takes its own when chosen."
            )
        if self._given:
            self._given.finish()


class SameDice(Tray):
    """The dice that an entry rolled the first time."""

    def __init__(self, effect: Effect) -> None:
        super().__init__(tuple(face for _, face in effect.dice))
        self.typed = effect.typed
        self._sides = [sides for sides, _ in effect.dice]
        self._aside = effect.aside

    def _roll(self, count: int, sides: int) -> list[int]:
        then = self._aside[len(self.aside) :][:count]
        if [each for each, _ in then] != [sides] * count:
            raise _new_die(sides)
        return [face for _, face in then]

    def faces(self, count: int, sides: int) -> list[int]:
        start = len(self.rolled)
        then = self._sides[start : start + count]
        if len(then) < count or not {sides, ANY_SIDES}.issuperset(then):
            raise _new_die(sides)
        return super().faces(count, sides)

    def finish(self) -> None:
        """Whoever runs the entry again judges any dice that are left over."""


class NoDice(Tray):
    """For a preview, which must not show a roll that will not be the real one."""

    class Needed(Exception):
        pass

    def _roll(self, count: int, sides: int) -> list[int]:
        raise self.Needed


def _new_die(sides: int) -> NotAllowed:
    return NotAllowed(f"It would roll a d{sides} that it did not roll then.")
