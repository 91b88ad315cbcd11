"""What a GM types in a hurry, and must read at a glance."""

import pytest

from woundmark.rules.model.ends import ENDS
from woundmark.words.steps import ENDINGS


@pytest.fixture
def wolves(scene):
    scene(
        'add "Ash Wolf" --library --hp 6 --thresholds 5/9 --difficulty 10 --attack "3 phy"',
        'spawn "Ash Wolf x2"',
        'feature brak add "Hail of Nails: all in close, 5 phy"',
        'feature brak add "Heavy Swing: costs 1 stress, damage +8"',
    )
    return scene


def marked(cli):
    return {each["name"]: each["hp"]["marked"] for each in cli.json("status")["creatures"] if each["hp"]["marked"]}


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("hit wolf 2 5", {"Ash Wolf 2": 2}),
        ("hit ash wolf 2 1d4+4 phy --dice 1", {"Ash Wolf 2": 2}),
        ("hit ogre 5 --also ash wolf 1", {"Ogre": 1, "Ash Wolf 1": 2}),
        ("mark ash wolf 1 ash wolf 2 3", {"Ash Wolf 1": 3, "Ash Wolf 2": 3}),
        ("attack brak wolf 1 --rolled 15 with hope --damage 5", {"Ash Wolf 1": 2}),
        ("attack brak wolf 1 mag --boost heavy swing --dice 7,4,1", {"Ash Wolf 1": 3}),
        ("attack ash wolf 2 brak --rolled 15 --direct", {"Brak": 1}),
        ("use brak hail of nails ash wolf 1 ogre", {"Ogre": 1, "Ash Wolf 1": 2}),
    ],
)
def test_names_need_no_quotes(wolves, line, hp):
    wolves(line)
    assert marked(wolves) == hp


@pytest.mark.parametrize("line", ["hit bat 2", "hit bat 2 phy", "hit bat 2 phy + 1 mag", "mark bat 1 hp", "mark bat 1"])
def test_an_amount_is_never_taken_for_part_of_a_name(cli, line):
    cli(*(f'add "{name}" --hp 3 --difficulty 9' for name in ("Bat", "Bat 1", "Bat 2")), line)
    assert marked(cli) == {"Bat": 1}


def test_an_exact_name_is_not_run_into_the_next(scene):
    scene('add "Ogre King" --hp 3 --difficulty 9', "add King --hp 3 --difficulty 9", "mark ogre king 1")
    assert marked(scene) == {"Ogre": 1, "King": 1}


def test_an_ability_is_not_run_into_its_users_name(wolves):
    wolves('feature wolf1 add "Wolf Bite: 5 phy"', "remove wolf2", "use wolf bite ogre")
    assert marked(wolves) == {"Ogre": 1}


def test_names_are_those_of_the_campaign_that_is_named(scene):
    scene('add "Old Tom" --hp 3 -c other', "mark old tom 1 -c other")
    assert scene.json("show tom -c other")["hp"]["left"] == 2


@pytest.mark.parametrize(
    ("line", "example"),
    [("fear -1", "fear spend"), ("choose brak 1", "--slots 1"), ("budget den", "--against den"), ("countdown", "add")],
)
def test_a_slip_is_answered_with_examples(scene, line, example):
    assert example in scene.refused(line).partition("Example:")[2]


def test_a_sheet_is_copied_as_it_reads(cli):
    cli('add Oda --class rogue --traits +1,-1,+2,0,+1,0 --weapon dagger --card "Untouchable, Minor Health Potion x2"')
    text = cli("level-up oda --card whirlwind", "show oda")
    assert "agility +1, finesse +2, instinct +0, knowledge +0, presence +1, strength -1" in text
    assert "Untouchable (" in text and "Whirlwind (" in text and "Minor Health Potion (action, 2 of 2 left)" in text


def test_status_gives_copies_one_heading_and_the_fallen_one_line(wolves):
    lines = wolves("mark rat2 rat21 wolf2 1", "condition wolf 2 add hidden", "status").splitlines()
    assert lines[-4:] == [
        "Ash Wolf ×2 · adversary · thresholds 5/9 · Difficulty 10",
        "  Ash Wolf 1  HP ■■■■■■ 6 of 6 left",
        "  Ash Wolf 2  HP ■■■■■□ 5 of 6 left [Hidden]",
        "Defeated: Giant Rat 2, Giant Rat 21",
    ]


def test_status_shows_kept_dice_and_spent_uses(scene):
    scene('add Sol --class seraph --subclass sentinel --traits "strength +2"', "new-session --dice 1,4")
    text = scene('feature ogre add "Roar: once per scene, gain 1 fear"', "use ogre roar", "status")
    assert "  Prayer Dice: holds 1 and 4\n" in text and "  Roar: spent until the next scene\n" in text


def test_a_limit_on_one_use_does_not_read_as_one_on_all(scene):
    scene('feature brak add "Mend: clears 1 hp | clears 2 hp, once per rest"', "mark brak 3")
    assert "Mend: partly spent" in scene("use brak mend --option 2", "status")


def test_a_character_takes_three_lines_of_a_common_terminal(scene, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert scene("status").splitlines()[2:4] == [
        "  HP ■■■■■■■ 7 of 7 left   Armor ■■■■ 4 of 4 left   Stress ■■■■■■ 6 of 6 left",
        "  Hope ■■□□□□ 2 of 6 left",
    ]


def test_each_answer_shows_its_price(scene):
    text = scene("feature brak add get-back-up", "hit brak 16")
    assert '1 HP + 1 Stress  woundmark choose Brak --use "Get Back Up" --slots 1' in text
    assert "0 HP + 3 Stress  " in scene("feature brak add thick-skin", "status")


def test_a_choice_that_was_put_off_is_not_asked_again_for_anothers_hit(scene):
    assert "choose Brak" not in scene("hit brak 16", "attack brak ogre --dice 7,4,5")


def test_a_rest_says_who_has_moves_left(scene):
    assert "Moves left: Brak 1, Zoë 2." in scene("rest short --move brak:prepare")
    assert "Moves left" not in scene("rest more --move brak:hp --move zoe:hp,hp")


def test_a_late_boost_does_not_read_as_a_bonus_to_hit(scene):
    scene('feature brak add "Heave: costs 1 stress, damage +1d6"', "attack brak ogre --rolled 15 hope --damage 5")
    assert "15 with Hope → extra damage from Heave 4 (1d6 [4])" in scene("use brak heave --dice 4")


def test_an_end_is_told_in_words(scene):
    assert set(ENDINGS) == set(ENDS)
    assert "Ogre is Dazed until the next roll with Fear." in scene("condition ogre add dazed --until fear")


def test_show_numbers_the_uses_that_option_picks(scene):
    scene('feature brak add "Mend: clears 1 hp | clears 1 stress"', "mark brak 1 stress")
    assert "2) Clear a Stress." in scene("show brak")
    assert "clears 1 Stress" in scene("use brak mend --option 2")


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        (['encounter save Den "Ogre, Rat x4"'], "--against"),
        (["mark zoe 5", "death zoe"], "death Zoë avoid"),
        (["hit brak 16", "hit zoe 6", "rest long"], "choose Zoë --slots 0"),
        (["death zoe"], "no death move"),
        (["add Fen --class druid", "use fen beastform"], "Agile Scout"),
    ],
)
def test_a_refusal_names_the_cure(scene, lines, hint):
    for line in lines[:-1]:
        scene(line)
    assert hint in scene.refused(lines[-1])


def test_an_aspect_total_is_the_damage(cli):
    cli("new --rules aspect", 'add Kara --attack "3d4+1d8 slashing"', "add Troll --adversary")
    assert "--damage" in cli.refused("attack kara troll --rolled 17")


def test_a_line_in_json_can_be_typed_back(wolves):
    def lines():
        return [each["line"] for each in wolves.json("status")["creatures"][0]["abilities"] if "Hail" in each["name"]]

    [line] = lines()
    wolves("feature brak remove hail", f'feature brak add "{line}"')
    assert lines() == [line]
