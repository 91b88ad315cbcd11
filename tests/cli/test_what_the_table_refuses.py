"""Targets, packs, rests and answers that the table holds to the rules."""

import pytest

from woundmark import DAGGERHEART, Action, OverLimit, Scene, Sheet
from woundmark.campaign import Campaign, commands

MEND = "Mend: an ally, target clears 2 hp"
PACK = '--minion 4 --difficulty 10 --attack "3 phy" --to-hit +3 --feature "Swarm: standard attack, as a group"'


def marked(cli, name, track="hp"):
    return cli.json(f"show {name}")[track]["marked"]


def test_what_is_for_an_ally_is_not_for_its_user(cli):
    cli(f'add Fen --hp 6 --feature "{MEND}"', "add Oda --hp 6", "mark party 2")
    assert "target" in cli.refused("use Fen mend")
    assert "for an ally" in cli.refused("use Fen mend Fen")
    cli("use Fen mend Oda")
    assert (marked(cli, "Fen"), marked(cli, "Oda")) == (2, 0)


def test_an_ability_with_a_part_for_its_user_takes_either(cli):
    cli(f'add Fen --hp 6 --feature "{MEND} | self, clears 1 hp"', "add Oda --hp 6", "mark party 3")
    cli("use Fen mend", "use Fen mend Fen", "use Fen mend Oda")
    assert (marked(cli, "Fen"), marked(cli, "Oda")) == (1, 1)


def test_evolution_needs_no_stress(cli):
    cli("add Fen --class druid --armor leather", "hope Fen gain 1", "mark Fen 6 stress", "use Fen evolution --option 2")
    cli('feature Fen on "pack predator"')
    assert (marked(cli, "Fen"), marked(cli, "Fen", "stress")) == (0, 6)
    cli('feature Fen off "pack predator"')
    assert "Stress" in cli.refused('feature Fen on "pack predator"')


@pytest.mark.parametrize("kind", ["short", "long"])
def test_a_rest_ends_what_lasts_until_its_bearer_acts(cli, kind):
    cli("add Oda --class rogue", "condition Oda add vulnerable --until acts", "condition Oda add restrained")
    cli(f"rest {kind}")
    assert [each["name"] for each in cli.json("show Oda")["conditions"]] == ["Restrained"]


@pytest.mark.parametrize("move", ["Oda:hp", "Fen:hp:Oda"])
def test_the_benched_neither_make_rest_moves_nor_are_given_them(cli, move):
    cli("add Oda --class rogue", "add Fen --class druid", "mark Oda 2", "bench Oda")
    assert "benched" in cli.refused(f"rest short --move {move}")


def test_no_more_strike_as_a_group_than_stand(cli):
    cli(
        "add Ann --hp 12 --evasion 12 --thresholds 7/14",
        f"add Thug --library {PACK}",
        'spawn "Thug x4"',
        "mark thug4 1",
    )
    assert "3 standing" in cli.refused("use thug1 swarm Ann --group 4 --rolled 15")
    assert "3 standing" in cli.refused("attack thug1 Ann --group 4 --rolled 15")
    cli("use thug1 swarm Ann --rolled 15")
    assert marked(cli, "Ann") == 2


def test_others_than_minions_strike_as_a_group_only_with_an_ability_that_says_so(cli):
    mob = PACK.replace("--minion 4", "--hp 4")
    cli("add Ann --hp 12 --evasion 12 --thresholds 5/9", f"add Lout --library {mob}", 'spawn "Lout x3"')
    assert "Only Minions" in cli.refused("attack lout1 Ann --group 2 --rolled 15")
    cli("use lout1 swarm Ann --group 2 --rolled 15")
    assert marked(cli, "Ann") == 2


@pytest.mark.parametrize("body", [{"minion": 4}, {"hp": 4}])
def test_the_odds_of_a_group_attack_count_the_pack(body):
    numbers = {**body, "evasion": 10, "attack": "3 phy", "features": ["Swarm: standard attack, as a group"]}
    pack = [DAGGERHEART.adversary(f"Thug {n}", **numbers) for n in (1, 2, 3)]
    assert DAGGERHEART.attack_of(pack[0], "swarm", scene=pack).damage == "9 physical"
    assert DAGGERHEART.attack_of(pack[0], scene=pack).damage == "3 physical"


def test_a_test_can_read_the_difficulty_of_its_target(cli):
    cli('add Pip --hp 5 --feature "Snuff: if target difficulty <= 18, target marks 1 hp"')
    cli(
        "add Imp --adversary --hp 3 --difficulty 18",
        "add Titan --adversary --hp 3 --difficulty 19",
        "use Pip snuff Imp",
    )
    assert "difficulty" in cli.refused("use Pip snuff Titan")
    assert marked(cli, "Imp") == 1


@pytest.mark.parametrize(("damage", "hp", "stress"), [(30, 2, 1), (1, 1, 0)])
def test_a_reaction_can_be_named_with_the_hit(cli, damage, hp, stress):
    cli("add Brak --hp 3 --stress 6 --thresholds 5/10 --feature impenetrable", f"hit Brak {damage} --use impenetrable")
    brak = cli.json("show Brak")
    assert (brak["status"], brak["hp"]["marked"], brak["stress"]["marked"]) == ("standing", hp, stress)
    assert brak["offers"] == []


def crowd(feature):
    return Scene.of(*(DAGGERHEART.adversary(f"Imp {n}", hp=9, features=[feature]) for n in range(198)))


def test_everyone_in_a_large_scene_may_react_to_everyone():
    scene = crowd("Grief: when an ally marks hp, once per scene, marks 1 hp")
    played = DAGGERHEART.play(scene, Action("hit", targets=("Imp 0",), damage="1"))
    assert [each.hp.marked for each in played.scene] == [2] + [1] * 197


def test_a_large_scene_that_never_ends_is_refused():
    scene = crowd("Throb: when an ally marks hp, marks 1 hp, clears 1 hp")
    with pytest.raises(OverLimit, match="keep triggering"):
        DAGGERHEART.play(scene, Action("hit", targets=("Imp 0",), damage="1"))


def test_the_forecast_casts_nothing_that_the_table_refuses(cli):
    cli('add Brak --class guardian --attack "1 phy" --to-hit -30 --feature "Zap: 50d10 plus spellcast mag"')
    cli('add Wall --adversary --hp 3 --thresholds 8/15 --difficulty 30 --attack "30 phy" --to-hit +30')
    assert cli.json("forecast --turns rounds --fights 100 --seed 1 --story")["win"] < 0.1


@pytest.mark.parametrize(("reach", "caught"), [("melee", {1, 2}), ("close", {5}), ("far", {6})])
def test_an_area_with_no_range_has_that_of_its_attack(cli, reach, caught):
    cli(*(f'add {name} --hp 1 --evasion 0 --attack "1 phy" --to-hit +30' for name in "ABCDEF"))
    sweep = '--feature "Sweep: standard attack, all, 2 phy"'
    cli(f'add Brute --adversary --hp 50 --difficulty 1 --attack "Fist: {reach}, 1 phy" --to-hit +30 {sweep}')
    script = cli.json("forecast --turns rounds --gm ruthless --fights 1 --seed 1 --story")["story"]["script"]
    first = next(line for line in script if line.startswith("use Brute Sweep"))
    assert len(set(first.split()) & set("ABCDEF")) in caught


@pytest.mark.parametrize(
    ("hero", "foe"),
    [("-x", "--json"), ("""O'Neil "Red" $HOME""", "a\\b `c`!"), ("Rat", "2"), ("Deep", "foes"),
     ("'Tis", "Rat's 2")],
)  # fmt: skip
def test_a_story_replays_whatever_the_creatures_are_named(cli, hero, foe):
    numbers = {"hp": 4, "stress": 3, "evasion": 5, "thresholds": "4/9", "attack": "1d6 phy", "to_hit": 2}
    moves = ["Bite: costs 1 stress, attack, 2d6 phy", "Bite Deep: reduce 1", "-Guard: stance, evasion +1"]
    with Campaign.create("campaign.woundmark", DAGGERHEART) as campaign:
        campaign.execute(commands.Add(Sheet(hero, armor_slots=2, features=moves, **numbers)))
        campaign.execute(commands.Add(Sheet(foe, adversary=True, features=moves, **numbers)))
        campaign.execute(commands.Add(Sheet("Rat 2", **numbers)))
    story = cli.json("forecast --story --fights 1 --seed 1 --gm ruthless --turns rounds --targeting focus")["story"]
    cli("play", input="\n".join(story["script"]))
    assert cli.json("status")["creatures"] == story["creatures"]
