"""What may come next on a line that is being typed."""

import re
from collections.abc import Iterable
from contextlib import suppress

import click

from woundmark.cli.options import Read
from woundmark.cli.session import Session
from woundmark.errors import WoundmarkError
from woundmark.rules import Creature, Ruleset
from woundmark.rules.engine import Fighter
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.parts import STANDARD_CONDITIONS
from woundmark.rules.sheets.presets import granted
from woundmark.rules.table import usable_moves
from woundmark.text import matches

# A quotation that may still be open, a bare word, or the empty word after a last space.
_WORDS = re.compile(r'"[^"]*"?|\S+|(?<!\S)$')


def completions(session: Session, context: click.Context, text: str) -> tuple[list[str], str]:
    """The words that fit, and the unfinished one that they replace."""
    *finished, typed = _WORDS.findall(text)
    before, start = [word.strip('"') for word in finished], typed.strip('"')
    group = context.command
    assert isinstance(group, click.Group)
    if not before or before == ["help"]:
        names = [*group.list_commands(context), "help", "quit"]
        return [name for name in names if name.startswith(start.lower())], typed
    if (command := group.get_command(context, before[0].lower())) is None:
        return [], typed
    flags = {flag: p for p in command.params if isinstance(p, click.Option) and not p.hidden for flag in p.opts}
    if start.startswith("-"):
        return [flag for flag in flags if flag.startswith(start)], typed
    given, param = _place(command, flags, before[1:])
    known: list[str] = []
    with suppress(WoundmarkError):
        known = list(dict.fromkeys(_values(session, str(command.name), param, given))) if param else []
    return [known[place] for place in matches(start, known)] if start else known, typed


def _place(
    command: click.Command, flags: dict[str, click.Option], words: list[str]
) -> tuple[list[str], click.Parameter | None]:
    """The arguments so far, and the option or argument that the next word is for."""
    given: list[str] = []
    pending: click.Option | None = None
    for word in words:
        if pending:
            pending = None
        elif word not in flags:
            given.append(word)
        elif not (flags[word].is_flag or flags[word].count):
            pending = flags[word]
    if pending:
        return given, pending
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    if len(given) < len(arguments):
        return given, arguments[len(given)]
    return given, next((argument for argument in arguments if argument.nargs == -1), None)


def _values(session: Session, command: str, param: click.Parameter, given: list[str]) -> Iterable[str]:
    """Judged by the name of the option or argument."""
    name, rules = str(param.name), session.rules
    if isinstance(param.type, Read):
        return param.type.words
    if command == "rest" and name == "kind":
        return [*rules.rests, "more"]
    if command == "rules" or (name == "feature" and given[1:2] == ["add"]) or name == "cards":
        name = "features"
    if (from_rules := _from_rules(rules, name)) is not None:
        return from_rules
    with session.campaign.reading() as state:
        scene = state.scene()
        if command == "countdown":
            return [countdown.name for countdown in scene.countdowns]
        if command == "encounter":
            return [encounter.name for encounter in state.encounters()]
        if command in ("spawn", "library", "export") or name in ("against", "option"):
            return [creature.name for creature in session.campaign.library()]
        if name == "condition":
            borne = [each.name for creature in scene.creatures for each in creature.conditions]
            return borne if "remove" in given else [*STANDARD_CONDITIONS, *borne]
        if name in ("ability", "boosts", "using", "use", "feature", "restore", "remove_attacks") and given:
            # An attack's --use answers for its target.
            owners = scene.creatures if name == "use" and command != "choose" else [state.anywhere(given[0])]
            return [word for owner in owners for word in _abilities(rules, owner, command, name)]
    sides = ["party", "foes"] if name in ("targets", "target", "names", "passed", "failed") else []
    return [creature.name for creature in scene.creatures] + sides


def _from_rules(rules: Ruleset, name: str) -> Iterable[str] | None:
    book = rules.book
    tables: dict[str, Iterable[str]] = {
        "character_class": book.classes,
        "subclass": book.subclasses,
        "ancestry": book.ancestries,
        "community": book.communities,
        "transformation": book.transformations,
        "armor": book.armor,
        "features": [preset.name for preset in book.presets.values()],
        "move": rules.mechanics.death_moves,
        "until": ENDS,
        **dict.fromkeys(("weapon", "secondary"), [weapon.name for weapon in book.weapons.values()]),  # noqa: RUF024
        **dict.fromkeys(("trait", "spellcast", "reaction"), TRAITS),
        **dict.fromkeys(("kind", "type", "resist", "immune", "vulnerable_to"), rules.types),
    }
    return tables.get(name)


def _abilities(rules: Ruleset, creature: Creature, command: str, name: str) -> list[str]:
    offers = [offer.name for offer in creature.offers]
    if command == "dismiss":
        return offers
    if name in ("using", "remove_attacks"):
        return [ability.name for ability in creature.attacks]
    if name in ("feature", "restore"):
        return [each.name for each in creature.abilities] + [each.name for each in granted(rules, creature)]
    moves = usable_moves(Fighter(rules, creature))
    if name == "ability":
        return offers + [move.name for move in moves]
    return [move.name for move in moves if move.part.kind == ("boost" if name == "boosts" else "defense")]
