"""A creature's reactions to a hit that has settled, played by the engine in a fight that holds only those."""

from collections.abc import Sequence

from woundmark import limits
from woundmark.dice import RandomDice
from woundmark.rules.engine import (
    Decider,
    Fight,
    Fighter,
    Move,
    Reserves,
    Triggered,
    events,
    play_reactions,
    take_losses,
)
from woundmark.rules.model.ability import Ability
from woundmark.rules.model.creature import Creature
from woundmark.rules.model.game import Rules
from woundmark.rules.model.scene import Scene
from woundmark.rules.model.values import Track


class _TakesOffers(Decider):
    """Unless one is `declined`, lacks its Hope, or answers a fall that another has already undone."""

    declined: Sequence[Move] = ()

    def offer(self, fight: Fight, reaction: Triggered) -> list[Fighter]:
        move, owner = reaction.move, reaction.move.owner
        is_too_late = move.compiled.event == events.FALLS and owner.hp > 0
        if move in self.declined or move.cost.hope > owner.hope or is_too_late:
            return []
        return [owner]


class ReactionProbe:
    """Each ability is one reaction, and has the bit of its place in the `uses` of reserves."""

    def __init__(self, rules: Rules, reactions: Sequence[Ability]) -> None:
        room = Track(limits.NUMBER)
        creature = Creature("The defender", room, room, room, room, abilities=tuple(reactions), id=1)
        self._decider = _TakesOffers()
        self._fight = Fight(rules, Scene((creature,)), RandomDice(0), self._decider)
        self._fighter = self._fight.fighters[0]
        self._impact = self._fight.by_hand(self._fighter)

    def play(self, left: Reserves, marked: Reserves, destroyed: int, declined: Sequence[bool]) -> Reserves:
        """What is left in the end, when a hit has `marked` HP and slots, and `left` this before any reaction."""
        fighter, impact = self._fighter, self._impact
        moves = [move for move in fighter.moveset.moves if move is not fighter.moveset.standard]
        fighter.reset()
        fighter.hp, fighter.slots = left.hp + marked.hp, left.slots + marked.slots
        fighter.stress, fighter.hope = left.stress, left.hope
        fighter.used = {move.name: move.cost.uses for place, move in enumerate(moves) if not left.uses >> place & 1}
        self._decider.declined = [move for move, is_declined in zip(moves, declined, strict=True) if is_declined]

        impact.hp, impact.slots, impact.destroyed = marked.hp, marked.slots - destroyed, destroyed
        take_losses(self._fight, impact)
        play_reactions(self._fight)
        unused = sum([1 << place for place, move in enumerate(moves) if not fighter.used.get(move.name)])
        return Reserves(fighter.hp, fighter.slots, fighter.stress, fighter.hope, unused)
