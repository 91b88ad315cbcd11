"""Making a creature from a sheet, and changing it by another."""

from typing import Any

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput
from woundmark.rules.model.creature import UNCAPPED_HP, Creature
from woundmark.rules.model.game import Kind, Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.values import Thresholds, Track, any_given, first, typed
from woundmark.rules.sheets import derived, readings
from woundmark.rules.sheets.arming import with_attacks, with_weapons
from woundmark.rules.sheets.checking import check_sense
from woundmark.rules.sheets.heritage import read_traits, with_heritage
from woundmark.rules.sheets.learning import settled, with_features, with_hp_max, without
from woundmark.text import clean, in_range


def create(rules: Rules, sheet: Sheet) -> Creature:
    """A new creature, unhurt."""
    sheet = typed(sheet)
    if sheet.name is None:
        raise BadInput("A creature needs a name.", needs="name")
    if sheet.environment:
        return _fill(rules, _blank(rules, sheet.name, True, Track()), sheet, None)
    adversary = bool(sheet.adversary or sheet.minion)
    kind = rules.adversaries if adversary else rules.characters
    hp = 1 if sheet.minion else kind.hp
    if hp is None and sheet.hp is None and sheet.character_class is None:
        raise BadInput(f"{clean(sheet.name)} needs HP{'' if adversary else ', or a class'}.", needs="hp")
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
    if crosses := adversary != creature.adversary:
        # Its class and armor may mean nothing on the other side, so it crosses with its final numbers.
        blank = _blank(rules, creature.name, adversary, Track(1))
        thresholds = sheet.thresholds or (None if sheet.armor else str(creature.thresholds))
        sheet = replace(sheet, thresholds=thresholds, evasion=first(sheet.evasion, creature.evasion))
        fresh = ("adversary", "death_moves", "level", "hope", "scars", "build", "hidden", "tier")
        theirs = ("class", "subclass", "ancestry", "armor")
        trait = ("Minion (", "Horde (", "Relentless (")
        creature = without(creature, [a for a in creature.abilities if a.origin in theirs or a.name.startswith(trait)])
        creature = replace(creature, **{name: getattr(blank, name) for name in fresh})
    build = creature.build
    if sheet.armor and build.thresholds and not build.armor and build.evasion is not None:
        # A typed Evasion already holds an armor that was never named, and must not pay for it twice.
        sheet = replace(sheet, evasion=first(sheet.evasion, creature.evasion))
    if sheet.minion and sheet.hp is None:
        sheet = replace(sheet, hp=1)
    if sheet.name not in (None, creature.name) and any(ability.text for ability in creature.abilities):
        creature = replace(creature, printed_name=creature.name_in_text)
    creature = _fill(rules, creature, sheet, rules.kind(creature).most)
    return verified(rules, creature) if crosses else creature


def verified(rules: Rules, creature: Creature) -> Creature:
    """A creature that came as data, held to all that a sheet is held to."""
    restated = Sheet(
        name=creature.name,
        level=creature.level,
        hp=None if creature.environment else creature.hp.max,
        stress=creature.stress.max,
        tier=creature.tier,
        role=creature.role,
        description=creature.description,
    )
    in_range(len(creature.penalties), "The number of penalties", 0, limits.PENALTIES)
    in_range(creature.hope.max, "Hope", 0, rules.kind(creature).hope_slots)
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


def _fill(rules: Rules, creature: Creature, sheet: Sheet, most: int | None) -> Creature:
    _refuse_what_it_lacks(rules, rules.kind(creature), sheet)
    if creature.environment and any_given(sheet.hp, sheet.minion, sheet.thresholds):
        raise BadInput("An environment has no HP, and so no thresholds.")
    most, old = most or limits.NUMBER, creature
    creature = with_heritage(rules, replace(creature, **_plain_values(rules, creature, sheet)), sheet)
    before, after = old.build.character_class, creature.build.character_class
    if after and after.hp != (before and before.hp):
        gained = old.hp.max - before.hp if before else readings.total_of(rules, old, "hp slots")
        creature = with_hp_max(creature, after.hp + gained if sheet.hp else in_range(after.hp + gained, "HP", 1, most))
    creature = with_features(rules, with_weapons(rules, creature, sheet), sheet)
    creature = settled(rules, old, with_attacks(rules, creature, sheet))
    final = _with_final_numbers(rules, creature, sheet, most)
    return creature if final == creature else derived.refit(rules, final)


def _refuse_what_it_lacks(rules: Rules, kind: Kind, sheet: Sheet) -> None:
    for name in kind.lacks:
        if getattr(sheet, name) is not None:
            what = name.removeprefix("character_").replace("_", " ")
            if kind is rules.characters and name not in rules.adversaries.lacks:
                raise BadInput(f"Only an adversary can have {what}.", needs="adversary")
            others = name in rules.characters.lacks
            raise BadInput(f"{'The' if others else 'An adversary in the'} {rules.game} game has no {what}.")


def _plain_values(rules: Rules, creature: Creature, sheet: Sheet) -> dict[str, Any]:
    """The fields that depend on no other."""
    values: dict[str, Any] = {}
    if sheet.name is not None:
        values["name"] = clean(sheet.name)
        if values["name"].startswith("#"):
            raise BadInput('A name cannot start with "#", which marks a creature\'s id.')
    if sheet.level is not None:
        values["level"] = in_range(sheet.level, "The level", 1, rules.levels)
    if sheet.hope is not None:
        slots = creature.hope.max
        values["hope"] = Track(slots, slots - in_range(sheet.hope, "Hope", 0, slots))
    if sheet.death_moves is not None:
        if not (sheet.death_moves or creature.adversary):
            raise BadInput("A character always makes a death move.")
        values["death_moves"] = sheet.death_moves
    if sheet.tier is not None:
        values["tier"] = in_range(sheet.tier, "The tier", 0, 20)
    if sheet.role is not None:
        values["role"] = sheet.role and clean(sheet.role, "A role")
    if sheet.description is not None:
        values["description"] = sheet.description and clean(sheet.description, "A description", limits.PROSE)
    if sheet.auto is not None:
        values["auto"] = sheet.auto
    return values


def _with_final_numbers(rules: Rules, creature: Creature, sheet: Sheet, most: int) -> Creature:
    """A typed number already holds today's bonuses, so only the rest of it is the sheet's own."""
    if sheet.hp is not None:
        creature = with_hp_max(creature, in_range(sheet.hp, "HP", 1, most))
    if sheet.stress is not None:
        creature = replace(creature, stress=creature.stress.resized(in_range(sheet.stress, "Stress", 0, most)))
    if sheet.traits is not None:
        base, now = dict(creature.build.traits), readings.traits(creature)
        base |= {trait: base.get(trait, 0) + value - now[trait] for trait, value in read_traits(sheet.traits).items()}
        creature = replace(creature, build=replace(creature.build, traits=tuple(sorted(base.items()))))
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
        own["evasion"] = in_range(sheet.evasion, rules.evasion_word(creature)) - sums.evasion
    if sheet.armor_slots is not None:
        own["slots"] = old.slots + in_range(sheet.armor_slots, "Armor Slots", 0, most) - sums.slots
    if sheet.proficiency is not None:
        own["proficiency"] = in_range(sheet.proficiency, "Proficiency", 1, 20) - (readings.tier(rules, creature) or 1)
    return replace(creature, build=replace(old, **own))
