"""What a waiting hit asks, and whether the rules allow an answer."""

from msgspec.structs import replace

from woundmark.errors import NotAllowed
from woundmark.rules.combat.fight import Fight, Moment
from woundmark.rules.combat.prices import least_spent, why_not
from woundmark.rules.combat.protection import Reserves
from woundmark.rules.combat.walls import Stand, stand_of
from woundmark.rules.model.ability import Ability, Condition
from woundmark.rules.model.hits import Answer, Option, Question
from woundmark.rules.model.parts import Part
from woundmark.rules.model.values import Severity
from woundmark.text import counted, find, in_range, listed

_OF_A_HIT = ("is attacked", "is hit", "takes damage", "marks hp", "marks a slot", "falls")


def question(fight: Fight, moment: Moment) -> Question:
    assert moment.hit
    stand = stand_of(fight, moment)
    defense, reserves, damage = stand.defense, stand.reserves(fight, moment.target), moment.damage
    chosen = chosen_before(stand, moment, reserves)
    if damage is None and not defense.rolls(0):
        damage = defense.reduce(moment.amount)
    severity = None if damage is None else defense.severity(damage)
    if moment.damage is not None and severity is not None:
        options = late_options(stand, severity, reserves, chosen)
    else:
        options = early_options(stand, moment.amount, reserves)
    features = tuple(dict.fromkeys(name for option in options for name in option.use))
    most = max(option.slots for option in options)
    if any(option.rolls for option in options):
        most = max(most, defense.most_slots(reserves, chosen))
    hit = replace(moment.hit, amount=moment.amount)
    return Question(hit, moment.deed.id, damage, severity, tuple(options), most, features)


def early_options(stand: Stand, amount: int, reserves: Reserves) -> list[Option]:
    choices = stand.choices
    return choices.options({early: choices.prospect(amount, early) for early in choices.early}, reserves)


def late_options(stand: Stand, severity: Severity, reserves: Reserves, chosen: int) -> list[Option]:
    return stand.choices.options({chosen: ((severity, 0, 1),)}, reserves, chosen & stand.defense.early)


def chosen_before(stand: Stand, moment: Moment, reserves: Reserves) -> int:
    """What was chosen when its reduction was rolled, less what has become unaffordable since."""
    chosen = sum(bit for bit, each in stand.defense.protections if each.is_choice and each.name in moment.chosen)
    late = chosen & stand.defense.late
    return chosen if stand.choices.affordable(late, reserves, hope_counts=False) else chosen & ~late


def checked(fight: Fight, stand: Stand, moment: Moment, answer: Answer, chosen: int = 0) -> int:
    """The protections that the answer adds to those `chosen`, if the rules allow them and its slots."""
    target, defense, paid = moment.target, stand.defense, chosen & stand.defense.early
    for name in answer.use:
        bit = _choice(fight, stand, moment, name, answer.blind)
        if bit & defense.early & ~chosen and moment.damage is not None:
            named = stand.powers[bit.bit_length() - 1].name
            raise NotAllowed(f"It is too late for {named}: this hit's reduction has been rolled.")
        chosen |= bit
    stress = 0
    for place, power in enumerate(stand.powers):
        if chosen & ~paid & 1 << place:
            if refusal := why_not(power, least_spent(power), stress):
                raise NotAllowed(refusal)
            stress += power.part.price.stress
    reserves = stand.reserves(fight, target)
    slots, most = answer.slots or 0, defense.most_slots(reserves, chosen)
    if slots <= most:
        in_range(slots, "The Armor Slots", 0, most)
    else:
        if not target.slots_max:
            raise NotAllowed(f"{target.name} has no Armor Slots.")
        if defense.hit.direct:
            raise NotAllowed("Direct damage allows no Armor Slot.")
        if most == target.slots - defense.destroyed(reserves):
            raise NotAllowed(f"{target.name} has {counted(most, 'Armor Slot')} left to mark.")
        raise NotAllowed(f"{target.name} can mark at most {counted(most, 'Armor Slot')} on this hit.")
    return chosen


def _is_automatic(part: Part) -> bool:
    return part.kind == "stance" or (part.kind == "reaction" and not (part.price or part.optional))


def _take_when_offered(moment: Moment, holder: Ability | Condition) -> None:
    """A reaction to the hit can be named with its answer, if nothing more need be said of it."""
    target = moment.target
    for power in target.kit.powers:
        part, trigger = power.part, power.part.trigger
        if power.name != holder.name or not trigger or trigger.happening not in _OF_A_HIT or trigger.subject != "it":
            continue
        if (
            part.takes_option
            or part.price.variable
            or part.price.die
            or part.reach.most != 1
            or part.reach.side == "allies"
        ):
            continue
        if refusal := why_not(power):
            raise NotAllowed(refusal)
        moment.wanted += (power,)
        return
    raise NotAllowed(f"{holder.name} is not a choice on a hit. Use it on its own.")


def _choice(fight: Fight, stand: Stand, moment: Moment, typed: str, blind: bool) -> int:
    """The bit of the defense of that name, or 0 if it was named before a roll that left it useless."""
    target = moment.target
    holders: list[Ability | Condition] = [*target.creature.abilities, *target.conditions]
    holder = holders[find(typed, [each.name for each in holders], "feature here called")]
    name, parts = holder.name, holder.parts
    defenses = [part for part in parts if part.kind == "defense" and part.reach.side != "allies"]
    if not defenses and any(part.kind != "passive" and not _is_automatic(part) for part in parts):
        _take_when_offered(moment, holder)
        return 0
    if not defenses:
        raise NotAllowed(f"{name} is not a choice on a hit: while it is on, it applies by itself.")
    if name in target.off:
        raise NotAllowed(f"{target.name}'s {name} is switched off.")
    for bit, protection in stand.defense.protections:
        if protection.is_choice and protection.name == name:
            return bit
    if unfit := [each for each in stand.defense.wall.protections if each.is_choice and each.name == name]:
        raise NotAllowed(f"{name} works only against {listed(unfit[0].types, 'or')} damage.")
    if not blind:
        raise NotAllowed(f"{name} would do nothing against this hit.")
    return 0
