"""How the tactics' decisions are carried out. A sampled fight plays them straight on the engine."""

from mypy_extensions import mypyc_attr

from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.tactics import Decision
from woundmark.rules.engine import (
    Boost,
    Declaration,
    Fighter,
    Impact,
    MoveUse,
    change_fear,
    end_condition,
    perform,
    play_reactions,
)
from woundmark.rules.table import pay_for_experiences, pay_for_help, start_tag_team


def keeps_the_spotlight(decision: Decision, impacts: list[Impact]) -> bool:
    """Unless it was a roll that missed everyone, or came with Fear."""
    if not (decision.action.rolls and impacts):
        return True
    check = impacts[0].check
    return check is None or (impacts[0].use.hits > 0 and not check.fear)


@mypyc_attr(allow_interpreted_subclasses=True)
class Performer:
    """A story's performer does each of these as a command at the table instead."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    def act(self, decision: Decision) -> bool:
        """Play an action and all that follows, and say whether its side keeps the spotlight."""
        fight, action = self.situation.fight, decision.action
        use = MoveUse(fight, action.move, action.spent_now)
        if decision.boosts:
            use.boosts = tuple([Boost(boost.move, boost.spent_now) for boost in decision.boosts])
        use.group = decision.group
        if decision.half or decision.helper is not None or decision.experience:
            use.declaration = Declaration()
            use.declaration.half, use.declaration.bonus = decision.half, decision.experience
        if decision.helper is not None:
            use.declaration.helpers = (decision.helper,)
            pay_for_help(fight, decision.helper, use.actor)
        if decision.experience:
            pay_for_experiences(fight, use.actor, 1)
        if decision.partner is not None:
            assert decision.partner.moveset.standard is not None
            use.partner = MoveUse(fight, decision.partner.moveset.standard)
            start_tag_team(fight, use.actor, use.partner, decision.targets[0])
        impacts = perform(fight, use, decision.targets)
        play_reactions(fight)
        return keeps_the_spotlight(decision, impacts)

    def spend_fear(self, fear: int, needed_by: Fighter | None = None, to_end: str = "") -> None:
        """For the spotlight, because an adversary needs it to act at all, or to end a spell."""
        change_fear(self.situation.fight, -fear)

    def prepare(self, foe: Fighter) -> None:
        """A slow adversary spends its spotlight getting ready."""

    def shake_off(self, fighter: Fighter, condition: str, takes_its_action: bool = False) -> None:
        end_condition(self.situation.fight, fighter, condition)
