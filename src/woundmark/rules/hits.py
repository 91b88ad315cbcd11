"""Delivering hits to a creature, and the queue of those that wait."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark.dice import Roll, Roller, parse_damage, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.answers import Answer, Question, checked
from woundmark.rules.creature import Creature, Hit, Outcome, Waiting
from woundmark.rules.defense import Defense
from woundmark.rules.resolution import Resolution, arrival
from woundmark.rules.steps import step

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


def rolled_hit(rules: "Ruleset", amount: int | str, type: str | None, dice: Roller) -> tuple[Hit, Roll]:
    """The hit that someone typed: a number or dice, with the type after them or apart."""
    damage = parse_damage(f"{amount} {type or ''}")
    if damage.dice.max < 0:
        raise BadInput(f"Damage cannot be below 0, as {damage.dice} is. To give HP back, heal or undo.")
    rules.check_hit(hit := Hit(0, damage.type, damage.direct))
    rolled = roll(damage.dice, dice)
    return replace(hit, amount=max(0, rolled.total)), rolled


def resolve(
    rules: "Ruleset",
    hit: Hit,
    target: Creature,
    *,
    slots: int = 0,
    use: Sequence[str] = (),
    dice: Roller | None = None,
) -> Outcome:
    """Settle a hit now, with these Armor Slots and features, and no others that are a choice."""
    return deliver(rules, hit, target, Answer(slots, (use,) if isinstance(use, str) else tuple(use)), dice=dice)


def deliver(
    rules: "Ruleset",
    hit: Hit,
    target: Creature,
    answer: Answer | None = None,
    *,
    dice: Roller | None = None,
    id: int = 0,
) -> Outcome:
    """Apply a hit. With no answer, one that leaves a choice waits on the creature, as do those behind it."""
    check_answer(rules, hit, target, answer)
    queued = replace(target, waiting=(*target.waiting, Waiting(hit, id)))
    if target.waiting:
        return Outcome(queued, (*arrival(rules, hit), step("queued", ahead=len(target.waiting))), waits=True)
    return _advance(rules, queued, answer, dice)


def choose(rules: "Ruleset", target: Creature, answer: Answer, *, dice: Roller | None = None) -> Outcome:
    """Answer the oldest waiting hit, declining whatever the answer does not name."""
    if not target.waiting:
        raise NotAllowed(f"No hit waits on {target.name}.")
    return _advance(rules, target, answer, dice)


def settle_waiting(rules: "Ruleset", target: Creature, *, dice: Roller | None = None) -> list[Outcome]:
    """Settle waiting hits in order, up to the first that still leaves a choice."""
    for waiting in target.waiting if target.hp.left else ():
        try:
            Defense(rules, target, waiting.hit)
        except BadInput:
            raise NotAllowed(
                f"A hit with no type waits on {target.name}, and its type would then matter. Settle the hits first."
            ) from None
    outcomes = []
    while target.waiting:
        outcome = _advance(rules, target, None, dice)
        if outcome.target != target:
            outcomes.append(outcome)
        if outcome.waits:
            break
        target = outcome.target
    return outcomes


def question(rules: "Ruleset", target: Creature) -> Question | None:
    """The choice that the oldest waiting hit leaves, with the HP that each answer costs."""
    return Resolution(rules, target, None, None).question() if target.waiting and target.hp.left else None


def check_answer(rules: "Ruleset", hit: Hit, target: Creature, answer: Answer | None) -> None:
    """Refuse whatever is wrong however the dice fall, so that it can be refused before they are rolled."""
    if answer and target.waiting:
        raise NotAllowed(f"An earlier hit still waits on {target.name}. Answer that one first.")
    if target.hp.left or answer:
        checked(Defense(rules, target, hit), answer or Answer(), 0)
    else:
        rules.check_hit(hit)


def _advance(rules: "Ruleset", target: Creature, answer: Answer | None, dice: Roller | None) -> Outcome:
    if target.hp.left:
        return Resolution(rules, target, answer, dice).run()
    oldest, *later = target.waiting
    return Outcome(replace(target, waiting=tuple(later)), (*arrival(rules, oldest.hit), step("already_down")))
