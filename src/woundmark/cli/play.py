"""A prompt for all the other commands."""

import io
import re
import shlex
import sys
from collections.abc import Iterable

import click

from woundmark import limits
from woundmark.cli import console, output
from woundmark.cli.command import command
from woundmark.cli.session import Session

_LEAVE = ("quit", "exit", "q")


@command("play", "", "< evening.txt")
def play(session: Session) -> None:
    """A prompt for every command, with completion and history.

    Piped in, a script runs until a line is refused. A line that starts with # is a comment.
    """
    context = click.get_current_context().find_root()
    assert isinstance(context.command, click.Group)
    if session.playing:
        raise click.UsageError("You are already at the prompt.")
    session.playing, as_json, interactive = True, session.json, output.is_interactive()
    if interactive:
        from woundmark.cli.prompt import typed_lines

        output.say('Type a command, "help" or "quit". Tab completes.', dim=True)
    lines = typed_lines(session, context) if interactive else _piped_lines()
    for number, line in enumerate(lines, 1):
        if line.strip().lower() in _LEAVE:
            return
        code = _run(context, line, as_json)
        if code and not interactive:
            output.say(f"Stopped at line {number}.", err=True)
            context.exit(code)


def _piped_lines() -> Iterable[str]:
    """A script is UTF-8, whatever the locale is."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not console.is_terminal(sys.stdin):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    return sys.stdin


def _run(context: click.Context, line: str, as_json: bool) -> int:
    try:
        if "\ufffd" in line and not line.lstrip().startswith("#"):
            raise click.UsageError("This line is not UTF-8. Save the script as UTF-8.")
        words = _without_prefix(split(line))
        if not words or line.lstrip().startswith("#"):
            return 0
        if words[0] in ("help", "?"):
            words = [*words[1:2], "--help"]
        elif words[0].startswith("-") and words[0] not in ("-h", "--help"):
            raise click.UsageError("Start the line with a command.")
        if as_json and "--help" not in words:
            words.insert(1, "--json")
        return int(context.command.main(words, "", standalone_mode=False, obj=context.obj) or 0)
    except click.ClickException as error:
        output.say(error.format_message(), err=True, fg="red")
        return error.exit_code
    except click.Abort:
        return 130


def split(line: str) -> list[str]:
    """As a shell would, but a backslash is part of a Windows path, and so is an apostrophe inside a name."""
    if len(line) > limits.COMMAND_LINE:
        raise click.UsageError(f"A line has at most {limits.COMMAND_LINE:,} characters.")
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape, lexer.quotes = True, "", "", _quotes(line)
    try:
        return list(lexer)
    except ValueError:
        raise click.UsageError("A quotation mark is never closed.") from None


def split_commands(line: str) -> list[list[str]]:
    """The words of each, where a `;` outside quotation marks ends a command."""
    split(line)  # which refuses a line that is too long, or a quotation that is never closed
    quotations = "|".join(f"{mark}[^{mark}]*{mark}" for mark in _quotes(line))
    commands = [_without_prefix(split(piece)) for piece in re.findall(f"(?:{quotations}|[^;])+", line)]
    return [words for words in commands if words]


def _without_prefix(words: list[str]) -> list[str]:
    """A line may be pasted as it would be typed in a shell."""
    return words[1:] if words[:1] == ["woundmark"] else words


def _quotes(line: str) -> str:
    return "'\"" if any(word.startswith("'") for word in line.split()) else '"'
