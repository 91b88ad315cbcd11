"""The interpreter: one action or reaction from its price to its last effect, and all that this sets off."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import NotFound, OverLimit
from woundmark.rules.combat import aids, boosts, conditions, damage, hits, rolls
from woundmark.rules.combat.asking import holds, needs_eyes, reads_target, rolls_dice
from woundmark.rules.combat.effects import settled_amounts
from woundmark.rules.combat.fight import Deed, Fight, Heard, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.plans import Plan, plan_of
from woundmark.rules.combat.prices import least_spent, pay, why_not
from woundmark.rules.combat.record import Line
from woundmark.rules.combat.triggers import announce, can_react
from woundmark.rules.combat.walls import costlier_type
from woundmark.rules.model.parts import AnyEffect, Choice, Summon
from woundmark.text import find, in_range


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
        _begin_acting(fight, deed, moments[0])
    if plan.pays and not plan.pays_late:
        pay(fight, power, deed.spent, moments[0])
    if deed.lent:
        boosts.before_roll(fight, deed, moments)
    if part.roll:
        rolls.roll_against(fight, deed, plan, moments)
    after = _rewards(fight) if log else []
    deed.hits = sum([moment.landed for moment in moments])
    if plan.pays and plan.pays_late and deed.hits:
        pay(fight, power, deed.spent, moments[0])
    if deed.lent:
        boosts.after_roll(fight, deed, moments)
    if log:
        after += _rewards(fight)
    if part.save:
        rolls.roll_saves(fight, deed, part.save, moments)
    if plan.damages:
        damage.deal(fight, deed, plan, moments)
    if plan.rolls_riders or deed.lent:
        settled_amounts(fight, moments)
    if log:
        log.lines += after
    return moments


def land(fight: Fight, deed: Deed, moments: list[Moment]) -> None:
    plan, actor = deed.power.plan, deed.actor
    for moment in moments:
        if moment.hit:
            if moment.either:
                moment.hit = costlier_type(fight, moment)
            if deed.lent or fight.watchers or moment.target.kit.guards:
                aids.arrive(fight, moment)
        if moment.hit:
            hits.deliver(fight, moment)
        else:
            if fight.log and moment.told:
                fight.log.start()
                fight.log.add(moment.target, moment.told)
            hits.follow(fight, moment)
    if plan.part.roll is None or moments[0].vague:
        return
    best = moments[0] if len(moments) == 1 else next((each for each in moments if each.success), moments[0])
    for roller in (actor, deed.partner.actor) if deed.partner else (actor,):
        for happening, happened in (
            ("rolls", plan.is_action_roll and deed.action.kind != "hit"),
            ("misses", plan.is_attack and not best.success),
            ("attacks", plan.is_attack),
        ) if fight.heard else ():  # fmt: skip
            if happened and happening in fight.heard:
                announce(fight, happening, roller, None if best.target is roller else best.target, best)
    if fight.countdowns and plan.is_action_roll and not actor.adversary and deed.action.kind != "hit":
        for countdown in [each for each in fight.countdowns if each.by_rolls]:
            conditions.tick(fight, countdown, 1, best)


def react(fight: Fight) -> None:
    """Play or offer each reaction that has been triggered, and those that they trigger."""
    played = 0
    while fight.pending:
        heard = fight.pending.popleft()
        power = heard.power
        if not can_react(power) or not _in_force(power) or why_not(power, least_spent(power)):
            continue
        if (played := played + 1) > limits.CHAIN:
            raise OverLimit(
                f"Abilities keep triggering each other, {power.owner.name}'s {power.name} among them, past the limit "
                f"of {limits.CHAIN:,}. Switch one off, or give it a price or a limit."
            )
        deed = Deed(power.owner, power, spent=least_spent(power), own=False, id=fight.id, last=heard.moment.deed.last)
        tests = power.part.tests
        if tests and not holds(fight, tuple(filter(rolls_dice, tests)), power, heard.other, replace(heard.moment, deed=deed)):  # fmt: skip
            continue
        targets = _own_targets(fight, heard)
        if targets is None:
            targets = fight.decider.offer(fight, heard)
        if targets and _can_summon(fight, power):
            if heard.again:
                deed.done = tuple(f"{power.name} {place}" for place in range(len(power.part.effects)))
            if fight.log and power.place < len(power.holder.parts):
                say_use(fight, deed, targets)
            perform(fight, deed, targets, heard.moment)


def decided(fight: Fight, power: Power, option: str | None, target: Fighter) -> Power:
    """The power with each choice made: by a die, by `option`, or else by the decider."""
    picks = tuple(_pick(fight, power, e, option, target) for e in power.part.effects if isinstance(e, Choice))
    if picks and picks not in power.variants:
        effects: list[AnyEffect] = []
        chosen = iter(picks)
        for effect in power.part.effects:
            if isinstance(effect, Choice):
                picked = effect.options[next(chosen)]
                effects += [replace(each, on=each.on or effect.on, tests=effect.tests + each.tests) for each in picked]
            else:
                effects.append(effect)
        variant = Power(power.kit, power.holder, replace(power.part, effects=tuple(effects)), power.place)
        power.variants[picks] = decided(fight, variant, None, target)
    return power.variants[picks] if picks else power


def say_use(fight: Fight, deed: Deed, targets: list[Fighter]) -> None:
    assert fight.log
    fight.log.start()
    named = ", ".join(each.name for each in targets if each is not deed.actor and not each.creature.is_secret)
    fight.log.say(deed.actor, "uses", feature=deed.power.name, targets=named * deed.power.aims)


def _pick(fight: Fight, power: Power, choice: Choice, option: str | None, target: Fighter) -> int:
    if choice.by_die:
        [face] = fight.roller(f"{power.name} picks").faces(1, len(choice.options))
        if fight.log:
            fight.log.say(power.owner, "die", die=f"d{len(choice.options)}", face=face)
        return face - 1
    if option is None:
        return fight.decider.pick(fight, power, choice, target)
    if option.isdecimal():
        return in_range(int(option[:9]), "The option", 1, len(choice.options)) - 1
    from woundmark.rules.notation import print_effect

    return find(option, [", ".join(map(print_effect, each)) for each in choice.options], f"option of {power.name} like")


def _moments(deed: Deed, plan: Plan, targets: list[Fighter], cause: Moment | None) -> list[Moment]:
    tags, riders = deed.power.tags, plan.riders
    if cause is None or plan.part.roll or plan.damages:
        vague, hp = not deed.actor.id, cause.hp if cause else 0
        return [Moment(deed, each, tags, n, vague, plan.range, riders=riders, hp=hp) for n, each in enumerate(targets)]
    # Its tests and amounts go on speaking of what triggered it.
    fresh = {"deed": deed, "riders": riders, "landed": True, "saved": 0, "boosts": (), "told": (), "vague": False}
    return [replace(cause, target=each, place=n, hit=None, **fresh) for n, each in enumerate(targets)]


def _begin_acting(fight: Fight, deed: Deed, moment: Moment) -> None:
    actor = deed.actor
    if actor.offers:
        actor.offers = tuple([offer for offer in actor.offers if offer.compulsory])
    if "acts" in fight.heard and actor.id and "reactions" not in deed.power.tags:
        announce(fight, "acts", actor, None if moment.target is actor else moment.target, moment)


def _rewards(fight: Fight) -> list[Line]:
    """Take back the latest lines about Hope, Fear and prices, so that they follow the damage and do not part it."""
    assert fight.log
    lines, start = fight.log.lines, len(fight.log.lines)
    asides = ("hope", "hope_gained", "cleared", "left", "fear", "paid", "used_up", "boosted", "short_of_hope", "tokens")
    while start and (told := lines[start - 1][1]) and told.kind in asides:
        start -= 1
    return fight.log.take(start)


def _in_force(power: Power) -> bool:
    kit = power.owner.kit
    return kit is power.kit or any(each.part is power.part and each.name == power.name for each in kit.powers)


def _own_targets(fight: Fight, heard: Heard) -> list[Fighter] | None:
    """Whom it plays on by itself, or None if it has a price, is optional, or needs the table's eyes."""
    power, moment = heard.power, heard.moment
    part, owner, reach = power.part, power.owner, power.part.reach
    if (asks := power.kit.memo.get(power)) is None:
        choice = any(isinstance(e, Choice) and not e.by_die or isinstance(e, Summon) and not e.name for e in part.effects)  # noqa: RUF021 # fmt: skip
        area = power.aims and reach.most != 1 and (reach.most or reach.shaped or reach.range not in ("", "far", "very far"))  # fmt: skip
        counted_down = part.trigger is not None and part.trigger.happening == "ends its countdown"
        asks = power.kit.memo[power] = bool(
            part.price or part.optional or choice or area or counted_down or any(map(needs_eyes, part.tests))
        )
    if asks or (moment.vague and any(test.kind == "which" or reads_target(test) for test in part.tests)):
        return None
    if not power.aims:
        return [owner if reach.side == "self" else heard.other or owner]
    if reach.most == 0:
        return [each for each in fight.side(owner.adversary != power.harms, owner) if each is not owner]
    if heard.other is None:
        return None
    return [heard.other] if heard.other.present and (heard.other.hp or not power.harms) else []


def _can_summon(fight: Fight, power: Power) -> bool:
    """A reaction whose creature is missing is named, and the action that triggered it stands."""
    for effect in power.part.effects:
        if isinstance(effect, Summon):
            try:
                fight.from_library(effect.name)
            except NotFound:
                if fight.log:
                    fight.log.say(power.owner, "no_summons", feature=power.name, creature=effect.name)
                return False
    return True
