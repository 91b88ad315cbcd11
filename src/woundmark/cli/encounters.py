"""Commands for preparing a fight."""

from typing import Any

import click

from woundmark import limits
from woundmark.campaign import commands
from woundmark.campaign.library.encounters import described
from woundmark.campaign.records import Adjustments
from woundmark.cli import options, output, what_if
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.errors import BadInput
from woundmark.queries import forecast as queries
from woundmark.queries.foes import encounter_json

_against = options.text("--against", "FOES", "Foes from the library, or a saved encounter, in place of the scene's.")
_adjustments = options.together(
    options.flag("--easier", "1 Battle Point fewer."),
    options.flag("--harder", "2 Battle Points more."),
    options.flag("--extra-damage", "Every foe deals 1d4 more, for 2 Battle Points fewer."),
)


@command("encounter", "save Den", 'save Ambush --against "Ogre, Rat x4"', "load den", "list")
@options.action("save", "load", "remove", "list", required=False)
@click.argument("words", metavar="[NAME]", nargs=-1)
@options.text("--against --foes foes", "FOES", "save: these from the library, in place of the scene's foes.")
@options.flag("--hidden", "load: keep them off the players' pages.")
@options.flag("--replace", "load: take the foes who are still in the scene out of it.")
@_adjustments
def encounter(session: Session, action: Any, words: tuple[str, ...], foes: str | None, **flags: Any) -> None:
    """Keep a scene's foes, unhurt, for later.

    Foes from the library play as it has them when they are loaded, with whatever you changed in the scene.
    """
    action = action or "list"
    if action == "save" and words[1:] and any(" " in word or "," in word for word in words):
        raise BadInput("An encounter has one name. Its foes are the scene's, unless you list them.", needs="foes")
    if (action == "list") == bool(words):
        raise BadInput("list takes no name." if words else f"Name the encounter to {action}.")
    if action != "save" and (foes is not None or flags["easier"] or flags["harder"] or flags["extra_damage"]):
        raise BadInput("--against, --easier, --harder and --extra-damage go with save.")
    if action != "load" and (flags["hidden"] or flags["replace"]):
        raise BadInput("--hidden and --replace go with load.")
    if action != "list":
        change(session, commands.Encounter(action, " ".join(words), foes, **flags))
        return
    saved = session.campaign.encounters()
    lines = [f"{each.name}: {described(each)}" for each in saved] or ["No encounter is saved."]
    session.show(lambda: {"encounters": [encounter_json(each) for each in saved]}, lambda: output.say_all(lines))


@command("budget", "", "--against den", '--against "Ogre, Rat x4" --harder')
@_against
@_adjustments
@options.stock_party
def budget(session: Session, against: str | None, **values: Any) -> None:
    """Battle Points: the party's budget, and what the foes cost."""
    stock = options.take_stock(values)
    found = queries.budget(queries.question(session.campaign, against, Adjustments(**values), stock))
    session.show(found.to_json, lambda: output.say_all(found.lines))


@command(
    "forecast",
    "",
    '--against "Ogre, Rat x4" --party-size 4 --party-level 2',
    '--against den --then "short rest" --then "Ogre x2"',
    '--what-if "spawn Rat" --what-if "edit Brak --armor chainmail"',
    "--story --seed 7",
)
@_against
@options.many("--then", "FOES-OR-REST", 'A later fight of the day, or a rest such as "short rest".')
@options.many("--what-if", "COMMANDS", "Commands to try on a copy, with ; between them.")
@_adjustments
@options.stock_party
@options.text("--gm", "gentle|standard|ruthless", "How much Fear and Stress the GM spends. Default: standard.")
@options.text("--turns", "spotlight|rounds", "Default: the game's own.")
@click.option(
    "--targeting", metavar="spread|focus|weakest", default="spread", help="Whom adversaries attack. Default: spread."
)
@options.number("--fear", "The GM's Fear at the start. Default: the present Fear.")
@options.number("--fights", "How many to play. Default: enough for about ±2 points.")
@options.number("--seconds", "Answer with the fights so far after this long.", limits.FORECAST_SECONDS)
@options.flag("--story", "Tell the first fight, blow by blow.")
@options.flag("--story-of-loss", "Tell one that the party loses.")
@options.number("--seed", "Repeat a forecast.")
def forecast(session: Session, against: str | None, story: bool, story_of_loss: bool, **values: Any) -> None:
    """Play the whole fight, or a day of them, many times, from the present wounds."""
    adjustments = Adjustments(values.pop("easier"), values.pop("harder"), values.pop("extra_damage"))
    stock, then, fear = options.take_stock(values), values.pop("then"), values.pop("fear")
    changes = [what_if.read(session, text) for text in values.pop("what_if")]
    question = queries.question(session.campaign, against, adjustments, stock, then=then, what_if=changes, fear=fear)
    with output.progress_line() as show:
        report = queries.forecast(
            question, story="loss" if story_of_loss else story, progress=lambda so_far: show(_so_far(so_far)), **values
        )

    def text() -> None:
        for title, lines in report.sections():
            output.say(title, bold=True)
            indented = [f"  {line}" for line in lines]
            is_script = report.forecast.story and lines is report.forecast.story.script
            output.say_all(map(output.Pasteable, indented) if is_script else indented)

    session.show(report.to_json, text)


def _so_far(found: queries.Progress) -> str:
    figures = f"wins {found.win:.0%}, someone drops {found.any_drop:.0%} (±{100 * found.margin:.0f})"
    return f"{found.done:,} of {found.total:,} fights: {figures}"
