"""What a waiting hit asks, and whether the rules allow an answer."""

from woundmark.errors import NotAllowed
from woundmark.rules.choices import Option
from woundmark.rules.creature import Hit, Waiting
from woundmark.rules.defense import Defense, Reserves
from woundmark.rules.featuring import check_price
from woundmark.rules.values import Severity, Value
from woundmark.text import counted, in_range, listed


class Answer(Value, frozen=True):
    """A player's choice. With no `slots`, they are still to be decided if a reduction is rolled."""

    slots: int | None = None
    use: tuple[str, ...] = ()
    blind: bool = False  # given before woundmark rolled, so a feature that proves useless is not an error


class Question(Value, frozen=True):
    """What a waiting hit asks. The first option is to decline."""

    hit: Hit
    id: int
    damage: int | None  # None while a reduction is still to be rolled
    severity: Severity | None
    options: tuple[Option, ...]
    most_slots: int
    features: tuple[str, ...]  # each that is worth offering


def checked(defense: Defense, answer: Answer, chosen: int, waiting: Waiting | None = None) -> int:
    """The features that the answer adds to those `chosen`, if the rules allow them and its slots."""
    target = defense.creature
    for place in map(target.find_feature, answer.use):
        feature, bit = target.features[place], 1 << place
        if not feature.is_choice:
            raise NotAllowed(f"{feature.name} is not a choice on a hit: while it is on, it applies by itself.")
        if not feature.on:
            raise NotAllowed(f"{target.name}'s {feature.name} is switched off.")
        if not bit & (defense.early | defense.late) and not feature.is_spent:
            raise NotAllowed(f"{feature.name} works only against {listed(feature.types, 'or')} damage.")
        if feature.reduces and waiting and waiting.damage is not None:
            raise NotAllowed(f"It is too late for {feature.name}: this hit's reduction has been rolled.")
        chosen |= bit
    paid = defense.early if waiting and waiting.damage is not None else 0
    check_price(target, [f for place, f in enumerate(target.features) if chosen & ~paid & 1 << place])
    reserves = Reserves.of(target)
    most = defense.most_slots(reserves, chosen)
    if in_range(answer.slots or 0, "The Armor Slots") > most:
        if not target.armor.max:
            raise NotAllowed(f"{target.name} has no Armor Slots.")
        if defense.hit.direct:
            raise NotAllowed("Direct damage allows no Armor Slot.")
        if most == reserves.slots - defense.destroyed(reserves):
            raise NotAllowed(f"{target.name} has {counted(most, 'Armor Slot')} left to mark.")
        raise NotAllowed(f"{target.name} can mark at most {counted(most, 'Armor Slot')} on this hit.")
    return chosen
