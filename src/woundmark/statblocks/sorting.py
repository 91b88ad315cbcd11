"""What a record is. A compendium holds gear, cards and rules beside its creatures, under the same field names."""

import re
from typing import Literal

from woundmark.rules import Ruleset
from woundmark.statblocks.records import Record
from woundmark.text import MINUS_SIGNS

Sort = Literal["creature", "environment", "other"]

_ATTACK = frozenset(("damage", "damage_parts", "die", "attack", "attacks"))
_FIGHTS = frozenset(("evasion", "thresholds", "major", "stress", "stress_max", "to_hit", "motives"))
# What a template or a page of rules has where the number would be.
_NO_NUMBER = re.compile(r"<%|\{\{|(?:[^\W\d]+\W+){4}")


def sort_of(record: Record, rules: Ruleset, *, party: bool, in_folder: bool) -> Sort:
    fields = record.fields.keys()
    if record.exact or (record.problems and not fields):
        return "creature"
    if record.is_environment:
        return "environment"
    hp = record.fields.get("hp")
    if record.is_gear or (hp and isinstance(hp.value, str) and _NO_NUMBER.match(hp.value)):
        return "other"
    if in_folder and record.stats < 2:  # a session's note may have a Class, or someone's HP
        return "other"
    if record.has_hp or "minion" in fields:
        return "creature"
    if record.kind == "character" or "class" in fields or ((party or "player" in fields) and record.stats):
        return "creature"
    if rules.adversaries.hp is not None and fields & {"evasion", "armor"}:  # the game gives it HP
        return "creature"
    # A weapon has damage too, but nothing to defend itself with. These are creatures that lack their HP.
    armed = (record.attacks or fields & _ATTACK) and (fields & _FIGHTS or record.kind == "adversary")
    if "evasion" in fields and str(record.fields["evasion"].value).startswith(("+", *MINUS_SIGNS)):
        return "other"  # a bonus, as a beastform gives
    if in_folder and not fields & {"role", "kind", "to_hit"}:  # a page of rules may speak of Damage and Stress
        return "other"
    return "creature" if armed or {"level", "evasion"} <= fields else "other"
