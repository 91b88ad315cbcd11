"""Making a creature from a sheet, and changing it by another."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, OverLimit
from woundmark.rules import derived
from woundmark.rules.arming import tidied, with_attacks
from woundmark.rules.creature import UNCAPPED_HP, Build, Creature
from woundmark.rules.featuring import check_features, with_features
from woundmark.rules.sheet import Sheet
from woundmark.rules.tracks import with_hp_max
from woundmark.rules.values import Thresholds, Track, any_given, first, typed
from woundmark.text import clean, find, fold, in_range

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Kind, Ruleset


def create(rules: "Ruleset", sheet: Sheet) -> Creature:
    """A new creature, unhurt."""
    sheet = typed(sheet)
    if sheet.name is None:
        raise BadInput("A creature needs a name.", needs="name")
    adversary = bool(sheet.adversary or sheet.minion)
    kind = rules.adversaries if adversary else rules.characters
    hp = 1 if sheet.minion else kind.hp
    if hp is None and sheet.hp is None and sheet.character_class is None:
        raise BadInput(f"{clean(sheet.name)} needs HP{'' if adversary else ', or a class'}.", needs="hp")
    return _fill(rules, _blank(rules, sheet.name, adversary, Track(hp or 1)), sheet, kind.most)


def target(rules: "Ruleset", sheet: Sheet) -> Creature:
    """Something to ask a question about. It needs no name, and with no HP given it has no last one."""
    sheet = replace(typed(sheet), name=sheet.name or "The target")
    if sheet.character_class or sheet.minion:
        return create(rules, sheet)
    if rules.levels and not any_given(sheet.thresholds, sheet.armor, sheet.level):
        raise BadInput("Describe the target: its thresholds, or its class and armor.", needs="thresholds")
    return _fill(rules, _blank(rules, "", bool(sheet.adversary), Track(UNCAPPED_HP)), sheet, None)


def edit(rules: "Ruleset", creature: Creature, sheet: Sheet) -> Creature:
    """Change what the sheet gives, and keep the wounds."""
    sheet = typed(sheet)
    adversary = first(sheet.adversary, creature.adversary or bool(sheet.minion))
    if crosses := adversary != creature.adversary:
        # Its class and armor may mean nothing on the other side, so it crosses with its final numbers.
        blank = _blank(rules, creature.name, adversary, Track(1))
        thresholds = sheet.thresholds or (None if sheet.armor else str(creature.thresholds))
        sheet = replace(sheet, thresholds=thresholds, evasion=first(sheet.evasion, creature.evasion))
        fresh = (
            "adversary",
            "death_moves",
            "level",
            "hope",
            "scars",
            "build",
            "minion",
            "horde",
            "relentless",
            "hidden",
            "tier",
        )
        creature = replace(creature, **{name: getattr(blank, name) for name in fresh})
    build = creature.build
    if sheet.armor and build.thresholds and not build.armor and build.evasion is not None:
        # A typed Evasion already holds an armor that was never named, and must not pay for it twice.
        sheet = replace(sheet, evasion=first(sheet.evasion, creature.evasion))
    if sheet.minion and sheet.hp is None:
        sheet = replace(sheet, hp=1)
    creature = _fill(rules, creature, sheet, rules.kind(creature).most)
    return verified(rules, creature) if crosses else creature


def verified(rules: "Ruleset", creature: Creature) -> Creature:
    """A creature that came as data, held to all that a sheet is held to."""
    restated = Sheet(
        name=creature.name,
        level=creature.level,
        hp=creature.hp.max,
        stress=creature.stress.max,
        minion=creature.minion or None,
        horde=creature.horde or None,
        relentless=None if creature.relentless == 1 else creature.relentless,
        tier=creature.tier,
        role=creature.role,
        description=creature.description,
        notes=creature.notes,
    )
    in_range(len(creature.attacks), "The number of attacks", 0, limits.ATTACKS)
    in_range(len(creature.penalties), "The number of penalties", 0, limits.PENALTIES)
    in_range(creature.hope.max, "Hope", 0, rules.kind(creature).hope_slots)
    check_features(rules, creature)
    for waiting in creature.waiting:
        rules.check_hit(waiting.hit)
    attacks = tuple(tidied(rules, attack) for attack in creature.attacks)
    return _fill(rules, replace(creature, attacks=attacks), restated, rules.kind(creature).most)


def _blank(rules: "Ruleset", name: str, adversary: bool, hp: Track) -> Creature:
    kind = rules.adversaries if adversary else rules.characters
    return Creature(
        name,
        hp,
        stress=Track(kind.stress),
        hope=Track(kind.hope_slots, kind.hope_slots - kind.hope),
        level=1 if rules.levels and not adversary else None,
        adversary=adversary,
        death_moves=not adversary,
    )


def _fill(rules: "Ruleset", creature: Creature, sheet: Sheet, most: int | None) -> Creature:
    _refuse_what_it_lacks(rules, rules.kind(creature), sheet)
    most = most or limits.NUMBER
    before = creature.build.character_class
    creature = replace(
        creature, build=_build(rules, creature.build, sheet), **_plain_values(rules, creature, sheet, most)
    )
    hp = sheet.hp
    if hp is None and (after := creature.build.character_class) and after != before:
        hp = after.hp + (creature.hp.max - before.hp if before else 0)
    if hp is not None:
        creature = with_hp_max(creature, in_range(hp, "HP", 1, most))
    creature = with_attacks(rules, with_features(rules, creature, sheet), sheet)
    return derived.refit(rules, _with_final_numbers(rules, creature, sheet, most))


def _refuse_what_it_lacks(rules: "Ruleset", kind: "Kind", sheet: Sheet) -> None:
    for name in kind.lacks:
        if getattr(sheet, name) is not None:
            what = name.removeprefix("character_").replace("_", " ")
            if kind is rules.characters and name not in rules.adversaries.lacks:
                raise BadInput(f"Only an adversary can have {what}.", needs="adversary")
            others = name in rules.characters.lacks
            raise BadInput(f"{'The' if others else 'An adversary in the'} {rules.game} game has no {what}.")


def _plain_values(rules: "Ruleset", creature: Creature, sheet: Sheet, most: int) -> dict[str, Any]:
    """The fields that depend on no other."""
    values: dict[str, Any] = {}
    if sheet.name is not None:
        values["name"] = clean(sheet.name)
        if values["name"].startswith("#"):
            raise BadInput('A name cannot start with "#", which marks a creature\'s id.')
    if sheet.level is not None:
        values["level"] = in_range(sheet.level, "The level", 1, rules.levels)
    if sheet.stress is not None:
        values["stress"] = creature.stress.resized(in_range(sheet.stress, "Stress", 0, most))
    if sheet.hope is not None:
        slots = creature.hope.max
        values["hope"] = Track(slots, slots - in_range(sheet.hope, "Hope", 0, slots))
    if sheet.death_moves is not None:
        if not (sheet.death_moves or creature.adversary):
            raise BadInput("A character always makes a death move.")
        values["death_moves"] = sheet.death_moves
    if sheet.minion is not None:
        values["minion"] = in_range(sheet.minion, "Minion")
    if sheet.relentless is not None:
        values["relentless"] = in_range(sheet.relentless, "Relentless", 1, 20)
    if sheet.tier is not None:
        values["tier"] = in_range(sheet.tier, "The tier", 0, 20)
    if sheet.role is not None:
        values["role"] = sheet.role and clean(sheet.role, "A role")
    if sheet.description is not None:
        values["description"] = sheet.description and clean(sheet.description, "A description", limits.PROSE)
    if sheet.notes:
        renewed = {fold(note.name) for note in sheet.notes}
        values["notes"] = (*(note for note in creature.notes if fold(note.name) not in renewed), *sheet.notes)
        if len(values["notes"]) > limits.NOTES:
            raise OverLimit(f"A creature can have at most {limits.NOTES} features as text.")
    if sheet.auto is not None:
        values["auto"] = sheet.auto
    return values


def _build(rules: "Ruleset", build: Build, sheet: Sheet) -> Build:
    if sheet.character_class is not None:
        names = list(rules.classes)
        chosen = rules.classes[names[find(sheet.character_class, names, "class")]]
        build = replace(build, character_class=chosen, evasion=build.character_class and build.evasion)
    if sheet.shield is not None:
        build = replace(build, shield=sheet.shield)
    if sheet.armor is None:
        return build
    if "/" in sheet.armor:
        if sheet.thresholds is not None:
            raise BadInput("Give the armor's base thresholds or the final thresholds, not both.")
        slots = build.slots + ((build.armor and build.armor.slots) or 0)  # its numbers say nothing of slots
        return replace(build, armor=None, thresholds=Thresholds.parse(sheet.armor), slots=slots)
    armor = rules.find_armor(sheet.armor)
    if armor == build.armor and armor:
        return replace(build, thresholds=None)
    if armor and armor.slots is None and sheet.armor_slots is None:
        raise BadInput(f"The Armor Slots of {armor.name} depend on the wearer.", needs="armor_slots")
    # What the sheet adds to one named armor, such as a shield's slots, it adds to the next.
    alike = armor and build.armor and None not in (armor.slots, build.armor.slots)
    return replace(build, armor=armor, thresholds=None, slots=build.slots if alike else 0)


def _with_final_numbers(rules: "Ruleset", creature: Creature, sheet: Sheet, most: int) -> Creature:
    """A typed number already holds today's bonuses, so only the rest of it is the sheet's own."""
    if not any_given(sheet.thresholds, sheet.evasion, sheet.armor_slots, sheet.proficiency):
        return creature
    old = creature.build
    zeroed = replace(
        old,
        thresholds=old.thresholds if sheet.thresholds is None else Thresholds(0, 0),
        evasion=old.evasion if sheet.evasion is None else 0,
    )
    sums = derived.total(rules, replace(creature, build=zeroed))
    own: dict[str, Any] = {}
    if sheet.thresholds is not None:
        own["thresholds"] = Thresholds.parse(sheet.thresholds).plus(-sums.major, -sums.severe)
    if sheet.evasion is not None:
        own["evasion"] = in_range(sheet.evasion, "Evasion") - sums.evasion
    if sheet.armor_slots is not None:
        own["slots"] = old.slots + in_range(sheet.armor_slots, "Armor Slots", 0, most) - sums.slots
    if sheet.proficiency is not None:
        own["proficiency"] = in_range(sheet.proficiency, "Proficiency", 1, 20) - (derived.tier(rules, creature) or 1)
    return replace(creature, build=replace(old, **own))
