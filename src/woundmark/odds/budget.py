"""Battle Points: what a party can take on, and what these foes cost."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Any

from msgspec import Struct, to_builtins

from woundmark.errors import NotAllowed
from woundmark.rules import Creature, Ruleset
from woundmark.text import counted, in_range, listed

_COSTS = {
    "social": 1, "support": 1, "horde": 2, "ranged": 2, "skulk": 2, "standard": 2, "leader": 3, "bruiser": 4, "solo": 5,
}  # fmt: skip
_HEAVY = ("bruiser", "horde", "leader", "solo")


class Budget(Struct, frozen=True):
    budget: int
    spent: int
    lines: list[str]  # the two figures, and how each comes about

    def to_json(self) -> dict[str, Any]:
        return dict(to_builtins(self)) | {"text": "\n".join(self.lines)}


def role_cost(role: str) -> int:
    """For Minions, that of a group as large as the party. An unknown role counts as Standard."""
    return 1 if role == "minion" else _COSTS.get(role, _COSTS["standard"])


def budget(creatures: Sequence[Creature], rules: Ruleset, adjust: int = 0) -> Budget:
    """`adjust` is the GM's own: -1 for an easier fight, +2 for a harder one, -2 if every foe deals 1d4 more."""
    if not rules.most_fear:
        raise NotAllowed(f"The {rules.game} game has no Battle Points.")
    party = [c for c in creatures if c.is_character and not (c.benched or c.is_gone)]
    foes = [c for c in creatures if c.adversary and c.is_fighting]
    if not party:
        raise NotAllowed("Battle Points follow from the party. Add the characters first.")
    base = 3 * len(party) + 2
    changes = _changes(foes, max(rules.tier(each) or 1 for each in party))
    if in_range(adjust, "The adjustment", -20, 20):
        changes.append(("the GM's own", adjust))
    kinds = Counter((foe.kind_name, foe.role_name) for foe in foes)
    costs = []
    for (name, role), count in kinds.items():
        label = f"{name} ×{count}" if count > 1 else name
        costs.append((label, ceil(count / len(party)) if role == "minion" else count * role_cost(role)))
    total = base + sum(points for _, points in changes)
    spent = sum(points for _, points in costs)

    over = f", {spent - total} over" if spent > total else ""
    terms = [f"{base} (3 for each of {counted(len(party), 'character')}, plus 2)"]
    terms += [f"{points:+} ({why})" for why, points in changes]
    lines = [f"Battle Points: {spent} of {total} spent{over}.", f"Budget: {', '.join(terms)}."]
    if costs:
        lines.append(f"Spent: {', '.join(f'{label} ({points})' for label, points in costs)}.")
    if unknown := [name for name, role in kinds if role not in (*_COSTS, "minion")]:
        lines.append(f"Counted as Standard, with no known role: {listed(unknown)}.")
    return Budget(total, spent, lines)


def _changes(foes: list[Creature], party_tier: int) -> list[tuple[str, int]]:
    """What the choice of foes adds to the budget, and why."""
    roles = [foe.role_name for foe in foes]
    changes = []
    if roles.count("solo") > 1:
        changes.append(("two or more Solos", -2))
    if any(foe.tier is not None and foe.tier < party_tier for foe in foes):
        changes.append(("a foe of a lower tier", 1))
    if not any(role in _HEAVY for role in roles):
        changes.append(("no Bruiser, Horde, Leader or Solo", 1))
    return changes
