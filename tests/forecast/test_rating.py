"""An adversary's worth, against a stock party of two."""

from itertools import count

import pytest

from woundmark import ASPECT, DAGGERHEART, NotAllowed, odds
from woundmark.odds.prepare.numbers import numbers_of
from woundmark.odds.prepare.rating.unusual import unusual
from woundmark.odds.prepare.rating.yardstick import Yardstick


def rated(role="standard", features=(), **options):
    foe = DAGGERHEART.adversary("Brute", role=role, tier=1, features=list(features))
    return odds.rate(foe, DAGGERHEART, **{"party_size": 2, "party_level": 1, "fights": 60, "seed": 1} | options)


def test_an_ordinary_foe_is_worth_what_it_costs():
    found = rated()
    assert (found.cost, found.worth, found.unusual) == (2, pytest.approx(2, abs=0.3), [])


def test_it_names_the_feature_that_carries_its_worth():
    found = rated(features=["Reek: when it acts, all in far, 9 direct mag", "Braced: stance, evasion +1"])
    assert found.worth - found.margin > 2 * found.cost
    assert found.features[0].name == next(iter(found.harm)) == "Reek"
    assert found.features[0].worth > found.features[0].margin


def test_with_no_time_no_feature_is_judged_and_the_margin_is_wide():
    found = rated(features=["Gloat: when it hits, gain 1 fear"], role="bruiser", fights=1_000, seconds=0)
    assert (found.features, found.fights) == ([], 30)
    assert found.margin > 0.3
    assert "Played, but not weighed: Gloat." in found.notes


@pytest.mark.parametrize("role", ["standard", "bruiser", "minion"])
def test_a_battle_point_is_the_same_foe_at_every_tier(role):
    first, third = (
        next(each for foes in Yardstick(DAGGERHEART, tier, 4).companies() for each in foes if each.role_name == role)
        for tier in (1, 3)
    )
    assert numbers_of(odds.scale(first, 3, DAGGERHEART).creature) == numbers_of(third)


def test_a_time_limit_cuts_every_line_up_short_alike(monkeypatch):
    ticks = count()
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 10_000)  # so time passes only as work is done
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0}, raising=False)
    found = rated(fights=100_000, seconds=0.3)
    assert 60 < found.fights < 1_000
    assert next(ticks) < 5_000


def test_only_numbers_far_from_the_tier_and_the_role_are_unusual():
    sheet = {"hp": 30, "stress": 4, "thresholds": "12/24", "difficulty": 5, "attack": "2d12+3 phy", "to_hit": 12}
    found = unusual(DAGGERHEART.adversary("Tyrant", role="solo", tier=2, **sheet), 2, DAGGERHEART.benchmarks)
    assert {each.name: each.direction for each in found} == {"hp": "high", "difficulty": "low", "to_hit": "high"}


def test_what_cannot_be_rated_is_refused(cli):
    cli('add Stray --library --adversary --hp 3 --attack "1d6 phy"', "add Ann --hp 5")
    assert "has no tier" in cli.refused("rate stray")
    assert "is no adversary" in cli.refused("rate ann")
    with pytest.raises(NotAllowed, match="no Battle Points"):
        odds.rate(ASPECT.adversary("Rat", hp=1, attack="1d4 slashing"), ASPECT)
