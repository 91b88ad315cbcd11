"""Commands that play fights to advise on preparing one."""

from typing import Any

import click

from woundmark import limits
from woundmark.cli import options, output
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.words.script import shell_word

_playing = options.together(
    options.number("--seconds", "Answer with the fights so far after this long.", limits.FORECAST_SECONDS),
    options.number("--seed", "Repeat an answer."),
)


@command("suggest", "hard", "fair --theme undead --party-size 4 --party-level 2", 'deadly --with "Ogre, Rat x4"')
@click.argument("words", metavar="GRADE", nargs=-1, required=True)
@options.text("--with with_foes", "FOES", "Foes from the library that every encounter must have.")
@options.text("--theme", "WORDS", "Pick by the words of names, descriptions, motives and features.")
@options.number("--count", "How many encounters.", 3)
@options.stock_party
@_playing
def suggest(session: Session, words: tuple[str, ...], with_foes: str | None, theme: str | None, **values: Any) -> None:
    """Encounters from the library that have this grade for the party.

    GRADE is easy, fair, hard, deadly, very deadly or hopeless.
    """
    from woundmark.queries import suggesting

    asked = {"with_foes": with_foes, "theme": theme or "", "count": values.pop("count")}
    request = suggesting.question(session.campaign, " ".join(words), stock=options.take_stock(values), **asked)
    with output.progress_line() as show:
        found = suggesting.suggest(request, progress=lambda step: show(step.text), **values)

    def text() -> None:
        output.say_all(found.notes)
        _say(suggesting.sections(found))
        save = f"{session.prefix}encounter save NAME --against {shell_word(found.suggestions[0].foes)}"
        output.say(output.Pasteable(f"To keep one: {save}"))
        output.say(f"The seed was {found.seed}. Ask again for others.")

    session.show(found.to_json, text)


@command("rate", "ogre", "ogre --party-size 5 --party-level 3")
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@options.stock_party
@options.number("--fights", "How many to play for each figure. More make the margins smaller.")
@_playing
def rate(session: Session, words: tuple[str, ...], **values: Any) -> None:
    """What an adversary is worth in Battle Points, and what is unusual about it."""
    from woundmark.queries import rating

    request = rating.question(session.campaign, " ".join(words), options.take_stock(values))
    given = {name: value for name, value in values.items() if value is not None}
    with output.progress_line() as show:
        found = rating.rate(request, progress=lambda step: show(step.text), **given)
    session.show(found.to_json, lambda: _say(rating.sections(found)))


def _say(sections: list[tuple[str, list[str]]]) -> None:
    for title, lines in sections:
        output.say(title, bold=True)
        output.say_all(f"  {line}" for line in lines)
