"""How the tactics' decisions are carried out. A sampled fight plays them straight on the engine."""

from typing import Final

from mypy_extensions import mypyc_attr

from woundmark.odds.forecasting.candidates import Candidate
from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.tactics import Decision
from woundmark.rules.engine import (
    Boost,
    Declaration,
    Fighter,
    MoveUse,
    change_fear,
    end_condition,
    perform,
    play_reactions,
)

_FOR_HALF: Final = Declaration()
_FOR_HALF.half = True


@mypyc_attr(allow_interpreted_subclasses=True)
class Performer:
    """A story's performer does each of these as a command at the table instead."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation

    def act(self, decision: Decision, boosts: list[Candidate], half: bool) -> bool:
        """Play an action and all that follows. True unless it was a roll that missed, or came with Fear."""
        fight, action = self.situation.fight, decision.action
        use = MoveUse(fight, action.move, action.spent_now)
        use.boosts = tuple([Boost(boost.move, boost.spent_now) for boost in boosts])
        use.group = decision.group
        if half:
            use.declaration = _FOR_HALF
        check = perform(fight, use, decision.targets)[0].check
        play_reactions(fight)
        return check is None or not action.rolls or (use.hits > 0 and not check.fear)

    def spend_fear(self, fear: int, needed_by: Fighter | None = None) -> None:
        """For the spotlight, or because an adversary needs it to act at all."""
        change_fear(self.situation.fight, -fear)

    def prepare(self, foe: Fighter) -> None:
        """A slow adversary spends its spotlight getting ready."""

    def shake_off(self, fighter: Fighter, condition: str) -> None:
        end_condition(self.situation.fight, fighter, condition)
