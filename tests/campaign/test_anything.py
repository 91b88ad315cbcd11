import pytest

from tests.campaign.anything import evening
from woundmark import ASPECT, DAGGERHEART

BOTH = ["Spite: when it takes damage, costs 1 stress, makes restrained", "Hide: reduce 1d4"]
SLAM = "Slam: costs 1 fear, all in far, agility reaction, 1d10+3 phy, half on a success"
NUMBERS = {"hp": 6, "stress": 3, "evasion": 11, "thresholds": "7/14", "attack": "2d8 phy", "to_hit": 2}
FOES = {
    DAGGERHEART.game: [DAGGERHEART.adversary("Brute", features=[*BOTH, SLAM], **NUMBERS)],
    ASPECT.game: [ASPECT.adversary("Brute", features=BOTH, attack="4d4+6 fire")],
}


@pytest.mark.parametrize("rules", [DAGGERHEART, ASPECT], ids=FOES)
@pytest.mark.parametrize("seed", range(3))
def test_any_evening_keeps_the_invariants_and_undoes_to_the_start(rules, seed):
    assert evening(rules, FOES[rules.game], seed, 100).total() > 25
