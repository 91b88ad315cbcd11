"""Any record, from any format, as a creature."""

from functools import partial

from msgspec.structs import asdict, replace

from woundmark.errors import BadInput
from woundmark.rules import Ability, Creature, Ruleset, Sheet, Thresholds
from woundmark.rules.model.amounts import TRAITS
from woundmark.rules.notation import print_parts, read_ability
from woundmark.rules.sheets.derived import refit
from woundmark.statblocks import attacks, characters, foundry, traits, values
from woundmark.statblocks.abilities import read_abilities, with_printed
from woundmark.statblocks.features import features_of
from woundmark.statblocks.fields import NAMES, OPTIONS
from woundmark.statblocks.notices import notices_for
from woundmark.statblocks.records import Parsers, Record, Texts
from woundmark.text import whole

_PARSERS: Parsers = {
    **dict.fromkeys(NAMES.keys() - {*OPTIONS, "level_ups", "book", "companion", "upgrades"}, values.given),
    **dict.fromkeys(("level", "marked", "evasion", "proficiency", "critical"), values.count),
    **dict.fromkeys(("hp", "hp_max", "stress", "stress_max", "armor_slots"), values.track),
    **dict.fromkeys(("hp_bonus", "stress_bonus", "evasion_bonus", "proficiency_bonus"), values.signed),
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
    **dict.fromkeys(("traits", "base_traits"), values.traits),
    "scars": values.how_many,
    "physical_defense": partial(foundry.defenses, "physical"),
    "magic_defense": partial(foundry.defenses, "magic"),
}
_EXACT_PARSERS = _PARSERS | dict.fromkeys(
    ("name", "role", "description", "damage", "printed_name", "companion_of"), values.verbatim
)
# The fields that a sheet takes as they are.
_COPIED = (
    "name", "level", "shield", "hp", "stress", "hope", "armor_slots", "evasion", "proficiency", "aspect",
    "extra_attacks", "resist", "immune", "vulnerable_to", "reduce", "minion", "horde", "relentless", "death_moves",
    "companion_of",
)  # fmt: skip
_EXPORTED_OPTIONS = (
    "subclass", "ancestry", "community", "transformation", "spellcast", "traits", "primary", "secondary",
)  # fmt: skip


def creature_of(record: Record, rules: Ruleset, notices: list[str], *, party: bool = False) -> Creature:
    adversary = not (party or _is_character(record, rules))
    has_options = _has_options(record, rules, party)
    if has_options:
        record = characters.tidied(record, rules)
    texts = _parsed(record)
    further = attacks.gather(record, texts)
    printed, presets = features_of(record, rules)
    if has_options:
        choices, printed = characters.choices_of(record, rules, printed, presets)
        presets = []
    printed = traits.numbered(printed, record, texts, rules)
    owner = texts.get("printed_name", texts.get("name", ""))
    abilities = traits.once_each(read_abilities(rules, owner, printed, notices, adversary=adversary), texts)
    excess = _major_excess(texts)
    sheet = _said_once(_sheet(record, texts, further, presets, adversary=adversary), abilities, texts, rules)
    if has_options:
        creature = characters.build(rules, choices, sheet, texts, notices)
    else:
        creature = _as_stated(sheet, record, texts, rules)
    creature = with_printed(rules, creature, abilities, notices)
    if has_options:
        creature = characters.with_vault(rules, creature, choices.vault)
    if record.exact:
        creature = _as_exported(creature, sheet, texts, rules)
    if "holds" in texts:
        creature = _with_bonuses_held(creature, texts["holds"])
    if excess:
        creature = _with_major_raised(creature, excess, rules, exact=record.exact)
    notices += (f"{creature.name} {notice}" for notice in notices_for(creature, record, texts, rules))
    return creature


def unread_labels(record: Record, rules: Ruleset, *, party: bool) -> list[str]:
    """Those that name no field, or an option that this creature cannot have."""
    if _has_options(record, rules, party):
        return record.unread
    unused = {*OPTIONS, *TRAITS, "spellcast", "traits"}.difference(_options_stated(record))
    return record.unread + [label for field, (label, _) in record.fields.items() if field in unused]


def check_fields(record: Record, rules: Ruleset) -> None:
    """Refuses most of what `creature_of` would, in a small part of the time."""
    texts = _parsed(record)
    attacks.gather(record, texts)
    _attack(texts, adversary=not _is_character(record, rules))
    _thresholds(texts)


def _sheet(record: Record, texts: Texts, further: list[str], presets: list[str], *, adversary: bool) -> Sheet:
    fields = {field: texts[field] for field in _COPIED if field in texts} | {
        "thresholds": _thresholds(texts),
        "attack": _attack(texts, adversary),
        "extra_attacks": "\n".join([*further, texts.get("extra_attacks", "")]),
        "description": _description(texts),
        "features": "\n".join([texts.get("effects", ""), *presets]),
    }
    if adversary and texts.get("critical", "20") != "20":
        fields["features"] += f"\nCritical Range: critical from {texts['critical']}"
    if adversary:
        fields |= {"tier": texts.get("tier", ""), "role": texts.get("role", "") if record.exact else _role(texts)}
    return replace(Sheet.read(fields), adversary=adversary)


def _as_stated(sheet: Sheet, record: Record, texts: Texts, rules: Ruleset) -> Creature:
    """An adversary, a character of a game with no options to look up, or one that woundmark exported."""
    names = record.parsed(dict.fromkeys(_options_stated(record), values.given))
    if "primary" in names:
        names |= {"weapon": names.pop("primary"), "to_hit": texts.get("to_hit", "")}
    given = {field: value for field, value in asdict(Sheet.read(names)).items() if value not in (None, ())}
    return rules.creature(replace(sheet, **given))


def _options_stated(record: Record) -> tuple[str, ...]:
    return ("class", "armor", *_EXPORTED_OPTIONS) if record.exact else ("class", "armor")


def _has_options(record: Record, rules: Ruleset, party: bool) -> bool:
    """Whether it is another tool's character, whose options are looked up in the book."""
    return bool(rules.levels) and not record.exact and (party or _is_character(record, rules))


def _as_exported(creature: Creature, sheet: Sheet, texts: Texts, rules: Ruleset) -> Creature:
    """Its numbers are final, whatever its typed lines add."""
    if any(ability.corrected for ability in creature.abilities):
        final = Sheet(hp=sheet.hp, stress=sheet.stress, armor_slots=sheet.armor_slots, proficiency=sheet.proficiency)
        creature = rules.edit(creature, replace(final, traits=texts.get("traits")))
    return replace(creature, printed_name=texts.get("printed_name", ""))


def _with_bonuses_held(creature: Creature, lines: str) -> Creature:
    """Each line is an attack's number, and a standing bonus that is already in that attack."""
    held = [line.partition(" ") for line in lines.splitlines()]
    typed = [ability for ability in creature.abilities if ability.origin in ("standard", "attack")]
    holds = {id(each): tuple(name for n, _, name in held if n == str(place)) for place, each in enumerate(typed, 1)}
    return replace(creature, abilities=tuple(replace(a, holds=holds.get(id(a), ())) for a in creature.abilities))


def _parsed(record: Record) -> Texts:
    texts = record.parsed(_EXACT_PARSERS if record.exact else _PARSERS)
    for track in ("hp", "stress"):  # beside its maximum, a track is only how full it is today
        most = texts.pop(f"{track}_max", "")
        if not most:
            continue
        if int(texts.get(track, 0)) > int(most):
            raise BadInput(f"Its {record.fields[track].label} is {texts[track]}, above its maximum of {most}.")
        if track == "hp" and texts.get("hp", most) not in ("0", most):
            texts["partly"] = f"{texts['hp']}/{most}"
        texts[track] = most
    if "stress" in record.fields:
        texts.setdefault("stress", "0")  # "Stress: None" asks for none, not for the default
    return texts


def _is_character(record: Record, rules: Ruleset) -> bool:
    if record.kind in ("character", "adversary"):
        return record.kind == "character"
    given = {field for field, (_, value) in record.fields.items() if not values.is_none(value)}
    if given & {"player", "class"}:
        return True
    only_characters_have = set(rules.adversaries.lacks) - {*rules.characters.lacks, "weapon"}  # an attack's name
    return "tier" not in given and not only_characters_have.isdisjoint(given)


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


def _attack(texts: Texts, adversary: bool) -> str:
    """The standard attack's line."""
    if "damage" not in texts:
        # A party's sheet often names a weapon and no more.
        if adversary and ("weapon" in texts or "to_hit" in texts):
            raise BadInput("Its attack has no damage. Add a Damage field, such as 1d8+2.")
        return ""
    return attacks.line_of(texts)


def _role(texts: Texts) -> str:
    name, bracket, rest = texts.get("role", "").partition("(")
    detail = f" ({texts['role_detail']})" if "role_detail" in texts else ""
    return f"{name.title()}{bracket}{rest}{detail}"


def _description(texts: Texts) -> str:
    extras = {
        "Motives": texts.get("motives"),
        "Experience": texts.get("experience"),
        "Weapon": None if "damage" in texts else texts.get("weapon"),
        "Range": None if "damage" in texts and attacks.range_of(texts) else texts.get("range"),
    }
    return values.described(texts.get("description", ""), extras)


def _said_once(sheet: Sheet, abilities: list[Ability], texts: Texts, rules: Ruleset) -> Sheet:
    """A file may give one effect both as data and in prose. It counts once."""
    settings = {kind: texts.get(f"{kind}_defense", "").splitlines() for kind in ("physical", "magic")}
    if not (sheet.features or sheet.reduce or any(settings.values())):
        return sheet
    known = {print_parts((part,)) for each in abilities if not each.corrected for part in each.parts}
    parts = [part for each in abilities for part in each.parts if part.kind == "passive" and not part.tests]
    known |= {f"{m.stat} {kind}" for part in parts for m in part.modifiers if not m.tests for kind in m.words}

    def effect(line: str) -> str:
        return print_parts(read_ability(rules, line).parts) if ":" in line else ""

    kept = [line for line in sheet.features if effect(line) not in known]
    reduce = None if f"reduce {sheet.reduce}" in known else sheet.reduce
    known |= set(map(effect, kept))
    # Foundry has a setting for each type, where the prose may speak of all damage at once.
    for kind, lines in settings.items():
        kept += [
            line for line in lines if known.isdisjoint([effect(line), effect(line).removesuffix(f", only {kind}")])
        ]
    return replace(sheet, features=tuple(kept), reduce=reduce)
