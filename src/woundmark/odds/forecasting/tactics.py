"""What each side does with its turn. The docs state all of this as the forecast's model."""

from math import inf

from woundmark.odds.forecasting.candidates import Candidate, Candidates
from woundmark.odds.forecasting.situation import WOUNDED, Situation
from woundmark.odds.forecasting.unattended import pack_of
from woundmark.odds.forecasting.value import Worth
from woundmark.rules.engine import Fighter, plan_of
from woundmark.rules.table import unmet_test, why_not_for


class Decision:
    """An action, whom it is for, and how many strike as one."""

    def __init__(self, action: Candidate, targets: list[Fighter], worth: Worth, group: int = 1) -> None:
        self.action = action
        self.targets = targets
        self.worth = worth
        self.group = group


def adversary_action(situation: Situation, foe: Fighter, better_than: float = -inf) -> Decision | None:
    """What does the most harm for its price. Its `targets` are all that it could be aimed at."""
    candidates = situation.candidates(foe)
    if candidates.is_helpless:
        return None
    pack = len(pack_of(situation.fight, foe)) if candidates.is_minion else 1
    for worth, action in _ranked(situation, candidates, None, pack):
        if worth.net <= better_than:
            break
        if situation.extra_depth and not action.harms:  # an extra action is an attack
            continue
        if situation.will_pay(action):
            fitting = _fitting(situation, action)
            if fitting:
                return Decision(action, fitting, worth, pack if candidates.strikes_as_group(action) else 1)
    return None


def character_attack(situation: Situation, hero: Fighter) -> Decision | None:
    """The most harmful action against the most urgent foe."""
    candidates = situation.candidates(hero)
    target = _most_urgent(situation, candidates)
    for worth, action in _ranked(situation, candidates, target, 1):
        fitting = _fitting(situation, action) if situation.will_pay(action) else []
        if target in fitting:
            count = action.area.catches(len(fitting))
            others = [foe for foe in fitting if foe is not target] if count > 1 else []
            return Decision(action, [target, *others[: count - 1]], worth)
    return None


def character_support(situation: Situation, hero: Fighter) -> Decision | None:
    """Healing for the wounded, or else something that needs no roll and is worth its price."""
    for action in situation.candidates(hero).supports:
        in_need = [hero] if action.heals == ["self"] else situation.party
        if action.heals:
            in_need = [ally for ally in in_need if ally.hp <= WOUNDED and ally.hp < ally.hp_max]
        if not in_need or not situation.will_pay(action) or action.worth().net <= 0:
            continue
        fitting = _fitting(situation, action)
        if action.aims:
            fitting = [ally for ally in fitting if ally in in_need]
        if fitting:
            weakest_first = sorted(fitting, key=lambda ally: ally.hp)
            return Decision(action, weakest_first[: action.area.catches(len(fitting))], action.worth())
    return None


def boosts_for(situation: Situation, action: Candidate, target: Fighter) -> list[Candidate]:
    actor = action.move.owner
    boosts = situation.candidates(actor).boosts
    chosen: list[Candidate] = []
    if not boosts or (actor.adversary and situation.is_gentle):
        return chosen
    stress, hope, fear = action.stress, action.hope, action.fear
    for boost in action.best_boosts(boosts, None if actor.adversary else target):
        if not situation.will_pay(boost, stress, hope, fear) or boost.clashes(action, chosen):
            continue
        if unmet_test(situation.fight, boost.move, target, action.move) is not None:
            continue
        if situation.would_be_seen(boost, plan_of(action.move).range, can_close_in=True):
            chosen.append(boost)
            stress, hope, fear = stress + boost.stress, hope + boost.hope, fear + boost.fear
    return chosen


def best_use_of_fear(situation: Situation) -> float:
    """The most that one Fear adds: to an adversary's action, or as the best action after the free one."""
    best_gain = best_action = second_action = 0.0
    for foe in situation.foes:
        candidates = situation.candidates(foe)
        gain, harm = _harm_by_fear(candidates)
        best_gain = max(best_gain, gain)
        if harm > best_action:
            second_action = harm if candidates.actions_a_turn > 1 else best_action
            best_action = harm
        elif harm > second_action:
            second_action = harm
    return max(best_gain, second_action)


def _harm_by_fear(candidates: Candidates) -> tuple[float, float]:
    """The most that a Fear adds to one of its actions, and the harm that it can do in any action for nothing."""
    if candidates.harm_by_fear is None:
        without_fear = max([action.worth().harm for action in candidates.actions if not action.fear], default=0.0)
        gains = [(action.worth().harm - without_fear) / action.fear for action in candidates.actions if action.fear]
        gains.append(without_fear / candidates.fear_to_act if candidates.fear_to_act else 0.0)
        free = [action for action in candidates.attacks if action.move.cost.is_free and action.fits_any_enemy]
        candidates.harm_by_fear = (max(gains), max([action.worth().harm for action in free], default=0.0))
    return candidates.harm_by_fear


def _most_urgent(situation: Situation, candidates: Candidates) -> Fighter:
    """The foe whose harm is greatest for the attacks that it takes to drop, and the first of equals."""
    target, best = situation.foes[0], -1.0
    if len(situation.foes) == 1:
        return target
    for foe in situation.foes:
        urgency = candidates.urgency.get(foe.moveset)
        if urgency is None:
            urgency = candidates.urgency[foe.moveset] = _urgency(situation, candidates, foe)
        if urgency / foe.hp > best:
            target, best = foe, urgency / foe.hp
    return target


def _urgency(situation: Situation, candidates: Candidates, foe: Fighter) -> float:
    """Its harm, times the HP that this character takes off it in an attack."""
    theirs = situation.candidates(foe)
    harm = max([each.worth().harm for each in theirs.actions if each.move.cost.is_free or each.harms], default=0.0)
    dealt = max([each.worth(foe).hp for each in candidates.attacks if each.area.most == 1], default=1.0)
    urgency = (harm * theirs.actions_a_turn + 0.01) * dealt
    return urgency if urgency else 1e-9


def _ranked(
    situation: Situation, candidates: Candidates, foe: Fighter | None, pack: int
) -> list[tuple[Worth, Candidate]]:
    """A character's attacks on `foe`, or with none an adversary's actions, best first."""
    standing = len(situation.party if foe is None else situation.foes)
    key = (None if foe is None else foe.moveset, pack, standing)
    ranked = candidates.ranked.get(key)
    if ranked is None:
        actions = _adversary_actions(situation, candidates) if foe is None else candidates.attacks
        weighed = [(_worth_now(situation, candidates, action, foe, pack, standing), action) for action in actions]
        ranked = [(worth, action) for worth, action in weighed if action.harms or worth.net > 0]
        ranked.sort(key=lambda pair: -pair[0].net)
        candidates.ranked[key] = ranked
    return ranked


def _adversary_actions(situation: Situation, candidates: Candidates) -> list[Candidate]:
    if not situation.is_gentle:
        return candidates.actions
    if candidates.standard is not None:
        return [candidates.standard]
    return [attack for attack in candidates.attacks if attack.move.cost.is_free]


def _worth_now(
    situation: Situation, candidates: Candidates, action: Candidate, foe: Fighter | None, pack: int, standing: int
) -> Worth:
    """An area is worth less as there are fewer left to catch, and half as much if it takes a turn to prepare."""
    worth = action.worth(foe, pack if candidates.strikes_as_group(action) else 1)
    share = 1.0
    if action.harms:
        share = action.area.catches(standing) / action.area.catches(situation.appraiser.standing(foe is not None))
    if candidates.is_slow:
        share /= 2
    return Worth(worth.harm * share, worth.net + worth.harm * (share - 1), worth.hp * share)


def _fitting(situation: Situation, action: Candidate) -> list[Fighter]:
    """Whom it could usefully be aimed at. One that takes no target gives its owner."""
    actor = action.move.owner
    side = situation.party if actor.adversary == action.harms else situation.foes
    if action.fits_any_enemy:
        return side
    if _would_repeat(situation, action) or not situation.would_be_seen(action, ""):
        return []
    if not action.aims:
        return [actor] if _suits(situation, action, actor) else []
    return [each for each in side if why_not_for(action.move, each) is None and _suits(situation, action, each)]


def _would_repeat(situation: Situation, action: Candidate) -> bool:
    """Its countdown runs, its owner has one of its forms, or the kind that it summons is standing."""
    fight, actor = situation.fight, action.move.owner
    if action.starts and any(each.name == action.move.name and each.owner == actor.id for each in fight.countdowns):
        return True
    if any(actor.is_in(form) for form in action.forms):
        return True
    kinds = [fight.from_library(name).kind_name for name in action.summons]
    return len(kinds) > 0 and any(foe.kind_name in kinds for foe in situation.foes)


def _suits(situation: Situation, action: Candidate, target: Fighter) -> bool:
    actor = action.move.owner
    if unmet_test(situation.fight, action.move, target if action.aims else None) is not None:
        return False
    if action.gives and all((actor if to_self else target).is_in(name) for to_self, name in action.gives):
        return False
    return not action.clears or action.heals == ["allies"] or action.has_something_to_clear(target)
