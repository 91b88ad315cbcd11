"""A defender's states, and what one attack can take from each.

A state is one number, whose digits are the levels of all that the defender can spend: its uses, Hope, Stress, Armor
Slots and, as the highest digit, HP. What a hit takes is such a number too, so taking it is a subtraction.
"""

from collections.abc import Callable
from typing import Generic, NamedTuple

from msgspec.structs import replace

from woundmark import limits
from woundmark.odds.exact.bands import Band, Bands, too_many_choices
from woundmark.odds.exact.chain import Costs, Weight
from woundmark.odds.exact.defender import Defender, Levels
from woundmark.odds.exact.reactions import ReactionOdds
from woundmark.rules import Hit, Ruleset
from woundmark.rules.engine import Reserves

Situation = tuple[int, Reserves]  # all that one attack can tell of a state: which of `targets`, and its reserves


class UseDigit(NamedTuple):
    """Where a limited ability is counted."""

    bit: int  # in the `uses` of reserves
    unit: int
    base: int


class StateSpace:
    """One defender against one kind of hit. A state below `one_hp` has dropped."""

    def __init__(self, rules: Ruleset, defender: Defender, hit: Hit) -> None:
        self.defender = defender
        hp, slots, stress, hope = defender.levels
        self._digits: dict[str, tuple[int, int]] = {}
        unit = 1
        for name, left in defender.uses:
            self._digits[name] = unit, left + 1
            unit *= left + 1
        self._one_hope = unit
        self._one_stress = self._one_hope * (hope + 1)
        self._one_slot = self._one_stress * (stress + 1)
        self.one_hp = self._one_slot * (slots + 1)
        self.start = self.one_hp * (hp + 1) - 1  # every digit is at its highest

        self.bands: list[Bands] = []  # for each of the defender's `targets`
        self._defense_uses: list[list[UseDigit]] = []
        for target in defender.targets:
            uses: list[UseDigit] = []
            if defender.uses:
                uses = self._use_digits([each.name if each.limited else None for each in target.profile.protections])
            self._defense_uses.append(uses)
            reserves = Reserves(hp, slots, stress, hope, _usable(self.start, uses) if uses else 0)
            self.bands.append(Bands(rules, target.profile, hit, reserves))
        self._places = dict(defender.places)
        self.decisions = 0

        self.reactions: ReactionOdds | None = None
        self.reaction_total = 1  # what the reactions' dice multiply each weight by
        if defender.reactions:
            most_slots = max(bands.stages.horizon.slots for bands in self.bands)
            self.reactions = ReactionOdds(rules, defender.reactions, most_slots)
            self.reaction_total = self.reactions.total
            limited = [each.name if each.part.uses else None for each in defender.reactions]
            self._reaction_uses = self._use_digits(limited)

    def first_costs(self, weighed: list[tuple[Band, Weight]]) -> Costs[Weight]:
        """What the next attack can take, given the weight of each band."""
        costs = self.costs(weighed, *self.situation(self.start))
        return self.with_reactions(self.start, costs) if self.reactions else costs

    def situation(self, state: int) -> Situation:
        """Reserves are cut to the most that one hit can use."""
        hp, slots, stress, hope = levels = self._levels(state)
        place = self._places[tuple(map(min, levels, self.defender.watched))] if self._places else 0
        most, uses = self.bands[place].stages.horizon, self._defense_uses[place]
        return place, Reserves(
            hp if hp < most.hp else most.hp,  # quicker than `min`
            slots if slots < most.slots else most.slots,
            stress if stress < most.stress else most.stress,
            hope if hope < most.hope else most.hope,
            _usable(state, uses) if uses else 0,
        )

    def costs(self, weighed: list[tuple[Band, Weight]], place: int, reserves: Reserves) -> Costs[Weight]:
        """What the default choice pays, before any reaction."""
        bands, uses = self.bands[place], self._defense_uses[place]
        if bands.choices and bands.stages.protections:
            self._count_decisions(len(bands.choices.early) * (len(weighed) + len(bands.choices.late)))
        merged: dict[int, Weight] = {}
        for band, weight in weighed:
            for paid, share in bands.payments(band, reserves):
                if cost := self._number(paid, uses):
                    part = weight if share == 1 else weight * share
                    merged[cost] = merged[cost] + part if cost in merged else part
        return list(merged.items())

    def with_reactions(self, state: int, costs: Costs[Weight]) -> Costs[Weight]:
        assert self.reactions
        merged: dict[int, Weight] = {}
        destroyed = self.bands[0].stages.destroyed(Reserves(*self._levels(state)))
        for cost, weight in costs:
            hp, slots, _, _ = self._levels(cost)
            left = Reserves(*self._levels(state - cost))
            left = replace(left, uses=_usable(state - cost, self._reaction_uses))
            for more, share in self.reactions.after(left, hp, slots, destroyed):
                if total := cost + self._number(more, self._reaction_uses):
                    merged[total] = merged[total] + weight * share if total in merged else weight * share
        return list(merged.items())

    def least_alike(self, state: int, place: int) -> int:
        """The state without whatever is more than one hit and the reactions to it can take."""
        assert self.reactions
        hit, after = self.bands[place].stages.horizon, self.reactions.horizon
        hp, slots, stress, hope = self._levels(state)
        spare = Reserves(
            max(0, hp - hit.hp - after.hp),
            max(0, slots - hit.slots - after.slots),
            max(0, stress - hit.stress - after.stress),
            max(0, hope - hit.hope - after.hope),
        )
        return state - self._number(spare, [])

    def _levels(self, state: int) -> Levels:
        one_hp, one_slot, one_stress = self.one_hp, self._one_slot, self._one_stress
        return (
            state // one_hp,
            state % one_hp // one_slot,
            state % one_slot // one_stress,
            state % one_stress // self._one_hope,
        )

    def _number(self, reserves: Reserves, uses: list[UseDigit]) -> int:
        number = reserves.hp * self.one_hp + reserves.slots * self._one_slot
        number += reserves.stress * self._one_stress + reserves.hope * self._one_hope
        if reserves.uses:  # an ability's parts share one count
            number += sum({digit.unit for digit in uses if digit.bit & reserves.uses})
        return number

    def _use_digits(self, names: list[str | None]) -> list[UseDigit]:
        """A name's place gives its bit, and None is for what has no limit."""
        return [UseDigit(1 << place, *self._digits[name]) for place, name in enumerate(names) if name]

    def _count_decisions(self, decisions: int) -> None:
        self.decisions += decisions
        if self.decisions > limits.ODDS_DECISIONS:
            raise too_many_choices(self.defender.targets[0].profile.name)


class StateCosts(Generic[Weight]):
    """What one attack can take from each state. States that look alike to it share one list, worked out once."""

    def __init__(self, space: StateSpace, weigh: Callable[[int], list[tuple[Band, Weight]]]) -> None:
        """`weigh` gives the weight of each band, for the one of the defender's `targets` at that place."""
        self._space = space
        self._weigh: Callable[[int], list[tuple[Band, Weight]]] = weigh
        self._weighed: dict[int, list[tuple[Band, Weight]]] = {}
        self._of_the_hit: dict[Situation, Costs[Weight]] = {}
        self._with_reactions: dict[tuple[Situation, int], Costs[Weight]] = {}

    def at(self, state: int) -> Costs[Weight]:
        space = self._space
        place, reserves = situation = space.situation(state)
        costs = self._of_the_hit.get(situation)
        if costs is None:
            if place not in self._weighed:
                self._weighed[place] = self._weigh(place)
            costs = self._of_the_hit[situation] = space.costs(self._weighed[place], place, reserves)
        if space.reactions is None:
            return costs
        alike = space.least_alike(state, place)
        if (situation, alike) not in self._with_reactions:
            self._with_reactions[situation, alike] = space.with_reactions(alike, costs)
        return self._with_reactions[situation, alike]


def _usable(state: int, uses: list[UseDigit]) -> int:
    return sum([bit for bit, unit, base in uses if state // unit % base])
