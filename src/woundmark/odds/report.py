"""All that the command and the page say about one attack, as floats."""

from typing import Any

from msgspec import Struct

from woundmark import limits
from woundmark.odds.attacks import Matchup
from woundmark.odds.drop import as_float
from woundmark.odds.offense import Offense
from woundmark.rules import Attack, Creature, Ruleset, Severity
from woundmark.words import odds as words


class Report(Struct, frozen=True):
    sentence: str
    least: int
    mean: float
    most: int
    amounts: list[tuple[int, float, Severity | None]]  # each damage, its chance, and its band on the target
    hp_lost: list[float] | None = None
    attacks: float | None = None  # the mean until the target drops; None is never
    by: list[float] | None = None

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            "text": self.sentence,
            "damage": {"min": self.least, "mean": self.mean, "max": self.most},
        }
        if self.hp_lost:
            found["hp_lost"] = self.hp_lost
        if self.by:
            found["attacks_to_drop"] = {"mean": self.attacks, "by": self.by}
        return found


def report(attack: Attack, target: Creature | None, rules: Ruleset, attacker: str = "") -> Report:
    matchup = Matchup(attack, target, rules, once=not target.has_hp) if target else None
    offense = matchup.offense if matchup else Offense(rules, attack)
    rules.check_hit(offense.hit)
    dice, who = offense.damage, words.attack_name(attack, attacker)
    summary = dice.min, float(dice.mean), dice.max
    if not (matchup and target):
        amounts: list[tuple[int, float, Severity | None]] = [
            (n, weight / dice.total, None) for n, weight in dice.items()
        ]
        return Report(words.dice_sentence(who, *summary), *summary, amounts)
    lost = [as_float(chance) for chance in matchup.hp_lost]
    sentence = words.attack_sentence(who, target, lost)
    if not target.has_hp:
        return Report(f"{sentence}.", *summary, [*matchup.severities()], lost)
    drop = matchup.attacks_to_drop
    mean = None if drop.mean is None else float(drop.mean)
    least = limits.ODDS_SURE_ATTACKS
    by = drop.curve(int(min(max(least, 2 * (mean or 0)), 2 * least)))
    return Report(f"{sentence}; {words.drop_clause(mean, by)}.", *summary, [*matchup.severities()], lost, mean, by)
