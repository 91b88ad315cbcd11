"""Keeping a ranger and their companion together. A companion knows its ranger by name."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from woundmark.campaign.playing import put
from woundmark.campaign.state import State
from woundmark.errors import NotAllowed
from woundmark.rules import Creature
from woundmark.rules.model.steps import step
from woundmark.rules.sheets.advancements import companion_options_due
from woundmark.rules.sheets.companions import option_named
from woundmark.text import counted


def companion_of(ranger: Creature, among: Iterable[Creature]) -> Creature | None:
    return next((each for each in among if each.is_companion_of(ranger)), None)


def other_of_the_pair(state: State, creature: Creature) -> Creature | None:
    """A ranger's companion in the scene, or a companion's ranger."""
    if creature.adversary or not creature.id:
        return None
    for each in state.peek():
        if each.is_companion_of(creature) or creature.is_companion_of(each):
            return state.creature(each.ref)
    return None


def check_pairs(everyone: Sequence[Creature]) -> None:
    """Each companion needs its ranger, and no ranger has two."""
    for companion in [each for each in everyone if each.is_companion]:
        ranger = next((each for each in everyone if companion.is_companion_of(each)), None)
        if ranger is None:
            raise NotAllowed(f"{companion.name} needs its ranger, {companion.companion_of}, in the scene.")
        first = companion_of(ranger, everyone)
        if first and first is not companion:
            raise NotAllowed(f"{ranger.name} already has a companion, {first.name}.")


def follow(state: State, old: Creature, new: Creature) -> None:
    """After a change to a sheet in the scene, which may have given a ranger another name."""
    companion = other_of_the_pair(state, old) if old.is_character else None
    if companion and new.name != old.name:
        state.write_creature(replace(companion, companion_of=new.name))
    if (companion and new.adversary) or new.companion_of != old.companion_of:
        check_pairs(state.creatures())


def share_out(state: State, creature: Creature, features: Sequence[str]) -> tuple[list[str], list[str]]:
    """A companion's options can be named for either of the pair: those for this sheet, and those for the other."""
    if not (features and (creature.is_companion or other_of_the_pair(state, creature))):
        return list(features), []
    own, others = [], []
    for feature in features:
        option = option_named(state.rules, feature)
        if option and option.is_the_rangers == creature.is_companion:
            others.append(feature)
        else:
            own.append(feature)
    return own, others


def give_to_the_other(state: State, creature: Creature, options: Sequence[str]) -> None:
    for option in options:
        other = other_of_the_pair(state, creature)
        if other is None:
            raise NotAllowed(f"{option} is for {creature.companion_of} to use. Add it to their sheet.")
        outcome = state.rules.add_feature(other, option)
        put(state, outcome.target, *outcome.steps)


def say_options_due(state: State, companion: Creature) -> None:
    ranger = other_of_the_pair(state, companion)
    if ranger and (due := companion_options_due(state.rules, ranger, companion)):
        state.say(step("to_choose", choices=counted(due, "companion option")), about=companion)
