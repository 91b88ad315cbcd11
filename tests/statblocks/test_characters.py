"""One invented character, as each sort of tool writes it."""

import json
from contextlib import suppress
from pathlib import Path
from unittest.mock import ANY

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.statblocks.shapes import one, read, refusal
from woundmark import DAGGERHEART
from woundmark.errors import WoundmarkError
from woundmark.rules.sheets.presets import look_up
from woundmark.rules.sheets.readings import traits
from woundmark.statblocks import Reading, to_csv

BY_IDS = {
    "name": "Tamsin", "level": 2, "classId": "srd_2_0_class_rogue", "subclassId": "srd_2_0_subclass_nightwalker",
    "heritage": {"ancestryIds": ["srd_2_0_ancestry_simiah"], "communityId": "srd_2_0_community_slyborne"},
    "traits": {"agility": 1, "finesse": 2}, "hitPointSlotsBonus": 1, "levelUps": [{"picks": [{"key": "hitPoint"}]}],
    "equipment": {"primaryWeaponId": "srd_2_0_weapon_dagger", "armorId": "srd_2_0_armor_gambeson_armor"},
    "domainCardIds": ["srd_2_0_domain_card_rain_of_blades", "srd_2_0_domain_card_enrapture"],
    "domainVaultIds": ["srd_2_0_domain_card_enrapture"],
}  # fmt: skip
BY_SLUGS = {
    "name": "Tamsin", "level": 2, "classRef": "rogue", "subclassRefs": ["nightwalker"], "ancestryRefs": ["simiah"],
    "communityRef": "slyborne", "traits": {"agility": 1, "finesse": 2}, "hp": {"marked": 0, "max": 7},
    "loadout": ["rain-of-blades"], "vault": ["enrapture"], "activePrimaryWeapon": "dagger",
    "activeArmor": "gambeson-armor", "levelUpHistory": [{"kind": "hitPoint"}],
}  # fmt: skip
PROPERTIES = """\
---
class: "[[Rogue]]"
subclass: [[Nightwalker]]
ancestry: Simiah
community: Slyborne
level: 2
evasion: 14
hp: 7
armor: 3
loadout: ["[[Cards/Rain of Blades.md]]"]
vault: ["[[Grace#Enrapture]]"]
equipped: ["[[Gear/Dagger.md|her knife]]", "[[Gear/Gambeson Armor.md]]"]
---
```traits
abilities:
  Agility: 1
  Finesse: 2
```
"""
BLOCKS = (
    PROPERTIES.replace("evasion: 14\nhp: 7\narmor: 3\n", "")
    + """\
```vitals
hp: 7
armor: 3
evasion: 14
```
```vitals
hp: "{{ frontmatter.hp }}"
stress: "{{ frontmatter.stress }}"
```
"""
)
NOTE = """\
# Tamsin - Character Sheet
- **Class**: Rogue (Nightwalker subclass)
- **Heritage**: Slyborne Simiah
- **Level**: 2
## Attributes
- **Agility**: +1 (climbing)
- **Finesse**: +2
- **Strength**: [To be determined]
## Health
- **Hit Points**: 0/7 Marked
- **Evasion**: 14
- **Armor Score**: 3 (Gambeson Armor)
- Minor Damage: 7 (Mark 1 HP)
- Major Damage: 13 (Mark 2 HP)
## Weapons
**Primary**: Dagger
- **Damage**: 2d8+1 Physical
## Domain Cards
### Rain of Blades (Spell)
- **Effect**: It throws knives.
## Vault
- [[Enrapture]]
"""
FILES = {
    "ids.json": json.dumps({"characters": [BY_IDS]}),
    "slugs.dhchar": json.dumps({"format": "dhchar", "character": BY_SLUGS}),
    "Tamsin.md": PROPERTIES,
    "blocks/Tamsin.md": BLOCKS,
    "sheet.md": NOTE,
    "party.csv": "Name,Class,Subclass,Ancestry,Community,Level,HP,Agility,Finesse,Armor,Weapon,Cards,Vault\n"
    "Tamsin,Rogue,Nightwalker,Simiah,Slyborne,2,7,1,2,Gambeson,Dagger,Rain of Blades,Enrapture",
}


def rogue(**fields):
    return json.dumps({"name": "Tamsin", "class": "rogue", "level": 5} | fields)


def names(creature):
    return {ability.name for ability in creature.abilities}


@pytest.mark.parametrize("name", FILES)
def test_every_tool_gives_the_same_character(name):
    tamsin = one(FILES[name], name)
    build, on = tamsin.build, {ability.name: ability.on for ability in tamsin.abilities}
    assert (tamsin.name, tamsin.level, build.character_class.name) == ("Tamsin", 2, "rogue")
    assert (build.subclass, build.ancestry, build.community) == ("nightwalker", "simiah", "slyborne")
    assert (tamsin.hp.max, tamsin.stress.max, tamsin.armor.max) == (7, 6, 3)
    assert (tamsin.evasion, str(tamsin.thresholds), traits(tamsin)["finesse"]) == (14, "7/13", 2)
    assert str(DAGGERHEART.attack_of(tamsin, "dagger")) == "Dagger: 2d8+1 physical, +2 to hit"
    assert (on["Rain of Blades"], on["Enrapture"]) == (True, False)
    assert one(to_csv([tamsin], DAGGERHEART), "again.csv").build.community == "slyborne"


@pytest.mark.parametrize(
    "card",
    ["A Soldier’s Bond", "a-soldiers-bond", "aSoldiersBond", "srd_1_0_domain_card_a_soldiers_bond",
     "blade-a-soldiers-bond", "cards/a_soldiers_bond", "srd:a-soldiers-bond", "[[A Soldier's Bond|bond]]",
     "[A Soldier's Bond](cards/bond.md)", "A Soldier's Bond (Blade)", {"id": "x1", "name": "A SOLDIER'S BOND"}],
)  # fmt: skip
def test_one_rule_for_names(card):
    assert "A Soldier's Bond" in names(one(rogue(loadout=[card])))


@pytest.mark.parametrize("weapon", ["Laser Dagger", "laser-dagger", "brew_weapon_laser_dagger", "[[Laser Dagger]]"])
def test_a_longer_name_is_another_option(weapon):
    reading = read(rogue(primaryWeapon=weapon))
    assert not reading.creatures[0].build.weapon
    assert "the book lacks: weapon" in reading.notices[0]


def test_a_feature_of_the_book_counts_once_whatever_its_text():
    nimble = {"name": "Nimble", "text": "You gain a +1 bonus to your Evasion."}
    assert one(rogue(ancestry="simiah", features=[nimble])).evasion == 13


def test_a_stated_number_is_final_beside_a_card_in_the_vault():
    assert str(one(rogue(armor="leather", thresholds="11/18", vault=["Fortified Armor"])).thresholds) == "11/18"


def test_a_second_class_and_a_mixed_ancestry():
    second = {"classId": "guardian", "subclassId": "stalwart", "tier": "foundation"}
    has = names(
        one(rogue(subclass="nightwalker", subclassTier="specialization", multiclass=second, ancestry="Giant/Elf"))
    )
    assert {"Dark Cloud", "Unstoppable", "Unwavering", "Endurance", "Celestial Trance"} <= has
    assert not {"Frontline Tank", "Unrelenting", "Fleeting Shadow", "Reach"} & has


def test_the_book_lists_each_hope_feature_first():
    book = DAGGERHEART.book
    for each in book.classes.values():
        assert "3 hope" in look_up(book.presets, each.features[0], "preset")[1].line.casefold()


def test_potions_and_scars():
    tamsin = one(rogue(inventory=[{"name": "Minor Health Potion", "quantity": 3}, "Rope"], scars=["Cold", "Dark"]))
    assert (tamsin.abilities[-1].limit, tamsin.scars, tamsin.hope.max) == ((3, "consumable"), 2, 4)


@pytest.mark.parametrize(("fields", "cause"), [({"class": "tinker"}, "needs its HP"), ({"armor": "lether"}, "leather")])
def test_what_leaves_it_unplayable_is_refused(fields, cause):
    assert cause in refusal(rogue(**fields))


def test_of_many_notes_about_a_character_the_fullest_is_the_sheet():
    Path("vault").mkdir()
    Path("vault/a plan.md").write_text("# Tamsin\n**Class**: Rogue\n\n**Level**: 9\n\n**Evasion**: 20")
    Path("vault/art.md").write_text("# Portraits\n**Class**: Rogue\n\n**Level**: 2")
    Path("vault/sheet.md").write_text(NOTE)
    reading = Reading(DAGGERHEART)
    reading.add_path("vault")
    assert (reading.problems, reading.creatures) == ([], [replace(one(NOTE, "sheet.md"), sources=ANY)])


ODD = st.sampled_from([None, True, -1, 10**9, 1.5, "", "x", "[[", "1/2", [], [[]], [{}], {"name": 1}, {"a": {"b": []}}])


@given(st.dictionaries(st.sampled_from([*BY_IDS, *BY_SLUGS, "inventory", "multiclass", "weapon"]), ODD, max_size=3))
def test_any_value_is_read_or_refused(fields):
    with suppress(WoundmarkError):
        read(rogue(**fields)).check()
