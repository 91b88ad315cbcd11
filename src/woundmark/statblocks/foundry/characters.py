"""A character's actor as a plain record. Its stored numbers are only what is added to its items and level-ups."""

from collections import Counter
from typing import Any

from woundmark.rules.model.amounts import TRAITS
from woundmark.statblocks.fields import NOT_APPLIED
from woundmark.statblocks.foundry.documents import Document, at, id_of, members, number, table
from woundmark.statblocks.foundry.effects import Change, changes_of, is_lasting, is_on
from woundmark.statblocks.foundry.parts import weapon_damage

_STRESS = 6
_STAGES = {"specialization": 2, "mastery": 3}
_MODIFIERS = {
    "armor": "slots",
    "system.armorScore": "slots",
    "system.evasion": "evasion",
    "system.damageThresholds.major": "major",
    "system.damageThresholds.severe": "severe",
    "system.resources.hitPoints.max": "hp slots",
    "system.resources.stress.max": "stress slots",
    "system.proficiency": "proficiency",
    **{f"system.traits.{trait}.value": trait for trait in TRAITS},
}


def is_built_from_items(actor: Document) -> bool:
    """Another of Foundry's systems may store a character's final numbers."""
    return "levelData" in actor["system"] or bool(_items(actor, "class"))


def shown_character(actor: Document) -> Document:
    classes, second_classes = _split(_items(actor, "class"), "isMulticlass")
    subclasses, second_subclasses = _split(_items(actor, "subclass"), "isMulticlass")
    _, in_hand = _split(_items(actor, "weapon"), "equipped")
    primary, secondary = _split(in_hand, "secondary")
    _, worn = _split(_items(actor, "armor"), "equipped")
    carried = [item for item in _items(actor, "weapon", "armor", "consumable", "loot") if item not in in_hand + worn]
    stage, second_stage = (number(_first(each, "featureState")) for each in (subclasses, second_subclasses))
    features = [item for item in _items(actor, "feature") if _is_reached(item, stage, second_stage)]
    typed, running = _own_effects(actor)
    named = {
        "Class": classes,
        "Subclass": subclasses,
        "Multiclass": second_classes,
        "Multiclass Subclass": second_subclasses,
        **{kind: _items(actor, kind) for kind in ("ancestry", "community", "transformation")},
        "Primary Weapon": primary,
        "Secondary Weapon": secondary,
        "Armor": worn,
        "Domain Cards": _items(actor, "domainCard"),
        "Chosen Features": features + typed,
        "Inventory": carried,
    }
    return {
        "Name": actor.get("name"),
        "Kind": "character",
        "Id": id_of(actor),
        **{label: [_described(item) for item in items] for label, items in named.items()},
        "Subclass Tier": stage,
        "Multiclass Tier": second_stage,
        "Spellcast": _first(subclasses, "spellcastingTrait"),
        **_numbers(actor, has_class=bool(classes)),
        **{label: at(actor, f"system.{label}") for label in ("experiences", "resistance", "companion", "scars")},
        NOT_APPLIED: running,
    }


def _items(actor: Document, *kinds: str) -> list[Document]:
    return [item for item in members(actor.get("items")) if item.get("type") in kinds]


def _split(items: list[Document], setting: str) -> tuple[list[Document], list[Document]]:
    """Those without a setting, and those with it."""
    with_it = [item for item in items if at(item, f"system.{setting}")]
    return [item for item in items if not at(item, f"system.{setting}")], with_it


def _first(items: list[Document], setting: str) -> Any:
    return at(items[0], f"system.{setting}") if items else None


def _is_reached(feature: Document, stage: Any, second_stage: Any) -> bool:
    """An actor holds all the features of its subclass from the start."""
    needed = _STAGES.get(str(at(feature, "system.identifier") or at(feature, "system.granter.identifier")), 1)
    is_second = at(feature, "system.multiclassOrigin") or at(feature, "system.granter.multiclass")
    return needed <= (number(second_stage if is_second else stage) or 1)


def _own_effects(actor: Document) -> tuple[list[Document], list[str]]:
    """Those that were typed on the sheet, as features, and the names of the others, such as a spell that is running."""
    typed, running = [], []
    for effect in members(actor.get("effects")):
        feature = {"name": effect.get("name"), "effects": [effect | {"transfer": True}]}
        if _line(feature) and not effect.get("origin"):
            typed.append(feature)
        elif is_on(effect, actor):
            running.append(str(effect.get("name")))
    return typed, running


def _numbers(actor: Document, *, has_class: bool) -> Document:
    def stored(path: str) -> int:
        return number(at(actor, f"system.{path}")) or 0

    level_ups = members(at(actor, "system.levelData.levelups"))
    picks = [pick for level in level_ups for pick in members(level.get("selections"))]
    gains: Counter[str] = Counter()
    for pick in picks:
        if pick.get("type") == "trait" and isinstance(pick.get("data"), list):
            gains.update(map(str, pick["data"]))
        else:
            gains[str(pick.get("type"))] += number(pick.get("value")) or 1
    numbers: Document = {
        "Level": stored("levelData.level.current") or 1,
        "Hope": at(actor, "system.resources.hope.value"),
        "Marked HP": stored("resources.hitPoints.value"),
        "Traits": {trait: stored(f"traits.{trait}.value") + gains[trait] for trait in TRAITS},
        "HP Bonus": stored("resources.hitPoints.max") + gains["hitPoint"],
        "Stress Bonus": (stored("resources.stress.max") or _STRESS) - _STRESS + gains["stress"],
        "Evasion Bonus": stored("evasion") + gains["evasion"],
    }
    if not has_class:  # nothing is added to what was typed
        numbers |= {"HP": numbers.pop("HP Bonus") or None, "Evasion": numbers.pop("Evasion Bonus") or None}
    if not level_ups and stored("proficiency") > 1:  # a table that levels up by hand types it
        return numbers | {"Proficiency": stored("proficiency")}
    return numbers | {"Proficiency Bonus": max(0, stored("proficiency") - 1) + gains["proficiency"]}


def _described(item: Document) -> Document:
    """Its name, and what it does in case the book has no such option."""
    system = table(item.get("system"))
    described = {
        label: system.get(label) for label in ("hitPoints", "evasion", "baseThresholds", "quantity", "inVault")
    }
    described |= {"name": item.get("name"), "text": system.get("description")}
    described["score"] = at(system, "armor.max") or system.get("baseScore")
    if item.get("type") == "weapon":
        described |= {"trait": at(system, "attack.roll.trait"), "range": at(system, "attack.range")}
        described["damage"] = weapon_damage(at(system, "attack.damage"))
    if system.get("equipped", True):
        described["line"] = _line(item)
    return described


def _line(item: Document) -> str:
    """Its effects on the sheet's numbers, in the notation of abilities."""
    effects = [effect for effect in members(item.get("effects")) if is_on(effect, item) and is_lasting(effect)]
    clauses = [_clause(change, item) for effect in effects for change in changes_of(effect)]
    if not any(clauses):
        return ""
    left = [] if all(clauses) else ['left "its other effects"']
    return ", ".join([*filter(None, clauses), *left])


def _clause(change: Change, item: Document) -> str:
    amount = number(change.value, None, item)
    if change.key not in _MODIFIERS or change.operation not in ("add", "subtract") or not amount:
        return ""
    return f"{_MODIFIERS[change.key]} {amount if change.operation == 'add' else -amount:+}"
