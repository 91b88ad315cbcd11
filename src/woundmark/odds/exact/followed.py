"""Which parts of a defender's abilities exact odds can follow. `omissions.py` names the rest."""

from functools import lru_cache

from msgspec.structs import replace

from woundmark.rules import Creature, Ruleset
from woundmark.rules.model import modifiers
from woundmark.rules.model.amounts import has_dice, is_steady
from woundmark.rules.model.modifiers import ATTACK_ON_IT, HIT_ON_IT, Modifier
from woundmark.rules.model.parts import Change, Modify, Part, Price, Test
from woundmark.rules.sheets.readings import stands_firm
from woundmark.rules.summary.left_out import is_foreseen
from woundmark.text import fold

_THRESHOLDS = (modifiers.THRESHOLDS, modifiers.MAJOR, modifiers.SEVERE)
_GIVE_AN_EDGE = ("vulnerable", "hidden")  # the conditions that an attack meets, whatever else its target has
# A chain of states goes only down, so a reaction must leave its owner no better off than before the hit.
_EFFECTS_AFTER = {
    "falls": (Change("self", "hp", "1", gain=True),),
    "marks a slot": (Change("self", "armor", "1", gain=True), Change("self", "stress", "slots used")),
}
_NO_SLOT_LEFT = Test("compare", ("slots left", "=", "0"))


def is_incoming(kind: Modifier) -> bool:
    """Whether it can change what an attack costs its owner."""
    if kind is modifiers.TAKES_THE_HIT:
        return False
    return kind.whose in (ATTACK_ON_IT, HIT_ON_IT) or bool(kind.adds_to)


def is_bare(target: Creature) -> bool:
    """Whether its sheet's numbers are all that an attack meets. What full Stress does is for the engine to say."""
    if target.conditions or 0 < target.stress.max == target.stress.marked:
        return False
    for ability in target.abilities:
        for part in ability.parts:
            if ability.on and part.kind not in ("action", "boost") and _bears_on_attacks(part):
                return False
    return True


def with_followed_parts(rules: Ruleset, target: Creature) -> Creature:
    def kept(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(filter(None, [followed(part, rules.rolls_to_hit) for part in parts]))

    abilities = tuple(replace(ability, parts=kept(ability.parts)) for ability in target.abilities)
    conditions = tuple(replace(condition, parts=kept(condition.parts)) for condition in target.conditions)
    return replace(target, abilities=abilities, conditions=conditions, waiting=())


@lru_cache(maxsize=4_096)
def followed(part: Part, rolls_to_hit: bool) -> Part | None:
    """The part without whatever cannot be followed of its effect on a hit."""
    if part.kind == "reaction":
        return part if is_followed_reaction(part) else None
    if part.kind == "defense":
        return _followed_defense(part, rolls_to_hit)
    if part.kind in ("passive", "stance"):
        unsure = [modifier for modifier in part.modifiers if _is_unsure(modifier, part)]
        return replace(part, effects=tuple(effect for effect in part.effects if effect not in unsure))
    return part


@lru_cache(maxsize=4_096)
def is_followed_reaction(part: Part) -> bool:
    trigger = part.trigger
    if trigger is None or trigger.subject != "it" or part.roll or part.save or len(part.effects) != 1:
        return False
    if part.effects[0] not in _EFFECTS_AFTER.get(trigger.happening, ()):
        return False
    runs_out = bool(part.price or part.uses)
    if trigger.happening == "falls":  # if it were free, its owner would never drop
        costs_only_stress_or_hope = replace(part.price, stress=0, hope=0) == Price()
        return runs_out and costs_only_stress_or_hope and not part.tests
    is_a_choice = runs_out or part.optional
    return not is_a_choice and all(_is_of_the_slots(test) or is_a_die_roll(test) for test in part.tests)


def is_a_die_roll(test: Test) -> bool:
    """Such as `1d6 >= 5`."""
    if test.kind != "compare" or test.negated:
        return False
    amount, _, number = test.words
    return has_dice(amount) and is_steady(amount) and number.isdigit()


def _is_of_the_slots(test: Test) -> bool:
    """Whether it asks only how many slots the hit used, or if it took the last."""
    counts_those_used = test.kind == "compare" and test.words[0] == "slots used" and test.words[2].isdigit()
    return counts_those_used or test == _NO_SLOT_LEFT


def _followed_defense(part: Part, rolls_to_hit: bool) -> Part | None:
    price = part.price
    if price.armor or price.hp or price.tokens or price.die or price.fear or price.variable:
        return None
    if not part.is_an_answer or len(part.effects) > len(part.modifiers):
        return None
    tests = part.tests + tuple(test for modifier in part.modifiers for test in modifier.tests)
    if any("tokens" in modifier.amount or not _is_sure(tests, modifier.amount) for modifier in part.modifiers):
        return None
    kept = [modifier for modifier in part.modifiers if is_incoming(modifier.kind) and modifier.kind not in _THRESHOLDS]
    if rolls_to_hit:  # there, whether a dodge works depends on the roll
        kept = [modifier for modifier in kept if modifier.kind.whose is HIT_ON_IT]
    return replace(part, effects=tuple(kept)) if kept else None


def _is_unsure(modifier: Modify, part: Part) -> bool:
    if not is_incoming(modifier.kind):
        return False
    if modifier.kind.adds_to and has_dice(modifier.amount):
        return True
    return not _is_sure(part.tests + modifier.tests, modifier.amount)


def _is_sure(tests: tuple[Test, ...], amount: str) -> bool:
    return is_foreseen(tests, amount) and not any(test.kind in ("result", "eyes") for test in tests)


@lru_cache(maxsize=4_096)
def _bears_on_attacks(part: Part) -> bool:
    if part.kind in ("defense", "reaction"):
        return followed(part, rolls_to_hit=False) is not None
    return any(_is_off_the_sheet(modifier, part) for modifier in part.modifiers)


def _is_off_the_sheet(modifier: Modify, part: Part) -> bool:
    """Whether it bears on an attack, and is not already in the sheet's numbers."""
    if modifier.kind.adds_to:
        return not stands_firm(modifier, part.tests + modifier.tests)
    if modifier.kind in (modifiers.BARS, modifiers.COUNTS_AS):
        return any(fold(word) in _GIVE_AN_EDGE for word in modifier.words)
    return modifier.kind is modifiers.MINION or is_incoming(modifier.kind)
