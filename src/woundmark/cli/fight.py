"""Commands for a fight."""

from typing import Any

import click

from woundmark.campaign import commands
from woundmark.cli import options
from woundmark.cli.session import Session, command

_strike = options.together(
    options.damage,
    options.many("--also", "NAME", "A further target."),
    options.many("--also-half", "NAME", "A further target, who saved for half."),
    options.many("--overflow", "NAME", "A further Minion that falls."),
    options.answer,
    options.dice,
)


@command("hit", "brak 16 phy", "ogre 2d8+3 mag --also rat1 --also-half rat2")
@click.argument("name")
@click.argument("amount")
@click.argument("kind", metavar="[TYPE]", nargs=-1)
@_strike
def hit(session: Session, kind: tuple[str, ...], **values: Any) -> None:
    """Apply damage: a number or dice.

    If the hit leaves a choice, a terminal asks at once. Anywhere else it waits for `choose`.
    """
    session.change(commands.Hit(type=" ".join(kind) or None, **values))


@command("attack", "ogre brak --advantage", "rat1 mira --group 4 --dice 12")
@click.argument("attacker")
@click.argument("target")
@click.argument("type", required=False)
@options.text("--with using", "ATTACK", "One of its further attacks.")
@options.advantage
@options.number("--group", "This many Minions attack together.", 1)
@_strike
def attack(session: Session, **values: Any) -> None:
    """Roll to hit, then apply the damage.

    For --dice, list the d20 or Hope and Fear; any advantage die; any dice in the modifier; damage; the target's
    reduction. In aspect, list the d4s first.
    """
    session.change(commands.Attack(**values))


@command("choose", "brak --slots 1 --use get-back-up")
@click.argument("name")
@options.answer
@options.dice
def choose(session: Session, **values: Any) -> None:
    """Settle the oldest waiting hit, declining what you do not name."""
    session.change(commands.Choose(**values))


@command("death", "mira risk --dice 7,3 --to-stress 2", 'kara survive --penalty "lost an eye"')
@click.argument("name")
@click.argument("move")
@options.text("--target", "NAME", "blaze: who takes the last blow.")
@options.number("--to-stress", "risk: how many of the points clear Stress.")
@options.text("--penalty", "TEXT", "survive: the lasting penalty.")
@options.text("--debility", "ASPECT", "survive: disadvantage on attacks that use this Aspect.")
@options.number("--hp", "spared: the HP that the card or item clears.")
@options.dice
def death(session: Session, **values: Any) -> None:
    """Make a death move. `show NAME` lists the moves, with their odds."""
    session.change(commands.Death(**values))
