"""Choosing a few kinds of foe that a GM would put in one fight. How many of each comes later."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean

from woundmark.odds.budget import role_cost
from woundmark.odds.forecasting.planning import can_fight
from woundmark.odds.prepare.suggesting.kinship import KIN, FoeProfile
from woundmark.rules import Creature
from woundmark.text import fold

_FIGHTING_ROLES = ("bruiser", "horde", "leader", "minion", "ranged", "skulk", "solo", "standard", "support", "")
_CHIEFS = ("leader", "solo", "bruiser")
_LEADS_WEIGHED = 12  # of the likeliest, so that a large library costs little more than a small one
_TRIES_FOR_A_NEW_CAST = 4  # before one with fewer kinds will do
_LEAN = 1.05  # the points that casts are chosen for grow by this after each that was too weak
_MISSES_IN_THE_TIER = 7  # before casts lean toward another
_MOST_KIN = 3.0  # closer kinship than this is no better
_FEW = 1.5  # foes for each character. More than that slow a table down.


class Caster:
    """Each cast is as unlike the earlier ones as the library allows. Its scores only rank, and chance adds up to 1."""

    def __init__(
        self, library: Sequence[Creature], fixed: Sequence[Creature], theme: set[str], tier: int, party: int, seed: int
    ) -> None:
        self._random = Random(seed)
        self._tier = float(tier)
        self._misses = 0
        self._scale = 1.0
        self._party = party
        self._fixed = [FoeProfile(each) for each in fixed]
        taken = {fold(each.name) for each in fixed}
        foes = [FoeProfile(each) for each in library if is_a_foe(each) and fold(each.name) not in taken]
        self._fit = {each: each.fit(theme) for each in foes} if theme else {}
        self._best_fit = max(self._fit.values(), default=0)
        self.has_the_theme = not theme or self._best_fit > 0 or any(each.fit(theme) for each in self._fixed)
        later = _later_phases([*foes, *self._fixed])
        self._fighters = [each for each in foes if each.role in _FIGHTING_ROLES and each not in later]
        self._leads = self._on_theme(self._fighters) or self._on_theme(foes)
        self._uses = Counter[FoeProfile]()
        self._families = Counter[str]()
        self._made: list[set[FoeProfile]] = []

    def lean(self, direction: int) -> None:
        """A cast was too weak however many there were (1), or too strong however few (-1)."""
        self._misses += direction
        self._scale *= _LEAN**direction
        if abs(self._misses) > _MISSES_IN_THE_TIER:
            self._tier += 0.25 * direction

    def cast(self, points: float) -> list[Creature] | None:
        """The kinds to add to the fixed ones, for about so many Battle Points. None if there is no new one."""
        points *= self._scale
        most_kinds = 2 if points < 2 * self._party else 3 if points < 4 * self._party else 4
        for kinds in range(most_kinds, 0, -1):
            for _ in range(_TRIES_FOR_A_NEW_CAST):
                if self._fixed:
                    added = self._company(self._fixed, max(1, kinds - len(self._fixed)), points)
                else:
                    added = self._with_a_lead(kinds, points)
                self._uses.update(added)
                self._families.update(each.family for each in added[:1] if each.family)
                if set(added) not in self._made:
                    self._made.append(set(added))
                    return [each.creature for each in added]
        return None

    def _with_a_lead(self, kinds: int, points: float) -> list[FoeProfile]:
        promise = {each: self._promise(each, points) for each in self._leads}
        likeliest = sorted(promise, key=lambda each: -promise[each])[:_LEADS_WEIGHED]
        casts = [[lead, *self._company([lead], kinds - 1, points)] for lead in likeliest]
        return max(casts, key=lambda cast: promise[cast[0]] + self._merit(cast, kinds, points))

    def _promise(self, lead: FoeProfile, points: float) -> float:
        score = self._random.random() - 4 * self._tiers_off(lead) - self._off_theme(lead)
        score -= 2 * self._uses[lead] + 1.5 * self._families[lead.family]
        if role_cost(lead.role) > 0.6 * points:
            return score - 2
        if lead.role in _CHIEFS and points > 2 * self._party:
            return score + 0.6
        return score

    def _merit(self, cast: list[FoeProfile], kinds: int, points: float) -> float:
        lead, *others = cast
        score = 1.5 * len({each.role for each in cast}) / kinds
        for each in others:
            score -= self._uses[each] + 0.5 * self._tiers_off(each)
            if each.kinship(lead) < KIN:
                score -= 2
        foes = points / fmean(role_cost(each.role) for each in cast)
        return score - 1.5 * max(0.0, foes / self._party - _FEW)

    def _company(self, first: list[FoeProfile], room: int, points: float) -> list[FoeProfile]:
        """Their kin. With none, the likeliest stranger, so that the fight can still be made larger or smaller."""
        near = [each for each in self._fighters if each not in first and self._may_join(each, first[0], points)]
        kinship = {each: min(_MOST_KIN, max(each.kinship(one) for one in first)) for each in near}
        company = [each for each in near if kinship[each] >= KIN or self._fit.get(each, 0) >= 2]
        if self._fixed and self._best_fit:  # the theme is then all that there is to choose
            company = self._on_theme(company) or self._on_theme(near)
        if not company:
            company, room = self._on_theme(near) or near, min(room, 1)
        cast = list(first)
        for _ in range(room):
            company = [each for each in company if each not in cast and not _clashes(each, cast)]
            if company:
                cast.append(max(company, key=lambda each: kinship[each] + self._appeal(each, cast, points)))
        return cast[len(first) :]

    def _may_join(self, follower: FoeProfile, lead: FoeProfile, points: float) -> bool:
        """Of the party's tier or its chief's, or just below. A Solo follows another only in a very large fight."""
        if follower.role == "solo" and points < 5 * self._party:
            return False
        tiers = [round(self._tier), lead.creature.tier or round(self._tier)]
        return follower.creature.tier is None or min(tiers) - 1 <= follower.creature.tier <= max(tiers)

    def _appeal(self, follower: FoeProfile, cast: list[FoeProfile], points: float) -> float:
        score = self._random.random() - 2.5 * self._tiers_off(follower) - self._off_theme(follower)
        score -= 1.5 * self._uses[follower]
        if follower.role and follower.role in [each.role for each in cast]:
            score -= 2
        if points > 4 * self._party:
            score += 0.25 * role_cost(follower.role)
        return score

    def _tiers_off(self, foe: FoeProfile) -> float:
        """One above the party's tier is worse than one below."""
        if foe.creature.tier is None:
            return 0
        difference = foe.creature.tier - self._tier
        return 1.5 * difference if difference > 0 else -difference

    def _on_theme(self, foes: list[FoeProfile]) -> list[FoeProfile]:
        return [each for each in foes if self._fit[each]] if self._best_fit else foes

    def _off_theme(self, foe: FoeProfile) -> float:
        return 4 * (1 - self._fit[foe] / self._best_fit) if self._best_fit else 0


def is_a_foe(creature: Creature) -> bool:
    return creature.adversary and not creature.environment and can_fight(creature)


def _later_phases(foes: list[FoeProfile]) -> set[FoeProfile]:
    """Solos that another turns into, so that its fight has them already."""
    solos = [each for each in foes if each.role == "solo"]
    names = {fold(summon.name) for each in solos for summon in each.summons if summon.replaces}
    return {each for each in solos if fold(each.creature.name.rpartition(":")[2]) in names}


def _clashes(foe: FoeProfile, cast: list[FoeProfile]) -> bool:
    """It is a second Leader, or another form of a Solo."""
    peers = [each for each in cast if each.role == foe.role]
    return any(foe.role == "leader" or (foe.role == "solo" and each.person == foe.person) for each in peers)
