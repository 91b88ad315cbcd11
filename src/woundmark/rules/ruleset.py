"""The door to every rule."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, TypedDict, Unpack

import msgspec
from msgspec.structs import replace

from woundmark.dice import Roller
from woundmark.errors import BadInput
from woundmark.rules import alone, games, table
from woundmark.rules.games import loading
from woundmark.rules.games.house import HouseRules, read_house
from woundmark.rules.model.action import Action
from woundmark.rules.model.amounts import STATS
from woundmark.rules.model.attack import Attack
from woundmark.rules.model.book import Armor, Book, CharacterClass
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Massive, Rules
from woundmark.rules.model.scene import Played, Scene
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import typed
from woundmark.rules.sheets import abilities, attacks, presets, readings
from woundmark.rules.table import Game, Referee, Summons
from woundmark.text import fold, quoted

if TYPE_CHECKING:
    from woundmark.rules.model.benchmarks import Benchmarks


class Numbers(TypedDict, total=False):
    """The everyday fields of a `Sheet`, as keywords. `Ruleset.creature` takes a whole one."""

    level: int
    subclass: str
    ancestry: str
    community: str
    transformation: str
    traits: str
    spellcast: str
    weapon: str
    secondary: str
    armor: str
    shield: bool
    thresholds: str
    hp: int
    stress: int
    hope: int
    armor_slots: int
    evasion: int
    resist: Sequence[str]
    immune: Sequence[str]
    vulnerable_to: Sequence[str]
    reduce: int | str
    features: Sequence[str]
    attack: str
    to_hit: int | str
    aspect: str
    extra_attacks: Sequence[str]
    death_moves: bool
    minion: int
    horde: str
    relentless: int
    tier: int
    role: str
    auto: bool


class AttackOptions(TypedDict, total=False):
    advantage: int
    group: int | None
    target: Creature | None
    scene: Iterable[Creature]
    boosts: Sequence[str]
    spend: int | None


class Ruleset(Rules, frozen=True):
    """A game as a value. Each rule is a function that takes the rules first, which makes it a method here."""

    tier = readings.tier
    proficiency = readings.proficiency
    with_abilities = abilities.with_abilities
    search = presets.search
    shown = table.shown
    level_up = table.level_up
    resolve = alone.resolve
    deliver = alone.deliver
    take = alone.take
    question = alone.question
    choose = alone.choose
    settle_waiting = alone.settle_waiting
    attack = alone.attack
    mark = alone.mark
    heal = alone.heal
    change_hope = alone.change_hope
    switch_feature = alone.switch_feature
    overrule = alone.overrule
    death_move = alone.death_move
    stabilize = alone.stabilize
    end_round = alone.end_round
    rest = alone.rest
    ready = alone.ready

    # What makes or changes a sheet is imported when it is used, so that a hit starts fast.

    def creature(self, sheet: Sheet) -> Creature:
        from woundmark.rules.sheets import building

        return building.create(self, sheet)

    def target(self, sheet: Sheet) -> Creature:
        from woundmark.rules.sheets import building

        return building.target(self, sheet)

    def edit(self, creature: Creature, sheet: Sheet) -> Creature:
        from woundmark.rules.sheets import building

        return building.edit(self, creature, sheet)

    def verified(self, creature: Creature) -> Creature:
        from woundmark.rules.sheets import building

        return building.verified(self, creature)

    def from_benchmarks(self, sheet: Sheet) -> Sheet:
        from woundmark.rules.sheets import ordinary

        return ordinary.from_benchmarks(self, sheet)

    def add_feature(self, creature: Creature, feature: str) -> Outcome:
        from woundmark.rules.sheets import features

        return features.add_feature(self, creature, feature)

    def remove_feature(self, creature: Creature, name: str) -> Outcome:
        from woundmark.rules.sheets import features

        return features.remove_feature(self, creature, name)

    def character(
        self, name: str, character_class: str | None = None, *, dice: Roller | None = None, **numbers: Unpack[Numbers]
    ) -> Creature:
        """Ready to play. `dice` are for those that it keeps, such as Prayer Dice."""
        return self.ready(self.creature(Sheet(name, character_class, **numbers)), dice=dice).target

    def companion(self, name: str, ranger: Creature, **numbers: Unpack[Numbers]) -> Creature:
        """It fights in a scene that also holds its ranger."""
        if not ranger.is_character:
            raise BadInput(f"Only a character can have a companion, and {ranger.name} is none.")
        return self.creature(Sheet(name, companion_of=ranger.name, **numbers))

    def adversary(self, name: str, *, difficulty: int | None = None, **numbers: Unpack[Numbers]) -> Creature:
        """With a role and a tier, and no HP, it has ordinary numbers wherever none are given."""
        if difficulty is not None and numbers.setdefault("evasion", difficulty) != difficulty:
            raise BadInput("Difficulty is an adversary's Evasion. Give one or the other.")
        return self.creature(self.from_benchmarks(Sheet(name, adversary=True, **numbers)))

    def attack_of(self, creature: Creature, name: str | None = None, **options: Unpack[AttackOptions]) -> Attack:
        """An attack or any harmful ability as it rolls now, for questions of odds. See `summary.attack_of`."""
        from woundmark.rules import summary  # here, so that a hit starts fast

        return summary.attack_of(self, creature, name, **options)

    def play(
        self, scene: Scene, action: Action, *, dice: Roller | None = None, library: Summons | None = None
    ) -> Played:
        """An attack, an ability, a hit or a check, and all that follows from it. `library` has what is summoned."""
        referee = Referee(self, scene, dice, library=library)
        referee.act(typed(action))
        return referee.played()

    def referee(
        self, scene: Scene, dice: Roller | None = None, *, library: Summons | None = None, id: int = 0
    ) -> Referee:
        """For whatever else changes a scene: answers, Fear, conditions, countdowns and rests."""
        return Referee(self, scene, dice, library=library, id=id)

    def fear(self, scene: Scene) -> int | None:
        """None in a game that has none."""
        return scene.held_fear(self.most_fear) if self.most_fear else None

    @property
    def mechanics(self) -> Game:
        return games.named(self.game)

    @cached_property
    def book(self) -> Book:
        """Read only when it is needed, so that a hit starts fast."""
        return _book(self.game, self.house)

    @property
    def benchmarks(self) -> "Benchmarks":
        """An adversary's usual numbers, by tier and by role. Refused in a game that has none."""
        return loading.benchmarks_of(self.game)

    @property
    def classes(self) -> dict[str, CharacterClass]:
        return self.book.classes

    @property
    def armor(self) -> dict[str, Armor]:
        return self.book.armor

    @property
    def presets(self) -> dict[str, str]:
        """Each preset's line, by its name in lower case."""
        return {name: preset.line for name, preset in self.book.presets.items()}


@cache
def ruleset(game: str = games.DEFAULT) -> Ruleset:
    """A game's rules as written."""
    return msgspec.convert(loading.game_data(game), Ruleset)


def house_rules(toml: str, *, game: str = games.DEFAULT, massive: Massive = "off", check: bool = True) -> Ruleset:
    """A game's rules as a table's TOML text changes them. `game` and `massive` hold unless the text speaks of them.

    Text that was checked when it was stored can go without `check`, which leaves the book unread.
    """
    house = read_house(toml)
    rules = ruleset(games.named(fold(house.game or game)).name)
    text = "" if house == HouseRules(house.game) else toml  # naming a game changes nothing in it
    rules = replace(rules, house=text, **loading.house_changes(rules, house, massive))
    if check:
        if kind := next((kind for kind in rules.types if kind in STATS), None):
            raise BadInput(f"{quoted(kind)} cannot be a damage type: in an ability, that word is an amount.")
        book = rules.book
        given = {fold(name) for name in (*house.classes, *house.armor, *house.weapons)}
        rows = [row for table in (book.classes, book.armor, book.weapons) for row in table.values()]
        for feature in [*house.presets, *(each for row in rows if fold(row.name) in given for each in row.features)]:
            presets.abilities_of(rules, feature)
        for name in house.weapons:
            attacks.read_attack(rules, f"{name}: {book.weapons[fold(name)].line}")
    return rules


@lru_cache(maxsize=8)
def _book(game: str, house: str) -> Book:
    return loading.book_of(replace(ruleset(game), house=house))
