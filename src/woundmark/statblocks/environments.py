"""A record as an environment: a place or an event, with a Difficulty and features, and no HP."""

import re

from woundmark.rules import Creature, Ruleset, Sheet
from woundmark.statblocks import values
from woundmark.statblocks.abilities import read_abilities, with_printed
from woundmark.statblocks.features import features_of
from woundmark.statblocks.records import Parsers, Record

_DESCRIBED = {"impulses": "Impulses", "potential_adversaries": "Potential adversaries"}
_PARSERS: Parsers = {
    **dict.fromkeys(("name", "role"), values.title),
    **dict.fromkeys(_DESCRIBED, values.names),
    "tier": values.tier,
    "evasion": values.number,
    "description": values.prose,
    "effects": values.given,
}
_EXACT_PARSERS = _PARSERS | dict.fromkeys(("name", "role", "description"), values.verbatim)


def environment_of(record: Record, rules: Ruleset, notices: list[str]) -> Creature:
    texts = record.parsed(_EXACT_PARSERS if record.exact else _PARSERS)
    # Some are as hard as the adversaries in them, which a file says in words, or as 0.
    difficulty = texts.get("evasion", "")
    is_number = bool(re.fullmatch(r"[0-9]{1,4}", difficulty))
    extras = {label: texts.get(field) for field, label in _DESCRIBED.items()}
    extras["Difficulty"] = None if is_number else values.prose(difficulty)
    printed, presets = features_of(record, rules)
    fields = {
        "name": texts.get("name", ""),
        "tier": texts.get("tier", ""),
        "role": texts.get("role", "") if record.exact else texts.get("role", "").title(),
        "evasion": difficulty if is_number and int(difficulty) else "",
        "description": values.described(texts.get("description", ""), extras),
        "features": "\n".join([texts.get("effects", ""), *presets]),
        "environment": "yes",
    }
    place = rules.creature(Sheet.read(fields))
    return with_printed(rules, place, read_abilities(rules, place.name, printed, notices), notices)
