"""An amount such as `1d6 per tier`, compiled to the readings that it takes from a fight."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from woundmark.dice import Dice, roll
from woundmark.rules.model.amounts import Term, added, can_come_early, has_dice, is_steady, terms
from woundmark.rules.model.parts import SEVERITIES
from woundmark.rules.model.values import Severity
from woundmark.rules.sheets.readings import rest_moves
from woundmark.text import fold

if TYPE_CHECKING:
    from woundmark.rules.engine.compiled.move import Move
    from woundmark.rules.engine.state.fighter import Fighter
    from woundmark.rules.engine.state.use import Impact

    # Given whom it is about, whose amount it is, and what is happening.
    Reading = Callable[[Fighter, Move, Impact], int | Dice]


class Amount:
    """In each method `move` is whose amount it is, and `other` is whoever the amount's `target` means."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Damage may be a severity, which takes the place of a roll.
        self.severity = Severity[text.upper()] if text in SEVERITIES else None
        self.terms: tuple[Term, ...] = terms(text) if self.severity is None else ()
        self.stats = frozenset([term.stat for term in self.terms if term.stat])
        self.reads_target = any(term.of_target for term in self.terms)
        self.is_steady = self.severity is not None or is_steady(text)
        self.has_dice = self.severity is None and has_dice(text)
        self.can_come_early = self.severity is not None or can_come_early(text)
        self._readings = [_reading(term.stat) for term in self.terms]

    def steady_dice(self, move: Move) -> Dice:
        """What a steady amount comes to, with no need of a fight."""
        return added(self.text, *[move.moveset.reading(term.stat) if term.stat else 0 for term in self.terms])

    def dice(self, move: Move, other: Fighter | None, impact: Impact) -> Dice:
        values: list[int | Dice] = []
        for term, reading in zip(self.terms, self._readings, strict=True):
            who = other if term.of_target else move.owner
            values.append(0 if who is None else reading(who, move, impact))
        return added(self.text, *values)

    def value(self, move: Move, other: Fighter | None, impact: Impact) -> int:
        """With any dice rolled, and told."""
        return self.total(self.dice(move, other, impact), move, impact)

    def total(self, dice: Dice, move: Move, impact: Impact) -> int:
        """Of the `dice` that it came to."""
        if not dice.pools:
            return dice.bonus
        use = impact.use
        is_own = use.is_declared and move.owner is use.actor
        rolled = roll(dice, use.fight.roller(f"{move.name} {self.text}", is_own, "amount", move.owner, move.name, dice))
        if log := use.fight.log:
            log.say(move.owner, "rolled", feature=move.name, roll=str(rolled))
        if least := self.terms[0].counts_from:
            return len([face for faces in rolled.faces for face in faces if face >= least])
        return rolled.total


class Number(Amount):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._number = int(text)
        self._dice = Dice((), self._number)

    def dice(self, move: Move, other: Fighter | None, impact: Impact) -> Dice:
        return self._dice

    def value(self, move: Move, other: Fighter | None, impact: Impact) -> int:
        return self._number


@lru_cache(maxsize=4_096)
def compile_amount(text: str) -> Amount:
    return Number(text) if text.isdigit() else Amount(text)


def with_proficiency(dice: Dice, owner: Fighter, more: int = 0) -> Dice:
    """A character's `d8+3` rolls Proficiency dice."""
    if not dice.pools or owner.creature.level is None:
        return dice
    pool = dice.pools[0]
    count = pool.count if pool.counted else owner.moveset.reading("proficiency")
    return Dice((pool.resized(max(1, count + more)), *dice.pools[1:]), dice.bonus)


def _reading(stat: str) -> Reading:
    if not stat:
        return lambda who, move, impact: 0
    if stat in _READINGS:
        return _READINGS[stat]
    if stat.endswith("tokens"):
        holder = stat.removesuffix("tokens").strip()
        return lambda who, move, impact: _tokens(who, holder or fold(move.name))
    if stat.endswith("countdown"):
        name = stat.removesuffix("countdown").strip()
        return lambda who, move, impact: _countdown(impact, who, name or fold(move.name))
    return lambda who, move, impact: who.moveset.reading(stat)


def _tokens(who: Fighter, holder: str) -> int:
    return sum([count for name, count in who.tokens.items() if fold(name) == holder])


def _countdown(impact: Impact, owner: Fighter, name: str) -> int:
    countdown = impact.use.fight.countdown_of(owner, name)
    return countdown.left if countdown else 0


def _rest_moves_left(who: Fighter, impact: Impact) -> int:
    downtime = impact.use.fight.downtime
    if downtime is None or who.adversary:
        return 0
    return rest_moves(who.moveset.creature, who.rules, who.rules.rests[downtime.kind], downtime)


def _spent(move: Move, impact: Impact) -> int:
    for boost in impact.use.boosts:
        if boost.move.name == move.name:
            return boost.spent
    return impact.use.spent


def _face(impact: Impact, place: int) -> int:
    faces = impact.check.faces if impact.check else ()
    return faces[place] if place < len(faces) else 0


def _weapon_dice(weapon: Move | None) -> Dice:
    damage = weapon.part.damage if weapon else None
    if damage is None:
        return Dice()
    for term in compile_amount(damage.amount).terms:
        if not term.stat:
            return term.dice
    return Dice()


def _one_die(dice: Dice) -> Dice:
    return Dice(tuple([pool.resized(1) for pool in dice.pools[:1]]))


def _secondary(who: Fighter) -> Move | None:
    for move in who.moveset.moves:
        if move.origin == "secondary" and move.part.damage:
            return move
    return None


# All that is not simply a number on the sheet.
_READINGS: Final[dict[str, Reading]] = {
    "hp left": lambda who, move, impact: who.hp,
    "hp marked": lambda who, move, impact: who.hp_max - who.hp,
    "stress left": lambda who, move, impact: who.stress,
    "stress marked": lambda who, move, impact: who.stress_max - who.stress,
    "slots left": lambda who, move, impact: who.slots,
    "slots marked": lambda who, move, impact: who.slots_max - who.slots,
    "hope": lambda who, move, impact: who.hope,
    "bloodied": lambda who, move, impact: 1 if 2 * who.hp <= who.hp_max else 0,
    "spent": lambda who, move, impact: _spent(move, impact),
    "hp dealt": lambda who, move, impact: impact.hp,
    "damage dealt": lambda who, move, impact: impact.damage,
    "rest moves left": lambda who, move, impact: _rest_moves_left(who, impact),
    "slots used": lambda who, move, impact: impact.slots,
    "slots destroyed": lambda who, move, impact: impact.destroyed,
    "targets hit": lambda who, move, impact: impact.use.hits,
    "place": lambda who, move, impact: impact.place + 1,
    "that many": lambda who, move, impact: impact.use.last_change,
    "roll total": lambda who, move, impact: impact.check.total if impact.check else 0,
    "hope die": lambda who, move, impact: _face(impact, 0),
    "fear die": lambda who, move, impact: _face(impact, 1),
    "characters": lambda who, move, impact: impact.use.fight.characters,
    "allies": lambda who, move, impact: len(impact.use.fight.allies_of(who)),
    "fear": lambda who, move, impact: impact.use.fight.fear,
    "weapon": lambda who, move, impact: with_proficiency(_weapon_dice(who.moveset.standard), who),
    "weapon die": lambda who, move, impact: _one_die(_weapon_dice(who.moveset.standard)),
    "secondary die": lambda who, move, impact: _one_die(_weapon_dice(_secondary(who))),
}
