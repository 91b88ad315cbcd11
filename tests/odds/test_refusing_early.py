"""Questions past the limits are refused before most of their work is done."""

import pytest

from woundmark import DAGGERHEART, Attack, OverLimit, odds


def defender(*features):
    numbers = {"hp": 12, "stress": 12, "armor_slots": 6, "thresholds": "15/35", "evasion": 10}
    return DAGGERHEART.character("Brak", features=features, **numbers)


@pytest.mark.parametrize("amount", ["1d8", "5"])
def test_a_dozen_defenses_to_choose_from(amount):
    many = defender(*(f"Ward {n}: costs 1 stress, reduce {amount}" for n in range(12)))
    with pytest.raises(OverLimit, match="too many ways"):
        odds.attacks_to_drop(Attack("4d12+10 phy", 3), many, DAGGERHEART)


def test_a_grid_whose_pace_would_pass_the_limit():
    with pytest.raises(OverLimit, match="too many states"):
        odds.grid([Attack("4d12+10 phy", 3)], [defender("Ward: costs 1 stress, reduce 3")] * 5_000, DAGGERHEART)
