"""The table as the engine's decider: a choice waits for its player, and whatever needs eyes becomes an offer."""

from woundmark.errors import BadInput
from woundmark.rules.engine import Boost, Decider, Fight, Fighter, Impact, Move, Triggered, fits, useful_options
from woundmark.rules.model.creature import Offer
from woundmark.rules.model.parts import Choice
from woundmark.rules.table import offers
from woundmark.rules.table.names import numbered
from woundmark.text import find


class TableDecider(Decider):
    def __init__(self) -> None:
        self.offers_made: list[tuple[Fighter, Offer]] = []  # told last, so that they follow what caused them

    def asks(self, fighter: Fighter) -> bool:
        return not fighter.creature.auto

    def offer(self, fight: Fight, reaction: Triggered) -> list[Fighter]:
        move, cause = reaction.move, reaction.cause
        is_compulsory = not (move.part.optional or move.cost.has_price)
        target = reaction.other.id if reaction.other and move.compiled.most_targets == 1 else 0
        entry = cause.use.id or fight.id
        damage = cause.damage if "damage dealt" in move.part.reads else 0
        offer = Offer(move.name, move.place, target, cause.hp, is_compulsory, cause=entry, damage=damage)
        self._make(move.owner, offer)
        return []

    def considers(self, aid: Move, impact: Impact) -> bool:
        return True

    def offer_aid(self, fight: Fight, aid: Move, impact: Impact) -> Boost | None:
        """Which of its parts fits is settled when it is used.

        A reaction that played by itself cannot be amended, so its hit can be eased only while it waits.
        """
        use = impact.use
        if use.is_declared or not aid.compiled.revises:
            offer = Offer(aid.name, 0, impact.target.id, amends=True, cause=use.id, overtaken=not use.is_declared)
            self._make(aid.owner, offer)
        return None

    def pick(self, move: Move, choice: Choice, option: str | None, target: Fighter) -> int:
        """An option is given by its number or its words. If only one would change anything, that is no question."""
        if option is not None and option.isdecimal():
            return numbered(option, len(choice.options))
        if option is not None:
            lines = [line.partition(" (")[0] if " chooses (" in line else line for line in option_lines(choice)]
            return find(option, lines, f"option of {move.name} like")
        useful = useful_options(move, choice, target)
        if len(useful) == 1:
            return useful[0]
        listed = "; ".join(f"{number}) {line}" for number, line in enumerate(option_lines(choice), 1))
        raise BadInput(f"{move.name} has options: {listed}. Say which.", needs="option")

    def acts(self, fight: Fight, actor: Fighter) -> None:
        offers.lapse_for_acting(fight, actor)

    def rolled(self, fight: Fight, impacts: list[Impact]) -> None:
        """What waits for a roll to go this way is offered, if the roll can still be amended."""
        first = impacts[0]
        use = first.use
        is_mixed = any(impact.success != first.success for impact in impacts)
        if is_mixed or not use.is_declared:
            return
        for owner in fight.fighters:
            for move in owner.moveset.moves:
                if move.compiled.awaits_a_result and _could_revise(move, first):
                    self._make(owner, Offer(move.name, move.place, use.actor.id, amends=True, cause=use.id))

    def _make(self, owner: Fighter, offer: Offer) -> None:
        offers.add(owner, offer)
        self.offers_made.append((owner, offer))


def _could_revise(move: Move, roll: Impact) -> bool:
    """A boost is for its owner's roll or an ally's, and a defense for an enemy's."""
    owner, roller = move.owner, roll.use.actor
    if not owner.is_fighting or (owner.creature.is_secret and owner is not roller):
        return False
    if move.compiled.is_boost != (owner.adversary == roller.adversary):
        return False
    if move.compiled.is_boost and move.compiled.is_for_allies == (owner is roller):
        return False
    is_part_of_it = any(boost.move.owner is owner and boost.move.name == move.name for boost in roll.use.boosts)
    return not is_part_of_it and not move.compiled.dice_tests and fits(Boost(move), roll)


def option_lines(choice: Choice) -> list[str]:
    from woundmark.rules.notation import print_effect  # a plain hit starts faster without the notation

    return [", ".join(print_effect(effect) for effect in option) for option in choice.options]
