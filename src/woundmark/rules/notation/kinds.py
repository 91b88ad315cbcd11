"""What kind of part some clauses make when the line does not say."""

from woundmark.rules.model.modifiers import HEALING_MAGIC
from woundmark.rules.model.parts import Modify, Part, PartKind


def implied_kind(part: Part) -> PartKind:
    if part.trigger:
        return "reaction"
    if part.roll or part.save or part.damage or all(each.kind is HEALING_MAGIC for each in part.modifiers):
        return "action"
    needs_eyes = any(test.kind in ("eyes", "within") for test in part.tests)
    if part.price or part.uses or needs_eyes or part.reach.side == "allies":
        return "boost" if any(modifier.kind.is_outgoing for modifier in part.modifiers) else "defense"
    return "passive" if all(isinstance(effect, Modify) for effect in part.effects) else "action"
