"""The boosts and defenses that the table names for a deed, before its roll or after."""

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.combat.cast import holder_of, named, powers_of
from woundmark.rules.combat.fight import Deed, Fight, Lent
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.intent import spent_on, unmet
from woundmark.rules.combat.options import decided, numbered
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.model.parts import Test


def lend(fight: Fight, deed: Deed, targets: list[Fighter]) -> None:
    deed.lent = tuple(_boosts(fight, deed, targets))
    _lend_aids(fight, deed, targets[0])


def _boosts(fight: Fight, deed: Deed, targets: list[Fighter]) -> list[Lent]:
    """Those that were named with the deed."""
    action, found, stress = deed.action, list[Lent](), _stress(deed.power, deed.spent)
    for name in action.boosts:
        if (power := _boost(fight, deed, name, targets)) is None:
            continue
        if any((lent.power.name, lent.power.place) == (power.name, power.place) for lent in found):
            raise BadInput(f"{power.name} is named twice.")
        spent = spent_on(power, action.spend)
        if not action.anyway and (refusal := why_not(power, spent, stress)):
            raise NotAllowed(refusal, needs="anyway")
        stress += _stress(power, spent)
        found.append(Lent(decided(fight, power, action.option, targets[0]), spent, anyway=action.anyway))
    return found


def _boost(fight: Fight, deed: Deed, name: str, targets: list[Fighter]) -> Power | None:
    """The part that a name means, or None if that applies by itself."""
    action, holder = deed.action, holder_of(deed.actor, name)
    if not (boosts := [power for power in powers_of(deed.actor, holder) if power.part.kind == "boost"]):
        is_used = any(part.kind == "action" or part.price or part.optional or part.uses for part in holder.parts)
        why = ": use it on its own" if is_used else ": it applies by itself" * bool(holder.parts)
        raise NotAllowed(f"{holder.name} is not a boost{why}.")
    if holder.name in deed.actor.off:
        raise NotAllowed(f"{deed.actor.name}'s {holder.name} is switched off.")
    fitting = [p for p in boosts if action.anyway or not all(unmet(fight, p, deed, each) for each in targets)]
    if not fitting and (test := unmet(fight, boosts[0], deed, targets[0])):
        raise refusal_of(boosts[0], test, targets[0])
    fitting = [p for p in fitting if p not in plan_of(deed.power).unasked and p.part.reach.side != "allies"]
    if (option := action.option or "").isdecimal() and fitting[1:] and not any(p.part.takes_option for p in fitting):
        return fitting[numbered(option, len(fitting))]
    return min(fitting, key=lambda power: bool(why_not(power, action.spend or least_spent(power))), default=None)


def _stress(power: Power, spent: int) -> int:
    return power.part.price.stress * (spent if power.part.price.variable else 1)


def _lend_aids(fight: Fight, deed: Deed, target: Fighter) -> None:
    """What was remembered afterwards. A boost is for the actor, a Tag Team's partner, or else a reaction roll."""
    for aid in deed.action.aids:
        user, whom = named(fight, aid.user), named(fight, aid.target)
        power = next((p for p in powers_of(user, holder_of(user, aid.ability)) if p.place == aid.part), None)
        if power is None:
            raise NotAllowed(f"{user.name} did not have {aid.ability} when that was rolled.")
        lent = Lent(decided(fight, power, aid.option, target), aid.spend or 0, aid, whom, aid.anyway)
        if power.part.kind == "boost" and deed.partner and whom is deed.partner.actor:
            deed.partner.lent += (lent,)
        elif power.part.kind == "boost" and whom is not deed.actor:
            deed.saving += (lent,)
        else:
            deed.lent += (lent,)


def refusal_of(power: Power, test: Test, target: Fighter) -> NotAllowed:
    owner, words = power.owner.name, " or ".join(test.words)
    need = {
        "has": f"{owner} {'not ' * test.negated}to be {words}",
        "target has": f"a target who is {'not ' * test.negated}{words}",
        "gave": f"a target who is {'not ' * test.negated}{owner}'s {words}",
        "which": f"a roll that is {'not ' * test.negated}of this sort: {words.replace('this', 'its own')}",
    }.get(test.kind, f"{'anything but ' * test.negated}{' '.join(test.words)}")
    whom = f" for {target.name}" if power.aims else ""
    return NotAllowed(f"{power.name} needs {need}, and that does not hold{whom}.", needs="anyway")
