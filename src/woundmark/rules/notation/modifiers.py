"""Reading and printing a modifier, in the way that its row of the table writes it."""

import re
from functools import cache

from woundmark.rules.model.amounts import tidy
from woundmark.rules.model.modifiers import DIRECT, MODIFIERS, Modifier
from woundmark.rules.model.parts import Modify
from woundmark.rules.notation.phrases import Phrases, print_name, print_signed
from woundmark.text import quoted, whole

_OPERAND = re.compile(r"\{(.+?)\}")
_PATTERNS = {
    "+": r"(?P<amount>[-+] ?.+?|\d+)",
    "n": r"(?P<amount>.+?)",
    "k": r"(?P<count>\d+)",
    "1": r"(?: (?P<count>\d+))?",
    "s": "",
    "type?": "",  # read along with the amount
    "type": r"(?P<type>.+)",
    "types": r"(?P<types>.+)",
    "severity": r"(?P<severity>minor|major|severe)",
    "names": r"(?P<names>.+)",
}
_EXAMPLES = {"+": "+1", "n": "1d6", "k": "6", "type": "TYPE", "types": "TYPE", "severity": "major", "names": "NAME"}
_SHORTHANDS = {words: (kind.name, amount) for kind in MODIFIERS.values() for words, amount in kind.shorthands}


def read_modifier(phrases: Phrases, clause: str) -> list[Modify]:
    """None at all if the clause is no modifier, and two if it says "direct" beside its damage."""
    if clause in _SHORTHANDS:
        return [Modify(*_SHORTHANDS[clause])]
    for kind, pattern in _patterns():
        if found := pattern.fullmatch(clause):
            return _modifiers(phrases, kind, found.groupdict())
    return []


def print_modifier(modifier: Modify) -> str:
    for words, amount in modifier.kind.shorthands:
        if amount == modifier.amount:
            return words
    is_one, words = modifier.amount == "1", "/".join(modifier.words)
    operands = {
        "+": print_signed(modifier.amount),
        "n": modifier.amount,
        "k": modifier.amount,
        "1": "" if is_one else f" {modifier.amount}",
        "s": "" if is_one else "s",
        "type?": f" {words}" if words else "",
        "type": words,
        "types": words,
        "severity": words,
        "names": "/".join(map(print_name, modifier.words)),
    }
    return _OPERAND.sub(lambda found: operands[found[1]], modifier.kind.written)


def modifier_examples() -> list[str]:
    written = [_OPERAND.sub(lambda found: _EXAMPLES.get(found[1], ""), kind.written) for kind in MODIFIERS.values()]
    return [*_SHORTHANDS, *written]


def _modifiers(phrases: Phrases, kind: Modifier, given: dict[str, str | None]) -> list[Modify]:
    amount = (given.get("amount") or "1").removeprefix("+").strip()
    if "{type?}" in kind.written:
        amount, damage_type, direct = phrases.typed_amount(amount)
        damage = Modify(kind.name, amount, (damage_type,) if damage_type else ())
        return [damage, Modify(DIRECT.name)] if direct else [damage]
    if count := given.get("count"):
        amount = str(whole(count, f"The number in {quoted(kind.name)}", kind.least, kind.most))
    return [Modify(kind.name, tidy(amount), _words(phrases, given))]


def _words(phrases: Phrases, given: dict[str, str | None]) -> tuple[str, ...]:
    if damage_type := given.get("type"):
        return (phrases.type(damage_type),)
    if types := given.get("types"):
        return phrases.defended_types(types)
    if names := given.get("names"):
        return phrases.names(names)
    if severity := given.get("severity"):
        return (severity,)
    return ()


@cache
def _patterns() -> list[tuple[Modifier, re.Pattern[str]]]:
    """The longest form first, so that `reduce by 2` is not read by `reduce {n}`."""
    forms = [(kind, form) for kind in MODIFIERS.values() for form in (kind.written, kind.also_written) if form]
    forms.sort(key=lambda pair: -len(pair[1]))
    return [(kind, re.compile(_OPERAND.sub(lambda found: _PATTERNS[found[1]], form))) for kind, form in forms]
