"""Which dice a move rolls. It is played on a copy with loaded dice, so that the engine stays the only judge."""

from collections.abc import Callable

from msgspec.structs import replace

from woundmark.dice import Dice
from woundmark.rules.model.rolls import D20_ROLLS, NamedDice, NamedRoll

_CRITICAL, _SUCCESS, _FAILURE = range(3)
_ADVANTAGE_DIE = 6  # beside Hope and Fear


class LoadedDice(NamedDice):
    """They go one way, and note what they were rolled for."""

    typed = False
    is_empty = False

    def __init__(self, roll: int, reaction_roll: int, *, high: bool, pick: int = 1) -> None:
        self.rolls: dict[str, NamedRoll] = {}
        self._roll = roll
        self._reaction_roll = reaction_roll
        self._high = high
        self._pick = pick
        self._latest = roll  # how the latest d20, or Hope and Fear, went
        self._is_fear_die_next = False

    def expect(self, roll: NamedRoll) -> None:
        self._is_fear_die_next = False
        is_flat_damage = roll.dice is not None and not roll.dice.pools and roll.dice.bonus != 0
        if is_flat_damage:  # it has no faces, and whoever gives a total must count it in
            self.rolls.setdefault(roll.key, roll)

    def faces_for(self, roll: NamedRoll, count: int, sides: int) -> list[int]:
        so_far = self.rolls.get(roll.key, roll)
        self.rolls[roll.key] = replace(so_far, sides=so_far.sides + (sides,) * count)
        return [self._face(roll, sides)] * count

    def faces(self, count: int, sides: int) -> list[int]:
        return [1] * count

    def _face(self, roll: NamedRoll, sides: int) -> int:
        if roll.purpose == "pick":
            return min(self._pick, sides)
        if roll.purpose == "more damage dice" and roll.ability:  # a bonus that rolls on stops at the second
            return sides if len(self.rolls[roll.key].sides) == 1 else 1
        if roll.purpose == "more damage dice":  # neither explodes nor is rolled again
            return max(1, sides - 1)
        if roll.purpose in ("bonus to the roll", "help"):
            return self._added_face(sides, is_penalty=roll.dice is not None and roll.dice.max < 0)
        if roll.purpose not in D20_ROLLS:
            return sides if self._high else 1
        self._latest = self._reaction_roll if roll.purpose == "reaction roll" else self._roll
        if roll.is_duality:
            return self._duality_face(roll, sides)
        if self._latest == _SUCCESS:
            return max(1, (roll.critical_from or sides) - 1)
        return sides if self._latest == _CRITICAL else 1

    def _duality_face(self, roll: NamedRoll, sides: int) -> int:
        """Of the best roll that is no critical, the worst, or a critical that dice of any size can show."""
        advantage = max((each.advantage for each in roll.against), key=abs, default=0)
        if advantage and sides == _ADVANTAGE_DIE:
            return self._added_face(sides, is_penalty=advantage < 0)
        if self._latest == _CRITICAL:
            return min(sides, 2 if self._high else 1)
        hope, fear = (max(1, sides - 1), sides) if self._latest == _SUCCESS else (1, min(sides, 2))
        self._is_fear_die_next = not self._is_fear_die_next
        return hope if self._is_fear_die_next else fear

    def _added_face(self, sides: int, is_penalty: bool) -> int:
        """Whichever helps the latest roll to go the way that it should."""
        return sides if is_penalty == (self._latest == _FAILURE) else 1


def rehearse(play: Callable[[LoadedDice], object]) -> tuple[NamedRoll, ...]:
    """Every roll that it may make. It raises a refusal that only some dice would meet, too."""
    best = LoadedDice(_CRITICAL, _FAILURE, high=True)
    play(best)
    if not any(roll.sides for roll in best.rolls.values()):
        return tuple(best.rolls.values())
    success = LoadedDice(_SUCCESS, _SUCCESS, high=False)
    others = [success, LoadedDice(_FAILURE, _FAILURE, high=True)]
    if any(roll.purpose == "reaction roll" for roll in best.rolls.values()):  # a critical escapes it all
        others.append(LoadedDice(_CRITICAL, _CRITICAL, high=True))
    picks = max((max(roll.sides) for roll in best.rolls.values() if roll.purpose == "pick"), default=1)
    others += [LoadedDice(_CRITICAL, _FAILURE, high=True, pick=pick) for pick in range(2, picks + 1)]
    for dice in others:
        play(dice)
    if best.rolls.keys() - success.rolls.keys():  # only other faces can show whether those rolls vary
        others.append(LoadedDice(_CRITICAL, _FAILURE, high=False))
        play(others[-1])
    runs = [dice.rolls for dice in (best, *others)]
    rolls = [_merged([run[key] for run in runs if key in run], len(runs)) for key in _in_order(runs)]
    return tuple(roll for roll in rolls if roll.sides or not roll.varies)


def _in_order(runs: list[dict[str, NamedRoll]]) -> list[str]:
    """A roll that only some runs make goes after the one that it followed there."""
    keys: list[str] = []
    for run in runs:
        place = 0
        for key in run:
            if key not in keys:
                keys.insert(place, key)
            place = keys.index(key) + 1
    return keys


def _merged(seen: list[NamedRoll], runs: int) -> NamedRoll:
    """One roll, from each run that made it. What differs between them is for the real dice to decide."""
    roll = max(seen, key=lambda each: len(each.sides))
    varies = roll.purpose == "more damage dice" or any(each.sides != roll.sides for each in seen)
    if roll.dice and any(each.dice != roll.dice for each in seen):
        roll, varies = replace(roll, dice=Dice(roll.dice.pools)), True
    against = []
    for each in roll.against:
        difficulties = {other.difficulty for run in seen for other in run.against if other.target == each.target}
        against.append(each if len(difficulties) == 1 else replace(each, difficulty=None))
    return replace(roll, certain=len(seen) == runs, varies=varies, against=tuple(against))
