"""Hope that would go to waste is spent on a Tag Team, on Help or on an Experience."""

from typing import Final

from woundmark.odds.forecasting.situation import Situation
from woundmark.odds.forecasting.tactics import Decision
from woundmark.rules.engine import Fighter

_EXPERIENCE: Final = 2  # what one adds
_HOPE_KEPT: Final = 3  # the price of a class's Hope feature
_WORTH_A_TAG_TEAM: Final = 3  # the HP that its target has left


def add_teamwork(situation: Situation, decision: Decision) -> None:
    """Not in rounds, and not for a character with no class, so that a small fight can be solved exactly."""
    hero = decision.action.move.owner
    if not (situation.by_spotlight and decision.action.rolls and situation.candidates(hero).has_class):
        return
    has_hope_to_spare = _spare_hope(situation, hero) > decision.hope
    if has_hope_to_spare and _calls_for_a_tag_team(decision):
        decision.partner = _best_partner(situation, hero, decision.targets[0])
    if decision.partner is not None:
        return
    decision.helper = _helper(situation, hero, decision.targets[0])
    if has_hope_to_spare:
        decision.experience = _EXPERIENCE


def _spare_hope(situation: Situation, hero: Fighter) -> int:
    return hero.hope - (_HOPE_KEPT if situation.is_last_fight else _HOPE_KEPT + 1)


def _calls_for_a_tag_team(decision: Decision) -> bool:
    action = decision.action
    is_one_blow = action.is_standard and len(decision.targets) == 1
    return is_one_blow and decision.targets[0].hp >= _WORTH_A_TAG_TEAM and not action.move.owner.creature.tag_teamed


def _best_partner(situation: Situation, hero: Fighter, foe: Fighter) -> Fighter | None:
    best: Fighter | None = None
    most_hp = 0.0
    for ally in situation.party:
        candidates = situation.candidates(ally)
        if ally is hero or not candidates.has_class or candidates.is_held or candidates.standard is None:
            continue
        hp = candidates.standard.worth(foe).hp
        if hp > most_hp:
            best, most_hp = ally, hp
    return best


def _helper(situation: Situation, hero: Fighter, foe: Fighter) -> Fighter | None:
    """Against a sturdy foe, an ally saves their first spare Hope towards a Tag Team."""
    for ally in situation.party:
        spare = _spare_hope(situation, ally)
        if ally is hero or spare <= 0:
            continue
        candidates = situation.candidates(ally)
        is_saving = spare == 1 and foe.hp > _WORTH_A_TAG_TEAM and not ally.creature.tag_teamed
        if candidates.has_class and not candidates.is_helpless and not is_saving:
            return ally
    return None
