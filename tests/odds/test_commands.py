"""The commands odds, matchups and tune."""

import csv
import io

import pytest

BRAK = 'add Brak --class guardian --armor chainmail --attack "d10+3 phy" --to-hit +2'
MIRA = 'add Mira --class wizard --armor gambeson --attack "d8 mag" --to-hit +2'
GLOOM = 'add Gloom --adversary --hp 8 --thresholds 9/24 --difficulty 14 --attack "1d12+2 phy" --to-hit +3'
SHELF = """Name,Tier,Difficulty,Thresholds,HP,Stress,ATK,Attack,Damage
Mire Toad,1,11,5/9,3,2,+1,Tongue,1d8+1 phy
Ash Knight,2,15,12/22,6,3,+2,Lance,2d10+2 phy
"""


@pytest.fixture
def scene(cli, tmp_path):
    (tmp_path / "shelf.csv").write_text(SHELF)
    cli(BRAK, MIRA, GLOOM, "import shelf.csv")
    return cli


def mean(cli, line):
    return pytest.approx(cli.json(f"odds {line}")["attacks_to_drop"]["mean"])


def test_dice_alone_and_a_sheet_need_no_campaign(cli, tmp_path):
    assert cli.json("odds 2d6+1")["damage"] == {"min": 3, "mean": 8, "max": 13}
    found = cli.json("odds 3d8+5 --thresholds 10/20")
    assert (found["hp_lost"][3], "attacks_to_drop" in found) == (13 / 32, False)
    assert cli.json('odds "2d6 mag" --class bard --immune magic')["attacks_to_drop"]["mean"] is None
    assert cli.json("odds 3d4+1d8 --rules aspect --evasion 9 --thresholds 5/9")["hp_lost"][0] == 111 / 512
    assert "always down in 2 attacks." in cli("odds 3 --thresholds 5/9 --hp 2")
    assert not list(tmp_path.glob("*.woundmark"))


def test_odds_follow_the_present_wounds(scene):
    sentence, title, *_ = scene("odds gloom brak").splitlines()
    assert sentence.startswith("Gloom's attack (1d12+2 physical, +3 to hit) vs. Brak (thresholds 8/16, 7 HP, 4 slots)")
    assert "down in 8.6 attacks" in sentence
    assert title.startswith("The next attack costs")
    scene("mark brak 6", "mark brak 4 armor")
    assert mean(scene, "gloom brak") == 5 / 4


@pytest.mark.parametrize(
    "option",
    ["--to-hit 0", "--duality", "--advantage", "--disadvantage", "--direct", "--lose-slot", "--massive"],
)
def test_each_option_changes_the_answer_and_needs_a_target(scene, option):
    assert mean(scene, f"ash mira {option}") != scene.json("odds ash mira")["attacks_to_drop"]["mean"]
    assert "needs a target" in scene.refused(f"odds ash {option}")


def test_what_is_not_counted_is_said(scene):
    assert "Evasion does not count" in scene.run("odds 2d6 --thresholds 5/9 --evasion 12").stderr
    scene("hit brak 9 phy")
    assert "not counted" in scene.run("odds gloom brak").stderr


def test_matchups_agree_with_odds(scene):
    assert scene.json("matchups")["attacks_to_drop"] == [[mean(scene, "gloom brak"), mean(scene, "gloom mira")]]
    found = scene.json("matchups --tier 2 --reverse")
    assert (found["rows"], found["columns"]) == (["Brak", "Mira"], ["Ash Knight"])
    assert found["attacks_to_drop"][0] == [mean(scene, "brak ash")]
    typed = scene.json('matchups -a "d10+3 phy, +2 to hit" --duality -d gloom')
    assert typed["attacks_to_drop"] == [[mean(scene, "brak gloom")]]
    rows = list(csv.reader(io.StringIO(scene("matchups -a 0 -a 1 -d gloom --csv").lstrip("\ufeff"))))
    assert rows == [["Attacker", "Gloom"], ["0", "never"], ["1", "8.0"]]


def test_any_ability_and_any_typed_line(scene):
    scene('feature gloom add "Cinders: costs 1 fear, all in far, agility reaction, 2d8 mag, half on a success"')
    found = scene.json("odds gloom mira --with cinders")
    assert found["hp_lost"] == scene.json('odds "2d8 mag, agility reaction 14, half on a success" mira')["hp_lost"]
    assert found["left_out"][0] == "Gloom's Cinders (its price or limit)"
    assert "Gloom's Cinders" in scene.json("matchups")["left_out"]
    assert "Gloom's Cinders" in scene.json("tune gloom")["left_out"]
    for line in ("odds gloom mira --with cinders", "matchups", "matchups --armor-for brak", "tune gloom"):
        assert "Left out: " in scene.run(line).output
    assert (
        mean(scene, '"1d4 phy, damage +9 if hope" gloom --duality') != mean(scene, '"1d4 phy" gloom --duality').expected
    )


def test_copies_of_a_foe_count_once(scene):
    scene("spawn toad")
    alone = scene.json("matchups --armor-for brak")["attacks_to_drop"]
    scene("spawn toad", "spawn toad")
    assert scene.json("matchups --armor-for brak")["attacks_to_drop"] == alone
    assert len(scene.json("matchups --reverse")["columns"]) == 2


def test_armor_is_ranked_with_its_evasion(scene):
    found = scene.json("matchups --armor-for brak -a gloom")
    plate = found["rows"].index("full plate (9/18)")
    assert found["rows"].index("chainmail (8/16, worn)") < plate
    assert found["attacks_to_drop"][plate] == [mean(scene, 'gloom --class guardian --armor "full plate"')]
    scene("add Nix --class rogue --level 2")
    found = scene.json("matchups --armor-for nix --library")
    assert (found["rows"][-1], found["columns"][-1]) == ("none (2/4, worn)", "Overall")
    assert {"improved leather", "elundrian chain"} < {row.split(" (")[0] for row in found["rows"]}


def test_tables_fit_a_narrow_terminal(scene, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    scene('add "Kit Quickfingers the Younger" --class rogue --attack "d8 phy"')
    for line in ("tune gloom", "matchups --library --reverse", "odds gloom brak"):
        text = scene(line)
        assert max(map(len, text.splitlines())) <= 40
        assert "…" not in text


def test_tune(scene):
    scene("mark gloom 3")
    found = scene.json("tune gloom --lasts 14")
    rows = dict(zip(found["lasts"]["rows"], found["lasts"]["attacks_to_drop"], strict=True))
    assert {"HP 9", "Major 7", "Severe 27", "Difficulty 13"} < set(rows)
    assert rows["as it is"][0] < rows["as it is"][2] < rows["as it is"][1]
    assert found["warnings"] == ["The party cannot reach Severe 24."]
    assert found["deals"]["attacks_to_drop"][0][0] == mean(scene, "gloom brak")
    scene("heal gloom 3", f"edit gloom --hp {found['hp']} --thresholds 9/20")
    assert "only with a critical" in scene("tune gloom")
    scene("edit gloom --thresholds 9/24")
    near = scene.json("tune gloom")["lasts"]["attacks_to_drop"]
    assert min(near[:5], key=lambda row: abs(row[-1] - 14)) == near[0]


def test_the_aspect_game(cli):
    cli("new --rules aspect", 'add Kara --armor light --attack "3d4+1d8 slashing"')
    cli('add Troll --adversary --evasion 9 --thresholds 5/9 --attack "4d4+1d10 cold"')
    assert cli.json("tune troll --lasts 10")["hp"] == 11
    assert cli.json("matchups --armor-for kara")["rows"][0] == "heavy (7/13)"
    assert cli.json("odds kara --advantage")["damage"]["max"] == 24
    assert "no separate roll" in cli.refused("odds kara troll --to-hit 1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds 101d6", "up to 100 dice"),
        ("odds 1d6 brak --with bite", "name the creature"),
        ("odds gloom brak --rules aspect", "are for daggerheart"),
        ("matchups --tier 3", "no adversary of tier 3"),
        ("matchups --library -a gloom", "not both"),
        ("matchups -a gloom -d brak --reverse", "Both sides are named"),
        ("matchups --duality", "typed as dice"),
        ("matchups --armor-for brak -d mira", "names the defender"),
        ("matchups --csv --json", "Choose"),
        ("tune brak", "is a character"),
        ("tune gloom --lasts 5000", "Raise its thresholds"),
    ],
)
def test_refusals(scene, line, message):
    assert message in scene.refused(line)


def test_a_boost_gives_the_odds_of_the_attack_that_it_makes(scene):
    scene(
        'feature brak add "Pour: costs any hope, damage +1d6 per spent"',
        'feature brak add "Aim: costs 1 stress, advantage"',
        'feature brak add "Luck: costs 1 stress, reroll"',
    )
    found = scene.json("odds brak gloom --boost pour --spend 2 --boost aim")
    typed = scene.json('odds "1d10+2d6+3 phy" gloom --to-hit +2 --duality --advantage')
    assert found["hp_lost"] == pytest.approx(typed["hp_lost"])
    assert found["without"]["hp_lost"] == scene.json("odds brak gloom")["hp_lost"]
    assert "With Pour and Aim every time, on average: damage 8.50 → 15.50" in found["text"]
    assert "Brak's Pour (its price or limit)" in found["left_out"]
    assert "Brak's Luck" in scene.json("odds brak gloom --boost luck")["left_out"]
    assert "how much" in scene.refused("odds brak gloom --boost pour")
    assert "no" in scene.refused("odds brak gloom --spend 1").lower()
    assert "name the creature" in scene.refused("odds 2d6 gloom --boost aim")


def test_weapons_are_ranked_as_each_would_roll_in_hand(scene):
    assert "trait" in scene.refused("matchups --weapon-for brak")
    scene('edit brak --traits "strength +2" --weapon mace --secondary "round shield"')
    table = scene.json("matchups --weapon-for brak")
    means = {name.partition(" (")[0]: row[0] for name, row in zip(table["rows"], table["attacks_to_drop"], strict=True)}
    assert list(means.values()) == sorted(means.values())
    assert "Mace (1d8+1 physical, in hand)" in table["rows"]
    assert means.keys().isdisjoint(["Round Shield", "Wand", "Improved Mace"])
    assert "Brak's Round Shield" in table["left_out"]
    scene("edit brak --weapon battleaxe")
    assert means["Battleaxe"] == mean(scene, "brak gloom")
    assert scene.json("matchups --weapon-for brak --library")["columns"] == ["Ash Knight", "Mire Toad", "Overall"]


def test_an_attack_that_deals_only_stress_is_left_out_by_name(scene):
    scene('add Nag --adversary --hp 3 --difficulty 10 --attack "target marks 1 stress" --to-hit +1')
    for line in ("matchups", "matchups -a nag", "matchups --armor-for brak", "tune nag"):
        assert "Nag (its attack deals no damage)" in scene.json(line)["left_out"]
    assert scene.json("forecast --fights 50 --seed 1")["fights"] == 50


def test_weapons_are_ranked_for_one_whose_attack_deals_no_damage(cli):
    cli('add Mira --class wizard --armor leather --traits "knowledge +2" --attack "Jeer: target marks 1 stress"')
    cli('add Ox --adversary --hp 4 --difficulty 12 --thresholds 7/12 --attack "1d8 phy"')
    ranked = cli.json("matchups --weapon-for mira -d ox")
    assert len(ranked["rows"]) > 10
    assert any("Mira" in name for name in ranked["left_out"])


def test_a_reaction_roll_that_deals_damage_has_no_critical_extra(cli):
    cli('add Ann --class guardian --feature "Lash: reaction attack with agility, 1d4 phy"')
    cli("add Wall --adversary --hp 9 --thresholds 5/9 --difficulty 10")
    assert "takes 4 physical" in cli("use ann lash wall --dice 6,6,4")
    assert not any(cli.json("odds ann wall --with lash")["hp_lost"][2:])


def test_there_are_no_odds_for_a_weapon_that_a_form_bars(cli):
    cli("add Dru --class druid --weapon shortstaff", 'use dru "agile scout"')
    assert "in the Agile Scout form" in cli.refused("odds dru --with shortstaff")


def test_an_attack_against_a_stock_party_and_a_group_of_one(cli):
    cli('add Gnat --difficulty 9 --hp 1 --attack "2 phy" --feature "Swarm: standard attack, 2 phy, as a group"')
    assert cli.json("odds gnat --party-level 3") == cli.json("matchups -a gnat --party-level 3")
    assert "stock party" in cli.refused("odds gnat --party-level 3 --direct")
    assert "it attacks alone" in cli.json("odds gnat --with swarm --class rogue")["left_out"][0]
    assert cli.json("tune gnat --party-level 3")["left_out"][0] == "Gnat's Swarm"


def test_odds_take_the_option_that_deals_damage(cli):
    cli("add Ann --class warrior --weapon longsword", "add Wall --adversary --hp 9 --thresholds 5/9 --difficulty 2")
    assert cli.json("odds ann wall --with opportunity")["hp_lost"][0] == 0
