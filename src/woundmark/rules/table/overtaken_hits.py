"""A hit that waits has still been made, so what lasts for one hit must not count for the next as well.

That is settled only when the next one comes, since until then a dodge may turn the first into a miss.
"""

from woundmark.rules.engine import Fight, Fighter, Move, events, play_reactions, trigger
from woundmark.rules.model.modifiers import EVASION, Whose
from woundmark.rules.model.parts import End, Give


def before_acting(fight: Fight, actor: Fighter) -> None:
    for target in fight.fighters:
        for impact in target.waiting:
            if impact.use.actor is actor and impact.success and "attacks" in impact.tags:
                for reaction in filter(_can_come_early, actor.moveset.own_reactions[events.HITS]):
                    trigger(fight, reaction, target, impact)
    play_reactions(fight)


def before_attack_on(fight: Fight, target: Fighter) -> None:
    reactions = target.moveset.own_reactions
    for impact in target.waiting:
        if impact.success and "attacks" in impact.tags:
            for reaction in reactions[events.IS_HIT] + reactions[events.IS_ATTACKED]:
                if reaction.ends_its_condition and _bears_only_on_rolls(reaction):
                    trigger(fight, reaction, impact.attacker, impact)
    play_reactions(fight)


def _can_come_early(reaction: Move) -> bool:
    """It only ends something or gives its owner a condition, whatever the hit comes to cost."""
    compiled, effects = reaction.compiled, reaction.part.effects
    if compiled.is_always_offered or not all(test.is_known_before_the_hit for test in compiled.tests):
        return False
    if reaction.is_of_a_condition and any(part.trigger and part is not reaction.part for part in reaction.holder.parts):
        return False  # its other reactions have still to play
    return all(isinstance(each, End) or (isinstance(each, Give) and each.who == "self") for each in effects)


def _bears_only_on_rolls(end: Move) -> bool:
    """So that the hit which waits loses nothing when the condition ends."""
    parts = end.holder.parts
    kinds = [modifier.kind for part in parts for modifier in part.modifiers]
    only_rolls = all(kind is EVASION or kind.is_outgoing or kind.whose is Whose.ATTACK_ON_IT for kind in kinds)
    return only_rolls and all(part.kind == "passive" for part in parts)
