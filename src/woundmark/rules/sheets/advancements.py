"""What new levels let a player choose, less what the sheet shows them to have chosen."""

from woundmark.rules.model.book import Subclass
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.sheets.companions import options_taken
from woundmark.rules.sheets.readings import tier
from woundmark.text import counted

_TRAITS_PER_ADVANCEMENT = 2
_FOR_A_SECOND_CLASS = 2


def still_to_choose(rules: Rules, before: Creature, after: Creature, for_numbers: int, trained: int = 0) -> list[str]:
    """`for_numbers` are the advancements that went to slots, Evasion and Proficiency.

    `trained` are the options that went on a companion's sheet.
    """
    if not rules.advancements:
        return []
    levels = (after.level or 0) - (before.level or 0)
    cards = len(_cards(after) - _cards(before))
    further_cards = max(0, cards - levels)
    taken = for_numbers + further_cards + _for_traits(before, after) + _for_subclasses(rules, before, after)
    due = {
        "advancement": levels * rules.advancements - taken,
        "domain card": levels - cards,
        "new Experience": (tier(rules, after) or 0) - (tier(rules, before) or 0),
    }
    choices = [counted(count, what) for what, count in due.items() if count > 0]
    subclass = rules.book.subclasses.get(after.build.subclass)
    if subclass and subclass.each_level:
        gained = _names(after) - _names(before)
        more = levels + sum(feature in gained for feature in subclass.one_more)
        more -= _gained_of_group(rules, subclass.each_level, before, after)
        more -= trained + len(options_taken(after)) - len(options_taken(before))
        if more > 0:
            choices.append(counted(more, subclass.each_level))
    return choices


def companion_options_due(rules: Rules, ranger: Creature, companion: Creature) -> int:
    """Over all of the ranger's levels so far."""
    subclass = rules.book.subclasses.get(ranger.build.subclass)
    if subclass is None or not subclass.one_more:
        return 0
    earned = (ranger.level or 1) - 1 + sum(feature in _names(ranger) for feature in subclass.one_more)
    return max(0, earned - len(options_taken(ranger)) - len(options_taken(companion)))


def _cards(creature: Creature) -> set[str]:
    return {ability.card or ability.name for ability in creature.abilities if ability.domain}


def _names(creature: Creature) -> set[str]:
    return {ability.card or ability.name for ability in creature.abilities}


def _for_traits(before: Creature, after: Creature) -> int:
    raised = sum(dict(after.build.traits).values()) - sum(dict(before.build.traits).values())
    return max(0, raised) // _TRAITS_PER_ADVANCEMENT


def _for_subclasses(rules: Rules, before: Creature, after: Creature) -> int:
    gained = _names(after) - _names(before)
    return sum(_for_subclass(subclass, gained) for subclass in rules.book.subclasses.values())


def _for_subclass(subclass: Subclass, gained: set[str]) -> int:
    """A foundation that comes with a level is a second class's."""
    ranks = ((subclass.features, _FOR_A_SECOND_CLASS), (subclass.specialization, 1), (subclass.mastery, 1))
    return sum(price for features, price in ranks if gained.intersection(features))


def _gained_of_group(rules: Rules, group: str, before: Creature, after: Creature) -> int:
    offered = {preset.name for preset in rules.book.presets.values() if preset.group == group}
    return len(offered & (_names(after) - _names(before)))
