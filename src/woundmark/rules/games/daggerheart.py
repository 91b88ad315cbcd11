"""The `daggerheart` game: its roll to hit and its death moves. Its numbers are in daggerheart.toml."""

from collections.abc import Sequence

from woundmark.errors import BadInput, NotAllowed
from woundmark.rules.engine import HP, STRESS, Fight, Fighter, set_status
from woundmark.rules.games.blaze import blaze
from woundmark.rules.model.hits import Check
from woundmark.rules.table import DeathMove, Game, LastWords, say, set_scars
from woundmark.text import in_range


def _avoid(fight: Fight, fighter: Fighter, words: LastWords) -> None:
    [face] = fight.roller("death", True, "death move", fighter).faces(1, 12)
    say(fight, fighter, "die", die="d12", face=face)
    if face <= (fighter.creature.level or fighter.creature.tier or 1):
        set_scars(fight, fighter, fighter.creature.scars + 1)
    retires = not fighter.hope_max
    set_status(fight, fighter, "retired" if retires else "unconscious")


def _risk(fight: Fight, fighter: Fighter, words: LastWords) -> None:
    wanted = in_range(words.to_stress or 0, "The share for Stress")
    hope, fear = fight.roller("death", True, "death move", fighter).faces(2, 12)
    say(fight, fighter, "die", die="Hope", face=hope)
    say(fight, fighter, "die", die="Fear", face=fear)
    if fear > hope:
        return set_status(fight, fighter, "dead")
    hp, stress = fighter.creature.hp.max, fighter.creature.stress.max - fighter.stress
    if hope > fear:
        # Ruling: HP gets at least 1, and whatever the player does not give to Stress.
        share = min(wanted, hope - 1, stress)
        if share < wanted and fight.dice.typed:
            raise NotAllowed(
                f"At most {share} of these {hope} points can go to Stress: HP gets at least 1, "
                f"and {fighter.name} has {stress} Stress marked."
            )
        hp = min(hp, hope - share)
        stress = min(stress, hope - hp)
    HP.clear(fight, fighter, hp, fight.by_hand(fighter))
    if stress:
        STRESS.clear(fight, fighter, stress, fight.by_hand(fighter))
    return None


def _spared(fight: Fight, fighter: Fighter, words: LastWords) -> None:
    if words.hp is None:
        raise BadInput("Say how many HP the card or item clears.", needs="hp")
    HP.clear(fight, fighter, in_range(words.hp, "HP", 1), fight.by_hand(fighter))


class Daggerheart(Game):
    name = "daggerheart"
    data_file = __file__.removesuffix("py") + "toml"
    death_moves = {  # noqa: RUF012 - a ClassVar in Game
        "blaze": DeathMove(
            "Blaze of Glory", "One last action is a critical success. Then you die.", blaze, ("target", "using")
        ),
        "avoid": DeathMove("Avoid Death", "Fall unconscious, and risk a scar.", _avoid, dice="a d12", is_safe=True),
        "risk": DeathMove(
            "Risk It All",
            "If the Hope die is higher, clear its number in HP and Stress. Doubles clear all. Fear higher kills.",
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

    def read_hit_dice(self, faces: Sequence[int], duality: bool, advantage: int, modifier: int = 0) -> Check:
        if not duality:
            face = faces[0] if not advantage else max(faces) if advantage > 0 else min(faces)
            return Check(face + modifier, face == 20, False, False, tuple(faces))
        hope, fear = faces[0], faces[1]
        extra = 0 if not advantage else faces[2] if advantage > 0 else -faces[2]
        return Check(hope + fear + extra + modifier, hope == fear, hope >= fear, hope < fear, tuple(faces))


GAME = Daggerheart()
