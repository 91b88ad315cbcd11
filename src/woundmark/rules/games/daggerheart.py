"""The `daggerheart` game: its roll to hit and its death moves. Its numbers are in daggerheart.toml."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from woundmark.dice import Dice, Roller, roll
from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.attacking import critical_bonus
from woundmark.rules.creature import Creature
from woundmark.rules.death import blaze, ended
from woundmark.rules.game import Check, Death, DeathMove, Game, LastWords
from woundmark.rules.steps import Step, step
from woundmark.rules.tracks import clear, with_scars, with_status
from woundmark.text import in_range

if TYPE_CHECKING:
    from woundmark.rules.ruleset import Ruleset


def _blaze(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    def critical(damage: Dice, steps: list[Step]) -> int:
        rolled, bonus = roll(damage, dice), critical_bonus(damage)
        steps.append(step("damage_roll", roll=str(rolled)))
        steps.append(step("critical_bonus", bonus=bonus, damage=rolled.total + bonus))
        return rolled.total + bonus

    return blaze(rules, creature, words, critical)


def _avoid(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    [face] = dice.faces(1, 12)
    steps = [step("die", die="d12", face=face)]
    if face <= (creature.level or creature.tier or 1):
        creature = with_scars(rules, creature, creature.scars + 1)
        steps.append(step("scar", scars=creature.scars))
    retires = creature.scars >= rules.characters.hope_slots
    return ended(with_status(creature, "retired" if retires else "unconscious", steps), steps)


def _risk(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    wanted = in_range(words.to_stress or 0, "The share for Stress")
    hope, fear = dice.faces(2, 12)
    steps = [step("die", die="Hope", face=hope), step("die", die="Fear", face=fear)]
    if fear > hope:
        return ended(with_status(creature, "dead", steps), steps)
    hp, stress = creature.hp.marked, creature.stress.marked
    if hope > fear:
        # Ruling: HP gets at least 1, and whatever the player does not give to Stress.
        share = min(wanted, hope - 1, stress)
        if share < wanted and dice.typed:
            raise NotAllowed(
                f"At most {share} of these {hope} points can go to Stress: HP gets at least 1, "
                f"and {creature.name} has {stress} Stress marked."
            )
        hp = min(hp, hope - share)
        stress = min(stress, hope - hp)
    creature = clear(creature, hp, "hp", steps)
    return ended(clear(creature, stress, "stress", steps) if stress else creature, steps)


def _spared(rules: "Ruleset", creature: Creature, words: LastWords, dice: Roller) -> Death:
    if words.hp is None:
        raise BadInput("Say how many HP the card or item clears.", needs="hp")
    steps: list[Step] = []
    return ended(clear(creature, in_range(words.hp, "HP", 1), "hp", steps), steps)


class Daggerheart(Game):
    name = "daggerheart"
    data_file = __file__.removesuffix("py") + "toml"
    death_moves = {  # noqa: RUF012 - a ClassVar in Game
        "blaze": DeathMove(
            "Blaze of Glory", "One last action is a critical success. Then you die.", _blaze, ("target",)
        ),
        "avoid": DeathMove("Avoid Death", "Fall unconscious, and risk a scar.", _avoid, dice="a d12"),
        "risk": DeathMove(
            "Risk It All",
            "Hope higher clears that many HP and Stress. Doubles clear all. Fear higher kills.",
            _risk,
            ("to_stress",),
            dice="Hope d12, Fear d12",
        ),
        "spared": DeathMove("Spared", "A card or an item replaces the move.", _spared, ("hp",), LastWords(hp=1)),
    }

    def stress_overflow(self, boxes: int) -> int:
        return 1

    def hit_dice(self, duality: bool, advantage: int) -> tuple[int, ...]:
        if duality:
            return (12, 12, 6) if advantage else (12, 12)
        return (20, 20) if advantage else (20,)

    def read_hit_dice(self, faces: Sequence[int], duality: bool, advantage: int) -> Check:
        if not duality:
            face = faces[0] if not advantage else max(faces) if advantage > 0 else min(faces)
            return Check(face, face == 20)
        hope, fear = faces[0], faces[1]
        extra = 0 if not advantage else faces[2] if advantage > 0 else -faces[2]
        return Check(hope + fear + extra, hope == fear, hope >= fear, hope < fear)

    def after_check(self, attacker: Creature, check: Check, steps: list[Step], after: list[Step]) -> Creature:
        if check.critical or check.hope or check.fear:
            steps.append(step("critical" if check.critical else "with_hope" if check.hope else "with_fear"))
        if check.hope and attacker.hope.marked:
            attacker = replace(attacker, hope=attacker.hope.clear(1))
            after += [
                step("hope_gained", hope=1),
                step("hope", left=attacker.hope.left, max=attacker.hope.max),
            ]
        if check.hope and check.critical and attacker.stress.marked:
            attacker = clear(attacker, 1, "stress", after)
        return attacker


GAME = Daggerheart()
