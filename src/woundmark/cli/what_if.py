"""Commands that are typed after `--what-if`, to be tried on a copy of the campaign."""

import io
from contextlib import redirect_stderr, redirect_stdout
from functools import partial

import click

from woundmark import limits
from woundmark.campaign import Campaign
from woundmark.cli.play import split_commands
from woundmark.cli.session import Session
from woundmark.errors import BadInput
from woundmark.queries.forecast import WhatIf
from woundmark.text import in_range, quoted

# The commands that can change a campaign, and that write nothing else.
_CHANGES = """
    add edit remove feature bench hide set level-up hit attack use check choose dismiss death mark heal hope fear
    condition countdown stabilize round end-scene rest new-session import library spawn scale encounter rules undo redo
""".split()  # noqa: SIM905


def read(session: Session, text: str) -> WhatIf:
    """One or more commands, with `;` between them."""
    commands = split_commands(text)
    in_range(len(commands), "The number of commands in a what-if", 1, limits.WHAT_IF_COMMANDS)
    for words in commands:
        if words[0].lower() not in _CHANGES:
            raise BadInput(
                f'A what-if is a command that changes the campaign, such as "edit Brak --armor chainmail" or '
                f'"spawn Rat". {quoted(words[0])} is not one.'
            )
    return WhatIf(text.strip(), partial(_run, session, commands))


def _run(session: Session, commands: list[list[str]], copy: Campaign) -> None:
    """What they would print is dropped, but for a refusal."""
    app = click.get_current_context().find_root().command
    for words in commands:
        before, refusal = copy.latest, io.StringIO()
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(refusal):
                code = app.main(words, "", standalone_mode=False, obj=session.on_copy(copy))
        except click.ClickException as error:
            raise BadInput(error.format_message()) from None
        if code == 130:  # Ctrl-C
            raise KeyboardInterrupt
        if code:
            raise BadInput(refusal.getvalue().strip())
        if copy.latest == before:
            raise BadInput(f"{quoted(' '.join(words))} changes nothing. Give a command that changes the campaign.")
