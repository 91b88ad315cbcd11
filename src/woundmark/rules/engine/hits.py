"""One hit's way through the three stages, with a stop wherever its target has a say."""

from woundmark import limits
from woundmark.dice import Dice, roll
from woundmark.errors import NotAllowed, OverLimit
from woundmark.rules.engine.aftermath import follow_through, turn_into_a_miss
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.costs import least_spent, pay
from woundmark.rules.engine.defense import answers
from woundmark.rules.engine.defense.lookup import defense_against
from woundmark.rules.engine.defense.profile import DODGED, Protection
from woundmark.rules.engine.defense.stages import Settled, Steps
from woundmark.rules.engine.effects import play_effects
from woundmark.rules.engine.narration import arrival_steps, say_hit, say_notes
from woundmark.rules.engine.plan import plan_of
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.recorder import Line
from woundmark.rules.engine.state.use import Impact, IncomingHit, MoveUse
from woundmark.rules.engine.tracks import ARMOR, STRESS, lose_hp
from woundmark.rules.model.hits import Answer
from woundmark.rules.model.steps import Step, StepKind, step
from woundmark.rules.model.values import Severity
from woundmark.text import listed


def deliver(fight: Fight, impact: Impact) -> None:
    """With no answer, a hit that leaves a choice waits on its target, as do those behind it."""
    target, hit = impact.target, impact.hit
    assert hit is not None
    if not target.waiting:
        if not _advance(fight, impact, hit.answer):
            target.waiting.append(impact)
        return
    if len(target.waiting) >= limits.WAITING_HITS:
        raise OverLimit(f"{limits.WAITING_HITS} hits already wait on {target.name}. Settle those first.")
    if hit.answer is not None:
        raise NotAllowed(f"An earlier hit still waits on {target.name}. Answer that one first.")
    defense_against(impact)  # a missing type is refused now, and not when its turn comes
    say_hit(fight, impact, [*arrival_steps(fight, hit), step("queued", ahead=len(target.waiting))])
    target.waiting.append(impact)


def answer_hit(fight: Fight, target: Fighter, answer: Answer) -> Impact:
    """Answer the oldest waiting hit, declining whatever the answer does not name."""
    if not target.waiting:
        raise NotAllowed(f"No hit waits on {target.name}.")
    impact = target.waiting[0]
    if _advance(fight, impact, answer):
        del target.waiting[0]
    return impact


def settle_next(fight: Fight, target: Fighter) -> Impact | None:
    """Settle the oldest waiting hit if it no longer leaves a choice."""
    if target.waiting and _advance(fight, target.waiting[0], None, again=True):
        return target.waiting.pop(0)
    return None


def take_losses(fight: Fight, impact: Impact) -> None:
    """Mark the HP and the slots that a settled hit costs."""
    target = impact.target
    lose_hp(fight, target, impact.hp, impact)
    if impact.slots or impact.destroyed:
        ARMOR.mark(fight, target, impact.slots + impact.destroyed, impact, quietly=True)


def fell_minion(fight: Fight, minion: Fighter, impact: Impact) -> None:
    """A hit that defeated one Minion carries on to another."""
    carried_on = impact.seen_by(impact.use, minion)
    carried_on.hit = impact.hit
    lose_hp(fight, minion, minion.hp, carried_on)


def _advance(fight: Fight, impact: Impact, answer: Answer | None, *, again: bool = False) -> bool:
    """Take a hit as far as it can go, and say whether it has settled. `again` tells nothing unless it moves."""
    hit = impact.hit
    assert hit is not None
    if not impact.target.hp:
        if fight.log:
            down: StepKind = "out_of_the_scene" if impact.target.is_companion else "already_down"
            say_hit(fight, impact, [*arrival_steps(fight, hit), step(down)])
        return True
    return _Resolution(fight, impact, hit, answer).advance(again)


class _Resolution:
    """One try at settling a hit. `chosen` is a bit mask of the target's protections."""

    def __init__(self, fight: Fight, impact: Impact, hit: IncomingHit, answer: Answer | None) -> None:
        self.fight = fight
        self.impact = impact
        self.hit = hit
        self.answer = answer
        self.defense = defense_against(impact)
        self.stages = self.defense.stages
        self.reserves = self.defense.reserves(fight)
        self.chosen = answers.chosen_before(self.defense, hit, self.reserves)
        if answer is not None:
            self.chosen = answers.check_answer(fight, self.defense, hit, answer, self.chosen)
        self.asks = fight.decider.asks(impact.target)
        self.has_rolled = False  # a reduction, in this try
        self.dodged_by = ""
        self.steps: Steps = arrival_steps(fight, hit) if fight.log else None
        self.payments: list[Line] = []  # told after the hit

    def advance(self, again: bool) -> bool:
        """Whether the hit has settled."""
        damage = self.hit.damage
        was_rolled_before = damage is not None
        if damage is None:
            if self.answer is None and self.asks and self._has_early_choice():
                return self._wait(silently=again)
            damage = self._reduce()
            if self.dodged_by:
                return self._dodge()
        elif self.steps is not None:
            self.steps = [step("damage", damage=damage, type=self.steps[0].facts["type"])]

        if self.impact.target.is_companion:
            return self._finish_on_a_companion(damage)

        severity = self.stages.severity(damage, self.steps)
        self.hit.reached = severity
        if self.asks and self._has_late_choice(severity):
            if self.has_rolled:  # a roll is never thrown away
                self.hit.damage = damage
                self.hit.chosen = self.stages.names(self.chosen)
            return self._wait(silently=again and not self.has_rolled)

        self.hit.damage = damage
        self._step_down(severity, was_rolled_before)
        return True

    def _are_slots_open(self) -> bool:
        """After a reduction is rolled, slots that the answer did not name are still to be chosen."""
        return self.answer is None or (self.has_rolled and self.answer.slots is None)

    def _has_late_choice(self, severity: Severity) -> bool:
        if not self._are_slots_open():
            return False
        return len(answers.late_options(self.defense, severity, self.reserves, self.chosen)) > 1

    def _step_down(self, severity: Severity, was_rolled_before: bool) -> None:
        """The last stage: Armor Slots and features, as they were chosen or else by default."""
        stages = self.stages
        if not self.asks and self._are_slots_open():
            default = self.defense.choices.late_default(severity, self.reserves, self.chosen)
            self.chosen, slots, settled = default.chosen, default.slots, default.settled
            if self.steps is not None:  # only to tell its steps
                stages.settle(severity, self.reserves, slots, self.chosen, self.steps)
        else:
            slots = (self.answer.slots or 0) if self.answer is not None else 0
            settled = stages.settle(severity, self.reserves, slots, self.chosen, self.steps)

        self.impact.destroyed = stages.destroyed(self.reserves)
        if self.chosen & stages.late:
            self._pay_late(settled, was_rolled_before)
        self._finish(settled, slots)

    def _has_early_choice(self) -> bool:
        if not self.stages.early:
            return False
        early = set(self.stages.names(self.stages.early))
        options = answers.early_options(self.defense, self.hit.amount, self.reserves)
        return any(early.intersection(option.use) for option in options)

    def _reduce(self) -> int:
        """The damage after every reduction. Those that were chosen are paid for now."""
        stages, amount = self.stages, self.hit.amount
        if stages.early and self.answer is None and not self.asks:
            self.chosen = self.defense.choices.early_default(amount, self.reserves)
        if not self.chosen and not self.defense.always_rolls:
            return stages.reduce(amount, 0, 0, self.steps)
        taken = evaded = 0
        totals: dict[int, int] = {}
        for bit, protection in stages.active(self.chosen):
            if protection.evasion.pools:
                totals[bit] = self._roll(protection, protection.evasion)
                evaded += max(0, totals[bit])
        damage = stages.reduce(amount, self.chosen, 0, self.steps, evaded)
        for bit, protection in stages.active(self.chosen):
            if not protection.reduces or self.dodged_by:
                continue
            total = protection.reduction.bonus
            if protection.reduction.pools:
                total = self._roll(protection, protection.reduction)
                totals[bit] = totals.get(bit, 0) + total
                taken += protection.worth(total)
                damage = stages.reduce(amount, self.chosen, taken, None, evaded)
                if self.steps is not None:
                    kind: StepKind = "rolled_reduction" if protection.margin is None else "rolled_evasion"
                    shown = str(protection.reduction)
                    self.steps.append(step(kind, feature=protection.name, dice=shown, by=total, damage=damage))
            if protection.worth(total) == DODGED:
                self.dodged_by = protection.name
        for bit, protection in stages.protections:
            if bit & self.chosen & stages.early:
                self._pay(self.defense.move_of(bit), protection.is_spent_by(totals.get(bit, 0)))
        self.has_rolled = bool(totals)
        self.reserves = self.defense.reserves(self.fight)
        return damage

    def _roll(self, protection: Protection, dice: Dice) -> int:
        name, target = protection.name, self.impact.target
        return roll(dice, self.fight.roller(f"{name} {target.id}", False, "reduction", target, name, dice)).total

    def _pay_late(self, settled: Settled, was_rolled_before: bool) -> None:
        """A protection that did nothing is not paid for. Naming one is a mistake only if that could be foreseen."""
        log, answer = self.fight.log, self.answer
        was_blind = answer is not None and answer.blind
        if self.has_rolled and log is not None and log.has_rolled:
            was_blind = True
        for bit, protection in self.stages.protections:
            if not bit & self.chosen & self.stages.late:
                continue
            if not bit & settled.idle:
                self._pay(self.defense.move_of(bit), True)
            elif was_rolled_before or was_blind or not self.asks:
                self.payments.append((self.impact.target, step("idle", feature=protection.name), False))
            else:
                raise NotAllowed(self._why_idle(protection, settled))

    def _why_idle(self, protection: Protection, settled: Settled) -> str:
        severities = [str(severity) for severity in protection.severities]
        needs = f"a {listed(severities, 'or')} hit" if severities else "a hit"
        went = str(self.hit.reached)
        if settled.severity != self.hit.reached:
            went += ", then " + str(settled.severity)
        return f"{protection.name} would do nothing here: it steps down {needs}, and this one is {went}."

    def _pay(self, move: Move, spends_use: bool) -> None:
        """Pay for a defense, and play its other effects."""
        fight, impact, spent = self.fight, self.impact, least_spent(move)
        told_so_far = len(fight.log.lines) if fight.log else 0
        pay(fight, move, spent, impact, spends_use=spends_use)
        if plan_of(move).effects:
            own = Impact(MoveUse(fight, move, spent, is_declared=False), impact.attacker or move.owner)
            own.tags, own.effects = impact.tags, plan_of(move).effects
            play_effects(fight, own)
        if fight.log:
            self.payments += fight.log.take(told_so_far)

    def _wait(self, silently: bool) -> bool:
        if not silently:
            self._say(step("waits"), self.payments)
        return False

    def _dodge(self) -> bool:
        if self.steps is not None:
            self._say(step("dodged", feature=self.dodged_by), self.payments)
        turn_into_a_miss(self.fight, self.impact)
        follow_through(self.fight, self.impact)
        return True

    def _finish(self, settled: Settled, slots_offered: int) -> None:
        fight, impact, hit = self.fight, self.impact, self.hit
        impact.hp = min(settled.hp, impact.target.hp)
        impact.severity, impact.slots, impact.damage = settled.severity, settled.slots, hit.damage or 0
        hit.overflow = self.stages.extra_minions(hit.damage or 0)
        if not fight.rolls_to_hit and not hit.damage:  # with no roll to hit, this is what a miss is
            impact.landed = impact.success = False
        if self.steps is not None:
            self._say(step("lost", hp=impact.hp), [])
        take_losses(fight, impact)
        self._say_what_is_left(slots_offered)
        if hit.overflow:
            fight.decider.overflowed(fight, impact)
        follow_through(fight, impact)
        for reaction in hit.wanted:
            if fight.log and all(triggered.move is not reaction for triggered in fight.triggered):
                fight.log.say(impact.target, "idle", feature=reaction.name)

    def _finish_on_a_companion(self, damage: int) -> bool:
        """Any damage costs it one Stress."""
        fight, impact = self.fight, self.impact
        self.hit.damage = damage
        boxes = min(1, damage)
        self._say(step("as_stress", boxes=boxes), self.payments)
        if boxes:
            if fight.log:
                left = max(0, impact.target.stress - boxes)
                fight.log.say(impact.target, "left", left=left, max=impact.target.stress_max, track=STRESS.label)
            STRESS.mark(fight, impact.target, boxes, impact, quietly=True)
        follow_through(fight, impact)
        return True

    def _say_what_is_left(self, slots_offered: int) -> None:
        log, impact, target = self.fight.log, self.impact, self.impact.target
        if log is None:
            return
        if impact.destroyed:
            log.say(target, "slot_lost")
        if impact.slots < slots_offered:
            log.say(target, "slot_kept")
        if impact.slots or impact.destroyed:
            ARMOR.say_left(self.fight, target)
        log.lines += self.payments
        if self.hit.overflow:
            log.say(target, "overflow", minions=self.hit.overflow)
        say_notes(self.fight, impact)

    def _say(self, last: Step, payments: list[Line]) -> None:
        if self.fight.log and self.steps is not None:
            say_hit(self.fight, self.impact, [*self.steps, last])
            self.fight.log.lines += payments
