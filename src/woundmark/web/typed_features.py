"""A feature typed into a form is a preset's name, shorthand, or else English."""

from collections.abc import Iterable

from msgspec.structs import replace

from woundmark.campaign.commands import Add, Command, Feature
from woundmark.errors import BadInput
from woundmark.rules import Ruleset
from woundmark.rules.notation import read_ability
from woundmark.text import fold


def with_english_read(command: Command, rules: Ruleset) -> Command:
    if isinstance(command, Feature) and command.action == "add" and _is_english(command.feature, rules):
        return replace(command, action="reword")
    if not isinstance(command, Add):
        return command
    lines = _unwrapped(command.sheet.features, rules) if command.sheet.adversary else list(command.sheet.features)
    worded = tuple(line for line in lines if _is_english(line, rules))
    others = tuple(line for line in lines if line not in worded)
    return replace(command, sheet=replace(command.sheet, features=others), worded=worded)


def _is_english(line: str, rules: Ruleset) -> bool:
    if ":" not in line or fold(line) in rules.book.presets:
        return False
    try:
        read_ability(rules, line)
    except BadInput:
        return True
    return False


def _unwrapped(lines: Iterable[str], rules: Ruleset) -> list[str]:
    """In pasted text, a line with no name of its own carries on the feature above."""
    features: list[str] = []
    for line in lines:
        if features and ":" in features[-1] and ":" not in line and fold(line) not in rules.book.presets:
            features[-1] += f" {line}"
        else:
            features.append(line)
    return features
