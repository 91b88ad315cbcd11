"""A fight as the tactics see it: who stands, what each could do, and what each side is willing to pay."""

from collections.abc import Callable
from random import Random
from typing import Final

from woundmark.odds.forecasting.candidates import Candidate, Candidates
from woundmark.odds.forecasting.positions import Engagements
from woundmark.odds.forecasting.style import Style
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.value import Appraiser
from woundmark.rules.engine import EyesTest, Fight, Fighter, Moveset, RangeTest
from woundmark.rules.table import why_not

WOUNDED: Final = 2  # the most HP that a hit takes from one who marks an Armor Slot


def could_drop(hero: Fighter) -> bool:
    """To one hit."""
    return hero.hp <= (WOUNDED + 1 if hero.slots_max and not hero.slots else WOUNDED)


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

        self.style = Style(style, setup)
        self.by_spotlight = setup.turns == "spotlight"
        self.aims_at_random = setup.targeting == "spread"
        self.aims_at_weakest = setup.targeting == "weakest"
        self.is_last_fight = setup.fights_to_come == 0

        self.fear_spent = 0  # in this fight
        self.fear_promised = 0  # for the spotlight that is being planned
        self.party: list[Fighter] = []  # the characters who stand
        self.party_side: list[Fighter] = []  # and with them their companions, who take no turn of their own
        self.foes: list[Fighter] = []
        self.environments: list[Fighter] = []
        self.by_id: dict[int, Fighter] = {}
        self.engagements = Engagements()
        self.latest_gm_actions: list[Candidate] = []
        self.last_action_of: dict[int, str] = {}  # by the adversary's id
        self._times_used: dict[str, int] = {}  # in this fight, by label
        self.owed: list[ExtraActions] = []
        self.extra_depth = 0  # how many extra actions led to this one
        self.unseen_tests_hold = False  # what a defense needs eyes for holds in every other action
        self.fear_at_the_start = fight.fear
        self._party_at_the_start = 0
        self._shifts = 0
        self._candidates: dict[Moveset, Candidates] = {}

    @property
    def is_on(self) -> bool:
        return len(self.party) > 0 and len(self.foes) > 0

    @property
    def fear_to_spend(self) -> int:
        return self.style.will_spend(self.fight, self.fear_at_the_start, self.fear_spent) - self.fear_promised

    def begin(self) -> None:
        """A fight starts, with whoever stands now."""
        self.look()
        self.fear_spent, self.fear_at_the_start = 0, self.fight.fear
        self._party_at_the_start = len(self.party)
        self.latest_gm_actions = []
        self.last_action_of.clear()
        self._times_used.clear()
        self.engagements.clear()

    def move_to(self, fight: Fight) -> None:
        """Go on in another copy of the fight."""
        self.fight = fight
        self._candidates = {}
        self.look()

    def look(self) -> None:
        """See who stands."""
        fight = self.fight
        self.by_id = {fighter.id: fighter for fighter in fight.fighters}
        self.party_side, self.foes = fight.side(False), fight.side(True)
        self.party = [each for each in self.party_side if not each.is_companion]
        self.environments = [each for each in fight.fighters if each.is_environment and not each.benched]
        self._shifts = fight.shifts

    def look_if_changed(self) -> None:
        if self.fight.shifts != self._shifts:
            self.look()

    def candidates(self, fighter: Fighter) -> Candidates:
        found = self._candidates.get(fighter.moveset)
        if found is None:
            found = self._candidates[fighter.moveset] = Candidates(self.fight, self.appraiser, fighter)
        return found

    def stands_back(self, fighter: Fighter) -> bool:
        """One who fights from afar, unless their last attack was in melee."""
        return self.candidates(fighter).fights_from_afar and not self.engagements.has_closed_in(fighter)

    def note_use(self, candidate: Candidate) -> None:
        self._times_used[candidate.label] = self.times_used(candidate) + 1
        self.tally.used.add(candidate.label)

    def times_used(self, candidate: Candidate) -> int:
        return self._times_used.get(candidate.label, 0)

    def will_pay(self, candidate: Candidate, stress: int = 0, hope: int = 0, fear: int = 0) -> bool:
        """With so much promised already. Nobody pays in HP or on credit."""
        payer, cost = candidate.move.owner, candidate.move.cost
        if candidate.move.striker is not payer and why_not(candidate.move, 1) is not None:
            return False
        if cost.is_free:
            return True
        if candidate.stress and candidate.stress + stress > self._spare_stress(payer):
            return False
        if cost.hp or candidate.hope + hope > payer.hope:
            return False
        if candidate.fear and candidate.fear + fear > self.fear_to_spend:
            return False
        if candidate.is_for_the_day and not (payer.adversary or self.is_last_fight or self._is_going_badly()):
            return False
        return why_not(candidate.move, candidate.spent_now) is None

    def would_be_seen(
        self, candidate: Candidate, attack_range: str, enemy: Fighter | None, *, can_close_in: bool = False
    ) -> bool:
        """Whether all that it needs eyes for holds. One who `can_close_in` gets within range half the time."""
        for test in candidate.needs_eyes:
            if isinstance(test, RangeTest):
                holds = test.accepts(attack_range) or (can_close_in and self.random() < 0.5)
            elif isinstance(test, EyesTest) and test.is_of_an_ally:
                holds = self.has_ally_near(candidate.move.owner, enemy) != test.negated
            else:
                holds = self.random() < 0.5
            if not holds:
                return False
        return True

    def has_ally_near(self, fighter: Fighter, enemy: Fighter | None) -> bool:
        """One that is engaged with that enemy, or with none named, with any that the fighter is engaged with."""
        allies = self.foes if fighter.adversary else self.party_side
        if enemy is not None and enemy.adversary != fighter.adversary:
            return self.engagements.is_ally_on(enemy, fighter, allies)
        return self.engagements.has_ally_near(fighter, allies, self.party_side if fighter.adversary else self.foes)

    def _spare_stress(self, fighter: Fighter) -> int:
        """A character keeps their last for defense, or half if there are fights to come."""
        if fighter.adversary:
            return 0 if self.style.is_gentle else fighter.stress
        return fighter.stress - (1 if self.is_last_fight else max(1, fighter.stress_max // 2))

    def _is_going_badly(self) -> bool:
        return len(self.party) < self._party_at_the_start or any(hero.hp <= WOUNDED for hero in self.party)
