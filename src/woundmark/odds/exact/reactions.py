"""What a defender's reactions do after a hit. The engine plays them, and here their dice are weighed."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice.exact import distribution
from woundmark.errors import OverLimit
from woundmark.odds.exact.followed import is_a_die_roll
from woundmark.rules import Ability, Ruleset
from woundmark.rules.engine import Move, Reserves
from woundmark.rules.model.amounts import SIGNS
from woundmark.rules.model.parts import Change, Part
from woundmark.rules.summary.reactions import ReactionProbe
from woundmark.rules.summary.target import TargetProbe


class WeighedReaction(Struct, frozen=True):
    """Its part rolls no dice and is optional, so that it can be taken with the `chance` that its dice gave."""

    name: str
    part: Part
    chance: Fraction


def weighed(reaction: Move, probe: TargetProbe) -> WeighedReaction:
    part, chance = reaction.part, Fraction(1)
    rolls = [test for test in part.tests if is_a_die_roll(test)]
    for amount, sign, number in (test.words for test in rolls):
        totals = distribution(probe.dice(amount, reaction))
        chance *= Fraction(sum(ways for total, ways in totals.items() if SIGNS[sign](total, int(number))), totals.total)
    other_tests = tuple(test for test in part.tests if test not in rolls)
    return WeighedReaction(reaction.name, replace(part, tests=other_tests, optional=True), chance)


def can_mark_stress(part: Part) -> bool:
    return bool(part.price.stress) or any(isinstance(e, Change) and e.reserve == "stress" for e in part.effects)


class ReactionOdds:
    """In the `uses` of reserves, each reaction has the bit of its place. Weights are out of `total`."""

    def __init__(self, rules: Ruleset, reactions: tuple[WeighedReaction, ...], most_slots: int) -> None:
        """`most_slots` is how many one hit can mark."""
        self._probe = ReactionProbe(rules, [Ability(each.name, (each.part,)) for each in reactions])
        self._rolls = _every_roll([each.chance for each in reactions])
        self.total = sum(weight for _, weight in self._rolls)
        self._known: dict[tuple[Reserves, Reserves, int], list[tuple[Reserves, int]]] = {}
        # With more than this left after a hit, they go the same way. None takes more than its price and a box a slot.
        parts = [each.part for each in reactions]
        marked = most_slots * sum(can_mark_stress(part) and not part.price for part in parts)
        stress, hope = sum(part.price.stress for part in parts), sum(part.price.hope for part in parts)
        self.horizon = Reserves(marked + 1, 1, marked + stress, hope)

    def after(self, left: Reserves, hp: int, slots: int, destroyed: int) -> list[tuple[Reserves, int]]:
        """What more they take, once a hit has marked `hp` and `slots` and this is `left`. Below 0 is given back."""
        most = self.horizon
        left = Reserves(
            min(left.hp, most.hp),
            min(left.slots, most.slots),
            min(left.stress, most.stress),
            min(left.hope, most.hope),
            left.uses,
        )
        key = left, Reserves(hp, slots), destroyed
        if key not in self._known:
            self._known[key] = [(self._taken(*key, declined), weight) for declined, weight in self._rolls]
        return self._known[key]

    def _taken(self, left: Reserves, marked: Reserves, destroyed: int, declined: list[bool]) -> Reserves:
        """No more is given back than the hit marked, so that the chain goes only down."""
        after = self._probe.play(left, marked, destroyed, declined)
        return Reserves(
            max(left.hp - after.hp, -marked.hp),
            max(left.slots - after.slots, -marked.slots),
            left.stress - after.stress,
            left.hope - after.hope,
            left.uses & ~after.uses,
        )


def _every_roll(chances: list[Fraction]) -> list[tuple[list[bool], int]]:
    """For each way that their dice can fall: which reactions are ruled out, and the weight of that."""
    rolled = sum(0 < chance < 1 for chance in chances)
    if rolled > limits.ODDS_ROLLED_REACTIONS:
        raise OverLimit(
            f"Odds follow at most {limits.ODDS_ROLLED_REACTIONS} reactions that a die decides, not {rolled}. "
            "Switch one off."
        )
    rolls: list[tuple[list[bool], int]] = [([], 1)]
    for chance in chances:
        passes, fails = chance.numerator, chance.denominator - chance.numerator
        passed = [([*ruled_out, False], weight * passes) for ruled_out, weight in rolls if passes]
        failed = [([*ruled_out, True], weight * fails) for ruled_out, weight in rolls if fails]
        rolls = passed + failed
    return rolls
