"""Print the [roles] tables of daggerheart_benchmarks.toml from files of published adversaries.

python scripts/typical.py FILE...
"""

import sys
from collections.abc import Callable
from statistics import median

from woundmark import DAGGERHEART, Creature
from woundmark.rules.model.benchmarks import average
from woundmark.rules.model.creature import ROLES
from woundmark.statblocks import Reading

TIERS = (1, 2, 3, 4)


def to_hit(foe: Creature) -> float | None:
    roll = foe.standard and foe.standard.main.roll
    return average(roll.to_hit or "0") if roll else None


def damage(foe: Creature) -> float | None:
    dealt = foe.standard and foe.standard.main.damage
    return average(dealt.amount) if dealt else None


NUMBERS: dict[str, Callable[[Creature], float | None]] = {
    "hp": lambda foe: foe.hp.max,
    "stress": lambda foe: foe.stress.max,
    "difficulty": lambda foe: foe.evasion,
    "major": lambda foe: foe.thresholds.major,
    "severe": lambda foe: foe.thresholds.severe,
    "to_hit": to_hit,
    "damage": damage,
    "minion": lambda foe: foe.minion or None,
}


def rising_medians(by_tier: list[list[float]]) -> list[float]:
    """Some tiers have only a foe or two. Where a median would fall, that tier is pooled with the one before."""
    pools: list[tuple[int, list[float]]] = []
    for values in by_tier:
        tiers, pooled = 1, values
        while pools and median(pools[-1][1]) > median(pooled):
            more, earlier = pools.pop()
            tiers, pooled = tiers + more, earlier + pooled
        pools.append((tiers, pooled))
    return [median(pooled) for tiers, pooled in pools for _ in range(tiers)]


def print_role(role: str, foes: list[Creature]) -> None:
    groups = [[foe for foe in foes if foe.tier == tier] for tier in TIERS]
    rows: list[list[str]] = [[] for _ in TIERS]
    for name, read in NUMBERS.items():
        by_tier = [[value for foe in group if (value := read(foe)) is not None] for group in groups]
        if all(by_tier):
            for row, values, typical in zip(rows, by_tier, rising_medians(by_tier), strict=True):
                row.append(f"{name} = [{min(typical, *values):g}, {typical:g}, {max(typical, *values):g}]")
    print(f"\n[roles.{role}] # from {', '.join(str(len(group)) for group in groups)} adversaries")
    for tier, row in zip(TIERS, rows, strict=True):
        print(f"{tier} = {{ {', '.join(row)} }}")


if __name__ == "__main__":
    reading = Reading(DAGGERHEART)
    for path in sys.argv[1:]:
        reading.add_path(path)
    for role in ROLES:
        print_role(role, [foe for foe in reading.creatures if foe.role_name == role and not foe.environment])
