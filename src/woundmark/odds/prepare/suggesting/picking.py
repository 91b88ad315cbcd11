"""Picking a few kinds of foe that a GM would put in one fight. How many of each comes later."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random

from woundmark.errors import NotFound
from woundmark.odds.forecasting.planning import can_fight
from woundmark.odds.prepare.suggesting.kinship import CLOSE_KIN, SAME_SORT, STRANGERS, FoeProfile, later_phases
from woundmark.odds.prepare.suggesting.lineups import CHIEFS, worth
from woundmark.odds.prepare.suggesting.variety import is_a_repeat, likeness
from woundmark.rules import Creature
from woundmark.text import fold, quoted
from woundmark.words import themes

_FIGHTING_ROLES = ("bruiser", "horde", "leader", "minion", "ranged", "skulk", "solo", "standard", "support", "")
_MOST_KINDS = 4
_TRIES = 6  # the bosses that are weighed for each group, and the repeats before groups get smaller
_MISSES_AMONG_KIN, _MISSES_IN_THE_TIER = 3, 10


class Picker:
    """Each group is as unlike the earlier ones as the library allows. Scores only rank, and chance adds up to 1."""

    def __init__(
        self, library: Sequence[Creature], fixed: Sequence[Creature], theme: str, tier: int, points: float, seed: int
    ) -> None:
        self.points = points  # a guess at what the whole fight should be worth
        self._misses = 0  # the groups that were too weak, less those that were too strong
        self._random = Random(seed)
        self._tier = tier
        self._fixed = [FoeProfile(each, tier) for each in fixed]
        self._uses = Counter[FoeProfile]()
        self._sorts_used = Counter[str]()
        self._made: list[list[FoeProfile]] = []
        self._in_the_running: list[Set[str]] = []  # the kinds in each fight that was found, or is being tried
        self._passed_over: list[list[FoeProfile]] = []  # as too like one of those

        taken = {fold(each.name) for each in fixed}
        foes = [FoeProfile(each, tier) for each in library if is_a_foe(each) and fold(each.name) not in taken]
        self._fit = _fitting(foes, themes.theme_of(theme))
        if theme.strip() and not self._fit and not _fitting(self._fixed, themes.theme_of(theme)):
            raise NotFound(f"No foe in the library matches {quoted(theme)}. Try other words, or leave the theme out.")
        foes = list(self._fit) or foes
        later = later_phases([*foes, *self._fixed])
        foes = [each for each in foes if each.role in _FIGHTING_ROLES and each not in later] or foes
        foes = self._without_copies(foes)
        highest = max(tier, min((each.tier for each in foes), default=0))
        self._foes = [each for each in foes if each.tier <= highest]
        self._chiefs_above = [each for each in foes if each.tier == highest + 1 and each.role in ("leader", "solo")]

    def missed(self, *, was_too_easy: bool) -> None:
        self._misses += 1 if was_too_easy else -1
        self.points *= 1.1 if was_too_easy else 0.9

    def found(self, fights: Sequence[Set[str]]) -> None:
        """The kinds in those that have the grade so far. The next groups are unlike them."""
        self._in_the_running = list(fights)

    def groups(self) -> Iterator[list[Creature]]:
        """The kinds to add to the fixed ones, with the boss first.

        At first they are all kin, of the party's tier, and the theme's best. If those miss the grade, that is only
        preferred. If all are too weak, one chief comes from the tier above.
        """
        best_fit = max(self._fit.values(), default=0)
        best = [each for each in self._foes if each.tier == self._tier and self._fit.get(each, 0) == best_fit]
        if len(best) == 1 and not self._fixed:
            best = []  # one kind is no mix of roles
        for group in self._groups_of(best, best, STRANGERS if self._fit else SAME_SORT):
            yield group
            if abs(self._misses) >= _MISSES_AMONG_KIN:
                break
        of_the_tier = [each for each in self._foes if each.tier == self._tier]
        can_lead = not self._fixed and any(each.role in CHIEFS for each in of_the_tier)
        for group in self._groups_of(of_the_tier if can_lead else self._foes, self._foes, STRANGERS):
            yield group
            if self._misses >= _MISSES_IN_THE_TIER and self._chiefs_above:
                break
        if self._misses >= _MISSES_AMONG_KIN:
            yield from self._groups_of(self._chiefs_above, self._foes, STRANGERS)

    def repeats(self) -> Iterator[list[Creature]]:
        """Those that were passed over, for when there is nothing else. The least like what was found come first."""
        while left := [each for each in self._passed_over if each not in self._made]:
            yield self._make(min(left, key=lambda each: (likeness(_names(each), self._in_the_running), -len(each))))

    def _without_copies(self, foes: list[FoeProfile]) -> list[FoeProfile]:
        """Of a stat block and its scaled copies, the fixed one, or else the nearest to the party's tier."""
        nearest_last = sorted(foes, key=lambda each: (each.tier <= self._tier, -abs(each.tier - self._tier)))
        tiers = {each.original: each.tier for each in [*nearest_last, *self._fixed]}
        return [each for each in foes if each.tier == tiers[each.original]]

    def _groups_of(
        self, firsts: list[FoeProfile], foes: list[FoeProfile], least_kinship: int
    ) -> Iterator[list[Creature]]:
        for kinds in range(_MOST_KINDS, 0, -1):
            repeats = 0
            while firsts and repeats < _TRIES:
                group = sorted(self._group(firsts, foes, kinds, least_kinship), key=_rank, reverse=True)
                self._uses.update(group)
                if group in self._made or not group:
                    repeats += 1
                elif is_a_repeat(_names(group), self._in_the_running):
                    repeats += 1
                    self._passed_over.append(group)
                else:
                    yield self._make(group)

    def _make(self, group: list[FoeProfile]) -> list[Creature]:
        self._made.append(group)
        self._in_the_running.append(_names(group))
        self._sorts_used.update(group[0].sorts)
        return [each.creature for each in group]

    def _group(
        self, firsts: list[FoeProfile], foes: list[FoeProfile], kinds: int, least_kinship: int
    ) -> list[FoeProfile]:
        if self._fixed:
            first = self._company(self._fixed, firsts, 1, least_kinship)
            if any(max(map(each.kinship, self._fixed)) < CLOSE_KIN for each in first):
                least_kinship = CLOSE_KIN
            return first + self._company([*self._fixed, *first], foes, kinds - len(self._fixed) - 1, least_kinship)
        appeal = {each: self._appeal(each) - sum(self._sorts_used[sort] for sort in each.sorts) / 2 for each in firsts}
        bosses = sorted(firsts, key=lambda each: self._uses[each] - appeal[each])[:_TRIES]
        groups = [[boss, *self._company([boss], foes, kinds - 1, least_kinship)] for boss in bosses]
        return max(groups, key=lambda group: appeal[group[0]] + sum(map(group[0].kinship, group[1:3])) / 2)

    def _company(
        self, first: list[FoeProfile], foes: list[FoeProfile], room: int, least_kinship: int
    ) -> list[FoeProfile]:
        """Only one may join who is nobody's close kin, so that a fight is of two parties at most."""
        group = list(first)
        kinship = {each: max(map(each.kinship, first)) for each in foes}
        for _ in range(room):
            welcome = [each for each in foes if kinship[each] >= least_kinship and self._may_join(each, group)]
            if not welcome:
                break
            chosen = max(welcome, key=lambda each: self._appeal(each) + _suits(each, group, kinship[each]))
            if kinship[chosen] < CLOSE_KIN:
                least_kinship = CLOSE_KIN
            group.append(chosen)
            kinship = {each: max(kinship[each], each.kinship(chosen)) for each in foes}
        return group[len(first) :]

    def _may_join(self, foe: FoeProfile, group: list[FoeProfile]) -> bool:
        """Chiefs are of the fight's highest tier, and a crew is of that or the one below."""
        highest = max(each.tier for each in group)
        has_a_chief = any(each.role in CHIEFS for each in group)
        may_take_over = self._fixed and (foe.role in CHIEFS or not has_a_chief)
        if foe.tier > highest and not may_take_over:
            return False
        if foe.tier < min(highest, self._tier) - (0 if foe.role in CHIEFS else 1):
            return False
        return not any(map(foe.clashes_with, group))

    def _appeal(self, foe: FoeProfile) -> float:
        """The greater the fight, the more a strong foe is wanted, though none who is worth more than all of it."""
        score = self._random.random() + 2 * self._fit.get(foe, 0) - 3 * abs(foe.tier - self._tier) - self._uses[foe]
        if worth(foe.role) > self.points:
            return score - 2
        return score + (worth(foe.role) + 5 * foe.hurts_several) * self.points / 100


def is_a_foe(creature: Creature) -> bool:
    return creature.adversary and not creature.environment and can_fight(creature)


def _fitting(foes: list[FoeProfile], theme: set[str]) -> dict[FoeProfile, int]:
    """Those that fit the theme, and how well. To mention a sort is not enough, if some are of that sort."""
    total = Counter[FoeProfile]()
    for word in sorted(theme):
        fits = {each: themes.fit(each.creature, word) for each in foes}
        least = themes.IS if themes.sort_called(word) and themes.IS in fits.values() else themes.MENTIONS
        total.update({each: fit for each, fit in fits.items() if fit >= least})
    return total


def _suits(foe: FoeProfile, group: list[FoeProfile], kinship: int) -> float:
    """Kin, in a new role. Among strangers, those who would fight for anyone."""
    score = 2.0 * kinship
    if kinship == STRANGERS and foe.sorts & themes.listed_as("hirelings"):
        score += 1.5
    if foe.role in CHIEFS:
        score -= sum(each.role in CHIEFS for each in group)
    return score - 2 * any(each.role == foe.role for each in group)


def _names(group: list[FoeProfile]) -> set[str]:
    return {each.creature.name for each in group}


def _rank(foe: FoeProfile) -> tuple[int, float, str]:
    return foe.tier, worth(foe.role), foe.creature.name
