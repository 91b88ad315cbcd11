"""Bad input gets one clear message, and changes nothing."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("hti brak 5", '"hit"'),
        ("hit brka 5", '"Brak"'),
        ("hit rat 5", "Giant Rat 2 or Giant Rat 21"),
        ("hit rat1 5", "no creature"),
        ("hit brak 5 magik", '"magic"'),
        ("hit brak 5 --solts 1", "--slots"),
        ("hit brak -5", "negative"),
        ("hit brak 10000", "9,999"),
        ("hit brak 2000d6", "1,000"),
        ("hit brak 2d", "column 3"),
        ("hit brak 5 --no-evasion", "daggerheart"),
        ("hit brak 5 --slots 1 --slots 0", "only once"),
        ("hit brak 5 --dice 3", "No dice"),
        ('edit ogre --resist "agility:0"', "damage type"),
        ('edit ogre --resist "magic if bloodied"', "damage type"),
        ('edit ogre --horde "Few: 1d4"', "a Horde's damage"),
        ("check brak --difficulty 9 --option \udcff", "not valid text"),
        ("hit brak 1d6 --dice 7", "cannot show 7"),
        ("hit brak 1d6 --dice 3 --seed 1", "not both"),
        ("hit ogre 5 --also brak --also ogre", "twice"),
        ("hit ogre 5 --also nobody", "nobody"),
        ("attack ogre brak --dice 15", "Too few"),
        ('attack "giant rat 2" brak', "no attack"),
        ("attack brak rat2", "Difficulty"),
        ("choose brak", "No hit waits"),
        ("heal brak -1", "negative"),
        ("heal brak 1 --magic", "daggerheart"),
        (f"mark brak {'9' * 5000}", "whole number"),
        ("mark brak 10000", "9,999"),
        ("mark brak 1 stres", '"stress"'),
        ("hope brak spend 3", "only 2"),
        ("add brak --hp 3", "already"),
        ("add Pell", "--hp"),
        ("add Pell --class gaurdian", '"guardian"'),
        ("add Pell --class bard --armor lether", '"leather"'),
        ("add Pell --class bard --shield", "no shield"),
        ("add ' ' --hp 3", "empty"),
        (f"add {'x' * 81} --hp 3", "80"),
        ("edit brak", "what to change"),
        ("rest shrot", '"short"'),
        ("rest short --move brak", "NAME:MOVE"),
        ("level-up brak --hp 6", "12"),
        ("stabilize brak", "dying"),
        ("undo 99", "no entry 99"),
        ("redo", "no undo"),
        ("new", "never overwritten"),
        ("rules aspect", "Start a new one"),
        ("rules missing.toml", "missing.toml"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals(scene, line, hint):
    assert hint in scene.refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "add A --class bard",
        "add A --level 2",
        "add A --minion 3",
        "hit kara 5 --direct",
        "hit kara 15 --slots 1",
        "hope kara gain",
        "level-up kara",
        "rest short",
    ],
)
def test_what_aspect_lacks(cli, line):
    cli("new --rules aspect", "add Kara")
    assert cli.refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "--{}",
        "status --{}",
        "status {}",
        "-c {} status",
        "add {} --hp 3",
        "edit brak --name {}",
        "edit brak --note {}",
        "edit brak --armor {}",
        "hit {} 5",
        "hit brak {}",
        "set brak --penalty {}",
        "feature brak add {}:halve",
        "rules {}.toml",
    ],
)
def test_control_characters_never_reach_the_terminal(scene, line):
    message = scene.refused(line.format("'a\x1b]0;b\x07\x9b\u202e'"))
    assert message.replace("\n", "").isprintable()


@pytest.mark.parametrize("line", ["status", "hit brak 5", "add Brak --class gaurdian", "new --rules aspekt"])
def test_a_refusal_creates_no_file(cli, line):
    cli.refused(line)
    assert not Path("campaign.woundmark").exists()


def test_a_wrong_answer_is_not_ignored_at_0_hp(scene):
    scene("hit rat2 1")
    assert "nonsense" in scene.refused("hit rat2 1 --use nonsense")
