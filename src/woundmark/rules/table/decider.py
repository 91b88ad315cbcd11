"""The table as the engine's decider: a choice waits for its player, and whatever needs eyes becomes an offer."""

from woundmark.errors import BadInput
from woundmark.rules.engine import Boost, Decider, Fight, Fighter, Impact, Move, Triggered, useful_options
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
        self._make(move.owner, Offer(move.name, move.place, target, cause.hp, is_compulsory, cause=entry))
        return []

    def considers(self, aid: Move, impact: Impact) -> bool:
        return True

    def offer_aid(self, fight: Fight, aid: Move, impact: Impact) -> Boost | None:
        """Which of its parts fits is settled when it is used."""
        self._make(aid.owner, Offer(aid.name, 0, impact.target.id, amends=True, cause=impact.use.id))
        return None

    def pick(self, move: Move, choice: Choice, option: str | None, target: Fighter) -> int:
        """An option is given by its number or its words. If only one would change anything, that is no question."""
        if option is not None and option.isdecimal():
            return numbered(option, len(choice.options))
        if option is not None:
            return find(option, option_lines(choice), f"option of {move.name} like")
        useful = useful_options(move, choice, target)
        if len(useful) == 1:
            return useful[0]
        listed = "; ".join(f"{number}) {line}" for number, line in enumerate(option_lines(choice), 1))
        raise BadInput(f"{move.name} has options: {listed}. Say which.", needs="option")

    def acts(self, fight: Fight, actor: Fighter) -> None:
        offers.lapse_for_acting(fight, actor)

    def _make(self, owner: Fighter, offer: Offer) -> None:
        offers.add(owner, offer)
        self.offers_made.append((owner, offer))


def option_lines(choice: Choice) -> list[str]:
    from woundmark.rules.notation import print_effect  # a plain hit starts faster without the notation

    return [", ".join(print_effect(effect) for effect in option) for option in choice.options]
