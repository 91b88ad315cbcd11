"""Text on its way to a terminal or a pipe."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from woundmark.cli import console
from woundmark.text import printable

_PLAIN = {"→": "->", "−": "-", "×": "x", "±": "+/-", "■": "#", "□": ".", "█": "#", "·": "|", "’": "'", "—": "-"}
_COLORS = {"minor": "green", "major": "yellow", "severe": "red", "massive": "magenta"}
_NOTEWORTHY = r"(?<=→ )(?:minor|major|severe|massive|\d+ HP)\b|must make a death move|is (?:defeated|dead|dying)"


class Pasteable(str):
    """Text to copy, which is never wrapped: the first half of a command could be another valid command."""


def is_terminal() -> bool:
    return console.is_terminal(sys.stdout)


def is_interactive() -> bool:
    """Whether someone is there to read a question and type its answer."""
    return console.is_terminal(sys.stdin) and is_terminal()


def width() -> int:
    """How wide a line may be. In a pipe there is no limit, unless COLUMNS sets one."""
    if (given := os.environ.get("COLUMNS", "")).isdecimal() and int(given):
        return max(20, int(given))
    return max(20, os.get_terminal_size().columns or 80) if is_terminal() else 10_000


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Print text that may hold users' words: with no control characters, wrapped, and in what the console can show."""
    stream = sys.stderr if err else sys.stdout
    text = printable(text if err else _fitted(text))
    if console.shows_color(stream):
        text = click.style(text, **style) if style else re.sub(_NOTEWORTHY, _painted, text)
    click.echo(encodable(text), err=err)


def say_all(lines: Iterable[str], **style: Any) -> None:
    if text := "\n".join(map(_fitted, lines)):
        say(Pasteable(text), **style)  # each line is as it should be


def notice(text: str) -> None:
    say(text, err=True, dim=True)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A line on standard error that is written over, and then wiped. Only a terminal shows it."""
    shown = 0

    def show(text: str) -> None:
        nonlocal shown
        if console.is_terminal(sys.stderr):
            text = encodable(text)[: width() - 1]
            click.echo(f"\r{text:{shown}}", err=True, nl=False)
            shown = len(text)

    try:
        yield show
    finally:
        if shown:
            click.echo(f"\r{' ' * shown}\r", err=True, nl=False)


def ask(text: str) -> str | None:
    """What is typed in reply, or None for Ctrl-C."""
    try:
        return str(click.prompt(encodable(printable(text)), "", show_default=False)).strip()
    except click.Abort:
        say()
        return None


def say_json(value: dict[str, Any]) -> None:
    import json

    click.echo(json.dumps(value))


def say_file(text: str) -> None:
    """A file's content, which is UTF-8 whatever the console is."""
    click.echo(text.encode(), nl=False)


def encodable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    lacking = {ord(sign): plain for sign, plain in _PLAIN.items() if not sign.encode(encoding, "ignore")}
    return text.translate(lacking).encode(encoding, "replace").decode(encoding) if lacking else text


def columns(rows: list[tuple[str, str]]) -> list[str]:
    wide = max(len(left) for left, _ in rows)
    return [f"  {left:>{wide}}  {right}" for left, right in rows]


def packed(pieces: Iterable[str], between: str, indent: str = "") -> list[str]:
    """Lines that break only between the pieces."""
    lines: list[str] = []
    for piece in pieces:
        if lines and len(lines[-1] + between + piece) <= width():
            lines[-1] += between + piece
        else:
            lines.append(("  " if lines else indent) + piece)
    return lines


def _fitted(text: str) -> str:
    return text if isinstance(text, Pasteable) else "\n".join(map(_wrapped, printable(text).split("\n")))


def _wrapped(line: str) -> str:
    if len(line) < 20 or len(line) <= width():
        return line
    import textwrap

    indent = " " * min(8, len(line) - len(line.lstrip()) + 2)
    return textwrap.fill(line, width(), subsequent_indent=indent, break_on_hyphens=False)


def _painted(found: re.Match[str]) -> str:
    return click.style(found[0], fg=_COLORS.get(found[0]), bold=found[0] not in _COLORS)
