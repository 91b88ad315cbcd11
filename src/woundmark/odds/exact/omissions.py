"""What exact odds do not count of a defender, by name."""

from woundmark import limits
from woundmark.odds.exact.followed import followed, is_followed_reaction, is_incoming
from woundmark.rules import Ability, Attack, Condition, Creature, Ruleset
from woundmark.rules.model.amounts import terms
from woundmark.rules.model.ends import ENDS
from woundmark.rules.model.modifiers import OWN_ROLL, REDUCE
from woundmark.rules.model.parts import Change, Give, Part
from woundmark.rules.sheets.readings import holders
from woundmark.rules.summary.left_out import any_modifier

_OF_BEING_HIT = (
    "is attacked", "is hit", "is missed", "takes damage", "marks hp", "marks stress", "marks a slot", "falls",
)  # fmt: skip


def left_out(attack: Attack, target: Creature | None, rules: Ruleset) -> list[str]:
    """The abilities of either side that could change the odds of this attack, and that they do not count."""
    names = list(attack.left_out)
    if target:
        names += of_defender(target, rules)
    if target and attack.save:
        names += [f"{target.name}'s {each.name}" for each in holders(target) if any(map(_aids_saves, each.parts))]
    return list(dict.fromkeys(names))


def of_defender(creature: Creature, rules: Ruleset) -> list[str]:
    names = [ability.name for ability in creature.abilities if _is_missed(ability, rules)]
    for condition in creature.conditions:
        if _is_missed(condition, rules):
            names.append(condition.name)
        elif _can_end(condition):
            names.append(f"{condition.name} (its end)")
    return [f"{creature.name}'s {name}" for name in names]


def other_attacks(creature: Creature, attack: Attack) -> list[str]:
    """What it could deal damage with, besides this."""
    harmful = [a for a in creature.abilities if a.on and a is not creature.standard and a.name != attack.name]
    return [f"{creature.name}'s {a.name}" for a in harmful if any(part.damage for part in a.parts)]


def _is_missed(holder: Ability | Condition, rules: Ruleset) -> bool:
    if isinstance(holder, Ability) and not holder.on:
        return holder.is_stance and any_modifier(holder.parts, is_incoming)
    if isinstance(holder, Ability) and holder.left and not any(part.damage for part in holder.parts):
        return True
    return any(_helps(part) or _is_not_followed(part, rules) for part in holder.parts if not is_followed_reaction(part))


def _is_not_followed(part: Part, rules: Ruleset) -> bool:
    """Whether it bears on a hit on its owner in a way that is not followed."""
    if part.trigger:
        return part.trigger.happening in _OF_BEING_HIT and part.trigger.subject in ("it", "anyone")
    kept = followed(part, rules.rolls_to_hit)
    if kept is None:
        return part.reach.side != "allies"
    reductions = [modifier.amount for modifier in kept.modifiers if modifier.kind is REDUCE]
    stops_all = any(terms(amount)[0].dice.bonus >= limits.NUMBER for amount in reductions)
    return kept != part and not stops_all


def _aids_saves(part: Part) -> bool:
    """Whether it is a boost that can be spent on its owner's reaction roll."""
    sorts = [test for test in part.tests if test.kind == "which"]
    fits = all(("reactions" in test.words) != test.negated for test in sorts)
    return (
        part.kind == "boost"
        and part.reach.side != "allies"
        and fits
        and any_modifier([part], lambda kind: kind.whose is OWN_ROLL)
    )


def _helps(part: Part) -> bool:
    """Whether it heals, or brings a defense that is not there yet."""
    if part.trigger and part.trigger.happening in ("rests", "takes a long rest"):
        return False
    for effect in part.every_effect():
        if isinstance(effect, Change) and effect.gain and effect.reserve in ("hp", "armor"):
            return True
        if isinstance(effect, Give) and (effect.who != "target" or part.reach.side) and _defends(effect):
            return True
    return False


def _defends(condition: Give) -> bool:
    return condition.name.casefold() == "hidden" or any_modifier(condition.parts, is_incoming)


def _can_end(condition: Condition) -> bool:
    ends = [ENDS[end] for end in condition.until if end in ENDS]
    lasting = ("ends a scene", "rests", "takes a long rest", "starts a session")
    counts = condition.name.casefold() in ("vulnerable", "hidden") or any_modifier(condition.parts, is_incoming)
    return counts and any(end.trigger and end.trigger.happening not in lasting for end in ends)
