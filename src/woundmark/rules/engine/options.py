"""Settling which of several effects happens."""

from msgspec.structs import replace

from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.fighter import Fighter
from woundmark.rules.model.parts import AnyEffect, Choice


def with_options_chosen(fight: Fight, move: Move, option: str | None, target: Fighter) -> Move:
    """The move with each choice made: by a die, or else by the decider, who is told of any `option` that was said."""
    choices = [effect for effect in move.part.effects if isinstance(effect, Choice)]
    if not choices:
        return move
    picks = tuple([_pick(fight, move, choice, option, target) for choice in choices])
    if picks not in move.variants:
        variant = move.variant(replace(move.part, effects=_effects_picked(move, picks)))
        move.variants[picks] = with_options_chosen(fight, variant, None, target)
    return move.variants[picks]


def _pick(fight: Fight, move: Move, choice: Choice, option: str | None, target: Fighter) -> int:
    if not choice.by_die:
        return fight.decider.pick(move, choice, option, target)
    face = fight.roller(f"{move.name} picks", False, "pick", move.owner, move.name).faces(1, len(choice.options))[0]
    if fight.log:
        fight.log.say(move.owner, "die", die=f"d{len(choice.options)}", face=face)
    return face - 1


def _effects_picked(move: Move, picks: tuple[int, ...]) -> tuple[AnyEffect, ...]:
    """An option's effects take on the tests of their choice, and follow what it follows."""
    effects: list[AnyEffect] = []
    remaining = list(picks)
    for effect in move.part.effects:
        if isinstance(effect, Choice):
            for each in effect.options[remaining.pop(0)]:
                effects.append(replace(each, on=each.on or effect.on, tests=effect.tests + each.tests))
        else:
            effects.append(effect)
    return tuple(effects)
