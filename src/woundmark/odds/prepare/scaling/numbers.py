"""Each kind of number, moved from one tier to another so that it keeps its place beside the benchmarks."""

from woundmark.dice import Dice, parse
from woundmark.rules.model.benchmarks import Benchmarks, at_least_one, average, dice_averaging


class TierChange:
    def __init__(self, benchmarks: Benchmarks, role: str, old: int, new: int) -> None:
        self.old_tier, self.new_tier = old, new
        self._old, self._new = benchmarks.of_tier(old), benchmarks.of_tier(new)
        self._old_role, self._new_role = benchmarks.of_role(role, old), benchmarks.of_role(role, new)
        self._minions = [benchmarks.of_role("minion", tier)["minion"].typical for tier in (old, new)]

    def difficulty(self, old: int) -> int:
        return max(1, old + self._new.difficulty - self._old.difficulty)

    def to_hit(self, old: str) -> str:
        dice = parse(old)
        return str(Dice(dice.pools, dice.bonus + self._new.to_hit - self._old.to_hit))

    def thresholds(self, major: int | None, severe: int | None) -> tuple[int | None, int | None]:
        new_major = major and at_least_one(major * self._new.major / self._old.major)
        new_severe = severe and at_least_one(severe * self._new.severe / self._old.severe)
        if new_major and new_severe:
            new_severe = max(new_major, new_severe)
        return new_major, new_severe

    def hp(self, old: int) -> int:
        return at_least_one(old * self._new_role["hp"].typical / self._old_role["hp"].typical)

    def stress(self, old: int) -> int:
        """One with no Stress stays so."""
        return old and at_least_one(old + self._new_role["stress"].typical - self._old_role["stress"].typical)

    def minion(self, old: int) -> int:
        return at_least_one(old * self._minions[1] / self._minions[0])

    def damage(self, old: Dice) -> Dice:
        """Dice that are dropped or subtracted stay as they are."""
        if not old.pools:
            size = abs(old.bonus) and at_least_one(self._average_damage(abs(old.bonus)))
            return Dice((), size if old.bonus > 0 else -size)
        if any(pool.keep < pool.count or pool.sign < 0 for pool in old.pools):
            return old
        count = at_least_one(sum(pool.count for pool in old.pools) * self.new_tier / self.old_tier)
        return dice_averaging(self._average_damage(average(str(old))), count, old.pools[0].sides)

    def _average_damage(self, old: float) -> float:
        """At the same place in the benchmark's range, or outside it in proportion to the nearer end."""
        (old_low, old_high), (new_low, new_high) = self._old.damage_range, self._new.damage_range
        if old < old_low:
            return old * new_low / old_low
        if old > old_high:
            return old * new_high / old_high
        return new_low + (new_high - new_low) * (old - old_low) / (old_high - old_low)
