"""The dice of one entry: typed or rolled, and kept so that the entry can be run again."""

from woundmark.campaign.entries import EntryEffect
from woundmark.dice import RandomDice, Roller, TypedDice
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.model.rolls import NamedDice, NamedRoll

ANY_SIDES = 0


Faces = str | tuple[int, ...]


class EntryDice(NamedDice):
    """A roller that remembers each die's sides and face. With `source`, the faces come from that."""

    def __init__(
        self, faces: Faces | dict[str, Faces] | None = None, seed: int | None = None, source: Roller | None = None
    ) -> None:
        self.by_roll: dict[str, list[int]] = {}  # any roll that is left out is rolled
        if isinstance(faces, dict):
            self.by_roll, faces = {key: TypedDice(given).unused for key, given in faces.items() if given}, None
        if faces is not None and seed is not None:
            raise BadInput("Give the faces of real dice or a seed, not both.")
        self.typed = faces is not None
        self.rolled: list[tuple[int, int]] = []
        self.aside: list[tuple[int, int]] = []  # those that were not among the typed faces
        self._given = None if faces is None else TypedDice(faces)
        self._source = source
        self._seed = seed
        self.only_for: set[int] | None = None  # a player's faces are for the party's rolls alone

    @property
    def is_empty(self) -> bool:
        return self.typed and self._given is not None and self._given.is_empty

    def faces(self, count: int, sides: int) -> list[int]:
        faces = self._given.faces(count, sides) if self._given else self._roll(count, sides)
        self.rolled += [(sides, face) for face in faces]
        return faces

    def expect(self, roll: NamedRoll) -> None:
        if isinstance(self._source, NamedDice):
            self._source.expect(roll)

    def faces_for(self, roll: NamedRoll, count: int, sides: int) -> list[int]:
        if isinstance(self._source, NamedDice):
            faces = self._source.faces_for(roll, count, sides)
        elif (self.typed or self.by_roll) and self._is_the_gms(roll):
            faces = self._roll(count, sides)
        else:
            given = self.by_roll.get(roll.key, [])
            faces = TypedDice(given[:count]).faces(len(given[:count]), sides)
            del given[:count]
        self.rolled += [(sides, face) for face in faces]
        return faces

    def roll_instead(self, count: int, sides: int) -> list[int]:
        faces = self._roll(count, sides)
        self.aside += [(sides, face) for face in faces]
        return faces

    def set_rest_aside(self) -> list[int]:
        """The damage dice that were listed with a miss. An undo or an amendment may yet turn it into a hit."""
        if self._given is None:
            return []
        rest = list(self._given.unused)
        self.rolled += [(ANY_SIDES, face) for face in rest]
        self._given.unused.clear()
        return rest

    def finish(self) -> None:
        """Refuse typed faces that are left over."""
        if not self._given:
            return
        if self._given.unused and not self.rolled:
            raise BadInput(
                "No dice are rolled here, so leave the faces out. A hit that waits takes its own when chosen."
            )
        self._given.finish()

    def _is_the_gms(self, roll: NamedRoll) -> bool:
        if self.only_for is None:
            return False
        if roll.roller:
            return roll.roller not in self.only_for
        return bool(roll.ability)  # a countdown's start

    def _roll(self, count: int, sides: int) -> list[int]:
        if self._source is None:
            self._source = RandomDice(self._seed)
        return self._source.faces(count, sides)


class ReplayedDice(EntryDice):
    """The dice that an entry rolled the first time."""

    def __init__(self, effect: EntryEffect) -> None:
        super().__init__(tuple(face for _, face in effect.dice))
        self.typed = effect.typed
        self._first_time = effect

    def faces(self, count: int, sides: int) -> list[int]:
        then = self._first_time.dice[len(self.rolled) :][:count]
        if len(then) < count or any(had not in (sides, ANY_SIDES) for had, _ in then):
            raise _new_die(sides)
        return super().faces(count, sides)

    def finish(self) -> None:
        """Whoever runs the entry again judges any dice that are left over."""

    def _roll(self, count: int, sides: int) -> list[int]:
        then = self._first_time.aside[len(self.aside) :][:count]
        if len(then) < count or any(had != sides for had, _ in then):
            raise _new_die(sides)
        return [face for _, face in then]


class DiceNeeded(Exception):
    """A preview has come to a roll."""


class PreviewDice(EntryDice):
    """Typed faces alone, since a preview must not show a roll that will not be the real one."""

    def _roll(self, count: int, sides: int) -> list[int]:
        raise DiceNeeded


def _new_die(sides: int) -> NotAllowed:
    return NotAllowed(f"It would roll a d{sides} that it did not roll then.")
