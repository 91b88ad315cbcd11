"""Commands for a fight."""

from typing import Any

import click

from woundmark.campaign import commands
from woundmark.cli import options, output
from woundmark.cli.asking import change
from woundmark.cli.command import command
from woundmark.cli.pending import death_moves
from woundmark.cli.session import Session
from woundmark.errors import BadInput, NotAllowed
from woundmark.text import listed, quoted

_hit = options.together(
    options.verdicts,
    options.damage,
    options.many("--also", "NAME", "A further target."),
    options.many("--also-half", "NAME", "A further target, who saved for half."),
    options.many("--overflow", "NAME", "A further Minion that falls."),
    options.answer,
    options.dice,
)
_attack = options.together(
    options.roll,
    options.text("--damage", "N", 'The total of real dice, with every bonus and any critical, or "11 fire + 3 cold".'),
    options.text("--add", "DICE", "More damage, for this roll."),
    options.text("--tag-team", "NAME", "The character who joins in, for 3 Hope."),
    options.text("--tag-team-with", "ABILITY", "Their spell or other attack, in place of their standard one."),
    options.number("--group", "This many Minions attack together."),
    options.flag("--spotlight", "The GM spends a Fear for the spotlight."),
    options.picks,
    options.anyway,
    _hit,
)


@command("hit", "brak 16 phy", "party 2d8+4 mag --reaction agility:14", "ogre 8 phy + 4 mag --by brak")
@options.who(before_amount=True)
@click.argument("amount")
@click.argument("kind", metavar="[TYPE]", nargs=-1)
@options.text("--by", "NAME", "It is this creature's successful standard attack.")
@options.flag("--critical", "Add the dice's maximum.")
@options.text("--reaction", "TRAIT:N", "Each target makes this reaction roll, for half.")
@_hit
def hit(session: Session, amount: str, kind: tuple[str, ...], **values: Any) -> None:
    """Apply damage: a number or dice.

    If the hit leaves a choice, a terminal asks at once. Anywhere else it waits for `choose`.
    """
    change(session, commands.Hit(amount=" ".join([amount, *kind]), **_with_totals(values)))


@command("attack", "ogre brak --advantage", "oda wolf 2 --rolled 17 fear --damage 14", "oda ogre --boost sneak")
@options.who("attacker")
@click.argument("target")
@click.argument("type", required=False)
@options.text("--with using", "ATTACK", "One of its further attacks.")
@_attack
def attack(session: Session, **values: Any) -> None:
    """Roll to hit, then apply the damage.

    For --dice, list the d20 or Hope and Fear; any advantage die, dice in the modifier and helper's die; reaction
    rolls; damage, then its bonuses and boosts; the target's reduction. In aspect, list the d4s first.
    """
    change(session, commands.Attack(**_with_totals(values)))


@command("use", "demon hellfire party --passed oda", "oda sneak", "mira barrage ogre --spend 3")
@options.who()
@click.argument("ability", metavar="ABILITY", required=False)
@options.names("targets", "[TARGET]...", required=False)
@_attack
def use(session: Session, **values: Any) -> None:
    """Play an ability, take an offer, or amend the latest roll.

    A target can be party or foes. With none, it is the one that an offer knows, or the user if it does no harm.
    """
    if values["ability"] is None:
        user = session.campaign.creature(values["name"])
        if not (names := [each.ability for each in session.campaign.may_use(values["name"])]):
            raise NotAllowed(f"{user.name} has no ability to use now.")
        raise BadInput(f"Name one of {user.name}'s abilities: {listed(names, 'or')}.", needs="ability")
    change(session, commands.Use(**_with_totals(values)))


@command("moves", "oda", "ogre --barred", "oda dagger ogre --boost sneak")
@options.who()
@click.argument("ability", metavar="[ABILITY]", required=False)
@options.names("targets", "[TARGET]...", required=False)
@options.flag("--barred", "Also those that cannot be made now, with the reason.")
@options.many("--boost boosts", "ABILITY", "A boost to play with it.")
@options.picks
def moves(session: Session, barred: bool, **values: Any) -> None:
    """List what a creature can do now, with prices, targets and dice.

    With an ABILITY, it is that move alone. Its rolls are in the order that --dice lists their faces.
    """
    from woundmark.queries.needs import needs_json
    from woundmark.words.needs import lines

    campaign = session.campaign
    with campaign.reading() as state:
        scene, user = state.creatures(), state.creature(values["name"])
        if values["ability"] is None:
            found = campaign.moves(values["name"], barred=barred)
        else:
            found = [campaign.needs(commands.Use(**values))]

    def say() -> None:
        names = {each.id: each.name for each in scene}
        for move in found:
            output.say(move.ability, bold=True)
            output.say_all(f"  {line}" for line in lines(move, names, adversary=user.adversary))
        if not found:
            output.say(f"{user.name} has no move to make now.")

    session.show(lambda: {"moves": [needs_json(each, scene) for each in found]}, say)


@command("check", "oda --trait finesse --difficulty 14", "party --trait agility --difficulty 12 --reaction")
@options.names("names", "NAME...")
@click.option(
    "--difficulty", type=options.NUMBER, help="What the roll must reach. Without it, you say whether it succeeds."
)
@options.text("--trait", "TRAIT", "Such as agility.")
@options.flag("--reaction", "A reaction roll: no Hope, no Fear and no countdown's tick.")
@options.roll
@options.totals
@options.picks
@options.anyway
@options.dice
def check(session: Session, **values: Any) -> None:
    """Make an action roll or a reaction roll."""
    change(session, commands.Check(**_with_totals(values)))


@command("dismiss", "ogre", "ogre fury")
@options.who()
@click.argument("ability", required=False)
def dismiss(session: Session, **values: Any) -> None:
    """Pass up one offer, or all of a creature's."""
    change(session, commands.Dismiss(**values))


@command("choose", "brak --slots 1", "brak --slots 1 --use get back up", "party --slots 1")
@options.who()
@options.answer
@options.dice
def choose(session: Session, **values: Any) -> None:
    """Settle the oldest waiting hit, declining what you do not name."""
    change(session, commands.Choose(**values))


@command("death", "mira risk --dice 7,3 --to-stress 2", 'kara survive --penalty "lost an eye"')
@options.who()
@click.argument("move", metavar="MOVE", required=False)
@options.text("--target", "NAME", "blaze: who takes the last blow.")
@options.many("--also", "NAME", "blaze: a further target of that blow.")
@options.text("--with using", "ATTACK", "blaze: the attack or spell, if not the standard attack.")
@options.number("--to-stress", "risk: how many of the points clear Stress.")
@options.text("--penalty", "TEXT", "survive: the lasting penalty.")
@options.text("--debility", "ASPECT", "survive: disadvantage on attacks that use this Aspect.")
@options.number("--hp", "spared: the HP that the card or item clears.")
@options.dice
def death(session: Session, **values: Any) -> None:
    """Make a death move. With no MOVE, it lists them with their odds."""
    if values["move"] is None:
        creature = session.campaign.creature(values["name"])
        if creature.status != "death-move":
            raise NotAllowed(f"{creature.name} has no death move to make.")
        raise BadInput("\n".join(["Name a move.", *death_moves(session, creature, session.rules)]), needs="move")
    change(session, commands.Death(**values))


def _with_totals(values: dict[str, Any]) -> dict[str, Any]:
    totals = {}
    for said in values["totals"]:
        name, _, total = said.rpartition("=")
        if not name or name in totals:
            raise BadInput(f"Give each roller's name once, and the total, as in oda=14. Not {quoted(said)}.")
        totals[name] = total
    return values | {"totals": totals or None}
