"""All that the command and the page say about one attack, as floats."""

from functools import reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.dice.exact import Distribution
from woundmark.errors import BadInput
from woundmark.odds.exact.attacker import Attacker
from woundmark.odds.exact.drop import as_float
from woundmark.odds.exact.matchup import Matchup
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
    without: "Report | None" = None  # the same attack without its boosts

    @property
    def mean_hp_lost(self) -> float | None:
        return sum(hp * chance for hp, chance in enumerate(self.hp_lost)) if self.hp_lost else None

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
        if self.without:
            found["without"] = self.without.to_json()
        return found | {"left_out": self.left_out}


def report(attack: Attack, target: Creature | None, rules: Ruleset, attacker: str = "") -> Report:
    who, omitted = words.attack_name(attack, attacker), left_out(attack, target, rules)
    if target is None:
        return _of_dice_alone(Attacker(rules, attack), who, omitted)
    matchup = Matchup(attack, target, rules, once=not target.has_hp)
    found = Report("", None, None, None, _bars(matchup), omitted, target)
    if matchup.attacker.hit.severity is None:
        least, mean, most = matchup.attacker.damage.least_mean_most()
        found = replace(found, least=least, mean=float(mean), most=most)
    lost = [as_float(chance) for chance in matchup.hp_lost()]
    sentence = words.attack_sentence(who, target, lost)
    if not target.has_hp:
        return replace(found, sentence=f"{sentence}.", hp_lost=lost)
    drop = matchup.attacks_to_drop()
    attacks, sure = drop.estimate, limits.ODDS_SURE_ATTACKS
    by = drop.curve(int(min(max(sure, 2 * (attacks or 0)), 2 * sure)))
    return replace(
        found, sentence=f"{sentence}; {words.drop_clause(attacks, by)}.", hp_lost=lost, attacks=attacks, by=by
    )


def _bars(matchup: Matchup) -> list[tuple[int, float, Severity | None]]:
    bars = matchup.severities()
    if not matchup.attacker.damage.explodes:
        return bars
    # The bars near the end hold all that is higher, too.
    least, end = bars[0][0], min(shares[0].max for shares in matchup.dealt)
    return bars[: max(1, end - least)]


def _of_dice_alone(attacker: Attacker, who: str, omitted: list[str]) -> Report:
    attacker.rules.check_hit(attacker.hit)
    if attacker.hit.severity:
        raise BadInput(f"{who} rolls no damage, so name a target or describe one.", needs="thresholds")
    least, mean, most = attacker.damage.least_mean_most()
    shown = int(3 * mean) + 1 if most is None else most + 1
    dice = reduce(Distribution.plus, attacker.damage.shares(shown))
    bars: list[tuple[int, float, Severity | None]] = [
        (amount, weight / dice.total, None) for amount, weight in dice.items() if amount < shown
    ]
    return Report(words.dice_sentence(who, least, float(mean), most), least, float(mean), most, bars, omitted)
