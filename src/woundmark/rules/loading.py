"""A ruleset from a game's data file, and house rules on top of it."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules import games
from woundmark.rules.creature import Armor, CharacterClass
from woundmark.rules.feature import EVERY_TYPE
from woundmark.rules.feature_line import read_feature
from woundmark.rules.ruleset import Massive, Ruleset
from woundmark.rules.values import Thresholds, Value
from woundmark.text import clean, fold, in_range, quoted, unknown

_NOT_TYPES = (EVERY_TYPE, "direct", "damage", "minor", "major", "severe", "d", "k", "kh", "kl", "dh", "dl")


class _ClassRow(Value, frozen=True):
    hp: int
    evasion: int


class _ArmorRow(Value, frozen=True):
    thresholds: str | list[str]
    slots: int | Literal["ask"] = 0
    evasion: int = 0
    tier: int | None = None


class _HouseRules(Value, frozen=True):
    game: str
    massive: bool | Literal["characters"] | None = None
    halves: Literal["up", "down"] = "up"
    vulnerability: float = 2.0
    types: tuple[str, ...] = ()
    classes: dict[str, dict[str, Any]] = {}  # noqa: RUF012 - msgspec copies an empty default
    armor: dict[str, dict[str, Any]] = {}  # noqa: RUF012
    presets: dict[str, str] = {}  # noqa: RUF012


@cache
def ruleset(game: str = games.DEFAULT) -> Ruleset:
    """A game's rules as written."""
    data = _data(game)
    for rest in data["rests"].values():
        for name, move in rest.get("moves", {}).items():
            move.setdefault("track", name)
    return _with_rows(msgspec.convert(data | {"classes": {}, "armor": {}}, Ruleset), data)


def house_rules(toml: str, *, game: str = games.DEFAULT, massive: Massive = "off") -> Ruleset:
    """A game's rules as a table's TOML text changes them. `game` and `massive` hold unless the text speaks of them."""
    if len(toml) > limits.HOUSE_RULES_BYTES:
        raise OverLimit(f"House rules can be at most {limits.HOUSE_RULES_BYTES:,} characters long.")
    try:
        typed = _folded(tomllib.loads(toml), _HouseRules.__struct_fields__, "house rule")
        house = msgspec.convert({"game": game} | typed, _HouseRules)
        rules, data = ruleset(fold(house.game)), _data(house.game)
        if house.classes and not rules.classes:
            raise BadInput(f"The {rules.game} game has no classes.")
        # A row changes only the numbers that it gives.
        rows = {
            table: {fold(name): data.get(table, {}).get(fold(name), {}) | row for name, row in given.items()}
            for table, given in (("classes", house.classes), ("armor", house.armor))
        }
        rules = _with_rows(rules, rows)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise BadInput(f"Cannot read the house rules: {error}.") from None
    if not 1 <= house.vulnerability <= 10:
        raise BadInput(f"The vulnerability multiplier must be from 1 to 10, not {house.vulnerability:g}.")
    in_range(len(house.types), "The number of new types", 0, limits.HOUSE_RULES_TYPES)
    if house.massive is not None:
        massive = "characters" if house.massive == "characters" else "all" if house.massive else "off"
    types = [_type(name) for name in house.types]
    rules = replace(
        rules,
        massive=massive,
        halves=house.halves,
        vulnerability=house.vulnerability,
        types=tuple(dict.fromkeys([*rules.types, *(rules.abbreviations.get(kind, kind) for kind in types)])),
        taken_as={kind: other for kind, other in rules.taken_as.items() if kind not in types},
        presets=rules.presets | {fold(clean(name)): line for name, line in house.presets.items()},
    )
    for name, line in house.presets.items():
        read_feature(rules, f"{name}: {line}")
    return rules


def _data(game: str) -> dict[str, Any]:
    return tomllib.loads(Path(games.named(game).data_file).read_text(encoding="utf-8"))


def _with_rows(rules: Ruleset, tables: dict[str, Any]) -> Ruleset:
    classes, armor = dict(rules.classes), dict(rules.armor)
    for name, row in tables.get("classes", {}).items():
        given = _row(name, row, _ClassRow)
        hp = in_range(given.hp, f"The HP of {quoted(name)}", 1, rules.characters.most or limits.NUMBER)
        classes[name] = CharacterClass(hp, in_range(given.evasion, "Evasion"), clean(name))
    for name, row in tables.get("armor", {}).items():
        worn = _row(name, row, _ArmorRow)
        texts = [worn.thresholds] if isinstance(worn.thresholds, str) else worn.thresholds
        in_range(len(texts), f"The number of thresholds of {quoted(name)}", 1, len(rules.tiers) or 1)
        most = (rules.characters.most or limits.NUMBER) if rules.has_armor_slots else 0
        slots = None if worn.slots == "ask" else in_range(worn.slots, f"The slots of {quoted(name)}", 0, most)
        evasion = in_range(worn.evasion, "Evasion", -limits.NUMBER)
        armor[name] = Armor(tuple(map(Thresholds.parse, texts)), slots, evasion, worn.tier, clean(name))
    return replace(rules, classes=classes, armor=armor)


def _row(name: str, row: dict[str, Any], shape: type[Value]) -> Any:
    try:
        return msgspec.convert(_folded(row, shape.__struct_fields__, f"field of {quoted(name)} called"), shape)
    except msgspec.ValidationError as error:
        raise BadInput(f"Cannot read {quoted(name)} in the house rules: {error}.") from None


def _folded(table: dict[str, Any], known: Iterable[str], what: str) -> dict[str, Any]:
    for key in table:
        if fold(key) not in known:
            raise unknown(what, key, known)
    return {fold(key): value for key, value in table.items()}


def _type(name: str) -> str:
    kind = fold(clean(name, "A damage type"))
    if not kind.isalpha() or kind in _NOT_TYPES:
        raise BadInput(f"{quoted(name)} cannot be a damage type. Use one word, of letters, with no other meaning.")
    return kind
