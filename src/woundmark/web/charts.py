"""Where the marks of a chart go. The templates draw them as SVG."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from woundmark.rules import Severity

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 400, 250, 58, 42, 200
_MOST_BARS = 120


class Bar(NamedTuple):
    x: float
    width: float
    y: float
    label: str
    chance: float
    band: str


class Span(NamedTuple):
    """A run of bars in one band."""

    x: float
    width: float
    band: str
    label: str
    chance: float


class Chart(NamedTuple):
    bars: list[Bar]
    spans: list[Span]
    ticks: list[tuple[float, str]]  # on the vertical axis
    every: int  # how many bars to a label


def damage_chart(amounts: Sequence[tuple[int, float, Severity | None]]) -> Chart:
    size = ceil(len(amounts) / _MOST_BARS)
    rows: list[tuple[str, float, str]] = []
    spans = []  # measured in bars, until their number is known
    for severity, members in groupby(amounts, key=lambda amount: amount[2]):
        totals, chances, _ = zip(*members, strict=True)
        band, start = str(severity or "none"), len(rows)
        for first in range(0, len(totals), size):
            rows.append((str(totals[first]), sum(chances[first : first + size]), band))
        label = f"{totals[0]} to {totals[-1]}" if len(totals) > 1 else str(totals[0])
        spans.append(Span(start, len(rows) - start, band, label, sum(chances)))
    step = (WIDTH - LEFT) / len(rows)
    placed = [span._replace(x=LEFT + span.x * step, width=span.width * step) for span in spans]
    return _chart(rows, max(chance for _, chance, _ in rows))._replace(spans=placed)


def drop_chart(by: Sequence[float]) -> Chart:
    end = next((n for n, chance in enumerate(by) if chance >= 0.99), len(by) - 1)
    return _chart([(str(n), by[n], "plain") for n in range(1, max(end, 5) + 1)], 1)


def _chart(rows: list[tuple[str, float, str]], highest: float) -> Chart:
    unit = next(unit for unit in (0.0025, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.25) if 4 * unit >= highest - 1e-9)
    step = (WIDTH - LEFT) / len(rows)

    def height(chance: float) -> float:
        return round(BOTTOM - chance / (4 * unit) * (BOTTOM - TOP), 1)

    bars = [
        Bar(round(LEFT + (place + 0.08) * step, 1), round(0.84 * step, 1), height(chance), label, chance, band)
        for place, (label, chance, band) in enumerate(rows)
    ]
    return Chart(bars, [], [(height(n * unit), f"{n * unit * 100:g}%") for n in range(5)], ceil(len(rows) / 11))
