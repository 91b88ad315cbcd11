"""Finishing a part. What it does decides its kind: "when it hits, it deals double damage" is no reaction."""

from msgspec.structs import replace

from woundmark.rules.model.modifiers import Whose
from woundmark.rules.model.parts import (
    AnyEffect,
    Change,
    Choice,
    Damage,
    End,
    Give,
    Modify,
    Part,
    Price,
    Reach,
    Spotlight,
    Test,
    Trigger,
)
from woundmark.rules.model.validation import problem_of
from woundmark.statblocks.prose.draft import Draft
from woundmark.statblocks.prose.resolving import ATTACKS, STANDARD, require
from woundmark.words.english import ANY_TARGET

_HITS, _ATTACKS = Trigger("it", "hits"), Trigger("it", "attacks")
_COUNTDOWN = Trigger("it", "ends its countdown")
_NO_SLOT = (Test("compare", ("target slots left", "=", "0")),)
_SLOT_OR_HP = (Change("target", "hp", "1", tests=_NO_SLOT), Change("target", "armor", "1"))


def finished(draft: Draft) -> tuple[Part, ...]:
    """Mostly one part."""
    part = _destroying_a_slot(draft.part)
    # What it must pay for is a burden, and would be played as something more that it can do.
    if draft.is_forced:
        require(part.price.fear and part == Part(price=Price(fear=part.price.fear), effects=(Spotlight("self"),)))
        return (Part(effects=(Modify("toll", str(part.price.fear)),)),)
    changes_its_own = any(modifier.kind.whose is not Whose.TARGETS_ROLL for modifier in part.modifiers)
    if changes_its_own and not (part.roll or part.damage):
        require(not part.save)
        parts = _changing(draft, part)
        if draft.is_described and parts[0].kind == "passive" and not (part.tests or part.trigger):
            # The flavour may say when it holds. Only a passive defense is sure to hold always.
            is_a_defense = all(each.kind.protects or each.kind.whose is Whose.ITSELF for each in part.modifiers)
            require(is_a_defense and draft.label != "action")
    else:
        # "Before it attacks" and "when it would take damage" can only change that attack or damage.
        require(not draft.is_early)
        parts = [_played(draft, part)]
    if other := draft.other_cause:
        require(parts[0].kind == "reaction" and not part.uses and (part.reach.most != 1 or not has_targets(part)))
        parts.append(replace(parts[0], trigger=other.trigger, tests=other.tests))
    for each in parts:
        require(problem_of(each) is None and len(set(each.modifiers)) == len(each.modifiers))
    return tuple(map(_in_order, parts))


def has_targets(part: Part) -> bool:
    return bool(part.roll or part.save) or any(map(is_aimed, part.effects))


def is_aimed(effect: AnyEffect) -> bool:
    return isinstance(effect, Damage | Choice) or (isinstance(effect, Change | Give | End) and effect.who == "target")


def _destroying_a_slot(part: Part) -> Part:
    """A slot, or else an HP, is what the rules call destroying one, if it comes with damage."""
    comes_with_damage = part.damage or (part.trigger == _HITS and not (part.price or part.save))
    rest = tuple(effect for effect in part.effects if effect not in _SLOT_OR_HP)
    if not comes_with_damage or len(part.effects) - len(rest) != 2 or any(each.tests == _NO_SLOT for each in rest):
        return part
    if (part.save and part.save.half) or any(effect.on for effect in rest):
        return part
    return replace(part, effects=(*rest, Modify("destroys a slot")))


def _played(draft: Draft, part: Part) -> Part:
    """An action or a reaction."""
    is_wounded = [test.words[:2] for test in part.tests] in ([("hp marked", ">=")], [("bloodied", "=")])
    if draft.is_reached and is_wounded and not (part.trigger or part.price or part.roll or draft.label == "action"):
        part = replace(part, trigger=Trigger("it", "marks hp"), uses=1, per="scene")  # as soon as it is so
    else:
        # "While ..., it clears an HP" does not say how often.
        require(not draft.is_a_state or part.price or part.roll or draft.label == "action")
    if part.trigger in (_ATTACKS, _HITS) and part.roll:
        # It says whom its attack can reach, or else it would attack again and again.
        require((part.trigger == _HITS and part.price) or (part.trigger == _ATTACKS and part.reach.most != 1))
        if part.trigger == _ATTACKS:
            require(STANDARD in part.tests and not part.effects)
            tests = tuple(test for test in part.tests if test != STANDARD)
            return replace(part, kind="action", trigger=None, tests=tests, optional=False)
    # "It attacks twice when it acts" is not an attack on top of its action.
    require(not (part.trigger == Trigger("it", "acts") and part.roll and draft.label == "passive") or part.price)
    # In "it marks a Stress and attacks", that may be a price, which it cannot pay with its Stress full.
    first = part.effects[0] if part.effects else None
    if isinstance(first, Change) and first.who == "self" and first.reserve == "stress" and not first.gain:
        comes_first = not (draft.is_triggered or part.tests or part.roll or part.save)
        require(first.on != "always" and not (comes_first and (part.effects[1:] or draft.has_left)))
    if part.uses and part.price.on_success:
        part = replace(part, use_goes="first")
    if not (part.roll or part.save):
        part = replace(part, effects=tuple(replace(effect, on="") for effect in part.effects))
    if not has_targets(part):
        # In "swallow an ally and clear an HP", the ally is the price.
        require(part.reach.side != "allies" or not any(isinstance(effect, Change) for effect in part.effects))
        part = replace(part, tests=tuple(test for test in part.tests if test != ANY_TARGET))
    if not has_targets(part) and not any(test.kind in ("target has", "gave", "eyes") for test in part.tests):
        part = replace(part, reach=Reach())  # only its flavour spoke of any
    if not (draft.is_triggered or part.trigger):
        # A passive with nothing to set it off is not an action.
        require(draft.label != "passive" or part.price or part.uses or part.roll or part.tests or not part.effects)
        require(
            not any(test.kind in ("type", "severity", "result", "which") or _is_of_a_hit(test) for test in part.tests)
        )
        return replace(part, kind="action", optional=False)
    reach = part.reach
    if reach.most == 0 and not reach.range and not reach.side:
        # With no range it would catch everyone, so the table must say whom.
        is_asked = part.price or part.optional or any(test.kind == "eyes" for test in part.tests)
        require(reach.shaped or is_asked or draft.needs_the_table or part.trigger == _COUNTDOWN)
    return replace(part, kind="reaction", optional=part.optional and not part.price)


def _changing(draft: Draft, part: Part) -> list[Part]:
    """A boost, a defense, a stance or a passive. Its trigger only says which rolls or hits it changes."""
    riders = tuple(replace(effect, on="") for effect in part.effects if not isinstance(effect, Modify))
    require(part.reach == Reach() and not any(map(_is_of_a_hit, part.tests)))
    given = {*part.tests, ATTACKS} if part.trigger in (_HITS, _ATTACKS) else set(part.tests)
    groups: dict[tuple[bool, tuple[Test, ...]], list[Modify]] = {}
    for modifier in part.modifiers:
        tests = tuple(test for test in modifier.tests if test not in given)
        groups.setdefault((modifier.kind.is_outgoing, tests), []).append(replace(modifier, tests=()))
    is_mixed = len({is_outgoing for is_outgoing, _ in groups}) > 1
    is_a_state = draft.is_a_state and [test.kind for test in part.tests] == ["eyes"]
    if is_mixed and is_a_state and not (riders or part.trigger or part.price or part.uses):
        return [Part("stance", part.effects)]
    # One price or choice cannot be shared by several parts.
    require(len(groups) == 1 or not (_is_chosen(part) or riders))
    parts = []
    for (is_outgoing, tests), modifiers in groups.items():
        each = replace(part, effects=tuple(modifiers), tests=part.tests + tests)
        is_a_reroll = len(modifiers) == 1 and modifiers[0].kind.revises
        if is_a_reroll and each.trigger and each.trigger.happening.startswith("is "):
            require(each.trigger.subject == "it" and each.trigger.happening != "is missed" and _is_chosen(each))
            parts.append(replace(each, kind="defense", trigger=None, optional=False))
        elif is_a_reroll and each.trigger == Trigger("an enemy", "rolls"):
            require(_is_chosen(each) and any(test.kind == "result" for test in each.tests))
            parts.append(replace(each, kind="defense", trigger=None, optional=False))
        elif is_outgoing:
            parts += _outgoing(each, riders)
        else:
            require(not riders)
            parts.append(_incoming(draft, each))
    return parts


def _outgoing(part: Part, riders: tuple[AnyEffect, ...]) -> list[Part]:
    trigger, tests = part.trigger, part.tests
    changes_the_roll = any(modifier.kind.whose is Whose.OWN_ROLL for modifier in part.modifiers)
    is_a_reroll = len(part.effects) == 1 and part.modifiers[0].kind.revises
    if trigger:
        allowed = ("attacks", "rolls", "misses") if changes_the_roll else ("attacks", "hits", "deals damage")
        if trigger.subject == "an ally":
            require(part.price and not riders)
            part = replace(part, reach=Reach(side="allies"))
        require(trigger.subject in ("it", "an ally"))
        require(trigger.happening in allowed or trigger == Trigger("an ally", "rolls"))
        require(not riders or trigger.happening in ("hits", "deals damage"))
        if trigger.happening == "misses":
            tests += (Test("result", ("failure",)),)
        if trigger.happening in ("attacks", "hits", "misses"):
            tests += (ATTACKS,)
    # A bonus cannot depend on how its own roll went.
    require(is_a_reroll or not (changes_the_roll and any(test.kind == "result" for test in tests)))
    if _is_chosen(part):
        return [replace(part, kind="boost", trigger=None, optional=False, tests=tests, effects=part.effects + riders)]
    require(not is_a_reroll and (trigger or not riders))
    passive = Part("passive", part.effects, tests)
    return [passive, replace(part, kind="reaction", effects=riders)] if riders else [passive]


def _incoming(draft: Draft, part: Part) -> Part:
    trigger, tests = part.trigger, part.tests
    eases_a_hit = all(modifier.kind.whose is Whose.HIT_ON_IT for modifier in part.modifiers)
    is_for_an_ally = trigger is not None and trigger.subject == "an ally"
    if trigger:
        is_worse = trigger.happening == "marks hp" and all(each.stat == "extra hp" for each in part.modifiers)
        require(is_worse or trigger.happening in ("is hit", "takes damage" if eases_a_hit else "is attacked"))
        require(trigger.subject == "it" or is_for_an_ally)
        if eases_a_hit and trigger.happening == "is hit":
            tests += (ATTACKS,)
    require(
        is_for_an_ally == (part.effects == (Modify("takes the hit"),))
        or (is_for_an_ally and part.price and eases_a_hit)
    )
    seen = tuple(test for test in tests if test.kind != "eyes")
    if seen != tests and not (part.price or part.uses or part.optional) and (draft.is_a_state or not trigger):
        require(not is_for_an_ally and all(test.kind != "within" for test in tests))
        require(not any(test.negated for test in tests if test.kind == "eyes"))  # a stance starts switched off
        return Part("stance", part.effects, seen)
    if _is_chosen(part) or is_for_an_ally:
        require(trigger or eases_a_hit)
        reach = Reach(side="allies" if is_for_an_ally else "")
        return replace(part, kind="defense", trigger=None, optional=False, tests=tests, reach=reach)
    # A passive change to Evasion cannot wait for a trigger.
    require(eases_a_hit or not trigger)
    return Part("passive", part.effects, tests)


def _is_chosen(part: Part) -> bool:
    needs_eyes = any(test.kind in ("eyes", "within") for test in part.tests)
    return bool(part.price or part.uses or part.optional or needs_eyes)


def _is_of_a_hit(test: Test) -> bool:
    """Whether it is known only once a hit has settled."""
    return test.kind == "compare" and test.words[0] in ("hp dealt", "slots used")


def _in_order(part: Part) -> Part:
    """So that two wordings of one ability give the same value."""
    happening = [replace(each, tests=_sorted(each.tests)) for each in part.effects if not isinstance(each, Modify)]
    modifiers = [replace(each, tests=_sorted(each.tests), on="") for each in part.modifiers]
    modifiers.sort(key=lambda each: ([_key(test) for test in each.tests], each.stat, each.amount, each.words))
    return replace(part, effects=(*happening, *modifiers), tests=_sorted(part.tests))


def _sorted(tests: tuple[Test, ...]) -> tuple[Test, ...]:
    if not tests[1:]:
        return tests
    is_narrower = any(test.kind == "which" and test.words[0] in ("standard", "this") for test in tests)
    return tuple(sorted({test for test in tests if not (is_narrower and test == ATTACKS)}, key=_key))


def _key(test: Test) -> tuple[str, tuple[str, ...], bool]:
    return test.kind, test.words, test.negated
