"""How every command reads its words, asks for what is missing, and shows a refusal."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from woundmark.cli import output, phrases
from woundmark.cli.session import Session
from woundmark.errors import BadInput, WoundmarkError
from woundmark.files import typed_path
from woundmark.rules import Creature
from woundmark.text import printable

# What a terminal asks for, by the `needs` of the refusal.
_QUESTIONS = dict.fromkeys(("ability", "option", "move"), "Which") | {
    "targets": "Who, with commas between names",
    "spend": "How much",
}


class _Command(click.Command):
    def __init__(self, *args: Any, examples: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = "Example:\n" + "\n".join(f"  woundmark {self.name} {each}".rstrip() for each in examples)
        self.epilog = f"\b\n{self.example}"
        self.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."))
        self.params.append(click.Option(["-c", "--campaign"], expose_value=False, hidden=True))  # on either side

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            given, _, order = self.make_parser(ctx).parse_args(list(args))
            _refuse_repeats(order)
            session = _opened(ctx, given.get("campaign"))
            return super().parse_args(ctx, phrases.joined(self.params, args, lambda: _creatures(session)))
        except click.NoSuchOption as error:
            if re.match(r"-\d", error.option_name):
                raise self._misuse("A number here cannot be negative.") from None
            raise self._misuse(error.format_message()) from None
        except click.UsageError as error:
            raise self._misuse(error.format_message()) from None

    def invoke(self, ctx: click.Context) -> None:
        session: Session = ctx.obj
        session.json |= ctx.params.pop("as_json")
        try:
            self._invoke_asking(ctx, session)
        except WoundmarkError as error:
            option = next((p for p in self.params if p.name == error.needs and isinstance(p, click.Option)), None)
            gap = "\n" if "\n" in str(error) else " "
            output.say(f"{error}{gap + _cure(option) if option else ''}", err=True, fg="red")
            ctx.exit(2 if isinstance(error, BadInput) else 1)
        except KeyboardInterrupt:
            output.say("\nStopped.", err=True)
            ctx.exit(130)

    def _invoke_asking(self, ctx: click.Context, session: Session) -> None:
        """A refusal changes nothing, so the command can be tried again with what it lacked."""
        while True:
            try:
                super().invoke(ctx)
                return
            except WoundmarkError as error:
                wanted = next((p for p in self.params if p.name == error.needs and p.name in _QUESTIONS), None)
                if not (wanted and session.can_ask):
                    raise
                output.say(str(error), bold=True)
                ctx.params[str(wanted.name)] = _asked(ctx, wanted)

    def _misuse(self, message: str) -> click.UsageError:
        """In the middle of a fight, an example is quicker than the help."""
        return click.UsageError(f"{printable(message)}\n{self.example}\nFor every option: {self.name} --help")


def command(name: str, *examples: str) -> Callable[[Callable[..., None]], click.Command]:
    """A command that gets the session as its first argument."""
    return lambda function: click.command(name, cls=_Command, examples=examples or [""])(click.pass_obj(function))


def _refuse_repeats(order: list[click.Parameter]) -> None:
    """Click would keep the last of two values, and drop the first in silence."""
    for option in order:
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.count or option.is_flag)
        if takes_one and order.count(option) > 1:
            raise click.UsageError(f"{' / '.join(option.opts)} can be given only once.")


def _opened(ctx: click.Context, path: str | None) -> Session | None:
    """The session, on the campaign that was named after the command. A shell's completion has none."""
    session: Session | None = ctx.obj
    if session and path is not None:
        if session.playing:
            raise click.UsageError("The prompt stays in one campaign. Leave it to open another.")
        session.path = typed_path(path)
    return session


def _creatures(session: Session | None) -> Sequence[Creature]:
    """If the campaign cannot be read, the command itself will say so."""
    try:
        return session.campaign.scene() if session else ()
    except WoundmarkError:
        return ()


def _cure(option: click.Parameter) -> str:
    return "The GM can overrule that with --anyway." if option.name == "anyway" else f"Use {option.opts[0]}."


def _asked(ctx: click.Context, param: click.Parameter) -> object:
    while reply := output.ask(f"{_QUESTIONS[str(param.name)]}, or Enter to drop it"):
        try:
            return param.type_cast_value(ctx, reply if param.nargs == 1 else re.findall(r"[^,\s][^,]*", reply))
        except click.BadParameter as error:
            output.say(error.message, err=True, fg="red")
    output.say("Nothing changes.", err=True)
    raise click.exceptions.Exit(1)
