"""Commands as a caller in Python may have made them."""

from woundmark.campaign.commands.base import Command
from woundmark.campaign.commands.library import Import
from woundmark.errors import BadInput
from woundmark.rules import Creature
from woundmark.rules.model.values import typed


def well_formed(command: Command) -> Command:
    """The command with each field of its declared type, which a caller in Python may not have kept to."""
    if not isinstance(command, Command):
        raise BadInput(f"Give a command from woundmark.campaign.commands. This {type(command).__name__} is not one.")
    if isinstance(command, Import) and isinstance(command.creatures, tuple):
        return Import(tuple(_well_formed_creature(each) for each in command.creatures))
    return typed(command)


def _well_formed_creature(creature: Creature) -> Creature:
    """The same value if it was well formed, so that a large import is not held twice."""
    [copy] = typed(Import((creature,))).creatures
    return creature if copy == creature else copy
