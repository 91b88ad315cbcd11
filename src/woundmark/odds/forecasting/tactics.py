"""What each side does with its turn. The docs state all of this as the forecast's model."""

from math import inf

from woundmark.odds.forecasting.answers import WOUNDED, Answers
from woundmark.odds.forecasting.gambits import Arsenal, Gambit
from woundmark.odds.forecasting.harm import Worth
from woundmark.odds.forecasting.unattended import catches, kind_name, pack_of
from woundmark.rules.combat.fight import Deed
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.intent import unmet
from woundmark.rules.combat.plans import plan_of

# A gambit, its targets, how many strike as one, and what it is worth.
Plan = tuple[Gambit, list[Fighter], int, Worth]


class Tactics(Answers):
    def for_adversary(self, foe: Fighter, arsenal: Arsenal, above: float = -inf) -> Plan | None:
        """What does the most harm for its price, if that is worth more than `above`."""
        if arsenal.is_helpless:
            return None
        group = len(pack_of(self.fight, foe)) if arsenal.is_minion else 1
        for worth, gambit in self._ranked(arsenal, None, group, len(self.party)):
            if worth.net <= above:
                break
            if self.depth and not gambit.harms:  # an extra action is an attack
                continue
            size = group if gambit.as_group or (arsenal.groups_freely and gambit is arsenal.standard) else 1
            if self.can_pay(foe, gambit) and (fitting := self.party if gambit.fits_all else self._fitting(foe, gambit)):
                return gambit, fitting, size, worth
        return None

    def for_character(self, hero: Fighter, arsenal: Arsenal) -> Plan | None:
        """The most harmful action against the foe whose harm is greatest for the attacks that it takes to drop."""
        mark, best = self.foes[0], -1.0
        for foe in self.foes if len(self.foes) > 1 else ():
            if (urge := (arsenal.urgency.get(foe.kit) or self._urgency(arsenal, foe)) / foe.hp) > best:
                mark, best = foe, urge
        for worth, gambit in self._ranked(arsenal, mark, 1, len(self.foes)):
            fitting = self.can_pay(hero, gambit) and (self.foes if gambit.fits_all else self._fitting(hero, gambit))
            if fitting and mark in fitting:
                count = catches(gambit.reach, len(fitting))
                return gambit, [mark] if count == 1 else _led_by(mark, fitting)[:count], 1, worth
        return None

    def support(self, hero: Fighter, arsenal: Arsenal) -> Plan | None:
        """Healing for whoever has 2 HP or fewer, or else something that needs no roll and is worth its price."""
        for gambit in arsenal.supports:
            hurt = [hero] if gambit.heals == ["self"] else self.party
            if gambit.heals:
                hurt = [each for each in hurt if each.hp <= WOUNDED and each.hp < each.creature.hp.max]
            if hurt and self.can_pay(hero, gambit) and (worth := gambit.worth()).net > 0:
                fitting = self._fitting(hero, gambit)
                if chosen := [each for each in fitting if each in hurt] if gambit.aims else fitting:
                    chosen = sorted(chosen, key=lambda each: each.hp)[: catches(gambit.reach, len(chosen))]
                    return gambit, chosen, 1, worth
        return None

    def boosts(self, actor: Fighter, arsenal: Arsenal, gambit: Gambit, targets: list[Fighter]) -> list[Gambit]:
        chosen: list[Gambit] = []
        stress, hope, fear = gambit.stress, gambit.hope, gambit.fear
        for boost in gambit.boosts(arsenal, None if actor.adversary else targets[0]):
            if not self.can_pay(actor, boost, stress, hope, fear) or boost.clashes(gambit, chosen):
                continue
            if boost.is_tested and unmet(self.fight, boost.power, Deed(actor, gambit.power), targets[0]):
                continue
            if not boost.eyes or self._hold(boost.eyes, actor, plan_of(gambit.power).range, or_by_luck=True):
                chosen.append(boost)
                stress, hope, fear = stress + boost.stress, hope + boost.hope, fear + boost.fear
        return chosen

    def best_use_of_fear(self) -> float:
        """The most that one Fear adds: to an adversary's action, or as the best action after the free one."""
        best = first = second = 0.0
        for foe in self.foes:
            arsenal = self.arsenal(foe)
            if (gain := arsenal.gain_by_fear) is None:
                free = max((each.worth().harm for each in arsenal.actions if not each.fear), default=0.0)
                gains = [(each.worth().harm - free) / each.fear for each in arsenal.actions if each.fear]
                gain = arsenal.gain_by_fear = max([*gains, free / arsenal.toll if arsenal.toll else 0.0])
                plain = [each for each in arsenal.attacks if each.is_free and each.fits_all]
                arsenal.steady = max((each.worth().harm for each in plain), default=0.0)
            if gain > best:
                best = gain
            if (steady := arsenal.steady) > first:
                first, second = steady, steady if arsenal.turns > 1 else first
            elif steady > second:
                second = steady
        return best if best > second else second

    def _ranked(self, arsenal: Arsenal, foe: Fighter | None, group: int, standing: int) -> list[tuple[Worth, Gambit]]:
        """Best first. An area is worth less as there are fewer left to catch."""
        key = (foe and foe.kit, group, standing, self.is_gentle)
        if (found := arsenal.ranked.get(key)) is None:
            gambits = arsenal.attacks if foe else arsenal.actions
            if foe is None and self.is_gentle:
                gambits = [arsenal.standard] if arsenal.standard else [each for each in arsenal.attacks if each.is_free]
            found = []
            for gambit in gambits:
                size = group if gambit.as_group or (arsenal.groups_freely and gambit is arsenal.standard) else 1
                worth, tried = gambit.worth(foe, size), self.scales.standing(foe is not None)
                share = catches(gambit.reach, standing) / catches(gambit.reach, tried) if gambit.harms else 1
                share /= 1 + arsenal.winds_up
                found.append(
                    (Worth(worth.harm * share, worth.net + worth.harm * (share - 1), worth.hp * share), gambit)
                )
            found = [pair for pair in found if pair[1].harms or pair[0].net > 0]
            found = arsenal.ranked[key] = sorted(found, key=lambda pair: -pair[0].net)
        return found

    def _urgency(self, arsenal: Arsenal, foe: Fighter) -> float:
        """Its harm, times the HP that this character takes off it in an attack."""
        theirs = self.arsenal(foe)
        harm = max((each.worth().harm for each in theirs.actions if each.is_free or each.harms), default=0.0)
        dealt = max((each.worth(foe).hp for each in arsenal.attacks if each.reach.most == 1), default=1.0)
        found = arsenal.urgency[foe.kit] = (harm * theirs.turns + 0.01) * dealt or 1e-9
        return found

    def _fitting(self, actor: Fighter, gambit: Gambit) -> list[Fighter]:
        """Whom it could usefully be aimed at. One that takes no target gives its owner."""
        fight, power = self.fight, gambit.power
        if gambit.starts and any((each.name, each.owner) == (power.name, actor.id) for each in fight.countdowns):
            return []
        if gambit.forms and any(map(actor.is_in, gambit.forms)):
            return []
        for name in gambit.summons:
            if any(kind_name(foe) == fight.from_library(name).kind_name for foe in self.foes):
                return []
        if gambit.eyes and not self._hold(gambit.eyes, actor, ""):
            return []
        side = self.party if actor.adversary == gambit.harms else self.foes
        if power.is_for_another:
            side = [each for each in side if each is not actor]
        if gambit.aims and not (gambit.is_tested or gambit.gives or gambit.clears):
            return side
        deed, found = Deed(actor, power), []
        for each in side if gambit.aims else [actor]:
            if gambit.is_tested and unmet(fight, power, deed, each if gambit.aims else None):
                continue
            if gambit.gives and all((actor if who == "self" else each).is_in(name) for who, name in gambit.gives):
                continue
            if not gambit.clears or gambit.heals == ["allies"] or self._has_marked(each, gambit):
                found.append(each)
        return found


def _led_by(mark: Fighter, others: list[Fighter]) -> list[Fighter]:
    return [mark, *(each for each in others if each is not mark)]
