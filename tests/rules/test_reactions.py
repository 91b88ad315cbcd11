"""What abilities set off: reactions, offers, summons, environments, and foes that the players cannot see."""

import pytest
from msgspec.structs import replace

from tests.rules.table import Table, foe, hero
from woundmark import BadInput, NotAllowed, NotFound, OverLimit
from woundmark.rules import Overrule

GLOAT = "Gloat: when it hits, gain 1 fear"


def test_what_follows_a_hit_waits_with_it_and_happens_once():
    sweep = "Sweep: attack, all in close, 9 phy, makes restrained, gain 1 fear for each if hp dealt >= 2"
    table = Table(hero("Ann", armor_slots=2), hero("Bo", armor_slots=2), foe("Ogre", GLOAT, sweep), fear=0)
    table.use("Ogre", "sweep", "party", dice="15")
    assert (table.fear, table.conditions("Ann")) == (0, [])
    table.choose("Ann", 1)
    assert (table.fear, table.conditions("Ann"), table.conditions("Bo")) == (1, ["Restrained"], [])
    table.choose("Bo", 0)
    assert (table.fear, table.conditions("Bo")) == (2, ["Restrained"])


def test_only_a_roll_or_a_hit_by_someone_is_an_attack():
    table = Table(hero("Ann"), foe("Ogre", GLOAT, "Gust: 5 phy", "Sharp: direct"), fear=0)
    table.use("Ogre", "gust", "Ann")
    table.hit("Ann", "3")
    assert table.fear == 0
    table.hit("Ann", "3", by="Ogre")
    assert (table.fear, "3 direct physical" in table.text) == (1, True)


def test_mark_triggers_marking_and_set_triggers_nothing():
    ogre = foe("Ogre", "Bleed: when it marks hp, gain 1 fear", "Howl: when it takes damage, gain 3 fear")
    table = Table(ogre, fear=0)
    table.do("overrule", "Ogre", Overrule(hp_left=9))
    table.do("mark", ["Ogre"], 2)
    assert table.fear == 1
    table.hit("Ogre", "1")
    assert table.fear == 5


def test_a_hit_by_nobody_makes_offers():
    ogre = foe("Ogre", "Barbs: when it is hit, 2 phy", "Spite: when it takes damage, target marks 1 stress")
    table = Table(hero("Ann"), ogre)
    table.hit("Ogre", "1")
    assert table.offers("Ogre") == ["Barbs", "Spite"]
    with pytest.raises(BadInput, match="target"):
        table.use("Ogre", "barbs")


def test_how_long_an_offer_lasts():
    must = "Barbs: when it is hit, within melee, 2 phy"
    table = Table(hero("Ann"), hero("Bo"), foe("Ogre", must, "Snap: when it is hit, costs 1 stress, 9 phy"))
    table.hit("Ogre", "1", by="Bo")
    table.check("Ogre", reaction=True)
    assert table.offers("Ogre") == ["Barbs", "Snap"]
    table.attack("Ogre", "Ann", dice="1")
    assert table.offers("Ogre") == ["Barbs"]
    table.use("Ogre", "barbs")
    table.use("Ogre", "snap", "Ann")
    assert (table.marked("Ann", "Bo"), table.offers("Ogre")) == ([2, 1], [])
    table.hit("Ogre", "1", by="Bo")
    table.do("dismiss", "Ogre", "snap")
    assert table.offers("Ogre") == ["Barbs"]
    table.do("end_scene")
    assert table.offers("Ogre") == []


def test_far_reaches_every_standing_enemy_and_nearer_needs_eyes():
    ogre = foe("Ogre", "Wail: when it falls, all in far, 1 mag", "Burst: when it falls, all in close, 8 mag", GLOAT)
    table = Table(hero("Ann"), hero("Bo"), replace(hero("Cy"), benched=True), ogre)
    table.do("mark", ["Ogre"], 12)
    assert (table.marked("Ann", "Bo", "Cy"), table.offers("Ogre")) == ([1, 1, 0], ["Burst"])
    with pytest.raises(NotAllowed):
        table.attack("Ogre", "Ann")
    table.use("Ogre", "burst", "Ann")
    assert table.marked("Ann") == [3]


def test_prices_are_paid_where_the_line_puts_them():
    ogre = foe("Ogre", "Lunge: costs 1 stress, attack, 1 phy", "Twist: costs 2 stress on a success, attack, 1 phy")
    table = Table(hero("Ann"), hero("Bo"), ogre)
    table.use("Ogre", "lunge", "Ann", dice="1")
    table.use("Ogre", "twist", "Ann", dice="1")
    table.use("Ogre", "twist", "Ann", dice="15")
    assert table["Ogre"].stress.marked == 3
    with pytest.raises(NotAllowed, match="Stress"):
        table.use("Ogre", "twist", "Ann")
    with pytest.raises(NotAllowed, match="at most 1 target"):
        table.use("Ogre", "lunge", "Ann", "Bo")
    table.use("Ogre", "twist", "Ann", anyway=True, dice="15")
    assert (table["Ogre"].stress.marked, table.marked("Ogre")) == (4, [0])


def test_the_attackers_doubling_a_halved_evasion_and_a_fixed_severity():
    ogre = foe("Ogre", "Swift: halves evasion", "Crush: attack, 7 phy, double damage", "Slay: attack, severe damage")
    table = Table(hero("Ann", "Hide: resist physical", evasion=11), hero("Bo", armor_slots=1), ogre)
    table.use("Ogre", "crush", "Ann", dice="4")
    table.use("Ogre", "crush", "Ann", dice="5")
    assert "14 physical → resisted = 7" in table.text
    table.use("Ogre", "slay", "Bo", slots=1, dice="15")
    assert table.marked("Ann", "Bo") == [1, 2]


def test_nothing_triggers_itself_and_a_chain_has_a_limit():
    table = Table(foe("Ogre", "Ache: when it marks hp, randomly (marks 1 hp) or (marks 1 hp, gain 1 fear)"))
    table.do("mark", ["Ogre"], 1)
    assert table.marked("Ogre") == [2]
    table = Table(foe("Ogre", "Mend: when it marks hp, clears 1 hp", "Tear: when it is healed, marks 1 hp"))
    with pytest.raises(OverLimit, match="1,000"):
        table.do("mark", ["Ogre"], 1)


def test_summons_and_splits():
    ooze = foe(
        "Ooze",
        'Call: costs 1 fear, summons 1d4 "Blob"',
        'Lost: costs 1 fear, summons "Imp"',
        'Split: when it falls, turns into 2 "Blob"',
    )
    table = Table(ooze, fear=3, library=[foe("Blob")])
    with pytest.raises(NotFound, match="Imp"):
        table.use("Ooze", "lost")
    table.use("Ooze", "call", dice="2")
    table.do("mark", ["Ooze"], 12)
    assert ([each.name for each in table.scene.creatures], table.fear) == ([f"Blob {n}" for n in (1, 2, 3, 4)], 2)


def test_a_missing_summons_does_not_undo_what_triggered_it():
    table = Table(foe("Ooze", 'Split: when it falls, turns into 2 "Blob"'))
    table.do("mark", ["Ooze"], 12)
    assert (table["Ooze"].status, "Blob" in table.text) == ("defeated", True)


def test_an_environment_has_moves_and_no_hp():
    bog = foe(
        "Bog",
        "Suck: strength reaction, makes restrained",
        "Gloom: when an enemy rolls, only fear, target marks 1 stress",
    )
    table = Table(hero("Ann"), foe("Ogre"), replace(bog, environment=True, hp=bog.hp.resized(0)))
    table.use("Bog", "suck", "Ann", dice="7,5")
    table.attack("Ann", "foes", dice="5,9,1")
    assert (table.conditions("Ann"), table["Ann"].stress.marked, table.marked("Ogre")) == (["Restrained"], 1, [1])
    with pytest.raises(NotAllowed, match="environment"):
        table.hit("Bog", "3")


@pytest.mark.parametrize("secret", ["hidden", "benched"])
def test_a_secret_foe_reacts_to_nothing_that_it_is_not_part_of(secret):
    spy = foe("Spy", "Watch: when an enemy rolls, gain 1 fear", "Guard: an ally, takes the hit, costs 1 stress")
    table = Table(hero("Ann"), foe("Ogre"), replace(spy, **{secret: True}), fear=0)
    table.attack("Ann", "foes", dice="9,5,1")
    assert (table.fear, table.marked("Ogre", "Spy"), table.offers("Spy")) == (0, [1, 0], [])


def test_a_miss_has_the_type_that_it_would_have_dealt():
    table = Table(hero("Ann", "Drink: when it is missed, only magic, gains 1 hope"), foe("Ogre", "Bolt: attack, 1 mag"))
    table.attack("Ogre", "Ann", dice="1")
    table.use("Ogre", "bolt", "Ann", dice="1")
    assert table["Ann"].hope.left == 3


def test_extra_actions_are_a_reminder():
    table = Table(foe("Ogre", "Rally: costs 1 fear, spotlights 2 allies for half"), fear=1)
    table.use("Ogre", "rally")
    assert "2 of its allies can take the spotlight now, for half damage" in table.text


def test_the_log_keeps_an_actors_sentence_whole_and_offers_last():
    guard = hero("Bo", "Guard: an ally, takes the hit, costs 1 stress")
    table = Table(hero("Ann"), guard, foe("Ogre", "Slam: costs 1 fear, attack, 1d8 phy"), fear=2)
    table.use("Ogre", "slam", "Ann", dice="15,8")
    first, fear, hit, offer = table.text.splitlines()
    assert first == "Ogre uses Slam on Ann. To hit: 16 (rolled 15, +1) → damage 1d8 [8] = 8."
    assert (fear, "Ann takes 8" in hit, offer) == ("Fear -1: the GM has 1.", True, "Bo may use Guard.")


def test_an_offer_that_reaches_far_needs_no_target():
    table = Table(hero("Ann"), hero("Bo"), foe("Ogre", "Wail: when it marks hp, costs 1 stress, all in far, 1 mag"))
    table.hit("Ogre", "1")
    table.use("Ogre", "wail")
    assert table.marked("Ann", "Bo") == [1, 1]


def test_a_needless_target_is_refused_only_where_it_would_mislead():
    table = Table(hero("Ann", "Tonic: clears 1 hp"), hero("Bo"), foe("Ogre", GLOAT, "Shove: costs 2 fear"), fear=2)
    table.use("Ogre", "shove", "party")
    table.use("Ogre", "gloat", "Ann")
    assert table.fear == 1
    with pytest.raises(BadInput, match="no target"):
        table.use("Ann", "tonic", "Bo")


def test_the_log_says_each_thing_once():
    table = Table(hero("Ann"), foe("Ogre", "Bleed: costs 1 hp, agility reaction, target marks 1 stress"))
    table.use("Ogre", "bleed", "Ann", dice="1,2")
    assert table.text.splitlines()[:2] == [
        "Ogre uses Bleed on Ann. Bleed costs 1 HP (11 of 12 left).",
        "Ann rolls Agility reaction: 3 (rolled 1, 2, +0) → fails against 13. Ann marks 1 Stress. 5 of 6 Stress left.",
    ]
    table.attack("Ann", "Ogre", rolled="9 fear")
    assert table.text.startswith("Ann attacks. To hit: 9 with Fear.")


def test_what_changes_nothing_is_not_told():
    table = Table(hero("Ann"), hero("Bo"), foe("Ogre", "Fuse: when an enemy rolls, ticks 1"))
    table.check("Ann", dice="2,1")
    assert "Fuse" not in table.text
    table.do("mark", ["Ann"], 1)
    table.do("heal", ["party"], 1)
    assert "Bo" not in table.text


def test_an_answer_is_checked_even_for_the_fallen():
    table = Table(foe("Ogre"))
    table.do("mark", ["Ogre"], 12)
    with pytest.raises(NotFound):
        table.hit("Ogre", "1", use=("nonsense",))


@pytest.mark.parametrize(("reach", "at_once"), [("in very close", 0), ("in front", 0), ("in far", 1)])
def test_a_reaction_on_one_target_needs_eyes_unless_it_reaches_far(reach, at_once):
    table = Table(hero("Ann"), hero("Bo"), foe("Imp", f"Last Spite: when it falls, 1 target {reach}, 3 phy", hp=1))
    table.hit("Imp", "1", by="Bo")
    assert (table.marked("Bo"), table.offers("Imp")) == ([at_once], [] if at_once else ["Last Spite"])
    if not at_once:
        table.use("Imp", "spite")
    assert table.marked("Ann", "Bo") == [0, 1]


@pytest.mark.parametrize(("face", "follows"), [("1", (0, [])), ("15", (1, ["Restrained"]))])
def test_a_miss_that_deals_damage_is_still_a_miss_after_it_has_waited(face, follows):
    table = Table(hero("Ann", armor_slots=2), foe("Ogre", GLOAT, "Net: attack, 9 phy always, makes restrained"), fear=0)
    table.use("Ogre", "net", "Ann", dice=face)
    table.choose("Ann")
    assert (table.fear, table.conditions("Ann")) == follows


@pytest.mark.parametrize(("reach", "marked"), [("far", 2), ("melee", 1)])
def test_a_hit_that_waits_keeps_its_range(reach, marked):
    ann = hero("Ann", "Parry: passive, reduce 5, within melee", armor_slots=2)
    table = Table(ann, foe("Ogre", f"Shot: attack, in {reach}, 9 phy"))
    table.use("Ogre", "shot", "Ann", dice="15")
    table.choose("Ann")
    assert table.marked("Ann") == [marked]


@pytest.mark.parametrize(
    "clauses", ["when it takes damage, gain 1 fear if severe", "when an enemy rolls, may, gain 1 fear if failure"]
)
def test_an_effect_cannot_test_what_its_reaction_will_not_know(clauses):
    with pytest.raises(BadInput, match="part of its own"):
        foe("Ogre", f"Odd: {clauses}")
