"""Commands for the campaign's rules, and for finding what they offer by name."""

from typing import Any

import click
import msgspec

from woundmark.campaign import commands
from woundmark.cli import options, output
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.session import Session, house_rules_text, names_rules
from woundmark.errors import BadInput, NotFound
from woundmark.rules import Ruleset, games
from woundmark.rules.model.book import Armor, Preset, Weapon
from woundmark.text import counted, fold, matches, unknown
from woundmark.words.creatures import rules_summary


@command("new", "", "--rules aspect", "--rules our-table.toml")
@options.rules
def new(session: Session, rules: str | None, massive: bool) -> None:
    """Start a campaign. An existing file is never overwritten."""
    chosen = session.create(rules or games.DEFAULT, massive=massive)
    text = f"Started a campaign in {session.path}: {rules_summary(chosen)}."
    session.show(lambda: {"entry": 0, "game": chosen.game, "text": text}, lambda: output.say(text))


@command("rules", "", "sneak", "--domain blade --level 1", "weapons --tier 1", "--massive all", "our-table.toml")
@click.argument("words", metavar="[NAME|GAME|FILE]", nargs=-1)
@options.text("--class --subclass --ancestry --community --transformation --domain of", "NAME", "Only its presets.")
@options.number("--level", "Only presets of this level.")
@options.number("--tier", "Only weapons and armor of this tier.")
@click.option("--massive", type=options.one_of("off", "all", "characters"), help="Who can take Massive damage.")
def rules(session: Session, words: tuple[str, ...], massive: Any, **filters: Any) -> None:
    """Find presets, weapons and armor, or change the campaign's rules.

    NAME is a part of a name, or one of presets, weapons and armor.
    """
    source = " ".join(words) or None
    filtered = any(value is not None for value in filters.values())
    if filtered or (source and not names_rules(source)):
        if massive:
            raise BadInput("--massive changes the rules, so it goes with no search.")
        _search(session, source or "", **filters)
    elif massive or (source and session.has_campaign):
        toml = house_rules_text(source) if source else None
        change(session, commands.SetRules(None if toml is not None else source, toml, massive))
    else:
        chosen = session.rules_from(source) if source else session.rules
        house = session.campaign.house_rules if session.has_campaign else ""
        session.show(lambda: _json(chosen) | {"house_rules": house}, lambda: output.say_all(_overview(chosen, house)))


def _search(session: Session, words: str, of: str | None, level: int | None, tier: int | None) -> None:
    rules, book = session.rules, session.rules.book
    lists = ["presets", "weapons", "armor"]
    if fold(words) in lists:
        lists, words = [fold(words)], ""
        if not getattr(book, lists[0]):
            raise NotFound(f"The {rules.game} game has no {lists[0]} to choose from. Type your own on the sheet.")
    may_be_gear = of is None and level is None

    def wanted(gear: Weapon | Armor) -> bool:
        return may_be_gear and tier in (None, gear.tier) and (not words or bool(matches(words, [gear.name])))

    presets = rules.search(words, of=of, level=level) if "presets" in lists and tier is None else []
    weapons = list(filter(wanted, book.weapons.values())) if "weapons" in lists else []
    armor = list(filter(wanted, book.armor.values())) if "armor" in lists else []
    if not (presets or weapons or armor):
        if words and may_be_gear and tier is None:
            names = [each.name for table in (book.presets, book.weapons, book.armor) for each in table.values()]
            raise unknown("game, preset, weapon or armor", words, [*games.names(), *names])
        raise NotFound("Nothing matches all of that. Presets have a level, and weapons and armor a tier.")
    lines = [*map(_preset, presets), *map(_weapon, weapons), *map(_armor, armor)]
    found = {"presets": presets, "weapons": weapons, "armor": armor}
    session.show(lambda: dict(msgspec.to_builtins(found)), lambda: output.say_all(lines))


def _preset(preset: Preset) -> str:
    line = f"gives {', '.join(preset.spells)}" if preset.spells else preset.line
    level = f"level {preset.level}" if preset.level else ""
    sort = " ".join(filter(None, [preset.of, preset.group, level]))
    return f"{preset.name} ({sort}): {line or 'nothing to play'}"


def _weapon(weapon: Weapon) -> str:
    return _gear(weapon, "weapon", weapon.line)


def _armor(armor: Armor) -> str:
    numbers = [f"thresholds {' '.join(map(str, armor.thresholds))}"]
    if armor.score:
        numbers.append(f"slots {armor.score}")
    if armor.slots:
        numbers.append(counted(armor.slots, "slot"))
    if armor.evasion:
        numbers.append(f"evasion {armor.evasion:+}")
    return _gear(armor, "armor", ", ".join(numbers))


def _gear(gear: Weapon | Armor, sort: str, numbers: str) -> str:
    if gear.tier:
        sort = f"tier {gear.tier} {sort}"
    return f"{gear.name} ({sort}): {'; '.join([numbers, *gear.features])}"


def _json(rules: Ruleset) -> dict[str, Any]:
    book = {"classes": rules.classes, "armor": rules.armor, "weapons": rules.book.weapons, "presets": rules.presets}
    return dict(msgspec.to_builtins(rules) | msgspec.to_builtins(book))


def _overview(rules: Ruleset, house: str) -> list[str]:
    book = rules.book
    lists = {
        "Types": rules.types,
        "Classes": book.classes,
        "Subclasses": book.subclasses,
        "Ancestries": book.ancestries,
        "Communities": book.communities,
        "Transformations": book.transformations,
        "Domains": dict.fromkeys(preset.of for preset in book.presets.values() if preset.group == "card" and preset.of),
        "Rests": rules.rests,
        "At 0 HP": rules.mechanics.death_moves,
    }
    lines = [
        f"Game: {rules_summary(rules)}",
        *(f"{what}: {', '.join(names)}" for what, names in lists.items() if names),
    ]
    counts = {"armor": len(book.armor), "weapons": len(book.weapons), "presets": len(book.presets)}
    lines += [f"{what.title()}: {count}, listed by `rules {what}`" for what, count in counts.items() if count]
    if house:
        lines.append("House rules:")
        lines += [output.Pasteable(f"  {line}") for line in house.expandtabs().splitlines()]
    return lines
