import pytest

from woundmark import ASPECT, DAGGERHEART, BadInput, WoundmarkError
from woundmark.odds import stock_party


@pytest.mark.parametrize("level", range(1, 11))
def test_each_has_the_cards_and_gear_of_its_level(level):
    tier = DAGGERHEART.tier_at(level)
    for each in stock_party(DAGGERHEART, 8, level):
        cards = {ability.card or ability.name: ability.domain for ability in each.abilities if ability.domain}
        assert len(cards) == min(5, level + 1), each.name
        assert len(set(cards.values())) <= 2, each.name
        assert each.build.armor.tier == DAGGERHEART.book.weapons[each.build.weapon.lower()].tier == tier
        assert each.level == level and each.hp.marked == 0


def test_advancements_show_on_the_sheet():
    [novice], [veteran] = stock_party(DAGGERHEART, 1, 1), stock_party(DAGGERHEART, 1, 10)
    assert (veteran.hp.max - novice.hp.max, veteran.stress.max - novice.stress.max) == (3, 3)
    assert DAGGERHEART.proficiency(veteran) == 6
    assert "Undaunted" in [ability.name for ability in veteran.abilities]


def test_a_party_is_the_same_each_time():
    party = stock_party(DAGGERHEART)
    assert [each.name for each in party] == ["Defender", "Striker", "Caster", "Healer"]
    assert party == stock_party(DAGGERHEART)


def test_a_game_with_no_levels_has_one_too():
    assert len(stock_party(ASPECT, 8)) == 8
    with pytest.raises(BadInput, match="no levels"):
        stock_party(ASPECT, 4, 3)


@pytest.mark.parametrize(("size", "level"), [(0, 1), (9, 1), (4, 0), (4, 11)])
def test_a_party_out_of_range_is_refused(size, level):
    with pytest.raises(WoundmarkError):
        stock_party(DAGGERHEART, size, level)
