"""What the games share at 0 HP: making a death move, dying by the round, and being stabilized."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from woundmark.dice import Dice, RandomDice, Roller
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.attacking import attack_of, prepared
from woundmark.rules.creature import Creature, Outcome
from woundmark.rules.game import Death, LastWords
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import with_status
from woundmark.text import exactly

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


def death_move(
    rules: "Ruleset",
    creature: Creature,
    move: str,
    words: LastWords | None = None,
    *,
    dice: Roller | None = None,
) -> Death:
    moves, words = rules.mechanics.death_moves, words or LastWords()
    chosen = moves[exactly(move, moves, f"{rules.game} death move")]
    for name, value in asdict(words).items():
        if value is not None and name not in chosen.parameters:
            raise BadInput(f"{chosen.title} takes no {name.replace('_', '-')}. Leave that out.")
    if creature.status != "death-move":
        raise NotAllowed(f"{creature.name} has no death move to make, being {creature.status}.")
    death = chosen.make(rules, creature, words, dice or RandomDice())
    steps = (step("death_move", move=chosen.title), *death.outcome.steps)
    return replace(death, outcome=replace(death.outcome, steps=steps))


def stabilize(creature: Creature) -> Outcome:
    if creature.status != "dying":
        raise NotAllowed(f"Only the dying can be stabilized, and {creature.name} is {creature.status}.")
    steps: list[Step] = []
    return Outcome(with_status(creature, "stable", steps), tuple(steps))


def end_round(creature: Creature) -> Outcome:
    """Ruling: the dying lose a round now, and die if it was their last."""
    if creature.rounds_left is None:
        return Outcome(creature)
    rounds, steps = creature.rounds_left - 1, list[Step]()
    return Outcome(with_status(creature, "dying" if rounds else "dead", steps, rounds or None), tuple(steps))


def blaze(rules: "Ruleset", creature: Creature, words: LastWords, best: Callable[[Dice, list[Step]], int]) -> Death:
    """One last action, whose damage the game works out with `best` if it has a target. Then death."""
    steps: list[Step] = []
    blow = None
    if words.target is not None:
        damage, hit = prepared(rules, attack_of(rules, creature))
        blow = replace(hit, amount=max(0, best(damage, steps)))
    return Death(Outcome(with_status(creature, "dead", steps), tuple(steps)), blow)


def ended(creature: Creature, steps: list[Step]) -> Death:
    return Death(Outcome(creature, tuple(steps)))
