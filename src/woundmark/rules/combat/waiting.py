"""A waiting hit, between the value that a creature stores and the moment that the interpreter plays."""

from msgspec.structs import replace

from woundmark.rules.combat.actions import nobody
from woundmark.rules.combat.fight import FAILED, PASSED, Deed, Fight, Moment
from woundmark.rules.combat.fighter import Power
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.hits import Cause, Rider, Waiting
from woundmark.rules.model.parts import Part


def thaw(fight: Fight) -> None:
    """Hits from one action share it again, so that what happens once for it still does."""
    deeds: dict[tuple[int, int, str], Deed] = {}
    for fighter in fight.fighters:
        for waiting in fighter.creature.waiting:
            cause, tags = waiting.cause, frozenset(waiting.cause.tags)
            if (deed := deeds.get(key := (waiting.id, cause.actor, cause.ability))) is None:
                power = _power(fight, cause.actor, cause.ability)
                power.tags, power.place = tags, cause.part
                deed = Deed(power.owner, power, spent=cause.spent, own=False, id=waiting.id, hits=cause.hits)
                deed.receipts, deed.waited, deed.earlier = cause.receipts, True, waiting.action
                deeds[key] = deed
            deed.done += tuple(each for each in cause.done if each not in deed.done)
            moment = Moment(deed, fighter, tags, vague=not deed.actor.id, check=cause.check, margin=cause.margin)
            moment.landed = cause.margin is None or cause.margin >= 0  # a miss can deal damage too
            moment.success = moment.landed and ("attacks" in tags or cause.check is not None)
            moment.saved, moment.range = PASSED if cause.passed else FAILED, _range(deed.power)
            moment.riders = tuple((_power(fight, each.owner, each.ability), each.effect) for each in cause.riders)
            moment.hit, moment.amount = replace(waiting.hit, amount=0), waiting.hit.amount
            moment.damage, moment.chosen, moment.eased = waiting.damage, waiting.chosen, waiting.eased
            fighter.waiting.append(moment)


def frozen(moment: Moment) -> Waiting:
    assert moment.hit
    deed, cause = moment.deed, Cause(passed=moment.saved == PASSED)
    if deed.actor.id:
        cause = Cause(
            actor=deed.actor.id,
            ability=deed.power.name,
            part=deed.power.place,
            tags=tuple(sorted(moment.tags)),
            check=moment.check,
            margin=moment.margin,
            passed=cause.passed,
            spent=deed.spent,
            hits=deed.hits,
            riders=tuple(Rider(power.owner.id, power.name, effect) for power, effect in moment.riders),
            done=deed.done,
            receipts=deed.receipts,
        )
    hit = replace(moment.hit, amount=moment.amount)
    return Waiting(hit, deed.id, moment.damage, moment.chosen, cause, moment.eased, deed.earlier)


def _power(fight: Fight, id: int, name: str) -> Power:
    owner = fight.by_id(id) or nobody(fight)
    holder = next((power.holder for power in owner.kit.powers if power.name == name), None)
    return Power(owner.kit, holder or Ability(name or "Hit"), Part("action"))


def _range(dealer: Power) -> str:
    """That of the part which dealt the hit, if its owner still has it."""
    power = dealer.kit.power_at(dealer.name, dealer.place)
    return plan_of(power).range if power else ""
