"""Nothing changes a campaign but these, whichever front end sends them."""

from typing import cast

from woundmark.campaign.commands.base import Change, Command, Rolling
from woundmark.campaign.commands.damage import Attack, Choose, Death, Hit
from woundmark.campaign.commands.roster import Add, Bench, Edit, Feature, Hide, Import, Remove, SetRules, Spawn
from woundmark.campaign.commands.upkeep import EndScene, Heal, Hope, LevelUp, Mark, Rest, Round, Set, Stabilize


class Undo(Command, frozen=True):
    """Take back the latest change, or an older `entry`. `cascade` also takes back those that stand in its way."""

    entry: int | None = None
    cascade: bool = False


class Redo(Command, frozen=True):
    """Reverse the latest undo, if no change has followed it."""


AnyChange = (
    Add | Attack | Bench | Choose | Death | Edit | EndScene | Feature | Heal | Hide | Hit | Hope | Import | LevelUp
    | Mark | Remove | Rest | Round | Set | SetRules | Spawn | Stabilize
)  # fmt: skip
AnyCommand = AnyChange | Undo | Redo
ANY_COMMAND = cast(type[Command], AnyCommand)  # for decoders, whose signatures take no union

__all__ = [
    "ANY_COMMAND",
    "Add", "AnyChange", "AnyCommand", "Attack", "Bench", "Change", "Choose", "Command", "Death", "Edit", "EndScene",
    "Feature", "Heal", "Hide", "Hit", "Hope", "Import", "LevelUp", "Mark", "Redo", "Remove", "Rest", "Rolling", "Round",
    "Set", "SetRules", "Spawn", "Stabilize", "Undo",
]  # fmt: skip
