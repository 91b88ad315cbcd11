"""The `aspect` game: its d4s and its options at 0 HP. Its numbers are in aspect.toml."""

from typing import TYPE_CHECKING

from woundmark.dice import Dice, Pool, Roller
from woundmark.errors import BadInput
from woundmark.rules.creature import Creature, Penalty
from woundmark.rules.death import blaze, ended
from woundmark.rules.game import Death, DeathMove, Game, LastWords
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import clear, with_penalty, with_status

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


def _blaze(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    def maximum(damage: Dice, steps: list[Step]) -> int:
        steps.append(step("damage_roll", roll=f"{damage} at its maximum = {damage.max}"))
        return damage.max

    return blaze(rules, creature, words, maximum)


def _risk(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    [face] = dice.faces(1, 4)
    steps = [step("die", die="d4", face=face)]
    if face in (2, 3):
        return ended(with_status(creature, "dying", steps, rounds=face), steps)
    return ended(with_status(creature, "dead" if face == 1 else "stable", steps), steps)


def _survive(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    if words.penalty is words.debility is None:
        raise BadInput("Surviving has a price. Name the lasting penalty, or a debility.", needs="penalty")
    steps: list[Step] = []
    penalty = Penalty.of(words.penalty, words.debility)
    return ended(with_penalty(clear(creature, 1, "hp", steps), penalty, steps), steps)


class Aspect(Game):
    name = "aspect"
    data_file = __file__.removesuffix("py") + "toml"
    death_moves = {  # noqa: RUF012 - a ClassVar in Game
        "blaze": DeathMove(
            "Blaze of Glory",
            "One last action, with every die at its maximum. Then you die.",
            _blaze,
            ("target",),
        ),
        "risk": DeathMove("Risk It", "On a d4, 1 is death, 2 or 3 is dying, and 4 is stable.", _risk, dice="a d4"),
        "survive": DeathMove(
            "Survive",
            "Stand at 1 HP, with a lasting penalty.",
            _survive,
            ("penalty", "debility"),
            LastWords(penalty="a limp"),
        ),
    }

    def stress_overflow(self, boxes: int) -> int:
        return boxes

    def damage_dice(self, dice: Dice, advantage: int) -> Dice:
        """The largest pool of d4s is the Aspect's. It is rolled first, and never falls below one die."""
        pools = sorted(dice.pools, key=lambda pool: -pool.count if pool.sides == 4 and pool.sign > 0 else 0)
        if pools and pools[0].sides == 4 and pools[0].sign > 0:
            pools[0] = pools[0].resized(max(1, pools[0].count + advantage))
        elif advantage > 0:
            pools.insert(0, Pool(advantage, 4, advantage))
        return Dice(tuple(pools), dice.bonus)


GAME = Aspect()
