"""Bars and shaded tables."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from woundmark.cli import output
from woundmark.words.odds import attacks, percent

if TYPE_CHECKING:
    from rich.progress import Progress

    from woundmark.odds import Table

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
