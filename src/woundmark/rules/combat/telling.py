"""What the recorder is told of a roll."""

from woundmark.rules.combat.fight import Deed, Moment
from woundmark.rules.combat.plans import Plan
from woundmark.rules.combat.record import Recorder
from woundmark.rules.model.game import Rules
from woundmark.rules.model.hits import Check
from woundmark.rules.model.steps import step


def say_edge(log: Recorder, deed: Deed, plan: Plan) -> None:
    for penalty in plan.hindered:
        log.say(deed.actor, "debility", aspect=penalty.debility)
    if edge := plan.aim.edge + deed.action.advantage:
        log.say(deed.actor, "advantage" if edge > 0 else "disadvantage")


def say_roll(log: Recorder, deed: Deed, check: Check, modifier: int) -> None:
    actor, roll, faces = deed.actor, deed.power.part.roll, ", ".join(map(str, check.faces))
    reaction, total = "reactions" in deed.power.tags, "" if check.is_only_called else str(check.total)
    if check.faces and "attacks" in deed.power.tags:
        log.say(actor, "to_hit", faces=faces, modifier=modifier, total=check.total)
    elif "attacks" in deed.power.tags:
        log.say(actor, "called", total=total)
    else:
        what = f"{roll.trait.title() if roll else ''} {'reaction' * reaction}".strip()
        log.say(actor, "check", what=what, total=total, how=faces and f"{faces}, {modifier:+}")
    if check.critical:
        log.say(actor, "critical")
    elif (check.hope or check.fear) and not reaction:
        log.say(actor, "with_hope" if check.hope else "with_fear")


def tell_verdicts(rules: Rules, moments: list[Moment], against: list[int]) -> None:
    """Each is told along with what then happens to its target."""
    first = moments[0].check
    for moment, evasion in zip(moments, against, strict=True):
        target, check = moment.target, moment.check
        if "attacks" in moment.tags and target.is_in("vulnerable") != target.is_in("hidden"):
            moment.told += (step("exposed" if target.is_in("vulnerable") else "concealed"),)
        facts: dict[str, int | str] = {"against": f"{rules.evasion_word(target.creature)} {evasion}"}
        if check and first and check.total != first.total:
            facts["total"] = check.total
        moment.told += (step("hits" if moment.landed else "misses", **facts),)
