"""Modifiers, stacked as the table of modifiers says."""

from __future__ import annotations

from woundmark.rules.model.modifiers import Modifier


class Totals:
    """One number for each thing that has been modified. A modifier with no number counts as 1."""

    def __init__(self, numbers: dict[Modifier, int] | None = None) -> None:
        self.numbers: dict[Modifier, int] = {} if numbers is None else numbers

    def add(self, kind: Modifier, number: int) -> None:
        what = kind.what
        before = self.numbers.get(what)
        self.numbers[what] = number if before is None else kind.stacks(before, number)

    def get(self, what: Modifier, otherwise: int = 0) -> int:
        return self.numbers.get(what, otherwise)

    def has(self, what: Modifier) -> bool:
        return what in self.numbers

    def copy(self) -> Totals:
        return Totals(self.numbers.copy())
