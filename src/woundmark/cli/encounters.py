"""Commands for preparing a fight."""

from typing import Any

import click

from woundmark import limits
from woundmark.campaign import commands
from woundmark.campaign.lineups import written
from woundmark.cli import options, output
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.errors import BadInput
from woundmark.queries import forecast as queries

_against = options.text("--against", "FOES", "Foes from the library, or a saved encounter, in place of the scene's.")
_adjustments = options.together(
    options.flag("--easier", "1 Battle Point fewer."),
    options.flag("--harder", "2 Battle Points more."),
    options.flag("--extra-damage", "2 fewer, since every foe deals 1d4 more."),
)


@command("encounter", "save Den", 'save Ambush --against "Ogre, Rat x4"', "load den", "list")
@options.action("save", "load", "remove", "list", required=False)
@click.argument("words", metavar="[NAME]", nargs=-1)
@options.text("--against --foes foes", "FOES", "save: these from the library, in place of the scene's foes.")
@options.flag("--hidden", "load: keep them off the players' pages.")
def encounter(session: Session, action: Any, words: tuple[str, ...], foes: str | None, hidden: bool) -> None:
    """Keep a scene's foes, unhurt, for later."""
    action = action or "list"
    if action == "save" and words[1:] and any(" " in word or "," in word for word in words):
        raise BadInput("An encounter has one name. Its foes are the scene's, unless you list them.", needs="foes")
    if (action == "list") == bool(words):
        raise BadInput("list takes no name." if words else f"Name the encounter to {action}.")
    if (foes is not None and action != "save") or (hidden and action != "load"):
        raise BadInput("--against goes with save, and --hidden with load.")
    if action != "list":
        change(session, commands.Encounter(action, " ".join(words), foes, hidden))
        return
    saved = [{"name": each.name, "foes": written(each.creatures)} for each in session.campaign.encounters()]
    lines = [f"{each['name']}: {each['foes']}" for each in saved] or ["No encounter is saved."]
    session.show(lambda: {"encounters": saved}, lambda: output.say_all(lines))


@command("budget", "", "--against den", '--against "Ogre, Rat x4" --harder')
@_against
@_adjustments
def budget(session: Session, against: str | None, **adjustments: bool) -> None:
    """Battle Points: the party's budget, and what the foes cost."""
    found = queries.budget(queries.question(session.campaign, against), _adjusted(**adjustments))
    session.show(found.to_json, lambda: output.say_all(found.lines))


@command("forecast", "", "--against den", '--against "Ogre, Rat x4" --gm ruthless', "--story --seed 7")
@_against
@options.text("--gm", "gentle|standard|ruthless", "How much Fear and Stress the GM spends. Default: standard.")
@options.text("--turns", "spotlight|rounds", "Default: the game's own.")
@click.option("--targeting", metavar="spread|focus", default="spread", help="Whom adversaries attack. Default: spread.")
@options.number("--fear", "The GM's Fear at the start. Default: the present Fear.")
@options.number("--fights", "How many to play. Default: enough for about ±1.5 points.")
@options.number("--seconds", "Answer with the fights so far after this long.", limits.FORECAST_SECONDS)
@options.flag("--story", "Tell the first fight, blow by blow.")
@options.flag("--story-of-loss", "Tell one that the party loses.")
@options.number("--seed", "Repeat a forecast.")
def forecast(session: Session, against: str | None, story: bool, story_of_loss: bool, **values: Any) -> None:
    """Play the whole fight many times, from the present wounds."""
    question = queries.question(session.campaign, against)
    with output.passing() as show:
        report = queries.forecast(
            question, story="loss" if story_of_loss else story, progress=lambda so_far: show(_so_far(so_far)), **values
        )

    def text() -> None:
        for title, lines in report.sections():
            pasted = report.forecast.story and lines is report.forecast.story.script
            output.say(title, bold=True)
            output.say_all((output.Pasteable if pasted else str)(f"  {line}") for line in lines)

    session.show(report.to_json, text)


def _adjusted(easier: bool, harder: bool, extra_damage: bool) -> int:
    if easier and harder:
        raise BadInput("Choose --easier or --harder.")
    return 2 * harder - easier - 2 * extra_damage


def _so_far(found: queries.Progress) -> str:
    figures = f"wins {found.win:.0%}, someone drops {found.any_drop:.0%} (±{100 * found.margin:.0f})"
    return f"{found.done:,} of {found.total:,} fights: {figures}"
