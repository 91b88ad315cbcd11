"""What kind of part some clauses make when the line does not say."""

from woundmark.rules.model.parts import AIMING, DAMAGING, Modify, Part, PartKind


def implied_kind(part: Part) -> PartKind:
    if part.trigger:
        return "reaction"
    stats = {modifier.stat for modifier in part.modifiers}
    if part.roll or part.save or part.damage or not stats:
        return "action"
    needs_eyes = any(test.kind in ("eyes", "within") for test in part.tests)
    if part.price or part.uses or needs_eyes or part.reach.side == "allies":
        return "boost" if stats & (AIMING | DAMAGING) else "defense"
    return "passive" if all(isinstance(effect, Modify) for effect in part.effects) else "action"
