"""Labelled grids: who against whom, and which armor is best."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf, isinf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.odds.exact.grids import grid
from woundmark.odds.exact.omissions import of_defender, other_attacks
from woundmark.rules import Attack, Creature, Ruleset, Sheet
from woundmark.rules.model.ability import Origin
from woundmark.rules.sheets.corrections import unhurt
from woundmark.text import listed
from woundmark.words import odds as words


class Table(Struct, frozen=True):
    """Mean attacks to drop. Never is infinity."""

    title: str
    corner: str
    rows: list[str]
    columns: list[str]
    means: list[list[float]]
    left_out: list[str] = []
    caption: str = ""  # what a cell means, and which way is better

    @property
    def notes(self) -> list[str]:
        return list(filter(None, [words.left_out(self.left_out)]))

    def to_json(self) -> dict[str, Any]:
        means = [[None if isinf(mean) else mean for mean in row] for row in self.means]
        labels = {"title": self.title, "rows": self.rows, "columns": self.columns}
        return labels | {"attacks_to_drop": means, "left_out": self.left_out}

    def shades(self, levels: int) -> list[list[int]]:
        """Each cell by rank, from 0 for the quickest drops to `levels - 1` for the slowest."""
        ranked = sorted({round(mean, 1) for row in self.means for mean in row})
        return [[bisect_left(ranked, round(mean, 1)) * levels // len(ranked) for mean in row] for row in self.means]


def matchups(attackers: Sequence[Creature | Attack], defenders: Sequence[Creature], rules: Ruleset) -> Table:
    """Each attacker's standard attack against each defender, from its present wounds."""
    if not (attackers and defenders):
        raise NotAllowed(f"There is no {'defender' if attackers else 'attacker'}. Name one, or add one to the scene.")
    harmless = [each for each in attackers if isinstance(each, Creature) and each.standard and not each.deals_damage]
    attackers = [each for each in attackers if each not in harmless]
    means, omitted = _crossed(attackers, defenders, rules) if attackers else ([], [])
    omitted[:0] = [words.no_damage(each) for each in harmless]
    omitted += [name for defender in defenders for name in of_defender(defender, rules)]
    names = [words.attack_name(each) if isinstance(each, Attack) else each.name for each in attackers]
    columns, title = [each.name for each in defenders], "Mean attacks until the defender drops"
    return Table(title, "Attacker", names, columns, means, list(dict.fromkeys(omitted)), words.MATCHUPS)


def _crossed(
    attackers: Sequence[Creature | Attack], defenders: Sequence[Creature], rules: Ruleset
) -> tuple[list[list[float]], list[str]]:
    """A row of means for each attacker, and what those leave out of the attackers."""
    attacks = [each if isinstance(each, Attack) else rules.attack_of(each) for each in attackers]
    means, omitted = grid(attacks, defenders, rules), list[str]()
    for row, (attacker, attack) in enumerate(zip(attackers, attacks, strict=True)):
        if isinstance(attacker, Attack):
            omitted += attack.left_out
            continue
        # What it does to a Vulnerable target, say, is known only once the target is.
        aimed = attack
        if attack.left_out and rules.attack_of(attacker, target=defenders[0]) != attack:
            for column, defender in enumerate(defenders):
                aimed = rules.attack_of(attacker, target=defender)
                if replace(aimed, left_out=()) != replace(attack, left_out=()):
                    means[row, column] = grid([aimed], [defender], rules)[0, 0]
        omitted += [*aimed.left_out, *other_attacks(attacker, aimed)]
    return means.tolist(), omitted


def rank_armor(wearer: Creature, enemies: Sequence[Creature | Attack], rules: Ruleset) -> Table:
    """Every armor of the wearer's tier and what it wears now, best first, with the wearer unhurt."""
    worn, tier = wearer.build.armor, rules.tier(wearer)
    if wearer.build.thresholds and not worn and wearer.build.evasion is not None and rules.rolls_to_hit:
        raise NotAllowed(
            f"{wearer.name}'s Evasion may hold an armor's, and which armor is unknown. Name it on the sheet."
        )
    own = _what_is_worn(wearer)
    choice = [name for name, a in rules.armor.items() if a.tier in (tier, None) and a.slots is not None]
    wearers = {name: rules.edit(wearer, Sheet(armor=name)) for name in choice} | {own: wearer}
    dressed = {name: rules.edit(unhurt(each), Sheet()) for name, each in wearers.items()}
    table = matchups(enemies, list(dressed.values()), rules)
    if not table.rows:
        raise NotAllowed(f"No attacker deals damage. {words.left_out(table.left_out)}")
    rows = [
        (f"{name} ({each.thresholds}{', worn' if name == own else ''})", _with_overall(list(means)))
        for (name, each), means in zip(dressed.items(), zip(*table.means, strict=True), strict=True)
    ]
    rows.sort(key=lambda row: -row[1][-1])
    return Table(
        f"Mean attacks until {wearer.name} drops, best armor first",
        "Armor",
        [name for name, _ in rows],
        table.rows + (["Overall"] if len(table.rows) > 1 else []),
        [means for _, means in rows],
        _named_for_their_gear(table.left_out, dressed, "armor"),
        words.ARMOR,
    )


def rank_weapons(wielder: Creature, enemies: Sequence[Creature], rules: Ruleset) -> Table:
    """Every primary weapon of the wielder's tier and what it holds now, best first, with its other hand empty."""
    if not (wielder.is_character and rules.book.weapons):
        raise NotAllowed(f"There are no weapons for {wielder.name} to choose from.")
    if not wielder.build.traits:
        raise NotAllowed(f"A weapon rolls a trait, and {wielder.name}'s are not known. Put them on the sheet.")
    omitted = [f"{wielder.name}'s {wielder.build.secondary}"] if wielder.build.secondary else []
    wielder = rules.edit(unhurt(wielder), Sheet(secondary="none"))
    choice = [w for w in rules.book.weapons.values() if w.tier == rules.tier(wielder) and not w.secondary]
    armed = {weapon.name: rules.edit(wielder, Sheet(weapon=weapon.name)) for weapon in choice}
    if not wielder.build.spellcast:
        armed = {name: each for name, each in armed.items() if not _is_magic(each)}
        omitted.append("magic weapons (no Spellcast trait)")
    own = wielder.standard.name if wielder.standard else ""
    if own and wielder.deals_damage:
        armed[own] = wielder
    elif own:
        omitted.append(words.no_damage(wielder))
    table = matchups(list(armed.values()), enemies, rules)
    rows = []
    for (name, each), means in zip(armed.items(), table.means, strict=True):
        label = f"{name} ({rules.attack_of(each).damage}{', in hand' if name == own else ''})"
        rows.append((label, [*means, sum(means) / len(means)] if len(means) > 1 else means))
    rows.sort(key=lambda row: row[1][-1])
    return Table(
        f"Mean attacks by {wielder.name} until each defender drops, best weapon first",
        "Weapon",
        [name for name, _ in rows],
        table.columns + (["Overall"] if len(enemies) > 1 else []),
        [means for _, means in rows],
        omitted + _named_for_their_gear(table.left_out, armed, "weapon"),
        words.WEAPONS,
    )


def _is_magic(wielder: Creature) -> bool:
    damage = wielder.standard.main.damage if wielder.standard else None
    return damage is not None and damage.type == "magic"


def _named_for_their_gear(left_out: list[str], equipped: dict[str, Creature], origin: Origin) -> list[str]:
    """Such as "Quick of Rapier and Katana", in place of "Ann's Quick"."""
    gear: dict[str, list[str]] = {}
    features = {}
    for name, creature in equipped.items():
        for ability in creature.abilities:
            if ability.origin == origin:
                key = f"{creature.name}'s {ability.name}"
                gear.setdefault(key, []).append(name)
                features[key] = f"{ability.name} of {listed(gear[key])}"
    return [features.get(name, name) for name in left_out]


def _what_is_worn(wearer: Creature) -> str:
    if wearer.build.armor:
        return wearer.build.armor.name
    return "own numbers" if wearer.build.thresholds else "none"


def _with_overall(means: list[float]) -> list[float]:
    """Enemies taking turns wear a defender down at the mean of their rates."""
    if len(means) == 1:
        return means
    rate = sum(1 / mean for mean in means) / len(means)
    return [*means, 1 / rate if rate else inf]
