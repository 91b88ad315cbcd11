"""What a move is worth. It is tried on the engine a few dozen times, so that no rule is written again here."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from math import inf
from random import Random
from typing import Final

from msgspec.structs import replace

from woundmark.odds.forecasting.arena import Arena
from woundmark.odds.forecasting.deadline import check_time
from woundmark.odds.forecasting.positions import Area
from woundmark.odds.forecasting.setup import Setup
from woundmark.odds.forecasting.unattended import Unattended
from woundmark.rules import Condition, Ruleset
from woundmark.rules.engine import (
    Boost,
    Fight,
    Fighter,
    Impact,
    Move,
    MoveUse,
    give_condition,
    perform,
    plan_of,
    play_reactions,
    switch_ability,
    with_options_chosen,
)
from woundmark.rules.model.modifiers import CANNOT_ACT, HIT_ON_IT, MINION

# In Hit Points. What is spent of one's own counts for less than what an enemy is made to lose.
STRESS: Final = 0.3
SLOT: Final = 0.5
HOPE: Final = 0.1
FEAR: Final = 0.3
OWN_STRESS: Final = 0.1
OWN_HOPE: Final = 0.1
CONDITION: Final = 0.4
REMINDER: Final = 0.05
SUMMONED: Final = 1.5
SUMMONED_MINION: Final = 0.3
EXTRA_ACTION: Final = 1.0
COUNTDOWN: Final = 1.0
WITHOUT_HP: Final = 0.4  # the share that counts of an adversary's action that takes no HP, since only HP win a fight

TRIALS: Final = 60
_MOST_ON_A_SIDE: Final = 6  # in a trial, so that its cost does not grow with the scene
_MOST_KINDS: Final = 12  # with more kinds of foe, those that have the same defenses are weighed as one target


class Worth:
    def __init__(self, harm: float, net: float, hp: float, actions_lost: float) -> None:
        self.harm = harm
        self.net = net  # less its price
        self.hp = hp  # that the targets lose
        self.actions_lost = actions_lost  # by the targets, who cannot act or cannot close to melee


class Usage:
    """One way to use a move: with one of its options, if it has any, and with so much spent."""

    def __init__(self, move: Move, option: str | None = None, spent: int = 1) -> None:
        self.move = move
        self.option = option
        self.spent = spent
        self.key: Hashable = (move.name, move.place, option, spent)  # the same for any copy of its owner


class Appraiser:
    """Weighs moves on unhurt creatures, or what heals on hurt ones. Each answer is worked out once."""

    def __init__(self, rules: Ruleset, setup: Setup, stop_at: float = inf) -> None:
        self.setup = setup
        self.stop_at = stop_at  # when to give up on it, and on the fight that asks
        self._dice = _EvenDice()
        self._decider = _TrialDecider()
        self._arena = Arena(rules, setup, self._dice, self._decider)
        self.known: dict[Hashable, Worth] = {}
        standing = [fighter for fighter in reversed(self._arena.fighters) if fighter.status == "standing"]
        self._first_of_kind = {_kind(fighter): fighter for fighter in standing}
        self._party, self._foes = self._arena.side(False), self._arena.side(True)
        self._first_with_defenses: dict[Hashable, Fighter] = {}
        if len({_kind(foe) for foe in self._foes}) > _MOST_KINDS:
            self._first_with_defenses = {_defenses(foe): foe for foe in reversed(self._foes)}

    @property
    def trials(self) -> int:
        return TRIALS * len(self.known)

    def standing(self, adversaries: bool) -> int:
        """How many of that side there are in a trial."""
        return max(1, min(_MOST_ON_A_SIDE, len(self._foes if adversaries else self._party)))

    def worth(
        self, usage: Usage, *, foe: Fighter | None = None, boost: Usage | None = None, stance: str = "", group: int = 1
    ) -> Worth:
        """Against copies of `foe`, or else each enemy in turn. `stance` is switched on first."""
        wards = () if foe is None else _wards(foe)
        if foe is not None and self._first_with_defenses:
            foe = self._first_with_defenses.get(_defenses(foe), foe)
        foe_kind, boost_key = None if foe is None else _kind(foe), None if boost is None else boost.key
        key = (_kind(usage.move.owner), usage.key, foe_kind, wards, boost_key, stance, group)
        if key not in self.known:
            check_time(self.stop_at)
            mean = Worth(0.0, 0.0, 0.0, 0.0)
            for number in range(TRIALS):
                self._dice.start_trial(number)
                worth = self._try(usage, foe, wards, boost, stance, group)
                mean.harm += worth.harm / TRIALS
                mean.net += worth.net / TRIALS
                mean.hp += worth.hp / TRIALS
                mean.actions_lost += worth.actions_lost / TRIALS
            self.known[key] = mean
        return self.known[key]

    def _try(
        self,
        usage: Usage,
        foe: Fighter | None,
        wards: tuple[Condition, ...],
        boost: Usage | None,
        stance: str,
        group: int,
    ) -> Worth:
        arena, move = self._arena, usage.move
        arena.reset(self._cast(move.owner, foe))
        actor = self._stand_in(move.owner)
        target = None if foe is None else self._stand_in(foe)
        for fighter in arena.fighters:
            _refresh(fighter, hurt=not move.compiled.harms and fighter.adversary == actor.adversary)
        self._equip(actor, [move] if boost is None else [move, boost.move], stance)
        if target is not None:
            for ward in wards:
                give_condition(arena, target, ward)
        arena.fear = arena.most_fear // 2
        self._decider.extra_actions = 0.0

        targets = self._targets(actor, move, None if boost is None else boost.move, target)
        boosts = () if boost is None else (Boost(self._same_move(actor, boost, targets[0]), boost.spent),)
        use = MoveUse(arena, self._same_move(actor, usage, targets[0]), usage.spent)
        use.boosts, use.group = boosts, group
        cause = None
        if move.part.trigger:
            cause = Impact(use, targets[0])
            cause.hp = 2
        before = _Before(arena)
        perform(arena, use, targets, cause)
        play_reactions(arena)
        return before.worth_of(use, self._decider.extra_actions)

    def _cast(self, owner: Fighter, foe: Fighter | None) -> list[Fighter]:
        """Those two, and whoever follows them on their sides."""
        kinds = [_kind(owner)] if foe is None else [_kind(owner), _kind(foe)]
        needed = [self._first_of_kind[kind] for kind in kinds if kind in self._first_of_kind]
        cast: list[Fighter] = []
        for side in (self._party, self._foes):
            if len(side) <= _MOST_ON_A_SIDE:
                cast += side
                continue
            places = [side.index(fighter) for fighter in needed if fighter in side]
            start = places[0] if places else self._dice.trial
            cast += [side[(start + step) % len(side)] for step in range(_MOST_ON_A_SIDE)]
        return cast + [fighter for fighter in needed if fighter not in cast]

    def _stand_in(self, fighter: Fighter) -> Fighter:
        first = self._first_of_kind.get(_kind(fighter))
        if first is not None:
            return first
        model = replace(fighter.creature, name=fighter.kind_name, conditions=(), waiting=(), offers=())
        return self._arena.summon(model)

    def _equip(self, actor: Fighter, moves: list[Move], stance: str) -> None:
        """Give it the conditions that these moves come from, and switch on their abilities."""
        for move in moves:
            if isinstance(move.holder, Condition):
                give_condition(self._arena, actor, move.holder)
        for name in [stance, *[move.name for move in moves]]:
            if name in actor.off:
                switch_ability(self._arena, actor, name, True)

    def _targets(self, actor: Fighter, move: Move, boost: Move | None, first: Fighter | None) -> list[Fighter]:
        side = self._arena.side(actor.adversary != move.compiled.harms)
        if not side or not move.compiled.aims:
            return [actor]
        start = side.index(first) if first is not None and first in side else self._dice.trial % len(side)
        return (side[start:] + side[:start])[: Area(move, boost).catches(len(side))]

    def _same_move(self, actor: Fighter, usage: Usage, target: Fighter) -> Move:
        """The stand-in's own, with tokens enough to pay for it."""
        name, place = usage.move.name, usage.move.place
        actor.tokens[usage.move.tokens_of] = max(actor.tokens.get(usage.move.tokens_of, 0), usage.spent)
        found = [move for move in actor.moveset.moves if move.place == place and move.name == name]
        return with_options_chosen(self._arena, found[-1], usage.option, target)


class _Before:
    """How things stood before a trial."""

    def __init__(self, fight: Fight) -> None:
        self._fear = fight.fear
        self._countdowns = len(fight.countdowns)
        self._fighters = [
            (each, each.hp, each.stress, each.slots, each.hope, each.conditions) for each in fight.fighters
        ]

    def worth_of(self, use: MoveUse, extra_actions: float) -> Worth:
        fight, actor = use.fight, use.actor
        fear_spent = self._fear - fight.fear
        harm, price, dealt = 0.0, FEAR * (fear_spent if actor.adversary else -fear_spent), 0.0
        actions_lost = 0.0
        for fighter, hp, stress, slots, hope, conditions in self._fighters:
            is_ally = fighter.adversary == actor.adversary
            given = 0.0
            for condition in fighter.conditions:
                if condition not in conditions:
                    given += _worth_of_condition(condition, is_ally)
            lost = hp - fighter.hp + SLOT * (slots - fighter.slots)
            if is_ally:
                harm += given - min(0.0, lost)
                price += max(0.0, lost) + OWN_STRESS * (stress - fighter.stress) + OWN_HOPE * (hope - fighter.hope)
            else:
                harm += lost + STRESS * (stress - fighter.stress) + HOPE * (hope - fighter.hope) + given
                dealt += hp - fighter.hp
                actions_lost += _actions_lost(fighter) if given else 0.0
        if actor.adversary and not dealt and use.move.compiled.is_action and not plan_of(use.move).damages:
            harm, price = harm * WITHOUT_HP, max(price, price * WITHOUT_HP)
        harm += self._backing(use, extra_actions)
        return Worth(harm, harm - price, dealt, actions_lost)

    def _backing(self, use: MoveUse, extra_actions: float) -> float:
        """What it adds to its own side."""
        fight = use.fight
        backing = EXTRA_ACTION * extra_actions + COUNTDOWN * (len(fight.countdowns) - self._countdowns)
        newcomers = fight.fighters[len(self._fighters) :]
        if newcomers:
            backing += sum([SUMMONED_MINION if each.minion else SUMMONED for each in newcomers])
        has_split = use.move.compiled.is_action and not use.actor.present
        return backing - SUMMONED if has_split else backing


class _TrialDecider(Unattended):
    """Nobody pays for a defense, and extra actions are only counted."""

    def __init__(self) -> None:
        self.extra_actions = 0.0

    def spare_stress(self, fighter: Fighter) -> int:
        return 0

    def spare_hope(self, fight: Fight, fighter: Fighter) -> int:
        return 0

    def spotlight(self, fight: Fight, owner: Fighter, allies: int, half: bool) -> None:
        actions = min(allies, len(fight.side(owner.adversary)) - 1) if allies else 1
        self.extra_actions += actions / 2 if half else float(actions)


class _EvenDice:
    """Each die in turn shows every face about equally often over the trials, and the same for every move."""

    def __init__(self) -> None:
        self.typed = False
        self.trial = 0
        self._drawn = 0
        self._columns: list[list[float]] = []  # for each die in turn, its roll in each trial, from 0 to 1

    def start_trial(self, number: int) -> None:
        self.trial, self._drawn = number, 0

    def faces(self, count: int, sides: int) -> list[int]:
        while len(self._columns) < self._drawn + count:
            random = Random(len(self._columns)).random
            shuffled = sorted([(random(), place) for place in range(TRIALS)])
            self._columns.append([(place + 0.5) / TRIALS for _, place in shuffled])
        columns = self._columns[self._drawn : self._drawn + count]
        self._drawn += count
        return [int(column[self.trial] * sides) + 1 for column in columns]


@lru_cache(maxsize=1_024)
def _kind(fighter: Fighter) -> Hashable:
    """The same for copies of one foe."""
    creature = fighter.creature
    if not fighter.adversary:
        return fighter.id
    return repr((fighter.kind_name, [ability.parts for ability in creature.abilities], creature.build, fighter.hp_max))


def _defenses(foe: Fighter) -> Hashable:
    defenses = []
    for ability in foe.creature.abilities:
        for part in ability.parts:
            if any(modifier.kind.whose is HIT_ON_IT or modifier.kind is MINION for modifier in part.modifiers):
                defenses.append(part)
    return tuple(defenses)


def _wards(foe: Fighter) -> tuple[Condition, ...]:
    """The conditions that change what a hit does to it, such as an immunity, with nothing else of them."""
    wards = []
    for condition in foe.conditions:
        parts = [part for part in condition.parts if any(each.kind.whose is HIT_ON_IT for each in part.modifiers)]
        if parts:
            wards.append(Condition(condition.name, parts=tuple(parts)))
    return tuple(wards)


def _refresh(fighter: Fighter, hurt: bool) -> None:
    if not fighter.hp:
        return
    if hurt:
        fighter.hp, fighter.slots, fighter.stress = 1, 0, (fighter.stress_max + 1) // 2
    else:
        fighter.hp, fighter.slots, fighter.stress = fighter.hp_max, fighter.slots_max, fighter.stress_max
    fighter.hope = min(fighter.hope_max, 4)
    fighter.used.clear()


def _actions_lost(fighter: Fighter) -> float:
    """One who is Restrained loses an action only if it fights in melee, and even then an enemy is often in reach."""
    standard = fighter.moveset.standard
    if not fighter.hp:
        return 0.0
    if fighter.moveset.has(CANNOT_ACT):
        return 1.0
    return 0.5 if fighter.is_in("restrained") and standard is not None and Area(standard).is_melee else 0.0


def _worth_of_condition(condition: Condition, on_an_ally: bool) -> float:
    if condition.name == "Hidden":
        return CONDITION if on_an_ally else -CONDITION
    if condition.name == "Vulnerable":
        return -CONDITION if on_an_ally else CONDITION
    return CONDITION if condition.parts else REMINDER
