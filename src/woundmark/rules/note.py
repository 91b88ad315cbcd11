"""A feature that is kept as text for the GM to read."""

import re

from woundmark import limits
from woundmark.rules.values import Severity, Value
from woundmark.text import clean

_SEVERITY = r"\btak(?:es?|ing) (minor|major|severe)(?: or (greater|higher|more|worse|severe|major))? damage"
_ATTACK = (
    r"\bmakes? (?:an?|one|their|\w+ standard|\w+ additional) (?:standard )?attacks?\b"
    r"|\b\d*d\d+(?: ?[-+] ?\d+)?(?: \w+){0,3} damage\b"
)
_DAMAGE = (
    r"\bdamage\b|\b(?:hp|hit points?)\b|\barmor slots?\b|\bresistan|\bimmun|\bthresholds?\b|\bevasion\b"
    r"|\bbonus to (?:\w+ )?difficulty\b|\b(?:dis)?advantage on (?:\w+ )?attack|\bspotlighted \w+ times\b"
)


class Note(Value, frozen=True):
    name: str
    text: str = ""
    applied: bool = False  # whether the creature's numbers and features already do what it says

    def __post_init__(self) -> None:
        clean(self.name, "A feature's name", limits.LINE)
        if self.text:
            clean(self.text, "A feature's text", limits.PROSE)

    @classmethod
    def parse(cls, line: str) -> "Note":
        """Read `Name: text`."""
        name, colon, text = line.partition(":")
        return cls(name.strip(), text.strip()) if colon and len(name) <= limits.NAME else cls("Note", line.strip())

    @property
    def is_text_attack(self) -> bool:
        """Whether this describes an attack that woundmark cannot roll."""
        return not self.applied and bool(re.search(_ATTACK, self.text, re.IGNORECASE))

    @property
    def is_unapplied(self) -> bool:
        """Whether this bears on damage, and is left to the GM."""
        return self.is_text_attack or (not self.applied and bool(re.search(_DAMAGE, self.text, re.IGNORECASE)))

    def speaks_of(self, severity: Severity) -> bool:
        for least, more in re.findall(_SEVERITY, self.text.casefold()):
            low = Severity[least.upper()]
            high = Severity.__members__.get(more.upper(), Severity.SEVERE) if more else low
            if low <= severity.for_features <= high:
                return True
        return False
