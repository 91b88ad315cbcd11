"""The boosts that were named for a deed: which come into play, and paying for those."""

from woundmark.rules.combat.asking import passes
from woundmark.rules.combat.dodging import pay_for_success
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import pay
from woundmark.rules.model.parts import AIMING, DAMAGING, REROLLS

_BEFORE_THE_ROLL = AIMING - REROLLS


def is_boost(lent: Lent) -> bool:
    """A defense that forces a reroll is played as a boost of the attacker's roll."""
    return lent.power.part.kind == "boost" or not REROLLS.isdisjoint(lent.power.stats)


def changes_aim(lent: Lent) -> bool:
    return not _BEFORE_THE_ROLL.isdisjoint(lent.power.stats)


def applies(fight: Fight, lent: Lent, moment: Moment, *, rolled: bool = True) -> bool:
    """Before the roll, a test of its result counts as passed."""
    power, deed = lent.power, moment.deed
    if power.stats and not plan_of(deed.power).damages and power.stats <= DAMAGING:
        return False
    other = moment.target if power.owner.adversary == deed.actor.adversary else deed.actor
    for test in () if lent.anyway else power.part.tests:
        if test.kind == "type":
            if not plan_of(deed.power).deals(test):
                return False
        elif (rolled or test.kind != "result") and not passes(fight, test, power, other, moment):
            return False
    return True


def before_roll(fight: Fight, deed: Deed, moments: list[Moment]) -> None:
    """Those that change the roll count for the targets that they fit. Hope from the roll itself can pay for them."""
    for lent in deed.lent:
        if changes_aim(lent) and is_boost(lent):
            fitting = [moment for moment in moments if applies(fight, lent, moment, rolled=False)]
            for moment in fitting:
                moment.boosts += (lent,)
            price = lent.power.part.price
            if fitting and not price.on_success and price.hope <= lent.power.owner.hope:
                settle(fight, lent, fitting[0])


def after_roll(fight: Fight, deed: Deed, moments: list[Moment]) -> None:
    """The others come into play only if someone is hit."""
    for lent in deed.lent:
        if not is_boost(lent):
            continue
        if not (_is_in_play(lent, moments) or rerolls(lent)):
            for moment in moments:
                if moment.landed and applies(fight, lent, moment):
                    moment.boosts += (lent,)
        for moment in moments:
            if lent in moment.boosts:
                moment.riders += plan_of(lent.power).riders
                if moment.landed or not lent.power.part.price.on_success:
                    settle(fight, lent, moment)


def _is_in_play(lent: Lent, moments: list[Moment]) -> bool:
    for moment in moments:  # noqa: SIM110 - quicker than `any`
        if lent in moment.boosts:
            return True
    return False


def settle(fight: Fight, lent: Lent, moment: Moment) -> None:
    if not lent.paid:
        lent.paid = True
        if fight.log and not lent.power.part.price:
            fight.log.say(lent.power.owner, "boosted", feature=lent.power.name)
        even_on_a_miss = (changes_aim(lent) or rerolls(lent)) and not lent.power.part.price.on_success
        paying = pay if even_on_a_miss or lent.power.part.kind != "boost" else pay_for_success
        paying(fight, lent.power, lent.spent, moment)


def rerolls(lent: Lent) -> bool:
    return "reroll" in lent.power.stats
