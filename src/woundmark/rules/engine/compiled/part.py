"""All that can be known of a part of an ability without knowing whose it is."""

from functools import lru_cache

from woundmark.rules.engine.compiled.amounts import compile_amount
from woundmark.rules.engine.compiled.events import ENDS_ITS_COUNTDOWN, NO_EVENT, event_of
from woundmark.rules.engine.compiled.tests import compile_tests
from woundmark.rules.model.modifiers import OWN_DAMAGE, OWN_ROLL, REROLL_DAMAGE
from woundmark.rules.model.parts import FAR, Change, End, Give, Part


class Cost:
    """A part's price and its limit."""

    def __init__(self, part: Part) -> None:
        price = part.price
        self.stress = price.stress
        self.armor = price.armor
        self.hp = price.hp
        self.hope = price.hope
        self.fear = price.fear
        self.tokens = price.tokens
        self.die = price.die
        self.is_variable = price.variable
        self.on_success = price.on_success
        self.uses = part.uses
        self.keeps_use_on_a_failure = part.keeps_use_on_a_failure
        self.has_price = bool(price)
        self.is_free = not self.has_price and not part.uses
        # Whether it spends something besides Stress, Hope and Fear.
        self.is_limited = bool(part.uses or price.armor or price.hp or price.tokens or price.die)

    def times(self, spent: int) -> int:
        """How many times the price is paid."""
        return spent if self.is_variable else 1


class CompiledPart:
    def __init__(self, part: Part) -> None:
        self.cost = Cost(part)
        self.is_action = part.kind == "action"
        self.is_boost = part.kind == "boost"
        self.is_defense = part.kind == "defense"
        self.is_reaction = part.kind == "reaction"
        self.is_standing = part.kind in ("passive", "stance")
        self.event = event_of(part.trigger.happening) if part.trigger else NO_EVENT

        self.tests = compile_tests(part.tests)
        # A die in a test is rolled only when the part is played, so that it comes after the dice of its cause.
        self.dice_tests = tuple([test for test in self.tests if test.rolls_dice])
        self.diceless_tests = tuple([test for test in self.tests if not test.rolls_dice])

        self.modifiers = [
            (each.kind, compile_amount(each.amount), each.words, compile_tests(each.tests)) for each in part.modifiers
        ]
        kinds = self.modifier_kinds = frozenset([each.kind for each in part.modifiers])
        self.revises_the_roll = any(kind.revises for kind in kinds)
        self.revises = self.revises_the_roll or REROLL_DAMAGE in kinds  # the roll or its damage
        self.changes_the_roll = any(kind.whose is OWN_ROLL and not kind.revises for kind in kinds)
        self.changes_only_damage = bool(kinds) and all(kind.whose is OWN_DAMAGE for kind in kinds)

        rolls_spellcast = part.roll is not None and (part.roll.trait or part.roll.kind) in ("spell", "spellcast")
        self.needs_spellcast = rolls_spellcast or "spellcast" in part.reads

        self.attacks = compile_amount(part.roll.times) if part.roll and part.roll.times else None  # if several
        self.is_shared = part.is_shared
        self.most_targets = part.reach.most  # 0 is all
        if self.most_targets and self.attacks is not None and self.attacks.text.isdigit():
            self.most_targets = max(self.most_targets, int(self.attacks.text))
        self.is_for_self = part.reach.side == "self"
        self.is_for_allies = part.reach.side == "allies"
        self.aims = _aims(part)  # it needs a target
        self.harms = self.aims and _harms(part)  # its targets are enemies
        # `an ally` is never its user, who can be among several.
        self.is_for_another = self.aims and self.is_for_allies and self.most_targets == 1
        # A boost or a defense for a roll that went one way, and that is offered when a roll does.
        helps_for_free = self.is_boost and self.is_for_allies and self.cost.is_free
        self.awaits_a_result = (
            (self.is_boost or self.is_defense)
            and (self.revises_the_roll or helps_for_free)
            and any(test.kind == "result" for test in part.tests)
        )
        self.is_always_offered = self._is_always_offered(part)

    def _is_always_offered(self, part: Part) -> bool:
        """Whether, as a reaction, it needs its owner's word or the table's eyes."""
        if self.cost.has_price or part.optional or part.takes_option or self.event == ENDS_ITS_COUNTDOWN:
            return True
        is_in_range = not part.reach.range or part.reach.range in FAR
        surely_reaches = part.reach.most <= 1 and not part.reach.shaped and is_in_range
        if self.aims and not surely_reaches:
            return True
        return any(test.needs_eyes for test in self.tests)


@lru_cache(maxsize=4_096)
def compile_part(part: Part) -> CompiledPart:
    return CompiledPart(part)


def _aims(part: Part) -> bool:
    if part.reach.side == "self":
        return False
    rolls_against_someone = part.roll is not None and part.roll.kind != "roll" and not part.roll.difficulty
    return rolls_against_someone or bool(part.damage or part.save or _effects_on_target(part))


def _harms(part: Part) -> bool:
    if part.reach.side:
        return False
    if part.damage or part.save or part.is_attack:
        return True
    effects = _effects_on_target(part)
    return not effects or not all(_helps(effect) for effect in effects)


def _effects_on_target(part: Part) -> list[Change | Give | End]:
    effects = [effect for effect in part.every_effect() if isinstance(effect, Change | Give | End)]
    return [effect for effect in effects if effect.who == "target"]


def _helps(effect: Change | Give | End) -> bool:
    return isinstance(effect, End) or (isinstance(effect, Change) and effect.gain)
