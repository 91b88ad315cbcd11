"""The defender's half of a question: its states, and what each band of damage costs in each."""

from bisect import bisect_right

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules import Creature, Hit, Ruleset
from woundmark.rules.attacking import is_exposed
from woundmark.rules.choices import Choices
from woundmark.rules.defense import Defense, Reserves

# The HP, slots, Stress and Hope that are left, and the uses left of each feature.
State = tuple[int, int, int, int, tuple[int, ...]]
Costs = list[tuple[Reserves, int]]


def state_of(creature: Creature) -> State:
    uses = tuple([feature.uses - feature.used for feature in creature.features])
    return creature.hp.left, creature.armor.left, creature.stress.left, creature.hope.left, uses


def after(state: State, cost: Reserves) -> State:
    hp, slots, stress, hope, uses = state
    if cost.uses:
        uses = tuple([left - (cost.uses >> place & 1) for place, left in enumerate(uses)])
    return hp - cost.hp, slots - cost.slots, stress - cost.stress, hope - cost.hope, uses


def count_states(creature: Creature) -> int:
    """The most states that the creature can pass through, or a refusal if that is past the limits."""
    spans = [creature.armor.left]
    if choices := [feature for feature in creature.features if feature.on and feature.is_choice]:
        spans += [
            creature.stress.left * any(f.stress for f in choices),
            creature.hope.left * any(f.hope for f in choices),
        ]
        spans += [feature.uses - feature.used for feature in choices]
    states = creature.hp.left
    for span in spans:
        states *= span + 1
    if (boxes := creature.hp.left + sum(spans)) > limits.ODDS_BOXES or states > limits.ODDS_STATES:
        raise OverLimit(
            f"Odds follow a defender through at most {limits.ODDS_BOXES} boxes and {limits.ODDS_STATES:,} states "
            f"(HP × slots × Stress × Hope × uses). {creature.name} has {boxes:,} and {states:,}."
        )
    return states


class Guard:
    """One creature against one kind of hit, for damage from `low` to `high`.

    Within a band of damage every choice and every reduction roll leads to the same severity, so a band needs
    asking about only once. What that severity then costs is asked of the rules for every state.
    """

    def __init__(self, rules: Ruleset, target: Creature, hit: Hit, low: int, high: int, *, once: bool = False) -> None:
        self.rules, self.target = rules, target
        self.defense = Defense(rules, target, hit)
        self.choices = choices = Choices(self.defense)
        self.horizon = self.defense.horizon()
        if target.features:
            self._check_size(high - low + 1, once)
        cuts = {low}
        for early in choices.early:
            for rolled in {rolled for rolled, _ in choices.rolls(early)}:
                cuts.update(self._cuts(early, rolled, low, high))
        self.starts = sorted(cuts)
        self.prospects = tuple(
            [tuple([choices.prospect(cut, early) for early in choices.early]) for cut in self.starts]
        )

    def view(self, state: State) -> tuple[Reserves, bool]:
        """All of a state that one attack can tell: its reserves, and whether it is open to advantage."""
        hp, slots, stress, hope, uses = state
        most = self.horizon
        reserves = Reserves(
            hp if hp < most.hp else most.hp,
            slots if slots < most.slots else most.slots,
            stress if stress < most.stress else most.stress,
            hope if hope < most.hope else most.hope,
            sum([1 << place for place, left in enumerate(uses) if left]) if uses else 0,
        )
        return reserves, not stress and is_exposed(self.rules, self.target, stress)

    def costs(self, band: int, reserves: Reserves) -> Costs:
        """What the default choice pays, with weights out of `choices.total`."""
        return self.choices.default(self.prospects[band], reserves)[1]

    def _cuts(self, early: int, rolled: int, low: int, high: int) -> list[int]:
        """With the choices and the dice fixed, severity never falls as damage rises, so bisection finds its steps."""
        reduce, severity = self.defense.reduce, self.defense.severity

        def judge(amount: int) -> int:
            return severity(reduce(amount, early, rolled))

        cuts, level, top, amounts = [], judge(low), judge(high), range(high + 1)
        while level < top:
            cuts.append(low := bisect_right(amounts, level, low + 1, high, key=judge))
            level = judge(low)
        return cuts

    def _check_size(self, span: int, once: bool) -> None:
        """Bound the work from above: the views of its states, times the bands, times the choices in each."""
        choices, most, (hp, slots, stress, hope, _) = self.choices, self.horizon, state_of(self.target)
        rolls = sum(1 + sum(f.reduction.faces for _, f in self.defense.rolls(early)) for early in choices.early)
        bands, views = min(span, 4 * rolls), 1
        if not once:
            views = min(hp, most.hp) * (min(slots, most.slots) + 1) * (min(stress, most.stress) + 1)
            with_uses = choices.price(self.defense.early | self.defense.late).uses.bit_count()
            views *= (min(hope, most.hope) + 1) * 2**with_uses
        work = views * (bands * len(choices.early) + 4 * len(choices.early) * len(choices.late)) + bands * rolls // 4
        if work > limits.ODDS_DECISIONS:
            raise OverLimit(
                f"{self.target.name}'s features combine in too many ways for odds: {work:,} decisions, and the "
                f"limit is {limits.ODDS_DECISIONS:,}. Switch off one that is a choice."
            )
