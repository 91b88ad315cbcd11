from itertools import pairwise

import pytest

from woundmark import ASPECT, DAGGERHEART, BadInput, NotAllowed


def test_a_tier_has_its_benchmark():
    third = DAGGERHEART.benchmarks.of_tier(3)
    assert (third.to_hit, third.difficulty, third.major, third.severe) == (3, 17, 20, 32)
    assert third.damage_range == (16.5, 24.5)


def test_no_typical_number_falls_with_the_tier():
    for role in DAGGERHEART.benchmarks.roles:
        for lower, higher in pairwise(DAGGERHEART.benchmarks.of_role(role, tier) for tier in (1, 2, 3, 4)):
            for number, spread in higher.items():
                assert spread.lowest <= spread.typical <= spread.highest
                assert lower[number].typical <= spread.typical


def test_what_has_no_benchmarks_is_refused():
    with pytest.raises(BadInput, match="tiers 1 to 4"):
        DAGGERHEART.benchmarks.of_role("solo", 5)
    with pytest.raises(NotAllowed, match="no benchmarks"):
        ASPECT.benchmarks.of_tier(1)
