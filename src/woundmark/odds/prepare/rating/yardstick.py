"""Ordinary encounters, made of invented foes at the benchmarks, and what so many Battle Points of them cost a party."""

from collections import Counter
from itertools import cycle

from woundmark.odds.budget import role_cost
from woundmark.odds.prepare.trials import copies
from woundmark.rules import Creature, Ruleset

# What most published adversaries of each role can do.
_FEATURES = {
    "bruiser": ["Momentum: when it hits, gain 1 fear"],
    "minion": ["Group Attack: costs 1 fear, standard attack, as a group"],
}
# The company that a foe is tried in, and the foes that it is swapped for. Each is gone through in turn.
_COMPANIES = (("bruiser", "standard", "ranged"), ("horde", "skulk", "standard", "minion", "support"))
_SWAPS = ("standard", "skulk", "bruiser", "ranged", "horde")
_COMPANY_POINTS = 2  # for each character


class Yardstick:
    def __init__(self, rules: Ruleset, tier: int, party: int) -> None:
        self._party = party
        self._foes = {
            role: rules.adversary(f"Ordinary {role}", role=role, tier=tier, features=_FEATURES.get(role, []))
            for roles in (*_COMPANIES, _SWAPS)
            for role in roles
        }

    def companies(self) -> list[list[Creature]]:
        return [self._spending(roles, _COMPANY_POINTS * self._party) for roles in _COMPANIES]

    def others(self, points: int) -> list[Creature]:
        """Those that a foe is swapped for. The points must be even."""
        return self._spending(_SWAPS, points)

    def _spending(self, roles: tuple[str, ...], points: int) -> list[Creature]:
        counts = Counter[str]()
        for role in cycle(roles):
            if points < min(map(role_cost, roles)):
                break
            if role_cost(role) <= points:
                counts[role] += self._party if role == "minion" else 1
                points -= role_cost(role)
        return copies((self._foes[role], count) for role, count in counts.items())
