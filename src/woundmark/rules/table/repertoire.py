"""The moves that a creature has. Whether one can be made now is for `needs` to say."""

from woundmark.rules.engine import Fighter, Move
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.action import Action
from woundmark.rules.sheets.presets import granted
from woundmark.rules.table.names import moves_of, ref
from woundmark.rules.table.offers import is_offered


def usable_moves(fighter: Fighter) -> list[Move]:
    """Its standard attack, then each part of an ability or a condition that someone could choose to use."""
    standard = fighter.moveset.standard
    found = [standard] if standard else []
    holders: list[Ability | Condition] = [*fighter.creature.abilities, *fighter.conditions]
    for holder in holders:
        is_off = holder.name in fighter.off
        for move in moves_of(fighter, holder):
            is_a_weapons = move.origin == "standard" and move.compiled.is_action  # a form puts that away
            if move.part.kind == "passive" or is_a_weapons or move in found:
                continue
            if (move.part.kind == "stance") == is_off:
                found.append(move)
    return found


def is_chosen(move: Move) -> bool:
    """A reaction to a trigger can be used with no offer too, but only on the GM's word that the trigger came."""
    return move.part.trigger is None or is_offered(move)


def declarations(fighter: Fighter) -> list[Action]:
    """An action for each of its abilities, with nothing said but the name."""
    standard, actor = fighter.moveset.standard, ref(fighter)
    names = [move.name for move in usable_moves(fighter) if move is not standard and is_chosen(move)]
    names += [preset.name for preset in granted(fighter.rules, fighter.creature)]
    uses = [Action("use", actor, ability=name) for name in dict.fromkeys(names)]
    return [Action("attack", actor), *uses] if standard else uses
