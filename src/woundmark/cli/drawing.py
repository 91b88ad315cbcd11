"""Odds, drawn in a terminal."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from woundmark.cli import output
from woundmark.text import counted
from woundmark.words.odds import attacks, percent

if TYPE_CHECKING:
    from woundmark.odds import Report, Table

_GAP = 2
_MOST_BARS = 24
_SHADES = ("black on #f2a08f", "black on #f6cfa8", "black on #f3f0d2", "black on #c3e2d0", "black on #8fc9d6")


def bars(title: str, rows: Sequence[tuple[str, float]], *, relative: bool = False) -> None:
    """A full bar is certainty, or with `relative` the likeliest row."""
    wide = max(len(label) for label, _ in rows)
    room = max(5, min(40, output.width() - wide - 12)) / (max(chance for _, chance in rows) if relative else 1)
    output.say(title, bold=True)
    for label, chance in rows:
        output.say(f"  {label:>{wide}} {percent(chance):>6} {'█' * round(chance * room)}".rstrip())


def table(grid: "Table") -> None:
    """Too many columns for the terminal go on in a further table below."""
    from rich.console import Console
    from rich.table import Table as Layout
    from rich.text import Text

    console, shades = Console(width=output.width(), highlight=False), grid.shades(len(_SHADES))
    labels = min(max(map(len, [grid.corner, *grid.rows])), output.width() // 2)
    cells = [[attacks(mean) for mean in row] for row in grid.means]
    widths = [
        max(5, min(12, max(map(len, name.split()))), *(len(row[column]) for row in cells))
        for column, name in enumerate(grid.columns)
    ]
    output.say(grid.title, bold=True)
    for shown in _pages(widths, output.width() - labels):
        if shown[0]:
            output.say()
        layout = Layout(box=None, pad_edge=False)
        layout.add_column(grid.corner, max_width=labels, overflow="fold")
        for column in shown:
            layout.add_column(Text(grid.columns[column]), justify="right", width=widths[column], overflow="fold")
        for name, row, levels in zip(grid.rows, cells, shades, strict=True):
            layout.add_row(Text(name), *(Text(row[c].rjust(widths[c]), _SHADES[levels[c]]) for c in shown))
        console.print(layout)
    output.say(grid.caption, dim=True)


def _pages(widths: list[int], room: int) -> list[list[int]]:
    """The columns, in runs that fit."""
    pages: list[list[int]] = []
    left = 0
    for column, width in enumerate(widths):
        if width + _GAP > left:
            pages.append([])
            left = room
        pages[-1].append(column)
        left -= width + _GAP
    return pages


def csv(grid: "Table") -> None:
    from woundmark.statblocks.writing import csv_text

    means = ([round(mean, 4) if mean else "never" for mean in row] for row in grid.to_json()["attacks_to_drop"])
    rows = ([name, *row] for name, row in zip(grid.rows, means, strict=True))
    output.say_file(csv_text([[grid.corner, *grid.columns], *rows]))


def report(found: "Report") -> None:
    output.say(found.sentence)
    if (target := found.target) is None or found.hp_lost is None:
        size = ceil(len(found.amounts) / _MOST_BARS)
        rows = []
        for start in range(0, len(found.amounts), size):
            totals, chances, _ = zip(*found.amounts[start : start + size], strict=True)
            label = f"{totals[0]} to {totals[-1]}" if len(totals) > 1 else str(totals[0])
            rows.append((label, sum(chances)))
        bars("Total", rows, relative=True)
        return
    chooses = target.armor.left or any(ability.on and ability.kind == "defense" for ability in target.abilities)
    title = "The next attack costs" + (", with the best defense" if chooses else "")
    bars(title, [(f"{hp} HP", p) for hp, p in enumerate(found.hp_lost) if p or hp < 4])
    if found.by and found.by[-1]:
        start = next(n for n, chance in enumerate(found.by) if chance >= min(0.005, found.by[-1]))
        end = next((n for n, chance in enumerate(found.by) if chance >= 0.95), len(found.by) - 1)
        shown = range(start, end + 1, (end - start) // 10 + 1)
        bars("Down within", [(counted(n, "attack"), found.by[n]) for n in shown])
