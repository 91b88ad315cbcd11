"""What changes a hit as it arrives, or while it waits: a defense that is an ally's, late or decided by a die."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.engine.aftermath import turn_into_a_miss
from woundmark.rules.engine.boosts import changes_the_attack
from woundmark.rules.engine.compiled.move import Move, OwnedModifier
from woundmark.rules.engine.compiled.tests import SeverityTest, all_pass
from woundmark.rules.engine.costs import can_pay, pay, why_not_paid
from woundmark.rules.engine.defense.lookup import defense_against
from woundmark.rules.engine.effects import play_effects
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Boost, Impact, IncomingHit, MoveUse
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.modifiers import (
    EVASION,
    HALVE,
    HIT_ON_IT,
    REDUCE,
    REROLL_DAMAGE,
    TAKES_THE_HIT,
    TURNS_IT_BACK,
)
from woundmark.rules.model.parts import Modify, Part


def intervene(fight: Fight, impact: Impact) -> None:
    """Before a hit is worked out. This may turn it into a miss, or move it to another target."""
    _take_costlier_type(fight, impact)
    for boost in impact.use.boosts:
        if boost.target is impact.target and impact.hit and not boost.paid and not changes_the_attack(boost):
            ease(fight, impact, boost)
    for helper in fight.aiders:
        if helper.adversary != impact.target.adversary:
            continue
        for aid in helper.moveset.aids:
            if fight.decider.considers(aid, impact) and _offer_aid(fight, aid, impact):
                break
    if impact.hit is not None:
        for protection in impact.target.moveset.rolled_protections:
            _roll_protection(protection, impact, impact.hit)


def would_help(fight: Fight, defense: Move, impact: Impact) -> bool:
    """Whether a defense could be paid for, and would bear on this hit. Its `target` is whoever is hit."""
    hit, target = impact.hit, impact.target
    if hit is None or not hit.amount or not target.hp or not can_pay(defense):
        return False
    if not _has_something_to_change(fight, defense, impact):
        return False
    stages = defense_against(impact).stages
    foreseen = impact.seen_by(impact.use, target)
    foreseen.hit, foreseen.severity = hit, stages.severity(stages.reduce(hit.amount))
    foreseen.hp = min(foreseen.severity.value, target.hp)
    return foreseen.hp > 0 and all_pass(defense.compiled.diceless_tests, defense, target, foreseen)


def ease(fight: Fight, impact: Impact, boost: Boost) -> None:
    """Pay for a defense now, and make it part of the hit."""
    move, aid, hit, target = boost.move, boost.aid, impact.hit, impact.target
    assert hit is not None
    if aid is not None and not boost.anyway and not would_help(fight, move, impact):
        useless = f"{move.name} would do nothing against that hit on {target.name}."
        raise NotAllowed(why_not_paid(move, boost.spent) or useless)
    boost.paid = True
    if fight.log:
        fight.log.start()
        fight.log.say(move.owner, "uses", feature=move.name, targets="" if target is move.owner else target.name)
    own = impact.seen_by(MoveUse(fight, move, boost.spent), target)
    own.effects = plan_of(move).effects
    dice = {modifier: modifier.dice(target, own) for modifier in move.modifiers}  # before paying, as in an answer
    pay(fight, move, boost.spent, own, spends_use=not move.part.spent_on)

    passes_its_dice = all_pass(move.compiled.dice_tests, move, target, own)
    protections: list[Modify] = []
    for modifier in [modifier for modifier in move.modifiers if passes_its_dice and modifier.applies(target, own)]:
        amount = modifier.amount.total(dice[modifier], move, own)
        if 0 < move.part.spent_on <= amount:
            move.owner.used[move.name] = move.owner.used.get(move.name, 0) + 1
        protections += _apply(fight, impact, hit, modifier, amount)
    _add_protections(hit, move, protections)

    if impact.target is not target:
        hit.answer = None
    if aid is not None and (aid.slots is not None or aid.use):
        hit.answer = Answer(aid.slots, aid.use, blind=True)
    play_effects(fight, own)


def _apply(fight: Fight, impact: Impact, hit: IncomingHit, modifier: OwnedModifier, amount: int) -> list[Modify]:
    """Do what can be done at once. What must wait for the hit's stages is returned."""
    kind = modifier.kind
    if kind is TAKES_THE_HIT or kind is TURNS_IT_BACK:
        impact.target, impact.told = modifier.move.owner if kind is TAKES_THE_HIT else impact.use.actor, ()
        hit.damage, hit.chosen = None, ()
        return []
    if kind is EVASION and fight.rolls_to_hit:
        _raise_evasion(fight, impact, modifier.move, amount)
        return []
    if kind is EVASION:  # here it comes off the damage
        return [Modify(kind.name, str(max(0, amount)))] if _can_still_evade(hit) else []
    if hit.damage is not None and kind in (REDUCE, HALVE):  # the first stage is over
        hit.damage = fight.rules.halve(hit.damage) if kind is HALVE else max(0, hit.damage - amount)
        return []
    return [Modify(kind.name, str(max(0, amount)), modifier.words)] if kind.whose is HIT_ON_IT else []


def _raise_evasion(fight: Fight, impact: Impact, move: Move, amount: int) -> None:
    if impact.margin is None:
        return
    if amount <= impact.margin:
        impact.margin -= amount
        return
    impact.told = ()
    if fight.log:
        fight.log.say(impact.target, "dodged", feature=move.name)
    turn_into_a_miss(fight, impact)


def _has_something_to_change(fight: Fight, defense: Move, impact: Impact) -> bool:
    """A reroll needs a roll, and a higher Evasion must be able to turn the hit."""
    kinds = defense.compiled.modifier_kinds
    if TURNS_IT_BACK in kinds:
        return impact.attacker is not None and impact.attacker.is_fighting and not impact.attacker.creature.environment
    if kinds == {REROLL_DAMAGE}:
        return fight.log is None or fight.log.rolled_damage
    if not fight.rolls_to_hit:
        return kinds != {EVASION} or (impact.hit is not None and _can_still_evade(impact.hit))
    if not all(kind is EVASION or kind.revises for kind in kinds):
        return True
    if kinds != {EVASION}:
        return impact.check is not None
    if impact.margin is None:
        return False
    if not all(modifier.amount.is_steady for modifier in defense.modifiers):
        return True  # what is spent might be enough
    return sum([modifier.steady_dice().max for modifier in defense.modifiers]) > impact.margin


def _can_still_evade(hit: IncomingHit) -> bool:
    """Evasion comes off first, so it is too late once a reduction has been rolled."""
    return hit.kind.can_be_evaded and hit.damage is None


def _offer_aid(fight: Fight, aid: Move, impact: Impact) -> bool:
    """Whether it was used."""
    helper, hit = aid.owner, impact.hit
    is_for_this_target = (helper is not impact.target) == aid.compiled.is_for_allies
    if hit is None or not is_for_this_target or not helper.is_fighting or helper.creature.is_secret:
        return False
    rerolls = [boost.move for boost in impact.use.boosts if changes_the_attack(boost)]
    has_rerolled = any(move.owner is helper and move.name == aid.name for move in rerolls)
    has_eased = any(condition.name == aid.name for condition in hit.eased)
    if has_rerolled or has_eased or not would_help(fight, aid, impact):
        return False
    boost = fight.decider.offer_aid(fight, aid, impact)
    if boost is not None:
        ease(fight, impact, boost)
    return boost is not None


def _roll_protection(move: Move, impact: Impact, hit: IncomingHit) -> None:
    tests = tuple([test for test in move.compiled.tests if not isinstance(test, SeverityTest)])
    protections = []
    if all_pass(tests, move, impact.attacker, impact):
        for modifier in move.modifiers:
            if modifier.kind.protects and modifier.applies(impact.attacker, impact):
                protections.append(Modify(modifier.kind.name, modifier.amount.text, modifier.words))
    _add_protections(hit, move, protections)


def _add_protections(hit: IncomingHit, move: Move, protections: list[Modify]) -> None:
    """They are kept with the hit as a condition is, so that they can be stored while it waits."""
    severity_tests = tuple([test.source for test in move.compiled.tests if isinstance(test, SeverityTest)])
    graded = Part(effects=tuple([each for each in protections if each.kind.by_severity]), tests=severity_tests)
    others = Part(effects=tuple([each for each in protections if not each.kind.by_severity]))
    hit.eased += (Condition(move.name, parts=tuple([part for part in (graded, others) if part.effects])),)


def _take_costlier_type(fight: Fight, impact: Impact) -> None:
    """Of a Tag Team's two types, the one that costs more HP, or else gets more through."""
    hit = impact.hit
    if hit is None or not hit.other_type:
        return
    first, first_cost = hit.kind, _cost(fight, impact, hit)
    hit.kind = replace(first, type=hit.other_type)
    if _cost(fight, impact, hit) <= first_cost:
        hit.kind = first


def _cost(fight: Fight, impact: Impact, hit: IncomingHit) -> list[int]:
    defense = defense_against(impact)
    damage = defense.stages.reduce(hit.amount)
    default = defense.choices.late_default(defense.stages.severity(damage), defense.reserves(fight), 0)
    return [default.settled.hp, damage]
