"""Features that are kept as text for the GM to read."""

import re
from collections.abc import Iterator

from woundmark import limits
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.values import Severity, Value
from woundmark.text import clean

# These stay uncompiled until a note is asked about, since most commands never ask. All read lower case.
_TAKES_DAMAGE = (
    r"\b(?:(?P<who>\w+) (?:who )?tak(?:es?|ing)|dealing) "
    r"(?P<least>minor|major|severe)(?: or (?P<most>greater|higher|more|worse|severe|major))? damage"
)
_MARKS_HP = r"\b(?P<who>\w+) (?:who )?marks? (?P<hp>[123]) or (?P<way>more|fewer) (?:hp|hit points)"
_LABELLED = r". - (?:Action|Passive|Reaction)$"
_SOMEONE_ELSE = ("pc", "target", "targets", "ally", "creature", "attacker")


class Note(Value, frozen=True):
    name: str
    text: str = ""

    def __post_init__(self) -> None:
        clean(self.name, "A feature's name", limits.LINE)
        if self.text:
            clean(self.text, "A feature's text", limits.PROSE)

    @classmethod
    def parse(cls, line: str) -> "Note":
        """Read `Name: text`."""
        name, colon, text = line.partition(":")
        return cls(name.strip(), text.strip()) if colon and len(name) <= limits.NAME else cls("Note", line.strip())

    def ability(self) -> Ability:
        """Nothing of it is played, so all of it is left to the table."""
        name, _, label = self.name.rpartition(" - ") if re.search(_LABELLED, self.name) else (self.name, "", "")
        text = self.text and clean(self.text, "A feature's text", limits.PROSE)
        return Ability(name, text=text, label=label, left=(text or name,))


def speaks_of(text: str, severity: Severity) -> bool:
    """Whether this is worth reading when its creature takes a hit of that severity."""
    return any(least <= severity.for_features <= most for least, most in _severities(text.lower()))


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
