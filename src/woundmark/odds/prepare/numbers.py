"""An adversary's numbers, and how far each may go before it is unusual."""

from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.rules.model.benchmarks import Benchmarks, Number, average

# Well outside is by more than this many points, and but for what is rolled against by more than this share too.
_POINTS, _SHARE = 2, 0.25


def usual(number: Number, role: str, tier: int, benchmarks: Benchmarks) -> tuple[float, float] | None:
    """From the lowest to the highest of the tier's benchmark and the published adversaries, if they have any."""
    benchmark, published = benchmarks.of_tier(tier), benchmarks.of_role(role, tier)
    if number not in published:
        return None
    by_tier: dict[Number, tuple[float, ...]] = {
        "difficulty": (benchmark.difficulty,),
        "major": (benchmark.major,),
        "severe": (benchmark.severe,),
        "to_hit": (benchmark.to_hit,),
        "damage": benchmark.damage_range,
    }
    values = [published[number].lowest, published[number].highest, *by_tier.get(number, ())]
    return min(values), max(values)


def with_leeway(number: Number, low: float, high: float) -> tuple[float, float]:
    """What is not well outside those."""
    share = 0 if number in ("difficulty", "to_hit") else _SHARE
    return low - max(_POINTS, share * low), high + max(_POINTS, share * high)


def numbers_of(foe: Creature) -> dict[Number, float | None]:
    attack = foe.standard.main if foe.standard else None
    return {
        "hp": foe.hp.max,
        "stress": foe.stress.max,
        "difficulty": foe.evasion,
        "major": foe.thresholds.major,
        "severe": foe.thresholds.severe,
        "to_hit": _average(attack.roll.to_hit or "0") if attack and attack.roll else None,
        "damage": _average(attack.damage.amount) if attack and attack.damage else None,
    }


def _average(amount: str) -> float | None:
    """None for what is not dice, such as a severity."""
    try:
        return average(amount)
    except BadInput:
        return None
