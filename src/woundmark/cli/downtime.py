"""Commands for time passing, rests and levels."""

from collections.abc import Callable
from typing import Any

import click

from woundmark.campaign import commands
from woundmark.cli import options, output
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.pending import line, owed
from woundmark.cli.session import Session
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Pick, Ruleset, Scene
from woundmark.rules.model.game import Rest
from woundmark.rules.model.parts import Change
from woundmark.rules.table import rest_moves, suggested_moves
from woundmark.text import fold, listed, matches, quoted
from woundmark.words.script import shell_word


@command("round")
def end_round(session: Session) -> None:
    """End a round. The dying have one fewer left."""
    change(session, commands.Round())


@command("end-scene")
def end_scene(session: Session) -> None:
    """Clear the fallen away, and end what lasts for the scene."""
    change(session, commands.EndScene())
    if not session.json:
        _say_who_stays(session, "Still in the scene", lambda each: each.environment, "`remove` takes it out")


@command("rest", "short --move brak:hp,armor --move mira:hp:brak", "more --move mira:stress", "full --auto")
@click.argument("kind")
@options.many("--move moves", "NAME:MOVE[:ALLY]", 'A character\'s move, or several: brak:hp,armor or "kara:hp x3".')
@click.option("--auto", is_flag=True, help="Whoever is given no move clears what is marked, HP first.")
@options.number("--fear-die", "The face of the GM's d4.")
@options.dice
def rest(session: Session, moves: tuple[str, ...], auto: bool, **values: Any) -> None:
    """The whole party's rest, as one entry. Nothing clears without a move.

    \b
    daggerheart: short or long, with two moves each of hp, stress, armor and prepare.
    aspect: quick (three moves of hp or stress), full (nine) or milestone (clears all).
    `rest more` makes the moves that the latest rest left.
    """
    rules = session.campaign.rules
    picks = [pick for text in moves for pick in _picks(text, rules)]
    _check_none_is_an_ability(session, picks)
    if auto:
        picks += _usual_picks(session, values["kind"], picks)
    _change_if_settled(session, commands.Rest(moves=tuple(picks), **values))
    if not session.json:
        _say_moves_left(session)
        _say_who_stays(session, "Defeated, and still in the scene", _is_a_fallen_foe, "`end-scene` clears them away")


@command("new-session")
@options.dice
def new_session(session: Session, **values: Any) -> None:
    """Renew what is limited by session. Dice that are kept for one are rolled."""
    change(session, commands.NewSession(**values))


@command("level-up", "brak --hp 1 --stress 1 --card whirlwind", 'oda --levels 3 --weapon "improved dagger"')
@options.who()
@options.number("-n --levels levels", "How many. Default: 1.", 1)
@options.number("--hp more_hp", "More HP slots.", 0)
@options.number("--stress more_stress", "More Stress slots.", 0)
@options.number("--evasion more_evasion", "More Evasion.", 0)
@options.number("--proficiency more_proficiency", "Proficiency bought. A new tier adds its own.", 0)
@options.many("--feature features", "FEATURE", "A new feature.")
@options.cards
@options.traits
@options.text("--armor", "NAME", "New armor.")
@options.weapons
def level_up(session: Session, **values: Any) -> None:
    """Add levels, with their increases, cards, traits and gear."""
    increases = {name: values.pop(f"more_{name}") for name in ("hp", "stress", "evasion", "proficiency")}
    name, sheet = values.pop("name"), options.take_sheet(values)
    _change_if_settled(session, commands.LevelUp(name, **values, **increases, sheet=sheet))


def _change_if_settled(session: Session, wanted: commands.Command) -> None:
    """A refusal comes with every choice that is still owed."""
    try:
        change(session, wanted)
    except NotAllowed as error:
        with session.campaign.reading() as state:
            scene, rules = state.scene(), state.rules
        lines = [said for creature in scene.creatures for said in owed(session, creature, scene, rules)]
        raise NotAllowed("\n".join([str(error), *lines]), needs=error.needs) from None


def _say_moves_left(session: Session) -> None:
    with session.campaign.reading() as state:
        scene, rules = state.scene(), state.rules
    if not scene.downtime:
        return
    plan = rules.rests[scene.downtime.kind]
    moves = {each.name: rest_moves(each, rules, plan, scene.downtime) for each in _in_need(scene, plan)}
    if left := [f"{name} {count}" for name, count in moves.items() if count]:
        output.say(f"Moves left: {', '.join(left)}. Make them with: rest more --move NAME:{'|'.join(plan.moves)}")
        for each in scene.party:
            for name in _rest_abilities(each) if moves.get(each.name) else ():
                output.say(output.Pasteable(f"  or: {line(session, 'use', each)} {shell_word(name)}"))


def _rest_abilities(character: Creature) -> list[str]:
    """Those that take one of its rest moves."""
    found = []
    for ability in character.abilities:
        changes = [each for part in ability.parts for each in part.effects if isinstance(each, Change)]
        if ability.on and any(each.reserve == "rest moves" and each.who == "self" for each in changes):
            found.append(ability.name)
    return found


def _check_none_is_an_ability(session: Session, picks: list[Pick]) -> None:
    known = {name for plan in session.campaign.rules.rests.values() for name in plan.moves}
    for pick in picks:
        if fold(pick.move) not in known:
            character = session.campaign.creature(pick.name)
            names = _rest_abilities(character)
            for place in matches(pick.move, names):
                use = f"{line(session, 'use', character)} {shell_word(names[place])}"
                raise BadInput(f"{names[place]} is an ability. Rest with a move left over, and then: {use}")


def _is_a_fallen_foe(creature: Creature) -> bool:
    return creature.adversary and creature.status == "defeated"


def _say_who_stays(session: Session, heading: str, stays: Callable[[Creature], bool], remedy: str) -> None:
    if names := [each.name for each in session.campaign.scene() if stays(each)]:
        output.say(f"{heading}: {listed(names)}. {remedy}.")


def _in_need(scene: Scene, plan: Rest) -> list[Creature]:
    """Those who could do some good with a move."""
    party = [each for each in scene.party if not each.is_gone]
    if any(move.on_ally for move in plan.moves.values()):
        return party
    return [each for each in party if suggested_moves(each, plan)]


def _usual_picks(session: Session, kind: str, given: list[Pick]) -> list[Pick]:
    """For each character who has none among those `given`."""
    with session.campaign.reading() as state:
        scene, rules = state.scene(), state.rules
    downtime = scene.downtime if fold(kind) == "more" else None
    plan = rules.rests.get(downtime.kind if downtime else fold(kind))
    if plan is None:  # the rest itself says what is wrong
        return []
    named = {session.campaign.creature(pick.name).id for pick in given}
    picks = []
    for each in _in_need(scene, plan):
        if each.id not in named:
            moves = suggested_moves(each, plan)[: rest_moves(each, rules, plan, downtime)]
            picks += [Pick(each.ref, move) for move in moves]
    return picks


def _picks(text: str, rules: Ruleset) -> list[Pick]:
    known = {name: move for plan in rules.rests.values() for name, move in plan.moves.items()}
    parts = text.split(":")
    if len(parts) < 2:
        raise BadInput(f"Write a move as NAME:MOVE or NAME:MOVE:ALLY, such as brak:hp, not {quoted(text)}.")
    # A name may hold a colon of its own.
    place = next((place for place, part in enumerate(parts) if place and fold(options.repeated(part)[0]) in known), 1)
    name, ally = ":".join(parts[:place]), ":".join(parts[place + 1 :])
    moves = options.repeated(parts[place])
    if ally.isdecimal() and not any(move.on_ally for move in known.values()):
        moves, ally = moves * options.times(ally), ""
    return [Pick(name, move, ally or None) for move in moves]
