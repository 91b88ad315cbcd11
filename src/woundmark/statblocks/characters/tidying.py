"""A character's fields that tools use in more than one way, each moved to where it belongs."""

from msgspec.structs import replace

from woundmark.rules import Ruleset
from woundmark.rules.model.amounts import TRAITS
from woundmark.statblocks import values
from woundmark.statblocks.characters.references import find, references
from woundmark.statblocks.fields import ATTACK_FIELDS
from woundmark.statblocks.records import Labelled, Record

_FINAL_NUMBERS = ("evasion", "thresholds", "major")


def tidied(record: Record, rules: Ruleset) -> Record:
    record = replace(record, fields=dict(record.fields), attacks=dict(record.attacks))
    _move_armor_score(record)
    _gather_traits(record)
    _move_weapons(record, rules)
    return record


def _move_armor_score(record: Record) -> None:
    """`Armor: 3` is a score."""
    armor = record.fields.get("armor")
    if armor and isinstance(armor.value, str | int | float) and values.number(armor.value).isdecimal():
        record.fields.setdefault("armor_slots", record.fields.pop("armor"))


def _gather_traits(record: Record) -> None:
    """A tool that leaves Evasion and thresholds to be worked out stores the traits as they are before gear."""
    fields = record.fields
    if apart := {trait: fields.pop(trait).value for trait in TRAITS if trait in fields}:
        fields.setdefault("traits", Labelled("Traits", apart))
    is_data = "traits" in fields and not isinstance(fields["traits"].value, str) and not apart
    if is_data and fields.keys().isdisjoint(_FINAL_NUMBERS):
        fields["base_traits"] = fields.pop("traits")


def _move_weapons(record: Record, rules: Ruleset) -> None:
    """An attack that is one of the book's weapons is that weapon. A typed attack with its own modifier stays typed."""
    has_traits = not record.fields.keys().isdisjoint(("traits", "base_traits"))
    weapons = []
    for key, attack in [("", record), *record.attacks.items()]:
        name = attack.fields.get("weapon", attack.fields.get("attack"))
        is_typed = "to_hit" in attack.fields or ("damage" in attack.fields and not has_traits)
        if name is None or is_typed or not any(find(each, rules.book.weapons) for each in references(name.value)):
            continue
        weapons.append(name.value)
        if key:
            del record.attacks[key]
        else:
            record.fields = {field: given for field, given in record.fields.items() if field not in ATTACK_FIELDS}
    if weapons:
        equipped = record.fields.get("equipped", Labelled("Weapons", []))
        record.fields["equipped"] = Labelled(equipped.label, [weapons, equipped.value])
