"""The defender's half of a question: its states, and what each band of damage costs in each.

A state is one number, whose digits are the levels of all that the defender can spend: its uses, Hope, Stress, Armor
Slots and, as the highest digit, HP. What a hit takes is such a number too, so taking it is a subtraction.
"""

from collections.abc import Callable
from typing import Any

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.odds.exact.bands import Band, Cutter
from woundmark.odds.exact.bearing import Bearing
from woundmark.odds.exact.chain import Moves
from woundmark.rules import Hit, Ruleset
from woundmark.rules.combat.protection import Reserves

# The weight of each band, on the footing with this number.
Weigher = Callable[[int], list[tuple[Band, Any]]]


class Guard:
    """One defender against one kind of hit. A state below `alive` has no HP."""

    def __init__(self, rules: Ruleset, bearing: Bearing, hit: Hit) -> None:
        self.bearing = bearing
        hp, slots, stress, hope = bearing.vitals
        self._use_units: dict[str, tuple[int, int]] = {}  # for each limited defense, its digit's unit and base
        unit = 1
        for name, left in bearing.uses:
            self._use_units[name] = unit, left + 1
            unit *= left + 1
        self._hope, self._stress = unit, unit * (hope + 1)
        self._slot = self._stress * (stress + 1)
        self.alive = self._slot * (slots + 1)
        self.start = self.alive * (hp + 1) - 1  # every digit is at its highest
        self.cutters: list[Cutter] = []
        self._limited: list[list[tuple[int, int, int]]] = []  # on each footing: a protection's bit, unit and base
        for footing in bearing.footings:
            limited, usable = [], 0
            for place, protection in enumerate(footing.wall.protections):
                if protection.limited:
                    unit, base = self._use_units[protection.name]
                    limited.append((1 << place, unit, base))
                    usable |= (base > 1) << place
            self._limited.append(limited)
            self.cutters.append(Cutter(rules, footing.wall, hit, Reserves(hp, slots, stress, hope, usable)))
        self._places = dict(bearing.places)
        self._decisions = 0

    def mover(self, weigher: Weigher) -> Callable[[int], Moves]:
        """What one attack can take from a state. States that look alike to one attack are asked about once."""
        weighed: dict[int, list[tuple[Band, Any]]] = {}
        known: dict[tuple[int, Reserves], Moves] = {}

        def moves(state: int) -> Moves:
            if (found := known.get(view := self._view(state))) is None:
                if (bands := weighed.get(view[0])) is None:
                    bands = weighed[view[0]] = weigher(view[0])
                found = known[view] = self._moves(bands, *view)
            return found

        return moves

    def first_moves(self, bands: list[tuple[Band, Any]]) -> Moves:
        return self._moves(bands, *self._view(self.start))

    def _view(self, state: int) -> tuple[int, Reserves]:
        """All of a state that one attack can tell: its footing, and its reserves as far as one hit can use them."""
        hp, rest = divmod(state, self.alive)
        slots, stress, hope, place = rest, 0, 0, 0
        if self._slot > 1:
            slots, rest = divmod(rest, self._slot)
            stress, hope = rest // self._stress, rest % self._stress // self._hope
        if self._places:
            place = self._places[tuple(map(min, (hp, slots, stress, hope), self.bearing.reads))]  # type: ignore[index]
        most, limited = self.cutters[place].defense.horizon, self._limited[place]
        return place, Reserves(
            hp if hp < most.hp else most.hp,
            slots if slots < most.slots else most.slots,
            stress if stress < most.stress else most.stress,
            hope if hope < most.hope else most.hope,
            sum([bit for bit, unit, base in limited if state // unit % base]) if limited else 0,
        )

    def _moves(self, bands: list[tuple[Band, Any]], place: int, reserves: Reserves) -> Moves:
        cutter = self.cutters[place]
        merged: dict[int, Any] = {}
        if cutter.defense.protections:
            self._count(len(cutter.choices.early) * (len(bands) + len(cutter.choices.late)))
        for band, weight in bands:
            for cost, share in cutter.costs(band, reserves):
                taken = cost.hp * self.alive + cost.slots * self._slot
                taken += cost.stress * self._stress + cost.hope * self._hope
                if cost.uses:
                    taken += sum({unit for bit, unit, _ in self._limited[place] if bit & cost.uses})
                if taken:
                    part = weight if share == 1 else weight * share
                    merged[taken] = merged[taken] + part if taken in merged else part
        return list(merged.items())

    def _count(self, decisions: int) -> None:
        self._decisions += decisions
        if self._decisions > limits.ODDS_DECISIONS:
            raise OverLimit(
                f"{self.bearing.footings[0].wall.name}'s defenses combine in too many ways for odds: more than "
                f"{limits.ODDS_DECISIONS:,} decisions. Switch off one that is a choice."
            )
