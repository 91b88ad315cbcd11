"""The optional recorder: what happened, step by step, and which dice decided it."""

from collections import defaultdict, deque
from collections.abc import Iterable

from woundmark.dice import Roller, Tabletop
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.model.creature import Offer
from woundmark.rules.model.steps import Step, StepKind

Face = tuple[str, int, int]  # what a die was rolled for, its sides, and its face
SPARE = ("spare", 0)  # in place of a purpose and sides: a damage die that was listed with a miss
Line = tuple[Fighter | None, Step | None, bool]  # whom it is about; a step, or None for a fresh start; if it is secret


class Recorder:
    def __init__(self, dice: Roller) -> None:
        self.dice = dice
        self.lines: list[Line] = []
        self.faces: list[Face] = []
        self.offers: list[tuple[Fighter, Offer]] = []  # told last, so that they follow what caused them
        self.seen: set[int] = set()  # the ids of those on any side that was counted or reached
        self.taken: Offer | None = None
        self.unseen = False  # woundmark has rolled, so a refusal would throw away a roll that nobody could foresee
        self._earlier: dict[tuple[str, int], deque[int]] = defaultdict(deque)

    def say(self, who: Fighter | None, kind: StepKind, /, **facts: int | str) -> None:
        self.lines.append((who, Step(kind, facts), False))

    def whisper(self, secret: bool, who: Fighter | None, kind: StepKind, /, **facts: int | str) -> None:
        """For the GM alone, if it is `secret`."""
        self.lines.append((who, Step(kind, facts), secret))

    def add(self, who: Fighter, steps: Iterable[Step]) -> None:
        self.lines += [(who, told, False) for told in steps]

    def start(self) -> None:
        """What follows is a line of its own, even if it is about the same creature."""
        self.lines.append((None, None, False))

    def subjects(self) -> set[int]:
        """The ids of all whom it has spoken of."""
        return {who.id for who, _, _ in self.lines if who}

    def take(self, since: int) -> list[Line]:
        """Remove the latest lines, to tell them later."""
        taken, self.lines[since:] = self.lines[since:], []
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
        return (*self.faces, *((*SPARE, face) for face in self._earlier[SPARE]))

    def roller(self, purpose: str, own: bool) -> Roller:
        return _Purpose(self, purpose, own)

    def aside(self, count: int, sides: int) -> list[int]:
        """Dice that are never among the listed faces."""
        return (
            self.dice.roll_instead(count, sides) if isinstance(self.dice, Tabletop) else self.dice.faces(count, sides)
        )

    def draw(self, purpose: str, own: bool, count: int, sides: int) -> list[int]:
        earlier = self._earlier[purpose, sides]
        faces = [earlier.popleft() for _ in range(min(count, len(earlier)))]
        spare = self._earlier[SPARE] if own and purpose.startswith(("damage ", "reroll ")) else None
        while spare and len(faces) < count and 1 <= spare[0] <= sides:
            faces.append(spare.popleft())
        if count := count - len(faces):
            faces += self._fresh(own, count, sides)
        self.faces += [(purpose, sides, face) for face in faces]
        return faces

    def _fresh(self, own: bool, count: int, sides: int) -> list[int]:
        """Too few real faces are refused for the roller's own dice. Anyone else's that are left off are rolled."""
        dice = self.dice
        if not own and isinstance(dice, Tabletop) and dice.is_empty:
            self.unseen = True
            return dice.roll_instead(count, sides)
        self.unseen |= not dice.typed
        return dice.faces(count, sides)


class _Purpose:
    def __init__(self, recorder: Recorder, purpose: str, own: bool) -> None:
        self.recorder, self.purpose, self.own, self.typed = recorder, purpose, own, recorder.dice.typed

    def faces(self, count: int, sides: int) -> list[int]:
        return self.recorder.draw(self.purpose, self.own, count, sides)
