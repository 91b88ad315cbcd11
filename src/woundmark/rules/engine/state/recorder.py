"""The recorder: what happened, step by step, and which dice decided it. A forecast plays without one."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable

from woundmark.dice import Roller, Tabletop
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.model.rolls import NamedDice, NamedRoll
from woundmark.rules.model.steps import Step, StepKind

Face = tuple[str, int, int]  # what a die was rolled for, its sides, and its face
SPARE = ("spare", 0)  # in place of a purpose and sides: a damage die that was listed with a miss
Line = tuple[Fighter | None, Step | None, bool]  # whom it is about; a step, or None for a fresh start; if it is secret


class Recorder:
    def __init__(self, dice: Roller) -> None:
        self.dice = dice
        self.lines: list[Line] = []
        self.faces: list[Face] = []
        self.seen: set[int] = set()  # the ids of those on any side that was counted or reached
        self.has_rolled = False  # woundmark has, so a refusal would throw away a roll that nobody could foresee
        self._earlier: defaultdict[tuple[str, int], deque[int]] = defaultdict(deque)

    def say(self, who: Fighter | None, kind: StepKind, /, **facts: int | str) -> None:
        self.lines.append((who, Step(kind, facts), False))

    def whisper(self, secret: bool, who: Fighter | None, kind: StepKind, /, **facts: int | str) -> None:
        """For the GM alone, if it is `secret`."""
        self.lines.append((who, Step(kind, facts), secret))

    def add(self, who: Fighter, steps: Iterable[Step]) -> None:
        for told in steps:
            self.lines.append((who, told, False))

    def start(self) -> None:
        """What follows is a line of its own, even if it is about the same creature."""
        self.lines.append((None, None, False))

    def subjects(self) -> set[int]:
        """The ids of all whom it has spoken of."""
        return {who.id for who, _, _ in self.lines if who}

    def take(self, since: int) -> list[Line]:
        """Remove the latest lines, to tell them later."""
        taken = self.lines[since:]
        self.lines = self.lines[:since]
        return taken

    def reuse(self, faces: Iterable[Face]) -> None:
        """A die that is rolled for the same purpose again shows the same face."""
        for purpose, sides, face in faces:
            self._earlier[purpose, sides].append(face)

    @property
    def rolled_damage(self) -> bool:
        return any(purpose.startswith("damage ") for purpose, _, _ in self.faces)

    def kept(self) -> tuple[Face, ...]:
        """What an amendment starts from."""
        spare = [(SPARE[0], SPARE[1], face) for face in self._earlier[SPARE]]
        return tuple(self.faces + spare)

    def roller(self, key: str, is_own: bool, named: NamedRoll) -> Roller:
        """`key` is what an amendment knows the same dice by."""
        if isinstance(self.dice, NamedDice):
            self.dice.expect(named)
        return _RecordedDice(self, key, is_own, named)

    def aside(self, count: int, sides: int) -> list[int]:
        """Dice that are never among the listed faces."""
        if isinstance(self.dice, Tabletop):
            return self.dice.roll_instead(count, sides)
        return self.dice.faces(count, sides)

    def draw(self, key: str, is_own: bool, named: NamedRoll, count: int, sides: int) -> list[int]:
        faces: list[int] = []
        earlier = self._earlier[key, sides]
        while earlier and len(faces) < count:
            faces.append(earlier.popleft())
        if is_own and key.startswith(("damage ", "reroll ")):
            spare = self._earlier[SPARE]
            while spare and len(faces) < count and 1 <= spare[0] <= sides:
                faces.append(spare.popleft())
        if len(faces) < count and isinstance(self.dice, NamedDice):
            faces += self.dice.faces_for(named, count - len(faces), sides)
        if len(faces) < count:
            faces += self._fresh(is_own, count - len(faces), sides)
        self.faces += [(key, sides, face) for face in faces]
        return faces

    def _fresh(self, is_own: bool, count: int, sides: int) -> list[int]:
        """Too few real faces are refused for the roller's own dice. Anyone else's that are left off are rolled."""
        dice = self.dice
        if not is_own and isinstance(dice, Tabletop) and dice.is_empty:
            self.has_rolled = True
            return dice.roll_instead(count, sides)
        if not self.dice.typed:
            self.has_rolled = True
        return self.dice.faces(count, sides)


class _RecordedDice:
    """Dice for one purpose."""

    def __init__(self, recorder: Recorder, key: str, is_own: bool, named: NamedRoll) -> None:
        self._recorder = recorder
        self._key = key
        self._named = named
        self._is_own = is_own
        self.typed = recorder.dice.typed

    def faces(self, count: int, sides: int) -> list[int]:
        return self._recorder.draw(self._key, self._is_own, self._named, count, sides)
