"""Odds and progress, drawn in a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from woundmark.cli import output
from woundmark.rules import Creature
from woundmark.text import counted
from woundmark.words.forecast import share
from woundmark.words.odds import attacks, percent

if TYPE_CHECKING:
    from rich.progress import Progress

    from woundmark.odds import Forecast, Table
    from woundmark.odds.report import Report

_GAP = 2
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


@contextmanager
def progress() -> Iterator["Progress"]:
    """On standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        yield bar


@contextmanager
def counting(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """A progress bar, as a function to tell how much is done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    with progress() as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.update(task, completed=done)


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


def report(found: "Report", target: Creature | None) -> None:
    output.say(found.sentence)
    if target is None or found.hp_lost is None:
        size = -(-len(found.amounts) // 24)
        groups = [found.amounts[start : start + size] for start in range(0, len(found.amounts), size)]
        rows = [
            (f"{g[0][0]}" + (f" to {g[-1][0]}" if len(g) > 1 else ""), sum(chance for _, chance, _ in g))
            for g in groups
        ]
        bars("Total", rows, relative=True)
        return
    chooses = target.armor.left or any(feature.on and feature.is_choice for feature in target.features)
    title = "The next attack costs" + (", with the best defense" if chooses else "")
    bars(title, [(f"{hp} HP", p) for hp, p in enumerate(found.hp_lost) if p or hp < 4])
    if found.by and found.by[-1]:
        start = next(n for n, chance in enumerate(found.by) if chance >= min(0.005, found.by[-1]))
        end = next((n for n, chance in enumerate(found.by) if chance >= 0.95), len(found.by) - 1)
        shown = range(start, end + 1, (end - start) // 10 + 1)
        bars("Down within", [(counted(n, "attack"), found.by[n]) for n in shown])


def forecast(found: "Forecast") -> None:
    output.say(found.headline, bold=True)
    wide = max(len(each.name) for each in found.characters)
    for each in found.characters:
        slots = f" and {each.slots_lost:.1f} slots" if each.slots_lost else ""
        drop = share(each.drop, found.fights)
        output.say(f"  {each.name:{wide}}  drops {drop:>6}, loses {each.hp_lost:.1f} HP{slots}")
    output.say("\n".join(found.assumptions), dim=True)
