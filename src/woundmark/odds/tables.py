"""Labelled grids: who against whom, and which armor is best."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf, isinf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.odds.arrays import grid
from woundmark.rules import Attack, Creature, Ruleset, Sheet, Track
from woundmark.rules.creature import Armor
from woundmark.words import odds as words


class Table(Struct, frozen=True):
    """Mean attacks to drop. Never is infinity."""

    title: str
    corner: str
    rows: list[str]
    columns: list[str]
    means: list[list[float]]

    def to_json(self) -> dict[str, Any]:
        means = [[None if isinf(mean) else mean for mean in row] for row in self.means]
        return {"title": self.title, "rows": self.rows, "columns": self.columns, "attacks_to_drop": means}

    def shades(self, levels: int) -> list[list[int]]:
        """Each cell by rank, from 0 for the quickest drops to `levels - 1` for the slowest."""
        ranked = sorted({round(mean, 1) for row in self.means for mean in row})
        return [[bisect_left(ranked, round(mean, 1)) * levels // len(ranked) for mean in row] for row in self.means]


def matchups(attackers: Sequence[Creature | Attack], defenders: Sequence[Creature], rules: Ruleset) -> Table:
    """Each attacker's standard attack against each defender, from its present wounds."""
    if not (attackers and defenders):
        raise NotAllowed(f"There is no {'defender' if attackers else 'attacker'}. Name one, or add one to the scene.")
    attacks = [each if isinstance(each, Attack) else rules.attack_of(each) for each in attackers]
    names = [words.attack_name(each) if isinstance(each, Attack) else each.name for each in attackers]
    means = grid(attacks, defenders, rules).tolist()
    return Table("Mean attacks until the defender drops", "Attacker", names, [each.name for each in defenders], means)


def rank_armor(wearer: Creature, enemies: Sequence[Creature | Attack], rules: Ruleset) -> Table:
    """Every armor of the wearer's tier and what it wears now, best first, with the wearer unhurt."""
    worn, tier = wearer.build.armor, rules.tier(wearer)
    if wearer.build.thresholds and not worn and wearer.build.evasion is not None and rules.rolls_to_hit:
        raise NotAllowed(
            f"{wearer.name}'s Evasion may hold an armor's, and which armor is unknown. Name it on the sheet."
        )
    own = worn.name if worn else "own numbers" if wearer.build.thresholds else "none"
    choice = {name: a for name, a in rules.armor.items() if a.tier in (tier, None) and a.slots is not None}
    wearers = {name: _wearing(wearer, armor) for name, armor in choice.items()} | {own: wearer}
    dressed = {name: rules.edit(unhurt(each), Sheet()) for name, each in wearers.items()}
    table = matchups(enemies, list(dressed.values()), rules)
    rows = [
        (f"{name} ({each.thresholds}{', worn' if name == own else ''})", _with_overall(list(means)))
        for (name, each), means in zip(dressed.items(), zip(*table.means, strict=True), strict=True)
    ]
    rows.sort(key=lambda row: -row[1][-1])
    title = f"Mean attacks until {wearer.name} drops, best armor first"
    columns = table.rows + (["Overall"] if len(enemies) > 1 else [])
    return Table(title, "Armor", [name for name, _ in rows], columns, [means for _, means in rows])


def unhurt(creature: Creature) -> Creature:
    features = tuple(replace(feature, used=0) for feature in creature.features)
    tracks = {name: Track(creature.track(name).max) for name in ("hp", "stress", "armor")}
    return replace(creature, status="standing", rounds_left=None, waiting=(), features=features, **tracks)


def _wearing(wearer: Creature, armor: Armor) -> Creature:
    """What the sheet adds to a named armor, such as a shield's slots, goes with the wearer."""
    worn, build = wearer.build.armor, replace(wearer.build, armor=armor)
    return replace(wearer, build=build if worn and worn.slots is not None else replace(build, thresholds=None, slots=0))


def _with_overall(means: list[float]) -> list[float]:
    """Enemies taking turns wear a defender down at the mean of their rates."""
    rate = sum(1 / mean for mean in means) / len(means)
    return means + ([1 / rate if rate else inf] if len(means) > 1 else [])
