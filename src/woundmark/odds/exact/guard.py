"""The defender's half of a question: its states, and what each band of damage costs in each.

A state is one number, whose digits are the levels of all that the defender can spend: its uses, Hope, Stress, Armor
Slots and, as the highest digit, HP. What a hit takes is such a number too, so taking it is a subtraction.
"""

from collections.abc import Callable
from math import prod
from typing import Any

from woundmark import limits
from woundmark.odds.exact.aftermath import Aftermath
from woundmark.odds.exact.bands import Band, Cutter, too_many_choices
from woundmark.odds.exact.bearing import Bearing
from woundmark.odds.exact.chain import Moves
from woundmark.rules import Hit, Ruleset
from woundmark.rules.combat.protection import Reserves

# The weight of each band, on the footing with this number.
Weigher = Callable[[int], list[tuple[Band, Any]]]


class Guard:
    """One defender against one kind of hit. A state below `alive` has no HP."""

    def __init__(self, rules: Ruleset, bearing: Bearing, hit: Hit) -> None:
        self.bearing, self._destroys = bearing, hit.lose_slot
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
        self.decisions, self._overflow = 0, rules.mechanics.stress_overflow
        # A fall is staved off last, since Stress that does not fit can cause one.
        self._aftermaths = sorted(bearing.aftermaths, key=lambda each: each.sort == "revives")
        self.ways = prod(each.chance.denominator for each in self._aftermaths)  # these multiply a move's weight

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

        if not self._aftermaths:
            return moves
        followed: dict[tuple[int, int], Moves] = {}

        def with_aftermath(state: int) -> Moves:
            plain, alike = moves(state), self._alike(state)
            if (found := followed.get(key := (id(plain), alike))) is None:
                found = followed[key] = self._followed(alike, plain)
            return found

        return with_aftermath

    def first_moves(self, bands: list[tuple[Band, Any]]) -> Moves:
        return self._followed(self.start, self._moves(bands, *self._view(self.start)))

    def _levels(self, state: int) -> tuple[int, int, int, int]:
        hp, rest = divmod(state, self.alive)
        return hp, rest // self._slot, rest % self._slot // self._stress, rest % self._stress // self._hope

    def _alike(self, state: int) -> int:
        """The state without whatever is more than one hit and its aftermath can take."""
        most, after = self.cutters[self._view(state)[0]].defense.horizon, self._aftermaths
        strain = most.slots * sum(each.sort == "strains" for each in after)
        stress, hope = strain + sum(each.stress for each in after), sum(each.hope for each in after)
        caps = most.hp + strain + 1, most.slots + 1, most.stress + stress, most.hope + hope
        units = self.alive, self._slot, self._stress, self._hope
        return state - sum(
            max(0, n - cap) * unit for n, cap, unit in zip(self._levels(state), caps, units, strict=True)
        )

    def _followed(self, state: int, moves: Moves) -> Moves:
        """The moves once the defender's reactions to them are played, with weights out of `ways` times as much."""
        merged: dict[int, Any] = {}
        for cost, weight in moves:
            ends, (_, slots, _, _) = [(state - cost, 1)], self._levels(cost)
            for each in self._aftermaths:
                wins, ways = each.chance.as_integer_ratio()
                happened = [(self._after(each, end, slots, state), share * wins) for end, share in ends]
                ends = happened + [(end, share * (ways - wins)) for end, share in ends if ways > wins]
            for end, share in ends:
                if (taken := state - end) and share:
                    merged[taken] = merged[taken] + weight * share if taken in merged else weight * share
        return list(merged.items())

    def _after(self, each: Aftermath, state: int, marked: int, before: int) -> int:
        """The state after a reaction to a hit that marked so many slots."""
        hp, slots, stress, hope = self._levels(state)
        if each.sort == "revives":
            unit, base = self._use_units.get(each.name, (0, 0))
            if hp or stress < each.stress or hope < each.hope or (unit and not state // unit % base):
                return state
            return state + self.alive - each.stress * self._stress - each.hope * self._hope - unit
        if not (hp and marked) or (each.last and slots) or (each.only_used and marked <= self._destroys):
            return state
        if each.sort == "refunds":
            return state + self._slot * (slots < self._levels(before)[1])
        used = marked - self._destroys
        lost = min(hp, self._overflow(used - stress)) if used > stress else 0
        return state - min(used, stress) * self._stress - lost * self.alive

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
        self.decisions += decisions
        if self.decisions > limits.ODDS_DECISIONS:
            raise too_many_choices(self.bearing.footings[0].wall.name)
