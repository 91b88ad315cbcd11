"""What a fighter could do on its turn, with what each choice is worth and what it takes."""

from collections.abc import Container, Hashable
from typing import cast

from woundmark.odds.forecasting.harm import Scales, Use, Worth
from woundmark.odds.forecasting.unattended import kind_of, label, reach_of
from woundmark.rules import Creature
from woundmark.rules.combat.declaring import lacks_spellcast
from woundmark.rules.combat.fight import Fight
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.options import decided
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.model.amounts import is_steady, terms
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import REROLLS, Change, Choice, Give, Part, Start, Summon, Test
from woundmark.rules.model.values import TrackName
from woundmark.text import fold

MOST_SPENT = 2  # of a variable price


class Gambit:
    """One way to use a part of an ability: with one of its options, if it has any."""

    def __init__(self, fight: Fight, scales: Scales, power: Power, option: str | None = None) -> None:
        self.scales, self.whole, self.option = scales, power, option
        part, price = power.part, power.part.price
        self.power = power if option is None else decided(fight, power, option, power.owner)
        self.spent = MOST_SPENT if price.variable else 3 if price.die else 1
        self.use = Use(power.name, power.place, option, self.spent)
        times = self.spent if price.variable else 1
        self.stress, self.hope, self.fear = price.stress * times, price.hope * times, price.fear * times
        self.is_free = not (price or part.uses)
        self.is_limited = bool(part.uses or price.armor or price.hp or price.tokens or price.die)
        self.aims, self.harms, self.reach = self.power.aims, self.power.harms, reach_of(power)
        self.eyes: list[Test] = [test for test in part.tests if test.kind in ("eyes", "within")]
        self.is_tested = len(self.eyes) < len(part.tests)
        effects, plan = self.power.part.effects, plan_of(self.power)
        self.as_group, self.label = plan.as_group, label(power)
        self.rerolls, self.steps_in = not REROLLS.isdisjoint(self.power.stats), "takes the hit" in self.power.stats
        # The table has one `--option` for a command: for a choice, or to tell an ability's parts apart.
        kin = [each for each in power.kit.powers if each.name == power.name and not each.is_an_end]
        kin = [
            each for each in kin if (each.part.kind == "boost" if part.kind == "boost" else each.part.kind != "passive")
        ]
        self.is_standard = power.origin == "standard"
        self.has_kin = len(kin) > 1 and not self.is_standard
        self.is_shadowed = any(each.place < power.place and not each.part.tests for each in kin)
        self.rolls = plan.is_action_roll
        # What it would add nothing to: a condition that is there, a countdown that runs, a track with little marked.
        plain = not (plan.damages or plan.chooses)
        self.gives = [(e.who, fold(e.name)) for e in effects if isinstance(e, Give) and plain and not e.tokens]
        # One of several forms is not traded for another.
        forms = [e for e in part.every_effect() if isinstance(e, Give) and e.who == "self" and option and plain]
        self.forms = [fold(each.name) for each in forms]
        self.starts = any(isinstance(effect, Start) for effect in effects)
        self.summons = [effect.name for effect in effects if isinstance(effect, Summon)]
        clears = [e for e in effects if isinstance(e, Change) and e.gain and e.reserve in ("hp", "stress", "armor")]
        self.clears = [(cast(TrackName, each.reserve), _least(each.amount)) for each in clears if not self.harms]
        self.heals = [each.who for each in clears if each.reserve == "hp" and not self.harms]
        choosy = part.tests or self.gives or self.forms or self.starts or self.summons or self.clears
        self.fits_all = self.harms and not choosy  # any enemy is a good target, at any time
        self._worth: dict[Hashable, Worth] = {}
        self._boosts: dict[Hashable, list[Gambit]] = {}

    def clashes(self, action: "Gambit", boosts: "list[Gambit]") -> bool:
        """The table can name each boost once in an action, with one option and one amount to spend."""
        if self.option and not action.is_standard:  # it would be read as the action's
            return True
        if self.has_kin and action.has_kin:
            return True
        for other in (action, *boosts):
            if (other is not action and other.use.name == self.use.name) or (self.spent > 1 and other.spent > 1):
                return True
            if (self.option and (other.option or other.has_kin)) or (self.has_kin and other.option):
                return True
        return False

    def worth(self, foe: Fighter | None = None, group: int = 1) -> Worth:
        key = (foe and kind_of(foe), group)
        if (found := self._worth.get(key)) is None:
            found = self._worth[key] = self.scales.worth(self.power, self.use, foe=foe, group=group)
        return found

    def boosts(self, arsenal: "Arsenal", foe: Fighter | None) -> "list[Gambit]":
        """Those that are worth their price with it, best first."""
        if (found := self._boosts.get(key := foe and foe.kit)) is None:
            plain, unasked = self.worth(foe).net, plan_of(self.power).unasked
            gains = [
                (self.scales.worth(self.power, self.use, foe=foe, boost=(each.whole, each.use)).net - plain, each)
                for each in arsenal.boosts
                if each.whole not in unasked and self.harms
            ]
            found = self._boosts[key] = [each for gain, each in sorted(gains, key=lambda pair: -pair[0]) if gain > 0.01]
        return found


class Arsenal:
    """The gambits of one fighter, with the stances and conditions that it has now."""

    def __init__(self, fight: Fight, scales: Scales, fighter: Fighter) -> None:
        kit = fighter.kit
        gambits = [
            Gambit(fight, scales, power, option)
            for power in kit.powers
            if power.part.kind in ("action", "boost", "reaction", "defense")
            and (power.origin != "standard" or power is kit.standard)
            and can_play(power.part, fighter.creature, fight.rules, scales.setup.summons)
            for option in _options(power)
        ]
        self.actions = [each for each in gambits if each.power.part.kind == "action"]
        self.standard = next((each for each in self.actions if each.whole is kit.standard), None)
        self.attacks = [each for each in self.actions if each.harms]
        saved = {each.whole for each in self.actions if each.heals and each.power.part.uses}  # for the wounded
        saved |= {each.whole for each in self.actions if each.power.part.per == "consumable"}
        unrolled = [each for each in self.actions if not (each.rolls or each.is_free or each.whole in saved)]
        bonuses = unrolled if scales.setup.turns == "spotlight" else []  # these take no turn
        self.supports = [each for each in self.actions if not each.harms and (each.heals or each in bonuses)]
        self.boosts = [each for each in gambits if each.power.part.kind == "boost" and each.reach.side != "allies"]
        self.boosts = [each for each in self.boosts if not each.is_shadowed]
        self.reactions = {each.use[:2]: each for each in reversed(gambits) if each.power.part.kind != "action"}
        self.is_minion = fighter.creature.minion > 0
        # A pack with no ability for it still attacks as a group, as the table can with `--group`.
        self.groups_freely = self.is_minion and not any(each.as_group for each in self.actions)
        nature = kit.nature
        self.turns = max((int(each.amount) for each in nature.get("actions", ())), default=1)
        self.toll = sum(int(each.amount) for each in nature.get("toll", ()))
        self.winds_up, self.is_helpless = "windup" in nature, "cannot act" in nature
        # What the tactics have worked out about it.
        self.ranked: dict[Hashable, list[tuple[Worth, Gambit]]] = {}
        self.urgency: dict[Hashable, float] = {}
        self.gain_by_fear: float | None = None
        self.steady = 0.0  # the harm that it can do in any action


def can_play(part: Part, owner: Creature, rules: Rules, summons: Container[str]) -> bool:
    """Not a spell with no Spellcast trait, a summons of something unknown, or what needs the table's word."""
    if lacks_spellcast(part, owner, rules):
        return False
    if "spent" in part.reads and not (part.price.variable or part.price.die):
        return False
    if part.kind == "reaction" and part.trigger is None:
        return False
    return all(fold(each.name) in summons for each in part.every_effect() if isinstance(each, Summon))


def _options(power: Power) -> list[str | None]:
    choice = next((each for each in power.part.effects if isinstance(each, Choice) and not each.by_die), None)
    return [str(number) for number in range(1, len(choice.options) + 1)] if choice else [None]


def _least(amount: str) -> int:
    """How much must be marked for a clearing not to be wasted."""
    return min(3, max(1, terms(amount)[0].dice.min)) if is_steady(amount) else 1
