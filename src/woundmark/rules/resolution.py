"""One hit's way through the three stages, with a stop wherever the player has a say."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark.dice import RandomDice, Roller, roll
from woundmark.errors import NotAllowed
from woundmark.rules.answers import Answer, Question, checked
from woundmark.rules.choices import Choices, Option
from woundmark.rules.creature import Creature, Hit, Outcome
from woundmark.rules.defense import Defense, Reserves, Settled
from woundmark.rules.featuring import pay
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import with_track
from woundmark.rules.values import Severity
from woundmark.text import listed

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class Resolution:
    """Takes the oldest waiting hit on a standing creature as far as it can go."""

    def __init__(self, rules: "Ruleset", target: Creature, answer: Answer | None, dice: Roller | None) -> None:
        self.rules, self.target, self.answer, self.dice = rules, target, answer, dice
        self.waiting = target.waiting[0]
        self.steps = arrival(rules, self.waiting.hit)
        self.payments: list[Step] = []
        self.defense = Defense(rules, target, self.waiting.hit)
        self.choices = Choices(self.defense)
        self.chosen = sum(bit for bit, f in self.defense.features if f.name in self.waiting.chosen)
        if not self.choices.affordable(self.chosen & self.defense.late, Reserves.of(target), hope_counts=False):
            self.chosen = self._paid  # the Stress that was promised has been marked since
        self.blind = bool(answer and answer.blind) or self.waiting.damage is not None

    def run(self) -> Outcome:
        self.chosen = checked(self.defense, self.answer, self.chosen, self.waiting) if self.answer else self.chosen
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
        target = replace(self.target, waiting=self.target.waiting[1:])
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
                        f"{severity}{f', then {settled.severity}' if settled.severity != severity else ''}."
                    )
                self.payments.append(step("idle", feature=feature.name))


def arrival(rules: "Ruleset", hit: Hit) -> list[Step]:
    spelled = rules.spelled(hit.type) if hit.type else ()
    steps = [
        step(
            "damage", damage=hit.amount, type=" ".join((["direct"] if hit.direct else []) + ["/".join(spelled)]).strip()
        )
    ]
    return steps + [step("taken_as", type=rules.taken_as[kind]) for kind in spelled if kind in rules.taken_as]
