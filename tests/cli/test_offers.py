"""An offer is bound to its cause, and is shown only while it could be taken."""

import pytest

OGRE_HITS_ODA = "attack Ogre Oda --rolled 18 --damage 9"
HOUND_HITS_SELA = "attack Hound Sela --rolled 15 --damage 7"


@pytest.fixture
def table(cli):
    """Entries 1 to 6."""
    cli("add Oda --class rogue --armor leather", "add Sela --class seraph --armor chainmail", "add Mira --class wizard")
    cli(
        *(f'add {name} --adversary --hp 5 --difficulty 12 --attack "1d8 phy" --to-hit +1' for name in ("Ogre", "Hound"))
    )
    cli("hope Mira gain 4")
    return cli


def offers(cli, name):
    shown = [each["name"] for each in cli.json(f"show {name}")["offers"]]
    [listed] = [each["offers"] for each in cli.json("status")["creatures"] if each["name"] == name]
    assert shown == [each["name"] for each in listed]
    return shown


def waiting(cli):
    return [each["name"] for each in cli.json("status")["creatures"] if each["waiting"]]


@pytest.mark.parametrize(("named", "left"), [("Oda", "Sela"), ("Ogre", "Sela"), ("Sela", "Oda"), ("", "Oda")])
def test_a_reroll_is_of_the_hit_that_is_named(table, named, left):
    table(OGRE_HITS_ODA, HOUND_HITS_SELA, f'use Mira "not this" {named} --dice 1')
    assert waiting(table) == [left]
    table("undo")
    assert waiting(table) == ["Oda", "Sela"]


@pytest.mark.parametrize("order", [("Oda", "Sela"), ("Sela", "Oda")])
def test_two_waiting_hits_are_amended_in_either_order(table, order):
    table(OGRE_HITS_ODA, HOUND_HITS_SELA, *(f'use Mira "not this" {name} --dice 1' for name in order))
    assert (waiting(table), table.json("show Mira")["hope"]["left"]) == ([], 0)
    table("undo 9")
    assert (waiting(table), table.json("show Mira")["hope"]["left"]) == ([order[0]], 3)


def test_an_offer_is_taken_before_a_later_miss(table):
    table(OGRE_HITS_ODA, "attack Hound Sela --rolled 2", 'use Mira "not this" --dice 1')
    assert waiting(table) == []


def test_an_offer_on_a_hit_lasts_as_long_as_that_hit_waits(table):
    table(OGRE_HITS_ODA, 'check Mira --difficulty 10 --rolled "12 hope"')
    assert offers(table, "Mira") == ["Not This Time"]
    table("choose Oda --slots 0")
    assert offers(table, "Mira") == []
    assert "none that it could change" in table.refused('use Mira "not this" Oda')


def test_a_reroll_is_not_offered_twice_on_one_roll(table):
    table(OGRE_HITS_ODA, 'use Mira "not this" Oda --dice 19')
    assert (waiting(table), offers(table, "Mira")) == (["Oda"], [])


def test_taking_back_an_answer_brings_back_the_offers_on_its_hit(table):
    table(OGRE_HITS_ODA, "choose Oda --slots 0", 'check Sela --difficulty 10 --rolled "12 hope"', "undo 8")
    assert (waiting(table), offers(table, "Mira")) == (["Oda"], ["Not This Time"])


def test_an_offer_is_shown_only_while_it_can_be_paid_for(table):
    table(OGRE_HITS_ODA, "hope Mira spend 4")
    assert offers(table, "Mira") == []
    assert "Not This Time" not in table("status")
    table("hope Mira gain 1")
    assert offers(table, "Mira") == ["Not This Time"]


def test_a_defense_eases_the_hit_that_it_was_offered_on(table):
    table('feature Sela add "Ward: costs 1 stress, an ally, only magic, reduce all"')
    table("hit Oda 9 phy", "hit Oda 20 mag", "use Sela ward Oda", "choose Oda --slots 0")
    assert (waiting(table), table.json("show Oda")["hp"]["marked"]) == ([], 2)


@pytest.fixture
def feud(table):
    table("add Vera --class guardian --subclass vengeance")
    table("attack Ogre Vera --rolled 18 --damage 1", "attack Hound Vera --rolled 18 --damage 1")
    return table


def test_a_reaction_answers_its_latest_cause_alone(feud):
    feud("use Vera revenge")
    assert [feud.json(f"show {name}")["hp"]["marked"] for name in ("Ogre", "Hound")] == [0, 1]
    assert offers(feud, "Vera") == []


@pytest.mark.parametrize("change", ["mark Hound 5", "remove Hound", "bench Hound", "mark Vera 6 stress"])
def test_an_offer_that_could_not_be_taken_is_not_shown(feud, change):
    feud(change)
    assert offers(feud, "Vera") == []
    feud.refused("use Vera revenge")


def test_the_cause_of_an_offer_that_was_taken_is_not_undone_alone(feud):
    feud("use Vera revenge Hound")
    assert "offer" in feud.refused("undo 9")


def test_an_undo_leaves_a_loop_as_if_the_entry_had_never_been(table):
    table(
        'feature Ogre add "Breath: when it acts, once per scene, starts loop 1d6 | when it ends its countdown, 2 mag"'
    )
    check = 'check Oda --difficulty 10 --rolled "12 hope"'
    table("attack Ogre Oda --rolled 1 --dice 2", check, f"{check} --dice 5", "undo 9")
    assert ([each["left"] for each in table.json("status")["countdowns"]], offers(table, "Ogre")) == ([1], [])


def test_each_option_of_one_trigger_is_shown_and_bought_once(cli):
    cli(
        'add Ann --class guardian --level 5 --card "champion\'s edge" --weapon longsword --armor chainmail',
        "add Wall --adversary --hp 20 --thresholds 10/20 --difficulty 10",
        "mark ann 2",
    )
    said = cli("attack ann wall --rolled critical --damage 12")
    assert all(f"--option {number}" in said for number in (1, 2, 3))
    assert "Ann clears 1 HP" in cli("use ann champion")
    assert "has been taken" in cli.refused("use ann champion --option 1")
    assert "Wall marks 1 HP" in cli("use ann champion")  # no slot is marked
