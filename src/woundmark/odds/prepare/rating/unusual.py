"""The numbers that are well outside both a tier's benchmark and the published adversaries of a role."""

from typing import Literal

from msgspec import Struct

from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.rules.model.benchmarks import Benchmarks, Number, average

_LABELS: dict[Number, str] = {
    "hp": "HP",
    "stress": "Stress",
    "difficulty": "Difficulty",
    "major": "Major threshold",
    "severe": "Severe threshold",
    "to_hit": "Attack modifier",
    "damage": "Average damage",
}
# Well outside is by more than this many points, and but for what is rolled against by more than this share too.
_POINTS, _SHARE = 2, 0.25


class Unusual(Struct, frozen=True):
    name: str  # hp, stress, difficulty, thresholds, to_hit or damage
    value: float
    direction: Literal["high", "low"]
    text: str


def unusual(foe: Creature, tier: int, benchmarks: Benchmarks) -> list[Unusual]:
    benchmark, published = benchmarks.of_tier(tier), benchmarks.of_role(foe.role_name, tier)
    by_tier: dict[Number, tuple[float, ...]] = {
        "difficulty": (benchmark.difficulty,),
        "major": (benchmark.major,),
        "severe": (benchmark.severe,),
        "to_hit": (benchmark.to_hit,),
        "damage": benchmark.damage_range,
    }
    found: dict[str, Unusual] = {}
    for number, value in numbers_of(foe).items():
        if value is None or number not in published:
            continue
        usual = [published[number].lowest, published[number].highest, *by_tier.get(number, ())]
        low, high = min(usual), max(usual)
        share = 0 if number in ("difficulty", "to_hit") else _SHARE
        if low - max(_POINTS, share * low) <= value <= high + max(_POINTS, share * high):
            continue
        direction: Literal["high", "low"] = "high" if value > high else "low"
        sign = "+" if number == "to_hit" else ""
        span = f"{low:{sign}g}" if low == high else f"{low:{sign}g} to {high:{sign}g}"
        text = f"{_LABELS[number]} {value:{sign}g} is {direction}: {span} is usual."
        name = "thresholds" if number in ("major", "severe") else number
        if name in found:
            text = f"{found[name].text} {text}"
        found[name] = Unusual(name, value, direction, text)
    return list(found.values())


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
