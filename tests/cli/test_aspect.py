"""Aspect at the table: where it differs from the other game, and the other game's words refused."""

from itertools import product

import pytest


@pytest.fixture(autouse=True)
def evening(cli):
    cli(
        "new --rules aspect",
        'add Oren --attack "2d4+1d8 bludgeoning + 1d4 radiant" --extra-attack "Cinders: 3d4+1d6 fire, all"',
        'add Tam --resist fire --vulnerable-to cold --feature "Dodge: costs 1 stress, evasion +2"',
        'add Foe --adversary --hp 20 --vulnerable-to bludgeoning --attack "3d4+1d8 fire"',
        "add Ogre --adversary --hp 20 --death-moves",
    )


def marked(cli, name, track="hp"):
    return cli.json(f"show {name}")[track]["marked"]


@pytest.mark.parametrize(("damage", "hp"), [("20 fire", 2), ("12 cold", 0), ('"13 fire + 4 cold"', 3)])
def test_a_dodge_comes_off_before_the_type(cli, damage, hp):
    cli(f"hit tam {damage} --use dodge")
    assert marked(cli, "tam") == hp


def test_so_does_an_allys_and_a_rolled_one(cli):
    cli('feature oren add "Cover: an ally, costs 1 stress, evasion +2"', "hit tam 20 fire", "use oren cover tam")
    assert "− Cover 2 = 8 → resisted = 4" in cli("choose tam")
    cli('feature tam add "Weave: costs 1 stress, evasion +1d4, reduce 1"')
    assert "(on 1d4) = 9 → resisted = 5 − Weave 1 = 4" in cli("hit tam 22 fire --use weave --dice 3")


def test_what_cannot_be_evaded_waits_for_no_dodge(cli):
    assert "would do nothing" in cli.refused("hit tam 2 poison --no-evasion --use dodge")
    cli("hit tam 2 poison --no-evasion")
    assert marked(cli, "tam") == 1


@pytest.mark.parametrize(
    ("line", "dodges", "reductions"),
    [("evasion +2", [2], [0]), ("evasion +1d4", range(1, 5), [0]), ("evasion +1d4, reduce 1d2", range(1, 5), [1, 2])],
)
def test_odds_with_a_dodge_are_those_of_every_roll(cli, line, dodges, reductions):
    cli(f'feature tam add "Dodge: costs 1 stress, {line}"')
    rolls = list(product(*[range(1, 5)] * 3, range(1, 9), dodges, reductions))
    harmless = sum((max(0, sum(faces) - 10 - dodge) + 1) // 2 <= less for *faces, dodge, less in rolls)
    assert cli.json("odds foe tam")["hp_lost"][0] == pytest.approx(harmless / len(rolls))


def test_one_total_of_two_types_is_asked_about_only_if_it_matters(cli):
    assert '"N bludgeoning + N radiant"' in cli.refused("attack oren foe --damage 14")
    cli('attack oren foe --damage "11 bludgeoning + 3 radiant"')
    assert marked(cli, "foe") == 2
    assert "takes 14 bludgeoning/radiant" in cli("attack oren ogre --damage 14")
    cli('feature oren add "Venom: costs 1 stress, damage +1d6 poison"', "edit ogre --immune poison")
    assert "N poison" in cli.refused("attack oren ogre --boost venom --damage 18")


def test_a_blaze_has_every_type_and_can_be_any_attack(cli):
    assert "takes 20 bludgeoning/radiant" in cli("mark oren 5", "death oren blaze --target ogre")
    cli("undo", "death oren blaze --target ogre --also foe --with cinders")
    assert [marked(cli, name) for name in ("ogre", "foe")] == [3, 3]
    assert "Oren is dead" in cli.refused("attack oren ogre")


def test_only_an_ability_that_is_magic_skips_the_choice(cli):
    cli('feature oren add "Bandage: an ally, target clears 1 hp"', "mark tam 5")
    assert "healing magic" in cli.refused("use oren bandage tam")
    cli('feature oren add "Mend: costs 1 stress, an ally, target clears 1 hp, healing magic"')
    assert "Tam is back up" in cli("use oren mend tam")


def test_nobody_rests_through_a_dying_count(cli):
    cli("mark tam 5", "death tam risk --dice 2", "mark ogre 20", "death ogre risk --dice 3")
    assert "Stabilize" in cli.refused("rest quick --move tam:hp")
    assert "Ogre is dead" in cli("end-scene")
    assert "Ogre is dead" in cli("undo", "stabilize tam", "rest milestone")


def test_a_rest_can_pick_for_whoever_names_nothing(cli):
    said = cli("mark oren 4", "mark tam 2", "mark tam 3 stress", "rest quick --auto --move oren:hp")
    assert [marked(cli, "oren"), marked(cli, "tam"), marked(cli, "tam", "stress")] == [3, 0, 2]
    assert "Tam clears 2 HP" in said
    assert "Moves left" not in cli("rest full --auto")


def test_a_countdown_falls_on_a_characters_attack(cli):
    assert "Doom: 2" in cli("countdown add Doom 3", "attack oren ogre")
    assert "Doom" not in cli("attack foe oren --damage 3")


def test_what_changes_the_dice_is_told(cli):
    said = cli("condition ogre add vulnerable", "attack oren ogre --advantage --advantage")
    assert all(words in said for words in ("advantage ×2", "Ogre is Vulnerable", "+ radiant"))
    assert "advantage ×2" in cli("odds foe tam --advantage --advantage")
    assert "--slots" not in cli("attack foe tam --damage 13")


def test_a_ruthless_gm_with_no_fear_is_a_standard_one(cli):
    cli("bench tam", "bench ogre")
    styles = cli.json("forecast --seed 1")["styles"]
    assert styles["standard"] == styles["ruthless"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("hit ogre 2d6 fire --critical", "no criticals"),
        ("condition tam add dazed --until hope", "no Hope"),
        ('feature foe add "Crit: critical from 19"', "no criticals"),
        ('feature tam add "Grown: damage +level"', "no levels"),
        ('feature tam add "Aim: rolls +1"', "no separate roll to hit"),
        ('feature tam add "Hex: makes dazed until fear"', "no Fear"),
        ('feature tam add "Blast: agility reaction 12, 3d6 fire, half on a success"', "--also-half"),
        ("feature tam add unstoppable", "only slashing"),
        ("add Brute --role bruiser --tier 1 --library", "no benchmarks"),
        ("rules weapons", "no weapons"),
        ("attack oren foe --helped-by tam", "advantage"),
        ("attack oren foe --tag-team tam", "no Tag Teams"),
    ],
)
def test_the_other_games_words_are_refused(cli, line, why):
    assert why in cli.refused(line)
