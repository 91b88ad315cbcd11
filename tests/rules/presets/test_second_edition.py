"""The options that came with SRD 2.0, with answers worked out from the rules."""

from collections import Counter

import pytest

from tests.rules.presets.stage import RULES, Stage
from tests.rules.presets.test_known_answers import POST, dealt, table
from tests.rules.presets.test_restrictions import conditions
from woundmark import NotAllowed
from woundmark.dice import TypedDice
from woundmark.rules import Sheet

BOOK = RULES.book
BLADES = ["Blade-Touched", "Whirlwind", "Reckless", "Frenzy"]


def held(creature, name):
    return next(ability for ability in creature.abilities if ability.name == name)


def test_the_book_has_every_option():
    spells = {name for preset in BOOK.presets.values() for name in preset.spells}
    groups = Counter(preset.group for preset in BOOK.presets.values() if preset.name not in spells)
    tables = (BOOK.classes, BOOK.subclasses, BOOK.ancestries, BOOK.communities, BOOK.transformations)
    assert [len(each) for each in tables] == [13, 26, 24, 15, 6]
    assert [groups[group] for group in ("card", "beastform", "loot", "consumable")] == [210, 24, 120, 120]
    assert all(each.features and each.specialization and each.mastery for each in BOOK.subclasses.values())


def test_a_community_and_a_transformation_bring_their_features_and_take_them_away():
    ash = RULES.character("Ash", "warlock", community="Frostborne", transformation="ghost", thresholds="8/16")
    stage = Stage(ash)
    stage.play("hit", None, "Ash", damage="14 phy")
    stage.play("hit", None, "Ash", damage="4 mag")
    assert stage["Ash"].hp.marked == 1 + 2
    stage.do("rest", "short", fear_die=1)
    assert stage["Ash"].hp.marked == 2
    plain = RULES.edit(ash, Sheet(community="none", transformation="none"))
    assert plain == RULES.character("Ash", "warlock", thresholds="8/16")


@pytest.mark.parametrize("typed", ["moon", "Moon Witch"])
def test_a_subclass_may_be_named_with_its_class(typed):
    assert RULES.character("Ash", "witch", subclass=typed).build.subclass == "moon"


def test_a_new_character_has_its_tokens_and_dice_and_nothing_more():
    sheet = {"subclass": "divine wielder", "ancestry": "halfling", "traits": "strength +3", "features": ["Restoration"]}
    sol = RULES.character("Sol", "seraph", dice=TypedDice("4,1,2"), **sheet)
    assert (held(sol, "Restoration").tokens, held(sol, "Prayer Dice").kept, sol.hope.left) == (3, (4, 1, 2), 2)
    assert RULES.ready(sol).target == sol
    assert held(RULES.character("Ash", "warlock"), "Favor").tokens == 3


@pytest.mark.parametrize(
    ("sheet", "trait"),
    [
        ({"character_class": "warrior"}, "knowledge"),
        ({"character_class": "bard", "subclass": "wordsmith", "traits": "knowledge +2, presence +1"}, "knowledge"),
        ({"character_class": "bard", "subclass": "wordsmith", "traits": "knowledge +1, presence +1"}, "presence"),
    ],
)
def test_a_second_class_brings_its_spellcast_trait_if_that_is_higher(sheet, trait):
    at_once = RULES.character("Ash", level=5, features=["Face Your Fear"], **sheet)
    later = RULES.add_feature(RULES.character("Ash", level=5, **sheet), "Face Your Fear").target
    assert at_once.build.spellcast == later.build.spellcast == trait


def test_a_touched_card_needs_four_of_its_domain_in_the_loadout():
    assert table("warrior", *BLADES[:3], "Untouchable")["Hero"].thresholds.severe == 2
    stage = table("warrior", *BLADES)
    assert stage["Hero"].thresholds.severe == 2 + 4
    assert stage.play("attack", "Hero", "Post", dice="1,2").results[0].total == 3 + 2 + 2
    stage.do("switch", "Hero", "reckless", False)
    assert stage["Hero"].thresholds.severe == 2
    assert stage.play("attack", "Hero", "Post", dice="1,2").results[0].total == 3 + 2


def test_a_grimoire_is_one_card():
    stage = table("wizard", "Codex-Touched", "Book of Ava")
    with pytest.raises(NotAllowed):
        stage.use("Hero", "ice spike", "Post", boosts=("codex-touched",))


@pytest.mark.parametrize(
    ("level", "gains", "choices"),
    [
        (1, {}, "2 advancements, 1 domain card and 1 new Experience"),
        (2, {"hp": 1, "sheet": Sheet(features=["Reckless"])}, "1 advancement"),
        (5, {"proficiency": 1}, "1 domain card"),
        (2, {"stress": 1, "sheet": Sheet(features=["Reckless"], traits="agility +1, strength +1")}, None),
        (5, {"sheet": Sheet(features=["Reckless", "Whirlwind", "Unrelenting"])}, None),
        (3, {"levels": 2, "hp": 1}, "3 advancements, 2 domain cards and 1 new Experience"),
    ],
)
def test_a_level_says_what_is_still_to_be_chosen(level, gains, choices):
    steps = RULES.level_up(RULES.character("Brak", "guardian", subclass="stalwart", level=level), **gains).steps
    assert [step.facts["choices"] for step in steps[1:]] == ([choices] if choices else [])


def test_a_martial_artist_has_a_stance_to_choose():
    monk = RULES.character("Ash", "brawler", subclass="martial artist", level=2)
    assert RULES.level_up(monk, hp=2).steps[-1].facts["choices"] == "1 domain card and 1 martial stance"
    assert RULES.level_up(monk, hp=2, sheet=Sheet(features=["Quick Stance"])).steps[-1].facts["choices"] == (
        "1 domain card"
    )


def test_a_brawler_s_fists_count_only_with_no_other_weapon():
    bare = RULES.character("Hero", "brawler", level=2, traits="strength +2")
    assert (bare.evasion, dealt(Stage(bare, POST).play("attack", "Hero", "Post", dice="9,8,8,8,6,6"))) == (11, [28])
    for field, weapon in (("weapon", "Mace"), ("secondary", "Round Shield")):
        armed = RULES.edit(bare, Sheet(**{field: weapon}))
        assert (armed.evasion, [attack.name for attack in armed.attacks]) == (10, [weapon])
        assert RULES.edit(armed, Sheet(**{field: "none"})).evasion == 11


@pytest.mark.parametrize(("features", "sides"), [((), 4), (("Ambush",), 6), (("Ambush", "Backstab"), 8)])
def test_a_mark_adds_its_dice_from_the_hit_that_makes_it(features, sides):
    stage = table("assassin", *features)
    blows = [stage.play("attack", "Hero", "Post", boosts=("marked",)), stage.play("attack", "Hero", "Post", "Gate")]
    assert [dealt(blow) for blow in blows] == [[9 + sides], [9 + sides, 9]]
    assert stage["Hero"].stress.marked == 1


def test_only_the_first_hit_of_a_scene_is_doubled():
    stage = table("assassin", "First Strike")
    assert [dealt(stage.play("attack", "Hero", "Post", dice=d)) for d in ("1,2", "9,8,4", "9,8,4")] == [[], [10], [5]]


def test_a_poison_takes_a_token_and_has_one_effect():
    stage = table("assassin", "Toxic Concoctions")
    stage.use("Hero", "toxic", dice="2")
    assert dealt(stage.play("attack", "Hero", "Post", boosts=("toxic",), option="3")) == [9 + 6]
    assert dealt(stage.play("attack", "Hero", "Gate", boosts=("toxic",), option="2")) == [9]
    assert (held(stage["Hero"], "Toxic Concoctions").tokens, stage["Gate"].stress.marked) == (1, 1)


def test_a_hex_takes_the_witch_s_tier_off_difficulty_and_damage_once():
    stage = table("witch", level=5)
    for _ in range(2):
        stage.use("Hero", "hex", "Post")
    assert (stage["Post"].evasion, dealt(stage.play("attack", "Post", "Pal", dice="15,8"))) == (11, [7])


def test_a_circle_of_power_ends_for_all_with_its_last_token():
    stage = table("witch", "Circle of Power")
    stage.use("Hero", "circle", "Hero", "Pal")
    stage.play("attack", "Pal", "Post")
    assert stage["Pal"].evasion == 12
    stage.play("attack", "Post", "Hero", dice="1")
    assert conditions(stage["Hero"]) == conditions(stage["Pal"]) == []


@pytest.mark.parametrize(("dice", "damage"), [("9,8,6", 7), ("8,9,10", 11)])
def test_a_blighting_strike_s_die_follows_hope_or_fear_and_halves_one_hit(dice, damage):
    stage = table("witch", "Blighting Strike")
    assert dealt(stage.use("Hero", "blighting", "Post", dice=dice)) == [damage]
    assert [dealt(stage.play("attack", "Post", "Pal", dice="15,8")) for _ in range(2)] == [[5], [10]]


def test_siphoned_hp_are_those_that_the_target_marks():
    stage = table("witch", "Siphon Essence")
    stage.do("mark", ["Hero"], 4)
    assert dealt(stage.use("Hero", "siphon", "Post", dice="8,9,4,4")) == [12]
    assert stage["Hero"].hp.marked == 2


def test_shared_trauma_moves_hp_from_the_first_named_to_the_second():
    stage = table("witch", "Shared Trauma")
    stage.do("mark", ["Hero"], 4)
    stage.use("Hero", "trauma", "Pal", "Hero", spend=3)
    assert (stage["Pal"].hp.marked, stage["Hero"].hp.marked) == (3, 1)


def test_a_horror_costs_as_much_stress_as_hp():
    stage = table("witch", "Summon Horror")
    stage.use("Hero", "horror", "Post", dice="8,8,11")
    assert (stage["Post"].hp.marked, stage["Post"].stress.marked) == (2, 2)


def test_darkfire_burns_one_foe_for_each_hope():
    stage = table("witch", "Darkfire")
    stage.use("Hero", "darkfire", "Post", "Gate", spend=1, dice="15,1,8,8")
    assert (stage["Post"].hp.marked, stage["Gate"].hp.marked) == (2, 0)


def test_a_veil_takes_its_tokens_from_fear_and_spends_them_on_evasion():
    stage = table("witch", "Umbral Veil")
    stage.use("Hero", "umbral")
    stage.play("attack", "Post", "Hero", dice="11,1")
    stage.use("Hero", "umbral", spend=3)
    assert (stage["Hero"].hp.marked, held(stage["Hero"], "Umbral Veil").tokens) == (0, 2)


def test_a_hungry_vampire_rolls_with_disadvantage_until_it_feeds():
    stage = table("rogue", transformation="vampire")
    assert stage.use("Hero", "fangs", "Post", dice="9,8,1,4").results[0].total == 17 - 1 + 2
    stage.use("Hero", "feed")
    assert stage.play("attack", "Hero", "Post", dice="9,8,4").results[0].total == 17 + 2


def test_a_werewolf_rampages_with_its_last_stress():
    stage = table("rogue", transformation="werewolf", stress=2)
    stage.do("mark", ["Hero"], 1)
    stage.use("Hero", "wolf form")
    assert dealt(stage.play("attack", "Hero", "Post", dice="9,8,1,4,10")) == [15]
    stage.use("Hero", "rampage", "Gate", dice="20")
    assert (stage["Gate"].hp.marked, conditions(stage["Hero"])) == (3, [])


@pytest.mark.parametrize(("size", "evasion", "damage"), [("legendary", 13, 32 + 2 + 6), ("mythic", 14, 40 + 2 + 9)])
def test_a_greater_beast_enlarges_a_lower_form(size, evasion, damage):
    stage = table("druid", level=8)
    stage.do("switch", "Hero", f"{size} beast", True)
    assert stage["Hero"].evasion == 10
    stage.do("switch", "Hero", "pack predator", True)
    assert (stage["Hero"].evasion, dealt(stage.play("attack", "Hero", "Post"))) == (evasion, [damage])


def test_armor_follows_the_traits_that_it_reads():
    robed = RULES.character("Ash", "wizard", subclass="school of war", traits="knowledge +2", armor="mage robes")
    fine = RULES.character("Bo", "bard", traits="presence +3", armor="granminster's finery")
    assert (str(robed.thresholds), fine.armor.max) == ("7/13", 5)


def test_a_baton_deals_stress_in_place_of_hp():
    stage = table("rogue", secondary="Collapsible Baton", level=2)
    stage.play("attack", "Hero", "Post", ability="baton")
    assert (stage["Post"].hp.marked, stage["Post"].stress.marked) == (0, 2)


def test_an_assassin_is_harder_to_hit_for_their_mark_alone():
    stage = table("assassin", "Scorpion's Poise")
    stage.play("attack", "Hero", "Post", boosts=("marked",))
    assert [dealt(stage.play("attack", foe, "Hero", dice="12,1")) for foe in ("Post", "Gate")] == [[], [3]]


@pytest.mark.parametrize(("face", "stays"), [(5, False), (6, True)])
def test_a_resurrection_mostly_goes_to_the_vault(face, stays):
    stage = table("seraph", "Resurrection")
    stage.use("Hero", "resurrection", dice=f"11,10,{face}")
    assert held(stage["Hero"], "Resurrection").on == stays


def test_a_locket_keeps_one_hope_from_a_long_rest_for_when_there_is_none():
    stage = table("rogue", "Hopekeeper Locket", hope=6)
    stage.do("rest", "long", fear_die=1)
    stage.use("Hero", "locket")
    assert (stage["Hero"].hope.left, held(stage["Hero"], "Hopekeeper Locket").tokens) == (5, 1)
    stage.do("change_hope", "Hero", -5)
    stage.use("Hero", "locket")
    assert (stage["Hero"].hope.left, held(stage["Hero"], "Hopekeeper Locket").tokens) == (1, 0)


def test_a_prayer_die_adds_to_an_ally_s_damage_and_to_their_reaction_roll():
    stage = table("seraph", dice=TypedDice("3,4"))
    stage.play("attack", "Pal", "Post", dice="9,8,6")
    assert dealt(stage.use("Hero", "prayer", "Pal", spend=4, option="8")) == [10]
    stage.play("check", None, "Pal", reaction=True, difficulty=10, dice="3,4")
    assert stage.use("Hero", "prayer", "Pal", spend=3, option="4").results[0].total == 10


def test_a_gem_changes_the_trait_and_gloves_the_type():
    stage = table("rogue", "Gem of Insight", "Ghoulskin Gloves", traits="instinct +3")
    played = stage.use("Hero", "gem", "Post", dice="9,8,4")
    types = [step.facts["type"] for beat in played.beats for step in beat.steps if step.kind == "damage"]
    assert (played.results[0].total, types) == (20, ["physical/magic"])


def test_backup_gives_contacts_more_uses_and_one_more_benefit():
    stage = table("rogue", "Contacts Everywhere", thresholds="8/16")
    stage.play("hit", None, "Hero", damage="1 phy")
    assert stage["Hero"].hp.marked == 1
    stage = table("rogue", "Contacts Everywhere", "Reliable Backup", thresholds="8/16")
    for _ in range(3):
        stage.play("hit", None, "Hero", damage="1 phy", use=("contacts",))
    stage.play("hit", None, "Hero", damage="1 phy")
    assert (stage["Hero"].hp.marked, stage["Hero"].waiting) == (1, ())
