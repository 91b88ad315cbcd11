"""The dice of one entry: typed or rolled, and kept so that the entry can be run again."""

from woundmark.campaign.entries import Effect
from woundmark.dice import RandomDice, Roller, TypedDice
from woundmark.errors import BadInput, NotAllowed

ANY_SIDES = 0


class Tray:
    """A roller that remembers."""

    def __init__(self, faces: str | tuple[int, ...] | None = None, seed: int | None = None) -> None:
        if faces is not None and seed is not None:
            raise BadInput("Give the faces of real dice or a seed, not both.")
        self.typed = faces is not None
        self.rolled: list[tuple[int, int]] = []
        self._given = None if faces is None else TypedDice(faces)
        self._source: Roller | None = self._given
        self._seed = seed

    def faces(self, count: int, sides: int) -> list[int]:
        self._source = self._source or RandomDice(self._seed)
        faces = self._source.faces(count, sides)
        self.rolled += [(sides, face) for face in faces]
        return faces

    def ignore_rest(self) -> None:
        """After a miss, the damage dice that were rolled along with it mean nothing."""
        if self._given:
            self.rolled += [(ANY_SIDES, face) for face in self._given.unused]  # an undo may yet turn it into a hit
            self._given.unused.clear()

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

    def faces(self, count: int, sides: int) -> list[int]:
        start = len(self.rolled)
        then = self._sides[start : start + count]
        if len(then) < count or not {sides, ANY_SIDES}.issuperset(then):
            raise NotAllowed(f"It would roll a d{sides} that it did not roll then.")
        return super().faces(count, sides)

    def finish(self) -> None:
        if self._given and self._given.unused:
            raise NotAllowed("It would roll fewer dice than it did then.")


class NoDice(Tray):
    """For a preview, which must not show a roll that will not be the real one."""

    class Needed(Exception):
        pass

    def faces(self, count: int, sides: int) -> list[int]:
        raise self.Needed
