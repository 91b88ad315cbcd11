"""What every command shares: the campaign, `--json`, and how a refusal is shown."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import click
from msgspec.structs import replace

from woundmark.campaign import Campaign
from woundmark.campaign.commands import Command
from woundmark.campaign.database import exists
from woundmark.campaign.views import entry_json
from woundmark.cli import output
from woundmark.errors import BadInput, WoundmarkError
from woundmark.rules import Ruleset, games
from woundmark.text import printable


class Session:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.json = False
        self.playing = False
        self._campaign: Campaign | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._campaign:
            self._campaign.close()

    @property
    def campaign(self) -> Campaign:
        self._campaign = self._campaign or Campaign.open(self.path)
        return self._campaign

    @property
    def has_campaign(self) -> bool:
        return exists(self.path)

    @property
    def rules(self) -> Ruleset:
        """The campaign's, or those that a new one would get."""
        return self.campaign.rules if self.has_campaign else read_rules(games.DEFAULT)

    @property
    def can_ask(self) -> bool:
        return not self.json and sys.stdin.isatty() and output.is_terminal()

    def read_rules(self, source: str) -> Ruleset:
        """A game's name, or a file of house rules, which are for the campaign's game unless they name one."""
        text = house_rules_text(source)
        return _parsed(source, text, games.DEFAULT if text is None else self.rules.game)

    def create(self, source: str, *, massive: bool = False) -> Ruleset:
        """Start a campaign of a game, or of a file's house rules."""
        rules = _parsed(source, text := house_rules_text(source))
        rules = replace(rules, massive="all") if massive else rules
        Campaign.create(self.path, rules, house_rules=text or "").close()
        return rules

    def start(self, first: Command | None = None) -> None:
        """Create the campaign if it is missing, unless the first command would be refused."""
        if not self.has_campaign:
            rules = self.rules
            if first:
                with Campaign.create(None, rules) as trial:
                    trial.preview(first)
            self._campaign = Campaign.create(self.path, rules, exist_ok=True)
            output.notice(f"Started a {rules.game} campaign in {self.path}.")

    def show(self, value: Callable[[], dict[str, Any]], text: Callable[[], object]) -> None:
        """Print one or the other. `text` prints for itself."""
        if self.json:
            output.say_json(value())
        else:
            text()

    def change(self, command: Command, part_of: int | None = None) -> None:
        """Store a change, say what happened, and ask for any choice that it leaves."""
        from woundmark.cli.asking import follow_up

        entry = self.campaign.execute(command, part_of=part_of)
        self.show(lambda: entry_json(entry), lambda: follow_up(self, entry, command))


class _Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."))
        self.params.append(click.Option(["-c", "--campaign"], type=Path, hidden=True))  # either side of the command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            self._refuse_repeats(ctx, args)
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if re.match(r"-\d", error.option_name):
                raise click.UsageError("A number here cannot be negative.", ctx) from None
            raise click.NoSuchOption(printable(error.option_name), possibilities=error.possibilities, ctx=ctx) from None
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), ctx) from None

    def invoke(self, ctx: click.Context) -> None:
        session: Session = ctx.obj
        session.json |= ctx.params.pop("as_json")
        if (path := ctx.params.pop("campaign")) and session.playing:
            raise click.UsageError("The prompt stays in one campaign. Leave it to open another.")
        session.path = path or session.path
        try:
            super().invoke(ctx)
        except WoundmarkError as error:
            option = next((p for p in self.params if p.name == error.needs and isinstance(p, click.Option)), None)
            gap = "\n" if "\n" in str(error) else " "
            output.say(f"{error}{f'{gap}Use {option.opts[0]}.' if option else ''}", err=True, fg="red")
            ctx.exit(2 if isinstance(error, BadInput) else 1)
        except KeyboardInterrupt:
            output.say("\nStopped.", err=True)
            ctx.exit(130)

    def _refuse_repeats(self, ctx: click.Context, args: list[str]) -> None:
        """Click would keep the last of two values, and drop the first in silence."""
        _, _, order = self.make_parser(ctx).parse_args(list(args))
        for option in order:
            takes_one = isinstance(option, click.Option) and not (option.multiple or option.count or option.is_flag)
            if takes_one and order.count(option) > 1 and not ctx.resilient_parsing:
                raise click.UsageError(f"{' / '.join(option.opts)} can be given only once.", ctx)


def command(name: str, *examples: str) -> Callable[[Callable[..., None]], click.Command]:
    """A command that gets the session as its first argument."""
    epilog = "\b\nExample:\n" + "\n".join(f"  woundmark {name} {example}".rstrip() for example in examples or [""])
    return lambda function: click.command(name, cls=_Command, epilog=epilog)(click.pass_obj(function))


def read_rules(source: str) -> Ruleset:
    """A game's name, or a file of house rules."""
    return _parsed(source, house_rules_text(source))


def _parsed(source: str, text: str | None, game: str = games.DEFAULT) -> Ruleset:
    from woundmark.rules.loading import house_rules, ruleset

    return ruleset(games.named(source).name) if text is None else house_rules(text, game=game)


def house_rules_text(source: str) -> str | None:
    """None if `source` is meant as a game's name."""
    if source.casefold() in games.names() or not (re.search(r"[./\\]", source) or exists(source)):
        return None
    from woundmark import files, limits

    return files.decode(files.read_bytes(Path(source), limits.HOUSE_RULES_BYTES), source)
