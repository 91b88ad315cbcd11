"""Creatures and tables, out to JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import OverLimit
from woundmark.rules import Creature, Ruleset
from woundmark.rules.derived import refit
from woundmark.rules.feature_line import write_feature
from woundmark.statblocks.formats.exported import MARK, VERSION
from woundmark.statblocks.formats.tables import FORMULA_STARTS


def to_json(creatures: Sequence[Creature], rules: Ruleset) -> str:
    """Everything about them, wounds included. It imports again with nothing lost."""
    whole = {MARK: VERSION, "game": rules.game, "creatures": [replace(creature, id=0) for creature in creatures]}
    return _importable(msgspec.json.format(msgspec.json.encode(whole)).decode() + "\n")


def to_csv(creatures: Sequence[Creature], rules: Ruleset) -> str:
    """Their sheets, without wounds. Major and Severe are apart, since a spreadsheet takes 8/15 for a date."""
    rows = [_row(creature, rules) for creature in creatures]
    labels = dict.fromkeys(label for row in rows for label in row)
    header = [label for label in labels if any(row.get(label) not in (None, "") for row in rows)]
    return _importable(csv_text([header, *([row.get(label) for label in header] for row in rows)]))


def _importable(text: str) -> str:
    if len(text.encode("utf-8-sig")) > limits.IMPORT_BYTES:
        cure = "Export fewer creatures at a time, or back up the campaign."
        raise OverLimit(f"It would be over {limits.IMPORT_BYTES:,} bytes, too large to import again. {cure}")
    return text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escaped, row) for row in rows)
    return text.getvalue()


def _escaped(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def _row(creature: Creature, rules: Ruleset) -> dict[str, object]:
    # A feature comes back in switched on, so the numbers must hold its bonus.
    fresh = tuple(replace(feature, on=not feature.stance) for feature in creature.features)
    c, build = refit(rules, replace(creature, features=fresh)), creature.build
    by_formula = c.level and not (build.armor or build.thresholds)  # typed numbers would level up differently
    row: dict[str, object] = {
        "Name": c.name,
        "Kind": "adversary" if c.adversary else "character",
        "Tier": c.tier,
        "Role": c.role,
        "Class": build.character_class and build.character_class.name,
        "Level": c.level,
        "Armor": build.armor and build.armor.name,
        "Shield": "yes" if build.shield else None,
        "HP": c.hp.max,
        "Stress": c.stress.max,
        "Hope": c.hope.left if c.hope.max else None,
        "Armor Slots": c.armor.max if c.armor.max or (build.armor and rules.has_armor_slots) else None,
        "Evasion": c.evasion,
        "Major": None if by_formula else c.thresholds.major or "none",
        "Severe": None if by_formula else c.thresholds.severe or "none",
        "Proficiency": rules.proficiency(c),
        "Damage": str(c.attacks[0]) if c.attacks else None,
        "Extra Attacks": "\n".join(map(str, c.attacks[1:])),
        "Effects": "\n".join(f"{feature.name}: {write_feature(feature)}" for feature in c.features),
        "Minion": c.minion or None,
        "Horde": c.horde,
        "Relentless": c.relentless if c.relentless > 1 else None,
        "Death Moves": "yes" if c.adversary and c.death_moves else None,
        "Description": c.description,
        "Exported By": MARK,  # so that its text comes back exactly as it is
    }
    for number, note in enumerate(c.notes, 1):
        row |= {f"Feat {number} Name": note.name, f"Feat {number} Text": note.text}
    return row
