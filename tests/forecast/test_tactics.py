"""What each side chooses, read from its stories and its report."""

import pytest

from woundmark import DAGGERHEART as D
from woundmark import Action, Scene, odds

STUN = 'Daze: once per scene, 1 mag, makes "Stunned" (cannot act)'


def hero(*features, name="Ann", **sheet):
    plain = {"hp": 8, "evasion": 10, "thresholds": "6/12", "attack": "1d6 phy", "to_hit": 0}
    return D.character(name, features=list(features), **plain | sheet)


def foe(*features, name="Ox", **sheet):
    plain = {"hp": 6, "difficulty": 12, "thresholds": "6/12", "attack": "1d10 phy", "to_hit": 0}
    return D.adversary(name, features=list(features), **plain | sheet)


def run(*creatures, **options):
    return odds.forecast(creatures, D, **{"fights": 30, "seed": 1, "gm": "ruthless", "story": True} | options)


def test_an_amount_that_only_the_table_knows_is_named_and_not_played():
    found = run(hero("Burn a Card: damage +2 per spent", "Tap a Card: once per rest, gains spent hope"), foe())
    assert found.left_out.not_played == ["Ann: Burn a Card", "Ann: Tap a Card"]


def test_a_boost_that_ends_with_its_use_can_be_named():
    rally = 'Cheer: once per rest, becomes "Cheered" (boost, rolls +1d6, ends always) until rest'
    scene = D.play(Scene.of(hero(rally), foe()), Action("use", "Ann", ability="Cheer")).scene
    assert not D.play(scene, Action("attack", "Ann", ("Ox",), boosts=("Cheered",))).scene["Ann"].conditions
    assert any("--boost Cheered" in line for line in run(hero(rally), foe()).story.script)


def test_an_option_is_never_asked_to_mean_two_things():
    grip = "Grip: costs 9 stress, 1 mag | costs 9 stress, 2 mag | attack, 1d12 phy"
    script = run(hero(grip, "Knack: damage +3, costs 1 hope | rolls +2, costs 1 hope"), foe()).story.script
    assert script[0].startswith("use Ann Grip Ox --option 3")


def test_a_conditions_own_reaction_is_told():
    mend = 'Knit: once per rest, becomes "Knitting" (when it marks hp, may, clears 1 hp) until scene'
    assert any(line.startswith("use Ann Knitting") for line in run(hero(mend), foe()).story.script)


def test_a_stun_costs_one_action_and_no_fear_buys_it_back():
    found = run(hero(STUN, attack="1 phy", to_hit=-30), foe(), foe(name="Yak"), fear=12)
    lines = found.story.lines
    ends = next(place for place, line in enumerate(lines) if "Ox is no longer Stunned" in line)
    acts = [place for place, line in enumerate(lines) if line.startswith("Ox attacks")]
    assert acts[0] > ends


def test_a_stance_that_makes_it_immune_stays_off():
    found = run(hero(), foe("Burrowed: stance, immune all", attack="1 phy"))
    assert found.win > 0.5
    assert found.left_out.never_chosen == ["Ox: Burrowed"]


def test_whoever_is_summoned_takes_a_free_stance():
    wisp = foe("Aloft: stance, evasion +40", name="Wisp", hp=1)
    found = run(hero(), foe('Molt: when it falls, turns into 1 "Wisp"', hp=1), library=[wisp], fights=100)
    assert "feature Wisp on Aloft" in found.story.script
    assert found.rounds > 6  # only a critical hits it


@pytest.mark.parametrize(
    "idle",
    [
        "Wail: all in far, target loses 2 hope",
        'Fumes: all in close, makes "Dizzy" (disadvantage) until rolls',
        "Regrow: costs 1 fear, clears 1 hp",
        "Gloat: gain 2 fear",
    ],
)
def test_what_takes_no_hp_does_not_crowd_out_an_attack(idle):
    found = run(*(hero(name=name) for name in ("Ann", "Bo", "Cy")), foe(idle))
    assert "Ox: " + idle.partition(":")[0] in found.left_out.never_chosen


def test_fear_is_kept_for_a_strong_foe():
    found = run(hero(), foe(), foe(name="Yak"), foe(name="Gnat", hp=30, attack="1 phy", to_hit=-7), fear=6)
    lines = found.story.lines
    fell = next((place for place, line in enumerate(lines) if "defeated" in line), len(lines))
    assert any(line.startswith("The GM buys") for line in lines[:fell])
    assert not any(line.startswith("Gnat attacks") for line in lines[:fell])


def test_an_extra_action_is_an_attack_even_if_something_else_is_worth_more():
    lines = run(hero(to_hit=-30), foe("Rouse: costs 1 stress, acts again", stress=3)).story.lines
    roused = next(place for place, line in enumerate(lines) if "uses Rouse" in line)
    assert next(line for line in lines[roused + 1 :] if line.startswith("Ox")).startswith("Ox attacks")


def test_a_character_keeps_one_form_and_drinks_nothing_for_a_bonus():
    forms = 'Shift: costs 1 stress, either (becomes "Oak" (evasion +1)) or (becomes "Ash" (rolls +1))'
    found = run(hero(forms, 'Tea: consumable, becomes "Calm" (evasion +1)'), foe())
    assert sum("Shift" in line for line in found.story.script) == 1
    assert found.left_out.never_chosen == ["Ann: Tea"]


def test_a_story_tells_why_a_foe_waits_or_fear_goes():
    story = "\n".join(
        run(hero(to_hit=-30), foe("Slow: needs a turn to prepare", "Heavy: needs 1 fear to act")).story.lines
    )
    assert "Ox takes this action to prepare." in story
    assert "Ox needs Fear to act. Fear -1" in story
