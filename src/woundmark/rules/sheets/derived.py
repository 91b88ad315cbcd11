"""How thresholds, Evasion and Armor Slots follow from class, armor, level, abilities and conditions."""

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.values import Thresholds, first
from woundmark.rules.sheets.readings import in_force, number, sheet_bonus, stands_firm, tier

# What each modifier of the sheet adds to: Major, Severe, Evasion, Armor Slots.
ADDS_TO = {
    "thresholds": (1, 1, 0, 0),
    "major": (1, 0, 0, 0),
    "severe": (0, 1, 0, 0),
    "evasion": (0, 0, 1, 0),
    "slots": (0, 0, 0, 1),
}


class Share(Struct, frozen=True, gc=False):
    """What one source adds to each number."""

    source: str
    major: int = 0
    severe: int = 0
    evasion: int = 0
    slots: int = 0


def shares(rules: Rules, creature: Creature, *, firm: bool = False) -> list[Share]:
    """Every source of the creature's numbers, with what its sheet adds last. `firm` leaves out what comes and goes."""
    build, kind, level = creature.build, rules.kind(creature), creature.level
    found = []
    if build.character_class:
        found.append(Share(build.character_class.name, evasion=build.character_class.evasion))
    elif build.evasion is None and kind.evasion is not None:
        found.append(Share("default", evasion=kind.evasion))
    if armor := build.armor:
        base, slots = _armor_base(rules, creature), number(rules, creature, armor.score) if armor.score else armor.slots
        found.append(Share(armor.name, base.major or 0, base.severe or 0, armor.evasion, slots or 0))
    if not armor and not build.thresholds:
        base = kind.unarmored
        found.append(Share("no armor", (base.major or 0) * (level or 1), (base.severe or 0) * (level or 1)))
    elif level:
        found.append(Share(f"level {level}", level, level))
    if build.shield:
        found.append(Share("shield", rules.shield, rules.shield))
    for holder, modifier, tests in in_force(creature):
        if modifier.stat in ADDS_TO and (stands_firm(modifier, tests) or not (firm or modifier.stat == "slots")):
            bonus = sheet_bonus(rules, creature, holder, modifier, tests)
            found.append(Share(holder.name, *[bonus * adds for adds in ADDS_TO[modifier.stat]]))
    typed = build.thresholds or Thresholds()
    return [*found, Share("sheet", typed.major or 0, typed.severe or 0, build.evasion or 0, build.slots)]


def total(rules: Rules, creature: Creature, *, firm: bool = False) -> Share:
    major = severe = evasion = slots = 0
    for share in shares(rules, creature, firm=firm):
        major += share.major
        severe += share.severe
        evasion += share.evasion
        slots += share.slots
    return Share("total", major, severe, evasion, slots)


def refit(rules: Rules, creature: Creature, *, firm: bool = False) -> Creature:
    """Bring the final numbers into step after a change to anything that they come from."""
    build, kind, sums = creature.build, rules.kind(creature), total(rules, creature, firm=firm)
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


def _armor_base(rules: Rules, creature: Creature) -> Thresholds:
    assert creature.build.armor
    by_tier = creature.build.armor.thresholds
    return by_tier[0] if len(by_tier) == 1 else by_tier[min(tier(rules, creature) or 1, len(by_tier)) - 1]
