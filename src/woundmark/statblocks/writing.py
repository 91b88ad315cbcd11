"""Creatures and tables, out to JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules import Ability, Creature, Ruleset
from woundmark.rules.model.ability import UNNAMED_ATTACK
from woundmark.rules.notation import print_parts
from woundmark.rules.sheets.derived import refit
from woundmark.rules.sheets.readings import traits
from woundmark.statblocks.features import CONFIRMED, NO_LABEL, REWORDED
from woundmark.statblocks.formats.exported import MARK, VERSION
from woundmark.statblocks.formats.tables import FORMULA_STARTS
from woundmark.statblocks.prose import quotable
from woundmark.text import fold


def to_json(creatures: Sequence[Creature], rules: Ruleset) -> str:
    """Everything about them, wounds included. It imports again with nothing lost."""
    whole = {MARK: VERSION, "game": rules.game, "creatures": [replace(each, id=0, place=0) for each in creatures]}
    return _importable(msgspec.json.format(msgspec.json.encode(whole)).decode() + "\n", creatures)


def to_csv(creatures: Sequence[Creature], rules: Ruleset) -> str:
    """Their sheets, without wounds. Major and Severe are apart, since a spreadsheet takes 8/15 for a date."""
    rows = [_row(creature, rules) for creature in creatures]
    labels = dict.fromkeys(label for row in rows for label in row)
    header = [label for label in labels if any(row.get(label) not in (None, "") for row in rows)]
    return _importable(csv_text([header, *([row.get(label) for label in header] for row in rows)]), creatures)


def _importable(text: str, creatures: Sequence[Creature]) -> str:
    if len(creatures) > limits.IMPORT_CREATURES or len(text.encode("utf-8-sig")) > limits.IMPORT_BYTES:
        cure = "Export fewer creatures at a time, or back up the campaign."
        most = f"{limits.IMPORT_CREATURES:,} creatures or {limits.IMPORT_BYTES:,} bytes"
        raise OverLimit(f"It would be over {most}, too large to import again. {cure}")
    return text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escaped, row) for row in rows)
    return text.getvalue()


def _escaped(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def _row(creature: Creature, rules: Ruleset) -> dict[str, object]:
    # It comes back in with no condition and each ability as it starts, so the numbers must be those.
    fresh = tuple(replace(ability, on=not ability.is_stance) for ability in creature.abilities)
    c, build = refit(rules, replace(creature, abilities=fresh, conditions=())), creature.build
    by_formula = not c.hp.max or (c.level and not (build.armor or build.thresholds))  # typed ones level up differently
    typed = [a for a in c.abilities if a.origin == "attack" or (a.origin == "standard" and not build.weapon)]
    roll = c.standard.main.roll if c.standard else None
    presets, printed = _features(c, rules)
    row: dict[str, object] = {
        "Name": c.name,
        "Kind": _kind(c),
        "Printed Name": c.printed_name,
        "Companion Of": c.companion_of,
        "Tier": c.tier,
        "Role": c.role,
        "Class": build.character_class.name if build.character_class else None,
        "Subclass": build.subclass,
        "Ancestry": build.ancestry,
        "Community": build.community,
        "Transformation": build.transformation,
        "Level": c.level,
        "Traits": ", ".join(f"{name} {value:+}" for name, value in traits(c).items()) if build.traits else None,
        "Spellcast": build.spellcast,
        "Armor": build.armor.name if build.armor else None,
        "Shield": "yes" if build.shield else None,
        "HP": c.hp.max or None,
        "Stress": None if c.environment else c.stress.max,
        "Hope": c.hope.left if c.hope.max else None,
        "Armor Slots": c.armor.max if c.armor.max or (build.armor and rules.has_armor_slots) else None,
        "Evasion": c.evasion,
        "Major": None if by_formula else c.thresholds.major or "none",
        "Severe": None if by_formula else c.thresholds.severe or "none",
        "Proficiency": rules.proficiency(c),
        "Primary Weapon": build.weapon,
        "Secondary Weapon": build.secondary,
        "To Hit": roll.to_hit if roll and build.weapon and not roll.trait else None,
        "Damage": next((_attack_line(attack) for attack in typed if attack.origin == "standard"), None),
        "Extra Attacks": "\n".join(_attack_line(attack) for attack in typed if attack.origin == "attack"),
        "Attack Bonuses Included": _holds(c),
        "Effects": "\n".join(presets),
        "Minion": c.minion or None,
        "Horde": c.horde,
        "Relentless": c.relentless if c.relentless > 1 else None,
        "Death Moves": "yes" if c.adversary and c.death_moves else None,
        "Description": c.description,
        "Source": "\n".join(c.sources),
        "Exported By": MARK,  # so that its text comes back exactly as it is
    }
    for number, ability in enumerate(printed, 1):
        row |= {f"Feat {number} {label}": cell for label, cell in _feature_cells(ability).items()}
    return row


def _kind(creature: Creature) -> str:
    if creature.environment:
        return "environment"
    return "adversary" if creature.adversary else "character"


def _feature_cells(ability: Ability) -> dict[str, str]:
    label = ability.label
    if not label and " - " in ability.name:  # or the end of its name would be read as its kind
        label = NO_LABEL
    is_typed = ability.corrected or (ability.parts and not ability.text and not ability.label)
    status = {REWORDED: ability.reworded, CONFIRMED: ability.confirmed}
    return {
        "Name": ability.name,
        "Kind": label,
        "Text": ability.text,
        "Line": _line(ability) if is_typed or ability.confirmed else "",
        "Status": ", ".join(word for word, holds in status.items() if holds),
    }


def _features(creature: Creature, rules: Ruleset) -> tuple[list[str], list[Ability]]:
    """The presets that bring its abilities back, and the abilities that neither they nor its sheet would."""
    presets, printed = [], []
    for ability in creature.abilities:
        name = ability.card or ability.name
        if ability.origin == "companion":
            presets.append(name)
            continue
        if ability.origin in ("standard", "attack") or (ability.origin and not ability.corrected):
            continue
        if (
            not (ability.corrected or ability.text or creature.adversary)
            and fold(name) in rules.book.presets
            and ability.limit[1] != "consumable"
        ):
            presets.append(name)
        else:
            printed.append(ability)
    return list(dict.fromkeys(presets)), printed


def _line(ability: Ability) -> str:
    left = [f'left "{quotable(sentence, limits.LINE)}"' for sentence in ability.left]
    return ", ".join(filter(None, [print_parts(ability.parts), *left]))


def _attack_line(attack: Ability) -> str:
    line = _line(attack).removeprefix("attack, ")
    return line if attack.name == UNNAMED_ATTACK and ":" not in line else f"{attack.name}: {line}"


def _holds(creature: Creature) -> str:
    """By each typed attack's number, the standing bonuses that are already in it."""
    attacks = [ability for ability in creature.abilities if ability.origin in ("standard", "attack")]
    held = [f"{number} {bonus}" for number, attack in enumerate(attacks, 1) for bonus in attack.holds]
    if attacks and not held and any(map(_is_a_standing_bonus, creature.abilities)):
        return "no bonus"
    return "\n".join(held)


def _is_a_standing_bonus(ability: Ability) -> bool:
    if ability.text or not any(part.kind == "passive" for part in ability.parts):
        return False
    return bool(ability.modifier("damage") or ability.modifier("rolls"))
