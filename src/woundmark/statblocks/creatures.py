"""Any record, from any format, as a creature."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from woundmark.errors import BadInput, WoundmarkError
from woundmark.rules import Creature, Ruleset, Sheet, Thresholds
from woundmark.rules.derived import refit
from woundmark.rules.feature_line import read_feature, write_feature
from woundmark.statblocks import foundry, values
from woundmark.statblocks.effects import Effects
from woundmark.statblocks.fields import kind_of
from woundmark.statblocks.notes import notes_of
from woundmark.statblocks.records import Record
from woundmark.text import MINUS_SIGNS, fold, quoted, whole

Texts = dict[str, str]  # each field that has a value, once parsed

_PARSERS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("level", "hp", "marked", "stress", "hope", "armor_slots", "evasion"), values.count),
    **dict.fromkeys(("proficiency", "minion", "relentless"), values.count),
    **dict.fromkeys(("description", "motives"), values.prose),
    **dict.fromkeys(("major", "severe"), values.threshold),
    **dict.fromkeys(("to_hit", "reduce"), values.modifier),
    "name": values.title,
    "tier": values.tier,
    "thresholds": values.thresholds,
    "damage": values.damage,
    "experience": values.experience,
    "damage_parts": foundry.damage,
    "physical_defense": partial(foundry.defenses, "physical"),
    "magic_defense": partial(foundry.defenses, "magic"),
}
_EXACT_PARSERS = _PARSERS | dict.fromkeys(("name", "role", "description"), values.verbatim)
# The fields that a sheet takes as they are.
_COPIED = (
    "name", "class", "level", "armor", "shield", "hp", "stress", "hope", "armor_slots", "evasion", "proficiency",
    "aspect", "extra_attacks", "resist", "immune", "vulnerable_to", "reduce", "minion", "horde", "relentless",
    "death_moves",
)  # fmt: skip
_SIGNED = re.compile(rf"[+{re.escape(MINUS_SIGNS)}] ?(?:\d*d)?\d+")
_DAMAGE = re.compile(r"\bd\d|\dd\d|^\d", re.IGNORECASE)


class Unreadable(BadInput):
    """A record, with everything that is wrong in it."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def creature_of(record: Record, rules: Ruleset, notices: list[str], *, party: bool = False) -> Creature:
    texts = _parsed(record)
    _place_attack(texts)
    adversary = not (party or _is_character(texts, rules))
    notes, presets = notes_of(record, rules)
    effects = Effects(texts.get("name", ""), rules, armed="damage" in texts)
    read_notes = effects.read(notes)

    fields = effects.traits | {field: texts[field] for field in _COPIED if field in texts}
    excess = _major_excess(texts)
    fields |= {
        "thresholds": _thresholds(texts),
        "attack": _attack(texts, effects, adversary),
        "description": _description(texts),
        "features": "\n".join([texts.get("effects", ""), *presets]),
    }
    if adversary:
        fields |= {"tier": texts.get("tier", ""), "role": texts.get("role", "") if record.exact else _role(texts)}
    sheet = Sheet.read(fields)
    features = _features(sheet, effects, texts, rules)
    creature = rules.creature(replace(sheet, adversary=adversary, features=features, notes=read_notes))
    if excess:
        creature = _with_major_raised(creature, excess, rules, exact=record.exact)
    notices += (f"{creature.name} {notice}" for notice in _notices(creature, texts, effects))
    return creature


def _parsed(record: Record) -> Texts:
    texts, problems = {}, list(record.problems)
    for field, (label, value) in record.fields.items():
        try:
            if found := (_EXACT_PARSERS if record.exact else _PARSERS).get(field, values.given)(value):
                texts[field] = found
        except WoundmarkError as error:
            problems.append(f"{quoted(label)}: {error}")
    if problems:
        raise Unreadable(problems)
    if "stress" in record.fields:
        texts.setdefault("stress", "0")  # "Stress: None" asks for none, not for the default
    return texts


def _place_attack(texts: Texts) -> None:
    """The Attack field is the weapon's name in most files, the modifier in some, and the damage in others."""
    if "damage_parts" in texts:
        texts["damage"] = texts.pop("damage_parts")
    if not (attack := texts.pop("attack", "")):
        return
    if _SIGNED.fullmatch(attack) or (attack.isdecimal() and "damage" in texts):
        field, attack = "to_hit", values.modifier(attack)
    elif _DAMAGE.search(attack) and "damage" not in texts:
        field = "damage"
    else:
        field = "weapon"
    if fold(texts.setdefault(field, attack)) != fold(attack):
        raise BadInput(f"Its Attack is {quoted(attack)}, yet another field says {quoted(texts[field])}. Keep one.")


def _is_character(texts: Texts, rules: Ruleset) -> bool:
    if kind := kind_of(texts.get("kind")):
        return kind == "character"
    if "player" in texts or "class" in texts:
        return True
    only_characters_have = set(rules.adversaries.lacks) - set(rules.characters.lacks)
    return "tier" not in texts and not only_characters_have.isdisjoint(texts)


def _major_excess(texts: Texts) -> int:
    """A bonus can lift Major above Severe, which no sheet takes. This holds Major down, and says by how much."""
    major, severe = texts.get("major", ""), texts.get("severe", "")
    if not (major.isdecimal() and severe.isdecimal()):
        return 0
    excess = max(0, whole(major, "A threshold") - whole(severe, "A threshold"))
    texts["major"] = severe if excess else major
    return excess


def _with_major_raised(creature: Creature, excess: int, rules: Ruleset, *, exact: bool) -> Creature:
    assert creature.build.thresholds
    own = creature.build.thresholds.plus(excess, 0)
    raised = refit(rules, replace(creature, build=replace(creature.build, thresholds=own)))
    if not exact and (own.major or 0) > (own.severe or 0):
        Thresholds.parse(str(raised.thresholds))  # no bonus explains it, so this refuses
    return raised


def _thresholds(texts: Texts) -> str:
    if "major" not in texts and "severe" not in texts:
        return texts.get("thresholds", "")
    pair = values.thresholds(f"{texts.get('major', '')}/{texts.get('severe', '')}")
    if texts.get("thresholds", pair) != pair:
        raise BadInput(f"Its thresholds are {texts['thresholds']}, yet its Major and Severe are {pair}.")
    return pair


def _attack(texts: Texts, effects: Effects, adversary: bool) -> str:
    """The standard attack's line."""
    if "damage" not in texts:
        # A party's sheet often names a weapon and no more.
        if adversary and ("weapon" in texts or "to_hit" in texts):
            raise BadInput("Its attack has no damage. Add a Damage field, such as 1d8+2.")
        return ""
    line = f"{texts['damage']} {texts.get('damage_type', '')}"
    if "weapon" in texts:
        line = f"{values.title(texts['weapon'])}: {line}"
    to_hit = [f"{texts['to_hit']} to hit"] if "to_hit" in texts else []
    return ", ".join([line, *to_hit, *effects.attack])


def _role(texts: Texts) -> str:
    name, bracket, rest = texts.get("role", "").partition("(")
    detail = f" ({texts['role_detail']})" if "role_detail" in texts else ""
    return f"{name.title()}{bracket}{rest}{detail}"


def _description(texts: Texts) -> str:
    """With the fields that the rules have no use for, and the GM has."""
    extras = {
        "Motives": texts.get("motives"),
        "Experience": texts.get("experience"),
        "Weapon": None if "damage" in texts else texts.get("weapon"),
        "Range": re.sub(r"(?<=[a-z])(?=[A-Z])", " ", texts.get("range", "")).title(),  # from veryClose
    }
    sentences = [f"{label}: {text.rstrip('.')}." for label, text in extras.items() if text]
    return " ".join([texts.get("description", ""), *sentences])


def _features(sheet: Sheet, effects: Effects, texts: Texts, rules: Ruleset) -> tuple[str, ...]:
    """A file may give one effect both as data and in prose. It counts once."""

    def effect(line: str) -> str:
        return write_feature(read_feature(rules, line))

    in_data = {*map(effect, sheet.features), f"reduce {sheet.reduce}"}
    prose = [f"{name}: {clauses}" for name, clauses in effects.features]
    kept = [*sheet.features, *(line for line in prose if effect(line) not in in_data)]
    # Foundry has a setting for each type, where the prose may speak of all damage at once.
    known = set(map(effect, kept))
    for kind in ("physical", "magic"):
        for line in texts.get(f"{kind}_defense", "").splitlines():
            if known.isdisjoint([effect(line), effect(line).removesuffix(f", only {kind}")]):
                kept.append(line)
    return tuple(kept)


def _notices(creature: Creature, texts: Texts, effects: Effects) -> Iterator[str]:
    """What the user might not expect of it."""
    if texts.get("marked", "0") != "0":
        yield f"had {texts['marked']} HP marked, and comes in unhurt."
    if creature.thresholds.major is None and creature.hp.max > 1 and not _thresholds(texts):
        yield "has no thresholds, so every hit on it is minor."
    if creature.level and "level" not in texts:
        yield f"has no level, and comes in at level {creature.level}."
    if "damage" not in texts and ("weapon" in texts or "to_hit" in texts):
        yield "has a weapon with no damage, and comes in with no attack."
    for heading in effects.in_part:
        yield f"has {heading} applied only in part. The rest of its text is left to the GM."
