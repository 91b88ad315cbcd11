"""Whether a part makes sense, so that nothing is stored that the engine would pass over in silence.

Each problem is the end of a sentence about the ability. What a modifier allows is in its row of the table.
"""

import re

from woundmark.rules.model import modifiers
from woundmark.rules.model.amounts import BEFORE_TRAITS, SHEET, TRAITS, has_dice, is_steady, stats, terms
from woundmark.rules.model.modifiers import Operand
from woundmark.rules.model.parts import SEVERITIES, Change, Choice, Damage, Keep, Modify, Part, Test


def problem_of(part: Part) -> str | None:
    problem = _kind_problem(part) or _test_problem(part) or _defense_problem(part) or _amount_problem(part)
    for effect in part.every_effect():
        if problem is None and isinstance(effect, Modify):
            problem = _place_problem(part, effect) or _limit_problem(part, effect) or _operand_problem(part, effect)
    return problem


def _kind_problem(part: Part) -> str | None:
    effects, price = part.every_effect(), part.price
    is_played = part.kind in ("action", "reaction")
    spends_something = is_played and (price or part.per == "consumable")
    if not (effects or part.roll or part.save or part.kind == "stance" or spends_something):
        return 'has no effect. Give it one, such as "reduce 2" or "2d6 phy"'
    if part.trigger and part.kind != "reaction":
        return f"cannot be a {part.kind} and have a trigger"
    if price.variable and max(price.stress, price.hope, price.fear, price.armor, price.hp, price.tokens) > 1:
        return "cannot have a fixed price beside one of any size"
    if part.reach.side == "self" and part.reach.most != 1:
        return 'cannot be for "self" and for several targets'
    deals_damage = any(isinstance(effect, Damage) for effect in effects)
    if (part.roll or part.save or deals_damage) and not is_played:
        return f'cannot roll or deal damage of its own as a {part.kind}. Write "damage +1d6" or "1d6 instead"'
    only_modifies = all(isinstance(effect, Modify) for effect in effects)
    if part.kind == "passive" and (price or part.uses or not only_modifies):
        return 'cannot be passive with a price, a limit or an effect that happens. Give it a trigger: "when it hits"'
    return None


def _test_problem(part: Part) -> str | None:
    never_asked = [test for effect in part.every_effect() for test in effect.tests]
    if part.kind in ("passive", "stance"):
        never_asked += part.tests
    if any(test.kind == "eyes" for test in never_asked):
        return "cannot see for itself what needs eyes. Make that a boost, a defense or a stance of its own"
    if _forgets_its_cause(part):
        return 'cannot test what triggered it for one effect alone. Give that effect a part of its own, with "only"'
    return None


def _forgets_its_cause(part: Part) -> bool:
    """A reaction with no roll or hit of its own is not told its cause's hit, nor its roll once it has been offered."""
    if not part.trigger or part.roll or part.damage:
        return False
    forgotten = ["type", "severity"]
    if part.price or part.optional or any(test.kind in ("eyes", "within") for test in part.tests):
        forgotten += ["result", "which"]
    return any(test.kind in forgotten for effect in part.every_effect() for test in effect.tests)


def _defense_problem(part: Part) -> str | None:
    is_defense = part.kind == "defense"
    if is_defense and any(isinstance(effect, Choice) for effect in part.effects):
        return "cannot hold a choice as a defense. Give each option a part of its own"
    if part.spent_on and not (is_defense and any(has_dice(modifier.amount) for modifier in part.modifiers)):
        return 'can be "spent on" a roll only if it is chosen on a hit and reduces by dice'
    return None


def _amount_problem(part: Part) -> str | None:
    for effect in part.every_effect():
        if isinstance(effect, Change) and effect.shared and (effect.who != "target" or part.kind == "boost"):
            return "can share only what an action or a reaction does to its targets"
        if isinstance(effect, Damage | Modify | Keep) and effect.amount.startswith("count "):
            return "can count dice only for a track, tokens or a test"
        if isinstance(effect, Change) and re.search(r"count .* plus | plus count ", effect.amount):
            return "cannot add to a count of dice. Give each amount an effect of its own"
    if part.roll and part.roll.times and not part.is_attack:
        return "can make several rolls only if they are attacks"
    return None


def _place_problem(part: Part, modifier: Modify) -> str | None:
    """Whether this kind of part can hold it."""
    if part.kind == "defense" and not modifier.kind.in_defense:
        return 'cannot be a choice on a hit with that effect. Drop the cost, or add "stance"'
    if modifier.kind is modifiers.TURNS_IT_BACK and part.kind != "defense":
        return 'can turn a hit back only as a defense. Add "defense", or a price'
    if modifier.kind is modifiers.HEALING_MAGIC and part.kind not in ("action", "reaction"):
        return "can be healing magic only as an action or a reaction"
    if part.kind in ("action", "reaction", "boost") and not modifier.kind.is_outgoing:
        return f'cannot change "{modifier.stat}" for one roll. Make it last: becomes "Name" (...) until scene'
    return None


def _limit_problem(part: Part, modifier: Modify) -> str | None:
    """Whether its tests can limit it."""
    kind = modifier.kind
    tested = {test.kind for test in (*part.tests, *modifier.tests)}
    # A reaction, or an ally's defense, tests the severity of a hit that is already worked out.
    knows_severity = part.kind == "reaction" or part.reach.side == "allies"
    if "severity" in tested and not knows_severity and not _follows_severity(part, modifier):
        return 'can be limited by severity only for "step down" and "extra hp"'
    if "type" in tested and not kind.by_type and len(part.effects) == 1:
        return "has no effect that a damage type can limit"
    tests = modifier.tests + part.tests if part.kind == "passive" else modifier.tests
    others = [test for test in tests if test.kind not in ("type", "severity")]
    if others and not kind.testable:
        return "cannot make that effect depend on a test. Put it in a stance or a condition"
    if kind is modifiers.COUNTS_AS and not all(_reads_only(test, ("tokens", *SHEET)) for test in others):
        return "can count as a condition only by another condition, its own tokens or a number on its sheet"
    if kind.name in TRAITS and not all(_reads_only(test, BEFORE_TRAITS) for test in others):
        return "can change a trait only by a condition, its level, its traits or its cards"
    return None


def _follows_severity(part: Part, modifier: Modify) -> bool:
    """Beside a modifier that a severity limits, one that leaves the hit alone simply ignores that test."""
    if modifier.kind.by_severity:
        return True
    changes_the_hit = modifier.kind.whose is modifiers.HIT_ON_IT and modifier.kind.in_defense
    return not changes_the_hit and any(other.kind.by_severity for other in part.modifiers)


def _operand_problem(part: Part, modifier: Modify) -> str | None:
    kind, amount = modifier.kind, modifier.amount
    if kind is modifiers.DAMAGE_INSTEAD and amount in SEVERITIES:
        return None
    if amount.isdecimal() and int(amount) > kind.most:
        return f'cannot have more than {kind.most:,} for "{modifier.stat}"'
    too_random = has_dice(amount) and kind.operand is not Operand.DICE
    too_changing = not is_steady(amount) and kind.operand is Operand.FIXED
    if too_random or too_changing:
        return f'needs a plain number for "{modifier.stat}", or one from the sheet'
    if kind.name in TRAITS and not stats(amount) <= set(BEFORE_TRAITS):
        return "can change a trait only by a number, its level, its traits or its cards"
    if kind is modifiers.EVASION and has_dice(amount) and part.kind != "defense":
        return "can add dice to Evasion only as a defense"
    if kind is modifiers.REDUCE and any(term.dice.min < 0 for term in terms(amount)):
        return "cannot reduce damage by less than 0"
    return None


def _reads_only(test: Test, allowed: tuple[str, ...]) -> bool:
    """Or else its owner's conditions."""
    if test.kind not in ("has", "compare"):
        return False
    read = [term for amount in test.amounts for term in terms(amount)]
    return all(term.stat in ("", *allowed) and not (term.of_target or term.dice.pools) for term in read)
