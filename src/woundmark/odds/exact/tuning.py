"""Design help: an adversary and its near variants against the party."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import isinf
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import Dice, parse_damage
from woundmark.errors import BadInput, NotAllowed, OverLimit
from woundmark.odds.exact.arrays import mean_attacks
from woundmark.odds.exact.chain import Costs, reachable
from woundmark.odds.exact.grids import grid
from woundmark.odds.exact.matchup import Matchup
from woundmark.odds.exact.omissions import of_defender, other_attacks
from woundmark.odds.exact.tables import Table
from woundmark.rules import Attack, Creature, Ruleset, Severity, Sheet, Thresholds, Track
from woundmark.rules.model.parts import SEVERITIES
from woundmark.rules.sheets.corrections import unhurt
from woundmark.text import in_range
from woundmark.words import odds as words

_MOST_HP = 100


class Tuning(Struct, frozen=True):
    lasts: Table  # the party against each variant
    deals: Table | None  # each variant of its damage against the party
    warnings: list[str]
    hp: int | None = None  # the HP that lasts as long as was asked
    answer: str = ""
    name: str = ""  # the adversary's

    @property
    def left_out(self) -> list[str]:
        """The adversary's own come first."""
        names = dict.fromkeys(self.lasts.left_out + (self.deals.left_out if self.deals else []))
        return sorted(names, key=lambda each: not each.startswith(f"{self.name}'s "))

    @property
    def notes(self) -> list[str]:
        return list(filter(None, [words.left_out(self.left_out)]))

    def to_json(self) -> dict[str, Any]:
        tables = {"lasts": self.lasts.to_json(), "deals": self.deals.to_json() if self.deals else None}
        return tables | {"warnings": self.warnings, "hp": self.hp, "text": self.answer, "left_out": self.left_out}


def tune(adversary: Creature, party: Sequence[Creature], rules: Ruleset, *, lasts: int | None = None) -> Tuning:
    """How an adversary and its near variants fare against the party, with everyone unhurt."""
    if not adversary.adversary:
        raise BadInput(f"{adversary.name} is a character. Name an adversary to tune.")
    if not party:
        raise NotAllowed("There is no party to tune against. Add the characters first.")
    if adversary.environment:
        raise BadInput(f"{adversary.name} is an environment, and has no HP to tune.")
    adversary, *party = (rules.edit(unhurt(each), Sheet()) for each in (adversary, *party))
    if not (armed := [character for character in party if _deals_damage(character, rules)]):
        raise NotAllowed("Nobody in the party has an attack. Give each a weapon, or type one.")
    attacks = [rules.attack_of(character, target=adversary) for character in armed]
    variants = {"as it is": adversary}
    for label, sheet in _near(adversary, rules):
        variants[label] = rules.edit(adversary, sheet)
    means = grid(attacks, list(variants.values()), rules).T.tolist()
    columns = [character.name for character in armed]
    if len(armed) > 1:
        columns.append("Party")
        for row, variant in zip(means, variants.values(), strict=True):
            row.append(_together(attacks, variant, rules))
    omitted = [f"{each.name} (no attack)" for each in party if each not in armed] + of_defender(adversary, rules)
    for character, attack in zip(armed, attacks, strict=True):
        omitted += [*attack.left_out, *other_attacks(character, attack)]
    if adversary.standard and not adversary.deals_damage:
        omitted.append(words.no_damage(adversary))
    title = f"Mean attacks until {adversary.name} drops"
    lasting = Table(title, "Variant", list(variants), columns, means, omitted, words.LASTS)
    dealing = _dealing(adversary, party, rules) if adversary.deals_damage else None
    warnings = _out_of_reach(party, adversary, rules)
    if lasts is None:
        return Tuning(lasting, dealing, warnings, name=adversary.name)
    hp, mean = _hp_that_lasts(in_range(lasts, "The number of attacks", 1), attacks, adversary, rules)
    return Tuning(lasting, dealing, warnings, hp, words.lasts(adversary.name, hp, mean, lasts), adversary.name)


def _deals_damage(character: Creature, rules: Ruleset) -> bool:
    return character.deals_damage if character.standard else rules.has_attack(character)


def _dealing(adversary: Creature, party: Sequence[Creature], rules: Ruleset) -> Table:
    attack = rules.attack_of(adversary)
    omitted = [*attack.left_out, *other_attacks(adversary, attack)]
    omitted += [name for character in party for name in of_defender(character, rules)]
    variants, names = _near_damage(attack), [character.name for character in party]
    means = grid(list(variants.values()), party, rules).tolist()
    title = f"Mean attacks by {adversary.name} until each character drops"
    return Table(title, "Damage", list(variants), names, means, omitted, words.DEALS)


def _near(adversary: Creature, rules: Ruleset) -> list[tuple[str, Sheet]]:
    hp, (major, severe) = adversary.hp.max, (adversary.thresholds.major, adversary.thresholds.severe)
    found = [(f"HP {n}", Sheet(hp=n)) for n in (hp - 2, hp - 1, hp + 1, hp + 2) if n > 0 and not adversary.minion]
    for n in _either_side(major, 2, 1, severe or limits.NUMBER):
        found.append((f"Major {n}", Sheet(thresholds=str(Thresholds(n, severe)))))
    for n in _either_side(severe, 3, major or 1, limits.NUMBER):
        found.append((f"Severe {n}", Sheet(thresholds=str(Thresholds(major, n)))))
    if adversary.evasion is not None:
        evasion, word = adversary.evasion, rules.evasion_word(adversary)
        found += [(f"{word} {n}", Sheet(evasion=n)) for n in (evasion - 1, evasion + 1) if n >= 0]
    return found


def _either_side(threshold: int | None, least_step: int, low: int, high: int) -> list[int]:
    """About an eighth below and above, so that the change shows at every tier."""
    if threshold is None:
        return []
    step = max(least_step, threshold // 8)
    return [n for n in (threshold - step, threshold + step) if low <= n <= high]


def _near_damage(attack: Attack) -> dict[str, Attack]:
    if attack.damage.startswith(SEVERITIES):
        return {f"{attack.damage} (as it is)": attack}
    damage = parse_damage(attack.damage)
    dice = damage.dice
    near = [Dice(dice.pools, dice.bonus + shift) for shift in (-2, 2) if dice.min + shift > 0]
    for pool in dice.pools[:1]:
        near += [Dice((pool.resized(n), *dice.pools[1:]), dice.bonus) for n in (pool.count - 1, pool.count + 1) if n]
    return {f"{dice} (as it is)": attack} | {str(d): replace(attack, damage=str(replace(damage, dice=d))) for d in near}


def _together(attacks: list[Attack], target: Creature, rules: Ruleset) -> float:
    """The mean attacks to drop when each comes from any of the attackers, with equal chance."""
    matchups = [Matchup(attack, target, rules) for attack in attacks]
    of_each = [(matchup.costs(), matchup.total * len(matchups)) for matchup in matchups]

    def costs_at(state: int) -> Costs[float]:
        return [(cost, weight / total) for costs, total in of_each for cost, weight in costs.at(state)]

    space = matchups[0].space  # a defender's states are numbered alike against every attack
    return float(mean_attacks(reachable(space.start, space.one_hp, costs_at), space.one_hp))


def _hp_that_lasts(wanted: int, attacks: list[Attack], adversary: Creature, rules: Ruleset) -> tuple[int, float]:
    """The HP whose mean is nearest."""
    if adversary.minion:
        raise BadInput(f"{adversary.name} is a Minion, which any damage defeats whatever its HP.")

    def mean(hp: int) -> float:
        return _together(attacks, replace(adversary, hp=Track(hp)), rules)

    if isinf(mean(1)):
        raise NotAllowed(f"The party cannot hurt {adversary.name}, so any HP lasts for ever.")
    most = 1
    while mean(most) < wanted:
        if most >= _MOST_HP:
            raise OverLimit(f"Even {most} HP lasts only {mean(most):.0f} attacks. Raise its thresholds instead.")
        most = min(2 * most, _MOST_HP)
    enough = bisect_left(range(most + 1), float(wanted), 1, key=mean)
    return min(((hp, mean(hp)) for hp in (enough, enough - 1) if hp), key=lambda found: abs(found[1] - wanted))


def _out_of_reach(party: Sequence[Creature], adversary: Creature, rules: Ruleset) -> list[str]:
    """Warnings of thresholds that no attack or spell reaches, or that only a critical does."""
    plain = critical = Severity.NONE
    for attack in (attack for character in party for attack in _arsenal(character, adversary, rules)):
        matchup = Matchup(attack, adversary, rules, once=True)
        for case, shares in zip(matchup.attacker.cases, matchup.dealt, strict=True):
            with_no_choice = matchup.space.bands[0].at_shares([share.max for share in shares])[0]
            reached = max(severity for severity, _, _ in with_no_choice)
            critical = max(critical, reached)
            if not case.critical:
                plain = max(plain, reached)
    thresholds = {Severity.MAJOR: adversary.thresholds.major, Severity.SEVERE: adversary.thresholds.severe}
    boosted = any(part.kind == "boost" for each in party for ability in each.abilities for part in ability.parts)
    return [
        words.out_of_reach(level, at, critical >= level, boosted)
        for level, at in thresholds.items()
        if at and plain < level
    ]


def _arsenal(character: Creature, target: Creature, rules: Ruleset) -> Iterator[Attack]:
    for ability in character.abilities:
        with suppress(NotAllowed):  # it deals no damage, or is switched off
            yield rules.attack_of(character, None if ability is character.standard else ability.name, target=target)
