"""The words of an ability or a condition that speak of something that its game does not have."""

from collections.abc import Iterator

from woundmark.rules.model import modifiers
from woundmark.rules.model.ability import Condition
from woundmark.rules.model.amounts import BEST_TRAIT, TRAITS, stats
from woundmark.rules.model.game import Rules
from woundmark.rules.model.parts import Change, Give, Modify, Part, Start, Test
from woundmark.rules.sheets.readings import Holder

_ROLL_TO_HIT = "separate roll to hit"
# By the field of a character's sheet that a game can lack: what players call it, and the words that need it.
_NEEDING = {
    "level": ("levels", {"level"}),
    "proficiency": ("Proficiency", {"proficiency"}),
    "traits": ("traits", {*TRAITS, BEST_TRAIT}),
    "spellcast": ("Spellcast trait", {"spellcast"}),
    "hope": ("Hope", {"hope", "hope die", "hope slots"}),
    "armor_slots": (
        "Armor Slots",
        {"armor", "armor score", "slots left", "slots marked", "slots used", "slots destroyed", "marks a slot"},
    ),
}
_OF_ROLLS = {
    "critical": "criticals",
    "critical from": "criticals",
    "saved": "reaction rolls",
    "roll total": _ROLL_TO_HIT,
    "progress": "progress countdowns",
    "consequence": "consequence countdowns",
}


def what_it_lacks(rules: Rules, holder: Holder, parts: list[Part]) -> Iterator[str]:
    """`parts` are the holder's, with those of the conditions that they give."""
    if rules.rolls_to_hit and rules.most_fear and _NEEDING.keys().isdisjoint(rules.characters.lacks):
        return
    words = {word for part in parts for word in _words(part)}
    if isinstance(holder, Condition):
        words.update(holder.until)
    for field, (called, needing) in _NEEDING.items():
        if field in rules.characters.lacks and words & needing:
            yield called
    if not rules.most_fear and words & {"fear", "fear die"}:
        yield "Fear"
    if not rules.rolls_to_hit:
        yield from (called for word, called in _OF_ROLLS.items() if word in words)
        if any(_needs_a_roll_to_hit(part) for part in parts):
            yield _ROLL_TO_HIT


def _words(part: Part) -> set[str]:
    words, tests = set(part.reads), list(part.tests)
    if part.trigger:
        words.add(part.trigger.happening)
    if part.roll:
        words.add(part.roll.trait)
    for effect in part.every_effect():
        tests += effect.tests
        if isinstance(effect, Modify):
            words.add(effect.stat)
        elif isinstance(effect, Give):
            words.update(effect.until)
        elif isinstance(effect, Change):
            words.add(effect.reserve)
        elif isinstance(effect, Start):
            words.add(effect.kind)
    return words.union(*map(_words_tested, tests))


def _words_tested(test: Test) -> set[str]:
    if test.kind in ("result", "which"):
        return set(test.words)
    return {stat for amount in test.amounts for stat in stats(amount)}


def _needs_a_roll_to_hit(part: Part) -> bool:
    if part.roll and (part.roll.to_hit or part.roll.difficulty):
        return True
    kinds = [effect.kind.what for effect in part.every_effect() if isinstance(effect, Modify)]
    of_rolls = [kind for kind in kinds if kind.whose in (modifiers.OWN_ROLL, modifiers.TARGETS_ROLL)]
    return any(kind not in (modifiers.ADVANTAGE, modifiers.MORE_TARGETS) for kind in of_rolls)
