"""A feature in one line, such as `Stone Skin: reduce 1d4, only physical, costs 1 stress`."""

import re
from typing import TYPE_CHECKING, Any

from msgspec.structs import fields

from woundmark import limits
from woundmark.dice import parse
from woundmark.errors import BadInput
from woundmark.rules.feature import EVERY_TYPE, Feature
from woundmark.rules.values import Severity
from woundmark.text import clean, find, quoted, unknown, whole

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset

_SIGNED = r"([-+−–]? ?\d+)"
_SEVERITIES = {str(severity): severity for severity in (Severity.MINOR, Severity.MAJOR, Severity.SEVERE)}
_TIMES = {"once": "1", "twice": "2"}

# How to write each clause, the pattern that reads it, and the fields that its groups fill.
_CLAUSES: list[tuple[str, str, tuple[str, ...]]] = [
    ("thresholds +1", rf"thresholds? {_SIGNED}", ("thresholds",)),
    ("major +1", rf"major(?: threshold)? {_SIGNED}", ("major",)),
    ("severe +1", rf"severe(?: threshold)? {_SIGNED}", ("severe",)),
    ("evasion +1", rf"(?:evasion|difficulty) {_SIGNED}", ("evasion",)),
    ("slots +1", rf"(?:armor )?slots? {_SIGNED}", ("slots",)),
    ("resist TYPE", r"resist(?:s|ant|ance)? (?:to )?(.+)", ("resist",)),
    ("immune TYPE", r"immun(?:e|ity) (?:to )?(.+)", ("immune",)),
    ("vulnerable TYPE", r"vulnerab(?:le|ility) (?:to )?(.+)", ("vulnerable",)),
    ("halve", r"(halves?)(?: damage)?", ("halve",)),
    ("reduce 1d6", r"reduces? (?:damage )?(?:by )?(.+)", ("reduce",)),
    ("step down", r"steps? down(?: (\d+))?", ("step_down",)),
    ("extra slot", r"extra (?:armor )?slots?(?: (\d+))?", ("extra_slots",)),
    ("double slots", r"(double) slots?", ("double_slots",)),
    ("no slots", r"(no) (?:armor )?slots?", ("no_slots",)),
    ("extra hp", r"extra hp(?: (\d+))?", ("extra_hp",)),
    ("costs 1 stress", r"(?:costs? )?(\d+) stress", ("stress",)),
    ("costs 1 hope", r"(?:costs? )?(\d+) hope", ("hope",)),
    (
        "once per rest",
        r"(once|twice|\d+)(?: times| uses?)? (?:per|a) (scene|rest|long rest)",
        ("uses", "per"),
    ),
    ("spent on 8", r"spent on (?:an? )?(\d+)", ("spent_on",)),
    ("stance", r"(stance)", ("stance",)),
    ("only physical", r"(?:only|against|on|if) (.+)", ("only",)),
]
EXAMPLES = [example for example, _, _ in _CLAUSES]


def read_feature(rules: "Ruleset", text: str) -> Feature:
    """The name of one of the game's presets, or a feature of the user's own."""
    name, colon, clauses = clean(text, "A feature", limits.LINE).rpartition(":")
    if not colon:
        name = _preset(rules, text)
        clauses = rules.presets[name]
    values: dict[str, Any] = {}
    for clause in filter(None, map(str.strip, re.split("[,;]", clauses.casefold()))):
        for field, value in _read_clause(rules, clause).items():
            if field in values and not isinstance(value, tuple):
                raise BadInput(f"{quoted(clause)} repeats something that the feature already says.")
            values[field] = values.get(field, ()) + value if isinstance(value, tuple) else value
    if "spent_on" in values:
        values.setdefault("uses", 1)
    return Feature(clean(name, "A feature's name"), on="stance" not in values, **values)


def write_feature(feature: Feature) -> str:
    """The clauses that `read_feature` turns into this feature."""
    f = feature
    same = f.major == f.severe
    times = {int(number): word for word, number in _TIMES.items()}.get(f.uses, f.uses)
    clauses: list[tuple[object, str]] = [
        (f.stance, "stance"),
        (same and f.major, f"thresholds {f.major:+}"),
        (not same and f.major, f"major {f.major:+}"),
        (not same and f.severe, f"severe {f.severe:+}"),
        (f.evasion, f"evasion {f.evasion:+}"),
        (f.slots, f"slots {f.slots:+}"),
        (f.resist, f"resist {'/'.join(f.resist)}"),
        (f.immune, f"immune {'/'.join(f.immune)}"),
        (f.vulnerable, f"vulnerable {'/'.join(f.vulnerable)}"),
        (f.halve, "halve"),
        (f.reduce, f"reduce {f.reduce}"),
        (f.step_down, "step down" + (f" {f.step_down}" if f.step_down > 1 else "")),
        (f.extra_slots, "extra slot" + (f"s {f.extra_slots}" if f.extra_slots > 1 else "")),
        (f.double_slots, "double slots"),
        (f.no_slots, "no slots"),
        (f.extra_hp, "extra hp" + (f" {f.extra_hp}" if f.extra_hp > 1 else "")),
        (f.types, f"only {'/'.join(f.types)}"),
        (f.severities, f"only {'/'.join(map(str, f.severities))}"),
        (f.stress, f"costs {f.stress} stress"),
        (f.hope, f"costs {f.hope} hope"),
        (f.uses and not (f.spent_on and (f.uses, f.per) == (1, "rest")), f"{times} per {f.per}"),
        (f.spent_on, f"spent on {f.spent_on}"),
    ]
    return ", ".join(clause for present, clause in clauses if present)


def read_types(rules: "Ruleset", text: str) -> tuple[str, ...]:
    """The types that a defense covers."""
    kinds = [kind.removesuffix(" damage") for kind in _alternatives(text.casefold())]
    return (EVERY_TYPE,) if kinds == [EVERY_TYPE] else tuple(map(rules.defense_type, kinds))


def _preset(rules: "Ruleset", text: str) -> str:
    own = 'Write your own as "Name: effect", such as "Stone Skin: reduce 2, only physical".'
    names = list(rules.presets)
    try:
        return names[find(text, names, f"{rules.game} preset")]
    except BadInput as error:
        raise type(error)(f"{error} {own}") from None


def _read_clause(rules: "Ruleset", clause: str) -> dict[str, Any]:
    for _, pattern, names in _CLAUSES:
        if found := re.fullmatch(pattern, clause):
            values: dict[str, Any] = {}
            for name, text in zip(names, found.groups(), strict=True):
                values |= _read_value(rules, name, text or "1")
            return values
    raise unknown("effect, limit or cost", clause, EXAMPLES)


def _read_value(rules: "Ruleset", name: str, text: str) -> dict[str, Any]:
    match name:
        case "thresholds":
            return _read_value(rules, "major", text) | _read_value(rules, "severe", text)
        case "resist" | "immune" | "vulnerable":
            return {name: read_types(rules, text)}
        case "reduce":
            return {name: str(parse(text))}
        case "per":
            return {name: text}
        case "only":
            return _read_limits(rules, text)
    if any(field.name == name and field.type is bool for field in fields(Feature)):
        return {name: True}
    least = -limits.NUMBER if name in ("major", "severe", "evasion", "slots") else 1
    return {name: whole(_TIMES.get(text, text), f"A feature's {name.replace('_', ' ')}", least)}


def _read_limits(rules: "Ruleset", text: str) -> dict[str, Any]:
    if found := re.fullmatch(r"(minor|major|severe) or (?:worse|greater|more)", text):
        return {"severities": tuple(s for s in _SEVERITIES.values() if s >= _SEVERITIES[found[1]])}
    words = _alternatives(text)
    return {
        "severities": tuple(_SEVERITIES[word] for word in words if word in _SEVERITIES),
        "types": tuple(rules.defense_type(word) for word in words if word not in _SEVERITIES),
    }


def _alternatives(text: str) -> list[str]:
    return [word.strip() for word in re.split(r"/| or | and ", text)]
