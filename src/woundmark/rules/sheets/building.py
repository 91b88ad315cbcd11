"""Making a creature from a sheet, and changing it by another."""

from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.rules.model.ability import HORDE, MINION, RELENTLESS
from woundmark.rules.model.creature import UNCAPPED_HP, Creature
from woundmark.rules.model.game import Kind, Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import Track, any_given, first, typed
from woundmark.rules.sheets import derived, readings
from woundmark.rules.sheets.abilities import recalculate, with_hp_max, without
from woundmark.rules.sheets.armor import with_armor
from woundmark.rules.sheets.attacks import with_attacks
from woundmark.rules.sheets.checking import check_sense
from woundmark.rules.sheets.companions import check_companion, new_companion
from woundmark.rules.sheets.features import with_features
from woundmark.rules.sheets.final_numbers import with_final_numbers, with_final_traits
from woundmark.rules.sheets.options import with_options, with_second_spellcast
from woundmark.rules.sheets.passives import with_passives
from woundmark.rules.sheets.weapons import with_class_weapon, with_weapons
from woundmark.text import clean, in_range

# What a creature leaves behind when it changes sides.
_ORIGINS_OF_ONE_SIDE = ("class", "subclass", "ancestry", "community", "transformation", "armor")
_FIELDS_OF_ONE_SIDE = ("adversary", "death_moves", "level", "hope", "scars", "build", "hidden", "tier")


def create(rules: Rules, sheet: Sheet) -> Creature:
    """A new creature, unhurt."""
    sheet = typed(sheet)
    if sheet.name is None:
        raise BadInput("A creature needs a name.", needs="name")
    if sheet.companion_of is not None:
        if sheet.adversary:
            raise BadInput("A companion is on the party's side, and cannot be an adversary.")
        return _fill(rules, new_companion(rules, sheet.name, sheet.companion_of), sheet, None)
    if sheet.environment:
        return _fill(rules, _blank(rules, sheet.name, True, Track()), sheet, None)
    adversary = bool(sheet.adversary or sheet.minion)
    kind = rules.adversaries if adversary else rules.characters
    hp = 1 if sheet.minion else kind.hp
    if hp is None and sheet.hp is None and sheet.character_class is None:
        missing = "HP" if adversary else "HP, or a class"
        raise BadInput(f"{clean(sheet.name)} needs {missing}.", needs="hp")
    return _fill(rules, _blank(rules, sheet.name, adversary, Track(hp or 1)), sheet, kind.most)


def target(rules: Rules, sheet: Sheet) -> Creature:
    """Something to ask a question about. It needs no name, and with no HP given it has no last one."""
    sheet = replace(typed(sheet), name=sheet.name or "The target")
    if sheet.character_class or sheet.minion:
        return create(rules, sheet)
    if rules.levels and not any_given(sheet.thresholds, sheet.armor, sheet.level):
        raise BadInput("Describe the target: its thresholds, or its class and armor.", needs="thresholds")
    return _fill(rules, _blank(rules, "", bool(sheet.adversary), Track(UNCAPPED_HP)), sheet, None)


def edit(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    """Change what the sheet gives, and keep the wounds."""
    sheet = typed(sheet)
    adversary = first(sheet.adversary, creature.adversary or bool(sheet.minion))
    if sheet.environment not in (None, creature.environment) or (creature.environment and not adversary):
        raise BadInput("An environment cannot become a creature, nor a creature an environment. Add a new one.")
    changes_sides = adversary != creature.adversary
    if creature.is_companion and changes_sides:
        raise BadInput("A companion is on the party's side, and cannot be an adversary.")
    if sheet.companion_of is not None and not creature.is_companion:
        raise BadInput(f"{creature.name} cannot become a companion. Add a new one.")
    if changes_sides:
        # Its class and armor may mean nothing on the other side, so it goes with its final numbers.
        sheet = replace(sheet, evasion=first(sheet.evasion, creature.evasion))
        if not sheet.thresholds:
            sheet = replace(sheet, thresholds=None if sheet.armor else str(creature.thresholds))
        creature = _on_the_other_side(rules, creature)
    build = creature.build
    if sheet.armor and build.thresholds and not build.armor and build.evasion is not None:
        # A typed Evasion already holds an armor that was never named, and must not pay for it twice.
        sheet = replace(sheet, evasion=first(sheet.evasion, creature.evasion))
    if sheet.minion and sheet.hp is None:
        sheet = replace(sheet, hp=1)
    if sheet.name not in (None, creature.name) and any(ability.text for ability in creature.abilities):
        creature = replace(creature, printed_name=creature.name_in_text)
    creature = _fill(rules, creature, sheet, rules.kind(creature).most)
    return verified(rules, creature) if changes_sides else creature


def verified(rules: Rules, creature: Creature) -> Creature:
    """A creature that came as data, held to all that a sheet is held to."""
    restated = Sheet(
        name=creature.name,
        level=creature.level,
        hp=None if creature.environment or creature.is_companion else creature.hp.max,
        stress=creature.stress.max,
        tier=creature.tier,
        role=creature.role,
        description=creature.description,
    )
    in_range(len(creature.penalties), "The number of penalties", 0, limits.PENALTIES)
    in_range(creature.hope.max, "Hope", 0, readings.hope_slots(rules, creature))
    if creature.original and creature.original.original:
        raise BadInput(f"{creature.name}'s original cannot have an original of its own.")
    check_sense(creature)
    for waiting in creature.waiting:
        rules.check_hit(waiting.hit)
    return _fill(rules, creature, restated, rules.kind(creature).most)


def _blank(rules: Rules, name: str, adversary: bool, hp: Track) -> Creature:
    kind = rules.adversaries if adversary else rules.characters
    return Creature(
        name,
        hp,
        stress=Track(kind.stress if hp.max else 0),
        hope=Track(kind.hope_slots, kind.hope_slots - kind.hope),
        level=1 if rules.levels and not adversary else None,
        adversary=adversary,
        environment=not hp.max,
        death_moves=not adversary,
    )


def _on_the_other_side(rules: Rules, creature: Creature) -> Creature:
    gone = [
        ability
        for ability in creature.abilities
        if ability.origin in _ORIGINS_OF_ONE_SIDE or ability.name.startswith((MINION, HORDE, RELENTLESS))
    ]
    blank = _blank(rules, creature.name, not creature.adversary, Track(1))
    return replace(without(creature, gone), **{field: getattr(blank, field) for field in _FIELDS_OF_ONE_SIDE})


def _fill(rules: Rules, before: Creature, sheet: Sheet, most: int | None) -> Creature:
    """Apply each field that the sheet gives. `most` is the longest that a track can be."""
    _refuse_what_it_lacks(rules, rules.kind(before), sheet)
    if before.environment and any_given(sheet.hp, sheet.minion, sheet.thresholds):
        raise BadInput("An environment has no HP, and so no thresholds.")
    most = most or limits.NUMBER
    creature = replace(before, **_plain_values(rules, before, sheet))
    creature = with_options(rules, creature, sheet)
    creature = with_armor(rules, creature, sheet)
    creature = _with_class_hp(rules, before, creature, sheet, most)
    creature = with_weapons(rules, creature, sheet)
    creature = with_features(rules, creature, sheet)
    creature = with_passives(rules, creature, sheet)
    if sheet.attack is None:
        creature = with_class_weapon(rules, before, creature)
    creature = with_attacks(rules, creature, sheet)
    if sheet.traits is not None:
        creature = with_final_traits(creature, sheet.traits)
    if sheet.spellcast is None:
        creature = with_second_spellcast(rules, before, creature)
    creature = recalculate(rules, before, creature)
    final = with_final_numbers(rules, creature, sheet, most)
    if final.is_companion:
        check_companion(rules, final)
    return creature if final == creature else derived.refit(rules, final)


def _with_class_hp(rules: Rules, before: Creature, creature: Creature, sheet: Sheet, most: int) -> Creature:
    """A new class brings its HP, and the slots that were gained on top of the old one's stay."""
    old, new = before.build.character_class, creature.build.character_class
    if new is None or (old is not None and old.hp == new.hp):
        return creature
    gained = before.hp.max - old.hp if old else readings.total_of(rules, before, "hp slots")
    if not sheet.hp:  # typed HP are about to take the place of these
        in_range(new.hp + gained, "HP", 1, most)
    return with_hp_max(creature, new.hp + gained)


def _refuse_what_it_lacks(rules: Rules, kind: Kind, sheet: Sheet) -> None:
    for field in kind.lacks:
        if getattr(sheet, field) is None:
            continue
        what = "attack modifier" if field == "to_hit" else field.removeprefix("character_").replace("_", " ")
        if kind is rules.companions:
            raise BadInput(f"A companion has no {'HP' if field == 'hp' else what} of its own.")
        if kind is rules.characters and field not in rules.adversaries.lacks:
            raise BadInput(f"Only an adversary can have {what}.", needs="adversary")
        if field in rules.characters.lacks:
            raise BadInput(f"The {rules.game} game has no {what}.")
        raise BadInput(f"An adversary in the {rules.game} game has no {what}.")


def _plain_values(rules: Rules, creature: Creature, sheet: Sheet) -> dict[str, Any]:
    """The fields that depend on no other."""
    values: dict[str, Any] = {}
    if sheet.name is not None:
        values["name"] = clean(sheet.name)
        if values["name"].startswith("#"):
            raise BadInput('A name cannot start with "#", which marks a creature\'s id.')
    if sheet.level is not None:
        values["level"] = in_range(sheet.level, "The level", 1, rules.levels)
    if sheet.companion_of is not None:
        values["companion_of"] = clean(sheet.companion_of, "A ranger's name")
    if sheet.death_moves is not None:
        if creature.is_character and not sheet.death_moves:
            raise BadInput("A character always makes a death move.")
        values["death_moves"] = sheet.death_moves
    if sheet.tier is not None:
        values["tier"] = in_range(sheet.tier, "The tier", 0, 20)
    if sheet.role is not None:
        values["role"] = clean(sheet.role, "A role") if sheet.role else ""
    if sheet.description is not None:
        values["description"] = clean(sheet.description, "A description", limits.PROSE) if sheet.description else ""
    if sheet.auto is not None:
        values["auto"] = sheet.auto
    return values
