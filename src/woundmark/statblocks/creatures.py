"""Any record, from any format, as a creature."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from woundmark.errors import BadInput
from woundmark.rules import Creature, Ruleset, Sheet, Thresholds
from woundmark.rules.derived import refit
from woundmark.rules.feature_line import read_feature, write_feature
from woundmark.statblocks import attacks, foundry, values
from woundmark.statblocks.effects import Effects
from woundmark.statblocks.features import features_of
from woundmark.statblocks.fields import NAMES
from woundmark.statblocks.notes import note_of
from woundmark.statblocks.records import Parsers, Record, Texts
from woundmark.text import listed, whole

_PARSERS: Parsers = {
    **dict.fromkeys(NAMES, values.given),
    **dict.fromkeys(("level", "marked", "evasion", "proficiency"), values.count),
    **dict.fromkeys(("hp", "hp_max", "stress", "stress_max", "armor_slots"), values.track),
    **dict.fromkeys(("minion", "horde", "relentless"), values.trait),
    **dict.fromkeys(("major", "severe"), values.threshold),
    **dict.fromkeys(("motives", "potential_adversaries"), values.names),
    **attacks.PARSERS,
    "name": values.title,
    "description": values.prose,
    "tier": values.tier,
    "hope": lambda value: values.count(values.text(value).partition("/")[0]),  # as in 2/6
    "reduce": values.modifier,
    "thresholds": values.thresholds,
    "experience": values.experience,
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
_TRAIT = re.compile(r"(?P<trait>minion|horde|relentless)(?: ?\((?P<number>[^()]*)\))?", re.IGNORECASE)


def creature_of(record: Record, rules: Ruleset, notices: list[str], *, party: bool = False) -> Creature:
    texts = _parsed(record)
    further = attacks.gather(record, texts)
    adversary = not (party or _is_character(record, texts, rules))
    printed, presets = features_of(record, rules)
    effects = Effects(texts.get("name", ""), rules, armed="damage" in texts)
    read_notes = effects.read([note_of(feature) for feature in printed])

    fields = _traits(record, texts, effects, rules) | {field: texts[field] for field in _COPIED if field in texts}
    excess = _major_excess(texts)
    fields |= {
        "thresholds": _thresholds(texts),
        "attack": _attack(texts, effects, adversary),
        "extra_attacks": "\n".join([*further, texts.get("extra_attacks", "")]),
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
    notices += (f"{creature.name} {notice}" for notice in _gaps(creature, record, texts, rules))
    return creature


def _parsed(record: Record) -> Texts:
    texts = record.parsed(_EXACT_PARSERS if record.exact else _PARSERS)
    for track in ("hp", "stress"):  # beside its maximum, a track is only how full it is today
        if (most := texts.pop(f"{track}_max", "")) and int(texts.get(track, 0)) > int(most):
            raise BadInput(f"Its {record.fields[track].label} is {texts[track]}, above its maximum of {most}.")
        if most and track == "hp" and texts.get("hp", most) not in ("0", most):
            texts["partly"] = f"{texts['hp']}/{most}"
        if most:
            texts[track] = most
    if "stress" in record.fields:
        texts.setdefault("stress", "0")  # "Stress: None" asks for none, not for the default
    return texts


def _traits(record: Record, texts: Texts, effects: Effects, rules: Ruleset) -> Texts:
    """A trait's number may be with the role, or with Foundry's damage, and not in the feature's name."""
    traits = dict(effects.traits)
    if "horde" in traits and texts.get("horde", "").isdecimal() and not record.exact:
        del texts["horde"]  # how many creatures there are to an HP, since the feature gives the damage
    role = _TRAIT.fullmatch(texts.get("role", ""))
    if role and not record.exact and (trait := role["trait"].casefold()) not in {*traits, *rules.adversaries.lacks}:
        if trait == "minion" and (role["number"] or "").isdecimal():
            traits[trait] = role["number"]
        elif trait == "horde" and "damage_parts" in record.fields:
            traits[trait] = foundry.horde_damage(record.fields["damage_parts"].value)
    return traits


def _is_character(record: Record, texts: Texts, rules: Ruleset) -> bool:
    if record.kind in ("character", "adversary"):
        return record.kind == "character"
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
    return ", ".join([attacks.line_of(texts), *effects.attack])


def _role(texts: Texts) -> str:
    name, bracket, rest = texts.get("role", "").partition("(")
    detail = f" ({texts['role_detail']})" if "role_detail" in texts else ""
    return f"{name.title()}{bracket}{rest}{detail}"


def _description(texts: Texts) -> str:
    extras = {
        "Motives": texts.get("motives"),
        "Experience": texts.get("experience"),
        "Weapon": None if "damage" in texts else texts.get("weapon"),
        "Range": re.sub(r"(?<=[a-z])(?=[A-Z])", " ", texts.get("range", "")).title(),  # from veryClose
    }
    return values.described(texts.get("description", ""), extras)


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
    if "partly" in texts:
        yield f"had {texts['partly']} HP, and comes in unhurt."
    if creature.thresholds.major is None and creature.hp.max > 1 and not _thresholds(texts):
        yield "has no thresholds, so every hit on it is minor."
    if creature.level and "level" not in texts:
        yield f"has no level, and comes in at level {creature.level}."
    if "damage" not in texts and ("weapon" in texts or "to_hit" in texts):
        yield "has a weapon with no damage, and comes in with no attack."
    for heading in effects.in_part:
        yield f"has {heading} applied only in part. The rest of its text is left to the GM."


def _gaps(creature: Creature, record: Record, texts: Texts, rules: Ruleset) -> Iterator[str]:
    """The numbers that its file leaves blank, where that changes play. "None" is not blank."""
    if record.exact:
        return
    major, severe = creature.thresholds.major, creature.thresholds.severe
    pair = record.fields["thresholds"].value if "thresholds" in record.fields else ""
    sides = [side.strip() for side in pair.split("/")] if isinstance(pair, str) and pair else ["", ""]
    if major and not severe and not (isinstance(pair, list) or "severe" in texts or sides[-1]) and creature.hp.max > 2:
        yield "has a blank Severe threshold, so no hit on it is severe."
    if severe and not major and not (isinstance(pair, list) or "major" in texts or sides[0]):
        yield "has a blank Major threshold, so no hit on it is major."
    expected = "evasion" in record.blank or "evasion" in record.fields or "to_hit" in texts
    if creature.evasion is None and expected:
        yield f"has no {rules.evasion_word(creature)}. Give it one before it is attacked."
    if "stress" in record.blank and "stress" not in texts:
        yield f"has a blank Stress, and comes in with {creature.stress.max} slots."
    wears_numbers = creature.build.thresholds and not creature.build.armor and not creature.adversary
    if rules.has_armor_slots and wears_numbers and "armor_slots" not in texts:
        yield "has no number of Armor Slots, and comes in with none."
    numbers = {"minion": creature.minion, "horde": creature.horde, "relentless": creature.relentless > 1}
    traits = (_TRAIT.fullmatch(note.name.partition(" - ")[0]) for note in creature.notes if not note.applied)
    if lost := [trait["trait"] for trait in traits if trait and not numbers[trait["trait"].casefold()]]:
        yield f"has {listed(lost)} with no number that can be read, so that is not applied."
