"""One class for each effect that happens. Damage and modifiers are played by the roll and the hit instead."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from woundmark.dice import roll
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.amounts import Amount, compile_amount
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.compiled.roll_terms import ESCAPED, FAILED, PASSED
from woundmark.rules.engine.compiled.tests import all_pass, compile_tests
from woundmark.rules.engine.conditions import end_condition, give_condition, switch_ability
from woundmark.rules.engine.costs import MOST_COUNTED
from woundmark.rules.engine.countdowns import start_countdown, tick_countdown, tick_up
from woundmark.rules.engine.state.decider import default_option
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.engine.state.use import Impact, Triggered
from woundmark.rules.engine.tracks import HP, STRESS, TRACKS, Boxes, change_fear, change_hope
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.modifiers import HEALING_MAGIC, IGNORES_STRESS, MOST_TOKENS
from woundmark.rules.model.parts import (
    AnyEffect,
    Change,
    End,
    Give,
    Keep,
    Leave,
    Renew,
    Spotlight,
    Start,
    Summon,
    Switch,
    Who,
)
from woundmark.rules.model.scene import Countdown
from woundmark.text import fold

_FLEETING_ENDS: Final = frozenset(["acts", "rolls", "attacks", "attacked"])


class CompiledEffect:
    """An effect of one move. `who` it falls on is its owner, unless it says otherwise."""

    def __init__(self, move: Move, source: AnyEffect, who: Who = "self") -> None:
        self.move = move
        self.source = source
        self.tests = compile_tests(source.tests)
        self.happens_once = who != "target" and not source.each
        self.shared_amount: Amount | None = None  # one that is rolled once, for all its targets
        self.follows_a_miss = source.on in ("on a miss", "always")
        self._follows_a_save = _SAVES_FOLLOWED[source.on]
        self._is_for_target = who == "target"
        self._is_for_owner = who == "self"
        self._is_for_allies = who == "allies"

    def follows(self, impact: Impact) -> bool:
        """Whether it follows from how the rolls went for this target."""
        return impact.saved in self._follows_a_save if impact.landed else self.follows_a_miss

    def applies(self, impact: Impact) -> bool:
        return all_pass(self.tests, self.move, impact.target, impact)

    def recipients(self, fight: Fight, impact: Impact) -> list[Fighter]:
        owner = self.move.owner
        if self._is_for_target:
            return [impact.target]
        if self._is_for_owner:
            return [owner]
        side = fight.side(owner.adversary == self._is_for_allies, owner)
        return [fighter for fighter in side if fighter is not owner]

    def play(self, fight: Fight, impact: Impact) -> None:
        raise NotImplementedError


# By an effect's `on`: the reaction rolls that it follows, where the target was not missed.
_SAVES_FOLLOWED: Final[dict[str, tuple[int, ...]]] = {
    "": (FAILED,),
    "on a success": (PASSED,),
    "on a hit": (FAILED, PASSED),
    "on a miss": (),
    "always": (FAILED, PASSED, ESCAPED),
}


class ChangeReserve(CompiledEffect):
    """An amount of something is gained or lost. Later effects read how much as `that many`."""

    def __init__(self, move: Move, source: Change) -> None:
        super().__init__(move, source, source.who)
        self.amount = self.shared_amount = compile_amount(source.amount)
        self.gain = source.gain

    def play(self, fight: Fight, impact: Impact) -> None:
        amount = self.amount.value(self.move, impact.target, impact)
        if amount > 0:
            for who in self.recipients(fight, impact):
                impact.use.last_change = self.change(fight, who, amount, impact)

    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        """Returns how much really changed."""
        raise NotImplementedError


class ChangeTrack(ChangeReserve):
    def __init__(self, move: Move, source: Change, track: Boxes) -> None:
        super().__init__(move, source)
        self.track = track

    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        if not self.gain:
            is_ignored = self.track is STRESS and who is not self.move.owner and who.moveset.has(IGNORES_STRESS)
            return self.track.mark(fight, who, amount, impact) if who.hp and not is_ignored else 0
        if not self.track.marked(who):
            return 0
        if self.track is HP and not can_be_healed(who, self.move):
            if fight.log:
                fight.log.say(who, "not_healed")
            return impact.use.last_change
        return self.track.clear(fight, who, amount, impact)


class ChangeHope(ChangeReserve):
    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        return change_hope(fight, who, amount if self.gain else -amount)


class ChangeFear(ChangeReserve):
    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        return change_fear(fight, amount if self.gain else -amount)


class ChangeTokens(ChangeReserve):
    def __init__(self, move: Move, source: Change) -> None:
        super().__init__(move, source)
        self._holder = source.of

    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        name = who.moveset.holder_called(self._holder) if self._holder else self.move.name
        before = who.tokens.get(name, 0)
        after = min(_most_tokens(who, name), before + amount) if self.gain else max(0, before - amount)
        who.tokens[name] = after
        if fight.log and after != before:
            fight.log.say(who, "tokens", feature=name, tokens=after)
        return abs(after - before)


class TickCountdown(ChangeReserve):
    def __init__(self, move: Move, source: Change) -> None:
        super().__init__(move, source)
        self._name = fold(source.of or move.name)

    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        countdown = fight.countdown_of(who, self._name)
        if countdown is not None and self.gain:
            tick_up(fight, countdown, amount)
        elif countdown is not None:
            tick_countdown(fight, countdown, amount, impact)
        return impact.use.last_change


class UseRestMoves(ChangeReserve):
    def change(self, fight: Fight, who: Fighter, amount: int, impact: Impact) -> int:
        if fight.downtime is None:
            return 0
        made = [(who.id, f"using {self.move.name}")] * min(amount, MOST_COUNTED)
        fight.downtime = replace(fight.downtime, made=(*fight.downtime.made, *made))
        if fight.log:
            fight.log.say(who, "rest_move_used")
        return amount


class GiveCondition(CompiledEffect):
    def __init__(self, move: Move, source: Give) -> None:
        super().__init__(move, source, source.who)
        self.condition = Condition(source.name, source.until, source.parts, move.owner.id)
        self._tokens = compile_amount(source.tokens or "0")
        self._is_fleeting = not source.parts and not _FLEETING_ENDS.isdisjoint(source.until)

    def play(self, fight: Fight, impact: Impact) -> None:
        tokens = max(0, self._tokens.value(self.move, impact.target, impact))
        for who in self.recipients(fight, impact):
            if who.status not in ("defeated", "dead", "retired"):
                give_condition(fight, who, self._condition_for(who), tokens)
                impact.use.given += ((who.id, self.condition.name),)

    def _condition_for(self, bearer: Fighter) -> Condition:
        """A moment of a condition does not cut short the same one that lasts."""
        if self._is_fleeting:
            for borne in bearer.conditions:
                if borne.name == self.condition.name and _FLEETING_ENDS.isdisjoint(borne.until):
                    return borne
        return self.condition


class AskForChoice(CompiledEffect):
    """The choice is a reaction that its maker must use, and that a condition holds until then."""

    def __init__(self, move: Move, source: Give) -> None:
        super().__init__(move, source, source.who)
        self._condition = Condition(source.name, source.until, source.parts, move.owner.id)
        self._options = source.options

    def play(self, fight: Fight, impact: Impact) -> None:
        for who in self.recipients(fight, impact):
            if who.hp:
                self._ask(fight, who, impact)

    def _ask(self, fight: Fight, who: Fighter, impact: Impact) -> None:
        name, number = self._condition.name, 1
        while who.moveset.move_at(name, 0) is not None:
            number += 1
            name = f"{self._condition.name} {number}"
        told_so_far = len(fight.log.lines) if fight.log else 0
        give_condition(fight, who, replace(self._condition, name=name))
        if fight.log:
            fight.log.take(told_so_far)  # the offer says it
        answer = who.moveset.move_at(name, 0)
        if answer is None:  # something bars it
            return
        triggered = Triggered(answer, None, impact)
        if not fight.decider.asks(who):
            triggered.option = str(default_option(answer, self._options) + 1)
        fight.triggered.append(triggered)


class EndEveryCondition(CompiledEffect):
    def play(self, fight: Fight, impact: Impact) -> None:
        for who in self.recipients(fight, impact):
            for condition in who.conditions:
                end_condition(fight, who, condition.name)


class LeaveScene(CompiledEffect):
    def play(self, fight: Fight, impact: Impact) -> None:
        self.move.owner.present = False
        fight.shifts += 1
        if fight.log:
            fight.log.say(self.move.owner, "removed")


class EndCondition(CompiledEffect):
    def __init__(self, move: Move, source: End) -> None:
        super().__init__(move, source, source.who)
        self._name = source.name or move.name
        self._ends_its_ability = not source.name and not move.is_of_a_condition
        effects = [effect for part in move.holder.parts for effect in part.every_effect()]
        given = [fold(effect.name) for effect in effects if isinstance(effect, Give)]
        # One caster's ward ends when they cast it again, and another caster's does not.
        self._is_also_given = source.who != "target" and fold(self._name) in given

    def play(self, fight: Fight, impact: Impact) -> None:
        for who in self.recipients(fight, impact):
            if self._is_also_given and self._is_from_an_ally(fight, who):
                continue
            if end_condition(fight, who, self._name):
                continue
            if self._ends_its_ability and who is self.move.owner and self._name not in who.off:
                switch_ability(fight, who, self._name, False)  # into the vault

    def _is_from_an_ally(self, fight: Fight, bearer: Fighter) -> bool:
        owner = self.move.owner
        for condition in bearer.conditions:
            if fold(condition.name) == fold(self._name):
                giver = fight.by_id(condition.source)
                return giver is not None and giver is not owner and giver.adversary == owner.adversary
        return False


class KeepDice(CompiledEffect):
    def __init__(self, move: Move, source: Keep) -> None:
        super().__init__(move, source)
        self._amount = compile_amount(source.amount)

    def play(self, fight: Fight, impact: Impact) -> None:
        move = self.move
        dice = self._amount.dice(move, None, impact)
        rolled = roll(dice, fight.roller(move.name, False, "kept dice", move.owner, move.name, dice))
        faces = [face for pool in rolled.faces for face in pool]
        move.owner.kept[move.name] = tuple(faces)
        if fight.log:
            shown = ", ".join([str(face) for face in faces]) if faces else "no dice"
            fight.log.say(move.owner, "kept", feature=move.name, faces=shown)


class RenewAbility(CompiledEffect):
    def __init__(self, move: Move, source: Renew) -> None:
        super().__init__(move, source)
        self._name = fold(source.name)

    def play(self, fight: Fight, impact: Impact) -> None:
        owner = self.move.owner
        for name in [name for name in owner.used if fold(name) == self._name]:
            del owner.used[name]
            if fight.log:
                fight.log.say(owner, "restored", feature=name)


class StartCountdown(CompiledEffect):
    def __init__(self, move: Move, source: Start) -> None:
        super().__init__(move, source)
        self._amount = compile_amount(source.amount)
        is_manual = source.kind == "manual" or (source.kind == "standard" and _is_ticked_by(move, source))
        self._countdown = Countdown(
            move.moveset.holder_called(source.name) if source.name else move.name,
            left=0,
            loop=source.amount if source.loop else "",
            owner=move.owner.id,
            by_rolls=not is_manual,
            hidden=move.owner.adversary,
            pace="standard" if source.kind == "manual" else source.kind,
            change=source.change,
        )

    def play(self, fight: Fight, impact: Impact) -> None:
        left = max(1, self._amount.value(self.move, None, impact))
        start_countdown(fight, replace(self._countdown, left=left))


class SwitchAbility(CompiledEffect):
    """As when a creature enters another phase. It costs nothing, and a stance's own effects do not come."""

    def __init__(self, move: Move, source: Switch) -> None:
        super().__init__(move, source)
        self._name = fold(source.name)
        self._on = source.to_on

    def play(self, fight: Fight, impact: Impact) -> None:
        owner = self.move.owner
        for ability in owner.creature.abilities:
            if fold(ability.name) == self._name and (ability.name in owner.off) == self._on:
                switch_ability(fight, owner, ability.name, self._on)


class SummonCreatures(CompiledEffect):
    def __init__(self, move: Move, source: Summon) -> None:
        super().__init__(move, source)
        self._amount = self.shared_amount = compile_amount(source.amount)
        self._name = source.name
        self._replaces = source.replaces

    def play(self, fight: Fight, impact: Impact) -> None:
        owner = self.move.owner
        count = self._amount.value(self.move, impact.target, impact)
        if count <= 0:
            return
        fight.shifts += 1
        impact.use.last_change = count
        if self._replaces:
            owner.present = False
        newcomers = fight.recruit(self._name or impact.use.declaration.option or "", count, owner)
        if fight.log:
            if self._replaces:
                fight.log.say(owner, "removed")
            for newcomer in newcomers:
                fight.log.say(newcomer, "joined", summary="")


class GiveSpotlight(CompiledEffect):
    def __init__(self, move: Move, source: Spotlight) -> None:
        super().__init__(move, source)
        self._amount = self.shared_amount = compile_amount(source.amount)
        self._is_for_itself = source.who == "self"
        self._half = source.half

    def play(self, fight: Fight, impact: Impact) -> None:
        allies = 0 if self._is_for_itself else self._amount.value(self.move, None, impact)
        if fight.log:
            half = ", for half damage" if self._half else ""
            fight.log.say(self.move.owner, "spotlight", whom=self._whom(allies), half=half)
        if allies or self._is_for_itself:
            fight.decider.spotlight(fight, self.move.owner, allies, self._half)

    def _whom(self, allies: int) -> str:
        if self._is_for_itself:
            return "It"
        return "All its allies" if allies > MOST_COUNTED else f"{allies} of its allies"


def compile_effect(move: Move, effect: AnyEffect) -> CompiledEffect:
    if isinstance(effect, Change):
        return _compile_change(move, effect)
    if isinstance(effect, Give):
        return AskForChoice(move, effect) if effect.asks else GiveCondition(move, effect)
    if isinstance(effect, End):
        return EndEveryCondition(move, effect, effect.who) if effect.every_condition else EndCondition(move, effect)
    if isinstance(effect, Leave):
        return LeaveScene(move, effect)
    if isinstance(effect, Keep):
        return KeepDice(move, effect)
    if isinstance(effect, Renew):
        return RenewAbility(move, effect)
    if isinstance(effect, Switch):
        return SwitchAbility(move, effect)
    if isinstance(effect, Start):
        return StartCountdown(move, effect)
    if isinstance(effect, Summon):
        return SummonCreatures(move, effect)
    if isinstance(effect, Spotlight):
        return GiveSpotlight(move, effect)
    return CompiledEffect(move, effect)  # a choice is made before anything is played


def _compile_change(move: Move, change: Change) -> CompiledEffect:
    if change.reserve == "hope":
        return ChangeHope(move, change)
    if change.reserve == "fear":
        return ChangeFear(move, change)
    if change.reserve == "tokens":
        return ChangeTokens(move, change)
    if change.reserve == "rest moves":
        return UseRestMoves(move, change)
    if change.reserve == "countdown":
        return TickCountdown(move, change)
    return ChangeTrack(move, change, TRACKS[change.reserve])


def play_effects(fight: Fight, impact: Impact) -> None:
    use = impact.use
    for place, effect in enumerate(impact.effects):
        if not effect.follows(impact):
            continue
        if not effect.happens_once:
            if effect.applies(impact):
                effect.play(fight, impact)
            continue
        key = once_key(effect.move, place)
        if key not in use.done and effect.applies(impact):
            use.done += (key,)
            effect.play(fight, impact)


def once_key(move: Move, place: int) -> str:
    """What a use's `done` holds when the effect at that place has happened."""
    return f"{move.name} {place}"


def roll_shared_amounts(impacts: list[Impact]) -> None:
    """Roll the effects' dice now, once for all targets, so that they come before any target's own."""
    rolled: dict[tuple[Move, AnyEffect], CompiledEffect] = {}
    for impact in impacts:
        for effect in impact.effects:
            amount, source = effect.shared_amount, effect.source
            if amount is None or not isinstance(source, Change | Summon | Spotlight):
                continue
            if (effect.move, source) not in rolled and _is_rolled_now(effect, amount, impact, len(impacts)):
                number = max(0, amount.value(effect.move, None, impact))
                rolled[effect.move, source] = compile_effect(effect.move, replace(source, amount=str(number)))
        impact.effects = tuple([rolled.get((effect.move, effect.source), effect) for effect in impact.effects])


def _is_rolled_now(effect: CompiledEffect, amount: Amount, impact: Impact, targets: int) -> bool:
    if not (effect.follows(impact) and amount.can_come_early):
        return False
    if all(test.is_known_before_the_hit for test in effect.tests):
        return effect.applies(impact)
    return targets > 1  # alone, it can wait to be rolled only if it happens


def _is_ticked_by(move: Move, start: Start) -> bool:
    """Whether the move's ability says what ticks that countdown down."""
    effects = [effect for part in move.holder.parts for effect in part.every_effect()]
    ticks = [effect for effect in effects if isinstance(effect, Change) and effect.reserve == "countdown"]
    return any(tick.of == start.name and not tick.gain for tick in ticks)


def _most_tokens(who: Fighter, holder: str) -> int:
    for modifier in who.moveset.other_modifiers.get(MOST_TOKENS, []):
        if modifier.move.name == holder:
            return min(MOST_COUNTED, modifier.steady_dice().bonus)
    return MOST_COUNTED


def can_be_healed(who: Fighter, move: Move) -> bool:
    """Healing cannot skip a death move, unless it is healing magic or what a fall itself triggers."""
    if who.status == "death-move":
        is_magic = move.modifies(HEALING_MAGIC) or "spells" in move.tags
        return (is_magic and who.rules.magic_saves) or move.compiled.event == events.FALLS
    return not who.is_gone
