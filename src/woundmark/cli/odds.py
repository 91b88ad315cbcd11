"""Commands that ask about odds."""

from collections.abc import Iterable
from typing import Any

import click

from woundmark.cli import drawing, options, output
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.errors import BadInput
from woundmark.queries import odds
from woundmark.queries.party import Stock
from woundmark.rules import Sheet


@command("odds", "1d12+2 --to-hit +3 --class guardian --armor chainmail", "ogre brak", "4d6kh3")
@click.argument("source", metavar="ATTACK")
@click.argument("name", metavar="[TARGET]", required=False)
@options.text("--with using", "ABILITY", "Any of the attacker's abilities that deals damage.")
@options.many("--boost boosts", "ABILITY", "Play it with every attack, and see what that buys.")
@options.number("--spend", "How much of a variable price, or the face of a kept die.")
@options.text("--to-hit modifier", "+3", "Without it, dice always hit.")
@options.flag("--duality", "Roll Hope and Fear, as a character does.")
@options.advantage
@options.flag("--direct", "No Armor Slot can be marked.")
@options.flag("--lose-slot", "It also destroys an Armor Slot.")
@options.sheet
@options.stock_party
@options.rules
def attack_odds(session: Session, source: str, name: str | None, **values: Any) -> None:
    """An attack's exact odds, and how many drop the target.

    ATTACK is dice or a creature's name. The target is a name, sheet options, or a name that options change.
    With a stock party and nothing else, it is the attack against each of them, as in `matchups`.
    """
    stock = options.take_stock(values)
    if stock != Stock():
        if name is not None or any(values.values()):
            raise BadInput("A stock party is the target, and goes with no other target or option. See `matchups`.")
        table = odds.matchups(session.campaign, [source], stock=stock)()
        session.show(table.to_json, lambda: drawing.table(table))
        _remark(table.notes)
        return
    massive = values["massive"]
    rules, sheet = options.take_rules(session, values), options.take_sheet(values)
    if massive and name is None and sheet == Sheet():
        raise BadInput("That option needs a target: name one, or describe one.", needs="thresholds")
    values["advantage"] -= values.pop("disadvantage")
    values["to_hit"] = values.pop("modifier")  # the attack's, which the target's sheet must not take
    found = odds.attack(lambda: session.campaign, source, name, sheet=sheet, rules=rules, **values)()
    session.show(found.to_json, lambda: drawing.report(found))
    _remark(found.notes)


@command("matchups", "", "--tier 2 --csv", "--armor-for brak -a ogre -a rat", '-a "2d8+3 phy, +1 to hit" -d brak')
@options.many("-a --attacker attackers", "NAME|DICE", 'Such as ogre, or "2d8+3 phy, +1 to hit".')
@options.many("-d --defender defenders", "NAME", "From the scene or the library.")
@options.flag("--library", "The library's adversaries attack.")
@options.number("--tier", "Only the library's adversaries of this tier.")
@options.flag("--reverse", "The party attacks them instead.")
@options.flag("--duality", "Typed attacks roll Hope and Fear, as a character does.")
@options.text("--armor-for", "NAME", "Rank every armor of this character's tier against the attackers.")
@options.text("--weapon-for", "NAME", "Rank every weapon of this character's tier against the defenders.")
@options.stock_party
@options.flag("--csv", "Print CSV.")
def matchups(session: Session, attackers: tuple[str, ...], defenders: tuple[str, ...], **values: Any) -> None:
    """The mean attacks to drop, for many attackers and defenders.

    By default, the scene's adversaries against the party.
    """
    csv, wearer = values.pop("csv"), values.pop("armor_for")
    wielder = values.pop("weapon_for")
    stock = options.take_stock(values)
    if csv and session.json:
        raise BadInput("Choose --csv or --json.")
    if wearer is None and wielder is None:
        table = odds.matchups(session.campaign, attackers, defenders, stock=stock, **values)()
    elif stock != Stock():
        raise BadInput("That names one of your own characters. Leave out --party-size and --party-level.")
    elif wielder is not None:
        if wearer is not None or attackers or values.pop("duality") or values.pop("reverse"):
            raise BadInput("--weapon-for names the attacker. It goes with --defender, --library or --tier.")
        table = odds.weapons(session.campaign, wielder, defenders, **values)()
    elif values.pop("reverse") or defenders:
        raise BadInput("--armor-for names the defender. Leave out --defender and --reverse.")
    else:
        table = odds.armor(session.campaign, wearer, attackers, **values)()
    session.show(table.to_json, lambda: (drawing.csv if csv else drawing.table)(table))
    _remark(table.notes)


@command("tune", "ogre", "ogre --lasts 10")
@click.argument("name")
@options.number("--lasts", "Find the HP that lasts this many of the party's attacks.")
@options.stock_party
def tune(session: Session, name: str, lasts: int | None, **values: Any) -> None:
    """An adversary and its near variants against the unhurt party."""
    tuning = odds.tune(session.campaign, name, lasts=lasts, stock=options.take_stock(values))()

    def text() -> None:
        for table in filter(None, [tuning.lasts, tuning.deals]):
            drawing.table(table)
            output.say()
        output.say_all(filter(None, [*tuning.warnings, tuning.answer]))

    session.show(tuning.to_json, text)
    _remark(tuning.notes)


def _remark(notes: Iterable[str]) -> None:
    """On standard error, so that CSV and JSON stay whole."""
    for note in notes:
        output.notice(note)
