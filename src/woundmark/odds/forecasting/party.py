"""What a character does with a turn. The docs state all of this as the forecast's model."""

from typing import Final

from woundmark.odds.forecasting.candidates import Candidate, Candidates, Weighed
from woundmark.odds.forecasting.gm import usual_harm
from woundmark.odds.forecasting.situation import Situation, could_drop
from woundmark.odds.forecasting.tactics import Decision, add_boosts, best_first, weighed
from woundmark.odds.forecasting.targets import caught, fitting_targets, is_sure_to_fall
from woundmark.odds.forecasting.teamwork import add_teamwork
from woundmark.rules.engine import Fighter

_SHARE_WITH_OTHERS: Final = 0.5  # of a held foe's action, that is saved when another foe can take the spotlight
_WORTH_HINDERING: Final = 4  # the HP that a foe has left


def support(situation: Situation, hero: Fighter) -> Decision | None:
    """Healing for the wounded, or else a bonus that is worth its price, once in a fight, or else a hindrance."""
    for action in situation.candidates(hero).supports:
        in_need = situation.party
        if action.heals:
            in_need = _wounded([hero] if action.heals_only_its_user else situation.party)
        elif situation.times_used(action):
            continue
        if not in_need or not situation.will_pay(action) or action.worth().net <= 0:
            continue
        fitting = fitting_targets(situation, action)
        if action.aims:
            fitting = [ally for ally in fitting if ally in in_need]
        if fitting:
            weakest_first = sorted(fitting, key=lambda ally: ally.hp)
            return Decision(action, weakest_first[: action.area.catches(len(fitting))])
    return _hindrance(situation, hero)


def _hindrance(situation: Situation, hero: Fighter) -> Decision | None:
    """A curse or the like that needs no roll, on a sturdy foe that bears none of this character's."""
    candidates = situation.candidates(hero)
    if not (candidates.hindrances and situation.foes):
        return None
    foe = _most_urgent(situation, candidates, situation.foes)
    if foe.hp < _WORTH_HINDERING or any(condition.source == hero.id for condition in foe.conditions):
        return None
    for action in candidates.hindrances:
        worth = action.worth(foe)
        if worth.net > worth.harm / 2 and situation.will_pay(action):
            fitting = fitting_targets(situation, action)
            if foe in fitting:
                return Decision(action, caught(situation, action.area, foe, fitting))
    return None


def attack(situation: Situation, hero: Fighter) -> Decision | None:
    """The best action against the most urgent foe. One who is Restrained fights whoever is in reach."""
    candidates = situation.candidates(hero)
    foes = situation.foes
    if candidates.is_held:
        foes = [foe for foe in foes if situation.engagements.are_engaged(hero, foe)]
    if not foes:
        foes = situation.foes
    target = _most_urgent(situation, candidates, foes)
    for action in _attacks(situation, candidates, target):
        candidate = action.candidate
        if is_sure_to_fall(situation, target) and _would_be_wasted(situation, candidates, candidate):
            continue
        if not situation.will_pay(candidate):
            continue
        fitting = fitting_targets(situation, candidate)
        if target in fitting:
            decision = Decision(candidate, caught(situation, candidate.area, target, fitting))
            add_boosts(situation, decision, fitting)
            add_teamwork(situation, decision)
            return decision
    return None


def _wounded(allies: list[Fighter]) -> list[Fighter]:
    return [ally for ally in allies if could_drop(ally) and ally.hp < ally.hp_max]


def _most_urgent(situation: Situation, candidates: Candidates, foes: list[Fighter]) -> Fighter:
    """The foe whose harm is greatest for the attacks that it takes to drop, and the first of equals."""
    target, best = foes[0], -1.0
    if len(foes) == 1:
        return target
    for foe in foes:
        known = candidates.urgency.get(foe.moveset)
        if known is None:
            known = candidates.urgency[foe.moveset] = _urgency(situation, candidates, foe)
        urgency = known / foe.hp
        if urgency > best:
            target, best = foe, urgency
    return target


def _urgency(situation: Situation, candidates: Candidates, foe: Fighter) -> float:
    """Its harm, times the HP that this character takes off it in an attack."""
    theirs = situation.candidates(foe)
    harm = max([each.worth().harm for each in theirs.actions if each.move.cost.is_free or each.harms], default=0.0)
    dealt = max([each.worth(foe).hp for each in candidates.attacks if each.area.most == 1], default=1.0)
    return max(1e-9, (harm * theirs.actions_a_turn + 0.01) * dealt)


def _attacks(situation: Situation, candidates: Candidates, foe: Fighter) -> list[Weighed]:
    """Best first. Holding a foe is worth the harm of the action that it loses."""
    standing = len(situation.foes)
    ranked = candidates.ranked(foe.moveset, 1, standing)
    if ranked is None:
        theirs = situation.candidates(foe)
        saved = 0.0 if theirs.is_held else usual_harm(theirs)
        if standing > 1:
            saved *= _SHARE_WITH_OTHERS
        ranked = [weighed(situation, candidates, action, foe, 1) for action in candidates.attacks]
        for action in ranked:
            action.net += saved * action.candidate.worth(foe).actions_lost
        ranked = best_first(ranked)
        candidates.keep_ranked(foe.moveset, 1, standing, ranked)
    return ranked


def _would_be_wasted(situation: Situation, candidates: Candidates, action: Candidate) -> bool:
    """On a foe that the standard attack would fell just as well."""
    standard = candidates.standard
    if action.move.cost.is_free or standard is None or standard.cannot_close_in or not action.rolls:
        return False
    return action.area.most == 1 or len(situation.foes) == 1
