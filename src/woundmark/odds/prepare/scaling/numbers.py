"""Each kind of number, moved from one tier to another so that it keeps its place beside the benchmarks."""

from math import ceil, floor

from woundmark.dice import Dice, parse
from woundmark.odds.prepare.numbers import usual, with_leeway
from woundmark.rules.model.benchmarks import Benchmarks, Number, at_least_one, average, dice_averaging


class TierChange:
    """`attack` is the average damage of the creature's standard attack."""

    def __init__(self, benchmarks: Benchmarks, role: str, old: int, new: int, attack: float | None = None) -> None:
        self.old_tier, self.new_tier = old, new
        self._benchmarks, self._role, self._attack = benchmarks, role, attack
        self._old, self._new = benchmarks.of_tier(old), benchmarks.of_tier(new)

    def difficulty(self, old: int) -> int:
        return max(1, old + self._new.difficulty - self._old.difficulty)

    def own_difficulty(self, old: int) -> int:
        return at_least_one(self._still_ordinary("difficulty", old, self.difficulty(old)))

    def to_hit(self, old: str) -> str:
        dice, was = parse(old), average(old)
        now = self._still_ordinary("to_hit", was, was + self._new.to_hit - self._old.to_hit)
        return str(Dice(dice.pools, dice.bonus + round(now - was)))

    def thresholds(self, major: int | None, severe: int | None) -> tuple[int | None, int | None]:
        new_major = major and self._in_proportion("major", major, self._old.major, self._new.major)
        new_severe = severe and self._in_proportion("severe", severe, self._old.severe, self._new.severe)
        if new_major and new_severe:
            new_severe = max(new_major, new_severe)
        return new_major, new_severe

    def hp(self, old: int) -> int:
        return self._in_proportion("hp", old, *self._trend("hp"))

    def stress(self, old: int) -> int:
        """One with no Stress stays so."""
        before, after = self._trend("stress")
        return old and at_least_one(self._still_ordinary("stress", old, old + after - before))

    def minion(self, old: int) -> int:
        """So that a blow fells as many as before."""
        dealt = self._benchmarks.party_damage
        return at_least_one(old * dealt[self.new_tier] / dealt[self.old_tier])

    def damage(self, old: Dice) -> Dice:
        """Dice that are dropped or subtracted stay as they are."""
        if not old.pools:
            size = abs(old.bonus) and at_least_one(self._average_damage(abs(old.bonus)))
            return Dice((), size if old.bonus > 0 else -size)
        if any(pool.keep < pool.count or pool.sign < 0 for pool in old.pools):
            return old
        count = at_least_one(sum(pool.count for pool in old.pools) * self.new_tier / self.old_tier)
        return dice_averaging(self._average_damage(average(str(old))), count, old.pools[0].sides)

    def _in_proportion(self, number: Number, old: int, before: float, after: float) -> int:
        return at_least_one(self._still_ordinary(number, old, old * after / before))

    def _trend(self, number: Number) -> tuple[float, float]:
        """At the two tiers, on the line that best fits its role's medians. Those jump about, being of so few foes."""
        typical = {tier: self._benchmarks.of_role(self._role, tier)[number].typical for tier in self._benchmarks.tiers}
        middle, mean = sum(typical) / len(typical), sum(typical.values()) / len(typical)
        rise = sum((tier - middle) * value for tier, value in typical.items())
        slope = rise / sum((tier - middle) ** 2 for tier in typical)
        return mean + slope * (self.old_tier - middle), mean + slope * (self.new_tier - middle)

    def _still_ordinary(self, number: Number, old: float, new: float) -> float:
        """What was not unusual stops short of becoming so, even when it is rounded to a whole number or to dice."""
        before, after = (usual(number, self._role, tier, self._benchmarks) for tier in (self.old_tier, self.new_tier))
        if before is None or after is None:
            return new
        (old_least, old_most), (least, most) = with_leeway(number, *before), with_leeway(number, *after)
        if not old_least <= old <= old_most:
            return new
        room = 0.5 if number == "damage" else 0
        return min(max(new, ceil(least + room)), floor(most - room))

    def _average_damage(self, old: float) -> float:
        new = self._beside_the_benchmark(old)
        return self._still_ordinary("damage", old, new) if old == self._attack else new

    def _beside_the_benchmark(self, old: float) -> float:
        """At the same place in the benchmark's range, or outside it in proportion to the nearer end."""
        (old_low, old_high), (new_low, new_high) = self._old.damage_range, self._new.damage_range
        if old < old_low:
            return old * new_low / old_low
        if old > old_high:
            return old * new_high / old_high
        return new_low + (new_high - new_low) * (old - old_low) / (old_high - old_low)
