"""Small fights, solved here by hand from the manual's model, and sampled by the forecast."""

from collections import Counter
from itertools import product

import pytest

from woundmark import ASPECT, odds
from woundmark import DAGGERHEART as D

FIGHTS = 6_000
DIFFICULTY, EVASION = 12, 9
HIT = (21 - EVASION) / 20  # an adversary's chance, with +0
# A character's roll with +0: whether it hits, whether it is with Fear, and the chance of that.
ROLLS = Counter(
    (hope == fear or hope + fear >= DIFFICULTY, fear > hope) for hope, fear in product(range(1, 13), repeat=2)
)


def hero(hp=6, damage=1):
    return D.character("Ann", hp=hp, evasion=EVASION, thresholds="4/8", attack=f"{damage} phy", to_hit=0)


def foe(name="Foe", **sheet):
    return D.adversary(name, **{"hp": 4, "difficulty": DIFFICULTY, "attack": "1 phy", "to_hit": 0} | sheet)


def solved(hp, foe_hp, fear, *, blow, actions=1, budget=0, kept=0, felled=1):
    """The chance to win in spotlight turns. `blow` gives what the foe's hit costs, by the HP that it has left.

    The GM spends its `budget`, or all but `kept` Fear if that is more.
    """
    states, won = {(hp, foe_hp, fear, budget): 1.0}, 0.0
    while sum(states.values()) > 1e-7:
        later = Counter()
        for ((hp, foe_hp, fear, budget), chance), ((hit, with_fear), ways) in product(states.items(), ROLLS.items()):
            chance, left, fear = chance * ways / 144, foe_hp - hit * felled, min(12, fear + with_fear)
            if left <= 0:
                won += chance
                continue
            bought = min(actions - 1, fear, max(0, budget, fear - kept)) if with_fear or not hit else -1
            for lands in product((True, False), repeat=bought + 1):
                if (after := hp - sum(lands) * blow(left)) > 0:
                    share = HIT ** sum(lands) * (1 - HIT) ** lands.count(False)
                    later[after, left, fear - max(0, bought), max(0, budget - max(0, bought))] += chance * share
        states = later
    return won


def sampled(creatures, **options):
    found = odds.forecast(creatures, D, fights=FIGHTS, seed=1, **options)
    return pytest.approx(found.win, abs=1.6 * found.margin)


def test_relentless_takes_an_action_for_each_fear():
    found = sampled([hero(), foe(relentless=3)], gm="ruthless")
    assert found == solved(6, 4, 1, blow=lambda _: 1, actions=3)
    # Planted faults: an action too few, and a Fear too many at the start.
    assert found != solved(6, 4, 1, blow=lambda _: 1, actions=1)
    assert found != solved(6, 4, 2, blow=lambda _: 1, actions=3)


@pytest.mark.parametrize(("gm", "budget", "kept"), [("gentle", 0, 12), ("standard", 4, 8), ("ruthless", 0, 0)])
def test_each_style_spends_its_own_fear(gm, budget, kept):
    found = sampled([hero(8), foe(relentless=3)], gm=gm, fear=8)
    assert found == solved(8, 4, 8, blow=lambda _: 1, actions=3, budget=budget, kept=kept)
    assert found != solved(8, 4, 8, blow=lambda _: 1, actions=2, budget=2, kept=12)


def test_a_horde_weakens_at_half():
    found = sampled([hero(), foe(attack="8 phy", horde="1")], gm="gentle")
    assert found == solved(6, 4, 1, blow=lambda left: 3 if left > 2 else 1)
    assert found != solved(6, 4, 1, blow=lambda left: 3 if left > 1 else 1)


def test_a_pack_strikes_as_one_and_falls_to_overflow():
    mites = [foe(f"Mite {n}", hp=1, minion=3, attack="2 phy") for n in range(1, 7)]
    found = sampled([hero(5, damage=3), *mites], gm="gentle")

    def blow(left):
        return 1 + (2 * left >= 4) + (2 * left >= 8)

    assert found == solved(5, 6, 1, blow=blow, felled=2)
    assert found != solved(5, 6, 1, blow=blow, felled=1)
    assert found != solved(5, 6, 1, blow=lambda _: 1, felled=2)


def test_aspect_fights_in_rounds():
    """Each blow lands on 3 faces of 4 and ends the fight, so whoever is first wins 4 times in 5."""
    sheet = {"hp": 1, "evasion": 1, "attack": "1d4 slashing"}
    found = odds.forecast(
        [ASPECT.character("Kara", **sheet), ASPECT.adversary("Imp", **sheet)], ASPECT, fights=4_000, seed=1
    )
    assert found.turns == "rounds"
    assert found.win == pytest.approx(0.8, abs=1.6 * found.margin)
