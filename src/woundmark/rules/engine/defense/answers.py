"""What a waiting hit asks, whether the rules allow an answer, and the default one."""

from typing import Final

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.engine.compiled import events
from woundmark.rules.engine.compiled.move import Move
from woundmark.rules.engine.costs import least_spent, why_not_paid
from woundmark.rules.engine.defense.lookup import Defense, defense_against
from woundmark.rules.engine.defense.profile import Reserves
from woundmark.rules.engine.state.fight import Fight
from woundmark.rules.engine.state.use import Impact, IncomingHit
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.hits import Answer, Option, Question
from woundmark.rules.model.parts import Part
from woundmark.rules.model.values import Severity
from woundmark.text import counted, find, in_range, listed

_OF_BEING_HIT: Final = (
    events.IS_ATTACKED,
    events.IS_HIT,
    events.TAKES_DAMAGE,
    events.MARKS_HP,
    events.MARKS_A_SLOT,
    events.FALLS,
)


def question_of(fight: Fight, impact: Impact) -> Question:
    hit = impact.hit
    assert hit is not None
    defense = defense_against(impact)
    stages, reserves = defense.stages, defense.reserves(fight)
    chosen = chosen_before(defense, hit, reserves)
    damage = hit.damage
    if damage is None and not defense.always_rolls:
        damage = stages.reduce(hit.amount)
    severity = None if damage is None else stages.severity(damage)
    if hit.damage is not None and severity is not None:
        options = late_options(defense, severity, reserves, chosen)
    else:
        options = early_options(defense, hit.amount, reserves)
    features = tuple(dict.fromkeys([name for option in options for name in option.use]))
    most_slots = max([option.slots for option in options])
    if any(option.rolls for option in options):
        most_slots = max(most_slots, stages.most_slots(reserves, chosen))
    whole_hit = replace(hit.kind, amount=hit.amount)
    return Question(whole_hit, impact.use.id, damage, severity, tuple(options), most_slots, features)


def default_answer(fight: Fight, impact: Impact) -> Answer:
    """The default choice, as a player would say it. If it rolls a reduction, the slots are left for later."""
    hit = impact.hit
    assert hit is not None
    defense = defense_against(impact)
    stages, choices, reserves = defense.stages, defense.choices, defense.reserves(fight)
    earlier = chosen = chosen_before(defense, hit, reserves)
    damage = hit.damage
    if damage is None:
        chosen = choices.early_default(hit.amount, reserves)
        if stages.rolls(chosen):
            return Answer(None, stages.names(chosen & ~earlier))
        price = choices.price(chosen)
        reserves = replace(reserves, stress=reserves.stress - price.stress, hope=reserves.hope - price.hope)
        damage = stages.reduce(hit.amount, chosen)
    late = choices.late_default(stages.severity(damage), reserves, chosen)
    return Answer(late.slots, stages.names(late.chosen & ~late.settled.idle & ~earlier))


def early_options(defense: Defense, amount: int, reserves: Reserves) -> list[Option]:
    choices = defense.choices
    return choices.options({early: choices.prospect(amount, early) for early in choices.early}, reserves)


def late_options(defense: Defense, severity: Severity, reserves: Reserves, chosen: int) -> list[Option]:
    return defense.choices.options({chosen: ((severity, 0, 1),)}, reserves, chosen & defense.stages.early)


def chosen_before(defense: Defense, hit: IncomingHit, reserves: Reserves) -> int:
    """What was chosen when its reduction was rolled, less what has become unaffordable since."""
    if not hit.chosen:
        return 0
    chosen = sum([bit for bit, each in defense.stages.protections if each.is_choice and each.name in hit.chosen])
    late = chosen & defense.stages.late
    return chosen if defense.choices.is_affordable(late, reserves, hope_counts=False) else chosen & ~late


def check_answer(fight: Fight, defense: Defense, hit: IncomingHit, answer: Answer, chosen: int = 0) -> int:
    """Those `chosen`, with the protections that the answer adds, if the rules allow them and its slots."""
    paid = chosen & defense.stages.early
    for name in answer.use:
        bit = _named_protection(defense, hit, name, answer.blind)
        if bit & defense.stages.early & ~chosen and hit.damage is not None:
            raise NotAllowed(f"It is too late for {defense.move_of(bit).name}: this hit's reduction has been rolled.")
        chosen |= bit
    stress = 0
    for place, move in enumerate(defense.moves):
        if chosen & ~paid & (1 << place):
            if refusal := why_not_paid(move, least_spent(move), stress):
                raise NotAllowed(refusal)
            stress += move.cost.stress
    _check_slots(defense, defense.reserves(fight), answer.slots or 0, chosen)
    return chosen


def _check_slots(defense: Defense, reserves: Reserves, slots: int, chosen: int) -> None:
    target, stages = defense.target, defense.stages
    most = stages.most_slots(reserves, chosen)
    if slots <= most:
        in_range(slots, "The Armor Slots", 0, most)
        return
    if not target.slots_max:
        raise NotAllowed(f"{target.name} has no Armor Slots.")
    if stages.hit.direct:
        raise NotAllowed("Direct damage allows no Armor Slot.")
    if most == target.slots - stages.destroyed(reserves):
        raise NotAllowed(f"{target.name} has {counted(most, 'Armor Slot')} left to mark.")
    raise NotAllowed(f"{target.name} can mark at most {counted(most, 'Armor Slot')} on this hit.")


def _named_protection(defense: Defense, hit: IncomingHit, typed: str, blind: bool) -> int:
    """The bit of the defense of that name. It is 0 for a reaction, or if a roll has since left the defense useless."""
    target = defense.target
    holders: list[Ability | Condition] = [*target.creature.abilities, *target.conditions]
    holder = holders[find(typed, [each.name for each in holders], "feature here called")]
    name = holder.name
    if not any(part.kind == "defense" and part.reach.side != "allies" for part in holder.parts):
        if all(_plays_by_itself(part) for part in holder.parts):
            raise NotAllowed(f"{name} is not a choice on a hit: while it is on, it applies by itself.")
        hit.wanted += (_reaction_to_a_hit(defense, name),)
        return 0
    if name in target.off:
        raise NotAllowed(f"{target.name}'s {name} is switched off.")
    for bit, protection in defense.stages.protections:
        if protection.is_choice and protection.name == name:
            return bit
    for protection in defense.stages.profile.protections:
        if protection.is_choice and protection.name == name:
            raise NotAllowed(f"{name} works only against {listed(protection.types, 'or')} damage.")
    if any(aid.name == name and not aid.compiled.is_for_allies for aid in target.moveset.aids):
        raise NotAllowed(f"{name} is not an answer to a hit. Use it on its own, while the hit waits or right after.")
    if not blind:
        raise NotAllowed(f"{name} would do nothing against this hit.")
    return 0


def _plays_by_itself(part: Part) -> bool:
    return part.kind in ("passive", "stance") or (part.kind == "reaction" and not (part.price or part.optional))


def _reaction_to_a_hit(defense: Defense, name: str) -> Move:
    """It can be named with the answer, if nothing more need be said of it."""
    for event in _OF_BEING_HIT:
        for reaction in defense.target.moveset.own_reactions[event]:
            if reaction.name == name and not _needs_more_said(reaction):
                if refusal := why_not_paid(reaction):
                    raise NotAllowed(refusal)
                return reaction
    raise NotAllowed(f"{name} is not a choice on a hit. Use it on its own.")


def _needs_more_said(reaction: Move) -> bool:
    has_a_choice = reaction.part.takes_option or reaction.cost.is_variable or reaction.cost.die
    return has_a_choice or reaction.compiled.most_targets != 1 or reaction.compiled.is_for_allies
