"""What a workbook's cell may be, besides its value."""

from typing import Any

from msgspec import Struct


class Unsaved(Struct, frozen=True):
    """A formula that no spreadsheet has worked out."""

    formula: str

    def __str__(self) -> str:
        return f"={self.formula}"


class Merged(Struct, frozen=True):
    """Covered by a merged cell that starts above it, or else to its left."""

    value: Any
    above: bool
