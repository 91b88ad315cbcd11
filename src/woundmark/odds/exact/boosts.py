"""What a boost buys: the same attack, with it and without."""

from msgspec.structs import replace

from woundmark.odds.exact.report import Report, report
from woundmark.rules import Attack, Creature, Ruleset
from woundmark.words import odds as words


def boost_report(
    boosted: Attack, plain: Attack, target: Creature | None, rules: Ruleset, attacker: str = "", boosts: str = "it"
) -> Report:
    """That of the boosted attack, which holds the other as `without`. `boosts` is what to call the difference."""
    found, without = report(boosted, target, rules, attacker), report(plain, target, rules, attacker)
    gains = words.boost_sentence(
        boosts,
        damage=(without.mean, found.mean),
        hp=(without.mean_hp_lost, found.mean_hp_lost),
        attacks_to_drop=(without.attacks, found.attacks),
    )
    return replace(found, sentence=f"{found.sentence} {gains}", without=without)
