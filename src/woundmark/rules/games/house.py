"""House rules as a table writes them: TOML text, read into values or refused in the table's words."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, Literal, TypeVar

import msgspec

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules import games
from woundmark.rules.model.values import Value
from woundmark.text import fold, quoted, unknown

V = TypeVar("V", bound=Value)
_TABLES = ("classes", "armor", "weapons", "presets")
_BY_THE_BOOK = {"halves": "up", "vulnerability": "2"}
# What each rule and each field of a row must be, for the message when it is not.
_EXPECTED = {
    "game": 'a game\'s name in quotation marks, such as "daggerheart"',
    "massive": 'true, false or "characters"',
    "halves": '"up" or "down"',
    "vulnerability": "a number from 1 to 10, with no quotation marks",
    "types": 'a list, such as ["psychic"]',
    "classes": "a line [classes], and under it rows such as tinker = { hp = 6, evasion = 11 }",
    "armor": 'a line [armor], and under it rows such as bark = { thresholds = "7/14", slots = 3 }',
    "weapons": 'a line [weapons], and under it rows such as pole = "attack, d8+2 phy"',
    "presets": 'a line [presets], and under it rows such as bark = "reduce 2"',
    "hp": "a whole number",
    "evasion": "a whole number",
    "tier": "a whole number",
    "slots": 'a whole number, or "ask"',
    "thresholds": 'in quotation marks, such as "7/14"',
    "features": 'a list, such as ["bark"]',
    "line": 'in quotation marks, such as "attack, d8+2 phy"',
    "weapon": 'a weapon\'s name in quotation marks, such as "dagger"',
    "score": "in quotation marks",
}


class HouseRules(Value, frozen=True):
    game: str = ""
    massive: bool | Literal["characters"] | None = None
    halves: Literal["up", "down"] = "up"
    vulnerability: float = 2.0
    types: tuple[str, ...] = ()
    classes: dict[str, dict[str, Any]] = {}  # noqa: RUF012 - msgspec copies an empty default
    armor: dict[str, dict[str, Any]] = {}  # noqa: RUF012
    weapons: dict[str, str | dict[str, Any]] = {}  # noqa: RUF012
    presets: dict[str, str] = {}  # noqa: RUF012


def read_house(toml: str) -> HouseRules:
    if len(toml) > limits.HOUSE_RULES_BYTES:
        raise OverLimit(f"House rules can be at most {limits.HOUSE_RULES_BYTES:,} characters long.")
    try:
        given = tomllib.loads(toml)
    except tomllib.TOMLDecodeError as error:
        raise _unreadable(toml, str(error)) from None
    except (RecursionError, ValueError):
        raise BadInput("Cannot read the house rules: brackets go too deep, or a number is too long.") from None
    given = _known(given, HouseRules, "house rule")
    for table in _TABLES:
        given |= _take_stray_rules(given.get(table))
        _check_rows(table, given.get(table))
    return _converted(given, HouseRules, "the house rules")


def read_row(name: str, row: dict[str, Any], shape: type[V]) -> V:
    """A class, an armor or a weapon."""
    given = _known(row, shape, f"field of {quoted(name)} called")
    return _converted(given, shape, f"{quoted(name)} in the house rules")


def with_rule(toml: str, rule: str, value: str) -> str:
    """The same text with `halves` or `vulnerability` changed. The book's own value needs no line."""
    if rule not in _BY_THE_BOOK:
        raise unknown("switch", rule, _BY_THE_BOOK)
    line = f'halves = "{value}"' if rule == "halves" else f"vulnerability = {value}"
    stated = re.compile(rf"""\s*["']?{rule}["']?\s*=\s*(["'](up|down)["']|[\d.]+)\s*(#.*)?""", re.IGNORECASE)
    others = [each for each in toml.splitlines() if not stated.fullmatch(each)]
    return "\n".join(others if value == _BY_THE_BOOK[rule] else [line, *others])


def dropped(old: HouseRules, new: HouseRules) -> list[str]:
    """The names of the old rules that the new ones leave out or change."""
    kept = list(_stated(new))
    names = (name for name, *rule in _stated(old) if (name, *rule) not in kept)
    return list(dict.fromkeys(names))


def _stated(house: HouseRules) -> Iterator[tuple[str, str, object]]:
    """Each thing that they say: what it is about, where it is said, and its value."""
    by_the_book = HouseRules()
    for rule in ("massive", "halves", "vulnerability"):
        if getattr(house, rule) != getattr(by_the_book, rule):
            yield rule, rule, getattr(house, rule)
    for kind in house.types:
        yield fold(kind), "types", True
    for table in _TABLES:
        for name, row in getattr(house, table).items():
            fields = row if isinstance(row, dict) else {"line": row}
            for field, value in fields.items():
                yield fold(name), f"{table} {field.casefold()}", value


def _take_stray_rules(rows: object) -> dict[str, Any]:
    """TOML puts a line that is added at the end under the last [heading]. A rule there is still a rule."""
    if not isinstance(rows, dict):
        return {}
    found: dict[str, Any] = {}
    for place in [rows, *(row for row in rows.values() if isinstance(row, dict))]:
        for key in list(place):
            if _is_rule(key.casefold(), place[key]):
                found[key.casefold()] = place.pop(key)
    return found


def _is_rule(key: str, value: object) -> bool:
    """The value decides, since a preset may be called Massive too."""
    if key == "game":
        return isinstance(value, str) and fold(value) in games.names()
    return key in ("massive", "halves", "vulnerability", "types") and _fits(HouseRules, key, value)


def _check_rows(table: str, rows: object) -> None:
    if not isinstance(rows, dict):
        return
    for name, row in rows.items():
        if not _fits(HouseRules, table, {name: row}):
            raise BadInput(
                f"Cannot read {quoted(name)} under [{table}] in the house rules. Write {_EXPECTED[table]}. "
                "Any other rule goes at the top."
            )


def _known(given: dict[str, Any], shape: type[Value], what: str) -> dict[str, Any]:
    for key in given:
        if key.casefold() not in shape.__struct_fields__:
            raise unknown(what, key, shape.__struct_fields__)
    return {key.casefold(): value for key, value in given.items()}


def _converted(given: dict[str, Any], shape: type[V], where: str) -> V:
    for field in msgspec.structs.fields(shape):
        name = field.name
        if name not in given and field.required:
            raise BadInput(f'Cannot read {where}: "{name}" is missing. It must be {_EXPECTED[name]}.')
        if name in given and not _fits(shape, name, given[name]):
            raise BadInput(f'Cannot read {where}: "{name}" must be {_EXPECTED[name]}.')
    return msgspec.convert(given, shape)


def _fits(shape: type[Value], field: str, value: object) -> bool:
    try:
        msgspec.convert(value, shape.__annotations__[field])
    except msgspec.ValidationError:
        return False
    return True


def _unreadable(toml: str, complaint: str) -> BadInput:
    """Before Python 3.14, tomllib gives the place only in its message."""
    lines = toml.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].strip()
    if complaint.startswith(("Cannot", "Duplicate")):
        advice = "That name is given twice. Change the first one, or add to it there."
    elif re.search("[“”‘’]", line):
        advice = 'Use straight quotation marks: ".'
    elif complaint.startswith(("Unclosed", "Unterminated", "Illegal character")):
        advice = "A comma, a closing bracket or a quotation mark is missing there or just before."
    else:
        advice = 'Write a rule as halves = "down" or massive = true. Words and spaced names need quotation marks.'
    return BadInput(f"Cannot read line {number} of the house rules. {advice}\n  {quoted(line)[1:-1]}")
