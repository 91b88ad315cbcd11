"""What each side will pay, and what it answers when the rules ask in the middle of an action."""

from collections.abc import Callable

from woundmark.odds.forecasting.gambits import Arsenal, Gambit
from woundmark.odds.forecasting.harm import Scales
from woundmark.odds.forecasting.tally import Tally
from woundmark.odds.forecasting.unattended import Automatic, catches, label
from woundmark.rules.combat.fight import Fight, Heard, Lent, Moment, in_reach
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.tracks import marked_on
from woundmark.rules.model.parts import Test

STYLES = ("gentle", "standard", "ruthless")
STANDARD_FEAR, BOSS_FEAR = 4, 8
WOUNDED = 2  # the HP at which an ally is healed or shielded


class Answers(Automatic):
    """`party` and `foes` are those who stand. Whoever plays the turns keeps them and `fight` up to date."""

    aids_up_to = WOUNDED + 1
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

    def aimed(self, gambit: Gambit, fitting: list[Fighter]) -> list[Fighter]:
        """An adversary's targets: the first, or any at random."""
        if (count := catches(gambit.reach, len(fitting))) == len(fitting) or self.focus:
            return fitting[:count]
        if count == 1:
            return [fitting[int(self.random() * len(fitting))]]
        return sorted(fitting, key=lambda _: self.random())[:count]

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
        elif (
            part.reach.most == 1
            and other is not None
            and other is not owner
            and (other.adversary != owner.adversary) == power.harms
        ):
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
        if target.hp > self.aids_up_to:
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

    def _has_marked(self, who: Fighter, gambit: Gambit) -> bool:
        return any(marked_on(who, track) >= least for track, least in gambit.clears)

    def _hold(self, tests: list[Test], owner: Fighter, range: str, *, or_by_luck: bool = False) -> bool:
        return all(self._holds(test, owner, range, or_by_luck) for test in tests)

    def _holds(self, test: Test, owner: Fighter, range: str, or_by_luck: bool) -> bool:
        """In place of eyes."""
        if test.kind == "within":
            return in_reach(test, range) != test.negated or (or_by_luck and self.random() < 0.5)
        if not test.words:
            return (len(self.foes if owner.adversary else self.party) > 1) != test.negated
        return self.random() < 0.5
