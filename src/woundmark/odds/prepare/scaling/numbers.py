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
        factor = self._new.middle_damage / self._old.middle_damage
        if not old.pools:
            size = abs(old.bonus) and at_least_one(abs(old.bonus) * factor)
            return Dice((), size if old.bonus > 0 else -size)
        if any(pool.keep < pool.count or pool.sign < 0 for pool in old.pools):
            return old
        count = at_least_one(sum(pool.count for pool in old.pools) * self.new_tier / self.old_tier)
        return dice_averaging(average(str(old)) * factor, count, old.pools[0].sides)
