"""The interpreter: one action or reaction from its price to its last effect, and all that this sets off."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules.combat import aids, boosts, conditions, damage, hits, offers, rolls, saves
from woundmark.rules.combat.asking import holds, rolls_dice
from woundmark.rules.combat.dodging import pay_for_success
from woundmark.rules.combat.effects import once_key, settled_amounts
from woundmark.rules.combat.fight import FAILED, Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter
from woundmark.rules.combat.options import decided
from woundmark.rules.combat.plans import Plan, plan_of
from woundmark.rules.combat.prices import least_spent, pay
from woundmark.rules.combat.reactions import can_summon, is_ready, own_targets
from woundmark.rules.combat.triggers import announce
from woundmark.rules.combat.walls import costlier_type
from woundmark.rules.model.scene import Countdown
from woundmark.rules.model.steps import StepKind

_OF_ROLLS = frozenset(["rolls", "misses", "attacks"])


def perform(fight: Fight, deed: Deed, targets: list[Fighter], cause: Moment | None = None) -> list[Moment]:
    """`cause` is what triggered a reaction. Call `react` afterwards."""
    moments = attempt(fight, deed, targets, cause)
    land(fight, deed, moments)
    return moments


def attempt(fight: Fight, deed: Deed, targets: list[Fighter], cause: Moment | None = None) -> list[Moment]:
    """All that the actor does: its price, its roll, the reaction rolls and the damage. No hit lands yet."""
    plan: Plan = deed.power.plan or plan_of(deed.power)
    if plan.chooses:
        deed.power = decided(fight, deed.power, deed.action.option, targets[0])
        plan = plan_of(deed.power)
    power, part, log = deed.power, plan.part, fight.log
    moments = _moments(deed, plan, targets, cause)
    if part.kind == "action":
        begin_acting(fight, deed, moments[0])
    if plan.pays and not plan.pays_late:
        pay(fight, power, deed.spent, moments[0], quietly=not deed.own)
    if deed.lent:
        boosts.before_roll(fight, deed, moments)
    aim = rolls.roll_against(fight, deed, plan, moments) if part.roll else None
    # Hope, Fear and late prices come now, and are told after the damage so that they do not part it from the roll.
    told = len(log.lines) if log else 0
    if aim and plan.is_action_roll:
        rolls.reward(fight, deed, aim, moments[0])
    landed = 0
    for moment in moments:
        landed += moment.landed
    deed.hits = landed
    if plan.pays_late and deed.hits:
        pay_for_success(fight, power, deed.spent, moments[0], quietly=not deed.own)
    if deed.lent:
        boosts.after_roll(fight, deed, moments)
    asides = log.take(told) if log else ()
    if part.save:
        saves.roll_saves(fight, deed, part.save, moments)
    if plan.damages and (deed.hits or plan.damages_a_miss):
        damage.deal(fight, deed, plan, moments)
    if plan.rolls_riders or deed.partner or (deed.lent and any(map(_rolls_riders, deed.lent))):
        settled_amounts(fight, moments)
    if log:
        log.lines += asides
    return moments


def land(fight: Fight, deed: Deed, moments: list[Moment]) -> None:
    plan, running = deed.power.plan, fight.countdowns
    for moment in moments:
        if moment.hit:
            if moment.either:
                moment.hit = costlier_type(fight, moment)
            if deed.lent or "aid" in fight.watchers or moment.target.kit.guards:
                aids.arrive(fight, moment)
        if moment.hit:
            hits.deliver(fight, moment)
        else:
            if fight.log and moment.told:
                fight.log.start()
                fight.log.add(moment.target, moment.told)
            hits.follow(fight, moment)
    if plan.part.roll and (running or not _OF_ROLLS.isdisjoint(fight.heard)) and not moments[0].vague:
        _announce_roll(fight, deed, moments, running)


def react(fight: Fight) -> None:
    """Play or offer each reaction that has been triggered, and those that they trigger."""
    # A large scene is wide without being endless: everyone in it may react to what happens to everyone.
    most = limits.CHAIN + 2 * len(fight.fighters) ** 2
    taken = links = link_ends = 0  # a link of the chain is all the reactions that the link before set off
    while fight.pending:
        if taken >= link_ends:
            links, link_ends = links + 1, taken + len(fight.pending)
        heard, taken = fight.pending.popleft(), taken + 1
        if not is_ready(power := heard.power):
            continue
        if links > limits.CHAIN or taken + len(fight.pending) > most:
            raise OverLimit(
                f"Abilities keep triggering each other, {power.owner.name}'s {power.name} among them, past the limit "
                f"of {limits.CHAIN:,} in a row or {most:,} in all. Switch one off, or give it a price or a limit."
            )
        deed = Deed(power.owner, power, spent=least_spent(power), own=False, id=fight.id, last=heard.moment.deed.last)
        lucky = power.part.tests and tuple(filter(rolls_dice, power.part.tests))
        if lucky and not holds(fight, lucky, power, heard.other, replace(heard.moment, deed=deed)):
            continue
        if (targets := own_targets(fight, heard)) is None:
            targets = fight.decider.offer(fight, heard)
        if targets and can_summon(fight, power):
            if heard.again:
                deed.done = tuple(once_key(power, place) for place in range(len(power.part.effects)))
            if fight.log and not power.is_an_end:
                _perform_aloud(fight, deed, targets, heard.moment)
            else:
                perform(fight, deed, targets, heard.moment)


def say_use(fight: Fight, deed: Deed, targets: list[Fighter]) -> None:
    assert fight.log
    fight.log.start()
    named = ", ".join(each.name for each in targets if each is not deed.actor and not each.creature.is_secret)
    kind: StepKind = "takes_effect" if deed.power.origin is None and deed.power.part.trigger else "uses"
    fight.log.say(deed.actor, kind, feature=deed.power.name, targets=named * deed.power.aims)


def _perform_aloud(fight: Fight, deed: Deed, targets: list[Fighter], cause: Moment) -> None:
    """A reaction that changes nothing is not told."""
    assert fight.log
    before = len(fight.log.lines)
    say_use(fight, deed, targets)
    announced = len(fight.log.lines)
    perform(fight, deed, targets, cause)
    if len(fight.log.lines) == announced and not deed.power.part.uses:
        fight.log.take(before)


def _announce_roll(fight: Fight, deed: Deed, moments: list[Moment], running: tuple[Countdown, ...]) -> None:
    """Of the countdowns, only those fall that were `running` before the deed."""
    plan, heard = deed.power.plan, fight.heard
    best = moments[0] if len(moments) == 1 else next((each for each in moments if each.success), moments[0])
    rolled = plan.is_action_roll and deed.action.kind != "hit"
    for roller in deed.rollers:
        other = None if best.target is roller else best.target
        if rolled and "rolls" in heard:
            announce(fight, "rolls", roller, other, best)
        if plan.is_attack and not best.success and "misses" in heard:
            announce(fight, "misses", roller, other, best)
        if plan.is_attack and "attacks" in heard:
            announce(fight, "attacks", roller, other, best)
    if running and rolled and not deed.actor.adversary:
        for countdown in [each for each in fight.countdowns if each.by_rolls and each in running]:
            conditions.tick(fight, countdown, 1, best)


def _rolls_riders(lent: Lent) -> bool:
    return plan_of(lent.power).rolls_riders


def _moments(deed: Deed, plan: Plan, targets: list[Fighter], cause: Moment | None) -> list[Moment]:
    moments: list[Moment] = []
    for target in targets:
        if cause is None or plan.part.roll or plan.damages:
            moment = Moment(deed, target, deed.power.tags, len(moments), not deed.actor.id, plan.range)
            moment.hp = cause.hp if cause else 0
        else:  # its tests and amounts go on speaking of what triggered it
            moment = replace(cause)
            moment.deed, moment.target, moment.place, moment.vague = deed, target, len(moments), False
            moment.landed, moment.saved, moment.boosts, moment.told, moment.hit = True, FAILED, (), (), None
        moment.riders = plan.riders
        moments.append(moment)
    return moments


def begin_acting(fight: Fight, deed: Deed, moment: Moment) -> None:
    """A reaction roll is no action."""
    actor = deed.actor
    if actor.offers and "reactions" not in deed.power.tags:
        offers.lapse_for_acting(fight, actor)
    if "acts" in fight.heard and actor.id and "reactions" not in deed.power.tags:
        announce(fight, "acts", actor, None if moment.target is actor else moment.target, moment)
