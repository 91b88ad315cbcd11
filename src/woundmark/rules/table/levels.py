"""Levelling up."""

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.steps import step
from woundmark.rules.sheets.abilities import with_hp_max
from woundmark.rules.sheets.advancements import still_to_choose
from woundmark.rules.sheets.derived import refit
from woundmark.rules.table.downtime import check_nothing_waits
from woundmark.text import in_range, listed


def level_up(
    rules: Rules,
    creature: Creature,
    *,
    hp: int = 0,
    stress: int = 0,
    evasion: int = 0,
    proficiency: int = 0,
    levels: int = 1,
    sheet: Sheet | None = None,
    trained: int = 0,
) -> Outcome:
    """Add levels, and for good the slots and bonuses that the player picked. `sheet` has new cards, traits and gear.

    `trained` counts the options that the ranger's companion takes with these levels.
    """
    from woundmark.rules.sheets.building import edit

    if creature.is_companion:
        raise NotAllowed(f"{creature.name} has no level of its own. Level up {creature.companion_of}.")
    if creature.level is None:
        raise NotAllowed(f"{creature.name} has no level in the {rules.game} game.")
    if creature.is_gone:
        raise NotAllowed(f"{creature.name} is {creature.status}. If that was a mistake, undo it.")
    check_nothing_waits([creature], "a level")
    level = creature.level + levels
    if level > rules.levels or creature.level == rules.levels:
        raise NotAllowed(f"{creature.name} is at level {creature.level}, and {rules.levels} is the highest.")
    in_range(levels, "The number of levels", 1, rules.levels - creature.level)
    for more in (hp, stress, evasion, proficiency):
        in_range(more, "An increase", 0, 12)
    if evasion and creature.evasion is None:
        raise BadInput(f"{creature.name} has no Evasion to raise. Put one on the sheet first.")
    most, build = rules.characters.most or limits.NUMBER, creature.build
    grown = replace(
        with_hp_max(creature, in_range(creature.hp.max + hp, "HP", 1, most)),
        level=level,
        stress=creature.stress.resized(in_range(creature.stress.max + stress, "Stress", 0, most)),
        build=replace(
            build,
            evasion=(build.evasion or 0) + evasion if evasion else build.evasion,
            proficiency=build.proficiency + proficiency,
        ),
    )
    grown = edit(rules, grown, sheet) if sheet else refit(rules, grown)
    gains = {"HP": hp, "Stress": stress, "Evasion": evasion, "Proficiency": proficiency}
    picked = [f"{what} +{more}" for what, more in gains.items() if more]
    known = {ability.name for ability in creature.abilities}
    picked += [ability.name for ability in grown.abilities if ability.name not in known]
    told = step("level", level=level, thresholds=str(grown.thresholds), gains="".join(f", {each}" for each in picked))
    advancements = hp + stress + evasion + 2 * proficiency  # Proficiency takes two
    choices = still_to_choose(rules, creature, grown, advancements, trained)
    if not choices:
        return Outcome(grown, (told,))
    return Outcome(grown, (told, step("to_choose", choices=listed(choices))))
