"""Whether a reaction that has been triggered still can play, and whether it plays by itself."""

from woundmark.errors import NotFound
from woundmark.rules.combat.asking import needs_eyes, reads_target
from woundmark.rules.combat.fight import Fight, Heard
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.triggers import can_react
from woundmark.rules.model.parts import FAR


def is_ready(power: Power) -> bool:
    """Whether its owner still has it, and could pay for it."""
    kit = power.owner.kit
    in_force = kit is power.kit or any(each.part is power.part and each.name == power.name for each in kit.powers)
    return in_force and can_react(power) and not why_not(power, least_spent(power))


def own_targets(fight: Fight, heard: Heard) -> list[Fighter] | None:
    """Whom it plays on by itself, or None if it has a price, is optional, or needs the table's eyes."""
    power, other = heard.power, heard.other
    part, owner = power.part, power.owner
    if (asks := power.kit.memo.get(power)) is None:
        asks = power.kit.memo[power] = _always_asks(power)
    is_wanted = power in heard.moment.wanted
    if (asks or heard.doubtful) and not is_wanted:
        return None
    if heard.moment.vague and any(test.kind == "which" or reads_target(test) for test in part.tests):
        return None
    if not power.aims:
        return [owner if part.reach.side == "self" else other or owner]
    if part.reach.most == 0:
        return [each for each in fight.side(owner.adversary != power.harms, owner) if each is not owner]
    if other is None or (part.reach.side == "allies" and (other.adversary != owner.adversary or other is owner)):
        return None
    return [other] if other.present and (other.hp or not (power.harms or other.creature.environment)) else []


def can_summon(fight: Fight, power: Power) -> bool:
    """A reaction whose creature is missing is named, and the action that triggered it stands."""
    for name in plan_of(power).summons:
        try:
            fight.from_library(name)
        except NotFound:
            if fight.log:
                fight.log.say(power.owner, "no_summons", feature=power.name, creature=name)
            return False
    return True


def _always_asks(power: Power) -> bool:
    part, reach = power.part, power.part.reach
    surely_reaches = reach.most <= 1 and not reach.shaped and reach.range in ("", *FAR)
    return bool(
        part.price
        or part.optional
        or part.takes_option
        or (power.aims and not surely_reaches)
        or (part.trigger and part.trigger.happening == "ends its countdown")
        or any(map(needs_eyes, part.tests))
    )
