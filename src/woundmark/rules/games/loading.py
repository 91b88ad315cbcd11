"""A game's data files, and house rules on top of them."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import games
from woundmark.rules.games.house import HouseRules, read_house, read_row
from woundmark.rules.model.book import Armor, Book, CharacterClass, CompanionOption, Preset, Subclass, Weapon
from woundmark.rules.model.game import Massive, Rules
from woundmark.rules.model.parts import EVERY_TYPE, SEVERITIES
from woundmark.rules.model.values import Thresholds, Value
from woundmark.text import clean, fold, in_range, quoted, same_words

if TYPE_CHECKING:
    from woundmark.rules.model.benchmarks import Benchmarks

_NOT_TYPES = (EVERY_TYPE, "direct", "damage", *SEVERITIES, "d", "k", "kh", "kl", "dh", "dl")
_Features = dict[str, tuple[str, ...]]
_TABLES = Book.__struct_fields__


class _ClassRow(Value, frozen=True):
    hp: int
    evasion: int
    features: tuple[str, ...] = ()
    weapon: str = ""


class _ArmorRow(Value, frozen=True):
    thresholds: str | list[str]
    slots: int | Literal["ask"] = 0
    evasion: int = 0
    tier: int | None = None
    features: tuple[str, ...] = ()
    score: str = ""


class _WeaponRow(Value, frozen=True):
    line: str
    tier: int | None = None
    features: tuple[str, ...] = ()
    secondary: bool = False


def game_data(game: str) -> dict[str, Any]:
    """The fields of a game's `Rules`."""
    data = {key: value for key, value in _file(games.named(game).data_file).items() if key not in _TABLES}
    for rest in data["rests"].values():
        for name, move in rest.get("moves", {}).items():
            move.setdefault("track", name)
    return data


def house_changes(rules: Rules, house: HouseRules, massive: Massive) -> dict[str, Any]:
    """The fields of `rules` that house rules change. `massive` holds if they do not speak of it."""
    if not 1 <= house.vulnerability <= 10:
        raise BadInput(f"The vulnerability multiplier must be from 1 to 10, not {house.vulnerability:g}.")
    in_range(len(house.types), "The number of new types", 0, limits.HOUSE_RULES_TYPES)
    if house.massive is not None:
        massive = "characters" if house.massive == "characters" else "all" if house.massive else "off"
    types = [_type(name) for name in house.types]
    return {
        "massive": massive,
        "halves": house.halves,
        "vulnerability": house.vulnerability,
        "types": tuple(dict.fromkeys([*rules.types, *(rules.abbreviations.get(kind, kind) for kind in types)])),
        "taken_as": {kind: other for kind, other in rules.taken_as.items() if kind not in types},
    }


def book_of(rules: Rules) -> Book:
    """The game's book, with the rows that its house rules add. A row changes only the numbers that it gives."""
    tables = _tables(rules.game, games.named(rules.game).data_file)
    house = read_house(rules.house)
    if house.classes and not tables["classes"]:
        raise BadInput(f"The {rules.game} game has no classes.")
    classes, armor = (
        tables[name] | {fold(key): tables[name].get(fold(key), {}) | row for key, row in rows.items()}
        for name, rows in (("classes", house.classes), ("armor", house.armor))
    )
    weapons = {name: {"line": row} if isinstance(row, str) else row for name, row in house.weapons.items()}
    presets = dict(_presets(tables["presets"]))
    for name, line in house.presets.items():
        key = next((key for key in presets if same_words(key, name)), fold(clean(name)))
        presets[key] = Preset(presets[key].name if key in presets else clean(name), _clauses(line), "house")
    return Book(
        {name: _class(rules, name, row) for name, row in classes.items()},
        msgspec.convert(tables["subclasses"], dict[str, Subclass]),
        msgspec.convert(tables["ancestries"], _Features),
        {name: _armor(rules, name, row) for name, row in armor.items()},
        {fold(name): _weapon(name, row) for name, row in (tables["weapons"] | weapons).items()},
        presets,
        msgspec.convert(tables["communities"], _Features),
        msgspec.convert(tables["transformations"], _Features),
        {fold(name): _companion_option(name, row) for name, row in tables["companion_options"].items()},
    )


@cache
def benchmarks_of(game: str) -> "Benchmarks":
    """From the file GAME_benchmarks.toml, beside the game's data file."""
    from woundmark.rules.model.benchmarks import Benchmarks

    path = Path(games.named(game).data_file).with_name(f"{game}_benchmarks.toml")
    if not path.exists():
        raise NotAllowed(f"The {game} game has no benchmarks for its adversaries.")
    return msgspec.convert(_file(path), Benchmarks, str_keys=True)


def _file(path: str | Path) -> dict[str, Any]:
    return tomllib.loads(Path(path).read_text(encoding="utf-8"))


@cache
def _tables(game: str, data_file: str) -> dict[str, dict[str, Any]]:
    """From the game's data file, and from every file in the folder GAME_book beside it."""
    tables: dict[str, dict[str, Any]] = {name: {} for name in _TABLES}
    for path in [Path(data_file), *sorted(Path(data_file).with_name(f"{game}_book").glob("*.toml"))]:
        for name, rows in _file(path).items():
            if name == "presets":
                tables[name] |= {group: tables[name].get(group, {}) | owners for group, owners in rows.items()}
            elif name in tables:
                tables[name] |= rows
    return tables


def _presets(groups: dict[str, Any]) -> Iterable[tuple[str, Preset]]:
    for group, owners in groups.items():
        for owner, rows in owners.items():
            for name, row in rows.items():
                preset = Preset(
                    name,
                    row.get("line", ""),
                    group,
                    of="" if owner == "any" else owner,
                    level=row.get("level"),
                    spells=tuple(row.get("spells", ())),
                    is_spell=row.get("spell", False),
                )
                yield name.casefold(), preset


def _class(rules: Rules, name: str, row: dict[str, Any]) -> CharacterClass:
    given = read_row(name, row, _ClassRow)
    hp = in_range(given.hp, f"The HP of {quoted(name)}", 1, rules.characters.most or limits.NUMBER)
    evasion = in_range(given.evasion, f"The Evasion of {quoted(name)}")
    return CharacterClass(hp, evasion, clean(name), given.features, given.weapon)


def _armor(rules: Rules, name: str, row: dict[str, Any]) -> Armor:
    worn = read_row(name, row, _ArmorRow)
    texts = [worn.thresholds] if isinstance(worn.thresholds, str) else worn.thresholds
    in_range(len(texts), f"The number of thresholds of {quoted(name)}", 1, len(rules.tiers) or 1)
    most = (rules.characters.most or limits.NUMBER) if rules.has_armor_slots else 0
    slots = None if worn.slots == "ask" else in_range(worn.slots, f"The slots of {quoted(name)}", 0, most)
    evasion, score = in_range(worn.evasion, "Evasion", -limits.NUMBER), worn.score if slots is None else ""
    return Armor(tuple(map(Thresholds.parse, texts)), slots, evasion, worn.tier, clean(name), worn.features, score)


def _companion_option(name: str, row: dict[str, Any]) -> CompanionOption:
    return msgspec.convert({"name": name, **row}, CompanionOption)


def _weapon(name: str, row: dict[str, Any]) -> Weapon:
    given = read_row(name, row, _WeaponRow)
    return Weapon(clean(name), _clauses(given.line), given.tier, given.features, given.secondary)


def _clauses(line: str) -> str:
    """A row's key is its name. A line that starts with a name too, as lines do elsewhere, means the same."""
    from woundmark.rules.notation import split_name

    return split_name(line)[1].strip()


def _type(name: str) -> str:
    kind = fold(clean(name, "A damage type"))
    if not kind.isalpha() or kind in _NOT_TYPES:
        raise BadInput(f"{quoted(name)} cannot be a damage type. Use one word, of letters, with no other meaning.")
    return kind
