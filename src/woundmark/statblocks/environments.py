"""A record as an environment: a place or an event, with a Difficulty and features, and no HP."""

import re

from msgspec import Struct

from woundmark.rules import Ruleset
from woundmark.statblocks import values
from woundmark.statblocks.features import PrintedFeature, features_of
from woundmark.statblocks.records import Record
from woundmark.text import clean

_DESCRIBED = {"impulses": "Impulses", "potential_adversaries": "Potential adversaries"}


class Environment(Struct, frozen=True):
    name: str
    tier: int | None
    type: str  # such as "Traversal"
    difficulty: int | None  # None where it is printed in words, which the description then keeps
    description: str
    features: tuple[PrintedFeature, ...]


def environment_of(record: Record, rules: Ruleset) -> Environment:
    texts = record.parsed(
        {"name": values.title, "tier": values.tier, "role": values.title, "evasion": values.number}
        | {"description": values.prose}
        | dict.fromkeys(_DESCRIBED, values.names)
    )
    difficulty = texts.get("evasion", "")
    is_number = bool(re.fullmatch(r"[0-9]{1,4}", difficulty))
    extras = {label: texts.get(field) for field, label in _DESCRIBED.items()}
    extras["Difficulty"] = None if is_number else values.prose(difficulty)
    return Environment(
        clean(texts.get("name", "")),
        int(texts["tier"]) if "tier" in texts else None,
        texts.get("role", "").title(),
        int(difficulty) if is_number else None,
        values.described(texts.get("description", ""), extras),
        tuple(features_of(record, rules)[0]),
    )
