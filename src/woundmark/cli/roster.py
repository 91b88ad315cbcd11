"""Commands for the campaign's rules, and for who is in it."""

from typing import Any

import click
import msgspec

from woundmark.campaign import commands
from woundmark.cli import options, output
from woundmark.cli.session import Session, command, house_rules_text
from woundmark.rules import Note, Ruleset, Sheet, games
from woundmark.words.creatures import rules_summary

_library = options.flag("--library", "In the library, not the scene.")
_whole_sheet = options.together(
    options.sheet,
    click.option("--adversary/--character", default=None, help="Which side it is on."),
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


@command("new", "", "--rules aspect", "--rules our-table.toml")
@options.rules
def new(session: Session, rules: str | None, massive: bool) -> None:
    """Start a campaign. An existing file is never overwritten."""
    chosen = session.create(rules or games.DEFAULT, massive=massive)
    text = f"Started a campaign in {session.path}: {rules_summary(chosen)}."
    session.show(lambda: {"entry": 0, "game": chosen.game, "text": text}, lambda: output.say(text))


@command("rules", "", "--massive all", "our-table.toml")
@click.argument("source", metavar="[GAME-OR-FILE]", required=False)
@click.option("--massive", type=options.one_of("off", "all", "characters"), help="Who can take Massive damage.")
def rules(session: Session, source: str | None, massive: Any) -> None:
    """List the types, classes, armor, presets and house rules, or change the campaign's rules."""
    if session.has_campaign and (source or massive):
        toml = source and house_rules_text(source)
        session.change(commands.SetRules(None if toml is not None else source, toml, massive))
        return
    chosen = (
        session.read_rules(source) if source and not massive else session.campaign.rules if massive else session.rules
    )
    house = session.campaign.house_rules if session.has_campaign else ""
    quoted = ["House rules:", *(output.Pasteable(f"  {line}") for line in house.expandtabs().splitlines())]
    session.show(
        lambda: dict(msgspec.to_builtins(chosen), house_rules=house),
        lambda: output.say_all(_listing(chosen) + (quoted if house else [])),
    )


@command(
    "add",
    'Brak --class guardian --armor chainmail --attack "d10+3 phy" --to-hit +2',
    'Ogre --adversary --hp 8 --thresholds 8/15 --difficulty 13 --attack "1d10+2 phy" --to-hit +1',
)
@click.argument("name")
@_whole_sheet
@options.flag("--hidden", "Keep it off the players' pages.")
def add(session: Session, library: bool, hidden: bool, **values: Any) -> None:
    """Add a character or an adversary.

    With --difficulty, and nothing that only characters have, it is an adversary.
    """
    if values["adversary"] is None and values["difficulty"] is not None:
        values["adversary"] = all(values.get(name) is None for name in session.rules.adversaries.lacks) or None
    change = commands.Add(_sheet(values), library, hidden)
    session.start(change)
    session.change(change)


@command("edit", 'brak --armor "improved chainmail"', 'ogre --extra-attack "Stomp: 2d6 phy, 3 targets"')
@click.argument("who", metavar="NAME")
@options.text("--name", "NAME", "Rename it.")
@_whole_sheet
@options.many("--remove-attack remove_attacks", "NAME", "Take an attack away.")
def edit(session: Session, who: str, library: bool, **values: Any) -> None:
    """Change a sheet. Wounds stay."""
    session.change(commands.Edit(who, _sheet(values), library))


@command("remove", "ogre")
@click.argument("name")
@_library
def remove(session: Session, **values: Any) -> None:
    """Take a creature out of the scene."""
    session.change(commands.Remove(**values))


@command("feature", "brak add get-back-up", 'brak add "Stone Skin: reduce 1d4, only physical, costs 1 stress"')
@click.argument("name")
@click.argument("action", metavar="add|remove|on|off", type=options.one_of("add", "remove", "on", "off"))
@click.argument("feature")
@_library
def feature(session: Session, **values: Any) -> None:
    """Add, remove or switch a feature: a preset (see `rules`), or your own as "Name: clause, clause".

    \b
    Always:  thresholds +1, major +1, severe +1, evasion +1, slots +1,
             resist TYPE, immune TYPE, vulnerable TYPE, extra hp
    Or paid: halve, reduce 1d6, step down, extra slot, double slots, no slots
    Limits:  only physical, only severe, only major or worse
    Prices:  costs 1 stress, costs 2 hope, once per rest, 2 per long rest,
             once per scene, spent on 8, stance
    """
    session.change(commands.Feature(**values))


@command("bench", "mira", "mira --return")
@click.argument("name")
@click.option("--return", "back", is_flag=True, help="Bring them back.")
def bench(session: Session, **values: Any) -> None:
    """Set aside someone who is not here, or not here yet."""
    session.change(commands.Bench(**values))


@command("hide", "ogre", "ogre --reveal")
@click.argument("name")
@options.flag("--reveal", "Show it again.")
def hide(session: Session, **values: Any) -> None:
    """Keep an adversary off the players' pages."""
    session.change(commands.Hide(**values))


def _sheet(values: dict[str, Any]) -> Sheet:
    return options.take_sheet(values, notes=tuple(map(Note.parse, values.pop("notes"))))


def _listing(rules: Ruleset) -> list[str]:
    armor = [
        f"{name} {' '.join(map(str, worn.thresholds))}" + (f", {worn.slots} slots" if worn.slots else "")
        for name, worn in rules.armor.items()
    ]
    lines = [f"Game: {rules_summary(rules)}", f"Types: {', '.join(rules.types)}"]
    lines += [f"Classes: {', '.join(rules.classes)}"] if rules.classes else []
    lines += [f"Armor: {'; '.join(armor)}", f"Rests: {', '.join(rules.rests)}"]
    lines += [f"At 0 HP: {', '.join(rules.mechanics.death_moves)}", *(["Presets:"] if rules.presets else [])]
    return lines + [f"  {name}: {line}" for name, line in rules.presets.items()]
