"""Telling reactions that something has happened. They are played once the action is over."""

from woundmark.rules.combat.asking import passes, rolls_dice
from woundmark.rules.combat.fight import Fight, Heard, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.ability import Condition

_TIME = ("rests", "takes a long rest", "starts a session", "ends a scene")


def announce(fight: Fight, happening: str, subject: Fighter, other: Fighter | None, moment: Moment) -> None:
    """It happened to `subject`, or was done by it. `other` is the other party, if that is known."""
    for power in subject.kit.ears.get(happening, ()):
        _hear(fight, power, other, moment)
    for watcher in fight.watchers.get(happening, ()):
        if watcher is subject or not watcher.present or (watcher.creature.benched and watcher is not other):
            continue
        for power in watcher.kit.eyes.get(happening, ()):
            if _concerns(power, subject, other):
                _hear(fight, power, _target(power, subject, other), moment)


def suggest(fight: Fight, happening: str, subject: Fighter, moment: Moment) -> None:
    """It may have happened, so its owner's abilities are offered, and nothing plays or ends by itself."""
    for power in subject.kit.ears.get(happening, ()):
        if power.origin is not None:
            _hear(fight, power, None, moment, doubtful=True)


def can_react(power: Power) -> bool:
    """A defeated creature can use only what its defeat triggers. Its conditions and the passing of time go on."""
    owner, trigger = power.owner, power.part.trigger
    if owner.status == "standing" or (isinstance(power.holder, Condition) and not power.part.damage):
        return owner.present
    return trigger is not None and (
        trigger.happening in _TIME or (trigger.happening, trigger.subject) == ("falls", "it")
    )


def _concerns(power: Power, subject: Fighter, other: Fighter | None) -> bool:
    assert power.part.trigger
    watcher, whose = power.owner, power.part.trigger.subject
    if isinstance(power.holder, Condition):
        if whose == "its source":
            return power.holder.source == subject.id
    elif watcher.creature.hidden and watcher is not other:
        return False
    return whose == "anyone" or whose == ("an ally" if subject.adversary == watcher.adversary else "an enemy")


def _target(power: Power, subject: Fighter, other: Fighter | None) -> Fighter | None:
    """Whichever party is on the side that it acts on. What heeds `anyone` means the subject, or leaves it open."""
    assert power.part.trigger
    if (subject.adversary == power.owner.adversary) == (power.aims and not power.harms):
        return subject
    return None if power.aims and power.part.trigger.subject == "anyone" else other


def _hear(fight: Fight, power: Power, other: Fighter | None, moment: Moment, doubtful: bool = False) -> None:
    deed, part = moment.deed, power.part
    itself = deed.actor is power.owner and (deed.power.name, deed.power.place) == (power.name, power.place)
    if (itself and deed.power.origin == power.origin) or not can_react(power):
        return
    if power.origin is None and (power.owner.id, power.name) in deed.given:
        return
    for test in part.tests:
        # A die is rolled when the reaction is played, so that it comes after those of the action.
        if not (test.kind == "compare" and rolls_dice(test)) and not passes(fight, test, power, other, moment):
            return
    again = False
    if part.trigger and part.trigger.happening == "hits":
        again = (key := f"{power.owner.id} {power.name} {power.place}") in deed.done
        if again and (not power.aims or part.price or part.uses or part.reach.most != 1):
            return
        deed.done += (key,)
    fight.pending.append(Heard(power, other, moment, again, doubtful))
