"""Stock parties: invented, ordinary characters of any level, from the data in `parties/`."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct, field

from woundmark import limits
from woundmark.dice import RandomDice
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules import Creature, Ruleset, Scene, Sheet
from woundmark.text import fold, in_range

USUAL_SIZE = 4
_FIRST_TRAITS = (2, 1, 1, 0, 0, -1)
_TRAITS_PER_ADVANCEMENT = 2


class _Character(Struct, frozen=True):
    """One character at every level."""

    name: str
    character_class: str = field(name="class")
    subclass: str
    ancestry: str
    traits: list[str]
    weapon: str
    armor: str
    cards: list[list[str]]
    secondary: str = ""


class _Party(Struct, frozen=True):
    """A game with levels has `characters`, and one without has finished `sheets`."""

    sheets: list[Sheet] = []
    characters: list[_Character] = []
    gear: list[str] = []
    potions: list[list[str]] = []
    advancements: list[list[str]] = []


def stock_party(rules: Ruleset, size: int = USUAL_SIZE, level: int = 1) -> tuple[Creature, ...]:
    """Rested and ready to play. The first four are a defender, a striker, a caster and a healer."""
    in_range(size, "The party's size", 1, limits.STOCK_PARTY)
    party = _party(rules.game)
    if rules.levels:
        in_range(level, "The party's level", 1, rules.levels)
        members = [_at_level(rules, party, character, level) for character in party.characters[:size]]
    elif level == 1:
        members = [rules.creature(sheet) for sheet in party.sheets[:size]]
    else:
        raise BadInput(f"The {rules.game} game has no levels. Give the party's size alone.")
    dice = RandomDice(level)  # for those that a character keeps, so that the party is the same each time
    return Scene.of(*(rules.ready(member, dice=dice).target for member in members)).creatures


@cache
def _party(game: str) -> _Party:
    path = Path(__file__).with_name("parties") / f"{game}.toml"
    if not path.exists():
        raise NotAllowed(f"The {game} game has no stock party. Add your own characters.")
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), _Party)


def _at_level(rules: Ruleset, party: _Party, character: _Character, level: int) -> Creature:
    tier = rules.tier_at(level)
    quality = party.gear[tier - 1]
    potions = party.potions[tier - 1]
    taken = Counter(choice for choices in party.advancements[: level - 1] for choice in choices)
    subclass = rules.book.subclasses[character.subclass]
    upgrades = [subclass.specialization, subclass.mastery][: taken["subclass"]]
    features = [feature for upgrade in upgrades for feature in upgrade]
    sheet = Sheet(
        character.name,
        character.character_class,
        level,
        subclass=character.subclass,
        ancestry=character.ancestry,
        traits=_traits(character, taken["traits"]),
        weapon=quality + character.weapon,
        secondary=quality + character.secondary if character.secondary else None,
        armor=quality + character.armor,
        features=[
            *features,
            *_loadout(rules, character, level),
            potions[party.characters.index(character) % len(potions)],
        ],
    )
    creature = rules.creature(sheet)
    if not taken:
        return creature
    advanced = Sheet(
        hp=creature.hp.max + taken["hp"],
        stress=creature.stress.max + taken["stress"],
        evasion=(creature.evasion or 0) + taken["evasion"],
        proficiency=tier + taken["proficiency"],
    )
    return rules.edit(creature, advanced)


def _traits(character: _Character, advancements: int) -> str:
    values = list(_FIRST_TRAITS)
    for place in range(_TRAITS_PER_ADVANCEMENT):
        values[place] += advancements
    return ", ".join(f"{trait} {value:+}" for trait, value in zip(character.traits, values, strict=True))


def _loadout(rules: Ruleset, character: _Character, level: int) -> list[str]:
    loadout = []
    for row in character.cards:
        allowed = [card for card in row if (rules.book.presets[fold(card)].level or 1) <= level]
        loadout += allowed[-1:]
    return loadout
