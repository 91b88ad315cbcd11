"""The command that starts the table page."""

import io
import sys
from typing import TYPE_CHECKING, Any

import click

from woundmark.cli import console, options, output
from woundmark.cli.command import command
from woundmark.cli.session import Session, starting_rules
from woundmark.errors import BadInput
from woundmark.rules import games

if TYPE_CHECKING:
    from woundmark.web import Links


@command("serve", "--demo", "--lan")
@options.flag("--lan", "Let phones on this network join, by a QR code. Unencrypted: for a network you trust.")
@options.number("--port", "0 is any free one. Default: 8642.")
@options.flag("--demo", "A throw-away campaign, with an invented party and foes.")
@options.text("--rules", "GAME-OR-FILE", "The game of the demo, or of a campaign that does not exist yet.")
@options.flag("--no-browser", "Do not open the page.")
@options.many("--host hosts", "NAME", "A further name or address that this machine is reached by.")
@options.flag("--new-links", "Make new links. The old ones, and every seat, stop working.")
def serve(session: Session, demo: bool, rules: str | None, no_browser: bool, **values: Any) -> None:
    """Open the campaign in a browser, and on players' phones."""
    from woundmark.web import demo_campaign, run

    def announce(links: "Links") -> None:
        session.show(lambda: {"gm_url": links.gm, "player_url": links.player}, lambda: _say_links(links, values["lan"]))
        if not no_browser:
            click.launch(links.gm)

    if demo:
        with demo_campaign(starting_rules(rules or games.DEFAULT)) as path:
            run(path, announce, state=path.parent, **values)
        return
    if rules and session.has_campaign:
        raise BadInput(f"{session.path} already has its rules. Change them with the rules command.")
    if rules:
        session.create(rules)
        output.notice(f"Started a campaign in {session.path}.")
    session.start()
    run(session.path, announce, **values)


def _say_links(links: "Links", lan: bool) -> None:
    click.echo(f"GM:      {links.gm}\nPlayers: {links.player}")
    if lan:
        _say_code(links.player)
    output.say("Ctrl-C stops the server." + (" Add --lan to let phones join." if not lan else ""), dim=True)


def _say_code(link: str) -> None:
    """A QR code that is garbled, wrapped or dark for light cannot be scanned."""
    import segno

    drawn = io.StringIO()
    segno.make(link).terminal(drawn, compact=True)
    rows = drawn.getvalue().splitlines()
    if output.encodable(drawn.getvalue()) != drawn.getvalue() or len(rows[0]) > output.width():
        output.say("This terminal cannot show the QR code. It is under Players on the GM's page.")
        return
    if console.shows_color(sys.stdout):  # segno's blocks are the light squares
        rows = [click.style(row, fg="bright_white", bg="black") for row in rows]
    click.echo("\n".join(rows))
