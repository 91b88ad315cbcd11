"""Ordinary encounters, made of invented foes at the benchmarks, and what so many Battle Points of them cost a party."""

from collections import Counter
from itertools import cycle

from woundmark.odds.budget import role_cost
from woundmark.odds.prepare.scaling import scale
from woundmark.odds.prepare.trials import copies
from woundmark.rules import Creature, Ruleset, Sheet

# A feature that is usual for the role.
_FEATURES = {
    "bruiser": ["Momentum: when it hits, gain 1 fear"],
    "minion": ["Group Attack: costs 1 fear, standard attack, as a group"],
}
# The company that a foe is tried in, and the first foes that it is swapped for. Each is gone through in turn.
_COMPANIES = (("bruiser", "standard", "ranged"), ("horde", "skulk", "standard", "minion", "support"))
_SWAPS = ("standard", "skulk")
_COMPANY_POINTS = 2  # for each character


class Yardstick:
    def __init__(self, rules: Ruleset, tier: int, party: int) -> None:
        self._party = party
        self._foes = {role: _ordinary(rules, role, tier) for role in set(_SWAPS).union(*_COMPANIES)}

    def companies(self) -> list[list[Creature]]:
        return [self._spending(roles, _COMPANY_POINTS * self._party) for roles in _COMPANIES]

    def others(self, points: int) -> list[Creature]:
        """Those that a foe is swapped for. The points must be even.

        Past the first few they are Bruisers. A crowd would count for less once the party has spells for an area.
        """
        cost = role_cost("bruiser")
        bruisers = max(0, points // cost - 1)
        return self._spending(_SWAPS, points - cost * bruisers) + copies([(self._foes["bruiser"], bruisers)])

    def _spending(self, roles: tuple[str, ...], points: int) -> list[Creature]:
        counts = Counter[str]()
        for role in cycle(roles):
            if points < min(map(role_cost, roles)):
                break
            if role_cost(role) <= points:
                counts[role] += self._party if role == "minion" else 1
                points -= role_cost(role)
        return copies((self._foes[role], count) for role, count in counts.items())


def _ordinary(rules: Ruleset, role: str, tier: int) -> Creature:
    """The first tier's, scaled, so that a Battle Point is the same foe at every tier."""
    foe = rules.adversary(f"Ordinary {role}", role=role, tier=1, features=_FEATURES.get(role, []))
    if role == "bruiser":  # published ones are harder to hit and to hurt than the benchmarks say
        typical = {number: int(spread.typical) for number, spread in rules.benchmarks.of_role(role, 1).items()}
        foe = rules.edit(
            foe, Sheet(evasion=typical["difficulty"], thresholds=f"{typical['major']}/{typical['severe']}")
        )
    return foe if tier == 1 else scale(foe, tier, rules, foe.name).creature
