"""Nothing changes a campaign but these, whichever front end sends them."""

from typing import cast

from woundmark.campaign.commands.base import ChangeCommand, Command, RollingCommand
from woundmark.campaign.commands.fight import Attack, Check, Choose, Death, Dismiss, Hit, Use
from woundmark.campaign.commands.library import Encounter, Import, Reread, Scale, Spawn
from woundmark.campaign.commands.roster import Add, Bench, Edit, Feature, Hide, Remove
from woundmark.campaign.commands.table import Countdown, Fear, Players, SetRules
from woundmark.campaign.commands.upkeep import (
    Condition,
    EndScene,
    Heal,
    Hope,
    LevelUp,
    Mark,
    NewSession,
    Rest,
    Round,
    Set,
    Stabilize,
)


class Undo(Command, frozen=True):
    """Take back the latest change, or an older `entry`. `cascade` also takes back those that stand in its way."""

    entry: int | None = None
    cascade: bool = False


class Redo(Command, frozen=True):
    """Reverse the latest undo, if no change has followed it."""


AnyChange = (
    Add | Attack | Bench | Check | Choose | Condition | Countdown | Death | Dismiss | Edit | Encounter | EndScene | Fear
    | Feature | Heal | Hide | Hit | Hope | Import | LevelUp | Mark | NewSession | Players | Remove | Reread | Rest
    | Round | Scale | Set | SetRules | Spawn | Stabilize | Use
)  # fmt: skip
AnyCommand = AnyChange | Undo | Redo
ANY_COMMAND = cast(type[Command], AnyCommand)  # for decoders, whose signatures take no union

__all__ = [
    "ANY_COMMAND",
    "Add", "AnyChange", "AnyCommand", "Attack", "Bench", "ChangeCommand", "Check", "Choose", "Command", "Condition",
    "Countdown", "Death", "Dismiss", "Edit", "Encounter", "EndScene", "Fear", "Feature", "Heal", "Hide", "Hit", "Hope",
    "Import", "LevelUp", "Mark", "NewSession", "Players", "Redo", "Remove", "Reread", "Rest", "RollingCommand",
    "Round", "Scale", "Set", "SetRules", "Spawn", "Stabilize", "Undo", "Use",
]  # fmt: skip
