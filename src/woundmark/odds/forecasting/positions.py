"""What stands in for a map: how many an area catches."""

from typing import Final

from woundmark.rules.engine import Move

_CAUGHT_IN: Final = {"melee": 1, "very close": 2, "close": 3}


class Area:
    """Whom a move reaches."""

    def __init__(self, move: Move) -> None:
        self.most = move.compiled.most_targets
        self._caught_in_range = _CAUGHT_IN.get(_range_of(move), 0)
        self._is_shaped = move.part.reach.shaped

    def catches(self, standing: int) -> int:
        if self.most == 1:
            return 1
        caught = min(standing, self._caught_in_range or standing)
        if self._is_shaped:
            caught = (caught + 1) // 2
        return max(1, min(self.most or standing, caught))


def _range_of(move: Move) -> str:
    """An area with no range of its own has that of the attack that it makes, and an attack with none is Melee."""
    part, standard = move.part, move.moveset.standard
    if part.reach.range or standard is None or part.roll is None or not part.is_attack or part.roll.kind == "spell":
        return part.reach.range
    return standard.part.reach.range or "melee"
