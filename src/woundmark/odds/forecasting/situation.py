"""A fight as the tactics see it: who stands, what each could do, and what each side is willing to pay."""

from collections.abc import Callable
from random import Random
from typing import Final

from woundmark.odds.forecasting.candidates import Candidate, Candidates
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.value import Appraiser
from woundmark.rules.engine import EyesTest, Fight, Fighter, Moveset, RangeTest
from woundmark.rules.table import why_not

WOUNDED: Final = 2  # the HP at which an ally is healed
_STANDARD_FEAR: Final = 4
_BOSS_FEAR: Final = 8
_ALL_FEAR: Final = 10**9


class ExtraActions:
    """Those that an ability has given: to so many of its owner's allies, or with 0 to the owner."""

    def __init__(self, owner_id: int, allies: int, half: bool) -> None:
        self.owner_id = owner_id
        self.allies = allies
        self.half = half


class Situation:
    """A fighter is known by its id from one action to the next, since a story makes each afresh for every command."""

    def __init__(self, fight: Fight, appraiser: Appraiser, style: str) -> None:
        setup = appraiser.setup
        self.fight = fight
        self.appraiser = appraiser
        self.random: Callable[[], float] = Random(0).random
        self.tally = Tally()

        self.is_gentle = style == "gentle"
        self.focuses = setup.targeting == "focus"
        has_boss = any(each.is_fighting and each.role.lower().startswith(("solo", "leader")) for each in setup.scene)
        budgets = {"gentle": 0, "standard": _BOSS_FEAR if has_boss else _STANDARD_FEAR, "ruthless": _ALL_FEAR}
        self.fear_budget = budgets[style]
        self.fear_spent = 0  # in this fight
        self.fear_promised = 0  # for the spotlight that is being planned

        self.party: list[Fighter] = []  # those who stand
        self.foes: list[Fighter] = []
        self.environments: list[Fighter] = []
        self.by_id: dict[int, Fighter] = {}
        self.owed: list[ExtraActions] = []
        self.extra_depth = 0  # how many extra actions led to this one
        self.is_lucky = False  # whether what needs eyes holds for a defense, in this action
        self._shifts = 0
        self._candidates: dict[Moveset, Candidates] = {}

    @property
    def is_on(self) -> bool:
        return len(self.party) > 0 and len(self.foes) > 0

    @property
    def fear_to_spend(self) -> int:
        return min(self.fight.fear, self.fear_budget - self.fear_spent) - self.fear_promised

    def move_to(self, fight: Fight) -> None:
        """Go on in another copy of the fight."""
        self.fight = fight
        self._candidates = {}
        self.look()

    def look(self) -> None:
        """See who stands."""
        fight = self.fight
        self.by_id = {fighter.id: fighter for fighter in fight.fighters}
        self.party, self.foes = fight.side(False), fight.side(True)
        self.environments = [each for each in fight.fighters if each.creature.environment and not each.benched]
        self._shifts = fight.shifts

    def look_if_changed(self) -> None:
        if self.fight.shifts != self._shifts:
            self.look()

    def candidates(self, fighter: Fighter) -> Candidates:
        found = self._candidates.get(fighter.moveset)
        if found is None:
            found = self._candidates[fighter.moveset] = Candidates(self.fight, self.appraiser, fighter)
        return found

    def will_pay(self, candidate: Candidate, stress: int = 0, hope: int = 0, fear: int = 0) -> bool:
        """With so much promised already. A character keeps their last Stress, and nobody pays in HP or on credit."""
        payer, cost = candidate.move.owner, candidate.move.cost
        if cost.is_free:
            return True
        if candidate.stress:
            kept = 0 if payer.adversary else 1
            if payer.stress - stress - candidate.stress < kept or (payer.adversary and self.is_gentle):
                return False
        if cost.hp or candidate.hope + hope > payer.hope:
            return False
        if candidate.fear and candidate.fear + fear > self.fear_to_spend:
            return False
        return why_not(candidate.move, candidate.spent_now) is None

    def aim(self, candidate: Candidate, fitting: list[Fighter]) -> list[Fighter]:
        """An adversary's targets: the first, or any at random."""
        count = candidate.area.catches(len(fitting))
        if count == len(fitting) or self.focuses:
            return fitting[:count]
        if count == 1:
            return [fitting[int(self.random() * len(fitting))]]
        lots = {fighter: self.random() for fighter in fitting}
        return sorted(fitting, key=lots.__getitem__)[:count]

    def would_be_seen(self, candidate: Candidate, attack_range: str, *, can_close_in: bool = False) -> bool:
        """Whether all that it needs eyes for holds. One who `can_close_in` gets within range half the time."""
        for test in candidate.needs_eyes:
            if isinstance(test, RangeTest):
                holds = test.accepts(attack_range) or (can_close_in and self.random() < 0.5)
            elif isinstance(test, EyesTest) and test.is_of_an_ally:
                side = self.foes if candidate.move.owner.adversary else self.party
                holds = (len(side) > 1) != test.negated
            else:
                holds = self.random() < 0.5
            if not holds:
                return False
        return True
