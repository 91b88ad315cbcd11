"""Commands for who is in the campaign, and for their sheets."""

from typing import Any

import click

from woundmark.campaign import commands
from woundmark.cli import options, output
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.session import Session
from woundmark.errors import BadInput
from woundmark.rules import Note, Sheet

_library = options.flag("--library", "In the library, not the scene.")
_whole_sheet = options.together(
    options.sheet,
    click.option("--adversary/--character", default=None, help="Which side it is on."),
    click.option(
        "--environment", is_flag=True, default=None, help="A place with a Difficulty and abilities, and no HP."
    ),
    options.text("--companion-of", "RANGER", "It is this character's companion, with Stress in place of HP."),
    click.option("--death-moves/--no-death-moves", default=None, help="An adversary that makes them."),
    options.text("--attack", "DAMAGE", 'Its standard attack, such as "1d12+2 phy". "d8+3" rolls Proficiency dice.'),
    options.text("--to-hit", "+3", "The attack's modifier, which may be dice."),
    options.text("--aspect", "NAME", "The Aspect that the attack uses."),
    options.many("--extra-attack extra_attacks", "LINE", '"Bite: 2d6 phy, 2 targets, direct, destroys a slot".'),
    options.text("--horde", "DICE", "Its damage with half its HP marked."),
    options.number("--relentless", "Actions in one GM turn."),
    options.number("--proficiency", "Final, as on the sheet."),
    options.number("--tier", "An adversary's."),
    options.text("--role", "ROLE", "Such as Solo."),
    options.text("--description", "TEXT", "For the GM to read."),
    options.many("--note notes", "LINE", 'A feature kept as text: "Name: what it does".'),
    click.option("--auto/--ask", default=None, help="Make the default choice on each hit, or ask."),
    _library,
)


@command(
    "add",
    'Brak --class guardian --subclass stalwart --armor chainmail --traits "strength +2" --weapon mace',
    'Oda --class rogue --ancestry katari --traits 1,-1,2,0,1,0 --weapon dagger --card "Rain of Blades"',
    'Nip --companion-of Wren --attack "Bite: d6 phy"',
    'Ogre --adversary --hp 8 --thresholds 8/15 --difficulty 13 --attack "1d10+2 phy" --to-hit +1',
    "Brute --role bruiser --tier 2",
    '"Ogre Chief" --from ogre --hp 10 --library',
)
@click.argument("name")
@_whole_sheet
@options.text("--from copy_of", "NAME", "Start from a copy of this creature.")
@options.flag("--hidden", "Keep it off the players' pages.")
@options.dice
def add(session: Session, library: bool, hidden: bool, copy_of: str | None, **values: Any) -> None:
    """Add a character, a companion, an adversary or an environment.

    With --difficulty, and nothing that only characters have, it is an adversary. With --role and --tier, and no --hp,
    it is an adversary with ordinary numbers wherever you give none.
    """
    has_a_side = values["adversary"] is not None or values["companion_of"] is not None or copy_of is not None
    if values["difficulty"] is not None and not has_a_side:
        values["adversary"] = all(values.get(name) is None for name in session.rules.adversaries.lacks) or None
    dice, seed = values.pop("dice"), values.pop("seed")
    adding = commands.Add(_sheet(values), library, hidden, copy_of, dice=dice, seed=seed)
    session.start(adding)
    change(session, adding)


@command("edit", 'brak --armor "improved chainmail"', 'ogre --extra-attack "Stomp: 2d6 phy, 3 targets"')
@options.who("who", metavar="NAME")
@options.text("--name", "NAME", "Rename it.")
@_whole_sheet
@options.many("--remove-attack remove_attacks", "NAME", "Take an attack away.")
def edit(session: Session, who: str, library: bool, **values: Any) -> None:
    """Change a sheet. Wounds stay."""
    change(session, commands.Edit(who, _sheet(values), library or _is_only_in_library(session, who)))


@command("remove", "ogre", "rat1 rat2", "foes")
@options.names("names", "NAME...")
@_library
def remove(session: Session, names: tuple[str, ...], **values: Any) -> None:
    """Take creatures out of the scene."""
    change(session, commands.Remove(names[0], also=names[1:], **values))


@command(
    "feature",
    "brak add get-back-up",
    'toad reword "Glaze: The Toad has resistance to magic damage."',
    "toad confirm glaze",
    'brak add "Stone Skin: reduce 1d4, only physical, costs 1 stress"',
)
@options.who()
@options.action("add", "remove", "on", "off", "reword", "confirm")
@click.argument("feature")
@options.picks
@options.dice
@_library
def feature(session: Session, **values: Any) -> None:
    """Add, remove, correct or switch an ability.

    To correct a stat block's feature, reword it as "Name: its text". Confirm one that reads right, and it stays so;
    or several, with commas between them; or `all`.

    What you add is a preset (see `rules`), or your own line, which replaces an ability of the same name:

    \b
    Hamstring: costs 1 stress, attack, 3d4+10 direct phy, makes vulnerable until healed
    Cinder Rain: costs 1 fear, all in far, agility reaction, 1d20+3 mag, half on a success
    Bloodlust: when it hits, gain 1 fear
    Heavy Swing: costs 1 stress, damage +1d6
    Bark: thresholds +1, resist physical
    """
    if not values["library"] and _is_only_in_library(session, values["name"]):
        values["library"] = True
        output.notice("In the library, not the scene.")
    change(session, commands.Feature(**values))


@command("bench", "mira", "mira --return")
@options.who()
@click.option("--return", "back", is_flag=True, help="Bring them back.")
def bench(session: Session, **values: Any) -> None:
    """Set aside someone who is not here, or not here yet."""
    change(session, commands.Bench(**values))


@command("hide", "ogre", "ogre --reveal")
@options.who()
@options.flag("--reveal", "Show it again.")
def hide(session: Session, **values: Any) -> None:
    """Keep an adversary off the players' pages."""
    change(session, commands.Hide(**values))


def _is_only_in_library(session: Session, name: str) -> bool:
    """With foes in the scene, a name that fits none of them is likelier to be a slip, so --library must be given."""
    if any(creature.adversary for creature in session.campaign.scene()):
        return False
    try:
        found = session.campaign.creature(name)
    except BadInput:
        return False
    return found.adversary and not found.id


def _sheet(values: dict[str, Any]) -> Sheet:
    return options.take_sheet(values, notes=tuple(map(Note.parse, values.pop("notes"))))
