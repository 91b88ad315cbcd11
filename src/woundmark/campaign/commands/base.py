"""What all commands share."""

from woundmark.campaign.state import State
from woundmark.rules.model.values import Value


def _tag(name: str) -> str:
    """LevelUp is "level-up"."""
    return "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in name).lstrip("-")


class Command(Value, frozen=True, tag=_tag, tag_field="command"):
    """A request to change a campaign. A creature is given by name, or as `#ID`."""


class ChangeCommand(Command, frozen=True):
    """A command that undo can take back, and can run again."""

    def apply(self, state: State) -> None:
        raise NotImplementedError


class RollingCommand(ChangeCommand, frozen=True, kw_only=True):
    """`dice` are the faces of real dice, in the order rolled, or by each roll's key. With none, woundmark rolls."""

    dice: str | tuple[int, ...] | dict[str, str | tuple[int, ...]] | None = None
    seed: int | None = None
