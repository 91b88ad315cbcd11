"""With no weapon, in a Beastform, with a potion for an ally, and casting in a Tag Team."""

import pytest

from tests.rules.table import Table, foe, hero
from woundmark import DAGGERHEART, BadInput, NotAllowed

BOLT = "Bolt: costs 1 stress, once per rest, spell, d10 mag, makes restrained"


def druid():
    sheet = {"weapon": "shortstaff", "secondary": "small dagger", "features": ["Vicious Entangle", "Health Potion"]}
    return DAGGERHEART.character("Fen", "druid", subclass="warden of renewal", **sheet)


@pytest.mark.parametrize("traits", ["strength +2, finesse -1", "strength -1, finesse +2"])
def test_unarmed_is_proficiency_d4s_with_the_better_trait(traits):
    table = Table(DAGGERHEART.character("Ann", "bard", level=5, traits=traits), foe("Ogre"))
    [result] = table.attack("Ann", "Ogre", dice="7,4, 4,4,2").results
    assert (result.total, table.marked("Ogre"), table["Ann"].standard) == (13, [2], None)


def test_whoever_has_a_weapon_can_still_strike_unarmed_and_an_adversary_cannot():
    table = Table(hero("Ann"), DAGGERHEART.adversary("Wall", hp=5, difficulty=5))
    table.attack("Ann", "Wall", ability="unarmed", dice="7,4, 3")
    assert "1d4" in table.text
    with pytest.raises(NotAllowed, match="no attack"):
        table.attack("Wall", "Ann")


@pytest.mark.parametrize("ability", ["shortstaff", "small dagger", "entangle"])
def test_a_beastform_bars_weapons_and_domain_spells(ability):
    table = Table(druid(), foe("Ogre"))
    table.do("switch", "Fen", "pack predator", True)
    with pytest.raises(NotAllowed, match="Pack Predator form"):
        table.use("Fen", ability, "Ogre", rolled="15 hope", damage="3")
    table.attack("Fen", "Ogre", rolled="15 hope", damage="3")
    table.use("Fen", "potion")
    table.do("switch", "Fen", "pack predator", False)
    table.use("Fen", ability, "Ogre", rolled="15 hope", damage="3")
    assert table.marked("Ogre") == [2]


def test_a_potion_leaves_its_owners_sheet_and_works_on_the_ally():
    table = Table(hero("Ann", "Health Potion", "Major Stride Potion"), hero("Bo"), foe("Ogre"))
    table.do("mark", ["Ann", "Bo"], 4)
    with pytest.raises(NotAllowed, match="only to an ally"):
        table.use("Ann", "health", "Ogre")
    table.use("Ann", "health", "Bo", dice="2")
    table.use("Ann", "stride", "Bo")
    assert (table.marked("Ann", "Bo"), table.conditions("Ann"), table.conditions("Bo")) == (
        [4, 1],
        [],
        ["Major Stride"],
    )
    assert [ability.name for ability in table["Ann"].abilities] == ["Attack"]


@pytest.mark.parametrize("said", [{"dice": "2,3, 7,4, 4, 6"}, {"rolled": "14 hope", "damage": "10"}])
def test_a_partner_who_casts_rolls_and_pays_for_their_spell(said):
    table = Table(hero("Ann"), hero("Bo", BOLT, traits="knowledge +3", spellcast="knowledge"), foe("Ogre"))
    table.attack("Ann", "Ogre", tag_team="Bo", tag_team_with="bolt", **said)
    assert (table.marked("Ogre"), table.conditions("Ogre"), table["Bo"].stress.marked) == ([2], ["Restrained"], 1)
    with pytest.raises(NotAllowed, match="spent"):
        table.use("Bo", "bolt", "Ogre")


@pytest.mark.parametrize(
    ("ann", "bo", "said", "marked"),
    [
        ("rolls +0", "never misses", {"dice": "5,4, 1,2, 1, 1"}, 1),
        ("never misses", "rolls +0", {"dice": "1,2, 5,4, 1, 1"}, 1),
        ("rolls +0", "never misses", {"rolled": "5 hope", "damage": "2"}, 1),
        ("rolls +0", "halves evasion", {"dice": "7,5, 3,4, 1, 1"}, 1),
        ("halves evasion", "rolls +0", {"dice": "1,2, 5,4"}, 0),
    ],
)
def test_each_roll_of_a_tag_team_is_judged_on_its_own_terms(ann, bo, said, marked):
    table = Table(hero("Ann", f"Knack: {ann}"), hero("Bo", f"Knack: {bo}"), foe("Ogre"))
    table.attack("Ann", "Ogre", tag_team="Bo", **said)
    assert table.marked("Ogre") == [marked]


def test_a_starter_can_cast():
    table = Table(hero("Ann"), hero("Bo", BOLT, traits="knowledge +3", spellcast="knowledge"), foe("Ogre"))
    table.use("Bo", "bolt", "Ogre", tag_team="Ann", dice="2,3, 9,4, 6, 4")
    assert (table.marked("Ogre"), table.conditions("Ogre")) == ([2], ["Restrained"])
    with pytest.raises(BadInput):
        table.attack("Ann", "Ogre", tag_team_with="bolt")
