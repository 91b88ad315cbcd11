"""What each side chooses. The docs state all of this as the forecast's model."""

from collections.abc import Callable
from math import inf

from woundmark.odds.forecasting.gambits import Arsenal, Gambit
from woundmark.odds.forecasting.harm import Scales, Worth
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.unattended import Automatic, catches, kind_name, label, pack_of
from woundmark.rules.combat.fight import Deed, Fight, Heard, Lent, Moment, in_reach
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.intent import unmet
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.tracks import left_of
from woundmark.rules.model.parts import Test

STYLES = ("gentle", "standard", "ruthless")
STANDARD_FEAR, BOSS_FEAR = 4, 8
WOUNDED = 2  # the HP at which an ally is healed or shielded
# A gambit, its targets, how many strike as one, and what it is worth.
Plan = tuple[Gambit, list[Fighter], int, Worth]


class Tactics(Automatic):
    """`party` and `foes` are those who stand. Whoever plays the turns keeps them and `fight` up to date."""

    fight: Fight
    party: list[Fighter]
    foes: list[Fighter]
    random: Callable[[], float]

    def __init__(self, scales: Scales, style: str, focus: bool, boss: bool) -> None:
        self.scales, self.is_gentle, self.focus = scales, style == "gentle", focus
        self.budget = {"gentle": 0, "standard": BOSS_FEAR if boss else STANDARD_FEAR}.get(style, 10**9)
        self.tally = Tally()
        self.spent = 0  # Fear, in this fight
        self.reserved = 0  # Fear that is promised for an extra action
        self.extra: list[tuple[int, int, bool]] = []  # actions owed: whose gift, to how many allies, if for half
        self.depth = 0  # of extra actions
        self.lucky = False  # whether what needs eyes holds for a defense, in this action

    def arsenal(self, fighter: Fighter) -> Arsenal:
        found: Arsenal | None = fighter.kit.memo.get(Arsenal)
        if found is None:
            found = fighter.kit.memo[Arsenal] = Arsenal(self.fight, self.scales, fighter)
        return found

    # A turn.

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
            if gambit.is_plain and gambit.harms:
                return gambit, self.party, size, worth
            if self.can_pay(foe, gambit) and (fitting := self._fitting(foe, gambit)):
                return gambit, fitting, size, worth
        return None

    def for_character(self, hero: Fighter, arsenal: Arsenal) -> Plan | None:
        """The most harmful action against the foe whose harm is greatest for the attacks that it takes to drop."""
        mark, best = self.foes[0], -1.0
        for foe in self.foes if len(self.foes) > 1 else ():
            if (urge := (arsenal.urgency.get(foe.kit) or self._urgency(arsenal, foe)) / foe.hp) > best:
                mark, best = foe, urge
        for worth, gambit in self._ranked(arsenal, mark, 1, len(self.foes)):
            fitting = self.foes if gambit.is_plain else self.can_pay(hero, gambit) and self._fitting(hero, gambit)
            if fitting and mark in fitting:
                count = catches(gambit.reach, len(fitting))
                return (
                    gambit,
                    [mark] if count == 1 else [mark, *(f for f in fitting if f is not mark)][:count],
                    1,
                    worth,
                )
        return None

    def support(self, hero: Fighter, arsenal: Arsenal) -> Plan | None:
        """Healing for whoever has 2 HP or fewer, or else something that needs no roll and is worth its price."""
        for gambit in arsenal.supports:
            if not self.can_pay(hero, gambit):
                continue
            if gambit.heals:
                hurt = [each for each in (self.party if gambit.heals != ["self"] else [hero]) if each.hp <= WOUNDED]
                hurt = [each for each in hurt if each.hp < each.creature.hp.max]
            else:
                hurt = [] if gambit.rolls or gambit.is_free or self.scales.setup.turns == "rounds" else self.party
            if hurt and (fitting := self._fitting(hero, gambit)):
                worth, chosen = gambit.worth(), [each for each in fitting if each in hurt] if gambit.aims else fitting
                if chosen and worth.net > 0:
                    chosen = sorted(chosen, key=lambda each: each.hp)[: catches(gambit.reach, len(chosen))]
                    return gambit, chosen, 1, worth
        return None

    def aimed(self, gambit: Gambit, fitting: list[Fighter]) -> list[Fighter]:
        """An adversary's targets: the first, or any at random."""
        if (count := catches(gambit.reach, len(fitting))) == len(fitting) or self.focus:
            return fitting[:count]
        if count == 1:
            return [fitting[int(self.random() * len(fitting))]]
        return sorted(fitting, key=lambda _: self.random())[:count]

    def boosts(self, actor: Fighter, arsenal: Arsenal, gambit: Gambit, targets: list[Fighter]) -> list[Gambit]:
        chosen: list[Gambit] = []
        stress, hope, fear = gambit.stress, gambit.hope, gambit.fear
        deed = Deed(actor, gambit.power)
        for boost in gambit.boosts(arsenal, None if actor.adversary else targets[0]):
            if not self.can_pay(actor, boost, stress, hope, fear) or boost.clashes(gambit, chosen):
                continue
            if boost.is_tested and unmet(self.fight, boost.power, deed, targets[0]):
                continue
            if not boost.eyes or self._hold(boost.eyes, actor, plan_of(gambit.power).range, or_by_luck=True):
                chosen.append(boost)
                stress, hope, fear = stress + boost.stress, hope + boost.hope, fear + boost.fear
        return chosen

    def can_pay(self, who: Fighter, gambit: Gambit, stress: int = 0, hope: int = 0, fear: int = 0) -> bool:
        """With these promised already. A character keeps their last Stress, and an adversary does not."""
        if gambit.is_free:
            return True
        if gambit.stress and (
            who.stress - stress - gambit.stress < (not who.adversary) or (who.adversary and self.is_gentle)
        ):
            return False
        if gambit.hope + hope > who.hope or (gambit.fear and gambit.fear + fear > self.fear_to_spend):
            return False
        if not gambit.is_limited:
            return True
        power = gambit.power
        return not (power.part.price.hp or why_not(power, least_spent(power) if power.part.price.die else gambit.spent))

    @property
    def fear_to_spend(self) -> int:
        held, allowed = self.fight.fear, self.budget - self.spent
        return (held if held < allowed else allowed) - self.reserved

    def best_use_of_fear(self) -> float:
        """The most that one Fear adds to what a standing adversary does anyway."""
        best = 0.0
        for foe in self.foes:
            arsenal = self.arsenal(foe)
            if (gain := arsenal.gain_by_fear) is None:
                free = max((each.worth().harm for each in arsenal.actions if not each.fear), default=0.0)
                gains = [(each.worth().harm - free) / each.fear for each in arsenal.actions if each.fear]
                gain = arsenal.gain_by_fear = max([*gains, free / arsenal.toll if arsenal.toll else 0.0])
            best = max(best, gain)
        return best

    # What the interpreter asks.

    def sees(self, test: Test, power: Power, moment: Moment) -> bool:
        if test.kind == "eyes" and power.part.kind == "defense" and test.words:
            return self.lucky
        return super().sees(test, power, moment)

    def spare(self, fight: Fight, fighter: Fighter) -> tuple[int, int]:
        if fighter.adversary:
            return 0 if self.is_gentle else fighter.stress, self.fear_to_spend
        return fighter.stress, fighter.hope

    def offer(self, fight: Fight, heard: Heard) -> list[Fighter] | None:
        power, other = heard.power, heard.other
        owner, part = power.owner, power.part
        gambit = self.arsenal(owner).reactions.get((power.name, power.place))
        if gambit is None or not self.can_pay(owner, gambit):
            return None
        if (part.optional or part.price) and ((owner.adversary and self.is_gentle) or gambit.worth().net <= 0):
            return None
        if not self._hold(gambit.eyes, owner, heard.moment.range):
            return None
        if not power.aims:
            useless = gambit.clears and not self._has_marked(owner, gambit)
            targets = [] if useless else [owner if part.reach.side == "self" else other or owner]
        elif part.reach.most == 1 and other is not None and (other.adversary != owner.adversary) == power.harms:
            targets = [other] if other.hp or not power.harms else []
        else:
            side = [each for each in fight.side(owner.adversary != power.harms) if each is not owner]
            targets = self.aimed(gambit, side) if side else []
        if targets:
            self.tally.used.add(label(power))
        return targets or None

    def minds(self, power: Power, moment: Moment) -> bool:
        """An ally steps in for someone who is badly hurt, and takes a hit only for someone weaker."""
        owner, target = power.owner, moment.target
        if target.hp > WOUNDED + 1:
            return False
        gambit = self.arsenal(owner).reactions.get((power.name, power.place))
        if gambit is None or gambit.rerolls or (gambit.steps_in and owner.hp <= target.hp + 1):
            return False
        return self.can_pay(owner, gambit)

    def aid(self, fight: Fight, power: Power, moment: Moment) -> Lent | None:
        return Lent(power, least_spent(power), target=moment.target)

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        self.extra.append((owner.id, allies, half))

    def paid(self, power: Power, spent: int) -> None:
        price = power.part.price
        self.spent += price.fear * (spent if price.variable else 1)
        self.tally.used.add(label(power))

    def lost(self, fighter: Fighter, hp: int, moment: Moment) -> None:
        if not fighter.adversary:
            harm, name = self.tally.harm, label(moment.deed.power)
            harm[name] = harm.get(name, 0) + hp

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

    def _has_marked(self, who: Fighter, gambit: Gambit) -> bool:
        boxes = ((left_of(who, track), least) for track, least in gambit.clears)
        return any(most - left >= least for (left, most), least in boxes)

    def _hold(self, tests: list[Test], owner: Fighter, range: str, *, or_by_luck: bool = False) -> bool:
        return all(self._holds(test, owner, range, or_by_luck) for test in tests)

    def _holds(self, test: Test, owner: Fighter, range: str, or_by_luck: bool) -> bool:
        """In place of eyes."""
        if test.kind == "within":
            return in_reach(test, range) != test.negated or (or_by_luck and self.random() < 0.5)
        if not test.words:
            return (len(self.foes if owner.adversary else self.party) > 1) != test.negated
        return self.random() < 0.5
