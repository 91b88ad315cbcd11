"""Finding what a game's book offers, and making abilities of it."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules.model.ability import Ability, Origin
from woundmark.rules.model.book import Armor, Preset, Subclass
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.sheets.readings import in_force
from woundmark.text import find, fold, matches, same_words

T = TypeVar("T")


def look_up(table: Mapping[str, T], typed: str, what: str) -> tuple[str, T]:
    """By its name in any case, with spaces or hyphens, or by as much of it as tells it apart."""
    if fold(typed) in table:
        return fold(typed), table[fold(typed)]
    names = list(table)
    for name in names:
        if same_words(name, typed):
            return name, table[name]
    name = names[find(typed, names, what)]
    return name, table[name]


def find_armor(rules: Rules, name: str) -> Armor | None:
    """None is no armor."""
    table: dict[str, Armor | None] = {**rules.book.armor, "none": None}
    typed = fold(name)
    if typed not in table:
        typed = typed.removesuffix(" armor").removesuffix(" armour")
    _, armor = look_up(table, typed, "armor")
    return armor


def find_subclass(rules: Rules, typed: str) -> tuple[str, Subclass]:
    """Its class may follow its name, as in `moon witch`."""
    for name, subclass in rules.book.subclasses.items():
        if same_words(f"{name} {subclass.of}", typed):
            return name, subclass
    return look_up(rules.book.subclasses, typed, "subclass")


def abilities_of(rules: Rules, text: str, origin: Origin = "") -> list[Ability]:
    """A line of the user's own, or the name of a preset. A card gives each of its spells, and a form its features."""
    from woundmark.rules.notation import read_ability, split_name

    name, _ = split_name(text)
    if name is not None:
        return [replace(read_ability(rules, text), origin=origin, corrected=not origin)]
    preset = _find_preset(rules, text)
    if preset.spells:
        spells = [ability for spell in preset.spells for ability in abilities_of(rules, spell)]
        return [replace(spell, card=preset.name) for spell in spells]
    ability = read_ability(rules, f"{preset.name}: {preset.line}") if preset.line else Ability(preset.name)
    found = [replace(ability, origin=origin, domain=preset.domain, is_spell=preset.is_spell)]
    if ability.modifier("form"):
        for feature in rules.book.presets.values():
            if feature.of == fold(preset.name):
                found += abilities_of(rules, feature.name, origin)
    return found


def granted(rules: Rules, creature: Creature) -> list[Preset]:
    """The presets that it may take up at will, such as the forms of its level."""
    groups: set[str] = set()
    for _, modifier, _ in in_force(creature):
        if modifier.stat == "grants":
            groups.update(map(fold, modifier.words))
    if not groups:
        return []  # and the book stays unread
    level = creature.level or 1
    return [preset for preset in rules.book.presets.values() if preset.group in groups and (preset.level or 0) <= level]


def search(rules: Rules, words: str = "", *, of: str | None = None, level: int | None = None) -> list[Preset]:
    """`of` is a class (with its subclasses), a subclass, an ancestry, a domain or a group such as consumable."""
    presets = list(rules.book.presets.values()) if of is None else _presets_of(rules, of)
    if level is not None:
        presets = [preset for preset in presets if preset.level == level]
    if not words.strip():
        return presets
    found = _called(presets, words)
    if not found and of is None and fold(words) in _owners(rules):
        return search(rules, of=words, level=level)
    return found


def _find_preset(rules: Rules, name: str) -> Preset:
    try:
        _, preset = look_up(rules.book.presets, name, f"{rules.game} preset")
    except BadInput as error:
        advice = f'Write your own as "Name: effect", such as "Stone Skin: reduce 2, only {rules.types[0]}".'
        raise type(error)(f"{error} {advice}") from None
    return preset


def _owners(rules: Rules) -> list[str]:
    """Whatever presets are filed under."""
    return [word for preset in rules.book.presets.values() for word in (preset.of, preset.group) if word]


def _presets_of(rules: Rules, typed: str) -> list[Preset]:
    book = rules.book
    owner, _ = look_up(dict.fromkeys([*_owners(rules), *book.classes]), typed, "class, ancestry, domain or group")
    owners = {owner, *(name for name, subclass in book.subclasses.items() if subclass.of == owner)}
    shared = book.ancestries.get(owner, ())  # two ancestries can have one feature
    return [
        preset
        for preset in book.presets.values()
        if preset.of in owners or preset.group == owner or preset.name in shared
    ]


def _called(presets: list[Preset], words: str) -> list[Preset]:
    """A form comes with its features."""
    names = [fold(preset.name) for preset in presets]
    wanted = {names[place] for place in matches(words, names)}
    wanted.update(name for name in names if fold(words) in name)
    return [preset for preset in presets if fold(preset.name) in wanted or preset.of in wanted]
