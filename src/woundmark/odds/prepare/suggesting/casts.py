"""Choosing a few kinds of foe that a GM would put in one fight. How many of each comes later."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from woundmark.odds.forecasting.planning import can_fight
from woundmark.odds.prepare.suggesting.kinship import KIN, Profile
from woundmark.rules import Creature
from woundmark.text import fold

_KINDS = 3  # and one more for a large fight
_LEADS = ("leader", "solo", "bruiser")
_FIGHTS = (*_LEADS, "horde", "minion", "ranged", "skulk", "standard", "support", "")
_LEADS_WEIGHED = 12  # of the likeliest, so that a large library costs no more than a small one
_MOST_KIN = 3.0  # closer kinship than this is no better


class Caster:
    """Each cast is as unlike the earlier ones as the library allows."""

    def __init__(
        self, library: Sequence[Creature], fixed: Sequence[Creature], tier: int | None, theme: set[str], seed: int
    ) -> None:
        self._random = Random(seed)
        self._tier = tier
        self._fixed = [Profile(each) for each in fixed]
        taken = {fold(each.name) for each in fixed}
        foes = [Profile(each) for each in library if is_a_foe(each) and fold(each.name) not in taken]
        self._fit = {each: each.fit(theme) for each in foes} if theme else {}
        self.matches = [each for each in foes if not theme or self._fit[each]]
        self._best_fit = max(self._fit.values(), default=0)
        leads = _first_phases(self.matches)
        self._leads = [each for each in leads if each.creature.role_name in _FIGHTS] or leads
        self._followers = [each for each in foes if each.creature.role_name in _FIGHTS and not _is_a_solo(each)]
        self._uses = Counter[Profile]()
        self._families = Counter[str]()
        self._made: list[set[Profile]] = []

    def cast(self, points: float, per_character: float) -> list[Creature] | None:
        """The kinds to add to the fixed ones, for about so many Battle Points. None if there is no new one."""
        kinds = _KINDS + (per_character > 4) - (per_character < 2)
        for _ in range(_LEADS_WEIGHED):
            added = self._around(self._fixed, kinds) if self._fixed else self._with_a_lead(kinds, points)
            self._uses.update(added)
            self._families.update({each.family for each in added[:1]})
            if set(added) not in self._made:
                self._made.append(set(added))
                return [each.creature for each in added]
        return None

    def _with_a_lead(self, kinds: int, points: float) -> list[Profile]:
        promise = {each: self._promise(each, points) for each in self._leads}
        likeliest = sorted(promise, key=lambda each: -promise[each])[:_LEADS_WEIGHED]
        casts = [[lead, *self._around([lead], kinds)] for lead in likeliest]
        return max(casts, key=lambda cast: promise[cast[0]] + self._variety(cast, kinds))

    def _promise(self, lead: Profile, points: float) -> float:
        role = lead.creature.role_name
        score = self._random.random() - 4 * self._tiers_off(lead) - 2 * self._uses[lead] - self._off_theme(lead)
        if lead.family:
            score -= 1.5 * self._families[lead.family]
        if role in _LEADS and points > 8:
            score += 0.6
        if role == "solo" and points <= 8:
            score -= 2
        return score

    def _variety(self, cast: list[Profile], kinds: int) -> float:
        roles = {each.creature.role_name for each in cast}
        strangers = [each for each in cast[1:] if each.kinship(cast[0]) < KIN]
        flaws = sum(self._uses[each] + 0.5 * self._tiers_off(each) for each in cast[1:]) + 2 * len(strangers)
        return 1.5 * min(len(roles), kinds) / kinds - flaws

    def _around(self, first: list[Profile], kinds: int) -> list[Profile]:
        """Its kin. One with none gets the likeliest stranger, so that the fight can still be made larger or smaller."""
        near = [each for each in self._followers if each not in first and self._may_join(each, first[0])]
        kinship = {each: min(_MOST_KIN, max(each.kinship(one) for one in first)) for each in near}
        company = [each for each in near if kinship[each] >= KIN or self._fit.get(each, 0) >= 2]
        if self._fixed and self._fit:  # the theme is then all that there is to choose
            company = [each for each in company if self._fit[each]] or [each for each in near if self._fit[each]]
        room = max(1, kinds - len(first))
        if not company:
            company, room = near, 1
        cast = list(first)
        for _ in range(room):
            company = [each for each in company if each not in cast and not _is_a_second_leader(each, cast)]
            if company:
                cast.append(max(company, key=lambda each: kinship[each] + self._appeal(each, cast)))
        return cast[len(first) :]

    def _may_join(self, follower: Profile, lead: Profile) -> bool:
        """Of the party's tier or its chief's, or just below."""
        tiers = [each for each in (self._tier, lead.creature.tier) if each is not None]
        own = follower.creature.tier
        return own is None or not tiers or min(tiers) - 1 <= own <= max(tiers)

    def _appeal(self, follower: Profile, cast: list[Profile]) -> float:
        role, roles = follower.creature.role_name, [each.creature.role_name for each in cast]
        score = self._random.random() - 2.5 * self._tiers_off(follower) - 1.5 * self._uses[follower]
        if role and role in roles:
            score -= 2
        return score - self._off_theme(follower)

    def _tiers_off(self, foe: Profile) -> float:
        """One above the party's tier is worse than one below."""
        if self._tier is None or foe.creature.tier is None:
            return 0
        difference = foe.creature.tier - self._tier
        return 1.5 * difference if difference > 0 else -difference

    def _off_theme(self, foe: Profile) -> float:
        return 4 * (1 - self._fit[foe] / self._best_fit) if self._best_fit else 0


def is_a_foe(creature: Creature) -> bool:
    return creature.adversary and not creature.environment and can_fight(creature)


def _first_phases(foes: list[Profile]) -> list[Profile]:
    """Without a Solo that another turns into, since that one's fight has it already."""
    solos = [each for each in foes if _is_a_solo(each)]
    later = {fold(summon.name) for each in solos for summon in each.summons if summon.replaces}
    phases = {each for each in solos if fold(each.creature.name.rpartition(":")[2]) in later}
    return [each for each in foes if each not in phases] or foes


def _is_a_solo(foe: Profile) -> bool:
    return foe.creature.role_name == "solo"


def _is_a_second_leader(foe: Profile, cast: list[Profile]) -> bool:
    return foe.creature.role_name == "leader" and any(each.creature.role_name == "leader" for each in cast)
