"""Attacks, abilities, hits and checks, and the answers to them."""

from typing import Any

from woundmark import limits
from woundmark.campaign.commands.base import ChangeCommand, RollingCommand
from woundmark.campaign.playing import act, act_or_amend, playing
from woundmark.campaign.state import State
from woundmark.errors import BadInput, NotAllowed, Stale
from woundmark.rules import Action, Answer, LastWords
from woundmark.rules.table import SIDES
from woundmark.text import fold, in_range, quoted, whole


class DamageOptions(RollingCommand, frozen=True, kw_only=True):
    """What a hit, an attack and an ability share. `slots` and `use` answer for the first target."""

    also: tuple[str, ...] = ()
    also_half: tuple[str, ...] = ()  # further targets, who saved for half
    overflow: tuple[str, ...] = ()  # further Minions that fall
    passed: tuple[str, ...] = ()  # their reaction rolls, on the GM's word
    failed: tuple[str, ...] = ()
    totals: dict[str, int | str] | None = None  # or what those rolls came to, by name
    direct: bool = False
    half: bool = False
    no_evasion: bool = False
    lose_slot: bool = False
    slots: int | None = None
    use: tuple[str, ...] = ()

    def _fields(self, state: State, *targets: str) -> dict[str, Any]:
        """Those of its `Action`, with ids for names."""
        return {
            "overflow": state.refs(self.overflow),
            "passed": state.refs(self.passed),
            "failed": state.refs(self.failed),
            "targets": state.refs([*targets, *self.also]),
            "halved": state.refs(self.also_half),
            "totals": _totals(state, self.totals),
            "direct": self.direct,
            "half": self.half,
            "no_evasion": self.no_evasion,
            "lose_slot": self.lose_slot,
            "slots": self.slots,
            "use": self.use,
        }


class ActionOptions(DamageOptions, frozen=True, kw_only=True):
    """What an attack and an ability share."""

    rolled: int | str | None = None  # the total to hit, such as "17 fear" or "critical"
    damage: int | str | None = None  # the total, which is final
    boosts: tuple[str, ...] = ()
    bonus: int = 0  # to hit
    add: str | None = None  # to the damage
    experience: int | tuple[int, ...] = 0
    helpers: tuple[str, ...] = ()
    tag_team: str | None = None
    tag_team_with: str | None = None  # the partner's spell or attack, in place of their standard one
    spend: int | None = None  # how much of a variable price, or the face of a kept die
    option: str | None = None
    anyway: bool = False
    spotlight: bool = False  # the GM spends a Fear for it

    def _fields(self, state: State, *targets: str) -> dict[str, Any]:
        return {
            **super()._fields(state, *targets),
            "boosts": self.boosts,
            "bonus": self.bonus,
            "add": self.add,
            "experience": self.experience,
            "spend": self.spend,
            "option": self.option,
            "anyway": self.anyway,
            "spotlight": self.spotlight,
            "rolled": _text(self.rolled),
            "damage": _text(self.damage),
            "helpers": tuple(map(state.ref, self.helpers)),
            "tag_team_with": self.tag_team_with,
            "tag_team": None if self.tag_team is None else state.ref(self.tag_team),
        }


class Hit(DamageOptions, frozen=True):
    """Apply damage: a number, dice, or several types as in `8 phy + 4 mag`."""

    name: str
    amount: int | str
    type: str | None = None
    by: str | None = None  # whose successful standard attack it is
    critical: bool = False
    reaction: str | None = None  # a reaction roll for half, such as "agility:13"

    def apply(self, state: State) -> None:
        fields = self._fields(state, self.name)
        if self.reaction is not None:
            trait, _, difficulty = self.reaction.replace(":", " ").strip().rpartition(" ")
            if not difficulty.isdecimal():
                raise BadInput(f"Give a trait and a Difficulty, such as agility:13, not {quoted(self.reaction)}.")
            fields |= {"trait": trait.strip() or None, "difficulty": whole(difficulty, "The Difficulty", 1)}
        actor = None if self.by is None else state.ref(self.by)
        act(state, Action("hit", actor, damage=str(self.amount), type=self.type, critical=self.critical, **fields))


class Attack(ActionOptions, frozen=True):
    """Roll a creature's attack, and apply its damage."""

    attacker: str
    target: str
    type: str | None = None  # in place of the attack's own
    using: str | None = None  # one of its further attacks
    advantage: int = 0
    disadvantage: int = 0
    group: int | None = None

    def action(self, state: State) -> Action:
        actor, fields = state.ref(self.attacker), self._fields(state, *filter(None, [self.target]))
        return Action("attack", actor, ability=self.using, **fields, **_roll_fields(self))

    def apply(self, state: State) -> None:
        act(state, self.action(state))


class Use(ActionOptions, frozen=True):
    """Play an action or a reaction, or amend the latest one with a boost or a defense."""

    name: str
    ability: str
    targets: tuple[str, ...] = ()
    type: str | None = None
    advantage: int = 0
    disadvantage: int = 0
    group: int | None = None

    def action(self, state: State) -> Action:
        actor, fields = state.ref(self.name), self._fields(state, *self.targets)
        return Action("use", actor, ability=self.ability, **fields, **_roll_fields(self))

    def apply(self, state: State) -> None:
        act_or_amend(state, self.action(state))


class Check(RollingCommand, frozen=True):
    """An action roll, or a `reaction` roll, by each one named."""

    names: tuple[str, ...]
    difficulty: int | None = None  # with none, the GM says whether it succeeds
    trait: str | None = None
    reaction: bool = False
    rolled: int | str | None = None
    advantage: int = 0
    disadvantage: int = 0
    bonus: int = 0
    experience: int | tuple[int, ...] = 0
    helpers: tuple[str, ...] = ()
    boosts: tuple[str, ...] = ()
    spend: int | None = None
    option: str | None = None
    anyway: bool = False
    totals: dict[str, int | str] | None = None  # of several rollers, by name

    def apply(self, state: State) -> None:
        act(state, self.action(state))

    def action(self, state: State) -> Action:
        return Action(
            "check",
            targets=state.refs(self.names),
            rolled=_text(self.rolled),
            totals=_totals(state, self.totals),
            advantage=_net_advantage(self),
            helpers=tuple(map(state.ref, self.helpers)),
            difficulty=self.difficulty,
            trait=self.trait,
            reaction=self.reaction,
            bonus=self.bonus,
            experience=self.experience,
            boosts=self.boosts,
            spend=self.spend,
            option=self.option,
            anyway=self.anyway,
        )


class Dismiss(ChangeCommand, frozen=True):
    """Drop one offer, or all of a creature's."""

    name: str
    ability: str | None = None

    def apply(self, state: State) -> None:
        with playing(state) as referee:
            referee.dismiss(state.ref(self.name), self.ability)


class Choose(RollingCommand, frozen=True):
    """Settle the oldest waiting hit, declining what is not named. `hit` is the id of the one meant."""

    name: str
    slots: int | None = None
    use: tuple[str, ...] = ()
    hit: int | None = None

    def apply(self, state: State) -> None:
        if state.is_side(self.name):
            self._for_a_side(state)
            return
        target = state.creature(self.name)
        if target.waiting:
            oldest = target.waiting[0].id
            if not state.answers:  # an entry that is run again has it already
                state.answers = self.hit or oldest
            if state.answers != oldest:
                raise Stale(f"That answer is for a hit that no longer waits on {target.name}.")
        with playing(state) as referee:
            referee.choose(state.ref(self.name), Answer(self.slots, self.use))

    def _for_a_side(self, state: State) -> None:
        """All who wait on one action's hit mark the slots, or as many as do them any good."""
        if self.use:
            raise BadInput("A defense is one creature's. Choose for that one first, and then for the rest.")
        wanted = in_range(self.slots or 0, "The number of slots", 0)
        side = [each for each in state.peek() if each.waiting and each.adversary == SIDES[fold(self.name)]]
        state.answers = state.answers or self.hit or min((each.waiting[0].id for each in side), default=0)
        struck = [each for each in side if each.waiting[0].id == state.answers]
        if not struck:
            raise NotAllowed(f"No hit waits on the {fold(self.name)}.")
        with playing(state, everyone=True) as referee:
            for each in struck:
                if question := referee.question(each.ref):
                    useful = [option.slots for option in question.options if not option.use]
                    referee.choose(each.ref, Answer(min(wanted, max(useful))))


class Death(RollingCommand, frozen=True):
    """Make a death move."""

    name: str
    move: str
    target: str | None = None
    to_stress: int | None = None
    penalty: str | None = None
    debility: str | None = None
    hp: int | None = None
    using: str | None = None
    also: tuple[str, ...] = ()

    def words(self, state: State) -> LastWords:
        target = None if self.target is None else state.ref(self.target)
        return LastWords(target, self.to_stress, self.penalty, self.debility, self.hp, self.using)

    def apply(self, state: State) -> None:
        if self.also and self.target is None:
            raise BadInput("Name the first target of the last blow.", needs="target")
        targets = [] if self.target is None else [state.ref(name) for name in (self.target, *self.also)]
        with playing(state) as referee:
            blow = referee.death_move(state.ref(self.name), self.move, self.words(state))
            if blow:
                for target in dict.fromkeys(targets):
                    referee.deliver(blow, target)


def _roll_fields(command: Attack | Use) -> dict[str, Any]:
    return {"type": command.type, "advantage": _net_advantage(command), "group": command.group}


def _net_advantage(roll: Attack | Use | Check) -> int:
    for count in (roll.advantage, roll.disadvantage):
        in_range(count, "Advantage or disadvantage", 0, limits.ADVANTAGE)
    return roll.advantage - roll.disadvantage


def _totals(state: State, totals: dict[str, int | str] | None) -> tuple[tuple[str, str], ...]:
    return tuple((state.ref(name), str(total)) for name, total in (totals or {}).items())


def _text(total: int | str | None) -> str | None:
    return None if total is None else str(total)
