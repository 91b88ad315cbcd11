"""A creature as format 1 stored it, in campaigns and in exports, made into today's."""

from typing import Any

import msgspec
from msgspec.structs import replace

from woundmark.rules.model.ability import UNNAMED_ATTACK, Ability
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.notes import Note
from woundmark.rules.model.parts import SEVERITIES
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.notation import read_parts
from woundmark.rules.sheets.passives import with_passives
from woundmark.text import fold

_NOW_ABILITIES = ("features", "attacks", "notes", "minion", "horde", "relentless")
# The clause for each field of a feature, and of an attack.
_FEATURE = {
    "stance": "stance", "major": "major {:+}", "severe": "severe {:+}", "thresholds": "thresholds {:+}",
    "evasion": "evasion {:+}", "slots": "slots {:+}", "resist": "resist {}", "immune": "immune {}",
    "vulnerable": "vulnerable {}", "halve": "halve", "reduce": "reduce {}", "step_down": "step down {}",
    "extra_slots": "extra slots {}", "double_slots": "double slots", "no_slots": "no slots", "extra_hp": "extra hp {}",
    "types": "only {}", "severities": "only {}", "stress": "costs {} stress", "hope": "costs {} hope",
    "limit": "{}", "spent_on": "spent on {}",
}  # fmt: skip
_ATTACK = {
    "damage": "attack, {}", "to_hit": "{} to hit", "targets": "{} targets", "direct": "direct",
    "lose_slot": "destroys a slot", "aspect": "aspect {}",
}  # fmt: skip


def upgraded(rules: Rules, old: dict[str, Any]) -> Creature:
    """No number changes, and nothing is added that it did not have. Raises what msgspec does, for a damaged one."""
    creature = msgspec.convert({key: value for key, value in old.items() if key not in _NOW_ABILITIES}, Creature)
    attacks = [_attack(rules, attack, place) for place, attack in enumerate(old.get("attacks", ()))]
    features = [_feature(rules, feature) for feature in old.get("features", ())]
    creature = replace(creature, abilities=(*attacks, *features))
    passives = Sheet(minion=old.get("minion"), horde=old.get("horde"), relentless=old.get("relentless"))
    abilities = list(with_passives(rules, creature, passives).abilities)
    for note in old.get("notes", ()):
        _add_note(abilities, Note(note["name"], note.get("text", "")).ability(), was_applied=bool(note.get("applied")))
    return replace(creature, abilities=tuple(_named_apart(abilities)))


def _add_note(abilities: list[Ability], note: Ability, *, was_applied: bool) -> None:
    """A note that was applied is the text of the feature with its name."""
    if not was_applied:
        abilities.append(note)
        return
    namesakes = [place for place, each in enumerate(abilities) if fold(each.name) == fold(note.name) and not each.text]
    if namesakes and abilities[namesakes[0]].origin != "standard":
        place = namesakes[0]
        abilities[place] = replace(abilities[place], text=note.text, label=note.label, corrected=False)
    else:
        abilities.append(replace(note, left=()))


def _attack(rules: Rules, attack: dict[str, Any], place: int) -> Ability:
    parts = read_parts(rules, _line(_ATTACK, attack | {"to_hit": str(attack.get("to_hit", ""))}))
    return Ability(
        attack.get("name") or UNNAMED_ATTACK, parts, origin="attack" if place else "standard", corrected=bool(place)
    )


def _feature(rules: Rules, feature: dict[str, Any]) -> Ability:
    fields = feature | {"severities": [SEVERITIES[severity - 1] for severity in feature.get("severities", ())]}
    if fields.get("major") == fields.get("severe"):
        fields |= {"thresholds": fields.get("major"), "major": 0, "severe": 0}
    if uses := fields.get("uses"):
        fields["limit"] = f"{uses} per {fields.get('per', 'rest')}"
    parts = read_parts(rules, _line(_FEATURE, fields))
    return Ability(feature["name"], parts, corrected=True, on=feature.get("on", True), used=feature.get("used", 0))


def _line(clauses: dict[str, str], fields: dict[str, Any]) -> str:
    values = {field: "/".join(value) if isinstance(value, list) else value for field, value in fields.items()}
    return ", ".join(clause.format(values[field]) for field, clause in clauses.items() if values.get(field))


def _named_apart(abilities: list[Ability]) -> list[Ability]:
    """An attack, a feature and a note could share a name, and abilities cannot."""
    taken: set[str] = set()
    renamed = []
    for ability in abilities:
        name, number = ability.name, 1
        if ability.origin != "standard":
            while fold(name) in taken:
                number += 1
                name = f"{ability.name} ({number})"
            taken.add(fold(name))
        renamed.append(replace(ability, name=name))
    return renamed
