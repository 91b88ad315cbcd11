"""Settling which of several effects happens."""

from msgspec.structs import replace

from woundmark.rules.combat.fight import Fight, options_of
from woundmark.rules.combat.fighter import Fighter, Power
from woundmark.rules.model.parts import AnyEffect, Choice
from woundmark.text import find, whole


def numbered(option: str, count: int) -> int:
    """The place of an option that is given by its number."""
    return whole(option, "The option", 1, count) - 1


def decided(fight: Fight, power: Power, option: str | None, target: Fighter) -> Power:
    """The power with each choice made: by a die, by `option`, or else by the decider."""
    picks = tuple(_pick(fight, power, e, option, target) for e in power.part.effects if isinstance(e, Choice))
    if picks and picks not in power.variants:
        effects: list[AnyEffect] = []
        chosen = iter(picks)
        for effect in power.part.effects:
            if isinstance(effect, Choice):
                picked = effect.options[next(chosen)]
                effects += [replace(each, on=each.on or effect.on, tests=effect.tests + each.tests) for each in picked]
            else:
                effects.append(effect)
        variant = power.variant(replace(power.part, effects=tuple(effects)))
        power.variants[picks] = decided(fight, variant, None, target)
    return power.variants[picks] if picks else power


def _pick(fight: Fight, power: Power, choice: Choice, option: str | None, target: Fighter) -> int:
    if choice.by_die:
        [face] = fight.roller(f"{power.name} picks").faces(1, len(choice.options))
        if fight.log:
            fight.log.say(power.owner, "die", die=f"d{len(choice.options)}", face=face)
        return face - 1
    if option is None:
        return fight.decider.pick(fight, power, choice, target)
    if option.isdecimal():
        return numbered(option, len(choice.options))
    return find(option, options_of(choice), f"option of {power.name} like")
