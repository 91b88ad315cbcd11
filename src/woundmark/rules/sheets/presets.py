"""Finding what a game's book offers, and making abilities of it."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules.model.ability import Ability, Origin
from woundmark.rules.model.book import Armor, Preset
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.sheets.readings import in_force
from woundmark.text import find, fold, matches, same_words

T = TypeVar("T")


def look_up(table: Mapping[str, T], typed: str, what: str) -> tuple[str, T]:
    """By its name in any case, with spaces or hyphens, or by as much of it as tells it apart."""
    names = list(table)
    if (name := fold(typed)) not in table:
        name = next((name for name in names if same_words(name, typed)), "") or names[find(typed, names, what)]
    return name, table[name]


def find_armor(rules: Rules, name: str) -> Armor | None:
    """None is no armor."""
    table: dict[str, Armor | None] = {**rules.book.armor, "none": None}
    typed = fold(name) if fold(name) in table else fold(name).removesuffix(" armor").removesuffix(" armour")
    return look_up(table, typed, "armor")[1]


def abilities_of(rules: Rules, text: str, origin: Origin = "") -> list[Ability]:
    """A line of the user's own, or the name of a preset. A card gives each of its spells, and a form its features."""
    from woundmark.rules.notation import read_ability, split_name

    if split_name(text)[0] is not None:
        return [replace(read_ability(rules, text), origin=origin, corrected=not origin)]
    try:
        key, preset = look_up(rules.book.presets, text, f"{rules.game} preset")
    except BadInput as error:
        own = 'Write your own as "Name: effect", such as "Stone Skin: reduce 2, only physical".'
        raise type(error)(f"{error} {own}") from None
    if preset.spells:
        return [replace(ability, card=preset.name) for name in preset.spells for ability in abilities_of(rules, name)]
    made = read_ability(rules, f"{preset.name}: {preset.line}") if preset.line else Ability(preset.name)
    features = [each.name for each in rules.book.presets.values() if each.of == key] if made.modifier("form") else []
    return [
        replace(made, origin=origin),
        *(ability for name in features for ability in abilities_of(rules, name, origin)),
    ]


def granted(rules: Rules, creature: Creature) -> list[Preset]:
    """The presets that it may take up at will, such as the forms of its level."""
    groups = {
        fold(word) for _, modifier, _ in in_force(creature) if modifier.stat == "grants" for word in modifier.words
    }
    presets = rules.book.presets.values() if groups else ()
    return [preset for preset in presets if preset.group in groups and (preset.level or 0) <= (creature.level or 1)]


def search(rules: Rules, words: str = "", *, of: str | None = None, level: int | None = None) -> list[Preset]:
    """`of` is a class (with its subclasses), a subclass, an ancestry, a domain or a group such as consumable."""
    book, found = rules.book, list(rules.book.presets.values())
    if of is not None:
        owners = dict.fromkeys(word for preset in found for word in (preset.of, preset.group) if word)
        owner = look_up(owners | dict.fromkeys(book.classes), of, "class, ancestry, domain or group")[0]
        wanted = {owner, *(name for name, subclass in book.subclasses.items() if subclass.of == owner)}
        found = [preset for preset in found if preset.of in wanted or preset.group == owner]
    found = [preset for preset in found if level in (None, preset.level)]
    if not words.strip():
        return found
    named = set(matches(words, [preset.name for preset in found]))
    names = {fold(p.name) for place, p in enumerate(found) if place in named or fold(words) in fold(p.name)}
    found_by_name = [p for p in found if fold(p.name) in names or p.of in names]  # a form comes with its features
    return found_by_name or (search(rules, of=words, level=level) if of is None and _is_owner(rules, words) else [])


def _is_owner(rules: Rules, word: str) -> bool:
    return any(fold(word) in (preset.of, preset.group) for preset in rules.book.presets.values())
