"""The command group. A command's module is imported only when it is asked for, so that `hit` starts fast."""

import io
import sys
from importlib import import_module
from pathlib import Path

import click

from woundmark.cli.session import Session
from woundmark.files import typed_path
from woundmark.text import unknown

# Each module's commands.
_HOMES = {
    "standalone": "roll damage",
    "rules": "new rules",
    "roster": "add edit remove feature bench hide",
    "status": "status show",
    "fight": "hit attack use moves check choose dismiss death",
    "upkeep": "mark heal hope fear condition countdown set stabilize",
    "downtime": "round end-scene rest new-session level-up",
    "history": "log undo redo backup restore",
    "odds": "odds matchups tune",
    "encounters": "encounter budget forecast",
    "advice": "suggest rate",
    "library": "import library scale spawn export",
    "play": "play",
    "serve": "serve",
}
MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}
# The sections of the help.
SECTIONS = {
    "Start here": "add import spawn status attack use hit undo forecast serve",
    "In a fight": "show moves choose dismiss check mark heal hope fear condition countdown death stabilize round play",
    "Between fights": "end-scene rest new-session level-up",
    "Sheets and the scene": "edit feature set remove bench hide",
    "Preparing": "suggest library rate scale encounter budget odds matchups tune export",
    "The campaign": "new rules log redo backup restore",
    "With no campaign": "roll damage",
}


class Woundmark(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        values = vars(import_module(f"woundmark.cli.{MODULES[cmd_name]}")).values()
        return next(value for value in values if isinstance(value, click.Command) and value.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        if name not in MODULES and not name.startswith("-") and not ctx.resilient_parsing:
            raise click.UsageError(str(unknown("command", args[0], MODULES)), ctx)
        return super().resolve_command(ctx, [name, *args[1:]])

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            commands = [self.get_command(ctx, name) for name in section.split()]
            with formatter.section(title):
                formatter.write_dl([(str(c.name), c.get_short_help_str(80)) for c in commands if c])


@click.group(cls=Woundmark, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "-c",
    "--campaign",
    type=typed_path,
    metavar="FILE",
    envvar="WOUNDMARK_CAMPAIGN",
    default="campaign.woundmark",
    help="The campaign. Default: $WOUNDMARK_CAMPAIGN, or campaign.woundmark in this folder.",
)
@click.option("--json", "as_json", is_flag=True, hidden=True)
@click.version_option(package_name="woundmark")
@click.pass_context
def app(context: click.Context, campaign: Path, as_json: bool) -> None:
    """Run a fight: say what happens, and woundmark says what it costs, and why.

    \b
    Example:
      woundmark add Brak --class guardian --armor chainmail
      woundmark hit brak 16 phy

    `woundmark COMMAND --help` lists a command's options.
    """
    if context.obj is None:  # inside `play`, the session is already there
        context.obj = context.with_resource(Session(campaign))
    context.obj.json = as_json


def run() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")  # such a name is then refused like any other bad one
    try:
        app(prog_name="woundmark", windows_expand_args=False)
    except OSError as error:
        sys.exit(f"Cannot print: {error.strerror}. A change is stored before it is printed, so check the log.")
