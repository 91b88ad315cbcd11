"""All that the command and the page say about one attack, as floats."""

from functools import reduce
from typing import Any

from msgspec import Struct

from woundmark import limits
from woundmark.dice.exact import Distribution
from woundmark.errors import BadInput
from woundmark.odds.exact.attacks import Matchup
from woundmark.odds.exact.drop import as_float
from woundmark.odds.exact.offense import Offense
from woundmark.odds.exact.omissions import left_out
from woundmark.rules import Attack, Creature, Ruleset, Severity
from woundmark.words import odds as words


class Report(Struct, frozen=True):
    """A fixed severity has no `least`, `mean` or `most`, and exploding dice have no `most`."""

    sentence: str
    least: int | None
    mean: float | None
    most: int | None
    amounts: list[tuple[int, float, Severity | None]]  # each damage, its chance, and its band on the target
    left_out: list[str]
    target: Creature | None = None
    hp_lost: list[float] | None = None
    attacks: float | None = None  # the mean until the target drops; None is never
    by: list[float] | None = None
    notices: tuple[str, ...] = ()

    @property
    def notes(self) -> list[str]:
        return [*self.notices, *filter(None, [words.left_out(self.left_out)])]

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            "text": self.sentence,
            "damage": {"min": self.least, "mean": self.mean, "max": self.most},
        }
        if self.hp_lost:
            found["hp_lost"] = self.hp_lost
        if self.by:
            found["attacks_to_drop"] = {"mean": self.attacks, "by": self.by}
        return found | {"left_out": self.left_out}


def report(attack: Attack, target: Creature | None, rules: Ruleset, attacker: str = "") -> Report:
    who, omitted = words.attack_name(attack, attacker), left_out(attack, target, rules)
    if target is None:
        return _dice_alone(Offense(rules, attack), who, omitted)
    matchup = Matchup(attack, target, rules, once=not target.has_hp)
    amounts = matchup.offense.amounts
    least, mean, most = (None, None, None) if amounts.severity else amounts.summary()
    bars = matchup.severities()
    if amounts.explodes:  # the bars near the end hold all that is higher, too
        bars = bars[: max(1, min(shares[0].max for shares in matchup.dealt) - bars[0][0])]
    damage = least, None if mean is None else float(mean), most, bars
    lost = [as_float(chance) for chance in matchup.hp_lost]
    sentence = words.attack_sentence(who, target, lost)
    if not target.has_hp:
        return Report(f"{sentence}.", *damage, omitted, target, lost)
    drop = matchup.attacks_to_drop()
    attacks, sure = drop.estimate, limits.ODDS_SURE_ATTACKS
    by = drop.curve(int(min(max(sure, 2 * (attacks or 0)), 2 * sure)))
    return Report(f"{sentence}; {words.drop_clause(attacks, by)}.", *damage, omitted, target, lost, attacks, by)


def _dice_alone(offense: Offense, who: str, omitted: list[str]) -> Report:
    offense.rules.check_hit(offense.hit)
    if offense.amounts.severity:
        raise BadInput(f"{who} rolls no damage, so name a target or describe one.", needs="thresholds")
    least, mean, most = offense.amounts.summary()
    shown = int(3 * mean) + 1 if most is None else most + 1
    dice = reduce(Distribution.plus, offense.amounts.shares(shown))
    bars: list[tuple[int, float, Severity | None]] = [(n, w / dice.total, None) for n, w in dice.items() if n < shown]
    return Report(words.dice_sentence(who, least, float(mean), most), least, float(mean), most, bars, omitted)
