"""What a record is. A compendium holds gear, cards and rules beside its creatures, under the same field names."""

import re

from woundmark.rules import Ruleset
from woundmark.statblocks.fields import CORE
from woundmark.statblocks.records import Record
from woundmark.text import MINUS_SIGNS

_ATTACK = frozenset(("damage", "damage_parts", "die", "attack", "attacks"))
_DAMAGE_PARTS = ("dice_count", "damage_bonus")
_FIGHTS = frozenset(("evasion", "thresholds", "major", "stress", "stress_max", "to_hit", "motives"))
_TRACKS = frozenset(("hp", "hp_max", "stress", "stress_max"))
_NAMES_A_PART = re.compile(
    r"(?:^|[ _-]|(?-i:(?<=[a-z])(?=[A-Z])))(?:overrides?|settings?|options|config|configuration|defaults?|modifiers"
    r"|adjustments?|bonuses|tracks|state|status|resources|vitals|baseline|current|limits|scaling|template|rules)$",
    re.IGNORECASE,
)
_KEY = re.compile(r'"([^"]*)"')  # in a record's place, as in `"tracks", record 2`
# What a template or a page of rules has where the number would be.
_NO_NUMBER = re.compile(r"<%|\{\{|(?:[^\W\d]+\W+){4}")


def is_wanted(record: Record, rules: Ruleset, *, party: bool, in_folder: bool) -> bool:
    """Whether it is a creature or an environment."""
    fields = record.fields.keys()
    if record.exact or (record.problems and not fields):
        return True
    if record.is_environment:
        return True
    if record.kind == "companion":
        return rules.companions is not None and "evasion" in fields
    hp = record.fields.get("hp")
    if record.is_gear or (hp and isinstance(hp.value, str) and _NO_NUMBER.match(hp.value)):
        return False
    if in_folder and record.stats < 2:  # a session's note may have a Class, or someone's HP
        return False
    if in_folder and record.is_a_note and fields.isdisjoint(("hp", "hp_max", "evasion", "armor", "armor_slots")):
        return False
    if _is_part_of_something(record, in_folder) or is_only_features(record):
        return False
    if record.has_hp or "minion" in fields:
        return True
    if record.kind == "character" or "class" in fields or ((party or "player" in fields) and record.stats):
        return True
    if rules.adversaries.hp is not None and fields & {"evasion", "armor"}:  # the game gives it HP
        return True
    # A weapon has damage too, but nothing to defend itself with. These are creatures that lack their HP.
    armed = (record.attacks or fields & _ATTACK) and (fields & _FIGHTS or record.kind == "adversary")
    if "evasion" in fields and str(record.fields["evasion"].value).startswith(("+", *MINUS_SIGNS)):
        return False  # a bonus, as a beastform gives
    if in_folder and not fields & {"role", "kind", "to_hit"}:  # a page of rules may speak of Damage and Stress
        return False
    return bool(armed) or {"level", "evasion"} <= fields


def is_only_features(record: Record) -> bool:
    """Whether it has features, but 0 HP and no damage, like a colossus whose segments do the fighting."""
    hp = record.fields.get("hp_max") or record.fields.get("hp")
    if hp is None or str(hp.value).strip() != "0" or record.attacks or not record.feature_groups:
        return False
    amounts = {name: str(field.value) for name, field in record.fields.items() if name in (*_ATTACK, *_DAMAGE_PARTS)}
    if amounts.get("dice_count") == "0":
        amounts.pop("die", None)
    return set(amounts.values()) <= {"0"}


def _is_part_of_something(record: Record, in_folder: bool) -> bool:
    """Whether it is a table of settings, or the tracks of a creature whose stat block is elsewhere."""
    fields = record.fields.keys()
    if record.named_by_place and _NAMES_A_PART.search(record.name):
        return True
    if record.attacks or fields & {*_ATTACK, "class", "minion"}:
        return False
    if "copy_of" in fields or _NAMES_A_PART.search(record.name):
        return True
    says_what_it_is = bool(fields & {"kind", "role", "tier", "player"})
    if not says_what_it_is and any(map(_NAMES_A_PART.search, _KEY.findall(record.place)[-1:])):
        return True
    has_only_tracks = fields & CORE <= _TRACKS and not says_what_it_is
    if record.feature_groups or not has_only_tracks:
        return False
    is_a_key = record.named_by_place and not record.name[0].isupper()
    return in_folder or is_a_key
