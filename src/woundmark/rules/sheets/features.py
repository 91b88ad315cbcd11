"""Adding features by name or as typed lines, and removing them."""

from collections.abc import Sequence

from msgspec.structs import replace

from woundmark import limits
from woundmark.errors import NotAllowed
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.creature import Creature, Outcome
from woundmark.rules.model.game import Rules
from woundmark.rules.model.sheet import Sheet
from woundmark.rules.model.steps import step
from woundmark.rules.sheets.abilities import merge, places_of, recalculate, without
from woundmark.rules.sheets.companions import abilities_for
from woundmark.rules.sheets.options import with_second_spellcast
from woundmark.text import in_range

_MOST_COPIES = 99


def add_feature(rules: Rules, creature: Creature, feature: str) -> Outcome:
    """Give a preset, or a line. A line corrects an ability of the same name, and a consumable again is one more."""
    from woundmark.rules.notation import print_parts

    new = abilities_for(rules, creature, feature)
    after = with_second_spellcast(rules, creature, _with_added(creature, new))
    told = [step("feature_added", feature=ability.name, effect=print_parts(ability.parts)) for ability in new]
    return Outcome(recalculate(rules, creature, after), tuple(told))


def remove_feature(rules: Rules, creature: Creature, name: str) -> Outcome:
    gone = [creature.abilities[place] for place in places_of(creature, name)]
    if creature.standard in gone:
        raise NotAllowed(f"{gone[0].name} is {creature.name}'s standard attack. Edit the sheet to change it.")
    after = recalculate(rules, creature, without(creature, gone))
    return Outcome(after, tuple(step("feature_removed", feature=ability.name) for ability in gone))


def with_features(rules: Rules, creature: Creature, sheet: Sheet) -> Creature:
    """Add the sheet's notes and features."""
    in_range(len(sheet.features) + len(sheet.notes), "The number of abilities", 0, limits.ABILITIES)
    creature = merge(creature, [note.ability() for note in sheet.notes])
    for line in sheet.features:
        creature = _with_added(creature, abilities_for(rules, creature, line))
    return creature


def _with_added(creature: Creature, abilities: Sequence[Ability]) -> Creature:
    return merge(creature, [_counted(creature, ability) for ability in abilities])


def _counted(creature: Creature, new: Ability) -> Ability:
    """A consumable, with those of its name that the creature still has."""
    old = next((ability for ability in creature.abilities if ability.name == new.name), None)
    if old is None:
        return new
    (old_uses, old_period), (new_uses, new_period) = old.limit, new.limit
    if old_period != "consumable" or new_period != "consumable":
        return new
    count = in_range(old_uses - old.used + new_uses, "The count", 1, _MOST_COPIES)
    return replace(new, parts=tuple(replace(part, uses=count) if part.uses else part for part in new.parts))
