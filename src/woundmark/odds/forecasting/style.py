"""How freely a GM spends Fear."""

from typing import Final

from woundmark.odds.forecasting.setup import Setup
from woundmark.rules.engine import Fight

_USUAL_FEAR: Final = 4
_BOSS_FEAR: Final = 8
_ACTIONS_BOUGHT: Final = 2  # in one turn, by a GM who paces a fight


class Style:
    def __init__(self, name: str, setup: Setup) -> None:
        self.is_gentle = name == "gentle"
        self.is_ruthless = name == "ruthless"
        has_boss = any(each.is_fighting and each.role_name in ("solo", "leader") for each in setup.scene)
        self._least = _BOSS_FEAR if has_boss else _USUAL_FEAR
        self._fights_to_come = setup.fights_to_come

    def will_spend(self, fight: Fight, at_the_start: int, spent: int) -> int:
        """Of the Fear that it holds now."""
        if self.is_gentle:
            return 0
        kept = at_the_start
        if self.is_ruthless:  # all but the share of the fights to come
            kept = at_the_start * self._fights_to_come // (self._fights_to_come + 1)
        kept = min(kept, fight.most_fear - 1)  # with no room left, the next gain would be lost
        return min(fight.fear, max(0, self._least - spent, fight.fear - kept))

    def buys_another_action(self, fight: Fight, at_the_start: int, bought: int) -> bool:
        """After so many in this turn. A GM who paces a fight still lets no Fear pile up."""
        return self.is_ruthless or bought < _ACTIONS_BOUGHT or fight.fear > min(at_the_start, fight.most_fear - 2)
