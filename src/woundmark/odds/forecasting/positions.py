"""What stands in for a map: who an area catches, and who is engaged with whom."""

from __future__ import annotations

from typing import Final

from woundmark.rules.engine import Boost, Fighter, Move
from woundmark.rules.model.modifiers import MORE_TARGETS
from woundmark.rules.table import most_targets

_MELEE_RANGES: Final = ("melee", "very close")

# By range: how many could stand in it, and its chance to catch a further one who fights in melee, or from afar.
_AREAS: Final = {"melee": (2, 0.5, 0.0), "very close": (3, 0.75, 0.25), "close": (5, 1.0, 0.5)}
_EVERYWHERE: Final = (0, 1.0, 1.0)


class Area:
    """Whom a move reaches, with any that a boost adds. One with a shape, such as a line, has half the chance."""

    def __init__(self, move: Move, boost: Move | None = None) -> None:
        reach, most = _range_of(move), move.compiled.most_targets
        if boost is not None and boost.modifies(MORE_TARGETS):
            reach, most = reach or "melee", most_targets(move, (Boost(boost),))
        room, in_melee, from_afar = _AREAS.get(reach, _EVERYWHERE)
        if not move.compiled.harms:  # allies make sure to be there
            in_melee = from_afar = 1.0
        elif move.part.reach.shaped:
            in_melee, from_afar = in_melee / 2, from_afar / 2
        self.most = min([limit for limit in (most, room) if limit], default=0)  # 0 is all
        self.chance_in_melee = in_melee
        self.chance_from_afar = from_afar
        self.is_melee = move.compiled.harms and reach in _MELEE_RANGES

    def usually_catches(self, standing: int) -> float:
        """The one that it is aimed at, and its share of the others."""
        caught = 1 + max(0, standing - 1) * (self.chance_in_melee + self.chance_from_afar) / 2
        return min(caught, float(self.most)) if self.most else caught

    def catches(self, standing: int) -> int:
        return int(self.usually_catches(standing) + 0.5)


class Engagements:
    """A melee attack engages its maker with its target, until the maker attacks another."""

    def __init__(self) -> None:
        self._targets: dict[int, int] = {}  # by id

    def clear(self) -> None:
        self._targets.clear()

    def engage(self, attacker: Fighter, target: Fighter) -> None:
        self._targets[attacker.id] = target.id

    def disengage(self, attacker: Fighter) -> None:
        self._targets.pop(attacker.id, None)

    def has_closed_in(self, fighter: Fighter) -> bool:
        return fighter.id in self._targets

    def are_engaged(self, one: Fighter, other: Fighter) -> bool:
        return self._targets.get(one.id) == other.id or self._targets.get(other.id) == one.id

    def is_ally_on(self, enemy: Fighter, fighter: Fighter, allies: list[Fighter]) -> bool:
        return any(ally is not fighter and self.are_engaged(ally, enemy) for ally in allies)

    def has_ally_near(self, fighter: Fighter, allies: list[Fighter], enemies: list[Fighter]) -> bool:
        return any(self.are_engaged(fighter, enemy) and self.is_ally_on(enemy, fighter, allies) for enemy in enemies)


def _range_of(move: Move) -> str:
    """An area with no range of its own has that of the attack that it makes, and an attack with none is Melee."""
    part, standard = move.part, move.moveset.standard
    if part.reach.range or standard is None or part.roll is None or not part.is_attack or part.roll.kind == "spell":
        return part.reach.range
    return standard.part.reach.range or "melee"
