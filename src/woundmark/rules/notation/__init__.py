"""The lines that people type for abilities. Whatever is printed here reads back as the same value."""

from woundmark.rules.notation.mistakes import EXAMPLES
from woundmark.rules.notation.printing import print_ability, print_effect, print_parts, print_test
from woundmark.rules.notation.reading import read_ability, read_condition, read_ends, read_parts, read_types, split_name

__all__ = [
    "EXAMPLES",
    "print_ability",
    "print_effect",
    "print_parts",
    "print_test",
    "read_ability",
    "read_condition",
    "read_ends",
    "read_parts",
    "read_types",
    "split_name",
]
