"""Whoever decides what the rules leave open: the table, or a forecast's tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.compiled.tests import CompiledTest, RangeTest
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Boost, Impact, Triggered
from woundmark.rules.model.parts import AnyEffect, Change, Choice

if TYPE_CHECKING:
    from woundmark.rules.engine.state.fight import Fight


@mypyc_attr(allow_interpreted_subclasses=True)
class Decider:
    """By itself, it makes the default choice when hit, and takes no offer."""

    # What the engine asks.

    def sees(self, test: CompiledTest, move: Move, impact: Impact) -> bool:
        """Naming a boost or a defense, or taking an offer, is the word that what needs eyes holds."""
        if isinstance(test, RangeTest) and (move.compiled.is_standing or test.source not in move.part.tests):
            return test.accepts(impact.range)
        return True

    def asks(self, fighter: Fighter) -> bool:
        """Whether a hit that leaves a choice waits for this fighter's answer."""
        return False

    def spare_stress(self, fighter: Fighter) -> int:
        """What it has for a defense."""
        return fighter.stress

    def spare_hope(self, fight: Fight, fighter: Fighter) -> int:
        """What it has for a defense: Hope, or for an adversary Fear."""
        return fight.fear if fighter.adversary else fighter.hope

    def offer(self, fight: Fight, reaction: Triggered) -> list[Fighter]:
        """The targets of a reaction that does not play by itself, or none if it is not played now."""
        return []

    def considers(self, aid: Move, impact: Impact) -> bool:
        """Whether an ally's defense, or a forced reroll, is worth a look against this hit."""
        return False

    def offer_aid(self, fight: Fight, aid: Move, impact: Impact) -> Boost | None:
        """That defense, if it is used now."""
        return None

    def pick(self, move: Move, choice: Choice, option: str | None, target: Fighter) -> int:
        """The place of the chosen option. Here `option` is its number, or else the only useful one is taken."""
        if option is not None:
            return int(option) - 1
        useful = useful_options(move, choice, target)
        return useful[0] if len(useful) == 1 else 0

    # What the engine tells.

    def acts(self, fight: Fight, actor: Fighter) -> None:
        """It is about to act."""

    def rolled(self, fight: Fight, impacts: list[Impact]) -> None:
        """A roll against these targets, or against a Difficulty, has been made and judged."""

    def paid(self, move: Move, spent: int) -> None:
        """A price or a use has been paid."""

    def lost(self, fighter: Fighter, hp: int, impact: Impact) -> None:
        """It has marked HP."""

    def overflowed(self, fight: Fight, impact: Impact) -> None:
        """A hit has defeated a Minion, and is enough for more."""

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        """Extra actions, for that many allies or with 0 for the owner."""


def useful_options(move: Move, choice: Choice, target: Fighter) -> list[int]:
    """The places of those that would change anything."""
    places = []
    for place, effects in enumerate(choice.options):
        if not all(_changes_nothing(effect, move, target) for effect in effects):
            places.append(place)
    return places


def default_option(move: Move, options: tuple[tuple[AnyEffect, ...], ...]) -> int:
    """For a choice that falls on its maker: the first that it can bear and that changes anything, or else the last."""
    for place in useful_options(move, Choice(options), move.owner):
        if all(_can_bear(move.owner, effect) for effect in options[place]):
            return place
    return len(options) - 1


def _can_bear(who: Fighter, effect: AnyEffect) -> bool:
    if not isinstance(effect, Change) or effect.gain:
        return True
    left: dict[str, int] = {"stress": who.stress, "armor": who.slots, "hope": who.hope}
    needed = int(effect.amount) if effect.amount.isdigit() else 1
    return needed <= left.get(effect.reserve, needed)


def _changes_nothing(effect: AnyEffect, move: Move, target: Fighter) -> bool:
    if not (isinstance(effect, Change) and effect.gain and effect.who in ("self", "target")):
        return False
    who = move.owner if effect.who == "self" else target
    is_full: dict[str, bool] = {
        "hp": who.hp == who.hp_max,
        "stress": who.stress == who.stress_max,
        "armor": who.slots == who.slots_max,
        "hope": who.hope == who.hope_max,
    }
    return is_full.get(effect.reserve, False)
