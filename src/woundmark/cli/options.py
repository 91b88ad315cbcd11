"""Options that mean the same on several commands."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from woundmark import limits
from woundmark.cli.phrases import Who
from woundmark.cli.session import Session
from woundmark.errors import BadInput, WoundmarkError
from woundmark.queries.party import Stock
from woundmark.rules import Ruleset, Sheet
from woundmark.rules.model.sheet import FIELDS
from woundmark.text import exactly, integer, listed, whole

F = TypeVar("F", bound=Callable[..., Any])
_COUNTED = re.compile(r"\s*(.*?)(?:\s*[x×*]\s*(\d+))?\s*", re.IGNORECASE | re.DOTALL)


class Read(click.ParamType[Any]):
    """A value read by one of the library's own parsers, so that its messages are the same everywhere."""

    def __init__(self, name: str, parse: Callable[[str], object], words: tuple[str, ...] = ()) -> None:
        self.name, self.parse, self.words = name, parse, words

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except WoundmarkError as error:
            self.fail(str(error), param, ctx)


NUMBER = Read("n", lambda text: integer(text, "It"))


def one_of(*words: str) -> Read:
    return Read("|".join(words), lambda text: exactly(text, words, "choice"), words)


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def flag(name: str, help: str) -> Callable[[F], F]:
    return click.option(name, is_flag=True, help=help)


def number(name: str, help: str, default: int | None = None) -> Callable[[F], F]:
    return click.option(*name.split(), type=NUMBER, default=default, help=help)


def many(name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(*name.split(), metavar=metavar, multiple=True, help=f"{help} Repeatable.")


def text(name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(*name.split(), metavar=metavar, help=help)


def action(*words: str, required: bool = True) -> Callable[[F], F]:
    metavar = "|".join(words) if required else f"[{'|'.join(words)}]"
    return click.argument("action", metavar=metavar, type=one_of(*words), required=required)


def who(name: str = "name", **settings: Any) -> Callable[[F], F]:
    return click.argument(name, cls=Who, **settings)


def names(name: str, metavar: str, *, required: bool = True) -> Callable[[F], F]:
    return who(name, metavar=metavar, nargs=-1, required=required, callback=lambda _, __, words: numbered(words))


def repeated(text: str) -> list[str]:
    """Such as `hp x2, stress`."""
    found = [_COUNTED.fullmatch(each[: limits.LINE]) for each in text.split(",")]
    return [each[1] for each in found if each for _ in range(times(each[2] or "1"))]


def times(text: str) -> int:
    return whole(text, "A count", 1, 99)


def numbered(words: Sequence[str]) -> tuple[str, ...]:
    """Names, where a bare number belongs to the word before it: `rat 2` is one creature, and not two."""
    found: list[str] = []
    for word in words:
        if found and word.isdecimal():
            found[-1] += f" {word}"
        else:
            found.append(word)
    return tuple(found)


dice = together(
    text("--dice", "7,3,5", "The faces of real dice, in the order rolled."),
    number("--seed", "Repeat a roll."),
)
answer = together(
    number("--slots", "Armor Slots to mark."),
    many("--use", "FEATURE", "A feature to pay for."),
)
damage = together(
    flag("--direct", "No Armor Slot can be marked."),
    flag("--half", "The target saved for half."),
    flag("--no-evasion", "Evasion does not come off it (aspect)."),
    flag("--lose-slot", "It also destroys an Armor Slot."),
)
advantage = together(
    click.option("--advantage", count=True, help="Repeatable."),
    click.option("--disadvantage", count=True, help="Repeatable."),
)
roll = together(
    text("--rolled", "ROLL", "The total that real dice made: 17, critical, or for a character 17 hope or 17 fear."),
    advantage,
    click.option("--bonus", type=NUMBER, default=0, help="Added to the roll."),
    click.option("--experience", type=NUMBER, multiple=True, help="One of this size, for 1 Hope or Fear. Repeatable."),
    many("--helped-by helpers", "NAME", "A character who spends a Hope to help."),
    many("--boost boosts", "ABILITY", "A boost to play with it."),
)
totals = many("--total totals", "NAME=N", 'One of several rollers\' totals, as in oda=14 or "oda=14 fear".')
verdicts = together(
    totals,
    many("--passed", "NAME", "A target who passed the reaction roll, in place of rolling."),
    many("--failed", "NAME", "One who failed it."),
)
picks = together(
    number("--spend", "How much of a variable price, or the face of a kept die."),
    text("--option", "N|NAME", "Which of several effects or uses, or what to summon."),
)
anyway = flag("--anyway", "Overrule a price, a limit or a test.")
rules = together(
    text("--rules", "GAME-OR-FILE", "daggerheart, aspect, or a TOML file of house rules."),
    flag("--massive", "Twice Severe costs 4 HP."),
)
stock_party = together(
    number("--party-size", "A stock party of 1 to 8, in place of the scene's."),
    number("--party-level", "A stock party of this level."),
)
cards = many("--card --item cards", "NAMES", 'Cards and items: "Whirlwind, Minor Health Potion x2".')
traits = text("--traits", "TRAITS", '"agility +1, strength +2", or all six numbers in the order of the sheet.')
weapons = together(
    text("--weapon", "NAME", "The primary weapon, which is the standard attack."),
    text("--secondary", "NAME", "A secondary weapon or a shield."),
)
sheet = together(
    text("--class character_class", "CLASS", "Gives HP and Evasion."),
    text("--subclass", "NAME", "Gives its foundation features and Spellcast trait."),
    text("--ancestry", "NAME", "Gives its two features."),
    text("--community", "NAME", "Gives its feature."),
    text("--transformation", "NAME", "Such as ghost. Gives its two features."),
    number("--level", "From 1 to 10."),
    traits,
    text("--spellcast", "TRAIT", "The Spellcast trait, with no subclass."),
    weapons,
    cards,
    text("--armor", "NAME|7/15", "An armor, or its base thresholds."),
    click.option("--shield/--no-shield", default=None, help="Thresholds +1 (aspect)."),
    text("--thresholds", "8/16", "Final, as on the sheet. 4/none and none work too."),
    number("--hp", "Hit Point slots."),
    number("--stress", "Stress slots."),
    number("--hope", "Hope held."),
    number("--armor-slots", "In all, with any shield."),
    number("--evasion", "Final, as on the sheet."),
    number("--difficulty", "An adversary's Evasion."),
    many("--resist", "TYPE", "Halves it."),
    many("--immune", "TYPE", "Takes none of it."),
    many("--vulnerable-to", "TYPE", "Doubles it."),
    text("--reduce", "N|DICE", "Comes off every hit."),
    many("--feature features", "FEATURE", 'A preset, or your own: "Bark: reduce 2, only physical".'),
    number("--minion", "A Minion (N): an adversary with 1 HP."),
)


def take_one_flag(values: dict[str, Any], *flags: str) -> str | None:
    """Remove flags that rule each other out from `values`, and give the one that was set."""
    given = [name for name in flags if values.pop(name)]
    if len(given) > 1:
        raise BadInput(f"Give only one of {listed(f'--{name}' for name in given)}.")
    return given[0] if given else None


def take_sheet(values: dict[str, Any], **more: Any) -> Sheet:
    """Remove the sheet's options from `values`."""
    if (difficulty := values.pop("difficulty", None)) is not None:
        if values["evasion"] is not None:
            raise BadInput("--evasion / --difficulty can be given only once.")
        values["evasion"] = difficulty
    values["features"] += tuple(card for text in values.pop("cards") for card in repeated(text) if card)
    return Sheet(**{name: values.pop(name) for name in FIELDS.values() if name in values} | more)


def take_stock(values: dict[str, Any]) -> Stock:
    return Stock(values.pop("party_size"), values.pop("party_level"))


def take_rules(session: Session, values: dict[str, Any]) -> Ruleset:
    """The rules that were asked for, or else the campaign's, or else the default game's."""
    source = values.pop("rules")
    chosen = session.rules if source is None else session.rules_from(source)
    return replace(chosen, massive="all") if values.pop("massive") else chosen
