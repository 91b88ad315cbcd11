"""The forecast plays as a table does: with teamwork, with variety, and with some sense of who stands where."""

from woundmark import DAGGERHEART as D
from woundmark import odds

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
