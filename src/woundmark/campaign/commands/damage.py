"""Commands that deal damage."""

from msgspec.structs import replace

from woundmark import limits, rules
from woundmark.campaign.commands.base import Rolling
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed, Stale
from woundmark.rules import Answer, Creature, Verdict
from woundmark.rules.attacking import check_targets, prepared
from woundmark.rules.hits import check_answer, rolled_hit
from woundmark.rules.steps import step
from woundmark.text import counted, in_range


class Strike(Rolling, frozen=True, kw_only=True):
    """What a typed hit and a rolled attack share. `slots` and `use` answer for the first target."""

    also: tuple[str, ...] = ()
    also_half: tuple[str, ...] = ()  # further targets, who saved for half
    overflow: tuple[str, ...] = ()  # further Minions that fall
    direct: bool = False
    half: bool = False
    no_evasion: bool = False
    lose_slot: bool = False
    slots: int | None = None
    use: tuple[str, ...] = ()

    def _cast(self, state: State, name: str) -> tuple[list[Creature], list[Creature]]:
        """The targets, and the Minions that the blow may carry on to."""
        names = [name, *self.also, *self.also_half, *self.overflow]
        in_range(len(names), "The number of targets", 1, limits.SCENE)
        everyone = [in_fight(state.creature(name)) for name in names]
        for place, creature in enumerate(everyone):
            if any(other.id == creature.id for other in everyone[:place]):
                raise BadInput(f"{creature.name} is named twice. Damage that lands together is one sum: 4+3.")
        split = len(everyone) - len(self.overflow)
        targets, minions = everyone[:split], everyone[split:]
        if minions and not any(target.minion for target in targets):
            raise NotAllowed(f"A blow carries on only from a Minion, and {targets[0].name} is not one.")
        for minion in minions:
            if not minion.minion or minion.status != "standing":
                raise NotAllowed(f"A blow carries on only to a standing Minion, and {minion.name} is not one.")
        return targets, minions

    def _shaped(self, hit: rules.Hit, place: int) -> rules.Hit:
        return replace(
            hit,
            direct=hit.direct or self.direct,
            half=self.half or place > len(self.also),
            no_evasion=self.no_evasion,
            lose_slot=hit.lose_slot or self.lose_slot,
        )

    def _answer(self, state: State, place: int) -> Answer | None:
        if place or (self.slots is None and not self.use):
            return None
        return Answer(self.slots, self.use, blind=_rolled_unseen(state))

    def _check(self, state: State, hit: rules.Hit, targets: list[Creature]) -> None:
        for place, target in enumerate(targets):
            check_answer(state.rules, self._shaped(hit, place), target, self._answer(state, place))

    def _land(self, state: State, targets: list[Creature], minions: list[Creature], verdicts: list[Verdict]) -> None:
        extra = 0
        for place, (target, verdict) in enumerate(zip(targets, verdicts, strict=False)):
            if verdict.hit is None:
                state.say(*verdict.steps, about=target)
            else:
                hit, answer = self._shaped(verdict.hit, place), self._answer(state, place)
                extra += deliver(state, hit, target, answer, verdict).extra_minions
        if not any(verdict.hit for verdict in verdicts[: len(targets)]):
            return state.dice.ignore_rest()
        allowed = extra
        for minion, verdict in zip(minions, verdicts[len(targets) :], strict=True):
            if verdict.hit and extra:
                extra -= 1
                fallen = state.rules.mark(minion, minion.hp.left)
                state.put(fallen.target, step("overflow_falls"), *fallen.steps[1:])
            elif _rolled_unseen(state):
                state.say(step("overflow_spared"), about=minion)
            elif verdict.hit:
                raise NotAllowed(f"That damage defeats {counted(allowed, 'more Minion')}, not {len(minions)}.")
            else:
                raise NotAllowed(f"That attack would not hit {minion.name}, so it cannot carry on to it.")
        return None


class Hit(Strike, frozen=True):
    """Apply damage: a number or dice."""

    name: str
    amount: int | str
    type: str | None = None

    def apply(self, state: State) -> None:
        targets, minions = self._cast(state, self.name)
        hit, rolled = rolled_hit(state.rules, self.amount, self.type, state.dice)
        if rolled.faces:
            state.say(step("damage_roll", roll=str(rolled)), secret=True)
        self._land(state, targets, minions, [Verdict(hit)] * len(targets + minions))


class Attack(Strike, frozen=True):
    """Roll a creature's attack, and apply its damage."""

    attacker: str
    target: str
    type: str | None = None  # in place of the attack's own
    using: str | None = None  # one of its further attacks
    advantage: int = 0
    disadvantage: int = 0
    group: int = 1

    def _shaped(self, hit: rules.Hit, place: int) -> rules.Hit:
        return replace(super()._shaped(hit, place), type=self.type or hit.type)

    def apply(self, state: State) -> None:
        attacker = in_fight(state.creature(self.attacker))
        targets, minions = self._cast(state, self.target)
        for count in (self.advantage, self.disadvantage):
            in_range(count, "Advantage or disadvantage", 0, limits.ADVANTAGE)
        _, hit = prepared(state.rules, state.rules.attack_of(attacker, self.using))
        self._check(state, hit, targets)
        edge = self.advantage - self.disadvantage
        swing = state.rules.attack(
            attacker, *targets, reaching=minions, using=self.using, advantage=edge, group=self.group, dice=state.dice
        )
        state.apply(swing.attacker)
        targets = [state.creature(f"#{target.id}") for target in targets]  # the attacker may be among them
        self._land(state, targets, minions, list(swing.verdicts))


class Choose(Rolling, frozen=True):
    """Settle the oldest waiting hit, declining what is not named. `hit` is the id of the one meant."""

    name: str
    slots: int | None = None
    use: tuple[str, ...] = ()
    hit: int | None = None

    def apply(self, state: State) -> None:
        target = state.creature(self.name)
        if target.waiting:
            oldest = target.waiting[0].id
            state.answers = state.answers or self.hit or oldest
            if state.answers != oldest:
                raise Stale(f"That answer is for a hit that no longer waits on {target.name}.")
        state.apply(state.rules.choose(target, Answer(self.slots, self.use), dice=state.dice))


class Death(Rolling, frozen=True):
    """Make a death move."""

    name: str
    move: str
    target: str | None = None
    to_stress: int | None = None
    penalty: str | None = None
    debility: str | None = None
    hp: int | None = None

    def apply(self, state: State) -> None:
        words = rules.LastWords(self.target, self.to_stress, self.penalty, self.debility, self.hp)
        death = state.rules.death_move(state.creature(self.name), self.move, words, dice=state.dice)
        state.apply(death.outcome)
        if death.blow and self.target is not None:
            check_targets([target := in_fight(state.creature(self.target))])
            deliver(state, death.blow, target, None, Verdict(death.blow))


def deliver(state: State, hit: rules.Hit, target: Creature, answer: Answer | None, verdict: Verdict) -> rules.Outcome:
    outcome = state.rules.deliver(hit, target, answer, dice=state.dice, id=state.entry)
    state.put(outcome.target, *verdict.steps, *outcome.steps)
    return outcome


def in_fight(creature: Creature) -> Creature:
    if creature.benched:
        raise NotAllowed(f"{creature.name} is benched. Bring them back into the scene first.")
    return creature


def _rolled_unseen(state: State) -> bool:
    """Whether woundmark has rolled. A refusal would then throw away a roll that the user could not foresee."""
    return bool(state.dice.rolled) and not state.dice.typed
