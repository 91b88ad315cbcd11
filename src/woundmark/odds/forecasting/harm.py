"""What an ability is worth. It is tried on the rules a few dozen times, so that no rule is written again here."""

from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from woundmark.odds.forecasting.arena import Arena, Setup
from woundmark.odds.forecasting.unattended import Automatic, catches, kind_of, reach_of
from woundmark.rules import Condition, Creature, Ruleset
from woundmark.rules.combat import conditions
from woundmark.rules.combat.deeds import perform, react
from woundmark.rules.combat.fight import Deed, Fight, Lent, Moment
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.combat.options import decided
from woundmark.rules.combat.plans import plan_of
from woundmark.rules.model.parts import PROTECTING

# In Hit Points. What is spent of one's own counts for less than what an enemy is made to lose.
STRESS, SLOT, HOPE, FEAR = 0.3, 0.5, 0.1, 0.3
OWN_STRESS, OWN_HOPE = 0.1, 0.1
CONDITION, REMINDER, CREATURE, MINION, ACTION, COUNTDOWN = 0.4, 0.05, 1.5, 0.3, 1.0, 1.0
BLOODLESS = 0.4  # the share that counts of an adversary's action that takes no HP, since only HP win a fight
TRIALS = 60
_CAST = 6  # of each side in a trial, so that its cost does not grow with the scene
_KINDS = 12  # with more kinds of foe, those that have the same defenses are weighed as one target


class Worth(NamedTuple):
    harm: float
    net: float  # less its price
    hp: float  # that the targets lose


class Use(NamedTuple):
    """A part of an ability, by names that hold for any copy of its owner."""

    name: str
    place: int
    option: str | None = None
    spent: int = 1


class _Spread:
    """Each die in turn shows every face about equally often over the trials, and the same for every ability."""

    typed = False

    def __init__(self) -> None:
        self._columns: list[list[float]] = []
        self.trial = self.drawn = 0

    def faces(self, count: int, sides: int) -> list[int]:
        while len(self._columns) < self.drawn + count:
            random = Random(len(self._columns)).random
            order = sorted([(random(), place) for place in range(TRIALS)])
            self._columns.append([(place + 0.5) / TRIALS for _, place in order])
        self.drawn += count
        return [int(column[self.trial] * sides) + 1 for column in self._columns[self.drawn - count : self.drawn]]


class Scales(Automatic):
    """Weighs abilities on unhurt creatures, or what heals on hurt ones. Each answer is worked out once."""

    def __init__(self, rules: Ruleset, setup: Setup) -> None:
        self.setup, self._dice = setup, _Spread()
        self._arena = Arena(rules, setup, self._dice, self)
        self._known: dict[Hashable, Worth] = {}
        self._actions = 0.0
        standing = [each for each in reversed(self._arena.fighters) if each.status == "standing"]
        self._first = {kind_of(each): each for each in standing}
        self._sides = [self._arena.side(False), self._arena.side(True)]
        self._alike: dict[Hashable, Fighter] = {}
        if len({kind_of(each) for each in self._sides[True]}) > _KINDS:
            self._alike = {_defenses(each): each for each in reversed(self._sides[True])}

    def spare(self, fight: Fight, fighter: Fighter) -> tuple[int, int]:
        return 0, 0

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        others = len(fight.side(owner.adversary)) - 1
        self._actions += (min(allies, others) if allies else 1) * (0.5 if half else 1)

    def standing(self, adversaries: bool) -> int:
        """How many of that side there are in a trial."""
        return max(1, min(_CAST, len(self._sides[adversaries])))

    def worth(
        self, power: Power, use: Use, *, foe: Fighter | None = None, boost: tuple[Power, Use] | None = None,
        stance: str = "", group: int = 1,
    ) -> Worth:  # fmt: skip
        """Against copies of `foe`, or else each enemy in turn. `stance` is switched on first."""
        if foe and self._alike:
            foe = self._alike.get(_defenses(foe), foe)
        key = (kind_of(power.owner), use, foe and kind_of(foe), boost and boost[1], stance, group)
        if key not in self._known:
            sums = [0.0, 0.0, 0.0]
            for trial in range(TRIALS):
                self._dice.trial, self._dice.drawn, self._actions = trial, 0, 0.0
                for place, figure in enumerate(self._try(power, use, foe, boost, stance, group)):
                    sums[place] += figure / TRIALS
            self._known[key] = Worth(*sums)
        return self._known[key]

    def _try(
        self, power: Power, use: Use, foe: Fighter | None, boost: tuple[Power, Use] | None, stance: str, group: int
    ) -> Worth:
        arena = self._arena
        arena.reset(self._cast(power.owner, foe))
        actor, mark = self._stand_in(power.owner), foe and self._stand_in(foe)
        for fighter in arena.fighters:
            _refresh(fighter, hurt=not power.harms and fighter.adversary == actor.adversary)
        for holder in (power.holder, boost[0].holder if boost else None):
            if isinstance(holder, Condition):
                conditions.give(arena, actor, holder)
        for name in actor.off & {stance, use.name, boost[1].name if boost else ""}:
            conditions.set_on(arena, actor, name, True)
        arena.fear = arena.rules.most_fear // 2
        targets = self._targets(actor, power, mark)
        lent = (Lent(self._power(actor, boost[1], targets[0]), boost[1].spent),) if boost else ()
        deed = Deed(actor, self._power(actor, use, targets[0]), lent=lent, spent=use.spent, group=group)
        before = [(each, each.hp, each.stress, each.slots, each.hope, each.conditions) for each in arena.fighters]
        fear, countdowns = arena.fear, len(arena.countdowns)
        perform(arena, deed, targets, Moment(deed, targets[0], deed.power.tags, hp=2) if power.part.trigger else None)
        react(arena)
        backing = ACTION * self._actions + COUNTDOWN * (len(arena.countdowns) - countdowns)
        backing += sum(MINION if each.creature.minion else CREATURE for each in arena.fighters[len(before) :])
        backing -= CREATURE * (power.part.kind == "action" and not actor.present)  # it has split
        harm, price, dealt = 0.0, FEAR * (fear - arena.fear) * (1 if actor.adversary else -1), 0.0
        for each, hp, stress, slots, hope, borne in before:
            given = sum(_weight(new, each.adversary == actor.adversary) for new in each.conditions if new not in borne)
            lost = hp - each.hp + SLOT * (slots - each.slots)
            if each.adversary != actor.adversary:
                harm += lost + STRESS * (stress - each.stress) + HOPE * (hope - each.hope) + given
                dealt += hp - each.hp
            else:
                harm += given - min(0, lost)
                price += max(0, lost) + OWN_STRESS * (stress - each.stress) + OWN_HOPE * (hope - each.hope)
        if actor.adversary and not dealt and _is_bloodless(deed.power):
            harm, price = harm * BLOODLESS, max(price, price * BLOODLESS)
        return Worth(harm + backing, harm + backing - price, dealt)

    def _cast(self, owner: Fighter, foe: Fighter | None) -> list[Fighter]:
        """Those two, and whoever follows them on their sides."""
        actor, mark, cast = self._first.get(kind_of(owner)), foe and self._first.get(kind_of(foe)), []
        for side in self._sides:
            start = next((side.index(each) for each in (actor, mark) if each and each in side), self._dice.trial)
            cast += side if len(side) <= _CAST else [side[(start + n) % len(side)] for n in range(_CAST)]
        return cast + [each for each in (actor, mark) if each and each not in cast]

    def _stand_in(self, fighter: Fighter) -> Fighter:
        arena, kind = self._arena, kind_of(fighter)
        return self._first.get(kind) or arena.call_up(_model(fighter.creature))

    def _targets(self, actor: Fighter, power: Power, mark: Fighter | None) -> list[Fighter]:
        side = self._arena.side(actor.adversary != power.harms) if power.aims else []
        if not side:
            return [actor]
        start = side.index(mark) if mark in side else self._dice.trial % len(side)
        return (side[start:] + side[:start])[: catches(reach_of(power), len(side))]

    def _power(self, actor: Fighter, use: Use, target: Fighter) -> Power:
        actor.tokens[use.name] = max(actor.tokens.get(use.name, 0), use.spent)
        found = [power for power in actor.kit.powers if (power.name, power.place) == use[:2]]
        return decided(self._arena, found[-1], use.option, target)


def _is_bloodless(power: Power) -> bool:
    return power.part.kind == "action" and not plan_of(power).damages


def _defenses(foe: Fighter) -> Hashable:
    parts = [part for ability in foe.creature.abilities for part in ability.parts]
    return tuple(part for part in parts if any(m.stat in PROTECTING or m.stat == "minion" for m in part.modifiers))


def _model(creature: Creature) -> Creature:
    return replace(creature, name=creature.kind_name, conditions=(), waiting=(), offers=())


def _refresh(fighter: Fighter, hurt: bool) -> None:
    sheet = fighter.creature
    if fighter.hp:
        fighter.hp, fighter.slots = (1, 0) if hurt else (sheet.hp.max, fighter.slots_max)
        fighter.stress = (sheet.stress.max + 1) // 2 if hurt else sheet.stress.max
        fighter.hope = min(sheet.hope.max, 4)
        fighter.used.clear()


def _weight(condition: Condition, on_a_friend: bool) -> float:
    if condition.name in ("Vulnerable", "Hidden"):
        return CONDITION if (condition.name == "Hidden") == on_a_friend else -CONDITION
    return CONDITION if condition.parts else REMINDER
