"""One hit's way through the three stages, with a stop wherever the player has a say."""

from woundmark import limits
from woundmark.dice import roll
from woundmark.errors import NotAllowed, OverLimit
from woundmark.rules.combat import answers, tracks
from woundmark.rules.combat.defense import Settled, Steps
from woundmark.rules.combat.dodging import dodge
from woundmark.rules.combat.effects import play_riders
from woundmark.rules.combat.fight import Deed, Fight, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.combat.prices import least_spent, pay
from woundmark.rules.combat.protection import DODGED, Reserves
from woundmark.rules.combat.record import Line
from woundmark.rules.combat.triggers import announce, suggest
from woundmark.rules.combat.walls import Stand, stand_of
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.notes import speaks_of
from woundmark.rules.model.steps import Step, StepKind, step
from woundmark.text import listed


def deliver(fight: Fight, moment: Moment) -> None:
    """With no answer, a hit that leaves a choice waits on its target, as do those behind it."""
    target = moment.target
    if not target.waiting:
        if not advance(fight, moment, moment.answer):
            target.waiting.append(moment)
        return
    if len(target.waiting) >= limits.WAITING_HITS:
        raise OverLimit(f"{limits.WAITING_HITS} hits already wait on {target.name}. Settle those first.")
    if moment.answer:
        raise NotAllowed(f"An earlier hit still waits on {target.name}. Answer that one first.")
    stand_of(fight, moment)  # a missing type is refused now, and not when its turn comes
    if fight.log:
        _say(fight, moment, [*_arrival(fight, moment), step("queued", ahead=len(target.waiting))])
    target.waiting.append(moment)


def choose(fight: Fight, target: Fighter, answer: Answer) -> Moment:
    """Answer the oldest waiting hit, declining whatever the answer does not name."""
    if not target.waiting:
        raise NotAllowed(f"No hit waits on {target.name}.")
    moment: Moment = target.waiting[0]
    if advance(fight, moment, answer):
        del target.waiting[0]
    return moment


def settle_next(fight: Fight, target: Fighter) -> Moment | None:
    """Settle the oldest waiting hit if it no longer leaves a choice."""
    if target.waiting and advance(fight, target.waiting[0], None, again=True):
        moment: Moment = target.waiting.pop(0)
        return moment
    return None


def advance(fight: Fight, moment: Moment, answer: Answer | None, *, again: bool = False) -> bool:
    """Take a hit as far as it can go, and say whether it has settled. `again` tells nothing unless it moves."""
    target, log = moment.target, fight.log
    steps = _arrival(fight, moment) if log else None
    if not target.hp:
        _say(fight, moment, steps and [*steps, step("already_down")])
        return True
    stand = stand_of(fight, moment)
    defense, choices, reserves = stand.defense, stand.choices, stand.reserves(fight, target)
    chosen = answers.chosen_before(stand, moment, reserves) if moment.chosen else 0
    if answer:
        chosen = answers.checked(fight, stand, moment, answer, chosen)
    automatic = fight.decider.automatic or target.creature.auto
    blind, undecided, rolled = moment.damage is not None, answer is None, False
    payments: list[Line] = []
    if (damage := moment.damage) is None:
        if defense.early and undecided and automatic:
            chosen = choices.early_default(moment.amount, reserves)
        elif defense.early and undecided and _offers_early(stand, moment, reserves):
            _say(fight, moment, None if again else steps and [*steps, step("waits")])
            return False
        damage = defense.reduce(moment.amount, chosen, 0, steps)
        if chosen or stand.rolls:
            damage, rolled, dodged = _roll_and_pay(fight, stand, moment, chosen, steps, payments)
            if dodged:
                return _dodge(fight, moment, dodged, steps, payments)
            reserves = stand.reserves(fight, target)
            undecided = undecided or (rolled and answer is not None and answer.slots is None)
    elif steps:
        steps = [step("damage", damage=damage, type=steps[0].facts["type"])]
    moment.reached = severity = defense.severity(damage, steps)
    slots = (answer and answer.slots) or 0
    if undecided and automatic:
        chosen, slots, settled = choices.late_default(severity, reserves, chosen)
        if steps is not None:
            defense.settle(severity, reserves, slots, chosen, steps)
    elif undecided and answers.late_options(stand, severity, reserves, chosen)[1:]:
        if rolled:
            moment.damage = damage
            moment.chosen = tuple(each.name for bit, each in defense.protections if bit & chosen)
        _say(fight, moment, None if again and not rolled else steps and [*steps, step("waits")], payments)
        return False
    else:
        settled = defense.settle(severity, reserves, slots, chosen, steps)
    moment.damage = damage
    if defense.hit.lose_slot:
        moment.destroyed = defense.destroyed(reserves)
    if chosen & defense.late:
        blind = blind or automatic or bool(answer and answer.blind) or bool(log and rolled and log.unseen)
        payments += _pay_late(fight, stand, moment, chosen, settled, blind)
    _finish(fight, stand, moment, settled, slots, steps, payments)
    return True


def follow(fight: Fight, moment: Moment) -> None:
    """All that follows for one target, once its hit has settled or if it has none."""
    deed, target, heard = moment.deed, moment.target, fight.heard
    if heard:
        actor = None if moment.vague or deed.actor is target else deed.actor
        if actor and "attacks" in deed.power.tags:
            if "is attacked" in heard:
                announce(fight, "is attacked", target, actor, moment)
            if (happening := "is hit" if moment.success else "is missed") in heard:
                announce(fight, happening, target, actor, moment)
            if moment.success and "hits" in heard:
                for roller in deed.rollers:
                    announce(fight, "hits", roller, target, moment)
        elif moment.vague and moment.hit and "is hit" in heard:  # it may have been an attack: that is for the table
            suggest(fight, "is hit", target, moment)
        if moment.hit and moment.damage:
            if "takes damage" in heard:
                announce(fight, "takes damage", target, actor, moment)
            if actor and "deals damage" in heard:
                for roller in deed.rollers:
                    announce(fight, "deals damage", roller, target, moment)
    if moment.riders:
        play_riders(fight, moment)


def _offers_early(stand: Stand, moment: Moment, reserves: Reserves) -> bool:
    early = {each.name for bit, each in stand.defense.protections if bit & stand.defense.early}
    return any(early.intersection(option.use) for option in answers.early_options(stand, moment.amount, reserves))


def _roll_and_pay(
    fight: Fight, stand: Stand, moment: Moment, chosen: int, steps: Steps, payments: list[Line]
) -> tuple[int, bool, str]:
    """The damage after rolled reductions, whether any were rolled, and the name of what dodged the hit, if anything."""
    defense, taken, dodged = stand.defense, 0, ""
    totals: dict[int, int] = {}
    for bit, each in defense.protections:
        if bit & (chosen | defense.automatic) and each.reduces and not dodged:
            total = each.reduction.bonus
            if each.is_rolled:
                totals[bit] = total = roll(each.reduction, fight.roller(f"{each.name} {moment.target.id}")).total
                taken += each.worth(total)
            dodged = each.name * (each.worth(total) == DODGED)
            if steps is not None and each.is_rolled:
                damage = defense.reduce(moment.amount, chosen, taken)
                kind: StepKind = "rolled_reduction" if each.margin is None else "rolled_evasion"
                steps.append(step(kind, feature=each.name, dice=str(each.reduction), by=total, damage=damage))
    for bit, each in defense.protections:
        if bit & chosen & defense.early:
            payments += _pay(fight, stand.powers[bit.bit_length() - 1], moment, each.is_spent_by(totals.get(bit, 0)))
    return defense.reduce(moment.amount, chosen, taken), bool(totals), dodged


def _pay_late(fight: Fight, stand: Stand, moment: Moment, chosen: int, settled: Settled, blind: bool) -> list[Line]:
    lines: list[Line] = []
    for bit, each in stand.defense.protections:
        if not bit & chosen & stand.defense.late:
            continue
        if not bit & settled.idle:
            lines += _pay(fight, stand.powers[bit.bit_length() - 1], moment, True)
        elif blind:
            lines.append((moment.target, step("idle", feature=each.name), False))
        else:
            needs = f"a {listed(map(str, each.severities), 'or')} hit" if each.severities else "a hit"
            then = f", then {settled.severity}" if settled.severity != moment.reached else ""
            raise NotAllowed(
                f"{each.name} would do nothing here: it steps down {needs}, and this one is {moment.reached}{then}."
            )
    return lines


def _pay(fight: Fight, power: Power, moment: Moment, spends_use: bool) -> list[Line]:
    """Pay for a defense and play its other effects. What that says is returned, to be told after the hit."""
    start, spent = len(fight.log.lines) if fight.log else 0, least_spent(power)
    pay(fight, power, spent, moment, spends_use=spends_use)
    if riders := plan_of(power).riders:
        other = power.owner if moment.vague else moment.deed.actor
        play_riders(fight, Moment(Deed(power.owner, power, spent=spent, own=False), other, moment.tags, riders=riders))
    return fight.log.take(start) if fight.log else []


def _dodge(fight: Fight, moment: Moment, name: str, steps: Steps, payments: list[Line]) -> bool:
    _say(fight, moment, steps and [*steps, step("dodged", feature=name)], payments)
    dodge(fight, moment)
    follow(fight, moment)
    return True


def _finish(
    fight: Fight, stand: Stand, moment: Moment, settled: Settled, slots: int, steps: Steps, payments: list[Line]
) -> None:
    target, log = moment.target, fight.log
    moment.hp = settled.hp if settled.hp < target.hp else target.hp
    moment.severity, moment.slots = settled.severity, settled.slots
    if not fight.rules.rolls_to_hit and not moment.damage:  # with no roll to hit, this is what a miss is
        moment.landed = moment.success = False
    if steps is not None:
        _say(fight, moment, [*steps, step("lost", hp=moment.hp)])
    tracks.lose_hp(fight, target, moment.hp, moment)
    if log and moment.destroyed:
        log.say(target, "slot_lost")
    if log and settled.slots < slots:
        log.say(target, "slot_kept")
    if marked := settled.slots + moment.destroyed:
        tracks.mark(fight, target, "armor", marked, moment, quietly=True)
        if log:
            tracks.say_left(fight, target, "armor")
    if stand.defense.wall.minion:
        moment.overflow = stand.defense.extra_minions(moment.damage or 0)
    if log:
        log.lines += payments
        if moment.overflow:
            log.say(target, "overflow", minions=moment.overflow)
        for ability in target.creature.abilities:
            for sentence in ability.left if ability.text else ():
                if speaks_of(sentence, settled.severity):
                    log.say(target, "note", feature=ability.name, text=sentence)
    if moment.overflow:
        fight.decider.fell(fight, moment)
    follow(fight, moment)
    for power in moment.wanted:
        if log and all(heard.power is not power for heard in fight.pending):
            log.say(target, "idle", feature=power.name)


def _arrival(fight: Fight, moment: Moment) -> list[Step]:
    hit, rules = moment.hit, fight.rules
    assert hit
    spelled = [kind for text in [hit.type, *(type for _, type in hit.shares)] if text for kind in rules.spelled(text)]
    type = " ".join((["direct"] if hit.direct else []) + ["/".join(spelled)]).strip()
    first = step(
        "damage", damage="a blow of" if hit.severity else moment.amount, type=type or "damage" * bool(hit.severity)
    )
    return [first, *(step("taken_as", type=rules.taken_as[kind]) for kind in spelled if kind in rules.taken_as)]


def _say(fight: Fight, moment: Moment, steps: Steps, payments: list[Line] | None = None) -> None:
    if (log := fight.log) and steps:
        log.start()
        log.add(moment.target, [*moment.told, *steps])
        log.lines += payments or []
        moment.told = ()
