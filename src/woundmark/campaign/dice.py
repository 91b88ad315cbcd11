"""The dice of one entry: typed or rolled, and kept so that the entry can be run again."""

from typing import NamedTuple

from woundmark.campaign.entries import EntryEffect
from woundmark.dice import RandomDice, Roller, TypedDice
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.model.rolls import D20_ROLLS, NamedDice, NamedRoll

ANY_SIDES = 0
_ADVANTAGE_DIE = 6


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
        self.rolled_for: list[str] = []  # for each of those, its roll's name or ""
        self._latest: NamedRoll | None = None  # the roll that still lacks faces
        self.aside: list[tuple[int, int]] = []  # those that were not among the typed faces
        self._given = None if faces is None else TypedDice(faces)
        self._source = source
        self._seed = seed
        self.only_for: set[int] | None = None  # a player's faces are for the party's rolls alone
        self._has_rolled_for_the_gm = False

    @property
    def is_empty(self) -> bool:
        return self.typed and self._given is not None and self._given.is_empty

    @property
    def faces_left(self) -> int:
        """Of those that were listed."""
        return len(self._given.unused) if self._given else 0

    def faces(self, count: int, sides: int) -> list[int]:
        roll, self._latest = self._latest, None
        return self._keep(self._listed(count, sides, roll), sides, roll)

    def expect(self, roll: NamedRoll) -> None:
        if isinstance(self._source, NamedDice):
            self._source.expect(roll)

    def faces_for(self, roll: NamedRoll, count: int, sides: int) -> list[int]:
        if isinstance(self._source, NamedDice):
            faces = self._source.faces_for(roll, count, sides)
        elif (self.typed or self.by_roll) and self._is_the_gms(roll):
            self._has_rolled_for_the_gm = True
            faces = self._roll(count, sides)
        else:
            given = self.by_roll.get(roll.key, [])
            faces = TypedDice(given[:count]).faces(len(given[:count]), sides)
            del given[:count]
        self._latest = roll if len(faces) < count else None
        return self._keep(faces, sides, roll)

    def roll_instead(self, count: int, sides: int) -> list[int]:
        self._latest = None
        faces = self._roll(count, sides)
        self.aside += [(sides, face) for face in faces]
        return faces

    def set_rest_aside(self) -> list[int]:
        """The damage dice that were listed with a miss. An undo or an amendment may yet turn it into a hit."""
        if self._given is None:
            return []
        rest = list(self._given.unused)
        self._given.unused.clear()
        return self._keep(rest, ANY_SIDES, None)

    def finish(self) -> None:
        """Refuse typed faces that are left over, unless that would let a player throw a foe's roll away."""
        if not self._given or self._has_rolled_for_the_gm:
            return
        if self._given.unused and not self.rolled:
            raise BadInput(
                "No dice are rolled here, so leave the faces out. A hit that waits takes its own when chosen."
            )
        self._given.finish()

    def _listed(self, count: int, sides: int, roll: NamedRoll | None) -> list[int]:
        if not self._given:
            return self._roll(count, sides)
        return self._given.faces(count, sides, _in_words(roll, sides) if roll else "")

    def _keep(self, faces: list[int], sides: int, roll: NamedRoll | None) -> list[int]:
        self.rolled += [(sides, face) for face in faces]
        self.rolled_for += [_name_of(roll) if roll else ""] * len(faces)
        return faces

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


class _Die(NamedTuple):
    roll: str
    sides: int
    face: int


class ReplayedDice(EntryDice):
    """The dice that an entry rolled the first time. Each goes to the roll that it was for, or else in order."""

    def __init__(self, effect: EntryEffect) -> None:
        super().__init__()
        self.typed = effect.typed
        self._first_time = effect
        rolls = effect.rolled_for or [""] * len(effect.dice)
        self._unused = [_Die(roll, *die) for roll, die in zip(rolls, effect.dice, strict=True)]

    @property
    def is_empty(self) -> bool:
        return self.typed and not self.has_unnamed_dice_left

    @property
    def has_unnamed_dice_left(self) -> bool:
        """If so, the others that were taken in order may have gone to the wrong rolls."""
        return any(not die.roll for die in self._unused)

    def faces_for(self, roll: NamedRoll, count: int, sides: int) -> list[int]:
        own = [die for die in self._unused if (die.roll, die.sides) == (_name_of(roll), sides)][:count]
        self._latest = roll if len(own) < count else None
        return self._keep(self._take(own), sides, roll)

    def set_rest_aside(self) -> list[int]:
        return self._keep(self._take(list(self._unused)), ANY_SIDES, None)

    def _listed(self, count: int, sides: int, roll: NamedRoll | None) -> list[int]:
        then = [die for die in self._unused if not die.roll][:count]
        if len(then) < count or any(die.sides not in (sides, ANY_SIDES) or die.face > sides for die in then):
            raise _new_die(sides)
        return self._take(then)

    def _take(self, dice: list[_Die]) -> list[int]:
        for die in dice:
            self._unused.remove(die)
        return [die.face for die in dice]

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


def _name_of(roll: NamedRoll) -> str:
    """A creature's main rolls are the same whatever they are made with."""
    is_main = roll.purpose in D20_ROLLS or roll.purpose == "damage"
    return f"{roll.purpose} #{roll.roller} {'' if is_main else roll.ability}"


def _in_words(roll: NamedRoll, sides: int) -> str:
    """Such as `damage (Dagger)`."""
    if roll.purpose in D20_ROLLS and sides == _ADVANTAGE_DIE:
        return "the die for advantage or disadvantage"
    return f"{roll.purpose} ({roll.ability})" if roll.ability else roll.purpose


def _new_die(sides: int) -> NotAllowed:
    return NotAllowed(f"It would roll a d{sides} that it did not roll then.")
