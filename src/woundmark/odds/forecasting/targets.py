"""Whom a move could usefully be aimed at, and whom it then catches."""

from woundmark.odds.forecasting.candidates import Candidate
from woundmark.odds.forecasting.positions import Area
from woundmark.odds.forecasting.situation import Situation
from woundmark.rules.engine import Fighter
from woundmark.rules.table import unmet_test, why_not_for


def fitting_targets(situation: Situation, action: Candidate) -> list[Fighter]:
    """One that takes no target gives its owner."""
    actor = action.move.owner
    side = situation.party_side if actor.adversary == action.harms else situation.foes
    if action.cannot_close_in:
        side = [enemy for enemy in side if situation.engagements.are_engaged(actor, enemy)]
    if action.fits_any_enemy:
        return side
    if _would_repeat(situation, action):
        return []
    if action.needs_an_ally:
        side = [each for each in side if situation.would_be_seen(action, "", each)]
    elif not situation.would_be_seen(action, "", None):
        return []
    if not action.aims:
        return [actor] if _suits(situation, action, actor) else []
    return [each for each in side if why_not_for(action.move, each) is None and _suits(situation, action, each)]


def aim(situation: Situation, action: Candidate, fitting: list[Fighter]) -> list[Fighter]:
    """As the GM aims. An area that is easier to stay out of from afar goes where the melee is."""
    likely = fitting
    if action.area.most != 1 and action.area.chance_from_afar < action.area.chance_in_melee:
        in_melee = [each for each in fitting if not situation.stands_back(each)]
        if in_melee:
            likely = in_melee
    first = likely[0]
    if situation.aims_at_random and len(likely) > 1:
        first = likely[int(situation.random() * len(likely))]
    elif situation.aims_at_weakest:
        first = weakest_of(likely)
    return caught(situation, action.area, first, fitting)


def caught(situation: Situation, area: Area, first: Fighter, fitting: list[Fighter]) -> list[Fighter]:
    """The one that it is aimed at, and those after it in the scene who turn out to be in its area."""
    targets = [first]
    if area.most == 1:
        return targets
    start = fitting.index(first)
    for step in range(1, len(fitting)):
        other = fitting[(start + step) % len(fitting)]
        chance = area.chance_from_afar if situation.stands_back(other) else area.chance_in_melee
        if chance >= 1 or situation.random() < chance:
            targets.append(other)
        if len(targets) == area.most:
            break
    return targets


def weakest_of(fighters: list[Fighter]) -> Fighter:
    """Whoever has the fewest HP left, and the first of equals. A companion has none to lose."""
    weakest = fighters[0]
    for fighter in fighters:
        if not fighter.is_companion and (fighter.hp < weakest.hp or weakest.is_companion):
            weakest = fighter
    return weakest


def is_sure_to_fall(situation: Situation, foe: Fighter) -> bool:
    """To any hit. More damage on a Minion fells more of them."""
    return foe.hp == 1 and not situation.candidates(foe).is_minion


def _would_repeat(situation: Situation, action: Candidate) -> bool:
    """Its countdown runs, its owner has one of its forms, or what it summons is standing or came for nothing."""
    fight, actor = situation.fight, action.move.owner
    if action.summons and action.move.cost.is_free and situation.times_used(action):
        return True
    if action.starts and any(each.name == action.move.name and each.owner == actor.id for each in fight.countdowns):
        return True
    for form in action.forms:
        if actor.is_in(form):
            return True
    for name in action.summons:
        kind = fight.from_library(name).kind_name
        if any(foe.kind_name == kind for foe in situation.foes):
            return True
    return False


def _suits(situation: Situation, action: Candidate, target: Fighter) -> bool:
    actor = action.move.owner
    if unmet_test(situation.fight, action.move, target if action.aims else None) is not None:
        return False
    if action.gives and all((actor if to_self else target).is_in(name) for to_self, name in action.gives):
        return False
    return not action.clears or action.heals_every_ally or action.has_something_to_clear(target)
