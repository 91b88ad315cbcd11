"""The forecast plays as a table does: with teamwork, with variety, and with some sense of who stands where."""

from msgspec.structs import replace

from woundmark import DAGGERHEART as D
from woundmark import Sheet, odds

from .test_tactics import foe, hero, run


def commands(*creatures, **options):
    return run(*creatures, **{"fights": 1} | options).story.script


def having(words, script):
    return [line for line in script if words in line]


def hopeful(name):
    return hero(name=name, character_class="bard", hope=6)


def test_spare_hope_goes_to_teamwork():
    script = commands(hopeful("Ann"), hopeful("Bo"), foe(hp=30, attack="1 phy"))
    assert len(having("--tag-team", script)) in (1, 2)  # each may start one in a session
    assert having("--helped-by", script)
    assert having("--experience", script)


def test_rounds_have_no_teamwork():
    script = commands(hopeful("Ann"), hopeful("Bo"), foe(hp=12, attack="1 phy"), turns="rounds")
    assert not having("--tag-team", script) + having("--helped-by", script) + having("--experience", script)


def test_the_gm_can_aim_at_the_weakest():
    script = commands(hero(hp=9), hero(name="Bo", hp=3), foe(hp=20), targeting="weakest")
    assert having("attack Ox", script)[0].startswith("attack Ox Bo")


def test_one_good_feature_does_not_take_every_turn():
    script = commands(hero(hp=12, thresholds="20/40"), foe("Gore: attack, 1d12 phy", hp=30))
    assert having("use Ox Gore", script)
    assert having("attack Ox", script)


def test_a_standard_gm_spends_what_it_gains():
    creatures = [hero(hp=12, thresholds="20/40"), *(foe(name=name, hp=8) for name in ("Ox", "Yak", "Elk"))]
    assert odds.forecast(creatures, D, gm="standard", fear=0, fights=50, seed=1).fear_spent > 5


def test_those_who_fight_from_afar_are_caught_less_often():
    party = [hero(name=name, hp=12) for name in ("Ann", "Bo")] + [hero(name="Cy", hp=12, attack="1d6 phy, far")]
    found = run(*party, foe("Stomp: all in very close, 7 phy", attack="1 phy", hp=12), fights=100, story=False)
    ann, _, cy = found.characters
    assert cy.hp_lost < ann.hp_lost * 0.75


def test_an_adversary_gives_an_action_to_clear_a_condition():
    daze = 'Daze: once per scene, 9 mag, makes "Dazed" (cannot act)'
    lines = run(hero(daze), foe(hp=12), fights=1).story.lines
    assert "Ox takes this action to clear Dazed." in lines


def test_a_roll_with_fear_ends_the_partys_turn_even_with_help():
    turns = 0
    for seed in range(6):
        lines = run(hopeful("Ann"), hopeful("Bo"), foe(hp=40, attack="1 phy"), fights=1, seed=seed).story.lines
        actions = [line for line in lines if " helps " in line or "To hit" in line]
        for helps, roll, following in zip(actions, actions[1:], actions[2:], strict=False):
            if " helps " in helps and "with Fear" in roll:
                turns += 1
                assert following.startswith("Ox attacks")
    assert turns


def test_an_environment_tires_of_its_best_action():
    crypt = D.creature(Sheet("Crypt", environment=True, evasion=12, features=["Quake: all in far, 7 phy"]))
    script = commands(hero(hp=12), hero(name="Bo", hp=12), foe(hp=40, attack="7 phy", to_hit=9), crypt)
    assert 0 < len(having("use Crypt", script)) < len(having("attack Ox", script)) / 2


def test_a_summons_that_costs_nothing_comes_once():
    script = commands(hero(hp=12), foe('Whistle: summons 1 "Pup"', attack="1 phy"), library=[foe(name="Pup", hp=1)])
    assert len(having("use Ox Whistle", script)) == 1


def test_a_bonus_is_bought_once():
    ward = 'Ward: costs 1 hope, an ally, allies end "Warded", makes "Warded" (evasion +1) until rest'
    script = commands(hero(ward, hope=6), hero(name="Bo"), hero(name="Cy"), foe(hp=20))
    assert len(having("use Ann Ward", script)) == 1


def test_healing_comes_before_a_bonus():
    hurt = D.mark(hero('Pose: costs 1 hope, becomes "Posing" (evasion +1)', "Minor Health Potion", hope=6), 7).target
    assert "Minor Health Potion" in commands(hurt, foe())[0]


def test_nobody_casts_at_a_foe_that_has_become_immune():
    shell = 'Shell: when it takes damage, becomes "Shelled" (immune magic) until scene'
    script = commands(hero("Bolt: 20 mag"), foe(shell, attack="1 phy"))
    assert len(having("use Ann Bolt", script)) == 1


def test_a_boost_that_adds_targets_is_used_on_a_crowd():
    crowd = [foe(name=f"Ox {number}", attack="1 phy") for number in range(4)]
    assert having("--boost Whirlwind", commands(hero("Whirlwind", hope=6, attack="2d10 phy, melee"), *crowd))


def test_a_martial_artist_gathers_focus_and_keeps_the_best_stance():
    sheet = {"subclass": "martial artist", "traits": "strength +2, instinct +2"}
    monk = D.character("Lee", "brawler", features=["Reliable Stance", "Quick Stance", "Favored Stance"], **sheet)
    script = commands(monk, foe(), foe(name="Yak"))
    assert script[0].startswith("use Lee Focus")
    assert having("feature Lee on", script) == ['feature Lee on "Favored Stance"']

    in_the_thick_of_it = replace(foe(), hp=replace(foe().hp, marked=1))
    assert not having("Focus", commands(monk, in_the_thick_of_it))


def test_a_druid_takes_a_form():
    druid = D.character("Moss", "druid", subclass="warden of renewal", weapon="shortstaff", traits="strength +2")
    assert commands(druid, foe())[0].startswith("feature Moss on")
    day = odds.forecast([druid, foe()], D, then=["short", odds.Encounter("Later", [foe()])], fights=20, seed=1)
    assert day.day[1].reached > 0


def test_a_standard_gm_spends_the_fear_that_it_gains():
    bears = [
        foe("Momentum: when it hits, gain 1 fear", name=f"Bear {n}", hp=3, attack="1 phy", to_hit=30) for n in range(8)
    ]
    script = commands(hero(hp=12, to_hit=0), *bears, fear=2, seed=2)
    in_a_row = "".join("F" if line.startswith("fear spend") else "A" if " Ann " in line[:12] else "" for line in script)
    assert "FFF" in in_a_row


def test_nobody_clears_vulnerable_with_all_their_stress_marked():
    trip = "Trip: attack, 5 phy, makes vulnerable"
    spent = foe("Roar: costs 1 stress, attack, 30 phy", hp=12, stress=1, attack="1 phy")
    script = commands(hero(trip, hp=12), spent)
    after_the_roar = script[script.index(having("Roar", script)[0]) :]
    assert having("Trip", after_the_roar)
    assert not having("remove Vulnerable", after_the_roar)


def test_a_sturdy_foe_keeps_its_last_stress_until_it_is_hurt():
    ox = foe("Gore: costs 1 stress, attack, 9 phy", hp=12, stress=2, attack="1 phy", to_hit=30)
    script = commands(hero(hp=12, thresholds="8/16", attack="1 phy"), ox)
    first, second = [script.index(line) for line in having("Gore", script)]
    assert len(having("attack Ann", script[first:second])) >= 4


def test_a_pack_holds_only_minions():
    captain, recruit = foe(name="Guard 1", hp=12, attack="1 phy"), foe(name="Guard 2", hp=1, minion=2, attack="1 phy")
    story = run(hero(hp=12, attack="6 phy"), recruit, captain, fights=1).story
    assert len(having("attack Ann", story.script)) > 2
    assert not having("--group", story.script)


def test_a_hindrance_that_needs_no_roll_goes_on_a_sturdy_foe_once():
    curse = 'Curse: costs 1 stress, far, makes "Cursed" (evasion -2) until rest'
    script = commands(hero(curse, hp=12), foe(hp=8, attack="1 phy"))
    assert having("use Ann Curse", script) == script[:1]
