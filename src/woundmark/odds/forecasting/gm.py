"""What the GM does with a turn. The docs state all of this as the forecast's model."""

from typing import Final

from woundmark.odds.forecasting.candidates import Candidate, Candidates, Weighed
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.tactics import Decision, add_boosts, best_first, weighed
from woundmark.odds.forecasting.targets import aim, fitting_targets
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.odds.forecasting.value import CONDITION
from woundmark.rules import Condition
from woundmark.rules.engine import Fighter

WORST: Final = -1e9

# A GM varies things. Each of their latest actions takes this share off the appeal of more of the same.
_LATEST: Final = 3
_SAME_ADVERSARY: Final = 0.04
_SAME_STANDARD_ATTACK: Final = 0.03
_SAME_FEATURE: Final = 0.25
_SAME_ENVIRONMENT: Final = 0.3
_ITS_LAST_FEATURE: Final = 0.4  # more, for what the same adversary did last time
_STILL_FRESH: Final = 0.6  # the share of an environment's action that appeals after each use
_WORN_OUT: Final = 0.3  # the share below which the GM would sooner keep the Fear

_STURDY: Final = 3  # the HP from which an adversary will last long enough for a condition to matter


class Spotlight:
    """What an adversary would do with the spotlight: an action on any of `fitting`, or else clear a condition."""

    def __init__(self, foe: Fighter, appeal: float, action: Weighed | None, fitting: list[Fighter]) -> None:
        self.foe = foe
        self.appeal = appeal
        self.action = action
        self.fitting = fitting

    @property
    def harm(self) -> float:
        return self.appeal if self.action is None else self.action.harm


def best_spotlight(situation: Situation, foe: Fighter, to_beat: float = WORST) -> Spotlight | None:
    """What does the most harm for its price, or None if it has nothing with more appeal than `to_beat`."""
    candidates = situation.candidates(foe)
    best = None if candidates.is_helpless else _best_action(situation, candidates, foe, to_beat)
    has_to_recover = worth_clearing(candidates, foe) or (candidates.is_held and candidates.wearing_off)
    if not has_to_recover or situation.extra_depth:
        return best
    if best is not None:
        to_beat = best.appeal
    # Clearing what holds it is worth the actions that it gives back.
    appeal = usual_harm(candidates) / 2 if candidates.is_held else _harm_of_a_condition(foe)
    return Spotlight(foe, appeal, None, []) if appeal > to_beat else best


def decide(situation: Situation, action: Weighed, fitting: list[Fighter]) -> Decision:
    decision = Decision(action.candidate, aim(situation, action.candidate, fitting))
    decision.group = action.group
    add_boosts(situation, decision, fitting)
    situation.last_action_of[action.candidate.move.owner.id] = action.candidate.label
    situation.latest_gm_actions.append(action.candidate)
    if len(situation.latest_gm_actions) > _LATEST:
        situation.latest_gm_actions.pop(0)
    return decision


def is_worth_a_fear(situation: Situation, spotlight: Spotlight) -> bool:
    """Not if Fear is better kept for a stronger foe's action, or for a feature that costs it."""
    if situation.fight.fear >= situation.fight.most_fear:
        return True
    if spotlight.foe.is_environment and spotlight.appeal < spotlight.harm * _WORN_OUT:
        return False
    best_harm = second_harm = 0.0
    for foe in situation.foes:
        candidates = situation.candidates(foe)
        if situation.fear_to_spend <= _fear_to_keep(situation, candidates, spotlight.harm):
            return False
        harm = usual_harm(candidates)
        if harm > best_harm:
            second_harm = harm if candidates.actions_a_turn > 1 else best_harm
            best_harm = harm
        elif harm > second_harm:
            second_harm = harm
    return 2 * spotlight.harm >= second_harm  # the best foe has the free action


def spell_to_end(situation: Situation, foe: Fighter) -> Condition | None:
    """A spell on it that is worth a Fear to end."""
    candidates = situation.candidates(foe)
    if not candidates.to_clear or not (candidates.is_held or foe.hp >= _STURDY) or situation.fear_to_spend < 1:
        return None
    for condition in worth_clearing(candidates, foe):
        caster = situation.by_id.get(condition.source)
        if caster is not None and condition.name in situation.candidates(caster).conditions_of_spells:
            return condition
    return None


def worth_clearing(candidates: Candidates, foe: Fighter) -> list[Condition]:
    """With all its Stress marked, it would stay Vulnerable."""
    if candidates.to_clear and not foe.stress and foe.moveset.states.full_stress_exposes:
        return [condition for condition in candidates.to_clear if condition.name.lower() != "vulnerable"]
    return candidates.to_clear


def usual_harm(candidates: Candidates) -> float:
    """What it can do in any action, for nothing."""
    if candidates.usual_harm < 0:
        free = [action for action in candidates.attacks if action.move.cost.is_free and action.fits_any_enemy]
        candidates.usual_harm = max([action.worth().harm for action in free], default=0.0)
    return candidates.usual_harm


def _best_action(situation: Situation, candidates: Candidates, foe: Fighter, to_beat: float) -> Spotlight | None:
    best: Spotlight | None = None
    for action in _actions(situation, candidates, foe):
        if action.net <= to_beat:
            break
        candidate = action.candidate
        if situation.extra_depth and not candidate.harms:  # an extra action is an attack
            continue
        appeal = action.net - max(0.0, action.harm) * _staleness(situation, candidate)
        if situation.by_spotlight and _leaves_vulnerable(candidate, foe):
            appeal -= _harm_of_a_condition(foe)
        if appeal > to_beat and situation.will_pay(candidate):
            fitting = fitting_targets(situation, candidate)
            if fitting:
                best, to_beat = Spotlight(foe, appeal, action, fitting), appeal
    return best


def _harm_of_a_condition(foe: Fighter) -> float:
    """More, the longer its bearer will last."""
    return CONDITION * foe.hp / _STURDY


def _leaves_vulnerable(action: Candidate, foe: Fighter) -> bool:
    return 0 < foe.stress <= action.stress and foe.moveset.states.full_stress_exposes


def _staleness(situation: Situation, action: Candidate) -> float:
    """In rounds every adversary has its turn, and a small fight stays simple enough to solve exactly."""
    if not situation.by_spotlight:
        return 0.0
    foe, staleness = action.move.owner, 0.0
    for earlier in situation.latest_gm_actions:
        if earlier.move.owner.id == foe.id:
            staleness += _SAME_ENVIRONMENT if foe.is_environment else _SAME_ADVERSARY
        if earlier.label == action.label:
            staleness += _SAME_STANDARD_ATTACK if action.is_its_usual_attack else _SAME_FEATURE
    if foe.is_environment:
        return 1 - max(0.0, 1 - staleness) * _STILL_FRESH ** situation.times_used(action)
    if not action.is_its_usual_attack and situation.last_action_of.get(foe.id) == action.label:
        staleness += _ITS_LAST_FEATURE
    return min(1.0, staleness)


def _actions(situation: Situation, candidates: Candidates, foe: Fighter) -> list[Weighed]:
    """Best first."""
    pack = len(pack_of(situation.fight, foe)) if candidates.is_minion else 1
    ranked = candidates.ranked(None, pack, len(situation.party))
    if ranked is None:
        actions = [weighed(situation, candidates, each, None, pack) for each in _allowed(situation, candidates)]
        ranked = best_first([each for each in actions if each.candidate.harms or each.net > 0])
        candidates.keep_ranked(None, pack, len(situation.party), ranked)
    return ranked


def _allowed(situation: Situation, candidates: Candidates) -> list[Candidate]:
    if not situation.style.is_gentle:
        return candidates.actions
    if candidates.standard is not None:
        return [candidates.standard]
    return [attack for attack in candidates.attacks if attack.move.cost.is_free]


def _fear_to_keep(situation: Situation, candidates: Candidates, harm: float) -> int:
    """What it needs to act, or to use a feature that adds more harm for each Fear than this."""
    kept = candidates.fear_to_act
    for action in candidates.fear_moves:
        adds = action.worth().harm - usual_harm(candidates)
        if action.fear > kept and adds > harm * action.fear and fitting_targets(situation, action):
            kept = action.fear
    return kept
