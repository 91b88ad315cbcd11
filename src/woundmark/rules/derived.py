"""How thresholds, Evasion and Armor Slots follow from class, armor, level and features."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.creature import Creature
from woundmark.rules.values import Thresholds, first

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


class Part(Struct, frozen=True, gc=False):
    """What one source adds to each number."""

    source: str
    major: int = 0
    severe: int = 0
    evasion: int = 0
    slots: int = 0


def parts(rules: "Ruleset", creature: Creature) -> list[Part]:
    """Every source of the creature's numbers, with what its sheet adds last."""
    build, kind, level = creature.build, rules.kind(creature), creature.level
    found = []
    if build.character_class:
        found.append(Part(build.character_class.name, evasion=build.character_class.evasion))
    elif build.evasion is None and kind.evasion is not None:
        found.append(Part("default", evasion=kind.evasion))
    if armor := build.armor:
        base = _armor_base(rules, creature)
        found.append(Part(armor.name, base.major or 0, base.severe or 0, armor.evasion, armor.slots or 0))
    if not armor and not build.thresholds:
        base = kind.unarmored
        found.append(Part("no armor", (base.major or 0) * (level or 1), (base.severe or 0) * (level or 1)))
    elif level:
        found.append(Part(f"level {level}", level, level))
    if build.shield:
        found.append(Part("shield", rules.shield, rules.shield))
    for feature in creature.features:
        if feature.on:
            found.append(Part(feature.name, feature.major, feature.severe, feature.evasion, feature.slots))
    typed = build.thresholds or Thresholds()
    return [*found, Part("sheet", typed.major or 0, typed.severe or 0, build.evasion or 0, build.slots)]


def total(rules: "Ruleset", creature: Creature) -> Part:
    major = severe = evasion = slots = 0
    for part in parts(rules, creature):
        major += part.major
        severe += part.severe
        evasion += part.evasion
        slots += part.slots
    return Part("total", major, severe, evasion, slots)


def refit(rules: "Ruleset", creature: Creature) -> Creature:
    """Bring the final numbers into step after a change to anything that they come from."""
    build, kind, sums = creature.build, rules.kind(creature), total(rules, creature)
    base = build.thresholds or (_armor_base(rules, creature) if build.armor else kind.unarmored)
    has_evasion = build.character_class or first(build.evasion, kind.evasion) is not None
    return replace(
        creature,
        thresholds=Thresholds(
            None if base.major is None else max(1, sums.major),
            None if base.severe is None else max(1, sums.severe),
        ),
        evasion=max(0, sums.evasion) if has_evasion else None,
        armor=creature.armor.refitted(max(0, min(sums.slots, kind.most or limits.NUMBER))),
    )


def tier(rules: "Ruleset", creature: Creature) -> int | None:
    if creature.level is None:
        return creature.tier
    return sum(creature.level >= start for start in rules.tiers)


def proficiency(rules: "Ruleset", creature: Creature) -> int | None:
    """It rises with each tier, and when a player buys it."""
    return None if creature.level is None else (tier(rules, creature) or 1) + creature.build.proficiency


def _armor_base(rules: "Ruleset", creature: Creature) -> Thresholds:
    assert creature.build.armor
    by_tier = creature.build.armor.thresholds
    return by_tier[0] if len(by_tier) == 1 else by_tier[min(tier(rules, creature) or 1, len(by_tier)) - 1]
