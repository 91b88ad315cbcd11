"""Any record, from any format, as a creature."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.dice import parse, parse_damage
from woundmark.errors import BadInput, WoundmarkError
from woundmark.rules import Creature, Note, Ruleset, Sheet
from woundmark.rules.feature_line import read_feature, write_feature
from woundmark.statblocks import prose, values
from woundmark.statblocks.fields import NUMBERED_NOTE, Record, gather, squeezed
from woundmark.text import MINUS_SIGNS, fold, in_range, quoted, whole

_CHARACTER = ("character", "pc", "player", "player character", "hero", "party")
_ADVERSARY = ("adversary", "monster", "npc", "enemy", "foe")
_MODIFIER = re.compile(rf"[+{re.escape(MINUS_SIGNS)}] ?\d*d?\d+|\d+")


def _count(value: Any) -> str:
    found = values.number(value)
    return found and str(whole(found, "It"))


def _modifier(value: Any) -> str:
    found = values.number(value)
    return found and str(parse(found))


def _damage(value: Any) -> str:
    if found := values.number(value):
        parse_damage(found.rpartition(":")[2].partition(",")[0])
    return found


_PARSERS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(("level", "hp", "marked", "stress", "hope", "armor_slots", "evasion", "proficiency"), _count),
    **dict.fromkeys(("minion", "relentless"), _count),
    **dict.fromkeys(("description", "motives"), values.prose),
    **dict.fromkeys(("major", "severe"), values.threshold),
    "name": values.title,
    "tier": lambda value: _count(values.text(value).casefold().removeprefix("tier")),
    "thresholds": values.thresholds,
    "to_hit": _modifier,
    "damage": _damage,
    "damage_parts": values.damage_parts,
    "experience": values.experience,
    "reduce": _modifier,
}
_COPIED = (
    "name", "class", "level", "armor", "shield", "hp", "stress", "hope", "armor_slots", "evasion", "proficiency",
    "aspect", "extra_attacks", "resist", "immune", "vulnerable_to", "reduce", "minion", "horde", "relentless",
    "death_moves", "tier",
)  # fmt: skip


class Unreadable(BadInput):
    """A record, with everything that is wrong in it."""

    def __init__(self, name: str, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.name, self.problems = name, problems


def creature_of(record: Record, rules: Ruleset, notices: list[str], *, party: bool = False) -> Creature:
    raw = gather(record.values)
    nested: dict[str, Any] = {
        field: raw.pop(field)[1] for field in ("notes", "physical_defense", "magic_defense") if field in raw
    }
    if "effects" in raw and not isinstance(raw["effects"][1], str):
        del raw["effects"]  # Foundry's, which are its own programs
    texts, problems = {}, [record.problem] * bool(record.problem)
    for field, (label, value) in raw.items():
        try:
            if found := _PARSERS.get(field, values.given)(value):
                texts[field] = found
        except WoundmarkError as error:
            problems.append(f"{quoted(label)}: {error}")
    name = texts.get("name", "")
    try:
        if not problems:
            if "stress" in raw:
                texts.setdefault("stress", "0")
            creature = rules.creature(_sheet(record, texts, nested, rules, party))
            notices += _notices(creature, texts)
            return creature
    except WoundmarkError as error:
        problems.append(str(error))
    raise Unreadable(name, problems)


def _sheet(record: Record, texts: dict[str, str], nested: dict[str, Any], rules: Ruleset, party: bool) -> Sheet:
    adversary = not (party or _is_character(texts, rules))
    name, applied = texts.get("name", ""), prose.Applied()
    types = frozenset([*rules.types, *rules.abbreviations])
    notes = sorted(enumerate(_notes(nested.get("notes"), record, name, rules, texts)), key=_minion_first)
    read = sorted((place, prose.apply(note, name, types, applied)) for place, note in notes)
    fields = applied.traits | {field: texts[field] for field in _COPIED if field in texts}
    fields |= _attack(texts, applied, rules) | _thresholds(texts)
    role = texts.get("role", "")
    if not adversary:
        fields.pop("tier", None)
    elif role and fold(role) not in _ADVERSARY:
        detail = f" ({texts['role_detail']})" if "role_detail" in texts else ""
        fields["role"] = re.sub(r"^[^(]+", lambda words: words[0].title(), role) + detail
    extras = {"Motives": texts.get("motives"), "Experience": texts.get("experience"), "Range": _range(texts)}
    about = [texts.get("description"), *(f"{label}: {text.rstrip('.')}." for label, text in extras.items() if text)]
    sheet = Sheet.read(fields | {"description": " ".join(filter(None, about)), "features": texts.get("effects", "")})
    features = _features(sheet, applied, nested, rules)
    return replace(sheet, adversary=adversary, features=features, notes=tuple(note for _, note in read))


def _minion_first(numbered: tuple[int, Note]) -> bool:
    return not numbered[1].name.casefold().startswith("minion")


def _is_character(texts: dict[str, str], rules: Ruleset) -> bool:
    for word in (fold(texts.get("kind", "")), fold(texts.get("role", ""))):
        if word in _CHARACTER + _ADVERSARY:
            return word in _CHARACTER
    if "player" in texts or "class" in texts:
        return True
    return "tier" not in texts and any(f in texts and f not in rules.characters.lacks for f in rules.adversaries.lacks)


def _thresholds(texts: dict[str, str]) -> dict[str, str]:
    if "major" not in texts and "severe" not in texts:
        return {"thresholds": texts["thresholds"]} if "thresholds" in texts else {}
    pair = values.thresholds(f"{texts.get('major', '')}/{texts.get('severe', '')}")
    if texts.get("thresholds", pair) != pair:
        raise BadInput(f"Its thresholds are {texts['thresholds']}, yet its Major and Severe are {pair}.")
    return {"thresholds": pair}


def _attack(texts: dict[str, str], applied: prose.Applied, rules: Ruleset) -> dict[str, str]:
    damage, to_hit, weapon = texts.get("damage_parts") or texts.get("damage"), texts.get("to_hit"), texts.get("weapon")
    # "Attack" is the weapon's name in most files, the modifier in some, and the damage in others.
    if loose := texts.get("attack"):
        if _MODIFIER.fullmatch(loose) and damage and not to_hit:
            to_hit = loose
        elif not damage and re.search(r"\d", loose):
            damage = loose
        else:
            weapon = weapon or loose
    if not damage:
        if weapon or to_hit:
            raise BadInput("Its attack has no damage. Add a Damage field, such as 1d8+2.")
        return {}
    line = " ".join(filter(None, [weapon and f"{values.title(weapon)}:", damage, texts.get("damage_type")]))
    clauses = dict.fromkeys(applied.attack) if rules.has_armor_slots else {}
    return {"attack": ", ".join([line, *clauses]), "to_hit": to_hit or ""}


def _range(texts: dict[str, str]) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", texts.get("range", "")).title()


def _features(sheet: Sheet, applied: prose.Applied, nested: dict[str, Any], rules: Ruleset) -> tuple[str, ...]:
    """A file may give one effect both as data and in prose. It counts once."""
    lines = [f"{name}: {clauses}" for clauses, name in applied.effects.items()]
    for kind in ("physical", "magic"):
        if isinstance(defense := nested.get(f"{kind}_defense"), dict):
            lines += [f"Resists {kind}: resist {kind}"] * bool(defense.get("resistance"))
            lines += [f"Immune to {kind}: immune {kind}"] * bool(defense.get("immunity"))
            if (amount := values.number(defense.get("reduction"))) not in ("", "0"):
                lines.append(f"Reduces {kind}: reduce {amount}, only {kind}")
    effects = {write_feature(read_feature(rules, line)) for line in sheet.features} | {f"reduce {sheet.reduce}"}
    kept = list(sheet.features)
    for line in lines:
        if (effect := write_feature(read_feature(rules, line))) not in effects:
            effects |= {effect, f"{effect}, only physical", f"{effect}, only magic"}
            kept.append(line)
    return tuple(kept)


def _notes(listed: Any, record: Record, name: str, rules: Ruleset, texts: dict[str, str]) -> Iterator[Note]:
    """Features as text: from a list, a mapping, one cell, or numbered columns. A preset's name is that preset."""
    if isinstance(listed, dict):
        listed = [value if isinstance(value, dict) else {"name": key, "text": value} for key, value in listed.items()]
    elif not isinstance(listed, list):
        listed = values.given(listed).splitlines()
    items = [*listed, *_numbered(record.values)]
    in_range(len(items), "The number of features", 0, limits.NOTES)
    for item in items:
        if isinstance(item, dict):
            yield _note(item, name, record.values)
        elif line := values.prose(item):
            presets = ["-".join(fold(word).split()) for word in re.split("[,;]", line)]
            if all(preset in rules.presets for preset in presets):
                texts["effects"] = "\n".join([texts.get("effects", ""), *presets])
            else:
                yield Note.parse(line)


def _numbered(row: Mapping[Any, Any]) -> list[Any]:
    items: dict[str, dict[str, Any]] = defaultdict(dict)
    for label, value in row.items():
        if value and (found := NUMBERED_NOTE.fullmatch(squeezed(str(label)))):
            items[found[1] or found[3]][found[2]] = value
    return [item[""] if list(item) == [""] else {"name": item.get("")} | item for item in items.values()]


def _note(item: dict[Any, Any], creature: str, whole_record: Mapping[Any, Any]) -> Note:
    inner = item.get("system")
    parts = {squeezed(str(key)): value for key, value in (item | (inner if isinstance(inner, dict) else {})).items()}
    if len(parts) == 1 and "name" not in parts:  # YAML's way to write "Name: text"
        parts = dict(zip(("name", "text"), next(iter(item.items())), strict=True))
    said = values.text(parts.get("text") or parts.get("desc") or parts.get("description"))
    text = values.prose(f"{values.text(parts.get('cost'))} {values.looked_up(said, creature, whole_record)}")
    heading, kind = (
        values.prose(parts.get("name")) or "Note",
        values.prose(parts.get("featureform") or parts.get("type")),
    )
    if detail := values.text(parts.get("namedetail")):
        heading += f" ({detail})"
    if kind and kind != "feature":
        heading += f" - {kind[0].upper()}{kind[1:]}"
    return Note(re.sub(r" [–—] ", " - ", heading), text)


def _notices(creature: Creature, texts: dict[str, str]) -> list[str]:
    found = []
    if texts.get("marked", "0") != "0":
        found.append(f"{creature.name} had {texts['marked']} HP marked, and comes in unhurt.")
    typed = texts.keys() & {"thresholds", "major", "severe"}
    if not typed and creature.thresholds.major is None and creature.hp.max > 1:
        found.append(f"{creature.name} has no thresholds, so every hit on it is minor.")
    return found
