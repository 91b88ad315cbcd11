"""How thresholds, Evasion and Armor Slots follow from class, armor, level, abilities and conditions."""

from msgspec import Struct
from msgspec.structs import replace

from woundmark import limits
from woundmark.rules.model.book import Armor
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.values import Thresholds, any_given
from woundmark.rules.sheets.readings import in_force, number, sheet_bonus, stands_firm, tier


class Share(Struct, frozen=True, gc=False):
    """What one source adds to each number."""

    source: str
    major: int = 0
    severe: int = 0
    evasion: int = 0
    slots: int = 0


def shares(rules: Rules, creature: Creature, *, firm: bool = False) -> list[Share]:
    """Every source of the creature's numbers, with what its sheet adds last. `firm` leaves out what comes and goes."""
    build, kind = creature.build, rules.kind(creature)
    found = []
    if build.character_class:
        found.append(Share(build.character_class.name, evasion=build.character_class.evasion))
    elif build.evasion is None and kind.evasion is not None:
        found.append(Share("default", evasion=kind.evasion))
    found += _armor_shares(rules, creature)
    if build.shield:
        found.append(Share("shield", rules.shield, rules.shield))
    for holder, modifier, tests in in_force(creature):
        if not modifier.kind.adds_to:
            continue
        needs_to_be_firm = firm or modifier.stat == "slots"
        if stands_firm(modifier, tests) or not needs_to_be_firm:
            bonus = sheet_bonus(rules, creature, holder, modifier, tests)
            found.append(Share(holder.name, **dict.fromkeys(modifier.kind.adds_to, bonus)))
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
    if build.thresholds:
        base = build.thresholds
    elif build.armor:
        base = _armor_base(rules, creature, build.armor)
    else:
        base = kind.unarmored
    has_evasion = any_given(build.character_class, build.evasion, kind.evasion)
    return replace(
        creature,
        thresholds=Thresholds(
            None if base.major is None else max(1, sums.major),
            None if base.severe is None else max(1, sums.severe),
        ),
        evasion=max(0, sums.evasion) if has_evasion else None,
        armor=creature.armor.refitted(max(0, min(sums.slots, kind.most or limits.NUMBER))),
    )


def _armor_shares(rules: Rules, creature: Creature) -> list[Share]:
    """With armor or typed thresholds, the level adds to them. With neither, it multiplies the game's own."""
    armor, level = creature.build.armor, creature.level
    if not armor and not creature.build.thresholds:
        base, times = rules.kind(creature).unarmored, level or 1
        return [Share("no armor", (base.major or 0) * times, (base.severe or 0) * times)]
    found = []
    if armor:
        base = _armor_base(rules, creature, armor)
        slots = number(rules, creature, armor.score) if armor.score else armor.slots
        found.append(Share(armor.name, base.major or 0, base.severe or 0, armor.evasion, slots or 0))
    if level:
        found.append(Share(f"level {level}", level, level))
    return found


def _armor_base(rules: Rules, creature: Creature, armor: Armor) -> Thresholds:
    """Some armor has thresholds for each of its wearer's tiers."""
    wearer_tier = tier(rules, creature) or 1
    return armor.thresholds[min(wearer_tier, len(armor.thresholds)) - 1]
