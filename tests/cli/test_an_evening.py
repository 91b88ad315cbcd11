"""What a GM met in an evening's play, each standing for its kind."""

import pytest

HIT = "--dice 17,8,8,8"


@pytest.fixture
def party(cli):
    """Entries 1 to 5."""
    cli(
        'add Vex --class assassin --subclass "executioners guild" --level 5 --armor leather --weapon dagger',
        'add Bruna --class brawler --subclass "martial artist" --level 5 --armor chainmail --feature "favored stance"',
        'add Mor --class warlock --subclass wrathful --level 5 --armor gambeson --card "Blighting Strike"'
        ' --card "Hideous Retribution"',
        'add Hazel --class witch --subclass hedge --level 5 --traits "knowledge +4" --armor leather',
        'add Stag --adversary --hp 20 --thresholds 19/36 --difficulty 12 --attack "3d8+3 phy" --to-hit +3',
    )
    return cli


def test_what_lasts_until_a_hit_counts_once_though_that_hit_waits(party):
    party('use mor blighting stag --rolled "20 hope" --damage 5')
    assert "Bruna takes 14" in party(f"attack stag bruna {HIT}")
    assert "Hazel takes 27" in party(f"attack stag hazel {HIT}")


def test_a_first_strike_that_waits_is_still_the_only_one(party):
    party('feature stag add "Mist: halve, costs 1 fear"')
    assert "First Strike" in party("attack vex stag --dice 11,12,4,4,4")
    assert "×2" not in party("attack vex stag --dice 11,12,4,4,4")


def test_a_dodge_until_hit_ends_though_the_hit_waits(party):
    party("add Oda --class rogue --armor leather", "hope oda gain 3", 'use oda "rogue\'s dodge"')
    assert "Evasion 14" in party(f"attack stag oda {HIT}")
    assert "Evasion 12" in party(f"attack stag oda {HIT}")


def test_what_avenges_an_ally_is_not_offered_for_its_owner(party):
    assert "Hideous" not in party(f"attack stag mor {HIT} --slots 0")
    assert "Mor may use Hideous Retribution" in party(f"attack stag bruna {HIT} --slots 0")


def test_an_undo_leaves_each_die_with_its_own_roll(party):
    party('feature vex add "Venom: damage +2d6"', "hope vex gain 3")
    party("attack vex stag --tag-team bruna --dice 10,3,2,9,1,1,1,6,6,2,2,2,3,3,3")
    told = party("undo 6")
    assert "Venom 12" not in told
    assert "Bruna's damage 3d8 [2, 2, 2] + 3d6 [3, 3, 3]" in party("log")


def test_a_total_is_final_and_says_what_it_should_hold(party):
    told = party('attack vex stag --rolled "20 hope" --bonus 2 --damage 20')
    assert "Stag takes 20" in told
    assert "should already count First Strike (×2)" in told
    assert "should already count the +2" in told
    party("use hazel hex stag", 'use mor blighting stag --rolled "20 hope" --damage 5')
    assert "count Hexed (-3) and Blighted (half)" in party("attack stag hazel --rolled 18 --damage 17")
    assert "is final" in party.refused("attack stag mor --rolled 18 --damage 17 --add 2")


def test_a_combo_rolls_on_until_a_die_is_lower(party):
    told = party("attack bruna stag --boost combo --dice 11,12,1,1,1,1,1,1,2,2,4,1")
    assert "Combo Strike 9 (4d4 [2, 2, 4, 1])" in told


def test_a_wrong_face_names_its_die(party):
    party("condition stag add vulnerable")
    assert "Face 3 of those given is for: the die for advantage" in party.refused("attack vex stag --dice 5,6,8,8,8")


def test_abilities_are_shown_with_their_owners_numbers(party):
    assert "3d8+3d6" in party("show bruna")
    assert "level" not in party("show mor").partition("Deadly Vengeance")[2].splitlines()[0]
    assert "Ambushing" not in party("moves vex marked") + party("show vex").partition("Marked for Death")[2][:400]
    party("use hazel hex stag")
    assert "a -3 penalty to your Difficulty and deal 3 less damage" in party("show stag")


def test_a_condition_is_told_with_every_end(party):
    assert "until the scene ends or they deal Severe damage" in party("use mor fury")


def test_one_answer_serves_for_an_area_hit(party):
    assert "choose party --slots 1" in party("hit party 20 mag")
    party("choose party --slots 1")
    assert [each["armor"]["marked"] for each in party.json("status")["creatures"][:4]] == [1, 1, 1, 1]
    assert "No hit waits" in party.refused("choose party")


def test_a_refusal_points_to_the_way(party):
    assert "Use Focus to get some" in party.refused("feature bruna on favored")
    assert "use Mor Favor" in party.refused("rest short --move mor:hp,favor")
    assert "Nothing has set off" in party.refused("use mor vengeance")


def test_a_rest_says_what_is_left_and_who_stays(party):
    party("use hazel talisman --spend 1", "mark stag 20")
    told = party("rest short")
    assert "uses Enchanted Talisman" not in told
    assert "use Mor Favor" in told
    assert "still in the scene: Stag" in told
