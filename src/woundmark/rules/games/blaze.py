"""Blaze of Glory, which both games have."""

from collections.abc import Callable

from woundmark.dice import Dice, parse_damage
from woundmark.rules.engine import Fight, Fighter, set_status
from woundmark.rules.model.hits import Hit
from woundmark.rules.table import LastWords


def blaze(fight: Fight, fighter: Fighter, words: LastWords, best: Callable[[Dice], int]) -> Hit | None:
    """One last action, whose damage the game works out with `best` if it has a target. Then death."""
    from woundmark.rules.summary import attack_of  # here, so that a hit starts fast

    blow = None
    if words.target is not None:
        attack = attack_of(fight.rules, fighter.creature)
        damage = parse_damage(attack.damage)
        amount = best(fight.mechanics.damage_dice(damage.dice, attack.advantage))
        blow = Hit(max(0, amount), damage.type, attack.direct, lose_slot=attack.lose_slot)
    set_status(fight, fighter, "dead")
    return blow
