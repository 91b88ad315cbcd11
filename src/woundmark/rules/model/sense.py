"""Whether a part makes sense, so that nothing is stored that the interpreter would pass over in silence."""

from woundmark.rules.model.amounts import SHEET, TRAITS, has_dice, is_steady, terms
from woundmark.rules.model.parts import (
    AIMING,
    DAMAGING,
    PROTECTING,
    SEVERITIES,
    Choice,
    Damage,
    Modify,
    Part,
    Test,
)

_OUTGOING = AIMING | DAMAGING
# What can be chosen against one hit.
_ANSWERS = PROTECTING - {"resist", "immune", "vulnerable", "extra hp"} | {"evasion", "takes the hit"}
_REROLLS = {"reroll", "reroll damage"}
_DICE_ALLOWED = {"rolls", "modifier", "damage", "instead", "reduce", "evasion", "bonus damage"}
_LIVE = _DICE_ALLOWED | {"thresholds", "major", "severe", "targets", "proficiency", "step down", "extra slots"}
# These are read once, and not asked about again.
_UNTESTED = {*TRAITS, "bars", "minion", "actions", "toll", "windup", "cannot act", "form", "grants", "extra uses"}


def problem_of(part: Part) -> str | None:
    """What is wrong with it, as the end of a sentence about its ability."""
    effects = part.every_effect()
    if not (effects or part.roll or part.kind == "stance" or (part.kind in ("action", "reaction") and part.price)):
        return 'has no effect. Give it one, such as "reduce 2" or "2d6 phy"'
    modifiers = [effect for effect in effects if isinstance(effect, Modify)]
    acts = part.roll or part.save or any(isinstance(effect, Damage) for effect in effects)
    if part.trigger and part.kind != "reaction":
        return f"cannot be a {part.kind} and have a trigger"
    price = part.price
    if price.variable and max(price.stress, price.hope, price.fear, price.armor, price.hp, price.tokens) > 1:
        return "cannot have a fixed price beside one of any size"
    if part.reach.side == "self" and part.reach.most != 1:
        return 'cannot be for "self" and for several targets'
    if acts and part.kind not in ("action", "reaction"):
        return f'cannot roll or deal damage of its own as a {part.kind}. Write "damage +1d6" or "1d6 instead"'
    if part.kind == "passive" and (part.price or part.uses or not all(isinstance(e, Modify) for e in effects)):
        return 'cannot be passive with a price, a limit or an effect that happens. Give it a trigger: "when it hits"'
    unasked = [test for effect in effects for test in effect.tests]
    unasked += part.tests if part.kind in ("passive", "stance") else ()
    if any(test.kind == "eyes" for test in unasked):
        return "cannot see for itself what needs eyes. Make that a boost, a defense or a stance of its own"
    if _forgets_its_cause(part):
        return 'cannot test what triggered it for one effect alone. Give that effect a part of its own, with "only"'
    if part.kind == "defense" and any(isinstance(effect, Choice) for effect in effects):
        return "cannot hold a choice as a defense. Give each option a part of its own"
    compared = [amount for test in (*part.tests, *(t for m in modifiers for t in m.tests)) for amount in test.amounts]
    if part.kind == "defense" and part.reach.side != "allies" and any(map(has_dice, compared)):
        return "cannot test a die as its owner's defense. Reduce by dice instead, or drop the price and the limit"
    if part.spent_on and not (part.kind == "defense" and any(has_dice(m.amount) for m in modifiers)):
        return 'can be "spent on" a roll only if it is chosen on a hit and reduces by dice'
    return next(filter(None, (_modifier_problem(part, modifier) for modifier in modifiers)), None)


def _forgets_its_cause(part: Part) -> bool:
    """A reaction with no roll or hit of its own is not told its cause's hit, nor its roll once it has been offered."""
    if not part.trigger or part.roll or part.damage:
        return False
    offered = part.price or part.optional or any(test.kind in ("eyes", "within") for test in part.tests)
    lost = ("type", "severity", "result", "which") if offered else ("type", "severity")
    return any(test.kind in lost for effect in part.every_effect() for test in effect.tests)


def _modifier_problem(part: Part, modifier: Modify) -> str | None:
    stat, amount = modifier.stat, modifier.amount
    if part.kind == "defense" and stat not in _ANSWERS | _REROLLS:
        return 'cannot be a choice on a hit with that effect. Drop the cost, or add "stance"'
    if part.kind in ("action", "reaction", "boost") and stat not in _OUTGOING:
        return f'cannot change "{stat}" for one roll. Make it last: becomes "Name" (...) until scene'
    kinds = {test.kind for test in (*part.tests, *modifier.tests)}
    graded = [each for each in part.modifiers if each.stat in ("step down", "extra hp")]
    ungraded = stat not in ("step down", "extra hp") and (stat in _ANSWERS - {"evasion"} or not graded)
    if part.kind != "reaction" and "severity" in kinds and ungraded and part.reach.side != "allies":
        return 'can be limited by severity only for "step down" and "extra hp"'
    if "type" in kinds and stat not in _OUTGOING | _ANSWERS | {"extra hp", "bonus damage"} and len(part.effects) == 1:
        return "has no effect that a damage type can limit"
    asked = [t for t in modifier.tests + part.tests * (part.kind == "passive") if t.kind not in ("type", "severity")]
    if asked and stat in _UNTESTED:
        return "cannot make that effect depend on a test. Put it in a stance or a condition"
    if stat == "counts as" and not all(map(_is_of_its_own_state, asked)):
        return "can count as a condition only by another condition, its own tokens or a number on its sheet"
    if stat == "instead" and amount in SEVERITIES:
        return None
    if (has_dice(amount) and stat not in _DICE_ALLOWED) or not (is_steady(amount) or stat in _LIVE):
        return f'needs a plain number for "{stat}", or one from the sheet'
    if stat == "evasion" and has_dice(amount) and part.kind != "defense":
        return "can add dice to Evasion only as a defense"
    if stat == "reduce" and any(term.dice.min < 0 for term in terms(amount)):
        return "cannot reduce damage by less than 0"
    return None


def _is_of_its_own_state(test: Test) -> bool:
    read = [term for amount in test.amounts for term in terms(amount)]
    plain = all(term.stat in ("", "tokens", *SHEET) and not (term.of_target or term.dice.pools) for term in read)
    return test.kind in ("has", "compare") and plain
