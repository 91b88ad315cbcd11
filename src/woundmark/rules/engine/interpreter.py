"""One action or reaction, from its price to its last effect. Start reading the engine here."""

from woundmark.rules.engine import boosts
from woundmark.rules.engine.aftermath import follow_through
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.costs import pay_before_roll, pay_for_success
from woundmark.rules.engine.countdowns import tick_for_a_roll
from woundmark.rules.engine.damage import deal_damage
from woundmark.rules.engine.effects import roll_shared_amounts
from woundmark.rules.engine.flurries import combine, count_attacks, further_attack
from woundmark.rules.engine.hits import deliver
from woundmark.rules.engine.interventions import intervene
from woundmark.rules.engine.options import with_options_chosen
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.rolls import give_hope_or_fear, roll_to_hit
from woundmark.rules.engine.saves import roll_saves
from woundmark.rules.engine.sharing import share_effects
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact, MoveUse
from woundmark.rules.engine.triggers import announce
from woundmark.rules.model.scene import Countdown


def perform(fight: Fight, use: MoveUse, targets: list[Fighter], cause: Impact | None = None) -> list[Impact]:
    """`cause` is what triggered a reaction. What this triggers in turn is played by `play_reactions`."""
    impacts = attempt(fight, use, targets, cause)
    land(fight, use, impacts)
    return impacts


def attempt(fight: Fight, use: MoveUse, targets: list[Fighter], cause: Impact | None = None) -> list[Impact]:
    """All that the actor does: its price, its roll, the reaction rolls and the damage. No hit lands yet."""
    if plan_of(use.move).has_options:
        use.move = with_options_chosen(fight, use.move, use.declaration.option, targets[0])
    if use.move.compiled.attacks is None:
        return _attempt_once(fight, use, targets, cause)
    impacts: list[Impact] = []
    for place in range(count_attacks(use)):
        attack = further_attack(use, place) if place else use
        impacts += _attempt_once(fight, attack, [targets[place % len(targets)]], cause)
    combine(impacts)
    return impacts


def _attempt_once(fight: Fight, use: MoveUse, targets: list[Fighter], cause: Impact | None) -> list[Impact]:
    move, log = use.move, fight.log
    plan = plan_of(move)
    impacts = [_impact_on(use, target, place, cause) for place, target in enumerate(targets)]
    first = impacts[0]

    if move.compiled.is_action and not use.is_further:
        begin_acting(fight, first)
    pays = not (move.cost.is_free or use.is_further)
    if pays:
        pay_before_roll(fight, move, use.spent, first, quietly=not use.is_declared)
    partner = use.partner
    if partner is not None and not partner.move.cost.is_free:
        pay_before_roll(fight, partner.move, partner.spent, Impact(partner, first.target), quietly=False)
    boosts.before_roll(fight, use, impacts)
    terms = roll_to_hit(fight, use, impacts) if plan.rolls else None

    # Hope, Fear and late prices come now, and are told after the damage so that they do not part it from the roll.
    told_so_far = len(log.lines) if log else 0
    if terms is not None and plan.is_action_roll:
        give_hope_or_fear(fight, terms, first)
    use.hits = len([impact for impact in impacts if impact.landed])
    if pays and use.hits and (move.cost.on_success or move.cost.keeps_use_on_a_failure):
        pay_for_success(fight, move, use.spent, first, quietly=not use.is_declared)
    if use.hits and partner is not None and (partner.move.cost.on_success or partner.move.cost.keeps_use_on_a_failure):
        pay_for_success(fight, partner.move, partner.spent, Impact(partner, first.target))
    boosts.after_roll(fight, use, impacts)
    told_later = log.take(told_so_far) if log else []

    if plan.save is not None:
        roll_saves(fight, plan.save, impacts)
    if plan.damages and (use.hits or plan.damages_a_miss):
        deal_damage(fight, use, impacts)
    if move.compiled.is_shared:
        share_effects(plan.effects, impacts)
    if _rolls_shared_amounts(use):
        roll_shared_amounts(impacts)
    if log:
        log.lines += told_later
    return impacts


def land(fight: Fight, use: MoveUse, impacts: list[Impact]) -> None:
    """Each target takes its hit, or waits with it, and then the roll itself is announced."""
    running = fight.countdowns
    for impact in impacts:
        if impact.hit is not None:
            intervene(fight, impact)
        if impact.hit is not None:  # it may have been dodged
            deliver(fight, impact)
            continue
        if fight.log and impact.told:
            fight.log.start()
            fight.log.add(impact.target, impact.told)
        follow_through(fight, impact)
    if not plan_of(use.move).rolls or impacts[0].by_nobody:
        return
    for rolled in [_best(impacts)] if use.move.compiled.attacks is None else impacts:
        _announce_roll(fight, rolled.use, rolled, running)


def begin_acting(fight: Fight, impact: Impact) -> None:
    """A reaction roll is no action."""
    actor = impact.use.actor
    if plan_of(impact.use.move).is_reaction_roll:
        return
    fight.decider.acts(fight, actor)
    if actor.id:
        announce(fight, events.ACTS, actor, None if impact.target is actor else impact.target, impact)


def _impact_on(use: MoveUse, target: Fighter, place: int, cause: Impact | None) -> Impact:
    plan = plan_of(use.move)
    if cause is not None and not plan.rolls and not plan.damages:
        impact = cause.seen_by(use, target)
        impact.place, impact.by_nobody = place, False
    else:
        impact = Impact(use, target, place)
        impact.range, impact.by_nobody = plan.range, not use.actor.id
        if cause is not None:
            impact.hp, impact.damage = cause.hp, cause.damage
    impact.effects = plan.effects
    return impact


def _rolls_shared_amounts(use: MoveUse) -> bool:
    for boost in use.boosts:
        if plan_of(boost.move).rolls_shared_amounts:
            return True
    return plan_of(use.move).rolls_shared_amounts or use.partner is not None


def _best(impacts: list[Impact]) -> Impact:
    for impact in impacts:
        if impact.success:
            return impact
    return impacts[0]


def _announce_roll(fight: Fight, use: MoveUse, best: Impact, running: tuple[Countdown, ...]) -> None:
    """Of the countdowns, only those fall that were `running` before the move."""
    plan = plan_of(use.move)
    is_action_roll = plan.is_action_roll and not use.declaration.succeeded
    for roller in use.rollers:
        other = None if best.target is roller else best.target
        if is_action_roll:
            announce(fight, events.ROLLS, roller, other, best)
        if plan.is_attack and not best.success:
            announce(fight, events.MISSES, roller, other, best)
        if plan.is_attack:
            announce(fight, events.ATTACKS, roller, other, best)
    if is_action_roll and not use.actor.adversary:
        for countdown in fight.countdowns:
            if countdown in running:
                tick_for_a_roll(fight, countdown, best)
