"""What both sides' tactics share: a decision, actions in order of their worth, and the boosts that go with one."""

from woundmark.odds.forecasting.candidates import Candidate, Candidates, Weighed
from woundmark.odds.forecasting.positions import Area
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.targets import caught, is_sure_to_fall
from woundmark.rules.engine import Fighter, plan_of
from woundmark.rules.table import unmet_test


class Decision:
    """An action, whom it is for, and all that goes with it."""

    def __init__(self, action: Candidate, targets: list[Fighter]) -> None:
        self.action = action
        self.targets = targets
        self.boosts: list[Candidate] = []
        self.group = 1  # how many Minions strike as one
        self.half = False  # it is an extra action, for half damage
        self.helper: Fighter | None = None
        self.experience = 0
        self.partner: Fighter | None = None  # in a Tag Team

    @property
    def hope(self) -> int:
        """What the action and its boosts cost."""
        hope = self.action.hope
        for boost in self.boosts:
            hope += boost.hope
        return hope


def weighed(situation: Situation, candidates: Candidates, action: Candidate, foe: Fighter | None, pack: int) -> Weighed:
    """An area is worth less as there are fewer left to catch, and half as much if it takes a turn to prepare."""
    is_by_adversary = action.move.owner.adversary
    group = pack if candidates.strikes_as_group(action) else 1
    worth, share = action.worth(foe, group), 1.0
    if action.harms:
        standing = len(situation.party if is_by_adversary else situation.foes)
        in_its_trials = action.area.catches(situation.appraiser.standing(not is_by_adversary))
        share = action.area.usually_catches(standing) / in_its_trials
    if candidates.is_slow:
        share /= 2
    return Weighed(action, group, worth.harm * share, worth.net + worth.harm * (share - 1))


def best_first(actions: list[Weighed]) -> list[Weighed]:
    return sorted(actions, key=lambda each: -each.net)


def add_boosts(situation: Situation, decision: Decision, fitting: list[Fighter]) -> None:
    """All that are worth their price. None is spent on more damage for a target who has one HP left."""
    action, target = decision.action, decision.targets[0]
    actor = action.move.owner
    boosts = situation.candidates(actor).boosts
    if not boosts or (actor.adversary and situation.style.is_gentle):
        return
    deals_enough = not actor.adversary and len(decision.targets) == 1 and is_sure_to_fall(situation, target)
    stress, hope, fear = action.stress, action.hope, action.fear
    for boost in action.best_boosts(boosts, None if actor.adversary else target):
        if deals_enough and boost.move.compiled.changes_only_damage and not boost.move.cost.is_free:
            continue
        if not situation.will_pay(boost, stress, hope, fear) or boost.clashes(action, decision.boosts):
            continue
        if unmet_test(situation.fight, boost.move, target, action.move) is not None:
            continue
        if not situation.would_be_seen(boost, plan_of(action.move).range, target, can_close_in=True):
            continue
        if boost.adds_targets:
            targets = caught(situation, Area(action.move, boost.move), target, fitting)
            if len(targets) <= len(decision.targets):
                continue
            decision.targets = targets
        decision.boosts.append(boost)
        stress, hope, fear = stress + boost.stress, hope + boost.hope, fear + boost.fear
