"""The numbers that are well outside both a tier's benchmark and the published adversaries of a role."""

from typing import Literal

from msgspec import Struct

from woundmark.odds.prepare.numbers import numbers_of, usual, with_leeway
from woundmark.rules import Creature
from woundmark.rules.model.benchmarks import Benchmarks, Number

_LABELS: dict[Number, str] = {
    "hp": "HP",
    "stress": "Stress",
    "difficulty": "Difficulty",
    "major": "Major threshold",
    "severe": "Severe threshold",
    "to_hit": "Attack modifier",
    "damage": "Average damage",
}


class Unusual(Struct, frozen=True):
    name: str  # hp, stress, difficulty, thresholds, to_hit or damage
    value: float
    direction: Literal["high", "low"]
    text: str


def unusual(foe: Creature, tier: int, benchmarks: Benchmarks) -> list[Unusual]:
    found: dict[str, Unusual] = {}
    for number, value in numbers_of(foe).items():
        ends = usual(number, foe.role_name, tier, benchmarks)
        if value is None or ends is None:
            continue
        (low, high), (least, most) = ends, with_leeway(number, *ends)
        if least <= value <= most:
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
