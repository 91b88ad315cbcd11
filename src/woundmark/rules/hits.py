"""One hit on one creature, from its arrival, through any waiting, to the HP marked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark.dice import RandomDice, Roll, Roller, parse_damage, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.choices import Choices, Option
from woundmark.rules.creature import Creature, Hit, Outcome, Waiting
from woundmark.rules.defense import Defense, Reserves, Settled
from woundmark.rules.featuring import check_price, pay
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import with_track
from woundmark.rules.values import Severity, Value
from woundmark.text import counted, in_range, listed

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class Answer(Value, frozen=True):
    """A player's choice. With no `slots`, they are still to be decided if a reduction is rolled."""

    slots: int | None = None
    use: tuple[str, ...] = ()
    blind: bool = False  # given before woundmark rolled, so a feature that proves useless is not an error


class Question(Value, frozen=True):
    """What a waiting hit asks. The first option is to decline."""

    hit: Hit
    id: int
    damage: int | None  # None while a reduction is still to be rolled
    severity: Severity | None
    options: tuple[Option, ...]
    most_slots: int
    features: tuple[str, ...]  # each that is worth offering


def rolled_hit(rules: "Ruleset", amount: int | str, type: str | None, dice: Roller) -> tuple[Hit, Roll]:
    """The hit that someone typed: a number or dice, with the type after them or apart."""
    damage = parse_damage(f"{amount} {type or ''}")
    if damage.dice.max < 0:
        raise BadInput(f"Damage cannot be below 0, as {damage.dice} is. To give HP back, heal or undo.")
    rules.check_hit(hit := Hit(0, damage.type, damage.direct))
    rolled = roll(damage.dice, dice)
    return replace(hit, amount=max(0, rolled.total)), rolled


def resolve(
    rules: "Ruleset",
    hit: Hit,
    target: Creature,
    *,
    slots: int = 0,
    use: Sequence[str] = (),
    dice: Roller | None = None,
) -> Outcome:
    """Settle a hit now, with these Armor Slots and features, and no others that are a choice."""
    return deliver(rules, hit, target, Answer(slots, (use,) if isinstance(use, str) else tuple(use)), dice=dice)


def deliver(
    rules: "Ruleset",
    hit: Hit,
    target: Creature,
    answer: Answer | None = None,
    *,
    dice: Roller | None = None,
    id: int = 0,
) -> Outcome:
    """Apply a hit. With no answer, one that leaves a choice waits on the creature, as do those behind it."""
    check_answer(rules, hit, target, answer)
    queued = replace(target, waiting=(*target.waiting, Waiting(hit, id)))
    if target.waiting:
        return Outcome(queued, (*_arrival(rules, hit), step("queued", ahead=len(target.waiting))), waits=True)
    return _Resolution(rules, queued, answer, dice).run()


def choose(rules: "Ruleset", target: Creature, answer: Answer, *, dice: Roller | None = None) -> Outcome:
    """Answer the oldest waiting hit, declining whatever the answer does not name."""
    if not target.waiting:
        raise NotAllowed(f"No hit waits on {target.name}.")
    return _Resolution(rules, target, answer, dice).run()


def settle_waiting(rules: "Ruleset", target: Creature, *, dice: Roller | None = None) -> list[Outcome]:
    """Settle waiting hits in order, up to the first that still leaves a choice."""
    for waiting in target.waiting if target.hp.left else ():
        try:
            Defense(rules, target, waiting.hit)
        except BadInput:
            raise NotAllowed(
                f"A hit with no type waits on {target.name}, and its type would then matter. Settle the hits first."
            ) from None
    outcomes = []
    while target.waiting:
        outcome = _Resolution(rules, target, None, dice).run()
        if outcome.target != target:
            outcomes.append(outcome)
        if outcome.waits:
            break
        target = outcome.target
    return outcomes


def question(rules: "Ruleset", target: Creature) -> Question | None:
    """The choice that the oldest waiting hit leaves, with the HP that each answer costs."""
    return _Resolution(rules, target, None, None).question() if target.waiting else None


def check_answer(rules: "Ruleset", hit: Hit, target: Creature, answer: Answer | None) -> None:
    """Refuse whatever is wrong however the dice fall, so that it can be refused before they are rolled."""
    if answer and target.waiting:
        raise NotAllowed(f"An earlier hit still waits on {target.name}. Answer that one first.")
    if target.hp.left or answer:
        _checked(Defense(rules, target, hit), answer or Answer(), 0)
    else:
        rules.check_hit(hit)


class _Resolution:
    """Takes the oldest waiting hit as far as it can go."""

    def __init__(self, rules: "Ruleset", target: Creature, answer: Answer | None, dice: Roller | None) -> None:
        self.rules, self.target, self.answer, self.dice = rules, target, answer, dice
        self.waiting = target.waiting[0]
        self.steps = _arrival(rules, self.waiting.hit)
        self.payments: list[Step] = []
        self.chosen = 0
        self.blind = bool(answer and answer.blind) or self.waiting.damage is not None

    def run(self) -> Outcome:
        if not self.target.hp.left:
            return Outcome(self._dequeued(), (*self.steps, step("already_down")))
        self._prepare()
        self.chosen = _checked(self.defense, self.answer, self.chosen, self.waiting) if self.answer else self.chosen
        undecided, rolled = self.answer is None, False
        if self.waiting.damage is None:
            if undecided and self.target.auto:
                prospects = tuple(self.choices.prospect(self.waiting.hit.amount, e) for e in self.choices.early)
                self.chosen = self.choices.default(prospects, Reserves.of(self.target))[0]
            elif undecided and self._offers_early():
                return Outcome(self.target, (*self.steps, step("waits")), waits=True)
            damage, rolled = self._reduce()
            undecided = undecided or (rolled and self.answer is not None and self.answer.slots is None)
        else:
            damage = self.waiting.damage
            self.steps = [step("damage", damage=damage, type=self.steps[0].facts["type"])]
        severity = self.defense.severity(damage, self.steps)
        slots = (self.answer and self.answer.slots) or 0
        reserves = Reserves.of(self.target)
        if undecided and self.target.auto:
            late, cost = self.choices.default_late(severity, reserves, self.chosen, self._paid)
            self.chosen |= late
            slots = cost.slots - self.defense.destroyed(reserves)
        elif undecided and self._late_options(severity)[1:]:
            return self._wait(damage, severity, rolled)
        return self._finish(damage, severity, slots)

    def question(self) -> Question:
        self._prepare()
        damage, hit = self.waiting.damage, self.waiting.hit
        if damage is None and not self.defense.rolls(0):
            damage = self.defense.reduce(hit.amount)
        severity = None if damage is None else self.defense.severity(damage)
        fixed = self.waiting.damage is not None
        options = self._late_options(severity) if fixed and severity is not None else self._options()
        features = tuple(dict.fromkeys(name for option in options for name in option.use))
        most = max(option.slots for option in options)
        if any(option.rolls for option in options):
            most = max(most, self.defense.most_slots(Reserves.of(self.target), self.chosen))
        return Question(hit, self.waiting.id, damage, severity, tuple(options), most, features)

    def _prepare(self) -> None:
        self.defense = Defense(self.rules, self.target, self.waiting.hit)
        self.choices = Choices(self.defense)
        self.chosen = sum(bit for bit, f in self.defense.features if f.name in self.waiting.chosen)

    @property
    def _paid(self) -> int:
        """Once the damage is known, the early choices have been paid for."""
        return self.chosen & self.defense.early

    def _options(self) -> list[Option]:
        prospects = {early: self.choices.prospect(self.waiting.hit.amount, early) for early in self.choices.early}
        return self.choices.options(prospects, Reserves.of(self.target))

    def _late_options(self, severity: Severity) -> list[Option]:
        return self.choices.options({self.chosen: ((severity, 0, 1),)}, Reserves.of(self.target), self._paid)

    def _offers_early(self) -> bool:
        early = {feature.name for bit, feature in self.defense.features if bit & self.defense.early}
        return bool(early) and any(early.intersection(option.use) for option in self._options())

    def _reduce(self) -> tuple[int, bool]:
        amount, totals = self.waiting.hit.amount, dict[int, int]()
        damage = self.defense.reduce(amount, self.chosen, 0, self.steps)
        for bit, feature in self.defense.rolls(self.chosen):
            self.dice = self.dice or RandomDice()
            self.blind = self.blind or not self.dice.typed
            rolled = roll(feature.reduction, self.dice)
            totals[bit] = rolled.total
            damage = self.defense.reduce(amount, self.chosen, sum(totals.values()))
            told = step("rolled_reduction", feature=feature.name, dice=feature.reduce, by=rolled.total, damage=damage)
            self.steps.append(told)
        self._pay(self._paid, totals)
        return damage, bool(totals)

    def _pay(self, chosen: int, rolled: dict[int, int]) -> None:
        for bit, feature in self.defense.features:
            if bit & chosen:
                spends = feature.is_spent_by(rolled.get(bit, 0))
                self.target = pay(self.target, bit.bit_length() - 1, spends, self.payments)

    def _wait(self, damage: int, severity: Severity, rolled: bool) -> Outcome:
        target = self.target
        if rolled:
            names = tuple(feature.name for bit, feature in self.defense.features if bit & self.chosen)
            target = replace(target, waiting=(replace(self.waiting, damage=damage, chosen=names), *target.waiting[1:]))
        return Outcome(target, (*self.steps, step("waits"), *self.payments), damage, severity, waits=True)

    def _finish(self, damage: int, severity: Severity, slots: int) -> Outcome:
        reserves, steps = Reserves.of(self.target), self.steps
        settled = self.defense.settle(severity, reserves, slots, self.chosen, steps)
        steps.append(step("lost", hp=settled.hp))
        self._note_idle(settled, severity)
        self._pay(self.chosen & self.defense.late & ~settled.idle, {})
        target = self._dequeued()
        if target.has_hp:
            target = with_track(target, "hp", target.hp.mark(settled.hp), steps)
        if destroyed := self.defense.destroyed(reserves):
            steps.append(step("slot_lost"))
        if settled.slots < slots:
            steps.append(step("slot_kept"))
        if settled.slots + destroyed:
            target = with_track(target, "armor", target.armor.mark(settled.slots + destroyed), steps)
        steps += self.payments
        if extra := self.defense.extra_minions(damage):
            steps.append(step("overflow", minions=extra))
        steps += [step("note", feature=n.name, text=n.text) for n in target.notes if n.speaks_of(settled.severity)]
        return Outcome(target, tuple(steps), damage, severity, settled.hp, extra)

    def _note_idle(self, settled: Settled, severity: Severity) -> None:
        for bit, feature in self.defense.features:
            if bit & settled.idle & self.defense.late:
                if not self.blind:
                    needs = f"a {listed(map(str, feature.severities), 'or')} hit" if feature.severities else "a hit"
                    raise NotAllowed(
                        f"{feature.name} would do nothing here: it steps down {needs}, and this one is "
                        f"{severity}{f', then {settled.severity}' * (settled.severity != severity)}."
                    )
                self.payments.append(step("idle", feature=feature.name))

    def _dequeued(self) -> Creature:
        return replace(self.target, waiting=self.target.waiting[1:])


def _arrival(rules: "Ruleset", hit: Hit) -> list[Step]:
    spelled = rules.spelled(hit.type) if hit.type else ()
    steps = [step("damage", damage=hit.amount, type=" ".join(["direct"] * hit.direct + ["/".join(spelled)]).strip())]
    return steps + [step("taken_as", type=rules.taken_as[kind]) for kind in spelled if kind in rules.taken_as]


def _checked(defense: Defense, answer: Answer, chosen: int, waiting: Waiting | None = None) -> int:
    """The features that the answer adds to those `chosen`, if the rules allow them and its slots."""
    target = defense.creature
    for place in map(target.find_feature, answer.use):
        feature, bit = target.features[place], 1 << place
        if not feature.is_choice:
            raise NotAllowed(f"{feature.name} is not a choice on a hit: while it is on, it applies by itself.")
        if not feature.on:
            raise NotAllowed(f"{target.name}'s {feature.name} is switched off.")
        if not bit & (defense.early | defense.late) and not feature.is_spent:
            raise NotAllowed(f"{feature.name} works only against {listed(feature.types, 'or')} damage.")
        if feature.reduces and waiting and waiting.damage is not None:
            raise NotAllowed(f"It is too late for {feature.name}: this hit's reduction has been rolled.")
        chosen |= bit
    paid = defense.early if waiting and waiting.damage is not None else 0
    check_price(target, [f for place, f in enumerate(target.features) if chosen & ~paid & 1 << place])
    reserves = Reserves.of(target)
    most = defense.most_slots(reserves, chosen)
    if in_range(answer.slots or 0, "The Armor Slots") > most:
        if not target.armor.max:
            raise NotAllowed(f"{target.name} has no Armor Slots.")
        if defense.hit.direct:
            raise NotAllowed("Direct damage allows no Armor Slot.")
        if most == reserves.slots - defense.destroyed(reserves):
            raise NotAllowed(f"{target.name} has {counted(most, 'Armor Slot')} left to mark.")
        raise NotAllowed(f"{target.name} can mark at most {counted(most, 'Armor Slot')} on this hit.")
    return chosen
