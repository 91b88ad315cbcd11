"""Conditions, countdowns, and the passing of time."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import BadInput, NotAllowed
from woundmark.rules import Overrule, Pick

EVENTS = {
    "healed": lambda table: table.do("heal", ["Ann"], 1),
    "acts": lambda table: table.attack("Ann", "Ogre", dice="1,2"),
    "hope": lambda table: table.check("Ann", dice="2,1"),
    "hit": lambda table: table.attack("Ogre", "Ann", dice="15,1"),
    "source severe": lambda table: table.hit("Ogre", "20"),
    "source falls": lambda table: table.do("mark", ["Ogre"], 12),
    "scene": lambda table: table.do("end_scene"),
    "rest": lambda table: table.do("rest", "short"),
}


@pytest.mark.parametrize("end", EVENTS)
def test_a_condition_ends_at_what_woundmark_sees(end):
    table = Table(hero("Ann"), foe("Ogre", f"Hex: attack, 1 phy, makes restrained until {end}"))
    table.use("Ogre", "hex", "Ann", dice="15")
    table.check("Ann", reaction=True, dice="2,1")
    table.attack("Ogre", "Ann", dice="1")
    table.hit("Ogre", "10")
    table.do("overrule", "Ann", Overrule(hp_left=11))
    assert table.conditions("Ann") == ["Restrained"]
    EVENTS[end](table)
    assert table.conditions("Ann") == []


def test_advantage_and_disadvantage_cancel():
    table = Table(hero("Ann"), foe("Ogre"))
    table.do("add_condition", ["Ann"], "vulnerable")
    table.do("add_condition", ["Ann"], "Vulnerable")
    table.do("mark", ["Ann"], 6, "stress")
    table.do("add_condition", ["Ann"], "hidden")
    table.attack("Ogre", "Ann", dice="2")
    table.check("Ann", dice="2,1")
    assert table.conditions("Ann") == ["Vulnerable", "Hidden"]
    table.hit("Ogre", "1", by="Ann")
    assert table.conditions("Ann") == ["Vulnerable"]


def test_a_condition_outlasts_the_action_that_gives_it():
    table = Table(
        hero("Ann", "Vanish: attack, 1 phy, becomes hidden always", 'Brace: becomes "Set" until acts'), foe("Ogre")
    )
    for _ in range(2):
        table.use("Ann", "vanish", "Ogre", dice="2,1")
        table.use("Ann", "brace")
        table.use("Ann", "brace")
        assert table.conditions("Ann") == ["Hidden", "Set"]


def test_a_barred_condition_is_refused_by_name():
    table = Table(hero("Ann", "Slippery: bars restrained"), foe("Ogre", "Net: makes restrained"))
    with pytest.raises(NotAllowed, match="Slippery"):
        table.do("add_condition", ["Ann"], "restrained")
    table.use("Ogre", "net", "Ann")
    assert (table.conditions("Ann"), "Slippery" in table.text) == ([], True)


def test_damage_that_goes_on():
    brand = 'Brand: makes "Branded" (when it rolls, self, 1d4+6 mag) until "it is washed off"'
    table = Table(hero("Ann", "Big: damage +9"), foe("Ogre", brand))
    table.use("Ogre", "brand", "Ann")
    assert "it is washed off" in table.text
    table.check("Ann", reaction=True, dice="2,1")
    table.check("Ann", dice="3,3,1")
    assert (table.marked("Ann"), "Ann's Branded takes effect" in table.text) == ([1], True)


def test_a_named_end_leaves_an_ability_of_that_name_alone():
    table = Table(hero("Ann", "Ward: reduce 1", 'Drop: ends "Ward"'))
    table.use("Ann", "drop")
    assert all(ability.on for ability in table["Ann"].abilities)


def test_a_conditions_offer_goes_with_it():
    table = Table(hero("Ann"), foe("Ogre"))
    table.do("add_condition", ["Ann"], "Leaky: when it rolls, all in close, 1 mag")
    table.check("Ann", dice="2,1")
    assert table.offers("Ann") == ["Leaky"]
    table.do("remove_condition", ["Ann"], "leaky")
    assert table.offers("Ann") == []


def test_an_abilitys_countdown():
    doom = "Doom: when it acts, once per scene, starts countdown 2 | when it ends its countdown, all in far, 8 mag"
    table = Table(hero("Ann"), hero("Bo"), foe("Ogre", doom))
    table.attack("Ogre", "Ann", dice="1")
    assert (table.countdowns, table.scene.countdowns[0].hidden, "spent" in table.text) == ({"Doom": 2}, True, False)
    table.check("Ann", "Bo", dice="2,1,2,1")
    table.attack("Ogre", "Ann", dice="1")
    table.check("Ann", dice="2,1")
    assert (table.countdowns, table.offers("Ogre"), table.marked("Ann")) == ({"Doom": 0}, ["Doom"], [0])
    table.use("Ogre", "doom", "party")
    assert (table.marked("Ann", "Bo"), table.offers("Ogre")) == ([2, 2], [])
    table.do("mark", ["Ogre"], 12)
    assert table.countdowns == {}


def test_a_loop_and_a_countdown_with_its_own_tick():
    rage = "Rage: starts loop 1d4 | when it marks hp, ticks 1 | when it ends its countdown, gain 1 fear"
    table = Table(hero("Ann"), foe("Ogre", rage))
    table.use("Ogre", "rage", dice="1")
    table.check("Ann", dice="2,1")
    assert table.countdowns == {"Rage": 1}
    table.hit("Ogre", "1", dice="3")
    assert (table.countdowns, table.offers("Ogre")) == ({"Rage": 3}, ["Rage"])


def test_the_roll_that_starts_a_countdown_does_not_tick_it():
    table = Table(hero("Ann", "Fuse: roll against 5, starts countdown 3"))
    table.use("Ann", "fuse", dice="5,4")
    assert table.countdowns == {"Fuse": 3}


def test_a_session_renews_and_rolls_kept_dice():
    table = Table(hero("Ann", "Luck: when it starts a session, keeps 2d4", "Wish: once per session, gains 1 hope"))
    table.use("Ann", "wish")
    table.do("rest", "long")
    with pytest.raises(NotAllowed, match="session"):
        table.use("Ann", "wish")
    table.do("new_session", dice="3,1")
    table.use("Ann", "wish")
    assert table["Ann"].abilities[1].kept == (3, 1)


def test_a_rest_stays_open_until_an_attack_a_hit_or_a_check():
    table = Table(hero("Ann", "Tonic: consumable, clears 1 hp"), hero("Bo"))
    table.do("mark", ["Ann"], 9)
    table.do("rest", "short", [Pick("Ann", "hp")], fear_die=1, dice="1")
    table.use("Ann", "tonic")
    table.do("rest_more", [Pick("Ann", "hp")], dice="2")
    assert (table.marked("Ann"), len(table["Ann"].abilities)) == ([3], 1)
    table.check("Ann")
    with pytest.raises(NotAllowed):
        table.do("rest_more", [Pick("Bo", "hp")])


@pytest.mark.parametrize(("name", "until", "meant"), [("vulnerabel", None, "vulnerable"), ("Soaked", "rset", "rest")])
def test_a_slip_is_not_taken_for_a_mere_reminder(name, until, meant):
    table = Table(hero("Ann"))
    with pytest.raises(BadInput, match=meant):
        table.do("add_condition", ["Ann"], name, until)
    table.do("add_condition", ["Ann"], f'"{name}"', until and f'"{until}"')
    assert table.conditions("Ann") == [name.title()]


def test_what_counts_as_a_condition_follows_its_tokens():
    burrs = (
        'Burrs: makes "Burr" (counts as restrained, if tokens >= 1 | counts as vulnerable, if tokens >= 2) with 1 token'
    )
    table = Table(hero("Ann"), foe("Ogre", burrs, "Yank: 1 phy, if target is restrained"))
    with pytest.raises(NotAllowed, match="Restrained"):
        table.use("Ogre", "yank", "Ann")
    table.use("Ogre", "burrs", "Ann")
    table.use("Ogre", "yank", "Ann")
    table.attack("Ogre", "Ann", dice="15,1")
    table.use("Ogre", "burrs", "Ann")
    table.attack("Ogre", "Ann", dice="1,15,1")
    assert table.marked("Ann") == [3]


def test_one_condition_can_count_as_another_unless_that_is_barred():
    dazed = 'Soft: counts as vulnerable, if it is "Dazed" | becomes "Dazed"'
    table = Table(hero("Ann"), foe("Ogre", dazed), foe("Golem", dazed, "Hard: bars vulnerable"))
    assert table.attack("Ann", "Ogre", dice="5,4").results[0].total == 9
    table.use("Ogre", "soft")
    table.use("Golem", "soft")
    assert table.attack("Ann", "Ogre", dice="5,4,2").results[0].total == 11
    assert table.attack("Ann", "Golem", dice="5,4").results[0].total == 9


@pytest.mark.parametrize(
    "clauses",
    ["bars hidden", "cannot act", "relentless 2", "agility +1", "needs 1 fear to act", "counts as vulnerable"],
)
def test_a_test_that_would_be_passed_over_is_refused(clauses):
    with pytest.raises(BadInput, match="condition"):
        foe("Ogre", f"Odd: {clauses}, if bloodied")


def test_a_countdown_that_the_table_starts_is_started_before_it_is_played():
    gale = "Gale: when told, starts loop 2 | when it ends its countdown, all in close, target marks 1 stress"
    table = Table(hero("Ann"), foe("Ogre", gale))
    table.use("Ogre", "gale")
    assert table.countdowns == {"Gale": 2}
    with pytest.raises(BadInput, match="target"):
        table.use("Ogre", "gale")
    table.use("Ogre", "gale", "Ann")
    assert table["Ann"].stress.marked == 1


def test_casting_a_ward_again_ends_only_that_caster_s():
    table = Table(hero("Ann", "Tava's Armor"), hero("Bo", "Tava's Armor"), hero("Cy"))
    table.use("Ann", "Tava", "Bo")
    table.use("Bo", "Tava", "Cy")
    assert [table.conditions(name) for name in ("Ann", "Bo", "Cy")] == [[], ["Bolstered"], ["Bolstered"]]
    table.use("Ann", "Tava")
    assert [table.conditions(name) for name in ("Ann", "Bo", "Cy")] == [["Bolstered"], [], ["Bolstered"]]
