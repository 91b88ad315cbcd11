"""The `aspect` game: its d4s and its options at 0 HP. Its numbers are in aspect.toml."""

from woundmark.dice import Dice, Pool
from woundmark.errors import BadInput
from woundmark.rules.engine import HP, Fight, Fighter, set_status
from woundmark.rules.games.blaze import blaze
from woundmark.rules.model.creature import Penalty
from woundmark.rules.table import DeathMove, Game, LastWords, add_penalty, say


def _risk(fight: Fight, fighter: Fighter, words: LastWords) -> None:
    [face] = fight.roller("death", True, "death move", fighter).faces(1, 4)
    say(fight, fighter, "die", die="d4", face=face)
    if face in (2, 3):
        set_status(fight, fighter, "dying", rounds=face)
    else:
        set_status(fight, fighter, "dead" if face == 1 else "stable")


def _survive(fight: Fight, fighter: Fighter, words: LastWords) -> None:
    if words.penalty is words.debility is None:
        raise BadInput("Surviving has a price. Name the lasting penalty, or a debility.", needs="penalty")
    HP.clear(fight, fighter, 1, fight.by_hand(fighter))
    add_penalty(fight, fighter, Penalty.of(words.penalty, words.debility))


class Aspect(Game):
    name = "aspect"
    data_file = __file__.removesuffix("py") + "toml"
    death_moves = {  # noqa: RUF012 - a ClassVar in Game
        "blaze": DeathMove(
            "Blaze of Glory",
            "One last action, with every die at its maximum. Then you die.",
            blaze,
            ("target", "using"),
        ),
        "risk": DeathMove("Risk It", "On a d4, 1 is death, 2 or 3 is dying, and 4 is stable.", _risk, dice="a d4"),
        "survive": DeathMove(
            "Survive",
            "Stand at 1 HP, with a lasting penalty.",
            _survive,
            ("penalty", "debility"),
            LastWords(penalty="a limp"),
            is_safe=True,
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
