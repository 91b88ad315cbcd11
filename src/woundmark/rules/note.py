"""A feature that is kept as text for the GM to read."""

import re
from collections.abc import Iterator

from woundmark import limits
from woundmark.rules.values import Severity, Value
from woundmark.text import clean

# These stay uncompiled until a note is asked about, since most commands never ask. All read lower case.
_ATTACK = (
    r"\b(?:makes? (?:an?|one|their|\w+ standard|\w+ additional) (?:standard )?attacks?\b"
    r"|attack (?:all|each|every|two|three|up to|a target)\b"
    r"|\d*d\d+(?: ?[-+] ?\d+)?(?:(?: \w+){0,3} damage| phy| mag))"
)
_BEARS_ON_DAMAGE = (
    r"\b(?:damage\b|hp\b|hit points?\b|armor slot|resistan|immun|threshold|evasion\b|spotlighted \w+ times"
    r"|bonus to (?:\w+ )?difficulty|\d (?:to )?difficulty"
    r"|attack modifier|bonus to [^.]{0,40}attack rolls"
    r"|(?:dis)?advantage on (?:\w+ )?attack|attacks?\b[^.]{0,60} (?:have|has|with) (?:dis)?advantage)"
)
_TAKES_DAMAGE = (
    r"\b(?:(?P<who>\w+) (?:who )?tak(?:es?|ing)|dealing) "
    r"(?P<least>minor|major|severe)(?: or (?P<most>greater|higher|more|worse|severe|major))? damage"
)
_MARKS_HP = r"\b(?P<who>\w+) (?:who )?marks? (?P<hp>[123]) or (?P<way>more|fewer) (?:hp|hit points)"
_SOMEONE_ELSE = ("pc", "target", "targets", "ally", "creature", "attacker")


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
        return not self.applied and bool(re.search(_ATTACK, self.text.lower()))

    @property
    def is_unapplied(self) -> bool:
        """Whether this bears on damage, and is left to the GM."""
        return not self.applied and (bool(re.search(_BEARS_ON_DAMAGE, self.text.lower())) or self.is_text_attack)

    def speaks_of(self, severity: Severity) -> bool:
        """Whether this is worth reading when its creature takes a hit of that severity."""
        return any(least <= severity.for_features <= most for least, most in _severities(self.text.lower()))


def _severities(text: str) -> Iterator[tuple[int, int]]:
    """Each range of severities that the text names, in words or by the HP that they cost."""
    for found in re.finditer(_TAKES_DAMAGE, text):
        if found["who"] not in _SOMEONE_ELSE:
            most = found["most"] or found["least"]
            yield Severity[found["least"].upper()], Severity.__members__.get(most.upper(), Severity.SEVERE)
    for found in re.finditer(_MARKS_HP, text):
        if found["who"] not in _SOMEONE_ELSE:
            hp = int(found["hp"])
            yield (hp, Severity.SEVERE) if found["way"] == "more" else (Severity.MINOR, hp)
