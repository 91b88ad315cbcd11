"""What the recorder is told of a use, its roll and its hits. With no recorder, nothing is said."""

from typing import Final

from woundmark.rules.engine.compiled.roll_terms import ESCAPED, FAILED, PASSED
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.recorder import Recorder
from woundmark.rules.engine.state.use import Impact, IncomingHit, MoveUse
from woundmark.rules.model.hits import Check
from woundmark.rules.model.notes import speaks_of
from woundmark.rules.model.steps import Step, StepKind, step

SAVES: Final[dict[int, StepKind]] = {FAILED: "not_saved", PASSED: "saved", ESCAPED: "escaped"}


def say_use(fight: Fight, use: MoveUse, targets: list[Fighter]) -> None:
    if fight.log is None:
        return
    move = use.move
    named = [each.name for each in targets if each is not use.actor and not each.creature.is_secret]
    kind: StepKind = "takes_effect" if move.is_of_a_condition and move.part.trigger else "uses"
    fight.log.start()
    fight.log.say(use.actor, kind, feature=move.name, targets=", ".join(named) if move.compiled.aims else "")


def say_advantage(fight: Fight, use: MoveUse, against_each: list[int]) -> None:
    """That which does not depend on the target, unless something cancelled it against one."""
    if fight.log is None:
        return
    plan = plan_of(use.move)
    for aspect in plan.debilities:
        fight.log.say(use.actor, "debility", aspect=aspect)
    advantage = plan.roll_terms.advantage + use.declaration.advantage
    if all(advantage * each > 0 for each in against_each):
        kind: StepKind = "advantage" if advantage > 0 else "disadvantage"
        if abs(advantage) > 1 and not fight.rolls_to_hit:  # there each one counts
            fight.log.say(use.actor, kind, times=abs(advantage))
        else:
            fight.log.say(use.actor, kind)


def say_roll(fight: Fight, use: MoveUse, check: Check, bonus: int) -> None:
    log, actor = fight.log, use.actor
    if log is None:
        return
    plan = plan_of(use.move)
    faces = ", ".join([str(face) for face in check.faces])
    total = "" if check.is_only_called else str(check.total)
    if plan.is_attack and faces:
        log.say(actor, "to_hit", faces=faces, modifier=bonus, total=check.total)
    elif plan.is_attack:
        log.say(actor, "called", total=total)
    else:
        trait = use.move.trait.title()
        what = f"{trait} reaction".strip() if plan.is_reaction_roll else trait
        log.say(actor, "check", what=what, total=total, how=f"{faces}, {bonus:+}" if faces else "")
    _say_how_it_went(log, use, check)


def say_revised(fight: Fight, use: MoveUse, check: Check) -> None:
    if fight.log:
        fight.log.say(use.actor, "revised", total=check.total if check.total or check.faces else "")
        _say_how_it_went(fight.log, use, check)


def _say_how_it_went(log: Recorder, use: MoveUse, check: Check) -> None:
    if check.critical:
        log.say(use.actor, "critical")
    elif (check.hope or check.fear) and not plan_of(use.move).is_reaction_roll:
        log.say(use.actor, "with_hope" if check.hope else "with_fear")


def tell_condition(impact: Impact) -> None:
    """The one of its target's that gives an attack advantage or disadvantage."""
    is_vulnerable = impact.target.is_in("vulnerable")
    if "attacks" in impact.tags and is_vulnerable != impact.target.is_in("hidden"):
        impact.told += (step("exposed" if is_vulnerable else "concealed"),)


def tell_verdict(fight: Fight, impact: Impact, evasion: int, first: Impact) -> None:
    """It is told along with what then happens to the target, with its total if that is not the `first` target's."""
    target = impact.target
    tell_condition(impact)
    facts: dict[str, int | str] = {"against": f"{fight.rules.evasion_word(target.creature)} {evasion}"}
    if impact.check and first.check and impact.check.total != first.check.total:
        facts["total"] = impact.check.total
    impact.told += (Step("hits" if impact.landed else "misses", facts),)


def arrival_steps(fight: Fight, hit: IncomingHit) -> list[Step]:
    """How much damage it is, and of what type."""
    rules, kind = fight.rules, hit.kind
    written = [kind.type, *[damage_type for _, damage_type in kind.shares]]
    types = [each for text in written if text for each in rules.spelled(text)]
    described = "/".join(types)
    if kind.direct:
        described = f"direct {described}".strip()
    if kind.severity:
        steps = [step("damage", damage="a blow of", type=described or "damage")]
    else:
        steps = [step("damage", damage=hit.amount, type=described)]
    return steps + [step("taken_as", type=rules.taken_as[each]) for each in types if each in rules.taken_as]


def say_hit(fight: Fight, impact: Impact, steps: list[Step]) -> None:
    """On a line of its own, after what was still to be told of the target."""
    if fight.log:
        fight.log.start()
        fight.log.add(impact.target, [*impact.told, *steps])
        impact.told = ()


def say_notes(fight: Fight, impact: Impact) -> None:
    """What the target's features leave to the table, where that speaks of a hit as severe as this."""
    if fight.log is None:
        return
    for ability in impact.target.creature.abilities:
        for sentence in ability.left:
            if ability.text and speaks_of(sentence, impact.severity):
                fight.log.say(impact.target, "note", feature=ability.name, text=sentence)
