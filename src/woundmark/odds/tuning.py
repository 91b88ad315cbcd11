"""Design help: an adversary and its near variants against the party."""

from bisect import bisect_left
from collections.abc import Sequence
from math import isinf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, parse_damage
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.odds.arrays import grid, mean_of
from woundmark.odds.attacks import Matchup, check_finite
from woundmark.odds.chain import Moves, walk
from woundmark.odds.guard import State, state_of
from woundmark.odds.tables import Table, unhurt
from woundmark.rules import Attack, Creature, Ruleset, Severity, Sheet, Thresholds, Track
from woundmark.text import in_range
from woundmark.words import odds as words

_MOST_HP = 100


class Tuning(Struct, frozen=True):
    lasts: Table  # the party against each variant
    deals: Table | None  # each variant of its damage against the party
    warnings: list[str]
    hp: int | None = None  # the HP that lasts as long as was asked
    answer: str = ""

    def to_json(self) -> dict[str, Any]:
        tables = {"lasts": self.lasts.to_json(), "deals": self.deals and self.deals.to_json()}
        return tables | {"warnings": self.warnings, "hp": self.hp, "text": self.answer}


def tune(adversary: Creature, party: Sequence[Creature], rules: Ruleset, *, lasts: int | None = None) -> Tuning:
    """How an adversary and its near variants fare against the party, with everyone unhurt."""
    if not adversary.adversary:
        raise BadInput(f"{adversary.name} is a character. Name an adversary to tune.")
    if not party:
        raise NotAllowed("There is no party to tune against. Add the characters first.")
    adversary, party = unhurt(adversary), [unhurt(character) for character in party]
    attacks = [rules.attack_of(character) for character in party]
    variants = {"as it is": adversary} | {
        label: rules.edit(adversary, sheet) for label, sheet in _near(adversary, rules)
    }
    names, means = [character.name for character in party], grid(attacks, list(variants.values()), rules).T.tolist()
    for row, variant in zip(means, variants.values(), strict=True) if party[1:] else ():
        row.append(_together(attacks, variant, rules))
    columns = names + (["Party"] if len(party) > 1 else [])
    lasting = Table(f"Mean attacks until {adversary.name} drops", "Variant", list(variants), columns, means)
    dealing = None
    if adversary.attacks:
        blows = _near_damage(rules.attack_of(adversary))
        title = f"Mean attacks by {adversary.name} until each character drops"
        dealing = Table(title, "Damage", list(blows), names, grid(list(blows.values()), party, rules).tolist())
    warnings = _out_of_reach(attacks, adversary, rules)
    if lasts is None:
        return Tuning(lasting, dealing, warnings)
    hp, mean = _hp_that_lasts(in_range(lasts, "The number of attacks", 1), attacks, adversary, rules)
    return Tuning(lasting, dealing, warnings, hp, words.lasts(adversary.name, hp, mean, lasts))


def _near(adversary: Creature, rules: Ruleset) -> list[tuple[str, Sheet]]:
    hp, (major, severe) = adversary.hp.max, (adversary.thresholds.major, adversary.thresholds.severe)
    found = [(f"HP {n}", Sheet(hp=n)) for n in (hp - 2, hp - 1, hp + 1, hp + 2) if n > 0 and not adversary.minion]
    for n in _either_side(major, 2, 1, severe or limits.NUMBER):
        found.append((f"Major {n}", Sheet(thresholds=str(Thresholds(n, severe)))))
    for n in _either_side(severe, 3, major or 1, limits.NUMBER):
        found.append((f"Severe {n}", Sheet(thresholds=str(Thresholds(major, n)))))
    if (evasion := adversary.evasion) is not None:
        word = rules.evasion_word(adversary)
        found += [(f"{word} {n}", Sheet(evasion=n)) for n in (evasion - 1, evasion + 1) if n >= 0]
    return found


def _either_side(threshold: int | None, least_step: int, low: int, high: int) -> list[int]:
    """About an eighth below and above, so that the change shows at every tier."""
    if threshold is None:
        return []
    step = max(least_step, threshold // 8)
    return [n for n in (threshold - step, threshold + step) if low <= n <= high]


def _near_damage(attack: Attack) -> dict[str, Attack]:
    damage = parse_damage(attack.damage)
    dice, near = damage.dice, []
    near += [Dice(dice.pools, dice.bonus + shift) for shift in (-2, 2) if dice.min + shift > 0]
    for pool in dice.pools[:1]:
        near += [Dice((pool.resized(n), *dice.pools[1:]), dice.bonus) for n in (pool.count - 1, pool.count + 1) if n]
    return {f"{dice} (as it is)": attack} | {str(d): replace(attack, damage=str(replace(damage, dice=d))) for d in near}


def _together(attacks: list[Attack], target: Creature, rules: Ruleset) -> float:
    """The mean attacks to drop when each comes from any of the attackers, with equal chance."""
    pairs = [Matchup(attack, target, rules) for attack in attacks]

    def moves(state: State) -> Moves:
        return [(cost, weight / pair.total / len(pairs)) for pair in pairs for cost, weight in pair.moves(state)]

    return float(mean_of(walk(state_of(target), moves)))


def _hp_that_lasts(wanted: int, attacks: list[Attack], adversary: Creature, rules: Ruleset) -> tuple[int, float]:
    """The HP whose mean is nearest."""
    if adversary.minion:
        raise BadInput(f"{adversary.name} is a Minion, which any damage defeats whatever its HP.")

    def mean(hp: int) -> float:
        variant = replace(adversary, hp=Track(hp))
        check_finite(variant)
        return _together(attacks, variant, rules)

    if isinf(mean(1)):
        raise NotAllowed(f"The party cannot hurt {adversary.name}, so any HP lasts for ever.")
    most = 1
    while mean(most) < wanted:
        if most >= _MOST_HP:
            raise OverLimit(f"Even {most} HP lasts only {mean(most):.0f} attacks. Raise its thresholds instead.")
        most = min(2 * most, _MOST_HP)
    enough = bisect_left(range(most + 1), float(wanted), 1, key=mean)
    return min(((hp, mean(hp)) for hp in (enough, enough - 1) if hp), key=lambda found: abs(found[1] - wanted))


def _out_of_reach(attacks: list[Attack], adversary: Creature, rules: Ruleset) -> list[str]:
    plain = critical = Severity.NONE
    for pair in (Matchup(attack, adversary, rules) for attack in attacks):
        defense = pair.guard.defense
        least_roll = min(rolled for rolled, _ in pair.guard.choices.rolls(0))
        plain = max(plain, defense.severity(defense.reduce(max(0, pair.offense.damage.max), 0, least_roll)))
        critical = max(critical, defense.severity(defense.reduce(pair.offense.high, 0, least_roll)))
    thresholds = {Severity.MAJOR: adversary.thresholds.major, Severity.SEVERE: adversary.thresholds.severe}
    return [
        words.out_of_reach(level, at, critical >= level) for level, at in thresholds.items() if at and plain < level
    ]
