"""Every refusal. Each message names the cause and the cure, and nothing has changed when one is raised."""


class WoundmarkError(Exception):
    """The base of all refusals. `needs` names the option or field that would cure it, if one would."""

    def __init__(self, message: str, *, needs: str | None = None) -> None:
        super().__init__(message)
        self.needs = needs


class BadInput(WoundmarkError):
    """Text or a number that cannot be read, or that this game has no use for."""


class BadDice(BadInput):
    """Dice notation that cannot be read. `column` counts from 1."""

    def __init__(self, problem: str, text: str, column: int) -> None:
        shown = "".join(letter if letter.isprintable() else " " for letter in text)
        super().__init__(f"Cannot read the dice at column {column}: {problem}.\n  {shown}\n  {'^':>{column}}")
        self.column = column


class OverLimit(BadInput):
    """Input past one of the limits in `woundmark.limits`."""


class NotFound(BadInput):
    """A name that matches nothing."""


class Ambiguous(BadInput):
    """A name that matches several things."""


class NotAllowed(WoundmarkError):
    """A request that is well formed, and that the rules do not allow now."""


class Stale(NotAllowed):
    """An answer or an undo made against a view that has since changed."""


class Forbidden(WoundmarkError):
    """A request that is not this player's to make."""


class StorageError(WoundmarkError):
    """A file that cannot be read or written."""
