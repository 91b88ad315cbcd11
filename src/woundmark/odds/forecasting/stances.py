"""Which stances and forms are taken when a fight opens."""

from woundmark.odds.forecasting.arena import is_free_stance
from woundmark.odds.forecasting.candidates import Candidate, can_play
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.value import Usage
from woundmark.rules import Ability
from woundmark.rules.engine import Fighter, Move, plan_of
from woundmark.rules.table import holder_named, moves_of, why_not

_LEAST_GAIN = 0.1  # in harm, for a stance to be worth its price


def best_stance(situation: Situation, fighter: Fighter, but: list[str]) -> str | None:
    """One that is free, or else the one that makes a character's attack best."""
    best, most_gain = None, _LEAST_GAIN
    for ability in fighter.creature.abilities:
        if not ability.is_stance or ability.on or ability.name in but:
            continue
        moves = moves_of(fighter, holder_named(fighter, ability.name))
        stance = next(move for move in moves if move.part.kind == "stance")
        if not _can_take(situation, stance):
            continue
        if is_free_stance(ability):
            return ability.name
        if stance.cost.has_price and not fighter.adversary:
            gain = _gain_from(situation, ability, stance, moves)
            if gain > most_gain:
                best, most_gain = ability.name, gain
    return best


def _can_take(situation: Situation, stance: Move) -> bool:
    needs_a_word = stance.part.takes_option or stance.cost.is_variable or plan_of(stance).rolls_shared_amounts
    if needs_a_word or why_not(stance, 1):
        return False
    return can_play(stance.part, stance.owner.creature, situation.fight.rules, situation.appraiser.setup.summons)


def _gain_from(situation: Situation, ability: Ability, stance: Move, moves: list[Move]) -> float:
    """Over the standard attack. A form has an attack of its own."""
    standard = situation.candidates(stance.owner).standard
    if standard is None or not situation.will_pay(Candidate(situation.fight, situation.appraiser, stance)):
        return 0.0
    attack = next((Usage(move) for move in moves if move.part.is_attack), standard.usage)
    return situation.appraiser.worth(attack, stance=ability.name).harm - standard.worth().harm
