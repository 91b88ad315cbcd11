"""What a class, a card, a weapon and a consumable bring to a sheet."""

import pytest

from tests.rules.table import Table, foe
from woundmark import DAGGERHEART as D
from woundmark import NotAllowed, Sheet


def names(creature):
    return [ability.name for ability in creature.abilities]


def test_a_class_a_subclass_and_an_ancestry_bring_their_features():
    plain = D.character("Oda", "rogue")
    full = D.character("Oda", "rogue", subclass="nightwalker", ancestry="orc")
    assert "Sneak Attack" in names(plain)
    assert (full.build.spellcast, sum(a.origin == "ancestry" for a in full.abilities)) == ("finesse", 2)
    assert names(D.edit(full, Sheet(features=["sneak attack"]))) == names(full)
    assert "Hex" in names(D.character("Ivy", "witch"))


def test_a_card_gives_each_spell_and_goes_into_the_vault_whole():
    table = Table(D.character("Mira", "wizard", spellcast="knowledge", features=["book of norai"]), foe("Ogre"))
    table.do("switch", "Mira", "book of norai", False)
    assert [a.on for a in table["Mira"].abilities if a.card] == [False, False]
    with pytest.raises(NotAllowed, match="switched off"):
        table.use("Mira", "fireball", "Ogre")


def test_a_named_weapon_follows_the_sheet_and_a_typed_attack_is_final():
    edge = "Edge: rolls +1, damage +level"
    named = D.character("Vek", "guardian", traits="strength +2", weapon="mace", features=[edge])
    typed = D.character("Tor", "guardian", attack="d8+1 phy", to_hit=2, features=[edge])
    table = Table(D.level_up(named).target, typed, foe("Ogre"))
    assert table.attack("Vek", "Ogre", dice="6,4,3,4").results[0].total == 13
    assert "Ogre takes 10" in table.text
    assert table.attack("Tor", "Ogre", dice="7,4,3").results[0].total == 13
    assert "Ogre takes 4" in table.text


def test_a_consumable_has_a_count():
    table = Table(D.character("Ann", "rogue", features=["minor health potion"] * 2))
    table.do("mark", ["Ann"], 5)
    for _ in range(2):
        table.use("Ann", "potion", dice="2")
    assert (table.marked("Ann"), "Minor Health Potion" in names(table["Ann"])) == ([1], False)
