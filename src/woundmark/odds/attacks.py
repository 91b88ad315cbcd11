"""Exact odds of one attack, or of the same attack again and again, on a creature as it is now."""

from collections.abc import Callable
from functools import cached_property

from woundmark import limits
from woundmark.dice import parse_damage
from woundmark.dice.exact import Distribution
from woundmark.errors import BadInput, NotAllowed
from woundmark.odds.chain import Moves, mover, walk
from woundmark.odds.drop import Drop
from woundmark.odds.guard import Guard, State, count_states, state_of
from woundmark.odds.offense import Offense, exact
from woundmark.rules import Attack, Creature, Ruleset, Severity


class Matchup:
    """One attack against one defender."""

    def __init__(self, attack: Attack, target: Creature, rules: Ruleset, *, once: bool = False) -> None:
        """With `once`, only the next attack may be asked about, and so the defender may be of any size."""
        check_standing(target)
        if not once:
            check_finite(target)
        self.target = target
        self.offense = offense = Offense(rules, attack)
        self.guard = guard = Guard(rules, target, offense.hit, offense.low, offense.high, once=once)
        self.total = offense.rolls * offense.damage.total * guard.choices.total
        self.moves: Callable[[State], Moves] = mover(guard, self._bands)

    @property
    def hp_lost(self) -> Distribution:
        weights = [0] * (Severity.MASSIVE + 1)
        for cost, weight in self.moves(state_of(self.target)):
            weights += [0] * (cost.hp + 1 - len(weights))
            weights[cost.hp] += weight
        weights[0] += self.total - sum(weights)
        return Distribution(0, weights, self.total)

    @cached_property
    def attacks_to_drop(self) -> Drop:
        # Multiplying two exact weights costs the square of their length.
        most = limits.ODDS_MOVES * limits.ODDS_BITS**2 // max(limits.ODDS_BITS, self.total.bit_length()) ** 2
        return Drop(walk(state_of(self.target), self.moves, most), self.total)

    def severities(self) -> list[tuple[int, float, Severity]]:
        """Each amount of damage, its chance on one attack, and its severity before any choice or reduction die."""
        offense, defense = self.offense, self.guard.defense
        amounts = list(range(offense.low, offense.high + 1))
        weights = offense.weights(amounts, offense.verdicts(self.target, self.guard.view(state_of(self.target))[1]))
        total = offense.rolls * offense.damage.total
        return [(n, w / total, defense.severity(defense.reduce(n))) for n, w in zip(amounts, weights, strict=True)]

    def _bands(self, exposed: bool) -> list[tuple[int, int]]:
        weights = self.offense.weights(self.guard.starts, self.offense.verdicts(self.target, exposed))
        return [(band, weight) for band, weight in enumerate(weights) if weight]


def damage(dice: str) -> Distribution:
    """The exact distribution of dice alone."""
    return exact(parse_damage(dice).dice)[0]


def hp_lost(attack: Attack, target: Creature, rules: Ruleset) -> Distribution:
    """The HP that the next attack costs, with the default choice: `hp_lost(...)[2]` is the chance of 2."""
    return Matchup(attack, target, rules, once=True).hp_lost


def attacks_to_drop(attack: Attack, target: Creature, rules: Ruleset) -> Drop:
    """The attacks until the target drops, as its slots, Stress, Hope and uses run out."""
    return Matchup(attack, target, rules).attacks_to_drop


def check_standing(target: Creature) -> None:
    if not target.hp.left:
        raise NotAllowed(f"{target.name} is already at 0 HP.")


def check_finite(target: Creature) -> int:
    """The most states on its way down, or a refusal if it has no last HP or too many states."""
    if not target.has_hp:
        raise BadInput(f"{target.name} has no HP given, and so never drops.", needs="hp")
    return count_states(target)
