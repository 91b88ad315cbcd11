"""An adversary as Foundry shows it, from the data that Foundry stores."""

import re
from typing import Any

from woundmark import limits
from woundmark.statblocks.fields import HOLDS, NOT_APPLIED
from woundmark.statblocks.foundry.documents import Document, at, members, number, put, table
from woundmark.statblocks.foundry.effects import OPERATIONS, Change, changes_of, is_lasting, is_on

_TO_HIT, _ATTACK_BONUS = "system.attack.roll.bonus", "system.bonuses.roll.attack.bonus"
_DAMAGE_BONUSES = {kind: f"system.bonuses.damage.{kind}.bonus" for kind in ("physical", "magical")}
# The numbers that an effect can change, each with its value where none is stored.
_NUMBERS = {
    "system.difficulty": 1,
    "system.criticalThreshold": 20,
    "system.resources.hitPoints.max": 0,
    "system.resources.stress.max": 0,
    "system.damageThresholds.major": 0,
    "system.damageThresholds.severe": 0,
    **dict.fromkeys((_TO_HIT, _ATTACK_BONUS, *_DAMAGE_BONUSES.values()), 0),
    **{f"system.resistance.{kind}.reduction": 0 for kind in _DAMAGE_BONUSES},
}
_SWITCHES = [f"system.resistance.{kind}.{how}" for kind in _DAMAGE_BONUSES for how in ("resistance", "immunity")]
_ID = re.compile(r"(?=.+[A-Z0-9])[a-zA-Z0-9]{16}")


def shown_adversary(stored: Document) -> Document:
    tier = stored["system"].get("tier", 1)
    actor = put(stored, "system.tier", number(str(tier).removeprefix("tier")) or tier)  # once it was "tier2"
    if _ID.fullmatch(str(at(actor, "system.type"))):  # a role of the table's own, whose name is not in the file
        actor = put(actor, "system.type", None)
    actor = _with_effects(actor)
    if not isinstance(at(actor, "system.attack"), dict):
        return actor
    if bonus := number(at(actor, _ATTACK_BONUS)):
        actor = put(actor, _TO_HIT, (number(at(actor, _TO_HIT)) or 0) + bonus)
    return put(actor, "system.attack.damage", _worked_out(at(actor, "system.attack.damage"), actor))


def _with_effects(actor: Document) -> Document:
    """With the lasting effects in its numbers, and a list of those that were not applied and have no text."""
    changes: list[tuple[Change, Document, str]] = []
    not_applied, held = [], []
    for owner in [actor, *members(actor.get("items"))[: limits.ABILITIES + 1]]:
        for effect in members(owner.get("effects")):
            name = str(effect.get("name", "an effect"))
            if is_on(effect, owner) and is_lasting(effect):
                changes += [(change, owner, name) for change in changes_of(effect)]
            elif is_on(effect, owner) and owner is actor and effect.get("type") != "horde":
                not_applied.append(name)
    changed = actor
    for change, owner, name in sorted(changes, key=lambda each: each[0].priority):
        value = _changed_value(change, changed, owner)
        if value is not None:
            changed = put(changed, change.key, value)
            held += _held(change, owner)
        elif change.key in _NUMBERS or owner is actor or not at(owner, "system.description"):
            not_applied.append(name)
    return changed | {"effects": None, NOT_APPLIED: list(dict.fromkeys(not_applied)), HOLDS: held}


def _changed_value(change: Change, actor: Document, item: Document) -> int | bool | None:
    if change.key in _SWITCHES:
        return str(change.value).casefold() in ("true", "1")
    amount = number(change.value, actor, item)
    if change.key not in _NUMBERS or change.operation not in OPERATIONS or amount is None:
        return None
    old = number(at(actor, change.key))
    return OPERATIONS[change.operation](_NUMBERS[change.key] if old is None else old, amount)


def _held(change: Change, item: Document) -> list[str]:
    """The feature's text may state the same bonus, which the first attack must not get again."""
    if change.key in (_TO_HIT, _ATTACK_BONUS):
        return [f"1 rolls {item.get('name')}"]
    return [f"1 damage {item.get('name')}"] if change.key in _DAMAGE_BONUSES.values() else []


def _worked_out(damage: Any, actor: Document) -> Any:
    """Its parts, however they are listed, each with a plain count of dice and the actor's bonus."""
    if isinstance(damage, list):
        return [_worked_out(part, actor) for part in damage]
    if not isinstance(damage, dict):
        return damage
    if not isinstance(damage.get("value"), dict):
        return {key: _worked_out(inner, actor) for key, inner in damage.items()}
    bonuses = [number(at(actor, key)) or 0 for kind, key in _DAMAGE_BONUSES.items() if kind in str(damage.get("type"))]
    rolls = [key for key in ("value", "valueAlt") if table(damage.get(key))]
    return damage | {key: _dice(damage[key], actor, sum(bonuses)) for key in rolls}


def _dice(dice: Document, actor: Document, bonus: int) -> Document:
    """`flatMultiplier` counts only if `multiplier` is flat. Any other names one of the actor's numbers."""
    if dice.get("multiplier", "flat") != "flat":
        dice = dice | {"flatMultiplier": number(f"@{dice['multiplier']}", actor) or 1}
    if at(dice, "custom.enabled"):
        typed = str(at(dice, "custom.formula"))
        formula = re.sub(r"@(?:system\.)?(?:tier|prof)", lambda found: str(number(found[0], actor)), typed)
        return put(dice, "custom.formula", f"{formula}{bonus:+}" if bonus else formula)
    return dice | {"bonus": (number(dice.get("bonus")) or 0) + bonus} if bonus else dice
